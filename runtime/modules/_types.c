/* What the library's abc, typing and traceback cannot say in Python. */
#include "object/cache.h"
#include "object/class.h"
#include "object/exception_internal.h"
#include "object/int.h"
#include "object/module.h"
#include "object/operations.h"
#include "object/type_parameter.h"

#if IDEM_FULL

/* lookup(type, name): what the type's MRO has under the name, unbound, or None. The metaclass is not asked. */
static NATIVE(lookup)
{
    if (!is_type(args[0]))
        return idem_raise_type_error(vm, "issubclass() arg 1 must be a class");
    if (!idem_expect_attribute_name(vm, args[1]))
        return NULL;
    idem_value found = idem_type_lookup(vm, as_type(args[0]), args[1]);
    return found ? idem_retain(found) : NONE;
}

static NATIVE(print_exception)
{
    if (kind_of(args[0]) != KIND_EXCEPTION)
        return idem_raise_type_error(vm, "Exception expected for value, %T found", args[0]);
    idem_exception_print(vm, args[0]);
    return vm->exception ? NULL : NONE;
}

static const idem_member members[] = {
    FUNCTION(lookup, lookup, 2, 2),
    FUNCTION(print_exception, print_exception, 1, 1),
    CONSTANT(TypeVar, &idem_type_var_type),
    CONSTANT(TypeVarTuple, &idem_type_var_tuple_type),
    CONSTANT(ParamSpec, &idem_param_spec_type),
    CONSTANT(TypeAliasType, &idem_type_alias_type),
    CONSTANT(NoDefault, &idem_no_default),
    CONSTANT(GenericAlias, &idem_generic_alias_type),
    CONSTANT(Union, &idem_union_type),
    CONSTANT(FunctionType, &idem_function_type),
    CONSTANT(MethodType, &idem_bound_method_type),
    CONSTANT(CellType, &idem_cell_type),
    CONSTANT(GeneratorType, &idem_generator_type),
    CONSTANT(CoroutineType, &idem_coroutine_type),
    CONSTANT(AsyncGeneratorType, &idem_async_generator_type),
    CONSTANT(TracebackType, &idem_traceback_type),
    END_OF_MEMBERS,
};

const idem_module idem__types_module = STATIC_MODULE(_types, members);

#endif
