/* The re module and re.Pattern. The module's functions compile their pattern, through a small cache, and
 * then do what the pattern's method does. */
#include "modules/re/re.h"
#include "object/exceptions/exception.h"
#include "object/functions/module.h"
#include "object/numbers/int.h"
#include "object/operations.h"

#if IDEM_FULL
/* The cache is emptied when it has this many patterns, so that it never holds much of a small heap. */
enum { MAX_CACHED_PATTERNS = 16 };

extern const idem_module idem_re_module;

/* Finds one match after another. */
typedef struct {
    idem_typed typed;
    idem_match *bounds; /* never run; says what to search. NULL once exhausted */
    int32_t position;
    bool must_advance; /* the last match was empty */
} scanner;

/* A new match, or NULL: at the end, with no exception set. */
static idem_value scanner_next(idem_vm *vm, idem_value object)
{
    scanner *self = (scanner *)object;
    const idem_match *bounds = self->bounds;
    idem_match *match = bounds ? idem_match_new(vm, bounds->pattern, bounds->text, NULL, NULL) : NULL;
    if (!match)
        return NULL;
    idem_replace(vm, &match->subject, idem_retain(bounds->subject));
    match->start = bounds->start;
    match->end = bounds->end;
    if (idem_re_run(vm, match, self->position, RE_SEARCH, self->must_advance) <= 0) {
        idem_release(vm, match);
        idem_replace(vm, (idem_value *)&self->bounds, NULL);
        return NULL;
    }
    self->position = group_spans(match)[1];
    self->must_advance = self->position == group_spans(match)[0];
    return VALUE(match);
}

static const idem_type scanner_type = {
    STATIC_TYPE(callable_iterator, KIND_OTHER, scanner, 1),
    .slots = &idem_no_slots,
    .next = scanner_next,
};

/* What findall, split and sub build as they go. */
typedef struct {
    idem_writer out; /* for sub; its failure stands for that of the others too */
    idem_value list;
    idem_value replacement;
    idem_value text;
    int32_t unused; /* the offset of the text that follows the last match */
} gathering;

/* Takes the item. */
static void gather(gathering *self, idem_value item)
{
    if (!idem_list_append_taken(self->out.vm, self->list, item))
        self->out.failed = true;
}

/* Adds the text between the last match and `end`. */
static void gather_between(gathering *self, int32_t end)
{
    const char *data = str_data(self->text);
    if (self->replacement)
        idem_write(&self->out, data + self->unused, (size_t)(end - self->unused));
    else if (!self->out.failed)
        gather(self, idem_text_part(self->out.vm, self->text, data + self->unused, data + end));
}

static void write_replacement(gathering *self, const idem_match *match)
{
    idem_vm *vm = self->out.vm;
    if (!idem_obj_is_callable(vm, self->replacement)) {
        idem_match_write_expanded(&self->out, match, self->replacement);
        return;
    }
    idem_value result = idem_obj_call1(vm, self->replacement, VALUE(match));
    idem_text text = { NULL, NULL };
    self->out.failed = !result || (result != NONE && !idem_text_argument(vm, self->text, result, "", &text));
    idem_write(&self->out, text.start, text_size(text));
    idem_release(vm, result);
}

static void gather_match(gathering *self, const idem_match *match, int how)
{
    idem_vm *vm = self->out.vm;
    int32_t groups = match->pattern->group_count - 1;
    if (how == RE_FIND_ALL) {
        idem_value empty = is_str(self->text) ? EMPTY_STR : EMPTY_BYTES;
        gather(self,
               groups > 1 ? idem_match_groups(vm, match, empty) : idem_match_group(vm, match, groups, empty));
        return;
    }
    gather_between(self, group_spans(match)[0]);
    self->unused = group_spans(match)[1];
    if (how == RE_SPLIT_TEXT)
        for (int32_t group = 1; group <= groups && idem_writer_proceeds(&self->out); group++)
            gather(self, idem_match_group(vm, match, group, NONE));
    else if (!self->out.failed)
        write_replacement(self, match);
}

