/* The formats of the struct module. Numbers move a byte at a time, so data need not be aligned. */
#include "modules/struct_layout.h"

#include <math.h>

#include "memory/heap.h"
#include "object/containers/sequence.h"
#include "object/exceptions/exception.h"
#include "object/numbers/number.h"
#include "object/numbers/number_wide.h"
#include "object/operations.h"
#include "object/text/bytes.h"
#include "object/text/str.h"

typedef enum {
    FIELD_INVALID,
    FIELD_UNSIGNED,
    FIELD_SIGNED,
    FIELD_FLOAT,
    FIELD_BOOL,
    FIELD_CHAR,
    FIELD_COMPLEX,
    /* For these the count is a size, not a repeat. */
    FIELD_STRING,
    FIELD_PASCAL,
    FIELD_PADDING,
} field_kind;

/* Each code has a byte: its kind, and its standard size, which is 0 if it exists only in native formats. */
#define CODE(letter, kind, size) [(letter) - '?'] = (kind) << 4 | (size)
static const uint8_t codes['x' - '?' + 1] = {
    CODE('?', FIELD_BOOL, 1),     CODE('c', FIELD_CHAR, 1),     CODE('x', FIELD_PADDING, 1),
    CODE('s', FIELD_STRING, 1),   CODE('p', FIELD_PASCAL, 1),   CODE('b', FIELD_SIGNED, 1),
    CODE('B', FIELD_UNSIGNED, 1), CODE('h', FIELD_SIGNED, 2),   CODE('H', FIELD_UNSIGNED, 2),
    CODE('i', FIELD_SIGNED, 4),   CODE('I', FIELD_UNSIGNED, 4), CODE('l', FIELD_SIGNED, 4),
    CODE('L', FIELD_UNSIGNED, 4), CODE('q', FIELD_SIGNED, 8),   CODE('Q', FIELD_UNSIGNED, 8),
    CODE('n', FIELD_SIGNED, 0),   CODE('N', FIELD_UNSIGNED, 0), CODE('P', FIELD_UNSIGNED, 0),
    CODE('e', FIELD_FLOAT, 2),    CODE('f', FIELD_FLOAT, 4),    CODE('d', FIELD_FLOAT, 8),
    CODE('F', FIELD_COMPLEX, 4),  CODE('D', FIELD_COMPLEX, 8),
};

enum {
    HALF_INFINITY = 0x7C00,
    HALF_NAN = 0x7E00,
    HALF_SIGN = 0x8000,
    HALF_FRACTION_BITS = 10,
    HALF_MIN_EXPONENT = -24
};

/* Walks a format, one run of fields at a time. */
typedef struct {
    const char *cursor, *end;
    bool native, big_endian;
    char code;
    uint8_t kind;
    size_t size;   /* of one field */
    size_t repeat; /* how many fields the run has */
    size_t offset; /* of its first */
} field_reader;

static void start_reading(field_reader *reader, idem_value format)
{
    char order = *str_data(format);
    reader->big_endian = order == '>' || order == '!';
    reader->native = !reader->big_endian && order != '<' && order != '=';
    reader->cursor = str_data(format) + (!reader->native || order == '@');
    reader->end = str_data(format) + str_size(format);
    reader->size = reader->repeat = reader->offset = 0;
}

/* Reads spaces and a count, which it limits to what is too large anyway. */
static size_t read_count(idem_vm *vm, field_reader *reader)
{
    const char *cursor = reader->cursor;
    while ((*cursor == ' ' || (*cursor >= '\t' && *cursor <= '\r')) && idem_carry_on(vm, 1))
        cursor++;
    size_t count = idem_digit_value(*cursor) >= 10;
    for (; idem_digit_value(*cursor) < 10 && idem_carry_on(vm, 1); cursor++)
        count = array_size(count, 10) + idem_digit_value(*cursor);
    reader->cursor = cursor;
    return count;
}

