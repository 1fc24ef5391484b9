/* Budgets, pausing, interrupts and aborts. */
#include "api.h"
#include "hal.h"

/* Resumes until the call ends, and counts the pauses. */
static idem_status finish(idem_vm *vm, idem_status status, idem_value *result, unsigned *pauses)
{
    for (*pauses = 0; status == IDEM_PAUSED; ++*pauses)
        status = idem_resume(vm, result);
    return status;
}

TEST(a_paused_call_goes_on_to_its_result)
{
    idem_value counter, result, limit = idem_make_int(vm, 1000);
    unsigned pauses;
    int64_t total;
    CHECK(run(vm, "def numbers(n):\n    yield from range(n)\nclass Counter:\n    def total(self, n):\n"
                  "        t = 0\n        for i in numbers(n):\n            t += i\n        return t") ==
          IDEM_OK);
    CHECK(idem_eval(vm, "Counter()", &counter) == IDEM_OK && idem_set_budget(vm, 100) == IDEM_OK);
    CHECK(finish(vm, idem_call_method(vm, counter, "total", &limit, 1, &result), &result, &pauses) ==
          IDEM_OK);
    CHECK(idem_read_int(vm, result, &total) == IDEM_OK && total == 499500 && pauses >= 9 && pauses <= 60);
    CHECK(finish(vm, run(vm, "for i in range(999):\n    pass\n[][0]"), NULL, &pauses) == IDEM_ERROR &&
          pauses >= 9);
    CHECK(idem_set_budget(vm, 0) == IDEM_OK && failed_with(vm, "IndexError", NULL));
    CHECK(idem_resume(vm, NULL) == IDEM_NOT_PAUSED);
    idem_drop(vm, result);
    idem_drop(vm, limit);
    idem_drop(vm, counter);
}

TEST(a_paused_instance_refuses_other_calls)
{
    idem_value list = idem_make_list(vm, NULL, 0), result = list;
    int64_t number;
    CHECK(run(vm, "import device\ndevice.pause()\nwhile True:\n    pass") == IDEM_PAUSED);
    CHECK(run(vm, "1") == IDEM_STILL_PAUSED && idem_take_back(vm, list) == IDEM_STILL_PAUSED);
    CHECK(idem_call_method(vm, list, "clear", NULL, 0, &result) == IDEM_STILL_PAUSED && !result);
    CHECK(idem_read_int(vm, list, &number) == IDEM_STILL_PAUSED && !idem_make_int(vm, 1000));
    CHECK(idem_print_error(vm) == IDEM_STILL_PAUSED && idem_run_events(vm) == IDEM_STILL_PAUSED);
    idem_interrupt(vm);
    CHECK(idem_resume(vm, NULL) == IDEM_ERROR && failed_with(vm, "KeyboardInterrupt", ""));
    CHECK(idem_drop(vm, list) == IDEM_OK);
}

TEST(what_is_dropped_during_a_pause_is_freed_with_the_call)
{
    static const char *const sources[] = {
        "len",
        "kept",
        "999 * len(kept)",
        "0.5 * len(kept)",
        "9 ** 99 * len(kept)",
        "bytes(9)",
        "'\\xe9' * len(kept)",
        "sys.intern('ab' * len(kept))",
        "[[kept]]",
        "Noisy()",
        "watched",
    };
    idem_value values[sizeof sources / sizeof *sources];
    CHECK(run(vm, "import device, sys, weakref\nkept = [1, 2, 3]\n"
                  "class Noisy:\n    def __del__(self): print('freed')\n"
                  "watched = device.Counter()\nwatch = weakref.ref(watched)") == IDEM_OK);
    for (size_t i = 0; i < sizeof values / sizeof *values; i++)
        CHECK(idem_eval(vm, sources[i], &values[i]) == IDEM_OK);
    CHECK(run(vm,
              "del watched\ndevice.pause()\nfor _ in 1, 2: pass\n"
              "import gc\ngc.collect()\nname = sys.intern('ab' * len(kept))\nprint(watch())") == IDEM_PAUSED);
    for (size_t i = 0; i < sizeof values / sizeof *values; i++)
        CHECK(idem_drop(vm, values[i]) == IDEM_OK);
    CHECK(state->output_size == 0 && state->finalised == 0);
    CHECK(idem_resume(vm, NULL) == IDEM_OK && !strcmp(state->output, "None\nfreed\n") &&
          state->finalised == 1);
    CHECK(is_true(vm, "name is sys.intern('ababab') and kept == [1, 2, 3]"));
}

TEST(only_a_stack_of_its_own_lets_it_pause_under_c_frames)
{
    static const char *const expressions[] = {
        "sorted(range(300), key=lambda n: -n)[0] == 299",
        "sum(n for n in range(900)) == 404550",
        "device.call(lambda: [n for n in range(900)]) != []",
    };
    idem_value result;
    unsigned pauses;
    CHECK(run(vm, "import device") == IDEM_OK && idem_set_budget(vm, 50) == IDEM_OK);
    for (size_t i = 0; i < sizeof expressions / sizeof *expressions; i++) {
        CHECK(finish(vm, idem_eval(vm, expressions[i], &result), &result, &pauses) == IDEM_OK);
        CHECK(result == idem_make_bool(true) && (state->config.stack ? pauses >= 10 : pauses <= 2));
    }
}

