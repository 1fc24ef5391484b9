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

/* Outside a handler, this is used only with interrupts disabled. */
static struct {
    void (*on_break)(void);
    uint16_t written, taken;
    uint16_t breaks; /* how many Ctrl-Cs the ring holds */
    uint16_t grace;
    uint16_t stalled; /* ticks with the ring full */
    uint8_t ring[RING_SIZE];
} input;

static bool is_full(void)
{
    return (uint16_t)(input.written - input.taken) == RING_SIZE;
}

void hal_console_start(void)
{
    NVIC_SET_PENDING(chip_console_irq) = NVIC_BIT(chip_console_irq);
    NVIC_ENABLE(chip_console_irq) = NVIC_BIT(chip_console_irq);
}

void hal_console_handler(void)
{
    while (!is_full()) {
        int byte = chip_console_receive();
        if (byte == HAL_CONSOLE_EMPTY)
            return;
        input.ring[input.written++ % RING_SIZE] = (uint8_t)byte;
        input.breaks += byte == CTRL_C;
    }
    NVIC_DISABLE(chip_console_irq) = NVIC_BIT(chip_console_irq);
}

static int take(void)
{
    if (input.written == input.taken)
        return HAL_CONSOLE_EMPTY;
    if (is_full())
        hal_console_start();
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
        hal_console_start();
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
        chip_console_send(*byte++);
}

size_t hal_console_capacity(void)
{
    return RING_SIZE;
}
