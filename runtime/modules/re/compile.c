/* Compiles a regular expression in one pass. What must precede a piece, such as a repeat or a choice, is
 * inserted once it is known; jumps are relative, so the piece moves unchanged.
 *
 * Invariant: after an error the writer has failed and the source is used up, so every loop ends. Each parsing
 * function returns how many characters its piece matches, MAX_OPERAND at most, or VARIABLE. */
#include "memory/move.h"
#include "modules/re/re.h"
#include "object/containers/dict.h"
#include "object/exceptions/exception.h"
#include "object/numbers/int.h"
#include "object/numbers/number.h"
#include "object/operations.h"
#include "object/text/unicode.h"

#if IDEM_FULL
enum { WORD = sizeof(int32_t), VARIABLE = -1, END = -1, MAX_OPERAND = (1 << 22) - 1 };

/* The groups that enclose the cursor, innermost first. */
typedef struct open_group {
    const struct open_group *outer;
    int32_t number;
} open_group;

typedef struct {
    idem_writer code;
    idem_pattern *pattern;
    idem_text rest;
    int32_t flags;
    int32_t highest_tested; /* by a condition, which may come before its group */
    const open_group *open_groups;
} compiler;

static const idem_member error_members[] = { CONSTANT(__module__, NAME(re)), END_OF_MEMBERS };

const idem_type idem_pattern_error = { STATIC_EXCEPTION(PatternError, &idem_exception_type),
                                       .members = error_members };

void idem_re_raise(idem_vm *vm, idem_value source, const char *position, const char *format)
{
    size_t index = idem_text_index_at(source, (size_t)(position - str_data(source)));
    idem_raise(vm, &idem_pattern_error, "%F at position %z", format, index);
}

static int32_t fail(compiler *self, const char *position, const char *format)
{
    if (!self->code.failed)
        idem_re_raise(self->code.vm, self->pattern->source, position, format);
    self->code.failed = true;
    self->rest.start = self->rest.end;
    return 0;
}

static NOINLINE bool accept(compiler *self, char wanted)
{
    bool is_there = self->rest.start < self->rest.end && *self->rest.start == wanted;
    self->rest.start += is_there;
    return is_there;
}

static int32_t take(compiler *self)
{
    if (!idem_writer_proceeds(&self->code))
        self->rest.start = self->rest.end;
    return self->rest.start < self->rest.end
               ? (int32_t)idem_text_next(self->pattern->source, &self->rest.start)
               : END;
}

static NOINLINE int32_t here(const compiler *self)
{
    return (int32_t)(self->code.size / WORD);
}

/* The code lies in a raw block from the start, and so is aligned. */
static int32_t *word_at(const compiler *self, int32_t position)
{
    return (int32_t *)(void *)self->code.data + position;
}

static NOINLINE void insert_word(compiler *self, int32_t position, int32_t word)
{
    size_t moved = self->code.size - (size_t)position * WORD;
    if (here(self) == MAX_OPERAND)
        fail(self, self->rest.start, "pattern too large");
    if (!idem_writer_extend(&self->code, WORD))
        return;
    self->code.failed =
        !idem_move(self->code.vm, word_at(self, position + 1), word_at(self, position), moved);
    *word_at(self, position) = word;
}

static NOINLINE void insert(compiler *self, int32_t position, idem_re_operation operation, int32_t operand)
{
    insert_word(self, position, (int32_t)((uint32_t)operand << RE_OPERAND_SHIFT | operation));
}

static NOINLINE void emit(compiler *self, idem_re_operation operation, int32_t operand)
{
    insert(self, here(self), operation, operand);
}

static NOINLINE void emit_word(compiler *self, int32_t word)
{
    insert_word(self, here(self), word);
}

static int32_t new_register_pair(compiler *self)
{
    return -(self->pattern->work_registers += 2);
}

/* Reads at most `most` digits; -1 if there are fewer than `least`. A huge number becomes INT32_MAX. */
static int32_t read_digits(idem_text *text, uint32_t base, int least, int most)
{
    uint32_t value = 0;
    int count = 0;
    for (; count < most && text->start < text->end; count++, text->start++) {
        uint32_t digit = idem_digit_value(*text->start);
        if (digit >= base)
            break;
        value = value >= INT32_MAX / 16 ? INT32_MAX : value * base + digit;
    }
    return count < least ? -1 : (int32_t)value;
}

