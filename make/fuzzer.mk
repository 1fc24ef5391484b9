# Builds build/fuzz/fuzzer: every target of tests/fuzz, with libFuzzer, ASan and UBSan.

OUT := build/fuzz
PROFILE := full
override CC := clang
# The heap poisons its free memory if it sees __SANITIZE_ADDRESS__, which only gcc defines by itself.
# Tracing comparisons would take two thirds of the time; the seeds and the dictionary supply the words.
override CFLAGS := -O1 -gline-tables-only -fno-omit-frame-pointer -DIDEM_CHECKED=1 -D__SANITIZE_ADDRESS__ \
	-fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all -fno-sanitize-coverage=trace-cmp \
	$(CFLAGS)

override FROZEN := tests/fuzz/checks
export FROZEN
override LIBRARY := frozen

# The targets bring their own console, clock and flash.
PROGRAM_SOURCES = $(wildcard tests/fuzz/*.c firmware/repl/*.c firmware/store/*.c) $(APPLICATION_SOURCES)

.PHONY: all
all: $(OUT)/fuzzer
	@:

include make/freeze.mk
include make/compile.mk

$(OUT)/fuzzer: $(call objects,$(PROGRAM_SOURCES)) $(RUNTIME_OBJECTS) $(OUT)/link.settings
	@echo "Linking $@"
	@$(CC) $(CFLAGS) $(EXTRA_CFLAGS) -fsanitize=fuzzer $(LDFLAGS) $(filter %.o,$^) -lm -o $@
