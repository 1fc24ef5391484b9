/* Opening, configuring and closing instances, and the last error. */
#include "api.h"

TEST(wrong_configurations_are_named)
{
    idem_vm *other = vm;
    idem_config config = { .struct_size = sizeof config };
    CHECK(idem_open(&other, spare_memory, 100, NULL) == IDEM_BUFFER_TOO_SMALL && !other);
    CHECK(strcmp(idem_status_text(IDEM_BUFFER_TOO_SMALL), "buffer too small") == 0);
    CHECK(idem_open(&other, NULL, 9000, NULL) == IDEM_BAD_ARGUMENT);
    CHECK(idem_open(NULL, spare_memory, 9000, NULL) == IDEM_BAD_ARGUMENT);
    config.intern_capacity = SIZE_MAX;
    CHECK(idem_open(&other, spare_memory, 9000, &config) == IDEM_BUFFER_TOO_SMALL);
    config = (idem_config){ .struct_size = sizeof config, .event_capacity = SIZE_MAX };
    CHECK(idem_open(&other, spare_memory, 9000, &config) == IDEM_BUFFER_TOO_SMALL);
    config = (idem_config){ .struct_size = sizeof config, .switch_stack = idem_switch_stack };
    CHECK(idem_open(&other, spare_memory, 9000, &config) == IDEM_BAD_ARGUMENT);
    config = (idem_config){ .struct_size = 0 };
    CHECK(idem_open(&other, spare_memory, 9000, &config) == IDEM_BAD_ARGUMENT);
    for (int status = IDEM_OK; status <= IDEM_QUEUE_FULL; status++)
        CHECK(strcmp(idem_status_text((idem_status)status), "unknown status") != 0);
}

TEST(an_own_stack_is_at_least_twice_the_margin)
{
#ifdef __arm__
    static char stack[2 * 1536];
    size_t least = is_true(vm, "hasattr(str, 'title')") ? sizeof stack : 2 * 960;
#else
    static char stack[2 * 32 * 1024];
    size_t least = sizeof stack;
#endif
    idem_vm *other;
    idem_config config = { .struct_size = sizeof config, .stack = stack, .switch_stack = idem_switch_stack };
    config.stack_size = least - 1;
    CHECK(idem_open(&other, spare_memory, sizeof spare_memory, &config) == IDEM_BAD_ARGUMENT);
    config.stack_size = least;
    CHECK(idem_open(&other, spare_memory, sizeof spare_memory, &config) == IDEM_OK);
    CHECK(is_true(other, "True") && idem_close(other) == IDEM_OK);
}

TEST(a_newer_configuration_is_accepted_unless_it_asks_for_more)
{
    struct {
        idem_config known;
        size_t added;
    } config = { .known = { .struct_size = sizeof config } };
    idem_vm *other;
    CHECK(idem_open(&other, spare_memory, sizeof spare_memory, &config.known) == IDEM_OK);
    CHECK(idem_close(other) == IDEM_OK);
    config.added = 1;
    CHECK(idem_open(&other, spare_memory, sizeof spare_memory, &config.known) == IDEM_BAD_ARGUMENT);
}

TEST(every_size_of_buffer_works_or_says_why_not)
{
    unsigned successes = 0;
    for (size_t size = 0; size < sizeof spare_memory; size += 40 + size / 50) {
        idem_vm *other;
        idem_status status = idem_open(&other, spare_memory, size, NULL);
        CHECK(status == IDEM_OK || status == IDEM_BUFFER_TOO_SMALL);
        if (!other)
            continue;
        idem_set_modules(other, device_modules);
        status = run(other, "import device\nc = device.Counter(1)\nc.step()\nx = [c.value * 999] * 9");
        CHECK(status == IDEM_OK || failed_with(other, "MemoryError", NULL));
        successes += status == IDEM_OK;
        CHECK(close_without_leaks(other));
    }
    CHECK(successes > 0);
}

TEST(instances_share_only_what_is_in_flash)
{
    idem_vm *other;
    idem_value mine, theirs;
    CHECK(idem_open(&other, spare_memory, sizeof spare_memory, NULL) == IDEM_OK);
    CHECK(run(vm, "import sys\nx = sys.mark = 1") == IDEM_OK && run(other, "import sys\nx = 2") == IDEM_OK);
    CHECK(is_true(vm, "x == 1") && is_true(other, "x == 2 and not hasattr(sys, 'mark')"));
    CHECK(idem_eval(vm, "len", &mine) == IDEM_OK && idem_eval(other, "len", &theirs) == IDEM_OK);
    CHECK(mine == theirs);
    CHECK(run(other, "import device") == IDEM_ERROR && failed_with(other, "ModuleNotFoundError", NULL));
    CHECK(run(other, "import machine") == IDEM_ERROR && run(other, "import time\ntime.time()") == IDEM_ERROR);
    CHECK(failed_with(other, "OSError", "[Errno 19] No such device"));
    CHECK(idem_close(other) == IDEM_OK && is_true(vm, "x == 1"));
}

