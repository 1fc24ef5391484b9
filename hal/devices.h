/* A board's peripherals. A chip folder supplies the groups that its board's DEVICES setting names.
 *
 * A device that does not respond gives HAL_TIMED_OUT; only hal_uart_write waits with no limit. Call these
 * from the program, not from an interrupt. */
#ifndef HAL_DEVICES_H
#define HAL_DEVICES_H

#include "hal.h"

typedef enum {
    HAL_OK,
    HAL_NO_SUCH_UNIT,
    HAL_WRONG_PIN,     /* the pin cannot serve this function */
    HAL_WRONG_SETTING, /* the hardware cannot do it */
    HAL_IN_USE,        /* every channel that could serve is taken */
    HAL_NO_ANSWER,     /* from an I2C address */
    HAL_REFUSED,       /* an I2C device did not acknowledge data */
    HAL_TIMED_OUT,
} hal_status;

uint32_t hal_cpu_frequency(void);
/* Busy-waits for at least this long. */
void hal_delay_us(uint32_t microseconds);
/* The handler is called from an interrupt once a millisecond. NULL stops that. */
void hal_on_tick(void (*handler)(void));

/* Stores the chip's serial number and returns its size, or 0 if there is none to read. */
enum { HAL_UNIQUE_ID_SIZE = 12 };
size_t hal_unique_id(uint8_t *id);

/* Pins. Where ports have letters, pin n of port p (A is 0) is p * hal_pins_per_port + n. */

typedef uint8_t hal_pin;
enum { HAL_DEFAULT_PIN = 0xFF };
extern const unsigned hal_pins_per_port; /* 0 if pins only have numbers */

typedef enum { HAL_PIN_INPUT, HAL_PIN_OUTPUT, HAL_PIN_OPEN_DRAIN } hal_pin_mode;
typedef enum { HAL_PULL_NONE, HAL_PULL_UP, HAL_PULL_DOWN } hal_pin_pull;
enum { HAL_RISING = 1, HAL_FALLING = 2 };

/* Every other call takes only pins that exist. */
bool hal_pin_exists(unsigned pin);
hal_status hal_pin_configure(hal_pin pin, hal_pin_mode mode, hal_pin_pull pull);
bool hal_pin_read(hal_pin pin);
void hal_pin_write(hal_pin pin, bool level);
/* Calls the handler from an interrupt at these edges; no edges stops that. All pins share the last handler.
 */
hal_status hal_pin_watch(hal_pin pin, unsigned edges, void (*handler)(hal_pin pin));

/* UART. Received bytes wait in the caller's buffer; when that is full, newer ones are lost. The console's
 * UART can be opened too, and then shares the console's buffer. */

typedef enum { HAL_PARITY_EVEN, HAL_PARITY_ODD, HAL_PARITY_NONE } hal_parity;

typedef struct {
    uint32_t baud;
    uint8_t unit, data_bits, stop_bits, parity;
    hal_pin transmit, receive;
} hal_uart_settings;

typedef struct hal_uart {
    hal_uart_settings settings;
    uint8_t *buffer;
    uint16_t buffer_size; /* it holds one byte less */
    volatile uint16_t written, taken;
    struct hal_uart *next;
} hal_uart;

/* The caller sets `settings` and the buffer. The struct must stay in place until it is closed. */
hal_status hal_uart_open(hal_uart *uart);
void hal_uart_close(hal_uart *uart);
size_t hal_uart_waiting(const hal_uart *uart);
/* The next byte, or HAL_CONSOLE_EMPTY. */
int hal_uart_read(hal_uart *uart);
void hal_uart_write(const hal_uart *uart, uint8_t byte);

/* I2C and SPI, as the controller. The soft forms work on any pins. */

typedef struct {
    uint32_t frequency;
    uint32_t timeout_us; /* soft: how long a device may hold the clock low */
    uint8_t unit;
    hal_pin clock, data;
} hal_i2c;

/* A write sends `head` and then `data`; a read fills `data`, which is not empty. A read always ends with a
 * stop condition, and so does a failure. */
typedef struct {
    uint8_t *data;
    size_t size;
    uint8_t head[4];
    uint8_t head_size;
    uint8_t address;
    bool reading, stop;
} hal_i2c_message;

/* The index-th byte of a write. */
static inline uint8_t hal_i2c_byte(const hal_i2c_message *message, size_t index)
{
    return index < message->head_size ? message->head[index] : message->data[index - message->head_size];
}

hal_status hal_i2c_open(const hal_i2c *bus);
hal_status hal_i2c_transfer(const hal_i2c *bus, const hal_i2c_message *message);
hal_status hal_soft_i2c_open(const hal_i2c *bus);
hal_status hal_soft_i2c_transfer(const hal_i2c *bus, const hal_i2c_message *message);

/* Bytes go most significant bit first, at no more than the frequency if the hardware can go that slowly. */
typedef struct {
    uint32_t frequency;
    uint8_t unit;
    uint8_t polarity, phase; /* 0 or 1 */
    hal_pin clock, output, input;
} hal_spi;

hal_status hal_spi_open(const hal_spi *bus);
/* Sends *byte and replaces it with the one received. */
hal_status hal_spi_exchange(const hal_spi *bus, uint8_t *byte);
hal_status hal_soft_spi_open(const hal_spi *bus);
hal_status hal_soft_spi_exchange(const hal_spi *bus, uint8_t *byte);

/* Analogue input, scaled so that 65535 is the supply voltage. */
hal_status hal_adc_open(hal_pin pin);
hal_status hal_adc_read(hal_pin pin, uint16_t *value);

/* Starts or changes a pin's wave. A duty of 65535 is always high. */
hal_status hal_pwm_set(hal_pin pin, uint32_t frequency, uint16_t duty);
/* Leaves the pin an output, and low. */
void hal_pwm_stop(hal_pin pin);

/* Once started, the watchdog resets the chip unless it is fed in time. Only a reset stops it. */
hal_status hal_watchdog_start(uint32_t milliseconds);
void hal_watchdog_feed(void);

#endif
