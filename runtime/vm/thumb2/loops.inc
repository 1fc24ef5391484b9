/* Handlers of thumb2.S: `for` loops, and the generators that they run. */

/* Jumps from a FOR_NEXT, leaving its destination in r2 and the body's first opcode in r3. */
.macro loop_back
    ldrb r2, [PC, #1]
    ldrsh r0, [PC, #3]
    add PC, r0
    advance r3, 5
.endm

    handler GET_ITER
    source r1, 2
    movs r7, #3
    save_pc r7, r0
    call_slot SLOTS_ITER, idem_obj_iter
    b .Lstore_returned

/* If the type r2 is range, with r1 ints after the address r0 and no step, and a loop is about to use it up,
 * makes only its iterator. */
.Lcall_range:
    ldr r3, =idem_range_type
    cmp r2, r3
    bne .Lleave
    ldrb r2, [PC]
    cmp r2, #OP_CALL
    bne .Lleave
    ldrb r7, [PC, #1]
    ldrb r3, OWN(FRAME_LOCAL_COUNT)
    cmp r7, r3
    blo .Lleave
    ldrb r2, [PC, #4]
    ldrb r3, [PC, #4 + 2]
    cmp r2, #OP_GET_ITER
    it eq
    cmpeq r3, r7
    bne .Lleave
    subs r2, r1, #1
    cmp r2, #1
    bhi .Lleave
    ldr lr, [r0, r1, lsl #2]
    ite eq
    ldreq ip, [r0, #4]
    subne ip, SMALL_INTS, #8 * SMALL_INT_MIN
    expect_ints .Lleave
    take_cached r7, 3, r0, .Lleave
    movw r0, #COUNT_ONE | KIND_RANGE_ITERATOR
    ldr r2, =idem_range_iterator_type
    subs r3, r1
    it le
    movle r3, #0
    mov ip, #1
    strd r0, r2, [r7]
    str r1, [r7, #RANGE_NEXT]
    strd ip, r3, [r7, #RANGE_STEP]  /* and how many remain; the ints may linger in their temporaries */
    mov r1, r7
    adds PC, #4
    store_and_next 3

/* A subroutine. If r3 is the iterator of a list, a tuple, an ASCII str or bytes, and has an item left, gives
 * that in r1 as a new reference; or else 0. Changes r0, r2 and ip. */
.Lquick_item:
    ldrb r0, [r3]
    subs r0, #KIND_LIST_ITERATOR
    cmp r0, #KIND_OTHER - KIND_LIST_ITERATOR
    beq 3f
    bhi 4f
    ldrd r1, r2, [r3, #ITERATOR_SEQUENCE]
    cbz r1, 2f
    ldr ip, [r1, #TUPLE_COUNT]
    cmp r2, ip
    bhs 4f
    adds r1, #TUPLE_ITEMS
    cbnz r0, 5f
    ldr r1, [r1, #LIST_ITEMS - TUPLE_ITEMS]
5:  ldr r1, [r1, r2, lsl #2]
    retain r1, r0
1:  adds r2, #1
    str r2, [r3, #ITERATOR_INDEX]
2:  bx lr
3:  ldr r0, [r3, #OBJECT_TYPE]
    ldr r1, =idem_bytewise_iterator_types
    subs r0, r1
    cmp r0, #TYPE_SIZE
    bls 6f
4:  movs r1, #0
    bx lr
6:  ldrd r1, r2, [r3, #ITERATOR_SEQUENCE]
    cmp r1, #0
    beq 2b
    ldr ip, [r1, #STR_SIZE]
    cmp r2, ip
    bhs 4b
    add r1, r2
    ldrb r1, [r1, #STR_DATA]
    cbnz r0, 7f
    character_of_byte
    b 1b
7:  int_of_byte
    b 1b

    handler FOR_NEXT
    ldr r0, [VM, #VM_BUDGET]
    subs r0, #1
    bmi .Lleave
    strh r0, [VM, #VM_BUDGET]
    source r7, 2
    expect_kind r7, KIND_RANGE_ITERATOR, r0, 1f
    ldr r0, [r7, #RANGE_REMAINING]
    subs r0, #1
    blo .Lrange_ended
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
    bhs .Lsequence_ended
    ldr r1, [r1, #LIST_ITEMS]
    ldr r1, [r1, r2, lsl #2]
    adds r2, #1
    str r2, [r7, #ITERATOR_INDEX]
    retain r1, r2
    loop_back
    store_and_go

2:  cmp r0, #KIND_GENERATOR
    beq .Lresume
    mov r3, r7
    bl .Lquick_item
    cbz r1, 4f
3:  loop_back
    store_and_go
4:  ldrb r0, [r7]
    cmp r0, #KIND_TUPLE_ITERATOR
    beq .Lsequence_ended
    cmp r0, #KIND_OTHER
    bne .Lleave
    ldr r0, [r7, #OBJECT_TYPE]
    ldr r1, =idem_enumerate_type
    cmp r0, r1
    beq .Lenumerate
.Lcall_next:
    save_pc #5, r0
    ldr r2, [r7, #OBJECT_TYPE]
    ldr r2, [r2, #TYPE_NEXT]
    mov r1, r7
    mov r0, VM
    blx r2
    movs r1, r0
    bne 3b
    movs r0, #AT_LOOP_ENDED
    pop {r7, pc}

/* An iterator r7 that only the loop holds dies with it. */
.Lrange_ended:
    ldr r0, [r7]
    sub r0, #COUNT_ONE
    cmp r0, #KIND_RANGE_ITERATOR
    bne .Lleave
    give_cached r7, 3, r0, r1, .Lleave
    mov r0, UNBOUND
    b 1f
.Lsequence_ended:
    ldr r0, [r7]
    sub r0, #COUNT_ONE
    cmp r0, #KIND_TUPLE_ITERATOR
    bhi .Lleave
    ldr r0, [r7, #ITERATOR_SEQUENCE]
    cmp r0, #0
    beq .Lleave
    give_cached r7, 2, r1, r2, .Lleave
1:  ldrb r2, [PC, #2]
    str UNBOUND, AT(r2)
    advance r3, 5
    release_and_go

/* `for i, item in enumerate(...)` needs no pair, if the body starts by unpacking this very temporary. The
 * count is handed over while it is a small int. After that, it and `i` are overwritten if nothing else holds
 * them. */
.Lenumerate:
    ldrsh r0, [PC, #3]
    add r0, PC
    ldrb r1, [r0, #5]
    cmp r1, #OP_UNPACK_PAIR
    bne .Lcall_next
    ldrb r1, [r0, #5 + 3]
    ldrb r2, [PC, #1]
    cmp r1, r2
    bne .Lcall_next
    ldrb r2, OWN(FRAME_LOCAL_COUNT)
    cmp r1, r2
    blo .Lcall_next
    ldrd r3, r1, [r7, #ADAPTER_SOURCE] /* and the count */
    sub r2, r1, SMALL_INTS
    movw ip, #8 * (SMALL_INT_MAX - SMALL_INT_MIN)
    cmp r2, ip
    bhs 2f
    bl .Lquick_item
    cmp r1, #0
    beq .Lcall_next
    ldr r3, [r7, #ADAPTER_OPERAND]
    add r0, r3, #8
    str r0, [r7, #ADAPTER_OPERAND]
    ldrsh r0, [PC, #3]
    add PC, r0
    adds PC, #5
    mov r7, r3
    b .Lstore_pair
2:  ldrb r0, [r0, #5 + 1]
    ldr r0, AT(r0)
    ldrd r2, r1, [r1]
    ldr r0, [r0]
    movw ip, #COUNT_ONE | KIND_INT
    cmp r0, ip
    it eq
    cmpeq r2, ip
    bne .Lcall_next
    adds r1, #1
    ble .Lcall_next                  /* it is negative */
    bvs .Lcall_next
    bl .Lquick_item
    cmp r1, #0
    beq .Lcall_next
    ldrsh r0, [PC, #3]
    add PC, r0
    adds PC, #5
    ldr r7, [r7, #ADAPTER_OPERAND]
    ldr r3, [r7, #INT_VALUE]
    source r0, 1
    str r3, [r0, #INT_VALUE]
    adds r3, #1
    str r3, [r7, #INT_VALUE]
    b .Lstore_second

.Lresume:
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
    ldr r1, =idem_none
    ldrb r2, [PC, #-3]
    advance r3, 0
    store_and_go

    .ltorg

    handler YIELD
    ldrb r3, OWN(FRAME_STATE)
    cmp r3, #RESUMED_BY_SEND
    beq .Lleave
    take r1, 2, r0, r2
    movs r0, #FRAME_YIELDED
    strb r0, OWN(FRAME_STATE)
    save_pc #4, r0
    count_return r0
    ldr r7, OWN(FRAME_CALLER)
    cmp r3, #RESUMED_BY_C
    beq 1f
    switch_to r7
    subs PC, #5
    loop_back
    store_and_go
1:  str r7, [VM, #VM_FRAME]
    b .Lresult_for_c
