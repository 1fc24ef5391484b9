/* machine.UART. A UART is active while it is open. Writing waits until the hardware has taken every byte. */
#include "machine/device.h"
#include "memory/heap.h"
#include "object/text/bytes.h"
#include "object/text/writer.h"

typedef struct {
    machine_device device;
    hal_uart port;
    int32_t timeout, timeout_between; /* in milliseconds: for the first byte, and for each later one */
    int32_t capacity;
} machine_uart;

enum { DEFAULT_BAUD = 115200, DEFAULT_CAPACITY = 256, FASTEST_BAUD = 20000000, LONGEST_FRAME_BITS = 12 };
enum { READ_SOME, READ_LINE, READ_INTO };

/* The time of two characters, rounded up. */
static int32_t gap_in_milliseconds(const machine_uart *uart)
{
    return (int32_t)(2 * LONGEST_FRAME_BITS * 1000 / uart->port.settings.baud) + 1;
}

static void stop(idem_vm *vm, machine_device *device)
{
    hal_uart *port = &((machine_uart *)device)->port;
    hal_uart_close(port);
    idem_raw_free(vm, port->buffer, port->buffer_size);
    port->buffer = NULL;
}

static bool open_port(idem_vm *vm, machine_uart *uart, const hal_uart_settings *settings)
{
    uart->device.id = settings->unit;
    if (!machine_activate(vm, &uart->device, NULL))
        return false;
    hal_uart *port = &uart->port;
    port->settings = *settings;
    port->buffer_size = settings->unit == BOARD_CONSOLE ? 0 : (uint16_t)(uart->capacity + 1);
    port->buffer = idem_raw_new(vm, port->buffer_size);
    if (port->buffer && machine_check(vm, hal_uart_open(port)))
        return true;
    machine_deactivate(vm, &uart->device);
    return false;
}

static bool configure(idem_vm *vm, idem_value self, idem_value id, const idem_value *args)
{
    enum { BAUD, BITS, PARITY, STOP, TRANSMIT, RECEIVE, TIMEOUT, TIMEOUT_BETWEEN, CAPACITY };
    machine_uart *uart = (machine_uart *)self;
    hal_uart_settings settings = uart->port.settings;
    if (id) {
        settings =
            (hal_uart_settings){ DEFAULT_BAUD, 0, 8, 1, HAL_PARITY_NONE, HAL_DEFAULT_PIN, HAL_DEFAULT_PIN };
        uart->capacity = DEFAULT_CAPACITY;
    }
    if (args[PARITY] == NONE)
        settings.parity = HAL_PARITY_NONE;
    return machine_get_byte(vm, id, 0, UINT8_MAX, &settings.unit) &&
           machine_get_int(vm, args[BAUD], 1, FASTEST_BAUD, (int32_t *)&settings.baud) &&
           machine_get_byte(vm, args[BITS], 7, 8, &settings.data_bits) &&
           machine_get_byte(vm, args[PARITY], HAL_PARITY_EVEN, HAL_PARITY_ODD, &settings.parity) &&
           machine_get_byte(vm, args[STOP], 1, 2, &settings.stop_bits) &&
           machine_get_pin(vm, args[TRANSMIT], &settings.transmit) &&
           machine_get_pin(vm, args[RECEIVE], &settings.receive) &&
           machine_get_int(vm, args[TIMEOUT], 0, INT32_MAX, &uart->timeout) &&
           machine_get_int(vm, args[TIMEOUT_BETWEEN], 0, INT32_MAX, &uart->timeout_between) &&
           machine_get_int(vm, args[CAPACITY], 1, INT16_MAX, &uart->capacity) &&
           open_port(vm, uart, &settings);
}

static bool expect_open(idem_vm *vm, const machine_uart *uart)
{
    return uart->device.event || idem_raise_value_error(vm, "the UART is closed");
}

/* Returns HAL_CONSOLE_EMPTY after the timeout or an exception. Handlers run meanwhile, and may close the
 * UART. */
static int await_byte(idem_vm *vm, machine_uart *uart, int32_t timeout)
{
    uint64_t deadline = hal_time_us() + (uint64_t)timeout * 1000;
    while (spend(vm, 2) && expect_open(vm, uart)) {
        int byte = hal_uart_read(&uart->port);
        if (byte != HAL_CONSOLE_EMPTY || hal_time_us() >= deadline)
            return byte;
        hal_idle(UINT32_MAX);
        if (!idem_budget_spent(vm, true))
            break;
    }
    return HAL_CONSOLE_EMPTY;
}

