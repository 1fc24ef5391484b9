# How $(PROFILE) trades size, speed and stack on a microcontroller.

unless_clang = $(if $(findstring clang,$(CC)),,$1)

# The full profile spends flash on speed where the benchmarks spend their time. Hot sources get -O2. For the warm
# ones that would cost 8 KB and gain 1%, so they get all of -Os, and the inlining that they ask for.
HOT_SOURCES_full := $(patsubst %,runtime/%.c,memory/release vm/arithmetic vm/divide)
WARM_OBJECTS := classes/cache numbers/int $(addprefix text/,text_split text_storage writer) \
	$(addprefix containers/,dict_table iterator iterator_adapters list sequence set_table sort tuple)
WARM_SOURCES_full := $(patsubst %,runtime/vm/%.c,attribute call dispatch generator native_call step) \
	$(patsubst %,runtime/memory/%.c,collector free_space heap) runtime/modules/builtins/iteration.c \
	$(WARM_OBJECTS:%=runtime/object/%.c)
HOT_SOURCES := $(HOT_SOURCES_$(PROFILE))
WARM_SOURCES := $(WARM_SOURCES_$(PROFILE))

# tools/outline.py saves flash for an instruction or two at each place. It leaves these alone.
SPARED_SOURCES := $(HOT_SOURCES) $(WARM_SOURCES)

# Everything else gives up the passes that, even under -Os, buy a little speed with bytes.
COSTLY_PASSES := caller-saves expensive-optimizations if-conversion ipa-sra move-loop-invariants thread-jumps \
	tree-dominator-opts
TINY_FLAGS := -fipa-pta -fira-region=one $(addprefix -fno-,partial-inlining schedule-insns2 tree-loop-optimize tree-sink)
SIZE_FLAGS = $(call unless_clang,$(COSTLY_PASSES:%=-fno-%) $(if $(filter tiny,$(PROFILE)),$(TINY_FLAGS)))
WARM_FLAGS = -DIDEM_WARM_SOURCE $(call unless_clang,$(COSTLY_PASSES:%=-f%))
HOT_FLAGS = -O2 $(call unless_clang,$(COSTLY_PASSES:%=-f%) -fno-schedule-insns -falign-functions=2 -falign-jumps=2 \
	-falign-loops=2)

# Inlining merges frames, which a stack of a few KB cannot afford.
STACK_FLAGS = $(call unless_clang,$(if $(filter full,$(PROFILE)),,-fconserve-stack))
