/* The layouts that the output of idem-freeze is compiled against. Nothing else should include this: it is no
 * part of the API, and changes with every version. Installing joins these headers into one file. */
#ifndef IDEM_FROZEN_H
#define IDEM_FROZEN_H

#include "modules/import/frozen.h"
#include "object/containers/sequence.h"
#include "object/containers/set_table.h"
#include "object/numbers/float.h"
#include "object/numbers/int.h"

#endif
