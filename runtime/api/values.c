/* Converts values between C and Python. Nothing here runs Python code. */
#include "api/job.h"
#include "object/containers/dict.h"
#include "object/containers/sequence.h"
#include "object/exceptions/exception.h"
#include "object/numbers/float.h"
#include "object/numbers/int.h"
#include "object/text/bytes.h"
#include "object/text/str.h"

idem_value idem_made(idem_vm *vm, idem_value value)
{
    if (!value)
        idem_record_error(vm, IDEM_ERROR);
    return value;
}

static bool may_make(const idem_vm *vm, bool arguments_valid)
{
    return idem_check_call(vm, arguments_valid) == IDEM_OK;
}

idem_value idem_make_none(void)
{
    return NONE;
}

idem_value idem_make_bool(bool truth)
{
    return bool_value(truth);
}

idem_value idem_make_int(idem_vm *vm, int64_t number)
{
    return may_make(vm, true) ? idem_made(vm, idem_int_from_i64(vm, number)) : NULL;
}

idem_value idem_make_float(idem_vm *vm, double number)
{
    return may_make(vm, true) ? idem_made(vm, idem_float_new(vm, number)) : NULL;
}

idem_value idem_make_str(idem_vm *vm, const char *text, size_t size)
{
    return may_make(vm, text || !size) ? idem_made(vm, size ? idem_str_decode(vm, text, size) : EMPTY_STR)
                                       : NULL;
}

idem_value idem_make_bytes(idem_vm *vm, const void *data, size_t size)
{
    return may_make(vm, data || !size) ? idem_made(vm, size ? idem_bytes_new(vm, data, size) : EMPTY_BYTES)
                                       : NULL;
}

idem_value idem_make_tuple(idem_vm *vm, const idem_value *items, size_t count)
{
    return may_make(vm, idem_are_values(vm, items, count)) ? idem_made(vm, idem_tuple_new(vm, items, count))
                                                           : NULL;
}

idem_value idem_make_list(idem_vm *vm, const idem_value *items, size_t count)
{
    return may_make(vm, idem_are_values(vm, items, count)) ? idem_made(vm, idem_list_new(vm, items, count))
                                                           : NULL;
}

idem_value idem_make_dict(idem_vm *vm)
{
    return may_make(vm, true) ? idem_made(vm, idem_dict_new(vm, 0)) : NULL;
}

idem_class_id idem_classify(idem_value value)
{
    static const uint8_t classes[] = {
        [KIND_NONE] = IDEM_IS_NONE,   [KIND_BOOL] = IDEM_IS_BOOL,   [KIND_INT] = IDEM_IS_INT,
        [KIND_BIG_INT] = IDEM_IS_INT, [KIND_FLOAT] = IDEM_IS_FLOAT, [KIND_STR] = IDEM_IS_STR,
        [KIND_BYTES] = IDEM_IS_BYTES, [KIND_TUPLE] = IDEM_IS_TUPLE, [KIND_LIST] = IDEM_IS_LIST,
        [KIND_DICT] = IDEM_IS_DICT,
    };
    return value && kind_of(value) < COUNT_OF(classes) ? (idem_class_id)classes[kind_of(value)]
                                                       : IDEM_IS_OTHER;
}

idem_status idem_refuse_type(idem_vm *vm, idem_value value, const char *wanted)
{
    idem_raise_type_error(vm, "expected %s, not %T", wanted, value);
    return idem_record_error(vm, IDEM_WRONG_TYPE);
}

/* Accepts the classes from `first` to `last`. */
static idem_status check_read(idem_vm *vm, idem_value value, const void *target, idem_class_id first,
                              idem_class_id last, const char *wanted)
{
    idem_status status = idem_check_call(vm, value && target);
    idem_class_id found = idem_classify(value);
    return status != IDEM_OK || (found >= first && found <= last) ? status
                                                                  : idem_refuse_type(vm, value, wanted);
}

idem_status idem_read_bool(idem_vm *vm, idem_value value, bool *truth)
{
    idem_status status = check_read(vm, value, truth, IDEM_IS_BOOL, IDEM_IS_INT, "bool");
    if (status == IDEM_OK)
        *truth = idem_int_sign(value) != 0;
    return status;
}

idem_status idem_read_int(idem_vm *vm, idem_value value, int64_t *number)
{
    idem_status status = check_read(vm, value, number, IDEM_IS_BOOL, IDEM_IS_INT, "int");
    if (status != IDEM_OK || idem_int_fits_i64(value, number))
        return status;
    idem_raise(vm, &idem_overflow_error, "int does not fit in 64 bits");
    return idem_record_error(vm, IDEM_OUT_OF_RANGE);
}

idem_status idem_read_float(idem_vm *vm, idem_value value, double *number)
{
    idem_status status = check_read(vm, value, number, IDEM_IS_BOOL, IDEM_IS_FLOAT, "float");
    if (status != IDEM_OK)
        return status;
    if (!is_int(value)) {
        *number = float_value(value);
        return IDEM_OK;
    }
    /* A subclass could have a __float__, so it gives way to the exact int. */
    idem_value exact = idem_to_index(vm, value);
    double converted;
    if (exact && idem_to_double(vm, exact, &converted))
        *number = converted;
    else
        status = idem_record_error(vm, exact ? IDEM_OUT_OF_RANGE : IDEM_ERROR);
    idem_release(vm, exact);
    return status;
}

idem_status idem_read_str(idem_vm *vm, idem_value value, const char **text, size_t *size)
{
    idem_status status = check_read(vm, value, text, IDEM_IS_STR, IDEM_IS_STR, "str");
    if (status == IDEM_OK) {
        *text = str_data(value);
        if (size)
            *size = str_size(value);
    }
    return status;
}

static idem_status read_memory(idem_vm *vm, idem_value value, void **data, size_t *size, bool writable)
{
    idem_status status = idem_check_call(vm, value && data && size);
    idem_buffer buffer;
    if (status != IDEM_OK)
        return status;
    if (!idem_get_buffer(vm, value, &buffer, writable))
        return idem_record_error(vm, idem_error_matches(vm, &idem_type_error) ? IDEM_WRONG_TYPE : IDEM_ERROR);
    *data = buffer.data;
    *size = buffer.size;
    return IDEM_OK;
}

idem_status idem_read_bytes(idem_vm *vm, idem_value value, const void **data, size_t *size)
{
    return read_memory(vm, value, (void **)data, size, false);
}

idem_status idem_read_buffer(idem_vm *vm, idem_value value, void **data, size_t *size)
{
    return read_memory(vm, value, data, size, true);
}
