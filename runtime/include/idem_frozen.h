/* The layouts that the output of idem-freeze is compiled against. Nothing else should include this: it is no
 * part of the API, and changes with every version. Installing joins these headers into one file. */
#ifndef IDEM_FROZEN_H
#define IDEM_FROZEN_H

#include "modules/import_frozen.h"
#include "object/float.h"
#include "object/int.h"
#include "object/sequence.h"
#include "object/set_table.h"

#endif
