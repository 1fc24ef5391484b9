# STM32F4 Discovery: an STM32F407, which has all that the F405 has. Its console is USART2, on PA2 and PA3.
include boards/netduinoplus2.mk
CONSOLE := 2
OPENOCD := -f board/stm32f4discovery.cfg
SAME_CHIP_AS := netduinoplus2
