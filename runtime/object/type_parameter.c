/* TypeVar, TypeVarTuple, ParamSpec and TypeAliasType.
 *
 * Invariant: a lazy part holds its function until that has returned once, and its value from then on. */
#include "object/type_parameter.h"

#if IDEM_FULL

#include "object/class.h"
#include "object/exception.h"
#include "object/int.h"
#include "object/operations.h"
#include "object/sequence.h"
#include "object/str.h"
#include "object/writer.h"

typedef struct {
    idem_value function, value; /* both NULL if the part is absent */
} lazy_part;

typedef enum { PART_BOUND, PART_CONSTRAINTS, PART_DEFAULT, PART_COUNT } part_index;
typedef enum { VARIANCE_COVARIANT, VARIANCE_CONTRAVARIANT, VARIANCE_INFERRED, VARIANCE_COUNT } variance_index;

typedef struct {
    idem_typed typed;
    idem_value name;
    lazy_part parts[PART_COUNT];
    bool variance[VARIANCE_COUNT];
} type_parameter;

typedef struct {
    idem_typed typed;
    idem_value name, parameters;
    lazy_part value;
} type_alias;

enum { PARAMETER_REFERENCES = 1 + 2 * PART_COUNT };

static void no_default_repr(idem_writer *out, idem_value self UNUSED)
{
    idem_write_text(out, "typing.NoDefault");
}

static const idem_slots no_default_slots = { .repr = no_default_repr };
static const idem_type no_default_type = { STATIC_TYPE(NoDefaultType, KIND_OTHER, idem_typed, 0),
                                           .slots = &no_default_slots };
const idem_typed idem_no_default = { STATIC_HEAD(KIND_OTHER), &no_default_type };

static idem_value force(idem_vm *vm, lazy_part *part, idem_value if_absent)
{
    if (!part->function)
        return idem_retain(part->value ? part->value : if_absent);
    idem_value function = idem_retain(part->function), value = idem_obj_call0(vm, function);
    if (value) {
        idem_replace(vm, &part->value, idem_retain(value));
        idem_replace(vm, &part->function, NULL);
    }
    idem_release(vm, function);
    return value;
}

static type_parameter *new_parameter(idem_vm *vm, const idem_type *type, idem_value name)
{
    type_parameter *self = idem_object_new(vm, type, 0);
    if (self)
        self->name = idem_retain(name);
    return self;
}

idem_value idem_type_parameter_new(idem_vm *vm, idem_value name, idem_type_parameter_kind kind,
                                   idem_value bound, idem_value default_value)
{
    static const idem_type *const types[] = { &idem_type_var_type, &idem_type_var_tuple_type,
                                              &idem_param_spec_type, &idem_type_var_type };
    type_parameter *self = new_parameter(vm, types[kind], name);
    if (!self)
        return NULL;
    self->variance[VARIANCE_INFERRED] = true;
    if (bound != NONE)
        self->parts[kind == TYPE_PARAMETER_CONSTRAINED ? PART_CONSTRAINTS : PART_BOUND].function =
            idem_retain(bound);
    if (default_value != NONE)
        self->parts[PART_DEFAULT].function = idem_retain(default_value);
    return VALUE(self);
}

/* `options` are the constructor's keyword arguments: bound, default, and then the variances. */
static bool apply_options(idem_vm *vm, type_parameter *self, const idem_value *options)
{
    self->parts[PART_BOUND].value = idem_retain(options[0]);
    if (options[1] != VALUE(&idem_no_default))
        self->parts[PART_DEFAULT].value = idem_retain(options[1]);
    for (size_t i = 0; i < VARIANCE_COUNT; i++) {
        int truth = options[2 + i] ? idem_obj_truth(vm, options[2 + i]) : 0;
        if (truth < 0)
            return false;
        self->variance[i] = truth;
    }
    if (self->variance[VARIANCE_COVARIANT] && self->variance[VARIANCE_CONTRAVARIANT])
        return idem_raise_value_error(vm, "Bivariant types are not supported.");
    return true;
}

