/* def, lambda, class and type statements, and the bodies of modules and classes.
 *
 * What a new function needs (decorators, defaults, annotations) is pushed first, in the order in which it is
 * evaluated. The function then goes on top, and is combined with each of those in turn. */
#include "compiler/generate.h"

#if !IDEM_TINY

static bool is_keyword_only(const idem_node *parameter)
{
    return parameter->op == PARAMETER_KEYWORD_ONLY;
}

/* Pushes the tuple of positional defaults or the dict of keyword-only ones, unless that would be empty. */
static bool push_defaults(idem_emitter *emitter, const idem_node *parameters, bool keyword_only)
{
    idem_register first = emitter->top;
    for (const idem_node *parameter = parameters->first; parameter && idem_unit_spend(emitter->unit);
         parameter = parameter->next) {
        const idem_node *value = idem_node_child(parameter, 1);
        if (!value || is_keyword_only(parameter) != keyword_only)
            continue;
        if (keyword_only)
            idem_push_constant(emitter, idem_scope_mangle(emitter->scope, parameter->first->value));
        idem_push(emitter, value);
    }
    if (emitter->top == first)
        return false;
    idem_push_built(emitter, keyword_only ? OP_BUILD_DICT : OP_BUILD_TUPLE, first);
    return true;
}

/* Gives the function on top the value that is below it. */
static void set_detail(idem_emitter *emitter, idem_intrinsic_id setter)
{
    idem_push_intrinsic(emitter, setter, emitter->top - 2);
}

/* Declares the parameters of one kind, and returns how many there are. */
static uint8_t declare_parameters(idem_emitter *emitter, const idem_node *parameters,
                                  idem_parameter_kind kind)
{
    uint8_t before = emitter->code.local_count;
    for (const idem_node *parameter = parameters->first; parameter && idem_unit_spend(emitter->unit);
         parameter = parameter->next) {
        if (parameter->op == kind)
            idem_declare_parameter(emitter, parameter->first->value);
    }
    return emitter->code.local_count - before;
}

static NOINLINE void declare_signature(idem_emitter *emitter, const idem_node *parameters)
{
    idem_code *code = &emitter->code;
    code->positional_only_count = declare_parameters(emitter, parameters, PARAMETER_POSITIONAL_ONLY);
    declare_parameters(emitter, parameters, PARAMETER_ORDINARY);
    code->positional_count = code->local_count;
    code->keyword_only_count = declare_parameters(emitter, parameters, PARAMETER_KEYWORD_ONLY);
    if (declare_parameters(emitter, parameters, PARAMETER_STAR))
        code->flags |= CODE_VAR_POSITIONAL;
    if (declare_parameters(emitter, parameters, PARAMETER_DOUBLE_STAR))
        code->flags |= CODE_VAR_KEYWORD;
}

/* The statement's docstring, merged; NULL if it is none, or if docstrings are not kept. */
static idem_value kept_docstring(idem_unit *unit UNUSED, const idem_node *statement UNUSED)
{
#if IDEM_FULL
    if (keeps_descriptions(unit))
        return idem_docstring(unit, statement);
#endif
    return NULL;
}

static void emit_function_suite(idem_emitter *emitter, const idem_node *suite)
{
    idem_value docstring = kept_docstring(emitter->unit, suite->first);
    if (docstring) {
        idem_table_append(emitter->unit, &emitter->constants, docstring);
        idem_release(emitter->unit->vm, docstring);
        emitter->code.flags |= CODE_HAS_DOCSTRING;
    }
    idem_emit_suite(emitter, suite);
}

/* Pushes the bare function of a FUNCTION or LAMBDA. */
static void push_function_body(idem_emitter *emitter, const idem_node *node, const idem_node *parameters)
{
    idem_unit *unit = emitter->unit;
    bool is_lambda = node->kind == NODE_LAMBDA;
    idem_emitter *inner =
        idem_emitter_begin(emitter, idem_scope_claim(unit, SCOPE_FUNCTION, node),
                           is_lambda ? idem_unit_name(unit, "<lambda>") : node->first->value);
    if (inner) {
        declare_signature(inner, parameters);
        idem_emit_prologue(inner);
        if (!is_lambda)
            emit_function_suite(inner, parameters->next);
        idem_emit_return(inner, is_lambda ? parameters->next : NULL);
    }
    idem_push_function(emitter, inner);
}

