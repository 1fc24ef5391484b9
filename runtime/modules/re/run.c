/* Runs a regular expression by backtracking, with no recursion: the stack is on the heap.
 *
 * Invariant: the stack holds the choices not yet tried and, between them, the old value of every register
 * written since. So going back to a choice restores the registers, and a failed attempt leaves all unset. */
#include "modules/re/re.h"
#include "object/text/unicode.h"

#if IDEM_FULL
typedef enum {
    RESUME,      /* at an instruction and position */
    RESTORE,     /* a register's value */
    GIVE_BACK,   /* one character of a greedy RE_REPEAT_ONE; a LIMIT lies below */
    TAKE_MORE,   /* one character for a lazy RE_REPEAT_ONE; a LIMIT lies below */
    LIMIT,       /* the lowest position, or how many more characters may be taken */
    ENTER_ROUND, /* of a lazy loop */
} entry_kind;

enum { KIND_BITS = 3, FAILED = -1, STEPS_PER_POLL = 16 };

typedef struct {
    int32_t tag; /* an entry_kind, and above it an instruction's index or a register's number */
    int32_t value;
} entry;

typedef struct {
    idem_writer stack; /* of entries; lies in `first`, unaligned, until it outgrows that */
    const int32_t *program;
    int32_t *registers; /* from group 0 */
    int32_t last_group; /* the register that holds it */
    const char *data;
    int32_t end;
    bool wide;
} machine;

static bool is_in_class(int32_t letter, uint32_t character, int32_t flags)
{
    bool is_known = character < 0x80 || !(flags & RE_ASCII), is_member;
    if ((letter | 0x20) == 's')
        is_member = idem_is_space(character, !(flags & RE_ASCII));
    else if ((letter | 0x20) == 'd')
        is_member = (idem_unicode_class(character) & CLASS_NUMBER_MASK) == CLASS_DECIMAL;
    else
        is_member = character == '_' || idem_unicode_class(character) & (CLASS_ALPHA | CLASS_NUMBER_MASK);
    return (is_known && is_member) == (letter >= 'a');
}

/* The character in a case, if the flags ignore case and that form is one character. */
static uint32_t in_case(uint32_t character, idem_letter_case wanted, int32_t flags)
{
    uint32_t mapped[MAX_CASE_EXPANSION];
    bool is_folded = flags & RE_IGNORE_CASE && (character < 0x80 || !(flags & RE_ASCII));
    return is_folded && idem_unicode_map_case(character, wanted, mapped) == 1 ? mapped[0] : character;
}

/* For a loop of short steps that it counts, up or down: spends now and then, and tells whether to go on. */
static ALWAYS_INLINE bool proceeds_at(idem_writer *work, size_t step)
{
    return step % STEPS_PER_POLL != STEPS_PER_POLL - 1 || idem_writer_proceeds(work);
}

bool idem_re_set_has(idem_writer *work, const int32_t *set, uint32_t character)
{
    int32_t flags = set[SET_FLAGS];
    if (!idem_writer_proceeds(work)) /* changing a rare letter's case is slow */
        return false;
    uint32_t upper = in_case(character, LETTER_UPPER, flags), lower = in_case(upper, LETTER_LOWER, flags);
    bool found = false;
    for (const int32_t *range = set + SET_RANGES; !found && range < set + (set[0] >> RE_OPERAND_SHIFT);
         range += 2) {
        if (!proceeds_at(work, (size_t)(range - set) / 2))
            break;
        uint32_t low = (uint32_t)range[0], span = (uint32_t)range[1] - low;
        found = range[0] < 0 ? is_in_class(-range[0], character, flags)
                             : character - low <= span || upper - low <= span || lower - low <= span;
    }
    return found != (flags & RE_NEGATED);
}

static NOINLINE uint32_t take_character(const machine *self, int32_t *position)
{
    const char *cursor = self->data + *position;
    uint32_t character = self->wide ? idem_utf8_next(&cursor) : (uint8_t)*cursor++;
    *position = (int32_t)(cursor - self->data);
    return character;
}

static NOINLINE int32_t step_back(const machine *self, int32_t position)
{
    while (--position > 0 && self->wide && is_continuation(self->data[position])) {
    }
    return position;
}

/* Applies a one-character instruction. Returns the next position, or FAILED. */
static int32_t match_one(machine *self, const int32_t *instruction, int32_t position)
{
    if (position >= self->end)
        return FAILED;
    uint32_t character = (uint8_t)self->data[position];
    int32_t next = position + 1;
    if (character >= 0x80) {
        character = take_character(self, &position);
        next = position;
    }
    bool matches;
    if ((uint8_t)*instruction != RE_SET)
        matches = ((int32_t)character == *instruction >> RE_OPERAND_SHIFT) ==
                  ((uint8_t)*instruction == RE_CHARACTER);
    else if (character < 0x80)
        matches = ((const uint8_t *)&instruction[SET_BITS])[character / 8] >> character % 8 & 1;
    else
        matches = idem_re_set_has(&self->stack, instruction, character);
    return matches ? next : FAILED;
}

