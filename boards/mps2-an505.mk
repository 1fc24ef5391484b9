# Arm MPS2 with the AN505 image: a Cortex-M33 at 20 MHz. make/firmware.mk explains the settings.
CPU_FLAGS := -mcpu=cortex-m33 -mfloat-abi=hard
CORE := systick fault_causes mpu_v8 fast_memory
CHIP := mps2/an505.c mps2/chip.c mps2/devices.c
DEVICES := pin timer uart i2c spi watchdog
PROFILE := full
LIBRARY ?= frozen
HEAP := 128K
STACK := 32K
INPUT_BUFFER := 32768
HISTORY := 2048
INTERN_CAPACITY := 768
CACHE_ENTRIES := 128
