/* The meaning of every instruction that stays within one frame.
 *
 * This is the general form. The dispatch loop has quick forms of the common
 * cases, and comes here for the rest; the two must agree. */
#include "vm/step.h"
#include "modules/table.h"
#include "object/classes/cache.h"
#include "object/containers/sequence.h"
#include "object/containers/set.h"
#include "object/exceptions/exception.h"
#include "object/functions/module.h"
#include "object/numbers/int.h"
#include "object/operations.h"
#include "object/text/format.h"
#include "object/text/str.h"
#include "vm/decode.h"
#include "vm/frame.h"
#include "vm/intrinsics.h"

/* Outcomes of an instruction that writes no register, besides NULL for an exception. */
#define GO_ON NONE
#define TAKE_JUMP TRUE_VALUE

/* Operands, by their position. One of 16 bits is always the last that is read this way. */
#define NUMBER(position) pc[1 + (position)]
#define SOURCE(position) frame->registers[NUMBER(position)]
#define CONSTANT_OPERAND(position) frame->constants[read_wide_operand(&NUMBER(position))]

static idem_value outcome(bool succeeded)
{
    return succeeded ? GO_ON : NULL;
}

static idem_value jump_if(int truth, bool wanted)
{
    return truth < 0 ? NULL : truth == wanted ? TAKE_JUMP : GO_ON;
}

static idem_value truth_value(int truth, bool wanted)
{
    return truth < 0 ? NULL : bool_value(truth == wanted);
}

static idem_value raise_undefined(idem_vm *vm, idem_value name)
{
    idem_raise(vm, &idem_undefined_name_error, "name %R is not defined", name);
    if (IDEM_FULL)
        idem_error_set(vm, &idem_undefined_name_error, FIELD_NAME, name);
    return NULL;
}

static idem_value raise_unbound(idem_vm *vm, const idem_frame *frame, size_t variable)
{
    idem_value name = code_variable_name(frame->function->code, variable);
    bool is_free = variable >= frame->local_count;

    return idem_raise(vm, is_free ? &idem_undefined_name_error : &idem_unbound_local_error,
                      "cannot access %s variable %R where it is not associated with a value%s",
                      is_free ? "free" : "local", name, is_free ? " in enclosing scope" : "");
}

/* Returns 1 and a new reference, or 0 if absent. */
static int find_in_namespace(idem_vm *vm, idem_value namespace, idem_value name, idem_value *value)
{
    if (exact_kind(namespace) == KIND_DICT)
        return (*value = idem_retain(idem_dict_get_name(vm, namespace, name))) != NULL;
    *value = idem_obj_get_item(vm, namespace, name);
    return *value ? 1 : idem_error_catch(vm, &idem_key_error) ? 0 : -1;
}

idem_value idem_vm_load_global(idem_vm *vm, idem_value globals, idem_value name)
{
    idem_value value = idem_retain(idem_cache_global(vm, globals, name));

    /* Left are a subclass's __missing__, and built-ins whose value is computed. */
    if (!value && find_in_namespace(vm, globals, name, &value) == 0 &&
        (idem_dict_get_name(vm, globals, NAME(__builtins__)) ||
         idem_obj_find_attr(vm, VALUE(&idem_builtins_module), name, &value) == 0))
        return raise_undefined(vm, name);
    return value;
}

static idem_value delete_name(idem_vm *vm, idem_value namespace, idem_value name)
{
    if (idem_obj_set_item(vm, namespace, name, NULL))
        return GO_ON;
    return idem_error_catch(vm, &idem_key_error) ? raise_undefined(vm, name) : NULL;
}

