/* libFuzzer's entry. FUZZ_TARGET names the target: source, repl, store, or NAME for checks/check_NAME.py. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "fuzz.h"

/* The runtime measures the real stack, and allocates nothing that LeakSanitizer could see. */
const char *__asan_default_options(void)
{
    return "handle_sigill=1:detect_leaks=0:detect_stack_use_after_return=0";
}

const char *__ubsan_default_options(void)
{
    return "print_stacktrace=1";
}

static void fuzz_source(const uint8_t *data, size_t size)
{
    idem_vm *vm = instance_open_with_budget(NULL);
    idem_run(vm, (const char *)data, size, "fuzz.py", IDEM_MODE_FILE);
    idem_print_error(vm);
    instance_close(vm);
}

static void fuzz_checks(const char *target, const uint8_t *data, size_t size)
{
    char module[64];
    (void)snprintf(module, sizeof module, "check_%s", target);
    instance_check(module, NULL, data, size);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const char *target = getenv("FUZZ_TARGET");
    if (!target)
        fuzz_fail("FUZZ_TARGET to be set");
    watchdog_start();
    if (strcmp(target, "source") == 0)
        fuzz_source(data, size);
    else if (strcmp(target, "repl") == 0)
        fuzz_repl(data, size);
    else if (strcmp(target, "store") == 0)
        fuzz_store(data, size);
    else if (strcmp(target, "calls") == 0)
        fuzz_calls(data, size);
    else
        fuzz_checks(target, data, size);
    watchdog_stop();
    return 0;
}
