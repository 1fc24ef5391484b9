# Builds the desktop command and the unit tests into build/$(VARIANT).

OUT := build/$(VARIANT)
PROFILE := full

SANITIZED_FLAGS := -g1 -fno-omit-frame-pointer -fsanitize=address,undefined -fno-sanitize-recover=all -DIDEM_CHECKED=1
CHECKED_FLAGS := -O1 $(SANITIZED_FLAGS) --param asan-instrumentation-with-call-threshold=0
CFLAGS_host := -O2 -g1
CFLAGS_host-checked := $(CHECKED_FLAGS)
# The same checks, slower to build and quicker to run.
CFLAGS_host-stress := -O2 $(SANITIZED_FLAGS)
# Without SSE2, 32-bit x86 would evaluate doubles in extended precision.
CFLAGS_host32-checked := $(CHECKED_FLAGS) -m32 -msse2 -mfpmath=sse
override CFLAGS := $(CFLAGS_$(VARIANT)) $(CFLAGS)

HAL_SOURCES := $(wildcard hal/host/*.c)
COMMAND_SOURCES := $(wildcard firmware/host/*.c firmware/repl/*.c)
UNIT_SOURCES := $(wildcard tests/unit/*.c tests/unit/host/*.c firmware/store/*.c)
PROGRAM_SOURCES := $(COMMAND_SOURCES) $(UNIT_SOURCES)

.PHONY: all unit
all: $(OUT)/idem
	@:
unit: $(OUT)/unit
	@:

include make/freeze.mk
include make/compile.mk

$(OUT)/idem: $(call objects,$(COMMAND_SOURCES))
$(OUT)/unit: $(call objects,$(UNIT_SOURCES))
$(OUT)/idem $(OUT)/unit: $(RUNTIME_OBJECTS) $(call objects,$(HAL_SOURCES)) $(OUT)/link.settings
	@echo "Linking $@"
	@$(CC) $(CFLAGS) $(EXTRA_CFLAGS) $(LDFLAGS) $(filter %.o,$^) -lm -o $@
