/* Prints an exception as CPython does. The text goes out piece by piece, so that a full heap costs at most
 * the message. Errors on the way are dropped: there is nowhere left to report them. A KeyboardInterrupt cuts
 * the text short, since nested groups can make it all but endless. */
#include "modules/stream.h"
#include "modules/table.h"
#include "object/classes/class.h"
#include "object/containers/sequence.h"
#include "object/exceptions/exception_internal.h"
#include "object/functions/module.h"
#include "object/numbers/int.h"
#include "object/operations.h"
#include "object/text/str.h"
#include "object/text/writer.h"

enum {
    MAX_CHAIN = 64, /* causes and contexts; the oldest are left out */
    MAX_EQUAL_LINES = 3,
    MAX_GROUP_WIDTH = 15,
    MAX_GROUP_DEPTH = 10,
};

typedef struct {
    idem_vm *vm;
    idem_value file; /* or NULL for sys.stderr */
    unsigned depth;  /* inside how many exception groups */
    char margin;     /* what starts the next line inside a group; 0 for only the indentation */
    bool mid_line;
    bool box_closed; /* the last thing printed was the bottom line of a group */
    bool interrupted;
} printer;

static NOINLINE void drop_error(printer *out)
{
    out->interrupted |= idem_error_matches(out->vm, &idem_keyboard_interrupt);
    idem_error_restore(out->vm, NULL);
}

static bool goes_on(const printer *out)
{
    return !out->interrupted && idem_carry_on(out->vm, 1) && !out->vm->aborting;
}

static void put_raw(printer *out, const char *data, size_t size)
{
    if (goes_on(out) &&
        !idem_stream_write(out->vm, !IDEM_TINY && out->file ? out->file : NAME(stderr), data, size))
        drop_error(out);
}

static void put(printer *out, const char *data, size_t size)
{
    if (!IDEM_FULL || !out->depth) {
        put_raw(out, data, size);
        return;
    }
    while (size && goes_on(out)) {
        if (!out->mid_line) {
            for (unsigned i = 0; i < out->depth; i++)
                put_raw(out, "  ", 2);
            if (out->margin)
                put_raw(out, out->margin == '+' ? "+ " : "| ", 2);
            out->margin = '|';
        }
        size_t length = 0;
        bool newline = false;
        while (length < size && !newline && carry_on_at(out->vm, length))
            newline = data[length++] == '\n';
        put_raw(out, data, length);
        out->mid_line = !newline;
        out->box_closed = false;
        data += length;
        size -= length;
    }
}

static void put_text(printer *out, const char *text)
{
    put(out, text, strlen(text));
}

static void put_str(printer *out, idem_value text)
{
    idem_retain(text);
    put(out, str_data(text), str_size(text));
    idem_release(out->vm, text);
}

/* For short texts, which fit the writer's own buffer. */
static void put_number(printer *out, const char *format, size_t number)
{
    idem_writer text;
    idem_writer_init(&text, out->vm);
    idem_write_format(&text, format, number);
    put(out, text.data, text.size);
    idem_writer_discard(&text);
    drop_error(out);
}

/* Takes the result of str() or repr(), and prints it after `lead` unless it is empty. */
static void put_outcome(printer *out, const char *lead, idem_value text, const char *failure)
{
    bool was_interrupted = idem_error_matches(out->vm, &idem_keyboard_interrupt);
    idem_error_restore(out->vm, NULL);
    if (!text || str_size(text))
        put_text(out, lead);
    if (text)
        put_str(out, text);
    else
        put_text(out, failure);
    out->interrupted |= was_interrupted;
    idem_release(out->vm, text);
}

static void put_place(printer *out, idem_value filename, size_t line)
{
    idem_retain(filename);
    put_text(out, "  File \"");
    put_outcome(out, "", filename, NULL);
    put_number(out, "\", line %z", line);
}

static void put_repeats(printer *out, size_t equal_lines)
{
    if (equal_lines <= MAX_EQUAL_LINES)
        return;
    put_text(out, "  [Previous line repeated ");
    put_number(out, equal_lines == MAX_EQUAL_LINES + 1 ? "%z more time]\n" : "%z more times]\n",
               equal_lines - MAX_EQUAL_LINES);
}

/* sys.tracebacklimit, if that is an int. */
static size_t most_calls_shown(idem_vm *vm UNUSED)
{
#if IDEM_FULL
    idem_dict_entry *entry;
    idem_value limit = idem_module_find(vm, VALUE(&idem_sys_module), NAME(tracebacklimit), &entry);
    if (limit && kind_of(limit) == KIND_INT)
        return int_value(limit) < 0 ? 0 : (size_t)int_value(limit);
#endif
    return SIZE_MAX;
}

