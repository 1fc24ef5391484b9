/* The intrinsics for imports, calls, definitions and annotations. Only compiled code calls them, so the shape
 * of their arguments needs no check. */
#include "vm/intrinsics.h"

#include "modules/import/import.h"
#include "modules/stream.h"
#include "modules/table.h"
#include "object/classes/class.h"
#include "object/containers/sequence.h"
#include "object/containers/set.h"
#include "object/exceptions/exception.h"
#include "object/functions/library.h"
#include "object/functions/module.h"
#include "object/numbers/int.h"
#include "object/operations.h"
#include "object/text/str.h"
#include "object/text/writer.h"
#include "vm/opcodes.h"
#include "vm/vm.h"

/* Of module and class bodies. */
static UNUSED idem_value running_namespace(const idem_vm *vm)
{
    return vm->frame->registers[0];
}

static idem_value import(idem_vm *vm, const idem_value *args, size_t count)
{
    return idem_import_name(vm, args[0], vm->frame->function->globals, count > 1 ? args[1] : NONE,
                            count > 1 ? int_value(args[2]) : 0);
}

static idem_value import_last(idem_vm *vm, idem_value dotted_name)
{
    idem_value module = import(vm, &dotted_name, 1);
    const char *dot = strchr(str_data(dotted_name), '.');
    while (module && dot) {
        const char *start = dot + 1;
        dot = strchr(start, '.');
        idem_value name = idem_str_new(vm, start, dot ? (size_t)(dot - start) : strlen(start));
        idem_replace(vm, &module, name ? idem_import_from(vm, module, name) : NULL);
        idem_release(vm, name);
    }
    return module;
}

/* Raises TypeError as "f() <problem>", or in the smaller profiles the problem alone. The format is given
 * `detail`. */
static idem_value refuse_call(idem_vm *vm, idem_value callable, const char *format, idem_value detail)
{
    if (!IDEM_FULL)
        return idem_raise_type_error(vm, format, detail);
    idem_value name = NULL, module = NULL, text = NULL;
    if (idem_obj_find_attr(vm, callable, NAME(__qualname__), &name) >= 0 &&
        idem_obj_find_attr(vm, callable, NAME(__module__), &module) >= 0)
        text = idem_str_format(vm, format, detail);
    if (text && !name)
        idem_raise_type_error(vm, "%S %S", callable, text);
    else if (text && module && is_str(module) && !idem_str_equals_text(module, "builtins"))
        idem_raise_type_error(vm, "%S.%S() %S", module, name, text);
    else if (text)
        idem_raise_type_error(vm, "%S() %S", name, text);
    idem_release(vm, text);
    idem_release(vm, module);
    idem_release(vm, name);
    return NULL;
}

/* Whether ** can spread the value. */
static int has_keys(idem_vm *vm, idem_value value)
{
    if (kind_of(value) == KIND_DICT)
        return 1;
    idem_value method = NULL;
    int found = idem_obj_find_attr(vm, value, NAME(keys), &method);
    idem_release(vm, method);
    return found;
}

static bool extend(idem_vm *vm, idem_value collection, idem_value source)
{
    if (kind_of(collection) == KIND_DICT) {
        int is_mapping = has_keys(vm, source);
        if (is_mapping == 0)
            idem_raise_type_error(vm, "'%T' object is not a mapping", source);
        return is_mapping > 0 && idem_dict_update(vm, collection, source);
    }
#if !IDEM_TINY
    if (kind_of(collection) == KIND_SET)
        return idem_set_update(vm, collection, source);
#endif
    if (!IDEM_FULL || idem_obj_is_iterable(vm, source))
        return idem_list_extend(vm, collection, source);
    return idem_raise_type_error(vm, "Value after * must be an iterable, not %T", source);
}

static bool add_keywords(idem_vm *vm, idem_value keywords, idem_value dict, idem_value callable)
{
    size_t position = 0;
    for (const idem_dict_entry *entry; (entry = idem_dict_next(vm, dict, &position));) {
        if (!is_str(entry->key))
            return idem_raise_type_error(vm, "keywords must be strings");
        idem_value key = idem_retain(entry->key), value = idem_retain(entry->value);
        bool added =
            idem_dict_get_name(vm, keywords, key)
                ? refuse_call(vm, callable, "got multiple values for keyword argument '%S'", key) != NULL
                : spend(vm, 2) && idem_dict_set(vm, keywords, key, value);
        idem_release(vm, value);
        idem_release(vm, key);
        if (!added)
            return false;
    }
    return idem_unless_aborted(vm);
}

