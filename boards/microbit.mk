# BBC micro:bit v1: an nRF51822, a Cortex-M0 at 16 MHz. make/firmware.mk explains the settings.
CPU_FLAGS := -mcpu=cortex-m0
CORE := armv6m soft_double compact_library
CHIP := nrf51/*.c
DEVICES := pin timer uart i2c spi soft_buses adc pwm watchdog unique_id
OPENOCD := -f interface/cmsis-dap.cfg -f target/nrf51.cfg
PROFILE := small
STACK := 3328
INPUT_BUFFER := 256
HISTORY := 128
INTERN_CAPACITY := 80
CACHE_ENTRIES := 8
