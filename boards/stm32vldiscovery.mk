# STM32VLDISCOVERY: an STM32F100RB, a Cortex-M3 at 24 MHz. make/firmware.mk explains the settings.
CPU_FLAGS := -mcpu=cortex-m3
HAL := stm32f1/*.c cortex_m/options/systick.c cortex_m/options/systick_counter.c cortex_m/options/armv7m.c
PROFILE := tiny
STACK := 2560
INPUT_BUFFER := 64
HISTORY := 1
INTERN_CAPACITY := 24
CACHE_ENTRIES := 4