/* Returns false at the end, where the offset is the size of the whole, or with the exception set. */
static bool next_run(idem_vm *vm, field_reader *reader)
{
    reader->offset += reader->size * reader->repeat;
    if (reader->cursor == reader->end)
        return false;
    size_t count = *reader->cursor < '?' ? read_count(vm, reader) : 1;
    if (!spend(vm, 1) || reader->cursor == reader->end)
        return false;
    reader->code = *reader->cursor++;
    size_t index = (size_t)(reader->code - '?'), entry = index < sizeof codes ? codes[index] : 0,
           size = entry & 15;
    if (reader->native) {
        size = size == 0 ? sizeof(void *) : (reader->code | 0x20) == 'l' ? sizeof(long) : size;
        size_t alignment = size < _Alignof(double) ? size : _Alignof(double);
        reader->offset = (reader->offset + alignment - 1) & ~(alignment - 1);
    }
    reader->kind = size ? (uint8_t)(entry >> 4) : FIELD_INVALID;
    reader->size = reader->kind >= FIELD_STRING ? count : reader->kind == FIELD_COMPLEX ? 2 * size : size;
    reader->repeat = reader->kind >= FIELD_STRING ? 1 : count;
    return true;
}

bool idem_struct_measure(idem_vm *vm, idem_value format, idem_struct_layout *layout)
{
    field_reader reader;
    size_t item_count = 0;
    start_reading(&reader, format);
    while (next_run(vm, &reader)) {
        if (reader.kind == FIELD_INVALID)
            return idem_raise(vm, &idem_struct_error, "bad char in struct format");
        if (!IDEM_FULL && (reader.code == 'e' || reader.kind == FIELD_COMPLEX))
            return idem_raise_unsupported(vm, "struct formats e, F and D");
        if (reader.offset + array_size(reader.size, reader.repeat) > MAX_BLOCK_SIZE)
            return idem_raise(vm, &idem_struct_error, "total struct size too long");
        item_count += reader.kind == FIELD_PADDING ? 0 : reader.repeat;
    }
    if (vm->exception)
        return false;
    if (str_size(format) > 0 && reader.end[-1] >= '0' && reader.end[-1] <= '9')
        return idem_raise(vm, &idem_struct_error, "repeat count given without format specifier");
    *layout = (idem_struct_layout){ format, reader.offset, item_count };
    return true;
}

static void store_bits(uint8_t *data, size_t size, bool big_endian, uint64_t bits)
{
    for (size_t i = 0; i < size; i++, bits >>= 8)
        data[big_endian ? size - 1 - i : i] = (uint8_t)bits;
}

/* `bits` supplies what lies above the bytes. */
static uint64_t load_bits(const uint8_t *data, size_t size, bool big_endian, uint64_t bits)
{
    for (size_t i = 0; i < size; i++)
        bits = bits << 8 | data[big_endian ? i : size - 1 - i];
    return bits;
}

static bool raise_out_of_range(idem_vm *vm, const field_reader *field)
{
    bool is_signed = field->kind == FIELD_SIGNED;
    uint64_t most = UINT64_MAX >> (64 - 8 * field->size + is_signed);
    idem_value limits[] = { idem_int_from_magnitude(vm, true, is_signed ? most + 1 : 0),
                            idem_int_from_u64(vm, most) };
    if (limits[0] && limits[1])
        idem_raise(vm, &idem_struct_error, "'%c' format requires %S <= number <= %S", field->code, limits[0],
                   limits[1]);
    idem_release_all(vm, limits, 2);
    return false;
}

static bool pack_integer(idem_vm *vm, const field_reader *field, idem_value value, uint8_t *data)
{
    if (!idem_has_index(vm, value))
        return idem_raise(vm, &idem_struct_error, "required argument is not an integer");
    idem_value integer = idem_to_index(vm, value);
    if (!integer)
        return false;
    uint64_t bits = idem_int_low_bits(integer);
    bool negative = idem_int_sign(integer) < 0, fits = idem_int_bit_length(integer) <= 64;
    idem_release(vm, integer);
    uint64_t top = (negative ? ~bits : bits) >> (8 * field->size - 1);
    bool is_signed = field->kind == FIELD_SIGNED || (field->code == 'P' && negative);
    if (!fits || (is_signed ? top != 0 : negative || top > 1))
        return raise_out_of_range(vm, field);
    store_bits(data, field->size, field->big_endian, bits);
    return true;
}

