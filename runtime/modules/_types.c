/* What the library's abc, itertools, typing and traceback cannot say in Python. */
#include "object/classes/cache.h"
#include "object/classes/class.h"
#include "object/containers/iterator.h"
#include "object/exceptions/exception_internal.h"
#include "object/functions/module.h"
#include "object/numbers/int.h"
#include "object/operations.h"

#if IDEM_FULL

/* lookup(type, name): what the type's MRO has under the name, unbound, or None. The metaclass is not asked.
 */
static NATIVE(lookup)
{
    if (!is_type(args[0]))
        return idem_raise_type_error(vm, "issubclass() arg 1 must be a class");
    if (!idem_expect_attribute_name(vm, args[1]))
        return NULL;
    idem_value found = idem_type_lookup(vm, as_type(args[0]), args[1]);
    return found ? idem_retain(found) : NONE;
}

typedef struct {
    idem_typed typed;
    idem_value source;
} relay;

/* Relay(iterator) gives that iterator's items. A class derived from it needs no __next__, which is slow. */
static CONSTRUCTOR(relay_construct)
{
    idem_value source;
    source = idem_bind_positional(vm, type, 1, 1, args, count, keywords, &source) ? idem_obj_iter(vm, source)
                                                                                  : NULL;
    idem_value self = source ? idem_iterator_new(vm, type, source) : NULL;
    idem_release(vm, source);
    return self;
}

static idem_value relay_next(idem_vm *vm, idem_value self)
{
    return idem_obj_next(vm, ((const relay *)self)->source);
}

static const idem_type relay_type = {
    STATIC_TYPE(Relay, KIND_OTHER, relay, 1),
    .flags = TYPE_SUBCLASSABLE | TYPE_GENERIC,
    .slots = &idem_no_slots,
    .construct = relay_construct,
    .next = relay_next,
};

static const idem_member members[] = {
    FUNCTION(lookup, lookup, 2, 2),
    CONSTANT(Relay, &relay_type),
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