/* The number in a repeat, which may have any number of digits. */
static int32_t read_count(compiler *self, int least)
{
    enum { MOST_DIGITS = 32 };
    while (self->rest.start[0] == '0' && is_decimal_digit((uint8_t)self->rest.start[1]) && take(self) != END)
        continue;
    int32_t count = read_digits(&self->rest, 10, least, MOST_DIGITS);
    while (is_decimal_digit((uint8_t)*self->rest.start) && take(self) != END)
        continue;
    return count;
}

int32_t idem_re_simple_escape(idem_text *text)
{
    static const char letters[] = "abtnvfr"; /* in the order of their codes, from \a */
    idem_text octal = *text;
    int32_t code = read_digits(&octal, 8, *text->start == '0' ? 1 : 3, 3);
    if (code >= 0 && code <= UINT8_MAX) {
        *text = octal;
        return code;
    }
    const char *letter = memchr(letters, *text->start, sizeof letters - 1);
    text->start += letter != NULL;
    return letter ? (int32_t)(letter - letters) + '\a' : -1;
}

/* Reads what follows a backslash: a character, or the opposite of a class's letter. */
static int32_t read_escape(compiler *self)
{
    const char *start = self->rest.start - 1;
    int32_t code = idem_re_simple_escape(&self->rest);
    if (code >= 0 || (code = read_digits(&self->rest, 8, 1, 2)) >= 0)
        return code;
    int32_t letter = take(self), lower = letter | 0x20;
    if (lower == 'd' || lower == 's' || lower == 'w')
        return -letter;
    if (letter == 'x' || (lower == 'u' && is_str(self->pattern->source))) {
        int digits = letter == 'x' ? 2 : letter == 'u' ? 4 : 8;
        code = read_digits(&self->rest, 16, digits, digits);
    } else if ((uint32_t)lower - 'a' >= 26 && !is_decimal_digit((uint32_t)letter)) {
        code = letter;
    }
    return (uint32_t)code <= MAX_CODE_POINT ? code : fail(self, start, "bad escape");
}

static int32_t begin_set(compiler *self, bool negated)
{
    int32_t start = here(self);
    for (int i = 0; i < SET_RANGES; i++)
        emit_word(self, i == SET_FLAGS ? self->flags | negated : 0);
    return start;
}

static void end_set(compiler *self, int32_t start)
{
    int32_t *set = word_at(self, start), size = here(self) - start;
    if (self->code.failed)
        return;
    set[0] = size << RE_OPERAND_SHIFT | RE_SET;
    for (uint32_t character = 0; character < 0x80 && idem_writer_proceeds(&self->code); character++)
        ((uint8_t *)&set[SET_BITS])[character / 8] |=
            (uint8_t)(idem_re_set_has(&self->code, set, character) << character % 8);
}

/* A character, or a class as read_escape gives it. */
static void emit_single(compiler *self, int32_t item)
{
    if (item >= 0 && !(self->flags & RE_IGNORE_CASE && idem_unicode_class((uint32_t)item) & CLASS_CASED)) {
        emit(self, RE_CHARACTER, item);
        return;
    }
    int32_t start = begin_set(self, false);
    emit_word(self, item);
    emit_word(self, item);
    end_set(self, start);
}

static int32_t read_set_item(compiler *self, const char *opening)
{
    int32_t item = take(self);
    return item == '\\'  ? read_escape(self)
           : item == END ? fail(self, opening, "unterminated character set")
                         : item;
}

static void parse_set(compiler *self)
{
    const char *opening = self->rest.start - 1;
    int32_t start = begin_set(self, accept(self, '^'));
    do {
        const char *range = self->rest.start;
        int32_t low = read_set_item(self, opening), high = low;
        if (self->rest.start < self->rest.end && self->rest.start[1] != ']' && accept(self, '-')) {
            high = read_set_item(self, opening);
            if (low < 0 || high < low)
                fail(self, range, "bad character range");
        }
        emit_word(self, low);
        emit_word(self, high);
    } while (!accept(self, ']') && !self->code.failed);
    end_set(self, start);
}

static void emit_assertion(compiler *self, int32_t letter)
{
    emit(self, RE_ASSERT, self->flags << RE_ASSERT_FLAGS_SHIFT | letter);
}

