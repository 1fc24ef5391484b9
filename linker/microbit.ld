/* nRF51822-QFAA. The last 24 KB of its flash are the store, in QEMU too. */
MEMORY
{
    FLASH (rx) : ORIGIN = 0x00000000, LENGTH = 232K
    RAM (rw) : ORIGIN = 0x20000000, LENGTH = 16K
}
store_start = 232K;
store_end = 256K;
emulated_store_start = store_start;
emulated_store_end = store_end;
