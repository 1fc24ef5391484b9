/* LM3S6965. The last 24 KB of its flash are the store; in QEMU, the last 16 KB of its RAM are. */
MEMORY
{
    FLASH (rx) : ORIGIN = 0x00000000, LENGTH = 232K
    RAM (rw) : ORIGIN = 0x20000000, LENGTH = 48K
}
store_start = 232K;
store_end = 256K;
emulated_store_start = 0x2000C000;
emulated_store_end = 0x20010000;
