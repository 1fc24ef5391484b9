/* The built-in functions that have files of their own. */
#ifndef IDEM_MODULES_BUILTINS_H
#define IDEM_MODULES_BUILTINS_H

#include "core/type.h"

/* Not in the tiny profile. idem_builtin_run_code is exec or eval, with the compile mode as its variant. */
NATIVE(idem_builtin_compile);
NATIVE(idem_builtin_run_code);
NATIVE(idem_builtin_help);

/* Only in the full profile. */
NATIVE(idem_builtin_anext);

NATIVE(idem_builtin_globals);
NATIVE(idem_builtin_locals);

/* sys.getsizeof: the bytes of an object and of the raw memory that it owns, but not of other objects. */
NATIVE(idem_sys_getsizeof);

/* sys.exit, which is also exit and quit. */
NATIVE(idem_builtin_exit);

#endif
