/* Native modules, and the module `device` that all the tests can import. */
#include "api.h"

static const idem_native_class counter_class;

static NATIVE(counter_set)
{
    int64_t *value = idem_payload(vm, args[0], &counter_class);
    return value && (count == 1 || idem_read_int(vm, args[1], value) == IDEM_OK) ? idem_make_none() : NULL;
}

static NATIVE(counter_get)
{
    int64_t *value = idem_payload(vm, args[0], &counter_class);
    return value ? idem_make_int(vm, *value) : NULL;
}

static NATIVE(counter_step)
{
    int64_t *value = idem_payload(vm, args[0], &counter_class);
    return value ? idem_make_int(vm, ++*value) : NULL;
}

static void counter_finalise(void *context, void *payload UNUSED)
{
    if (context)
        ((fixture *)context)->finalised++;
}

static NATIVE(count_arguments)
{
    return idem_make_int(vm, (int64_t)count);
}

static const idem_entry counter_entries[] = {
    IDEM_METHOD("__init__", counter_set, 0, 1),
    IDEM_METHOD("__len__", counter_get, 0, 0),
    IDEM_METHOD("step", counter_step, 0, 0),
    IDEM_PROPERTY("value", counter_get, counter_set),
    IDEM_PROPERTY("reading", counter_get, NULL),
    IDEM_FUNCTION("count", count_arguments, 0, IDEM_ANY_COUNT),
    IDEM_INT("START", 0),
    IDEM_END,
};
static const idem_native_class counter_class = { counter_entries, sizeof(int64_t), counter_finalise };
static const idem_native_class empty_class = { NULL, 0, NULL };

static NATIVE(call_back)
{
    idem_value result;
    idem_call(vm, args[0], args + 1, count - 1, &result);
    return result;
}

/* Ignores how the call ended, as careless C might. */
static NATIVE(swallow)
{
    idem_drop(vm, call_back(vm, args, count));
    return idem_make_none();
}

static NATIVE(fail)
{
    const char *type;
    return count && idem_read_str(vm, args[0], &type, NULL) == IDEM_OK ? idem_fail(vm, type, "from C") : NULL;
}

static NATIVE(misuse)
{
    return idem_make_bool(idem_close(vm) == IDEM_BUSY && idem_resume(vm, NULL) == IDEM_NOT_PAUSED);
}

static NATIVE(request_abort)
{
    idem_abort(vm);
    return idem_make_none();
}

static NATIVE(request_pause)
{
    idem_pause(vm);
    return idem_make_none();
}

static NATIVE(post)
{
    return idem_make_bool(idem_post(vm, 1, 100) == IDEM_OK);
}

static const idem_entry device_entries[] = {
    IDEM_CLASS("Counter", &counter_class),
    IDEM_CLASS("Empty", &empty_class),
    IDEM_FUNCTION("call", call_back, 1, IDEM_ANY_COUNT),
    IDEM_FUNCTION("swallow", swallow, 1, 1),
    IDEM_FUNCTION("fail", fail, 0, 1),
    IDEM_FUNCTION("misuse", misuse, 0, 0),
    IDEM_FUNCTION("abort", request_abort, 0, 0),
    IDEM_FUNCTION("pause", request_pause, 0, 0),
    IDEM_FUNCTION("post", post, 0, 0),
    IDEM_INT("MASK", 0xFFFFFFFF),
    IDEM_FLOAT("GAIN", 1.5),
    IDEM_STR("NAME", "caf\xC3\xA9"),
    IDEM_END,
};

static const idem_entry broken_entries[] = { IDEM_FUNCTION("nothing", NULL, 0, 0), IDEM_END };

const idem_entry device_modules[] = {
    IDEM_MODULE("device", device_entries),
    IDEM_MODULE("broken", broken_entries),
    IDEM_END,
};

static bool raises(idem_vm *vm, const char *source, const char *type, const char *message)
{
    return run(vm, source) == IDEM_ERROR && failed_with(vm, type, message);
}

TEST(functions_and_constants)
{
    CHECK(run(vm, "from device import *") == IDEM_OK);
    CHECK(is_true(vm, "(MASK, GAIN, NAME) == (2 ** 32 - 1, 1.5, 'caf\\xe9')"));
    CHECK(is_true(vm, "call(call, max, 1, 2) == 2 and call.__name__ == 'call' and misuse()"));
    CHECK(is_true(vm, "repr(call) == '<built-in function call>'"));
    CHECK(raises(vm, "call()", "TypeError", "call expected at least 1 argument, got 0"));
    CHECK(raises(vm, "fail(1, 2)", "TypeError", "fail expected at most 1 argument, got 2"));
    CHECK(raises(vm, "misuse(1)", "TypeError", "misuse expected 0 arguments, got 1"));
    CHECK(raises(vm, "call(len, x=1)", "TypeError", "call() takes no keyword arguments"));
    CHECK(raises(vm, "import broken", "ValueError",
                 "the row 'nothing' of the native module 'broken' is not valid"));
    CHECK(idem_set_modules(vm, device_entries) == IDEM_BAD_ARGUMENT &&
          idem_set_modules(vm, NULL) == IDEM_BAD_ARGUMENT);
}

