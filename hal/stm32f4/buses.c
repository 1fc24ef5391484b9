/* The STM32F4's three I2C and three SPI controllers. */
#include "stm32f4/stm32f4.h"

enum { UNITS = 3 };

enum { I2C1 = 0x40005400, I2C_STRIDE = 0x400, I2C_FUNCTION = 4 };
enum { CONTROL_1 = 0x00, CONTROL_2 = 0x04, DATA = 0x10, STATUS_1 = 0x14, STATUS_2 = 0x18, CLOCK = 0x1C };
enum { RISE_TIME = 0x20, FAST_MODE = 1 << 15, LARGEST_CLOCK = 0xFFF };
enum { ENABLE = 1 << 0, START = 1 << 8, STOP = 1 << 9, ACK = 1 << 10, ACK_NEXT = 1 << 11, RESET = 1 << 15 };
enum { STARTED = 1 << 0, ADDRESSED = 1 << 1, BYTE_FINISHED = 1 << 2, RECEIVED = 1 << 6, NOT_ACKED = 1 << 10 };

enum { SPI_CONTROL = 0x00, SPI_STATUS = 0x08, SPI_DATA = 0x0C, SPI_RECEIVED = 1 << 0 };
enum { SPI_CONTROLLER = 1 << 2, SPI_ENABLE = 1 << 6, SPI_IGNORE_SELECT = 3 << 8, SPI_LARGEST_DIVIDER = 7 };

static const pin_route i2c_clock_pins[] = {
    { 1, PIN('B', 6) },
    { 1, PIN('B', 8) },
    { 2, PIN('B', 10) },
    { 3, PIN('A', 8) },
};
static const pin_route i2c_data_pins[] = {
    { 1, PIN('B', 9) },
    { 1, PIN('B', 7) },
    { 2, PIN('B', 11) },
    { 3, PIN('C', 9) },
};

static const uint32_t spi_bases[UNITS] = { 0x40013000, 0x40003800, 0x40003C00 };
static const pin_route spi_clock_pins[] = {
    { 1, PIN('A', 5) },  { 1, PIN('B', 3) },  { 2, PIN('B', 13) },
    { 2, PIN('B', 10) }, { 3, PIN('C', 10) }, { 3, PIN('B', 3) },
};
static const pin_route spi_input_pins[] = {
    { 1, PIN('A', 6) }, { 1, PIN('B', 4) },  { 2, PIN('B', 14) },
    { 2, PIN('C', 2) }, { 3, PIN('C', 11) }, { 3, PIN('B', 4) },
};
static const pin_route spi_output_pins[] = {
    { 1, PIN('A', 7) }, { 1, PIN('B', 5) },  { 2, PIN('B', 15) },
    { 2, PIN('C', 3) }, { 3, PIN('C', 12) }, { 3, PIN('B', 5) },
};

static uint32_t i2c_base(const hal_i2c *bus)
{
    return I2C1 + (bus->unit - 1) * I2C_STRIDE;
}

hal_status hal_i2c_open(const hal_i2c *bus)
{
    if (bus->unit < 1 || bus->unit > UNITS)
        return HAL_NO_SUCH_UNIT;
    hal_pin clock = FIND_ROUTE(i2c_clock_pins, bus->unit, bus->clock);
    hal_pin data = FIND_ROUTE(i2c_data_pins, bus->unit, bus->data);
    if (clock == HAL_DEFAULT_PIN || data == HAL_DEFAULT_PIN)
        return HAL_WRONG_PIN;
    /* A period is two of these counts in standard mode and three in fast mode. */
    uint32_t base = i2c_base(bus), frequency = bus->frequency < 400000 ? bus->frequency : 400000;
    bool is_fast = frequency > 100000;
    uint32_t counts = divide_up(bus_clock_of(base), frequency * (is_fast ? 3 : 2));
    if (counts > LARGEST_CLOCK)
        return HAL_WRONG_SETTING;

    open_gate(base);
    connect_pin(clock, I2C_FUNCTION, HAL_PIN_OPEN_DRAIN, HAL_PULL_UP);
    connect_pin(data, I2C_FUNCTION, HAL_PIN_OPEN_DRAIN, HAL_PULL_UP);
    write_register(base + CONTROL_1, RESET);
    write_register(base + CONTROL_1, 0);
    write_register(base + CONTROL_2, APB1_MHZ);
    write_register(base + CLOCK, counts | (is_fast ? FAST_MODE : 0));
    write_register(base + RISE_TIME, APB1_MHZ * (is_fast ? 300 : 1000) / 1000 + 1); /* the standard's ns */
    write_register(base + CONTROL_1, ENABLE);
    return HAL_OK;
}