typedef union {
    float value;
    uint32_t bits;
} single_bits;

/* The bits of the nearest half-precision magnitude; HALF_INFINITY or more if it is too large. */
static uint32_t half_bits(double magnitude)
{
    if (!is_finite(magnitude))
        return is_nan(magnitude) ? HALF_NAN : HALF_INFINITY;
    int32_t exponent;
    idem_double_split(magnitude, &exponent);
    exponent += DOUBLE_PRECISION - 1 - HALF_FRACTION_BITS;
    if (exponent < HALF_MIN_EXPONENT)
        exponent = HALF_MIN_EXPONENT;
    return (uint32_t)nearest_whole(idem_double_ldexp(magnitude, -exponent)) +
           ((uint32_t)(exponent - HALF_MIN_EXPONENT) << HALF_FRACTION_BITS);
}

static double half_magnitude(uint32_t bits)
{
    if (bits >= HALF_INFINITY)
        return bits == HALF_INFINITY ? INFINITY : NAN;
    int steps = bits >> HALF_FRACTION_BITS ? (int)(bits >> HALF_FRACTION_BITS) - 1 : 0;
    return idem_double_ldexp((int)bits - (steps << HALF_FRACTION_BITS), HALF_MIN_EXPONENT + steps);
}

/* Returns false, raising nothing, if a finite value overflows. */
static bool store_real(uint8_t *data, size_t size, bool big_endian, double value)
{
    uint64_t bits = bits_of_double(value);
    bool overflowed = false;
    if (size == sizeof(float)) {
        uint32_t single = (single_bits){ .value = (float)value }.bits;
        overflowed = single << 1 == (single_bits){ .value = INFINITY }.bits << 1;
        bits = single;
    } else if (IDEM_FULL && size < sizeof(float)) {
        uint32_t half = half_bits(fabs(value));
        overflowed = half >= HALF_INFINITY;
        bits = half | (has_sign_bit(value) ? HALF_SIGN : 0);
    }
    store_bits(data, size, big_endian, bits);
    return !overflowed || !is_finite(value);
}

static double load_real(const uint8_t *data, size_t size, bool big_endian)
{
    uint64_t bits = load_bits(data, size, big_endian, 0);
    if (IDEM_FULL && size < sizeof(float))
        return copysign(half_magnitude((uint32_t)bits & (HALF_SIGN - 1)), bits & HALF_SIGN ? -1 : 1);
    return size == sizeof(float) ? (single_bits){ .bits = (uint32_t)bits }.value : double_from_bits(bits);
}

/* Replaces the error of a failed conversion, unless it is one that must get through. */
static bool raise_wrong_type(idem_vm *vm, const char *type)
{
    if (idem_error_matches(vm, &idem_exception_type) && !idem_error_matches(vm, &idem_memory_error) &&
        !idem_error_matches(vm, &idem_recursion_error))
        idem_raise(vm, &idem_struct_error, "required argument is not a %s", type);
    return false;
}

static idem_value raise_too_large(idem_vm *vm, char code)
{
    return idem_raise(vm, &idem_overflow_error, "float too large to pack with %c format", code);
}

static bool pack_real(idem_vm *vm, const field_reader *field, idem_value value, uint8_t *data)
{
    double real;
    if (!idem_to_double(vm, value, &real))
        return raise_wrong_type(vm, "float");
    if (store_real(data, field->size, field->big_endian, real))
        return true;
    return is_int(value) ? idem_raise(vm, &idem_struct_error, "int too large to convert")
                         : raise_too_large(vm, field->code);
}

