/* The file store in the chip's flash, as an idem_file_system. docs/files.md gives its format and promises.
 * It needs only the three hal_store functions. There is one store. */
#ifndef FIRMWARE_STORE_H
#define FIRMWARE_STORE_H

#include "idem.h"

extern const idem_file_system store_file_system;

/* Checks the flash, formats it if it is blank, and forgets all open files. Returns 0, -IDEM_ENODEV if the
 * board has no store, or -IDEM_EIO if it is damaged; every call then gives the same until it is formatted. */
int store_mount(void);

#endif