static int32_t emit_reference(compiler *self, const char *position, int32_t group)
{
    if (group >= self->pattern->group_count)
        fail(self, position, "invalid group reference");
    for (const open_group *open = self->open_groups; open; open = open->outer)
        if (open->number == group)
            fail(self, position, "cannot refer to an open group");
    emit(self, RE_REFERENCE, group);
    emit_word(self, self->flags);
    return VARIABLE;
}

static int32_t parse_escape(compiler *self)
{
    const char *start = self->rest.start;
    char letter = *start;
    if (letter && strchr("AbBZz", letter)) {
        emit_assertion(self, accept(self, 'Z') ? 'z' : take(self));
        return 0;
    }
    idem_text probe = self->rest;
    if (is_decimal_digit((uint8_t)letter) && idem_re_simple_escape(&probe) < 0)
        return emit_reference(self, start, read_digits(&self->rest, 10, 1, 2));
    emit_single(self, read_escape(self));
    return 1;
}

/* Reads a name up to `closer`. Gives it to a new group, or, if that is 0, returns the group that has it. */
static int32_t read_group_name(compiler *self, char closer, int32_t new_group)
{
    idem_vm *vm = self->code.vm;
    const char *start = self->rest.start;
    bool is_name = true;
    for (int32_t character; (character = take(self)) != closer;) {
        if (character == END)
            return fail(self, start, "unterminated group name");
        is_name &= idem_is_identifier_character((uint32_t)character, self->rest.start == start + 1);
    }
    if (!is_name || self->rest.start == start + 1)
        return fail(self, start, "bad group name");
    idem_value name = idem_str_decode(vm, start, (size_t)(self->rest.start - 1 - start));
    idem_value known = name ? idem_dict_get_name(vm, self->pattern->group_names, name) : NULL;
    if (!name || (new_group && !known &&
                  !idem_dict_set_taken(vm, self->pattern->group_names, name, idem_int_new(vm, new_group))))
        self->code.failed = true;
    idem_release(vm, name);
    if (!new_group == !known)
        return fail(self, start, known ? "redefinition of group name" : "unknown group name");
    return known ? int_value(known) : new_group;
}

static int32_t parse_sequence(compiler *self);
static int32_t parse_choices(compiler *self);

/* Makes the code from `start` atomic, and returns the registers of its mark. */
static int32_t make_atomic(compiler *self, int32_t start)
{
    int32_t mark = new_register_pair(self);
    insert(self, start, RE_MARK, mark);
    emit(self, RE_COMMIT, mark);
    return mark;
}

static int32_t parse_lookaround(compiler *self, bool behind, bool negative)
{
    int32_t start = here(self), width = parse_choices(self);
    if (behind) {
        if (width == VARIABLE)
            fail(self, self->rest.start, "look-behind requires fixed-width pattern");
        else if (width == MAX_OPERAND)
            fail(self, self->rest.start, "pattern too large");
        insert(self, start, RE_BACK, width);
    }
    if (negative) /* past the commit and the failure that follow */
        insert(self, start, RE_SPLIT, here(self) - start + 3);
    int32_t mark = make_atomic(self, start);
    emit(self, negative ? RE_FAIL : RE_REWIND, mark);
    return 0;
}

/* (?(group)yes|no) */
static int32_t parse_condition(compiler *self)
{
    const char *position = self->rest.start;
    int32_t group = read_digits(&self->rest, 10, 1, 4);
    if (group < 0)
        group = read_group_name(self, ')', 0);
    else if (!group || !accept(self, ')'))
        fail(self, position, "invalid group reference");
    if (group > self->highest_tested)
        self->highest_tested = group;
    emit(self, RE_IF_GROUP, group);
    int32_t start = here(self);
    parse_sequence(self);
    insert(self, start, RE_JUMP, here(self) - start + 2);
    start = here(self);
    if (accept(self, '|'))
        parse_sequence(self);
    insert(self, start, RE_JUMP, here(self) - start + 1);
    return VARIABLE;
}

static int32_t read_flags(compiler *self)
{
    static const char letters[] = "iLmsux\0a"; /* by bit, from RE_IGNORE_CASE */
    int32_t flags = 0;
    for (const char *letter;
         *self->rest.start && (letter = memchr(letters, *self->rest.start, sizeof letters)) &&
         idem_writer_proceeds(&self->code);
         self->rest.start++)
        flags |= RE_IGNORE_CASE << (letter - letters);
    return flags;
}

