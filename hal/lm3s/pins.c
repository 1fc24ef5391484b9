/* The LM3S6965's pins, ports A to G, and their interrupts. */
#include "lm3s/lm3s.h"

enum {
    DIRECTION = 0x400,
    BOTH_EDGES = 0x408,
    RISING_EDGE = 0x40C,
    INTERRUPT_ENABLED = 0x410,
    PENDING = 0x418
};
enum {
    CLEAR = 0x41C,
    ALTERNATE = 0x420,
    OPEN_DRAIN = 0x50C,
    PULL_UP = 0x510,
    PULL_DOWN = 0x514,
    DIGITAL = 0x51C
};

static const struct {
    uint32_t base;
    uint8_t pins, irq;
} ports[] = {
    { 0x40004000, 8, 0 }, { 0x40005000, 8, 1 },  { 0x40006000, 8, 2 },  { 0x40007000, 8, 3 },
    { 0x40024000, 4, 4 }, { 0x40025000, 4, 30 }, { 0x40026000, 2, 31 },
};

const unsigned hal_pins_per_port = 8;

static void (*on_edge)(hal_pin pin);
static volatile uint8_t watched_ports; /* a bit each; reading a port whose gate is shut would fault */

static uint32_t port_of(hal_pin pin)
{
    open_gate(GATE_GPIOA + pin / 8);
    return ports[pin / 8].base;
}

static void write_bit(hal_pin pin, uint32_t offset, bool value)
{
    update_register(port_of(pin) + offset, BIT(pin % 8), value ? UINT32_MAX : 0);
}

/* Address bits 9 to 2 choose the pins that an access to the data register touches. */
static uint32_t data_register_of(hal_pin pin)
{
    return port_of(pin) + 4 * BIT(pin % 8);
}

bool hal_pin_exists(unsigned pin)
{
    return pin / 8 < COUNT_OF(ports) && pin % 8 < ports[pin / 8].pins;
}

hal_status hal_pin_configure(hal_pin pin, hal_pin_mode mode, hal_pin_pull pull)
{
    write_bit(pin, OPEN_DRAIN, mode == HAL_PIN_OPEN_DRAIN);
    write_bit(pin, PULL_UP, pull == HAL_PULL_UP);
    write_bit(pin, PULL_DOWN, pull == HAL_PULL_DOWN);
    write_bit(pin, DIRECTION, mode != HAL_PIN_INPUT);
    write_bit(pin, ALTERNATE, false);
    write_bit(pin, DIGITAL, true);
    return HAL_OK;
}

void connect_pin(hal_pin pin, hal_pin_mode mode)
{
    write_bit(pin, OPEN_DRAIN, mode == HAL_PIN_OPEN_DRAIN);
    write_bit(pin, PULL_UP, true);
    write_bit(pin, ALTERNATE, true);
    write_bit(pin, DIGITAL, true);
}

/* An output reads as what was written to it. So an open-drain pin is let go by making it an input. */
void hal_pin_write(hal_pin pin, bool level)
{
    if (read_register(port_of(pin) + OPEN_DRAIN) & BIT(pin % 8))
        write_bit(pin, DIRECTION, !level);
    write_register(data_register_of(pin), level ? 0xFF : 0);
}

bool hal_pin_read(hal_pin pin)
{
    return read_register(data_register_of(pin));
}

void gpio_handler(void)
{
    for (unsigned port = 0; port < COUNT_OF(ports); port++) {
        if (!(watched_ports & BIT(port)))
            continue;
        uint32_t pending = read_register(ports[port].base + PENDING);
        write_register(ports[port].base + CLEAR, pending);
        for (hal_pin pin = (hal_pin)(port * 8); pending; pin++, pending >>= 1) {
            if (pending & 1)
                on_edge(pin);
        }
    }
}

hal_status hal_pin_watch(hal_pin pin, unsigned edges, void (*handler)(hal_pin pin))
{
    on_edge = handler;
    write_bit(pin, INTERRUPT_ENABLED, false);
    write_bit(pin, BOTH_EDGES, edges == (HAL_RISING | HAL_FALLING));
    write_bit(pin, RISING_EDGE, edges == HAL_RISING);
    write_register(port_of(pin) + CLEAR, BIT(pin % 8));
    watched_ports |= BIT(pin / 8);
    write_bit(pin, INTERRUPT_ENABLED, edges != 0);
    irq_enable(ports[pin / 8].irq);
    return HAL_OK;
}
