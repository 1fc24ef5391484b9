/* machine.mem8, mem16 and mem32: memory by address. Each subscript is exactly one access of that width, as
 * device registers need. Values read as unsigned, and a store keeps the low bits. */
#include "hal.h"
#include "machine/machine.h"
#include "object/exceptions/exception.h"
#include "object/numbers/int.h"

static size_t width_of(idem_value self)
{
    return ((const machine_memory *)self)->width;
}

/* Drivers write high addresses as negative numbers too. */
static bool get_address(idem_vm *vm, idem_value self, idem_value key, uintptr_t *address)
{
    int64_t number;
    if (!idem_to_int64(vm, key, &number))
        return false;
    *address = (uintptr_t)number;
    if (number < INT32_MIN || number > UINT32_MAX)
        return idem_raise(vm, &idem_overflow_error, "address does not fit in 32 bits");
    if (*address & (width_of(self) - 1))
        return idem_raise_value_error(vm, "address 0x%x is not aligned to %z bytes", (unsigned)*address,
                                      width_of(self));
    return true;
}

static idem_value read_memory(idem_vm *vm, idem_value self, idem_value key)
{
    uintptr_t address;
    if (!get_address(vm, self, key, &address))
        return NULL;
    size_t width = width_of(self);
    return idem_int_from_i64(vm, width == 1   ? *(const volatile uint8_t *)address
                                 : width == 2 ? *(const volatile uint16_t *)address
                                              : *(const volatile uint32_t *)address);
}

static bool write_memory(idem_vm *vm, idem_value self, idem_value key, idem_value value)
{
    uintptr_t address;
    if (!value)
        return idem_raise_type_error(vm, "'%T' object doesn't support item deletion", self);
    if (!get_address(vm, self, key, &address))
        return false;
    if (hal_is_read_only(address))
        return idem_raise_value_error(vm, "address 0x%x is in read-only flash", (unsigned)address);
    idem_value integer = idem_to_index(vm, value);
    if (!integer)
        return false;
    uint32_t bits = (uint32_t)idem_int_low_bits(integer);
    idem_release(vm, integer);

    if (width_of(self) == 1)
        *(volatile uint8_t *)address = (uint8_t)bits;
    else if (width_of(self) == 2)
        *(volatile uint16_t *)address = (uint16_t)bits;
    else
        *(volatile uint32_t *)address = bits;
    return true;
}

/* Without this, iteration would fall back on subscripts and walk the address space. */
static idem_value refuse_iteration(idem_vm *vm, idem_value self)
{
    return idem_raise_type_error(vm, "'%T' object is not iterable", self);
}

static const idem_slots slots = { .get_item = read_memory,
                                  .set_item = write_memory,
                                  .iter = refuse_iteration };
static const idem_type memory_type = { STATIC_TYPE(mem, KIND_OTHER, machine_memory, 0), .slots = &slots };

const machine_memory machine_mem8 = { { STATIC_HEAD(KIND_OTHER), &memory_type }, 1 };
const machine_memory machine_mem16 = { { STATIC_HEAD(KIND_OTHER), &memory_type }, 2 };
const machine_memory machine_mem32 = { { STATIC_HEAD(KIND_OTHER), &memory_type }, 4 };
