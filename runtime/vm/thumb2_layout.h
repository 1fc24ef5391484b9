/* The offsets and numbers that thumb2.S relies on. The C compiler checks each against its definition.
 * Some are named nowhere else: they guard the second word of an ldrd, or a size that is implied. */
#ifndef IDEM_VM_THUMB2_LAYOUT_H
#define IDEM_VM_THUMB2_LAYOUT_H

#include "core/profile.h"

/* Checked builds keep to C, where their assertions are. */
#if IDEM_FULL && !IDEM_CHECKED && defined(__thumb2__) && defined(__ARM_FEATURE_IDIV) && \
    defined(__ARM_FEATURE_UNALIGNED) && defined(__OPTIMIZE__)
#define HAS_THUMB2_HANDLERS 1
#else
#define HAS_THUMB2_HANDLERS 0
#endif

#if HAS_THUMB2_HANDLERS
#ifdef __ASSEMBLER__
#define SAME(name, number) .equ name, number
#define OFFSET(name, structure, field, number) .equ name, number
#define SIZE(name, structure, number) .equ name, number
#else
#include "object/classes/cache.h"
#include "object/classes/slot.h"
#include "object/containers/dict.h"
#include "object/containers/iterator.h"
#include "object/numbers/float.h"
#include "object/numbers/int.h"
#include "object/text/bytes.h"
#include "vm/generator.h"

#define SIZE(name, structure, number) SAME(sizeof(structure), number)
#define SAME(name, number) _Static_assert((name) == (number), #name " differs in thumb2.S")
#define OFFSET(name, structure, field, number) SAME(offsetof(structure, field), number)
#endif

SAME(COUNT_ONE, 0x1000);
SAME(COUNT_SHIFT, 12);
SAME(CACHED_CLASSES, 16);
SAME(KIND_MASK, 0x3F);
SAME(KIND_FRAME, 4);
SAME(KIND_NONE, 6);
SAME(KIND_NOT_IMPLEMENTED, 8);
SAME(KIND_BOOL, 9);
SAME(KIND_INT, 10);
SAME(KIND_BIG_INT, 11);
SAME(KIND_FLOAT, 12);
SAME(KIND_STR, 13);
SAME(KIND_BYTES, 14);
SAME(KIND_BYTEARRAY, 15);
SAME(KIND_NATIVE_FUNCTION, 16);
SAME(KIND_NATIVE_METHOD, 17);
SAME(KIND_TUPLE, 21);
SAME(KIND_LIST, 22);
SAME(KIND_DICT, 23);
SAME(KIND_FROZENSET, 25);
SAME(KIND_SLICE, 26);
SAME(KIND_FUNCTION, 29);
SAME(KIND_BOUND_METHOD, 30);
SAME(KIND_MODULE, 31);
SAME(KIND_TYPE, 32);
SAME(KIND_INSTANCE, 33);
SAME(KIND_EXCEPTION, 34);
SAME(KIND_GENERATOR, 35);
SAME(KIND_RANGE_ITERATOR, 37);
SAME(KIND_LIST_ITERATOR, 38);
SAME(KIND_TUPLE_ITERATOR, 39);
SAME(KIND_OTHER, 40);
SAME(STR_ASCII, 0x400);
SAME(STR_INTERNED, 0x800);
SAME(SMALL_INT_MIN, -5);
SAME(SMALL_INT_MAX, 256);
SAME(ACTION_METHOD, 1);
SAME(ACTION_CLASS_VALUE, 2);
SAME(ACTION_PROPERTY, 3);
SAME(NO_INDEX, 0xFF);
SAME(CACHE_WAYS, 8);
SAME(STORE_NEW_INSTANCE, 1);
SAME(STORE_PROPERTY, 2);
SAME(STORE_VALUE, 3);
SAME(CALLED_BY_PYTHON, 0);
SAME(CALLED_AS_INIT, 1);
SAME(CALLED_AS_OPERATOR, 2);
SAME(CALLED_AS_SETTER, 3);
SAME(CALLED_BY_C, 4);
SAME(RESUMED_BY_C, 5);
SAME(RESUMED_BY_FOR, 6);
SAME(RESUMED_BY_SEND, 7);
SAME(FRAME_YIELDED, 9);
SAME(CODE_VAR_POSITIONAL, 0x04);
SAME(CODE_VAR_KEYWORD, 0x08);
SAME(CODE_GENERATOR, 0x20);
SAME(CODE_COROUTINE, 0x80);
SAME(CODE_ASYNC_GENERATOR, 0x200);
SAME(CODE_DEFERRED, 0x4000);
SAME(TYPE_CLASS, 0x01);
SAME(TYPE_HAS_DICT, 0x04);
SAME(TYPE_HAS_FINALISER, 0x200);
SAME(TYPE_ABSTRACT, 0x4000);
SAME(METHOD_HAS_KEYWORDS, 0x800);
SAME(VARIADIC_TOTAL, 0x7F);
SAME(UNARY_NEGATIVE, 0);
SAME(UNARY_INVERT, 2);
SAME(COMPARE_GE, 5);
SAME(SLOT_BINARY, 0);
SAME(SLOT_IN_PLACE, 28);

