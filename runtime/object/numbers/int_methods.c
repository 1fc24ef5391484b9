/* The types int and bool as scripts see them: constructors, methods and slots. */
#include "object/containers/sequence.h"
#include "object/exceptions/exception.h"
#include "object/numbers/big_int.h"
#include "object/numbers/number.h"
#include "object/operations.h"
#include "object/text/bytes.h"
#include "object/text/str.h"

static idem_value int_from_object(idem_vm *vm, idem_value value)
{
    if (exact_kind(value) == KIND_FLOAT)
        return idem_int_from_double(vm, float_value(value));
    if (exact_kind(value) == KIND_INT)
        return idem_retain(value);
    if (exact_kind(value) != KIND_STR) {
        idem_value result = idem_number_convert(vm, value, NAME(__int__));
        if (result == NOT_IMPLEMENTED)
            result = idem_number_convert(vm, value, NAME(__index__));
        if (result != NOT_IMPLEMENTED)
            return result;
        if (!idem_is_number_text(value))
            return idem_raise_type_error(
                vm,
                IDEM_TINY ? "must be real number, not %T"
                          : "int() argument must be a string, a bytes-like object or a real number, not '%T'",
                value);
    }
    return idem_int_from_text(vm, value, 10);
}

static idem_value int_from_text_in_base(idem_vm *vm, idem_value text, idem_value base_argument)
{
    int32_t base;
    if (!text)
        return idem_raise_type_error(vm, "int() missing string argument");
    if (!idem_to_clamped(vm, base_argument, &base))
        return NULL;
    if (base < 0 || base == 1 || base > 36)
        return idem_raise_value_error(vm, "int() base must be >= 2 and <= 36, or 0");
    if (kind_of(text) < KIND_STR || kind_of(text) > KIND_BYTEARRAY)
        return idem_raise_type_error(vm, "int() can't convert non-string with explicit base");
    return idem_int_from_text(vm, text, base);
}

static CONSTRUCTOR(int_construct)
{
    static const idem_signature signature = { "_ base", 0, 2 };
    idem_value bound[2], result;
    if (count == 1 && !keywords)
        result = int_from_object(vm, args[0]);
    else if (!idem_bind_arguments(vm, NAME(int), &signature, args, count, keywords, bound))
        return NULL;
    else if (bound[1])
        result = int_from_text_in_base(vm, bound[0], bound[1]);
    else
        result = bound[0] ? int_from_object(vm, bound[0]) : SMALL_INT(0);
    return type == &idem_int_type ? result : idem_object_as_subclass(vm, type, result);
}

static NATIVE(int_itself)
{
    return idem_int_unary(vm, args[0], UNARY_POSITIVE);
}

static NATIVE(int_to_float)
{
    double value;
    return idem_real_value(vm, args[0], &value) ? idem_float_new(vm, value) : NULL;
}

static NATIVE(int_bit_length)
{
    return idem_int_new(vm, (int32_t)idem_int_bit_length(args[0]));
}

/* Rounds to a multiple of an even unit, which it takes: adds half, and steps back from a tie to an odd one.
 */
static idem_value round_to_multiple(idem_vm *vm, idem_value integer, idem_value unit)
{
    idem_value half = idem_int_apply(vm, idem_retain(unit), BINARY_SHIFT_RIGHT, SMALL_INT(1));
    idem_value raised = idem_int_apply(vm, half, BINARY_ADD, idem_retain(integer));
    idem_value parts = idem_int_apply(vm, raised, BINARY_DIVMOD, idem_retain(unit)), multiple = NULL;
    if (parts) {
        bool is_tie = tuple_items(parts)[1] == SMALL_INT(0);
        multiple = idem_int_binary(vm, tuple_items(parts)[0], SMALL_INT(is_tie ? -2 : -1), BINARY_AND);
        idem_release(vm, parts);
    }
    return idem_int_apply(vm, multiple, BINARY_MULTIPLY, unit);
}

static NATIVE(int_round)
{
    int32_t places = 0;
    if (args[1] && args[1] != NONE && !idem_to_clamped(vm, args[1], &places))
        return NULL;
    if (places >= 0)
        return int_itself(vm, args, 0);
    if (IDEM_TINY)
        return idem_raise_unsupported(vm, "round() with digits");
    if (places < -(int32_t)idem_int_bit_length(args[0]))
        return SMALL_INT(0);
    return round_to_multiple(vm, args[0],
                             idem_int_apply(vm, SMALL_INT(10), BINARY_POWER, idem_int_new(vm, -places)));
}

