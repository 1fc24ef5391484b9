/* The itertools module.
 *
 * All its iterators have one layout and one constructor, which binds the arguments to `held` in order. Python
 * code may re-enter an iterator at any call, so a reference that can be replaced is retained while in use. */
#include "object/bytes.h"
#include "object/iterator.h"
#include "object/module.h"

#if IDEM_FULL

/* In the order of `tools`. */
typedef enum {
    COUNT,
    REPEAT,
    CYCLE,
    ACCUMULATE,
    BATCHED,
    COMPRESS,
    DROP_WHILE,
    TAKE_WHILE,
    FILTER_FALSE,
    STAR_MAP,
    PAIRWISE,
    SLICE,
    GROUP_BY,
    GROUP,
    TEE,
    PERMUTATIONS,
    COMBINATIONS,
    WITH_REPLACEMENT,
    /* These take any number of iterables. The tuple of them is held first, and then the keyword argument. */
    PRODUCT,
    CHAIN,
    ZIP_LONGEST,
    TOOL_COUNT,
} tool_kind;

enum { HELD = 4 };

/* The comment on each `next` function says what its iterator holds. */
typedef struct {
    idem_typed typed;
    idem_value held[HELD]; /* NULL where absent */
    int32_t position, limit, step;
    bool ended;
} tool;

typedef struct {
    idem_type type;
    idem_signature signature;
    uint8_t iterables; /* a bit for each argument that is to be replaced by its iterator */
} tool_type;

static const tool_type tools[TOOL_COUNT];

#define NEXT(function) static idem_value function(idem_vm *vm UNUSED, tool *self)

static tool_kind kind_of_tool(const tool *self)
{
    return (tool_kind)((const tool_type *)self->typed.type - tools);
}

static bool is_given(idem_value argument)
{
    return argument && argument != NONE;
}

/* Takes the item, which may be NULL, and returns what the function makes of it, or the item if there is none.
 */
static idem_value apply(idem_vm *vm, idem_value function, idem_value item)
{
    if (item && is_given(function))
        idem_replace(vm, &item, idem_obj_call1(vm, function, item));
    return item;
}

/* Holds the next number and the step. */
NEXT(count_next)
{
    idem_value number = self->held[0] ? idem_retain(self->held[0]) : SMALL_INT(0);
    idem_value next = idem_obj_binary(vm, number, self->held[1] ? self->held[1] : SMALL_INT(1), BINARY_ADD);
    idem_replace(vm, next ? &self->held[0] : &number, next);
    return number;
}

/* Holds the object, and the number of times if there is one. */
NEXT(repeat_next)
{
    if (self->held[1] && self->limit <= 0)
        return NULL;
    self->limit -= self->limit > 0;
    return idem_retain(self->held[0]);
}

/* Holds the source and a list of what it has given. A limit says that the source has ended. */
NEXT(cycle_next)
{
    idem_value item = self->limit ? NULL : idem_obj_next(vm, self->held[0]), seen = self->held[1];
    if (item || vm->exception)
        return idem_list_append_taken(vm, seen, item) ? idem_retain(item) : NULL;
    self->limit = (int32_t)container_count(seen);
    self->position = self->position < self->limit ? self->position : 0;
    return self->limit ? idem_retain(as_list(seen)->items[self->position++]) : NULL;
}

/* Holds the source, the function, the initial value until that is given out, and the total. */
NEXT(accumulate_next)
{
    idem_value item = self->held[2];
    self->held[2] = NULL;
    if (!is_given(item))
        item = idem_obj_next(vm, self->held[0]);
    idem_value operands[] = { idem_retain(self->held[3]), item };
    if (item && operands[0])
        idem_replace(vm, &item,
                     is_given(self->held[1]) ? idem_obj_call(vm, self->held[1], operands, 2, NULL)
                                             : idem_obj_binary(vm, operands[0], item, BINARY_ADD));
    idem_release(vm, operands[0]);
    if (item)
        idem_replace(vm, &self->held[3], idem_retain(item));
    return item;
}