static bool merge_keywords(idem_vm *vm, idem_value keywords, idem_value mapping, idem_value callable)
{
    if (IDEM_FULL && exact_kind(mapping) == KIND_DICT)
        return add_keywords(vm, keywords, mapping, callable);
    int is_mapping = has_keys(vm, mapping);
    if (is_mapping == 0)
        refuse_call(vm, callable, "argument after ** must be a mapping, not %T", mapping);
    idem_value copy = is_mapping > 0 ? idem_dict_new(vm, 0) : NULL;
    bool merged = copy && idem_dict_update(vm, copy, mapping) && add_keywords(vm, keywords, copy, callable);
    idem_release(vm, copy);
    return merged;
}

static idem_value set_detail(idem_vm *vm, const idem_value *args, idem_value name)
{
    return idem_function_set_detail(vm, (idem_function *)args[1], name, args[0]) ? idem_retain(args[1])
                                                                                 : NULL;
}

#if IDEM_FULL

static idem_value await_next(idem_vm *vm, idem_value iterator)
{
    idem_value awaitable = idem_async_next(vm, iterator);
    idem_value result = awaitable ? idem_awaitable_iterator(vm, awaitable) : NULL;
    idem_release(vm, awaitable);
    return result;
}

static idem_value begin_annotations(idem_vm *vm, idem_value format)
{
    /* Formats 1 and 2 ask for values. annotationlib derives the others from those. */
    int is_other = idem_obj_test(vm, format, SMALL_INT(2), COMPARE_GT);
    if (is_other > 0)
        idem_raise_with(vm, &idem_not_implemented_error, NULL);
    return is_other ? NULL : idem_dict_new(vm, 0);
}

/* namespace[name][key] = value, where the inner dict is made on first use. */
static bool store_in_record(idem_vm *vm, idem_value name, idem_value key, idem_value value)
{
    idem_value namespace = running_namespace(vm), record = idem_obj_get_item(vm, namespace, name);
    bool exists = record;
    if (!exists && idem_error_catch(vm, &idem_key_error)) {
        record = idem_dict_new(vm, 0);
        exists = record && idem_obj_set_item(vm, namespace, name, record);
    }
    bool stored = exists && idem_obj_set_item(vm, record, key, value);
    idem_release(vm, record);
    return stored;
}

static idem_value annotation_was_noted(idem_vm *vm, idem_value number, idem_value namespace)
{
    idem_value noted = idem_obj_get_item(vm, namespace, NAME(__conditional_annotations__));
    if (!noted)
        return idem_error_catch(vm, &idem_key_error) ? FALSE_VALUE : NULL;
    int found = idem_obj_contains(vm, noted, number);
    idem_release(vm, noted);
    return idem_bool_result(found);
}

