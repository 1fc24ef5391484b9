/* Expands and compiles a packed module. Its text is freed before its body runs. */
#include "modules/import_packed.h"

#if IDEM_FULL

#include "compiler/compiler.h"
#include "memory/heap.h"
#include "object/str.h"

static unsigned symbol_at(size_t position)
{
    size_t bit = position * SYMBOL_BITS;
    const uint8_t *bytes = &idem_packed_symbols[bit / 8];
    return (unsigned)(bytes[0] | bytes[1] << 8 | bytes[2] << 16) >> bit % 8 & ((1U << SYMBOL_BITS) - 1);
}

/* Writes what a symbol stands for, and returns the end of it; NULL with the exception set. */
static char *expand(idem_vm *vm, char *cursor, unsigned symbol)
{
    for (; cursor && symbol >= FIRST_RULE; symbol = symbol_at(2 * (symbol - FIRST_RULE) + 1))
        cursor = idem_check_stack(vm) ? expand(vm, cursor, symbol_at(2 * (symbol - FIRST_RULE))) : NULL;
    if (cursor)
        *cursor++ = (char)symbol;
    return cursor;
}

/* Recurses less deeply than the compiler just has. */
static void mark_as_library(idem_value value)
{
    const idem_code *code = (const idem_code *)value;
    if (kind_of(value) != KIND_CODE)
        return;
    value->header |= CODE_OF_LIBRARY;
    for (size_t i = 0; i < code->constant_count; i++)
        mark_as_library(code->constants[i]);
}

idem_value idem_unpack_module(idem_vm *vm, const idem_code *frozen)
{
    const idem_packed_module *module = idem_packed_modules;
    while (module->filename && !idem_str_equals_text(frozen->filename, module->filename))
        module++;
    if (!module->filename)
        return VALUE(frozen);

    char *source = idem_raw_new(vm, module->size), *cursor = source;
    for (size_t position = module->first; cursor && cursor < source + module->size; position++)
        cursor = spend(vm, 4) ? expand(vm, cursor, symbol_at(position)) : NULL;
    idem_value code =
        cursor ? idem_compile_with(vm, source, module->size, frozen->filename, COMPILE_EXEC, false) : NULL;
    idem_raw_free(vm, source, module->size);
    if (code)
        mark_as_library(code);
    return code;
}

#endif
