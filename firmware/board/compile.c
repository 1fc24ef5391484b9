/* The compiler recurses over the source, and an import runs it on top of the C frames of every import that is
 * under way. If that overflows a small stack, those frames wait in the heap while the source is compiled
 * again. So what compiles does not depend on who imports it, and the heap pays only when it has to. */
#include "board/compile.h"

#include "compiler/compiler.h"
#include "hal.h"
#include "memory/heap.h"
#include "object/exceptions/exception.h"

#if !IDEM_FULL && !IDEM_TINY

/* In the heap, like everything that it points to. */
typedef struct {
    idem_vm *vm;
    const char *source;
    size_t size;
    idem_value filename, code;
    idem_compile_mode mode;
    uint32_t frames[];
} attempt;

static void compile(void *argument)
{
    attempt *self = argument;
    self->code = idem_compile_with(self->vm, self->source, self->size, self->filename, self->mode, false);
}

idem_value compile_with_retry(idem_vm *vm, const char *source, size_t size, idem_value filename, int mode)
{
    idem_value code = idem_compile_with(vm, source, size, filename, mode, false);
    /* A collection and a repr() in progress are all that the instance reaches on the stack. */
    if (code || !idem_error_matches(vm, &idem_recursion_error) || vm->collection || vm->reprs_in_progress)
        return code;
    size_t room = sizeof(attempt) + hal_stack_in_use();
    attempt *second = idem_raw_try_resize(vm, NULL, 0, room);
    if (!second)
        return NULL;
    idem_error_restore(vm, NULL);
    *second = (attempt){ vm, source, size, filename, NULL, mode };
    hal_call_on_empty_stack(compile, second, second->frames);
    code = second->code;
    idem_raw_free(vm, second, room);
    return code;
}

#endif
