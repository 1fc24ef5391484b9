/* repr() and str(). Slots write into the caller's writer, so nested containers build no strings between. */
#include "object/classes/slot.h"
#include "object/exceptions/exception.h"
#include "object/operations.h"
#include "object/text/str.h"
#include "object/text/writer.h"

/* The method that gives the text, if one does. *slot falls back from str to repr as object.__str__ does. */
static idem_value find_text_method(idem_vm *vm, idem_value value, idem_slot *slot)
{
    idem_value method = find_override(vm, value, *slot);
    if (method || *slot == SLOT_REPR || idem_slots_of(value)->str)
        return method;
    *slot = SLOT_REPR;
    return find_override(vm, value, SLOT_REPR);
}

static idem_value text_by_method(idem_vm *vm, idem_value method, idem_value value, idem_slot slot)
{
    idem_value text = idem_call_special(vm, method, value, NULL, 0);
    if (text && !is_str(text)) {
        idem_raise_type_error(vm, UNUSUAL("%S returned non-string (type %T)"), slot_name(slot), text);
        idem_replace(vm, &text, NULL);
    }
    return text;
}

void idem_write_default_repr(idem_writer *out, idem_value value)
{
    idem_write_byte(out, '<');
    idem_write_type_name(out, idem_type_of(value));
    idem_write_format(out, " object at %p>", (void *)value);
}

static void write_text(idem_writer *out, idem_value value, idem_slot slot)
{
    idem_vm *vm = out->vm;
    if (out->failed || !idem_check_stack(vm) || !spend(vm, 2)) {
        out->failed = true;
        return;
    }
    idem_slot used = slot;
    idem_value method = find_text_method(vm, value, &used);
    if (method) {
        idem_value text = text_by_method(vm, method, value, slot);
        if (text)
            idem_write(out, str_data(text), str_size(text));
        else
            out->failed = true;
        idem_release(vm, text);
        return;
    }
    const idem_slots *slots = idem_slots_of(value);
    idem_retain(value); /* it may be borrowed from a field that the repr of one of its parts replaces */
    (used == SLOT_STR ? slots->str : slots->repr ? slots->repr : idem_write_default_repr)(out, value);
    idem_release(vm, value);
}

void idem_write_repr(idem_writer *out, idem_value value)
{
    write_text(out, value, SLOT_REPR);
}

/* An exact str needs no stack check, so a RecursionError can be worded and printed. */
void idem_write_str(idem_writer *out, idem_value value)
{
    if (exact_kind(value) == KIND_STR)
        idem_write(out, str_data(value), str_size(value));
    else
        write_text(out, value, SLOT_STR);
}

NOINLINE idem_value idem_written_by(idem_vm *vm, void (*write)(idem_writer *out, idem_value self),
                                    idem_value value)
{
    idem_writer out;
    idem_writer_init(&out, vm);
    write(&out, value);
    return idem_writer_finish_str(&out);
}

/* What a method returns is passed on as it is, which keeps its identity and its type. */
static idem_value text_of(idem_vm *vm, idem_value value, idem_slot slot)
{
    idem_slot used = slot;
    idem_value method = find_text_method(vm, value, &used);
    if (method)
        return text_by_method(vm, method, value, slot);
    return idem_written_by(vm, slot == SLOT_STR ? idem_write_str : idem_write_repr, value);
}

idem_value idem_obj_repr(idem_vm *vm, idem_value value)
{
    return text_of(vm, value, SLOT_REPR);
}

idem_value idem_obj_str(idem_vm *vm, idem_value value)
{
    return exact_kind(value) == KIND_STR ? idem_retain(value) : text_of(vm, value, SLOT_STR);
}

bool idem_repr_enter(idem_vm *vm, idem_repr_guard *guard, idem_value container)
{
    for (const idem_repr_guard *outer = vm->reprs_in_progress; outer; outer = outer->outer) {
        if (outer->container == container)
            return false;
    }
    guard->outer = vm->reprs_in_progress;
    guard->container = container;
    vm->reprs_in_progress = guard;
    return true;
}

void idem_repr_leave(idem_vm *vm, idem_repr_guard *guard)
{
    vm->reprs_in_progress = guard->outer;
}