/* Takes a list, which may be NULL, and returns a tuple of its items if it is `wanted` and nothing has failed.
 */
static idem_value finish_row(idem_vm *vm, idem_value list, bool wanted)
{
    idem_replace(vm, &list, wanted && !vm->exception ? idem_tuple_from_iterable(vm, list) : NULL);
    return list;
}

/* Holds the source, the size and whether it is strict. */
NEXT(batched_next)
{
    idem_value batch = idem_list_new(vm, NULL, 0);
    int32_t count = 0;
    while (batch && count < self->limit &&
           idem_list_append_taken(vm, batch, idem_obj_next(vm, self->held[0])))
        count++;
    if (count && count < self->limit && !vm->exception && self->held[2] &&
        idem_obj_truth(vm, self->held[2]) > 0)
        idem_raise_value_error(vm, "batched(): incomplete batch");
    return finish_row(vm, batch, count);
}

/* compress holds the source and the selectors; the others hold the predicate and the source. Once dropwhile
 * has stopped dropping, its position is 1. */
NEXT(select_next)
{
    tool_kind kind = kind_of_tool(self);
    for (idem_value item; (item = idem_obj_next(vm, self->held[kind != COMPRESS]));) {
        if (self->position)
            return item;
        int truth = idem_truth_taken(vm, kind == COMPRESS ? idem_obj_next(vm, self->held[1])
                                                          : apply(vm, self->held[0], idem_retain(item)));
        if (truth == (kind == COMPRESS || kind == TAKE_WHILE)) {
            self->position = kind == DROP_WHILE;
            return item;
        }
        idem_release(vm, item);
        if (truth < 0 || kind == TAKE_WHILE)
            break;
    }
    return NULL;
}

/* Holds the function and the source. */
NEXT(star_map_next)
{
    idem_value item = idem_obj_next(vm, self->held[1]);
    if (item)
        idem_replace(vm, &item, idem_tuple_from_iterable(vm, item));
    if (item)
        idem_replace(vm, &item, idem_obj_call_spread(vm, self->held[0], item, NULL));
    return item;
}

/* Holds the source and its last item. */
NEXT(pairwise_next)
{
    idem_value first = self->held[1] ? idem_retain(self->held[1]) : idem_obj_next(vm, self->held[0]);
    idem_value second = first ? idem_obj_next(vm, self->held[0]) : NULL;
    idem_replace(vm, &self->held[1], idem_retain(second));
    return idem_tuple_pair(vm, first, second);
}

/* Holds the source. `position` items are to be skipped next, and `limit` may be drawn in all, if it is not
 * -1. */
NEXT(slice_next)
{
    while (self->limit) {
        self->limit -= self->limit > 0;
        idem_value item = idem_obj_next(vm, self->held[0]);
        if (!item || self->position-- <= 0) {
            self->position = self->step - 1;
            return item;
        }
        idem_release(vm, item);
    }
    return NULL;
}

/* A groupby holds the source, the key function, a (key, item) that was drawn but not given out, and the key
 * of the present group, whose number is its position. Returns 1 if the waiting item belongs to that group,
 * and 0 if it does not; a negative result is the end or a failure. */
static int is_in_group(idem_vm *vm, tool *self)
{
    if (!self->held[2]) {
        idem_value item = idem_obj_next(vm, self->held[0]);
        idem_value pair = idem_tuple_pair(vm, apply(vm, self->held[1], idem_retain(item)), item);
        if (!pair)
            return -1;
        idem_replace(vm, &self->held[2], pair);
    }
    int belongs = self->held[2] && self->held[3]
                      ? idem_items_equal(vm, self->held[3], tuple_items(self->held[2])[0])
                      : 0;
    return self->held[2] ? belongs : -1;
}

