/* The code memory is RAM on this board; the MPU makes it behave as flash. */
MEMORY
{
    FLASH (rx) : ORIGIN = 0x10000000, LENGTH = 4M
    RAM (rw) : ORIGIN = 0x38000000, LENGTH = 3840K
}
emulated_store_start = 0x383C0000;
emulated_store_end = 0x38400000;
