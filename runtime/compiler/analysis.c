/* Analysis: the walk before emission, which notes what each scope binds and uses, and folds constants.
 *
 * Invariant: it makes exactly the scopes that emission will claim, each keyed by the same node and kind. */
#include "compiler/scope.h"

#if !IDEM_TINY

#include "object/text/str.h"

/* A walk's context is these, and the SYMBOL_ flags that each STORE in it gets. */
enum { IN_ITERABLE = 1 << 8, IN_TARGET = 1 << 9 };

static void visit(idem_scope *scope, idem_node *node, unsigned context);

/* Visits a node and those after it. */
static void visit_siblings(idem_scope *scope, idem_node *node, unsigned context)
{
    for (; node && idem_unit_spend(scope->unit); node = node->next)
        visit(scope, node, context);
}

static void visit_child(idem_scope *scope, const idem_node *node, size_t index)
{
    visit(scope, idem_node_child(node, index), 0);
}

static unsigned mark(idem_scope *scope, idem_value name, unsigned flags)
{
    /* All that a module's symbols add is the error for a late `global`, which a small heap cannot afford. */
    if (!IDEM_FULL && scope->kind == SCOPE_MODULE && flags != SYMBOL_GLOBAL)
        return 0;
    return idem_scope_mark(scope, idem_scope_mangle(scope, name), flags);
}

static void use(idem_scope *scope, idem_value name)
{
    mark(scope, name, SYMBOL_USED);
    if (name == NAME(super) && scope->kind >= SCOPE_FUNCTION)
        mark(scope, NAME(__class__), SYMBOL_USED);
#if IDEM_FULL
    if (idem_scope_visible_class(scope))
        mark(scope, NAME(__classdict__), SYMBOL_USED);
#endif
}

static void bind(idem_scope *scope, const idem_node *store, unsigned flags)
{
    if (idem_str_equals_text(store->value, "__debug__"))
        idem_unit_error(scope->unit, store,
                        flags & SYMBOL_DELETED ? RARE("cannot delete __debug__")
                                               : RARE("cannot assign to __debug__"),
                        NULL);
    mark(scope, store->value, (uint8_t)flags | SYMBOL_BOUND);
}

/* Why a name that has these flags cannot be declared; NULL if it can. */
static const char *declaration_problem(unsigned flags, unsigned declared)
{
    if (flags & SYMBOL_PARAMETER)
        return RARE("name %R is parameter and %s");
    if (flags & (SYMBOL_GLOBAL | SYMBOL_NONLOCAL) & ~declared)
        return RARE("name %R is nonlocal and global");
    if (flags & SYMBOL_USED)
        return FORMAT("name %R is used prior to %s declaration");
    return flags & SYMBOL_BOUND ? FORMAT("name %R is assigned to before %s declaration") : NULL;
}

static void declare(idem_scope *scope, const idem_node *statement)
{
    idem_unit *unit = scope->unit;
    bool is_global = statement->kind == NODE_GLOBAL;
    unsigned flag = is_global ? SYMBOL_GLOBAL : SYMBOL_NONLOCAL;
    if (!is_global && scope->kind == SCOPE_MODULE)
        idem_unit_error(unit, statement, RARE("nonlocal declaration not allowed at module level"), NULL);
    for (const idem_node *name = statement->first; name && idem_unit_spend(unit); name = name->next) {
        const char *problem = declaration_problem(mark(scope, name->value, flag), flag);
        if (problem && !unit->failed)
            idem_unit_check(unit, idem_syntax_error_at(&unit->parser, statement, problem, name->value,
                                                       is_global ? "global" : "nonlocal"));
    }
}

/* In a comprehension, := binds a variable of the scope around it. */
static NOINLINE void bind_walrus(idem_scope *scope, const idem_node *store, unsigned context)
{
    idem_scope *owner = scope;
    const char *problem = NULL;
    for (; owner->kind >= SCOPE_GENERATOR; owner = owner->parent) {
        if (mark(owner, store->value, SYMBOL_USED) & SYMBOL_BOUND)
            problem = RARE("assignment expression cannot rebind comprehension iteration variable %R");
    }
    if (context & IN_ITERABLE)
        problem = RARE("assignment expression cannot be used in a comprehension iterable expression");
    else if (owner != scope && owner->kind == SCOPE_CLASS)
        problem = RARE("assignment expression within a comprehension cannot be used in a class body");
    else if (IDEM_FULL && owner->kind == SCOPE_ANNOTATION)
        problem = FORMAT("named expression cannot be used within an annotation");
    if (problem)
        idem_unit_error(scope->unit, store, problem, store->value);
    bind(owner, store, SYMBOL_WALRUS);
}