NEXT(group_by_next)
{
    int belongs;
    self->position = (self->position + 1) % INT32_MAX;
    while ((belongs = is_in_group(vm, self)) > 0)
        idem_replace(vm, &self->held[2], NULL);
    tool *group = belongs < 0 ? NULL : idem_iterator_new(vm, &tools[GROUP].type, VALUE(self));
    if (!group)
        return NULL;
    group->position = self->position;
    idem_value key = idem_retain(tuple_items(self->held[2])[0]);
    idem_replace(vm, &self->held[3], idem_retain(key));
    return idem_tuple_pair(vm, key, VALUE(group));
}

/* Holds its groupby. */
NEXT(group_next)
{
    tool *parent = (tool *)self->held[0];
    if (parent->position != self->position || is_in_group(vm, parent) <= 0)
        return NULL;
    idem_value item = idem_retain(tuple_items(parent->held[2])[1]);
    idem_replace(vm, &parent->held[2], NULL);
    return item;
}

/* Holds the source and its place in a shared chain of tuples (item, next link). The last link is empty. */
NEXT(tee_next)
{
    idem_value link = idem_retain(self->held[1]), *parts = tuple_items(link);
    if (!parts[1]) {
        idem_value next = idem_tuple_new(vm, NULL, 2), item = next ? idem_obj_next(vm, self->held[0]) : NULL;
        if (item && !parts[1]) {
            parts[0] = idem_retain(item);
            parts[1] = idem_retain(next);
        }
        idem_release(vm, item);
        idem_release(vm, next);
    }
    idem_value item = vm->exception ? NULL : idem_retain(parts[0]);
    if (item)
        idem_replace(vm, &self->held[1], idem_retain(parts[1]));
    idem_release(vm, link);
    return item;
}

static NATIVE(itertools_tee)
{
    int32_t count = 2;
    if (args[1] && !idem_to_int32(vm, args[1], &count))
        return NULL;
    if (count < 0)
        return idem_raise_value_error(vm, "n must be >= 0");
    idem_value source = idem_obj_iter(vm, args[0]), link = source ? idem_tuple_new(vm, NULL, 2) : NULL;
    idem_value copies = link ? idem_list_new(vm, NULL, (size_t)count) : NULL;
    for (tool *copy;
         copies && count-- && spend(vm, 2) && (copy = idem_iterator_new(vm, &tools[TEE].type, source));) {
        copy->held[1] = idem_retain(link);
        idem_list_append_taken(vm, copies, VALUE(copy));
    }
    idem_release(vm, source);
    idem_release(vm, link);
    return finish_row(vm, copies, true);
}

/* The items that may stand at a place in the result. */
static idem_value pool_at(const tool *self, int32_t place)
{
    if (kind_of_tool(self) != PRODUCT)
        return self->held[0];
    return tuple_items(self->held[0])[(size_t)place % tuple_count(self->held[0])];
}

/* Holds a tuple of the items, or for a product of such tuples, and third a bytearray of `limit` indices.
 * Moves them on like an odometer; `position` is the place that turns next. */
NEXT(arrangement_next)
{
    tool_kind kind = kind_of_tool(self);
    int32_t *indices = (int32_t *)((idem_bytearray *)self->held[2])->data, last = self->limit - 1;
    self->ended = last < 0;
    while (last >= 0) {
        int32_t place = self->position;
        if (place < 0 || !spend(vm, 1 + place / 8))
            return NULL;
        int32_t index = indices[place]++, earlier = 0; /* each is kept one too high */
        while (kind == PERMUTATIONS && earlier < place && indices[earlier] != index + 1)
            earlier++;
        if (index + (kind == COMBINATIONS ? last - place : 0) >= (int32_t)tuple_count(pool_at(self, place)))
            self->position--;
        else if (kind == PERMUTATIONS && earlier < place)
            continue;
        else if (place == last)
            break;
        else
            indices[++self->position] = kind == COMBINATIONS       ? index + 1
                                        : kind == WITH_REPLACEMENT ? index
                                                                   : 0;
    }
    idem_value row = idem_tuple_new(vm, NULL, (size_t)self->limit);
    for (int32_t place = 0; row && place <= last; place++)
        tuple_items(row)[place] = idem_retain(tuple_items(pool_at(self, place))[indices[place] - 1]);
    return row;
}

