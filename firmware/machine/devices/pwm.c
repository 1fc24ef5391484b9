/* machine.PWM. A PWM is active while it drives its pin. */
#include "machine/device.h"

typedef struct {
    machine_device device;
    uint32_t frequency;
    uint16_t duty;
} machine_pwm;

enum { FREQUENCY, DUTY, PULSE_NS, SETTINGS };
enum { DEFAULT_FREQUENCY = 1000, NS_PER_SECOND = 1000000000 };

static void stop(idem_vm *vm UNUSED, machine_device *device)
{
    hal_pwm_stop((hal_pin)device->id);
}

static bool configure(idem_vm *vm, idem_value self, idem_value id, const idem_value *args)
{
    machine_pwm *pwm = (machine_pwm *)self;
    hal_pin pin = (hal_pin)pwm->device.id;
    uint32_t frequency = id ? DEFAULT_FREQUENCY : pwm->frequency;
    int32_t duty = pwm->duty, pulse = -1;
    if (!machine_check(vm, id == NONE ? HAL_WRONG_PIN : HAL_OK) || !machine_get_pin(vm, id, &pin) ||
        !machine_get_rate(vm, args[FREQUENCY], &frequency) ||
        !machine_get_int(vm, args[DUTY], 0, UINT16_MAX, &duty) ||
        !machine_get_int(vm, args[PULSE_NS], 0, (int32_t)(NS_PER_SECOND / frequency), &pulse))
        return false;
    if (pulse >= 0)
        duty = (int32_t)((double)(int32_t)(pulse * frequency) * UINT16_MAX / NS_PER_SECOND + 0.5);

    bool was_active = pwm->device.event;
    pwm->device.id = pin;
    if (!was_active && !machine_activate(vm, &pwm->device, NULL))
        return false;
    if (!machine_check(vm, hal_pwm_set(pin, frequency, (uint16_t)duty))) {
        if (!was_active)
            machine_deactivate(vm, &pwm->device);
        return false;
    }
    pwm->frequency = frequency;
    pwm->duty = (uint16_t)duty;
    return true;
}

/* Gets or sets the setting that the variant names. */
static NATIVE(pwm_setting)
{
    const machine_pwm *pwm = (const machine_pwm *)args[0];
    idem_value settings[SETTINGS] = { NULL };
    settings[variant] = args[1];
    if (args[1])
        return configure(vm, args[0], NULL, settings) ? NONE : NULL;
    if (variant == PULSE_NS)
        return idem_int_new(
            vm, (int32_t)((double)NS_PER_SECOND / UINT16_MAX * pwm->duty / (int32_t)pwm->frequency + 0.5));
    return idem_int_new(vm, variant == DUTY ? pwm->duty : (int32_t)pwm->frequency);
}

static const idem_member members[] = {
    METHOD(&machine_pwm_type.type, freq, pwm_setting, 0, 1, .variant = FREQUENCY),
    METHOD(&machine_pwm_type.type, duty_u16, pwm_setting, 0, 1, .variant = DUTY),
    METHOD(&machine_pwm_type.type, duty_ns, pwm_setting, 0, 1, .variant = PULSE_NS),
    VARIADIC_METHOD(&machine_pwm_type.type, init, machine_init, 0, VARIADIC_TAKES_KEYWORDS),
    METHOD(&machine_pwm_type.type, deinit, machine_deinit, 0, 0),
    END_OF_MEMBERS,
};

const machine_type machine_pwm_type = {
    { STATIC_TYPE(PWM, KIND_OTHER, machine_pwm, 0), .slots = &idem_no_slots, .members = members,
      .construct = machine_construct },
    .signature = { .keywords = "dest freq duty_u16 duty_ns", .required = 1, .total = 4 },
    .configure = configure,
    .stop = stop,
};
