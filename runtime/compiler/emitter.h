/* The emitter builds one code object: its instructions, registers, labels and tables.
 *
 * A local gets its register when it is first needed, so the number of locals is known only at the end. Until
 * then temporaries are numbered from FIRST_TEMPORARY here, and downwards from 255 in the bytecode. */
#ifndef IDEM_COMPILER_EMITTER_H
#define IDEM_COMPILER_EMITTER_H

#include "compiler/scope.h"
#include "vm/decode.h"
#include "vm/intrinsics.h"

typedef unsigned idem_register;
enum { NAMESPACE_REGISTER = 0, MAX_REGISTERS = 255, FIRST_TEMPORARY = 256 };

/* A set of locals. Those numbered too high to have a bit are always checked before they are read. */
typedef uint32_t idem_local_set;

/* All zero is a label that is not placed and that nothing jumps to. */
typedef struct {
    /* Once placed, minus one minus its offset. Before that, the end of the last jump to it, whose operand has
     * the distance back to the previous one. */
    int32_t link;
    idem_local_set maybe_unbound;
} idem_label;

struct idem_emitter {
    idem_unit *unit;
    bool reachable; /* while it is false, instructions are dropped */
    uint8_t temporary_count;
    uint16_t nesting;     /* of compound statements */
    uint16_t guard_depth; /* how many try and with statements are open */
    idem_register top;    /* the first free temporary */
    idem_scope *scope;    /* the innermost: a comprehension's while one is emitted */
    uint32_t line;        /* of the instructions that come next */
    idem_local_set maybe_unbound;
    idem_local_set deletable; /* the locals that some statement unbinds */
    idem_local_set spare;     /* the registers of finished comprehensions */
    struct idem_block *block; /* the innermost construct that break, continue or return must leave */
    idem_emitter *parent;
    idem_vector bytecode, handlers, lines;
    uint32_t polled_offset;      /* every path to the next instruction has spent budget at or after this */
    uint8_t unpolled_calls;      /* since then, at most */
    uint8_t spared_instructions; /* how many more get no poll before them */
    uint32_t noted_offset, noted_line; /* where the line table has got to */
    idem_table constants, names, free_names;
    idem_vector local_names; /* owned */
#if IDEM_FULL
    idem_emitter *annotate; /* of a module or class: its __annotate__, which grows as statements go by */
    uint32_t annotate_constant_end; /* one past the constant that is kept for its code, or 0 */
#endif
    idem_code code; /* the names, flags and parameter counts of the result */
};

static inline bool is_temporary(idem_register reg)
{
    return reg >= FIRST_TEMPORARY;
}

static inline uint32_t next_offset(const idem_emitter *emitter)
{
    return emitter->bytecode.size;
}

static inline idem_local_set local_bit(idem_register reg)
{
    return reg < 8 * sizeof(idem_local_set) ? (idem_local_set)1 << reg : 0;
}

/* emitter.c */

/* Operands follow the opcode's format: an idem_register or a byte as unsigned, a constant or a name as a
 * borrowed idem_value, and a jump as an idem_label *. Merges constants and mangles names. */
void idem_emit(idem_emitter *emitter, unsigned opcode, ...);

void idem_place(idem_emitter *emitter, idem_label *label);
/* Makes the following code a place that control may come to at any time after a point where the given locals
 * might be unbound: the start of a loop's body, or of a handler. */
void idem_resume_flow(idem_emitter *emitter, bool reachable, idem_local_set maybe_unbound);

idem_register idem_reserve(idem_emitter *emitter);
idem_register idem_new_local(idem_emitter *emitter, idem_value name);
/* Uses up the source if it is a temporary. */
void idem_emit_move(idem_emitter *emitter, idem_register target, idem_register source);
/* Releases the temporaries from `first` up, which stay reserved. */
void idem_emit_clear_from(idem_emitter *emitter, idem_register first);

/* These put a value in a new temporary, and return it. The last two use up the temporaries from `first`. */
idem_register idem_push_constant(idem_emitter *emitter, idem_value constant);
idem_register idem_push_taken(idem_emitter *emitter, idem_value constant); /* NULL fails the unit */
idem_register idem_push_copy(idem_emitter *emitter, idem_register source);
idem_register idem_push_built(idem_emitter *emitter, unsigned opcode, idem_register first);
idem_register idem_push_intrinsic(idem_emitter *emitter, idem_intrinsic_id which, idem_register first);
/* An intrinsic whose result is not wanted. */
void idem_emit_intrinsic(idem_emitter *emitter, idem_intrinsic_id which, idem_register first);

/* Adds a row to the exception table; see idem_handler. */
void idem_add_handler(idem_emitter *emitter, uint32_t start, uint32_t end, uint32_t target,
                      idem_register reg);

/* assembly.c */

/* Starts the code for a claimed scope, and takes the scope. Returns NULL if the unit has failed, as it has if
 * scope is NULL. `name` is borrowed, and the parent is NULL for a module. */
idem_emitter *idem_emitter_begin(idem_emitter *parent, idem_scope *scope, idem_value name);
/* Frees the emitter and its scope, and returns the code; NULL if the unit has failed. */
idem_value idem_emitter_finish(idem_emitter *emitter);
/* The number of the function's cell for a name that an outer function owns. */
unsigned idem_free_variable(idem_emitter *emitter, idem_value name);
/* Finishes an emitter, which may be NULL, and has its parent make the function in a new temporary. */
idem_register idem_push_function(idem_emitter *parent, idem_emitter *emitter);

#endif
