/* Code generation: what each file that turns nodes into instructions offers the others.
 *
 * A function that is given a `target` register leaves `top` as it found it, and writes the target only with
 * the last instruction of each path. So the target may be a local that the expression reads, or `top` itself.
 * One that returns a register leaves it reserved if it is a temporary. A statement leaves `top` as it was. */
#ifndef IDEM_COMPILER_GENERATE_H
#define IDEM_COMPILER_GENERATE_H

#include "compiler/emitter.h"
#include "core/native.h"

/* Longer displays and argument lists are built piecemeal, so that their size is not limited by registers. */
enum { MAX_RUN_LENGTH = 24 };
_Static_assert(MAX_RUN_LENGTH + 1 < VARIADIC_TOTAL,
               "the VM must not take a count of arguments for that mark");

typedef enum {
    BLOCK_LOOP,
    BLOCK_CLEANUP,      /* the body of a with, or what a finally clause protects */
    BLOCK_HANDLER,      /* an except clause that binds a name */
    BLOCK_STAR_HANDLER, /* an except* clause */
} idem_block_kind;

/* A construct that break, continue and return cannot simply jump out of. */
typedef struct idem_block {
    struct idem_block *outer;
    uint8_t kind;
    uint8_t exits; /* of a cleanup: a bit for each of break, continue and return that has gone through it */
    /* A loop's first temporary. In a cleanup, the one that holds the value being returned; the next holds why
     * the cleanup runs: None, an exception, or the small int that names an exit. */
    uint16_t base;
    idem_label exit; /* the end of a loop, or the start of a cleanup */
    union {
        struct {
            idem_label next;
            uint16_t body_top; /* the first temporary that `continue` releases */
        };
        idem_value name; /* of a handler */
    };
} idem_block;

/* variables.c */

/* The register of a NAME or STORE that is a plain local; NO_REGISTER for any other node. */
idem_register idem_local_of(idem_emitter *emitter, const idem_node *node);
/* The same, checked to be bound, and only if no := can change it before it is used. */
idem_register idem_borrow_local(idem_emitter *emitter, const idem_node *node);
void idem_load_variable(idem_emitter *emitter, idem_value name, idem_register target);
void idem_store_variable(idem_emitter *emitter, idem_value name, idem_register source);
void idem_delete_variable(idem_emitter *emitter, idem_value name);
/* Deletes it if it is bound. */
void idem_unbind_variable(idem_emitter *emitter, idem_value name);
/* Gives the next register to a parameter. */
void idem_declare_parameter(idem_emitter *emitter, idem_value name);
/* Makes the cells of the current scope, and then the generator if the code is one. */
void idem_emit_prologue(idem_emitter *emitter);
/* Enters and leaves the scope of an inlined comprehension. idem_clear_inline_variables empties its registers.
 */
void idem_enter_inline_scope(idem_emitter *emitter, idem_scope *scope);
void idem_clear_inline_variables(idem_emitter *emitter);
void idem_leave_inline_scope(idem_emitter *emitter);

/* expressions.c */

void idem_evaluate(idem_emitter *emitter, const idem_node *node, idem_register target);
/* Evaluates into a new temporary. */
idem_register idem_push(idem_emitter *emitter, const idem_node *node);
/* The same, but a local serves as it is. */
idem_register idem_operand(idem_emitter *emitter, const idem_node *node);
/* A register that has the same value and may be used up. */
idem_register idem_duplicate(idem_emitter *emitter, idem_register source);
/* target = left op right, where `opcode` is the form for two registers. */
void idem_emit_operator(idem_emitter *emitter, unsigned opcode, idem_register target, idem_register left,
                        const idem_node *right);
/* The object to which the last trailer of a chain applies. */
idem_register idem_chain_object(idem_emitter *emitter, const idem_node *chain);
/* Runs the iterator that is in the top temporary to its end, and leaves its result there. */
void idem_emit_delegation(idem_emitter *emitter);
/* Replaces the top temporary by the result of awaiting it. */
void idem_emit_await(idem_emitter *emitter);
void idem_emit_yield(idem_emitter *emitter, const idem_node *value, idem_register target);
void idem_set_line(idem_emitter *emitter, const idem_node *node);

/* conditions.c */

/* Jumps to the label if the node's truth is `when`. */
void idem_branch(idem_emitter *emitter, const idem_node *node, bool when, idem_label *label);
void idem_evaluate_comparison(idem_emitter *emitter, const idem_node *node, idem_register target);

