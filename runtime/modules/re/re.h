/* Regular expressions: the program that modules/re/compile.c makes and modules/re/run.c runs, and the objects
 * around it.
 *
 * A program is a row of 32-bit words. An instruction's first word has the operation in its low byte and a
 * signed operand above that; jumps count words from the instruction's start. Positions are byte offsets. */
#ifndef IDEM_MODULES_RE_H
#define IDEM_MODULES_RE_H

#include "object/text/text_methods.h"

enum {
    RE_IGNORE_CASE = 2,
    RE_LOCALE = 4,
    RE_MULTILINE = 8,
    RE_DOT_ALL = 16,
    RE_UNICODE = 32,
    RE_VERBOSE = 64,
    RE_ASCII = 256,
};

typedef enum {
    /* These three match one character. */
    RE_CHARACTER,
    RE_ANY_BUT, /* the operand, which is -1 to exclude nothing */
    RE_SET,     /* operand: its size; then the SET_ words */

    RE_ASSERT, /* operand: the letter of its escape, or ^ or $ at lines, or Z for a plain $; and flags */
    RE_SAVE,   /* stores the position in a register */
    RE_SPLIT,  /* goes on, and jumps if that fails */
    RE_JUMP,
    RE_REPEAT_ONE, /* operand: its size; then the REPEAT_ words and a one-character instruction */
    RE_LOOP_START, /* operand: two registers, for the count and for where the last round began */
    RE_LOOP,       /* operand: the way out; then the REPEAT_ words, the body, and a jump back */
    RE_MARK,       /* operand: two registers, for the height of the stack and for the position */
    RE_COMMIT,     /* forgets the choices made since that mark */
    RE_REWIND,     /* returns to that mark's position */
    RE_BACK,       /* by so many characters */
    RE_REFERENCE,  /* operand: a group; then flags */
    RE_IF_GROUP,   /* operand: a group; skips the jump that follows if it has matched */
    RE_FAIL,
    RE_ACCEPT,
} idem_re_operation;

enum { RE_OPERAND_SHIFT = 8, RE_ASSERT_FLAGS_SHIFT = 8, RE_NEGATED = 1, RE_UNBOUNDED = INT32_MAX };

/* A set has a bit for each ASCII character, and then ranges as pairs of words. A range that starts with a
 * negative number stands for the class whose escape letter is its opposite. */
enum { SET_FLAGS = 1, SET_BITS, SET_RANGES = SET_BITS + 4 };

/* REPEAT_MODE holds ? for lazy, + for possessive, or 0; above that, a loop's registers. */
enum { REPEAT_MODE = 1, REPEAT_LEAST, REPEAT_MOST, REPEAT_BODY };

/* Group n starts at register 2n and ends at 2n + 1. The registers of loops and marks are numbered from -1
 * downwards in a program, since the number of groups is not known while it is written. */
enum { RE_MAX_GROUPS = 1000 };

typedef struct {
    idem_typed typed;
    idem_value source;      /* a str or bytes */
    idem_value group_names; /* a dict from name to number */
    idem_value program;     /* bytes */
    int32_t flags;
    int32_t group_count; /* group 0 included */
    int32_t work_registers;
} idem_pattern;

typedef struct {
    idem_typed typed;
    const idem_pattern *pattern;
    idem_value subject;
    idem_value text;    /* the subject, or a bytes copy if that is some other buffer */
    int32_t start, end; /* of the part to search */
    int32_t register_count;
    int32_t registers[]; /* the work registers, the groups', and the last group closed; -1 where unset */
} idem_match;

static ALWAYS_INLINE int32_t *group_spans(const idem_match *match)
{
    return (int32_t *)match->registers + match->pattern->work_registers;
}

/* How to run a pattern; also the variants of its methods. */
enum { RE_MATCH, RE_FULL_MATCH, RE_SEARCH, RE_FIND_ALL, RE_FIND_ITER, RE_SPLIT_TEXT, RE_SUB, RE_SUB_COUNT };

extern const idem_type idem_pattern_type, idem_match_type, idem_pattern_error;

/* Fills in a pattern whose source and flags are set. */
bool idem_re_compile(idem_vm *vm, idem_pattern *pattern);
/* Raises PatternError for an offset in a pattern or a replacement. */
void idem_re_raise(idem_vm *vm, idem_value source, const char *position, const char *format);
/* Reads what follows a backslash if it stands for one character, in a set or a replacement; else -1. */
int32_t idem_re_simple_escape(idem_text *text);

/* Ignores the set's ASCII bits. Spends through the writer; if that fails, the answer means nothing. */
bool idem_re_set_has(idem_writer *work, const int32_t *set, uint32_t character);
/* Tries from the offset `from`. With must_advance, an empty match there does not count. Returns 1 or 0. */
int idem_re_run(idem_vm *vm, idem_match *match, int32_t from, int how, bool must_advance);

/* A match that has not been run. `start` and `end` count characters, and may be NULL. */
idem_match *idem_match_new(idem_vm *vm, const idem_pattern *pattern, idem_value subject, idem_value start,
                           idem_value end);
/* The text of a group, or `missing` if it did not take part. */
idem_value idem_match_group(idem_vm *vm, const idem_match *match, int32_t group, idem_value missing);
idem_value idem_match_groups(idem_vm *vm, const idem_match *match, idem_value missing);
void idem_match_write_expanded(idem_writer *out, const idem_match *match, idem_value replacement);

#endif
