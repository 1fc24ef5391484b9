/* The start and the end of a code object: from an empty emitter to one block laid out as
 * object/functions/code.h says.
 */
#include "compiler/emitter.h"

#if !IDEM_TINY

#include "memory/heap.h"
#include "object/containers/sequence_shared.h"
#include "object/text/writer.h"

/* Whether a `global` statement takes the name out of the path of the definitions around it. */
static bool is_declared_global(const idem_scope *scope, idem_value name)
{
    const idem_symbol *symbol = idem_scope_find(scope, idem_scope_mangle(scope, name));
    return symbol && (symbol->flags & SYMBOL_GLOBAL);
}

static idem_value qualify(const idem_scope *scope, idem_value name)
{
    do
        scope = scope->parent;
    while (scope && (scope->kind == SCOPE_INLINE || scope->kind == SCOPE_ANNOTATION));
    if (!scope || scope->kind == SCOPE_MODULE || is_declared_global(scope, name))
        return idem_retain(name);
    return idem_str_format(scope->unit->vm, "%S.%s%S", scope->emitter->code.qualified_name,
                           scope->kind == SCOPE_FUNCTION ? "<locals>." : "", name);
}

static uint16_t flags_of(const idem_scope *scope)
{
    if (scope->kind < SCOPE_FUNCTION)
        return 0;
    if (IDEM_FULL && scope->is_async)
        return CODE_FUNCTION | (scope->yields ? CODE_ASYNC_GENERATOR : CODE_COROUTINE);
    return CODE_FUNCTION | (scope->yields ? CODE_GENERATOR : 0);
}

idem_emitter *idem_emitter_begin(idem_emitter *parent, idem_scope *scope, idem_value name)
{
    if (!scope)
        return NULL;
    idem_unit *unit = scope->unit;
    idem_emitter *emitter = unit->failed ? NULL : idem_raw_new(unit->vm, sizeof *emitter);
    if (!idem_unit_check(unit, emitter)) {
        idem_scope_free(scope);
        return NULL;
    }
    memset(emitter, 0, sizeof *emitter);
    scope->emitter = emitter;
    emitter->unit = unit;
    emitter->parent = parent;
    emitter->scope = scope;
    emitter->reachable = true;
    emitter->top = FIRST_TEMPORARY;
    emitter->maybe_unbound = ~(idem_local_set)0;
    emitter->line = emitter->noted_line = emitter->code.first_line = parent ? parent->line : 1;
    emitter->code.flags = flags_of(scope);
    emitter->code.name = idem_retain(name);
    emitter->code.qualified_name = qualify(scope, name);
    if (scope->kind < SCOPE_FUNCTION) {
        emitter->code.positional_count = 1;
        idem_new_local(emitter, idem_unit_name(unit, ".namespace"));
    }
    if (idem_unit_check(unit, emitter->code.qualified_name))
        return emitter;
    idem_emitter_finish(emitter);
    return NULL;
}

static uint8_t final_register(const idem_emitter *emitter, uint8_t encoded)
{
    uint8_t locals = emitter->code.local_count;
    return encoded < locals ? encoded : (uint8_t)(locals + UINT8_MAX - encoded);
}

static void renumber_temporaries(idem_emitter *emitter)
{
    uint8_t *cursor = emitter->bytecode.data, *end = cursor + emitter->bytecode.size;
    while (cursor < end && idem_unit_spend(emitter->unit)) {
        const char *first = idem_opcode_formats[*cursor++];
        for (const char *format = first; format < first + MAX_OPERANDS && *format; format++, cursor++) {
            if (*format == 'k' || *format == 'n' || *format == 'j')
                cursor++;
            else if (*format != 'b')
                *cursor = final_register(emitter, *cursor);
        }
    }
    idem_handler *handlers = (idem_handler *)(void *)emitter->handlers.data;
    for (size_t i = 0; i < emitter->code.handler_count && idem_unit_spend(emitter->unit); i++)
        handlers[i].reg = final_register(emitter, handlers[i].reg);
}

/* Appends, after the instructions, where the parent has each cell. One that it lacks becomes its free
 * variable. */
static void append_captures(idem_emitter *emitter)
{
    idem_emitter *parent = emitter->parent;
    for (size_t i = 0; i < table_count(&emitter->free_names); i++) {
        uint8_t *capture = idem_vector_extend(emitter->unit, &emitter->bytecode, 2);
        if (!capture)
            return;
        idem_value name = table_values(&emitter->free_names)[i];
        const idem_scope *owner = idem_scope_find_owner(parent->scope, name);
        const idem_symbol *own = owner && owner->emitter == parent ? idem_scope_find(owner, name) : NULL;
        capture[0] = own ? CAPTURE_REGISTER : CAPTURE_FREE;
        capture[1] = own ? own->reg : (uint8_t)idem_free_variable(parent, name);
    }
}