static bool is_approved(void *context UNUSED, const char *name)
{
    return strcmp(name, "math") == 0 || strcmp(name, "heapq") == 0 || strcmp(name, "__main__") == 0;
}

TEST(the_embedder_chooses_the_modules)
{
    static const char *const refused[] = {
        "import sys",
        "from gc import collect",
        "import gc.x",
        "__import__('device')",
        "exec('import sys')",
        "import _heapq",
        "list(map(__import__, ['sys']))",
        "__package__ = 'sys'\nfrom . import path",
        "__name__, __path__ = 'collections', []\nfrom __main__ import abc",
    };
    const idem_config config = { .struct_size = sizeof config, .may_import = is_approved };
    idem_vm *other;
    CHECK(idem_open(&other, spare_memory, sizeof spare_memory, &config) == IDEM_OK);
    CHECK(idem_set_modules(other, device_modules) == IDEM_OK &&
          idem_import(other, "device", NULL) == IDEM_OK);
    CHECK(run(other, "import math") == IDEM_OK);
    /* The full profile's library may import its own private parts. */
    CHECK(run(other, "if hasattr(str, 'title'):\n    import heapq") == IDEM_OK);
    for (size_t i = 0; i < sizeof refused / sizeof *refused; i++)
        CHECK(run(other, refused[i]) == IDEM_ERROR && failed_with(other, "ModuleNotFoundError", NULL));
    CHECK(close_without_leaks(other));
}

TEST(an_allowed_module_loads_its_rarer_parts)
{
    static const struct {
        const char *module, *use;
    } cases[] = {
        { "none", "(0.5).hex(), ExceptionGroup('', [KeyError()]), str.maketrans('a', 'b')" },
        { "weakref", "from weakref import WeakSet" },
        { "collections",
          "from collections import Counter, OrderedDict, UserList, abc\nabc.Set, abc.KeysView" },
        { "typing", "from typing import Deque, Match, Sequence" },
        { "functools", "from functools import partialmethod" },
        { "string", "from string import Formatter" },
        { "os", "import os\nos.path" },
        { "asyncio", "from asyncio import TaskGroup" },
    };
    for (size_t i = 0; is_true(vm, "hasattr(str, 'title')") && i < sizeof cases / sizeof *cases; i++) {
        state->only_module = cases[i].module;
        CHECK(run(vm, cases[i].use) == IDEM_OK);
        CHECK(run(vm, "import sys") == IDEM_ERROR && failed_with(vm, "ModuleNotFoundError", NULL));
        state->only_module = NULL;
        CHECK(run(vm, "import sys\nsys.modules.clear()\nglobals().clear()") == IDEM_OK);
    }
}

TEST(an_instance_refuses_the_values_of_another)
{
    idem_vm *other;
    CHECK(idem_open(&other, spare_memory, sizeof spare_memory, NULL) == IDEM_OK);
    idem_value foreign = idem_make_list(other, NULL, 0), own = idem_make_list(vm, NULL, 0);
    CHECK(idem_call_method(vm, own, "append", &foreign, 1, NULL) == IDEM_BAD_ARGUMENT);
    CHECK(idem_call_method(vm, foreign, "clear", NULL, 0, NULL) == IDEM_BAD_ARGUMENT);
    CHECK(!idem_make_tuple(vm, &foreign, 1) && idem_drop(vm, foreign) == IDEM_BAD_ARGUMENT);
    CHECK(idem_drop(vm, own) == IDEM_OK && idem_drop(other, foreign) == IDEM_OK &&
          close_without_leaks(other));
}

static ptrdiff_t read_source(void *context UNUSED, const char *path, char *buffer, size_t capacity)
{
    static const char text[] = "answer = int(input()) * 2";
    if (strcmp(path, "lib/helper.py") != 0)
        return IDEM_NOT_FOUND;
    if (capacity)
        memcpy(buffer, text, sizeof text - 1);
    return sizeof text - 1;
}

static ptrdiff_t read_line(void *context UNUSED, char *buffer, size_t capacity UNUSED)
{
    buffer[0] = '2';
    buffer[1] = '1';
    buffer[2] = '\n';
    return 3;
}

TEST(callbacks_supply_modules_and_input)
{
    const idem_config config = { .struct_size = sizeof config,
                                 .read_source = read_source,
                                 .read_line = read_line };
    idem_vm *other;
    CHECK(idem_open(&other, spare_memory, sizeof spare_memory, &config) == IDEM_OK);
    CHECK(run(other, "import helper") == IDEM_OK && is_true(other, "helper.answer == 42"));
    CHECK(close_without_leaks(other));
    CHECK(run(vm, "input()") == IDEM_ERROR && failed_with(vm, "EOFError", NULL));
}

