/* Code objects. They hold no address in their bytecode and are never written to, so they can be const. */
#ifndef IDEM_OBJECT_FUNCTIONS_CODE_H
#define IDEM_OBJECT_FUNCTIONS_CODE_H

#include "core/type.h"

/* The values are those of co_flags. */
enum {
    CODE_FUNCTION = 0x03, /* absent for module and class bodies, whose one argument is their namespace */
    CODE_VAR_POSITIONAL = 0x04,
    CODE_VAR_KEYWORD = 0x08,
    CODE_GENERATOR = 0x20,
    CODE_COROUTINE = 0x80,
    CODE_ITERABLE_COROUTINE = 0x100,
    CODE_ASYNC_GENERATOR = 0x200,
    CODE_DEFERRED = 0x4000,      /* stands in for code that is not compiled yet; see idem_function_code */
    CODE_HAS_DOCSTRING = 0x8000, /* in constants[0]; co_flags has it at 0x4000000 */
};

/* Covers the instructions that start in [start, end). Inner ranges come before outer ones.
 *
 * With a target, it catches: registers from `reg` up are cleared, the exception goes into `reg`, and the
 * code goes on at `target`. With a target of 0, it says that `reg`, if it holds an exception, holds the one
 * being handled; that is all that sys.exception(), a bare raise and __context__ need. */
typedef struct {
    uint32_t start, end;
    uint32_t target : 24;
    uint32_t reg : 8;
} idem_handler;

/* Registers are: positional parameters, keyword-only ones, *args, **kwargs, other locals, temporaries.
 *
 * A compiled code object is one block: this, the values, the handlers, then the bytes. */
typedef struct {
    idem_object head;
    idem_value name, qualified_name, filename;
    /* Owned values: [-1 - i] is co_names[i]; [i] is co_consts[i]; after those, the name of each local
     * register, then of each free variable. */
    const idem_value *constants;
    /* bytecode_size bytes of code; then two bytes for each free variable, saying where the enclosing code
     * has its cell (CAPTURE_*, index); then lines_size bytes of line table. The handlers end where it starts.
     */
    const uint8_t *bytecode;
    uint32_t bytecode_size;
    uint32_t lines_size;
    uint32_t first_line;
    uint16_t name_count, constant_count, handler_count;
    uint16_t flags;
    uint8_t positional_count; /* positional-only ones included */
    uint8_t positional_only_count;
    uint8_t keyword_only_count;
    uint8_t local_count;
    uint8_t register_count; /* at least 1 */
    uint8_t free_count;
    uint8_t simple_arity; /* positional_count if there are no other parameters, or else NOT_SIMPLE */
} idem_code;

enum { CAPTURE_REGISTER, CAPTURE_FREE };
enum { NOT_SIMPLE = 0xFF };

static inline const idem_handler *code_handlers(const idem_code *code)
{
    return (const idem_handler *)(const void *)code->bytecode - code->handler_count;
}

/* Index local_count is the first free variable. */
static inline idem_value code_variable_name(const idem_code *code, size_t index)
{
    return code->constants[code->constant_count + index];
}

/* The line of the instruction that contains the byte at `offset`. */
uint32_t idem_code_line(idem_vm *vm, const idem_code *code, size_t offset);

#endif
