/* Handlers of thumb2.S: subscripts, and making and unpacking sequences. */

/* Checks that lr is an int and ip a list; leaves the int in r3 and the items in r1. */
.macro expect_list_and_int not_an_int, not_a_list
    ldrd r0, r3, [lr]
    uxtb r0, r0
    cmp r0, #KIND_INT
    bne \not_an_int
    expect_kind ip, KIND_LIST, r0, \not_a_list
    ldr r1, [ip, #LIST_ITEMS]
.endm

/* Makes r3 a position in ip, which has its length at this offset. */
.macro expect_index length, otherwise
    ldr r2, [ip, #\length]
    cmp r3, r2
    blo .Linside\@
    adds r3, r2                     /* carries for a negative index that is in range */
    bcc \otherwise
.Linside\@:
.endm

.macro get_item fetch, size
    source ip, 2
    \fetch lr, 3
    expect_list_and_int 5f, 3f
1:  expect_index LIST_COUNT, 7f     /* a tuple has it in the same place */
    ldr r1, [r1, r3, lsl #2]
2:  retain r1, r2
    use_up 2
    store_and_next \size
3:  add r1, ip, #TUPLE_ITEMS
    cmp r0, #KIND_TUPLE
    beq 1b
    movs r7, #\size
    b .Lget_byte
/* A small dict that has this very str as a key. */
5:  cmp r0, #KIND_STR
    bne 7f
    expect_kind ip, KIND_DICT, r0, 7f
    ldr r3, [ip, #DICT_USED]
    cmp r3, #8
    bhi 7f
    ldr r2, [ip, #DICT_ENTRIES]
6:  subs r3, #1
    blo 7f
    ldrd r0, r1, [r2], #8
    cmp r0, lr
    bne 6b
    .if \size == 4
    use_up 3
    .endif
    b 2b
7:  movs r7, #\size
    b .Lget_any_item
.endm

    handler GET_ITEM
    get_item source, 4

    handler GET_ITEM_CONST
    get_item constant, 5

/* ip is of kind r0, and r3 is the index. Here and below, lr is the key and r7 the instruction's size. */
.Lget_byte:
    subs r0, #KIND_STR
    cmp r0, #KIND_BYTEARRAY - KIND_STR
    bhi .Lget_any_item
    beq 2f
    expect_index STR_SIZE, .Lget_any_item
    add r3, ip
    ldrb r1, [r3, #STR_DATA]
    cbnz r0, 3f
    ldr r0, [ip]
    tst r0, #STR_ASCII
    beq .Lget_any_item
    character_of_byte
    b .Lstore_result
2:  expect_index BYTEARRAY_SIZE, .Lget_any_item
    ldr r1, [ip, #BYTEARRAY_DATA]
    ldrb r1, [r1, r3]
3:  int_of_byte
    b .Lstore_result

.Lget_any_item:
    ldrb r0, [ip]
    cmp r0, #KIND_INSTANCE
    beq .Lcall_get_item
    save_pc r7, r0
    mov r2, lr
    mov r1, ip
    call_slot SLOTS_GET_ITEM, idem_obj_get_item
    movs r1, r0
    beq .Lraised
    cmp r7, #4
    bne .Lstore_result
    use_up 3
    b .Lstore_result

    handler SET_ITEM
    source ip, 1
    source lr, 2
    expect_list_and_int 2f, 1f
    expect_index LIST_COUNT, 2f
    take r7, 3, r0, r2
    ldr ip, [r1, r3, lsl #2]
    str r7, [r1, r3, lsl #2]
    use_up 1
    mov r0, ip
    advance r3, 4
    release_and_go
1:  cmp r0, #KIND_BYTEARRAY
    bne 2f
    expect_index BYTEARRAY_SIZE, 2f
    source r0, 3
    ldrd r0, r1, [r0]
    uxtb r0, r0
    cmp r0, #KIND_INT
    bne 2f
    cmp r1, #255
    bhi 2f
    ldr r0, [ip, #BYTEARRAY_DATA]
    strb r1, [r0, r3]
    adds PC, #4
    b 4f
2:  ldr r7, =idem_dict_set
    ldrb r0, [ip]
    cmp r0, #KIND_DICT
    beq 3f
    ldr r7, =idem_obj_set_item
3:  source r3, 3
    adds PC, #4
    str PC, OWN(FRAME_PC)
    mov r2, lr
    mov r1, ip
    mov r0, VM
    blx r7
    cmp r0, #0
    beq .Lraised
    use_up -2
    use_up -1
4:  use_up -3
    next 0
    .ltorg

    handler LIST_APPEND
    source r7, 1
    ldrd r3, r0, [r7, #LIST_COUNT]  /* and the capacity */
    cmp r3, r0
    beq .Lleave
    take r1, 2, r0, r2
    ldr r0, [r7, #LIST_ITEMS]
    str r1, [r0, r3, lsl #2]
    adds r3, #1
    str r3, [r7, #LIST_COUNT]
    next 3

/* Takes a cached block whose last word has this index, or leaves. Changes all three registers. */
.macro take_words block, last, next
    lsrs \last, #1
    cmp \last, #CACHED_CLASSES
    bhs .Lleave
    ldr \block, [VM, \last, lsl #2]
    ldr \next, [\block, #BLOCK_NEXT]
    cmp \next, #0
    beq .Lleave
    str \next, [VM, \last, lsl #2]
.endm

    handler BUILD_TUPLE
    ldrb r3, [PC, #3]
    cmp r3, #2
    bne 1f
    take_cached r1, 2, r0, .Lleave
    movw r2, #COUNT_ONE | KIND_TUPLE
    strd r2, r3, [r1]
    ldrb r0, [PC, #2]
    add r0, REGISTERS, r0, lsl #2
    ldrd r2, r3, [r0]
    strd r2, r3, [r1, #TUPLE_ITEMS]
    strd UNBOUND, UNBOUND, [r0]
    store_and_next 4
1:  cmp r3, #0
    beq .Lleave
    adds r2, r3, #TUPLE_ITEMS / 4 - 1
    take_words r1, r2, r0
    movw r2, #COUNT_ONE | KIND_TUPLE
    strd r2, r3, [r1]
    add r7, r1, #TUPLE_ITEMS
    b .Lmove_run

    handler BUILD_LIST
    ldr r1, [VM, #CACHE_OF(2)]
    ldr r0, [r1, #BLOCK_NEXT]
    cmp r0, #0
    beq .Lleave
    ldr r2, [r0, #BLOCK_NEXT]       /* the items may need a block of this size too */
    cmp r2, #0
    beq .Lleave
    ldrb r3, [PC, #3]
    movs r7, r3
    mov ip, r3
    beq 1f
    subs r2, r3, #1
    take_words r7, r2, r0
    adds ip, #1
    bic ip, #1                      /* a granule holds two items */
    mov r0, r7
    toggle_start r0, r1, r2
1:  take_cached r1, 2, r0, .Lleave
    movw r2, #COUNT_ONE | KIND_LIST
    strd r2, r3, [r1]
    strd ip, r7, [r1, #LIST_CAPACITY]
    cbz r3, 2f
/* Moves the instruction's r3 temporaries to r7, and stores the sequence r1. */
.Lmove_run:
    ldrb r0, [PC, #2]
    add r0, REGISTERS, r0, lsl #2
1:  ldr r2, [r0]
    str UNBOUND, [r0], #4
    stm r7!, {r2}
    subs r3, #1
    bne 1b
2:  store_and_next 4

/* The targets are dead temporaries, and the source may be one of them. */
    handler UNPACK
    source ip, 2
    expect_kind ip, KIND_TUPLE, r0
    ldr r0, [ip, #TUPLE_COUNT]
    ldrb r3, [PC, #3]
    cmp r0, r3
    bne .Lleave
    take ip, 2, r0, r2
    ldrb r7, [PC, #1]
    add r7, REGISTERS, r7, lsl #2
    b 2f
1:  add r1, ip, r3, lsl #2
    ldr r1, [r1, #TUPLE_ITEMS]
    retain r1, r2
    ldr r0, [r7, r3, lsl #2]
    str r1, [r7, r3, lsl #2]
    cmp r0, UNBOUND
    beq 2f
    release
2:  subs r3, #1
    bhs 1b
    mov r0, ip
    advance r3, 4
    release_and_go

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
/* Stores the new references r7 and r1 for the UNPACK_PAIR at PC. */
.Lstore_pair:
    ldrb r2, [PC, #1]
    ldr r0, AT(r2)
    str r7, AT(r2)
    release
.Lstore_second:
    ldrb r2, [PC, #2]
    advance r3, 4
    store_and_go
/* A pair that is about to die hands its references over. */
2:  subs r2, #KIND_TUPLE
    cmp r2, #COUNT_ONE
    bne .Lleave
    give_cached ip, 2, r0, r2, .Lleave
    str UNBOUND, AT(r3)
    b .Lstore_pair
