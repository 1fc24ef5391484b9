/* Values, and the operations on them. */
#include "api.h"

TEST(values_go_into_python)
{
    idem_value items[] = { idem_make_none(), idem_make_bool(true) };
    CHECK(define(vm, "i", idem_make_int(vm, INT64_MIN)) && is_true(vm, "i == -2 ** 63"));
    CHECK(define(vm, "f", idem_make_float(vm, 0.5)) && is_true(vm, "f == 0.5"));
    CHECK(define(vm, "s", idem_make_str(vm, "\xC3\xA9\0z", 4)) && is_true(vm, "s == '\\xe9\\0z'"));
    CHECK(define(vm, "b", idem_make_bytes(vm, "\xFF", 1)) && is_true(vm, "b == b'\\xff'"));
    CHECK(define(vm, "t", idem_make_tuple(vm, items, 2)) && is_true(vm, "t == (None, True)"));
    CHECK(define(vm, "l", idem_make_list(vm, NULL, 0)) && is_true(vm, "l == []"));
    CHECK(define(vm, "d", idem_make_dict(vm)) && is_true(vm, "d == {}"));
    CHECK(!idem_make_str(vm, "\xFF", 1) && failed_with(vm, "UnicodeDecodeError", NULL));
    CHECK(!define(vm, "big", idem_make_bytes(vm, "", SIZE_MAX / 2)) && failed_with(vm, "MemoryError", NULL));
    CHECK(!idem_make_list(vm, (idem_value[]){ NULL }, 1) && !idem_make_int(NULL, 1));
}

TEST(values_come_out_of_python)
{
    static const idem_class_id classes[] = { IDEM_IS_INT,   IDEM_IS_INT,   IDEM_IS_FLOAT, IDEM_IS_STR,
                                             IDEM_IS_BYTES, IDEM_IS_OTHER, IDEM_IS_NONE,  IDEM_IS_BOOL,
                                             IDEM_IS_LIST,  IDEM_IS_DICT };
    enum { SMALL, HUGE, FLOAT, STR, BYTES, ARRAY, NOTHING, COUNT = 10 };
    idem_value tuple, iterator, items[COUNT], past;
    CHECK(idem_eval(vm, "2 ** 40, 2 ** 1100, 2.5, 'text', b'ab', bytearray(3), None, True, [], {}", &tuple) ==
          IDEM_OK);
    CHECK(idem_classify(tuple) == IDEM_IS_TUPLE && idem_iterate(vm, tuple, &iterator) == IDEM_OK);
    for (size_t i = 0; i < COUNT; i++)
        CHECK(idem_next(vm, iterator, &items[i]) == IDEM_OK && idem_classify(items[i]) == classes[i]);
    CHECK(idem_next(vm, iterator, &past) == IDEM_DONE && !past);
    CHECK(idem_next(vm, tuple, NULL) == IDEM_ERROR && failed_with(vm, "TypeError", NULL));

    int64_t number = 0;
    double real;
    bool truth;
    const char *text;
    const void *bytes;
    void *writable;
    size_t size;
    CHECK(idem_read_int(vm, items[SMALL], &number) == IDEM_OK && number == INT64_C(1) << 40);
    CHECK(idem_read_int(vm, items[HUGE], &number) == IDEM_OUT_OF_RANGE && number == INT64_C(1) << 40);
    CHECK(idem_read_int(vm, items[STR], &number) == IDEM_WRONG_TYPE);
    CHECK(failed_with(vm, "TypeError", "expected int, not str"));
    CHECK(idem_read_float(vm, items[FLOAT], &real) == IDEM_OK && real == 2.5);
    CHECK(idem_read_float(vm, items[SMALL], &real) == IDEM_OK && real == 1099511627776.0);
    CHECK(idem_read_float(vm, items[HUGE], &real) == IDEM_OUT_OF_RANGE &&
          failed_with(vm, "OverflowError", NULL));
    CHECK(idem_read_bool(vm, items[HUGE], &truth) == IDEM_OK && truth);
    CHECK(idem_read_bool(vm, items[NOTHING], &truth) == IDEM_WRONG_TYPE);
    CHECK(idem_read_str(vm, items[STR], &text, &size) == IDEM_OK && !strcmp(text, "text") && size == 4);
    CHECK(idem_read_str(vm, NULL, &text, NULL) == IDEM_BAD_ARGUMENT);
    CHECK(idem_read_bytes(vm, items[BYTES], &bytes, &size) == IDEM_OK && size == 2 &&
          !memcmp(bytes, "ab", 2));
    CHECK(idem_read_buffer(vm, items[BYTES], &writable, &size) == IDEM_WRONG_TYPE);
    CHECK(idem_read_buffer(vm, items[ARRAY], &writable, &size) == IDEM_OK && size == 3);

    for (size_t i = 0; i < COUNT; i++)
        idem_drop(vm, items[i]);
    idem_drop(vm, iterator);
    idem_drop(vm, tuple);
}

