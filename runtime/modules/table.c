/* The modules that are built in. Defining IDEM_OMIT_x as 1 leaves x out, and the linker then drops its code.
 */
#include "modules/table.h"

#include "core/state.h"
#include "object/functions/module.h"
#include "object/text/str.h"

#define MODULE(name) extern const idem_module idem_##name##_module;
#include "modules/table.inc"
#undef MODULE

/* A switch that is defined as 1 pastes into OMITTED_1, whose comma moves the NULL into second place. */
#define OMITTED_1 unused,
#define SECOND(first, second, ...) second
#define SECOND_OF(...) SECOND(__VA_ARGS__, unused)
#define PASTE_SWITCH(value, module) SECOND_OF(OMITTED_##value NULL, module)
#define UNLESS_OMITTED(value, module) PASTE_SWITCH(value, module)

static const idem_module *const builtin_modules[] = {
    &idem_builtins_module,
    &idem_sys_module,
#define MODULE(name) UNLESS_OMITTED(IDEM_OMIT_##name, &idem_##name##_module),
#include "modules/table.inc"
};

const idem_module *idem_builtin_module_at(idem_vm *vm, size_t index)
{
    for (const idem_value *extra = vm->session.firmware_modules; extra && *extra; extra++) {
        if (!index--)
            return (const idem_module *)*extra;
    }
    for (size_t i = 0; i < COUNT_OF(builtin_modules); i++) {
        if (builtin_modules[i] && !index--)
            return builtin_modules[i];
    }
    return NULL;
}

idem_value idem_builtin_module_named(idem_vm *vm, idem_value name)
{
    const idem_module *module;
    for (size_t i = 0; (module = idem_builtin_module_at(vm, i)) && !idem_str_equal(module->name, name); i++)
        continue;
    return VALUE(module);
}
