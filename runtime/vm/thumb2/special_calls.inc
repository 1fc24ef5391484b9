/* Handlers of thumb2.S: properties and special methods of instances, run without recursing in C. */

/* A subroutine: .Lopen_frame, if r2 is a function that takes just r1 arguments and makes no generator. */
.Lopen_special:
    cmp r2, #0
    beq .Lleave
    expect_kind r2, KIND_FUNCTION, r3
    ldr ip, [r2, #FUNCTION_CODE]
    ldrb r3, [ip, #CODE_SIMPLE_ARITY]
    cmp r3, r1
    bne .Lleave
    ldrh r3, [ip, #CODE_FLAGS]
    tst r3, #CODE_GENERATOR | CODE_COROUTINE | CODE_ASYNC_GENERATOR
    beq .Lopen_frame
    b .Lleave

/* These two are given the attribute's entry in r0. */
.Lcall_getter:
    ldr r2, [r0, #ENTRY_VALUE]
    ldr r2, [r2, #PROPERTY_GETTER]
    movs r1, #1
    bl .Lopen_special
    movs r3, #5
/* Enters the frame r7 with the second operand as self. r3 is the instruction's size. */
.Lenter_with_self:
    take r1, 2, r0, r2
.Lenter_with_first:
    str r1, [r7, #FRAME_REGISTERS]
    save_pc r3, r0
    b .Lenter

.Lcall_setter:
    ldr r2, [r0, #ENTRY_VALUE]
    ldr r2, [r2, #PROPERTY_SETTER]
    movs r1, #2
    bl .Lopen_special
    mov r0, #CALLED_AS_SETTER << 8
    strh r0, [r7, #FRAME_RESULT_REGISTER] /* and the state */
    take r1, 2, r0, r2
    str r1, [r7, #FRAME_REGISTERS + 4]
    take r1, 1, r0, r2
    movs r3, #5
    b .Lenter_with_first

/* ip is the instance. */
.Lcall_get_item:
    ldr r1, [ip, #OBJECT_TYPE]
    ldr r2, =idem_name___getitem__
    find_entry VM_ATTRIBUTE_CACHE
    ldr r2, [r0, #ENTRY_VALUE]
    movs r1, #2
    bl .Lopen_special
    ldrb r0, [PC]
    cmp r0, #OP_GET_ITEM
    bne 1f
    take r1, 3, r0, r2
    movs r3, #4
    b 2f
1:  constant r1, 3
    retain r1, r2
    movs r3, #5
2:  str r1, [r7, #FRAME_REGISTERS + 4]
    b .Lenter_with_self

/* The instance ip and the operand lr. The left method is sure to go first unless the right operand is of
 * another class. The operands stay in their registers, in case it gives NotImplemented. */
.Lspecial_operator:
    ldr r1, [ip, #OBJECT_TYPE]
    ldrd r0, r2, [lr]
    uxtb r0, r0
    cmp r0, #KIND_OTHER
    bhi .Lleave
    cmp r0, #KIND_INSTANCE
    bne 1f
    cmp r1, r2
    bne .Lleave
1:  ldrb r7, [PC]
    cmp r7, #OP_CONST_ADD
    bhs .Lleave
    cmp r7, #OP_ADD_CONST
    it hs
    subhs r7, #OP_ADD_CONST
    ldr r8, =idem_slot_rows + ROW_NAME
    add r8, r8, r7, lsl #4
    cmp r7, #OP_IN_PLACE_ADD
    blo 2f
    sub r8, #OP_IN_PLACE_ADD * ROW_SIZE
    ldr r2, [r8, #SLOT_IN_PLACE * ROW_SIZE]
    find_entry VM_ATTRIBUTE_CACHE
    ldr r2, [r0, #ENTRY_VALUE]
    cmp r2, #0
    bne .Lleave
2:  ldr r2, [r8]
    find_entry VM_ATTRIBUTE_CACHE
    ldr r2, [r0, #ENTRY_VALUE]
    movs r1, #2
    bl .Lopen_special
    ldrb r0, [PC]
    cmp r0, #OP_ADD_CONST
    bhs 3f
    source r1, 3
    movs r3, #4
    b 4f
3:  constant r1, 3
    movs r3, #5
4:  retain r1, r2
    str r1, [r7, #FRAME_REGISTERS + 4]
    lsls r0, r3, #COUNT_SHIFT
    adds r0, #KIND_FRAME
    str r0, [r7]
    movs r0, #CALLED_AS_OPERATOR
    strb r0, [r7, #FRAME_STATE]
    source r1, 2
    retain r1, r2
    b .Lenter_with_first
    .ltorg
