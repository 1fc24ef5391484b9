/* Tab completion, of names in __main__ and builtins and of attributes after a dotted name. */
#include "modules/table.h"
#include "object/containers/dict.h"
#include "object/functions/module.h"
#include "object/operations.h"
#include "object/text/str.h"
#include "repl/internal.h"

#if !IDEM_TINY

static bool is_in_name(char byte)
{
    char letter = byte | ' ';
    return (letter >= 'a' && letter <= 'z') || (byte >= '0' && byte <= '9') || byte == '_' ||
           (uint8_t)byte >= 0x80;
}

/* Takes the owner, which is NULL to start from __main__, and returns its attribute. */
static idem_value look_up(idem_vm *vm, idem_value owner, const char *start, const char *end)
{
    idem_value name = idem_str_decode(vm, start, (size_t)(end - start)), value = NULL;
    if (name && !owner)
        value = idem_retain(idem_dict_get_name(vm, idem_session_globals(vm), name));
    if (name && !value)
        value = idem_obj_get_attr(vm, owner ? owner : VALUE(&idem_builtins_module), name);
    idem_release(vm, name);
    idem_release(vm, owner);
    return value;
}

/* A name with a control character cannot go into the line. So the NUL that ends one differs from all the
 * rest. */
static bool can_be_typed(idem_value name)
{
    const char *cursor = str_data(name);
    while ((uint8_t)*cursor >= ' ')
        cursor++;
    return cursor == str_data(name) + str_size(name);
}

/* Takes an iterable of names, which may be NULL, and notes or prints those that start with the typed part. */
static void offer(completion *found, idem_value names, bool print)
{
    enum { LINE_WIDTH = 76 };
    idem_vm *vm = text.vm;
    idem_value iterator = names ? idem_obj_iter(vm, names) : NULL, name;
    size_t column = LINE_WIDTH;
    while (!vm->exception && (name = idem_obj_next(vm, iterator))) {
        size_t typed = found->typed_size;
        /* The name is released after the run has ended, where the __del__ of a subclass must not start. */
        if (exact_kind(name) == KIND_STR && can_be_typed(name) && str_size(name) >= typed &&
            memcmp(str_data(name), found->typed, typed) == 0 && (typed > 0 || *str_data(name) != '_')) {
            if (!found->name) {
                found->name = idem_retain(name);
                found->common_size = str_size(name);
            }
            while (typed < found->common_size && str_data(name)[typed] == str_data(found->name)[typed])
                typed++;
            found->common_size = typed;
            found->is_ambiguous |= !idem_str_equal(name, found->name);
            if (print) {
                bool wraps = column + str_size(name) > LINE_WIDTH;
                column = (wraps ? 0 : column + 2) + str_size(name);
                terminal_print(wraps ? "\n" : "  ");
                terminal_print(str_data(name));
            }
        }
        idem_release(vm, name);
    }
    idem_release(vm, iterator);
    idem_release(vm, names);
}

static void offer_all(completion *found, idem_value owner, bool print)
{
    idem_vm *vm = text.vm;
    if (!owner)
        offer(found, idem_retain(idem_session_globals(vm)), print);
    if (!vm->exception)
        offer(found, idem_obj_dir(vm, owner ? owner : VALUE(&idem_builtins_module)), print);
}

completion complete_name(const char *line, const char *end)
{
    idem_vm *vm = text.vm;
    const char *start = end;
    while (start > line && (is_in_name(start[-1]) || start[-1] == '.'))
        start--;
    completion found = { .typed = start };
    if (start == end)
        return found;

    /* Reading an attribute may run code, which must not take the line for its input. */
    text.is_locked = true;
    run_begin(vm);
    idem_value owner = NULL;
    for (const char *at = start; at < end && !vm->exception; at++) {
        if (*at == '.') {
            owner = look_up(vm, owner, found.typed, at);
            found.typed = at + 1;
        }
    }
    found.typed_size = (size_t)(end - found.typed);
    if (!vm->exception)
        offer_all(&found, owner, false);
    found.was_listed = found.is_ambiguous && found.common_size == found.typed_size && !vm->exception;
    if (found.was_listed)
        offer_all(&found, owner, true);
    idem_release(vm, owner);
    idem_session_leave(vm);
    idem_clear_error(vm);
    repl_direct_breaks(NULL);
    text.is_locked = false;
    return found;
}

#endif
