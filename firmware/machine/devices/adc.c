/* machine.ADC. */
#include "machine/device.h"

typedef struct {
    idem_typed typed;
    hal_pin pin;
} machine_adc;

static bool configure(idem_vm *vm, idem_value self, idem_value id, const idem_value *args UNUSED)
{
    machine_adc *adc = (machine_adc *)self;
    adc->pin = HAL_DEFAULT_PIN;
    return machine_get_pin(vm, id, &adc->pin) && machine_check(vm, hal_adc_open(adc->pin));
}

static NATIVE(adc_read)
{
    uint16_t value = 0;
    return machine_check(vm, hal_adc_read(((machine_adc *)args[0])->pin, &value)) ? idem_int_new(vm, value)
                                                                                  : NULL;
}

static const idem_member members[] = {
    METHOD(&machine_adc_type.type, read_u16, adc_read, 0, 0),
    END_OF_MEMBERS,
};

const machine_type machine_adc_type = {
    { STATIC_TYPE(ADC, KIND_OTHER, machine_adc, 0), .slots = &idem_no_slots, .members = members,
      .construct = machine_construct },
    .signature = { .required = 1, .total = 1 },
    .configure = configure,
};
