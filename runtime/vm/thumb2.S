/* The usual cases of the commonest instructions, for cores with Thumb-2. They only make things quicker: the
 * C handlers of dispatch.c are complete without them, and say what each instruction means.
 *
 * Invariant: a handler either runs its instruction whole, or changes nothing and goes to `leave`, which
 * returns to C for that one instruction. Loading an object's first two words at once is safe for any kind:
 * a heap block is at least that long, and a static object is followed by more flash.
 *
 * Called from dispatch.c alone, with the four registers below set; it may change every other one. Returns in
 * r0 the opcode for C to run, or one of the AT_ numbers; with AT_RESULT_FOR_C, the result is in r1. */
#include "vm/thumb2_layout.h"

#if HAS_THUMB2_HANDLERS
#include "vm/opcodes.h"

#define PC r4
#define REGISTERS r5
#define VM r6
#define CONSTANTS r10
#define SMALL_INTS r8
#define UNBOUND r9
#define HANDLERS r11

/* A field of the running frame. */
#define OWN(field) [REGISTERS, #(field) - FRAME_REGISTERS]
/* A register of the running frame. */
#define AT(index) [REGISTERS, index, lsl #2]
/* The list of cached blocks of so many granules, as an offset into the instance. */
#define CACHE_OF(granules) (VM_CACHED + 4 * ((granules) - 1))

    .syntax unified
    .thumb

    .set OPCODE_COUNT, 0
#define X(name, format) .equ OP_##name, OPCODE_COUNT; .set OPCODE_COUNT, OPCODE_COUNT + 1;
    IDEM_OPCODES(X)
#undef X

    .equ AT_SAFE_POINT, OPCODE_COUNT
    .equ AT_RAISED, OPCODE_COUNT + 1
    .equ AT_LOOP_ENDED, OPCODE_COUNT + 2
    .equ AT_RESULT_FOR_C, OPCODE_COUNT + 3

#include "vm/thumb2/macros.inc"

    .section .text.idem_vm_run_thumb2, "ax", %progbits
    .global idem_vm_run_thumb2
    .type idem_vm_run_thumb2, %function
    .balign 4
.Laddresses:
    .word idem_small_ints, idem_unbound, .Lhandlers
    .thumb_func
idem_vm_run_thumb2:
    push {r7, lr}
    adr r0, .Laddresses
    ldm r0, {SMALL_INTS, UNBOUND, HANDLERS}
    next 0

.Lleave:
    ldrb r0, [PC]
    pop {r7, pc}

.Lsafe_point:
    movs r0, #AT_SAFE_POINT
    pop {r7, pc}

.Lraised:
    movs r0, #AT_RAISED
    pop {r7, pc}

/* r0 is the opcode at PC. */
.Lspend:
    spend_and_go r0

/* Ends an instruction of size r7 whose operands are "ds...", with what a C function returned in r0. */
.Lstore_returned:
    movs r1, r0
    beq .Lraised
/* The same with the new reference r1. */
.Lstore_result:
    use_up 2
    ldrb r2, [PC, #1]
    add PC, r7
    advance r3, 0
    store_and_go

#include "vm/thumb2/release.inc"

/* The rest of find_entry, for the cache at offset r0 of the instance. */
.Lsearch_set:
    push {r4-r7}
    add r0, VM
    ldm r0, {r4, r5}
    eor r6, r1, r2
    movs r7, #ENTRY_SIZE
1:  eor r0, r7, r6, lsl #1
    ands r0, r5
    add r0, r4
    ldrd r3, ip, [r0]
    cmp ip, r2
    bne 2f
    cmp r3, r1
    bne 2f
    pop {r4-r7}
    bx lr
2:  adds r7, #ENTRY_SIZE
    cmp r7, #CACHE_WAYS * ENTRY_SIZE
    bne 1b
    pop {r4-r7}
    b .Lleave

#include "vm/thumb2/arithmetic.inc"
#include "vm/thumb2/branches.inc"
#include "vm/thumb2/calls.inc"
#include "vm/thumb2/native_calls.inc"
#include "vm/thumb2/special_calls.inc"
#include "vm/thumb2/returns.inc"
#include "vm/thumb2/loops.inc"
#include "vm/thumb2/data.inc"
#include "vm/thumb2/items.inc"

    /* Rare paths are in subsection 1. */
    .subsection 2
    .balign 4
.Lhandlers:
#define X(name, format) handler_or_leave name;
    IDEM_OPCODES(X)
#undef X
    .size idem_vm_run_thumb2, . - idem_vm_run_thumb2

#endif
