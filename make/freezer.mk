# Builds idem-freeze, which runs on this machine whatever the target is, into $(FREEZER_OUT).

FREEZER_OUT ?= build/freezer
override OUT := $(FREEZER_OUT)
override PROFILE := full
override CC := $(or $(HOST_CC),cc)
# Compiling it takes far longer than running it.
override CFLAGS := -O0
override EXTRA_CFLAGS :=
override LDFLAGS :=
override WITHOUT :=
PROGRAM_SOURCES := $(wildcard firmware/freezer/*.c)

.PHONY: all
all: $(OUT)/idem-freeze
	@:

include make/compile.mk

$(OUT)/idem-freeze: $(call objects,$(PROGRAM_SOURCES)) $(RUNTIME_OBJECTS) $(OUT)/link.settings
	@$(CC) $(filter %.o,$^) -lm -o $@
