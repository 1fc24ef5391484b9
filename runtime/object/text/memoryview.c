/* memoryview, in one dimension. Formats, casts and steps are only in the full profile.
 *
 * Invariant: a view keeps no pointer into the exporter's bytes. It asks for them at each access, after any
 * Python code has run, and checks that its items still lie within them. While `exporter` is set, the view
 * is counted in the exporter's `exports`. */
#include "memory/move.h"
#include "object/containers/sequence.h"
#include "object/exceptions/exception.h"
#include "object/operations.h"
#include "object/text/intern.h"
#include "object/text/memoryview_item.h"
#include "object/text/text_methods.h"

#if !IDEM_TINY
typedef struct {
    idem_typed typed;
    idem_value exporter; /* never a memoryview; NULL once released */
    uint32_t *exports;   /* in the exporter, or NULL */
    uint32_t offset;     /* of the first item, in bytes */
    uint32_t count;
    int32_t stride; /* in bytes */
    uint8_t item_size;
    char format;
    bool writable;
} memoryview;

static ALWAYS_INLINE memoryview *as_view(idem_value value)
{
    return (memoryview *)value;
}

static ALWAYS_INLINE size_t item_size_of(const memoryview *view)
{
    return IDEM_FULL ? view->item_size : 1;
}

static bool is_contiguous(const memoryview *view)
{
    return !IDEM_FULL || view->count <= 1 || view->stride == view->item_size;
}

static bool check_open(idem_vm *vm, const memoryview *view)
{
    return view->exporter || idem_raise_value_error(vm, "operation forbidden on released memoryview object");
}

/* The address of the first item, valid until Python code next runs. */
static uint8_t *first_item(idem_vm *vm, const memoryview *view)
{
    idem_buffer buffer;
    if (!check_open(vm, view) || !idem_get_buffer(vm, view->exporter, &buffer, false))
        return NULL;
    if (!view->count)
        return buffer.data;
    size_t highest = view->offset + (view->stride > 0 ? (view->count - 1) * (size_t)view->stride : 0);
    if (highest + item_size_of(view) <= buffer.size)
        return buffer.data + view->offset;
    idem_raise(vm, &idem_buffer_error, ARGUMENT_ERROR("memoryview: the buffer has shrunk"));
    return NULL;
}

static void count_export(const memoryview *view, int change)
{
    if (view->exporter && view->exports)
        *view->exports += (uint32_t)change;
}

/* The export must end while the exporter is still alive, which is before a visitor drops the reference. */
static void memoryview_traverse(idem_vm *vm, idem_value self, idem_visitor visit)
{
    memoryview *view = as_view(self);
    count_export(view, -1);
    visit(vm, &view->exporter);
    count_export(view, 1);
}

static memoryview *copy_view(idem_vm *vm, const memoryview *model)
{
    memoryview *view = check_open(vm, model) ? idem_object_new(vm, &idem_memoryview_type, 0) : NULL;
    if (view) {
        memcpy(&view->exporter, &model->exporter, sizeof *view - offsetof(memoryview, exporter));
        idem_retain(view->exporter);
        count_export(view, 1);
    }
    return view;
}

/* memoryview(exporter). A view asks the exporter for its buffer at every access,
 * so the exporter may move the bytes, or withdraw them by raising from its `buffer` slot. */
static idem_value memoryview_new(idem_vm *vm, idem_value exporter)
{
    if (has_layout(exporter, &idem_memoryview_type))
        return VALUE(copy_view(vm, as_view(exporter)));
    idem_buffer buffer;
    if (!idem_get_buffer(vm, exporter, &buffer, false))
        return NULL;
    size_t size = idem_item_size(buffer.format);
    if (!size)
        return idem_raise_unsupported(vm, "this format");
    memoryview model = { .exporter = exporter,
                         .exports = buffer.exports,
                         .count = (uint32_t)(buffer.size / size),
                         .stride = (int32_t)size,
                         .item_size = (uint8_t)size,
                         .format = buffer.format,
                         .writable = buffer.writable };
    return VALUE(copy_view(vm, &model));
}

static CONSTRUCTOR(memoryview_construct)
{
    static const idem_signature signature = { "object", 1, 1 };
    idem_value exporter;
    if (!idem_bind_arguments(vm, type->name, &signature, args, count, keywords, &exporter))
        return NULL;
    return memoryview_new(vm, exporter);
}

static bool memoryview_buffer(idem_vm *vm, idem_value self, idem_buffer *buffer)
{
    const memoryview *view = as_view(self);
    buffer->data = first_item(vm, view);
    buffer->size = view->count * item_size_of(view);
    buffer->writable = view->writable;
    buffer->format = view->format;
    return buffer->data &&
           (is_contiguous(view) || idem_raise(vm, &idem_buffer_error, "memoryview is not contiguous"));
}

