/* super: reads attributes from the part of an MRO that follows a given class. */
#include "memory/heap.h"
#include "object/classes/class.h"
#include "object/exceptions/exception.h"
#include "object/functions/function.h"
#include "object/operations.h"
#include "object/text/str.h"
#include "object/text/writer.h"
#include "vm/vm.h"

typedef struct {
    idem_typed typed;
    idem_value start;
    idem_value self;      /* these two are NULL in an unbound super(type) */
    idem_value self_type; /* whose MRO is searched; self, if that is a subclass of start */
} super_object;

/* self may be NULL. */
static idem_value super_new(idem_vm *vm, const idem_type *type, idem_value start, idem_value self)
{
    if (!is_type(start))
        return idem_raise_type_error(vm, MISUSE("super() argument 1 must be a type, not %T"), start);
    const idem_type *self_type = as_type(self);
    if (self && !(is_type(self) && idem_is_subtype(self_type, as_type(start)))) {
        self_type = idem_type_of(self);
        if (!idem_is_subtype(self_type, as_type(start)))
            return idem_raise_type_error(
                vm, MISUSE("super(type, obj): obj (%s %N) is not an instance or subtype of type (%N)."),
                is_type(self) ? "type" : "instance of", is_type(self) ? as_type(self) : self_type, start);
    }
    super_object *super = IDEM_FULL && type == &idem_super_type
                              ? heap_new_small(vm, KIND_OTHER, sizeof *super)
                              : idem_object_new(vm, type, 0);
    if (super) {
        super->typed.type = &idem_super_type;
        super->start = idem_retain(start);
        super->self = idem_retain(self);
        super->self_type = idem_retain(self_type);
    }
    return VALUE(super);
}

static CONSTRUCTOR(super_construct)
{
    static const idem_signature signature = { NULL, 1, 2 };
    idem_value given[2];
    if (count == 0 && !keywords)
        return idem_frame_super_arguments(vm, &given[0], &given[1]) ? super_new(vm, type, given[0], given[1])
                                                                    : NULL;
    if (!idem_bind_arguments(vm, NAME(super), &signature, args, count, keywords, given))
        return NULL;
    return super_new(vm, type, given[0], given[1] == NONE ? NULL : given[1]);
}

static idem_value super_get_attr(idem_vm *vm, idem_value self, idem_value name)
{
    const super_object *super = (super_object *)self;
    const idem_type *type = as_type(super->self_type);
    idem_value found = type ? idem_type_find_after(vm, type, as_type(super->start), name) : NULL;
    if (!found || (kind_of(found) == KIND_NATIVE_PROPERTY && idem_str_equal(name, NAME(__class__))))
        return idem_generic_get_attr(vm, self, name);
    idem_value instance = super->self == super->self_type ? NULL : super->self;
    if (IDEM_FULL && instance && kind_of(found) == KIND_FUNCTION)
        return idem_bound_method_new(vm, found, instance);
    return idem_bind_attribute(vm, found, instance, type);
}

#if IDEM_FULL
static idem_value super_bind(idem_vm *vm, idem_value self, idem_value instance, const idem_type *owner UNUSED)
{
    const super_object *super = (super_object *)self;
    return instance && !super->self ? super_new(vm, &idem_super_type, super->start, instance)
                                    : idem_retain(self);
}

static const idem_member super_members[] = {
    FIELD(&idem_super_type, __thisclass__, super_object, start),
    FIELD(&idem_super_type, __self__, super_object, self),
    FIELD(&idem_super_type, __self_class__, super_object, self_type),
    END_OF_MEMBERS,
};

static void super_repr(idem_writer *out, idem_value self)
{
    const super_object *super = (super_object *)self;
    idem_write_format(out, super->self ? "<super: <class '%N'>, <%N object>>" : "<super: <class '%N'>, NULL>",
                      super->start, super->self_type);
}
#endif

static const idem_slots super_slots = {
    .get_attr = super_get_attr,
#if IDEM_FULL
    .repr = super_repr,
    .descriptor_get = super_bind,
#endif
};

const idem_type idem_super_type = {
    STATIC_TYPE(super, KIND_OTHER, super_object, 3),
    .flags = TYPE_SUBCLASSABLE,
    .slots = &super_slots,
    .construct = super_construct,
#if IDEM_FULL
    .members = super_members,
#endif
};
