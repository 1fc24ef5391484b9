/* The part of an instance's state that faces the embedder: configuration, modules and requests. */
#ifndef IDEM_CORE_SESSION_H
#define IDEM_CORE_SESSION_H

#include "core/names.h"

typedef struct {
    idem_value modules; /* owned; sys.modules */
} idem_session;

/* The index-th table of frozen names that this instance has besides the built-in one; NULL past the last. */
const idem_name_table *idem_frozen_names(idem_vm *vm, size_t index);

#endif