TEST(an_error_has_its_type_message_file_line_and_traceback)
{
    idem_error error;
    CHECK(idem_get_error(vm, &error) == IDEM_BAD_ARGUMENT && idem_exit_code(vm) == 0);
    CHECK(run(vm, "def f():\n    raise KeyError('k')\nf()") == IDEM_ERROR);
    CHECK(idem_get_error(vm, &error) == IDEM_OK && idem_exit_code(vm) == 1);
    CHECK(!strcmp(error.type, "KeyError") && !strcmp(error.message, "'k'"));
    CHECK(!strcmp(error.file, "test.py") && error.line == 2);
    CHECK(idem_print_error(vm) == IDEM_OK && idem_get_error(vm, &error) == IDEM_BAD_ARGUMENT);
    CHECK(!strcmp(state->output,
                  "Traceback (most recent call last):\n  File \"test.py\", line 3, in <module>\n"
                  "  File \"test.py\", line 2, in f\nKeyError: 'k'\n"));

    CHECK(run(vm, "\n\n(1 +* 2)") == IDEM_ERROR && idem_get_error(vm, &error) == IDEM_OK);
    CHECK(!strcmp(error.type, "SyntaxError") && !strcmp(error.file, "test.py") && error.line == 3);
    CHECK(run(vm, "class E(Exception):\n    def __str__(self):\n        raise self\nraise E") == IDEM_ERROR);
    CHECK(failed_with(vm, "E", "<exception str() failed>"));
    CHECK(run(vm, "raise SystemExit(5)") == IDEM_EXIT && idem_exit_code(vm) == 5);
    CHECK(idem_clear_error(vm) == IDEM_OK && idem_exit_code(vm) == 0);
}

TEST(the_prompt_mode_prints_values)
{
    CHECK(idem_run(vm, "6 * 7 junk", 5, NULL, IDEM_MODE_PROMPT) == IDEM_OK && !strcmp(state->output, "42\n"));
    CHECK(idem_run(vm, "1", 1, NULL, (idem_mode)9) == IDEM_BAD_ARGUMENT);
    CHECK(idem_run(vm, NULL, 0, NULL, IDEM_MODE_FILE) == IDEM_BAD_ARGUMENT);
    CHECK(idem_run_frozen(vm, "absent") == IDEM_BAD_ARGUMENT);
}

TEST(recursion_in_c_stops_at_the_stack_limit)
{
    CHECK(run(vm, "def f(x):\n    return sorted([x], key=f)\nf(1)") == IDEM_ERROR);
    CHECK(failed_with(vm, "RecursionError", NULL));
}

#ifdef __arm__
/* The board has 16 MB more at this address. A long chain at the top of the heap is freed through the links in
 * the headers, which set the limit. */
TEST(a_heap_uses_4_mb_of_a_larger_buffer)
{
    enum { LIMIT = 4 << 20, TABLES = 64 << 10, MARK = 0x5A };
    char *buffer = (char *)0x21000000;
    const idem_config config = { .struct_size = sizeof config, .intern_capacity = 256, .cache_entries = 64 };
    static const size_t sizes[] = { LIMIT, 2 * LIMIT };
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++) {
        idem_vm *large;
        buffer[LIMIT + TABLES] = MARK;
        CHECK(idem_open(&large, buffer, sizes[i], &config) == IDEM_OK);
        CHECK(run(large, "import gc\nassert 4000 << 10 < gc.mem_free() < 4096 << 10\n"
                         "a, b = bytes(gc.mem_free() - 30000), None\n"
                         "try:\n    while True: b = [b]\nexcept MemoryError: b = None\n"
                         "assert gc.mem_free() > 20000") == IDEM_OK);
        CHECK(close_without_leaks(large) && buffer[LIMIT + TABLES] == MARK);
    }
}
#endif

const api_test instance_tests[] = {
#ifdef __arm__
    ROW(a_heap_uses_4_mb_of_a_larger_buffer),
#endif
    ROW(wrong_configurations_are_named),
    ROW(an_own_stack_is_at_least_twice_the_margin),
    ROW(a_newer_configuration_is_accepted_unless_it_asks_for_more),
    ROW(every_size_of_buffer_works_or_says_why_not),
    ROW(instances_share_only_what_is_in_flash),
    ROW(the_embedder_chooses_the_modules),
    ROW(an_allowed_module_loads_its_rarer_parts),
    ROW(an_instance_refuses_the_values_of_another),
    ROW(callbacks_supply_modules_and_input),
    ROW(an_error_has_its_type_message_file_line_and_traceback),
    ROW(the_prompt_mode_prints_values),
    ROW(recursion_in_c_stops_at_the_stack_limit),
    { NULL, NULL },
};
