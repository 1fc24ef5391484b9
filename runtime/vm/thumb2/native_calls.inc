/* Handlers of thumb2.S: calls of built-in functions and methods without keywords, as native_call.c has
 * them. */

/* r3 is the kind of the callable r2, and r1 arguments follow the address r0. A row is immortal, and may be
 * left where it is. Until the end, r7 is the first argument's address, and CONSTANTS is just past the
 * last. */
.Lcall_native:
    subs r3, #KIND_NATIVE_FUNCTION
    cmp r3, #KIND_NATIVE_METHOD - KIND_NATIVE_FUNCTION
    bhi .Lbind
    adds PC, #4
    str PC, OWN(FRAME_PC)
    adds r7, r0, #4
    add CONSTANTS, r7, r1, lsl #2
    ldrd r0, ip, [r2]                /* the header and the name */
    ldr lr, [r2, #ROW_OWNER]         /* or a function's keywords */
    cbz r3, .Lnative_function
    cbz r1, 3f
    ldr r3, =idem_name_append
    cmp ip, r3
    beq .Lappend
.Lnative_method:
    ldr r3, [r7]
    ldrb ip, [r3]
    cmp ip, #KIND_FROZENSET
    bhi 2f
    type_of_kind r3, ip
1:  sub ip, r1, #1
    cmp r3, lr
    beq .Lcount_arguments
    tst r0, #METHOD_HAS_KEYWORDS
    beq .Lnative_generally
    ldm lr, {ip, lr}                 /* an idem_keyword_method */
    cmp r3, ip
    bne .Lnative_generally
    sub ip, r1, #1
    b .Lmind_keywords
2:  cmp ip, #KIND_OTHER
    ldr r3, [r3, #OBJECT_TYPE]
    beq 1b
3:  b .Lnative_generally

.Lnative_function:
    ldr r3, =idem_name_len
    cmp ip, r3
    beq .Llength
.Lany_native_function:
    mov ip, r1
    cmp lr, #0
    bne .Lmind_keywords
/* ip arguments are given, self aside. */
.Lcount_arguments:
    ubfx r3, r0, #ROW_TOTAL_BITS
    cmp r3, ip
    bne .Lfewer_arguments
    ldr ip, [r2, #ROW_FUNCTION]
    ubfx r2, r0, #ROW_VARIANT_BITS
.Lcall_row:
    mov r1, r7
    mov r0, VM
    blx ip
.Lnative_returned:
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

/* As is_plain_call: only the first parameter is seen at a glance not to be keyword-only. */
.Lmind_keywords:
    ldrb r3, [lr]
    cmp r3, #'*'
    it eq
    cmpeq ip, #1
    beq .Lnative_generally
    cmp ip, #1
    bls .Lcount_arguments
    b .Lnative_generally

.Lfewer_arguments:
    blo .Lnative_generally
    ubfx lr, r0, #ROW_REQUIRED_BITS
    cmp ip, lr
    blo .Lnative_generally
    ldr ip, [r2, #ROW_FUNCTION]
    cmp r3, #3
    bls 1f
    cmp r3, #VARIADIC_TOTAL
    bne .Lnative_generally
    cmp ip, #0
    beq .Lnative_generally
    mov r2, r1
    movs r3, #0
    b .Lcall_row
1:  movs r2, #0                      /* those left out are NULL in a copy */
    movs r3, #0
    push {r2, r3}
    push {r2, r3}
    b 3f
2:  ldr r3, [r7, r1, lsl #2]
    str r3, [sp, r1, lsl #2]
3:  subs r1, #1
    bhs 2b
    ubfx r2, r0, #ROW_VARIANT_BITS
    mov r1, sp
    mov r0, VM
    blx ip
    add sp, #16
    b .Lnative_returned

.Lnative_generally:
    movs r0, #0                      /* no keywords */
    push {r0, r1}
    mov r3, r1
    mov r1, r2
    mov r2, r7
    mov r0, VM
    bl idem_native_call
    add sp, #8
    b .Lnative_returned

/* The two commonest of all need no call. */
.Lappend:
    ldr r3, =idem_list_type
    cmp r3, lr
    it eq
    cmpeq r1, #2
    bne .Lnative_method
    ldr ip, [r7]
    expect_kind ip, KIND_LIST, r3, .Lnative_method
    ldrd r3, r8, [ip, #LIST_COUNT]   /* and the capacity */
    cmp r3, r8
    ldr SMALL_INTS, =idem_small_ints
    beq .Lnative_method
    ldr r0, [ip, #LIST_ITEMS]
    ldr r1, [CONSTANTS, #-4]!
    str UNBOUND, [CONSTANTS]
    str r1, [r0, r3, lsl #2]
    adds r3, #1
    str r3, [ip, #LIST_COUNT]
    ldr r0, =idem_none
    b .Lnative_returned

.Llength:
    cmp r1, #1
    bne .Lany_native_function
    ldr ip, [r7]
    ldrb r3, [ip]
    subs r3, #KIND_TUPLE             /* these, and a bytearray, have their count in the same place */
    cmp r3, #KIND_DICT - KIND_TUPLE
    bls 1f
    adds r3, #KIND_TUPLE - KIND_BYTEARRAY
    beq 1f
    adds r3, #KIND_BYTEARRAY - KIND_BYTES
    beq 3f
    adds r3, #KIND_BYTES - KIND_STR
    bne .Lany_native_function
    ldr r3, [ip]
    tst r3, #STR_ASCII
    beq .Lany_native_function
3:  ldr r1, [ip, #STR_SIZE]
    b 2f
1:  ldr r1, [ip, #TUPLE_COUNT]
2:  mov r0, ip
    str UNBOUND, [r7]
    release
    ldr CONSTANTS, OWN(FRAME_CONSTANTS)
    ldrb r2, [PC, #-3]
    advance r3, 0
    store_int_and_go
    .ltorg
