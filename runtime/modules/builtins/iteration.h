/* The built-in functions that walk an iterable. Each comment gives the row that the function expects. */
#ifndef IDEM_MODULES_BUILTINS_ITERATION_H
#define IDEM_MODULES_BUILTINS_ITERATION_H

#include "core/type.h"

NATIVE(idem_builtin_iter);    /* 1 to 2 arguments */
NATIVE(idem_builtin_sum);     /* 1 to 2 arguments, with the keywords "_ start" */
NATIVE(idem_builtin_any_all); /* 1 argument; variant 0 is any, and 1 is all */

/* At least 1 argument, and VARIADIC_TAKES_KEYWORDS. */
VARIADIC(idem_builtin_sorted);
VARIADIC(idem_builtin_min);
VARIADIC(idem_builtin_max);

#endif