/* Holds an iterator of iterables, and the iterator of the present one. */
NEXT(chain_next)
{
    for (;;) {
        idem_value inner = idem_retain(self->held[1]), item = inner ? idem_obj_next(vm, inner) : NULL;
        idem_release(vm, inner);
        if (item || vm->exception || !(inner = idem_obj_next(vm, self->held[0])))
            return item;
        idem_replace(vm, &inner, idem_obj_iter(vm, inner));
        if (!inner)
            return NULL;
        idem_replace(vm, &self->held[1], inner);
    }
}

/* Holds a tuple of the sources, None where one has ended, and the fill value. */
NEXT(zip_longest_next)
{
    idem_value row = idem_list_new(vm, NULL, tuple_count(self->held[0]));
    bool has_item = false;
    for (size_t i = 0; !vm->exception && i < tuple_count(self->held[0]) && spend(vm, 1); i++) {
        idem_value *place = &tuple_items(self->held[0])[i], source = idem_retain(*place);
        idem_value item = source == NONE ? NULL : idem_obj_next(vm, source);
        idem_release(vm, source);
        has_item = has_item || item;
        if (!item)
            idem_replace(vm, place, NONE);
        idem_list_append_taken(vm, row, item ? item : self->held[1] ? idem_retain(self->held[1]) : NONE);
    }
    return finish_row(vm, row, has_item);
}

static idem_value tool_next(idem_vm *vm, idem_value object)
{
    static idem_value (*const steps[TOOL_COUNT])(idem_vm *, tool *) = {
        count_next,       repeat_next, cycle_next,       accumulate_next,  batched_next,     select_next,
        select_next,      select_next, select_next,      star_map_next,    pairwise_next,    slice_next,
        group_by_next,    group_next,  tee_next,         arrangement_next, arrangement_next, arrangement_next,
        arrangement_next, chain_next,  zip_longest_next,
    };
    tool *self = (tool *)object;
    idem_value item = self->ended ? NULL : steps[kind_of_tool(self)](vm, self);
    if (!item && (!vm->exception || idem_error_catch(vm, &idem_stop_iteration)))
        self->ended = true;
    return item;
}

/* Reads an argument that must be at least `least`, and leaves *number alone if it is not given. */
static bool read_number(idem_vm *vm, const tool *self, idem_value argument, int32_t least, int32_t *number)
{
    bool allows_none = kind_of_tool(self) == SLICE || kind_of_tool(self) == PERMUTATIONS;
    if (!argument || (argument == NONE && allows_none))
        return true;
    return idem_to_clamped(vm, argument, number) &&
           (*number >= least ||
            idem_raise_value_error(vm, "%T() needs a number of at least %d", self, (int)least));
}

/* Replaces each item of a tuple that nothing else holds. */
static bool convert_each(idem_vm *vm, idem_value tuple, idem_value (*convert)(idem_vm *, idem_value))
{
    for (size_t i = 0; i < tuple_count(tuple) && !vm->exception && spend(vm, 2); i++)
        idem_replace(vm, &tuple_items(tuple)[i], convert(vm, tuple_items(tuple)[i]));
    return !vm->exception;
}

