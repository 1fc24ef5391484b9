/* Compiles packed modules a function at a time, so that only the functions that run take heap.
 *
 * On import, the body of each outermost function is replaced by `return ...`, and the code that comes of it
 * becomes an empty stand-in. A call expands that part of the module again and compiles the function alone.
 * When memory is short, the code of functions that are not running turns back into stand-ins.
 *
 * This relies on tools/minify.py: a statement takes one line, and every line ends with a newline. */
#include "modules/import/packed.h"

#if IDEM_FULL

#include "compiler/compiler.h"
#include "memory/heap.h"
#include "modules/import/deferred.h"
#include "object/functions/function.h"
#include "object/text/str.h"
#include "vm/opcodes.h"
#include "vm/vm.h"

/* A shorter body takes hardly more heap than its stand-in. */
enum { LEAST_DEFERRED_BODY = 28 };

/* In the header of code that has replaced a stand-in. */
enum { CODE_ON_DEMAND = FLAG_OWN_2 };
/* A mark for shedding. Code has no finaliser, so the bit is free. */
enum { CODE_HAS_FRAME = FLAG_FINALISED };

typedef struct {
    char *start, *end;
} span;

static bool starts_with(span text, const char *word)
{
    size_t size = strlen(word);
    return (size_t)(text.end - text.start) >= size && memcmp(text.start, word, size) == 0;
}

static char *after_line(char *line)
{
    while (*line++ != '\n')
        continue;
    return line;
}

static size_t indentation(const char *line)
{
    size_t count = 0;
    while (line[count] == ' ')
        count++;
    return count;
}

/* The end of the function whose header is the first line of the text; NULL if that line is not one. */
static char *function_end(span text)
{
    size_t depth = indentation(text.start);
    span words = { text.start + depth, text.end };
    if (!starts_with(words, "def ") && !starts_with(words, "async def "))
        return NULL;
    char *line = after_line(text.start);
    while (line < text.end && (*line == '\n' || indentation(line) > depth))
        line = after_line(line);
    return line;
}

static char *write_unchanged(char *out, span text)
{
    size_t size = (size_t)(text.end - text.start);
    return (char *)memmove(out, text.start, size) + size;
}

/* Writes the stand-in for a function, on as many lines, and returns the end of it. `out` may be the start of
 * the function itself. Only parameters with defaults are kept, since those are evaluated on import. */
static char *write_stand_in(char *out, span function)
{
    char *body = after_line(function.start);
    size_t header_size = (size_t)(body - 1 - function.start), lines = 1, body_size = 0;
    bool has_class_cell = false;
    for (span rest = { body, function.end }; rest.start < rest.end; rest.start++) {
        *(*rest.start == '\n' ? &lines : &body_size) += 1;
        has_class_cell |= *rest.start == 's' && starts_with(rest, "super()");
    }
    if (body_size < LEAST_DEFERRED_BODY)
        return write_unchanged(out, function);

    size_t depth = indentation(function.start), skipped = function.start[depth] == 'a' ? strlen("async ") : 0;
    header_size -= skipped;
    memmove(out, function.start + skipped, header_size);
    memset(out, ' ', depth);
    const char *ending = "):return...;super";
    size_t ending_size = strlen(ending) - (has_class_cell ? 0 : strlen(";super"));
    out = memchr(out, '=', header_size) ? out + header_size - strlen("):")
                                        : (char *)memchr(out, '(', header_size) + 1;
    memcpy(out, ending, ending_size);
    memset(out + ending_size, '\n', lines);
    return out + ending_size + lines;
}

/* Shortens the text in place. */
static bool defer_functions(idem_vm *vm, span *text)
{
    span rest = *text;
    for (text->end = text->start; rest.start < rest.end;) {
        span piece = { rest.start, function_end(rest) };
        if (piece.end) {
            text->end = write_stand_in(text->end, piece);
        } else {
            piece.end = after_line(piece.start);
            text->end = write_unchanged(text->end, piece);
        }
        rest.start = piece.end;
        if (!spend(vm, (int32_t)(piece.end - piece.start) / 2))
            return false;
    }
    return true;
}

/* Keeps only the function's name, place and cell, and gives back the rest of the block. */
static void make_stand_in(idem_vm *vm, idem_code *code)
{
    size_t size = idem_object_size(VALUE(code));
    const uint8_t *capture = code->bytecode + code->bytecode_size;
    idem_value *values = (idem_value *)code->constants - code->name_count;
    idem_release_all(vm, values, (size_t)code->name_count + code->constant_count + code->local_count);

    uint8_t *bytecode = (uint8_t *)(values + code->free_count);
    if (code->free_count)
        values[0] = NAME(__class__);
    memmove(bytecode + 1, capture, 2 * (size_t)code->free_count);
    bytecode[0] = OP_RAISE_HANDLED; /* never run */
    *code = (idem_code){ { .header = code->head.header & ~(uint32_t)CODE_ON_DEMAND },
                         code->name,
                         code->qualified_name,
                         code->filename,
                         .constants = values,
                         .bytecode = bytecode,
                         .bytecode_size = 1,
                         .first_line = code->first_line,
                         .flags = CODE_FUNCTION | CODE_DEFERRED,
                         .free_count = code->free_count,
                         .simple_arity = NOT_SIMPLE };
    idem_heap_resize_in_place(vm, code, size, idem_object_size(VALUE(code)));
}

