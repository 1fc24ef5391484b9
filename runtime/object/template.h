/* What a t-string gives: the types of string.templatelib. Only in the full profile. */
#ifndef IDEM_OBJECT_TEMPLATE_H
#define IDEM_OBJECT_TEMPLATE_H

#include "core/type.h"

extern const idem_type idem_template_type, idem_interpolation_type;

#endif
