# The checks of `make lint`. clang-tidy looks again only at the files that changed since it passed them.

OUT := build/lint
PROFILE := full
CFLAGS := -DIDEM_CHECKED=1

C_FILES := $(shell find $(wildcard runtime hal firmware examples package tests tools) -name '*.[ch]')
C_SOURCES := $(filter %.c,$(C_FILES))
BOARD_ONLY := $(filter-out hal/host/%,$(filter hal/% package/% tests/unit/board/%,$(C_SOURCES)))
PROGRAM_SOURCES := $(filter-out runtime/%,$(C_SOURCES))
BOARD_FLAGS := -DBOARD_CONSOLE=0 -DBOARD_INPUT_BUFFER=256 -DBOARD_INTERN_CAPACITY=64 -DBOARD_CACHE_ENTRIES=8

NEWLIB := $(dir $(shell $(or $(CROSS),arm-none-eabi-)gcc -print-file-name=libc.a))
NEWLIB_HEADERS := $(wildcard $(NEWLIB)../include /usr/include/newlib)
BOARD_TARGET := --target=thumbv7m-none-eabi $(addprefix -isystem ,$(NEWLIB_HEADERS))

# These have code that the full profile leaves out.
VARIED := $(shell grep -lE '^.(el)?if.*(!IDEM_FULL|[^!]IDEM_TINY)' $(filter runtime/% firmware/board/%,$(C_SOURCES)))

.PHONY: all format python layers small tiny varied
all: format python layers small tiny $(C_SOURCES:%.c=$(OUT)/%.tidy)
	@echo "Lint is clean"

include make/compile.mk
# The models of chips have their own cpu.h.
$(OUT)/tests/models/%: LANGUAGE_FLAGS += -Itests/models

small tiny:
	@$(MAKE) -f make/lint.mk OUT=build/lint-$@ PROFILE=$@ PROGRAM_SOURCES='$(filter firmware/%,$(VARIED))' varied

varied: $(VARIED:%.c=$(OUT)/%.tidy)

format:
	@clang-format --dry-run --Werror $(C_FILES)

python:
	@flake8
	@mypy

layers:
	@$(PYTHON) -m tools.check_layers

$(OUT)/%.tidy: %.c $(OUT)/%.names .clang-tidy | $(OUT)/names.stamp
	@clang-tidy --quiet $< -- $(filter-out -Werror,$(call flags,$<)) -fno-caret-diagnostics \
		$(if $(filter $(BOARD_ONLY),$<),$(BOARD_TARGET))
	@touch $@