static bool await_flag(uint32_t base, uint32_t flag)
{
    return wait_until_set(base + STATUS_1, flag | NOT_ACKED) && !(read_register(base + STATUS_1) & NOT_ACKED);
}

/* The controller receives two bytes ahead of the program, so the last acknowledge and the stop must be set up
 * early, while the bus waits. The reference manual has a sequence each for one, two and more bytes. */
static bool read_bytes(uint32_t base, uint8_t *data, size_t size)
{
    uint32_t mask = interrupts_disable();
    write_register(base + CONTROL_1, ENABLE | (size > 2 ? ACK : size == 2 ? ACK_NEXT : 0));
    read_register(base + STATUS_2); /* lets the transfer go on */
    if (size == 1)
        write_register(base + CONTROL_1, ENABLE | STOP);
    interrupts_restore(mask);

    for (size_t left = size; left; left--) {
        if (!await_flag(base, left == 2 || left == 3 ? BYTE_FINISHED : RECEIVED))
            return false;
        if (left == 2 || left == 3)
            write_register(base + CONTROL_1, ENABLE | (left == 2 ? STOP : 0));
        *data++ = (uint8_t)read_register(base + DATA);
    }
    return true;
}

static bool write_bytes(uint32_t base, const hal_i2c_message *message)
{
    read_register(base + STATUS_2);
    for (size_t i = 0; i < message->head_size + message->size; i++) {
        write_register(base + DATA, hal_i2c_byte(message, i));
        if (!await_flag(base, BYTE_FINISHED))
            return false;
    }
    if (message->stop)
        write_register(base + CONTROL_1, ENABLE | STOP);
    return true;
}

static bool send_address(uint32_t base, const hal_i2c_message *message)
{
    write_register(base + CONTROL_1, ENABLE | ACK | START);
    if (!await_flag(base, STARTED))
        return false;
    write_register(base + DATA, message->address << 1 | message->reading);
    return await_flag(base, ADDRESSED);
}

hal_status hal_i2c_transfer(const hal_i2c *bus, const hal_i2c_message *message)
{
    uint32_t base = i2c_base(bus);
    bool addressed = send_address(base, message);
    if (addressed &&
        (message->reading ? read_bytes(base, message->data, message->size) : write_bytes(base, message)) &&
        wait_until_clear(base + CONTROL_1, STOP))
        return HAL_OK;

    bool refused = read_register(base + STATUS_1) & NOT_ACKED;
    write_register(base + CONTROL_1, ENABLE | STOP);
    wait_until_clear(base + CONTROL_1, STOP);
    hal_i2c_open(bus);
    return !refused ? HAL_TIMED_OUT : addressed ? HAL_REFUSED : HAL_NO_ANSWER;
}

hal_status hal_spi_open(const hal_spi *bus)
{
    if (bus->unit < 1 || bus->unit > UNITS)
        return HAL_NO_SUCH_UNIT;
    hal_pin pins[] = { FIND_ROUTE(spi_clock_pins, bus->unit, bus->clock),
                       FIND_ROUTE(spi_output_pins, bus->unit, bus->output),
                       FIND_ROUTE(spi_input_pins, bus->unit, bus->input) };
    if (pins[0] == HAL_DEFAULT_PIN || pins[1] == HAL_DEFAULT_PIN || pins[2] == HAL_DEFAULT_PIN)
        return HAL_WRONG_PIN;
    uint32_t base = spi_bases[bus->unit - 1], divider = 0;
    while (divider < SPI_LARGEST_DIVIDER && bus_clock_of(base) >> (divider + 1) > bus->frequency)
        divider++;

    uint32_t control = SPI_IGNORE_SELECT | divider << 3 | SPI_CONTROLLER | bus->polarity << 1 | bus->phase;
    open_gate(base);
    write_register(base + SPI_CONTROL, 0);
    write_register(base + SPI_CONTROL, control);
    write_register(base + SPI_CONTROL, control | SPI_ENABLE);
    for (size_t i = 0; i < COUNT_OF(pins); i++)
        connect_pin(pins[i], bus->unit == 3 ? 6 : 5, HAL_PIN_OUTPUT, HAL_PULL_NONE);
    return HAL_OK;
}

hal_status hal_spi_exchange(const hal_spi *bus, uint8_t *byte)
{
    uint32_t base = spi_bases[bus->unit - 1];
    write_register(base + SPI_DATA, *byte);
    if (!wait_until_set(base + SPI_STATUS, SPI_RECEIVED))
        return HAL_TIMED_OUT;
    *byte = (uint8_t)read_register(base + SPI_DATA);
    return HAL_OK;
}
