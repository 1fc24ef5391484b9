/* The table of phrases; see phrases.h. */
#include "core/phrases.h"

/* The commonest first. Any choice is right; a better one only saves more. */
static const char phrases[128][8] = {
    "t ",  "argumen", "e ",    "in",    "ed ",   " no",     "objec",   "ion", "er",    "canno", "or",
    "s ",  "expect",  "re",    "mus",   "'%T'",  "an",      "al",      "of ", "at",    "%s",    "() ",
    "to ", "it",      "str",   "on",    "en",    "ar",      "d ",      "a ",  "xcept", "typ",   "as",
    "__",  "%S",      "' ",    "g ",    "ou",    "byte",    "tribut",  "y ",  "th",    "abl",   "de",
    "ct",  "%z ",     "is",    "too ",  "comp",  "multipl", ", ",      "%R",  "es",    "from ", "lo",
    "%T",  "specif",  "sign",  "modul", "un",    "turn",    "ex",      " f",  "nam",   ": ",    "ma",
    "su",  "script",  "keyw",  "em",    "%d",    "tak",     "%.*s",    "ch",  "pack",  "'%c",   "teg",
    "%N",  "qui",     "le",    "se",    "di",    "pos",     "cod",     "no",  "im",    "st",    "me",
    "iv",  "ce",      "pp",    "cl",    " numb", "ts",      "siz",     "us",  " (",    "ed",    " '",
    "ne",  "il",      "'yiel", "aft",   "li",    "yview",   "faul",    "%z",  "ge",    "op",    "ss",
    "bu",  "h ",      " l",    "hav",   "go",    "el",      "syntax.", "pa",  "id",    "pt",    " a",
    "ro",  "ad",      "do",    "%c",    "weak",  "du",      "ta",
};

const char *idem_phrase(uint8_t code)
{
    return phrases[code - FIRST_PHRASE_CODE];
}
