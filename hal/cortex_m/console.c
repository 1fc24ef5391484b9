/* The console: a ring that the UART's interrupt fills, and Ctrl-C.
 *
 * While the ring is full the interrupt is masked and the next byte stays in the UART. A sender that can wait,
 * as an emulator does, then loses nothing. But a Ctrl-C would wait too, so once a program has left a full
 * ring unread for PATIENCE_TICKS, input is dropped until it reads or ends. */
#include "cortex_m/cortex_m.h"

enum {
    CTRL_C = 3,
    RING_SIZE = BOARD_INPUT_BUFFER,
    /* A Ctrl-C that was sent ahead may be meant for the next prompt, so a short run is left to finish. */
    GRACE_TICKS = 20,
    PATIENCE_TICKS = 5000,
};
_Static_assert((RING_SIZE & (RING_SIZE - 1)) == 0 && RING_SIZE <= 1 << 15, "the indices wrap at 16 bits");

/* Outside a handler, this is changed only with interrupts disabled. */
static struct {
    void (*on_break)(void);
    volatile uint16_t written, taken;
    uint16_t breaks; /* how many Ctrl-Cs the ring holds */
    uint16_t grace;
    uint16_t stalled; /* ticks with the ring full */
    uint8_t ring[RING_SIZE];
} input;

size_t hal_console_waiting(void)
{
    return (uint16_t)(input.written - input.taken);
}

static bool is_full(void)
{
    return hal_console_waiting() == RING_SIZE;
}

static void listen(void)
{
    irq_raise(chip_uart_irq(BOARD_CONSOLE));
    irq_enable(chip_uart_irq(BOARD_CONSOLE));
}

void hal_console_start(void)
{
    static const hal_uart_settings settings = {
        .baud = 115200,
        .unit = BOARD_CONSOLE,
        .data_bits = 8,
        .stop_bits = 1,
        .parity = HAL_PARITY_NONE,
        .transmit = HAL_DEFAULT_PIN,
        .receive = HAL_DEFAULT_PIN,
    };
    chip_uart_open(&settings);
    listen();
}

void hal_console_handler(void)
{
    while (!is_full()) {
        int byte = chip_uart_receive(BOARD_CONSOLE);
        if (byte == HAL_CONSOLE_EMPTY)
            return;
        input.ring[input.written++ % RING_SIZE] = (uint8_t)byte;
        input.breaks += byte == CTRL_C;
    }
    irq_disable(chip_uart_irq(BOARD_CONSOLE));
}

static int take(void)
{
    if (input.written == input.taken)
        return HAL_CONSOLE_EMPTY;
    if (is_full())
        listen();
    uint8_t byte = input.ring[input.taken++ % RING_SIZE];
    input.breaks -= byte == CTRL_C;
    return byte;
}

void hal_console_tick(void)
{
    if (!input.on_break)
        return;
    if (input.grace) {
        input.grace--;
    } else if (input.breaks) {
        while (take() != CTRL_C) {
        }
        input.grace = GRACE_TICKS;
        input.stalled = 0;
        input.on_break();
    } else if (input.stalled == PATIENCE_TICKS) {
        input.taken = input.written;
        listen();
    } else if (is_full()) {
        input.stalled++;
    }
}

void hal_console_on_break(void (*handler)(void))
{
    uint32_t mask = interrupts_disable();
    input.on_break = handler;
    input.grace = GRACE_TICKS;
    input.stalled = 0;
    interrupts_restore(mask);
}

int hal_console_read(void)
{
    uint32_t mask = interrupts_disable();
    int byte = take();
    input.stalled = 0;
    interrupts_restore(mask);
    return byte;
}

void hal_console_wait(void)
{
    /* A masked interrupt still ends the sleep, so none can slip in between the test and the sleep. */
    uint32_t mask = interrupts_disable();
    if (input.written == input.taken)
        wait_for_interrupt();
    interrupts_restore(mask);
}

void hal_console_write(const void *data, size_t size)
{
    for (const uint8_t *byte = data; size; size--)
        chip_uart_send(BOARD_CONSOLE, *byte++);
}

size_t hal_console_capacity(void)
{
    return RING_SIZE;
}
