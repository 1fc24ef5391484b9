/* What describes code without running with it: docstrings, annotations and type parameters.
 *
 * Annotations, bounds and the values of aliases are evaluated on demand, each by a hidden function. */
#include "compiler/generate.h"

#if IDEM_FULL

#include "object/containers/sequence.h"
#include "object/numbers/int.h"
#include "object/operations.h"
#include "object/text/str.h"
#include "object/text/writer.h"

static size_t leading_spaces(idem_vm *vm, const char *line)
{
    size_t count = 0;
    while (line[count] == ' ' && carry_on_at(vm, count))
        count++;
    return count;
}

/* The start of the line after this one, or `end`, which is also what an abort gives. */
static const char *next_line(idem_vm *vm, const char *line, const char *end)
{
    if (!idem_carry_on(vm, 2))
        return end;
    for (size_t i = 0; line + i < end && carry_on_at(vm, i); i++)
        if (line[i] == '\n')
            return line + i + 1;
    return end;
}

/* Strips the first line of its leading spaces, and the others of the margin that those with text share. */
static idem_value remove_margin(idem_vm *vm, idem_value text)
{
    const char *start = str_data(text), *end = start + str_size(text);
    size_t margin = SIZE_MAX;
    for (const char *line = next_line(vm, start, end); line < end; line = next_line(vm, line, end)) {
        size_t spaces = leading_spaces(vm, line);
        if (line + spaces < end && line[spaces] != '\n' && spaces < margin)
            margin = spaces;
    }
    if (margin == SIZE_MAX)
        margin = 0;

    idem_writer out;
    idem_writer_init(&out, vm);
    for (const char *line = start; line < end; line = next_line(vm, line, end)) {
        size_t spaces = leading_spaces(vm, line),
               skipped = line == start || spaces < margin ? spaces : margin;
        idem_write(&out, line + skipped, (size_t)(next_line(vm, line, end) - line) - skipped);
    }
    return idem_writer_finish_str(&out);
}

idem_value idem_docstring(idem_unit *unit, const idem_node *statement)
{
    if (unit->failed || statement->kind != NODE_CONSTANT || !is_str(statement->value))
        return NULL;
    idem_value text = statement->value;
    text = idem_obj_call_method(unit->vm, text, NAME(expandtabs), NULL, 0);
    idem_value docstring = idem_unit_merge(unit, text ? remove_margin(unit->vm, text) : NULL);
    idem_release(unit->vm, text);
    return docstring;
}

/* In an annotation or a default, *Ts stands for the one item that Ts gives. */
static idem_register push_type_expression(idem_emitter *emitter, const idem_node *expression)
{
    if (expression->kind != NODE_STARRED)
        return idem_push(emitter, expression);
    return idem_push_unpacked(emitter, idem_push(emitter, expression->first), 1, SIZE_MAX);
}

/* Starts __annotate__(format), whose first temporary is the dict that it will return. Takes the scope. */
static idem_emitter *begin_annotate(idem_emitter *parent, idem_scope *scope)
{
    idem_emitter *emitter = idem_emitter_begin(parent, scope, NAME(__annotate__));
    if (!emitter)
        return NULL;
    emitter->code.positional_count = emitter->code.positional_only_count = 1;
    idem_register format = idem_new_local(emitter, NAME(format));
    idem_push_intrinsic(emitter, INTRINSIC_BEGIN_ANNOTATIONS, idem_push_copy(emitter, format));
    return emitter;
}

static void add_annotation(idem_emitter *emitter, idem_value name, const idem_node *annotation)
{
    if (!annotation)
        return;
    idem_register key = idem_push_constant(emitter, idem_scope_mangle(emitter->scope, name));
    idem_emit(emitter, OP_DICT_SET, FIRST_TEMPORARY, key, push_type_expression(emitter, annotation));
    emitter->top = key;
}

static void add_parameter_annotations(idem_emitter *emitter, const idem_node *parameters, bool ordinary)
{
    for (const idem_node *parameter = parameters->first; parameter && idem_unit_spend(emitter->unit);
         parameter = parameter->next) {
        if ((parameter->op == PARAMETER_ORDINARY) == ordinary)
            add_annotation(emitter, parameter->first->value, idem_node_child(parameter, 2));
    }
}

