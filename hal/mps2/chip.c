/* Arm MPS2: the CMSDK UARTs, TIMER0 as the counter, and a store in RAM, since the board has no flash. */
#include "mps2/image.h"

enum { TIMER_CONTROL = 0x40000000, TIMER_VALUE = 0x40000004, TIMER_RELOAD = 0x40000008, TIMER_ENABLE = 1 };
enum { UART_DATA = 0x00, UART_STATE = 0x04, UART_CONTROL = 0x08, UART_CLEAR = 0x0C, UART_DIVIDER = 0x10 };
enum { UART_TRANSMIT = 1 << 0, UART_RECEIVE = 1 << 1, UART_RECEIVE_INTERRUPT = 1 << 3 };
enum { SMALLEST_DIVIDER = 16, LARGEST_DIVIDER = 0xFFFFF };

void chip_start(void)
{
    write_register(TIMER_RELOAD, UINT32_MAX);
    write_register(TIMER_VALUE, UINT32_MAX);
    write_register(TIMER_CONTROL, TIMER_ENABLE);
    systick_start();
}

uint32_t chip_counter(void)
{
    return ~read_register(TIMER_VALUE);
}

static uint32_t uart_base(unsigned unit)
{
    return image.first_uart + unit * MPS2_UART_STRIDE;
}

hal_status chip_uart_open(const hal_uart_settings *settings)
{
    uint32_t divider = hal_cpu_frequency() / settings->baud;
    if (settings->unit >= MPS2_UARTS)
        return HAL_NO_SUCH_UNIT;
    if (settings->transmit != HAL_DEFAULT_PIN || settings->receive != HAL_DEFAULT_PIN)
        return HAL_WRONG_PIN;
    if (settings->data_bits != 8 || settings->stop_bits != 1 || settings->parity != HAL_PARITY_NONE ||
        divider < SMALLEST_DIVIDER || divider > LARGEST_DIVIDER)
        return HAL_WRONG_SETTING;
    write_register(uart_base(settings->unit) + UART_DIVIDER, divider);
    write_register(uart_base(settings->unit) + UART_CONTROL,
                   UART_TRANSMIT | UART_RECEIVE | UART_RECEIVE_INTERRUPT);
    return HAL_OK;
}

unsigned chip_uart_irq(unsigned unit)
{
    return image.uart_irqs[unit];
}

int chip_uart_receive(unsigned unit)
{
    uint32_t base = uart_base(unit);
    write_register(base + UART_CLEAR, UART_RECEIVE);
    if (!(read_register(base + UART_STATE) & UART_RECEIVE))
        return HAL_CONSOLE_EMPTY;
    return (uint8_t)read_register(base + UART_DATA);
}

void chip_uart_send(unsigned unit, uint8_t byte)
{
    /* Unbounded: a UART always drains, and an emulator's waits for a slow reader rather than lose output. */
    while (read_register(uart_base(unit) + UART_STATE) & UART_TRANSMIT) {
    }
    write_register(uart_base(unit) + UART_DATA, byte);
}

hal_store_area hal_store(void)
{
    return ram_store();
}

void hal_store_erase(const uint32_t *block)
{
    ram_store_erase(block);
}

void hal_store_program(const uint32_t *word, uint32_t value)
{
    ram_store_program(word, value);
}