/* Returns 1 for big-endian, which is the default, and 0 for little. */
static int read_byte_order(idem_vm *vm, idem_value order, const char *what)
{
    if (order && !idem_expect_str(vm, order, what))
        return -1;
    if (!order || idem_str_equals_text(order, "big"))
        return 1;
    if (idem_str_equals_text(order, "little"))
        return 0;
    idem_raise_value_error(vm, "byteorder must be either 'little' or 'big'");
    return -1;
}

static NATIVE(int_to_bytes)
{
    int32_t length = 1;
    if (args[1] && !idem_to_int32(vm, args[1], &length))
        return NULL;
    int big_endian = read_byte_order(vm, args[2], "to_bytes() argument 'byteorder'");
    int is_signed = big_endian < 0 ? -1 : args[3] ? idem_obj_truth(vm, args[3]) : 0;
    if (is_signed < 0)
        return NULL;
    if (length < 0)
        return idem_raise_value_error(vm, "length argument must be non-negative");
    int sign = idem_int_sign(args[0]);
    if (sign < 0 && !is_signed)
        return idem_raise(vm, &idem_overflow_error, "can't convert negative int to unsigned");

    /* The bytes of a negative int are those of ~int, inverted. */
    idem_value bits = idem_int_unary(vm, args[0], sign < 0 ? UNARY_INVERT : UNARY_POSITIVE);
    if (!bits)
        return NULL;
    idem_digits view;
    idem_digits_view(&view, bits);
    int32_t needed = (idem_digits_bit_length(&view) + (is_signed && sign != 0) + 7) / 8;
    idem_writer out;
    idem_writer_init(&out, vm);
    if (needed > length)
        out.failed = !idem_raise(vm, &idem_overflow_error, "int too big to convert");
    idem_write_repeated(&out, sign < 0 ? '\xff' : 0, (size_t)length);
    for (int32_t i = 0; i < needed && !out.failed; i++) {
        out.data[big_endian ? length - 1 - i : i] ^= (char)idem_digits_bits_at(&view, i * 8);
        out.failed = !spend(vm, 1);
    }
    idem_release(vm, bits);
    return idem_writer_finish_bytes(&out);
}

static idem_value int_from_buffer(idem_vm *vm, idem_value source, bool big_endian, bool is_signed)
{
    idem_buffer bytes;
    idem_digits number;
    if (!idem_get_buffer(vm, source, &bytes, false))
        return NULL;
    size_t count = (bytes.size + 3) / 4;
    if (!idem_digits_new(vm, &number, count))
        return NULL;
    uint32_t byte = 0;
    for (size_t i = 0; i < count * 4; i++) {
        if (i < bytes.size)
            byte = bytes.data[big_endian ? bytes.size - 1 - i : i];
        else
            byte = is_signed && byte >= 0x80 ? 0xFF : 0;
        number.digits[i / 4] |= byte << i % 4 * 8;
        if (i % 4 == 0 && !spend(vm, 1)) {
            idem_digits_free(vm, &number);
            return NULL;
        }
    }
    number.negative = is_signed && byte >= 0x80;
    idem_digits_complement(&number, count);
    return idem_digits_finish(vm, &number);
}

static NATIVE(int_from_bytes)
{
    int big_endian = read_byte_order(vm, args[2], "from_bytes() argument 'byteorder'");
    int is_signed = big_endian < 0 ? -1 : args[3] ? idem_obj_truth(vm, args[3]) : 0;
    if (is_signed < 0)
        return NULL;
    if (is_real(args[1]) || is_str(args[1]))
        return idem_raise_type_error(vm, "cannot convert '%T' object to bytes", args[1]);
    idem_value source = idem_is_number_text(args[1]) ? idem_retain(args[1])
                                                     : idem_obj_call1(vm, VALUE(&idem_bytes_type), args[1]);
    idem_value result = source ? int_from_buffer(vm, source, big_endian, is_signed) : NULL;
    idem_release(vm, source);
    return args[0] == VALUE(&idem_int_type) ? result : idem_number_as_class(vm, args[0], result);
}

#if !IDEM_TINY
static NATIVE(int_truth)
{
    return bool_value(idem_int_sign(args[0]) != 0);
}

static NATIVE(int_bit_count)
{
    idem_digits view;
    idem_digits_view(&view, args[0]);
    int32_t ones = 0;
    for (size_t i = 0; i < view.count; i++) {
        if (!spend(vm, 1))
            return NULL;
        for (uint32_t digit = view.digits[i]; digit != 0; digit &= digit - 1)
            ones++;
    }
    return idem_int_new(vm, ones);
}
#endif

#if IDEM_FULL
static NATIVE(int_constant)
{
    return SMALL_INT(variant);
}

static NATIVE(int_is_integer)
{
    return TRUE_VALUE;
}

