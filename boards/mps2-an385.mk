# Arm MPS2 with the AN385 image: a Cortex-M3 at 25 MHz. make/firmware.mk explains the settings.
CPU_FLAGS := -mcpu=cortex-m3
HAL := mps2/*.c cortex_m/options/systick.c cortex_m/options/armv7m.c cortex_m/options/fast_memory.c
PROFILE := full
HEAP := 128K
STACK := 32K
INPUT_BUFFER := 32768
HISTORY := 2048
INTERN_CAPACITY := 768
CACHE_ENTRIES := 128
