/* The USART of the STM32F1 and F4. */
#include "stm32/usart.h"

enum { STATUS = 0x00, DATA = 0x04, DIVIDER = 0x08, CONTROL_1 = 0x0C, CONTROL_2 = 0x10 };
enum { OVERRUN = 1 << 3, RECEIVED = 1 << 5, HAS_ROOM = 1 << 7, TWO_STOP_BITS = 2 << 12 };
enum { RECEIVE = 1 << 2, TRANSMIT = 1 << 3, RECEIVE_INTERRUPT = 1 << 5, ODD = 1 << 9, PARITY = 1 << 10 };
enum { NINE_BITS = 1 << 12, ENABLE = 1 << 13, SMALLEST_DIVIDER = 16, LARGEST_DIVIDER = 0xFFFF };

hal_status usart_configure(const hal_uart_settings *settings, uint32_t clock)
{
    static const uint16_t parities[] = { [HAL_PARITY_EVEN] = PARITY, [HAL_PARITY_ODD] = PARITY | ODD, 0 };
    uint32_t base = usart_base(settings->unit), divider = (clock + settings->baud / 2) / settings->baud;
    /* The hardware's word length counts the parity bit. */
    unsigned word_bits = settings->data_bits + (settings->parity != HAL_PARITY_NONE);
    if (word_bits < 8 || divider < SMALLEST_DIVIDER || divider > LARGEST_DIVIDER)
        return HAL_WRONG_SETTING;
    write_register(base + DIVIDER, divider);
    write_register(base + CONTROL_2, settings->stop_bits == 2 ? TWO_STOP_BITS : 0);
    write_register(base + CONTROL_1, ENABLE | TRANSMIT | RECEIVE | RECEIVE_INTERRUPT |
                                         parities[settings->parity] | (word_bits == 9 ? NINE_BITS : 0));
    return HAL_OK;
}

int chip_uart_receive(unsigned unit)
{
    /* Reading the status and then the data also clears an overrun, which would keep interrupting. */
    uint32_t base = usart_base(unit);
    if (!(read_register(base + STATUS) & (RECEIVED | OVERRUN)))
        return HAL_CONSOLE_EMPTY;
    bool has_seven_bits = (read_register(base + CONTROL_1) & (PARITY | NINE_BITS)) == PARITY;
    return (int)(read_register(base + DATA) & (has_seven_bits ? 0x7F : 0xFF));
}

void chip_uart_send(unsigned unit, uint8_t byte)
{
    while (!(read_register(usart_base(unit) + STATUS) & HAS_ROOM)) {
    }
    write_register(usart_base(unit) + DATA, byte);
}
