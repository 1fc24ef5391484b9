/* The modules `machine` and `micropython`, through which scripts reach the hardware. */
#ifndef FIRMWARE_MACHINE_MACHINE_H
#define FIRMWARE_MACHINE_MACHINE_H

#include "object/functions/module.h"

extern const idem_module machine_module, micropython_module;

/* The session's load_native, by which `utime` is `time`, and so on. Not in the tiny profile. */
idem_value micropython_load_alias(idem_vm *vm, idem_value name);

/* Scripts can start devices only between these two calls. The second stops every device and lets go of its
 * handler; it must come before the instance is closed. */
void machine_start(idem_vm *vm);
void machine_stop(idem_vm *vm);

/* machine.mem8, mem16 and mem32. */
typedef struct {
    idem_typed typed;
    uint8_t width; /* in bytes */
} machine_memory;

extern const machine_memory machine_mem8, machine_mem16, machine_mem32;

#endif
