/* Writes objects as C initialisers, which are the same for every word size.
 *
 * Invariant: an object is defined once, and before the first that refers to it. No byte of a string or a file
 * name reaches the output outside a string literal, except in the name of a symbol made of word characters.
 */
#include "freezer/freezer.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#include "object/containers/sequence.h"
#include "object/containers/set_table.h"
#include "object/numbers/float.h"
#include "object/numbers/int.h"
#include "object/text/str.h"

enum { BYTES_PER_LINE = 24 };

static void define(freezer *job, idem_value value);

static bool is_word_byte(char byte)
{
    return (uint8_t)byte < 0x80 && idem_is_identifier_character((uint8_t)byte, false);
}

static bool is_word(idem_value text)
{
    size_t size = 0;
    while (is_word_byte(str_data(text)[size]))
        size++;
    return size == str_size(text);
}

/* Whether a string goes in a name table. The library has no table of its own, and so no names but words. */
static bool is_name(const freezer *job, idem_value value)
{
    return is_str(value) && has_flag(value, STR_INTERNED) && (!job->is_library || is_word(value));
}

/* A word has the symbol that the runtime would give it, so the linker makes one object of the two. */
static void write_name_symbol(FILE *out, idem_value name)
{
    if (is_word(name)) {
        fprintf(out, "idem_name_%s", str_data(name));
        return;
    }
    fputs("idem_text_", out);
    for (size_t i = 0; i < str_size(name); i++)
        fprintf(out, "%02x", (uint8_t)str_data(name)[i]);
}

/* Writes a reference to one of the objects that every runtime has, if `out` is not NULL. Returns false for
 * any other object. */
static bool write_if_shared(FILE *out, idem_value value)
{
    const char *format = NULL, *cursor = is_str(value) ? str_data(value) : NULL;
    int index = 0;
    switch (kind_of(value)) {
    case KIND_NONE:
    case KIND_ELLIPSIS:
        format = value == NONE ? "NONE" : "ELLIPSIS";
        break;
    case KIND_BOOL:
        format = int_value(value) ? "TRUE_VALUE" : "FALSE_VALUE";
        break;
    case KIND_INT:
        index = int_value(value);
        format = index >= SMALL_INT_MIN && index <= SMALL_INT_MAX ? "SMALL_INT(%d)" : NULL;
        break;
    case KIND_TUPLE:
        format = tuple_count(value) == 0 ? "EMPTY_TUPLE" : NULL;
        break;
    case KIND_BYTES:
        index = (uint8_t)str_data(value)[0];
        format = str_size(value) == 0   ? "EMPTY_BYTES"
                 : str_size(value) == 1 ? "VALUE(&idem_single_bytes[%d])"
                                        : NULL;
        break;
    case KIND_STR:
        if (str_size(value) == 0)
            format = "EMPTY_STR";
        else if (idem_str_length(value) == 1 && (index = (int)idem_utf8_next(&cursor)) <= UINT8_MAX)
            format = "VALUE(&idem_latin1_strs[%d])";
        break;
    default:
        break;
    }
    if (format && out)
        fprintf(out, format, index);
    return format;
}

/* Writes a reference to an object that has been defined, and a comma. */
static void write_reference(freezer *job, idem_value value)
{
    if (!value) {
        fputs("NULL", job->out);
    } else if (!write_if_shared(job->out, value)) {
        fputs("VALUE(&", job->out);
        if (is_name(job, value))
            write_name_symbol(job->out, value);
        else
            fprintf(job->out, "object_%d", idem_table_find(&job->pool, &job->objects, value));
        fputc(')', job->out);
    }
    fputs(", ", job->out);
}

static void write_references(freezer *job, const idem_value *values, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        fputs("\n        ", job->out);
        write_reference(job, values[i]);
    }
}

