# Freezes Python into C. Include it before compile.mk, and after the default goal.
#
#   LIBRARY_SOURCES      runtime/library, less the modules in $(WITHOUT); empty unless the profile is full
#   APPLICATION_SOURCES  the folder that $(FROZEN) names; empty if there is none
#
# The freezer runs on every build, and leaves its output alone if that would not change. So make need not know
# the names of the Python files, which may have any character in them.

FREEZER_OUT ?= build/freezer
FREEZER := $(FREEZER_OUT)/idem-freeze

ifeq ($(PROFILE)$(value FROZEN),tiny)
export FROZEN := firmware/sample
endif

# The packed library is compressed source, compiled into the heap as it is needed. It takes a fifth of the flash.
LIBRARY ?= packed
ifeq ($(filter $(LIBRARY),packed frozen),)
$(error LIBRARY must be packed or frozen, not '$(LIBRARY)')
endif
LIBRARY_FILES := $(patsubst runtime/library/%,%,$(sort $(wildcard runtime/library/*.py runtime/library/*/*.py)))
PACKED_FILES := $(if $(filter packed,$(LIBRARY)), \
	$(filter-out $(WITHOUT:%=%.py) $(addsuffix /%,$(WITHOUT)),$(LIBRARY_FILES)))

LIBRARY_SOURCES := $(if $(filter full,$(PROFILE)),$(OUT)/packed_library.c $(if $(PACKED_FILES),,$(OUT)/library.c))
APPLICATION_SOURCES := $(if $(value FROZEN),$(OUT)/application.c)

.PHONY: freezer
freezer:
	@+$(MAKE) -f make/freezer.mk FREEZER_OUT=$(FREEZER_OUT)

$(FREEZER): freezer ;

$(OUT)/library.c: freezer
	@$(FREEZER) --library --name=idem_library $(WITHOUT:%=--without=%) runtime/library $@

# Packing takes seconds, so builds that pack the same files share the result.
SHARED_PACK := $(FREEZER_OUT)/packed/$(firstword $(shell echo $(PACKED_FILES) | cksum)).c
$(SHARED_PACK): $(addprefix runtime/library/,$(PACKED_FILES)) tools/pack_library.py tools/minify.py
	@mkdir -p $(@D)
	@$(PYTHON) -B -m tools.pack_library runtime/library $@.$$$$ $(PACKED_FILES) && mv $@.$$$$ $@

$(OUT)/packed_library.c: $(SHARED_PACK) $(OUT)/compile.settings $(OUT)/sources.settings
	@cp $< $@

$(OUT)/application.c: freezer
	@$(FREEZER) --profile=$(PROFILE) -- "$$FROZEN" $@

$(OUT)/$(OUT)/application.o: $(OUT)/application.c $(OUT)/compile.settings $(FREEZER) | $(OUT)/names.stamp
	@mkdir -p $(@D)
	@$(CC) $(call flags,$<) -c $< -o $@
