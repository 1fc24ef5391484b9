/* Python functions. What only some functions have is kept in a dict, `details`, by the name
 * of its attribute, so that an ordinary function takes 24 bytes. */
#include "object/functions/function.h"

#include "memory/heap.h"
#include "modules/import/deferred.h"
#include "object/containers/dict.h"
#include "object/containers/sequence.h"
#include "object/exceptions/exception.h"
#include "object/numbers/int.h"
#include "object/operations.h"
#include "object/text/str.h"
#include "object/text/writer.h"
#include "vm/vm.h"

idem_function *idem_function_new(idem_vm *vm, const idem_code *code, idem_value globals)
{
    idem_function *function = idem_object_new(vm, &idem_function_type, code->free_count * sizeof(idem_value));

    if (function) {
        function->code = (const idem_code *)idem_retain(code);
        function->globals = idem_retain(globals);
    }
    return function;
}

bool idem_function_set_detail(idem_vm *vm, idem_function *function, idem_value name, idem_value value)
{
    if (name == NAME(__defaults__)) {
        idem_replace(vm, &function->defaults, value == NONE ? NULL : idem_retain(value));
        return true;
    }
    if (!function->details)
        function->details = idem_dict_new(vm, 1);
    return function->details && idem_dict_set(vm, function->details, name, value);
}

static idem_value detail_or(idem_vm *vm, const idem_function *function, idem_value name, idem_value usual)
{
    idem_value value = function->details ? idem_dict_get_name(vm, function->details, name) : NULL;
    return value ? value : usual;
}

idem_value idem_function_name(idem_vm *vm, const idem_function *function)
{
    return detail_or(vm, function, NAME(__name__), function->code->name);
}

idem_value idem_function_qualified_name(idem_vm *vm, const idem_function *function)
{
    return detail_or(vm, function, NAME(__qualname__), function->code->qualified_name);
}

enum {
    DETAIL_NAME,
    DETAIL_QUALIFIED_NAME,
    DETAIL_DOC,
    DETAIL_MODULE,
    DETAIL_DEFAULTS,
    DETAIL_KEYWORD_DEFAULTS,
    DETAIL_TYPE_PARAMETERS,
    DETAIL_ANNOTATE,
    DETAIL_ANNOTATIONS,
};

/* `type` is what a value must be, unless it is NULL. */
static const struct {
    idem_value name;
    const idem_type *type;
    bool may_be_none;
} details[] = {
    [DETAIL_NAME] = { NAME(__name__), &idem_str_type, false },
    [DETAIL_QUALIFIED_NAME] = { NAME(__qualname__), &idem_str_type, false },
    [DETAIL_DOC] = { NAME(__doc__), NULL, true },
    [DETAIL_MODULE] = { NAME(__module__), NULL, true },
    [DETAIL_DEFAULTS] = { NAME(__defaults__), &idem_tuple_type, true },
    [DETAIL_KEYWORD_DEFAULTS] = { NAME(__kwdefaults__), &idem_dict_type, true },
#if IDEM_FULL
    [DETAIL_TYPE_PARAMETERS] = { NAME(__type_params__), &idem_tuple_type, false },
    [DETAIL_ANNOTATE] = { NAME(__annotate__), NULL, true },
    [DETAIL_ANNOTATIONS] = { NAME(__annotations__), &idem_dict_type, true },
#endif
};

/* Borrowed; NULL for None. */
static idem_value usual_detail(idem_vm *vm, const idem_function *function, int which)
{
    switch (which) {
    case DETAIL_NAME:
        return function->code->name;
    case DETAIL_QUALIFIED_NAME:
        return function->code->qualified_name;
    case DETAIL_DOC:
        return function->code->flags & CODE_HAS_DOCSTRING ? function->code->constants[0] : NULL;
    case DETAIL_MODULE:
        return idem_dict_get_name(vm, function->globals, NAME(__name__));
    case DETAIL_DEFAULTS:
        return function->defaults;
    case DETAIL_TYPE_PARAMETERS:
        return EMPTY_TUPLE;
    default:
        return NULL;
    }
}

static NATIVE(function_detail)
{
    idem_function *function = (idem_function *)args[0];
    idem_value name = details[variant].name, value = args[1] == UNBOUND ? NONE : args[1];
    const idem_type *type = details[variant].type;

    if (!value) {
        value = detail_or(vm, function, name, usual_detail(vm, function, variant));
        return value ? idem_retain(value) : NONE;
    }
    if (type && !idem_has_type(value, type) && !(value == NONE && details[variant].may_be_none))
        return idem_raise_type_error(vm, "%S must be set to a %s object", name,
                                     type == &idem_str_type ? "string" : str_data(type->name));
    return idem_function_set_detail(vm, function, name, value) ? NONE : NULL;
}

