/* Padding str, bytes and bytearray to a width, and expanding their tabs. */
#include "object/exceptions/exception.h"
#include "object/numbers/int.h"
#include "object/text/text_methods.h"

#if !IDEM_TINY
static void write_fill(idem_writer *out, idem_value fill, size_t count)
{
    const char *data = idem_text_of(fill).start;
    if (is_wide(fill))
        idem_write_fill(out, idem_utf8_next(&data), count);
    else
        idem_write_repeated(out, *data, count);
}

/* Pads to `width`. Padding at the start goes after the first `kept` bytes. */
static idem_value pad(idem_vm *vm, idem_value self, int32_t width, idem_value fill, int where, size_t kept)
{
    int32_t length = (int32_t)idem_text_length(self);
    if (width <= length)
        return idem_text_whole(vm, self);
    size_t margin = (size_t)(width - length);
    size_t before = where == AT_START ? margin
                    : where == AT_END ? 0
                                      : margin / 2 + (margin & (size_t)width & 1);
    idem_text text = idem_text_of(self);
    idem_writer out;
    idem_writer_init(&out, vm);
    idem_writer_reserve(&out, text_size(text) + margin);
    idem_write(&out, text.start, kept);
    write_fill(&out, fill, before);
    idem_write(&out, text.start + kept, text_size(text) - kept);
    write_fill(&out, fill, margin - before);
    return idem_text_finish(&out, self);
}

NATIVE(idem_text_justify)
{
    idem_value self = args[0], fill = args[2];
    int32_t width = 0;
    if (!idem_optional_int32(vm, args[1], &width))
        return NULL;
    if (!fill)
        fill = VALUE(&idem_latin1_strs[' ']);
    else if ((is_str(self) ? !is_str(fill)
                           : kind_of(fill) != KIND_BYTES && kind_of(fill) != KIND_BYTEARRAY) ||
             idem_text_length(fill) != 1)
        return idem_raise_type_error(vm,
                                     ARGUMENT_ERROR("The fill character must be exactly one character long"));
    return pad(vm, self, width, fill, variant, 0);
}

NATIVE(idem_text_zero_fill)
{
    int32_t width = 0;
    if (!idem_optional_int32(vm, args[1], &width))
        return NULL;
    idem_text text = idem_text_of(args[0]);
    bool has_sign = text_size(text) && (*text.start == '+' || *text.start == '-');
    return pad(vm, args[0], width, VALUE(&idem_latin1_strs['0']), AT_START, has_sign);
}
#endif

#if IDEM_FULL
NATIVE(idem_text_expand_tabs)
{
    idem_value self = args[0];
    int32_t tab_size = 8;
    if (args[1] && !idem_to_int32(vm, args[1], &tab_size))
        return NULL;
    idem_text text = idem_text_of(self);
    const char *tab = idem_text_find_byte(vm, text, '\t');
    if (!tab || (tab == text.end && is_str(self)))
        return tab ? idem_text_whole(vm, self) : NULL;
    idem_writer out;
    idem_writer_init(&out, vm);
    for (size_t column = 0; text.start < text.end && idem_writer_proceeds(&out); text.start++) {
        char byte = *text.start;
        if (byte != '\t') {
            idem_write_byte(&out, byte);
            column = byte == '\n' || byte == '\r' ? 0 : column + !(is_wide(self) && is_continuation(byte));
        } else if (tab_size > 0) {
            idem_write_repeated(&out, ' ', (size_t)tab_size - column % (size_t)tab_size);
            column = 0;
        }
    }
    return idem_text_finish(&out, self);
}
#endif
