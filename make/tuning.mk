# How $(PROFILE) trades size, speed and stack on a microcontroller.

# The full profile spends flash on speed where programs spend their time.
HOT_OBJECTS := cache dict_table float int intern iterator iterator_adapters list native sequence set_table sort \
	str tuple
HOT_SOURCES_full := $(patsubst %,runtime/vm/%.c,arithmetic attribute call dispatch divide generator native_call step) \
	$(patsubst %,runtime/memory/%.c,free_space heap release) runtime/modules/builtins_iteration.c \
	$(HOT_OBJECTS:%=runtime/object/%.c)
HOT_SOURCES := $(HOT_SOURCES_$(PROFILE))
HOT_FLAGS := -O2

# Inlining merges frames, which a stack of a few KB cannot afford.
STACK_FLAGS := $(if $(filter full,$(PROFILE)),,-fconserve-stack)

# The tiny profile gives up the passes that buy speed with bytes, which saves about 1% of it.
SIZE_FLAGS := $(if $(filter tiny,$(PROFILE)),-flto-partition=one -fipa-pta -fira-region=one \
	$(addprefix -fno-,caller-saves ipa-sra move-loop-invariants partial-inlining schedule-insns2 thread-jumps \
		tree-dominator-opts tree-loop-optimize tree-sink))
