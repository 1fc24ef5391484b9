/* Runs the frozen scripts/main.py on one of QEMU's MPS2 boards, and ends QEMU with its outcome. */
#include <idem.h>

extern const idem_frozen frozen_application;
extern char stack_top[];

#define UART ((volatile uint32_t *)0x40004000)
#define COPROCESSOR_ACCESS (*(volatile uint32_t *)0xE000ED88)
enum { UART_DATA, UART_STATE, UART_CONTROL, UART_BUSY = 1, UART_TRANSMIT = 1 };
enum { SEMIHOSTING_EXIT = 0x18, STOPPED_NORMALLY = 0x20026, STOPPED_BY_ERROR = 0x20023 };

static void write_to_uart(void *context, idem_stream stream, const char *data, size_t size)
{
    (void)context;
    (void)stream;
    for (size_t i = 0; i < size; i++) {
        while (UART[UART_STATE] & UART_BUSY)
            continue;
        UART[UART_DATA] = (uint8_t)data[i];
    }
}

static __attribute__((noinline)) idem_status run_python(void)
{
    static char memory[128 * 1024];
    idem_config config = {
        .struct_size = sizeof config,
        .stack_size = 16 * 1024,
        .write = write_to_uart,
        .frozen = &frozen_application,
    };
    idem_vm *vm;
    idem_status status = idem_open(&vm, memory, sizeof memory, &config);
    if (status != IDEM_OK)
        return status;
    status = idem_run_frozen(vm, "main");
    idem_print_error(vm);
    idem_close(vm);
    return status;
}

static void stop_emulator(uint32_t reason)
{
    register uint32_t operation __asm__("r0") = SEMIHOSTING_EXIT, argument __asm__("r1") = reason;
    __asm__ volatile("bkpt 0xAB" : : "r"(operation), "r"(argument));
}

void reset(void)
{
#ifdef __ARM_FP
    COPROCESSOR_ACCESS |= 0xFU << 20;
    __asm__ volatile("dsb; isb");
#endif
    UART[UART_CONTROL] = UART_TRANSMIT;
    stop_emulator(run_python() == IDEM_OK ? STOPPED_NORMALLY : STOPPED_BY_ERROR);
}

__attribute__((section(".vectors"), used)) static const struct {
    char *stack;
    void (*entry)(void);
} vectors = { stack_top, reset };
