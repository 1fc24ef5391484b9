/* Handlers of thumb2.S: variables and attributes. */

    handler COPY
    source r1, 2
    retain r1, r2
    store_and_next 3

    handler MOVE
    ldrb r0, [PC, #2]
    ldr r1, AT(r0)
    str UNBOUND, AT(r0)
    store_and_next 3

    handler LOAD_CONST
    constant r1, 2
    retain r1, r2
    store_and_next 4

    handler CLEAR
    ldrb r2, [PC, #1]
    advance r3, 2
    ldr r0, AT(r2)
    str UNBOUND, AT(r2)
    release_and_go

/* Only the case in which nothing was raised. */
    handler EXIT_ARGUMENTS
    source r0, 2
    ldrb r0, [r0]
    and r0, #KIND_MASK
    cmp r0, #KIND_EXCEPTION
    beq .Lleave
    ldrb r7, [PC, #1]
    adds r3, r7, #3
    ldr r1, =idem_none
1:  ldr r0, AT(r7)
    str r1, AT(r7)
    release
    adds r7, #1
    cmp r7, r3
    bne 1b
    next 3

    handler CHECK_BOUND
    source r0, 1
    cmp r0, UNBOUND
    beq .Lleave
    next 2

/* Borrows in r1 what the dict of globals or module r1 has under the name r2. */
.macro find_global
    find_entry VM_GLOBAL_CACHE
    ldr r1, [r0, #ENTRY_SLOT]
    ldr r1, [r1]
.endm

    handler LOAD_NAME
    ldr r1, OWN(FRAME_FUNCTION)
    ldr r1, [r1, #FUNCTION_GLOBALS]
    ldr r0, [REGISTERS]
    cmp r0, r1
    bne .Lleave
    handler LOAD_GLOBAL
    ldr r1, OWN(FRAME_FUNCTION)
    ldr r1, [r1, #FUNCTION_GLOBALS]
    constant r2, 2
    find_global
    retain r1, r2
    store_and_next 4

    handler LOAD_FREE
    ldrb r0, [PC, #2]
    ldr r1, OWN(FRAME_FUNCTION)
    add r1, r1, r0, lsl #2
    ldr r1, [r1, #FUNCTION_CELLS]
    b 1f
    handler LOAD_CELL
    source r1, 2
1:  ldr r1, [r1, #CELL_VALUE]
    cmp r1, #0
    beq .Lleave
    retain r1, r2
    store_and_next 3

/* Finds the entry for the instance r7 and the name that is the third operand. */
.macro find_attribute otherwise=.Lleave
    expect_kind r7, KIND_INSTANCE, r0, \otherwise
    ldr r1, [r7, #OBJECT_TYPE]
    constant r2, 3
    find_entry VM_ATTRIBUTE_CACHE
.endm

    handler GET_ATTR
    source r7, 2
    find_attribute 4f
    ldrb r1, [r0, #ENTRY_INDEX]
    ldrh r2, [r7, #INSTANCE_CAPACITY]
    cmp r1, r2
    bhs 2f
    add r7, r7, r1, lsl #2
    ldr r1, [r7, #INSTANCE_VALUES]
    cbz r1, 3f
1:  retain r1, r2
    use_up 2
    store_and_next 5
2:  ldrb r1, [r0, #ENTRY_ACTION]
    cmp r1, #ACTION_PROPERTY
    beq .Lcall_getter
    ldr r2, [r7, #INSTANCE_DICT]
    subs r1, #ACTION_CLASS_VALUE
    orrs r1, r2
    ldr r1, [r0, #ENTRY_VALUE]
    beq 1b
3:  b .Lleave
4:  mov r1, r7
    constant r2, 3
    cmp r0, #KIND_MODULE
    beq 5f
    cmp r0, #KIND_TYPE
    bne 3b
    ldr r0, [r2]                    /* `type` itself has only static names */
    cmp r0, #0
    blt 3b
    find_entry VM_ATTRIBUTE_CACHE
    ldrb r1, [r0, #ENTRY_ACTION]
    cmp r1, #ACTION_CLASS_VALUE
    bne 3b
    ldr r1, [r0, #ENTRY_VALUE]
    b 1b
5:  find_global
    b 1b

    handler SET_ATTR
    source r7, 1
    find_attribute
    ldrb r1, [r0, #ENTRY_STORE]
    cmp r1, #STORE_VALUE
    blo 4f
    ldrb r1, [r0, #ENTRY_INDEX]
    ldrh r2, [r7, #INSTANCE_CAPACITY]
    cmp r1, r2
    bhs .Lleave
    add ip, r7, r1, lsl #2
    ldr r3, [ip, #INSTANCE_VALUES]
    cbz r3, 2f
1:  take r1, 2, r0, r2
    str r1, [ip, #INSTANCE_VALUES]
    use_up 1
    mov r0, r3
    advance r3, 5
    release_and_go
2:  ldr r2, [r7, #INSTANCE_DICT]
    ldrh r3, [r7, #INSTANCE_FILLED]
    cbnz r2, 3f
    cmp r1, r3
    blo 3f
    adds r1, #1
    strh r1, [r7, #INSTANCE_FILLED]
    mov r3, UNBOUND
    b 1b
4:  cmp r1, #STORE_PROPERTY
    beq .Lcall_setter
3:  b .Lleave

    handler LOAD_METHOD
    source r7, 2
    expect_kind r7, KIND_INSTANCE, r0, 2f
    ldrd r1, r0, [r7, #OBJECT_TYPE] /* and the dict */
    cmp r0, #0
    bne .Lleave
1:  constant r2, 3
    find_entry VM_ATTRIBUTE_CACHE
    ldrh r1, [r0, #ENTRY_ACTION]    /* and the index */
    sub r1, #NO_INDEX << 8
    cmp r1, #ACTION_METHOD
    bne .Lleave
    ldr r1, [r0, #ENTRY_VALUE]
    retain r1, r2
    take r7, 2, r0, r2
3:  ldrb r3, [PC, #1]
    add ip, REGISTERS, r3, lsl #2
    ldrd r3, r0, [ip]
    strd r1, r7, [ip]
    ldr r2, [r0]
    cmp r2, #0
    bge 5f
4:  mov r0, r3
    advance r3, 5
    release_and_go
2:  cmp r0, #KIND_FROZENSET
    bhi 6f
    type_of_kind r1, r0
    b 1b
5:  release
    b 4b
6:  cmp r0, #KIND_MODULE
    beq 7f
    cmp r0, #KIND_OTHER
    bne .Lleave
    ldr r1, [r7, #OBJECT_TYPE]
    ldrh r0, [r1, #TYPE_FLAGS]
    tst r0, #TYPE_HAS_DICT
    beq 1b
    b .Lleave
7:  mov r1, r7
    constant r2, 3
    find_global
    retain r1, r2
    use_up 2
    mov r7, UNBOUND
    b 3b
    .ltorg