/* Exchanges each value for the one object that stands for it in the whole image, and defines that. */
static void define_all(freezer *job, idem_value *values, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (!values[i])
            continue;
        /* The tiny profile has no sets, but one that is only searched or iterated over can be a tuple. */
        if (kind_of(values[i]) == KIND_FROZENSET && job->profile == PROFILE_TINY)
            values[i] = idem_tuple_from_iterable(job->vm, values[i]);
        require(job, values[i]);
        /* Merging a set would lay its table out anew, and so change its order. */
        if (!is_name(job, values[i]) && kind_of(values[i]) != KIND_FROZENSET)
            values[i] = idem_unit_merge(&job->pool, values[i]);
        require(job, values[i]);
        define(job, values[i]);
    }
}

/* What follows the text, such as the index of a long non-ASCII str, is copied with it. */
static void write_text_initialiser(FILE *out, idem_value text, bool is_interned)
{
    fprintf(out, " = { STATIC_HEAD(%s%s%s), %#" PRIx32 ", %zu, { \"",
            is_str(text) ? "KIND_STR" : "KIND_BYTES", has_flag(text, STR_ASCII) ? " | STR_ASCII" : "",
            is_interned ? " | STR_INTERNED" : "", idem_str_hash(text), str_size(text));
    size_t size = idem_object_size(text) - offsetof(idem_str, data);
    if (size == str_size(text) + 1)
        size--;
    for (size_t i = 0; i < size; i++) {
        char byte = str_data(text)[i];
        fprintf(out, is_word_byte(byte) || byte == ' ' || byte == '.' ? "%c" : "\\%03o", (uint8_t)byte);
    }
    fputs("\" } };\n", out);
}

static void define_name(freezer *job, idem_value name)
{
    if (job->is_library || idem_table_find(&job->pool, &job->names, name) >= 0)
        return;
    require(job, idem_table_append(&job->pool, &job->names, name) >= 0);
    fputs("__attribute__((weak)) const idem_str ", job->out);
    write_name_symbol(job->out, name);
    write_text_initialiser(job->out, name, true);
}

static void write_double(FILE *out, double number)
{
    if (isfinite(number))
        fprintf(out, "%a, ", number);
    else
        fprintf(out, "%s__builtin_%s, ", signbit(number) ? "-" : "", isinf(number) ? "inf()" : "nan(\"\")");
}

static void write_big_int(FILE *out, int number, const idem_big_int *integer)
{
    fprintf(out, "static const idem_big_int object_%d = { STATIC_HEAD(KIND_BIG_INT%s), %" PRIu32 ", { ",
            number, has_flag(integer, BIG_INT_NEGATIVE) ? " | BIG_INT_NEGATIVE" : "", integer->count);
    for (size_t i = 0; i < integer->count; i++)
        fprintf(out, "%#" PRIx32 ", ", integer->digits[i]);
    fputs("} };\n", out);
}

static void write_frozenset(freezer *job, int number, const idem_set *set)
{
    FILE *out = job->out;
    bool has_hashes = has_flag(set, TABLE_HAS_HASHES);
    fprintf(out, "static const struct { idem_value keys[%" PRIu32 "]; ", set->slots);
    if (has_hashes)
        fprintf(out, "int32_t hashes[%" PRIu32 "]; ", set->slots);
    fprintf(out, "} table_%d = {\n    {", number);
    write_references(job, set->keys, set->slots);
    fputs(has_hashes ? "},\n    { " : "", out);
    for (size_t i = 0; has_hashes && i < set->slots; i++)
        fprintf(out, "%" PRId32 ", ", set->keys[i] ? ((const int32_t *)(set->keys + set->slots))[i] : 0);
    fprintf(out,
            "}\n};\nstatic const idem_set object_%d = { STATIC_HEAD(KIND_FROZENSET%s), .count = %" PRIu32
            ", .filled = %" PRIu32 ", .slots = %" PRIu32 ", .keys = (idem_value *)table_%d.keys };\n",
            number, has_hashes ? " | TABLE_HAS_HASHES" : "", set->count, set->filled, set->slots, number);
}

static size_t value_count(const idem_code *code)
{
    return (size_t)code->name_count + code->constant_count + code->local_count + code->free_count;
}

