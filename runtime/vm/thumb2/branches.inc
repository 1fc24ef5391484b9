/* Handlers of thumb2.S: comparisons, truth and jumps. */

/* Two strs are equal if they are one, and unequal if both are interned. \same is where to go if they are
 * one. */
.macro compare_strs size, same, different
    cmp r2, #PAIR_OF(KIND_STR)
    bne .Lleave
    ldr r1, [ip]
    ands r1, r0
    subs r7, ip, lr
    beq .Ldecided\@
    tst r1, #STR_INTERNED
    beq .Lleave
.Ldecided\@:
    use_up 1
    .if \size == 5
    use_up 2
    .endif
    cmp r7, #0
    beq \same
    b \different
.endm

/* A subroutine. If ip and r7 are static one-character strs, gives numbers in the order of their code points
 * in r1 and r3; or else leaves. */
.Lread_characters:
    ldr r0, =idem_latin1_strs
    sub r1, ip, r0
    subs r3, r7, r0
    orr r0, r1, r3
    cmp r0, #256 * SHORT_STR_SIZE
    bhs .Lleave
    bx lr
    .ltorg

.macro comparison_form condition, fetch, size
    source ip, 1
    \fetch lr, 2
    expect_ints 3f
4:  cmp r1, r3
    b\condition 2f
1:  next \size
2:  jump \size
    .ifc \condition, eq
3:  compare_strs \size, 2b, 1b
    .else
    .ifc \condition, ne
3:  compare_strs \size, 1b, 2b
    .else
3:  mov r7, lr
    bl .Lread_characters
    b 4b
    .endif
    .endif
.endm

/* Between ints, "unless a < b" is "if a >= b". */
.macro comparison name, opposite, condition
    handler JUMP_IF_\name, JUMP_UNLESS_\opposite
    comparison_form \condition, source, 5
    handler JUMP_IF_\name\()_CONST, JUMP_UNLESS_\opposite\()_CONST
    comparison_form \condition, constant, 6
.endm

    comparison LT, GE, lt
    comparison LE, GT, le
    comparison EQ, NE, eq
    comparison NE, EQ, ne
    comparison GT, LE, gt
    comparison GE, LT, ge

/* Loads a bool, as a new reference, by the lowest bit of r1. */
.macro bool_of_bit
    and r1, #1
    ldr r0, =idem_bools
    add r1, r0, r1, lsl #3
.endm

    handler COMPARE
    source ip, 2
    source lr, 3
    ldrb r7, [PC, #4]
    cmp r7, #COMPARE_GE
    bhi 3f
    expect_ints 2f
    adr r0, .Lanswers
    ldrb r0, [r0, r7]
    cmp r1, r3
    it ge
    lsrge r0, #1
    it gt
    lsrgt r0, #1
    mov r1, r0
    bool_of_bit
    store_and_next 5
2:  cmp r2, #PAIR_OF(KIND_STR)      /* others may give something else than a bool */
    it ne
    cmpne r2, #PAIR_OF(KIND_FLOAT)
    bne .Lleave
3:  mov r3, r7
    movs r7, #5
    save_pc r7, r0
    mov r2, lr
    mov r1, ip
    mov r0, VM
    bl idem_vm_test
    subs r1, r0, #0
    blt .Lraised
    use_up 2
    use_up 3
.Lstore_bool:
    bool_of_bit
    b .Lstore_result

    .balign 4
.Lanswers: /* of each comparison, from the lowest bit: for less, equal and greater */
    .byte 0b001, 0b011, 0b010, 0b101, 0b100, 0b110

    handler JUMP_IF_IS, JUMP_IF_IS_NOT
    source r1, 1
    source r2, 2
    subs r1, r2
    clz r1, r1
    lsrs r1, #5
/* r1 is 1 if the first of the instruction's family would jump, or else 0. */
.Ldecided:
    use_up 1
    use_up 2
    ldrb r0, [PC]
    subs r0, #OP_JUMP_IF_IS
    eors r0, r1
    lsls r0, #31
    bne 1f
    next 5
1:  jump 5

    handler JUMP_IF_IN, JUMP_IF_NOT_IN
    source r2, 1
    source r1, 2
    expect_kind r1, KIND_STR, r0, 2f
    ldr r0, =idem_latin1_strs
    subs r0, r2, r0
    cmp r0, #128 * SHORT_STR_SIZE
    bhs 2f
    ldr r3, [r1, #STR_SIZE]
    cmp r3, #255                    /* a longer search spends */
    bhi 2f
    ldrb r2, [r2, #STR_DATA]        /* an ASCII character, which in UTF-8 is part of no other */
    add r7, r1, #STR_DATA
    movs r1, #0
1:  subs r3, #1
    blo .Ldecided
    ldrb r0, [r7, r3]
    cmp r0, r2
    bne 1b
    movs r1, #1
    b .Ldecided
2:  save_pc #5, r0
    call_slot SLOTS_CONTAINS, idem_obj_contains
    subs r1, r0, #0
    bge .Ldecided
    b .Lraised

/* A subroutine: r1 is zero if the object r0 is false. The instruction's size is in r7. */
.Ltruth:
    ldrd r2, r1, [r0]
    uxtb r2, r2
    subs r3, r2, #KIND_TUPLE        /* these have their count, and the next their value, in the same place */
    cmp r3, #KIND_DICT - KIND_TUPLE
    itt hi
    subhi r3, r2, #KIND_BOOL
    cmphi r3, #KIND_INT - KIND_BOOL
    bls 1f
    subs r1, r2, #KIND_NONE
    bne 2f
1:  bx lr
2:  save_pc r7, r1
    push {r7, lr}
    mov r1, r0
    mov r0, VM
    bl idem_obj_truth
    pop {r7, lr}
    subs r1, r0, #0
    bge 1b
    b .Lraised

    handler NOT
    source r0, 2
    movs r7, #3
    bl .Ltruth
    clz r1, r1
    lsrs r1, #5
    b .Lstore_bool
    .ltorg

.macro truth_jump condition, opposite
    source r0, 1
    ldrd r2, r1, [r0]
    uxtb r2, r2
    subs r2, #KIND_BOOL
    cmp r2, #KIND_INT - KIND_BOOL
    bhi 3f
    \condition r1, 2f
1:  next 4
2:  jump 4
3:  movs r7, #4
    bl .Ltruth
    use_up 1
    cmp r1, #0
    b\opposite 1b
    b 2b
.endm

    handler JUMP_IF_TRUE
    truth_jump cbnz, eq

    handler JUMP_IF_FALSE
    truth_jump cbz, ne

    handler KEEP_IF_TRUE, KEEP_IF_FALSE
    source r0, 1
    movs r7, #4
    bl .Ltruth
    clz r1, r1
    ldrb r0, [PC]
    subs r0, #OP_KEEP_IF_TRUE
    cmp r0, r1, lsr #5
    beq 2b
    use_up 1
    b 1b

    handler JUMP_IF_NONE
    source r0, 1
    expect_kind r0, KIND_NONE, r0, 1f
    jump 4
1:  use_up 1
    next 4

    handler JUMP_IF_NOT_NONE
    source r0, 1
    expect_kind r0, KIND_NONE, r0, 1f
    next 4
1:  use_up 1
    jump 4

    handler JUMP
    jump 3
