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

LIBRARY_SOURCES := $(if $(filter full,$(PROFILE)),$(OUT)/library.c)
APPLICATION_SOURCES := $(if $(value FROZEN),$(OUT)/application.c)

.PHONY: freezer
freezer:
	@+$(MAKE) -f make/freezer.mk FREEZER_OUT=$(FREEZER_OUT)

$(FREEZER): freezer ;

$(OUT)/library.c: freezer
	@$(FREEZER) --library --name=idem_library $(addprefix --without=,$(WITHOUT)) runtime/library $@

$(OUT)/application.c: freezer
	@$(FREEZER) --profile=$(PROFILE) -- "$$FROZEN" $@

$(OUT)/$(OUT)/application.o: $(OUT)/application.c $(OUT)/compile.settings $(FREEZER) | $(OUT)/names.stamp
	@mkdir -p $(@D)
	@$(CC) $(call flags,$<) -c $< -o $@