static bool prepare_arrangement(idem_vm *vm, tool *self, tool_kind kind)
{
    idem_replace(vm, &self->held[0], idem_tuple_from_iterable(vm, self->held[0]));
    if (!self->held[0] || (kind == PRODUCT && !convert_each(vm, self->held[0], idem_tuple_from_iterable)))
        return false;
    int32_t count = (int32_t)tuple_count(self->held[0]), number = kind == PRODUCT ? 1 : count;
    if (!read_number(vm, self, self->held[1], 0, &number))
        return false;
    self->limit = kind == PRODUCT ? (int32_t)array_size((size_t)count, (size_t)number) : number;
    /* These would otherwise take long to find that there is nothing. */
    self->ended = kind < WITH_REPLACEMENT && number > count;
    for (int32_t i = 0; kind == PRODUCT && number && i < count; i++)
        self->ended = self->ended || !tuple_count(pool_at(self, i));
    if (!self->ended)
        self->held[2] = idem_bytearray_new(vm, NULL, array_size((size_t)self->limit, sizeof(int32_t)));
    return self->ended || self->held[2];
}

static bool prepare_slice(idem_vm *vm, tool *self)
{
    bool has_start = self->held[2];
    self->limit = -1;
    self->step = 1;
    bool valid = read_number(vm, self, has_start ? self->held[1] : NULL, 0, &self->position) &&
                 read_number(vm, self, self->held[1 + has_start], 0, &self->limit) &&
                 read_number(vm, self, self->held[3], 1, &self->step);
    if (self->limit >= 0 && self->limit < self->position)
        self->limit = self->position;
    return valid;
}

static bool prepare(idem_vm *vm, tool *self, tool_kind kind)
{
    for (size_t i = 0; i < 2 && !vm->exception; i++)
        if (tools[kind].iterables >> i & 1)
            idem_replace(vm, &self->held[i], idem_obj_iter(vm, self->held[i]));
    if (vm->exception)
        return false;
    if (kind == REPEAT || kind == BATCHED)
        return read_number(vm, self, self->held[1], kind == REPEAT ? INT32_MIN : 1, &self->limit);
    if (kind == CYCLE)
        return (self->held[1] = idem_list_new(vm, NULL, 0));
    if (kind == SLICE)
        return prepare_slice(vm, self);
    if (kind == ZIP_LONGEST)
        return convert_each(vm, self->held[0], idem_obj_iter);
    return kind < PERMUTATIONS || kind > PRODUCT || prepare_arrangement(vm, self, kind);
}

static CONSTRUCTOR(tool_construct)
{
    tool *self = idem_object_new(vm, type, 0);
    if (!self)
        return NULL;
    tool_kind kind = kind_of_tool(self);
    size_t spread = kind >= PRODUCT ? count : 0;
    idem_value bound[HELD] = { NULL }, result = VALUE(self);
    bool valid = idem_bind_arguments(vm, type->name, &tools[kind].signature, args + spread, count - spread,
                                     keywords, bound + (kind >= PRODUCT));
    for (size_t i = 0; valid && i < HELD; i++)
        self->held[i] = idem_retain(bound[i]);
    if (valid && kind >= PRODUCT)
        valid = (self->held[0] = idem_tuple_new(vm, args, count));
    if (!valid || !prepare(vm, self, kind))
        idem_replace(vm, &result, NULL);
    return result;
}

static NATIVE(chain_from_iterable)
{
    idem_value source = idem_obj_iter(vm, args[1]);
    idem_value chain = source ? idem_iterator_new(vm, (const idem_type *)args[0], source) : NULL;
    idem_release(vm, source);
    return chain;
}

static const idem_member tool_members[] = { CONSTANT(__module__, NAME(itertools)), END_OF_MEMBERS };

static const idem_member chain_members[] = {
    CLASS_METHOD(&tools[CHAIN].type, from_iterable, chain_from_iterable, 1, 1),
    CONSTANT(__module__, NAME(itertools)),
    END_OF_MEMBERS,
};

#define TOOL_TYPE(name, table, constructor) \
    { \
        STATIC_TYPE(name, KIND_OTHER, tool, HELD), .flags = TYPE_SUBCLASSABLE | TYPE_GENERIC, \
                                                   .slots = &idem_no_slots, .members = (table), \
                                                   .construct = (constructor), .next = tool_next \
    }
