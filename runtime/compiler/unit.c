/* A unit's failure, and its pool of constants.
 *
 * Invariant: of all the equal constants that a unit emits, at any depth, only one object is ever used. */
#include "compiler/unit.h"

#if !IDEM_TINY

#include "object/containers/sequence.h"
#include "object/containers/set.h"
#include "object/text/intern.h"
#include "object/text/str.h"

bool idem_unit_check(idem_unit *unit, bool succeeded)
{
    if (!succeeded)
        unit->failed = true;
    return !unit->failed;
}

bool idem_unit_spend(idem_unit *unit)
{
    return !unit->failed && idem_unit_check(unit, spend(unit->vm, 2));
}

bool idem_unit_descend(idem_unit *unit)
{
    return !unit->failed && idem_unit_check(unit, idem_check_stack(unit->vm) && spend(unit->vm, 8));
}

void idem_unit_error(idem_unit *unit, const idem_node *node, const char *format, const void *detail)
{
    if (!unit->failed)
        idem_syntax_error_at(&unit->parser, node ? node : &unit->statement, format, detail);
    unit->failed = true;
}

void idem_unit_exceed_limit(idem_unit *unit, const char *limit)
{
    idem_unit_error(unit, NULL, "too complex: the limit is %s", limit);
}

static bool is_word(idem_unit *unit, idem_value text)
{
    for (size_t i = 0; i < str_size(text); i++) {
        uint8_t byte = (uint8_t)str_data(text)[i];
        if (byte >= 0x80 || !idem_is_identifier_character(byte, false) || !idem_unit_spend(unit))
            return false;
    }
    return true;
}

/* No script has seen the container yet, so its items may still be exchanged for equal ones. */
static void merge_items(idem_unit *unit, idem_value *items, size_t count)
{
    for (size_t i = 0; i < count && !unit->failed; i++) {
        idem_value merged = idem_unit_merge(unit, idem_retain(items[i]));
        if (merged)
            idem_replace(unit->vm, &items[i], merged);
    }
}

/* Takes a frozenset, and returns one of merged items. */
static idem_value merge_frozenset(idem_unit *unit, idem_value set)
{
    idem_value items = idem_tuple_from_iterable(unit->vm, set);
    idem_release(unit->vm, set);
    if (!items)
        return NULL;
    merge_items(unit, tuple_items(items), tuple_count(items));
    set = unit->failed ? NULL : idem_set_new(unit->vm, &idem_frozenset_type, items);
    idem_release(unit->vm, items);
    return set;
}

/* Takes a value whose items are merged. */
static idem_value share_through_pool(idem_unit *unit, idem_value value)
{
    /* The pool comes first: it may have a word that met a full intern table. */
    int number = idem_table_find(unit, &unit->pool, value);
    if (number >= 0) {
        idem_release(unit->vm, value);
        return idem_retain(table_values(&unit->pool)[number]);
    }
    if (is_str(value) && is_word(unit, value))
        value = idem_intern(unit->vm, value);
    if (!is_immortal(value) && !(is_str(value) && has_flag(value, STR_INTERNED)))
        idem_table_append(unit, &unit->pool, value);
    return value;
}

idem_value idem_unit_merge(idem_unit *unit, idem_value constant)
{
    if (idem_unit_check(unit, constant) && idem_unit_descend(unit)) {
        idem_kind kind = kind_of(constant);
        if (kind == KIND_TUPLE)
            merge_items(unit, tuple_items(constant), tuple_count(constant));
        else if (kind == KIND_SLICE)
            merge_items(unit, &((idem_slice *)constant)->start, 3);

        if (kind == KIND_FROZENSET)
            constant = merge_frozenset(unit, constant);
        else if (kind != KIND_CODE)
            constant = share_through_pool(unit, constant);
    }
    if (idem_unit_check(unit, constant))
        return constant;
    idem_release(unit->vm, constant);
    return NULL;
}

idem_value idem_unit_keep_name(idem_unit *unit, idem_value name)
{
    if (!name) {
        unit->failed = true;
        return EMPTY_STR;
    }
    name = idem_intern(unit->vm, name);
    int number = idem_table_add(unit, &unit->pool, name);
    idem_release(unit->vm, name);
    return number < 0 ? EMPTY_STR : table_values(&unit->pool)[number];
}

idem_value idem_unit_name(idem_unit *unit, const char *text)
{
    return idem_unit_keep_name(unit, unit->failed ? NULL : idem_str_from_text(unit->vm, text));
}

#endif