static bool is_word_at(const machine *self, int32_t position, int32_t flags)
{
    return position >= 0 && position < self->end && is_in_class('w', take_character(self, &position), flags);
}

static bool holds(const machine *self, int32_t assertion, int32_t position)
{
    char letter = (char)assertion;
    int32_t flags = assertion >> RE_ASSERT_FLAGS_SHIFT;
    if (letter == 'A' || letter == '^')
        return position == 0 || (letter == '^' && self->data[position - 1] == '\n');
    if ((letter | 0x20) == 'b')
        return (is_word_at(self, step_back(self, position), flags) != is_word_at(self, position, flags)) ==
               (letter == 'b');
    return position == self->end ||
           (self->data[position] == '\n' && (letter == '$' || (letter == 'Z' && position + 1 == self->end)));
}

static bool has_matched(const int32_t *span)
{
    return span[0] >= 0 && span[1] >= span[0];
}

static int32_t match_reference(machine *self, const int32_t *span, int32_t flags, int32_t position)
{
    if (!has_matched(span))
        return FAILED;
    for (int32_t earlier = span[0]; earlier < span[1];) {
        if (position >= self->end || !idem_writer_proceeds(&self->stack) ||
            in_case(take_character(self, &earlier), LETTER_LOWER, flags) !=
                in_case(take_character(self, &position), LETTER_LOWER, flags))
            return FAILED;
    }
    return position;
}

static NOINLINE void push(machine *self, entry_kind kind, int32_t subject, int32_t value)
{
    entry item = { subject * (1 << KIND_BITS) + (int32_t)kind, value };
    char *target = idem_writer_extend(&self->stack, sizeof item);
    if (target)
        memcpy(target, &item, sizeof item);
}

static entry entry_at(const machine *self, size_t offset)
{
    entry item;
    memcpy(&item, self->stack.data + offset, sizeof item);
    return item;
}

static entry_kind kind_of_entry(entry item)
{
    return (entry_kind)(item.tag & ((1 << KIND_BITS) - 1));
}

static NOINLINE void set_register(machine *self, int32_t number, int32_t value)
{
    push(self, RESTORE, number, self->registers[number]);
    self->registers[number] = value;
}

/* Drops the choices above a height, but keeps what restores the registers. */
static void commit(machine *self, size_t height)
{
    size_t top = self->stack.size;
    self->stack.size = height;
    for (; height < top && idem_writer_proceeds(&self->stack); height += sizeof(entry)) {
        entry item = entry_at(self, height);
        if (kind_of_entry(item) == RESTORE)
            push(self, RESTORE, item.tag >> KIND_BITS, item.value);
    }
}

/* Leaves the choice of another length for the RE_REPEAT_ONE at `index`, if there is one. */
static void offer_length(machine *self, entry_kind kind, int32_t index, int32_t position, int32_t limit)
{
    if (kind == GIVE_BACK ? position > limit : limit > 0) {
        push(self, LIMIT, 0, limit);
        push(self, kind, index, position);
    }
}

static int32_t repeat_one(machine *self, int32_t index, int32_t position)
{
    const int32_t *repeat = self->program + index;
    int32_t least = repeat[REPEAT_LEAST], mode = repeat[REPEAT_MODE],
            most = mode == '?' ? least : repeat[REPEAT_MOST];
    int32_t lowest = least ? FAILED : position;
    for (int32_t count = 0, next;
         count < most && (next = match_one(self, repeat + REPEAT_BODY, position)) != FAILED;) {
        position = next;
        if (++count == least)
            lowest = position;
        if (count % STEPS_PER_POLL == 0 && !idem_writer_proceeds(&self->stack))
            break;
    }
    if (lowest == FAILED)
        return FAILED;
    if (mode == '?')
        offer_length(self, TAKE_MORE, index, position, repeat[REPEAT_MOST] - least);
    else if (!mode)
        offer_length(self, GIVE_BACK, index, position, lowest);
    return position;
}

/* Starts a round of the loop at `index`, and returns its body. A round beyond the least notes its position,
 * so that one which matches nothing is the last. */
static int32_t enter_round(machine *self, int32_t index, int32_t position)
{
    const int32_t *loop = self->program + index;
    int32_t number = loop[REPEAT_MODE] >> RE_OPERAND_SHIFT, count = self->registers[number];
    if (count < loop[REPEAT_LEAST] || loop[REPEAT_MOST] != RE_UNBOUNDED)
        set_register(self, number, count + 1);
    if (count >= loop[REPEAT_LEAST])
        set_register(self, number + 1, position);
    return index + REPEAT_BODY;
}

/* Returns the next instruction. */
static int32_t continue_loop(machine *self, int32_t index, int32_t position)
{
    const int32_t *loop = self->program + index,
                  *state = self->registers + (loop[REPEAT_MODE] >> RE_OPERAND_SHIFT);
    int32_t way_out = index + (loop[0] >> RE_OPERAND_SHIFT);
    if (state[0] >= loop[REPEAT_LEAST]) {
        if (state[0] >= loop[REPEAT_MOST] || state[1] == position)
            return way_out;
        if ((uint8_t)loop[REPEAT_MODE] == '?') {
            push(self, ENTER_ROUND, index, position);
            return way_out;
        }
        push(self, RESUME, way_out, position);
    }
    return enter_round(self, index, position);
}