TEST(errors_cross_c_in_both_directions)
{
    CHECK(run(vm, "from device import *") == IDEM_OK);
    CHECK(raises(vm, "fail('OSError')", "OSError", "from C"));
    CHECK(raises(vm, "fail('Misspelt')", "NameError", "name 'Misspelt' is not defined"));
    CHECK(raises(vm, "fail(1)", "TypeError", "expected str, not int"));
    CHECK(raises(vm, "swallow( lambda: 1 / 0)\nfail()", "RuntimeError", "fail() failed without an error"));
    CHECK(raises(vm, "call(lambda: {}['k'])", "KeyError", "'k'"));
    CHECK(run(vm, "try:\n    call(fail, 'KeyError')\nexcept KeyError:\n    pass") == IDEM_OK &&
          !idem_exit_code(vm));
    CHECK(raises(vm, "def f():\n    call(f)\nf()", "RecursionError", NULL));
}

TEST(classes_have_methods_properties_and_payloads)
{
    CHECK(run(vm, "from device import *\nc = Counter(5)\nc.step()\nc.value += 10\nc.note = 1") == IDEM_OK);
    CHECK(is_true(vm, "(c.value, c.reading, len(c), Counter().value, c.START) == (16, 16, 16, 0, 0)"));
    CHECK(is_true(vm, "c.count(1, 2) == Counter.count(1, 2) == 2 and Counter.step(c) == 17"));
    CHECK(is_true(vm, "repr(Counter) == \"<class 'device.Counter'>\""));
    CHECK(raises(vm, "c.reading = 1", "AttributeError", NULL) &&
          raises(vm, "del c.value", "AttributeError", NULL));
    CHECK(raises(vm, "c.value = 'x'", "TypeError", "expected int, not str"));
    CHECK(raises(vm, "Counter.step(Empty())", "TypeError",
                 "expected an instance of the native class, not Empty"));
    CHECK(raises(vm, "Counter.step(1)", "TypeError", NULL) &&
          raises(vm, "Counter.step()", "TypeError", NULL));
    CHECK(run(vm, "class Twice(Counter):\n    def step(self):\n        super().step()\n"
                  "        return super().step()") == IDEM_OK);
    CHECK(is_true(vm, "Twice(1).step() == 3"));
}

TEST(a_script_cannot_forge_a_payload)
{
    CHECK(run(vm, "from device import *\nclass Both(Empty, Counter):\n    __init__ = lambda self: None") ==
          IDEM_OK);
    CHECK(raises(vm, "Both().step()", "TypeError", NULL));
    CHECK(raises(vm, "Counter.__bases__[0]()", "TypeError", NULL) &&
          raises(vm, "Counter.__native__()", "TypeError", NULL));
    CHECK(raises(vm, "object.__new__(Counter)", "TypeError", NULL));
    CHECK(raises(vm, "Counter.__native__ = Empty.__native__\nCounter()", "TypeError", NULL));
    CHECK(raises(vm, "Counter.__native__ = call\nCounter()", "TypeError", NULL));
}

TEST(a_finaliser_runs_once_for_each_instance)
{
    CHECK(run(vm, "import device, gc\nc = device.Counter()") == IDEM_OK && state->finalised == 0);
    CHECK(run(vm, "del c") == IDEM_OK && state->finalised == 1);
    CHECK(run(vm, "device.Counter('x')") == IDEM_ERROR && state->finalised == 2);
    CHECK(run(vm, "c = device.Counter()\nc.me = c\ndel c\ngc.collect()") == IDEM_OK && state->finalised == 3);

    idem_vm *other;
    const idem_config config = { .struct_size = sizeof config, .context = state };
    CHECK(idem_open(&other, spare_memory, sizeof spare_memory, &config) == IDEM_OK &&
          idem_context(other) == state);
    CHECK(idem_set_modules(other, device_modules) == IDEM_OK);
    CHECK(run(other, "import device\nc = device.Counter()") == IDEM_OK);
    CHECK(idem_close(other) == IDEM_OK && state->finalised == 4);
}

const api_test native_tests[] = {
    ROW(functions_and_constants),
    ROW(errors_cross_c_in_both_directions),
    ROW(classes_have_methods_properties_and_payloads),
    ROW(a_script_cannot_forge_a_payload),
    ROW(a_finaliser_runs_once_for_each_instance),
    { NULL, NULL },
};
