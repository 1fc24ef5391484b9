/* The MPS2's devices that QEMU emulates: two LEDs as pins 0 and 1, one I2C bus, one SPI bus and a watchdog.
 */
#include "mps2/image.h"

enum { LED_COUNT = 2 };
enum { I2C_LEVELS = 0, I2C_RELEASE = 0, I2C_PULL_LOW = 4, CLOCK_LINE = 0, DATA_LINE = 1 };

const unsigned hal_pins_per_port = 0;

bool hal_pin_exists(unsigned pin)
{
    return pin < LED_COUNT;
}

hal_status hal_pin_configure(hal_pin pin, hal_pin_mode mode, hal_pin_pull pull)
{
    (void)pin;
    return mode == HAL_PIN_OUTPUT && pull == HAL_PULL_NONE ? HAL_OK : HAL_WRONG_SETTING;
}

bool hal_pin_read(hal_pin pin)
{
    return read_register(image.leds) & BIT(pin);
}

void hal_pin_write(hal_pin pin, bool level)
{
    update_register(image.leds, BIT(pin), (uint32_t)level << pin);
}

hal_status hal_pin_watch(hal_pin pin, unsigned edges, void (*handler)(hal_pin pin))
{
    (void)pin;
    (void)handler;
    return edges ? HAL_WRONG_PIN : HAL_OK;
}

/* The I2C controller is no more than two open-drain lines. */
static bool drive_line(hal_pin line, bool level)
{
    write_register(image.i2c + (level ? I2C_RELEASE : I2C_PULL_LOW), BIT(line));
    return read_register(image.i2c + I2C_LEVELS) & BIT(line);
}

hal_status hal_i2c_open(const hal_i2c *bus)
{
    if (bus->unit != 0)
        return HAL_NO_SUCH_UNIT;
    if (bus->clock != HAL_DEFAULT_PIN || bus->data != HAL_DEFAULT_PIN)
        return HAL_WRONG_PIN;
    drive_line(CLOCK_LINE, true);
    drive_line(DATA_LINE, true);
    return HAL_OK;
}

hal_status hal_i2c_transfer(const hal_i2c *bus, const hal_i2c_message *message)
{
    hal_i2c lines = *bus;
    lines.clock = CLOCK_LINE;
    lines.data = DATA_LINE;
    return i2c_bang_bits(&lines, message, drive_line);
}

hal_status hal_spi_open(const hal_spi *bus)
{
    if (bus->unit != 0)
        return HAL_NO_SUCH_UNIT;
    if ((bus->clock & bus->output & bus->input) != HAL_DEFAULT_PIN)
        return HAL_WRONG_PIN;
    pl022_open(image.spi, bus);
    return HAL_OK;
}

hal_status hal_spi_exchange(const hal_spi *bus, uint8_t *byte)
{
    (void)bus;
    return pl022_exchange(image.spi, byte);
}

/* Its interrupt is the NMI, whose handler resets at once. */
hal_status hal_watchdog_start(uint32_t milliseconds)
{
    return sp805_start(image.watchdog, milliseconds);
}

void hal_watchdog_feed(void)
{
    sp805_feed(image.watchdog);
}
