/* STM32F405 and F407: clocks, UARTs, the watchdog and the serial number.
 *
 * The core runs at 168 MHz from the internal oscillator, so that no board needs a particular crystal. */
#include <string.h>

#include "stm32/usart.h"
#include "stm32f4/stm32f4.h"

enum { APB2 = 0x40010000, AHB1 = 0x40020000, BUS_SPAN = 0x10000, PERIPHERAL_SPAN = 0x400 };
enum {
    RCC_CONTROL = 0x40023800,
    RCC_PLL = 0x40023804,
    RCC_CONFIGURE = 0x40023808,
    RCC_AHB1_GATES = 0x40023830,
    RCC_APB1_GATES = 0x40023840,
    RCC_APB2_GATES = 0x40023844,
    FLASH_ACCESS = 0x40023C00,
};
enum { PLL_ON = 1 << 24, PLL_READY = 1 << 25, SELECT_PLL = 2, PLL_SELECTED = 2 << 2 };
enum { APB1_QUARTER = 5 << 10, APB2_HALF = 4 << 13 };
/* 16 MHz / 8 * 168 is 336 MHz; half of that for the core, and a seventh for the 48 MHz domain. */
enum { PLL_FIELDS = 0x0F437FFF, PLL_168_MHZ = 8 | 168 << 6 | 7 << 24 };
enum { FLASH_5_WAIT_STATES = 5, FLASH_PREFETCH_AND_CACHES = 7 << 8 };

enum { WATCHDOG_KEY = 0x40003000, WATCHDOG_PRESCALER = 0x40003004, WATCHDOG_RELOAD = 0x40003008 };
enum { WATCHDOG_STATUS = 0x4000300C, WATCHDOG_UPDATING = 3, KEY_FEED = 0xAAAA, KEY_UNLOCK = 0x5555 };
enum { KEY_START = 0xCCCC, WATCHDOG_COUNTS = 4096, WATCHDOG_COUNTS_PER_MS = 8, LONGEST_WATCHDOG_MS = 32768 };

enum { UNIQUE_ID = 0x1FFF7A10 };

static const struct {
    uint32_t base;
    uint8_t irq, function;
} uarts[] = {
    { 0x40011000, 37, 7 }, { 0x40004400, 38, 7 }, { 0x40004800, 39, 7 },
    { 0x40004C00, 52, 8 }, { 0x40005000, 53, 8 }, { 0x40011400, 71, 8 },
};

static const pin_route transmit_pins[] = {
    { 1, PIN('B', 6) },  { 1, PIN('A', 9) },  { 2, PIN('A', 2) }, { 2, PIN('D', 5) },
    { 3, PIN('B', 10) }, { 3, PIN('C', 10) }, { 3, PIN('D', 8) }, { 4, PIN('A', 0) },
    { 4, PIN('C', 10) }, { 5, PIN('C', 12) }, { 6, PIN('C', 6) },
};
static const pin_route receive_pins[] = {
    { 1, PIN('B', 7) },  { 1, PIN('A', 10) }, { 2, PIN('A', 3) }, { 2, PIN('D', 6) },
    { 3, PIN('B', 11) }, { 3, PIN('C', 11) }, { 3, PIN('D', 9) }, { 4, PIN('A', 1) },
    { 4, PIN('C', 11) }, { 5, PIN('D', 2) },  { 6, PIN('C', 7) },
};

CHIP_VECTORS = {
    [6] = exti_handler,      [7] = exti_handler,      [8] = exti_handler,      [9] = exti_handler,
    [10] = exti_handler,     [23] = exti_handler,     [40] = exti_handler,     [37] = hal_uart_handler,
    [38] = hal_uart_handler, [39] = hal_uart_handler, [52] = hal_uart_handler, [53] = hal_uart_handler,
    [71] = hal_uart_handler,
};

const uint32_t chip_clock_mhz = 168;

bool is_emulated(void)
{
    /* On silicon, the bits of the internal oscillator are set. */
    return read_register(RCC_CONTROL) == 0;
}

