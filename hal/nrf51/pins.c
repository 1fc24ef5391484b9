/* The nRF51's pins: digital, interrupts, PWM and analogue input.
 *
 * Interrupts and PWM share the four GPIOTE channels. The chip has no PWM unit, so TIMER1 or TIMER2 toggles
 * a channel through PPI, at the end of the pulse and at the end of the period. */
#include "nrf51/nrf51.h"

enum { GPIO_SET = 0x50000508, GPIO_CLEAR = 0x5000050C, GPIO_INPUT = 0x50000510, GPIO_CONFIGURE = 0x50000700 };
enum {
    PIN_COUNT = 31,
    PIN_OUTPUT = 1,
    PIN_PULL_DOWN = 1 << 2,
    PIN_PULL_UP = 3 << 2,
    PIN_OPEN_DRAIN = 6 << 8
};

enum {
    GPIOTE_TASK = 0x40006000,
    GPIOTE_EVENT = 0x40006100,
    GPIOTE_INTERRUPT_SET = 0x40006304,
    GPIOTE_INTERRUPT_CLEAR = 0x40006308,
    GPIOTE_CONFIGURE = 0x40006510,
    CHANNELS = 4,
};
enum { MODE_EVENT = 1, MODE_TASK = 3, MODE_MASK = 3, PIN_SHIFT = 8, PIN_MASK = 31, EDGES_SHIFT = 16 };
enum { TASK_TOGGLES = 3 << EDGES_SHIFT, TASK_STARTS_HIGH = 1 << 20 };

enum { PPI_ENABLE = 0x4001F504, PPI_LINKS = 0x4001F510 /* an event and a task each */ };
/* Channel n has TIMER(n + 1). Interrupts take channels from the other end. */
enum { PWM_CHANNELS = 2, CLEAR_AT_COMPARE_1 = 1 << 1, LARGEST_COUNT = 0xFFFF, FASTEST_PWM = 1000000 };

enum { ADC_START = 0x40007000, ADC_DONE = 0x40007100, ADC_ENABLE = 0x40007500, ADC_CONFIGURE = 0x40007504 };
enum { ADC_RESULT = 0x40007508, ADC_10_BITS = 2, ADC_THIRD_OF_INPUT = 2 << 2, ADC_THIRD_OF_SUPPLY = 3 << 5 };

const unsigned hal_pins_per_port = 0;

static void (*on_edge)(hal_pin pin);

bool hal_pin_exists(unsigned pin)
{
    return pin < PIN_COUNT;
}

hal_status hal_pin_configure(hal_pin pin, hal_pin_mode mode, hal_pin_pull pull)
{
    static const uint16_t modes[] = { 0, PIN_OUTPUT, PIN_OUTPUT | PIN_OPEN_DRAIN };
    static const uint8_t pulls[] = { 0, PIN_PULL_UP, PIN_PULL_DOWN };
    write_register(GPIO_CONFIGURE + 4 * pin, modes[mode] | pulls[pull]);
    return HAL_OK;
}

bool hal_pin_read(hal_pin pin)
{
    return read_register(GPIO_INPUT) & BIT(pin);
}

void hal_pin_write(hal_pin pin, bool level)
{
    write_register(level ? GPIO_SET : GPIO_CLEAR, BIT(pin));
}

static uint32_t timer_of(unsigned channel)
{
    return TIMER0 + (channel + 1) * TIMER_STRIDE;
}

/* Two channels may not have the same pin, so every use of one starts with this. */
static void release_channel_of(hal_pin pin)
{
    for (unsigned channel = 0; channel < CHANNELS; channel++) {
        uint32_t setting = read_register(GPIOTE_CONFIGURE + 4 * channel);
        if (!(setting & MODE_MASK) || (setting >> PIN_SHIFT & PIN_MASK) != pin)
            continue;
        if ((setting & MODE_MASK) == MODE_TASK)
            write_register(timer_of(channel) + TIMER_STOP, 1);
        write_register(GPIOTE_INTERRUPT_CLEAR, BIT(channel));
        write_register(GPIOTE_CONFIGURE + 4 * channel, 0);
    }
}

/* Takes the highest free channel below `limit`; returns -1 if there is none. */
static int claim_channel(int limit, uint32_t setting)
{
    int channel = limit - 1;
    while (channel >= 0 && read_register(GPIOTE_CONFIGURE + 4 * channel) & MODE_MASK)
        channel--;
    if (channel >= 0) {
        write_register(GPIOTE_CONFIGURE + 4 * channel, setting);
        write_register(GPIOTE_EVENT + 4 * channel, 0);
    }
    return channel;
}