void idem_write_memoryview(idem_writer *out, idem_value self)
{
    const memoryview *view = as_view(self);
    const uint8_t *items = out->failed ? NULL : first_item(out->vm, view);
    out->failed = !items;
    if (is_contiguous(view)) {
        idem_write(out, items, view->count * item_size_of(view));
        return;
    }
    for (ptrdiff_t i = 0; i < (ptrdiff_t)view->count && idem_writer_proceeds(out); i++) {
        idem_write(out, items + i * view->stride, view->item_size);
    }
}

static idem_value item_at(idem_vm *vm, const memoryview *view, size_t index)
{
    const uint8_t *items = first_item(vm, view);
    return items ? idem_item_unpack(vm, view->format, items + (ptrdiff_t)index * view->stride) : NULL;
}

static ptrdiff_t memoryview_length(idem_vm *vm, idem_value self)
{
    return check_open(vm, as_view(self)) ? (ptrdiff_t)as_view(self)->count : -1;
}

/* Makes `part` a view, which owns nothing, of what the key selects. Returns 0 for an index, 1 for a slice. */
static int select_part(idem_vm *vm, const memoryview *view, idem_value key, memoryview *part)
{
    idem_span span;
    int is_slice =
        check_open(vm, view) ? idem_resolve_subscript(vm, key, &view->count, "memoryview", &span) : -1;
    if (is_slice < 0)
        return -1;
    *part = *view;
    part->count = is_slice ? span.count : 1;
    if (part->count)
        part->offset += (uint32_t)(span.start * view->stride);
    if (part->count > 1 && span.step != 1) {
        if (!IDEM_FULL) {
            idem_raise_unsupported(vm, "a stepped slice of a memoryview");
            return -1;
        }
        part->stride *= span.step;
    }
    return is_slice;
}

static idem_value memoryview_get_item(idem_vm *vm, idem_value self, idem_value key)
{
    memoryview part;
    int is_slice = select_part(vm, as_view(self), key, &part);
    return is_slice < 0 ? NULL : is_slice ? VALUE(copy_view(vm, &part)) : item_at(vm, &part, 0);
}

static bool assign_items(idem_vm *vm, const memoryview *part, const idem_buffer *source)
{
    if (source->format != part->format || source->size != part->count * item_size_of(part))
        return idem_raise_value_error(vm, ARGUMENT_ERROR("memoryview: size or format differs"));
    uint8_t *items = first_item(vm, part);
    if (!items)
        return false;
    if (is_contiguous(part))
        return idem_move(vm, items, source->data, source->size);
    for (ptrdiff_t i = 0; i < (ptrdiff_t)part->count; i++) {
        if (!idem_carry_on(vm, 1))
            return idem_give_up(vm);
        memcpy(items + i * part->stride, source->data + i * part->item_size, part->item_size);
    }
    return true;
}

static bool assign_slice(idem_vm *vm, const memoryview *part, idem_value value)
{
    idem_buffer source;
    bool is_scattered = has_layout(value, &idem_memoryview_type) && !is_contiguous(as_view(value));
    if (is_scattered)
        source.format = as_view(value)->format;
    else if (!idem_get_buffer(vm, value, &source, false))
        return false;
    if (!is_scattered && is_contiguous(part))
        return assign_items(vm, part, &source);
    /* The two may overlap, so the source is gathered first. */
    idem_writer gathered;
    idem_writer_init(&gathered, vm);
    idem_write_bytes_of(&gathered, value);
    source.data = (uint8_t *)gathered.data;
    source.size = gathered.size;
    bool succeeded = !gathered.failed && assign_items(vm, part, &source);
    idem_writer_discard(&gathered);
    return succeeded;
}

static bool memoryview_set_item(idem_vm *vm, idem_value self, idem_value key, idem_value value)
{
    const memoryview *view = as_view(self);
    if (!check_open(vm, view))
        return false;
    if (!view->writable || !value)
        return idem_raise_type_error(vm, "cannot %s memory", view->writable ? "delete" : "modify read-only");
    memoryview part;
    int is_slice = select_part(vm, view, key, &part);
    if (is_slice)
        return is_slice > 0 && assign_slice(vm, &part, value);
    uint8_t item[MAX_ITEM_SIZE];
    idem_buffer source = { .data = item, .size = item_size_of(view), .format = view->format };
    return idem_item_pack(vm, view->format, value, item) && check_open(vm, view) &&
           assign_items(vm, &part, &source);
}