#if IDEM_FULL
idem_value idem_call_annotate(idem_vm *vm, idem_value annotate)
{
    if (!annotate || annotate == NONE)
        return idem_dict_new(vm, 0);
    idem_value annotations = idem_obj_call1(vm, idem_retain(annotate), SMALL_INT(1));
    idem_release(vm, annotate);
    if (annotations && kind_of(annotations) != KIND_DICT) {
        idem_raise_type_error(vm, "__annotate__ returned non-dict of type '%T'", annotations);
        idem_replace(vm, &annotations, NULL);
    }
    return annotations;
}

/* __annotate__ and __annotations__: setting either forgets the other, and the second is computed on demand.
 */
static NATIVE(function_annotations)
{
    idem_function *function = (idem_function *)args[0];
    idem_value result = function_detail(vm, args, variant);

    if (result && args[1]) {
        idem_value other = variant == DETAIL_ANNOTATE ? NAME(__annotations__) : NAME(__annotate__);
        bool keeps_other = variant == DETAIL_ANNOTATE && args[1] == NONE;
        return keeps_other || idem_function_set_detail(vm, function, other, NONE) ? NONE : NULL;
    }
    if (result != NONE || variant == DETAIL_ANNOTATE)
        return result;

    result = idem_call_annotate(vm, detail_or(vm, function, NAME(__annotate__), NONE));
    if (result && !idem_function_set_detail(vm, function, NAME(__annotations__), result))
        idem_replace(vm, &result, NULL);
    return result;
}

static NATIVE(function_closure)
{
    const idem_function *function = (const idem_function *)args[0];
    return function->code->free_count ? idem_tuple_new(vm, function->cells, function->code->free_count)
                                      : NONE;
}

/* A frame finds its code through its function. */
static bool is_in_use(idem_vm *vm, const idem_function *function)
{
    for (idem_value block = NULL; (block = idem_heap_search_on(vm, block));)
        if (kind_of(block) == KIND_FRAME && ((const idem_frame *)block)->function == function)
            return true;
    return false;
}

/* The code of a generator expression trusts its hidden parameter to be an iterator. */
static bool may_be_adopted(idem_vm *vm, const idem_code *code)
{
    return !idem_str_equals_text(code->name, "<genexpr>") ||
           idem_raise_unsupported(vm, "reusing a generator expression");
}

static NATIVE(function_code)
{
    idem_function *function = (idem_function *)args[0];
    const idem_code *code = (const idem_code *)args[1];

    if (!code)
        return idem_retain(idem_function_code(vm, args[0]));
    if (kind_of(code) != KIND_CODE)
        return idem_raise_type_error(vm, "__code__ must be set to a code object");
    if (code->free_count != function->code->free_count)
        return idem_raise_value_error(vm, "%S() requires a code object with %d free vars, not %d",
                                      idem_function_name(vm, function), function->code->free_count,
                                      code->free_count);
    if (!may_be_adopted(vm, code) ||
        !idem_function_set_detail(vm, function, NAME(__name__), idem_function_name(vm, function)) ||
        !idem_function_set_detail(vm, function, NAME(__qualname__),
                                  idem_function_qualified_name(vm, function)))
        return NULL;
    if (is_in_use(vm, function))
        return idem_raise_unsupported(vm, "replacing the code of a function that is running");
    if (vm->exception)
        return NULL;
    idem_replace(vm, (idem_value *)&function->code, idem_retain(code));
    return NONE;
}

static bool is_closure_for(const idem_code *code, idem_value closure)
{
    if (!closure || closure == NONE)
        return code->free_count == 0;
    if (kind_of(closure) != KIND_TUPLE || tuple_count(closure) != code->free_count)
        return false;
    for (size_t i = 0; i < code->free_count; i++)
        if (kind_of(tuple_items(closure)[i]) != KIND_CELL)
            return false;
    return true;
}

