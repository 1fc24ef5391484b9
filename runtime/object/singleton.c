/* None, Ellipsis and NotImplemented. Calling the type of one returns it, so there is never a second. */
#include "object/exceptions/exception.h"
#include "object/text/writer.h"

const idem_object idem_none = STATIC_HEAD(KIND_NONE);
const idem_object idem_ellipsis = STATIC_HEAD(KIND_ELLIPSIS);
const idem_object idem_not_implemented = STATIC_HEAD(KIND_NOT_IMPLEMENTED);

static CONSTRUCTOR(singleton_construct)
{
    if (count > 0 || keywords)
        return idem_raise_type_error(vm, "%S takes no arguments",
                                     type == &idem_ellipsis_type ? NAME(EllipsisType) : type->name);
    return type == &idem_none_type ? NONE : type == &idem_ellipsis_type ? ELLIPSIS : NOT_IMPLEMENTED;
}

static void singleton_repr(idem_writer *out, idem_value self)
{
    idem_write_text(out, self == NONE ? "None" : self == ELLIPSIS ? "Ellipsis" : "NotImplemented");
}

static NATIVE(refuse_truth)
{
    return idem_raise_type_error(vm, "NotImplemented should not be used in a boolean context");
}

static const idem_slots singleton_slots = { .repr = singleton_repr };

static const idem_member not_implemented_members[] = {
    METHOD(&idem_not_implemented_type, __bool__, refuse_truth, 0, 0),
    END_OF_MEMBERS,
};

const idem_type idem_none_type = {
    STATIC_TYPE(NoneType, KIND_NONE, idem_object, 0),
    .slots = &singleton_slots,
    .construct = singleton_construct,
};

const idem_type idem_ellipsis_type = {
    STATIC_TYPE(ellipsis, KIND_ELLIPSIS, idem_object, 0),
    .slots = &singleton_slots,
    .construct = singleton_construct,
};

const idem_type idem_not_implemented_type = {
    STATIC_TYPE(NotImplementedType, KIND_NOT_IMPLEMENTED, idem_object, 0),
    .slots = &singleton_slots,
    .members = not_implemented_members,
    .construct = singleton_construct,
};