#if IDEM_FULL
static bool pack_complex(idem_vm *vm, const field_reader *field, idem_value value, uint8_t *data)
{
    idem_complex *number =
        (idem_complex *)idem_obj_call_method(vm, VALUE(&idem_complex_type), NAME(from_number), &value, 1);
    if (!number)
        return raise_wrong_type(vm, "complex");
    size_t size = field->size / 2;
    bool fits = store_real(data, size, field->big_endian, number->real);
    fits &= store_real(data + size, size, field->big_endian, number->imaginary);
    idem_release(vm, number);
    /* CPython lets a part overflow to infinity in the machine's own byte order. */
    return fits || !field->big_endian || raise_too_large(vm, 'f');
}
#endif

static bool pack_string(idem_vm *vm, const field_reader *field, idem_value value, uint8_t *data)
{
    idem_buffer source;
    if (field->kind == FIELD_CHAR && (kind_of(value) != KIND_BYTES || str_size(value) != 1))
        return idem_raise(vm, &idem_struct_error, "char format requires a bytes object of length 1");
    if (kind_of(value) != KIND_BYTES && kind_of(value) != KIND_BYTEARRAY)
        return idem_raise(vm, &idem_struct_error, "argument for '%c' must be a bytes object", field->code);
    if (!idem_get_buffer(vm, value, &source, false))
        return false;
    size_t header = field->kind == FIELD_PASCAL && field->size > 0;
    size_t size = source.size < field->size - header ? source.size : field->size - header;
    if (header)
        *data = size < UINT8_MAX ? (uint8_t)size : UINT8_MAX;
    return idem_move(vm, data + header, source.data, size);
}

static bool pack_other(idem_vm *vm, const field_reader *field, idem_value value, uint8_t *data)
{
    if (field->kind == FIELD_FLOAT)
        return pack_real(vm, field, value, data);
    if (field->kind == FIELD_BOOL) {
        int truth = idem_obj_truth(vm, value);
        *data = (uint8_t)truth;
        return truth >= 0;
    }
#if IDEM_FULL
    if (field->kind == FIELD_COMPLEX)
        return pack_complex(vm, field, value, data);
#endif
    return pack_string(vm, field, value, data);
}

void idem_struct_pack(idem_writer *out, const idem_struct_layout *layout, const idem_value *values)
{
    field_reader field;
    idem_write_repeated(out, 0, layout->size);
    start_reading(&field, layout->format);
    while (!out->failed && next_run(out->vm, &field)) {
        uint8_t *data = (uint8_t *)out->data + field.offset;
        for (size_t left = field.kind == FIELD_PADDING ? 0 : field.repeat; left > 0;
             left--, data += field.size) {
            idem_value value = *values++;
            if (!(field.kind <= FIELD_SIGNED ? pack_integer(out->vm, &field, value, data)
                                             : pack_other(out->vm, &field, value, data)) ||
                !spend(out->vm, 1)) {
                out->failed = true;
                return;
            }
        }
    }
    out->failed = out->vm->exception;
}

static idem_value unpack_integer(idem_vm *vm, const field_reader *field, const uint8_t *data)
{
    bool negative = field->kind == FIELD_SIGNED && data[field->big_endian ? 0 : field->size - 1] >= 0x80;
    uint64_t bits = load_bits(data, field->size, field->big_endian, -(uint64_t)negative);
    return idem_int_from_magnitude(vm, negative, negative ? -bits : bits);
}

static idem_value unpack_other(idem_vm *vm, const field_reader *field, const uint8_t *data)
{
    size_t size = field->size;
    if (field->kind == FIELD_FLOAT)
        return idem_float_new(vm, load_real(data, size, field->big_endian));
    if (field->kind == FIELD_BOOL)
        return bool_value(*data != 0);
#if IDEM_FULL
    if (field->kind == FIELD_COMPLEX)
        return idem_complex_new(vm, load_real(data, size / 2, field->big_endian),
                                load_real(data + size / 2, size / 2, field->big_endian));
#endif
    if (field->kind == FIELD_PASCAL && size > 0)
        return idem_bytes_new(vm, data + 1, *data < size ? *data : size - 1);
    return idem_bytes_new(vm, data, size);
}

