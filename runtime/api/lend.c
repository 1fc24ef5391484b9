/* Memory that C lends to scripts. A view asks for the bytes at each access, so taking them back reaches every
 * view at once. */
#include "api/job.h"
#include "object/containers/sequence.h"
#include "object/exceptions/exception.h"
#include "object/numbers/int.h"
#include "object/operations.h"
#include "object/text/bytes.h"

typedef struct {
    idem_typed typed;
    uint8_t *data; /* NULL once taken back */
    uint32_t size;
    bool writable;
} loan;

static loan *as_loan(idem_value value)
{
    return (loan *)value;
}

static bool check_lent(idem_vm *vm, idem_value self)
{
    return as_loan(self)->data || idem_raise_value_error(vm, "the buffer has been taken back");
}

static bool loan_buffer(idem_vm *vm, idem_value self, idem_buffer *buffer)
{
    buffer->data = as_loan(self)->data;
    buffer->size = as_loan(self)->size;
    buffer->writable = as_loan(self)->writable;
    return check_lent(vm, self);
}

static ptrdiff_t loan_length(idem_vm *vm, idem_value self)
{
    return check_lent(vm, self) ? (ptrdiff_t)as_loan(self)->size : -1;
}

/* Gets a slice, or sets it if there is a value. */
static idem_value through_view(idem_vm *vm, idem_value self UNUSED, idem_value key UNUSED,
                               idem_value value UNUSED)
{
#if IDEM_TINY
    return idem_raise_unsupported(vm, "slicing a lent buffer");
#else
    idem_value view = idem_obj_call1(vm, VALUE(&idem_memoryview_type), self), result = NULL;
    if (view)
        result = !value                                    ? idem_obj_get_item(vm, view, key)
                 : idem_obj_set_item(vm, view, key, value) ? NONE
                                                           : NULL;
    idem_release(vm, view);
    return result;
#endif
}

static uint8_t *byte_at(idem_vm *vm, idem_value self, idem_value key)
{
    idem_span span;
    bool found =
        idem_resolve_subscript(vm, key, &as_loan(self)->size, "buffer", &span) >= 0 && check_lent(vm, self);
    return found ? as_loan(self)->data + span.start : NULL;
}

static idem_value loan_get_item(idem_vm *vm, idem_value self, idem_value key)
{
    if (kind_of(key) == KIND_SLICE)
        return through_view(vm, self, key, NULL);
    const uint8_t *byte = byte_at(vm, self, key);
    return byte ? SMALL_INT(*byte) : NULL;
}

static bool loan_set_item(idem_vm *vm, idem_value self, idem_value key, idem_value value)
{
    int32_t number;
    if (!value || !as_loan(self)->writable)
        return idem_raise_type_error(vm, "cannot %s memory", value ? "modify read-only" : "delete");
    if (kind_of(key) == KIND_SLICE)
        return through_view(vm, self, key, value);
    if (!idem_to_clamped(vm, value, &number))
        return false;
    if (number < 0 || number > UINT8_MAX)
        return idem_raise_value_error(vm, "byte must be in range(0, 256)");
    uint8_t *byte = byte_at(vm, self, key);
    if (byte)
        *byte = (uint8_t)number;
    return byte;
}

static const idem_slots loan_slots = {
    .length = loan_length,
    .get_item = loan_get_item,
    .set_item = loan_set_item,
    .buffer = loan_buffer,
};

static const idem_type loan_type = {
    STATIC_TYPE(buffer, KIND_OTHER, loan, 0),
    .flags = TYPE_SEQUENCE,
    .slots = &loan_slots,
};

static idem_value lend(idem_vm *vm, void *data, size_t size, bool writable)
{
    if (idem_check_call(vm, data && size <= INT32_MAX) != IDEM_OK)
        return NULL;
    loan *self = idem_object_new(vm, &loan_type, 0);
    if (self)
        *self = (loan){ self->typed, data, (uint32_t)size, writable };
    return idem_made(vm, VALUE(self));
}

idem_value idem_lend(idem_vm *vm, void *data, size_t size)
{
    return lend(vm, data, size, true);
}

idem_value idem_lend_read_only(idem_vm *vm, const void *data, size_t size)
{
    return lend(vm, (void *)data, size, false);
}

idem_status idem_take_back(idem_vm *vm, idem_value lent)
{
    idem_status status = idem_check_call(vm, lent != NULL);
    if (status != IDEM_OK)
        return status;
    if (!has_layout(lent, &loan_type))
        return idem_refuse_type(vm, lent, "a lent buffer");
    as_loan(lent)->data = NULL;
    return IDEM_OK;
}
