/* The USART of the STM32F1 and F4. */
#ifndef HAL_STM32_USART_H
#define HAL_STM32_USART_H

#include "shared/shared.h"

/* The chip folder supplies this. */
uint32_t usart_base(unsigned unit);

/* Sets up a USART whose gate is open and whose bus runs at `clock` Hz. */
hal_status usart_configure(const hal_uart_settings *settings, uint32_t clock);

#endif
