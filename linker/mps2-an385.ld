/* The code memory is RAM on this board; the MPU makes it behave as flash. */
MEMORY
{
    FLASH (rx) : ORIGIN = 0x00000000, LENGTH = 4M
    RAM (rw) : ORIGIN = 0x20000000, LENGTH = 3840K
}
emulated_store_start = 0x203C0000;
emulated_store_end = 0x20400000;
