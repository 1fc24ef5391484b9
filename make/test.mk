# Builds everything that the tests run. The builds run side by side, since each ends in a link that uses one core.
#
# Two builds that write to one folder must not overlap, so one of them waits for the other.

BOARDS := $(basename $(notdir $(wildcard boards/*.mk)))

.PHONY: all freezer host host-checked examples float-example $(BOARDS)
all: $(BOARDS) examples float-example host-checked host
	@:

freezer:
	@+$(MAKE) -f make/freezer.mk

$(BOARDS): freezer
	@+$(MAKE) -f make/firmware.mk BOARD=$@ firmware unit-firmware
$(foreach board,$(BOARDS),$(eval $(board): $(shell sed -n 's/^SAME_CHIP_AS := //p' boards/$(board).mk)))

examples: mps2-an385
	@+$(MAKE) -f make/examples.mk BOARD=$< examples api-tests

float-example: netduinoplus2
	@+$(MAKE) -f make/examples.mk BOARD=$< build/$</two_instances.elf

host: freezer
	@+$(MAKE) -f make/host.mk VARIANT=$@

host-checked: freezer
	@+$(MAKE) -f make/reliability.mk VARIANT=$@ all unit injector
	@+$(MAKE) -f make/examples.mk VARIANT=$@ api-tests
