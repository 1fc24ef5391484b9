/* The compiler's entry: source text to a code object. Each statement is parsed, analysed and emitted in turn.
 */
#include "compiler/compiler.h"

#if !IDEM_TINY

#include "compiler/generate.h"
#include "memory/heap.h"

static void emit_expression_unit(idem_emitter *emitter)
{
    idem_unit *unit = emitter->unit;
    idem_node *expression;
    if (!idem_unit_check(unit, idem_parse_statement(&unit->parser, &expression)))
        return;
    unit->statement = *expression;
    idem_analyse(emitter->scope, expression);
    idem_emit_return(emitter, expression);
}

static idem_value compile_unit(idem_unit *unit, idem_compile_mode mode)
{
    idem_scope_new(unit, NULL, SCOPE_MODULE, NULL);
    idem_emitter *emitter = idem_emitter_begin(NULL, idem_scope_claim(unit, SCOPE_MODULE, NULL),
                                               idem_unit_name(unit, "<module>"));
    if (!emitter)
        return NULL;
    if (mode == COMPILE_EVAL) {
        emit_expression_unit(emitter);
    } else {
        idem_emit_namespace_body(emitter, NULL);
        idem_emit_return(emitter, NULL);
    }
    return idem_emitter_finish(emitter);
}

idem_value idem_compile_with(idem_vm *vm, const char *source, size_t size, idem_value filename,
                             idem_compile_mode mode, bool keep_docstrings_and_annotations)
{
    /* On the heap, since the C stack of a small board has less to spare. */
    idem_unit *unit = idem_raw_new(vm, sizeof *unit);
    if (!unit)
        return NULL;
    memset(unit, 0, sizeof *unit);
    unit->vm = vm;
    unit->pending_end = &unit->pending_scopes;
    unit->displays_values = mode == COMPILE_SINGLE;
    unit->keeps_descriptions = keep_docstrings_and_annotations;
    idem_unit_check(unit, idem_parser_init(&unit->parser, vm, source, size, filename, mode));

    idem_value code = compile_unit(unit, mode);

    idem_scope_free_pending(unit);
    idem_table_free(vm, &unit->pool);
    idem_parser_free(&unit->parser);
    idem_raw_free(vm, unit, sizeof *unit);
    return code;
}

idem_value idem_compile(idem_vm *vm, const char *source, size_t size, idem_value filename,
                        idem_compile_mode mode)
{
#if !IDEM_FULL
    if (vm->session.compile)
        return vm->session.compile(vm, source, size, filename, mode);
#endif
    return idem_compile_with(vm, source, size, filename, mode, IDEM_FULL);
}

#endif
