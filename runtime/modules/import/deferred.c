/* Compiles packed modules a function at a time, so that only the functions that run take heap.
 *
 * On import, the body of each outermost function is replaced by `return ...`, and the code that comes of it
 * is marked CODE_DEFERRED. The first call expands the module's text again and compiles that function alone.
 * Both rely on tools/minify.py: a statement takes one line, and every line ends with a newline. */
#include "modules/import/packed.h"

#if IDEM_FULL

#include "compiler/compiler.h"
#include "memory/heap.h"
#include "object/functions/function.h"
#include "object/text/str.h"
#include "vm/opcodes.h"

/* A shorter body takes hardly more heap than its stand-in. */
enum { LEAST_DEFERRED_BODY = 28 };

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

/* Shortens a module's text in place. */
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

/* Cuts a module's text down, in place, to the function that starts on or after the line. It keeps its line
 * numbers, and a method stays in a class, for the sake of super(). */
static bool isolate_function(idem_vm *vm, span *text, uint32_t first_line)
{
    static const char header[] = "class _:";
    size_t lines_before = 0;
    char *start = text->start, *end;
    for (; lines_before + 1 < first_line || !(end = function_end((span){ start, text->end }));
         lines_before++) {
        if (!spend(vm, 3))
            return false;
        start = after_line(start);
    }
    *text = (span){ memset(start - lines_before, '\n', lines_before), end };
    if (*start == ' ')
        text->start = memcpy(text->start - (sizeof header - 1), header, sizeof header - 1);
    return true;
}

/* Recurses less deeply than the compiler just has. */
static void mark_as_library(idem_vm *vm, idem_code *code, bool has_stand_ins)
{
    code->head.header |= CODE_OF_LIBRARY;
    idem_replace(vm, &code->qualified_name, idem_retain(code->name));
    if (has_stand_ins && code->bytecode[0] == OP_RETURN_CONST && code->constants[0] == ELLIPSIS) {
        code->flags |= CODE_DEFERRED;
        code->simple_arity = NOT_SIMPLE;
    }
    for (size_t i = 0; i < code->constant_count; i++)
        if (kind_of(code->constants[i]) == KIND_CODE)
            mark_as_library(vm, (idem_code *)code->constants[i], has_stand_ins);
}

/* Compiles the function at a line of the module, or with a line of 0 the module. */
static idem_value compile_part(idem_vm *vm, const char *module, idem_value filename, uint32_t line)
{
    size_t size;
    char *text = idem_packed_text(vm, module, &size);
    if (!text)
        return NULL;
    span part = { text, text + size };
    idem_value code = NULL;
    if (line ? isolate_function(vm, &part, line) : defer_functions(vm, &part))
        code =
            idem_compile_with(vm, part.start, (size_t)(part.end - part.start), filename, COMPILE_EXEC, false);
    idem_raw_free(vm, text, size);
    if (code)
        mark_as_library(vm, (idem_code *)code, line == 0);
    return code;
}

idem_value idem_packed_compile(idem_vm *vm, const char *module)
{
    idem_value filename = idem_str_from_text(vm, module);
    idem_value code = filename ? compile_part(vm, module, filename, 0) : NULL;
    idem_release(vm, filename);
    return code;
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
    const idem_code *stand_in = function->code;
    if (!(stand_in->flags & CODE_DEFERRED))
        return stand_in;

    const char *module = idem_packed_next(NULL);
    while (!idem_str_equals_text(stand_in->filename, module))
        module = idem_packed_next(module);
    idem_value unit = compile_part(vm, module, stand_in->filename, stand_in->first_line);
    if (!unit)
        return NULL;
    const idem_code *code = only_function((const idem_code *)unit);
    IDEM_ASSERT(code->free_count == stand_in->free_count);
    idem_replace(vm, (idem_value *)&function->code, idem_retain(code));
    idem_release(vm, unit);
    return code;
}

#endif
