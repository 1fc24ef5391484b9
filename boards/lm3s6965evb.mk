# Stellaris LM3S6965 evaluation board: a Cortex-M3 at 50 MHz. make/firmware.mk explains the settings.
CPU_FLAGS := -mcpu=cortex-m3
CORE := systick systick_counter fault_causes mpu_v7
CHIP := lm3s/*.c
DEVICES := pin timer uart i2c spi soft_buses watchdog
OPENOCD := -f board/ek-lm3s6965.cfg
PROFILE := small
STACK := 8K
INPUT_BUFFER := 512
HISTORY := 512
INTERN_CAPACITY := 256
CACHE_ENTRIES := 32
