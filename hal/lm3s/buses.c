/* The LM3S6965's first I2C controller and its SPI controller. */
#include "lm3s/lm3s.h"

enum { I2C_ADDRESS = 0x40020000, I2C_COMMAND = 0x40020004, I2C_DATA = 0x40020008, I2C_PERIOD = 0x4002000C };
enum { I2C_CONFIGURE = 0x40020020, AS_CONTROLLER = 1 << 4, CYCLES_PER_COUNT = 20, LARGEST_PERIOD = 128 };
enum { RUN = 1 << 0, START = 1 << 1, STOP = 1 << 2, ACK = 1 << 3 }; /* written to I2C_COMMAND */
enum { BUSY = 1 << 0, FAILED = 1 << 1, DATA_REFUSED = 1 << 3 };     /* read from it */
enum { I2C_CLOCK_PIN = PIN('B', 2), I2C_DATA_PIN = PIN('B', 3) };

enum {
    SSI0 = 0x40008000,
    SPI_CLOCK_PIN = PIN('A', 2),
    SPI_INPUT_PIN = PIN('A', 4),
    SPI_OUTPUT_PIN = PIN('A', 5)
};

hal_status hal_i2c_open(const hal_i2c *bus)
{
    uint32_t period = divide_up(hal_cpu_frequency() / CYCLES_PER_COUNT, bus->frequency);
    if (bus->unit != 0)
        return HAL_NO_SUCH_UNIT;
    if (!is_default_or(bus->clock, I2C_CLOCK_PIN) || !is_default_or(bus->data, I2C_DATA_PIN))
        return HAL_WRONG_PIN;
    if (period < 2 || period > LARGEST_PERIOD)
        return HAL_WRONG_SETTING;
    open_gate(GATE_I2C0);
    connect_pin(I2C_CLOCK_PIN, HAL_PIN_OPEN_DRAIN);
    connect_pin(I2C_DATA_PIN, HAL_PIN_OPEN_DRAIN);
    write_register(I2C_CONFIGURE, AS_CONTROLLER);
    write_register(I2C_PERIOD, period - 1);
    return HAL_OK;
}

static hal_status run_command(uint32_t command)
{
    write_register(I2C_COMMAND, command);
    hal_delay_us(1); /* BUSY takes some cycles to rise */
    if (!wait_until_clear(I2C_COMMAND, BUSY))
        return HAL_TIMED_OUT;
    uint32_t status = read_register(I2C_COMMAND);
    if (!(status & FAILED))
        return HAL_OK;
    if (!(command & STOP)) {
        write_register(I2C_COMMAND, STOP);
        wait_until_clear(I2C_COMMAND, BUSY);
    }
    return command & START && !(status & DATA_REFUSED) ? HAL_NO_ANSWER : HAL_REFUSED;
}

hal_status hal_i2c_transfer(const hal_i2c *bus, const hal_i2c_message *message)
{
    (void)bus;
    /* The controller cannot send an address alone, so an empty write probes by reading a byte. */
    size_t count = message->head_size + message->size;
    write_register(I2C_ADDRESS, message->address << 1 | (message->reading || count == 0));
    if (count == 0)
        return run_command(START | RUN | STOP);

    /* QEMU's controller ignores a repeated start. */
    uint32_t ending = message->stop || message->reading || is_emulated() ? STOP : 0;
    hal_status status = HAL_OK;
    for (size_t i = 0; i < count && status == HAL_OK; i++) {
        if (!message->reading)
            write_register(I2C_DATA, hal_i2c_byte(message, i));
        status = run_command(RUN | (i ? 0 : START) | (i + 1 == count ? ending : message->reading ? ACK : 0));
        if (message->reading)
            message->data[i] = (uint8_t)read_register(I2C_DATA);
    }
    return status;
}

hal_status hal_spi_open(const hal_spi *bus)
{
    if (bus->unit != 0)
        return HAL_NO_SUCH_UNIT;
    if (!is_default_or(bus->clock, SPI_CLOCK_PIN) || !is_default_or(bus->input, SPI_INPUT_PIN) ||
        !is_default_or(bus->output, SPI_OUTPUT_PIN))
        return HAL_WRONG_PIN;
    open_gate(GATE_SSI0);
    pl022_open(SSI0, bus);
    connect_pin(SPI_CLOCK_PIN, HAL_PIN_OUTPUT);
    connect_pin(SPI_INPUT_PIN, HAL_PIN_INPUT);
    connect_pin(SPI_OUTPUT_PIN, HAL_PIN_OUTPUT);
    return HAL_OK;
}

hal_status hal_spi_exchange(const hal_spi *bus, uint8_t *byte)
{
    (void)bus;
    return pl022_exchange(SSI0, byte);
}
