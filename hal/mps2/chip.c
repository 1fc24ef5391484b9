/* Arm MPS2 images with CMSDK peripherals: UART0 is the console, and TIMER0 the counter. */
#include "cortex_m/cortex_m.h"

#define UART_DATA REGISTER(0x40004000)
#define UART_STATE REGISTER(0x40004004)
#define UART_CONTROL REGISTER(0x40004008)
#define UART_INTERRUPT_CLEAR REGISTER(0x4000400C)
#define UART_BAUD_DIVIDER REGISTER(0x40004010)
#define TIMER_CONTROL REGISTER(0x40000000)
#define TIMER_VALUE REGISTER(0x40000004)
#define TIMER_RELOAD REGISTER(0x40000008)

enum { CLOCK_MHZ = 25, UART_RECEIVE_IRQ = 0 };
enum {
    UART_TRANSMIT = 1 << 0,
    UART_RECEIVE = 1 << 1,
    UART_RECEIVE_INTERRUPT = 1 << 3,
    TIMER_ENABLE = 1 << 0
};

CHIP_VECTORS = { [UART_RECEIVE_IRQ] = hal_console_handler };

const unsigned chip_console_irq = UART_RECEIVE_IRQ;
const uint32_t chip_counts_per_us = CLOCK_MHZ;

void chip_start(void)
{
    UART_BAUD_DIVIDER = CLOCK_MHZ * 1000000 / CONSOLE_BAUD;
    UART_CONTROL = UART_TRANSMIT | UART_RECEIVE | UART_RECEIVE_INTERRUPT;

    TIMER_RELOAD = UINT32_MAX;
    TIMER_VALUE = UINT32_MAX;
    TIMER_CONTROL = TIMER_ENABLE;
    systick_start();
}

int chip_console_receive(void)
{
    UART_INTERRUPT_CLEAR = UART_RECEIVE;
    return UART_STATE & UART_RECEIVE ? (uint8_t)UART_DATA : HAL_CONSOLE_EMPTY;
}

void chip_console_send(uint8_t byte)
{
    while (UART_STATE & UART_TRANSMIT) {
    }
    UART_DATA = byte;
}

uint32_t chip_counter(void)
{
    return ~TIMER_VALUE;
}