static NOINLINE void note_yield(idem_scope *scope, const idem_node *node)
{
    static const char *const misplaced[] = { RARE("'yield' inside generator expression"),
                                             RARE("'yield' inside list comprehension"),
                                             RARE("'yield' inside set comprehension"),
                                             RARE("'yield' inside dict comprehension") };
    idem_unit *unit = scope->unit;
    if (scope->kind >= SCOPE_GENERATOR)
        idem_unit_error(unit, node, misplaced[scope->node->kind - NODE_GENERATOR], NULL);
    else if (IDEM_FULL && scope->kind == SCOPE_ANNOTATION)
        idem_unit_error(unit, node, "yield expression cannot be used within an annotation", NULL);
    else if (scope->kind != SCOPE_FUNCTION)
        idem_unit_error(unit, node, "'yield%s' outside function", node->kind == NODE_YIELD ? "" : " from");
    else if (IDEM_FULL && scope->is_async && node->kind == NODE_YIELD_FROM)
        idem_unit_error(unit, node, "'yield from' inside async function", NULL);
    scope->yields = true;
}

#if IDEM_FULL

/* For whatever waits: await, async for and async with. It makes a generator expression asynchronous. */
static NOINLINE void note_wait(idem_scope *scope, const idem_node *node)
{
    idem_scope *host = scope;
    while (host->kind == SCOPE_INLINE)
        host = host->parent;
    if (host->kind == SCOPE_GENERATOR)
        host->is_async = true;
    if (host->is_async)
        return;
    const char *problem = FORMAT("'await' outside async function");
    if (host != scope)
        problem = FORMAT("asynchronous comprehension outside of an asynchronous function");
    else if (node->kind == NODE_FOR)
        problem = FORMAT("'async for' outside async function");
    else if (node->kind == NODE_WITH)
        problem = FORMAT("'async with' outside async function");
    else if (host->kind == SCOPE_ANNOTATION)
        problem = FORMAT("await expression cannot be used within an annotation");
    else if (host->kind != SCOPE_FUNCTION)
        problem = FORMAT("'await' outside function");
    idem_unit_error(scope->unit, node, problem, NULL);
}

/* An expression, which may be absent, that a hidden function evaluates on demand. */
static void visit_lazy(idem_scope *scope, idem_node *expression)
{
    idem_scope *inner = expression ? idem_scope_new(scope->unit, scope, SCOPE_ANNOTATION, expression) : NULL;
    if (!inner)
        return;
    visit(inner, expression, 0);
    idem_scope_close(inner);
}

/* Returns the scope in which the rest of a definition is evaluated, to be closed by close_type_parameters. */
static idem_scope *open_type_parameters(idem_scope *scope, const idem_node *parameters)
{
    idem_scope *inner = parameters ? idem_scope_new(scope->unit, scope, SCOPE_ANNOTATION, parameters) : NULL;
    if (!inner)
        return scope;
    for (const idem_node *parameter = parameters->first; parameter && idem_unit_spend(scope->unit);
         parameter = parameter->next) {
        /* Always cells, since the body of a top-level class has not been read yet. */
        bind(inner, parameter->first, SYMBOL_CAPTURED);
        visit_lazy(inner, idem_node_child(parameter, 2));
        visit_lazy(inner, idem_node_child(parameter, 1));
    }
    return inner;
}

static void close_type_parameters(const idem_scope *scope, idem_scope *inner)
{
    if (inner != scope)
        idem_scope_close(inner);
}

static void visit_signature_annotations(idem_scope *scope, const idem_node *function)
{
    if (!keeps_descriptions(scope->unit) || !idem_is_annotated(scope->unit, function))
        return;
    const idem_node *parameters = function->first->next;
    idem_scope *inner = idem_scope_new(scope->unit, scope, SCOPE_ANNOTATION, parameters);
    if (!inner)
        return;
    for (const idem_node *parameter = parameters->first; parameter && idem_unit_spend(scope->unit);
         parameter = parameter->next)
        visit_child(inner, parameter, 2);
    visit_child(inner, function, 5);
    idem_scope_close(inner);
}

