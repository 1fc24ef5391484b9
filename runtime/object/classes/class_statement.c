/* The class statement: resolves the bases, finds the metaclass, runs the body and calls the metaclass. */
#include "object/classes/class.h"
#include "object/containers/dict.h"
#include "object/containers/sequence.h"
#include "object/exceptions/exception.h"
#include "object/functions/function.h"
#include "object/operations.h"
#include "object/text/str.h"

/* Runs the body, and tells type() of the cell. Returns that, or None. */
static idem_value run_body(idem_vm *vm, idem_value body, idem_value namespace)
{
    idem_value cell = idem_obj_call1(vm, body, namespace);
    if (cell && kind_of(cell) == KIND_CELL && !idem_obj_set_item(vm, namespace, NAME(__classcell__), cell))
        idem_replace(vm, &cell, NULL);
    return cell;
}

#if IDEM_FULL
/* All owned, and NULL until known. */
typedef struct {
    idem_value written_bases, bases, keywords, metaclass, namespace, cell;
} class_parts;

/* Adds what a base stands for to the list. */
static bool add_entries(idem_vm *vm, idem_value list, idem_value base, idem_value written_bases,
                        bool *replaced)
{
    idem_value hook;
    int found = is_type(base) ? 0 : idem_obj_find_attr(vm, base, NAME(__mro_entries__), &hook);
    if (found <= 0)
        return found == 0 && idem_list_append(vm, list, base);
    *replaced = true;
    idem_value entries = idem_obj_call1(vm, hook, written_bases);
    if (entries && kind_of(entries) != KIND_TUPLE) {
        idem_raise_type_error(vm, "__mro_entries__ must return a tuple");
        idem_replace(vm, &entries, NULL);
    }
    bool added = entries && idem_list_extend(vm, list, entries);
    idem_release(vm, entries);
    idem_release(vm, hook);
    return added;
}

static idem_value resolve_bases(idem_vm *vm, idem_value written)
{
    idem_value bases = NULL, list = idem_list_new(vm, NULL, 0);
    bool going = list, replaced = false;
    for (size_t i = 0; going && i < tuple_count(written); i++)
        going = spend(vm, 1) && add_entries(vm, list, tuple_items(written)[i], written, &replaced);
    if (going)
        bases = replaced ? idem_tuple_from_iterable(vm, list) : idem_retain(written);
    idem_release(vm, list);
    return bases;
}

/* Takes `metaclass` out of the keywords. */
static idem_value find_metaclass(idem_vm *vm, const class_parts *parts)
{
    idem_value metaclass = idem_retain(idem_dict_get_name(vm, parts->keywords, NAME(metaclass)));
    if (!metaclass)
        metaclass = idem_retain(tuple_count(parts->bases) ? idem_type_of(tuple_items(parts->bases)[0])
                                                          : &idem_type_type);
    else if (idem_dict_delete(vm, parts->keywords, NAME(metaclass)) < 0)
        idem_replace(vm, &metaclass, NULL);
    if (metaclass && is_type(metaclass))
        idem_replace(vm, &metaclass, idem_retain(idem_choose_metatype(vm, as_type(metaclass), parts->bases)));
    return metaclass;
}

/* callable(name, bases, namespace, **keywords), without the namespace while there is none. */
static idem_value call_with_parts(idem_vm *vm, idem_value callable, idem_value name, const class_parts *parts)
{
    idem_value args[] = { name, parts->bases, parts->namespace };
    idem_value positional = idem_tuple_new(vm, args, parts->namespace ? 3 : 2);
    idem_value result = positional ? idem_obj_call_spread(vm, callable, positional, parts->keywords) : NULL;
    idem_release(vm, positional);
    return result;
}

static idem_value prepare_namespace(idem_vm *vm, idem_value name, const class_parts *parts)
{
    idem_value hook;
    bool plain = parts->metaclass == VALUE(&idem_type_type);
    int found = plain ? 0 : idem_obj_find_attr(vm, parts->metaclass, NAME(__prepare__), &hook);
    if (found <= 0)
        return found < 0 ? NULL : idem_dict_new(vm, 0);
    idem_value namespace = call_with_parts(vm, hook, name, parts);
    idem_release(vm, hook);
    if (namespace && !idem_find_special(vm, namespace, NAME(__getitem__))) {
        idem_raise_type_error(vm, "%S.__prepare__() must return a mapping, not %T",
                              is_type(parts->metaclass) ? as_type(parts->metaclass)->name : NAME(metaclass),
                              namespace);
        idem_replace(vm, &namespace, NULL);
    }
    return namespace;
}

static idem_value build(idem_vm *vm, const idem_value *args, size_t count, idem_value keywords)
{
    idem_value name = args[1], made = NULL;
    class_parts parts = { 0 };
    if ((parts.written_bases = idem_tuple_new(vm, args + 2, count - 2)) &&
        (parts.bases = resolve_bases(vm, parts.written_bases)) &&
        (parts.keywords = idem_keywords_to_dict(vm, args + count, keywords)) &&
        (parts.metaclass = find_metaclass(vm, &parts)) &&
        (parts.namespace = prepare_namespace(vm, name, &parts)) &&
        (parts.cell = run_body(vm, args[0], parts.namespace)) &&
        (parts.bases == parts.written_bases ||
         idem_obj_set_item(vm, parts.namespace, NAME(__orig_bases__), parts.written_bases)))
        made = call_with_parts(vm, parts.metaclass, name, &parts);
    if (made && is_type(made) && kind_of(parts.cell) == KIND_CELL && !((idem_cell *)parts.cell)->value) {
        idem_raise(vm, &idem_runtime_error,
                   "__class__ not set defining %R as %R. Was __classcell__ propagated to type.__new__?", name,
                   made);
        idem_replace(vm, &made, NULL);
    }
    idem_release(vm, parts.cell);
    idem_release(vm, parts.namespace);
    idem_release(vm, parts.metaclass);
    idem_release(vm, parts.keywords);
    idem_release(vm, parts.bases);
    idem_release(vm, parts.written_bases);
    return made;
}
#else
/* Without metaclasses. */
static idem_value build(idem_vm *vm, const idem_value *args, size_t count, idem_value keywords)
{
    if (keywords)
        return idem_raise_unsupported(vm, "a class keyword");
    idem_value bases = idem_tuple_new(vm, args + 2, count - 2);
    idem_value namespace = bases ? idem_dict_new(vm, 0) : NULL;
    idem_value cell = namespace ? run_body(vm, args[0], namespace) : NULL;
    idem_value made =
        cell ? idem_class_new(vm, &idem_type_type, (idem_value[]){ args[1], bases, namespace }, 3, NULL)
             : NULL;
    idem_release(vm, cell);
    idem_release(vm, namespace);
    idem_release(vm, bases);
    return made;
}
#endif

VARIADIC(idem_build_class)
{
    if (count < 2 || kind_of(args[0]) != KIND_FUNCTION || !is_str(args[1]))
        return idem_raise_type_error(vm, MISUSE("__build_class__ needs a function and a name"));
    return build(vm, args, count, keywords);
}
