/* Stellaris LM3S6965 with an 8 MHz crystal, at 50 MHz: clocks, UARTs, flash and the watchdog. */
#include "lm3s/lm3s.h"

enum {
    REGULATOR = 0x400FE034,
    SYSTEM_STATUS = 0x400FE050,
    CLOCK = 0x400FE060,
    GATES = 0x400FE100,
    FLASH_CYCLES_PER_US = 0x400FE140,
};
enum { CRYSTAL_OFF = 1 << 0, SOURCE = 3 << 4, CRYSTAL = 15 << 6, BYPASS_PLL = 1 << 11, PLL_OFF = 3 << 12 };
enum { USE_DIVIDER = 1 << 22, DIVIDER = 15 << 23, CRYSTAL_8_MHZ = 14 << 6, PLL_QUARTER = 3 << 23 };
enum { PLL_LOCKED = 1 << 6, REGULATOR_2_75_V = 0x1B, CRYSTAL_START_POLLS = 50000 };

enum { UART0 = 0x4000C000, UART_STRIDE = 0x1000 };
enum { DATA = 0x00, FLAGS = 0x18, DIVIDER_WHOLE = 0x24, DIVIDER_64THS = 0x28, FORMAT = 0x2C, CONTROL = 0x30 };
enum { INTERRUPTS = 0x38, NOTHING_RECEIVED = 1 << 4, NO_ROOM = 1 << 5, RECEIVE_INTERRUPTS = 0x50 };
enum { PARITY = 1 << 1, EVEN = 1 << 2, TWO_STOP_BITS = 1 << 3, LENGTH_SHIFT = 5, ENABLE_BOTH_WAYS = 0x301 };

enum { FLASH_ADDRESS = 0x400FD000, FLASH_DATA = 0x400FD004, FLASH_COMMAND = 0x400FD008, PAGE_SIZE = 1024 };
enum { FLASH_WRITE = 1 << 0, FLASH_ERASE = 1 << 1 };
#define FLASH_KEY 0xA4420000

enum { WATCHDOG = 0x40000000 };

/* The transmit pin follows the receive pin. */
static const struct {
    hal_pin receive;
    uint8_t irq;
} uarts[] = { { PIN('A', 0), 5 }, { PIN('D', 2), 6 }, { PIN('G', 0), 33 } };

CHIP_VECTORS = {
    [0] = gpio_handler,     [1] = gpio_handler,      [2] = gpio_handler,  [3] = gpio_handler,
    [4] = gpio_handler,     [30] = gpio_handler,     [31] = gpio_handler, [5] = hal_uart_handler,
    [6] = hal_uart_handler, [33] = hal_uart_handler,
};

const uint32_t chip_clock_mhz = 50;

bool is_emulated(void)
{
    return read_register(FLASH_CYCLES_PER_US) == 0;
}

void open_gate(unsigned gate)
{
    uint32_t address = GATES + gate / 32 * 4;
    update_register(address, BIT(gate % 32), UINT32_MAX);
    read_register(address); /* the peripheral needs three cycles before it can be used */
    read_register(address);
}

void chip_start(void)
{
    /* An erratum of early chips: the PLL is unreliable at the regulator's usual voltage. */
    write_register(REGULATOR, REGULATOR_2_75_V);
    update_register(CLOCK, BYPASS_PLL | USE_DIVIDER | CRYSTAL_OFF, BYPASS_PLL);
    /* Nothing tells when the crystal has started. */
    for (uint32_t polls = 0; polls < CRYSTAL_START_POLLS && !is_emulated(); polls++) {
    }
    update_register(CLOCK, SOURCE | CRYSTAL | PLL_OFF | USE_DIVIDER | DIVIDER,
                    CRYSTAL_8_MHZ | USE_DIVIDER | PLL_QUARTER);
    if (wait_until_set(SYSTEM_STATUS, PLL_LOCKED))
        update_register(CLOCK, BYPASS_PLL, 0);
    write_register(FLASH_CYCLES_PER_US, chip_clock_mhz - 1);
    systick_start();
}

hal_status chip_uart_open(const hal_uart_settings *settings)
{
    static const uint8_t parities[] = { [HAL_PARITY_EVEN] = PARITY | EVEN, [HAL_PARITY_ODD] = PARITY, 0 };
    unsigned unit = settings->unit;
    if (unit >= COUNT_OF(uarts))
        return HAL_NO_SUCH_UNIT;
    hal_pin receive = uarts[unit].receive;
    if (!is_default_or(settings->receive, receive) || !is_default_or(settings->transmit, receive + 1))
        return HAL_WRONG_PIN;
    /* The clock over sixteen times the rate, in 64ths. */
    uint32_t base = UART0 + unit * UART_STRIDE;
    uint32_t divider = (4 * hal_cpu_frequency() + settings->baud / 2) / settings->baud;
    if (divider / 64 == 0 || divider / 64 >= UINT16_MAX)
        return HAL_WRONG_SETTING;

    open_gate(GATE_UART0 + unit);
    connect_pin(receive, HAL_PIN_INPUT);
    connect_pin(receive + 1, HAL_PIN_OUTPUT);
    write_register(base + CONTROL, 0);
    write_register(base + DIVIDER_WHOLE, divider / 64);
    write_register(base + DIVIDER_64THS, divider % 64);
    write_register(base + FORMAT, (settings->data_bits - 5) << LENGTH_SHIFT | parities[settings->parity] |
                                      (settings->stop_bits == 2 ? TWO_STOP_BITS : 0));
    write_register(base + INTERRUPTS, RECEIVE_INTERRUPTS);
    write_register(base + CONTROL, ENABLE_BOTH_WAYS);
    return HAL_OK;
}

unsigned chip_uart_irq(unsigned unit)
{
    return uarts[unit].irq;
}

int chip_uart_receive(unsigned unit)
{
    uint32_t base = UART0 + unit * UART_STRIDE;
    return read_register(base + FLAGS) & NOTHING_RECEIVED ? HAL_CONSOLE_EMPTY
                                                          : (uint8_t)read_register(base + DATA);
}

void chip_uart_send(unsigned unit, uint8_t byte)
{
    uint32_t base = UART0 + unit * UART_STRIDE;
    while (read_register(base + FLAGS) & NO_ROOM) {
    }
    write_register(base + DATA, byte);
}

hal_store_area hal_store(void)
{
    return is_emulated() ? ram_store() : store_between(store_start, store_end, PAGE_SIZE);
}

static void change_flash(uint32_t command, const uint32_t *address, uint32_t value)
{
    write_register(FLASH_ADDRESS, (uintptr_t)address);
    write_register(FLASH_DATA, value);
    write_register(FLASH_COMMAND, FLASH_KEY | command);
    wait_until_clear(FLASH_COMMAND, command);
    synchronise();
}

void hal_store_erase(const uint32_t *block)
{
    if (is_emulated())
        ram_store_erase(block);
    else
        change_flash(FLASH_ERASE, block, 0);
}

void hal_store_program(const uint32_t *word, uint32_t value)
{
    if (is_emulated())
        ram_store_program(word, value);
    else
        change_flash(FLASH_WRITE, word, value);
}

/* Its interrupt is not enabled, so the reset comes after two periods. */
hal_status hal_watchdog_start(uint32_t milliseconds)
{
    open_gate(GATE_WATCHDOG);
    return sp805_start(WATCHDOG, divide_up(milliseconds, 2));
}

void hal_watchdog_feed(void)
{
    sp805_feed(WATCHDOG);
}
