/* machine.Pin. A Pin is active while it has an interrupt handler. */
#include "machine/device.h"
#include "object/operations.h"
#include "object/text/str.h"
#include "object/text/writer.h"

typedef struct {
    machine_device device;
    uint8_t mode;
} machine_pin;

enum { UNCHANGED = -1, NO_PIN = 0x100, TOGGLE = 2 };

static hal_pin pin_of(idem_value self)
{
    return (hal_pin)((const machine_device *)self)->id;
}

static int32_t parse_name(const char *name, size_t size)
{
    const char *end = name + size;
    name += size > 2 && name[0] == 'P';
    unsigned port = (unsigned)(*name - 'A'), number = 0;
    if (port >= 'P' - 'A' || end - name < 2 || end - name > 3)
        return NO_PIN;
    while (++name < end) {
        if (*name < '0' || *name > '9')
            return NO_PIN;
        number = number * 10 + (unsigned)(*name - '0');
    }
    return number < hal_pins_per_port ? (int32_t)(port * hal_pins_per_port + number) : NO_PIN;
}

bool machine_get_pin(idem_vm *vm, idem_value value, hal_pin *result)
{
    int32_t number = NO_PIN;
    if (!value || value == NONE)
        return true;
    if (has_layout(value, &machine_pin_type.type))
        number = pin_of(value);
    else if (is_str(value))
        number = hal_pins_per_port ? parse_name(str_data(value), str_size(value)) : NO_PIN;
    else if (!idem_to_int32(vm, value, &number))
        return false;
    if (!hal_pin_exists((unsigned)number))
        return idem_raise_value_error(vm, "there is no pin %R", value);
    *result = (hal_pin)number;
    return true;
}

/* Reads the pin if value is NULL. */
static idem_value read_or_write(idem_vm *vm, idem_value self, idem_value value)
{
    if (!value)
        return SMALL_INT(hal_pin_read(pin_of(self)));
    int level = idem_obj_truth(vm, value);
    if (level < 0)
        return NULL;
    hal_pin_write(pin_of(self), level);
    return NONE;
}

static bool configure(idem_vm *vm, idem_value self, idem_value id, const idem_value *args)
{
    enum { MODE, PULL, LEVEL };
    machine_pin *pin = (machine_pin *)self;
    hal_pin number = pin_of(self);
    int32_t mode = UNCHANGED, pull = UNCHANGED;
    if (!machine_check(vm, id == NONE ? HAL_WRONG_PIN : HAL_OK) || !machine_get_pin(vm, id, &number) ||
        !machine_get_int(vm, args[MODE], UNCHANGED, HAL_PIN_OPEN_DRAIN, &mode) ||
        !machine_get_int(vm, args[PULL], UNCHANGED, HAL_PULL_DOWN, &pull))
        return false;
    pin->device.id = number;

    /* The level is set before, so that the pin never shows the old one, and after, for chips that ignore a
     * write to an input. */
    bool has_level = args[LEVEL] && args[LEVEL] != NONE;
    if (has_level && !read_or_write(vm, self, args[LEVEL]))
        return false;
    if (mode != UNCHANGED)
        pin->mode = (uint8_t)mode;
    if ((mode != UNCHANGED || pull != UNCHANGED) &&
        !machine_check(vm, hal_pin_configure(number, pin->mode, pull == UNCHANGED ? HAL_PULL_NONE : pull)))
        return false;
    return !has_level || read_or_write(vm, self, args[LEVEL]);
}

static NATIVE(pin_value)
{
    return read_or_write(vm, args[0], args[1]);
}

static NATIVE(pin_set)
{
    hal_pin_write(pin_of(args[0]), variant == TOGGLE ? !hal_pin_read(pin_of(args[0])) : variant);
    return NONE;
}

static idem_value call(idem_vm *vm, idem_value self, const idem_value *args, size_t count,
                       idem_value keywords)
{
    static const idem_signature signature = { .total = 1 };
    idem_value level;
    return idem_bind_arguments(vm, NAME(Pin), &signature, args, count, keywords, &level)
               ? read_or_write(vm, self, level)
               : NULL;
}

static void handle_edge(hal_pin pin)
{
    for (const machine_device *device = machine_devices; device; device = device->next) {
        if (device->typed.type == &machine_pin_type.type && device->id == pin)
            machine_post(device);
    }
}

