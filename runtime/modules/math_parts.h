/* The functions of the math module that math.c lists but does not define. */
#ifndef IDEM_MODULES_MATH_PARTS_H
#define IDEM_MODULES_MATH_PARTS_H

#include "object/number.h"
#include "object/number_wide.h"

/* Converts `count` arguments with idem_to_double. */
bool idem_math_read(idem_vm *vm, const idem_value *args, size_t count, double *values);

/* math_integer.c */
VARIADIC(idem_math_gcd);
VARIADIC(idem_math_lcm);
NATIVE(idem_math_factorial);
NATIVE(idem_math_isqrt);
enum { ORDERED_CHOICES, UNORDERED_CHOICES };
NATIVE(idem_math_choices); /* perm and comb */

/* math_special.c */
idem_wide_function idem_wide_sinh, idem_wide_cosh, idem_wide_tanh, idem_wide_asinh, idem_wide_acosh,
    idem_wide_atanh, idem_wide_erf, idem_wide_erfc, idem_wide_gamma, idem_wide_lgamma;

/* math_sums.c */
NATIVE(idem_math_fsum);
NATIVE(idem_math_fma);
NATIVE(idem_math_sumprod);
NATIVE(idem_math_prod);
NATIVE(idem_math_dist);
VARIADIC(idem_math_hypot);

#endif