static CONSTRUCTOR(function_construct)
{
    enum { CODE, GLOBALS, FIRST_DETAIL, CLOSURE = 4, PARAMETERS = 6 };
    static const idem_signature signature = { "code globals name argdefs closure kwdefaults", 2, PARAMETERS };
    static const uint8_t detail_of[] = {
        [2] = DETAIL_NAME, [3] = DETAIL_DEFAULTS, [5] = DETAIL_KEYWORD_DEFAULTS
    };
    idem_value bound[PARAMETERS];

    if (!idem_bind_arguments(vm, type->name, &signature, args, count, keywords, bound))
        return NULL;
    const idem_code *code = (const idem_code *)bound[CODE];
    if (kind_of(code) != KIND_CODE || kind_of(bound[GLOBALS]) != KIND_DICT)
        return idem_raise_type_error(vm, "function() needs a code object and a dict, not %T and %T", code,
                                     bound[GLOBALS]);
    if (!is_closure_for(code, bound[CLOSURE]))
        return idem_raise_type_error(vm, "%S requires a closure of %d cells", code->name, code->free_count);

    idem_function *function = may_be_adopted(vm, code) ? idem_function_new(vm, code, bound[GLOBALS]) : NULL;
    for (size_t i = 0; function && i < code->free_count; i++)
        function->cells[i] = idem_retain(tuple_items(bound[CLOSURE])[i]);
    for (size_t i = FIRST_DETAIL; function && i < PARAMETERS; i++)
        if (i != CLOSURE && bound[i] && bound[i] != NONE &&
            !function_detail(vm, (const idem_value[]){ VALUE(function), bound[i] }, detail_of[i]))
            idem_replace(vm, (idem_value *)&function, NULL);
    return VALUE(function);
}
#endif

/* The code is not visited: it cannot be in a cycle, and it gives the function's size to the very end. */
static void function_traverse(idem_vm *vm, idem_value self, idem_visitor visit)
{
    idem_function *function = (idem_function *)self;

    visit(vm, &function->globals);
    visit(vm, &function->defaults);
    visit(vm, &function->details);
    for (size_t i = 0; i < function->code->free_count; i++)
        visit(vm, &function->cells[i]);
}

static void function_destroy(idem_vm *vm, idem_value self)
{
    idem_release(vm, ((const idem_function *)self)->code);
}

static size_t function_size(idem_value self)
{
    return sizeof(idem_function) + ((const idem_function *)self)->code->free_count * sizeof(idem_value);
}

static void function_repr(idem_writer *out, idem_value self)
{
    idem_write_format(out, "<function %S at %p>",
                      idem_function_qualified_name(out->vm, (const idem_function *)self), self);
}

static idem_value function_get(idem_vm *vm, idem_value self, idem_value instance,
                               const idem_type *owner UNUSED)
{
    return instance ? idem_bound_method_new(vm, self, instance) : idem_retain(self);
}

static const idem_slots function_slots = {
    .traverse = function_traverse,
    .destroy = function_destroy,
    .size = function_size,
    .call = idem_vm_call_function,
    .repr = function_repr,
    .descriptor_get = function_get,
};

static const idem_member function_members[] = {
    WRITABLE_PROPERTY(&idem_function_type, __name__, function_detail, DETAIL_NAME),
    WRITABLE_PROPERTY(&idem_function_type, __qualname__, function_detail, DETAIL_QUALIFIED_NAME),
    WRITABLE_PROPERTY(&idem_function_type, __doc__, function_detail, DETAIL_DOC),
    WRITABLE_PROPERTY(&idem_function_type, __module__, function_detail, DETAIL_MODULE),
    WRITABLE_PROPERTY(&idem_function_type, __defaults__, function_detail, DETAIL_DEFAULTS),
    WRITABLE_PROPERTY(&idem_function_type, __kwdefaults__, function_detail, DETAIL_KEYWORD_DEFAULTS),
    FIELD(&idem_function_type, __globals__, idem_function, globals),
#if IDEM_FULL
    WRITABLE_PROPERTY(&idem_function_type, __code__, function_code, 0),
    WRITABLE_PROPERTY(&idem_function_type, __type_params__, function_detail, DETAIL_TYPE_PARAMETERS),
    WRITABLE_PROPERTY(&idem_function_type, __annotate__, function_annotations, DETAIL_ANNOTATE),
    WRITABLE_PROPERTY(&idem_function_type, __annotations__, function_annotations, DETAIL_ANNOTATIONS),
    PROPERTY(&idem_function_type, __closure__, function_closure, 0),
#else
    FIELD(&idem_function_type, __code__, idem_function, code),
#endif
    END_OF_MEMBERS,
};

const idem_type idem_function_type = {
    STATIC_TYPE(function, KIND_FUNCTION, idem_function, 1),
    .flags = TYPE_HAS_DICT | TYPE_WEAKLY_REFERABLE,
    .slots = &function_slots,
    .members = function_members,
#if IDEM_FULL
    .construct = function_construct,
#endif
};
