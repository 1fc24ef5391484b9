/* The STM32F4's analogue input, on ADC1, and PWM, on TIM2 to TIM4. The four channels of a timer share its
 * frequency. */
#include "stm32f4/stm32f4.h"

enum {
    ADC_STATUS = 0x40012000,
    ADC_CONTROL_2 = 0x40012008,
    ADC_SAMPLE_TIMES_1 = 0x4001200C,
    ADC_SAMPLE_TIMES_2 = 0x40012010,
    ADC_SEQUENCE = 0x40012034,
    ADC_DATA = 0x4001204C,
    ADC_COMMON_CONTROL = 0x40012304,
};
enum {
    ADC_ON = 1 << 0,
    ADC_START = 1 << 30,
    ADC_DONE = 1 << 1,
    ADC_QUARTER_CLOCK = 1 << 16,
    ADC_WAKE_US = 3
};
enum { LONGEST_SAMPLES_1 = 0x07FFFFFF, LONGEST_SAMPLES_2 = 0x3FFFFFFF };

enum { TIM2 = 0x40000000, TIMER_STRIDE = 0x400, TIMER_HZ = 2 * APB1_MHZ * 1000000, CHANNELS = 4 };
enum { CONTROL = 0x00, GENERATE = 0x14, MODES = 0x18, OUTPUTS = 0x20, PRESCALER = 0x28, RELOAD = 0x2C };
enum {
    COMPARE = 0x34,
    COUNT_WITH_PRELOAD = 0x81,
    UPDATE = 1,
    PWM_WITH_PRELOAD = 0x68,
    LONGEST_PERIOD = 0xFFFF
};

typedef struct {
    hal_pin pin;
    uint8_t timer, channel; /* the channel counts from 0 */
} pwm_route;

static const pwm_route pwm_routes[] = {
    { PIN('A', 0), 2, 0 },  { PIN('A', 1), 2, 1 },  { PIN('A', 2), 2, 2 },  { PIN('A', 3), 2, 3 },
    { PIN('A', 5), 2, 0 },  { PIN('A', 15), 2, 0 }, { PIN('B', 3), 2, 1 },  { PIN('B', 10), 2, 2 },
    { PIN('B', 11), 2, 3 }, { PIN('A', 6), 3, 0 },  { PIN('A', 7), 3, 1 },  { PIN('B', 0), 3, 2 },
    { PIN('B', 1), 3, 3 },  { PIN('B', 4), 3, 0 },  { PIN('B', 5), 3, 1 },  { PIN('C', 6), 3, 0 },
    { PIN('C', 7), 3, 1 },  { PIN('C', 8), 3, 2 },  { PIN('C', 9), 3, 3 },  { PIN('B', 6), 4, 0 },
    { PIN('B', 7), 4, 1 },  { PIN('B', 8), 4, 2 },  { PIN('B', 9), 4, 3 },  { PIN('D', 12), 4, 0 },
    { PIN('D', 13), 4, 1 }, { PIN('D', 14), 4, 2 }, { PIN('D', 15), 4, 3 },
};

static int adc_channel_of(hal_pin pin)
{
    if (pin <= PIN('A', 7))
        return pin;
    if (pin == PIN('B', 0) || pin == PIN('B', 1))
        return 8 + pin % 16;
    return pin >= PIN('C', 0) && pin <= PIN('C', 5) ? 10 + pin % 16 : -1;
}

hal_status hal_adc_open(hal_pin pin)
{
    if (adc_channel_of(pin) < 0)
        return HAL_WRONG_PIN;
    make_pin_analogue(pin);
    open_gate(ADC_STATUS);
    write_register(ADC_COMMON_CONTROL, ADC_QUARTER_CLOCK); /* 21 MHz, of at most 36 */
    /* 23 microseconds, which suits a source of high impedance. */
    write_register(ADC_SAMPLE_TIMES_1, LONGEST_SAMPLES_1);
    write_register(ADC_SAMPLE_TIMES_2, LONGEST_SAMPLES_2);
    write_register(ADC_CONTROL_2, ADC_ON);
    hal_delay_us(ADC_WAKE_US);
    return HAL_OK;
}

hal_status hal_adc_read(hal_pin pin, uint16_t *value)
{
    write_register(ADC_SEQUENCE, (uint32_t)adc_channel_of(pin));
    write_register(ADC_CONTROL_2, ADC_ON | ADC_START);
    if (!wait_until_set(ADC_STATUS, ADC_DONE))
        return HAL_TIMED_OUT;
    uint32_t result = read_register(ADC_DATA);
    *value = (uint16_t)(result << 4 | result >> 8);
    return HAL_OK;
}

/* Keeps the duty of the timer's other channels. */
static void change_period(uint32_t timer, uint32_t period)
{
    uint32_t old_period = (read_register(timer + RELOAD) & LONGEST_PERIOD) + 1;
    for (uint32_t compare = timer + COMPARE; compare < timer + COMPARE + 4 * CHANNELS; compare += 4)
        write_register(compare, read_register(compare) * period / old_period);
    write_register(timer + RELOAD, period - 1);
}

hal_status hal_pwm_set(hal_pin pin, uint32_t frequency, uint16_t duty)
{
    const pwm_route *route = pwm_routes;
    while (route->pin != pin) {
        if (++route == pwm_routes + COUNT_OF(pwm_routes))
            return HAL_WRONG_PIN;
    }
    if (frequency > TIMER_HZ / 2)
        return HAL_WRONG_SETTING;
    uint32_t timer = TIM2 + (route->timer - 2) * TIMER_STRIDE, channel = route->channel;
    uint32_t prescaler = divide_up(TIMER_HZ / frequency, LONGEST_PERIOD);
    uint32_t period = (TIMER_HZ / prescaler + frequency / 2) / frequency;
    if (period > LONGEST_PERIOD)
        period = LONGEST_PERIOD;

    /* These are preloaded: a running timer takes them all at the end of its period. */
    open_gate(timer);
    write_register(timer + PRESCALER, prescaler - 1);
    change_period(timer, period);
    update_register(timer + MODES + channel / 2 * 4, 0xFF << channel % 2 * 8, PWM_WITH_PRELOAD * 0x101);
    write_register(timer + COMPARE + 4 * channel, (period * duty + UINT16_MAX / 2) / UINT16_MAX);
    update_register(timer + OUTPUTS, BIT(4 * channel), UINT32_MAX);
    if (!read_register(timer + CONTROL)) {
        write_register(timer + GENERATE, UPDATE);
        write_register(timer + CONTROL, COUNT_WITH_PRELOAD);
    }
    connect_pin(pin, route->timer == 2 ? 1 : 2, HAL_PIN_OUTPUT, HAL_PULL_NONE);
    return HAL_OK;
}

void hal_pwm_stop(hal_pin pin)
{
    hal_pin_write(pin, false);
    hal_pin_configure(pin, HAL_PIN_OUTPUT, HAL_PULL_NONE);
}
