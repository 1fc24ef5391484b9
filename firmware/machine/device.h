/* What the classes of `machine` share. Their names and signatures are MicroPython's, so that drivers run. */
#ifndef FIRMWARE_MACHINE_DEVICE_H
#define FIRMWARE_MACHINE_DEVICE_H

#include "devices.h"
#include "object/exceptions/exception.h"
#include "object/numbers/int.h"

/* The start of a device that has something to stop. While it is active, a list owns a reference to it, so
 * that it goes on working when the script drops its own. Interrupts walk that list. */
typedef struct machine_device {
    idem_typed typed;
    idem_value callback; /* owned or NULL; only a Timer uses it */
    struct machine_device *volatile next;
    int16_t id;    /* the pin or unit */
    uint8_t event; /* what its interrupt posts; 0 while it is not active */
} machine_device;

enum { MACHINE_ANONYMOUS = -1, MACHINE_SCHEDULE_EVENT = 0, MACHINE_MOST_PARAMETERS = 11 };

typedef struct {
    idem_type type;
    /* Of the constructor. init() has the same without the id, which a soft bus lacks anyway. */
    idem_signature signature;
    bool has_no_id;
    /* Applies the arguments, which are NULL where left out. The id is NULL for init(). */
    bool (*configure)(idem_vm *vm, idem_value self, idem_value id, const idem_value *args);
    /* Makes an active device idle. Runs no Python code. */
    void (*stop)(idem_vm *vm, machine_device *device);
} machine_type;

extern const machine_type machine_pin_type, machine_timer_type, machine_uart_type, machine_i2c_type,
    machine_soft_i2c_type, machine_spi_type, machine_soft_spi_type, machine_adc_type, machine_pwm_type,
    machine_watchdog_type;

CONSTRUCTOR(machine_construct);
VARIADIC(machine_init);
NATIVE(machine_deinit);
NATIVE(machine_time_pulse);

extern machine_device *volatile machine_devices;

/* Stops any active device of the same type and id, this one included, and then activates this one. Unless the
 * handler is NULL, each machine_post() calls it with the device at the next safe point. */
bool machine_activate(idem_vm *vm, machine_device *device, idem_value handler);
/* Does nothing to a device that is not active. Its events that are still waiting are dropped. */
void machine_deactivate(idem_vm *vm, machine_device *device);
/* From an interrupt. Returns false if the queue is full, which the instance counts and reports. */
bool machine_post(const machine_device *device);

/* Raises ValueError for a mistake in the arguments and OSError for a failure of the device. */
bool machine_check(idem_vm *vm, hal_status status);

/* These leave *result as it is if the value is NULL or None. */
bool machine_get_int(idem_vm *vm, idem_value value, int32_t least, int32_t most, int32_t *result);
bool machine_get_byte(idem_vm *vm, idem_value value, int32_t least, int32_t most, uint8_t *result);
bool machine_get_rate(idem_vm *vm, idem_value value, uint32_t *result);
/* Takes a Pin, a number, or a name such as "PA5" or "A5". */
bool machine_get_pin(idem_vm *vm, idem_value value, hal_pin *result);

/* Gives NULL for NULL or None; raises TypeError for anything else that cannot be called. */
bool machine_get_handler(idem_vm *vm, idem_value value, idem_value *handler);

#endif
