/* The life of a device, and the reading of arguments.
 *
 * The list of active devices is changed by single stores, so an interrupt sees it whole at any moment. */
#include "machine/device.h"

#include "machine/machine.h"
#include "object/operations.h"
#include "object/text/bytes.h"
#include "object/text/str.h"

enum { ERRNO_IO = 5, ERRNO_BUSY = 16, ERRNO_NO_DEVICE = 19, ERRNO_TIMED_OUT = 110 };

machine_device *volatile machine_devices;
static idem_vm *volatile owner;
static bool is_stopped;

static const machine_type *type_of(const void *device)
{
    return (const machine_type *)((const idem_typed *)device)->type;
}

static bool configure(idem_vm *vm, idem_value self, bool is_new, const idem_value *args, size_t count,
                      idem_value keywords)
{
    const machine_type *type = type_of(self);
    idem_signature signature = type->signature;
    idem_value bound[1 + MACHINE_MOST_PARAMETERS] = { NULL };
    if (!is_new) {
        signature.required = 0;
        signature.total -= !type->has_no_id;
        signature.keywords = type->has_no_id ? signature.keywords : strchr(signature.keywords, ' ') + 1;
    }
    bool takes_id = is_new && !type->has_no_id;
    if (!idem_bind_arguments(vm, type->type.name, &signature, args, count, keywords, bound + !takes_id))
        return false;
    return type->configure(vm, self, is_new && !bound[0] ? NONE : bound[0], bound + 1);
}

CONSTRUCTOR(machine_construct)
{
    idem_value self = idem_object_new(vm, type, 0);
    if (self && configure(vm, self, true, args, count, keywords))
        return self;
    idem_release(vm, self);
    return NULL;
}

VARIADIC(machine_init)
{
    return configure(vm, args[0], false, args + 1, count - 1, keywords) ? NONE : NULL;
}

NATIVE(machine_deinit)
{
    if (type_of(args[0])->stop)
        machine_deactivate(vm, (machine_device *)args[0]);
    return NONE;
}

void machine_deactivate(idem_vm *vm, machine_device *device)
{
    uint8_t event = device->event;
    if (!event)
        return;
    machine_device *volatile *link = &machine_devices;
    while (*link != device)
        link = &(*link)->next;
    *link = device->next;
    device->event = 0;
    type_of(device)->stop(vm, device);

    /* Removing a handler allocates nothing, since the event's number is a small int. */
    if (vm->session.handlers)
        idem_events_set_handler(vm, event, NULL, NULL);
    idem_release(vm, device);
}

static machine_device *find_rival(const machine_device *device)
{
    machine_device *other = machine_devices;
    while (other && other != device &&
           (type_of(other) != type_of(device) || other->id != device->id || device->id == MACHINE_ANONYMOUS))
        other = other->next;
    return other;
}

/* Numbers go round, so that a new device does not get the waiting events of the last one. Gives 0 if all are
 * in use. */
static uint8_t unused_event(void)
{
    static uint8_t event;
    for (int tries = 0; tries <= UINT8_MAX; tries++) {
        const machine_device *other = machine_devices;
        event++;
        while (other && other->event != event)
            other = other->next;
        if (!other && event != MACHINE_SCHEDULE_EVENT)
            return event;
    }
    return 0;
}

bool machine_activate(idem_vm *vm, machine_device *device, idem_value handler)
{
    /* Stopping one can run a __del__ that starts another. */
    for (machine_device *rival; (rival = find_rival(device));) {
        if (!spend(vm, 1))
            return false;
        machine_deactivate(vm, rival);
    }
    uint8_t event = unused_event();
    if (!machine_check(vm, event && !is_stopped ? HAL_OK : HAL_IN_USE) ||
        (handler && !idem_events_set_handler(vm, event, handler, VALUE(device))))
        return false;
    idem_retain(device);
    device->event = event;
    device->next = machine_devices;
    __asm__ volatile("" : : : "memory");
    machine_devices = device;
    return true;
}

bool machine_post(const machine_device *device)
{
    return idem_post(owner, device->event, 0) == IDEM_OK;
}

void machine_start(idem_vm *vm)
{
    owner = vm;
    is_stopped = false;
}

void machine_stop(idem_vm *vm)
{
    is_stopped = true;
    while (machine_devices)
        machine_deactivate(vm, machine_devices);
}

bool machine_check(idem_vm *vm, hal_status status)
{
    static const char *const mistakes[] = { "no such unit", "that pin cannot do this",
                                            "unsupported setting" };
    static const uint8_t failures[] = { ERRNO_BUSY, ERRNO_NO_DEVICE, ERRNO_IO, ERRNO_TIMED_OUT };
    if (status >= HAL_IN_USE)
        idem_raise_os_error(vm, failures[status - HAL_IN_USE], NULL);
    else if (status != HAL_OK)
        idem_raise_value_error(vm, "%s", mistakes[status - HAL_NO_SUCH_UNIT]);
    return status == HAL_OK;
}

bool machine_get_int(idem_vm *vm, idem_value value, int32_t least, int32_t most, int32_t *result)
{
    int32_t number;
    if (!value || value == NONE)
        return true;
    if (!idem_to_int32(vm, value, &number))
        return false;
    if (number < least || number > most)
        return idem_raise_value_error(vm, "%d is not in the range %d to %d", (int)number, (int)least,
                                      (int)most);
    *result = number;
    return true;
}

bool machine_get_byte(idem_vm *vm, idem_value value, int32_t least, int32_t most, uint8_t *result)
{
    int32_t number = *result;
    bool valid = machine_get_int(vm, value, least, most, &number);
    *result = (uint8_t)number;
    return valid;
}

bool machine_get_rate(idem_vm *vm, idem_value value, uint32_t *result)
{
    return machine_get_int(vm, value, 1, INT32_MAX, (int32_t *)result);
}

bool machine_get_handler(idem_vm *vm, idem_value value, idem_value *handler)
{
    *handler = value == NONE ? NULL : value;
    return !*handler || idem_obj_is_callable(vm, value) ||
           idem_raise_type_error(vm, "'%T' object is not callable", value);
}