/* TypeVar(name, *constraints, bound=None, ...); the other two take no constraints. */
static CONSTRUCTOR(parameter_construct)
{
    static const idem_signature signature = { "* bound default covariant contravariant infer_variance", 0,
                                              5 };
    idem_value options[5];
    if (count == 0 || (count > 1 && type != &idem_type_var_type))
        return idem_raise_type_error(vm, "%N() takes exactly 1 positional argument (%z given)", type, count);
    if (count == 2)
        return idem_raise_type_error(vm, "A single constraint is not allowed");
    if (!idem_expect_str(vm, args[0], "argument 'name'") ||
        !idem_bind_arguments(vm, type->name, &signature, args + count, 0, keywords, options))
        return NULL;
    if (count > 1 && options[0] && options[0] != NONE)
        return idem_raise_type_error(vm, "Constraints cannot be combined with bound=...");
    type_parameter *self = new_parameter(vm, type, args[0]);
    if (self && (self->parts[PART_CONSTRAINTS].value = idem_tuple_new(vm, args + 1, count - 1)) &&
        apply_options(vm, self, options))
        return VALUE(self);
    idem_release(vm, self);
    return NULL;
}

static NATIVE(parameter_part)
{
    static const idem_value if_absent[] = { NONE, EMPTY_TUPLE, VALUE(&idem_no_default) };
    return force(vm, &((type_parameter *)args[0])->parts[variant], if_absent[variant]);
}

static NATIVE(parameter_variance)
{
    return bool_value(((const type_parameter *)args[0])->variance[variant]);
}

static NATIVE(parameter_has_default)
{
    const lazy_part *part = &((const type_parameter *)args[0])->parts[PART_DEFAULT];
    return bool_value(part->function || part->value);
}

static void parameter_repr(idem_writer *out, idem_value object)
{
    const type_parameter *self = (const type_parameter *)object;
    if (!self->variance[VARIANCE_INFERRED] && self->typed.type != &idem_type_var_tuple_type)
        idem_write_byte(out, self->variance[VARIANCE_COVARIANT]       ? '+'
                             : self->variance[VARIANCE_CONTRAVARIANT] ? '-'
                                                                      : '~');
    idem_write_str(out, self->name);
}

/* Takes a name, which may be NULL, and returns a parameter that stands for *Ts, P.args or P.kwargs. */
static idem_value derive(idem_vm *vm, idem_value name)
{
    idem_value derived = name ? idem_type_parameter_new(vm, name, TYPE_PARAMETER_PLAIN, NONE, NONE) : NULL;
    idem_release(vm, name);
    return derived;
}

static idem_value tuple_parameter_iter(idem_vm *vm, idem_value self)
{
    idem_value unpacked =
        derive(vm, idem_str_format(vm, "typing.Unpack[%S]", ((const type_parameter *)self)->name));
    idem_value items = unpacked ? idem_tuple_new(vm, &unpacked, 1) : NULL;
    idem_value iterator = items ? idem_obj_iter(vm, items) : NULL;
    idem_release(vm, items);
    idem_release(vm, unpacked);
    return iterator;
}

static NATIVE(specification_component)
{
    return derive(
        vm, idem_str_format(vm, "%S.%sargs", ((const type_parameter *)args[0])->name, variant ? "kw" : ""));
}

/* What stands in for the parameter when an alias is subscripted. Aliases know a parameter by this method. */
static NATIVE(parameter_substitute)
{
    return idem_retain(args[1]);
}

#define PARAMETER_MEMBERS(type) \
    FIELD(type, __name__, type_parameter, name), PROPERTY(type, __default__, parameter_part, PART_DEFAULT), \
        METHOD(type, has_default, parameter_has_default, 0, 0), \
        METHOD(type, __typing_subst__, parameter_substitute, 1, 1)

static const idem_member type_var_members[] = {
    PARAMETER_MEMBERS(&idem_type_var_type),
    PROPERTY(&idem_type_var_type, __bound__, parameter_part, PART_BOUND),
    PROPERTY(&idem_type_var_type, __constraints__, parameter_part, PART_CONSTRAINTS),
    PROPERTY(&idem_type_var_type, __covariant__, parameter_variance, VARIANCE_COVARIANT),
    PROPERTY(&idem_type_var_type, __contravariant__, parameter_variance, VARIANCE_CONTRAVARIANT),
    PROPERTY(&idem_type_var_type, __infer_variance__, parameter_variance, VARIANCE_INFERRED),
    END_OF_MEMBERS,
};

