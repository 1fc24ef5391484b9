/* The nRF51's I2C and SPI. Its two serial blocks can each be either, so the first is I2C and the second SPI,
 * and both are unit 0. Any pins will do. */
#include "nrf51/nrf51.h"

enum {
    I2C_START_READ = 0x40003000,
    I2C_START_WRITE = 0x40003008,
    I2C_STOP = 0x40003014,
    I2C_RESUME = 0x40003020,
    I2C_STOPPED = 0x40003104,
    I2C_RECEIVED = 0x40003108,
    I2C_SENT = 0x4000311C,
    I2C_SHORTCUTS = 0x40003200,
    I2C_ERRORS = 0x400034C4,
    I2C_ENABLE = 0x40003500,
    I2C_CLOCK_PIN = 0x40003508,
    I2C_DATA_PIN = 0x4000350C,
    I2C_RECEIVE_DATA = 0x40003518,
    I2C_SEND_DATA = 0x4000351C,
    I2C_FREQUENCY = 0x40003524,
    I2C_ADDRESS = 0x40003588,
    I2C_POWER = 0x40003FFC,
};
enum { I2C_ENABLED = 5, SUSPEND_AFTER_BYTE = 1, STOP_AFTER_BYTE = 2, ADDRESS_REFUSED = 2, DATA_REFUSED = 4 };
enum { I2C_100_KHZ = 0x01980000, I2C_250_KHZ = 0x04000000, I2C_400_KHZ = 0x06680000 };
enum { RESUME_DELAY_US = 20 }; /* erratum 56: resuming within two clock periods locks the controller up */

enum {
    SPI_READY = 0x40004108,
    SPI_ENABLE = 0x40004500,
    SPI_CLOCK_PIN = 0x40004508,
    SPI_OUTPUT_PIN = 0x4000450C,
    SPI_INPUT_PIN = 0x40004510,
    SPI_RECEIVE_DATA = 0x40004518,
    SPI_SEND_DATA = 0x4000451C,
    SPI_FREQUENCY = 0x40004524,
    SPI_FORMAT = 0x40004554,
};
enum { SPI_125_KHZ = 0x02000000, SPI_DOUBLINGS = 6 };

hal_status hal_i2c_open(const hal_i2c *bus)
{
    hal_i2c wired = { .clock = pin_or(bus->clock, 0), .data = pin_or(bus->data, 30) };
    if (bus->unit != 0)
        return HAL_NO_SUCH_UNIT;
    /* Only a power cycle frees a controller that has locked up. */
    write_register(I2C_POWER, 0);
    hal_soft_i2c_open(&wired);
    write_register(I2C_POWER, 1);
    write_register(I2C_CLOCK_PIN, wired.clock);
    write_register(I2C_DATA_PIN, wired.data);
    write_register(I2C_FREQUENCY, bus->frequency >= 400000   ? I2C_400_KHZ
                                  : bus->frequency >= 250000 ? I2C_250_KHZ
                                                             : I2C_100_KHZ);
    write_register(I2C_ENABLE, I2C_ENABLED);
    return HAL_OK;
}

/* Waits for an event and clears it, unless one of `errors` comes first. */
static bool await_event(uint32_t event, uint32_t errors)
{
    for (uint32_t polls = chip_clock_mhz * POLLS_PER_MHZ; polls && !(read_register(I2C_ERRORS) & errors);
         polls--) {
        if (read_register(event)) {
            write_register(event, 0);
            return true;
        }
    }
    return false;
}

static bool read_bytes(const hal_i2c_message *message)
{
    for (size_t i = 0; i < message->size; i++) {
        write_register(I2C_SHORTCUTS, i + 1 < message->size ? SUSPEND_AFTER_BYTE : STOP_AFTER_BYTE);
        hal_delay_us(RESUME_DELAY_US);
        write_register(i ? I2C_RESUME : I2C_START_READ, 1);
        if (!await_event(I2C_RECEIVED, ADDRESS_REFUSED))
            return false;
        message->data[i] = (uint8_t)read_register(I2C_RECEIVE_DATA);
    }
    return true;
}

static bool write_bytes(const hal_i2c_message *message)
{
    write_register(I2C_SHORTCUTS, 0);
    write_register(I2C_START_WRITE, 1);
    for (size_t i = 0; i < message->head_size + message->size; i++) {
        write_register(I2C_SEND_DATA, hal_i2c_byte(message, i));
        if (!await_event(I2C_SENT, ADDRESS_REFUSED | DATA_REFUSED))
            return false;
    }
    return true;
}

hal_status hal_i2c_transfer(const hal_i2c *bus, const hal_i2c_message *message)
{
    write_register(I2C_ADDRESS, message->address);
    bool done = message->reading ? read_bytes(message) : write_bytes(message);
    if (!done || (message->stop && !message->reading))
        write_register(I2C_STOP, 1);
    if (!done || message->stop || message->reading)
        done &= await_event(I2C_STOPPED, 0);

    uint32_t errors = read_register(I2C_ERRORS);
    if (done && !errors)
        return HAL_OK;
    hal_i2c_open(bus);
    return errors & ADDRESS_REFUSED ? HAL_NO_ANSWER : errors ? HAL_REFUSED : HAL_TIMED_OUT;
}

hal_status hal_spi_open(const hal_spi *bus)
{
    hal_spi wired = { .polarity = bus->polarity,
                      .clock = pin_or(bus->clock, 23),
                      .output = pin_or(bus->output, 21),
                      .input = pin_or(bus->input, 22) };
    if (bus->unit != 0)
        return HAL_NO_SUCH_UNIT;
    unsigned doublings = SPI_DOUBLINGS;
    while (doublings && UINT32_C(125000) << doublings > bus->frequency)
        doublings--;

    write_register(SPI_ENABLE, 0);
    hal_soft_spi_open(&wired);
    write_register(SPI_CLOCK_PIN, wired.clock);
    write_register(SPI_OUTPUT_PIN, wired.output);
    write_register(SPI_INPUT_PIN, wired.input);
    write_register(SPI_FREQUENCY, (uint32_t)SPI_125_KHZ << doublings);
    write_register(SPI_FORMAT, bus->polarity << 2 | bus->phase << 1);
    write_register(SPI_ENABLE, 1);
    return HAL_OK;
}

hal_status hal_spi_exchange(const hal_spi *bus, uint8_t *byte)
{
    (void)bus;
    write_register(SPI_READY, 0);
    write_register(SPI_SEND_DATA, *byte);
    if (!wait_until_set(SPI_READY, 1))
        return HAL_TIMED_OUT;
    *byte = (uint8_t)read_register(SPI_RECEIVE_DATA);
    return HAL_OK;
}