/* A peripheral's bit among the gates is its place on its bus. */
void open_gate(uint32_t base)
{
    uint32_t gates = base >= AHB1 ? RCC_AHB1_GATES : base >= APB2 ? RCC_APB2_GATES : RCC_APB1_GATES;
    update_register(gates, BIT(base % BUS_SPAN / PERIPHERAL_SPAN), UINT32_MAX);
    read_register(gates); /* the peripheral needs two cycles before it can be used */
}

uint32_t bus_clock_of(uint32_t base)
{
    return (base >= APB2 ? APB2_MHZ : APB1_MHZ) * 1000000;
}

/* The regulator starts in the range that allows 168 MHz. */
static void start_clocks(void)
{
    update_register(RCC_PLL, PLL_FIELDS, PLL_168_MHZ);
    update_register(RCC_CONTROL, PLL_ON, PLL_ON);
    write_register(FLASH_ACCESS, FLASH_5_WAIT_STATES | FLASH_PREFETCH_AND_CACHES);
    wait_until_set(FLASH_ACCESS, FLASH_5_WAIT_STATES);
    write_register(RCC_CONFIGURE, APB1_QUARTER | APB2_HALF);
    wait_until_set(RCC_CONTROL, PLL_READY);
    write_register(RCC_CONFIGURE, APB1_QUARTER | APB2_HALF | SELECT_PLL);
    wait_until_set(RCC_CONFIGURE, PLL_SELECTED);
}

void chip_start(void)
{
    if (!is_emulated())
        start_clocks();
    systick_start();
}

uint32_t usart_base(unsigned unit)
{
    return uarts[unit - 1].base;
}

unsigned chip_uart_irq(unsigned unit)
{
    return uarts[unit - 1].irq;
}

hal_status chip_uart_open(const hal_uart_settings *settings)
{
    unsigned unit = settings->unit;
    if (unit < 1 || unit > COUNT_OF(uarts))
        return HAL_NO_SUCH_UNIT;
    hal_pin transmit = FIND_ROUTE(transmit_pins, unit, settings->transmit);
    hal_pin receive = FIND_ROUTE(receive_pins, unit, settings->receive);
    if (transmit == HAL_DEFAULT_PIN || receive == HAL_DEFAULT_PIN)
        return HAL_WRONG_PIN;
    open_gate(usart_base(unit));
    connect_pin(transmit, uarts[unit - 1].function, HAL_PIN_OUTPUT, HAL_PULL_UP);
    connect_pin(receive, uarts[unit - 1].function, HAL_PIN_INPUT, HAL_PULL_UP);
    return usart_configure(settings, bus_clock_of(usart_base(unit)));
}

/* The independent watchdog counts a 32 kHz oscillator, divided by 4 << prescaler. */
hal_status hal_watchdog_start(uint32_t milliseconds)
{
    if (milliseconds > LONGEST_WATCHDOG_MS)
        return HAL_WRONG_SETTING;
    uint32_t counts = milliseconds * WATCHDOG_COUNTS_PER_MS, prescaler = 0;
    for (; counts > WATCHDOG_COUNTS; counts = divide_up(counts, 2))
        prescaler++;
    write_register(WATCHDOG_KEY, KEY_START);
    write_register(WATCHDOG_KEY, KEY_UNLOCK);
    write_register(WATCHDOG_PRESCALER, prescaler);
    write_register(WATCHDOG_RELOAD, counts - 1);
    bool updated = wait_until_clear(WATCHDOG_STATUS, WATCHDOG_UPDATING);
    hal_watchdog_feed();
    return updated ? HAL_OK : HAL_TIMED_OUT;
}

void hal_watchdog_feed(void)
{
    write_register(WATCHDOG_KEY, KEY_FEED);
}

size_t hal_unique_id(uint8_t *id)
{
    if (is_emulated())
        return 0;
    uint32_t words[] = { read_register(UNIQUE_ID), read_register(UNIQUE_ID + 4),
                         read_register(UNIQUE_ID + 8) };
    memcpy(id, words, sizeof words);
    return sizeof words;
}