static const idem_member type_var_tuple_members[] = {
    PARAMETER_MEMBERS(&idem_type_var_tuple_type),
    END_OF_MEMBERS,
};

static const idem_member param_spec_members[] = {
    PARAMETER_MEMBERS(&idem_param_spec_type),
    PROPERTY(&idem_param_spec_type, __bound__, parameter_part, PART_BOUND),
    PROPERTY(&idem_param_spec_type, args, specification_component, false),
    PROPERTY(&idem_param_spec_type, kwargs, specification_component, true),
    END_OF_MEMBERS,
};

static const idem_slots parameter_slots = { .repr = parameter_repr, .binary = idem_union_operator };
static const idem_slots tuple_parameter_slots = { .repr = parameter_repr, .iter = tuple_parameter_iter };

const idem_type idem_type_var_type = {
    STATIC_TYPE(TypeVar, KIND_OTHER, type_parameter, PARAMETER_REFERENCES),
    .slots = &parameter_slots,
    .members = type_var_members,
    .construct = parameter_construct,
};

const idem_type idem_type_var_tuple_type = {
    STATIC_TYPE(TypeVarTuple, KIND_OTHER, type_parameter, PARAMETER_REFERENCES),
    .slots = &tuple_parameter_slots,
    .members = type_var_tuple_members,
    .construct = parameter_construct,
};

const idem_type idem_param_spec_type = {
    STATIC_TYPE(ParamSpec, KIND_OTHER, type_parameter, PARAMETER_REFERENCES),
    .slots = &parameter_slots,
    .members = param_spec_members,
    .construct = parameter_construct,
};

static idem_value new_alias(idem_vm *vm, idem_value name, idem_value parameters, lazy_part value)
{
    type_alias *self = idem_object_new(vm, &idem_type_alias_type, 0);
    if (self) {
        self->name = idem_retain(name);
        self->parameters = idem_retain(parameters);
        self->value = (lazy_part){ idem_retain(value.function), idem_retain(value.value) };
    }
    return VALUE(self);
}

idem_value idem_type_alias_new(idem_vm *vm, idem_value name, idem_value parameters, idem_value value)
{
    return new_alias(vm, name, parameters, (lazy_part){ .function = value });
}

static CONSTRUCTOR(alias_construct)
{
    static const idem_signature signature = { "name value * type_params", 2, 3 };
    idem_value bound[3];
    if (!idem_bind_arguments(vm, type->name, &signature, args, count, keywords, bound) ||
        !idem_expect_str(vm, bound[0], "argument 'name'"))
        return NULL;
    if (bound[2] && kind_of(bound[2]) != KIND_TUPLE)
        return idem_raise_type_error(vm, "type_params must be a tuple");
    return new_alias(vm, bound[0], bound[2] ? bound[2] : EMPTY_TUPLE, (lazy_part){ .value = bound[1] });
}

static NATIVE(alias_value)
{
    return force(vm, &((type_alias *)args[0])->value, NONE);
}

static void alias_repr(idem_writer *out, idem_value self)
{
    idem_write_str(out, ((const type_alias *)self)->name);
}

static idem_value alias_get_item(idem_vm *vm, idem_value self, idem_value key)
{
    if (tuple_count(((const type_alias *)self)->parameters) == 0)
        return idem_raise_type_error(vm, "Only generic type aliases are subscriptable");
    return idem_generic_alias_new(vm, self, key);
}

static const idem_member alias_members[] = {
    FIELD(&idem_type_alias_type, __name__, type_alias, name),
    FIELD(&idem_type_alias_type, __type_params__, type_alias, parameters),
    PROPERTY(&idem_type_alias_type, __value__, alias_value, 0),
    END_OF_MEMBERS,
};

static const idem_slots alias_slots = { .repr = alias_repr,
                                        .binary = idem_union_operator,
                                        .get_item = alias_get_item };

const idem_type idem_type_alias_type = {
    STATIC_TYPE(TypeAliasType, KIND_OTHER, type_alias, 4),
    .slots = &alias_slots,
    .members = alias_members,
    .construct = alias_construct,
};

#endif
