/* Converts between values and the items of a buffer. Every target is little-endian. */
#include "object/text/memoryview_item.h"
#include "object/exceptions/exception.h"
#include "object/numbers/float.h"
#include "object/operations.h"
#include "object/text/text.h"

#if IDEM_FULL
size_t idem_item_size(char format)
{
    static const char formats[] = "BbcHhIiLlQqNnPfd?";
    static const uint8_t sizes[] = {
        1, 1, 1, 2, 2, 4, 4, sizeof(long), sizeof(long), 8, 8, sizeof(size_t), sizeof(size_t), sizeof(void *),
        4, 8, 1
    };
    const char *found = memchr(formats, format, sizeof sizes);
    return found ? sizes[found - formats] : 0;
}

/* Of an integer format. */
static bool is_signed(char format)
{
    return format >= 'a';
}

idem_value idem_item_unpack(idem_vm *vm, char format, const uint8_t *item)
{
    if (format == 'B')
        return SMALL_INT(*item);
    if (format == 'c')
        return VALUE(&idem_single_bytes[*item]);
    if (format == '?')
        return bool_value(*item);
    union {
        uint64_t bits;
        float single;
        double twice;
    } number;
    size_t size = idem_item_size(format);
    number.bits = is_signed(format) && item[size - 1] & 0x80 ? UINT64_MAX : 0;
    memcpy(&number, item, size);
    if (format == 'f' || format == 'd')
        return idem_float_new(vm, format == 'f' ? (double)number.single : number.twice);
    return is_signed(format) ? idem_int_from_i64(vm, (int64_t)number.bits)
                             : idem_int_from_u64(vm, number.bits);
}

static bool raise_invalid(idem_vm *vm, char format, bool is_wrong_type)
{
    return idem_raise(vm, is_wrong_type ? &idem_type_error : &idem_value_error,
                      "memoryview: invalid %s for format '%c'", is_wrong_type ? "type" : "value", format);
}

static bool pack_integer(idem_vm *vm, char format, idem_value value, uint8_t *item)
{
    if (!idem_has_index(vm, value))
        return raise_invalid(vm, format, true);
    idem_value integer = idem_to_index(vm, value);
    if (!integer)
        return false;
    size_t size = idem_item_size(format);
    int64_t number;
    bool fits = is_signed(format) ? idem_int_fits_i64(integer, &number) &&
                                        (number < 0 ? ~number : number) >> (8 * size - 1) == 0
                                  : idem_int_sign(integer) >= 0 && idem_int_bit_length(integer) <= 8 * size;
    uint64_t bits = idem_int_low_bits(integer);
    memcpy(item, &bits, size);
    idem_release(vm, integer);
    return fits || raise_invalid(vm, format, false);
}

static bool pack_real(idem_vm *vm, char format, idem_value value, uint8_t *item)
{
    double twice;
    if (!idem_to_double(vm, value, &twice)) {
        bool is_wrong_type = idem_error_catch(vm, &idem_type_error);
        return (is_wrong_type || idem_error_catch(vm, &idem_overflow_error)) &&
               raise_invalid(vm, format, is_wrong_type);
    }
    float single = (float)twice;
    memcpy(item, format == 'f' ? (const void *)&single : &twice, idem_item_size(format));
    return true;
}

bool idem_item_pack(idem_vm *vm, char format, idem_value value, uint8_t *item)
{
    if (format == 'B' && kind_of(value) == KIND_INT && (uint32_t)int_value(value) <= UINT8_MAX) {
        *item = (uint8_t)int_value(value);
        return true;
    }
    if (format == 'c') {
        if (kind_of(value) != KIND_BYTES || str_size(value) != 1)
            return raise_invalid(vm, format, kind_of(value) != KIND_BYTES);
        *item = (uint8_t)*str_data(value);
        return true;
    }
    if (format == '?') {
        int truth = idem_obj_truth(vm, value);
        *item = (uint8_t)truth;
        return truth >= 0;
    }
    return format == 'f' || format == 'd' ? pack_real(vm, format, value, item)
                                          : pack_integer(vm, format, value, item);
}
#endif