idem_value idem_struct_unpack(idem_vm *vm, const idem_struct_layout *layout, const uint8_t *data)
{
    idem_value tuple = idem_tuple_new(vm, NULL, layout->item_count);
    if (!tuple)
        return NULL;
    idem_value *item = tuple_items(tuple);
    field_reader field;
    start_reading(&field, layout->format);
    while (next_run(vm, &field)) {
        size_t offset = field.offset;
        for (size_t left = field.kind == FIELD_PADDING ? 0 : field.repeat; left > 0;
             left--, offset += field.size) {
            *item = field.kind <= FIELD_SIGNED ? unpack_integer(vm, &field, data + offset)
                                               : unpack_other(vm, &field, data + offset);
            if (!*item++ || !spend(vm, 1)) {
                idem_release(vm, tuple);
                return NULL;
            }
        }
    }
    if (vm->exception)
        idem_replace(vm, &tuple, NULL);
    return tuple;
}

#if IDEM_FULL
/* The size of an int of up to 32 bits, by its code; 0 for anything else. Lower-case codes are signed. */
static ALWAYS_INLINE size_t plain_size(char code)
{
    size_t index = (size_t)(code - '?'), entry = index < sizeof codes ? codes[index] : 0;
    return entry >> 4 <= FIELD_SIGNED ? entry & 7 : 0;
}

/* The codes of a format that has a byte order and few enough of them, or NULL. */
static ALWAYS_INLINE const char *plain_codes(idem_value format)
{
    bool is_short = kind_of(format) == KIND_STR && str_size(format) <= MAX_PLAIN_FIELDS + 1;
    return is_short && (unsigned)(*str_data(format) - '<') <= '>' - '<' ? str_data(format) + 1 : NULL;
}

size_t idem_struct_pack_plain(idem_value format, const idem_value *values, size_t count, uint8_t *data)
{
    const char *code = plain_codes(format);
    if (!code || count != str_size(format) - 1)
        return 0;
    bool big_endian = code[-1] == '>';
    uint8_t *cursor = data;
    for (const idem_value *end = values + count; values < end; values++, code++) {
        size_t size = plain_size(*code);
        if (size == 0 || kind_of(*values) != KIND_INT)
            return 0;
        int32_t top = int_value(*values) >> (8 * size - 1);
        if (top != 0 && top != (*code >= 'a' ? -1 : 1))
            return 0;
        uint32_t bits = (uint32_t)int_value(*values);
        bits = big_endian ? __builtin_bswap32(bits << (32 - 8 * size)) : bits;
        memcpy(cursor, &bits, sizeof bits); /* every target is little-endian */
        cursor += size;
    }
    return (size_t)(cursor - data);
}

size_t idem_struct_measure_plain(idem_value format)
{
    const char *code = plain_codes(format);
    size_t total = 0;
    for (size_t size; code && (size = plain_size(*code)) != 0; code++)
        total += size;
    return code && code == str_data(format) + str_size(format) ? total : 0;
}

idem_value idem_struct_unpack_plain(idem_vm *vm, idem_value format, const uint8_t *data)
{
    idem_value tuple = idem_tuple_new(vm, NULL, str_size(format) - 1);
    if (!tuple)
        return NULL;
    idem_value *item = tuple_items(tuple);
    for (const char *code = str_data(format) + 1; *code; code++, item++) {
        size_t size = codes[*code - '?'] & 7, spare = 32 - 8 * size;
        uint32_t bits = *data;
        if (size == sizeof bits)
            memcpy(&bits, data, sizeof bits);
        else if (size == 2)
            bits |= (uint32_t)data[1] << 8;
        data += size;
        bits = *str_data(format) == '>' ? __builtin_bswap32(bits) : bits << spare;
        *item = *code >= 'a' ? idem_int_new(vm, (int32_t)bits >> spare)
                : spare      ? idem_int_new(vm, (int32_t)(bits >> spare))
                             : idem_int_from_u64(vm, bits);
        if (!*item) {
            idem_release(vm, tuple);
            return NULL;
        }
    }
    return tuple;
}
#endif
