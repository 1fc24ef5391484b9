/* The steps that the handlers of thumb2.S are made of. */

/* Starts the handler of one or more opcodes. */
.macro handler names:vararg
    .irp name, \names
.Lhandle_\name:
    .endr
.endm

.macro handler_or_leave name
    .ifdef .Lhandle_\name
    .word .Lhandle_\name + 1
    .else
    .word .Lleave + 1
    .endif
.endm

.macro go opcode
    ldr pc, [HANDLERS, \opcode, lsl #2]
.endm

.macro advance opcode, size
    .if \size
    ldrb \opcode, [PC, #\size]!
    .else
    ldrb \opcode, [PC]
    .endif
.endm

.macro next size
    advance r0, \size
    go r0
.endm

/* Changes r1. */
.macro spend_and_go opcode
    ldr r1, [VM, #VM_BUDGET]
    subs r1, #1
    strh r1, [VM, #VM_BUDGET]
    bmi .Lsafe_point
    go \opcode
.endm

/* Takes the jump with which an instruction of this size ends. */
.macro jump size
    ldrsh r1, [PC, #\size - 2]
    add PC, r1
    advance r0, \size
    cmp r1, #0
    ble .Lspend
    go r0
.endm

/* The value of a register operand, or of a constant or name, at this offset from PC. */
.macro source value, at
    ldrb \value, [PC, #\at]
    ldr \value, AT(\value)
.endm

.macro constant value, at
    ldrsh \value, [PC, #\at]
    ldr \value, [CONSTANTS, \value, lsl #2]
.endm

.macro expect_kind object, kind, scratch, otherwise=.Lleave
    ldrb \scratch, [\object]
    cmp \scratch, #\kind
    bne \otherwise
.endm

/* A count that overflows is stored, and so becomes immortal. */
.macro retain object, scratch
    ldr \scratch, [\object]
    adds \scratch, #COUNT_ONE
    blt .Lretained\@
    str \scratch, [\object]
.Lretained\@:
.endm

/* Releases r0, which is probably shared. Changes r2 and lr. */
.macro release
    ldr r2, [r0]
    cmp r2, #2 * COUNT_ONE
    blt .Llast\@
    sub r2, #COUNT_ONE
    str r2, [r0]
.Lreleased\@:
    .subsection 1
.Llast\@:
    cmp r2, #0
    blt .Lreleased\@
    bl .Ldestroy
    b .Lreleased\@
    .subsection 0
.endm

/* Uses up the source operand at this offset from PC, if it is a temporary. Changes r0, r2 and lr. */
.macro use_up at
    ldrb r0, [PC, #\at]
    ldrb r2, OWN(FRAME_LOCAL_COUNT)
    cmp r0, r2
    blo .Llocal\@
    bl .Luse_up
.Llocal\@:
.endm

/* Loads the source operand at this offset as a new reference: a temporary gives up its own. */
.macro take value, at, index, scratch
    ldrb \index, [PC, #\at]
    ldrb \scratch, OWN(FRAME_LOCAL_COUNT)
    ldr \value, AT(\index)
    cmp \index, \scratch
    bhs .Ltemporary\@
    ldr \scratch, [\value]
    adds \scratch, #COUNT_ONE
    blt .Ltaken\@
    str \scratch, [\value]
    b .Ltaken\@
.Ltemporary\@:
    str UNBOUND, AT(\index)
.Ltaken\@:
.endm

/* Releases r0, which is probably immortal, and goes on to opcode r3 at PC. */
.macro release_and_go
    ldr r2, [r0]
    cmp r2, #0
    bge .Lrelease_and_go
    go r3
.endm

/* Stores the new reference r1 in register number r2, and goes on to opcode r3 at PC. */
.macro store_and_go
    ldr r0, AT(r2)
    str r1, AT(r2)
    release_and_go
.endm

/* Stores the new reference r1 in the instruction's first operand. */
.macro store_and_next size
    ldrb r2, [PC, #1]
    advance r3, \size
    store_and_go
.endm

/* Saves the address of the next instruction in the frame, as is due before a call of C. */
.macro save_pc size, scratch
    add \scratch, PC, \size
    str \scratch, OWN(FRAME_PC)
.endm

/* The built-in type of a kind up to KIND_FROZENSET. */
.macro type_of_kind type, kind
    ldr \type, =idem_kind_types
    ldr \type, [\type, \kind, lsl #2]
.endm

/* Calls a slot of the object r1, with r2 as its argument; or the generic operation, unless the object is of a
 * built-in type that has the slot. */
.macro call_slot slot, generic
    ldrb r0, [r1]
    cmp r0, #KIND_FROZENSET
    bhi .Lgeneric\@
    type_of_kind r3, r0
    ldr r3, [r3, #TYPE_SLOTS]
    ldr r3, [r3, #\slot]
    cbnz r3, .Lchosen\@
.Lgeneric\@:
    ldr r3, =\generic
.Lchosen\@:
    mov r0, VM
    blx r3
.endm

/* These two turn the byte r1 into a static object. The first changes r0. */
.macro character_of_byte
    ldr r0, =idem_latin1_strs
    add r1, r0, r1, lsl #4
.endm

.macro int_of_byte
    subs r1, #SMALL_INT_MIN
    add r1, SMALL_INTS, r1, lsl #3
.endm

/* As take_cached and give_cached of memory/heap.h. */
.macro take_cached block, granules, scratch, otherwise
    ldr \block, [VM, #CACHE_OF(\granules)]
    ldr \scratch, [\block, #BLOCK_NEXT]
    cmp \scratch, #0
    beq \otherwise
    str \scratch, [VM, #CACHE_OF(\granules)]
.endm

.macro give_cached block, granules, first, header, otherwise
    ldr \first, [VM, #CACHE_OF(\granules)]
    ldr \header, [\first]
    subs \header, #COUNT_ONE
    bmi \otherwise
    strd \header, \first, [\block]
    str \block, [VM, #CACHE_OF(\granules)]
.endm

/* For a cached block that becomes a raw one, or the reverse. Changes all three registers. */
.macro toggle_start block, starts, word
    ldrd \word, \starts, [VM, #VM_HEAP_BASE]
    subs \block, \word
    lsrs \word, \block, #8
    add \starts, \starts, \word, lsl #2
    ubfx \block, \block, #3, #5
    movs \word, #1
    lsls \word, \block
    ldr \block, [\starts]
    eors \block, \word
    str \block, [\starts]
.endm

/* Finds the cache entry of owner r1 and name r2, in r0; or leaves. Changes r3, ip and lr. */
.macro find_entry cache
    ldrd r0, r3, [VM, #\cache]
    eor ip, r1, r2
    and r3, r3, ip, lsl #1
    add r0, r3
    ldrd r3, ip, [r0]
    cmp r3, r1
    bne .Lelsewhere\@
    cmp ip, r2
    bne .Lelsewhere\@
.Lfound\@:
    .subsection 1
.Lelsewhere\@:
    movs r0, #\cache
    bl .Lsearch_set
    b .Lfound\@
    .subsection 0
.endm
