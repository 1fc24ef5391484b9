/* Handlers of thumb2.S: calls of Python functions, methods and classes. */

/* A frame with this many registers or fewer comes from a cache. */
    .equ MOST_CACHED_REGISTERS, 2 * CACHED_CLASSES - FRAME_REGISTERS / 4
/* Added to four times the pairs of registers, the offset of that cache. */
    .equ FRAME_CACHES, CACHE_OF(FRAME_REGISTERS / 8)

.macro switch_to frame
    str \frame, [VM, #VM_FRAME]
    ldrd CONSTANTS, PC, [\frame, #FRAME_CONSTANTS]
    add REGISTERS, \frame, #FRAME_REGISTERS
.endm

.macro count_return scratch
    ldr \scratch, [VM, #VM_CALLS_LEFT]
    adds \scratch, #1
    str \scratch, [VM, #VM_CALLS_LEFT]
.endm

.macro count_call scratch
    ldr \scratch, [VM, #VM_CALLS_LEFT]
    subs \scratch, #1
    bmi .Lleave
    str \scratch, [VM, #VM_CALLS_LEFT]
.endm

/* These two leave the callable in r2, and r1 arguments after the address r0. */
.macro find_arguments
    ldrb r0, [PC, #2]
    ldrb r1, [PC, #3]
    add r0, REGISTERS, r0, lsl #2
    ldr r2, [r0]
.endm

.macro find_method_arguments then
    ldrb r0, [PC, #2]
    ldrb r1, [PC, #3]
    add r0, REGISTERS, r0, lsl #2
    ldrd r2, r3, [r0]
    adds r1, #1
    cmp r3, UNBOUND
    bne \then
    subs r1, #1
    adds r0, #4
    b \then
.endm

    handler CALL_METHOD
    find_method_arguments .Lcall

    handler CALL
    find_arguments
/* The usual call has one argument for each parameter. They move to the new frame. */
.Lcall:
    expect_kind r2, KIND_FUNCTION, r3, .Lcall_native
    ldr ip, [r2, #FUNCTION_CODE]
    ldrb r3, [ip, #CODE_SIMPLE_ARITY]
    cmp r3, r1
    bne .Lbind_function
    ldrh lr, [ip, #CODE_LOCAL_COUNT] /* and the register count, above it */
    add r7, lr, #1 << 8
    lsrs r7, #9                      /* pairs of registers */
    cmp r7, #MOST_CACHED_REGISTERS / 2
    bhi .Lleave
    count_call r3
    ldrb r3, [PC, #1]
    orr lr, r3, lr, lsl #16          /* the frame's four bytes, with state CALLED_BY_PYTHON */
    add r3, VM, r7, lsl #2
    ldr r10, [r3, #FRAME_CACHES]
    ldr r11, [r10, #BLOCK_NEXT]
    cmp r11, #0
    beq .Lno_frame
    str r11, [r3, #FRAME_CACHES]
    ldr HANDLERS, =.Lhandlers
    str r10, [VM, #VM_FRAME]
    str lr, [r10, #FRAME_RESULT_REGISTER]
    movs r3, #KIND_FRAME
    sub lr, REGISTERS, #FRAME_REGISTERS
    strd r3, lr, [r10]
    str r2, [r10, #FRAME_FUNCTION]
    ldrb r3, [PC, #2]
    str UNBOUND, AT(r3)
    adds PC, #4
    str PC, OWN(FRAME_PC)
    add REGISTERS, r10, #FRAME_REGISTERS
    ldrd CONSTANTS, PC, [ip, #CODE_CONSTANTS]
    strd CONSTANTS, PC, OWN(FRAME_CONSTANTS)
    add r2, REGISTERS, r7, lsl #3
1:  strd UNBOUND, UNBOUND, [r2, #-8]!
    cmp r2, REGISTERS
    bne 1b
    cbz r1, 3f
2:  ldr r3, [r0, #4]!
    str r3, [r2], #4
    str UNBOUND, [r0]
    subs r1, #1
    bne 2b
3:  advance r0, 0
    spend_and_go r0

.Lno_frame:
    count_return r3
    ldr CONSTANTS, OWN(FRAME_CONSTANTS)
    b .Lleave

/* A subroutine: makes r7 an empty frame for the function r2, whose code is ip, or leaves. Its result is to go
 * to the instruction's first operand. Changes r3, and r8 and r11, which .Lenter puts back. */
.Lopen_frame:
    ldr r3, [VM, #VM_CALLS_LEFT]
    cmp r3, #0
    ble .Lleave
    ldrb r3, [ip, #CODE_REGISTER_COUNT]
    adds r3, #1
    lsrs r3, #1
    cmp r3, #MOST_CACHED_REGISTERS / 2
    bhi .Lleave
    add r11, VM, r3, lsl #2
    ldr r7, [r11, #FRAME_CACHES]
    ldr r8, [r7, #BLOCK_NEXT]
    cmp r8, #0
    beq .Lleave
    str r8, [r11, #FRAME_CACHES]
    add r8, r7, #FRAME_REGISTERS
1:  strd UNBOUND, UNBOUND, [r8], #8
    subs r3, #1
    bne 1b
    movs r3, #KIND_FRAME
    sub r8, REGISTERS, #FRAME_REGISTERS
    strd r3, r8, [r7]
    ldrd r3, r8, [ip, #CODE_CONSTANTS]
    strd r2, r3, [r7, #FRAME_FUNCTION]
    ldrh r3, [ip, #CODE_LOCAL_COUNT]
    ldrb r11, [PC, #1]
    orr r3, r11, r3, lsl #16
    strd r8, r3, [r7, #FRAME_PC]
    retain r2, r3
    bx lr

    handler CALL_METHOD_KW
    find_method_arguments .Lbind

    handler CALL_KW
    find_arguments
/* Any other call of a function without * or ** parameters, of a method bound to one, or of a class with one
 * as its __init__. */
.Lbind:
    ldrb r3, [r2]
    cmp r3, #KIND_FUNCTION
    beq 2f
    cmp r3, #KIND_TYPE
    beq 1f
    cmp r3, #KIND_BOUND_METHOD
    bne .Lleave
    ldr r2, [r2, #METHOD_FUNCTION]
    expect_kind r2, KIND_FUNCTION, r3
    b 2f
1:  ldrh r3, [r2, #TYPE_FLAGS]
    movw r7, #TYPE_CLASS | TYPE_ABSTRACT
    ands r3, r7
    cmp r3, #TYPE_CLASS
    bne .Lcall_range
    mov r7, r0
    mov r8, r1
    mov r1, r2
    ldr r2, =idem_name___init__
    find_entry VM_ATTRIBUTE_CACHE
    ldrb r3, [r0, #ENTRY_STORE]
    cmp r3, #STORE_NEW_INSTANCE
    bne .Lleave
    ldr r2, [r0, #ENTRY_VALUE]
    mov r0, r7
    mov r1, r8
2:  ldr ip, [r2, #FUNCTION_CODE]
.Lbind_function:
    ldrh r3, [ip, #CODE_FLAGS]
    movw r7, #CODE_VAR_POSITIONAL | CODE_VAR_KEYWORD | CODE_DEFERRED
    tst r3, r7
    bne .Lleave
    bl .Lopen_frame
    source r3, 2
    subs r8, r3, r2
    it ne
    movne r8, #1                     /* for self */
    add r11, r8, r1                  /* r11 counts the parameters that get a value, r8 those by position */
    ldrb r3, [PC]
    cmp r3, #OP_CALL_KW
    ldrb r3, [ip, #CODE_POSITIONAL_COUNT]
    bhs .Lplace_keywords
    add r8, r1
    cmp r8, r3
    bhi .Labandon_frame
    adds r2, PC, #4
/* There is no way back from here. r2 is the next instruction, and r1 arguments are left to move. */
.Lmove_positional:
    str r2, OWN(FRAME_PC)
    add r2, r7, r8, lsl #2
    cbz r1, 2f
1:  ldr r3, [r0, r1, lsl #2]
    str UNBOUND, [r0, r1, lsl #2]
    str r3, [r2, #FRAME_REGISTERS - 4]
    subs r2, #4
    subs r1, #1
    bne 1b
2:  ldrb PC, [PC, #2]                /* for now, the callable's register */
    ldr r1, AT(PC)
    mov r0, UNBOUND
    ldrb r3, [r1]
    cmp r3, #KIND_FUNCTION
    beq 5f
    cmp r3, #KIND_TYPE
    beq 3f
    ldr r1, [r1, #METHOD_SELF]
    b 4f
3:  mov r0, VM                       /* the instance takes the place of its class */
    bl idem_instance_new
    movs r1, r0
    beq .Lno_instance
    lsls r3, PC, #COUNT_SHIFT
    adds r3, #KIND_FRAME
    str r3, [r7]
    movs r3, #CALLED_AS_INIT
    strb r3, [r7, #FRAME_STATE]
4:  retain r1, r3
    str r1, [r7, #FRAME_REGISTERS]
5:  mov r1, r0
    ldr r0, AT(PC)
    str r1, AT(PC)
    release

    ldr r0, [r7, #FRAME_FUNCTION]
    ldr ip, [r0, #FUNCTION_CODE]
    ldrb r3, [ip, #CODE_POSITIONAL_COUNT]
    ldrb r2, [ip, #CODE_KEYWORD_ONLY_COUNT]
    add r2, r3
    subs r11, r2, r11                /* now those that have none */
    bne .Lfill_defaults
/* Runs the frame r7. The caller's pc has been saved. */
.Lenter:
    ldr r0, [VM, #VM_CALLS_LEFT]
    subs r0, #1
    str r0, [VM, #VM_CALLS_LEFT]
    switch_to r7
    ldr SMALL_INTS, =idem_small_ints
    ldr HANDLERS, =.Lhandlers
    advance r0, 0
    spend_and_go r0

/* Goes down from parameter r3. C sees to the keyword-only ones, and to any that is missing. */
.Lfill_defaults:
    ldr r0, [r0, #FUNCTION_DEFAULTS]
    movs r1, r0
    it ne
    ldrne r1, [r0, #TUPLE_COUNT]
    add PC, r7, #FRAME_REGISTERS
1:  subs r3, #1
    cmp r3, r8
    blt 3f
    subs r1, #1
    ldr r2, [PC, r3, lsl #2]
    cmp r2, UNBOUND
    bne 1b
    cmp r1, #0
    blt 2f
    add r2, r0, r1, lsl #2
    ldr r2, [r2, #TUPLE_ITEMS]
    str r2, [PC, r3, lsl #2]
    retain r2, lr
    subs r11, #1
    bne 1b
    b .Lenter
2:  movs r2, #1
    b 4f
3:  movs r2, #0
4:  mov r1, r7
    mov r0, VM
    bl idem_vm_complete_frame
    cmp r0, #0
    bne .Lenter
    b .Lraised

/* Each keyword must be the very name of a parameter that position has not filled. The frame only borrows
 * their values until all have been found. */
.Lplace_keywords:
    constant lr, 4
    ldr r2, [lr, #TUPLE_COUNT]!      /* its items follow */
    subs r1, r2
    add r8, r1
    cmp r8, r3
    bhi .Labandon_frame
    push {r0, r1, r4, r8, r10, r11}
    ldrb r11, [ip, #CODE_KEYWORD_ONLY_COUNT]
    add r11, r3
    ldrb r3, [ip, #CODE_POSITIONAL_ONLY_COUNT]
    cmp r8, r3
    it lo
    movlo r8, r3
    ldrh r3, [ip, #CODE_CONSTANT_COUNT]
    ldr r10, [ip, #CODE_CONSTANTS]
    add r10, r10, r3, lsl #2         /* the names of the parameters */
    add r0, r0, r1, lsl #2
1:  ldr r1, [lr, r2, lsl #2]
    mov r4, r11
2:  subs r4, #1
    cmp r4, r8
    blt 4f
    ldr r3, [r10, r4, lsl #2]
    cmp r3, r1
    bne 2b
    ldr r1, [r0, r2, lsl #2]
    add r3, r7, r4, lsl #2
    str r1, [r3, #FRAME_REGISTERS]
    subs r2, #1
    bne 1b
    ldr r2, [lr]
3:  str UNBOUND, [r0, r2, lsl #2]
    subs r2, #1
    bne 3b
    pop {r0, r1, r4, r8, r10, r11}
    adds r2, PC, #6
    b .Lmove_positional
4:  pop {r0, r1, r4, r8, r10, r11}
.Labandon_frame:
    mov r2, #-1                      /* beyond all its registers, which own nothing */
    mov r1, r7
    mov r0, VM
    bl idem_frame_free_from
    b .Lleave

.Lno_instance:
    add r2, r7, #FRAME_REGISTERS
    mov r1, r7
    mov r0, VM
    bl idem_frame_free_from
    b .Lraised
    .ltorg