/* findall, split, sub and subn. A limit of 0 is none. */
static idem_value gather_all(idem_vm *vm, scanner *matches, int how, idem_value replacement, int32_t limit)
{
    gathering self = { .replacement = replacement, .text = idem_retain(matches->bounds->text) };
    idem_writer_init(&self.out, vm);
    self.out.failed = !replacement && !(self.list = idem_list_new(vm, NULL, 0));
    int32_t count = 0;
    for (idem_value match;
         !self.out.failed && (!limit || count < limit) && (match = scanner_next(vm, VALUE(matches)));
         count++) {
        gather_match(&self, (const idem_match *)match, how);
        idem_release(vm, match);
    }
    self.out.failed = vm->exception != NULL;
    if (how != RE_FIND_ALL)
        gather_between(&self, (int32_t)str_size(self.text));
    idem_value result = replacement       ? idem_text_finish(&self.out, self.text)
                        : self.out.failed ? NULL
                                          : idem_retain(self.list);
    idem_release(vm, self.list);
    idem_release(vm, self.text);
    return how == RE_SUB_COUNT && result ? idem_tuple_pair(vm, result, idem_int_new(vm, count)) : result;
}

/* Every method that runs a pattern. Their arguments are (string, pos, endpos), (string, maxsplit) or
 * (repl, string, count). */
static NATIVE(pattern_run)
{
    idem_value replacement = variant >= RE_SUB ? args[1] : NULL;
    const idem_value *rest = args + (replacement ? 2 : 1);
    bool has_limit = variant >= RE_SPLIT_TEXT;
    int32_t limit = 0;
    if (has_limit && !idem_optional_int32(vm, rest[1], &limit))
        return NULL;
    idem_match *match = idem_match_new(vm, (const idem_pattern *)args[0], rest[0], has_limit ? NULL : rest[1],
                                       has_limit ? NULL : rest[2]);
    if (!match)
        return NULL;
    idem_value result;
    if (variant <= RE_SEARCH) {
        int found = idem_re_run(vm, match, match->start, variant, false);
        result = found > 0 ? idem_retain(match) : found == 0 ? NONE : NULL;
    } else if ((result = idem_object_new(vm, &scanner_type, 0))) {
        scanner *matches = (scanner *)result;
        matches->bounds = (idem_match *)idem_retain(match);
        matches->position = match->start;
        if (variant != RE_FIND_ITER)
            idem_replace(vm, &result, gather_all(vm, matches, variant, replacement, limit));
    }
    idem_release(vm, match);
    return result;
}

enum { GET_FLAGS, GET_GROUP_COUNT, GET_GROUP_NAMES };

static NATIVE(pattern_property)
{
    const idem_pattern *pattern = (const idem_pattern *)args[0];
    if (variant == GET_GROUP_NAMES)
        return idem_dict_copy(vm, pattern->group_names);
    return idem_int_new(vm, variant == GET_FLAGS ? pattern->flags : pattern->group_count - 1);
}

static void pattern_repr(idem_writer *out, idem_value self)
{
    static const idem_value names[] = { NAME(IGNORECASE), NAME(LOCALE), NAME(MULTILINE), NAME(DOTALL), NULL,
                                        NAME(VERBOSE),    NULL,         NAME(ASCII) };
    const idem_pattern *pattern = (const idem_pattern *)self;
    idem_write_format(out, "re.compile(%R", pattern->source);
    const char *separator = ", ";
    for (size_t bit = 0; bit < COUNT_OF(names); bit++) {
        if (names[bit] && pattern->flags & RE_IGNORE_CASE << bit) {
            idem_write_format(out, "%sre.%S", separator, names[bit]);
            separator = "|";
        }
    }
    idem_write_byte(out, ')');
}

static int32_t pattern_hash(idem_vm *vm UNUSED, idem_value self)
{
    return (int32_t)idem_str_hash(((const idem_pattern *)self)->source);
}