/* Prints the last `most` calls. The caller holds the first entry, which keeps all the others alive. */
static void put_entries(printer *out, const idem_traceback *entry, size_t most)
{
    size_t skipped = 0;
    for (const idem_traceback *counted = entry; IDEM_FULL && counted && goes_on(out); counted = counted->next)
        skipped += counted->calls;
    skipped = skipped > most ? skipped - most : 0;

    const idem_code *code = NULL;
    uint32_t line = 0;
    size_t equal_lines = 0;
    for (; entry && goes_on(out); entry = entry->next) {
        size_t hidden = skipped < entry->calls ? skipped : entry->calls;
        skipped -= hidden;
        uint32_t entry_line = idem_code_line(out->vm, entry->code, entry->offset);
        if (entry->code != code || entry_line != line) {
            put_repeats(out, equal_lines);
            code = entry->code;
            line = entry_line;
            equal_lines = 0;
        }
        size_t total = equal_lines + entry->calls - hidden;
        for (; equal_lines < total && equal_lines < MAX_EQUAL_LINES; equal_lines++) {
            put_place(out, code->filename, line);
            put_text(out, ", in ");
            put_str(out, code->name);
            put_text(out, "\n");
        }
        equal_lines = total;
    }
    put_repeats(out, equal_lines);
}

#if !IDEM_TINY
static int32_t int_field(idem_value exception, idem_exception_field field)
{
    idem_value value = idem_exception_get(exception, field);
    return kind_of(value) == KIND_INT && int_value(value) > 0 ? int_value(value) : 0;
}

/* Columns count characters from 1; the carets cover [start, end), and at least one column. */
static void put_marked_line(printer *out, idem_value text, int32_t start, int32_t end)
{
    const char *first = str_data(text), *last = first + str_size(text);
    int32_t column = 1;
    for (; (*first == ' ' || *first == '\t' || *first == '\f') && goes_on(out); first++)
        column++;
    while (last > first && (last[-1] == '\n' || last[-1] == '\r') && goes_on(out))
        last--;
    put_text(out, "    ");
    put(out, first, (size_t)(last - first));
    put_text(out, "\n");
    if (start < column)
        return;
    put_text(out, "    ");
    for (; column < start && first < last && goes_on(out); column++)
        put_text(out, idem_utf8_next(&first) == '\t' ? "\t" : " ");
    do {
        put_text(out, "^");
        if (first < last)
            idem_utf8_next(&first);
    } while (++column < end && first < last && goes_on(out));
    put_text(out, "\n");
}

static void put_syntax_location(printer *out, idem_value exception)
{
    int32_t line = int_field(exception, FIELD_SYNTAX_LINE);
    idem_value filename = idem_exception_get(exception, FIELD_SYNTAX_FILENAME);
    if (line && is_str(filename)) {
        put_place(out, filename, (size_t)line);
        put_text(out, "\n");
    }
    idem_value text = idem_retain(idem_exception_get(exception, FIELD_SYNTAX_TEXT));
    bool runs_on = int_field(exception, FIELD_SYNTAX_END_LINE) > line;
    if (is_str(text))
        put_marked_line(out, text, int_field(exception, FIELD_SYNTAX_OFFSET),
                        runs_on ? INT32_MAX : int_field(exception, FIELD_SYNTAX_END_OFFSET));
    idem_release(out->vm, text);
}
#endif

#if IDEM_FULL
static void put_notes(printer *out, idem_value exception)
{
    idem_value notes = NULL;
    if (idem_obj_find_attr(out->vm, exception, NAME(__notes__), &notes) <= 0) {
        drop_error(out);
        return;
    }
    size_t count;
    for (size_t i = 0; goes_on(out); i++) {
        const idem_value *items = idem_sequence_items(notes, &count);
        if (!items || i >= count)
            break;
        idem_value note = idem_retain(items[i]);
        put_outcome(out, "", idem_obj_str(out->vm, note), "<note str() failed>");
        put_text(out, "\n");
        idem_release(out->vm, note);
    }
    idem_release(out->vm, notes);
}
#endif

static void put_type_name(printer *out, const idem_type *type)
{
    if (!(type->flags & TYPE_CLASS)) {
        put_str(out, type->name);
        return;
    }
    const idem_class *owner = (const idem_class *)idem_retain(type);
    idem_value module = idem_dict_get_name(out->vm, owner->dict, NAME(__module__));
    if (!IDEM_TINY && module && is_str(module) && !idem_str_equal(module, NAME(__main__)) &&
        !idem_str_equal(module, NAME(builtins))) {
        put_str(out, module);
        put_text(out, ".");
    }
    put_str(out, owner->qualified_name);
    idem_release(out->vm, owner);
}

/* The traceback, the last line and the notes. */
static void put_summary(printer *out, idem_value exception, const char *heading)
{
    size_t most = most_calls_shown(out->vm);
    idem_value traceback = most ? idem_retain(as_exception(exception)->traceback) : NULL;
    if (traceback) {
        put_text(out, heading);
        put_text(out, "Traceback (most recent call last):\n");
        put_entries(out, (const idem_traceback *)traceback, most);
        idem_release(out->vm, traceback);
    }
    idem_value subject = exception;
#if !IDEM_TINY
    if (idem_has_type(exception, &idem_syntax_error)) {
        put_syntax_location(out, exception);
        subject = idem_exception_get(exception, FIELD_SYNTAX_MESSAGE);
    }
#endif
    idem_retain(subject);
    put_type_name(out, idem_type_of(exception));
    put_outcome(out, ": ", idem_obj_str(out->vm, subject), "<exception str() failed>");
    put_text(out, "\n");
    idem_release(out->vm, subject);
#if IDEM_FULL
    put_notes(out, exception);
#endif
}