static void write_code_fields(freezer *job, int number, const idem_code *code)
{
    fputs("    { STATIC_HEAD(KIND_CODE), ", job->out);
    write_reference(job, code->name);
    write_reference(job, code->qualified_name);
    write_reference(job, code->filename);
    fprintf(job->out, "\n      .constants = object_%d.values + %u, .bytecode = object_%d.bytes,\n     ",
            number, code->name_count, number);
#define WRITE_FIELD(field) fprintf(job->out, " ." #field " = %u,", (unsigned)code->field)
    WRITE_FIELD(bytecode_size);
    WRITE_FIELD(lines_size);
    WRITE_FIELD(first_line);
    WRITE_FIELD(name_count);
    WRITE_FIELD(constant_count);
    WRITE_FIELD(handler_count);
    WRITE_FIELD(flags);
    WRITE_FIELD(positional_count);
    WRITE_FIELD(positional_only_count);
    WRITE_FIELD(keyword_only_count);
    WRITE_FIELD(local_count);
    WRITE_FIELD(register_count);
    WRITE_FIELD(free_count);
    WRITE_FIELD(simple_arity);
#undef WRITE_FIELD
    fputs(" },\n", job->out);
}

/* One block, laid out as the compiler lays it out in the heap. */
static void write_code(freezer *job, int number, const idem_code *code)
{
    FILE *out = job->out;
    size_t size = code->bytecode_size + 2 * (size_t)code->free_count + code->lines_size;
    fprintf(out, "static const struct { idem_code code; idem_value values[%zu]; ", value_count(code));
    if (code->handler_count)
        fprintf(out, "idem_handler handlers[%u]; ", code->handler_count);
    fprintf(out, "uint8_t bytes[%zu]; } object_%d = {\n", size, number);
    write_code_fields(job, number, code);
    fputs("    {", out);
    write_references(job, code->constants - code->name_count, value_count(code));
    fputs(code->handler_count ? "},\n    { " : "", out);
    for (const idem_handler *row = code_handlers(code); row < code_handlers(code) + code->handler_count;
         row++)
        fprintf(out, "{ %" PRIu32 ", %" PRIu32 ", %u, %u }, ", row->start, row->end, (unsigned)row->target,
                (unsigned)row->reg);
    fputs("},\n    {", out);
    for (size_t i = 0; i < size; i++)
        fprintf(out, "%s%u,", i % BYTES_PER_LINE ? " " : "\n        ", code->bytecode[i]);
    fputs(" }\n};\n", out);
}

/* Drops the names that only messages and introspection use: the qualified one, and those of the locals that
 * are not parameters. A class keeps its qualified name, which is a constant of its body. */
static void forget_rare_names(idem_code *code)
{
    code->qualified_name = idem_retain(code->name);
    idem_value *names = (idem_value *)code->constants + code->constant_count;
    size_t parameters = (size_t)code->positional_count + code->keyword_only_count +
                        ((code->flags & CODE_VAR_POSITIONAL) != 0) + ((code->flags & CODE_VAR_KEYWORD) != 0);
    for (size_t i = parameters; i < code->local_count; i++)
        names[i] = VALUE(&idem_latin1_strs['_']);
}

static void define_parts(freezer *job, idem_value value)
{
    if (kind_of(value) == KIND_TUPLE) {
        define_all(job, tuple_items(value), tuple_count(value));
    } else if (kind_of(value) == KIND_SLICE) {
        define_all(job, &((idem_slice *)value)->start, 3);
    } else if (kind_of(value) == KIND_FROZENSET) {
        define_all(job, as_set(value)->keys, as_set(value)->slots);
    } else if (kind_of(value) == KIND_CODE) {
        idem_code *code = (idem_code *)value;
        check_portability(job, code);
        if (job->is_library)
            forget_rare_names(code);
        define_all(job, &code->name, 3);
        define_all(job, (idem_value *)code->constants - code->name_count, value_count(code));
    }
}

