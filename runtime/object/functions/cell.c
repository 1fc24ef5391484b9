/* Cells: the variables that a function shares with those nested in it. */
#include "memory/heap.h"
#include "object/exceptions/exception.h"
#include "object/functions/function.h"

idem_value idem_cell_new(idem_vm *vm, idem_value value)
{
    idem_cell *cell = heap_new_small(vm, KIND_CELL, sizeof *cell);

    if (cell)
        cell->value = idem_retain(value);
    return VALUE(cell);
}

#if IDEM_FULL
static NATIVE(cell_contents)
{
    idem_cell *cell = (idem_cell *)args[0];

    if (!args[1])
        return cell->value ? idem_retain(cell->value) : idem_raise_value_error(vm, "Cell is empty");
    idem_replace(vm, &cell->value, args[1] == UNBOUND ? NULL : idem_retain(args[1]));
    return NONE;
}

static CONSTRUCTOR(cell_construct)
{
    static const idem_signature signature = { .total = 1 };
    idem_value value;

    return idem_bind_arguments(vm, type->name, &signature, args, count, keywords, &value)
               ? idem_cell_new(vm, value)
               : NULL;
}

static const idem_member cell_members[] = {
    WRITABLE_PROPERTY(&idem_cell_type, cell_contents, cell_contents, 0),
    END_OF_MEMBERS,
};
#endif

const idem_type idem_cell_type = {
    STATIC_TYPE(cell, KIND_CELL, idem_cell, 1),
    .slots = &idem_no_slots,
#if IDEM_FULL
    .members = cell_members,
    .construct = cell_construct,
#endif
};
