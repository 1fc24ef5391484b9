/* machine.I2C and SoftI2C. One function serves every transfer; its variant says which parts there are. */
#include "machine/device.h"
#include "object/containers/sequence.h"
#include "object/operations.h"
#include "object/text/bytes.h"
#include "object/text/writer.h"

typedef struct {
    idem_typed typed;
    hal_i2c bus;
} machine_i2c;

enum { DEFAULT_FREQUENCY = 400000, DEFAULT_TIMEOUT_US = 50000, FIRST_ADDRESS = 0x08, LAST_ADDRESS = 0x77 };
enum { WRITES = 0, READS = 1, INTO_BUFFER = 2, AT_REGISTER = 4, GATHERS = 8 };

static bool is_soft(idem_value self)
{
    return !has_layout(self, &machine_i2c_type.type);
}

static bool read_settings(idem_vm *vm, hal_i2c *bus, idem_value id, const idem_value *args)
{
    if (id)
        *bus = (hal_i2c){ DEFAULT_FREQUENCY, DEFAULT_TIMEOUT_US, 0, HAL_DEFAULT_PIN, HAL_DEFAULT_PIN };
    return machine_get_byte(vm, id, 0, UINT8_MAX, &bus->unit) && machine_get_pin(vm, args[0], &bus->clock) &&
           machine_get_pin(vm, args[1], &bus->data) && machine_get_rate(vm, args[2], &bus->frequency) &&
           machine_get_int(vm, args[3], 0, 1000000, (int32_t *)&bus->timeout_us);
}

static bool configure(idem_vm *vm, idem_value self, idem_value id, const idem_value *args)
{
    machine_i2c *i2c = (machine_i2c *)self;
    hal_i2c bus = i2c->bus;
    if (!read_settings(vm, &bus, id, args) ||
        !machine_check(vm, is_soft(self) ? hal_soft_i2c_open(&bus) : hal_i2c_open(&bus)))
        return false;
    i2c->bus = bus;
    return true;
}

static hal_status send(idem_value self, const hal_i2c_message *message)
{
    const hal_i2c *bus = &((const machine_i2c *)self)->bus;
    return is_soft(self) ? hal_soft_i2c_transfer(bus, message) : hal_i2c_transfer(bus, message);
}

static NATIVE(i2c_scan)
{
    idem_value found = idem_list_new(vm, NULL, 0);
    for (uint8_t address = FIRST_ADDRESS; found && address <= LAST_ADDRESS; address++) {
        hal_status status = send(args[0], &(hal_i2c_message){ .address = address, .stop = true });
        if (status != HAL_NO_ANSWER &&
            !(machine_check(vm, status) && idem_list_append(vm, found, SMALL_INT(address))))
            idem_replace(vm, &found, NULL);
    }
    return found;
}

/* The arguments are the register's number, the data and the number's width in bits. */
static bool set_register(idem_vm *vm, hal_i2c_message *message, const idem_value *args)
{
    int32_t number;
    uint8_t bits = 8;
    if (!idem_to_int32(vm, args[0], &number) || !machine_get_byte(vm, args[2], 8, 32, &bits) ||
        !machine_check(vm, bits % 8 ? HAL_WRONG_SETTING : HAL_OK))
        return false;
    for (; bits; bits -= 8)
        message->head[message->head_size++] = (uint8_t)(number >> (bits - 8));
    return true;
}

static void gather(idem_writer *out, idem_value buffers)
{
    idem_buffer part;
    idem_value parts = idem_tuple_from_iterable(out->vm, buffers);
    out->failed = !parts;
    for (size_t i = 0; !out->failed && i < tuple_count(parts); i++) {
        out->failed = !idem_get_bytes(out->vm, tuple_items(parts)[i], &part);
        if (!out->failed)
            idem_write(out, part.data, part.size);
    }
    idem_release(out->vm, parts);
}

/* Points the message at the caller's buffer, or else at `scratch`. No Python code may run after this. */
static bool set_data(idem_writer *scratch, hal_i2c_message *message, idem_value data, int variant)
{
    idem_buffer buffer;
    int32_t size = 0;
    if (variant & GATHERS) {
        gather(scratch, data);
    } else if (!(variant & READS) || variant & INTO_BUFFER) {
        if (variant & READS ? !idem_get_buffer(scratch->vm, data, &buffer, true)
                            : !idem_get_bytes(scratch->vm, data, &buffer))
            return false;
        message->data = buffer.data;
        message->size = buffer.size;
        return true;
    } else if (!machine_get_int(scratch->vm, data, 0, INT32_MAX, &size) ||
               !idem_writer_extend(scratch, (size_t)size)) {
        return false;
    }
    message->data = (uint8_t *)scratch->data;
    message->size = scratch->size;
    return !scratch->failed;
}

