/* nRF51822: power, clock, the one UART, flash, the watchdog and the serial number. It has no SysTick, so
 * TIMER0 is both the counter and the tick. Default pins are the micro:bit's. */
#include <string.h>

#include "nrf51/nrf51.h"

enum {
    CLOCK_START_CRYSTAL = 0x40000000,
    CLOCK_CRYSTAL_STARTED = 0x40000100,
    POWER_PERIPHERALS = 0x40000504,
    POWER_RAM_ON = 0x40000524,
    POWER_ERRATUM_26 = 0x40006C18,
    RAM_BLOCKS_0_AND_1 = 3,
};
enum {
    UART_START_RECEIVE = 0x40002000,
    UART_START_TRANSMIT = 0x40002008,
    UART_RECEIVED = 0x40002108,
    UART_TRANSMITTED = 0x4000211C,
    UART_INTERRUPT_SET = 0x40002304,
    UART_ENABLE = 0x40002500,
    UART_TRANSMIT_PIN = 0x4000250C,
    UART_RECEIVE_PIN = 0x40002514,
    UART_RECEIVE_DATA = 0x40002518,
    UART_TRANSMIT_DATA = 0x4000251C,
    UART_BAUD_RATE = 0x40002524,
    UART_FORMAT = 0x4000256C,
};
enum { UART_IRQ = 2, UART_ENABLED = 4, UART_RECEIVE_INTERRUPT = 1 << 2, UART_EVEN_PARITY = 7 << 1 };
enum { TRANSMIT_PIN = 24, RECEIVE_PIN = 25, SLOWEST_BAUD = 1200, FASTEST_BAUD = 1000000 };
enum { TIMER_IRQ = 8, TIMER_32_BITS = 3, TICK_CHANNEL = 4 /* as an offset */, TICK_INTERRUPT = 1 << 17 };
enum { FLASH_READY = 0x4001E400, FLASH_MODE = 0x4001E504, FLASH_ERASE_PAGE = 0x4001E508, PAGE_SIZE = 1024 };
enum { FLASH_READING, FLASH_WRITING, FLASH_ERASING };
enum { WATCHDOG_START = 0x40010000, WATCHDOG_RUNNING = 0x40010400, WATCHDOG_PERIOD = 0x40010504 };
enum { WATCHDOG_RELOAD = 0x40010600, WATCHDOG_KEY = 0x6E524635, LONGEST_WATCHDOG_MS = 1000000 };
enum { DEVICE_ID = 0x10000060 };

const uint32_t chip_clock_mhz = 16;

uint32_t chip_counter(void)
{
    write_register(TIMER0 + TIMER_CAPTURE, 1);
    return read_register(TIMER0 + TIMER_COMPARE);
}

static void schedule_tick(void)
{
    /* A debugger or a busy emulator can stall the core past the moment chosen, which would end the ticks.
     * The event is cleared only once the old moment is gone, or it could be raised again. */
    uint32_t next;
    do {
        next = chip_counter() + chip_clock_mhz * TICK_US;
        write_register(TIMER0 + TIMER_COMPARE + TICK_CHANNEL, next);
        write_register(TIMER0 + TIMER_MATCHED + TICK_CHANNEL, 0);
    } while ((int32_t)(next - chip_counter()) <= 0);
}

static void timer_handler(void)
{
    schedule_tick();
    hal_tick_handler();
}

CHIP_VECTORS = {
    [UART_IRQ] = hal_console_handler, [GPIOTE_IRQ] = gpiote_handler, [TIMER_IRQ] = timer_handler
};

void chip_start(void)
{
    update_register(POWER_RAM_ON, RAM_BLOCKS_0_AND_1, RAM_BLOCKS_0_AND_1);
    /* Erratum 26: early chips start with their peripherals switched off. */
    write_register(POWER_PERIPHERALS, 0xC007FFDF);
    write_register(POWER_ERRATUM_26, 0x8000);
    /* The internal oscillator, which stays in use if the crystal fails, is barely good enough for a UART. */
    write_register(CLOCK_START_CRYSTAL, 1);
    wait_until_set(CLOCK_CRYSTAL_STARTED, 1);

    write_register(TIMER0 + TIMER_BIT_MODE, TIMER_32_BITS);
    write_register(TIMER0 + TIMER_PRESCALER, 0);
    write_register(TIMER0 + TIMER_INTERRUPT_SET, TICK_INTERRUPT);
    write_register(TIMER0 + TIMER_START, 1);
    schedule_tick();
    irq_enable(TIMER_IRQ);
}

