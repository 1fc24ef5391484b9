/* Weak references. Live ones are chained in a hash table by the address of their target, newest first; the
 * table exists only while there are any. */
#include "object/weakref.h"

#include "memory/heap.h"
#include "object/containers/sequence.h"
#include "object/exceptions/exception.h"
#include "object/numbers/int.h"
#include "object/operations.h"
#include "object/text/writer.h"

typedef struct weakref {
    idem_typed typed;
    idem_value callback;
    idem_value target;     /* not counted; NULL once dead */
    struct weakref *next;  /* in the table, or among those whose callbacks are pending */
    struct weakref **link; /* what points here in the table: one target's chain can be of any length */
    int32_t hash;          /* -1 until computed; outlasts the target */
} weakref;

typedef struct idem_weak_table {
    size_t count, bucket_count;
    weakref *buckets[];
} weak_table;

enum { FIRST_BUCKETS = 2, REFERENCES_PER_BUCKET = 2 };
/* Growing cannot be stopped. A 32-bit heap is too small for the chains to get long after that. */
#define MOST_BUCKETS (sizeof(void *) == 4 ? 512 : SIZE_MAX)

static size_t table_size(size_t bucket_count)
{
    return sizeof(weak_table) + bucket_count * sizeof(weakref *);
}

static weakref **bucket_of(weak_table *table, idem_value target)
{
    uintptr_t position = (uintptr_t)target / GRANULE;
    return &table->buckets[(position ^ position >> 4 ^ position >> 9) & (table->bucket_count - 1)];
}

static void replace_table(idem_vm *vm, weak_table *table)
{
    if (vm->weak_table)
        idem_raw_free(vm, vm->weak_table, table_size(vm->weak_table->bucket_count));
    vm->weak_table = table;
}

static bool make_room(idem_vm *vm)
{
    weak_table *old = vm->weak_table;

    if (old && (old->count < old->bucket_count * REFERENCES_PER_BUCKET || old->bucket_count == MOST_BUCKETS))
        return true;
    size_t bucket_count = old ? 2 * old->bucket_count : FIRST_BUCKETS;
    weak_table *table = idem_raw_new(vm, table_size(bucket_count));
    if (!table)
        return false;
    memset(table, 0, table_size(bucket_count));
    table->bucket_count = bucket_count;

    old = vm->weak_table; /* a collection may have emptied it */
    for (size_t i = 0; old && i < old->bucket_count; i++) {
        /* Each old bucket splits into two new ones, in order. */
        weakref **ends[2] = { &table->buckets[i], &table->buckets[i + old->bucket_count] };
        for (weakref *reference = old->buckets[i]; reference; reference = reference->next) {
            size_t half = bucket_of(table, reference->target) != &table->buckets[i];
            reference->link = ends[half];
            *ends[half] = reference;
            ends[half] = &reference->next;
            table->count++;
        }
        *ends[0] = *ends[1] = NULL;
    }
    replace_table(vm, table);
    return true;
}

static void unlink_reference(idem_vm *vm, weakref *reference)
{
    *reference->link = reference->next;
    if (reference->next)
        reference->next->link = reference->link;
    reference->next = NULL;
    reference->target = NULL;
    if (--vm->weak_table->count == 0)
        replace_table(vm, NULL);
}

/* The next usable reference to the target after `previous`, or the first. One that is marked is dying or is
 * garbage. An abort can hide the rest. */
static weakref *next_reference(idem_vm *vm, idem_value target, const weakref *previous)
{
    weakref *reference = previous         ? previous->next
                         : vm->weak_table ? *bucket_of(vm->weak_table, target)
                                          : NULL;

    for (; reference && idem_carry_on(vm, 1); reference = reference->next)
        if (reference->target == target && !has_flag(reference, FLAG_MARKED))
            return reference;
    return NULL;
}

/* callback may be NULL. */
static idem_value weakref_new(idem_vm *vm, const idem_type *type, idem_value target, idem_value callback)
{
    if (!(idem_type_of(target)->flags & TYPE_WEAKLY_REFERABLE))
        return idem_raise_type_error(vm, "cannot create weak reference to '%T' object", target);
    if (!callback && !(type->flags & TYPE_CLASS))
        for (weakref *shared = NULL; (shared = next_reference(vm, target, shared));)
            if (!shared->callback && idem_type_of(shared) == type)
                return idem_retain(shared);

    weakref *reference = idem_unless_aborted(vm) ? idem_object_new(vm, type, 0) : NULL;
    if (!reference || !make_room(vm)) {
        idem_release(vm, reference);
        return NULL;
    }
    weakref **bucket = bucket_of(vm->weak_table, target);
    reference->callback = idem_retain(callback);
    reference->target = target;
    reference->hash = -1;
    reference->link = bucket;
    reference->next = *bucket;
    if (reference->next)
        reference->next->link = &reference->next;
    *bucket = reference;
    vm->weak_table->count++;
    if (!is_immortal(target))
        target->header |= FLAG_WEAKLY_HELD;
    return VALUE(reference);
}

/* The target, borrowed, or NULL if it is dead. */
static idem_value target_of(idem_value reference)
{
    idem_value target = ((const weakref *)reference)->target;
    return target && !is_dying(target) ? target : NULL;
}

