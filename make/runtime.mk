# Builds the runtime's objects into $(OUT), with $(CC) and $(CFLAGS).

RUNTIME_SOURCES := $(sort $(shell find runtime -name '*.c'))
RUNTIME_FLAGS := -std=c11 -Wall -Wextra -Werror -fno-strict-aliasing -Iruntime -Iruntime/include -I$(OUT)
RUNTIME_OBJECTS := $(RUNTIME_SOURCES:%.c=$(OUT)/%.o) $(OUT)/generated_names.o
NAME_SCANS := $(RUNTIME_SOURCES:%.c=$(OUT)/%.names)

# The scan also finds each source's headers. generated_names.h is not among them: a new name rebuilds only
# the file that uses it.
$(OUT)/%.names: %.c
	@mkdir -p $(@D)
	@$(CC) $(RUNTIME_FLAGS) $(CFLAGS) -DIDEM_SCANNING_NAMES -E -P -MMD -MP -MT $@ -MF $(@:.names=.d) $< -o $@

$(OUT)/names.stamp: $(NAME_SCANS) tools/generate_names.py
	@python3 tools/generate_names.py $(OUT) $(NAME_SCANS)
	@touch $@

$(OUT)/generated_names.c: $(OUT)/names.stamp ;

$(OUT)/generated_names.o: $(OUT)/generated_names.c runtime/core/names.h runtime/core/value.h
	@$(CC) $(RUNTIME_FLAGS) $(CFLAGS) -c $< -o $@

$(OUT)/runtime/%.o: runtime/%.c $(OUT)/runtime/%.names | $(OUT)/names.stamp
	@$(CC) $(RUNTIME_FLAGS) $(CFLAGS) -c $< -o $@

.SECONDARY: $(NAME_SCANS)
-include $(NAME_SCANS:.names=.d)
