/* The compiler's interface. The tiny profile has none. */
#ifndef IDEM_COMPILER_COMPILER_H
#define IDEM_COMPILER_COMPILER_H

#include "object/functions/code.h"

typedef enum { COMPILE_EXEC, COMPILE_EVAL, COMPILE_SINGLE } idem_compile_mode;

/* Compiles one unit of source, as a file holds it, to a code object. filename is a str. */
idem_value idem_compile(idem_vm *vm, const char *source, size_t size, idem_value filename,
                        idem_compile_mode mode);

/* The same, for a tool that freezes code: the smaller profiles have no use for docstrings and annotations. */
idem_value idem_compile_with(idem_vm *vm, const char *source, size_t size, idem_value filename,
                             idem_compile_mode mode, bool keep_docstrings_and_annotations);

/* Whether the prompt should ask for another line before it compiles this. Never raises. */
bool idem_source_is_incomplete(const char *source, size_t size);

#endif
