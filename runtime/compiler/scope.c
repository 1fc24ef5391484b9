/* Scopes: their symbols, private names, and which scope a name belongs to.
 *
 * Invariant: once a scope is closed, each name that it does not own is a symbol of the next function out. So
 * by the time a function is closed, it knows which of its variables must be cells. */
#include "compiler/scope.h"

#if !IDEM_TINY

#include "memory/heap.h"
#include "object/text/str.h"

idem_scope *idem_scope_new(idem_unit *unit, idem_scope *parent, idem_scope_kind kind, const idem_node *node)
{
    idem_scope *scope = unit->failed ? NULL : idem_raw_new(unit->vm, sizeof *scope);
    if (!idem_unit_check(unit, scope))
        return NULL;
    *scope = (idem_scope){ .kind = kind, .unit = unit, .parent = parent, .node = node };
    if (parent)
        scope->class_name = parent->class_name;
    *unit->pending_end = scope;
    unit->pending_end = &scope->next_pending;
    return scope;
}

idem_scope *idem_scope_claim(idem_unit *unit, idem_scope_kind kind, const idem_node *node)
{
    if (!idem_unit_descend(unit))
        return NULL;
    /* Emission goes in nearly the order of analysis, so the search is short. */
    idem_scope **link = &unit->pending_scopes;
    for (; (*link)->node != node || (*link)->kind != kind; link = &(*link)->next_pending)
        if (!idem_unit_spend(unit))
            return NULL;
    idem_scope *scope = *link;
    *link = scope->next_pending;
    if (!*link)
        unit->pending_end = link;
    return scope;
}

void idem_scope_free(idem_scope *scope)
{
    idem_vm *vm = scope->unit->vm;
    idem_table_free(vm, &scope->names);
    idem_vector_free(vm, &scope->symbols);
    idem_raw_free(vm, scope, sizeof *scope);
}

void idem_scope_free_pending(idem_unit *unit)
{
    for (idem_scope *scope; (scope = unit->pending_scopes); idem_scope_free(scope))
        unit->pending_scopes = scope->next_pending;
    unit->pending_end = &unit->pending_scopes;
}

idem_value idem_scope_mangle(const idem_scope *scope, idem_value name)
{
    idem_unit *unit = scope->unit;
    idem_value mangled =
        scope->class_name && !unit->failed ? idem_private_name(unit->vm, scope->class_name, name) : name;
    return mangled == name ? name : idem_unit_keep_name(unit, mangled);
}

idem_symbol *idem_scope_find(const idem_scope *scope, idem_value name)
{
    int number = idem_table_find(scope->unit, &scope->names, name);
    return number < 0 ? NULL : &scope_symbols(scope)[number];
}

unsigned idem_scope_mark(idem_scope *scope, idem_value name, unsigned flags)
{
    idem_symbol *symbol = idem_scope_find(scope, name);
    if (!symbol) {
        symbol = idem_vector_extend(scope->unit, &scope->symbols, sizeof *symbol);
        if (!symbol)
            return 0;
        *symbol = (idem_symbol){ .reg = NO_REGISTER };
        idem_table_append(scope->unit, &scope->names, name);
    }
    unsigned previous = symbol->flags;
    symbol->flags |= (uint8_t)flags;
    return previous;
}

static bool is_class_cell(idem_value name)
{
#if IDEM_FULL
    if (name == NAME(__classdict__))
        return true;
#endif
    return name == NAME(__class__);
}

void idem_scope_close(idem_scope *scope)
{
    for (size_t i = 0; i < table_count(&scope->names) && idem_unit_spend(scope->unit); i++) {
        idem_value name = table_values(&scope->names)[i];
        unsigned flags = scope_symbols(scope)[i].flags;
        if ((flags & (SYMBOL_BOUND | SYMBOL_GLOBAL)) && !(flags & SYMBOL_NONLOCAL))
            continue;
        flags = scope->kind == SCOPE_INLINE ? flags & SYMBOL_CAPTURED : SYMBOL_CAPTURED;
        idem_scope *outer = scope->parent;
        for (; outer->kind == SCOPE_CLASS; outer = outer->parent) {
            flags = SYMBOL_CAPTURED;
            if (is_class_cell(name))
                break;
        }
        if (outer->kind != SCOPE_MODULE)
            idem_scope_mark(outer, name, flags);
    }
}

idem_scope *idem_scope_find_owner(idem_scope *scope, idem_value name)
{
    for (; scope->kind != SCOPE_MODULE; scope = scope->parent) {
        const idem_symbol *symbol = idem_scope_find(scope, name);
        if (!symbol)
            continue;
        if (scope->kind == SCOPE_CLASS) {
            if (symbol->flags & SYMBOL_CAPTURED)
                return scope;
        } else if (symbol->flags & SYMBOL_GLOBAL) {
            break;
        } else if ((symbol->flags & (SYMBOL_BOUND | SYMBOL_NONLOCAL)) == SYMBOL_BOUND) {
            return scope;
        }
    }
    return NULL;
}

#if IDEM_FULL
idem_scope *idem_scope_visible_class(idem_scope *scope)
{
    if (scope->kind != SCOPE_ANNOTATION)
        return NULL;
    while (scope->kind == SCOPE_ANNOTATION)
        scope = scope->parent;
    return scope->kind == SCOPE_CLASS ? scope : NULL;
}
#endif

#endif
