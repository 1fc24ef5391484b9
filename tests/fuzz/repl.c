/* The REPL's byte protocol: the input is what arrives on a fake console, which then closes. */
#include "repl/repl.h"
#include "fuzz.h"
#include "hal.h"
#include "memory/heap.h"

enum { CTRL_C = 3, CONSOLE_CAPACITY = 64 };

static const uint8_t *unread, *end;
static void (*on_break)(void);
static uint64_t now;
static idem_vm *served;

static bool has_input(void)
{
    return unread < end && !watchdog_has_aborted();
}

/* A Ctrl-C arrives once all that came before it has been read, when the firmware next reads or idles. */
static bool deliver_break(void)
{
    if (!has_input() || *unread != CTRL_C || !on_break)
        return false;
    unread++;
    on_break();
    return true;
}

int hal_console_read(void)
{
    if (deliver_break())
        return HAL_CONSOLE_EMPTY;
    return has_input() ? *unread++ : HAL_CONSOLE_CLOSED;
}

void hal_console_wait(void)
{
}

void hal_console_write(const void *data, size_t size)
{
    instance_read_output(NULL, IDEM_STDOUT, data, size);
}

size_t hal_console_capacity(void)
{
    return CONSOLE_CAPACITY;
}

void hal_console_on_break(void (*handler)(void))
{
    on_break = handler;
}

uint64_t hal_time_us(void)
{
    return now;
}

void hal_idle(uint32_t microseconds)
{
    now += microseconds;
    deliver_break();
}

static void check_last_instance(void)
{
    if (served)
        instance_check_closed(served);
    served = NULL;
}

static idem_vm *open_next_instance(void)
{
    check_last_instance();
    return served = instance_open(repl_config());
}

static void check_heap(idem_vm *vm)
{
    REQUIRE(idem_heap_is_consistent(vm));
}

void fuzz_repl(const uint8_t *data, size_t size)
{
    unread = data;
    end = data + size;
    now = 0;
    repl_serve(open_next_instance, check_heap);
    check_last_instance();
}
