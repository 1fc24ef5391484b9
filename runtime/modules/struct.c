/* The struct module. A Struct's methods are the module's functions, with self in place of the format. */
#include "memory/move.h"
#include "modules/struct_layout.h"
#include "object/exceptions/exception.h"
#include "object/functions/library.h"
#include "object/functions/module.h"
#include "object/numbers/int.h"
#include "object/operations.h"
#include "object/text/bytes.h"
#include "object/text/str.h"

#if !IDEM_TINY

static const idem_member error_members[] = { CONSTANT(__module__, NAME(struct)), END_OF_MEMBERS };

const idem_type idem_struct_error = { STATIC_EXCEPTION(error, &idem_exception_type),
                                      .members = error_members };

#if IDEM_FULL
typedef struct {
    idem_typed typed;
    idem_struct_layout layout; /* owns its format, which is NULL until __init__ has run */
} struct_object;

static const idem_type struct_type;
#endif

static bool layout_of(idem_vm *vm, idem_value format, idem_struct_layout *layout)
{
    if (kind_of(format) == KIND_STR || kind_of(format) == KIND_BYTES)
        return idem_struct_measure(vm, format, layout);
#if IDEM_FULL
    if (has_layout(format, &struct_type)) {
        *layout = ((const struct_object *)format)->layout;
        if (!layout->format)
            idem_raise(vm, &idem_runtime_error, "Struct object is not initialized");
        return layout->format != NULL;
    }
#endif
    idem_raise_type_error(vm, "Struct() argument 1 must be a str or bytes object, not %T", format);
    return false;
}

static NATIVE(struct_calcsize)
{
    idem_struct_layout layout;
    return layout_of(vm, args[0], &layout) ? idem_int_new(vm, (int32_t)layout.size) : NULL;
}

static void pack_values(idem_writer *out, const char *function, idem_value format, const idem_value *values,
                        size_t count)
{
    idem_struct_layout layout;
    if (!layout_of(out->vm, format, &layout)) {
        out->failed = true;
    } else if (count != layout.item_count) {
        idem_writer_raise(out, &idem_struct_error, "%s expected %z items for packing (got %z)", function,
                          layout.item_count, count);
    } else {
        idem_retain(layout.format); /* a value's __index__ could give the Struct another */
        idem_struct_pack(out, &layout, values);
        idem_release(out->vm, layout.format);
    }
}

static VARIADIC(struct_pack)
{
#if IDEM_FULL
    uint8_t data[MAX_PLAIN_SIZE];
    size_t size = idem_struct_pack_plain(args[0], args + 1, count - 1, data);
    if (size != 0)
        return idem_bytes_new(vm, data, size);
#endif
    idem_writer out;
    idem_writer_init(&out, vm);
    pack_values(&out, "pack", args[0], args + 1, count - 1);
    return idem_writer_finish_bytes(&out);
}

/* Narrows a buffer to start at an offset, which may count from the end, and checks that `size` bytes fit. */
static bool locate(idem_vm *vm, idem_buffer *buffer, int32_t offset, size_t size, bool packing)
{
    const char *verb = packing ? "pack" : "unpack";
    size_t start = (size_t)offset + (offset < 0 ? buffer->size : 0);
    if (start <= buffer->size && size <= buffer->size - start) {
        if (start > 0)
            buffer->data += start;
        return true;
    }
    if (!IDEM_FULL)
        idem_raise(vm, &idem_struct_error, "no room for %z bytes at offset %d", size, (int)offset);
    else if (offset >= 0)
        idem_raise(
            vm, &idem_struct_error,
            "%s_%s requires a buffer of at least %z bytes for %sing %z bytes at offset %d (actual buffer "
            "size is %z)",
            verb, packing ? "into" : "from", start + size, verb, size, (int)offset, buffer->size);
    else if (start <= buffer->size)
        idem_raise(vm, &idem_struct_error, "%s to %s %z bytes at offset %d",
                   packing ? "no space" : "not enough data", verb, size, (int)offset);
    else
        idem_raise(vm, &idem_struct_error, "offset %d out of range for %z-byte buffer", (int)offset,
                   buffer->size);
    return false;
}

/* Packs aside first, because converting a value can run code that resizes the buffer. */
static VARIADIC(struct_pack_into)
{
    idem_buffer buffer;
    int32_t offset;
    if (count < 3)
        return idem_raise(vm, &idem_struct_error, "pack_into expected %s argument",
                          count == 1 ? "buffer" : "offset");
    if (!idem_to_clamped(vm, args[2], &offset))
        return NULL;
    idem_writer out;
    idem_writer_init(&out, vm);
    pack_values(&out, "pack_into", args[0], args + 3, count - 3);
    bool packed = !out.failed && idem_get_buffer(vm, args[1], &buffer, true) &&
                  locate(vm, &buffer, offset, out.size, true);
    packed = packed && idem_move(vm, buffer.data, out.data, out.size);
    idem_writer_discard(&out);
    return packed ? NONE : NULL;
}