static int have_equal_items(idem_vm *vm, const memoryview *left, const memoryview *right)
{
    int equal = left->count == right->count;
    for (size_t i = 0; i < left->count && equal > 0; i++) {
        idem_value mine = item_at(vm, left, i), theirs = mine ? item_at(vm, right, i) : NULL;
        equal = theirs && idem_text_spend(vm, 4) ? idem_obj_equal(vm, mine, theirs) : -1;
        idem_release(vm, mine);
        idem_release(vm, theirs);
    }
    return equal;
}

static idem_value memoryview_compare(idem_vm *vm, idem_value self, idem_value other, idem_compare_op op)
{
    if ((op != COMPARE_EQ && op != COMPARE_NE) || !idem_has_buffer(other))
        return NOT_IMPLEMENTED;
    int equal = self == other;
    if (as_view(self)->exporter && (!has_layout(other, &idem_memoryview_type) || as_view(other)->exporter)) {
        idem_value view = memoryview_new(vm, other);
        equal = view ? have_equal_items(vm, as_view(self), as_view(view)) : -1;
        idem_release(vm, view);
    }
    return equal < 0 ? NULL : bool_value(equal == (op == COMPARE_EQ));
}

static void memoryview_repr(idem_writer *out, idem_value self)
{
    idem_write_format(out, "<%smemory at %p>", as_view(self)->exporter ? "" : "released ", (void *)self);
}

static idem_value to_bytes(idem_vm *vm, idem_value self)
{
    return idem_obj_call1(vm, VALUE(&idem_bytes_type), self);
}

/* In one dimension, every order is the same. */
static NATIVE(memoryview_to_bytes)
{
    if (IDEM_FULL && is_given(args[1]) &&
        !(is_str(args[1]) && str_size(args[1]) == 1 && memchr("CFA", *str_data(args[1]), 3)))
        return idem_raise_value_error(vm, "order must be 'C', 'F' or 'A'");
    return to_bytes(vm, args[0]);
}

static int32_t memoryview_hash(idem_vm *vm, idem_value self)
{
    const memoryview *view = as_view(self);
    idem_value bytes = NULL;
    if (view->writable || item_size_of(view) != 1)
        idem_raise_value_error(vm, ARGUMENT_ERROR("cannot hash a writable memoryview, or one of wide items"));
    else if (!IDEM_FULL || (check_open(vm, view) && idem_obj_hash(vm, view->exporter) != -1))
        bytes = to_bytes(vm, self);
    int32_t hash = bytes ? (int32_t)idem_str_hash(bytes) : -1;
    idem_release(vm, bytes);
    return hash;
}

/* Serves __exit__ too. */
static NATIVE(memoryview_release)
{
    count_export(as_view(args[0]), -1);
    idem_replace(vm, &as_view(args[0])->exporter, NULL);
    return NONE;
}

#if IDEM_FULL
static NATIVE(memoryview_enter)
{
    return check_open(vm, as_view(args[0])) ? idem_retain(args[0]) : NULL;
}

static NATIVE(memoryview_to_list)
{
    return idem_list_from_iterable(vm, args[0]);
}

/* count and index, which behave as those of the list of the items. */
static NATIVE(memoryview_search)
{
    idem_value items = idem_list_from_iterable(vm, args[0]);
    size_t given = !variant || !args[2] ? 1 : args[3] ? 3 : 2;
    idem_value result =
        items ? idem_obj_call_method(vm, items, variant ? NAME(index) : NAME(count), args + 1, given) : NULL;
    idem_release(vm, items);
    return result;
}

static NATIVE(memoryview_hex)
{
    idem_value bytes = to_bytes(vm, args[0]);
    idem_value result = bytes ? idem_bytes_hex(vm, (const idem_value[]){ bytes, args[1], args[2] }, 0) : NULL;
    idem_release(vm, bytes);
    return result;
}

static NATIVE(memoryview_to_read_only)
{
    memoryview *view = copy_view(vm, as_view(args[0]));
    if (view)
        view->writable = false;
    return VALUE(view);
}

static NATIVE(memoryview_cast)
{
    const memoryview *view = as_view(args[0]);
    if (!idem_expect_str(vm, args[1], "argument") || !check_open(vm, view))
        return NULL;
    if (args[2])
        return idem_raise_unsupported(vm, "casting a memoryview to a shape");
    size_t prefix = *str_data(args[1]) == '@', total = view->count * view->item_size;
    char format = str_data(args[1])[prefix];
    size_t size = str_size(args[1]) == prefix + 1 ? idem_item_size(format) : 0;
    if (!size || !is_contiguous(view) || (size != 1 && view->item_size != 1) || total % size)
        return idem_raise(vm, size ? &idem_type_error : &idem_value_error, "memoryview: cannot cast to %R",
                          args[1]);
    memoryview *cast = copy_view(vm, view);
    if (cast) {
        cast->format = format;
        cast->item_size = (uint8_t)size;
        cast->stride = (int32_t)size;
        cast->count = (uint32_t)(total / size);
    }
    return VALUE(cast);
}

