/* The STM32F4's pins, ports A to E, and their interrupts. Pins with the same number share one EXTI line. */
#include "stm32f4/stm32f4.h"

enum { GPIOA = 0x40020000, PORT_STRIDE = 0x400, PORTS = 5 };
enum { MODE = 0x00, OPEN_DRAIN = 0x04, SPEED = 0x08, PULL = 0x0C, INPUT = 0x10, SET_OR_CLEAR = 0x18 };
enum { FUNCTION = 0x20, SPEED_HIGH = 2 };
enum { MODE_INPUT, MODE_OUTPUT, MODE_ALTERNATE, MODE_ANALOGUE };

enum { SYSCFG = 0x40013800, LINE_PORTS = 0x40013808 };
enum {
    EXTI_ENABLED = 0x40013C00,
    EXTI_RISING = 0x40013C08,
    EXTI_FALLING = 0x40013C0C,
    EXTI_PENDING = 0x40013C14
};

const unsigned hal_pins_per_port = 16;

static void (*on_edge)(hal_pin pin);

/* Registers pack a field of `width` bits for each pin, and go on in the next word. */
static void write_field(uint32_t address, unsigned index, unsigned width, uint32_t value)
{
    unsigned shift = index * width % 32;
    update_register(address + index * width / 32 * 4, (BIT(width) - 1) << shift, value << shift);
}

static uint32_t port_of(hal_pin pin)
{
    uint32_t port = GPIOA + pin / 16 * PORT_STRIDE;
    open_gate(port);
    return port;
}

static void set_up(hal_pin pin, unsigned mode, bool open_drain, hal_pin_pull pull)
{
    uint32_t port = port_of(pin);
    write_field(port + OPEN_DRAIN, pin % 16, 1, open_drain);
    write_field(port + SPEED, pin % 16, 2, SPEED_HIGH);
    write_field(port + PULL, pin % 16, 2, pull); /* hal_pin_pull has the hardware's values */
    write_field(port + MODE, pin % 16, 2, mode);
}

bool hal_pin_exists(unsigned pin)
{
    return pin < PORTS * 16;
}

hal_status hal_pin_configure(hal_pin pin, hal_pin_mode mode, hal_pin_pull pull)
{
    set_up(pin, mode == HAL_PIN_INPUT ? MODE_INPUT : MODE_OUTPUT, mode == HAL_PIN_OPEN_DRAIN, pull);
    return HAL_OK;
}

void connect_pin(hal_pin pin, unsigned function, hal_pin_mode mode, hal_pin_pull pull)
{
    write_field(port_of(pin) + FUNCTION, pin % 16, 4, function);
    set_up(pin, MODE_ALTERNATE, mode == HAL_PIN_OPEN_DRAIN, pull);
}

void make_pin_analogue(hal_pin pin)
{
    set_up(pin, MODE_ANALOGUE, false, HAL_PULL_NONE);
}

hal_pin find_route(const pin_route *routes, size_t count, unsigned unit, hal_pin asked)
{
    for (size_t i = 0; i < count; i++) {
        if (routes[i].unit == unit && is_default_or(asked, routes[i].pin))
            return routes[i].pin;
    }
    return HAL_DEFAULT_PIN;
}

bool hal_pin_read(hal_pin pin)
{
    return read_register(port_of(pin) + INPUT) & BIT(pin % 16);
}

void hal_pin_write(hal_pin pin, bool level)
{
    write_register(port_of(pin) + SET_OR_CLEAR, BIT(pin % 16 + (level ? 0 : 16)));
}

/* Each of the registers that choose the lines' ports uses only its lower half. */
static uint32_t selector_of(unsigned line)
{
    return LINE_PORTS + line / 4 * 4;
}

static hal_pin pin_on(unsigned line)
{
    return (hal_pin)((read_register(selector_of(line)) >> line % 4 * 4 & 0xF) * 16 + line);
}

void exti_handler(void)
{
    uint32_t pending = read_register(EXTI_PENDING) & read_register(EXTI_ENABLED);
    write_register(EXTI_PENDING, pending);
    for (unsigned line = 0; line < 16; line++) {
        if (pending & BIT(line))
            on_edge(pin_on(line));
    }
}

hal_status hal_pin_watch(hal_pin pin, unsigned edges, void (*handler)(hal_pin pin))
{
    unsigned line = pin % 16;
    open_gate(SYSCFG);
    if (read_register(EXTI_ENABLED) & BIT(line) && pin_on(line) != pin)
        return edges ? HAL_IN_USE : HAL_OK;
    on_edge = handler;
    port_of(pin);
    write_field(selector_of(line), line % 4, 4, pin / 16);
    write_field(EXTI_RISING, line, 1, (edges & HAL_RISING) != 0);
    write_field(EXTI_FALLING, line, 1, (edges & HAL_FALLING) != 0);
    write_register(EXTI_PENDING, BIT(line));
    write_field(EXTI_ENABLED, line, 1, edges != 0);
    irq_enable(line < 5 ? 6 + line : line < 10 ? 23 : 40);
    return HAL_OK;
}