hal_status chip_uart_open(const hal_uart_settings *settings)
{
    hal_pin transmit = pin_or(settings->transmit, TRANSMIT_PIN),
            receive = pin_or(settings->receive, RECEIVE_PIN);
    if (settings->unit != 0)
        return HAL_NO_SUCH_UNIT;
    if (settings->data_bits != 8 || settings->stop_bits != 1 || settings->parity == HAL_PARITY_ODD ||
        settings->baud < SLOWEST_BAUD || settings->baud > FASTEST_BAUD)
        return HAL_WRONG_SETTING;

    write_register(UART_ENABLE, 0);
    hal_pin_write(transmit, true);
    hal_pin_configure(transmit, HAL_PIN_OUTPUT, HAL_PULL_NONE);
    hal_pin_configure(receive, HAL_PIN_INPUT, HAL_PULL_UP);
    write_register(UART_TRANSMIT_PIN, transmit);
    write_register(UART_RECEIVE_PIN, receive);
    /* The rate as a fraction of 16 MHz, of which the top 20 bits count. */
    write_register(UART_BAUD_RATE, (settings->baud * 1024 + 15625 / 2) / 15625 << 12);
    write_register(UART_FORMAT, settings->parity == HAL_PARITY_EVEN ? UART_EVEN_PARITY : 0);
    write_register(UART_ENABLE, UART_ENABLED);
    write_register(UART_INTERRUPT_SET, UART_RECEIVE_INTERRUPT);
    write_register(UART_START_TRANSMIT, 1);
    write_register(UART_START_RECEIVE, 1);
    return HAL_OK;
}

unsigned chip_uart_irq(unsigned unit)
{
    (void)unit;
    return UART_IRQ;
}

int chip_uart_receive(unsigned unit)
{
    (void)unit;
    if (!read_register(UART_RECEIVED))
        return HAL_CONSOLE_EMPTY;
    /* Reading the data sets the event again if more is waiting, so the event is cleared first. */
    write_register(UART_RECEIVED, 0);
    return (uint8_t)read_register(UART_RECEIVE_DATA);
}

void chip_uart_send(unsigned unit, uint8_t byte)
{
    (void)unit;
    write_register(UART_TRANSMITTED, 0);
    write_register(UART_TRANSMIT_DATA, byte);
    while (!read_register(UART_TRANSMITTED)) {
    }
}

hal_store_area hal_store(void)
{
    return store_between(store_start, store_end, PAGE_SIZE);
}

static void change_flash(uint32_t mode, uint32_t address, uint32_t value)
{
    write_register(FLASH_MODE, mode);
    wait_until_set(FLASH_READY, 1);
    write_register(address, value);
    wait_until_set(FLASH_READY, 1);
    write_register(FLASH_MODE, FLASH_READING);
    synchronise();
}

void hal_store_erase(const uint32_t *block)
{
    change_flash(FLASH_ERASING, FLASH_ERASE_PAGE, (uintptr_t)block);
}

void hal_store_program(const uint32_t *word, uint32_t value)
{
    change_flash(FLASH_WRITING, (uintptr_t)word, value);
}

/* It counts at 32768 Hz, and by default also while the CPU sleeps. Its period is locked once it runs. */
hal_status hal_watchdog_start(uint32_t milliseconds)
{
    uint32_t period = milliseconds * 4096 / 125;
    if (milliseconds > LONGEST_WATCHDOG_MS)
        return HAL_WRONG_SETTING;
    if (read_register(WATCHDOG_RUNNING))
        return read_register(WATCHDOG_PERIOD) == period ? HAL_OK : HAL_IN_USE;
    write_register(WATCHDOG_PERIOD, period);
    write_register(WATCHDOG_START, 1);
    return HAL_OK;
}

void hal_watchdog_feed(void)
{
    write_register(WATCHDOG_RELOAD, WATCHDOG_KEY);
}

size_t hal_unique_id(uint8_t *id)
{
    uint32_t words[] = { read_register(DEVICE_ID), read_register(DEVICE_ID + 4) };
    memcpy(id, words, sizeof words);
    return sizeof words;
}
