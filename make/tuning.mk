# How $(PROFILE) trades size, speed and stack on a microcontroller.

unless_clang = $(if $(findstring clang,$(CC)),,$1)

# The full profile spends flash on speed where the benchmarks spend their time.
HOT_OBJECTS := classes/cache numbers/int \
	$(addprefix containers/,dict_table iterator iterator_adapters list sequence set_table sort tuple)
HOT_SOURCES_full := $(patsubst %,runtime/vm/%.c,arithmetic attribute call dispatch divide generator native_call) \
	$(patsubst %,runtime/memory/%.c,free_space heap release) runtime/modules/builtins/iteration.c \
	$(HOT_OBJECTS:%=runtime/object/%.c)
HOT_SOURCES := $(HOT_SOURCES_$(PROFILE))

# tools/outline.py saves flash for an instruction or two at each place. It leaves these alone.
WARM_SOURCES_full := runtime/vm/step.c $(patsubst %,runtime/object/text/%.c,text_split text_storage writer)
SPARED_SOURCES := $(HOT_SOURCES) $(WARM_SOURCES_$(PROFILE))

# Everything else gives up the passes that, even under -Os, buy a little speed with bytes.
COSTLY_PASSES := caller-saves expensive-optimizations if-conversion ipa-sra move-loop-invariants thread-jumps \
	tree-dominator-opts
TINY_FLAGS := -fipa-pta -fira-region=one $(addprefix -fno-,partial-inlining schedule-insns2 tree-loop-optimize tree-sink)
SIZE_FLAGS = $(call unless_clang,$(COSTLY_PASSES:%=-fno-%) $(if $(filter tiny,$(PROFILE)),$(TINY_FLAGS)))
HOT_FLAGS = -O2 $(call unless_clang,$(COSTLY_PASSES:%=-f%) -fno-schedule-insns -falign-functions=2 -falign-jumps=2 \
	-falign-loops=2)

# Inlining merges frames, which a stack of a few KB cannot afford.
STACK_FLAGS = $(call unless_clang,$(if $(filter full,$(PROFILE)),,-fconserve-stack))
