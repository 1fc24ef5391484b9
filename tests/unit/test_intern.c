/* The intern table: one string for each value, entries that leave with their strings, and a full table. */
#include "core/name_order.h"
#include "object/text/intern.h"
#include "object/text/str.h"
#include "object/text/writer.h"
#include "unit.h"

static idem_value numbered(idem_vm *vm, uint32_t number)
{
    return idem_str_format(vm, "key %d", (int)number);
}

static void equal_strings_become_one_mortal_string(idem_vm *vm)
{
    idem_value first = numbered(vm, 1);
    CHECK(idem_intern_state_of(vm, first) == INTERN_PLAIN);
    CHECK(idem_intern(vm, first) == first && idem_intern_state_of(vm, first) == INTERN_MORTAL);
    CHECK(is_solely_owned(first));
    CHECK(idem_intern(vm, numbered(vm, 1)) == first && vm->interned.used == 1);
    idem_release(vm, first);
    CHECK(vm->interned.used == 1);
    idem_release(vm, first);
    CHECK(vm->interned.used == 0);
}

static void every_built_in_name_is_found_in_flash(idem_vm *vm)
{
    const idem_str *name = NULL;

    CHECK(idem_builtin_names.count > 0);
    for (size_t i = 0; i < idem_builtin_names.count; i++) {
        name = next_name(&idem_builtin_names, NAME_STRIDE, i, name);
        CHECK(name->hash == idem_hash_bytes(name->data, name->size));
        CHECK(idem_intern(vm, idem_str_new(vm, name->data, name->size)) == VALUE(name));
        CHECK(idem_intern_state_of(vm, VALUE(name)) == INTERN_STATIC);
    }
    CHECK(vm->interned.peak == 0);
}

static void a_full_table_skips_and_counts(idem_vm *vm)
{
    idem_value held[UNIT_INTERN_CAPACITY];
    for (uint32_t i = 0; i < UNIT_INTERN_CAPACITY; i++)
        held[i] = idem_intern(vm, numbered(vm, i));
    CHECK(vm->interned.used == UNIT_INTERN_CAPACITY && vm->interned.skipped == 0);

    idem_value extra = idem_intern(vm, numbered(vm, UNIT_INTERN_CAPACITY));
    CHECK(idem_intern_state_of(vm, extra) == INTERN_PLAIN && vm->interned.skipped == 1);
    CHECK(idem_intern(vm, numbered(vm, 0)) == held[0] && vm->interned.skipped == 1);
    idem_release(vm, held[0]);

    idem_replace(vm, &held[0], extra);
    CHECK(idem_intern(vm, extra) == extra && idem_intern_state_of(vm, extra) == INTERN_MORTAL);
    idem_release_all(vm, held, COUNT_OF(held));
}

static void entries_stay_reachable_as_their_neighbours_die(idem_vm *vm)
{
    idem_value held[UNIT_INTERN_CAPACITY] = { NULL };
    for (uint32_t round = 0; round < 2000; round++) {
        idem_value *slot = &held[unit_random(COUNT_OF(held))];
        if (*slot) {
            idem_value found = idem_intern_bytes(vm, str_data(*slot), str_size(*slot));
            CHECK(found == *slot);
            idem_release(vm, found);
            idem_release(vm, found);
        }
        *slot = idem_intern(vm, numbered(vm, round));
    }
    CHECK(vm->interned.skipped == 0);
    idem_release_all(vm, held, COUNT_OF(held));
}

const unit_test intern_tests[] = {
    UNIT_TEST(equal_strings_become_one_mortal_string),
    UNIT_TEST(every_built_in_name_is_found_in_flash),
    UNIT_TEST(a_full_table_skips_and_counts),
    UNIT_TEST(entries_stay_reachable_as_their_neighbours_die),
    { NULL, NULL },
};
