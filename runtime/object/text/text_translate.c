/* translate and maketrans, for str and for bytes; only in the full profile. */
#include "object/containers/dict.h"
#include "object/exceptions/exception.h"
#include "object/functions/library.h"
#include "object/numbers/int.h"
#include "object/operations.h"
#include "object/text/text_methods.h"
#include "object/text/unicode.h"

#if IDEM_FULL
enum { BYTE_VALUES = 256 };

static void write_translated(idem_writer *out, idem_value table, uint32_t character)
{
    idem_vm *vm = out->vm;
    idem_value key = idem_text_spend(vm, 4) ? idem_int_new(vm, (int32_t)character) : NULL, target = NULL;
    int found = -1;
    if (key && exact_kind(table) == KIND_DICT) {
        found = idem_dict_get(vm, table, key, &target);
        target = found > 0 ? idem_retain(target) : NULL;
    } else if (key) {
        target = idem_obj_get_item(vm, table, key);
        found = target ? 1 : idem_error_catch(vm, &idem_lookup_error) ? 0 : -1;
    }
    if (found < 0)
        out->failed = true;
    else if (!found)
        idem_write_code_point(out, character);
    else if (is_str(target))
        idem_write(out, str_data(target), str_size(target));
    else if (is_int(target) && kind_of(target) != KIND_BIG_INT &&
             (uint32_t)int_value(target) <= MAX_CODE_POINT)
        idem_write_code_point(out, (uint32_t)int_value(target));
    else if (is_int(target))
        idem_writer_raise(out, &idem_value_error, "invalid character mapping");
    else if (target != NONE)
        idem_writer_raise(out, &idem_type_error, "invalid character mapping");
    idem_release(vm, target);
    idem_release(vm, key);
}

NATIVE(idem_str_translate)
{
    idem_writer out;
    idem_writer_init(&out, vm);
    for (idem_text text = idem_text_of(args[0]); text.start < text.end && !out.failed;)
        write_translated(&out, args[1], idem_utf8_next(&text.start));
    return idem_writer_finish_str(&out);
}

NATIVE(idem_str_make_translation)
{
    return idem_library_call(vm, LIBRARY_translations, NAME(maketrans), args,
                             args[2]   ? 3
                             : args[1] ? 2
                                       : 1,
                             NULL);
}

NATIVE(idem_bytes_translate)
{
    idem_buffer table = { .size = BYTE_VALUES }, dropped = { .size = 0 };
    if ((args[1] != NONE && !idem_get_buffer(vm, args[1], &table, false)) ||
        (args[2] && !idem_get_buffer(vm, args[2], &dropped, false)))
        return NULL;
    if (table.size != BYTE_VALUES)
        return idem_raise_value_error(vm, "translation table must be 256 characters long");
    uint8_t is_dropped[BYTE_VALUES / 8] = { 0 };
    for (size_t i = 0; i < dropped.size; i++) {
        is_dropped[dropped.data[i] / 8] |= (uint8_t)(1 << dropped.data[i] % 8);
        if (!idem_text_spend(vm, 1))
            return NULL;
    }
    idem_writer out;
    idem_writer_init(&out, vm);
    for (idem_text text = idem_text_of(args[0]); text.start < text.end && idem_writer_proceeds(&out);
         text.start++) {
        uint8_t byte = (uint8_t)*text.start;
        if (!(is_dropped[byte / 8] >> byte % 8 & 1))
            idem_write_byte(&out, (char)(table.data ? table.data[byte] : byte));
    }
    return idem_text_finish(&out, args[0]);
}

NATIVE(idem_bytes_make_translation)
{
    idem_buffer from, to;
    if (!idem_get_buffer(vm, args[0], &from, false) || !idem_get_buffer(vm, args[1], &to, false))
        return NULL;
    if (from.size != to.size)
        return idem_raise_value_error(vm, "maketrans() arguments have the wrong length");
    idem_writer out;
    idem_writer_init(&out, vm);
    for (int byte = 0; byte < BYTE_VALUES; byte++)
        idem_write_byte(&out, (char)byte);
    for (size_t i = 0; i < from.size && idem_writer_proceeds(&out); i++) {
        out.data[from.data[i]] = (char)to.data[i];
    }
    return idem_writer_finish_bytes(&out);
}
#endif
