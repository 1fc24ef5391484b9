/* I2C and SPI by driving the lines from software. The clock is never faster than was asked for. */
#include "shared/shared.h"

typedef struct {
    const hal_i2c *bus;
    i2c_line_driver drive;
    uint32_t half_period_us;
    bool timed_out; /* once set, nothing more is waited for */
} i2c_wires;

static uint32_t half_period_us(uint32_t frequency)
{
    return divide_up(500000, frequency);
}

/* Sets the data line while the clock is low, and lets the clock rise. A slow device may hold it down. */
static void raise_clock(i2c_wires *wires, bool data)
{
    wires->drive(wires->bus->data, data);
    hal_delay_us(wires->half_period_us);
    uint32_t start = (uint32_t)hal_time_us();
    while (!wires->drive(wires->bus->clock, true) && !wires->timed_out)
        wires->timed_out = (uint32_t)hal_time_us() - start > wires->bus->timeout_us;
    hal_delay_us(wires->half_period_us);
}

/* Data that falls while the clock is high is a start, and data that rises is a stop. */
static void send_condition(i2c_wires *wires, bool starting)
{
    raise_clock(wires, starting);
    wires->drive(wires->bus->data, !starting);
    hal_delay_us(wires->half_period_us);
    wires->drive(wires->bus->clock, !starting);
}

/* Clocks a byte and its acknowledge bit, and returns the nine bits that were on the line. */
static unsigned exchange_frame(i2c_wires *wires, unsigned byte, bool acknowledge)
{
    unsigned sent = byte << 1 | !acknowledge, seen = 0;
    for (int bit = 8; bit >= 0; bit--) {
        bool level = sent >> bit & 1;
        raise_clock(wires, level);
        seen = seen << 1 | wires->drive(wires->bus->data, level);
        wires->drive(wires->bus->clock, false);
    }
    return seen;
}

static bool is_accepted(i2c_wires *wires, unsigned byte)
{
    return !(exchange_frame(wires, byte, false) & 1);
}

hal_status i2c_bang_bits(const hal_i2c *bus, const hal_i2c_message *message, i2c_line_driver drive)
{
    i2c_wires wires = { bus, drive, half_period_us(bus->frequency), false };
    size_t count = message->head_size + message->size;

    send_condition(&wires, true);
    hal_status status =
        is_accepted(&wires, message->address << 1 | message->reading) ? HAL_OK : HAL_NO_ANSWER;
    for (size_t i = 0; i < count && status == HAL_OK && !wires.timed_out; i++) {
        if (message->reading)
            message->data[i] = (uint8_t)(exchange_frame(&wires, 0xFF, i + 1 < count) >> 1);
        else if (!is_accepted(&wires, hal_i2c_byte(message, i)))
            status = HAL_REFUSED;
    }
    if (message->stop || message->reading || status != HAL_OK || wires.timed_out)
        send_condition(&wires, false);
    return wires.timed_out ? HAL_TIMED_OUT : status;
}

static bool drive_pin(hal_pin pin, bool level)
{
    hal_pin_write(pin, level);
    return hal_pin_read(pin);
}

static hal_status claim_pin(hal_pin pin, hal_pin_mode mode, bool level)
{
    if (pin == HAL_DEFAULT_PIN)
        return HAL_WRONG_PIN;
    hal_pin_write(pin, level);
    hal_status status =
        hal_pin_configure(pin, mode, mode == HAL_PIN_OPEN_DRAIN ? HAL_PULL_UP : HAL_PULL_NONE);
    hal_pin_write(pin, level);
    return status;
}

hal_status hal_soft_i2c_open(const hal_i2c *bus)
{
    hal_status status = claim_pin(bus->clock, HAL_PIN_OPEN_DRAIN, true);
    return status == HAL_OK ? claim_pin(bus->data, HAL_PIN_OPEN_DRAIN, true) : status;
}

hal_status hal_soft_i2c_transfer(const hal_i2c *bus, const hal_i2c_message *message)
{
    return i2c_bang_bits(bus, message, drive_pin);
}

hal_status hal_soft_spi_open(const hal_spi *bus)
{
    /* The input comes first, so that one pin can be both and read its own output. */
    hal_status status = claim_pin(bus->input, HAL_PIN_INPUT, false);
    if (status == HAL_OK)
        status = claim_pin(bus->output, HAL_PIN_OUTPUT, false);
    return status == HAL_OK ? claim_pin(bus->clock, HAL_PIN_OUTPUT, bus->polarity) : status;
}

hal_status hal_soft_spi_exchange(const hal_spi *bus, uint8_t *byte)
{
    /* From 1 MHz up, the calls themselves take longer than half a period. */
    uint32_t delay = bus->frequency < 1000000 ? half_period_us(bus->frequency) : 0;
    bool before_sampling = bus->polarity != bus->phase;
    for (int bit = 0; bit < 8; bit++) {
        hal_pin_write(bus->clock, before_sampling);
        hal_pin_write(bus->output, *byte >> 7);
        hal_delay_us(delay);
        hal_pin_write(bus->clock, !before_sampling);
        *byte = (uint8_t)(*byte << 1 | hal_pin_read(bus->input));
        hal_delay_us(delay);
    }
    hal_pin_write(bus->clock, bus->polarity);
    return HAL_OK;
}