static void stop(idem_vm *vm UNUSED, machine_device *device)
{
    hal_pin_watch((hal_pin)device->id, 0, handle_edge);
}

/* `hard` and `priority` are accepted, but every handler runs at a safe point. */
static NATIVE(pin_irq)
{
    machine_device *device = (machine_device *)args[0];
    idem_value handler;
    uint8_t edges = HAL_RISING | HAL_FALLING;
    if (!machine_get_handler(vm, args[1], &handler) || !machine_get_byte(vm, args[2], 0, edges, &edges) ||
        !machine_activate(vm, device, handler))
        return NULL;
    hal_status status = handler ? hal_pin_watch(pin_of(args[0]), edges, handle_edge) : HAL_OK;
    if (!handler || status != HAL_OK)
        machine_deactivate(vm, device);
    return machine_check(vm, status) ? NONE : NULL;
}

/* Gives -2 if the pulse does not start in time, and -1 if it does not end in as long again. */
NATIVE(machine_time_pulse)
{
    hal_pin pin = 0;
    int32_t timeout = 1000000, waited = 0;
    int level = idem_obj_truth(vm, args[1]);
    if (level < 0 || !machine_check(vm, args[0] == NONE ? HAL_WRONG_PIN : HAL_OK) ||
        !machine_get_pin(vm, args[0], &pin) || !machine_get_int(vm, args[2], 0, INT32_MAX / 2, &timeout))
        return NULL;
    for (int stage = -2; stage < 0; stage++, level = !level) {
        uint32_t start = (uint32_t)hal_time_us();
        for (waited = 0; hal_pin_read(pin) != level; waited = (int32_t)((uint32_t)hal_time_us() - start)) {
            if (waited >= timeout)
                return idem_int_new(vm, stage);
            if (!spend(vm, 1))
                return NULL;
        }
    }
    return idem_int_new(vm, waited);
}

static void write_repr(idem_writer *out, idem_value self)
{
    unsigned pin = pin_of(self), per_port = hal_pins_per_port;
    if (per_port)
        idem_write_format(out, "Pin('P%c%d')", 'A' + pin / per_port, (int)(pin % per_port));
    else
        idem_write_format(out, "Pin(%d)", (int)pin);
}

static const idem_member members[] = {
    METHOD(&machine_pin_type.type, value, pin_value, 0, 1),
    METHOD(&machine_pin_type.type, on, pin_set, 0, 0, .variant = true),
    METHOD(&machine_pin_type.type, off, pin_set, 0, 0, .variant = false),
    METHOD(&machine_pin_type.type, toggle, pin_set, 0, 0, .variant = TOGGLE),
#if IDEM_FULL
    METHOD(&machine_pin_type.type, high, pin_set, 0, 0, .variant = true),
    METHOD(&machine_pin_type.type, low, pin_set, 0, 0, .variant = false),
#endif
    KEYWORD_METHOD(&machine_pin_type.type, irq, pin_irq, "handler trigger * priority hard", 0, 4),
    VARIADIC_METHOD(&machine_pin_type.type, init, machine_init, 0, VARIADIC_TAKES_KEYWORDS),
    CONSTANT(IN, SMALL_INT(HAL_PIN_INPUT)),
    CONSTANT(OUT, SMALL_INT(HAL_PIN_OUTPUT)),
    CONSTANT(OPEN_DRAIN, SMALL_INT(HAL_PIN_OPEN_DRAIN)),
    CONSTANT(PULL_UP, SMALL_INT(HAL_PULL_UP)),
    CONSTANT(PULL_DOWN, SMALL_INT(HAL_PULL_DOWN)),
    CONSTANT(IRQ_RISING, SMALL_INT(HAL_RISING)),
    CONSTANT(IRQ_FALLING, SMALL_INT(HAL_FALLING)),
    END_OF_MEMBERS,
};

static const idem_slots slots = { .call = call, .repr = write_repr };

const machine_type machine_pin_type = {
    { STATIC_TYPE(Pin, KIND_OTHER, machine_pin, 0), .slots = &slots, .members = members,
      .construct = machine_construct },
    .signature = { .keywords = "id mode pull * value", .required = 1, .total = 4 },
    .configure = configure,
    .stop = stop,
};
