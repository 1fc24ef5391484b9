/* Variables: where each one lives, and the instructions that load, store and delete it.
 *
 * Invariant: a captured variable has its register, and its cell, before any code of its scope runs. */
#include "compiler/generate.h"

#if !IDEM_TINY

#include "object/text/str.h"

typedef enum { PLACE_LOCAL, PLACE_CELL, PLACE_FREE, PLACE_GLOBAL, PLACE_NAMESPACE } place_kind;

typedef struct {
    uint8_t kind;
    uint8_t number; /* of the register or the free variable */
    uint8_t flags;  /* of the symbol */
} place;

/* Comprehensions that do not overlap share the register of a name. */
static idem_register take_spare(idem_emitter *emitter, idem_value name)
{
    const idem_value *names = (const idem_value *)(void *)emitter->local_names.data;
    for (idem_register reg = 0; IDEM_FULL && local_bit(reg); reg++) {
        if ((emitter->spare & local_bit(reg)) && !emitter->unit->failed &&
            is_same_name(emitter->unit->vm, names[reg], name)) {
            emitter->spare &= ~local_bit(reg);
            return reg;
        }
    }
    return idem_new_local(emitter, name);
}

static idem_register register_of(idem_emitter *emitter, idem_symbol *symbol, idem_value name)
{
    if (symbol->reg == NO_REGISTER) {
        symbol->reg = (uint8_t)idem_new_local(emitter, name);
        if (symbol->flags & SYMBOL_DELETED)
            emitter->deletable |= local_bit(symbol->reg);
    }
    return symbol->reg;
}

static unsigned flags_in(const idem_scope *scope, idem_value name)
{
    const idem_symbol *symbol = idem_scope_find(scope, name);
    return symbol ? symbol->flags : 0;
}

/* Where a name lives that no function owns. */
static place_kind unowned_place(const idem_scope *scope, idem_value name)
{
    bool is_inline = scope->kind == SCOPE_INLINE;
    while (scope->kind == SCOPE_INLINE)
        scope = scope->parent;
    bool sees_namespace = scope->kind == SCOPE_MODULE || (scope->kind == SCOPE_CLASS && !is_inline);
    return sees_namespace && !(flags_in(scope, name) & SYMBOL_GLOBAL) ? PLACE_NAMESPACE : PLACE_GLOBAL;
}

/* Whether a class body binds the name or declares it global, which hides any variable of a function. */
static bool class_decides(const idem_scope *scope, idem_value name)
{
    unsigned flags = flags_in(scope, name);
    return (flags & (SYMBOL_BOUND | SYMBOL_GLOBAL)) && !(flags & SYMBOL_NONLOCAL);
}

static place locate(idem_emitter *emitter, idem_value name)
{
    idem_scope *scope = emitter->scope, *owner = NULL;
    name = idem_scope_mangle(scope, name);
    if (scope->kind != SCOPE_CLASS)
        owner = idem_scope_find_owner(scope, name);
    else if (!class_decides(scope, name))
        owner = idem_scope_find_owner(scope->parent, name);
    if (!owner)
        return (place){ .kind = unowned_place(scope, name) };
    if (owner->emitter != emitter)
        return (place){ .kind = PLACE_FREE, .number = (uint8_t)idem_free_variable(emitter, name) };
    idem_symbol *symbol = idem_scope_find(owner, name);
    if (!symbol) /* the unit has failed */
        return (place){ .kind = PLACE_GLOBAL };
    return (place){ .kind = symbol->flags & SYMBOL_CAPTURED ? PLACE_CELL : PLACE_LOCAL,
                    .number = (uint8_t)register_of(emitter, symbol, name),
                    .flags = symbol->flags };
}

static place locate_node(idem_emitter *emitter, const idem_node *node)
{
    if (node->kind != NODE_NAME && node->kind != NODE_STORE)
        return (place){ .kind = PLACE_GLOBAL };
    return locate(emitter, node->value);
}