static NATIVE(int_as_integer_ratio)
{
    return idem_tuple_pair(vm, int_itself(vm, args, 0), SMALL_INT(1));
}

/* Unlike the slot, this accepts a modulus. The variant is the index of the base. */
static NATIVE(int_power)
{
    idem_value base = args[variant], exponent = args[1 - variant], modulus = args[2];
    if (!modulus || modulus == NONE)
        return idem_int_binary(vm, base, exponent, BINARY_POWER);
    return is_int(args[1]) && is_int(modulus) ? idem_int_modular_power(vm, base, exponent, modulus)
                                              : NOT_IMPLEMENTED;
}
#endif

static const idem_member int_members[] = {
    KEYWORD_METHOD(&idem_int_type, to_bytes, int_to_bytes, "length byteorder * signed", 0, 3),
    KEYWORD_CLASS_METHOD(&idem_int_type, from_bytes, int_from_bytes, "bytes byteorder * signed", 1, 3),
    METHOD(&idem_int_type, bit_length, int_bit_length, 0, 0),
    METHOD(&idem_int_type, __format__, idem_format_method, 1, 1),
    METHOD(&idem_int_type, __int__, int_itself, 0, 0),
    METHOD(&idem_int_type, __index__, int_itself, 0, 0),
    METHOD(&idem_int_type, __float__, int_to_float, 0, 0),
    METHOD(&idem_int_type, __round__, int_round, 0, 1),
#if !IDEM_TINY
    METHOD(&idem_int_type, __bool__, int_truth, 0, 0),
    METHOD(&idem_int_type, bit_count, int_bit_count, 0, 0),
#endif
#if IDEM_FULL
    METHOD(&idem_int_type, __trunc__, int_itself, 0, 0),
    METHOD(&idem_int_type, __floor__, int_itself, 0, 0),
    METHOD(&idem_int_type, __ceil__, int_itself, 0, 0),
    METHOD(&idem_int_type, __pow__, int_power, 1, 2, .variant = 0),
    METHOD(&idem_int_type, __rpow__, int_power, 1, 2, .variant = 1),
    METHOD(&idem_int_type, __getnewargs__, idem_real_new_arguments, 0, 0),
    METHOD(&idem_int_type, conjugate, int_itself, 0, 0),
    METHOD(&idem_int_type, is_integer, int_is_integer, 0, 0),
    METHOD(&idem_int_type, as_integer_ratio, int_as_integer_ratio, 0, 0),
    PROPERTY(&idem_int_type, real, int_itself, 0),
    PROPERTY(&idem_int_type, imag, int_constant, 0),
    PROPERTY(&idem_int_type, numerator, int_itself, 0),
    PROPERTY(&idem_int_type, denominator, int_constant, 1),
#endif
    END_OF_MEMBERS,
};

static size_t int_size(idem_value self)
{
    return kind_of(self) == KIND_BIG_INT ? big_int_size(((const idem_big_int *)self)->count)
                                         : sizeof(idem_int);
}

static void int_repr(idem_writer *out, idem_value self)
{
    idem_write_int(out, self, 10, "");
}

static const idem_slots int_slots = {
    .size = int_size,
    .repr = int_repr,
    .hash = idem_int_hash,
    .compare = idem_int_compare,
    .binary = idem_int_binary,
    .unary = idem_int_unary,
};

const idem_type idem_int_type = {
    STATIC_TYPE(int, KIND_INT, idem_int, 0),
    .flags = TYPE_SUBCLASSABLE,
    .slots = &int_slots,
    .members = int_members,
    .construct = int_construct,
};

const idem_int idem_bools[] = { { STATIC_HEAD(KIND_BOOL), 0 }, { STATIC_HEAD(KIND_BOOL), 1 } };

static CONSTRUCTOR(bool_construct)
{
    static const idem_signature signature = { NULL, 0, 1 };
    idem_value value;
    if (!idem_bind_arguments(vm, NAME(bool), &signature, args, count, keywords, &value))
        return NULL;
    int truth = value ? idem_obj_truth(vm, value) : 0;
    return truth < 0 ? NULL : bool_value(truth);
}

static void bool_repr(idem_writer *out, idem_value self)
{
    idem_write_text(out, int_value(self) ? "True" : "False");
}

static const idem_slots bool_slots = {
    .repr = bool_repr,
    .hash = idem_int_hash,
    .compare = idem_int_compare,
    .binary = idem_int_binary,
    .unary = idem_int_unary,
};

const idem_type idem_bool_type = {
    STATIC_TYPE(bool, KIND_BOOL, idem_int, 0),
    .base = &idem_int_type,
    .slots = &bool_slots,
    .construct = bool_construct,
};
