/* The layout of every board. The board's memory map comes before it, and the build defines stack_size and
 * heap_size (0 for all the RAM that is left).
 *
 * The stack lies at the bottom of RAM, so that an overflow leaves RAM and faults before it damages anything.
 * Interrupt and fault handlers have a stack of their own, so that the fault can still be reported. */
ENTRY(hal_reset_handler)

handler_stack_size = 256;

SECTIONS
{
    .vectors : {
        KEEP(*(.vectors.core))
        KEEP(*(.vectors.chip))
    } > FLASH

    /* See tools/low_data.py. */
    .low_data : { *(SORT_BY_ALIGNMENT(.low_data*)) } > FLASH
    ASSERT(SIZEOF(.low_data) == 0 || . <= 64K, "The low data is out of the reach of movw")

    .text : { *(.text .text.*) } > FLASH
    .rodata : { *(SORT_BY_ALIGNMENT(.rodata*)) } > FLASH

    .stack (NOLOAD) : {
        link_stack_start = .;
        . = ALIGN(. + stack_size, 8);
        link_stack_end = .;
    } > RAM

    .handler_stack (NOLOAD) : {
        . += handler_stack_size;
        link_handler_stack_end = .;
    } > RAM

    .data : ALIGN(4) {
        link_data_start = .;
        *(.data .data.*)
        . = ALIGN(4);
        link_data_end = .;
    } > RAM AT > FLASH
    link_data_image = LOADADDR(.data);

    .bss (NOLOAD) : ALIGN(4) {
        link_bss_start = .;
        *(SORT_BY_ALIGNMENT(.bss*) COMMON)
        . = ALIGN(8);
        link_bss_end = .;
    } > RAM AT > RAM

    .heap (NOLOAD) : {
        link_heap_start = .;
        . += heap_size ? heap_size : ORIGIN(RAM) + LENGTH(RAM) - ABSOLUTE(link_heap_start);
        link_heap_end = .;
    } > RAM

    /* Nothing unwinds the stack. */
    /DISCARD/ : { *(.ARM.exidx* .ARM.extab*) }
}