static void check_bound(idem_emitter *emitter, idem_register reg)
{
    if (!local_bit(reg) || (emitter->maybe_unbound & local_bit(reg)))
        idem_emit(emitter, OP_CHECK_BOUND, reg);
    emitter->maybe_unbound &= ~local_bit(reg);
}

static void clear_local(idem_emitter *emitter, idem_register reg)
{
    idem_emit(emitter, OP_CLEAR, reg);
    emitter->maybe_unbound |= local_bit(reg);
}

idem_register idem_local_of(idem_emitter *emitter, const idem_node *node)
{
    place where = locate_node(emitter, node);
    return where.kind == PLACE_LOCAL ? where.number : NO_REGISTER;
}

idem_register idem_borrow_local(idem_emitter *emitter, const idem_node *node)
{
    place where = locate_node(emitter, node);
    if (where.kind != PLACE_LOCAL || (where.flags & SYMBOL_WALRUS))
        return NO_REGISTER;
    uint32_t line = emitter->line;
    idem_set_line(emitter, node);
    check_bound(emitter, where.number);
    emitter->line = line;
    return where.number;
}

static void load_from(idem_emitter *emitter, place where, idem_value name, idem_register target)
{
    static const uint8_t opcodes[] = { OP_COPY, OP_LOAD_CELL, OP_LOAD_FREE, OP_LOAD_GLOBAL, OP_LOAD_NAME };
    if (where.kind == PLACE_LOCAL)
        check_bound(emitter, where.number);
    if (where.kind >= PLACE_GLOBAL)
        idem_emit(emitter, opcodes[where.kind], target, name);
    else
        idem_emit(emitter, opcodes[where.kind], target, where.number);
}

#if IDEM_FULL
/* An annotation scope looks in the namespace of its class first. Returns false if that does not apply. */
static bool load_through_class(idem_emitter *emitter, place where, idem_value name, idem_register target)
{
    const idem_scope *class_scope = idem_scope_visible_class(emitter->scope);
    if (!class_scope || where.kind < PLACE_FREE || name == NAME(__classdict__))
        return false;
    idem_value mangled = idem_scope_mangle(class_scope, name);
    const idem_scope *owner = idem_scope_find_owner(emitter->scope, mangled);
    for (const idem_scope *scope = emitter->scope; scope != class_scope; scope = scope->parent) {
        if (scope == owner)
            return false;
    }
    if (class_decides(class_scope, mangled))
        where.kind = PLACE_GLOBAL;

    idem_label found = { 0 };
    idem_register result = idem_reserve(emitter), namespace = idem_reserve(emitter);
    idem_load_variable(emitter, NAME(__classdict__), namespace);
    idem_emit(emitter, OP_TRY_NAME, result, namespace, name, &found);
    load_from(emitter, where, name, result);
    idem_place(emitter, &found);
    idem_emit(emitter, OP_CLEAR, namespace);
    idem_emit_move(emitter, target, result);
    emitter->top = result;
    return true;
}
#endif

void idem_load_variable(idem_emitter *emitter, idem_value name, idem_register target)
{
    /* super() finds its class among the free variables of the function that calls it. */
    if (name == NAME(super) && (flags_in(emitter->scope, NAME(__class__)) & SYMBOL_USED))
        locate(emitter, NAME(__class__));
    place where = locate(emitter, name);
#if IDEM_FULL
    if (load_through_class(emitter, where, name, target))
        return;
#endif
    idem_label found = { 0 };
    if (where.kind == PLACE_FREE && emitter->scope->kind == SCOPE_CLASS)
        idem_emit(emitter, OP_TRY_NAME, target, NAMESPACE_REGISTER, name, &found);
    load_from(emitter, where, name, target);
    idem_place(emitter, &found);
}