/* The lowest bit and the width of the fields in a row's header, which C cannot check. */
#define ROW_REQUIRED_BITS 12, 4
#define ROW_TOTAL_BITS 16, 7
#define ROW_VARIANT_BITS 23, 8

OFFSET(VM_CACHED, idem_vm, cached, 0);
OFFSET(VM_BUDGET, idem_vm, budget, 64);
OFFSET(VM_CALLS_LEFT, idem_vm, calls_left, 68);
OFFSET(VM_FRAME, idem_vm, frame, 72);
OFFSET(VM_ATTRIBUTE_CACHE, idem_vm, attribute_cache, 80);
OFFSET(VM_GLOBAL_CACHE, idem_vm, global_cache, 88);
OFFSET(VM_HEAP_BASE, idem_vm, heap.base, 168);
OFFSET(VM_HEAP_STARTS, idem_vm, heap.starts, 172);
SIZE(ENTRY_SIZE, idem_cache_entry, 16);
OFFSET(CACHE_MASK, idem_cache, mask, 4);
OFFSET(ENTRY_NAME, idem_cache_entry, name, 4);
OFFSET(ENTRY_VALUE, idem_cache_entry, value, 8);
OFFSET(ENTRY_SLOT, idem_cache_entry, slot, 12);
OFFSET(ENTRY_ACTION, idem_cache_entry, action, 12);
OFFSET(ENTRY_INDEX, idem_cache_entry, index, 13);
OFFSET(ENTRY_STORE, idem_cache_entry, store, 14);
OFFSET(BLOCK_NEXT, idem_cached_block, next, 4);
OFFSET(FRAME_CALLER, idem_frame, caller, 4);
OFFSET(FRAME_FUNCTION, idem_frame, function, 8);
OFFSET(FRAME_CONSTANTS, idem_frame, constants, 12);
OFFSET(FRAME_PC, idem_frame, pc, 16);
OFFSET(FRAME_RESULT_REGISTER, idem_frame, result_register, 20);
OFFSET(FRAME_STATE, idem_frame, state, 21);
OFFSET(FRAME_LOCAL_COUNT, idem_frame, local_count, 22);
OFFSET(FRAME_REGISTER_COUNT, idem_frame, register_count, 23);
OFFSET(FRAME_REGISTERS, idem_frame, registers, 24);
OFFSET(FUNCTION_CODE, idem_function, code, 8);
OFFSET(FUNCTION_GLOBALS, idem_function, globals, 12);
OFFSET(FUNCTION_DEFAULTS, idem_function, defaults, 16);
OFFSET(FUNCTION_CELLS, idem_function, cells, 24);
OFFSET(METHOD_FUNCTION, idem_bound_method, function, 4);
OFFSET(METHOD_SELF, idem_bound_method, self, 8);
OFFSET(PROPERTY_GETTER, idem_property, getter, 8);
OFFSET(PROPERTY_SETTER, idem_property, setter, 12);
SIZE(ROW_SIZE, idem_member, 16);
OFFSET(ROW_NAME, idem_member, name, 4);
OFFSET(ROW_FUNCTION, idem_member, fixed, 8);
OFFSET(ROW_OWNER, idem_member, owner, 12);
OFFSET(BOTH_KEYWORDS, idem_keyword_method, keywords, 4);
OFFSET(CODE_CONSTANTS, idem_code, constants, 16);
OFFSET(CODE_BYTECODE, idem_code, bytecode, 20);
OFFSET(CODE_CONSTANT_COUNT, idem_code, constant_count, 38);
OFFSET(CODE_FLAGS, idem_code, flags, 42);
OFFSET(CODE_POSITIONAL_COUNT, idem_code, positional_count, 44);
OFFSET(CODE_POSITIONAL_ONLY_COUNT, idem_code, positional_only_count, 45);
OFFSET(CODE_KEYWORD_ONLY_COUNT, idem_code, keyword_only_count, 46);
OFFSET(CODE_LOCAL_COUNT, idem_code, local_count, 47);
OFFSET(CODE_REGISTER_COUNT, idem_code, register_count, 48);
OFFSET(CODE_SIMPLE_ARITY, idem_code, simple_arity, 50);
OFFSET(OBJECT_TYPE, idem_typed, type, 4);
SIZE(TYPE_SIZE, idem_type, 36);
OFFSET(TYPE_FLAGS, idem_type, flags, 4);
OFFSET(TYPE_SLOTS, idem_type, slots, 20);
OFFSET(TYPE_NEXT, idem_type, next, 32);
OFFSET(SLOTS_GET_ITEM, idem_slots, get_item, 48);
OFFSET(SLOTS_CONTAINS, idem_slots, contains, 56);
OFFSET(SLOTS_ITER, idem_slots, iter, 60);
OFFSET(INT_VALUE, idem_int, value, 4);
OFFSET(BIG_INT_COUNT, idem_big_int, count, 4);
OFFSET(BIG_INT_DIGITS, idem_big_int, digits, 8);
SIZE(SLICE_SIZE, idem_slice, 16);
SIZE(METHOD_SIZE, idem_bound_method, 12);
OFFSET(FLOAT_VALUE, idem_float, value, 8);
OFFSET(CELL_VALUE, idem_cell, value, 4);
OFFSET(TUPLE_COUNT, idem_tuple, count, 4);
OFFSET(TUPLE_ITEMS, idem_tuple, items, 8);
OFFSET(LIST_COUNT, idem_list, count, 4);
OFFSET(LIST_CAPACITY, idem_list, capacity, 8);
OFFSET(LIST_ITEMS, idem_list, items, 12);
OFFSET(STR_SIZE, idem_str, size, 8);
OFFSET(STR_DATA, idem_str, data, 12);
SIZE(SHORT_STR_SIZE, idem_short_str, 16);
OFFSET(BYTEARRAY_SIZE, idem_bytearray, size, 4);
OFFSET(BYTEARRAY_DATA, idem_bytearray, data, 16);
OFFSET(DICT_USED, idem_dict, used, 8);
OFFSET(DICT_ENTRIES, idem_dict, entries, 20);
OFFSET(INSTANCE_DICT, idem_instance, dict, 8);
OFFSET(INSTANCE_CAPACITY, idem_instance, capacity, 12);
OFFSET(INSTANCE_FILLED, idem_instance, filled, 14);
OFFSET(INSTANCE_VALUES, idem_instance, values, 16);
OFFSET(RANGE_NEXT, idem_range_iterator, next, 8);
OFFSET(RANGE_STEP, idem_range_iterator, step, 12);
OFFSET(RANGE_REMAINING, idem_range_iterator, remaining, 16);
OFFSET(ITERATOR_SEQUENCE, idem_sequence_iterator, sequence, 8);
OFFSET(ITERATOR_INDEX, idem_sequence_iterator, index, 12);
OFFSET(ADAPTER_SOURCE, idem_adapter, source, 8);
OFFSET(ADAPTER_OPERAND, idem_adapter, operand, 12);
OFFSET(GENERATOR_FRAME, idem_generator, frame, 16);

#undef SAME
#undef SIZE
#undef OFFSET
#endif

#endif
