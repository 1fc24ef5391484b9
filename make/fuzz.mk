# make fuzz [TARGET=t] [SECONDS=n] [SEED=n] and make coverage; see tools/fuzz.py and tools/coverage.py.

.PHONY: fuzz coverage
fuzz:
ifneq ($(filter programs,$(or $(TARGET),programs)),)
	@+$(MAKE) host-checked firmware BOARD=mps2-an385
	@$(REQUIRE) emulator
endif
ifneq ($(TARGET),programs)
	@$(REQUIRE) host fuzzer
	@+$(BUILD) -f make/fuzzer.mk
endif
	@$(PYTHON) -m tools.fuzz $(SECONDS:%=--seconds=%) $(SEED:%=--seed=%) $(TARGET)

# The tests that need no board: the scripts, the desktop command's, the unit tests and those of the C API.
COVERAGE_BUILD = $(BUILD) VARIANT=coverage CFLAGS='-O0 --coverage -DIDEM_CHECKED=1'
COVERAGE_TESTS := tests/test_scripts.py::test_on_host tests/test_command.py tests/test_tracebacks.py \
	tests/test_random_programs.py::test_on_host

coverage:
	@$(REQUIRE) host test
	@+$(COVERAGE_BUILD) -f make/host.mk all unit
	@+$(COVERAGE_BUILD) -f make/examples.mk api-tests
	@find build/coverage -name '*.gcda' -delete
	@build/coverage/unit >/dev/null
	@build/coverage/api >/dev/null
	@IDEM_COMMAND=build/coverage/idem $(PYTHON) -m pytest $(COVERAGE_TESTS) \
		--deselect tests/test_tracebacks.py::test_prompt_survives_a_full_heap
	@$(PYTHON) -m tools.coverage build/coverage
