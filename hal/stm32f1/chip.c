/* STM32F100 at 24 MHz, which needs no flash wait state. It offers only the console, USART1 on PA9 and PA10,
 * and has no store. */
#include "stm32/usart.h"

enum { RCC_CONTROL = 0x40021000, RCC_CONFIGURE = 0x40021004, RCC_APB2_GATES = 0x40021018 };
enum { PLL_ON = 1 << 24, PLL_READY = 1 << 25, PLL_TIMES_6 = 4 << 18, SELECT_PLL = 2, PLL_SELECTED = 2 << 2 };
enum { GATE_GPIOA = 1 << 2, GATE_USART1 = 1 << 14, USART1 = 0x40013800, USART1_IRQ = 37 };
enum { GPIOA_CONFIGURE_HIGH = 0x40010804, GPIOA_SET = 0x40010810, RECEIVE_PIN = 10 };
enum { PINS_9_AND_10 = 0xFF << 4, PIN_9_ALTERNATE_OUTPUT = 0xA << 4, PIN_10_PULLED_INPUT = 0x8 << 8 };

CHIP_VECTORS = { [USART1_IRQ] = hal_console_handler };

const uint32_t chip_clock_mhz = 24;

void chip_start(void)
{
    /* The PLL takes half of the internal 8 MHz oscillator, so no crystal is needed. On silicon that
     * oscillator's bit is set; QEMU has no RCC, and is at 24 MHz already. */
    if (read_register(RCC_CONTROL)) {
        write_register(RCC_CONFIGURE, PLL_TIMES_6);
        update_register(RCC_CONTROL, PLL_ON, PLL_ON);
        wait_until_set(RCC_CONTROL, PLL_READY);
        write_register(RCC_CONFIGURE, PLL_TIMES_6 | SELECT_PLL);
        wait_until_set(RCC_CONFIGURE, PLL_SELECTED);
    }
    systick_start();
}

uint32_t usart_base(unsigned unit)
{
    (void)unit;
    return USART1;
}

unsigned chip_uart_irq(unsigned unit)
{
    (void)unit;
    return USART1_IRQ;
}

hal_status chip_uart_open(const hal_uart_settings *settings)
{
    write_register(RCC_APB2_GATES, GATE_GPIOA | GATE_USART1);
    read_register(RCC_APB2_GATES);               /* gives the gates time to open */
    write_register(GPIOA_SET, BIT(RECEIVE_PIN)); /* pulls it up rather than down */
    update_register(GPIOA_CONFIGURE_HIGH, PINS_9_AND_10, PIN_9_ALTERNATE_OUTPUT | PIN_10_PULLED_INPUT);
    return usart_configure(settings, hal_cpu_frequency());
}