#define TOOL(name, names, least, most, iterable_bits) \
    { \
        TOOL_TYPE(name, tool_members, tool_construct), \
            { .keywords = (names), .required = (least), .total = (most) }, (iterable_bits) \
    }

static const tool_type tools[] = {
    [COUNT] = TOOL(count, "start step", 0, 2, 0),
    [REPEAT] = TOOL(repeat, "object times", 1, 2, 0),
    [CYCLE] = TOOL(cycle, NULL, 1, 1, 1),
    [ACCUMULATE] = TOOL(accumulate, "iterable func * initial", 1, 3, 1),
    [BATCHED] = TOOL(batched, "iterable n * strict", 2, 3, 1),
    [COMPRESS] = TOOL(compress, "data selectors", 2, 2, 3),
    [DROP_WHILE] = TOOL(dropwhile, NULL, 2, 2, 2),
    [TAKE_WHILE] = TOOL(takewhile, NULL, 2, 2, 2),
    [FILTER_FALSE] = TOOL(filterfalse, NULL, 2, 2, 2),
    [STAR_MAP] = TOOL(starmap, NULL, 2, 2, 2),
    [PAIRWISE] = TOOL(pairwise, NULL, 1, 1, 1),
    [SLICE] = TOOL(islice, NULL, 2, 4, 1),
    [GROUP_BY] = TOOL(groupby, "iterable key", 1, 2, 1),
    [GROUP] = { .type = TOOL_TYPE(_grouper, tool_members, NULL) },
    [TEE] = { .type = TOOL_TYPE(_tee, tool_members, NULL) },
    [PERMUTATIONS] = TOOL(permutations, "iterable r", 1, 2, 0),
    [COMBINATIONS] = TOOL(combinations, "iterable r", 2, 2, 0),
    [WITH_REPLACEMENT] = TOOL(combinations_with_replacement, "iterable r", 2, 2, 0),
    [PRODUCT] = TOOL(product, "* repeat", 0, 1, 0),
    [CHAIN] = { .type = TOOL_TYPE(chain, chain_members, tool_construct), .iterables = 1 },
    [ZIP_LONGEST] = TOOL(zip_longest, "* fillvalue", 0, 1, 0),
};

static const idem_member itertools_members[] = {
    CONSTANT(accumulate, &tools[ACCUMULATE]),
    CONSTANT(batched, &tools[BATCHED]),
    CONSTANT(chain, &tools[CHAIN]),
    CONSTANT(combinations, &tools[COMBINATIONS]),
    CONSTANT(combinations_with_replacement, &tools[WITH_REPLACEMENT]),
    CONSTANT(compress, &tools[COMPRESS]),
    CONSTANT(count, &tools[COUNT]),
    CONSTANT(cycle, &tools[CYCLE]),
    CONSTANT(dropwhile, &tools[DROP_WHILE]),
    CONSTANT(filterfalse, &tools[FILTER_FALSE]),
    CONSTANT(groupby, &tools[GROUP_BY]),
    CONSTANT(islice, &tools[SLICE]),
    CONSTANT(pairwise, &tools[PAIRWISE]),
    CONSTANT(permutations, &tools[PERMUTATIONS]),
    CONSTANT(product, &tools[PRODUCT]),
    CONSTANT(repeat, &tools[REPEAT]),
    CONSTANT(starmap, &tools[STAR_MAP]),
    CONSTANT(takewhile, &tools[TAKE_WHILE]),
    CONSTANT(zip_longest, &tools[ZIP_LONGEST]),
    FUNCTION(tee, itertools_tee, 1, 2),
    END_OF_MEMBERS,
};

const idem_module idem_itertools_module = STATIC_MODULE(itertools, itertools_members);

#endif