/* Makes __class__ or __classdict__ a cell, if it is captured and is not one yet. A top-level class learns of
 * that only as it reads its statements. Returns the register, or NO_REGISTER. */
static idem_register class_cell(idem_emitter *emitter, idem_value name)
{
    idem_symbol *symbol = idem_scope_find(emitter->scope, name);
    if (emitter->scope->kind != SCOPE_CLASS || !symbol || !(symbol->flags & SYMBOL_CAPTURED))
        return NO_REGISTER;
    if (symbol->reg == NO_REGISTER) {
        symbol->reg = (uint8_t)idem_new_local(emitter, name);
        if (IDEM_FULL && name != NAME(__class__))
            idem_emit(emitter, OP_COPY, symbol->reg, NAMESPACE_REGISTER);
        idem_emit(emitter, OP_MAKE_CELL, symbol->reg);
    }
    return symbol->reg;
}

static void store_in_namespace(idem_emitter *emitter, idem_value name, idem_register source)
{
    idem_emit(emitter, OP_STORE_NAME, source, name);
    emitter->top = source;
}

static void emit_namespace_statement(idem_emitter *emitter, const idem_node *statement, bool is_first)
{
    idem_unit *unit = emitter->unit;
    bool may_document = is_first && !(unit->displays_values && emitter->scope->kind == SCOPE_MODULE);
    idem_value docstring = may_document ? kept_docstring(unit, statement) : NULL;
    if (docstring)
        store_in_namespace(emitter, NAME(__doc__), idem_push_taken(emitter, docstring));
    class_cell(emitter, NAME(__class__));
#if IDEM_FULL
    class_cell(emitter, NAME(__classdict__));
    idem_open_variable_annotations(emitter);
#endif
    idem_emit_statement(emitter, statement);
}

/* Only one statement's tree exists at a time. */
static void emit_statements_from_parser(idem_emitter *emitter)
{
    idem_unit *unit = emitter->unit;
    size_t mark = unit->parser.arena.count;
    for (bool is_first = true; !unit->failed; is_first = false) {
        idem_node *statement;
        if (!idem_unit_check(unit, idem_parse_statement(&unit->parser, &statement)) || !statement)
            return;
        idem_analyse(emitter->scope, statement);
        emit_namespace_statement(emitter, statement, is_first);
        idem_arena_rewind(unit->vm, &unit->parser.arena, mark);
    }
}

void idem_emit_namespace_body(idem_emitter *emitter, const idem_node *suite)
{
    if (suite) {
        for (const idem_node *statement = suite->first; statement && idem_unit_spend(emitter->unit);
             statement = statement->next)
            emit_namespace_statement(emitter, statement, statement == suite->first);
    } else {
        emit_statements_from_parser(emitter);
    }
#if IDEM_FULL
    idem_close_variable_annotations(emitter);
#endif
}

static NOINLINE void emit_class_header(idem_emitter *emitter, const idem_node *definition UNUSED)
{
    idem_emit(emitter, OP_LOAD_NAME, emitter->top, NAME(__name__));
    store_in_namespace(emitter, NAME(__module__), emitter->top);
    store_in_namespace(emitter, NAME(__qualname__),
                       idem_push_constant(emitter, emitter->code.qualified_name));
#if IDEM_FULL
    const idem_node *type_parameters = idem_node_child(definition, 4);
    if (type_parameters) {
        store_in_namespace(emitter, NAME(__type_params__),
                           idem_push_type_parameters(emitter, type_parameters));
        store_in_namespace(emitter, NAME(__class_getitem__),
                           idem_push_intrinsic(emitter, INTRINSIC_GENERIC_SUBSCRIPT, emitter->top));
    }
#endif
}

static NOINLINE void emit_class_result(idem_emitter *emitter)
{
#if IDEM_FULL
    idem_register namespace_cell = class_cell(emitter, NAME(__classdict__));
    if (namespace_cell != NO_REGISTER)
        idem_emit(emitter, OP_STORE_NAME, namespace_cell, NAME(__classdictcell__));
#endif
    idem_register cell = class_cell(emitter, NAME(__class__));
    if (cell != NO_REGISTER)
        idem_emit(emitter, OP_RETURN, cell);
    else
        idem_emit_return(emitter, NULL);
}

