/* Code objects as Python sees them, and reading their tables. */
#include "object/functions/code.h"

#include "core/state.h"
#include "object/containers/sequence.h"
#include "object/numbers/int.h"
#include "object/text/writer.h"

static const uint8_t *line_table(const idem_code *code)
{
    return code->bytecode + code->bytecode_size + 2 * (size_t)code->free_count;
}

/* The table is pairs of an unsigned step in offset and a signed step in line, from (0, first_line). */
uint32_t idem_code_line(idem_vm *vm, const idem_code *code, size_t offset)
{
    const uint8_t *pair = line_table(code), *end = pair + code->lines_size;
    uint32_t line = code->first_line;

    for (size_t step = 0; pair < end && pair[0] <= offset && carry_on_at(vm, step++); pair += 2) {
        offset -= pair[0];
        line += (uint32_t)(int8_t)pair[1];
    }
    return line;
}

static void code_traverse(idem_vm *vm, idem_value self, idem_visitor visit)
{
    const idem_code *code = (const idem_code *)self;
    idem_value *values = (idem_value *)code->constants;

    for (ptrdiff_t i = -code->name_count; i < code->constant_count + code->local_count + code->free_count;
         i++)
        visit(vm, &values[i]);
}

static size_t code_size(idem_value self)
{
    const idem_code *code = (const idem_code *)self;
    return (size_t)(line_table(code) + code->lines_size - (const uint8_t *)code);
}

static void code_repr(idem_writer *out, idem_value self)
{
    const idem_code *code = (const idem_code *)self;

    idem_write_format(out, "<code object %S at %p, file \"%S\", line %d>", code->name, self, code->filename,
                      (int)code->first_line);
}

#if !IDEM_TINY
enum {
    FIELD_CONSTANTS,
    FIELD_NAMES,
    FIELD_VARIABLES,
    FIELD_FREE_VARIABLES,
    FIELD_FIRST_LINE,
    FIELD_FLAGS,
    FIELD_POSITIONAL,
    FIELD_POSITIONAL_ONLY,
    FIELD_KEYWORD_ONLY,
    FIELD_LOCAL_COUNT,
};

enum { CO_HAS_DOCSTRING = 0x4000000 };

static idem_value names_of(idem_vm *vm, const idem_code *code)
{
    idem_value names = idem_tuple_new(vm, NULL, code->name_count);

    for (int i = 0; names && i < code->name_count; i++) {
        tuple_items(names)[i] = idem_retain(code->constants[-1 - i]);
        if (!spend(vm, 1))
            idem_replace(vm, &names, NULL);
    }
    return names;
}

static NATIVE(code_field)
{
    const idem_code *code = (const idem_code *)args[0];
    const idem_value *variables = code->constants + code->constant_count;
    size_t local_count = code->flags & CODE_FUNCTION ? code->local_count : 0;

    switch (variant) {
    case FIELD_CONSTANTS:
        return idem_tuple_new(vm, code->constants, code->constant_count);
    case FIELD_NAMES:
        return names_of(vm, code);
    case FIELD_VARIABLES:
        return idem_tuple_new(vm, variables, local_count);
    case FIELD_FREE_VARIABLES:
        return idem_tuple_new(vm, variables + code->local_count, code->free_count);
    case FIELD_FIRST_LINE:
        return idem_int_new(vm, (int32_t)code->first_line);
    case FIELD_FLAGS:
        return idem_int_new(vm, (code->flags & ~CODE_HAS_DOCSTRING) |
                                    (code->flags & CODE_HAS_DOCSTRING ? CO_HAS_DOCSTRING : 0));
    case FIELD_POSITIONAL:
        return SMALL_INT(local_count > 0 ? code->positional_count : 0);
    case FIELD_POSITIONAL_ONLY:
        return SMALL_INT(code->positional_only_count);
    case FIELD_KEYWORD_ONLY:
        return SMALL_INT(code->keyword_only_count);
    default:
        return SMALL_INT((int)local_count);
    }
}
#endif

static const idem_member code_members[] = {
    FIELD(&idem_code_type, co_name, idem_code, name),
    FIELD(&idem_code_type, co_filename, idem_code, filename),
#if !IDEM_TINY
    PROPERTY(&idem_code_type, co_consts, code_field, FIELD_CONSTANTS),
    PROPERTY(&idem_code_type, co_names, code_field, FIELD_NAMES),
    PROPERTY(&idem_code_type, co_varnames, code_field, FIELD_VARIABLES),
    PROPERTY(&idem_code_type, co_argcount, code_field, FIELD_POSITIONAL),
    PROPERTY(&idem_code_type, co_firstlineno, code_field, FIELD_FIRST_LINE),
#endif
#if IDEM_FULL
    FIELD(&idem_code_type, co_qualname, idem_code, qualified_name),
    PROPERTY(&idem_code_type, co_freevars, code_field, FIELD_FREE_VARIABLES),
    PROPERTY(&idem_code_type, co_flags, code_field, FIELD_FLAGS),
    PROPERTY(&idem_code_type, co_posonlyargcount, code_field, FIELD_POSITIONAL_ONLY),
    PROPERTY(&idem_code_type, co_kwonlyargcount, code_field, FIELD_KEYWORD_ONLY),
    PROPERTY(&idem_code_type, co_nlocals, code_field, FIELD_LOCAL_COUNT),
#endif
    END_OF_MEMBERS,
};

static const idem_slots code_slots = { .traverse = code_traverse, .size = code_size, .repr = code_repr };

const idem_type idem_code_type = {
    STATIC_TYPE(code, KIND_CODE, idem_code, 3),
    .slots = &code_slots,
    .members = code_members,
};
