/* Posted events. The queue of the instance under test holds four. */
#include "api.h"

static bool set_handler(idem_vm *vm, uint16_t event, const char *expression, idem_value argument)
{
    idem_value handler;
    bool set = idem_eval(vm, expression, &handler) == IDEM_OK &&
               idem_set_handler(vm, event, handler, argument) == IDEM_OK;
    idem_drop(vm, handler);
    return set;
}

static bool record_events(idem_vm *vm)
{
    return run(vm, "import device, time\nlog = []") == IDEM_OK && set_handler(vm, 1, "log.append", NULL);
}

TEST(handlers_run_in_order)
{
    CHECK(record_events(vm) && set_handler(vm, UINT16_MAX, "log.append", idem_make_none()));
    for (int32_t round = 0; round < 3; round++) {
        CHECK(idem_post(vm, 1, INT32_MIN) == IDEM_OK && idem_post(vm, 9, 0) == IDEM_OK);
        CHECK(idem_post(vm, UINT16_MAX, 0) == IDEM_OK && idem_events_waiting(vm));
        CHECK(idem_run_events(vm) == IDEM_OK && !idem_events_waiting(vm));
    }
    CHECK(is_true(vm, "log == [-2 ** 31, None] * 3"));
    CHECK(idem_set_handler(vm, 1, NULL, NULL) == IDEM_OK && idem_post(vm, 1, 0) == IDEM_OK);
    CHECK(idem_run_events(vm) == IDEM_OK && is_true(vm, "len(log) == 6"));
    CHECK(!set_handler(vm, 1, "5", NULL) && failed_with(vm, "TypeError", NULL));
}

TEST(a_full_queue_is_counted_and_reported)
{
    CHECK(record_events(vm));
    for (int32_t i = 0; i < 6; i++)
        CHECK(idem_post(vm, 1, i) == (i < 4 ? IDEM_OK : IDEM_QUEUE_FULL));
    CHECK(idem_events_lost(vm) == 2 && idem_run_events(vm) == IDEM_OK);
    CHECK(is_true(vm, "log == [0, 1, 2, 3]") && !strcmp(state->output, "The event queue was full: 2 lost\n"));
}

TEST(the_default_capacity_follows_the_size_of_the_buffer)
{
    static char buffer[64 * 1024];
    static const struct {
        size_t size;
        int32_t capacity;
    } cases[] = { { sizeof buffer - 1, 8 }, { sizeof buffer, 32 } };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        idem_vm *other;
        CHECK(idem_open(&other, buffer, cases[i].size, NULL) == IDEM_OK);
        for (int32_t posted = 0; posted < cases[i].capacity; posted++)
            CHECK(idem_post(other, 1, posted) == IDEM_OK);
        CHECK(idem_post(other, 1, 0) == IDEM_QUEUE_FULL && idem_events_lost(other) == 1);
        CHECK(close_without_leaks(other));
    }
}

TEST(a_running_script_is_interrupted_by_handlers)
{
    CHECK(record_events(vm) && run(vm, "device.post()\nwhile not log:\n    pass") == IDEM_OK);
    CHECK(run(vm, "device.post()\nwhile len(log) < 2:\n    sum(range(1000))") == IDEM_OK);
    CHECK(set_handler(vm, 1, "lambda data: device.post()", NULL));
    CHECK(run(vm, "device.post()\nfor n in range(600):\n    pass") == IDEM_OK && idem_events_waiting(vm));
}

static void post_one(idem_vm *vm)
{
    idem_post(vm, 1, 0);
}

TEST(handlers_run_during_sleep)
{
    state->while_sleeping = post_one;
    CHECK(record_events(vm) && run(vm, "time.sleep_ms(100)") == IDEM_OK && state->time_us == 100000);
    CHECK(is_true(vm, "len(log) == 5"));
}

TEST(only_exits_and_interrupts_escape_a_handler)
{
    CHECK(record_events(vm) && set_handler(vm, 1, "lambda data: 1 // data", NULL));
    CHECK(idem_post(vm, 1, 0) == IDEM_OK && idem_run_events(vm) == IDEM_OK);
    CHECK(strstr(state->output, "Exception ignored in the event handler") &&
          strstr(state->output, "ZeroDivisionError"));
    CHECK(set_handler(vm, 1, "exit", NULL));
    CHECK(run(vm, "device.post()\nwhile True:\n    pass") == IDEM_EXIT && idem_exit_code(vm) == 100);
    CHECK(run(vm, "def stuck(data):\n    device.abort()\n    while True:\n        pass") == IDEM_OK);
    CHECK(set_handler(vm, 1, "stuck", NULL) && run(vm, "device.post()\ntime.sleep(5)") == IDEM_ABORTED);
}

const api_test event_tests[] = {
    ROW(handlers_run_in_order),
    ROW(a_full_queue_is_counted_and_reported),
    ROW(the_default_capacity_follows_the_size_of_the_buffer),
    ROW(a_running_script_is_interrupted_by_handlers),
    ROW(handlers_run_during_sleep),
    ROW(only_exits_and_interrupts_escape_a_handler),
    { NULL, NULL },
};