static void write_object(freezer *job, int number, idem_value value)
{
    FILE *out = job->out;
    switch (kind_of(value)) {
    case KIND_STR:
    case KIND_BYTES:
        fprintf(out, "static const idem_str object_%d", number);
        write_text_initialiser(out, value, false);
        return;
    case KIND_BIG_INT:
        write_big_int(out, number, (const idem_big_int *)value);
        return;
    case KIND_FROZENSET:
        write_frozenset(job, number, as_set(value));
        return;
    case KIND_CODE:
        write_code(job, number, (const idem_code *)value);
        return;
    case KIND_INT:
        fprintf(out, "static const idem_int object_%d = { STATIC_HEAD(KIND_INT), %" PRId32 " ", number,
                int_value(value));
        break;
    case KIND_FLOAT:
        fprintf(out, "static const idem_float object_%d = { STATIC_HEAD(KIND_FLOAT), ", number);
        write_double(out, float_value(value));
        break;
    case KIND_TUPLE:
        fprintf(out, "static const idem_tuple object_%d = { STATIC_HEAD(KIND_TUPLE), %zu, {", number,
                tuple_count(value));
        write_references(job, tuple_items(value), tuple_count(value));
        fputs("} ", out);
        break;
    case KIND_SLICE:
        fprintf(out, "static const idem_slice object_%d = { STATIC_HEAD(KIND_SLICE),", number);
        write_references(job, &((const idem_slice *)value)->start, 3);
        break;
    default:
        fprintf(out,
                "static const idem_complex object_%d = { { STATIC_HEAD(KIND_OTHER), &idem_complex_type }, ",
                number);
        write_double(out, ((const idem_complex *)value)->real);
        write_double(out, ((const idem_complex *)value)->imaginary);
        break;
    }
    fputs("};\n", out);
}

static void define(freezer *job, idem_value value)
{
    if (write_if_shared(NULL, value))
        return;
    if (is_name(job, value)) {
        define_name(job, value);
    } else if (idem_table_find(&job->pool, &job->objects, value) < 0) {
        define_parts(job, value);
        int number = idem_table_append(&job->pool, &job->objects, value);
        require(job, number >= 0);
        write_object(job, number, value);
    }
}

void write_prelude(const freezer *job)
{
    static const char *const conditions[] = { "!IDEM_FULL", "IDEM_TINY", "0" };
    fprintf(job->out,
            "/* Generated by idem-freeze " IDEM_VERSION ". */\n#include \"idem_frozen.h\"\n\n"
            "#if IDEM_VERSION_MAJOR != %d || IDEM_VERSION_MINOR != %d || IDEM_VERSION_PATCH != %d || %s\n"
            "#error This was frozen for another version or profile of Idem. Run idem-freeze again, with "
            "--profile.\n#endif\n\n",
            IDEM_VERSION_MAJOR, IDEM_VERSION_MINOR, IDEM_VERSION_PATCH, conditions[job->profile]);
}

void write_module(freezer *job, idem_value code)
{
    define(job, code);
    require(job, idem_table_append(&job->pool, &job->modules, code) >= 0);
}

static int order_by_hash(const void *left, const void *right)
{
    idem_value first = *(const idem_value *)left, second = *(const idem_value *)right;
    uint32_t first_hash = idem_str_hash(first), second_hash = idem_str_hash(second);
    return first_hash == second_hash ? idem_str_order(first, second) : first_hash < second_hash ? -1 : 1;
}

void write_image(freezer *job, const char *symbol)
{
    FILE *out = job->out;
    fputs("\nstatic const idem_code *const frozen_modules[] = {\n", out);
    for (size_t i = 0; i < table_count(&job->modules); i++)
        fprintf(out, "    &object_%d.code,\n",
                idem_table_find(&job->pool, &job->objects, table_values(&job->modules)[i]));
    fputs("    NULL,\n};\nstatic const idem_str *const frozen_names[] = {\n", out);

    size_t count = table_count(&job->names);
    if (count)
        qsort(table_values(&job->names), count, sizeof(idem_value), order_by_hash);
    for (size_t i = 0; i < count; i++) {
        fputs("    &", out);
        write_name_symbol(out, table_values(&job->names)[i]);
        fputs(",\n", out);
    }
    fprintf(out, "    NULL,\n};\nconst idem_frozen %s = { frozen_modules, { frozen_names, %zu } };\n", symbol,
            count);
}