bool idem_push_signature_annotations(idem_emitter *emitter, const idem_node *function)
{
    if (!keeps_descriptions(emitter->unit) || !idem_is_annotated(emitter->unit, function))
        return false;
    const idem_node *parameters = function->first->next;
    idem_emitter *inner =
        begin_annotate(emitter, idem_scope_claim(emitter->unit, SCOPE_ANNOTATION, parameters));
    if (inner) {
        /* CPython lists the ordinary parameters before the positional-only ones. */
        add_parameter_annotations(inner, parameters, true);
        add_parameter_annotations(inner, parameters, false);
        add_annotation(inner, NAME(return ), idem_node_child(function, 5));
        idem_emit(inner, OP_RETURN, FIRST_TEMPORARY);
    }
    idem_push_function(emitter, inner);
    return true;
}

void idem_open_variable_annotations(idem_emitter *emitter)
{
    idem_unit *unit = emitter->unit;
    if (!emitter->scope->has_annotations || emitter->annotate)
        return;
    idem_scope_new(unit, emitter->scope, SCOPE_ANNOTATION, NULL);
    emitter->annotate = begin_annotate(emitter, idem_scope_claim(unit, SCOPE_ANNOTATION, NULL));
    if (!emitter->annotate || emitter->scope->kind != SCOPE_MODULE || !emitter->reachable)
        return;

    /* A module can be asked for its annotations while it runs, so it makes the function now. An empty list,
     * which no other constant can equal, keeps a place for the code. */
    idem_value placeholder = idem_list_new(unit->vm, NULL, 0);
    idem_unit_check(unit, placeholder);
    idem_emit(emitter, OP_MAKE_FUNCTION, emitter->top, placeholder);
    idem_emit(emitter, OP_STORE_NAME, emitter->top, NAME(__annotate__));
    idem_release(unit->vm, placeholder);
    emitter->annotate_constant_end = (uint32_t)table_count(&emitter->constants);
}

void idem_close_variable_annotations(idem_emitter *emitter)
{
    if (!emitter->annotate)
        return;
    idem_emit(emitter->annotate, OP_RETURN, FIRST_TEMPORARY);
    if (emitter->scope->kind == SCOPE_CLASS) {
        idem_emit(emitter, OP_STORE_NAME, idem_push_function(emitter, emitter->annotate),
                  NAME(__annotate_func__));
        emitter->top--;
        return;
    }
    idem_vm *vm = emitter->unit->vm;
    idem_value code = idem_emitter_finish(emitter->annotate);
    if (code && emitter->annotate_constant_end)
        idem_replace(vm, &table_values(&emitter->constants)[emitter->annotate_constant_end - 1], code);
    else
        idem_release(vm, code);
}

/* An annotation inside a compound statement counts only if it was reached. The namespace notes which were. */
static void skip_unless_reached(idem_emitter *emitter, const idem_node *statement, idem_label *skipped)
{
    idem_emitter *annotate = emitter->annotate;
    idem_value number = idem_int_new(emitter->unit->vm, (int32_t)statement->start);
    idem_emit_intrinsic(emitter, INTRINSIC_NOTE_ANNOTATION, idem_push_taken(emitter, idem_retain(number)));
    idem_register first = idem_push_taken(annotate, number);
    if (emitter->scope->kind == SCOPE_CLASS)
        idem_load_variable(annotate, NAME(__classdict__), idem_reserve(annotate));
    idem_emit(annotate, OP_JUMP_IF_FALSE,
              idem_push_intrinsic(annotate, INTRINSIC_ANNOTATION_WAS_NOTED, first), skipped);
    annotate->top = first;
}

static void defer_annotation(idem_emitter *emitter, const idem_node *statement)
{
    const idem_node *annotation = statement->first->next;
    idem_scope *scope = idem_scope_claim(emitter->unit, SCOPE_ANNOTATION, annotation);
    if (!scope)
        return;
    idem_emitter *annotate = emitter->annotate;
    idem_scope *own_scope = annotate->scope;
    idem_label skipped = { 0 };
    annotate->scope = scope;
    annotate->line = emitter->line;
    if (emitter->nesting)
        skip_unless_reached(emitter, statement, &skipped);
    add_annotation(annotate, statement->first->value, annotation);
    idem_place(annotate, &skipped);
    annotate->scope = own_scope;
    idem_scope_free(scope);
}