enum {
    GET_OBJECT,
    GET_FORMAT,
    GET_ITEM_SIZE,
    GET_BYTE_COUNT,
    GET_READ_ONLY,
    GET_DIMENSIONS,
    GET_SHAPE,
    GET_STRIDES,
    GET_SUBOFFSETS,
    GET_CONTIGUOUS
};

static NATIVE(memoryview_property)
{
    const memoryview *view = as_view(args[0]);
    if (!check_open(vm, view))
        return NULL;
    switch (variant) {
    case GET_OBJECT:
        return idem_retain(view->exporter);
    case GET_FORMAT:
        return idem_str_from_code_point(vm, (uint8_t)view->format);
    case GET_ITEM_SIZE:
        return SMALL_INT(view->item_size);
    case GET_BYTE_COUNT:
        return idem_int_new(vm, (int32_t)(view->count * view->item_size));
    case GET_READ_ONLY:
        return bool_value(!view->writable);
    case GET_DIMENSIONS:
        return SMALL_INT(1);
    case GET_SUBOFFSETS:
        return EMPTY_TUPLE;
    case GET_CONTIGUOUS:
        return bool_value(is_contiguous(view));
    default: {
        idem_value number = idem_int_new(vm, variant == GET_SHAPE ? (int32_t)view->count : view->stride);
        if (number)
            idem_replace(vm, &number, idem_tuple_new(vm, &number, 1));
        return number;
    }
    }
}
#endif

#define VIEW (&idem_memoryview_type)
static const idem_member memoryview_members[] = {
    KEYWORD_METHOD(VIEW, tobytes, memoryview_to_bytes, "order", 0, 1),
    METHOD(VIEW, release, memoryview_release, 0, 0),
#if IDEM_FULL
    METHOD(VIEW, __enter__, memoryview_enter, 0, 0),
    METHOD(VIEW, __exit__, memoryview_release, 0, 3),
    METHOD(VIEW, tolist, memoryview_to_list, 0, 0),
    METHOD(VIEW, count, memoryview_search, 1, 1, .variant = false),
    METHOD(VIEW, index, memoryview_search, 1, 3, .variant = true),
    KEYWORD_METHOD(VIEW, hex, memoryview_hex, "sep bytes_per_sep", 0, 2),
    METHOD(VIEW, toreadonly, memoryview_to_read_only, 0, 0),
    KEYWORD_METHOD(VIEW, cast, memoryview_cast, "format shape", 1, 2),
    PROPERTY(VIEW, obj, memoryview_property, GET_OBJECT),
    PROPERTY(VIEW, format, memoryview_property, GET_FORMAT),
    PROPERTY(VIEW, itemsize, memoryview_property, GET_ITEM_SIZE),
    PROPERTY(VIEW, nbytes, memoryview_property, GET_BYTE_COUNT),
    PROPERTY(VIEW, readonly, memoryview_property, GET_READ_ONLY),
    PROPERTY(VIEW, ndim, memoryview_property, GET_DIMENSIONS),
    PROPERTY(VIEW, shape, memoryview_property, GET_SHAPE),
    PROPERTY(VIEW, strides, memoryview_property, GET_STRIDES),
    PROPERTY(VIEW, suboffsets, memoryview_property, GET_SUBOFFSETS),
    PROPERTY(VIEW, contiguous, memoryview_property, GET_CONTIGUOUS),
    PROPERTY(VIEW, c_contiguous, memoryview_property, GET_CONTIGUOUS),
    PROPERTY(VIEW, f_contiguous, memoryview_property, GET_CONTIGUOUS),
#endif
    END_OF_MEMBERS,
};

static const idem_slots memoryview_slots = {
    .traverse = memoryview_traverse,
    .repr = memoryview_repr,
    .hash = memoryview_hash,
    .compare = memoryview_compare,
    .length = memoryview_length,
    .get_item = memoryview_get_item,
    .set_item = memoryview_set_item,
    .buffer = memoryview_buffer,
};

const idem_type idem_memoryview_type = {
    STATIC_TYPE(memoryview, KIND_OTHER, memoryview, 0),
    .flags = TYPE_SEQUENCE | TYPE_WEAKLY_REFERABLE | TYPE_GENERIC,
    .slots = &memoryview_slots,
    .members = memoryview_members,
    .construct = memoryview_construct,
};
#endif