void idem_store_variable(idem_emitter *emitter, idem_value name, idem_register source)
{
    place where = locate(emitter, name);
    if (where.kind == PLACE_LOCAL)
        idem_emit_move(emitter, where.number, source);
    else if (where.kind >= PLACE_GLOBAL)
        idem_emit(emitter, where.kind == PLACE_GLOBAL ? OP_STORE_GLOBAL : OP_STORE_NAME, source, name);
    else
        idem_emit(emitter, where.kind == PLACE_CELL ? OP_STORE_CELL : OP_STORE_FREE, source, where.number);
}

void idem_delete_variable(idem_emitter *emitter, idem_value name)
{
    place where = locate(emitter, name);
    if (where.kind == PLACE_LOCAL) {
        check_bound(emitter, where.number);
        clear_local(emitter, where.number);
    } else if (where.kind >= PLACE_GLOBAL) {
        idem_emit(emitter, where.kind == PLACE_GLOBAL ? OP_DELETE_GLOBAL : OP_DELETE_NAME, name);
    } else {
        idem_emit(emitter, where.kind == PLACE_CELL ? OP_DELETE_CELL : OP_DELETE_FREE, where.number);
    }
}

void idem_unbind_variable(idem_emitter *emitter, idem_value name)
{
    place where = locate(emitter, name);
    if (where.kind == PLACE_LOCAL) {
        clear_local(emitter, where.number);
        return;
    }
    idem_store_variable(emitter, name, idem_push_constant(emitter, NONE));
    emitter->top--;
    idem_delete_variable(emitter, name);
}

void idem_declare_parameter(idem_emitter *emitter, idem_value name)
{
    name = idem_scope_mangle(emitter->scope, name);
    idem_symbol *symbol = idem_scope_find(emitter->scope, name);
    /* Mangling can give two parameters one name. */
    if (symbol && symbol->reg != NO_REGISTER)
        idem_unit_error(emitter->unit, NULL, RARE("duplicate argument %R in function definition"), name);
    idem_register reg = symbol ? register_of(emitter, symbol, name) : idem_new_local(emitter, name);
    emitter->maybe_unbound &= ~local_bit(reg);
}

static bool is_own_variable(const idem_symbol *symbol)
{
    return (symbol->flags & (SYMBOL_BOUND | SYMBOL_GLOBAL | SYMBOL_NONLOCAL)) == SYMBOL_BOUND;
}

static void prepare_variables(idem_emitter *emitter)
{
    const idem_scope *scope = emitter->scope;
    for (size_t i = 0; i < table_count(&scope->names) && idem_unit_spend(emitter->unit); i++) {
        idem_symbol *symbol = &scope_symbols(scope)[i];
        idem_value name = table_values(&scope->names)[i];
        if (!is_own_variable(symbol))
            continue;
        if (scope->kind == SCOPE_INLINE)
            symbol->reg = (uint8_t)take_spare(emitter, name);
        if (symbol->flags & SYMBOL_CAPTURED)
            idem_emit(emitter, OP_MAKE_CELL, register_of(emitter, symbol, name));
    }
}

void idem_emit_prologue(idem_emitter *emitter)
{
    prepare_variables(emitter);
    if (emitter->code.flags & (CODE_GENERATOR | CODE_COROUTINE | CODE_ASYNC_GENERATOR))
        idem_emit(emitter, OP_MAKE_GENERATOR);
}

void idem_enter_inline_scope(idem_emitter *emitter, idem_scope *scope)
{
    scope->emitter = emitter;
    emitter->scope = scope;
    prepare_variables(emitter);
}

void idem_clear_inline_variables(idem_emitter *emitter)
{
    const idem_scope *scope = emitter->scope;
    for (size_t i = 0; i < table_count(&scope->names) && idem_unit_spend(emitter->unit); i++) {
        const idem_symbol *symbol = &scope_symbols(scope)[i];
        if (is_own_variable(symbol)) {
            clear_local(emitter, symbol->reg);
            if (IDEM_FULL)
                emitter->spare |= local_bit(symbol->reg);
        }
    }
}

void idem_leave_inline_scope(idem_emitter *emitter)
{
    idem_scope *scope = emitter->scope;
    emitter->scope = scope->parent;
    idem_scope_free(scope);
}

#endif