static void push_class(idem_emitter *emitter, const idem_node *definition)
{
    const idem_node *bases = definition->first->next;
    idem_value name = definition->first->value;
    idem_register builder = idem_push_intrinsic(emitter, INTRINSIC_CLASS_BUILDER, emitter->top);
    idem_emitter *inner =
        idem_emitter_begin(emitter, idem_scope_claim(emitter->unit, SCOPE_CLASS, definition), name);
    if (inner) {
        emit_class_header(inner, definition);
        idem_emit_namespace_body(inner, definition->op ? NULL : bases->next);
        emit_class_result(inner);
    }
    idem_push_function(emitter, inner);
    idem_push_constant(emitter, name);
    idem_emit_call(emitter, bases, builder, false, builder);
    idem_reserve(emitter);
}

#if IDEM_FULL

static void push_type_alias(idem_emitter *emitter, const idem_node *statement, idem_register first)
{
    idem_push_constant(emitter, statement->first->value);
    idem_push_lazy(emitter, statement->first->next, statement->first->value);
    idem_push_intrinsic(emitter, INTRINSIC_TYPE_ALIAS, first);
}

static void push_annotated_function(idem_emitter *emitter, const idem_node *definition)
{
    bool is_annotated = idem_push_signature_annotations(emitter, definition);
    push_function_body(emitter, definition, definition->first->next);
    if (is_annotated)
        set_detail(emitter, INTRINSIC_SET_ANNOTATE);
}

/* Pushes what a definition defines, before defaults and decorators. With type parameters, that is the result
 * of a hidden function which makes those first. */
static void push_defined_object(idem_emitter *outer, const idem_node *definition)
{
    const idem_node *type_parameters =
        idem_node_child(definition, definition->kind == NODE_TYPE_ALIAS ? 2 : 4);
    idem_emitter *emitter = type_parameters
                                ? idem_begin_type_parameters(outer, type_parameters, definition->first->value)
                                : outer;
    if (!emitter) {
        idem_reserve(outer);
        return;
    }
    if (definition->kind == NODE_TYPE_ALIAS)
        push_type_alias(emitter, definition, emitter->top - (type_parameters != NULL));
    else if (definition->kind == NODE_CLASS)
        push_class(emitter, definition);
    else
        push_annotated_function(emitter, definition);
    if (!type_parameters)
        return;
    if (definition->kind == NODE_FUNCTION)
        set_detail(emitter, INTRINSIC_SET_TYPE_PARAMETERS);
    idem_emit(emitter, OP_RETURN, emitter->top - 1);
    idem_register function = idem_push_function(outer, emitter);
    idem_emit(outer, OP_CALL, function, function, 0);
}

#else

static void push_defined_object(idem_emitter *emitter, const idem_node *definition)
{
    if (definition->kind == NODE_CLASS)
        push_class(emitter, definition);
    else
        push_function_body(emitter, definition, definition->first->next);
}

#endif

static void push_function_with_defaults(idem_emitter *emitter, const idem_node *node,
                                        const idem_node *parameters)
{
    bool has_defaults = push_defaults(emitter, parameters, false);
    bool has_keyword_defaults = push_defaults(emitter, parameters, true);
    if (node->kind == NODE_LAMBDA)
        push_function_body(emitter, node, parameters);
    else
        push_defined_object(emitter, node);
    if (has_keyword_defaults)
        set_detail(emitter, INTRINSIC_SET_KEYWORD_DEFAULTS);
    if (has_defaults)
        set_detail(emitter, INTRINSIC_SET_DEFAULTS);
}

idem_register idem_push_lambda(idem_emitter *emitter, const idem_node *lambda)
{
    push_function_with_defaults(emitter, lambda, lambda->first);
    return emitter->top - 1;
}

OWN_FRAME void idem_emit_definition(idem_emitter *emitter, const idem_node *definition)
{
    const idem_node *decorators = idem_node_child(definition, 3);
    idem_register first = emitter->top;
    if (decorators) {
        for (const idem_node *decorator = decorators->first; decorator && idem_unit_spend(emitter->unit);
             decorator = decorator->next)
            idem_push(emitter, decorator);
        idem_set_line(emitter, decorators->first);
    }
    if (definition->kind == NODE_FUNCTION)
        push_function_with_defaults(emitter, definition, definition->first->next);
    else
        push_defined_object(emitter, definition);
    for (idem_register decorator = emitter->top - 2; decorator >= first && !emitter->unit->failed;
         decorator--) {
        idem_set_line(emitter, idem_node_child(decorators, decorator - first));
        idem_emit(emitter, OP_CALL, decorator, decorator, 1);
    }
    idem_store(emitter, definition->first, first);
}

#endif