enum { WHOLE_BUFFER, FROM_OFFSET };

static NATIVE(struct_unpack)
{
    idem_struct_layout layout;
    idem_buffer buffer;
    int32_t offset = 0;
    if (variant == FROM_OFFSET && args[2] && !idem_to_clamped(vm, args[2], &offset))
        return NULL;
    layout.size = IDEM_FULL ? idem_struct_measure_plain(args[0]) : 0;
    bool is_plain = layout.size != 0;
    if ((!is_plain && !layout_of(vm, args[0], &layout)) || !idem_get_buffer(vm, args[1], &buffer, false))
        return NULL;
    if (variant == WHOLE_BUFFER && buffer.size != layout.size)
        return idem_raise(vm, &idem_struct_error, "unpack requires a buffer of %z bytes", layout.size);
    if (!locate(vm, &buffer, offset, layout.size, false))
        return NULL;
    return IDEM_FULL && is_plain ? idem_struct_unpack_plain(vm, args[0], buffer.data)
                                 : idem_struct_unpack(vm, &layout, buffer.data);
}

#if IDEM_FULL
static CONSTRUCTOR(struct_construct)
{
    return idem_object_new(vm, type, 0);
}

static bool struct_init(idem_vm *vm, idem_value self, const idem_value *args, size_t count,
                        idem_value keywords)
{
    static const idem_signature signature = { "format", 1, 1 };
    idem_struct_layout layout, *own = &((struct_object *)self)->layout;
    idem_value format;
    if (!idem_bind_arguments(vm, NAME(Struct), &signature, args, count, keywords, &format) ||
        !layout_of(vm, format, &layout))
        return false;
    layout.format = idem_str_new(vm, str_data(layout.format), str_size(layout.format));
    if (!layout.format)
        return false;
    idem_release(vm, own->format);
    *own = layout;
    return true;
}

static NATIVE(struct_format)
{
    idem_struct_layout layout;
    return layout_of(vm, args[0], &layout) ? idem_retain(layout.format) : NULL;
}

static void struct_repr(idem_writer *out, idem_value self)
{
    idem_value format = out->failed ? NULL : struct_format(out->vm, &self, 0);
    out->failed = !format;
    if (format)
        idem_write_format(out, "%T(%R)", self, format);
    idem_release(out->vm, format);
}

static const idem_member struct_type_members[] = {
    VARIADIC_METHOD(&struct_type, pack, struct_pack, 0, 0),
    VARIADIC_METHOD(&struct_type, pack_into, struct_pack_into, 0, 0),
    METHOD(&struct_type, unpack, struct_unpack, 1, 1, .variant = WHOLE_BUFFER),
    KEYWORD_METHOD(&struct_type, unpack_from, struct_unpack, "buffer offset", 1, 2, .variant = FROM_OFFSET),
    LIBRARY_METHOD(&struct_type, iter_unpack, records),
    PROPERTY(&struct_type, size, struct_calcsize, 0),
    PROPERTY(&struct_type, format, struct_format, 0),
    END_OF_MEMBERS,
};

static const idem_slots struct_slots = { .init = struct_init, .repr = struct_repr };

static const idem_type struct_type = {
    STATIC_TYPE(Struct, KIND_OTHER, struct_object, 1),
    .flags = TYPE_SUBCLASSABLE | TYPE_WEAKLY_REFERABLE,
    .slots = &struct_slots,
    .members = struct_type_members,
    .construct = struct_construct,
};
#endif

static const idem_member struct_members[] = {
    VARIADIC_FUNCTION(pack, struct_pack, 1, 0),
    VARIADIC_FUNCTION(pack_into, struct_pack_into, 1, 0),
    FUNCTION(unpack, struct_unpack, 2, 2, .variant = WHOLE_BUFFER),
    FUNCTION(unpack_from, struct_unpack, 2, 3, .keywords = "_ buffer offset", .variant = FROM_OFFSET),
    FUNCTION(calcsize, struct_calcsize, 1, 1),
    CONSTANT(error, &idem_struct_error),
#if IDEM_FULL
    LIBRARY_FUNCTION(iter_unpack, records),
    CONSTANT(Struct, &struct_type),
#endif
    END_OF_MEMBERS,
};

const idem_module idem_struct_module = STATIC_MODULE(struct, struct_members);

#endif