static idem_value full_intrinsic(idem_vm *vm, unsigned which, const idem_value *args, size_t count)
{
    switch (which) {
    case INTRINSIC_SET_ANNOTATE:
        return set_detail(vm, args, NAME(__annotate__));
    case INTRINSIC_SET_TYPE_PARAMETERS:
        return set_detail(vm, args, NAME(__type_params__));
    case INTRINSIC_AWAITABLE:
        return idem_awaitable_iterator(vm, args[0]);
    case INTRINSIC_ASYNC_ITERATOR:
        return idem_async_iterator(vm, args[0]);
    case INTRINSIC_ASYNC_NEXT:
        return await_next(vm, args[0]);
    case INTRINSIC_STOP_ASYNC_ITERATION:
        return VALUE(&idem_stop_async_iteration);
    case INTRINSIC_WRAP_ASYNC_YIELD:
        return idem_async_yield_wrap(vm, idem_retain(args[0]));
    case INTRINSIC_SPLIT_GROUP:
        return args[0] == NONE ? idem_tuple_pair(vm, NONE, NONE)
                               : idem_exception_group_match(vm, args[0], args[1]);
    case INTRINSIC_MERGE_GROUPS:
        return idem_exception_group_merge(vm, args[0], args[1]);
    case INTRINSIC_INTERPOLATION:
        return idem_library_call(vm, LIBRARY_templates, NAME(Interpolation), args, count, NULL);
    case INTRINSIC_TEMPLATE:
        return idem_library_apply(vm, LIBRARY_templates, NAME(join), args[0], NULL);
    case INTRINSIC_BEGIN_ANNOTATIONS:
        return begin_annotations(vm, args[0]);
    case INTRINSIC_STORE_ANNOTATION:
        return none_if(store_in_record(vm, NAME(__annotations__), args[0], args[1]));
    case INTRINSIC_NOTE_ANNOTATION:
        return none_if(store_in_record(vm, NAME(__conditional_annotations__), args[0], NONE));
    case INTRINSIC_ANNOTATION_WAS_NOTED:
        return annotation_was_noted(vm, args[0], count > 1 ? args[1] : vm->frame->function->globals);
    case INTRINSIC_TYPE_PARAMETER:
        return idem_library_call(vm, LIBRARY_type_parameters, NAME(declare), args, count, NULL);
    case INTRINSIC_TYPE_ALIAS:
        return idem_library_call(vm, LIBRARY_type_parameters, NAME(alias), args, count, NULL);
    case INTRINSIC_GENERIC_SUBSCRIPT:
        return VALUE(&idem_generic_subscript);
    default:
        return idem_match_intrinsic(vm, which, args, count);
    }
}

#endif

idem_value idem_intrinsic(idem_vm *vm, unsigned which, const idem_value *args, size_t count)
{
    switch (which) {
    case INTRINSIC_IMPORT:
        return import(vm, args, count);
    case INTRINSIC_IMPORT_AS:
        return import_last(vm, args[0]);
    case INTRINSIC_IMPORT_FROM:
        return idem_import_from(vm, args[0], args[1]);

    case INTRINSIC_CLASS_BUILDER:
        return idem_obj_get_attr(vm, VALUE(&idem_builtins_module), NAME(__build_class__));
    case INTRINSIC_ASSERTION_ERROR:
        return idem_obj_call(vm, VALUE(&idem_assertion_error), args, count, NULL);
#if !IDEM_TINY
    case INTRINSIC_IMPORT_STAR:
        return none_if(idem_import_star(vm, args[0], running_namespace(vm)));
    case INTRINSIC_DISPLAY:
        return none_if(idem_display(vm, args[0]));
#endif
    case INTRINSIC_EXTEND:
        return extend(vm, args[0], args[1]) ? idem_retain(args[0]) : NULL;
    case INTRINSIC_SPREAD_ARGUMENTS:
        if (IDEM_FULL && !idem_obj_is_iterable(vm, args[0]))
            return refuse_call(vm, args[1], "argument after * must be an iterable, not %T", args[0]);
        /* fall through */
    case INTRINSIC_TO_TUPLE:
        return idem_tuple_from_iterable(vm, args[0]);
    case INTRINSIC_MERGE_KEYWORDS:
        /* The call itself only reads the dict, so a lone ** needs no copy. */
        if (IDEM_FULL && *vm->frame->pc == OP_CALL_SPREAD && dict_count(args[0]) == 0 &&
            exact_kind(args[1]) == KIND_DICT)
            return idem_retain(args[1]);
        return merge_keywords(vm, args[0], args[1], args[2]) ? idem_retain(args[0]) : NULL;
    case INTRINSIC_DELEGATE:
        return idem_delegate_iterator(vm, args[0]);
    case INTRINSIC_SET_DEFAULTS:
        return set_detail(vm, args, NAME(__defaults__));
    case INTRINSIC_SET_KEYWORD_DEFAULTS:
        return set_detail(vm, args, NAME(__kwdefaults__));
    default:
#if IDEM_FULL
        return full_intrinsic(vm, which, args, count);
#else
        /* The freezer refuses the other intrinsics for these profiles. */
        __builtin_unreachable();
#endif
    }
}