/* Emits an IF or a CONDITIONAL, each of whose arms is given to `emit_arm` along with `target`. */
typedef void idem_arm_emitter(idem_emitter *emitter, const idem_node *arm, idem_register target);
void idem_emit_choice(idem_emitter *emitter, const idem_node *node, idem_arm_emitter *emit_arm,
                      idem_register target);

/* displays.c */

/* A TUPLE, LIST, SET, DICT or FORMATTED_STRING. */
void idem_evaluate_display(idem_emitter *emitter, const idem_node *node, idem_register target);
bool idem_has_plain_arguments(const idem_node *call);
/* Calls what is in `callable` with the temporaries above it, and then the arguments of the CALL node. After
 * LOAD_METHOD, the arguments must be plain. Leaves `top` at `callable`. */
void idem_emit_call(idem_emitter *emitter, const idem_node *call, idem_register callable, bool is_method,
                    idem_register target);

/* assignments.c */

/* Uses up the source if it is a temporary. */
void idem_store(idem_emitter *emitter, const idem_node *target, idem_register source);
/* Unpacks into `count` new temporaries, of which the one numbered `star`, if there is one, gets a list. */
idem_register idem_push_unpacked(idem_emitter *emitter, idem_register source, size_t count, size_t star);
/* An ASSIGN, AUGMENTED, ANNOTATED or DELETE. */
void idem_emit_assignment(idem_emitter *emitter, const idem_node *statement);

/* loops.c */

void idem_emit_while(idem_emitter *emitter, const idem_node *statement);
void idem_emit_for(idem_emitter *emitter, const idem_node *statement);
idem_register idem_push_comprehension(idem_emitter *emitter, const idem_node *node);

/* blocks.c */

/* Instructions whose exceptions go to one handler. */
typedef struct {
    uint32_t start, end;
    idem_local_set maybe_unbound;
} idem_guard;

void idem_guard_begin(idem_emitter *emitter, idem_guard *guard);
/* Starts the handler for a guard whose `end` is set. Control must not fall into it. */
void idem_guard_catch(idem_emitter *emitter, const idem_guard *guard, idem_register exception);

void idem_enter_block(idem_emitter *emitter, idem_block *block, idem_block_kind kind, idem_register base);
/* A BREAK, CONTINUE or RETURN. */
void idem_emit_exit(idem_emitter *emitter, const idem_node *statement);
/* Returns the value of an expression, or None for NULL. */
void idem_emit_return(idem_emitter *emitter, const idem_node *value);
void idem_emit_try(idem_emitter *emitter, const idem_node *statement);
void idem_emit_with(idem_emitter *emitter, const idem_node *statement);

/* statements.c */

void idem_emit_statement(idem_emitter *emitter, const idem_node *statement);
/* A BLOCK, or NULL. */
void idem_emit_suite(idem_emitter *emitter, const idem_node *suite);

/* definitions.c */

/* A FUNCTION, CLASS or TYPE_ALIAS. */
void idem_emit_definition(idem_emitter *emitter, const idem_node *definition);
idem_register idem_push_lambda(idem_emitter *emitter, const idem_node *lambda);
/* The statements of a module or class: those of the BLOCK, or if that is NULL, those that the parser gives.
 */
void idem_emit_namespace_body(idem_emitter *emitter, const idem_node *suite);

/* The rest is for the full profile. */

/* annotations.c */

/* The docstring that a body's first statement is, without its margin; NULL if it is none. */
idem_value idem_docstring(idem_unit *unit, const idem_node *statement);
/* Pushes a def's __annotate__ function, if it needs one. */
bool idem_push_signature_annotations(idem_emitter *emitter, const idem_node *function);
void idem_emit_variable_annotation(idem_emitter *emitter, const idem_node *statement);
/* Start and finish the __annotate__ of a module or class, if it has annotations. The first comes between the
 * analysis and the emission of each statement. */
void idem_open_variable_annotations(idem_emitter *emitter);
void idem_close_variable_annotations(idem_emitter *emitter);
/* Starts the hidden function of a generic definition, which has the tuple of parameters in its top temporary.
 */
idem_emitter *idem_begin_type_parameters(idem_emitter *parent, const idem_node *parameters, idem_value name);
idem_register idem_push_type_parameters(idem_emitter *emitter, const idem_node *parameters);
/* Pushes a function that evaluates the expression, or None for NULL. */
idem_register idem_push_lazy(idem_emitter *emitter, const idem_node *expression, idem_value name);

/* patterns.c */

void idem_emit_match(idem_emitter *emitter, const idem_node *statement);

#endif
