/* Calling built-in functions: one place checks the arguments of all of them against their rows. */
#include "core/native.h"

#include "object/containers/sequence.h"
#include "object/exceptions/exception.h"
#include "object/functions/function.h"
#include "object/functions/library.h"
#include "object/operations.h"
#include "object/text/str.h"
#include "object/text/writer.h"

idem_value idem_members_find(const idem_member *members, idem_value name)
{
    if (!members)
        return NULL;
    if (has_flag(name, STR_INTERNED)) {
        while (members->name && members->name != name)
            members++;
    } else {
        while (members->name && !idem_str_equal(members->name, name))
            members++;
    }
    return !members->name                             ? NULL
           : kind_of(members) == KIND_NATIVE_CONSTANT ? members->constant
                                                      : VALUE(members);
}

/* One word of a signature's `keywords`. */
typedef struct {
    const char *text;
    int size;
    bool keyword_only;
} parameter;

static void next_parameter(parameter *word)
{
    word->text += word->size + (word->size > 0);
    if (word->text[0] == '*') {
        word->keyword_only = true;
        word->text += 2;
    }
    for (word->size = 0; word->text[word->size] > ' ';)
        word->size++;
}

static bool is_positional_only(const parameter *word)
{
    return word->size == 1 && word->text[0] == '_';
}

static bool refuse_count(idem_vm *vm, idem_value name, const idem_type *owner, size_t least, size_t most,
                         size_t count)
{
    size_t expected = count < least ? least : most;

    if (least == most && most <= 1)
        return idem_raise_type_error(vm, "%s%s%S() takes %s (%z given)", owner ? str_data(owner->name) : "",
                                     owner ? "." : "", name, most ? "exactly one argument" : "no arguments",
                                     count);
    return idem_raise_type_error(vm, "%S expected %s%z argument%s, got %z", name,
                                 least == most   ? ""
                                 : count < least ? "at least "
                                                 : "at most ",
                                 expected, expected == 1 ? "" : "s", count);
}

static bool refuse_keywords(idem_vm *vm, idem_value name, const idem_type *owner)
{
    return idem_raise_type_error(vm, "%s%s%S() takes no keyword arguments",
                                 owner ? str_data(owner->name) : "", owner ? "." : "", name);
}

static bool bind_keyword(idem_vm *vm, idem_value name, const idem_signature *signature, idem_value keyword,
                         idem_value value, idem_value *bound)
{
    parameter word = { .text = signature->keywords };

    for (size_t i = 0; i < signature->total; i++) {
        next_parameter(&word);
        if (is_positional_only(&word) || (size_t)word.size != str_size(keyword) ||
            memcmp(word.text, str_data(keyword), str_size(keyword)) != 0)
            continue;
        if (bound[i])
            return idem_raise_type_error(vm, "argument for %S() given by name (%R) and position (%z)", name,
                                         keyword, i + 1);
        bound[i] = value;
        return true;
    }
    return idem_raise_type_error(vm, "%S() got an unexpected keyword argument %R", name, keyword);
}

/* With named parameters: refuses too many positional arguments, or a missing one. */
static NOINLINE bool check_named(idem_vm *vm, idem_value name, const idem_signature *signature, size_t count,
                                 const idem_value *bound)
{
    parameter word = { .text = signature->keywords };

    for (size_t i = 0; i < count || i < signature->required; i++) {
        next_parameter(&word);
        if (i < count && word.keyword_only)
            return i == 0
                       ? idem_raise_type_error(vm, "%S() takes no positional arguments", name)
                       : idem_raise_type_error(vm, "%S() takes at most %z positional argument%s (%z given)",
                                               name, i, i == 1 ? "" : "s", count);
        if (bound[i])
            continue;
        if (is_positional_only(&word))
            return idem_raise_type_error(vm, "%S() takes at least %z positional argument%s (%z given)", name,
                                         i + 1, i == 0 ? "" : "s", count);
        return idem_raise_type_error(vm, "%S() missing required argument '%.*s' (pos %z)", name, word.size,
                                     word.text, i + 1);
    }
    return true;
}

