/* The limit of the C stack. */
#include "core/state.h"
#include "object/exceptions/exception.h"
#include "object/text/str.h"

enum {
#if defined(__ARM_ARCH_PROFILE) && __ARM_ARCH_PROFILE == 'M'
    DEFAULT_STACK_SIZE = 4 * 1024,
    /* For what runs after the last check, and an interrupt's frame. `make stack` measures the need. */
    STACK_MARGIN = IDEM_FULL ? 1536 : 960,
#else
    DEFAULT_STACK_SIZE = 256 * 1024,
    STACK_MARGIN = 32 * 1024,
#endif
};

static ALWAYS_INLINE uintptr_t stack_position(void)
{
    return (uintptr_t)__builtin_frame_address(0);
}

size_t idem_least_stack_size(void)
{
    return (size_t)2 * STACK_MARGIN;
}

void idem_measure_stack(idem_vm *vm)
{
    const idem_config *config = &vm->session.config;
    uintptr_t here = stack_position(), lowest = (uintptr_t)config->stack_limit;
    size_t size = config->stack_size ? config->stack_size : DEFAULT_STACK_SIZE;
    if (config->stack && here - (uintptr_t)config->stack < size)
        lowest = (uintptr_t)config->stack;
    else if (!lowest && here > size)
        lowest = here - size;
    vm->stack_limit = lowest + STACK_MARGIN;
}

/* A formatted message would take more stack, and come back here. */
static NOINLINE bool raise_stack_overflow(idem_vm *vm)
{
    idem_value message = idem_str_from_text(vm, "maximum recursion depth exceeded");
    if (message)
        idem_raise_with(vm, &idem_recursion_error, message);
    idem_release(vm, message);
    return false;
}

bool idem_check_stack(idem_vm *vm)
{
    if (UNLIKELY(stack_position() < vm->stack_limit))
        return raise_stack_overflow(vm);
    return draw_budget(vm, 1) || idem_budget_overdrawn(vm) || idem_give_up(vm);
}
