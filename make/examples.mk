# Builds the examples and the tests of the C API. Like anybody's firmware, they see only idem.h and the hal.
#
#   make -f make/examples.mk BOARD=b examples api-tests   links them with libidem.a, into build/b/
#   make -f make/examples.mk VARIANT=v api-tests          links the tests with the objects of that host build

API_TEST_SOURCES := $(wildcard tests/api/*.c)
API_TEST_HEADERS := $(wildcard tests/api/*.h)
EXAMPLES := $(notdir $(patsubst %/,%,$(dir $(wildcard examples/*/main.c))))

.PHONY: examples api-tests FORCE

ifdef VARIANT

include make/host.mk

api-tests: $(OUT)/api $(OUT)/tutorial
	@:

$(OUT)/api: $(API_TEST_SOURCES) $(API_TEST_HEADERS)
$(OUT)/tutorial: $(OUT)/tutorial.c
$(OUT)/api $(OUT)/tutorial: $(RUNTIME_OBJECTS) $(call objects,$(HAL_SOURCES))
	@echo "Linking $@"
	@$(CC) $(LANGUAGE_FLAGS) $(CFLAGS) -Iruntime/include -Ihal $(filter %.c %.o,$^) -lm -o $@

# The C blocks of the tutorial, in order, are one program.
$(OUT)/tutorial.c: docs/embedding.md
	@awk '/^```/ { inside = $$0 == "```c"; if (inside) print "#line " NR + 1 " \"$<\""; next } inside' $< > $@

else

include make/firmware.mk

BOARD_CPU := $(patsubst -mcpu=%,%,$(filter -mcpu=%,$(CPU_FLAGS)))
BOARD_FLOAT := $(or $(patsubst -mfloat-abi=%,%,$(filter -mfloat-abi=%,$(CPU_FLAGS))),soft)
PACKAGE := build/package/$(BOARD_CPU)-$(BOARD_FLOAT)-$(PROFILE)/stage
# Every core runs the instructions of the M0, so a board with room to spare can test that library as well.
M0_PACKAGE := build/package/cortex-m0-soft-small/stage

examples: $(EXAMPLES:%=$(OUT)/%.elf)
	@:
api-tests: $(OUT)/api.elf $(if $(filter soft,$(BOARD_FLOAT)),$(OUT)/api_m0_small.elf)
	@:

package_setting = $(word $1,$(subst -, ,$(2:cortex-%=%)))
build/package/%/stage/lib/libidem.a: FORCE | freezer
	@+$(MAKE) -f make/package.mk stage CPU=cortex-$(call package_setting,1,$*) \
		FLOAT=$(call package_setting,2,$*) PROFILE=$(call package_setting,3,$*)

$(EXAMPLES:%=$(OUT)/%.elf): $(OUT)/%.elf: examples/%/main.c $(PACKAGE)/lib/libidem.a
$(OUT)/api.elf: $(API_TEST_SOURCES) $(API_TEST_HEADERS) $(PACKAGE)/lib/libidem.a
$(OUT)/api_m0_small.elf: $(API_TEST_SOURCES) $(API_TEST_HEADERS) $(M0_PACKAGE)/lib/libidem.a

# The tests time the runtime with the slow routines that an embedder has: newlib-nano's, and the M0's libgcc.
$(OUT)/api.elf $(OUT)/api_m0_small.elf: OMITTED_OBJECTS := %/fast_memory.o %/soft_double.o
$(OUT)/api_m0_small.elf: LIBRARIES = $(foreach name,m c_nano gcc,$(shell $(CC) -mthumb -mcpu=cortex-m0 -print-file-name=lib$(name).a))

$(EXAMPLES:%=$(OUT)/%.elf) $(OUT)/api.elf $(OUT)/api_m0_small.elf: $(call objects,$(HAL_SOURCES)) $(LINKER_SCRIPTS)
	@echo "Linking $@"
	@+$(CC) $(LANGUAGE_FLAGS) $(CFLAGS) -Iruntime/include -Ihal $(LDFLAGS) $(filter-out $(OMITTED_OBJECTS),$(filter %.c %.o,$^)) \
		$(filter %.a,$^) $(LIBRARIES) -lm -o $@

endif
