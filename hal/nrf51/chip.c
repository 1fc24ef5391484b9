/* nRF51822, wired as on the micro:bit. It has no SysTick, so TIMER0 is both the counter and the tick. */
#include "cortex_m/cortex_m.h"

#define CLOCK_START_CRYSTAL REGISTER(0x40000000)
#define CLOCK_CRYSTAL_STARTED REGISTER(0x40000100)
#define POWER_PERIPHERALS REGISTER(0x40000504)
#define POWER_RAM_ON REGISTER(0x40000524)
#define POWER_ERRATUM_26 REGISTER(0x40006C18)

#define GPIO_OUT_SET REGISTER(0x50000508)
#define GPIO_CONFIGURE(pin) REGISTER(0x50000700 + 4 * (pin))

#define UART_START_RECEIVE REGISTER(0x40002000)
#define UART_START_TRANSMIT REGISTER(0x40002008)
#define UART_RECEIVED REGISTER(0x40002108)
#define UART_TRANSMITTED REGISTER(0x4000211C)
#define UART_INTERRUPT_SET REGISTER(0x40002304)
#define UART_ENABLE REGISTER(0x40002500)
#define UART_TRANSMIT_PIN REGISTER(0x4000250C)
#define UART_RECEIVE_PIN REGISTER(0x40002514)
#define UART_RECEIVE_DATA REGISTER(0x40002518)
#define UART_TRANSMIT_DATA REGISTER(0x4000251C)
#define UART_BAUD_RATE REGISTER(0x40002524)

#define TIMER_START REGISTER(0x40008000)
#define TIMER_CAPTURE(channel) REGISTER(0x40008040 + 4 * (channel))
#define TIMER_MATCHED(channel) REGISTER(0x40008140 + 4 * (channel))
#define TIMER_INTERRUPT_SET REGISTER(0x40008304)
#define TIMER_BIT_MODE REGISTER(0x40008508)
#define TIMER_PRESCALER REGISTER(0x40008510)
#define TIMER_COMPARE(channel) REGISTER(0x40008540 + 4 * (channel))

enum { CLOCK_MHZ = 16, UART_IRQ = 2, TIMER_IRQ = 8, TRANSMIT_PIN = 24, RECEIVE_PIN = 25 };
enum { RAM_BLOCKS_0_AND_1 = 3, PIN_OUTPUT = 3, PIN_INPUT_PULLED_UP = 3 << 2 };
enum { UART_ENABLED = 4, UART_RECEIVE_INTERRUPT = 1 << 2, UART_115200_BAUD = 0x01D7E000 };
enum { TIMER_32_BITS = 3, READING_CHANNEL = 0, TICK_CHANNEL = 1, TICK_INTERRUPT = 1 << (16 + TICK_CHANNEL) };

const unsigned chip_console_irq = UART_IRQ;
const uint32_t chip_counts_per_us = CLOCK_MHZ;

static void schedule_tick(void)
{
    TIMER_MATCHED(TICK_CHANNEL) = 0;
    TIMER_COMPARE(TICK_CHANNEL) = chip_counter() + CLOCK_MHZ * TICK_US;
}

static void timer_handler(void)
{
    schedule_tick();
    hal_tick_handler();
}

CHIP_VECTORS = { [UART_IRQ] = hal_console_handler, [TIMER_IRQ] = timer_handler };

static void start_power_and_clock(void)
{
    POWER_RAM_ON |= RAM_BLOCKS_0_AND_1;
    /* Erratum 26: early chips start with their peripherals switched off. */
    POWER_PERIPHERALS = 0xC007FFDF;
    POWER_ERRATUM_26 = 0x8000;
    /* The internal oscillator, which stays in use if the crystal fails, is barely good enough for a UART. */
    CLOCK_START_CRYSTAL = 1;
    wait_for_bits(&CLOCK_CRYSTAL_STARTED, 1);
}

static void start_uart(void)
{
    GPIO_OUT_SET = 1 << TRANSMIT_PIN;
    GPIO_CONFIGURE(TRANSMIT_PIN) = PIN_OUTPUT;
    GPIO_CONFIGURE(RECEIVE_PIN) = PIN_INPUT_PULLED_UP;
    UART_TRANSMIT_PIN = TRANSMIT_PIN;
    UART_RECEIVE_PIN = RECEIVE_PIN;
    UART_BAUD_RATE = UART_115200_BAUD;
    UART_ENABLE = UART_ENABLED;
    UART_INTERRUPT_SET = UART_RECEIVE_INTERRUPT;
    UART_START_TRANSMIT = 1;
    UART_START_RECEIVE = 1;
}

static void start_timer(void)
{
    TIMER_BIT_MODE = TIMER_32_BITS;
    TIMER_PRESCALER = 0;
    TIMER_INTERRUPT_SET = TICK_INTERRUPT;
    TIMER_START = 1;
    schedule_tick();
    NVIC_ENABLE(TIMER_IRQ) = NVIC_BIT(TIMER_IRQ);
}

void chip_start(void)
{
    start_power_and_clock();
    start_uart();
    start_timer();
}

int chip_console_receive(void)
{
    if (!UART_RECEIVED)
        return HAL_CONSOLE_EMPTY;
    /* Reading the data sets the event again if more is waiting, so the event is cleared first. */
    UART_RECEIVED = 0;
    return (uint8_t)UART_RECEIVE_DATA;
}

void chip_console_send(uint8_t byte)
{
    UART_TRANSMITTED = 0;
    UART_TRANSMIT_DATA = byte;
    while (!UART_TRANSMITTED) {
    }
}

uint32_t chip_counter(void)
{
    TIMER_CAPTURE(READING_CHANNEL) = 1;
    return TIMER_COMPARE(READING_CHANNEL);
}
