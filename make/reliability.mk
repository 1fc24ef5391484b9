# Builds the fault injector of tests/stress/host into build/$(VARIANT), which must be a checked variant.

.PHONY: injector

include make/host.mk

# The linker sends calls of these to tests/stress/host/faults.c.
INTERCEPTED := space_take space_take_at check_stack budget_spent budget_overdrawn carry_on carry_on_at \
	vm_unwind error_take error_set traceback_add exception_print

injector: $(OUT)/stress
	@:

$(OUT)/stress: $(wildcard tests/stress/host/*) $(RUNTIME_OBJECTS) \
		$(call objects,firmware/host/streams.c $(wildcard firmware/repl/*.c firmware/store/*.c) $(HAL_SOURCES))
	@echo "Linking $@"
	@$(CC) $(call flags,tests/) $(INTERCEPTED:%=-Wl,--wrap=idem_%) \
		$(filter %.c %.o,$^) -lm -o $@
