# Netduino Plus 2: an STM32F405, a Cortex-M4F at 168 MHz. make/firmware.mk explains the settings.
CPU_FLAGS := -mcpu=cortex-m4 -mfloat-abi=hard -mfpu=fpv4-sp-d16
CORE := systick systick_counter fault_causes mpu_v7 fast_memory
CHIP := stm32f4/*.c stm32/*.c
CONSOLE := 1
DEVICES := pin timer uart i2c spi soft_buses adc pwm watchdog unique_id
OPENOCD := -f interface/stlink.cfg -f target/stm32f4x.cfg
PROFILE := full
LIBRARY ?= frozen
STACK := 14K
INPUT_BUFFER := 1024
HISTORY := 1024
INTERN_CAPACITY := 640
CACHE_ENTRIES := 128
