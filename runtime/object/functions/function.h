/* Python functions, their cells, and bound methods. */
#ifndef IDEM_OBJECT_FUNCTIONS_FUNCTION_H
#define IDEM_OBJECT_FUNCTIONS_FUNCTION_H

#include "object/functions/code.h"

typedef struct {
    idem_object head;
    idem_value value; /* NULL while empty */
} idem_cell;

typedef struct {
    idem_object head;
    idem_value dict; /* or NULL */
    const idem_code *code;
    idem_value globals;
    idem_value defaults; /* a tuple, or NULL */
    idem_value details;  /* NULL, or a dict of what few functions have: __kwdefaults__, __annotate__... */
    idem_value cells[];  /* code->free_count of them */
} idem_function;

typedef struct {
    idem_object head;
    idem_value function; /* any callable, a native method row included */
    idem_value self;
} idem_bound_method;

/* The cells are NULL, for the caller to fill. */
idem_function *idem_function_new(idem_vm *vm, const idem_code *code, idem_value globals);
/* Sets __defaults__, __kwdefaults__, __annotate__ or __type_params__, unchecked. */
bool idem_function_set_detail(idem_vm *vm, idem_function *function, idem_value name, idem_value value);
/* Only in the full profile. The dict that the __annotate__ of a function, class or module gives; an empty one
 * for NULL or None. */
idem_value idem_call_annotate(idem_vm *vm, idem_value annotate);
/* Borrowed. */
idem_value idem_function_name(idem_vm *vm, const idem_function *function);
idem_value idem_function_qualified_name(idem_vm *vm, const idem_function *function);
/* value may be NULL. */
idem_value idem_cell_new(idem_vm *vm, idem_value value);
idem_value idem_bound_method_new(idem_vm *vm, idem_value function, idem_value self);

#endif