static NOINLINE idem_value access_name(idem_vm *vm, idem_frame *frame, const uint8_t *pc)
{
    idem_value *registers = frame->registers, globals = frame->function->globals, value;
    idem_value name =
        CONSTANT_OPERAND(pc[0] == OP_TRY_NAME ? 2 : pc[0] != OP_DELETE_GLOBAL && pc[0] != OP_DELETE_NAME);
    int found;

    switch (pc[0]) {
    case OP_LOAD_GLOBAL:
        return idem_vm_load_global(vm, globals, name);
    case OP_STORE_GLOBAL:
        return outcome(idem_dict_set(vm, globals, name, SOURCE(0)));
    case OP_DELETE_GLOBAL:
        return delete_name(vm, globals, name);
    case OP_LOAD_NAME:
        found = find_in_namespace(vm, registers[0], name, &value);
        return found == 0 ? idem_vm_load_global(vm, globals, name) : value;
    case OP_STORE_NAME:
        return outcome(idem_obj_set_item(vm, registers[0], name, SOURCE(0)));
    case OP_DELETE_NAME:
        return delete_name(vm, registers[0], name);
    default:
        IDEM_ASSERT(pc[0] == OP_TRY_NAME);
        found = find_in_namespace(vm, SOURCE(1), name, &value);
        if (found > 0)
            idem_replace(vm, &registers[NUMBER(0)], value);
        return jump_if(found, true);
    }
}

static NOINLINE idem_value access_cell(idem_vm *vm, idem_frame *frame, const uint8_t *pc)
{
    bool is_free = pc[0] >= OP_LOAD_FREE;
    unsigned opcode = is_free ? pc[0] - (OP_LOAD_FREE - OP_LOAD_CELL) : pc[0];
    size_t index = NUMBER(opcode != OP_DELETE_CELL);
    idem_cell *cell = (idem_cell *)(is_free ? frame->function->cells[index] : frame->registers[index]);

    if (opcode != OP_STORE_CELL && !cell->value)
        return raise_unbound(vm, frame, is_free ? frame->local_count + index : index);
    if (opcode == OP_LOAD_CELL)
        return idem_retain(cell->value);
    idem_replace(vm, &cell->value, opcode == OP_STORE_CELL ? idem_retain(SOURCE(0)) : NULL);
    return GO_ON;
}

static idem_value build_hashed(idem_vm *vm, bool is_dict, const idem_value *items, size_t count)
{
    idem_value result = is_dict ? idem_dict_new(vm, count / 2) : idem_set_new(vm, &idem_set_type, NULL);

    for (size_t i = 0; result && i < count; i += is_dict ? 2 : 1)
        if (!(is_dict ? idem_dict_set(vm, result, items[i], items[i + 1])
                      : idem_set_add(vm, result, items[i])))
            idem_replace(vm, &result, NULL);
    return result;
}

/* The instructions that use up a run of temporaries. */
static idem_value build(idem_vm *vm, idem_frame *frame, const uint8_t *pc)
{
    idem_value *items = &frame->registers[NUMBER(1)], result;
    size_t count = NUMBER(2);

    switch (pc[0]) {
    case OP_BUILD_TUPLE:
        result = idem_tuple_new(vm, items, count);
        break;
    case OP_BUILD_LIST:
        result = idem_list_new(vm, items, count);
        break;
    case OP_BUILD_SLICE:
        result = idem_slice_new(vm, items[0], items[1], count > 2 ? items[2] : NONE);
        break;
    case OP_BUILD_STRING:
        result = idem_str_concat(vm, items, count);
        break;
    case OP_INTRINSIC:
        result = idem_intrinsic(vm, NUMBER(3), items, count);
        break;
    default:
        result = build_hashed(vm, pc[0] == OP_BUILD_DICT, items, count);
    }
    idem_clear_registers(vm, items, count);
    return result;
}

static idem_value format(idem_vm *vm, idem_value value, idem_value spec, unsigned conversion)
{
    if (!conversion)
        return idem_obj_format(vm, value, spec);

    idem_value text = conversion == 's'   ? idem_obj_str(vm, value)
                      : conversion == 'r' ? idem_obj_repr(vm, value)
                                          : idem_obj_ascii(vm, value);
    if (text && (spec || exact_kind(text) != KIND_STR))
        idem_replace(vm, &text, idem_obj_format(vm, text, spec));
    return text;
}