bool idem_is_annotated(idem_unit *unit, const idem_node *function)
{
    for (const idem_node *parameter = function->first->next->first; parameter && idem_unit_spend(unit);
         parameter = parameter->next) {
        if (idem_node_child(parameter, 2))
            return true;
    }
    return idem_node_child(function, 5);
}

bool idem_defers_annotation(const idem_scope *scope, const idem_node *statement)
{
    const idem_unit *unit = scope->unit;
    return keeps_descriptions(unit) && statement->op && scope->kind <= SCOPE_CLASS &&
           !unit->parser.annotations_as_text;
}

static NOINLINE void visit_variable_annotation(idem_scope *scope, const idem_node *statement)
{
    if (!idem_defers_annotation(scope, statement))
        return;
    scope->has_annotations = true;
    if (scope->kind == SCOPE_CLASS)
        mark(scope, NAME(__classdict__), SYMBOL_CAPTURED);
    visit_lazy(scope, statement->first->next);
}

static NOINLINE void visit_type_alias(idem_scope *scope, const idem_node *statement)
{
    bind(scope, statement->first, 0);
    idem_scope *outer = open_type_parameters(scope, idem_node_child(statement, 2));
    visit_lazy(outer, statement->first->next);
    close_type_parameters(scope, outer);
}

#endif

static void visit_defaults(idem_scope *scope, const idem_node *parameters)
{
    for (const idem_node *parameter = parameters->first; parameter && idem_unit_spend(scope->unit);
         parameter = parameter->next)
        visit_child(scope, parameter, 1);
}

/* The body follows the parameters, in a def as in a lambda. */
static void visit_function_body(idem_scope *scope, const idem_node *function, const idem_node *parameters)
{
    idem_scope *inner = idem_scope_new(scope->unit, scope, SCOPE_FUNCTION, function);
    if (!inner)
        return;
    inner->is_async = function->kind == NODE_FUNCTION && function->op;
    for (const idem_node *parameter = parameters->first; parameter && idem_unit_spend(scope->unit);
         parameter = parameter->next)
        bind(inner, parameter->first, SYMBOL_PARAMETER);
    visit(inner, parameters->next, 0);
    idem_scope_close(inner);
}

static void visit_class_body(idem_scope *scope, const idem_node *definition)
{
    visit_child(scope, definition, 1);
    idem_scope *inner = idem_scope_new(scope->unit, scope, SCOPE_CLASS, definition);
    if (!inner)
        return;
    inner->class_name = definition->first->value;
    visit_child(inner, definition, 2);
    idem_scope_close(inner);
}

/* A def or a class. */
static NOINLINE void visit_definition(idem_scope *scope, const idem_node *definition)
{
    const idem_node *parameters = definition->first->next;
    bool is_class = definition->kind == NODE_CLASS;
    visit_child(scope, definition, 3);
    if (!is_class)
        visit_defaults(scope, parameters);
    bind(scope, definition->first, 0);

    idem_scope *outer = scope;
#if IDEM_FULL
    outer = open_type_parameters(scope, idem_node_child(definition, 4));
    if (!is_class)
        visit_signature_annotations(outer, definition);
#endif
    if (is_class)
        visit_class_body(outer, definition);
    else
        visit_function_body(outer, definition, parameters);
#if IDEM_FULL
    close_type_parameters(scope, outer);
#endif
}

idem_node *idem_first_clause(const idem_node *comprehension)
{
    return idem_node_child(comprehension, comprehension->kind == NODE_DICT_COMPREHENSION ? 2 : 1);
}