void idem_emit_variable_annotation(idem_emitter *emitter, const idem_node *statement)
{
    const idem_scope *scope = emitter->scope;
    if (idem_defers_annotation(scope, statement)) {
        defer_annotation(emitter, statement);
    } else if (keeps_descriptions(emitter->unit) && statement->op && scope->kind <= SCOPE_CLASS) {
        idem_register name = idem_push_constant(emitter, idem_scope_mangle(scope, statement->first->value));
        idem_push(emitter, statement->first->next);
        idem_emit_intrinsic(emitter, INTRINSIC_STORE_ANNOTATION, name);
    }
}

idem_register idem_push_lazy(idem_emitter *emitter, const idem_node *expression, idem_value name)
{
    if (!expression)
        return idem_push_constant(emitter, NONE);
    idem_emitter *inner =
        idem_emitter_begin(emitter, idem_scope_claim(emitter->unit, SCOPE_ANNOTATION, expression), name);
    if (inner)
        idem_emit(inner, OP_RETURN, push_type_expression(inner, expression));
    return idem_push_function(emitter, inner);
}

static bool is_written_as_tuple(const idem_node *node)
{
    return node->kind == NODE_TUPLE || (node->kind == NODE_CONSTANT && kind_of(node->value) == KIND_TUPLE);
}

static void define_type_parameter(idem_emitter *emitter, const idem_node *parameter)
{
    const idem_node *bound = idem_node_child(parameter, 2);
    idem_value name = parameter->first->value;
    int kind = bound && is_written_as_tuple(bound) ? TYPE_PARAMETER_CONSTRAINED : parameter->op;
    idem_register first = idem_push_constant(emitter, name);
    idem_push_constant(emitter, SMALL_INT(kind));
    idem_push_lazy(emitter, bound, name);
    idem_push_lazy(emitter, idem_node_child(parameter, 1), name);
    idem_store(emitter, parameter->first, idem_push_intrinsic(emitter, INTRINSIC_TYPE_PARAMETER, first));
    emitter->top = first;
}

idem_register idem_push_type_parameters(idem_emitter *emitter, const idem_node *parameters)
{
    idem_register first = emitter->top;
    for (const idem_node *parameter = parameters->first; parameter && idem_unit_spend(emitter->unit);
         parameter = parameter->next) {
        /* Not by name: a class may have a variable that hides its parameter. */
        idem_scope *owner = emitter->scope->kind == SCOPE_CLASS ? emitter->scope->parent : emitter->scope;
        idem_value name = idem_scope_mangle(owner, parameter->first->value);
        if (owner == emitter->scope)
            idem_load_variable(emitter, name, idem_reserve(emitter));
        else
            idem_emit(emitter, OP_LOAD_FREE, idem_reserve(emitter), idem_free_variable(emitter, name));
    }
    return idem_push_built(emitter, OP_BUILD_TUPLE, first);
}

idem_emitter *idem_begin_type_parameters(idem_emitter *parent, const idem_node *parameters, idem_value name)
{
    idem_unit *unit = parent->unit;
    if (unit->failed)
        return NULL;
    name = idem_unit_keep_name(unit, idem_str_format(unit->vm, "<generic parameters of %S>", name));
    idem_emitter *emitter =
        idem_emitter_begin(parent, idem_scope_claim(unit, SCOPE_ANNOTATION, parameters), name);
    if (!emitter)
        return NULL;
    idem_emit_prologue(emitter);
    bool has_default = false;
    for (const idem_node *parameter = parameters->first; parameter && idem_unit_spend(unit);
         parameter = parameter->next) {
        if (has_default && !idem_node_child(parameter, 1))
            idem_unit_error(unit, parameter, "non-default type parameter %R follows default type parameter",
                            parameter->first->value);
        has_default = idem_node_child(parameter, 1);
        define_type_parameter(emitter, parameter);
    }
    idem_push_type_parameters(emitter, parameters);
    return emitter;
}

#endif