TEST(sleeping_pauses_on_a_stack_of_its_own)
{
    CHECK(run(vm, "import time") == IDEM_OK && idem_set_budget(vm, 10000) == IDEM_OK);
    CHECK(run(vm, "time.sleep(1)") == (state->config.stack ? IDEM_PAUSED : IDEM_OK));
    if (state->config.stack) {
        CHECK(idem_resume(vm, NULL) == IDEM_PAUSED && state->time_us == 0);
        state->time_us = 1000000;
        CHECK(idem_resume(vm, NULL) == IDEM_OK);
    }
    CHECK(idem_set_budget(vm, 0) == IDEM_OK);
    state->while_sleeping = idem_abort;
    CHECK(run(vm, "time.sleep(1000)") == IDEM_ABORTED && state->time_us < 1100000);
}

TEST(closing_ends_a_paused_call)
{
    idem_vm *other;
    CHECK(idem_open(&other, spare_memory, sizeof spare_memory, &state->config) == IDEM_OK);
    CHECK(idem_set_modules(other, device_modules) == IDEM_OK);
    CHECK(run(other, "import device\nc = device.Counter()\ndevice.pause()\nwhile True:\n    pass") ==
          IDEM_PAUSED);
    CHECK(idem_close(other) == IDEM_OK && state->finalised == 1);
}

TEST(nothing_swallows_an_abort)
{
    static const char *const scripts[] = {
        "while True:\n    try:\n        stuck()\n    except BaseException:\n        print('caught')",
        "try:\n    stuck()\nfinally:\n    print('finally')",
        "with Noisy():\n    stuck()",
        "def f():\n    local = Noisy()\n    stuck()\nf()",
        "while True:\n    device.swallow(stuck)",
        "while True:\n    hasattr(Noisy, 'x') or sorted([1], key=stuck)",
        "class Endless:\n    __del__ = stuck\nwhile True:\n    Endless()",
        "def g():\n    try:\n        yield\n    finally:\n        stuck()\nwhile True:\n    next(g())",
    };
    CHECK(run(vm, "import device\ndef stuck(*_):\n    device.abort()\n    while True:\n        pass\n"
                  "class Noisy:\n    def __enter__(self):\n        pass\n    def __exit__(self, *_):\n"
                  "        print('exit')\n    def __del__(self):\n        print('del')") == IDEM_OK);
    for (size_t i = 0; i < sizeof scripts / sizeof *scripts; i++)
        CHECK(run(vm, scripts[i]) == IDEM_ABORTED && state->output_size == 0 && idem_exit_code(vm) == 0);
    idem_abort(vm);
    CHECK(run(vm, "for n in range(999):\n    pass") == IDEM_OK);
}

#ifdef __arm__
static idem_vm *interrupted;

static void on_break(void)
{
    static bool posted;
    if (posted)
        idem_abort(interrupted);
    else
        idem_post(interrupted, 1, 0);
    posted = !posted;
}

static NATIVE(ask_for_break)
{
    report("send Ctrl-C", 1);
    return idem_make_none();
}

/* The test's driver answers each request by sending Ctrl-C, which a board's UART delivers as an interrupt. */
TEST(posting_and_aborting_work_from_an_interrupt_handler)
{
    static const idem_entry entries[] = { IDEM_FUNCTION("ask", ask_for_break, 0, 1), IDEM_END };
    static const idem_entry modules[] = { IDEM_MODULE("driver", entries), IDEM_END };
    idem_value ask;
    CHECK(idem_set_modules(vm, modules) == IDEM_OK && run(vm, "from driver import ask") == IDEM_OK);
    CHECK(idem_eval(vm, "ask", &ask) == IDEM_OK && idem_set_handler(vm, 1, ask, NULL) == IDEM_OK);
    idem_drop(vm, ask);
    interrupted = vm;
    hal_console_on_break(on_break);
    idem_status status = run(vm, "ask()\nwhile True:\n    min(range(5000))");
    hal_console_on_break(NULL);
    CHECK(status == IDEM_ABORTED);
}
#endif

/* The longest sleep starts, and is cut short. */
TEST(a_sleep_lasts_at_most_9e9_seconds)
{
    state->while_sleeping = idem_abort;
    CHECK(run(vm, "import time\ntime.sleep(9_000_000_001)") == IDEM_ERROR && state->time_us == 0);
    CHECK(failed_with(vm, "OverflowError", NULL));
    CHECK(run(vm, "time.sleep(9_000_000_000)") == IDEM_ABORTED && state->time_us > 0);
}

const api_test control_tests[] = {
    ROW(a_paused_call_goes_on_to_its_result),
    ROW(a_paused_instance_refuses_other_calls),
    ROW(what_is_dropped_during_a_pause_is_freed_with_the_call),
    ROW(only_a_stack_of_its_own_lets_it_pause_under_c_frames),
    ROW(sleeping_pauses_on_a_stack_of_its_own),
    ROW(closing_ends_a_paused_call),
    ROW(nothing_swallows_an_abort),
    ROW(a_sleep_lasts_at_most_9e9_seconds),

#ifdef __arm__
    ROW(posting_and_aborting_work_from_an_interrupt_handler),
#endif
    { NULL, NULL },
};