static idem_value make_function(idem_vm *vm, const idem_frame *frame, const idem_code *code)
{
    idem_function *function = idem_function_new(vm, code, frame->function->globals);
    const uint8_t *capture = code->bytecode + code->bytecode_size;

    for (size_t i = 0; function && i < code->free_count; i++, capture += 2)
        function->cells[i] = idem_retain(capture[0] == CAPTURE_FREE ? frame->function->cells[capture[1]]
                                                                    : frame->registers[capture[1]]);
    return VALUE(function);
}

static idem_value raise_from(idem_vm *vm, idem_value raised, idem_value cause)
{
    idem_exception *exception = (idem_exception *)idem_exception_instantiate(vm, raised);

    if (!exception)
        return NULL;
    bool is_exception = kind_of(cause) == KIND_EXCEPTION || idem_is_exception_class(cause);
    if (is_exception)
        cause = idem_exception_instantiate(vm, cause);
    else if (cause != NONE)
        cause = idem_raise_type_error(vm, "exception causes must derive from BaseException");
    if (!cause) {
        idem_release(vm, exception);
        return NULL;
    }
    exception->suppress_context = true;
    idem_replace(vm, &exception->cause, cause == NONE ? NULL : cause);
    return idem_raise_object(vm, VALUE(exception));
}

static int is_caught(idem_vm *vm, idem_value exception, idem_value classes)
{
    bool is_tuple = kind_of(classes) == KIND_TUPLE, caught = false;
    const idem_value *candidates = is_tuple ? tuple_items(classes) : &classes;

    for (size_t i = 0; i < (is_tuple ? tuple_count(classes) : 1); i++) {
        const idem_type *type = (const idem_type *)candidates[i];
        if (!idem_is_exception_class(candidates[i])) {
            idem_raise_type_error(vm,
                                  "catching classes that do not inherit from BaseException is not allowed");
            return -1;
        }
        if (i > 0 && !spend(vm, 2))
            return -1;
        caught = caught || idem_has_type(exception, type);
    }
    return caught;
}

static bool load_context(idem_vm *vm, idem_value *pair, idem_value manager, bool is_async)
{
    const idem_value names[] = {
        NAME(__exit__),
        NAME(__enter__),
#if IDEM_FULL
        NAME(__aexit__),
        NAME(__aenter__)
#endif
    };

    for (size_t i = 0; i < 2; i++) {
        idem_value name = names[IDEM_FULL && is_async ? i + 2 : i];
        idem_value method = idem_retain(idem_find_special(vm, manager, name));
        if (!method)
            return idem_raise_type_error(
                vm, "'%T' object does not support the %scontext manager protocol (missed %S method)", manager,
                is_async ? "asynchronous " : "", name);
        idem_replace(vm, &method,
                     IDEM_FULL && exact_kind(method) == KIND_FUNCTION
                         ? idem_bound_method_new(vm, method, manager)
                         : idem_bind_attribute(vm, method, manager, idem_type_of(manager)));
        if (!method)
            return false;
        idem_replace(vm, &pair[i], method);
    }
    return true;
}

static void set_exit_arguments(idem_vm *vm, idem_value *arguments, idem_value exception)
{
    bool raised = kind_of(exception) == KIND_EXCEPTION;
    idem_value traceback = raised ? ((const idem_exception *)exception)->traceback : NULL;

    idem_replace(vm, &arguments[0], raised ? idem_retain(idem_type_of(exception)) : NONE);
    idem_replace(vm, &arguments[1], raised ? idem_retain(exception) : NONE);
    idem_replace(vm, &arguments[2], traceback ? idem_retain(traceback) : NONE);
}

