# STM32VLDISCOVERY: an STM32F100RB, a Cortex-M3 at 24 MHz. make/firmware.mk explains the settings.
CPU_FLAGS := -mcpu=cortex-m3
CORE := systick systick_counter fault_causes mpu_v7 compact_library compact_memory
CHIP := stm32f1/*.c stm32/*.c
CONSOLE := 1
OPENOCD := -f board/stm32vldiscovery.cfg
PROFILE := tiny
STACK := 2560
INPUT_BUFFER := 64
HISTORY := 1
INTERN_CAPACITY := 24
CACHE_ENTRIES := 4
