/* The bisect module: binary search in a sorted sequence. */
#include "object/module.h"
#include "object/sequence_shared.h"

#if IDEM_FULL

/* The bits of a variant. */
enum { AFTER_EQUALS = 1, INSERTS = 2 };
enum { SEQUENCE, ITEM, LOW, HIGH, KEY };

/* Takes the item, which may be NULL, and returns what it is sorted by. */
static idem_value key_of(idem_vm *vm, idem_value key, idem_value item)
{
    if (item && key && key != NONE)
        idem_replace(vm, &item, idem_obj_call1(vm, key, item));
    return item;
}

/* The position for `wanted`, or -1 on failure. */
static int32_t find_position(idem_vm *vm, const idem_value *args, idem_value wanted, bool after_equals)
{
    int32_t low = 0, high = -1;
    if ((args[LOW] && !idem_to_int32(vm, args[LOW], &low)) ||
        (args[HIGH] && args[HIGH] != NONE && !idem_to_int32(vm, args[HIGH], &high)))
        return -1;
    if (low < 0) {
        idem_raise_value_error(vm, "lo must be non-negative");
        return -1;
    }
    if (high == -1 && (high = (int32_t)idem_obj_length(vm, args[SEQUENCE])) < 0)
        return -1;
    while (low < high) {
        int32_t middle = low + (high - low) / 2;
        idem_value probe = idem_int_new(vm, middle);
        if (probe)
            idem_replace(vm, &probe, key_of(vm, args[KEY], idem_obj_get_item(vm, args[SEQUENCE], probe)));
        if (!probe)
            return -1;
        int less = idem_obj_test(vm, after_equals ? wanted : probe, after_equals ? probe : wanted, COMPARE_LT);
        idem_release(vm, probe);
        if (less < 0)
            return -1;
        if (less == after_equals)
            high = middle;
        else
            low = middle + 1;
    }
    return low;
}

static NATIVE(bisect)
{
    idem_value wanted = key_of(vm, variant & INSERTS ? args[KEY] : NULL, idem_retain(args[ITEM]));
    int32_t position = wanted ? find_position(vm, args, wanted, variant & AFTER_EQUALS) : -1;
    idem_release(vm, wanted);
    idem_value insertion[] = { position < 0 ? NULL : idem_int_new(vm, position), args[ITEM] };
    if (!insertion[0] || !(variant & INSERTS))
        return insertion[0];
    idem_value result = idem_obj_call_method(vm, args[SEQUENCE], NAME(insert), insertion, 2);
    idem_release(vm, insertion[0]);
    idem_release(vm, result);
    return none_if(result);
}

#define BISECTION(name, options) FUNCTION(name, bisect, 2, 5, .keywords = "a x lo hi * key", .variant = (options))

static const idem_member bisect_members[] = {
    BISECTION(bisect, AFTER_EQUALS),
    BISECTION(bisect_left, 0),
    BISECTION(bisect_right, AFTER_EQUALS),
    BISECTION(insort, INSERTS | AFTER_EQUALS),
    BISECTION(insort_left, INSERTS),
    BISECTION(insort_right, INSERTS | AFTER_EQUALS),
    END_OF_MEMBERS,
};

const idem_module idem_bisect_module = STATIC_MODULE(bisect, bisect_members);

#endif
