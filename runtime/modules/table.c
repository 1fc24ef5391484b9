/* The modules that are built in. */
#include "core/state.h"
#include "object/module.h"
#include "object/str.h"

extern const idem_module idem_math_module, idem_struct_module, idem_dis_module;

static const idem_value builtin_modules[] = {
    VALUE(&idem_builtins_module),
    VALUE(&idem_gc_module),
    VALUE(&idem_idem_module),
    VALUE(&idem_math_module),
    VALUE(&idem_struct_module),
    VALUE(&idem_sys_module),
    VALUE(&idem_time_module),
#if !IDEM_TINY
    VALUE(&idem_dis_module),
    VALUE(&idem_weakref_module),
#endif
    NULL,
};

static idem_value find_in(const idem_value *modules, idem_value name)
{
    for (; modules && *modules; modules++) {
        if (idem_str_equal(((const idem_module *)*modules)->name, name))
            return *modules;
    }
    return NULL;
}

idem_value idem_builtin_module_named(idem_vm *vm, idem_value name)
{
    idem_value extra = find_in(vm->session.config.modules, name);
    return extra ? extra : find_in(builtin_modules, name);
}
