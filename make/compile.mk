# Compiles the runtime, $(PROGRAM_SOURCES) and $(HAL_SOURCES) into $(OUT), with $(CC) and $(CFLAGS).
#
# Each layer gets the include paths of the layers that it may use, and no others. The settings are kept in
# files on which the products depend, so a changed setting rebuilds what it affects.

PYTHON ?= python3
MAKEFLAGS += --no-builtin-rules
.DELETE_ON_ERROR:

PROFILE_FLAGS_full := -UIDEM_PROFILE_SMALL
PROFILE_FLAGS_small := -DIDEM_PROFILE_SMALL
PROFILE_FLAGS_tiny := -DIDEM_PROFILE_TINY
ifeq ($(PROFILE_FLAGS_$(PROFILE)),)
$(error There is no profile '$(PROFILE)'. The profiles are: full small tiny)
endif

# Contracting a * b + c into one instruction would round differently from CPython.
LANGUAGE_FLAGS := -std=c11 -Wall -Wextra -Werror -fno-strict-aliasing -fno-math-errno -ffp-contract=off
RUNTIME_INCLUDES := -Iruntime -Iruntime/include -I$(OUT) $(PROFILE_FLAGS_$(PROFILE))
includes = $(if $(filter hal/%,$1),-Ihal,$(RUNTIME_INCLUDES) \
	$(if $(filter examples/% firmware/% tests/%,$1),-Ihal -Ifirmware))
flags = $(LANGUAGE_FLAGS) $(call includes,$1) $(CFLAGS) $(if $(filter $(HOT_SOURCES),$1),$(HOT_FLAGS)) \
	$(if $(filter $(WARM_SOURCES),$1),$(WARM_FLAGS)) \
	$(if $(filter firmware/% hal/%,$1),$(BOARD_FLAGS)) $(WITHOUT:%=-DIDEM_OMIT_%=1) $(EXTRA_CFLAGS)
objects = $(1:%.c=$(OUT)/%.o)

RUNTIME_SOURCES := $(sort $(shell find runtime -name '*.c')) $(LIBRARY_SOURCES)
RUNTIME_OBJECTS := $(call objects,$(RUNTIME_SOURCES)) $(OUT)/generated_names.o \
	$(if $(filter -mthumb,$(CFLAGS)),$(OUT)/runtime/vm/thumb2.o)
SOURCES := $(RUNTIME_SOURCES) $(sort $(PROGRAM_SOURCES) $(HAL_SOURCES))
# A frozen application brings its own names, as it must in a project that only links with the runtime.
NAME_SCANS := $(patsubst %.c,$(OUT)/%.names,$(filter-out $(APPLICATION_SOURCES),$(SOURCES)))

# $(call remember,FILE,TEXT) rewrites the file only if the text has changed.
remember = $(shell mkdir -p $(OUT); text='$(subst ','\'',$(strip $2))'; \
	[ "$$(cat $1 2>/dev/null)" = "$$text" ] || printf '%s\n' "$$text" > $1)
$(call remember,$(OUT)/compile.settings,$(CC) $(call flags,) $(HOT_FLAGS) $(HOT_SOURCES) \
	$(WARM_FLAGS) $(WARM_SOURCES) $(BOARD_FLAGS))
$(call remember,$(OUT)/sources.settings,$(SOURCES))
$(call remember,$(OUT)/link.settings,$(LDFLAGS) $(SOURCES))

# The scan also finds each source's headers. generated_names.h is not among them: a new name rebuilds only
# the file that uses it.
$(OUT)/%.names: %.c $(OUT)/compile.settings
	@mkdir -p $(@D)
	@$(CC) $(call flags,$<) -DIDEM_SCANNING_NAMES -E -P -MMD -MP -MT $@ -MF $(@:.names=.d) $< -o $@

$(OUT)/names.stamp: $(NAME_SCANS) $(OUT)/sources.settings tools/generate_names.py
	@echo "Compiling for $(OUT)"
	@$(PYTHON) tools/generate_names.py $(OUT) $(NAME_SCANS)
	@touch $@

$(OUT)/generated_names.c: $(OUT)/names.stamp ;

$(OUT)/generated_names.o: $(OUT)/generated_names.c $(OUT)/compile.settings runtime/core/names.h \
		runtime/core/name_order.h runtime/core/value.h
	@$(CC) $(call flags,$<) -c $< -o $@

# On a microcontroller, common phrases in the runtime's messages become single bytes. Preprocessing drops the
# comments that mark a fall-through as meant.
# The tiny profile has too few messages to pay for the table.
ifneq ($(and $(filter -mthumb,$(CFLAGS)),$(filter-out tiny,$(PROFILE))),)
PREPROCESSED := $(patsubst %.c,$(OUT)/%.i,$(filter runtime/%,$(RUNTIME_SOURCES)))
$(PREPROCESSED): $(OUT)/%.i: %.c $(OUT)/%.names runtime/core/phrases.c tools/shorten_messages.py | $(OUT)/names.stamp
	@$(CC) $(call flags,$<) -E $< -o $@

$(OUT)/messages.stamp: $(PREPROCESSED)
	@$(PYTHON) tools/shorten_messages.py runtime/core/phrases.c $?
	@touch $@

$(PREPROCESSED:.i=.o): $(OUT)/%.o: %.c $(OUT)/%.i | $(OUT)/messages.stamp
	@$(CC) $(call flags,$<) -Wno-implicit-fallthrough -c $(@:.o=.short.i) -o $@
endif

$(OUT)/runtime/vm/thumb2.o: runtime/vm/thumb2.S $(wildcard runtime/vm/thumb2/*) runtime/vm/thumb2_layout.h \
		runtime/vm/opcodes.h $(OUT)/compile.settings | $(OUT)/names.stamp
	@$(CC) $(call flags,$<) -c $< -o $@

$(OUT)/%.o: %.c $(OUT)/%.names | $(OUT)/names.stamp
	@$(CC) $(call flags,$<) -c $< -o $@

.SECONDARY: $(NAME_SCANS)
-include $(NAME_SCANS:.names=.d)