static void put_chain(printer *out, idem_value exception);

#if IDEM_FULL
static void put_divider(printer *out, size_t index)
{
    out->margin = 0;
    put_text(out, index ? "  +---------------- " : "+-+---------------- ");
    put_number(out, index < MAX_GROUP_WIDTH ? "%z" : "...", index + 1);
    put_text(out, " ----------------\n");
}

static void put_group(printer *out, idem_value group, idem_value items)
{
    size_t count = tuple_count(items);
    put_summary(out, group, "Exception Group ");
    for (size_t i = 0; i < count && i <= MAX_GROUP_WIDTH && goes_on(out); i++) {
        put_divider(out, i);
        out->depth++;
        if (i < MAX_GROUP_WIDTH)
            put_chain(out, tuple_items(items)[i]);
        else
            put_number(out, count - i == 1 ? "and %z more exception\n" : "and %z more exceptions\n",
                       count - i);
        out->depth--;
    }
    if (!out->box_closed) {
        out->margin = 0;
        put_text(out, "  +------------------------------------\n");
        out->box_closed = true;
    }
}

static void put_exception(printer *out, idem_value exception)
{
    idem_value items = idem_retain(idem_exception_group_items(out->vm, exception));
    idem_repr_guard guard;
    if (!items) {
        put_summary(out, exception, "");
    } else if (out->depth > MAX_GROUP_DEPTH || !idem_check_stack(out->vm)) {
        drop_error(out);
        put_number(out, "... (max_group_depth is %z)\n", MAX_GROUP_DEPTH);
    } else if (idem_repr_enter(out->vm, &guard, items)) {
        unsigned depth = out->depth;
        if (!depth) {
            out->depth = 1;
            out->margin = as_exception(exception)->traceback ? '+' : '|';
        }
        put_group(out, exception, items);
        out->depth = depth;
        idem_repr_leave(out->vm, &guard);
    }
    idem_release(out->vm, items);
}
#else
static void put_exception(printer *out, idem_value exception)
{
    put_summary(out, exception, "");
}
#endif

/* The exception that is printed `steps` places before this one, or NULL. */
static idem_value earlier(idem_value exception, size_t steps)
{
    for (; exception && steps; steps--) {
        const idem_exception *self = as_exception(exception);
        exception = self->cause ? self->cause : self->suppress_context ? NULL : self->context;
    }
    return exception;
}

/* Stops before the first exception that comes round again. */
static size_t chain_length(const printer *out, idem_value exception)
{
    size_t length = 1;
    for (idem_value next = earlier(exception, 1); next && length < MAX_CHAIN && goes_on(out);
         next = earlier(next, 1), length++) {
        idem_value seen = exception;
        for (size_t i = 0; i < length; i++, seen = earlier(seen, 1)) {
            if (seen == next)
                return length;
        }
    }
    return length;
}

static void put_chain(printer *out, idem_value exception)
{
    bool first = true;
    for (size_t steps = chain_length(out, exception); steps-- && goes_on(out);) {
        idem_value current = idem_retain(earlier(exception, steps));
        if (!current)
            continue;
        if (!first)
            put_text(out, as_exception(current)->cause
                              ? "\nThe above exception was the direct cause of the following exception:\n\n"
                              : "\nDuring handling of the above exception, another exception occurred:\n\n");
        first = false;
        put_exception(out, current);
        idem_release(out->vm, current);
    }
}

void idem_exception_print(idem_vm *vm, idem_value exception, idem_value file)
{
    printer out = { .vm = vm, .file = file };
    if (IDEM_TINY)
        put_exception(&out, exception);
    else
        put_chain(&out, exception);
    if (!IDEM_TINY && out.interrupted && file) {
        idem_raise_with(vm, &idem_keyboard_interrupt, NULL);
    } else if (out.interrupted) {
        out.interrupted = false;
        put_raw(&out, "\n", 1);
    }
}

void idem_error_report_ignored(idem_vm *vm, const char *where, idem_value object)
{
    printer out = { .vm = vm };
    idem_value exception = idem_error_take(vm);
    if (exception && !vm->aborting) {
        put_text(&out, "Exception ignored ");
        put_text(&out, where);
        if (object)
            put_outcome(&out, " ", idem_obj_repr(vm, object), "<object repr() failed>");
        put_text(&out, ":\n");
        put_exception(&out, exception);
    }
    /* It was meant for the script, which gets it at its next check. */
    if (out.interrupted) {
        vm->session.interrupt_requested = true;
        vm->alarm = -1;
    }
    idem_release(vm, exception);
}