/* Goes back to the latest choice. Returns its instruction, or FAILED if none is left. */
static int32_t backtrack(machine *self, int32_t *position)
{
    while (self->stack.size) {
        entry item = entry_at(self, self->stack.size -= sizeof item);
        entry_kind kind = kind_of_entry(item);
        int32_t subject = item.tag >> KIND_BITS;
        *position = item.value;
        if (kind == RESTORE) {
            self->registers[subject] = item.value;
            if (!proceeds_at(&self->stack, self->stack.size / sizeof item))
                break;
            continue;
        }
        if (kind == RESUME || kind == ENTER_ROUND)
            return kind == RESUME ? subject : enter_round(self, subject, item.value);
        int32_t limit = entry_at(self, self->stack.size -= sizeof item).value;
        *position = kind == GIVE_BACK ? step_back(self, item.value)
                                      : match_one(self, self->program + subject + REPEAT_BODY, item.value);
        if (*position != FAILED) {
            offer_length(self, kind, subject, *position, limit - (kind == TAKE_MORE));
            return subject + (self->program[subject] >> RE_OPERAND_SHIFT);
        }
        if (!idem_writer_proceeds(&self->stack))
            break;
    }
    return FAILED;
}

/* Runs the instruction at *index and moves that on. Returns the next position, or FAILED. */
static int32_t execute(machine *self, int32_t *index, int32_t position)
{
    int32_t at = (*index)++, operand = self->program[at] >> RE_OPERAND_SHIFT;
    switch ((idem_re_operation)(uint8_t)self->program[at]) {
    case RE_SET:
        *index = at + operand;
        /* fall through */
    case RE_CHARACTER:
    case RE_ANY_BUT:
        return match_one(self, self->program + at, position);
    case RE_ASSERT:
        return holds(self, operand, position) ? position : FAILED;
    case RE_SAVE:
        set_register(self, operand, position);
        if (operand % 2)
            set_register(self, self->last_group, operand / 2);
        break;
    case RE_SPLIT:
        push(self, RESUME, at + operand, position);
        break;
    case RE_JUMP:
        *index = at + operand;
        break;
    case RE_REPEAT_ONE:
        *index = at + operand;
        return repeat_one(self, at, position);
    case RE_LOOP_START:
        set_register(self, operand, 0);
        set_register(self, operand + 1, FAILED);
        break;
    case RE_LOOP:
        *index = continue_loop(self, at, position);
        break;
    case RE_MARK:
        set_register(self, operand + 1, position);
        set_register(self, operand, (int32_t)(self->stack.size + sizeof(entry)));
        break;
    case RE_COMMIT:
        commit(self, (size_t)self->registers[operand]);
        break;
    case RE_REWIND:
        return self->registers[operand + 1];
    case RE_BACK:
        for (; operand && position != FAILED && proceeds_at(&self->stack, (size_t)operand); operand--)
            position = step_back(self, position);
        break;
    case RE_REFERENCE:
        return match_reference(self, self->registers + 2 * operand, self->program[(*index)++], position);
    case RE_IF_GROUP:
        *index += has_matched(self->registers + 2 * operand);
        break;
    default:
        return FAILED;
    }
    return position;
}

/* Returns where a match from `position` ends, which is no lower than `lowest_end`; or FAILED. */
static int32_t attempt(machine *self, int32_t position, int32_t lowest_end)
{
    for (int32_t index = 0; index != FAILED && idem_writer_proceeds(&self->stack);) {
        if (self->program[index] == RE_ACCEPT && position >= lowest_end)
            return position;
        position = execute(self, &index, position);
        if (position == FAILED && !self->stack.failed)
            index = backtrack(self, &position);
    }
    return FAILED;
}

int idem_re_run(idem_vm *vm, idem_match *match, int32_t from, int how, bool must_advance)
{
    machine self;
    idem_writer_init(&self.stack, vm);
    self.program = (const int32_t *)(const void *)str_data(match->pattern->program);
    self.registers = group_spans(match);
    self.last_group = 2 * match->pattern->group_count;
    self.data = str_data(match->text);
    self.end = match->end;
    self.wide = is_wide(match->text);
    for (size_t i = 0; i < (size_t)match->register_count; i++) {
        if (!proceeds_at(&self.stack, i))
            return -1;
        match->registers[i] = -1;
    }
    int32_t lowest_end = how == RE_FULL_MATCH ? self.end : from + must_advance, end = FAILED;
    while (from <= self.end && (end = attempt(&self, from, lowest_end)) == FAILED && how >= RE_SEARCH &&
           !self.stack.failed)
        take_character(&self, &from);
    self.registers[0] = from;
    self.registers[1] = end;
    idem_writer_discard(&self.stack);
    return self.stack.failed ? -1 : end != FAILED;
}
#endif