void gpiote_handler(void)
{
    for (unsigned channel = 0; channel < CHANNELS; channel++) {
        uint32_t setting = read_register(GPIOTE_CONFIGURE + 4 * channel);
        if ((setting & MODE_MASK) == MODE_EVENT && read_register(GPIOTE_EVENT + 4 * channel)) {
            write_register(GPIOTE_EVENT + 4 * channel, 0);
            on_edge(setting >> PIN_SHIFT & PIN_MASK);
        }
    }
}

hal_status hal_pin_watch(hal_pin pin, unsigned edges, void (*handler)(hal_pin pin))
{
    on_edge = handler;
    release_channel_of(pin);
    if (!edges)
        return HAL_OK;
    int channel = claim_channel(CHANNELS, MODE_EVENT | pin << PIN_SHIFT | edges << EDGES_SHIFT);
    if (channel < 0)
        return HAL_IN_USE;
    write_register(GPIOTE_INTERRUPT_SET, BIT(channel));
    irq_enable(GPIOTE_IRQ);
    return HAL_OK;
}

void hal_pwm_stop(hal_pin pin)
{
    hal_pin_write(pin, false);
    hal_pin_configure(pin, HAL_PIN_OUTPUT, HAL_PULL_NONE);
    release_channel_of(pin);
}

/* Restarting the wave cuts one period short, but the toggles can never get out of step. */
hal_status hal_pwm_set(hal_pin pin, uint32_t frequency, uint16_t duty)
{
    if (frequency > FASTEST_PWM)
        return HAL_WRONG_SETTING;
    uint32_t period = hal_cpu_frequency() / frequency, prescaler = 0;
    for (; period > LARGEST_COUNT; period >>= 1)
        prescaler++;
    uint32_t pulse = (period * duty + UINT16_MAX / 2) / UINT16_MAX;

    hal_pwm_stop(pin);
    if (pulse == 0 || pulse == period) {
        hal_pin_write(pin, pulse);
        return HAL_OK;
    }
    int channel = claim_channel(PWM_CHANNELS, MODE_TASK | pin << PIN_SHIFT | TASK_TOGGLES | TASK_STARTS_HIGH);
    if (channel < 0)
        return HAL_IN_USE;
    uint32_t timer = timer_of(channel);
    for (unsigned compare = 0; compare < 2; compare++) {
        unsigned link = 2 * channel + compare;
        write_register(timer + TIMER_COMPARE + 4 * compare, compare ? period : pulse);
        write_register(PPI_LINKS + 8 * link, timer + TIMER_MATCHED + 4 * compare);
        write_register(PPI_LINKS + 8 * link + 4, GPIOTE_TASK + 4 * channel);
        write_register(PPI_ENABLE, BIT(link));
    }
    write_register(timer + TIMER_PRESCALER, prescaler);
    write_register(timer + TIMER_SHORTCUTS, CLEAR_AT_COMPARE_1);
    write_register(timer + TIMER_CLEAR, 1);
    write_register(timer + TIMER_START, 1);
    return HAL_OK;
}

/* AIN0 and AIN1 are pins 26 and 27; AIN2 to AIN7 are pins 1 to 6. */
static int analogue_input_of(hal_pin pin)
{
    return pin == 26 || pin == 27 ? pin - 26 : pin >= 1 && pin <= 6 ? pin + 1 : -1;
}

hal_status hal_adc_open(hal_pin pin)
{
    return analogue_input_of(pin) < 0 ? HAL_WRONG_PIN : hal_pin_configure(pin, HAL_PIN_INPUT, HAL_PULL_NONE);
}

hal_status hal_adc_read(hal_pin pin, uint16_t *value)
{
    write_register(ADC_CONFIGURE,
                   BIT(8 + analogue_input_of(pin)) | ADC_THIRD_OF_SUPPLY | ADC_THIRD_OF_INPUT | ADC_10_BITS);
    write_register(ADC_ENABLE, 1);
    write_register(ADC_DONE, 0);
    write_register(ADC_START, 1);
    bool done = wait_until_set(ADC_DONE, 1);
    uint32_t result = read_register(ADC_RESULT);
    *value = (uint16_t)(result << 6 | result >> 4);
    write_register(ADC_ENABLE, 0);
    return done ? HAL_OK : HAL_TIMED_OUT;
}
