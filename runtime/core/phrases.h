/* Phrases that recur in messages. To save flash, tools/shorten_messages.py replaces them by one byte each in
 * the literal formats of a firmware build, and idem_write_format expands them again. */
#ifndef IDEM_CORE_PHRASES_H
#define IDEM_CORE_PHRASES_H

#include <stdint.h>

enum { FIRST_PHRASE_CODE = 0x80 };

/* A piece of format: it may hold whole directives, but no phrase code. */
const char *idem_phrase(uint8_t code);

#endif
