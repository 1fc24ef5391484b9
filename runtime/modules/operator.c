/* _operator: the operator module's index, comparisons, and three getters, which serve as sort keys. */
#include "object/containers/iterator.h"
#include "object/functions/module.h"

#if IDEM_FULL

static NATIVE(operator_index)
{
    return idem_to_index(vm, args[0]);
}

static NATIVE(operator_compare)
{
    return idem_obj_compare(vm, args[0], args[1], (idem_compare_op)variant);
}

typedef struct {
    idem_typed typed;
    idem_value arguments; /* a tuple of what the constructor was given, keyword values last */
    idem_value keywords;  /* or NULL; only a methodcaller has them */
} getter;

static const idem_type item_getter_type, attribute_getter_type, method_caller_type;

static size_t positional_count(const getter *self)
{
    return tuple_count(self->arguments) - (self->keywords ? tuple_count(self->keywords) : 0);
}

/* Follows a name that may have dots in it. */
static idem_value get_path(idem_vm *vm, idem_value object, idem_value path)
{
    const char *start = str_data(path), *end = start + str_size(path);
    idem_value result = idem_retain(object);
    while (result && start <= end) {
        const char *stop = start;
        while (stop != end && *stop != '.' && carry_on_at(vm, (size_t)(stop - start)))
            stop++;
        size_t size = (size_t)(stop - start);
        idem_value name = size == str_size(path) ? idem_retain(path) : idem_str_new(vm, start, size);
        idem_replace(vm, &result, name && spend(vm, 4) ? idem_obj_get_attr(vm, result, name) : NULL);
        idem_release(vm, name);
        start = stop + 1;
    }
    return result;
}

static idem_value getter_call(idem_vm *vm, idem_value object, const idem_value *args, size_t count,
                              idem_value keywords)
{
    const getter *self = (const getter *)object;
    const idem_value *wanted = tuple_items(self->arguments);
    size_t wanted_count = positional_count(self);
    idem_value target;
    if (!idem_check_stack(vm) ||
        !idem_bind_positional(vm, self->typed.type, 1, 1, args, count, keywords, &target))
        return NULL;
    if (self->typed.type == &method_caller_type) {
        idem_value result = idem_obj_get_attr(vm, target, wanted[0]);
        if (result)
            idem_replace(vm, &result,
                         idem_obj_call(vm, result, wanted + 1, wanted_count - 1, self->keywords));
        return result;
    }
    idem_value (*get)(idem_vm *, idem_value, idem_value) =
        self->typed.type == &item_getter_type ? idem_obj_get_item : get_path;
    if (wanted_count == 1)
        return get(vm, target, wanted[0]);
    idem_value results = idem_tuple_new(vm, NULL, wanted_count);
    for (size_t i = 0; results && i < wanted_count; i++)
        if (!spend(vm, 2) || !(tuple_items(results)[i] = get(vm, target, wanted[i])))
            idem_replace(vm, &results, NULL);
    return results;
}

static void getter_repr(idem_writer *out, idem_value object)
{
    const getter *self = (const getter *)object;
    idem_write_format(out, "operator.%T(", object);
    for (size_t i = 0; i < tuple_count(self->arguments) && idem_writer_proceeds(out); i++) {
        idem_write_text(out, i ? ", " : "");
        if (i >= positional_count(self))
            idem_write_format(out, "%S=", tuple_items(self->keywords)[i - positional_count(self)]);
        idem_write_repr(out, tuple_items(self->arguments)[i]);
    }
    idem_write_byte(out, ')');
}

static CONSTRUCTOR(getter_construct)
{
    idem_value unused;
    bool is_caller = type == &method_caller_type;
    if (!idem_bind_positional(vm, type, 1, 1, args, count != 0, is_caller ? NULL : keywords, &unused))
        return NULL;
    size_t names = is_caller ? 1 : type == &attribute_getter_type ? count : 0;
    for (size_t i = 0; i < names; i++)
        if (!is_str(args[i]) || !carry_on_at(vm, i))
            return idem_raise_type_error(vm, "%s name must be a string", is_caller ? "method" : "attribute");
    idem_value arguments = idem_tuple_new(vm, args, count + (keywords ? tuple_count(keywords) : 0));
    getter *self = arguments ? idem_iterator_new(vm, type, arguments) : NULL;
    if (self)
        self->keywords = idem_retain(keywords);
    idem_release(vm, arguments);
    return VALUE(self);
}

static const idem_slots getter_slots = { .call = getter_call, .repr = getter_repr };

#define GETTER_TYPE(name) \
    { \
        STATIC_TYPE(name, KIND_OTHER, getter, 2), .slots = &getter_slots, .construct = getter_construct \
    }

static const idem_type item_getter_type = GETTER_TYPE(itemgetter);
static const idem_type attribute_getter_type = GETTER_TYPE(attrgetter);
static const idem_type method_caller_type = GETTER_TYPE(methodcaller);

static const idem_member operator_members[] = {
    CONSTANT(itemgetter, &item_getter_type),
    CONSTANT(attrgetter, &attribute_getter_type),
    CONSTANT(methodcaller, &method_caller_type),
    FUNCTION(index, operator_index, 1, 1),
    FUNCTION(lt, operator_compare, 2, 2, .variant = COMPARE_LT),
    FUNCTION(le, operator_compare, 2, 2, .variant = COMPARE_LE),
    FUNCTION(eq, operator_compare, 2, 2, .variant = COMPARE_EQ),
    FUNCTION(ne, operator_compare, 2, 2, .variant = COMPARE_NE),
    FUNCTION(gt, operator_compare, 2, 2, .variant = COMPARE_GT),
    FUNCTION(ge, operator_compare, 2, 2, .variant = COMPARE_GE),
    END_OF_MEMBERS,
};

const idem_module idem__operator_module = STATIC_MODULE(_operator, operator_members);

#endif
