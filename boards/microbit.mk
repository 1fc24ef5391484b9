# BBC micro:bit v1: an nRF51822, a Cortex-M0 at 16 MHz. make/firmware.mk explains the settings.
CPU_FLAGS := -mcpu=cortex-m0
HAL := nrf51/*.c cortex_m/options/armv6m.c
PROFILE := small
STACK := 3328
INPUT_BUFFER := 256
HISTORY := 160
INTERN_CAPACITY := 96
CACHE_ENTRIES := 8