/* (?flags) or (?flags-flags:...), where the flags may be none. */
static int32_t parse_flags(compiler *self, const char *opening)
{
    int32_t outer = self->flags, added = read_flags(self), removed = accept(self, '-') ? read_flags(self) : 0;
    self->flags = (outer | added) & ~removed & ~(added & RE_UNICODE ? RE_ASCII : 0);
    if (added && !removed && *self->rest.start == ')') {
        self->pattern->flags |= added;
        return here(self) ? fail(self, opening, "global flags not at the start of the expression") : 0;
    }
    int32_t width = accept(self, ':') ? parse_choices(self) : fail(self, opening + 1, "unknown extension");
    self->flags = outer;
    return width;
}

/* Everything between the parentheses. */
static int32_t parse_group(compiler *self, const char *opening)
{
    if (accept(self, '?')) {
        if (accept(self, 'P')) {
            if (accept(self, '=')) {
                int32_t group = read_group_name(self, ')', 0);
                self->rest.start -= !self->code.failed;
                return emit_reference(self, opening, group);
            }
            if (!accept(self, '<'))
                return fail(self, opening + 1, "unknown extension");
            read_group_name(self, '>', self->pattern->group_count);
        } else if (accept(self, '(')) {
            return parse_condition(self);
        } else if (accept(self, '>')) {
            int32_t start = here(self), width = parse_choices(self);
            make_atomic(self, start);
            return width;
        } else {
            bool behind = accept(self, '<'), negative = accept(self, '!');
            if (negative || accept(self, '='))
                return parse_lookaround(self, behind, negative);
            return behind ? fail(self, opening + 1, "unknown extension") : parse_flags(self, opening);
        }
    }
    open_group group = { self->open_groups, self->pattern->group_count++ };
    if (group.number > RE_MAX_GROUPS)
        return fail(self, opening, "pattern too large");
    emit(self, RE_SAVE, 2 * group.number);
    self->open_groups = &group;
    int32_t width = parse_choices(self);
    self->open_groups = group.outer;
    emit(self, RE_SAVE, 2 * group.number + 1);
    return width;
}

/* Reads *, +, ? or {least,most}. A brace that starts no such thing is an ordinary character. */
static bool read_quantifier(compiler *self, int32_t *least, int32_t *most)
{
    const char *start = self->rest.start;
    *least = *start == '+';
    *most = *start == '?' ? 1 : RE_UNBOUNDED;
    if (!accept(self, '{'))
        return accept(self, '*') || accept(self, '+') || accept(self, '?');
    *most = *least = read_count(self, 0);
    if (accept(self, ',') && (*most = read_count(self, 1)) < 0)
        *most = RE_UNBOUNDED;
    if (self->rest.start == start + 1 || !accept(self, '}')) {
        self->rest.start = start;
        return false;
    }
    if (*most < *least)
        fail(self, start + 1, "min repeat greater than max repeat");
    return true;
}

static void emit_repeat(compiler *self, int32_t start, int32_t least, int32_t most)
{
    int32_t mode = accept(self, '?') ? '?' : accept(self, '+') ? '+' : 0, size = here(self) - start;
    int32_t first = size && !self->code.failed ? *word_at(self, start) : RE_FAIL;
    bool is_single =
        (uint8_t)first == RE_SET ? first >> RE_OPERAND_SHIFT == size : (uint8_t)first < RE_SET && size == 1;
    int32_t registers = is_single ? 0 : new_register_pair(self);
    insert_word(self, start, most);
    insert_word(self, start, least);
    insert(self, start, (idem_re_operation)mode, registers);
    size += REPEAT_BODY;
    insert(self, start, is_single ? RE_REPEAT_ONE : RE_LOOP, size + !is_single);
    if (is_single)
        return;
    emit(self, RE_JUMP, -size);
    insert(self, start, RE_LOOP_START, registers);
    if (mode == '+')
        make_atomic(self, start);
}

/* Skips comments, and white space in a verbose pattern. */
static void skip_layout(compiler *self)
{
    for (;;) {
        const char *start = self->rest.start;
        bool is_verbose = self->flags & RE_VERBOSE, is_inline = strncmp(start, "(?#", 3) == 0;
        if (is_inline || (is_verbose && *start == '#')) {
            int32_t character;
            while ((character = take(self)) != (is_inline ? ')' : '\n') && character != END) {
            }
            if (is_inline && character == END)
                fail(self, start, "missing ), unterminated comment");
        } else if (is_verbose && idem_is_space((uint8_t)*start, false)) {
            take(self);
        } else {
            return;
        }
    }
}