static bool is_positional_call(const idem_signature *signature, size_t count)
{
    return is_plain_call(signature, count) ||
           (count >= signature->required && !strchr(signature->keywords, '*'));
}

static bool bind(idem_vm *vm, idem_value name, const idem_type *owner, const idem_signature *signature,
                 const idem_value *args, size_t count, idem_value keywords, idem_value *bound)
{
    size_t total = signature->total, keyword_count = keywords ? tuple_count(keywords) : 0;

    if (!signature->keywords) {
        if (keyword_count > 0)
            return refuse_keywords(vm, name, owner);
        if (count < signature->required || count > total)
            return refuse_count(vm, name, owner, signature->required, total, count);
    } else if (count > total) {
        return idem_raise_type_error(vm, "%S() takes at most %z argument%s (%z given)", name, total,
                                     total == 1 ? "" : "s", count);
    }
    for (size_t i = 0; i < total; i++)
        bound[i] = i < count ? args[i] : NULL;
    if (!signature->keywords || (IDEM_FULL && !keywords && is_positional_call(signature, count)))
        return true;
    for (size_t i = 0; i < keyword_count; i++)
        if (!bind_keyword(vm, name, signature, tuple_items(keywords)[i], args[count + i], bound))
            return false;

    return check_named(vm, name, signature, count, bound);
}

bool idem_bind_arguments(idem_vm *vm, idem_value name, const idem_signature *signature,
                         const idem_value *args, size_t count, idem_value keywords, idem_value *bound)
{
    return bind(vm, name, NULL, signature, args, count, keywords, bound);
}

static NOINLINE bool check_self(idem_vm *vm, const idem_member *member, idem_value self)
{
    const idem_type *owner = member_owner(member);

    if (!self)
        return idem_raise_type_error(vm, "unbound method %N.%S() needs an argument", owner, member->name);
    if (kind_of(member) == KIND_NATIVE_CLASS_METHOD
            ? kind_of(self) == KIND_TYPE && idem_is_subtype((const idem_type *)self, owner)
            : idem_has_type(self, owner))
        return true;
    return idem_raise_type_error(vm, "descriptor %R for '%N' objects doesn't apply to a '%T' object",
                                 member->name, owner, self);
}

idem_value idem_native_call(idem_vm *vm, idem_value row, const idem_value *args, size_t count,
                            idem_value keywords)
{
    const idem_member *member = (const idem_member *)row;
    size_t self_count = kind_of(member) != KIND_NATIVE_FUNCTION;
    const idem_type *owner = member_owner(member);
    const idem_signature signature = { member_keywords(member), member->required, member->total };
    idem_value bound[1 + MAX_NATIVE_PARAMETERS];

    if (self_count && !check_self(vm, member, count > 0 ? args[0] : NULL))
        return NULL;
    if (IDEM_FULL && !keywords && !signature.keywords && count - self_count == signature.total &&
        signature.total != VARIADIC_TOTAL)
        return member->fixed(vm, args, member->variant);
    if (signature.total == VARIADIC_TOTAL) {
        if (keywords && !has_flag(member, VARIADIC_TAKES_KEYWORDS))
            refuse_keywords(vm, member->name, owner);
        else if (count - self_count < signature.required)
            refuse_count(vm, member->name, owner, signature.required, SIZE_MAX, count - self_count);
        else if (IDEM_FULL && !member->variadic)
            return idem_library_call(vm, (idem_library_part)member->variant, member->name, args, count,
                                     keywords);
        else
            return member->variadic(vm, args, count, keywords);
        return NULL;
    }
    if (self_count)
        bound[0] = args[0];
    if (!bind(vm, member->name, owner, &signature, args + self_count, count - self_count, keywords,
              bound + self_count))
        return NULL;
    return member->fixed(vm, bound, member->variant);
}

NATIVE(idem_get_field)
{
    idem_value field = ((const idem_value *)args[0])[variant];
    return field ? idem_retain(field) : NONE;
}

