/* STM32F405RG or F407VG. The last three sectors are the store. QEMU has 64 KB more RAM in place of the
 * core-coupled memory, and there the store is that RAM. */
MEMORY
{
    FLASH (rx) : ORIGIN = 0x08000000, LENGTH = 640K
    RAM (rw) : ORIGIN = 0x20000000, LENGTH = 128K
}
store_start = 0x080A0000;
store_end = 0x08100000;
emulated_store_start = 0x20020000;
emulated_store_end = 0x20030000;
