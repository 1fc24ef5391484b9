# The commands. `make help` lists them; the rules that compile are in make/.

BOARD ?= mps2-an385
BOARDS := $(sort $(basename $(notdir $(wildcard boards/*.mk))))
ifeq ($(filter $(BOARD),$(BOARDS)),)
$(error There is no board '$(BOARD)'. The boards are: $(BOARDS))
endif

# Debian's pytest and pyelftools belong to Debian's Python, which may not be the first on PATH.
export PYTHON ?= $(firstword $(wildcard /usr/bin/python3) python3)

# File names reach the tools through the environment, unexpanded, so that any character in them stays text.
override SCRIPT := $(value SCRIPT)
override PEER := $(value PEER)
override FROZEN := $(value FROZEN)
override PREFIX := $(value PREFIX)
override DESTDIR := $(value DESTDIR)
override STORE := $(if $(filter undefined,$(origin STORE)),.store/$(BOARD).img,$(value STORE))
export SCRIPT STORE PEER FROZEN PREFIX DESTDIR
MAKEOVERRIDES :=

# These may be given on the command line, in place of a board's own.
SETTINGS := PROFILE HEAP STACK INPUT_BUFFER HISTORY INTERN_CAPACITY CACHE_ENTRIES
OVERRIDES := $(foreach name,$(SETTINGS),$(if $(filter command,$(origin $(name))),$(name)=$($(name))))

MAKEFLAGS += --no-print-directory
JOBS := $(shell getconf _NPROCESSORS_ONLN)
BUILD = $(MAKE) $(if $(filter -j%,$(MAKEFLAGS)),,-j$(JOBS)) $(OVERRIDES)
REQUIRE := sh tools/require.sh
FIRMWARE := build/$(BOARD)/idem.elf
OPENOCD ?= $(shell sed -n 's/^OPENOCD := //p' boards/$(BOARD).mk)
HOST_VARIANTS := host host-checked host32-checked

# Every build shares one freezer, so goals take turns. Each is parallel within.
.NOTPARALLEL:
.PHONY: help run firmware unit-firmware examples flash debug $(HOST_VARIANTS)
.PHONY: test stress stack oracle size bench profile lint install dist clean

help:
	@echo 'make run [BOARD=b] [SCRIPT=x.py]   open the REPL in QEMU, or run a file there'
	@echo '         [STORE=x.img]             where its files are kept (.store/b.img; empty for nowhere)'
	@echo '         [PORT=yes]                offer a serial port instead, for mpremote or Thonny'
	@echo 'make firmware [BOARD=b]            build build/b/idem.elf, .bin and .hex'
	@echo 'make examples                      build the embedding examples into build/mps2-an385/'
	@echo 'make flash BOARD=b                 program a board through OpenOCD'
	@echo 'make debug [BOARD=b] [PROBE=1]     start gdb on QEMU, or on a board'
	@echo 'make host                          build the desktop command, build/host/idem'
	@echo 'make host-checked                  the same with sanitizers, assertions and a leak check'
	@echo 'make host32-checked                the same for 32-bit x86'
	@echo 'make test [TESTS="-k word"]        run the tests on the host and in QEMU'
	@echo 'make stress [VISITS=n]             inject faults throughout the language tests, and soak two boards'
	@echo 'make stack [BOARD=b]               measure the C stack while the tests run'
	@echo 'make oracle                        check the recorded outputs against python3.14'
	@echo 'make size [BOARD=b] [FILES=1]      show flash and RAM by component'
	@echo 'make bench [PEER=x.elf] [RECORD=1] count the instructions of the benchmarks'
	@echo 'make profile SCRIPT=x.py           count instructions per C function'
	@echo 'make compare FOLDER=dir [BOARD=b]  list the scripts that print something else than on python3.14'
	@echo 'make fuzz [TARGET=t] [SECONDS=n]   fuzz the parsers, and compare random programs with python3.14'
	@echo 'make coverage                      show how many lines of runtime/ the tests run'
	@echo 'make lint                          check format, static analysis and layering'
	@echo 'make install CPU=c PREFIX=dir      install the library, header and freezer; FLOAT=hard, PROFILE=p'
	@echo 'make dist                          pack the sources into build/idem-VERSION.tar.gz'
	@echo 'make clean                         remove build/'
	@echo
	@echo 'Boards: $(BOARDS)'
	@echo 'Firmware settings: PROFILE=full|small|tiny, HEAP=64K, LTO=no (links faster),'
	@echo '                   FROZEN=folder, LIBRARY=frozen, WITHOUT="re json"'

firmware unit-firmware:
	@$(REQUIRE) firmware
	@+$(BUILD) -f make/firmware.mk BOARD=$(BOARD) $@

examples:
	@$(REQUIRE) host firmware
	@+$(BUILD) -f make/examples.mk BOARD=mps2-an385 $@

$(HOST_VARIANTS):
	@$(REQUIRE) host $(if $(filter host32%,$@),host32)
	@+$(BUILD) -f make/host.mk VARIANT=$@

run:
	@$(REQUIRE) firmware emulator
	@+$(BUILD) -f make/firmware.mk BOARD=$(BOARD) firmware >&2
	@$(PYTHON) -m tools.run $(if $(filter yes,$(PORT)),--port) $${STORE:+--files="$$STORE"} \
		-- $(BOARD) $(FIRMWARE) $${SCRIPT:+"$$SCRIPT"}

flash: firmware
	@$(REQUIRE) probe
	@$(PYTHON) -m tools.flash $(BOARD) $(FIRMWARE:.elf=.hex) -- $(OPENOCD)

debug: firmware
	@$(REQUIRE) debugger $(if $(PROBE),probe,emulator)
	@$(PYTHON) -m tools.debug $(BOARD) $(FIRMWARE) $(if $(PROBE),-- $(OPENOCD))

test: build/stack_plugin.so
	@$(REQUIRE) firmware emulator host elf test probe debugger
	@+$(BUILD) -f make/test.mk
	@MAKEFLAGS= MAKELEVEL= $(PYTHON) -m tools.run_tests $(TESTS)

stress:
	@$(REQUIRE) firmware emulator host elf test
	@+$(BUILD) -f make/reliability.mk VARIANT=host-stress injector
	@+for board in microbit mps2-an385; do $(BUILD) -f make/firmware.mk BOARD=$$board firmware || exit; done
	@$(PYTHON) -m tools.stress --injector=build/host-stress/stress $(VISITS:%=--visits=%)
	@SOAK_ROUNDS=10000 $(PYTHON) -m pytest -s tests/test_stress.py -k soak

stack: firmware build/stack_plugin.so
	@$(REQUIRE) emulator elf
	@$(PYTHON) -m tools.stack $(BOARD) $(FIRMWARE)

oracle:
	@$(PYTHON) -m tools.oracle

size: firmware
	@$(REQUIRE) elf
	@$(PYTHON) -m tools.size $(BOARD) $(FIRMWARE) $(if $(FILES),--files)

bench: firmware
	@$(REQUIRE) emulator
	@$(PYTHON) -m tools.bench $(BOARD) $(FIRMWARE) $${PEER:+--peer="$$PEER"} $(if $(RECORD),--record)

profile: firmware build/profile_plugin.so
	@$(REQUIRE) emulator elf
	@$(PYTHON) -m tools.profile $(BOARD) $(FIRMWARE) build/profile_plugin.so -- "$${SCRIPT:?name a file: SCRIPT=x.py}"

build/%_plugin.so: tools/%_plugin.c tools/qemu_plugin.h
	@$(REQUIRE) host emulator
	@mkdir -p $(@D)
	@$(CC) -std=c11 -Wall -Wextra -Werror -O2 -shared -fPIC $< -o $@ \
		$$(qemu-system-arm --version | grep -q 'version [4-8]\.' || echo -DPLUGIN_VERSION=2)

lint:
	@$(REQUIRE) firmware host elf test lint
	@+$(BUILD) -f make/lint.mk

install:
	@$(REQUIRE) host $(if $(filter cortex-%,$(CPU)),firmware)
	@+$(BUILD) -f make/package.mk install

dist:
	@$(PYTHON) -m tools.dist

clean:
	rm -rf build

include make/compare.mk
include make/fuzz.mk
