# Builds what another project needs into $(STAGE), laid out as it is installed.
#
#   CPU      host, or a core such as cortex-m4
#   FLOAT    soft, softfp or hard: the float ABI of a core
#   PROFILE  full, small or tiny
#
# CMakeLists.txt gives CPU=custom, and the compiler of the project around it in TARGET_CC, TARGET_AR and
# TARGET_FLAGS.

CPU ?= host
FLOAT ?= soft
PROFILE ?= full
CROSS ?= arm-none-eabi-

CORES := cortex-m0 cortex-m0plus cortex-m3 cortex-m4 cortex-m7 cortex-m33
# Every Cortex-M7 with an FPU can run single-precision code; FPU=fpv5-d16 suits those that have doubles.
FPU_cortex-m4 := fpv4-sp-d16
FPU_cortex-m7 := fpv5-sp-d16
FPU_cortex-m33 := fpv5-sp-d16
FPU ?= $(FPU_$(CPU))

ifeq ($(CPU),host)
TARGET_CC := $(CC)
TARGET_AR := $(AR)
OPTIMISATION := -O2
else ifeq ($(CPU),custom)
OPTIMISATION := -Os
else ifeq ($(filter $(CPU),$(CORES)),)
$(error There is no CPU '$(CPU)'. The CPUs are: host $(CORES))
else ifeq ($(filter $(FLOAT),soft softfp hard),)
$(error There is no float ABI '$(FLOAT)'. The ABIs are: soft softfp hard)
else ifeq ($(FPU)$(filter soft,$(FLOAT)),)
$(error $(CPU) has no FPU, so FLOAT must be soft)
else
TARGET_CC := $(CROSS)gcc
TARGET_AR := $(CROSS)ar
TARGET_FLAGS := -mthumb -mcpu=$(CPU) -mfloat-abi=$(FLOAT) $(if $(filter-out soft,$(FLOAT)),-mfpu=$(FPU))
OPTIMISATION := -Os
endif

include make/tuning.mk

OUT := build/package/$(CPU)-$(FLOAT)-$(PROFILE)
STAGE := $(OUT)/stage
override CC := $(TARGET_CC)
# A newer compiler's new warnings should not stop somebody else's build.
override CFLAGS := $(TARGET_FLAGS) $(OPTIMISATION) $(if $(filter -Os,$(OPTIMISATION)),$(SIZE_FLAGS)) $(STACK_FLAGS) \
	-ffunction-sections -fdata-sections -Wno-error
VERSION := $(shell sed -n 's/^.define IDEM_VERSION "\(.*\)"/\1/p' runtime/include/idem.h)

PUBLIC_HEADERS := $(filter-out %/idem_frozen.h,$(wildcard runtime/include/*.h))
CMAKE_FILES := idem-config.cmake idem-config-version.cmake idem-targets.cmake
STAGED := $(addprefix $(STAGE)/,$(PUBLIC_HEADERS:runtime/%=%) include/idem_frozen.h lib/libidem.a \
	bin/idem-freeze lib/pkgconfig/idem.pc $(CMAKE_FILES:%=lib/cmake/idem/%))

.PHONY: stage install
stage: $(STAGED)
	@:

# PREFIX and DESTDIR come through the environment, so that any character in them stays text.
install: stage
	@set -e; target="$$DESTDIR$${PREFIX:-/usr/local}"; case "$$target" in "~/"*) target="$$HOME/$${target#??}";; esac; \
		mkdir -p -- "$$target"; cp -R -- $(STAGE)/. "$$target"; \
		printf 'Installed Idem %s (%s, %s) in %s\n' $(VERSION) $(CPU) $(PROFILE) "$$target"

include make/freeze.mk
include make/compile.mk

$(STAGE)/lib/libidem.a: $(RUNTIME_OBJECTS) $(OUT)/link.settings
	@mkdir -p $(@D)
	@rm -f $@
	@$(TARGET_AR) qcs $@ $(RUNTIME_OBJECTS)

$(STAGE)/bin/idem-freeze: $(FREEZER)
	@mkdir -p $(@D)
	@cp $< $@

$(STAGE)/include/idem_frozen.h: $(STAGE)/lib/libidem.a tools/join_headers.py
	@mkdir -p $(@D)
	@$(PYTHON) tools/join_headers.py $(PROFILE) runtime/include/idem_frozen.h runtime $(OUT) > $@

$(STAGE)/include/%.h: runtime/include/%.h
	@mkdir -p $(@D)
	@cp $< $@

define fill_in
@mkdir -p $(@D)
@sed -e 's/@VERSION@/$(VERSION)/' -e 's/@PROFILE@/$(PROFILE)/' \
	-e 's/@CPU_FLAGS@/$(if $(filter $(CORES),$(CPU)),$(strip $(TARGET_FLAGS)))/' $< > $@
endef

$(STAGE)/lib/pkgconfig/%: package/% runtime/include/idem.h $(OUT)/compile.settings
	$(fill_in)

$(STAGE)/lib/cmake/idem/%: package/% runtime/include/idem.h $(OUT)/compile.settings
	$(fill_in)
