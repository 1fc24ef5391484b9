/* The slow paths of hashing a key. */
#include "object/containers/dict_key.h"

int32_t idem_plain_hash(idem_vm *vm, idem_value key)
{
    return is_str(key) ? (int32_t)idem_str_hash(key) : idem_int_hash(vm, key);
}

int32_t idem_hash_key(idem_vm *vm, idem_value key, const char *role)
{
    if (is_plain_key(key))
        return !is_str(key) || spend(vm, 2) ? idem_plain_hash(vm, key) : -1;
    int32_t hash = idem_obj_hash(vm, key);
    if (IDEM_FULL && hash == -1 && !vm->aborting && idem_type_of(vm->exception) == &idem_type_error) {
        idem_value reason = idem_error_take(vm);
        idem_raise_type_error(vm, "cannot use '%T' as a %s (%S)", key, role, reason);
        idem_release(vm, reason);
    }
    return hash;
}
