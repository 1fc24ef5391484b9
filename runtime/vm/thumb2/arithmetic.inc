/* Handlers of thumb2.S: operators. */

#define PAIR_OF(kind) ((kind) << 16 | (kind))

/* Loads the objects ip and lr: their kinds into the halves of r2, and their values, if ints, into r1 and
 * r3. */
.macro expect_ints otherwise
    ldrd r2, r1, [ip]
    ldrd r0, r3, [lr]
    bfi r2, r0, #16, #16
    and r2, #PAIR_OF(0xFF)
    cmp r2, #PAIR_OF(KIND_INT)
    bne \otherwise
.endm

/* Stores the int r1 in register number r2, and goes on to opcode r3 at PC. */
.macro store_int_and_go
    subs r0, r1, #SMALL_INT_MIN
    cmp r0, #SMALL_INT_MAX - SMALL_INT_MIN + 1
    bhs .Lstore_large_int
    add r1, SMALL_INTS, r0, lsl #3
    store_and_go
.endm

.Lstore_large_int:
    ldr r0, AT(r2)
    ldr r7, [r0]
    subs r7, #KIND_INT
    cmp r7, #COUNT_ONE
    bne 1f
    str r1, [r0, #INT_VALUE]
    go r3
1:  take_cached r7, 1, ip, 2f
    movw ip, #COUNT_ONE | KIND_INT
    strd ip, r1, [r7]
    str r7, AT(r2)
    release_and_go
2:  mov r7, r2
    str PC, OWN(FRAME_PC)
    mov r0, VM
    bl idem_int_new
    movs r1, r0
    beq .Lraised
    mov r2, r7
    advance r3, 0
    store_and_go

/* Each of these leaves `r1 operator r3` in r1, or else goes to \otherwise. */
.macro int_add otherwise
    adds r1, r3
    bvs \otherwise
.endm

.macro int_subtract otherwise
    subs r1, r3
    bvs \otherwise
.endm

.macro int_multiply otherwise
    smull r1, r0, r1, r3
    cmp r0, r1, asr #31
    bne \otherwise
.endm

.macro int_floor_divide otherwise
    cmp r3, #0
    ble \otherwise
    eor r0, r1, r1, asr #31
    udiv r0, r0, r3
    eor r1, r0, r1, asr #31
.endm

.macro int_modulo otherwise
    cmp r3, #0
    ble \otherwise
    sdiv r0, r1, r3
    mls r1, r0, r3, r1
    and r0, r3, r1, asr #31
    add r1, r0
.endm

.macro int_shift_left otherwise
    cmp r3, #32
    bhs \otherwise
    mov r0, r1
    lsls r1, r3
    asr r3, r1, r3
    cmp r3, r0
    bne \otherwise
.endm

.macro int_shift_right otherwise
    cmp r3, #32
    bhs \otherwise
    asrs r1, r3
.endm

.macro int_and otherwise
    ands r1, r3
.endm

.macro int_or otherwise
    orrs r1, r3
.endm

.macro int_xor otherwise
    eors r1, r3
.endm

/* Goes to \not_ints with the size in r7, and the operands as expect_ints left them. */
.macro operator_form compute, fetch, size, not_ints
    source ip, 2
    \fetch lr, 3
    expect_ints 1f
    \compute 1f
    ldrb r2, [PC, #1]
    advance r3, \size
    store_int_and_go
1:  movs r7, #\size
    b \not_ints
.endm

.macro operator name, compute, not_ints=.Lany_operator
    handler \name, IN_PLACE_\name
    operator_form \compute, source, 4, \not_ints
    handler \name\()_CONST, IN_PLACE_\name\()_CONST
    operator_form \compute, constant, 5, \not_ints
.endm

/* The order of the operands does not matter where this is used. */
.macro symmetric_operator name, compute, not_ints=.Lany_operator
    handler \name, IN_PLACE_\name
    operator_form \compute, source, 4, \not_ints
    handler \name\()_CONST, IN_PLACE_\name\()_CONST, CONST_\name
    operator_form \compute, constant, 5, \not_ints
.endm

    symmetric_operator ADD, int_add, .Ladd_floats
    symmetric_operator MULTIPLY, int_multiply, .Lmultiply_floats
    symmetric_operator OR, int_or
    symmetric_operator XOR, int_xor
    operator SUBTRACT, int_subtract, .Lsubtract_floats
    operator FLOOR_DIVIDE, int_floor_divide
    operator MODULO, int_modulo
    operator SHIFT_LEFT, int_shift_left
    operator SHIFT_RIGHT, int_shift_right

    handler AND, IN_PLACE_AND
    operator_form int_and, source, 4, .Lany_operator

/* `if x & MASK` needs no int for the result. */
    handler AND_CONST, IN_PLACE_AND_CONST, CONST_AND
    source ip, 2
    constant lr, 3
    expect_ints 2f
    ands r1, r3
    ldrb r2, [PC, #1]
    advance r3, 5
    cmp r3, #OP_JUMP_IF_FALSE
    beq 3f
1:  store_int_and_go
2:  movs r7, #5
    b .Lany_operator
3:  ldrb r0, [PC, #1]
    cmp r0, r2
    bne 1b
    ldrb r0, OWN(FRAME_LOCAL_COUNT)
    cmp r2, r0
    blo 1b
    cbz r1, 4f
    next 4
4:  jump 4

/* A core with a double-precision unit is better served by C, which uses it. */
.macro float_operator label, routine
\label:
#if !(defined(__ARM_FP) && __ARM_FP & 8)
    cmp r2, #PAIR_OF(KIND_FLOAT)
    bne .Lany_operator
    ldrd r0, r1, [ip, #FLOAT_VALUE]
    ldrd r2, r3, [lr, #FLOAT_VALUE]
    bl \routine
    b .Lstore_float
#endif
.endm

    float_operator .Ladd_floats, __aeabi_dadd
    float_operator .Lsubtract_floats, __aeabi_dsub
    float_operator .Lmultiply_floats, __aeabi_dmul

/* lr is the second operand, and r7 the instruction's size. */
.Lany_operator:
    ldrb r0, [ip]
    cmp r0, #KIND_INSTANCE
    beq .Lspecial_operator
    mov r2, lr
    mov r1, PC
    mov r0, VM
    add PC, r7
    str PC, OWN(FRAME_PC)
    bl idem_vm_binary
    cmp r0, #0
    beq .Lraised
    next 0

/* The double is in r0 and r1. With no block at hand, C computes it again. */
.Lstore_float:
    ldrb r2, [PC, #1]
    ldr ip, AT(r2)
    ldr r3, [ip]
    subs r3, #KIND_FLOAT
    cmp r3, #COUNT_ONE
    bne 1f
    strd r0, r1, [ip, #FLOAT_VALUE]
    add PC, r7
    next 0
1:  take_cached lr, 2, r3, .Lleave
    movw r3, #COUNT_ONE | KIND_FLOAT
    str r3, [lr]
    strd r0, r1, [lr, #FLOAT_VALUE]
    str lr, AT(r2)
    mov r0, ip
    add PC, r7
    advance r3, 0
    release_and_go

    handler UNARY
    source ip, 2
    ldrb r2, [PC, #3]
    expect_kind ip, KIND_INT, r0, 2f
    ldr r1, [ip, #INT_VALUE]
    mvns r1, r1
    cmp r2, #UNARY_INVERT
    beq 1f
    cbnz r2, 2f
    adds r1, #1                     /* UNARY_NEGATIVE */
    bvs 2f
1:  ldrb r2, [PC, #1]
    advance r3, 4
    store_int_and_go
2:  movs r7, #4
    save_pc r7, r0
    mov r1, ip
    mov r0, VM
    bl idem_obj_unary
    b .Lstore_returned
