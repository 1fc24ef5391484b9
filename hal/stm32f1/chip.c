/* STM32F100 at 24 MHz, which needs no flash wait state. USART1 on PA9 and PA10 is the console. */
#include "cortex_m/cortex_m.h"

#define RCC_CONTROL REGISTER(0x40021000)
#define RCC_CONFIGURE REGISTER(0x40021004)
#define RCC_APB2_ENABLE REGISTER(0x40021018)
#define GPIOA_CONFIGURE_HIGH REGISTER(0x40010804)
#define GPIOA_SET REGISTER(0x40010810)
#define USART_STATUS REGISTER(0x40013800)
#define USART_DATA REGISTER(0x40013804)
#define USART_BAUD_DIVIDER REGISTER(0x40013808)
#define USART_CONTROL REGISTER(0x4001380C)

enum { CLOCK_MHZ = 24, USART_IRQ = 37, TRANSMIT_PIN = 9, RECEIVE_PIN = 10 };
enum { PLL_ON = 1 << 24, PLL_READY = 1 << 25, PLL_TIMES_6 = 4 << 18, SELECT_PLL = 2, PLL_SELECTED = 2 << 2 };
enum { GATE_GPIOA = 1 << 2, GATE_USART1 = 1 << 14, PIN_ALTERNATE_OUTPUT = 0xA, PIN_PULLED_INPUT = 0x8 };
enum { USART_OVERRUN = 1 << 3, USART_RECEIVED = 1 << 5, USART_HAS_ROOM = 1 << 7 };
enum {
    USART_RECEIVE = 1 << 2,
    USART_TRANSMIT = 1 << 3,
    USART_RECEIVE_INTERRUPT = 1 << 5,
    USART_ON = 1 << 13
};

CHIP_VECTORS = { [USART_IRQ] = hal_console_handler };

const unsigned chip_console_irq = USART_IRQ;
const uint32_t chip_counts_per_us = CLOCK_MHZ;

/* The PLL takes half of the internal 8 MHz oscillator, so no crystal is needed. */
static void start_clock(void)
{
    RCC_CONFIGURE = PLL_TIMES_6;
    RCC_CONTROL |= PLL_ON;
    wait_for_bits(&RCC_CONTROL, PLL_READY);
    RCC_CONFIGURE = PLL_TIMES_6 | SELECT_PLL;
    wait_for_bits(&RCC_CONFIGURE, PLL_SELECTED);
}

static void configure_high_pin(unsigned pin, uint32_t mode)
{
    unsigned shift = (pin - 8) * 4;
    GPIOA_CONFIGURE_HIGH = (GPIOA_CONFIGURE_HIGH & ~(UINT32_C(0xF) << shift)) | mode << shift;
}

void chip_start(void)
{
    start_clock();
    RCC_APB2_ENABLE |= GATE_GPIOA | GATE_USART1;
    (void)RCC_APB2_ENABLE; /* gives the gates time to open */

    GPIOA_SET = 1 << RECEIVE_PIN; /* pulls it up rather than down */
    configure_high_pin(RECEIVE_PIN, PIN_PULLED_INPUT);
    configure_high_pin(TRANSMIT_PIN, PIN_ALTERNATE_OUTPUT);
    USART_BAUD_DIVIDER = CLOCK_MHZ * 1000000 / CONSOLE_BAUD;
    USART_CONTROL = USART_ON | USART_TRANSMIT | USART_RECEIVE | USART_RECEIVE_INTERRUPT;
    systick_start();
}

int chip_console_receive(void)
{
    /* Reading the status and then the data also clears an overrun, which would keep interrupting. */
    return USART_STATUS & (USART_RECEIVED | USART_OVERRUN) ? (uint8_t)USART_DATA : HAL_CONSOLE_EMPTY;
}

void chip_console_send(uint8_t byte)
{
    while (!(USART_STATUS & USART_HAS_ROOM)) {
    }
    USART_DATA = byte;
}