/* Recurses less deeply than the compiler just has. */
static void mark_as_library(idem_vm *vm, idem_code *code, bool has_stand_ins)
{
    code->head.header |= CODE_OF_LIBRARY;
    idem_replace(vm, &code->qualified_name, idem_retain(code->name));
    if (has_stand_ins && code->bytecode[0] == OP_RETURN_CONST && code->constants[0] == ELLIPSIS)
        make_stand_in(vm, code);
    for (size_t i = 0; i < code->constant_count; i++)
        if (kind_of(code->constants[i]) == KIND_CODE)
            mark_as_library(vm, (idem_code *)code->constants[i], has_stand_ins);
}

static idem_value compile(idem_vm *vm, span text, idem_value filename, bool has_stand_ins)
{
    idem_value code =
        idem_compile_with(vm, text.start, (size_t)(text.end - text.start), filename, COMPILE_EXEC, false);
    if (code)
        mark_as_library(vm, (idem_code *)code, has_stand_ins);
    return code;
}

idem_value idem_packed_compile(idem_vm *vm, const char *module)
{
    /* What a module makes lasts. Filling the holes that shedding leaves keeps the rest of the heap in one
     * piece, and there are too few imports for this to thrash. */
    if (idem_heap_used(vm) > vm->heap.granules * GRANULE / 2 &&
        !idem_shed_library_code(vm, idem_heap_search_on))
        return NULL;

    idem_value filename = idem_str_from_text(vm, module), code = NULL;
    char *text = NULL;
    size_t size = 0;
    const char *part = module;
    for (; filename && part; part = idem_packed_next_part(part)) {
        size_t room = size + idem_packed_size(part);
        char *grown = idem_raw_resize(vm, text, size, room);
        if (!grown)
            break;
        text = grown;
        span added = { text + size, text + room };
        bool is_added = idem_packed_expand(vm, part, added.start) && defer_functions(vm, &added);
        size = is_added ? (size_t)(added.end - text) : room;
        if (!is_added)
            break;
        idem_raw_resize(vm, text, room, size);
    }
    if (!part)
        code = compile(vm, (span){ text, text + size }, filename, true);
    idem_raw_free(vm, text, size);
    idem_release(vm, filename);
    return code;
}

/* Compiles a unit that has only the function for which the code stands in, on its own lines. A method stays
 * in a class, for the sake of super(). */
static idem_value compile_alone(idem_vm *vm, const idem_code *stand_in)
{
    static const char header[] = "class _:";
    const char *part = idem_packed_next(NULL);
    while (!idem_str_equals_text(stand_in->filename, part))
        part = idem_packed_next(part);
    size_t lines_before = 0;
    for (; lines_before + idem_packed_lines(part) < stand_in->first_line; part = idem_packed_next_part(part))
        lines_before += idem_packed_lines(part);

    size_t margin = sizeof header + lines_before, size = margin + idem_packed_size(part);
    char *block = idem_raw_new(vm, size);
    idem_value unit = NULL;
    if (block && idem_packed_expand(vm, part, block + margin)) {
        span text = { block + margin, block + size };
        for (; lines_before + 1 < stand_in->first_line || !function_end(text); lines_before++)
            text.start = after_line(text.start);
        span alone = { text.start - lines_before, function_end(text) };
        memset(alone.start, '\n', lines_before);
        if (*text.start == ' ')
            alone.start = memcpy(alone.start - strlen(header), header, strlen(header));
        unit = compile(vm, alone, stand_in->filename, false);
    }
    idem_raw_free(vm, block, size);
    return unit;
}

/* The one function of a unit, which may be in a class, and may come after lambdas that are its defaults. */
static const idem_code *only_function(const idem_code *code)
{
    while (!(code->flags & CODE_FUNCTION)) {
        const idem_value *constant = code->constants;
        while (kind_of(*constant) != KIND_CODE || str_data(((const idem_code *)*constant)->name)[0] == '<')
            constant++;
        code = (const idem_code *)*constant;
    }
    return code;
}

const idem_code *idem_function_code(idem_vm *vm, idem_value value)
{
    idem_function *function = (idem_function *)value;
    if (!(function->code->flags & CODE_DEFERRED))
        return function->code;
    idem_value unit = compile_alone(vm, function->code);
    if (!unit)
        return NULL;
    idem_value code = VALUE(only_function((const idem_code *)unit));
    IDEM_ASSERT(((const idem_code *)code)->free_count == function->code->free_count);
    code->header |= CODE_ON_DEMAND;
    vm->has_compiled_on_demand = true;
    idem_replace(vm, (idem_value *)&function->code, idem_retain(code));
    idem_release(vm, unit);
    return function->code;
}

bool idem_shed_library_code(idem_vm *vm, idem_value (*next_object)(idem_vm *vm, const void *previous))
{
    /* If a pass is stopped, a mark may stay, which only spares that code once more. */
    for (int is_marking = 1; is_marking >= 0; is_marking--) {
        idem_value pending = vm->exception;
        for (idem_value block = NULL; (block = next_object(vm, block));) {
            if (kind_of(block) != (is_marking ? KIND_FRAME : KIND_FUNCTION))
                continue;
            const idem_function *function = is_marking ? ((idem_frame *)block)->function : (void *)block;
            idem_value code = function ? VALUE(function->code) : NULL;
            if (!code || !has_flag(code, CODE_ON_DEMAND))
                continue;
            if (is_marking)
                code->header |= CODE_HAS_FRAME;
            else if (has_flag(code, CODE_HAS_FRAME))
                code->header &= ~(uint32_t)CODE_HAS_FRAME;
            else if (is_solely_owned(code))
                make_stand_in(vm, (idem_code *)code);
        }
        if (vm->exception != pending)
            return false;
    }
    return true;
}

#endif
