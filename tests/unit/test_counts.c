/* Reference counts: freeing at once, immortality, deep chains and cycles. */
#include "memory/collector.h"
#include "memory/heap.h"
#include "object/containers/sequence.h"
#include "object/exceptions/exception.h"
#include "object/numbers/int.h"
#include "unit.h"

static void an_object_lives_until_its_last_reference(idem_vm *vm)
{
    size_t before = idem_heap_used(vm);
    idem_value number = idem_int_new(vm, 1000), tuple = idem_tuple_new(vm, &number, 1);
    CHECK(number->header >> COUNT_SHIFT == 2);
    idem_release(vm, number);
    CHECK(is_solely_owned(number) && int_value(number) == 1000);
    idem_release(vm, tuple);
    CHECK(idem_heap_used(vm) == before);
}

static void exactly_the_small_ints_are_static(idem_vm *vm)
{
    for (int32_t value = SMALL_INT_MIN - 1; value <= SMALL_INT_MAX + 1; value++) {
        idem_value number = idem_int_new(vm, value);
        bool is_small = value >= -5 && value <= 256;
        CHECK(int_value(number) == value);
        CHECK(is_immortal(number) == is_small && is_in_heap(vm, number) != is_small);
        idem_release(vm, number);
    }
}

/* They are const, so on a board or on the host a store into one would also fault. */
static void counting_leaves_static_objects_alone(idem_vm *vm)
{
    const idem_value objects[] = { NONE, TRUE_VALUE, SMALL_INT(42), EMPTY_STR, VALUE(&idem_int_type) };
    for (size_t i = 0; i < COUNT_OF(objects); i++) {
        uint32_t header = objects[i]->header;
        CHECK(idem_retain(objects[i])->header == header);
        idem_release(vm, objects[i]);
        idem_release(vm, objects[i]);
        CHECK(objects[i]->header == header);
    }
}

static void a_count_that_overflows_makes_the_object_immortal(idem_vm *vm)
{
    idem_value number = idem_int_new(vm, 1000);
    uint32_t header = number->header;
    number->header |= HEADER_IMMORTAL - COUNT_ONE;
    CHECK(!is_immortal(number));
    CHECK(is_immortal(idem_retain(number)));
    idem_release(vm, number);
    CHECK(is_immortal(number) && kind_of(number) == KIND_INT);
    number->header = header;
    idem_release(vm, number);
}

static void a_chain_as_long_as_the_heap_is_freed(idem_vm *vm)
{
    size_t before = idem_heap_used(vm);
    idem_value chain = NONE;
    for (idem_value link; (link = idem_tuple_new(vm, &chain, 1));)
        idem_replace(vm, &chain, link);
    CHECK(idem_error_catch(vm, &idem_memory_error));
    idem_release(vm, chain);
    CHECK(idem_heap_used(vm) == before);
}

static void a_cycle_waits_for_the_collector(idem_vm *vm)
{
    idem_value first = idem_list_new(vm, NULL, 0), second = idem_list_new(vm, &first, 1);
    CHECK(idem_list_append_taken(vm, first, second));
    size_t used = idem_heap_used(vm);
    CHECK(idem_collect(vm) == 0 && first->header >> COUNT_SHIFT == 2 && is_solely_owned(second));
    idem_release(vm, first);
    CHECK(idem_heap_used(vm) == used);
    CHECK(idem_collect(vm) == 2);
}

const unit_test count_tests[] = {
    UNIT_TEST(an_object_lives_until_its_last_reference),
    UNIT_TEST(exactly_the_small_ints_are_static),
    UNIT_TEST(counting_leaves_static_objects_alone),
    UNIT_TEST(a_count_that_overflows_makes_the_object_immortal),
    UNIT_TEST(a_chain_as_long_as_the_heap_is_freed),
    UNIT_TEST(a_cycle_waits_for_the_collector),
    { NULL, NULL },
};
