# Builds the firmware and the unit-test firmware of $(BOARD) into build/$(BOARD).
#
# boards/$(BOARD).mk describes the board, and linker/$(BOARD).ld gives its memory:
#   CPU_FLAGS        compiler flags for the core
#   CORE             the files of hal/cortex_m/options that suit it
#   CHIP             the chip's sources in hal/
#   CONSOLE          the number of the console's UART; 0 if not set
#   DEVICES          what `machine` offers; see firmware/machine/machine.c
#   OPENOCD          OpenOCD's arguments for `make flash`, if it can program the board
#   SAME_CHIP_AS     another board, whose memory map and QEMU machine this one shares
#   PROFILE          the default profile
#   LIBRARY          frozen, if the board has flash to spare for it
#   HEAP             the bytes given to the instance, fixed tables included; all that is left if not set
#   STACK            the bytes of the C stack
#   INPUT_BUFFER     the bytes of console input that can wait; a power of two
#   HISTORY          the bytes of the prompt's history
#   INTERN_CAPACITY  the strings that the intern table holds
#   CACHE_ENTRIES    the entries of the attribute cache; that of globals has half as many

include boards/$(BOARD).mk

OUT := build/$(BOARD)
CROSS ?= arm-none-eabi-
override CC := $(CROSS)gcc
LTO ?= yes

include make/tuning.mk

override CFLAGS := -mthumb $(CPU_FLAGS) -Os -g $(SIZE_FLAGS) $(STACK_FLAGS) -ffunction-sections -fdata-sections \
	--specs=nano.specs $(if $(filter yes,$(LTO)),-flto -flto-partition=one)
CONSOLE ?= 0
BOARD_NUMBERS := CONSOLE INPUT_BUFFER HISTORY INTERN_CAPACITY CACHE_ENTRIES
BOARD_FLAGS := $(foreach setting,$(BOARD_NUMBERS),-DBOARD_$(setting)=$($(setting))) $(DEVICES:%=-DBOARD_HAS_%) \
	-DBOARD_NAME='"$(BOARD)"'
LINKER_SCRIPTS := linker/$(or $(SAME_CHIP_AS),$(BOARD)).ld linker/sections.ld
override LDFLAGS := -nostartfiles -Wl,--gc-sections -Wl,--defsym=stack_size=$(STACK) \
	-Wl,--defsym=heap_size=$(or $(HEAP),0) $(addprefix -T,$(LINKER_SCRIPTS))

HAL_SOURCES := $(wildcard hal/cortex_m/*.c hal/shared/*.c $(CORE:%=hal/cortex_m/options/%.c) $(CHIP:%=hal/%))
FIRMWARE_SOURCES := $(wildcard firmware/board/*.c firmware/machine/*.c firmware/repl/*.c firmware/store/*.c)
FIRMWARE_SOURCES += $(wildcard $(DEVICES:%=firmware/machine/devices/%.c))
UNIT_SOURCES := $(wildcard tests/unit/*.c tests/unit/board/*.c)
PROGRAM_SOURCES = $(FIRMWARE_SOURCES) $(UNIT_SOURCES) $(APPLICATION_SOURCES)

.PHONY: firmware unit-firmware
firmware: $(OUT)/idem.elf $(OUT)/idem.bin $(OUT)/idem.hex
	@:
# The unit tests of a chip run on one of its boards.
unit-firmware: $(if $(SAME_CHIP_AS),,$(OUT)/unit.elf)
	@:

include make/freeze.mk
include make/compile.mk

.PHONY: runtime shared-runtime
RUNTIME_PROPER := $(filter $(OUT)/runtime/%,$(RUNTIME_OBJECTS))
runtime: $(RUNTIME_PROPER)
	@:

# Boards with the same chip link one compiled runtime.
ifdef SAME_CHIP_AS
SHARED_OBJECTS := $(RUNTIME_PROPER:$(OUT)/%=build/$(SAME_CHIP_AS)/%)
RUNTIME_OBJECTS := $(SHARED_OBJECTS) $(filter-out $(RUNTIME_PROPER),$(RUNTIME_OBJECTS))
$(SHARED_OBJECTS): shared-runtime ;
shared-runtime: | $(filter $(OUT)/%.c,$(SOURCES))
	@+$(MAKE) -f make/firmware.mk BOARD=$(SAME_CHIP_AS) runtime
endif

# The compiler adds calls of these after link-time optimisation, and must not make their loops into such calls.
$(OUT)/hal/cortex_m/options/fast_memory.o: override CFLAGS += -O2 -fno-lto -ffreestanding \
	-fno-tree-loop-distribute-patterns
$(OUT)/hal/cortex_m/options/compact_%.o: override CFLAGS += -fno-lto -ffreestanding \
	-fno-tree-loop-distribute-patterns
$(OUT)/hal/cortex_m/options/soft_double.o: override CFLAGS += -fno-lto

# The code that link-time optimisation makes goes through tools/outline.py, which poses as `as`.
ifeq ($(LTO),yes)
LOW_DATA := $(if $(filter armv6m,$(CORE)),,\
	$(shell grep -q 'FLASH.*ORIGIN = 0x0*,' $(firstword $(LINKER_SCRIPTS)) && echo --low-data))
$(OUT)/idem.elf: private override LDFLAGS += -B$(OUT)/outliner
$(OUT)/idem.elf: $(OUT)/outliner/as
$(OUT)/outliner/as: tools/outline.py tools/low_data.py tools/near_jumps.py make/tuning.mk $(OUT)/compile.settings
	@mkdir -p $(@D)
	@printf '#!/bin/sh\nexec %s "$$@"\n' \
		'$(PYTHON) -m tools.outline $(LOW_DATA) $(SPARED_SOURCES:%=--spare=%) $(CROSS)as' > $@
	@chmod +x $@
endif

$(OUT)/idem.elf: $(call objects,$(FIRMWARE_SOURCES) $(APPLICATION_SOURCES))
$(OUT)/unit.elf: $(call objects,$(UNIT_SOURCES))
$(OUT)/unit.elf: private override LDFLAGS += -g0 # which links in half the time
$(OUT)/idem.elf $(OUT)/unit.elf: $(RUNTIME_OBJECTS) $(call objects,$(HAL_SOURCES)) $(LINKER_SCRIPTS) \
		$(OUT)/link.settings
	@echo "Linking $@"
	@+$(CC) $(CFLAGS) $(EXTRA_CFLAGS) $(LDFLAGS) -Wl,-Map=$(@:.elf=.map) $(filter %.o,$^) -lm -o $@

$(OUT)/%.bin: $(OUT)/%.elf
	@$(CROSS)objcopy -O binary $< $@

$(OUT)/%.hex: $(OUT)/%.elf
	@$(CROSS)objcopy -O ihex $< $@
