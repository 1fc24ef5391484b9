/* What the numeric types and modules share among themselves. */
#ifndef IDEM_OBJECT_NUMBERS_NUMBER_H
#define IDEM_OBJECT_NUMBERS_NUMBER_H

#include "object/numbers/float.h"
#include "object/numbers/int.h"
#include "object/text/format.h"

/* Equal numbers hash alike because each hashes to its value modulo this prime. */
enum { HASH_BITS = 31, HASH_MODULUS = INT32_MAX };

static inline int32_t signed_hash(uint32_t residue, bool negative)
{
    return !negative ? (int32_t)residue : residue == 1 ? -2 : -(int32_t)residue;
}

/* A NaN hashes by the identity of its owner. */
int32_t idem_double_hash(idem_value owner, double value);

/* Returns the integer that, times 2**exponent, is the magnitude of a finite value. */
uint64_t idem_double_split(double value, int32_t *exponent);

/* Rounds what is not negative, half to even: the sum has no room for a fraction. */
static inline double nearest_whole(double magnitude)
{
    return magnitude < 0x1p52 ? magnitude + 0x1p52 - 0x1p52 : magnitude;
}

/* The nearest double, or an infinity. */
double idem_int_nearest_double(idem_value integer);
/* Of an int or a float, whatever a subclass overrides. Raises OverflowError for too large an int. */
bool idem_real_value(idem_vm *vm, idem_value real, double *result);

static ALWAYS_INLINE bool is_real(idem_value value)
{
    return kind_of(value) >= KIND_BOOL && kind_of(value) <= KIND_FLOAT;
}

/* Whether idem_to_double has a method to try. */
bool idem_converts_to_double(idem_vm *vm, idem_value value);
/* Calls __int__, __index__ or __float__ and checks the result's type; NOT_IMPLEMENTED if there is none. */
idem_value idem_number_convert(idem_vm *vm, idem_value value, idem_value name);

idem_value idem_raise_zero_division(idem_vm *vm);
idem_value idem_int_modular_power(idem_vm *vm, idem_value base, idem_value exponent, idem_value modulus);
/* Raises MemoryError if count factors of that many bits each could not fit the heap. */
bool idem_int_check_product_size(idem_vm *vm, size_t bits, idem_value count);
idem_value idem_double_compare(idem_vm *vm, double value, idem_value other, idem_compare_op op);
idem_value idem_complex_binary(idem_vm *vm, idem_value left, idem_value right, idem_binary_op op);

/* __round__ of a float; args[1] is NULL or None for no digits. */
NATIVE(idem_float_round);
/* A float's __trunc__, __floor__ and __ceil__. */
typedef enum { ROUND_TOWARD_ZERO, ROUND_DOWN, ROUND_UP } idem_rounding;
idem_value idem_int_from_rounded(idem_vm *vm, double value, idem_rounding rounding);
/* __getnewargs__ of int and float. */
NATIVE(idem_real_new_arguments);
/* Takes value, which may be NULL, and returns type(value): how a class method makes an instance. */
idem_value idem_number_as_class(idem_vm *vm, idem_value type, idem_value value);

/* Reads all of a text that has no space around it, or returns NOT_IMPLEMENTED. */
typedef idem_value (*idem_number_parser)(idem_vm *vm, const char *text, const char *end, int base);
/* Applies a parser to a str or a bytes-like object. */
idem_value idem_number_parse(idem_vm *vm, idem_value source, idem_number_parser parser, int base);
bool idem_is_number_text(idem_value value);
idem_value idem_int_from_text(idem_vm *vm, idem_value source, int base);
idem_value idem_float_from_text(idem_vm *vm, idem_value source);

/* A digit's value in bases up to 36; more than that for other characters. */
unsigned idem_digit_value(char character);
/* These two move the cursor past what they accept. The first returns whether the sign is a minus. */
bool idem_scan_sign(const char **cursor, const char *end);
bool idem_scan_word(const char **cursor, const char *end, const char *lowercase);
/* Reads the longest float at the cursor. Returns 1, or 0 if there is none. */
int idem_scan_double(idem_vm *vm, const char **cursor, const char *end, double *result);

void idem_write_int_magnitude(idem_writer *out, idem_value integer, unsigned base);
/* Writes a sign as the spec asks, and returns its size. */
size_t idem_write_sign(idem_writer *out, bool negative, const idem_format_spec *spec);
/* Writes by the spec's sign, type, precision and options, in lower case, with no padding or grouping. With
 * no type, `keep_point` adds ".0" to a whole number. */
void idem_write_double(idem_writer *out, double value, const idem_format_spec *spec, bool keep_point);

#endif