static NOINLINE void visit_comprehension(idem_scope *scope, const idem_node *node, unsigned context)
{
    idem_node *first_clause = idem_first_clause(node);
    visit(scope, first_clause->first->next, IN_ITERABLE);
    idem_scope *inner = idem_scope_new(scope->unit, scope,
                                       node->kind == NODE_GENERATOR ? SCOPE_GENERATOR : SCOPE_INLINE, node);
    if (!inner)
        return;
    inner->yields = true;
    context &= IN_ITERABLE;

    /* Targets come first, so that := is refused for the variable of a later clause too. */
    for (idem_node *clause = first_clause; clause && idem_unit_spend(scope->unit); clause = clause->next)
        visit(inner, clause->first, IN_TARGET);
    for (idem_node *clause = first_clause; clause && idem_unit_spend(scope->unit); clause = clause->next) {
        idem_node *iterable = clause->first->next;
        if (clause != first_clause)
            visit(inner, iterable, IN_ITERABLE);
        visit_siblings(inner, iterable->next, context);
        idem_fold(scope->unit, clause);
#if IDEM_FULL
        if (clause->op)
            note_wait(inner, node);
#endif
    }
    for (idem_node *element = node->first; element != first_clause; element = element->next)
        visit(inner, element, context);
    idem_scope_close(inner);
}

/* Visits the children of a statement or clause, of which those from `first` up to `end` are targets. */
static void visit_with_targets(idem_scope *scope, const idem_node *node, size_t first, size_t end)
{
    size_t index = 0;
    for (idem_node *child = node->first; child && idem_unit_spend(scope->unit); child = child->next, index++)
        visit(scope, child, index >= first && index < end ? IN_TARGET : 0);
}

/* Returns false if the node's children are simply to be visited in turn. */
static bool visit_special(idem_scope *scope, idem_node *node, unsigned context)
{
    switch (node->kind) {
    case NODE_STORE:
        bind(scope, node, context);
        return true;
    case NODE_NAME:
        use(scope, node->value);
        return true;
    case NODE_WALRUS:
        visit(scope, node->first->next, context);
        bind_walrus(scope, node->first, context);
        return true;
    case NODE_LAMBDA:
        visit_defaults(scope, node->first);
        visit_function_body(scope, node, node->first);
        return true;
    case NODE_GENERATOR:
    case NODE_LIST_COMPREHENSION:
    case NODE_SET_COMPREHENSION:
    case NODE_DICT_COMPREHENSION:
        visit_comprehension(scope, node, context);
        return true;
    case NODE_FUNCTION:
    case NODE_CLASS:
        visit_definition(scope, node);
        return true;
    case NODE_GLOBAL:
    case NODE_NONLOCAL:
        declare(scope, node);
        return true;
    case NODE_DELETE:
        visit_siblings(scope, node->first, IN_TARGET | SYMBOL_DELETED);
        return true;
    case NODE_HANDLER:
        visit_child(scope, node, 1);
        visit(scope, idem_node_child(node, 2), SYMBOL_DELETED);
        visit_child(scope, node, 0);
        return true;
    case NODE_ANNOTATED:
        visit(scope, node->first, IN_TARGET);
#if IDEM_FULL
        visit_variable_annotation(scope, node);
#endif
        visit_child(scope, node, 2);
        return true;
    case NODE_ASSIGN:
    case NODE_WITH_ITEM:
        visit_with_targets(scope, node, 1, SIZE_MAX);
        return true;
    case NODE_AUGMENTED:
    case NODE_FOR:
        visit_with_targets(scope, node, 0, 1);
        return true;
    case NODE_CHAIN:
        visit_siblings(scope, node->first, context & IN_ITERABLE);
        return true;
#if IDEM_FULL
    case NODE_TYPE_ALIAS:
        visit_type_alias(scope, node);
        return true;
#endif
    default:
        return node_is_leaf(node);
    }
}

static void visit(idem_scope *scope, idem_node *node, unsigned context)
{
    if (!node || !idem_unit_descend(scope->unit))
        return;
    if (node->kind == NODE_COMPARE)
        idem_warn_of_literal_identity(scope->unit, node);
    else if (node->kind == NODE_YIELD || node->kind == NODE_YIELD_FROM)
        note_yield(scope, node);
#if IDEM_FULL
    else if (node->kind == NODE_AWAIT || ((node->kind == NODE_FOR || node->kind == NODE_WITH) && node->op))
        note_wait(scope, node);
#endif
    if (!visit_special(scope, node, context)) {
        for (idem_node *child = node->first; child && idem_unit_spend(scope->unit); child = child->next)
            visit(scope, child, context);
    }
    if (!(context & IN_TARGET))
        idem_fold(scope->unit, node);
}

void idem_analyse(idem_scope *scope, idem_node *node)
{
    visit(scope, node, 0);
}

#endif