/* The instructions that write several registers, one of which may be their source. */
static NOINLINE idem_value spread(idem_vm *vm, idem_frame *frame, const uint8_t *pc)
{
    idem_value *registers = frame->registers, *first = &registers[NUMBER(0)];
    size_t index = NUMBER(pc[0] == OP_UNPACK_PAIR ? 2 : 1);
    idem_value source = idem_retain(registers[index]), pair[2] = { UNBOUND, UNBOUND };
    bool done;

    if (index >= frame->local_count)
        idem_replace(vm, &registers[index], UNBOUND);
    switch (pc[0]) {
    case OP_UNPACK_PAIR:
        done = idem_vm_unpack(vm, source, pair, 2, NO_STAR);
        idem_release(vm, source);
        if (!done) {
            idem_release_all(vm, pair, 2);
            return NULL;
        }
        idem_replace(vm, first, pair[0]);
        idem_replace(vm, &registers[NUMBER(1)], pair[1]);
        return GO_ON;
    case OP_LOAD_CONTEXT:
        done = load_context(vm, first, source, NUMBER(2));
        break;
    default:
        done = idem_vm_unpack(vm, source, first, NUMBER(2), pc[0] == OP_UNPACK ? NO_STAR : NUMBER(3));
    }
    idem_release(vm, source);
    return outcome(done);
}

/* Returns the value for the `d` operand if there is one, or else an outcome. */
static HOT_INLINE idem_value perform(idem_vm *vm, idem_frame *frame, const uint8_t *pc)
{
    idem_value *first = &SOURCE(0), value;

    switch (pc[0]) {
    case OP_JUMP_IF_IS ... OP_JUMP_IF_NOT_IN:
        return jump_if(idem_vm_test(vm, SOURCE(0), SOURCE(1), COMPARE_IS + (pc[0] - OP_JUMP_IF_IS)), true);
    case OP_KEEP_IF_TRUE:
    case OP_KEEP_IF_FALSE:
        value = jump_if(idem_obj_truth(vm, SOURCE(0)), pc[0] == OP_KEEP_IF_TRUE);
        if (value == GO_ON && NUMBER(0) >= frame->local_count)
            idem_replace(vm, first, UNBOUND);
        return value;
    case OP_COMPARE:
        return NUMBER(3) <= COMPARE_GE ? idem_obj_compare(vm, SOURCE(1), SOURCE(2), NUMBER(3))
                                       : truth_value(idem_vm_test(vm, SOURCE(1), SOURCE(2), NUMBER(3)), true);
    case OP_UNARY:
        return idem_obj_unary(vm, SOURCE(1), NUMBER(2));
    case OP_NOT:
        return truth_value(idem_obj_truth(vm, SOURCE(1)), false);
    case OP_CLEAR_FROM:
        if (NUMBER(0) < frame->register_count)
            idem_clear_registers(vm, first, frame->register_count - NUMBER(0));
        return GO_ON;
    case OP_CHECK_BOUND:
        return SOURCE(0) == UNBOUND ? raise_unbound(vm, frame, NUMBER(0)) : GO_ON;
    case OP_LOAD_GLOBAL ... OP_TRY_NAME:
        return access_name(vm, frame, pc);
    case OP_MAKE_CELL:
        value = idem_cell_new(vm, SOURCE(0) == UNBOUND ? NULL : SOURCE(0));
        if (value)
            idem_replace(vm, first, value);
        return outcome(value);
    case OP_LOAD_CELL ... OP_DELETE_FREE:
        return access_cell(vm, frame, pc);
    case OP_SET_ATTR:
        return outcome(idem_vm_set_attribute(vm, SOURCE(0), CONSTANT_OPERAND(2), SOURCE(1)));
    case OP_DELETE_ATTR:
        return outcome(idem_obj_set_attr(vm, SOURCE(0), CONSTANT_OPERAND(1), NULL));
    case OP_GET_ITEM:
    case OP_GET_ITEM_CONST:
        return idem_obj_get_item(vm, SOURCE(1), pc[0] == OP_GET_ITEM ? SOURCE(2) : CONSTANT_OPERAND(2));
    case OP_SET_ITEM:
    case OP_DELETE_ITEM:
        return outcome(idem_obj_set_item(vm, SOURCE(0), SOURCE(1), pc[0] == OP_SET_ITEM ? SOURCE(2) : NULL));
    case OP_BUILD_TUPLE ... OP_BUILD_STRING:
    case OP_INTRINSIC:
        return build(vm, frame, pc);
    case OP_LIST_APPEND:
        return outcome(idem_list_append(vm, SOURCE(0), SOURCE(1)));
    case OP_SET_ADD:
        return outcome(idem_set_add(vm, SOURCE(0), SOURCE(1)));
    case OP_DICT_SET:
        return outcome(idem_dict_set(vm, SOURCE(0), SOURCE(1), SOURCE(2)));
    case OP_FORMAT:
        return format(vm, SOURCE(1), NULL, NUMBER(2));
    case OP_FORMAT_SPEC:
        return format(vm, SOURCE(1), SOURCE(2), NUMBER(3));
    case OP_UNPACK_PAIR ... OP_UNPACK_STAR:
    case OP_LOAD_CONTEXT:
        return spread(vm, frame, pc);
    case OP_GET_ITER:
        return idem_obj_iter(vm, SOURCE(1));
    case OP_MAKE_FUNCTION:
        return make_function(vm, frame, (const idem_code *)CONSTANT_OPERAND(1));
    case OP_RAISE:
        return idem_raise_object(vm, idem_retain(SOURCE(0)));
    case OP_RAISE_FROM:
        return raise_from(vm, SOURCE(0), SOURCE(1));
    case OP_JUMP_UNLESS_CAUGHT:
        return jump_if(is_caught(vm, SOURCE(0), SOURCE(1)), false);
    default:
        IDEM_ASSERT(pc[0] == OP_EXIT_ARGUMENTS);
        set_exit_arguments(vm, first, SOURCE(1));
        return GO_ON;
    }
}

