/* Refuses code that the target could not run. The freezer's compiler knows all of Python, so this is where a
 * feature that a smaller profile lacks gets named. */
#include "freezer/freezer.h"

#include <math.h>

#include "object/containers/sequence.h"
#include "object/containers/set.h"
#include "object/numbers/float.h"
#include "object/text/str.h"
#include "vm/decode.h"
#include "vm/intrinsics.h"

static const char needs_async[] = "async needs the full profile";

/* `is_hashed` says that the value is part of a set, whose table is laid out here and not on the target. */
static const char *constant_problem(const freezer *job, idem_value value, bool is_hashed)
{
    const char *problem = NULL;
    size_t position = 0;
    switch (kind_of(value)) {
    case KIND_OTHER:
        return job->profile != PROFILE_FULL ? "complex numbers need the full profile" : NULL;
    case KIND_ELLIPSIS:
    case KIND_FLOAT:
        if (is_hashed && (value == ELLIPSIS || isnan(float_value(value))))
            return "a constant set cannot be frozen with ... or nan in it";
        return NULL;
    case KIND_TUPLE:
        for (; !problem && position < tuple_count(value); position++)
            problem = constant_problem(job, tuple_items(value)[position], is_hashed);
        return problem;
    case KIND_FROZENSET:
        for (idem_value item; !problem && (item = idem_set_next(value, &position));)
            problem = constant_problem(job, item, true);
        return problem;
    default:
        return NULL;
    }
}

static const char *intrinsic_problem(unsigned which)
{
    if (which >= INTRINSIC_MATCH_SEQUENCE)
        return "sequence, mapping and class patterns need the full profile";
    if (which >= INTRINSIC_TYPE_PARAMETER || which == INTRINSIC_SET_TYPE_PARAMETERS)
        return "type parameters and aliases need the full profile";
    if (which >= INTRINSIC_INTERPOLATION)
        return "t-strings need the full profile";
    if (which >= INTRINSIC_SPLIT_GROUP)
        return "except* needs the full profile";
    return which >= INTRINSIC_AWAITABLE ? needs_async : NULL;
}

static const char *instruction_problem(const freezer *job, const idem_code *code, const uint8_t *instruction)
{
    unsigned opcode = *instruction++;
    if (job->profile == PROFILE_TINY && opcode == OP_BUILD_SET)
        return "the tiny profile has no sets";
    if (job->profile == PROFILE_TINY && opcode == OP_INTRINSIC && instruction[3] == INTRINSIC_IMPORT_STAR)
        return "the tiny profile has no import *";
    if (job->profile != PROFILE_FULL && opcode == OP_INTRINSIC)
        return intrinsic_problem(instruction[3]);
    if (job->profile != PROFILE_FULL && (code->flags & (CODE_COROUTINE | CODE_ASYNC_GENERATOR)))
        return needs_async;
    const char *format = idem_opcode_formats[opcode];
    for (size_t i = 0; i < MAX_OPERANDS && format[i]; i++) {
        if (format[i] == 'k')
            return constant_problem(job, code->constants[read_wide_operand(instruction)], false);
        instruction += format[i] == 'n' || format[i] == 'j' ? 2 : 1;
    }
    return NULL;
}

void check_portability(const freezer *job, const idem_code *code)
{
    for (size_t offset = 0; offset < code->bytecode_size;
         offset += idem_instruction_size(code->bytecode + offset)) {
        const char *problem = instruction_problem(job, code, code->bytecode + offset);
        if (problem)
            fail("%s/%s:%u: error: %s", job->folder, str_data(code->filename),
                 idem_code_line(job->vm, code, offset), problem);
    }
}