/* A register is read by writing its number, and then reading without a stop between. */
static hal_status run(idem_value self, hal_i2c_message *message, bool reading)
{
    if (reading && message->head_size) {
        hal_i2c_message selection = *message;
        selection.size = 0;
        selection.stop = message->size == 0;
        hal_status status = send(self, &selection);
        if (status != HAL_OK || selection.stop)
            return status;
        message->head_size = 0;
    }
    message->reading = reading && message->size;
    return send(self, message);
}

static NATIVE(i2c_transfer)
{
    int stop = variant & AT_REGISTER || !args[3] ? true : idem_obj_truth(vm, args[3]);
    hal_i2c_message message = { .stop = stop };
    if (stop < 0 || !machine_get_byte(vm, args[1], 0, 0x7F, &message.address) ||
        (variant & AT_REGISTER && !set_register(vm, &message, args + 2)))
        return NULL;

    idem_writer scratch;
    idem_writer_init(&scratch, vm);
    scratch.failed = !set_data(&scratch, &message, args[variant & AT_REGISTER ? 3 : 2], variant) ||
                     !machine_check(vm, run(args[0], &message, variant & READS));
    if (scratch.failed || (variant & (READS | INTO_BUFFER)) == READS)
        return idem_writer_finish_bytes(&scratch);
    idem_writer_discard(&scratch);
    return variant & (READS | AT_REGISTER) ? NONE : idem_int_new(vm, (int32_t)message.size);
}

#define I2C_TYPE (&machine_i2c_type.type)
#define REGISTER_KEYWORDS "_ _ _ * addrsize"

static const idem_member members[] = {
    METHOD(I2C_TYPE, scan, i2c_scan, 0, 0),
    KEYWORD_METHOD(I2C_TYPE, readfrom, i2c_transfer, "_ _ stop", 2, 3, .variant = READS),
    KEYWORD_METHOD(I2C_TYPE, readfrom_into, i2c_transfer, "_ _ stop", 2, 3, .variant = READS | INTO_BUFFER),
    KEYWORD_METHOD(I2C_TYPE, writeto, i2c_transfer, "_ _ stop", 2, 3, .variant = WRITES),
    KEYWORD_METHOD(I2C_TYPE, writevto, i2c_transfer, "_ _ stop", 2, 3, .variant = WRITES | GATHERS),
    KEYWORD_METHOD(I2C_TYPE, readfrom_mem, i2c_transfer, REGISTER_KEYWORDS, 3, 4,
                   .variant = READS | AT_REGISTER),
    KEYWORD_METHOD(I2C_TYPE, readfrom_mem_into, i2c_transfer, REGISTER_KEYWORDS, 3, 4,
                   .variant = READS | AT_REGISTER | INTO_BUFFER),
    KEYWORD_METHOD(I2C_TYPE, writeto_mem, i2c_transfer, REGISTER_KEYWORDS, 3, 4,
                   .variant = WRITES | AT_REGISTER),
    VARIADIC_METHOD(I2C_TYPE, init, machine_init, 0, VARIADIC_TAKES_KEYWORDS),
    METHOD(I2C_TYPE, deinit, machine_deinit, 0, 0),
    END_OF_MEMBERS,
};

const machine_type machine_i2c_type = {
    { STATIC_TYPE(I2C, KIND_OTHER, machine_i2c, 0), .slots = &idem_no_slots, .members = members,
      .construct = machine_construct },
    .signature = { .keywords = "id * scl sda freq timeout", .total = 5 },
    .configure = configure,
};

const machine_type machine_soft_i2c_type = {
    { STATIC_TYPE(SoftI2C, KIND_OTHER, machine_i2c, 0), .base = &machine_i2c_type.type,
      .slots = &idem_no_slots, .construct = machine_construct },
    .signature = { .keywords = "scl sda * freq timeout", .required = 2, .total = 4 },
    .has_no_id = true,
    .configure = configure,
};