static void receive(idem_writer *out, machine_uart *uart, size_t most, bool one_line)
{
    int32_t gap = gap_in_milliseconds(uart),
            between = uart->timeout_between > gap ? uart->timeout_between : gap;
    while (out->size < most && !out->failed) {
        int byte = await_byte(out->vm, uart, out->size ? between : uart->timeout);
        out->failed = out->vm->exception != NULL;
        if (byte == HAL_CONSOLE_EMPTY)
            return;
        idem_write_byte(out, (char)byte);
        if (one_line && byte == '\n')
            return;
    }
}

/* Gives None if nothing came in time. The target is fetched again afterwards: a handler may have resized it.
 */
static NATIVE(uart_read)
{
    idem_value target = variant == READ_INTO ? args[1] : NULL;
    idem_buffer buffer = { .size = SIZE_MAX };
    int32_t limit = -1;
    if (!machine_get_int(vm, args[target ? 2 : 1], -1, INT32_MAX, &limit) ||
        (target && !idem_get_buffer(vm, target, &buffer, true)))
        return NULL;
    size_t most = (size_t)limit < buffer.size ? (size_t)limit : buffer.size;

    idem_writer out;
    idem_writer_init(&out, vm);
    receive(&out, (machine_uart *)args[0], most, variant == READ_LINE);
    if (out.failed || (!target && (out.size || !most)))
        return idem_writer_finish_bytes(&out);
    idem_value result = NONE;
    if (out.size || !most) {
        result = NULL;
        if (idem_get_buffer(vm, target, &buffer, true)) {
            size_t size = out.size < buffer.size ? out.size : buffer.size;
            if (size)
                memcpy(buffer.data, out.data, size);
            result = idem_int_new(vm, (int32_t)size);
        }
    }
    idem_writer_discard(&out);
    return result;
}

static NATIVE(uart_write)
{
    machine_uart *uart = (machine_uart *)args[0];
    idem_buffer buffer;
    if (!idem_get_bytes(vm, args[1], &buffer) || !expect_open(vm, uart))
        return NULL;
    for (size_t i = 0; i < buffer.size; i++) {
        if (!spend(vm, 32))
            return NULL;
        hal_uart_write(&uart->port, buffer.data[i]);
    }
    return idem_int_new(vm, (int32_t)buffer.size);
}

static NATIVE(uart_any)
{
    const machine_uart *uart = (machine_uart *)args[0];
    return expect_open(vm, uart) ? idem_int_new(vm, (int32_t)hal_uart_waiting(&uart->port)) : NULL;
}

/* No more than two characters can be left in the hardware. */
static NATIVE(uart_flush)
{
    hal_delay_us(2 * LONGEST_FRAME_BITS * 1000000 / ((machine_uart *)args[0])->port.settings.baud);
    return NONE;
}

static const idem_member members[] = {
    METHOD(&machine_uart_type.type, read, uart_read, 0, 1, .variant = READ_SOME),
    METHOD(&machine_uart_type.type, readline, uart_read, 0, 1, .variant = READ_LINE),
    METHOD(&machine_uart_type.type, readinto, uart_read, 1, 2, .variant = READ_INTO),
    METHOD(&machine_uart_type.type, write, uart_write, 1, 1),
    METHOD(&machine_uart_type.type, any, uart_any, 0, 0),
    METHOD(&machine_uart_type.type, flush, uart_flush, 0, 0),
    VARIADIC_METHOD(&machine_uart_type.type, init, machine_init, 0, VARIADIC_TAKES_KEYWORDS),
    METHOD(&machine_uart_type.type, deinit, machine_deinit, 0, 0),
    END_OF_MEMBERS,
};

const machine_type machine_uart_type = {
    { STATIC_TYPE(UART, KIND_OTHER, machine_uart, 0), .slots = &idem_no_slots, .members = members,
      .construct = machine_construct },
    .signature = { .keywords = "id baudrate bits parity stop * tx rx timeout timeout_char rxbuf txbuf",
                   .required = 1,
                   .total = 11 },
    .configure = configure,
    .stop = stop,
};