idem_value idem_weakrefs_of(idem_vm *vm, idem_value target)
{
    idem_value list = idem_list_new(vm, NULL, 0);

    for (weakref *reference = NULL; list && (reference = next_reference(vm, target, reference));)
        if (!idem_list_append_taken(vm, list, idem_retain(reference)))
            idem_replace(vm, &list, NULL);
    if (!idem_unless_aborted(vm))
        idem_replace(vm, &list, NULL);
    return list;
}

void idem_weakrefs_clear(idem_vm *vm, idem_value target, idem_value *pending)
{
    weakref *first = NULL, **end = &first;

    target->header &= ~(uint32_t)FLAG_WEAKLY_HELD;
    for (weakref **link = vm->weak_table ? bucket_of(vm->weak_table, target) : NULL;
         vm->weak_table && *link;) {
        weakref *reference = *link;
        if (reference->target != target) {
            link = &reference->next;
            continue;
        }
        unlink_reference(vm, reference);
        if (reference->callback && !has_flag(reference, FLAG_MARKED)) {
            *end = (weakref *)idem_retain(reference);
            end = &reference->next;
        }
    }
    *end = (weakref *)*pending;
    *pending = VALUE(first);
}

void idem_weakrefs_notify(idem_vm *vm, idem_value pending)
{
    for (weakref *reference = (weakref *)pending; reference && idem_carry_on(vm, 2) && !vm->aborting;
         reference = reference->next) {
        idem_value result = idem_obj_call1(vm, reference->callback, VALUE(reference));
        if (!result && !vm->aborting)
            idem_error_report_ignored(vm, "while calling weakref callback", reference->callback);
        idem_release(vm, result);
    }
}

void idem_weakrefs_release(idem_vm *vm, idem_value pending)
{
    for (weakref *reference = (weakref *)pending, *next; reference; reference = next) {
        next = reference->next;
        idem_replace(vm, &reference->callback, NULL);
        idem_release(vm, reference);
    }
}

static void weakref_destroy(idem_vm *vm, idem_value self)
{
    weakref *reference = (weakref *)self;

    if (reference->target)
        unlink_reference(vm, reference);
}

static CONSTRUCTOR(weakref_construct)
{
    static const idem_signature signature = { .required = 1, .total = 2 };
    idem_value bound[2];

    if (!idem_bind_arguments(vm, NAME(__new__), &signature, args, count, NULL, bound))
        return NULL;
    return weakref_new(vm, type, bound[0], bound[1] == NONE ? NULL : bound[1]);
}

/* Accepts the constructor's arguments, which a subclass passes on. */
static bool weakref_init(idem_vm *vm, idem_value self UNUSED, const idem_value *args UNUSED,
                         size_t count UNUSED, idem_value keywords)
{
    return !keywords || idem_raise_type_error(vm, "ref() takes no keyword arguments");
}

static idem_value weakref_call(idem_vm *vm, idem_value self, const idem_value *args UNUSED, size_t count,
                               idem_value keywords)
{
    idem_value target = target_of(self);

    if (count > 0 || keywords)
        return idem_raise_type_error(vm, "weakref expected 0 arguments, got %z", count);
    return target ? idem_retain(target) : NONE;
}

static void weakref_repr(idem_writer *out, idem_value self)
{
    idem_value target = target_of(self);

    if (target)
        idem_write_format(out, "<weakref at %p; to '%T' at %p>", self, target, target);
    else
        idem_write_format(out, "<weakref at %p; dead>", self);
}

static int32_t weakref_hash(idem_vm *vm, idem_value self)
{
    weakref *reference = (weakref *)self;

    if (reference->hash == -1) {
        idem_value target = idem_retain(target_of(self));
        if (target)
            reference->hash = idem_obj_hash(vm, target);
        else
            idem_raise_type_error(vm, "weak object has gone away");
        idem_release(vm, target);
    }
    return reference->hash;
}

static idem_value weakref_compare(idem_vm *vm, idem_value self, idem_value other, idem_compare_op op)
{
    if (!has_layout(other, &idem_weakref_type) || (op != COMPARE_EQ && op != COMPARE_NE))
        return NOT_IMPLEMENTED;

    idem_value targets[2] = { idem_retain(target_of(self)), idem_retain(target_of(other)) };
    idem_value result = targets[0] && targets[1] ? idem_obj_compare(vm, targets[0], targets[1], op)
                                                 : bool_value((self == other) == (op == COMPARE_EQ));
    idem_release_all(vm, targets, 2);
    return result;
}

static const idem_slots weakref_slots = {
    .destroy = weakref_destroy,
    .init = weakref_init,
    .call = weakref_call,
    .repr = weakref_repr,
    .hash = weakref_hash,
    .compare = weakref_compare,
};

static const idem_member weakref_members[] = {
    CONSTANT(__module__, NAME(weakref)),
    FIELD(&idem_weakref_type, __callback__, weakref, callback),
    END_OF_MEMBERS,
};

const idem_type idem_weakref_type = {
    STATIC_TYPE(ReferenceType, KIND_OTHER, weakref, 1),
    .flags = TYPE_SUBCLASSABLE | TYPE_GENERIC,
    .slots = &weakref_slots,
    .members = weakref_members,
    .construct = weakref_construct,
};