/* What happens around an instruction, derived from its format: its size, and a bit for each of the first
 * three operands that is a source. Those that write several registers use up their source themselves. */
enum { SIZE_MASK = 7, FIRST_IS_SOURCE = 8, WRITES_FIRST = 64 };

#define LETTER(format, position) (format "   ")[position]
#define IS_WIDE(letter) ((letter) == 'j' || (letter) == 'k' || (letter) == 'n')
#define OPERAND_SHAPE(format, position) \
    (IS_WIDE(LETTER(format, position)) + (LETTER(format, position) == 's') * (FIRST_IS_SOURCE << (position)))
#define WRITES_SEVERAL(opcode) \
    (((opcode) >= OP_UNPACK_PAIR && (opcode) <= OP_UNPACK_STAR) || (opcode) == OP_LOAD_CONTEXT || \
     (opcode) == OP_TRY_NAME)
#define SHAPE(format) \
    (sizeof(format) + OPERAND_SHAPE(format, 0) + OPERAND_SHAPE(format, 1) + OPERAND_SHAPE(format, 2) + \
     IS_WIDE(LETTER(format, 3)) + (LETTER(format, 0) == 'd') * WRITES_FIRST)

static const uint8_t shapes[OPCODE_COUNT] = {
#define X(name, format) SHAPE(format) & (WRITES_SEVERAL(OP_##name) ? SIZE_MASK : UINT8_MAX),
    IDEM_OPCODES(X)
#undef X
};

size_t idem_instruction_size(const uint8_t *instruction)
{
    return shapes[instruction[0]] & SIZE_MASK;
}

const uint8_t *idem_vm_step(idem_vm *vm, const uint8_t *pc)
{
    idem_frame *frame = vm->frame;
    unsigned shape = shapes[pc[0]];
    const uint8_t *next = frame->pc = pc + (shape & SIZE_MASK), *operand = &NUMBER(0);
    idem_value result = perform(vm, frame, pc);

    if (!result)
        return NULL;
    for (unsigned sources = shape % WRITES_FIRST / FIRST_IS_SOURCE; sources; sources >>= 1, operand++)
        if ((sources & 1) && *operand >= frame->local_count)
            store_register(vm, &frame->registers[*operand], UNBOUND);
    if (shape & WRITES_FIRST)
        store_register(vm, &SOURCE(0), result);
    else if (result == TAKE_JUMP)
        next += read_wide_operand(next - 2);
    return next;
}