static int32_t parse_atom(compiler *self)
{
    const char *start = self->rest.start;
    int32_t character = take(self), width = 1;
    bool at_lines = self->flags & RE_MULTILINE;
    if (character == '(') {
        width = parse_group(self, start);
        if (!accept(self, ')'))
            fail(self, start, "missing ), unterminated subpattern");
    } else if (character == '\\') {
        width = parse_escape(self);
    } else if (character == '^' || character == '$') {
        emit_assertion(self, at_lines ? character : character == '^' ? 'A' : 'Z');
        width = 0;
    } else if (character == '[') {
        parse_set(self);
    } else if (character == '.') {
        emit(self, RE_ANY_BUT, self->flags & RE_DOT_ALL ? -1 : '\n');
    } else {
        emit_single(self, character);
    }
    return width;
}

static int32_t parse_sequence(compiler *self)
{
    enum { NOTHING = -1, REPEATED = -2 };
    int32_t total = 0, width = 0, atom = NOTHING;
    for (;;) {
        skip_layout(self);
        const char *start = self->rest.start;
        int32_t least, most;
        if (read_quantifier(self, &least, &most)) {
            if (atom < 0)
                return fail(self, start, atom == NOTHING ? "nothing to repeat" : "multiple repeat");
            emit_repeat(self, atom, least, most);
            atom = REPEATED;
            if (width > 0)
                width = least != most ? VARIABLE : least <= MAX_OPERAND / width ? width * least : MAX_OPERAND;
            continue;
        }
        total = (total | width) < 0 ? VARIABLE : total + width < MAX_OPERAND ? total + width : MAX_OPERAND;
        if (start == self->rest.end || *start == '|' || *start == ')')
            return total;
        atom = here(self);
        width = parse_atom(self);
        if (!width && *start != '(')
            atom = NOTHING;
    }
}

/* Each choice but the last ends with a jump to the next such jump, or to the end. */
static int32_t parse_choices(compiler *self)
{
    if (!self->code.failed && !idem_check_stack(self->code.vm))
        self->code.failed = true;
    if (self->code.failed)
        return fail(self, NULL, NULL);
    int32_t start = here(self), width = parse_sequence(self), jump = -1;
    for (;;) {
        bool has_more = accept(self, '|') && idem_writer_proceeds(&self->code);
        if (has_more)
            insert(self, start, RE_SPLIT, here(self) - start + 2);
        if (jump >= 0 && !self->code.failed)
            *word_at(self, jump) |= (here(self) - jump) << RE_OPERAND_SHIFT;
        if (!has_more)
            return width;
        jump = here(self);
        emit(self, RE_JUMP, 0);
        start = here(self);
        if (parse_sequence(self) != width)
            width = VARIABLE;
    }
}

bool idem_re_compile(idem_vm *vm, idem_pattern *pattern)
{
    bool in_str = is_str(pattern->source);
    compiler self = { .pattern = pattern,
                      .rest = str_text(pattern->source),
                      .flags = pattern->flags | (in_str ? 0 : RE_ASCII) };
    pattern->group_count = 1;
    pattern->group_names = idem_dict_new(vm, 0);
    idem_writer_init(&self.code, vm);
    self.code.failed = !pattern->group_names;
    idem_writer_reserve(&self.code, sizeof self.code.first + 1);
    parse_choices(&self);
    if (self.rest.start != self.rest.end)
        fail(&self, self.rest.start, "unbalanced parenthesis");
    if (self.highest_tested >= pattern->group_count)
        fail(&self, self.rest.start, "invalid group reference");
    if (pattern->flags & (in_str ? RE_LOCALE : RE_UNICODE))
        idem_writer_raise(&self.code, &idem_value_error, "cannot use that flag with a %T pattern",
                          pattern->source);
    if (in_str && !(pattern->flags & RE_ASCII))
        pattern->flags |= RE_UNICODE;
    emit(&self, RE_ACCEPT, 0);
    pattern->program = idem_writer_finish_bytes(&self.code);
    return pattern->program != NULL;
}
#endif
