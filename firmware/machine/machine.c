/* The members of the module `machine`. The board's DEVICES setting chooses among them, so that what a board
 * lacks is absent. */
#include "machine/machine.h"

#include "machine/device.h"
#include "object/operations.h"
#include "object/text/bytes.h"

static NATIVE(machine_reset)
{
    hal_reset();
}

static NATIVE(machine_idle)
{
    hal_idle(UINT32_MAX);
    return idem_budget_spent(vm, true) ? NONE : NULL;
}

static NATIVE(machine_freq)
{
    return idem_int_new(vm, (int32_t)hal_cpu_frequency());
}

#if !IDEM_TINY
/* Python's handlers are all that a script shares data with, so only they are held back. The hardware's
 * interrupts go on, and with them time, the console and Ctrl-C. */
static NATIVE(machine_disable_irq)
{
    bool were_enabled = !vm->session.events.held;
    vm->session.events.held = true;
    return bool_value(were_enabled);
}

static NATIVE(machine_enable_irq)
{
    int enabled = args[0] ? idem_obj_truth(vm, args[0]) : true;
    if (enabled < 0)
        return NULL;
    vm->session.events.held = !enabled;
    return idem_budget_spent(vm, true) ? NONE : NULL;
}
#endif

#if BOARD_HAS_unique_id
static NATIVE(machine_unique_id)
{
    uint8_t id[HAL_UNIQUE_ID_SIZE];
    size_t size = hal_unique_id(id);
    return machine_check(vm, size ? HAL_OK : HAL_NO_ANSWER) ? idem_bytes_new(vm, id, size) : NULL;
}
#endif

static const idem_member members[] = {
    CONSTANT(mem8, &machine_mem8),
    CONSTANT(mem16, &machine_mem16),
    CONSTANT(mem32, &machine_mem32),
    FUNCTION(reset, machine_reset, 0, 0),
    FUNCTION(idle, machine_idle, 0, 0),
    FUNCTION(freq, machine_freq, 0, 0),
#if !IDEM_TINY
    FUNCTION(disable_irq, machine_disable_irq, 0, 0),
    FUNCTION(enable_irq, machine_enable_irq, 0, 1),
#endif
#if BOARD_HAS_unique_id
    FUNCTION(unique_id, machine_unique_id, 0, 0),
#endif
#if BOARD_HAS_pin
    CONSTANT(Pin, &machine_pin_type),
    FUNCTION(time_pulse_us, machine_time_pulse, 2, 3, .keywords = "_ _ timeout_us"),
#endif
#if BOARD_HAS_timer
    CONSTANT(Timer, &machine_timer_type),
#endif
#if BOARD_HAS_uart
    CONSTANT(UART, &machine_uart_type),
#endif
#if BOARD_HAS_i2c
    CONSTANT(I2C, &machine_i2c_type),
#endif
#if BOARD_HAS_spi
    CONSTANT(SPI, &machine_spi_type),
#endif
#if BOARD_HAS_soft_buses
    CONSTANT(SoftI2C, &machine_soft_i2c_type),
    CONSTANT(SoftSPI, &machine_soft_spi_type),
#endif
#if BOARD_HAS_adc
    CONSTANT(ADC, &machine_adc_type),
#endif
#if BOARD_HAS_pwm
    CONSTANT(PWM, &machine_pwm_type),
#endif
#if BOARD_HAS_watchdog
    CONSTANT(WDT, &machine_watchdog_type),
#endif
    END_OF_MEMBERS,
};

const idem_module machine_module = STATIC_MODULE(machine, members);
