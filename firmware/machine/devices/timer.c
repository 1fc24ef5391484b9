/* machine.Timer. All timers run on the millisecond tick, so there can be many, on any chip. A periodic one
 * keeps its deadlines in microseconds, and so does not drift. */
#include "machine/device.h"
#include "object/numbers/float.h"
#include "object/operations.h"

enum { ONE_SHOT, PERIODIC };
#define NEVER UINT64_MAX

typedef struct {
    machine_device device;
    uint64_t deadline; /* the interrupt's, while the timer is active */
    uint64_t period;   /* 0 for a single shot */
} machine_timer;

static void handle_tick(void)
{
    for (machine_device *device = machine_devices; device; device = device->next) {
        machine_timer *timer = (machine_timer *)device;
        if (device->typed.type != &machine_timer_type.type || hal_time_us() < timer->deadline)
            continue;
        /* A single shot that finds the queue full tries again, since it has no next time. */
        bool posted = machine_post(device);
        if (timer->period)
            timer->deadline += timer->period;
        else if (posted)
            timer->deadline = NEVER;
    }
}

static NATIVE(fire)
{
    machine_timer *timer = (machine_timer *)args[0];
    idem_value callback = idem_retain(timer->device.callback);
    if (!timer->period)
        machine_deactivate(vm, &timer->device);
    idem_value result = callback ? idem_obj_call1(vm, callback, args[0]) : NONE;
    idem_release(vm, callback);
    return result;
}

static bool get_period(idem_vm *vm, idem_value milliseconds, idem_value frequency, uint64_t *period)
{
    int32_t whole = 1000;
    double hertz;
    if (!machine_get_int(vm, milliseconds, -1, INT32_MAX, &whole))
        return false;
    *period = whole > 0 ? (uint64_t)whole * 1000 : 1000;
    if (!frequency || frequency == NONE)
        return true;
    if (!idem_to_double(vm, frequency, &hertz) ||
        !machine_check(vm, hertz >= 0.001 && hertz <= 1000 ? HAL_OK : HAL_WRONG_SETTING))
        return false;
    *period = (uint64_t)(int32_t)(1e6 / hertz + 0.5);
    return true;
}

static bool configure(idem_vm *vm, idem_value self, idem_value id, const idem_value *args)
{
    static const idem_member handler = FUNCTION(Timer, fire, 1, 1);
    enum { MODE, PERIOD, FREQUENCY, CALLBACK };
    machine_timer *timer = (machine_timer *)self;
    int32_t number = id ? MACHINE_ANONYMOUS : timer->device.id, mode = PERIODIC;
    uint64_t period;
    idem_value callback;
    if (!machine_get_int(vm, id, MACHINE_ANONYMOUS, INT16_MAX, &number) ||
        !machine_get_int(vm, args[MODE], ONE_SHOT, PERIODIC, &mode) ||
        !get_period(vm, args[PERIOD], args[FREQUENCY], &period) ||
        !machine_get_handler(vm, args[CALLBACK], &callback))
        return false;
    timer->device.id = (int16_t)number;

    idem_replace(vm, &timer->device.callback, idem_retain(callback));
    machine_deactivate(vm, &timer->device);
    if (!callback)
        return true;
    timer->period = mode == PERIODIC ? period : 0;
    timer->deadline = hal_time_us() + period;
    hal_on_tick(handle_tick);
    return machine_activate(vm, &timer->device, VALUE(&handler));
}

/* Leaving the list is all that it takes. */
static void stop(idem_vm *vm UNUSED, machine_device *device UNUSED)
{
}

static const idem_member members[] = {
    VARIADIC_METHOD(&machine_timer_type.type, init, machine_init, 0, VARIADIC_TAKES_KEYWORDS),
    METHOD(&machine_timer_type.type, deinit, machine_deinit, 0, 0),
    CONSTANT(ONE_SHOT, SMALL_INT(ONE_SHOT)),
    CONSTANT(PERIODIC, SMALL_INT(PERIODIC)),
    END_OF_MEMBERS,
};

const machine_type machine_timer_type = {
    { STATIC_TYPE(Timer, KIND_OTHER, machine_timer, 1), .slots = &idem_no_slots, .members = members,
      .construct = machine_construct },
    .signature = { .keywords = "id * mode period freq callback hard", .total = 6 },
    .configure = configure,
    .stop = stop,
};
