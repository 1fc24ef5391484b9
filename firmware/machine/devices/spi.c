/* machine.SPI and SoftSPI. */
#include "machine/device.h"
#include "object/text/bytes.h"
#include "object/text/writer.h"

typedef struct {
    idem_typed typed;
    hal_spi bus;
    uint8_t first_bit;
} machine_spi;

enum { MOST_SIGNIFICANT, LEAST_SIGNIFICANT };
enum { DEFAULT_FREQUENCY = 1000000, DEFAULT_SOFT_FREQUENCY = 500000 };

static bool is_soft(const void *self)
{
    return !has_layout(self, &machine_spi_type.type);
}

static bool configure(idem_vm *vm, idem_value self, idem_value id, const idem_value *args)
{
    enum { FREQUENCY, POLARITY, PHASE, BITS, FIRST_BIT, CLOCK, OUTPUT, INPUT };
    machine_spi *spi = (machine_spi *)self;
    hal_spi bus = spi->bus;
    uint8_t bits = 8;
    if (id) {
        bus.frequency = is_soft(self) ? DEFAULT_SOFT_FREQUENCY : DEFAULT_FREQUENCY;
        bus.clock = bus.output = bus.input = HAL_DEFAULT_PIN;
    }
    if (!machine_get_byte(vm, id, 0, UINT8_MAX, &bus.unit) ||
        !machine_get_rate(vm, args[FREQUENCY], &bus.frequency) ||
        !machine_get_byte(vm, args[POLARITY], 0, 1, &bus.polarity) ||
        !machine_get_byte(vm, args[PHASE], 0, 1, &bus.phase) ||
        !machine_get_byte(vm, args[BITS], 8, 8, &bits) ||
        !machine_get_byte(vm, args[FIRST_BIT], MOST_SIGNIFICANT, LEAST_SIGNIFICANT, &spi->first_bit) ||
        !machine_get_pin(vm, args[CLOCK], &bus.clock) || !machine_get_pin(vm, args[OUTPUT], &bus.output) ||
        !machine_get_pin(vm, args[INPUT], &bus.input) ||
        !machine_check(vm, is_soft(self) ? hal_soft_spi_open(&bus) : hal_spi_open(&bus)))
        return false;
    spi->bus = bus;
    return true;
}

static uint8_t in_wire_order(const machine_spi *spi, uint8_t byte)
{
    if (spi->first_bit == MOST_SIGNIFICANT)
        return byte;
    uint8_t reversed = 0;
    for (int bit = 0; bit < 8; bit++)
        reversed = (uint8_t)(reversed << 1 | (byte >> bit & 1));
    return reversed;
}

/* Sends `filler` where `sent` is NULL, and drops what arrives where `received` is. */
static bool exchange(idem_vm *vm, idem_value self, const uint8_t *sent, uint8_t *received, size_t size,
                     uint8_t filler)
{
    const machine_spi *spi = (const machine_spi *)self;
    for (size_t i = 0; i < size; i++) {
        uint8_t byte = in_wire_order(spi, sent ? sent[i] : filler);
        hal_status status =
            is_soft(spi) ? hal_soft_spi_exchange(&spi->bus, &byte) : hal_spi_exchange(&spi->bus, &byte);
        if (!machine_check(vm, status) || !spend(vm, 16))
            return false;
        if (received)
            received[i] = in_wire_order(spi, byte);
    }
    return true;
}

static NATIVE(spi_read)
{
    int32_t size = 0;
    uint8_t filler = 0;
    if (!machine_get_int(vm, args[1], 0, INT32_MAX, &size) ||
        !machine_get_byte(vm, args[2], 0, 0xFF, &filler))
        return NULL;
    idem_writer out;
    idem_writer_init(&out, vm);
    uint8_t *received = (uint8_t *)idem_writer_extend(&out, (size_t)size);
    out.failed = !received || !exchange(vm, args[0], NULL, received, (size_t)size, filler);
    return idem_writer_finish_bytes(&out);
}

static NATIVE(spi_read_into)
{
    idem_buffer received;
    uint8_t filler = 0;
    return machine_get_byte(vm, args[2], 0, 0xFF, &filler) && idem_get_buffer(vm, args[1], &received, true) &&
                   exchange(vm, args[0], NULL, received.data, received.size, filler)
               ? NONE
               : NULL;
}

/* The variant says whether there is a buffer to read into. */
static NATIVE(spi_write)
{
    idem_buffer sent, received = { .data = NULL };
    if (!idem_get_bytes(vm, args[1], &sent) || (variant && !idem_get_buffer(vm, args[2], &received, true)))
        return NULL;
    if (variant && sent.size != received.size)
        return idem_raise_value_error(vm, "buffers must be the same length");
    return exchange(vm, args[0], sent.data, received.data, sent.size, 0) ? NONE : NULL;
}

static const idem_member members[] = {
    KEYWORD_METHOD(&machine_spi_type.type, read, spi_read, "_ write", 1, 2),
    KEYWORD_METHOD(&machine_spi_type.type, readinto, spi_read_into, "_ write", 1, 2),
    METHOD(&machine_spi_type.type, write, spi_write, 1, 1, .variant = false),
    METHOD(&machine_spi_type.type, write_readinto, spi_write, 2, 2, .variant = true),
    VARIADIC_METHOD(&machine_spi_type.type, init, machine_init, 0, VARIADIC_TAKES_KEYWORDS),
    METHOD(&machine_spi_type.type, deinit, machine_deinit, 0, 0),
    CONSTANT(MSB, SMALL_INT(MOST_SIGNIFICANT)),
    CONSTANT(LSB, SMALL_INT(LEAST_SIGNIFICANT)),
    END_OF_MEMBERS,
};

static const char keywords[] = "id baudrate * polarity phase bits firstbit sck mosi miso";

const machine_type machine_spi_type = {
    { STATIC_TYPE(SPI, KIND_OTHER, machine_spi, 0), .slots = &idem_no_slots, .members = members,
      .construct = machine_construct },
    .signature = { .keywords = keywords, .required = 1, .total = 9 },
    .configure = configure,
};

const machine_type machine_soft_spi_type = {
    { STATIC_TYPE(SoftSPI, KIND_OTHER, machine_spi, 0), .base = &machine_spi_type.type,
      .slots = &idem_no_slots, .construct = machine_construct },
    .signature = { .keywords = keywords + sizeof "id", .total = 8 },
    .has_no_id = true,
    .configure = configure,
};