unsigned idem_free_variable(idem_emitter *emitter, idem_value name)
{
    int number = idem_table_add(emitter->unit, &emitter->free_names, name);
    if (number >= UINT8_MAX)
        idem_unit_exceed_limit(emitter->unit, "255 free variables");
    return (unsigned)number;
}

static void fill_in_counts(idem_emitter *emitter)
{
    idem_code *code = &emitter->code;
    code->bytecode_size = emitter->bytecode.size;
    code->lines_size = emitter->lines.size;
    code->name_count = (uint16_t)table_count(&emitter->names);
    code->constant_count = (uint16_t)table_count(&emitter->constants);
    code->handler_count = (uint16_t)(emitter->handlers.size / sizeof(idem_handler));
    code->free_count = (uint8_t)table_count(&emitter->free_names);
    code->register_count = code->local_count + emitter->temporary_count;
    if (!code->register_count)
        code->register_count = 1;
    bool is_simple = !code->keyword_only_count && !(code->flags & (CODE_VAR_POSITIONAL | CODE_VAR_KEYWORD));
    code->simple_arity = is_simple ? code->positional_count : NOT_SIMPLE;
}

static idem_value assemble(idem_emitter *emitter)
{
    idem_vm *vm = emitter->unit->vm;
    fill_in_counts(emitter);
    renumber_temporaries(emitter);
    append_captures(emitter);
    idem_vector *parts[] = { &emitter->names.values, &emitter->constants.values,
                             &emitter->local_names,  &emitter->free_names.values,
                             &emitter->handlers,     &emitter->bytecode,
                             &emitter->lines };
    size_t size = sizeof(idem_code);
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        size += parts[i]->size;
    idem_code *code = emitter->unit->failed ? NULL : idem_heap_new(vm, KIND_CODE, size);
    if (!idem_unit_check(emitter->unit, code))
        return NULL;

    emitter->code.head = code->head;
    *code = emitter->code;
    idem_value *names = (idem_value *)(code + 1);
    code->constants = names + code->name_count;
    uint8_t *cursor = (uint8_t *)names;
    bool is_whole = true;
    for (size_t i = 0; i < COUNT_OF(parts); cursor += parts[i++]->size) {
        if (parts[i] == &emitter->bytecode)
            code->bytecode = cursor;
        is_whole = is_whole && idem_try_move(vm, cursor, parts[i]->data, parts[i]->size);
    }
    if (!is_whole || !idem_reverse_values(vm, names, code->name_count)) {
        idem_heap_free(vm, code, size);
        idem_unit_check(emitter->unit, idem_give_up(vm));
        return NULL;
    }
    /* Only now does the code own the references. */
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        parts[i]->size = 0;
    idem_retain(code->name);
    idem_retain(code->qualified_name);
    code->filename = idem_retain(emitter->unit->parser.filename);
    return VALUE(code);
}

idem_value idem_emitter_finish(idem_emitter *emitter)
{
    idem_vm *vm = emitter->unit->vm;
    idem_value code = emitter->unit->failed ? NULL : assemble(emitter);
    idem_release(vm, emitter->code.name);
    idem_release(vm, emitter->code.qualified_name);
    idem_release_all(vm, (idem_value *)(void *)emitter->local_names.data,
                     emitter->local_names.size / sizeof(idem_value));
    idem_vector_free(vm, &emitter->local_names);
    idem_vector_free(vm, &emitter->bytecode);
    idem_vector_free(vm, &emitter->handlers);
    idem_vector_free(vm, &emitter->lines);
    idem_table_free(vm, &emitter->constants);
    idem_table_free(vm, &emitter->names);
    idem_table_free(vm, &emitter->free_names);
    idem_scope_free(emitter->scope);
    idem_raw_free(vm, emitter, sizeof *emitter);
    return code;
}

idem_register idem_push_function(idem_emitter *parent, idem_emitter *emitter)
{
    idem_value code = emitter ? idem_emitter_finish(emitter) : NULL;
    idem_emit(parent, OP_MAKE_FUNCTION, parent->top, code);
    idem_release(parent->unit->vm, code);
    return idem_reserve(parent);
}

#endif