static idem_value pattern_compare(idem_vm *vm, idem_value self, idem_value other, idem_compare_op op)
{
    const idem_pattern *left = (const idem_pattern *)self, *right = (const idem_pattern *)other;
    if ((op != COMPARE_EQ && op != COMPARE_NE) || !has_layout(other, &idem_pattern_type))
        return NOT_IMPLEMENTED;
    bool equal = left->flags == right->flags && is_str(left->source) == is_str(right->source) &&
                 idem_same_text(vm, left->source, right->source);
    return idem_unless_aborted(vm) ? bool_value(equal == (op == COMPARE_EQ)) : NULL;
}

#define PATTERN (&idem_pattern_type)
#define SEARCH_METHOD(name, how) \
    KEYWORD_METHOD(PATTERN, name, pattern_run, "string pos endpos", 1, 3, .variant = how)
static const idem_member pattern_members[] = {
    SEARCH_METHOD(match, RE_MATCH),
    SEARCH_METHOD(fullmatch, RE_FULL_MATCH),
    SEARCH_METHOD(search, RE_SEARCH),
    SEARCH_METHOD(findall, RE_FIND_ALL),
    SEARCH_METHOD(finditer, RE_FIND_ITER),
    KEYWORD_METHOD(PATTERN, split, pattern_run, "string maxsplit", 1, 2, .variant = RE_SPLIT_TEXT),
    KEYWORD_METHOD(PATTERN, sub, pattern_run, "repl string count", 2, 3, .variant = RE_SUB),
    KEYWORD_METHOD(PATTERN, subn, pattern_run, "repl string count", 2, 3, .variant = RE_SUB_COUNT),
    FIELD(PATTERN, pattern, idem_pattern, source),
    PROPERTY(PATTERN, flags, pattern_property, GET_FLAGS),
    PROPERTY(PATTERN, groups, pattern_property, GET_GROUP_COUNT),
    PROPERTY(PATTERN, groupindex, pattern_property, GET_GROUP_NAMES),
    CONSTANT(__module__, NAME(re)),
    END_OF_MEMBERS,
};

static const idem_slots pattern_slots = { .repr = pattern_repr,
                                          .hash = pattern_hash,
                                          .compare = pattern_compare };

const idem_type idem_pattern_type = {
    STATIC_TYPE(Pattern, KIND_OTHER, idem_pattern, 3),
    .flags = TYPE_GENERIC,
    .slots = &pattern_slots,
    .members = pattern_members,
};

static NATIVE(re_new_cache)
{
    return idem_dict_new(vm, 0);
}

/* re._cache, which maps (source, flags) to a pattern. */
static idem_value get_cache(idem_vm *vm)
{
    idem_value cache = idem_obj_get_attr(vm, VALUE(&idem_re_module), NAME(_cache));
    if (cache && kind_of(cache) != KIND_DICT)
        idem_replace(vm, &cache, idem_dict_new(vm, 0));
    return cache;
}

static NATIVE(re_purge)
{
    idem_value cache = get_cache(vm);
    if (cache)
        idem_dict_clear(vm, cache);
    idem_release(vm, cache);
    return cache ? NONE : NULL;
}

static idem_value compile_cached(idem_vm *vm, idem_value cache, idem_value key, int32_t flags)
{
    idem_value known;
    int found = idem_dict_get(vm, cache, key, &known);
    if (found > 0 && has_layout(known, &idem_pattern_type))
        return idem_retain(known);
    if (found < 0)
        return NULL;
    if (dict_count(cache) >= MAX_CACHED_PATTERNS)
        idem_dict_clear(vm, cache);
    idem_pattern *pattern = idem_object_new(vm, &idem_pattern_type, 0);
    if (!pattern)
        return NULL;
    pattern->source = idem_retain(tuple_items(key)[0]);
    pattern->flags = flags & (2 * RE_ASCII - RE_IGNORE_CASE);
    if (idem_re_compile(vm, pattern) && idem_dict_set(vm, cache, key, VALUE(pattern)))
        return VALUE(pattern);
    idem_release(vm, pattern);
    return NULL;
}

