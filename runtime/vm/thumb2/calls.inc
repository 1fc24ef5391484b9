/* Handlers of thumb2.S: calls, returns, and `for` loops with their generators. */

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

    handler CALL_METHOD
    ldrb r0, [PC, #2]
    ldrb r1, [PC, #3]
    add r0, REGISTERS, r0, lsl #2
    ldrd r2, r3, [r0]
    adds r1, #1
    cmp r3, UNBOUND
    bne .Lcall
    subs r1, #1
    adds r0, #4
    b .Lcall

    handler CALL
    ldrb r0, [PC, #2]
    ldrb r1, [PC, #3]
    add r0, REGISTERS, r0, lsl #2
    ldr r2, [r0]
/* r2 is the callable, and r1 arguments follow the address r0. They move to the new frame. */
.Lcall:
    expect_kind r2, KIND_FUNCTION, r3, .Lcall_native
    ldr ip, [r2, #FUNCTION_CODE]
    ldrb r3, [ip, #CODE_SIMPLE_ARITY]
    cmp r3, r1
    bne .Lleave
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
    ldr HANDLERS, .Lhandlers_address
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

    .balign 4
.Lhandlers_address:
    .word .Lhandlers

.Lno_frame:
    count_return r3
    ldr CONSTANTS, OWN(FRAME_CONSTANTS)
    b .Lleave

/* The callable is immortal, and may be left where it is. */
.Lcall_native:
    subs r3, #KIND_NATIVE_FUNCTION
    cmp r3, #KIND_NATIVE_METHOD - KIND_NATIVE_FUNCTION
    bhi .Lleave
    adds PC, #4
    str PC, OWN(FRAME_PC)
    adds r7, r0, #4
    add CONSTANTS, r7, r1, lsl #2    /* for now, the end of the arguments */
    mov r3, r1
    mov r1, r2
    mov r2, r7
    mov r0, VM
    bl idem_vm_call_native
    movs r1, r0
    beq .Lraised
    cmp r7, CONSTANTS
    beq 2f
1:  ldr r0, [r7]
    str UNBOUND, [r7], #4
    release
    cmp r7, CONSTANTS
    bne 1b
2:  ldr CONSTANTS, OWN(FRAME_CONSTANTS)
    ldrb r2, [PC, #-3]
    advance r3, 0
    store_and_go

    handler RETURN_CONST
    ldrb r3, OWN(FRAME_STATE)
    cmp r3, #CALLED_BY_PYTHON
    bne .Lleave
    constant r7, 1
    retain r7, r2
    b .Lreturn

    handler RETURN
    ldrb r3, OWN(FRAME_STATE)
    cmp r3, #CALLED_BY_PYTHON
    bne .Lleave
    ldrb r0, [PC, #1]
    ldr r7, AT(r0)
    str UNBOUND, AT(r0)
/* r7 is the result. PC walks over the pairs of registers, up to CONSTANTS. */
.Lreturn:
    ldr ip, OWN(FRAME_CALLER)
    str ip, [VM, #VM_FRAME]
    count_return r0
    ldrb r3, OWN(FRAME_REGISTER_COUNT)
    add CONSTANTS, REGISTERS, r3, lsl #2
    mov PC, REGISTERS
.Lnext_pair:
    ldrd r0, r1, [PC], #8
    ldr r2, [r0]
    ldr lr, [r1]
    tst r2, lr
    bpl .Lrelease_pair
    cmp PC, CONSTANTS
    blo .Lnext_pair
.Lfree_frame:
    cmp r3, #MOST_CACHED_REGISTERS
    bhi .Lfree_large_frame
    sub r3, PC, REGISTERS
    add r3, VM, r3, lsr #1
    ldr r1, [r3, #FRAME_CACHES]
    ldr r2, [r1]
    subs r2, #COUNT_ONE
    bmi .Lfree_large_frame
    strd r2, r1, OWN(0)!
    str REGISTERS, [r3, #FRAME_CACHES]
    ldrb r3, [REGISTERS, #FRAME_RESULT_REGISTER]
    ldr r0, [REGISTERS, #FRAME_FUNCTION]
    release
    ldrd CONSTANTS, PC, [ip, #FRAME_CONSTANTS]
    add REGISTERS, ip, #FRAME_REGISTERS
    ldr r0, AT(r3)
    str r7, AT(r3)
    advance r3, 0
    release_and_go

.Lrelease_pair:
    cmp r2, #0
    blt 1f
    release
    ldr r2, [r1]
    cmp r2, #0
    blt 2f
1:  mov r0, r1
    release
2:  cmp PC, CONSTANTS
    blo .Lnext_pair
    b .Lfree_frame

.Lfree_large_frame:
    ldrb CONSTANTS, OWN(FRAME_RESULT_REGISTER)
    mov r2, PC
    sub r1, REGISTERS, #FRAME_REGISTERS
    mov r0, VM
    bl idem_frame_free_from
    /* A deep recursion comes this way, and can return far without a jump, so it spends. */
    ldr ip, [VM, #VM_FRAME]
    mov r3, CONSTANTS
    ldrd CONSTANTS, PC, [ip, #FRAME_CONSTANTS]
    add REGISTERS, ip, #FRAME_REGISTERS
    ldr r1, AT(r3)
    str r7, AT(r3)
    mov r0, VM
    bl idem_release
    advance r0, 0
    b .Lspend

/* Jumps from a FOR_NEXT, leaving its destination in r2 and the body's first opcode in r3. */
.macro loop_back
    ldrb r2, [PC, #1]
    ldrsh r0, [PC, #3]
    add PC, r0
    advance r3, 5
.endm

    handler FOR_NEXT
    ldr r0, [VM, #VM_BUDGET]
    subs r0, #1
    bmi .Lleave
    strh r0, [VM, #VM_BUDGET]
    source r7, 2
    expect_kind r7, KIND_RANGE_ITERATOR, r0, 1f
    ldr r0, [r7, #RANGE_REMAINING]
    subs r0, #1
    blo .Lleave
    ldrd r1, r2, [r7, #RANGE_NEXT]
    add r2, r1
    str r2, [r7, #RANGE_NEXT]
    str r0, [r7, #RANGE_REMAINING]
    loop_back
    store_int_and_go

1:  cmp r0, #KIND_LIST_ITERATOR
    bne 2f
    ldrd r1, r2, [r7, #ITERATOR_SEQUENCE]
    cmp r1, #0
    beq .Lleave
    ldr r0, [r1, #LIST_COUNT]
    cmp r2, r0
    bhs .Lleave
    ldr r1, [r1, #LIST_ITEMS]
    ldr r1, [r1, r2, lsl #2]
    adds r2, #1
    str r2, [r7, #ITERATOR_INDEX]
    retain r1, r2
    loop_back
    store_and_go

2:  cmp r0, #KIND_OTHER
    bne 3f
    adds r0, PC, #5
    str r0, OWN(FRAME_PC)
    ldr r2, [r7, #OBJECT_TYPE]
    ldr r2, [r2, #TYPE_NEXT]
    mov r1, r7
    mov r0, VM
    blx r2
    movs r1, r0
    beq .Lloop_ended
    loop_back
    store_and_go

3:  cmp r0, #KIND_GENERATOR
    bne .Lleave
    ldr r7, [r7, #GENERATOR_FRAME]
    cmp r7, #0
    beq .Lleave
    ldrb r0, [r7, #FRAME_STATE]
    cmp r0, #FRAME_YIELDED
    bne .Lleave
    count_call r0
    ldrb r0, [PC, #2]
    orr r0, #RESUMED_BY_FOR << 8
    strh r0, [r7, #FRAME_RESULT_REGISTER] /* and the state */
    adds PC, #5
    str PC, OWN(FRAME_PC)
    subs REGISTERS, #FRAME_REGISTERS
    str REGISTERS, [r7, #FRAME_CALLER]
    switch_to r7
    ldr r1, .Lnone_address
    ldrb r2, [PC, #-3]
    advance r3, 0
    store_and_go

.Lloop_ended:
    movs r0, #OPCODE_COUNT + 2
    pop {r7, pc}

    .balign 4
.Lnone_address:
    .word idem_none

    handler YIELD
    ldrb r0, OWN(FRAME_STATE)
    cmp r0, #RESUMED_BY_FOR
    bne .Lleave
    take r1, 2, r0, r2
    movs r0, #FRAME_YIELDED
    strb r0, OWN(FRAME_STATE)
    adds PC, #4
    str PC, OWN(FRAME_PC)
    count_return r0
    ldr r7, OWN(FRAME_CALLER)
    switch_to r7
    subs PC, #5
    loop_back
    store_and_go
