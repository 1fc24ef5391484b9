/* The usual cases of the commonest instructions, for cores with Thumb-2. They only make things quicker: the
 * C handlers of dispatch.c are complete without them, and say what each instruction means.
 *
 * Invariant: a handler either runs its instruction whole, or changes nothing and goes to `leave`, which
 * returns to C for that one instruction. Loading an object's first two words at once is safe for any kind:
 * a heap block is at least that long, and a static object is followed by more flash.
 *
 * Called from dispatch.c alone, with the four registers below set; it may change every other one. Returns in
 * r0 the opcode for C to run, or one of the three numbers after the last opcode. */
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
    movs r0, #OPCODE_COUNT
    pop {r7, pc}

.Lraised:
    movs r0, #OPCODE_COUNT + 1
    pop {r7, pc}

/* r0 is the opcode at PC. */
.Lspend:
    spend_and_go r0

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
    mov r1, r0
    mov r0, VM
    bl idem_destroy
    next 0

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

.Ldestroy: /* the object r0 */
    push {r1, r3, ip, lr}
    mov r1, r0
    mov r0, VM
    bl idem_destroy
    pop {r1, r3, ip, pc}

#include "vm/thumb2/arithmetic.inc"
#include "vm/thumb2/calls.inc"
#include "vm/thumb2/data.inc"

    /* Rare paths are in subsection 1. */
    .subsection 2
    .balign 4
.Lhandlers:
#define X(name, format) handler_or_leave name;
    IDEM_OPCODES(X)
#undef X
    .size idem_vm_run_thumb2, . - idem_vm_run_thumb2

#endif