static NATIVE(re_compile)
{
    idem_value source = args[0];
    int32_t flags = 0;
    if (!idem_optional_int32(vm, args[1], &flags))
        return NULL;
    if (has_layout(source, &idem_pattern_type))
        return flags ? idem_raise_value_error(vm, "cannot process flags argument with a compiled pattern")
                     : idem_retain(source);
    if (!is_str(source) && kind_of(source) != KIND_BYTES)
        return idem_raise_type_error(vm, "first argument must be string or compiled pattern");
    idem_value key = idem_tuple_pair(vm, idem_retain(source), idem_int_new(vm, flags));
    idem_value cache = key ? get_cache(vm) : NULL;
    idem_value pattern = cache ? compile_cached(vm, cache, key, flags) : NULL;
    idem_release(vm, cache);
    idem_release(vm, key);
    return pattern;
}

/* The arguments are the pattern, those of the method but for pos and endpos, and the flags. */
static NATIVE(re_run)
{
    size_t passed = variant >= RE_SUB ? 3 : variant == RE_SPLIT_TEXT ? 2 : 1;
    idem_value method_args[4] = { re_compile(vm, (const idem_value[]){ args[0], args[1 + passed] }, 0) };
    memcpy(method_args + 1, args + 1, passed * sizeof(idem_value));
    idem_value result = method_args[0] ? pattern_run(vm, method_args, variant) : NULL;
    idem_release(vm, method_args[0]);
    return result;
}

static NATIVE(re_escape)
{
    static const char special[] = "()[]{}?*+-|^$\\.&~# \t\n\r\v\f";
    idem_text text;
    if (!idem_text_argument(vm, args[0], args[0], "", &text))
        return NULL;
    idem_writer out;
    idem_writer_init(&out, vm);
    for (; text.start < text.end && idem_writer_proceeds(&out); text.start++) {
        if (memchr(special, *text.start, sizeof special - 1))
            idem_write_byte(&out, '\\');
        idem_write_byte(&out, *text.start);
    }
    return idem_text_finish(&out, is_str(args[0]) ? EMPTY_STR : EMPTY_BYTES);
}

#define SEARCH_FUNCTION(name, how) \
    FUNCTION(name, re_run, 2, 3, .keywords = "pattern string flags", .variant = how)
#define FLAG(letter, name, value) CONSTANT(letter, SMALL_INT(value)), CONSTANT(name, SMALL_INT(value))
static const idem_member re_members[] = {
    FUNCTION(compile, re_compile, 1, 2, .keywords = "pattern flags"),
    SEARCH_FUNCTION(match, RE_MATCH),
    SEARCH_FUNCTION(fullmatch, RE_FULL_MATCH),
    SEARCH_FUNCTION(search, RE_SEARCH),
    SEARCH_FUNCTION(findall, RE_FIND_ALL),
    SEARCH_FUNCTION(finditer, RE_FIND_ITER),
    FUNCTION(split, re_run, 2, 4, .keywords = "pattern string maxsplit flags", .variant = RE_SPLIT_TEXT),
    FUNCTION(sub, re_run, 3, 5, .keywords = "pattern repl string count flags", .variant = RE_SUB),
    FUNCTION(subn, re_run, 3, 5, .keywords = "pattern repl string count flags", .variant = RE_SUB_COUNT),
    FUNCTION(escape, re_escape, 1, 1),
    FUNCTION(purge, re_purge, 0, 0),
    PROPERTY(NULL, _cache, re_new_cache, 0),
    CONSTANT(Pattern, &idem_pattern_type),
    CONSTANT(Match, &idem_match_type),
    CONSTANT(PatternError, &idem_pattern_error),
    CONSTANT(error, &idem_pattern_error),
    CONSTANT(RegexFlag, &idem_int_type),
    CONSTANT(NOFLAG, SMALL_INT(0)),
    FLAG(I, IGNORECASE, RE_IGNORE_CASE),
    FLAG(L, LOCALE, RE_LOCALE),
    FLAG(M, MULTILINE, RE_MULTILINE),
    FLAG(S, DOTALL, RE_DOT_ALL),
    FLAG(U, UNICODE, RE_UNICODE),
    FLAG(X, VERBOSE, RE_VERBOSE),
    FLAG(A, ASCII, RE_ASCII),
    END_OF_MEMBERS,
};

const idem_module idem_re_module = STATIC_MODULE(re, re_members);
#endif
