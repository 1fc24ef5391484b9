/* The dispatch over statements, and the simple ones: imports, raise, assert and expressions. */
#include "compiler/generate.h"

#if !IDEM_TINY

#include "object/containers/sequence.h"
#include "object/numbers/int.h"
#include "object/text/str.h"

static NOINLINE void emit_import(idem_emitter *emitter, const idem_node *statement)
{
    for (const idem_node *alias = statement->first; alias && idem_unit_spend(emitter->unit);
         alias = alias->next) {
        idem_register module =
            idem_push_constant(emitter, idem_scope_mangle(emitter->scope, alias->first->value));
        idem_push_intrinsic(emitter, alias->op ? INTRINSIC_IMPORT_AS : INTRINSIC_IMPORT, module);
        idem_store(emitter, alias->first->next, module);
        emitter->top = module;
    }
}

static bool is_future_import(const idem_node *statement)
{
    return statement->kind == NODE_IMPORT_FROM && !statement->op &&
           idem_str_equals_text(statement->first->value, "__future__");
}

static bool is_future_feature(idem_value name)
{
    static const char features[] =
        "annotations\0division\0print_function\0absolute_import\0unicode_literals\0"
        "with_statement\0generator_stop\0generators\0nested_scopes\0";
    const char *feature = features;
    while (*feature && !idem_str_equals_text(name, feature))
        feature += strlen(feature) + 1;
    return *feature;
}

/* A future import is an order to the compiler. It imports nothing and binds no name. */
static void check_future_import(idem_unit *unit, const idem_node *statement)
{
    const idem_node *alias = statement->first->next;
    if (unit->past_future_imports)
        idem_unit_error(unit, statement,
                        RARE("from __future__ imports must occur at the beginning of the file"), NULL);
    do {
        idem_value name = alias ? alias->first->value : VALUE(&idem_latin1_strs['*']);
        if (!is_future_feature(name))
            idem_unit_error(unit, alias, RARE("future feature %S is not defined"), name);
    } while (alias && (alias = alias->next) && idem_unit_spend(unit));
}

static idem_value imported_names(idem_vm *vm, const idem_node *statement)
{
    const idem_node *alias = statement->first->next;
    idem_value names = idem_tuple_new(vm, NULL, alias ? idem_node_count(vm, statement) - 1 : 1);
    if (!names)
        return NULL;
    idem_value *name = tuple_items(names);
    *name = VALUE(&idem_latin1_strs['*']);
    for (; alias && names; alias = alias->next) {
        if (spend(vm, 1))
            *name++ = idem_retain(alias->first->value);
        else
            idem_replace(vm, &names, NULL);
    }
    return names;
}

static NOINLINE void emit_import_from(idem_emitter *emitter, const idem_node *statement)
{
    const idem_node *alias = statement->first->next;
    idem_register module =
        idem_push_constant(emitter, idem_scope_mangle(emitter->scope, statement->first->value));
    idem_push_taken(emitter, imported_names(emitter->unit->vm, statement));
    idem_push_constant(emitter, SMALL_INT(statement->op));
    idem_push_intrinsic(emitter, INTRINSIC_IMPORT, module);
    if (!alias) {
        if (emitter->scope->kind != SCOPE_MODULE)
            idem_unit_error(emitter->unit, statement, RARE("import * only allowed at module level"), NULL);
        idem_emit_intrinsic(emitter, INTRINSIC_IMPORT_STAR, module);
    }
    for (; alias && idem_unit_spend(emitter->unit); alias = alias->next) {
        idem_register value = alias->next ? idem_push_copy(emitter, module) : module;
        idem_push_constant(emitter, idem_scope_mangle(emitter->scope, alias->first->value));
        idem_store(emitter, alias->first->next, idem_push_intrinsic(emitter, INTRINSIC_IMPORT_FROM, value));
        emitter->top = value;
    }
}

static NOINLINE void emit_raise(idem_emitter *emitter, const idem_node *exception)
{
    if (!exception) {
        idem_emit(emitter, OP_RAISE_HANDLED);
        return;
    }
    idem_register raised = idem_operand(emitter, exception);
    if (exception->next)
        idem_emit(emitter, OP_RAISE_FROM, raised, idem_operand(emitter, exception->next));
    else
        idem_emit(emitter, OP_RAISE, raised);
}

