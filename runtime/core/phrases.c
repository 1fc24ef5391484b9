/* The table of phrases; see phrases.h. */
#include "core/phrases.h"

#include <string.h>

static const char phrases[] = " object\0"
                              " argument\0";

const char *idem_phrase(uint8_t code)
{
    const char *phrase = phrases;

    for (; code > FIRST_PHRASE_CODE; code--)
        phrase += strlen(phrase) + 1;
    return phrase;
}
