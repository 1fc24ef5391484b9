/* Subroutines of thumb2.S: releasing, and the deaths that run no Python code. */

/* Extends .Lways_to_die up to a kind. Those passed over are left to C. */
.macro way_to_die kind, label
    .rept \kind - KIND_INT - (. - .Lways_to_die)
    .byte (.Ldestroy_in_c - .Lways_to_die) / 2
    .endr
    .byte (\label - .Lways_to_die) / 2
.endm

/* Turns a size in bytes into the number of its cache, and gives the header and link for a new first block in
 * lr and ip. */
.macro find_cache size, otherwise
    subs \size, #1
    lsrs \size, #3
    cmp \size, #CACHED_CLASSES
    bhs \otherwise
    ldr ip, [VM, \size, lsl #2]
    ldr lr, [ip]
    subs lr, #COUNT_ONE
    bmi \otherwise
.endm

/* Releases the mortal object r0, whose header is in r2, and goes on to opcode r3 at PC. */
.Lrelease_and_go:
    sub r2, #COUNT_ONE
    cmp r2, #COUNT_ONE
    blo 1f
    str r2, [r0]
    go r3
1:  cmp r2, #KIND_INT
    bne 3f
    give_cached r0, 1, r1, r2, 2f
    go r3
3:  cmp r2, #KIND_FLOAT
    bne 2f
    give_cached r0, 2, r1, r2, 2f
    go r3
2:  str PC, OWN(FRAME_PC)
    bl .Ldestroy
    go r3

/* Two subroutines, which keep r1, r3, r7 and ip. The first empties register number r0. */
.Luse_up:
    mov r2, r0
    ldr r0, AT(r2)
    str UNBOUND, AT(r2)
    ldr r2, [r0]
    cmp r2, #2 * COUNT_ONE
    blt 1f
    sub r2, #COUNT_ONE
    str r2, [r0]
    bx lr
1:  cmp r2, #0
    bge .Ldestroy
    bx lr

/* Destroys the object r0. The commonest kinds end here, unless something other than a number dies with
 * them. */
.Ldestroy:
    push {r1, r3, ip, lr}
    ldrd r2, r3, [r0]
    sub r2, #COUNT_ONE
    subs r2, #KIND_INT
    cmp r2, #KIND_TUPLE_ITERATOR - KIND_INT
    bhi .Lflagged
    tbb [pc, r2]
.Lways_to_die:
    way_to_die KIND_INT, .Lint_dies
    way_to_die KIND_BIG_INT, .Lbig_int_dies
    way_to_die KIND_FLOAT, .Lfloat_dies
    way_to_die KIND_BYTES, .Lbytes_die
    way_to_die KIND_TUPLE, .Ltuple_dies
    way_to_die KIND_LIST, .Llist_dies
    way_to_die KIND_SLICE, .Lslice_dies
    way_to_die KIND_BOUND_METHOD, .Lmethod_dies
    way_to_die KIND_INSTANCE, .Linstance_dies
    way_to_die KIND_LIST_ITERATOR, .Literator_dies
    way_to_die KIND_TUPLE_ITERATOR, .Literator_dies

.Lflagged:
    movw r1, #(KIND_STR | STR_ASCII) - KIND_INT
    cmp r2, r1
    beq .Lbytes_die
.Ldestroy_in_c:
    mov r1, r0
    mov r0, VM
    bl idem_destroy
    pop {r1, r3, ip, pc}

.Lint_dies:
    give_cached r0, 1, r1, r2, .Ldestroy_in_c
    pop {r1, r3, ip, pc}
.Lbig_int_dies:
    subs r3, #1                     /* one digit and two take the block that a float does */
    cmp r3, #1
    bhi .Ldestroy_in_c
.Lfloat_dies:
    give_cached r0, 2, r1, r2, .Ldestroy_in_c
    pop {r1, r3, ip, pc}
.Lbytes_die:
    ldr r3, [r0, #STR_SIZE]
    adds r3, #STR_DATA + 1
    b .Lfree_block

.Lslice_dies:
    movs r3, #3
    b 1f
.Lmethod_dies:
    movs r3, #2
1:  adds ip, r0, #4
    b .Lrelease_references
.Llist_dies:
    ldr ip, [r0, #LIST_ITEMS]
    b .Lrelease_references
.Linstance_dies:
    ldr r2, [r0, #INSTANCE_DICT]
    ldrh r1, [r3, #TYPE_FLAGS]
    and r1, #TYPE_HAS_FINALISER
    orrs r1, r2
    bne .Ldestroy_in_c
    ldrh r3, [r0, #INSTANCE_CAPACITY]
    add ip, r0, #INSTANCE_VALUES
    b .Lrelease_references
.Literator_dies:
    movs r3, #1                     /* its sequence is where a tuple has its first item */
.Ltuple_dies:
    add ip, r0, #TUPLE_ITEMS
/* There are r3 at ip. Each is emptied as it goes, so that C can take over at any point. */
.Lrelease_references:
    add r3, ip, r3, lsl #2
    b 3f
1:  ldr r1, [ip], #4
    cbz r1, 3f
    ldr r2, [r1]
    cmp r2, #0
    blt 3f
    sub r2, #COUNT_ONE
    cmp r2, #COUNT_ONE
    blo 5f
    str r2, [r1]
2:  movs r2, #0
    str r2, [ip, #-4]
3:  cmp ip, r3
    bne 1b
    ldrb r2, [r0]
    cmp r2, #KIND_LIST
    beq .Lfree_list
    subs r3, r0                     /* but for a list, the last reference is in the object's last granule */
    cmp r2, #KIND_INSTANCE
    beq .Lfree_instance
/* r3 is its size. */
.Lfree_block:
    find_cache r3, .Ldestroy_in_c
4:  strd lr, ip, [r0]
    str r0, [VM, r3, lsl #2]
    pop {r1, r3, ip, pc}

5:  cmp r2, #KIND_INT
    bne 6f
    give_cached r1, 1, lr, r2, .Ldestroy_in_c
    b 2b
6:  cmp r2, #KIND_FLOAT
    bne .Ldestroy_in_c
    give_cached r1, 2, lr, r2, .Ldestroy_in_c
    b 2b

.Lfree_instance:
    find_cache r3, .Ldestroy_in_c
    ldr r1, [r0, #OBJECT_TYPE]
    ldr r2, [r1]
    cmp r2, #2 * COUNT_ONE
    blt .Ldestroy_in_c
    sub r2, #COUNT_ONE
    str r2, [r1]
    b 4b

.Lfree_list:
    ldrd r3, r1, [r0, #LIST_CAPACITY] /* and the items */
    lsls r3, #2
    beq .Lfloat_dies                /* which is as large as a list */
    find_cache r3, .Ldestroy_in_c
    strd lr, ip, [r1]
    str r1, [VM, r3, lsl #2]
    toggle_start r1, r2, r3
    movs r1, #0
    str r1, [r0, #LIST_COUNT]
    strd r1, r1, [r0, #LIST_CAPACITY]
    b .Lfloat_dies
