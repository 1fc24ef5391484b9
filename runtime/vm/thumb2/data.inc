/* Handlers of thumb2.S: variables, attributes, items and tuples. */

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

    handler CHECK_BOUND
    source r0, 1
    cmp r0, UNBOUND
    beq .Lleave
    next 2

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
    find_entry VM_GLOBAL_CACHE
    ldr r1, [r0, #ENTRY_SLOT]
    ldr r1, [r1]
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
.macro find_attribute
    expect_kind r7, KIND_INSTANCE, r0
    ldr r1, [r7, #OBJECT_TYPE]
    constant r2, 3
    find_entry VM_ATTRIBUTE_CACHE
.endm

    handler GET_ATTR
    source r7, 2
    find_attribute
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
    ldr r2, [r7, #INSTANCE_DICT]
    subs r1, #ACTION_CLASS_VALUE
    orrs r1, r2
    ldr r1, [r0, #ENTRY_VALUE]
    beq 1b
3:  b .Lleave

    handler SET_ATTR
    source r7, 1
    find_attribute
    ldrb r1, [r0, #ENTRY_STORE]
    cmp r1, #STORE_VALUE
    blo .Lleave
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
    ldrb r3, [PC, #1]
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
    bhi .Lleave
    ldr r1, .Lkind_types_address
    ldr r1, [r1, r0, lsl #2]
    b 1b
5:  release
    b 4b

    .balign 4
.Lkind_types_address:
    .word idem_kind_types

/* Checks that lr is an int and ip a list; leaves the int in r3 and the items in r1. */
.macro expect_list_and_int not_an_int, not_a_list
    ldrd r0, r3, [lr]
    uxtb r0, r0
    cmp r0, #KIND_INT
    bne \not_an_int
    expect_kind ip, KIND_LIST, r0, \not_a_list
    ldr r1, [ip, #LIST_ITEMS]
.endm

/* A list and a tuple have their count in the same place. */
.macro expect_index length=LIST_COUNT
    ldr r0, [ip, #\length]
    cmp r3, r0
    bhs .Lleave
.endm

.macro get_item fetch, size
    source ip, 2
    \fetch lr, 3
    expect_list_and_int 5f, 3f
1:  expect_index
    ldr r1, [r1, r3, lsl #2]
2:  retain r1, r2
    use_up 2
    store_and_next \size
3:  add r1, ip, #TUPLE_ITEMS
    cmp r0, #KIND_TUPLE
    beq 1b
    cmp r0, #KIND_BYTES
    bne .Lleave
    expect_index STR_SIZE
    add r3, ip
    ldrb r1, [r3, #STR_DATA]
    subs r1, #SMALL_INT_MIN
    add r1, SMALL_INTS, r1, lsl #3
    b 2b
/* A small dict that has this very str as a key. */
5:  cmp r0, #KIND_STR
    bne .Lleave
    expect_kind ip, KIND_DICT, r0
    ldr r3, [ip, #DICT_USED]
    cmp r3, #8
    bhi .Lleave
    ldr r2, [ip, #DICT_ENTRIES]
6:  subs r3, #1
    blo .Lleave
    ldrd r0, r1, [r2], #8
    cmp r0, lr
    bne 6b
    .if \size == 4
    use_up 3
    .endif
    b 2b
.endm

    handler GET_ITEM
    get_item source, 4

    handler GET_ITEM_CONST
    get_item constant, 5

    handler SET_ITEM
    source ip, 1
    source lr, 2
    expect_list_and_int 1f, 1f
    expect_index
    take r7, 3, r0, r2
    ldr ip, [r1, r3, lsl #2]
    str r7, [r1, r3, lsl #2]
    use_up 1
    mov r0, ip
    advance r3, 4
    release_and_go
1:  expect_kind ip, KIND_DICT, r0
    source r3, 3
    adds PC, #4
    str PC, OWN(FRAME_PC)
    mov r2, lr
    mov r1, ip
    mov r0, VM
    bl idem_dict_set
    cmp r0, #0
    beq .Lraised
    use_up -2
    use_up -1
    use_up -3
    next 0

    handler BUILD_TUPLE
    ldrb r3, [PC, #3]
    cmp r3, #2
    bne .Lleave
    take_cached r1, 2, r0, .Lleave
    movw r2, #COUNT_ONE | KIND_TUPLE
    strd r2, r3, [r1]
    ldrb r0, [PC, #2]
    add r0, REGISTERS, r0, lsl #2
    ldrd r2, r3, [r0]
    strd r2, r3, [r1, #TUPLE_ITEMS]
    strd UNBOUND, UNBOUND, [r0]
    store_and_next 4

    handler UNPACK_PAIR
    ldrb r3, [PC, #3]
    ldr ip, AT(r3)
    ldrd r2, r0, [ip]
    uxtb r1, r2
    cmp r1, #KIND_TUPLE
    bne .Lleave
    cmp r0, #2
    bne .Lleave
    ldrd r7, r1, [ip, #TUPLE_ITEMS]
    ldrb r0, OWN(FRAME_LOCAL_COUNT)
    cmp r3, r0
    bhs 2f
    retain r7, r2
    retain r1, r2
1:  ldrb r2, [PC, #1]
    ldr r0, AT(r2)
    str r7, AT(r2)
    release
    ldrb r2, [PC, #2]
    advance r3, 4
    store_and_go
/* A pair that is about to die hands its references over. */
2:  subs r2, #KIND_TUPLE
    cmp r2, #COUNT_ONE
    bne .Lleave
    give_cached ip, 2, r0, r2, .Lleave
    str UNBOUND, AT(r3)
    b 1b