static NOINLINE void emit_assert(idem_emitter *emitter, const idem_node *test)
{
    idem_label holds = { 0 };
    idem_register error = emitter->top;
    idem_branch(emitter, test, true, &holds);
    if (test->next)
        idem_push(emitter, test->next);
    idem_emit(emitter, OP_RAISE, idem_push_intrinsic(emitter, INTRINSIC_ASSERTION_ERROR, error));
    idem_place(emitter, &holds);
}

static NOINLINE void check_nonlocal(idem_emitter *emitter, const idem_node *statement)
{
    idem_scope *scope = emitter->scope;
    for (const idem_node *name = statement->first; name && idem_unit_spend(emitter->unit);
         name = name->next) {
        idem_value mangled = idem_scope_mangle(scope, name->value);
        if (idem_scope_find_owner(scope->parent, mangled))
            idem_free_variable(emitter, mangled);
        else
            idem_unit_error(emitter->unit, statement, "no binding for nonlocal %R found", mangled);
    }
}

static void emit_expression_statement(idem_emitter *emitter, const idem_node *expression)
{
    if (emitter->unit->displays_values && emitter->scope->kind == SCOPE_MODULE)
        idem_emit_intrinsic(emitter, INTRINSIC_DISPLAY, idem_push(emitter, expression));
    else if (expression->kind != NODE_CONSTANT)
        idem_emit(emitter, OP_CLEAR, idem_push(emitter, expression));
}

static void emit_arm(idem_emitter *emitter, const idem_node *suite, idem_register target UNUSED)
{
    idem_emit_suite(emitter, suite);
}

static void dispatch(idem_emitter *emitter, const idem_node *statement)
{
    switch (statement->kind) {
    case NODE_PASS:
    case NODE_GLOBAL:
        break;
    case NODE_NONLOCAL:
        check_nonlocal(emitter, statement);
        break;
    case NODE_BREAK:
    case NODE_CONTINUE:
    case NODE_RETURN:
        idem_emit_exit(emitter, statement);
        break;
    case NODE_RAISE:
        emit_raise(emitter, statement->first);
        break;
    case NODE_ASSERT:
        emit_assert(emitter, statement->first);
        break;
    case NODE_DELETE:
    case NODE_ASSIGN:
    case NODE_AUGMENTED:
    case NODE_ANNOTATED:
        idem_emit_assignment(emitter, statement);
        break;
    case NODE_IMPORT:
        emit_import(emitter, statement);
        break;
    case NODE_IMPORT_FROM:
        emit_import_from(emitter, statement);
        break;
    case NODE_IF:
        idem_emit_choice(emitter, statement, emit_arm, NO_REGISTER);
        break;
    case NODE_WHILE:
        idem_emit_while(emitter, statement);
        break;
    case NODE_FOR:
        idem_emit_for(emitter, statement);
        break;
    case NODE_WITH:
        idem_emit_with(emitter, statement);
        break;
    case NODE_TRY:
        idem_emit_try(emitter, statement);
        break;
#if IDEM_FULL
    case NODE_MATCH:
        idem_emit_match(emitter, statement);
        break;
    case NODE_TYPE_ALIAS:
#endif
    case NODE_FUNCTION:
    case NODE_CLASS:
        idem_emit_definition(emitter, statement);
        break;
    default:
        emit_expression_statement(emitter, statement);
        break;
    }
}

void idem_emit_statement(idem_emitter *emitter, const idem_node *statement)
{
    idem_unit *unit = emitter->unit;
    if (!idem_unit_descend(unit))
        return;
    unit->statement = *statement;
    if (is_future_import(statement)) {
        check_future_import(unit, statement);
        return;
    }
    if (statement->kind != NODE_CONSTANT)
        unit->past_future_imports = true;
    idem_register top = emitter->top;
    idem_set_line(emitter, statement);
    dispatch(emitter, statement);
    emitter->top = top;
}

void idem_emit_suite(idem_emitter *emitter, const idem_node *suite)
{
    if (!suite)
        return;
    emitter->nesting++;
    for (const idem_node *statement = suite->first; statement && idem_unit_spend(emitter->unit);
         statement = statement->next)
        idem_emit_statement(emitter, statement);
    emitter->nesting--;
}

#endif
