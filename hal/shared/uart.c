/* Buffered input for the UARTs that a program has opened. The interrupt moves only `written`, and the program
 * only `taken`. */
#include "cortex_m/cortex_m.h"

static hal_uart *open_uarts; /* without the console's; changed only with interrupts disabled */

static bool is_console(const hal_uart *uart)
{
    return uart->settings.unit == BOARD_CONSOLE;
}

static uint16_t position_after(const hal_uart *uart, uint16_t position)
{
    return position + 1 == uart->buffer_size ? 0 : position + 1;
}

void hal_uart_handler(void)
{
    hal_console_handler();
    for (hal_uart *uart = open_uarts; uart; uart = uart->next) {
        for (int byte; (byte = chip_uart_receive(uart->settings.unit)) != HAL_CONSOLE_EMPTY;) {
            uint16_t next = position_after(uart, uart->written);
            uart->buffer[uart->written] = (uint8_t)byte;
            if (next != uart->taken)
                uart->written = next;
        }
    }
}

hal_status hal_uart_open(hal_uart *uart)
{
    uint32_t mask = interrupts_disable();
    hal_status status = chip_uart_open(&uart->settings);
    if (status == HAL_OK && !is_console(uart)) {
        uart->written = uart->taken = 0;
        uart->next = open_uarts;
        open_uarts = uart;
        irq_enable(chip_uart_irq(uart->settings.unit));
    }
    interrupts_restore(mask);
    return status;
}

void hal_uart_close(hal_uart *uart)
{
    uint32_t mask = interrupts_disable();
    if (is_console(uart))
        hal_console_start();
    for (hal_uart **link = &open_uarts; *link; link = &(*link)->next) {
        if (*link == uart) {
            irq_disable(chip_uart_irq(uart->settings.unit));
            *link = uart->next;
            break;
        }
    }
    interrupts_restore(mask);
}

size_t hal_uart_waiting(const hal_uart *uart)
{
    if (is_console(uart))
        return hal_console_waiting();
    uint16_t written = uart->written;
    return (size_t)(written - uart->taken + (written < uart->taken ? uart->buffer_size : 0));
}

int hal_uart_read(hal_uart *uart)
{
    if (is_console(uart))
        return hal_console_read();
    if (uart->taken == uart->written)
        return HAL_CONSOLE_EMPTY;
    uint8_t byte = ((const volatile uint8_t *)uart->buffer)[uart->taken];
    uart->taken = position_after(uart, uart->taken);
    return byte;
}

void hal_uart_write(const hal_uart *uart, uint8_t byte)
{
    chip_uart_send(uart->settings.unit, byte);
}
