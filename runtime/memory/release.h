/* What the collector shares with the release of dead objects. Private to memory/. */
#ifndef IDEM_MEMORY_RELEASE_H
#define IDEM_MEMORY_RELEASE_H

#include "core/state.h"

/* Whether the object has a __del__ that has not run. */
bool idem_needs_finalising(idem_value object);

/* Whether it has that, or weak references. */
bool idem_needs_python_to_die(idem_value object);

/* Destroys such objects that died while cycles were broken. Call it outside any release. */
void idem_release_set_aside(idem_vm *vm);

/* Runs __del__ on an object that the caller holds. Keeps a pending exception as it is. */
void idem_finalise(idem_vm *vm, idem_value object);

/* Runs the callbacks that idem_weakrefs_clear gathered. Keeps a pending exception as it is. */
void idem_run_weak_callbacks(idem_vm *vm, idem_value pending);

/* The visitor that empties a reference and releases it. */
void idem_clear_reference(idem_vm *vm, idem_value *reference);

#endif