static void member_repr(idem_writer *out, idem_value self)
{
    const idem_member *member = (const idem_member *)self;

    if (kind_of(self) == KIND_NATIVE_FUNCTION)
        idem_write_format(out, "<built-in function %S>", member->name);
    else
        idem_write_format(out, "<%s %R of '%N' objects>",
                          kind_of(self) == KIND_NATIVE_PROPERTY ? "attribute" : "method", member->name,
                          member_owner(member));
}

static idem_value method_get(idem_vm *vm, idem_value self, idem_value instance, const idem_type *owner)
{
    if (kind_of(self) == KIND_NATIVE_CLASS_METHOD)
        instance = VALUE(owner ? owner : idem_type_of(instance));
    return instance ? idem_bound_method_new(vm, self, instance) : idem_retain(self);
}

static idem_value access_property(idem_vm *vm, idem_value self, idem_value instance, idem_value value)
{
    const idem_member *member = (const idem_member *)self;
    const idem_value args[2] = { instance, value };

    if (layout_type_of(instance) != member->owner && !check_self(vm, member, instance))
        return NULL;
    if (value && !has_flag(self, PROPERTY_WRITABLE))
        return idem_raise(vm, &idem_attribute_error, "attribute %R of '%N' objects is not writable",
                          member->name, member->owner);
    return member->fixed(vm, args, member->variant);
}

static idem_value property_get(idem_vm *vm, idem_value self, idem_value instance,
                               const idem_type *owner UNUSED)
{
    return instance ? access_property(vm, self, instance, NULL) : idem_retain(self);
}

static bool property_set(idem_vm *vm, idem_value self, idem_value instance, idem_value value)
{
    return access_property(vm, self, instance, value ? value : UNBOUND) != NULL;
}

enum { ATTRIBUTE_NAME, ATTRIBUTE_QUALIFIED_NAME };

static NATIVE(member_name)
{
    if (kind_of(args[0]) < KIND_NATIVE_FUNCTION || kind_of(args[0]) > KIND_NATIVE_PROPERTY)
        return idem_raise_type_error(vm, "'%T' object is not a built-in function", args[0]);

    const idem_member *member = (const idem_member *)args[0];
    if (variant == ATTRIBUTE_QUALIFIED_NAME && member_owner(member))
        return idem_str_format(vm, "%S.%S", member_owner(member)->name, member->name);
    return member->name;
}

/* The four types share these rows, so the getter checks its argument itself. */
static const idem_member member_members[] = {
    PROPERTY(&idem_object_type, __name__, member_name, ATTRIBUTE_NAME),
    PROPERTY(&idem_object_type, __qualname__, member_name, ATTRIBUTE_QUALIFIED_NAME),
    END_OF_MEMBERS,
};

static const idem_slots function_slots = { .call = idem_native_call, .repr = member_repr };
static const idem_slots method_slots = { .call = idem_native_call,
                                         .repr = member_repr,
                                         .descriptor_get = method_get };
static const idem_slots property_slots = { .repr = member_repr,
                                           .descriptor_get = property_get,
                                           .descriptor_set = property_set };

const idem_type idem_native_function_type = {
    STATIC_TYPE(builtin_function_or_method, KIND_NATIVE_FUNCTION, idem_member, 0),
    .flags = TYPE_WEAKLY_REFERABLE,
    .slots = &function_slots,
    .members = member_members,
};

const idem_type idem_native_method_type = {
    STATIC_TYPE(method_descriptor, KIND_NATIVE_METHOD, idem_member, 0),
    .slots = &method_slots,
    .members = member_members,
};

const idem_type idem_native_class_method_type = {
    STATIC_TYPE(classmethod_descriptor, KIND_NATIVE_CLASS_METHOD, idem_member, 0),
    .slots = &method_slots,
    .members = member_members,
};

const idem_type idem_native_property_type = {
    STATIC_TYPE(getset_descriptor, KIND_NATIVE_PROPERTY, idem_member, 0),
    .slots = &property_slots,
    .members = member_members,
};

NATIVE(idem_return_self)
{
    return idem_retain(args[0]);
}
