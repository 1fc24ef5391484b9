/* Handlers of thumb2.S: returns. */

/* r7 is the constant, and r3 the frame's state. */
.Lreturn_const_unusually:
    ldr ip, OWN(FRAME_CALLER)
    cmp r3, #CALLED_AS_INIT
    bne 1f
    expect_kind r7, KIND_NONE, r0
    ldr r0, OWN(0)
    lsrs r0, #COUNT_SHIFT
    add r0, ip, r0, lsl #2
    ldr r7, [r0, #FRAME_REGISTERS]
    str UNBOUND, [r0, #FRAME_REGISTERS]
    b .Lreturn
1:  cmp r3, #CALLED_AS_SETTER
    bne .Lleave
    ldr r7, [ip, #FRAME_REGISTERS]   /* the caller's register 0 gets what it has */
    b .Lreturn_borrowed

/* r7 is the result, still in register number r0. */
.Lreturn_unusually:
    cmp r3, #CALLED_BY_C
    beq 2f
    cmp r3, #CALLED_AS_OPERATOR
    bne .Lleave
    ldrb r2, [r7]
    cmp r2, #KIND_NOT_IMPLEMENTED
    beq .Lleave
    str UNBOUND, AT(r0)
    mov CONSTANTS, REGISTERS         /* back to the operator's instruction, to use up its operands */
    ldr r3, OWN(0)
    lsrs r3, #COUNT_SHIFT
    ldr r0, OWN(FRAME_CALLER)
    ldr PC, [r0, #FRAME_PC]
    subs PC, r3
    add REGISTERS, r0, #FRAME_REGISTERS
    use_up 2
    cmp r3, #4
    bne 1f
    use_up 3
1:  mov REGISTERS, CONSTANTS
    b .Lreturn
2:  str UNBOUND, AT(r0)
    ldr r0, OWN(FRAME_CALLER)
    str r0, [VM, #VM_FRAME]
    count_return r0
    mov r2, REGISTERS
    sub r1, REGISTERS, #FRAME_REGISTERS
    mov r0, VM
    bl idem_frame_free_from
    mov r1, r7
.Lresult_for_c:
    movs r0, #AT_RESULT_FOR_C
    pop {r7, pc}

    handler RETURN_CONST
    constant r7, 1
    ldrb r3, OWN(FRAME_STATE)
    cmp r3, #CALLED_BY_PYTHON
    bne .Lreturn_const_unusually
.Lreturn_borrowed:
    retain r7, r2
    b .Lreturn

    handler RETURN
    ldrb r0, [PC, #1]
    ldr r7, AT(r0)
    ldrb r3, OWN(FRAME_STATE)
    cmp r3, #CALLED_BY_PYTHON
    bne .Lreturn_unusually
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
    ldrh r1, [VM, #VM_BUDGET + 2]    /* the alarm, since many returns can follow each other with no jump */
    cbnz r1, .Lrelease_and_spend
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
    ldr ip, [VM, #VM_FRAME]
    mov r3, CONSTANTS
    ldrd CONSTANTS, PC, [ip, #FRAME_CONSTANTS]
    add REGISTERS, ip, #FRAME_REGISTERS
    ldr r0, AT(r3)
    str r7, AT(r3)
.Lrelease_and_spend:
    mov r1, r0
    mov r0, VM
    bl idem_release
    advance r0, 0
    b .Lspend
