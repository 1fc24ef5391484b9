/* The table of phrases; see phrases.h. */
#include "core/phrases.h"

/* The commonest first. Any choice is right; a better one only saves more. */
static const char phrases[128][8] = {
    "t ",   "argumen", "e ",    "in",      "objec",  " no",     "te",   "tion",    "an",     "d ",  "s ",
    "or",   "'%T'",    "mus",   "%s",      "() ",    "expec",   "to ",  "er",      "of ",    "re",  "on",
    "str",  "al",      "th",    "attribu", "a ",     "xcep",    "%S",   "ar",      "as",     "typ", "en",
    "g ",   "ou",      "no",    "' ",      "%z ",    "si",      "__",   "abl",     "from ",  "at",  "y ",
    "too ", "is",      "take",  ", ",      "%T",     "%R",      "de",   "se",      "turn",   "me",  "%d",
    "lo",   "su",      ": ",    "modul",   "ic",     " f",      "ac",   "ma",      "le",     "qui", "un",
    "iv",   "%.*s",    "mp",    "po",      "yview",  "by",      "%N",   "multipl", "does",   "co",  "keyw",
    "'%c",  "specif",  " numb", "li",      " (",     "ch",      "pp",   "built-",  "ta",     "%z",  "ts",
    "wi",   " '",      "ex",    "ge",      "buff",   "cl",      "faul", " i",      "script", "ne",  "hav",
    "ce",   "ed",      "pro",   "tup",     "weak",   "(0x1100", "it",   "go",      "ad",     "r ",  " a",
    "es",   "nam",     "x ",    "dur",     "%p>",    "n-",      "st",   "0x%x",    "od",     "sh",  " r",
    "op",   ") ",      "mos",   "el",      ". Mayb", "circul",  "sl",
};

const char *idem_phrase(uint8_t code)
{
    return phrases[code - FIRST_PHRASE_CODE];
}
