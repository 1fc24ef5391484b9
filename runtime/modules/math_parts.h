/* The functions of the math module that math.c lists but does not define. */
#ifndef IDEM_MODULES_MATH_PARTS_H
#define IDEM_MODULES_MATH_PARTS_H

#include "object/numbers/number.h"
#include "object/numbers/number_wide.h"

/* math_integer.c */
VARIADIC(idem_math_gcd);
NATIVE(idem_math_factorial);

/* math_special.c */
idem_wide_function idem_wide_sinh, idem_wide_cosh, idem_wide_tanh, idem_wide_asinh, idem_wide_acosh,
    idem_wide_atanh, idem_wide_erf, idem_wide_erfc, idem_wide_gamma, idem_wide_lgamma;

#endif