TEST(calls_attributes_and_items)
{
    idem_value box, table, result, seven = idem_make_int(vm, 7);
    CHECK(run(vm, "class Box:\n    def add(self, a, b):\n        return {a: a + b + self.size}") == IDEM_OK);
    CHECK(idem_eval(vm, "Box", &result) == IDEM_OK && idem_call(vm, result, NULL, 0, &box) == IDEM_OK);
    idem_drop(vm, result);
    CHECK(idem_get_attr(vm, box, "size", &result) == IDEM_ERROR && !result &&
          failed_with(vm, "AttributeError", NULL));
    CHECK(idem_set_attr(vm, box, "size", seven) == IDEM_OK);
    CHECK(idem_get_attr(vm, box, "size", &result) == IDEM_OK && result == seven);
    CHECK(idem_call_method(vm, box, "add", (idem_value[]){ seven, seven }, 2, &table) == IDEM_OK);
    CHECK(idem_get_item(vm, table, seven, &result) == IDEM_OK && result == idem_make_int(vm, 21));
    CHECK(idem_set_item(vm, table, box, seven) == IDEM_OK && idem_get_item(vm, table, box, NULL) == IDEM_OK);
    CHECK(idem_get_item(vm, table, table, NULL) == IDEM_ERROR && failed_with(vm, "TypeError", NULL));
    CHECK(idem_call(vm, seven, NULL, 0, NULL) == IDEM_ERROR && failed_with(vm, "TypeError", NULL));
    CHECK(idem_call_method(vm, box, "add", (idem_value[]){ seven, seven }, 2, NULL) == IDEM_OK);

    CHECK(idem_call(vm, NULL, NULL, 0, NULL) == IDEM_BAD_ARGUMENT);
    CHECK(idem_call(vm, box, NULL, 1, NULL) == IDEM_BAD_ARGUMENT);
    CHECK(idem_get_attr(vm, box, NULL, NULL) == IDEM_BAD_ARGUMENT);
    CHECK(idem_set_attr(vm, box, "size", NULL) == IDEM_BAD_ARGUMENT);
    CHECK(idem_import(vm, "", NULL) == IDEM_BAD_ARGUMENT && idem_import(vm, "absent", NULL) == IDEM_ERROR);
    idem_drop(vm, table);
    idem_drop(vm, box);
}

TEST(a_reference_held_in_c_lasts_until_it_is_dropped)
{
    idem_value callback, result;
    CHECK(run(vm, "class Callback:\n    def __call__(self):\n        return 42\n"
                  "    def __del__(self):\n        print('gone')") == IDEM_OK);
    CHECK(idem_eval(vm, "Callback()", &callback) == IDEM_OK && idem_keep(callback) == callback);
    CHECK(run(vm, "import gc\ndel Callback\ngc.collect()\n[str(n) for n in range(300)]") == IDEM_OK);
    CHECK(idem_drop(vm, callback) == IDEM_OK && state->output_size == 0);
    CHECK(idem_call(vm, callback, NULL, 0, &result) == IDEM_OK && result == idem_make_int(vm, 42));
    CHECK(idem_drop(vm, callback) == IDEM_OK && !strcmp(state->output, "gone\n"));
}

TEST(lent_memory_is_shared_until_it_is_taken_back)
{
    uint8_t samples[4] = { 1, 2, 3, 4 };
    idem_value lent = idem_lend(vm, samples, sizeof samples);
    CHECK(define(vm, "samples", idem_keep(lent)) && define(vm, "fixed", idem_lend_read_only(vm, "ab", 2)));
    CHECK(run(vm, "view = samples[1:]\nsamples[-1] = 9\nview[0] = 8\nsamples[:1] = b'\\7'") == IDEM_OK);
    CHECK(samples[0] == 7 && samples[1] == 8 && samples[3] == 9);
    samples[2] = 0;
    CHECK(is_true(vm, "list(samples) == [7, 8, 0, 9] and len(view) == 3 and bytes(fixed) == b'ab'"));
    CHECK(run(vm, "samples[4]") == IDEM_ERROR && failed_with(vm, "IndexError", NULL));
    CHECK(run(vm, "samples[0] = 256") == IDEM_ERROR && failed_with(vm, "ValueError", NULL));
    CHECK(run(vm, "fixed[0] = 1") == IDEM_ERROR && run(vm, "memoryview(fixed)[0] = 1") == IDEM_ERROR);

    CHECK(idem_take_back(vm, idem_make_none()) == IDEM_WRONG_TYPE && idem_take_back(vm, lent) == IDEM_OK);
    static const char *const uses[] = { "samples[0]", "samples[0] = 1", "view[0]", "bytes(view)",
                                        "len(samples)" };
    for (size_t i = 0; i < sizeof uses / sizeof *uses; i++)
        CHECK(run(vm, uses[i]) == IDEM_ERROR &&
              failed_with(vm, "ValueError", "the buffer has been taken back"));
    idem_drop(vm, lent);
}

/* Nothing reads the memory, so one byte can stand for all of it. */
TEST(a_loan_is_smaller_than_2_gb)
{
    static char byte;
    CHECK(define(vm, "a", idem_lend(vm, &byte, INT32_MAX)));
    CHECK(define(vm, "b", idem_lend_read_only(vm, &byte, INT32_MAX)));
    CHECK(is_true(vm, "len(a) == len(b) == 2 ** 31 - 1"));
    CHECK(!idem_lend(vm, &byte, (size_t)INT32_MAX + 1));
    CHECK(!idem_lend_read_only(vm, &byte, (size_t)INT32_MAX + 1));
}

const api_test value_tests[] = {
    ROW(values_go_into_python),
    ROW(values_come_out_of_python),
    ROW(calls_attributes_and_items),
    ROW(a_reference_held_in_c_lasts_until_it_is_dropped),
    ROW(lent_memory_is_shared_until_it_is_taken_back),
    ROW(a_loan_is_smaller_than_2_gb),
    { NULL, NULL },
};
