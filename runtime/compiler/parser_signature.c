/* Arguments, parameters, annotations and type parameters, with the rules on their order. */
#include "compiler/parser_rules.h"
#include "object/text/str.h"
#include "object/text/writer.h"

#if !IDEM_TINY

/* Adds a KEYWORD, PARAMETER or TYPE_PARAMETER to a list, unless one there has its name already. */
static void add_named(idem_parser *parser, idem_node *list, idem_node *named, const char *format)
{
    for (const idem_node *other = list->first; other && idem_parser_spend(parser, 1); other = other->next) {
        if (other->kind == named->kind && is_same_name(parser->vm, other->first->value, named->first->value))
            idem_syntax_error_at(parser, named->kind == NODE_PARAMETER ? named->first : named, format,
                                 named->first->value);
    }
    idem_parser_add(parser, list, named);
}

/* Arguments */

/* From the `=`. */
static NOINLINE void parse_keyword_argument(idem_parser *parser, idem_node *call, idem_node *name)
{
    bool is_bare_name = name->kind == NODE_NAME && parser->lexer.previous_end[-1] != ')';
    idem_parser_advance(parser);
    if (is_bare_name)
        name->kind = NODE_IDENTIFIER;
    else if (IDEM_FULL && name->kind == NODE_CONSTANT &&
             (name->value == NONE || kind_of(name->value) == KIND_BOOL))
        idem_parser_fail_from(parser, name, "cannot assign to %R", name->value);
    else
        idem_parser_fail_from(parser, name,
                              RARE("expression cannot contain assignment, perhaps you meant \"==\"?"));
    if (IDEM_FULL && (at_token(parser, TOKEN_COMMA) || at_token(parser, TOKEN_CLOSE_PARENTHESIS)))
        idem_parser_fail_from(parser, name, "expected argument value expression");
    idem_node *keyword = idem_parser_wrap(parser, NODE_KEYWORD, name);
    idem_parse_child(parser, keyword);
    add_named(parser, call, keyword, "keyword argument repeated: %S");
}

/* A generator expression needs no parentheses of its own if it is the only argument. */
static NOINLINE idem_node *parse_generator_argument(idem_parser *parser, const idem_node *call,
                                                    idem_node *element)
{
    idem_node *generator = idem_parser_wrap(parser, NODE_GENERATOR, element);
    idem_parse_comprehension(parser, generator, NODE_GENERATOR);
    if (call->first || at_token(parser, TOKEN_COMMA))
        idem_parser_fail_from(parser, generator, RARE("Generator expression must be parenthesized"));
    return generator;
}

idem_node *idem_parse_arguments(idem_parser *parser, bool of_class)
{
    idem_node *call = idem_parser_take(parser, NODE_CALL);
    /* Which of KEYWORD and DOUBLE_STARRED has been seen, and which a positional argument has come after. */
    idem_node_kind latest = NODE_CALL, passed = NODE_CALL;
    while (!at_token(parser, TOKEN_CLOSE_PARENTHESIS)) {
        if (at_token(parser, TOKEN_DOUBLE_STAR)) {
            latest = NODE_DOUBLE_STARRED;
            idem_node *spread = idem_parser_take(parser, NODE_DOUBLE_STARRED);
            idem_parser_add(parser, call, idem_parse_child(parser, spread));
        } else {
            idem_node *argument = idem_parse_item(parser, ITEM_STARRED | ITEM_WALRUS | ITEM_ARGUMENT);
            if (at_token(parser, TOKEN_ASSIGN)) {
                latest = latest == NODE_CALL ? NODE_KEYWORD : latest;
                parse_keyword_argument(parser, call, argument);
            } else {
                if (!of_class && (at_token(parser, TOKEN_FOR) || at_token(parser, TOKEN_ASYNC)))
                    argument = parse_generator_argument(parser, call, argument);
                if (argument->kind != NODE_STARRED)
                    passed = passed == NODE_CALL ? latest : passed;
                else if (latest == NODE_DOUBLE_STARRED)
                    idem_syntax_error_at(
                        parser, argument,
                        RARE("iterable argument unpacking follows keyword argument unpacking"));
                idem_parser_add(parser, call, argument);
            }
        }
        if (!idem_parser_accept(parser, TOKEN_COMMA))
            break;
    }
    if (passed != NODE_CALL)
        idem_parser_fail(parser, "positional argument follows keyword argument%s",
                         IDEM_FULL && passed == NODE_DOUBLE_STARRED ? " unpacking" : "");
    return idem_parser_close(parser, call, TOKEN_CLOSE_PARENTHESIS);
}

/* Annotations */

static bool is_spaced(idem_token before, const idem_lexer *lexer)
{
    idem_token token = lexer->token;
    if (token_opens_bracket(before) || token_closes_bracket(token) || token == TOKEN_COMMA)
        return false;
    return before == TOKEN_COMMA || before == TOKEN_BAR || token == TOKEN_BAR ||
           lexer->start != lexer->previous_end;
}

/* Writes the tokens up to `end` on one line, spaced and quoted as CPython writes the usual annotations. */
static void write_tokens(idem_parser *parser, idem_writer *out, const char *end)
{
    const idem_lexer *lexer = &parser->lexer;
    unsigned commas = 0;
    for (idem_token before = TOKEN_OPEN_BRACKET; !parser->failed && !out->failed && lexer->start < end;) {
        const char *start = lexer->start;
        if (is_spaced(before, lexer))
            idem_write_byte(out, ' ');
        before = lexer->token;
        if (before == TOKEN_STRING && !(lexer->detail & STRING_HAS_FIELDS)) {
            const idem_node *text = idem_parse_strings(parser);
            if (!parser->failed && text->kind == NODE_CONSTANT) {
                idem_write_format(out, "%R", text->value);
                continue;
            }
        } else {
            idem_parser_advance(parser);
        }
        bool is_trailing_comma =
            before == TOKEN_COMMA && commas++ > 0 && at_token(parser, TOKEN_CLOSE_BRACKET);
        if (!parser->failed && !is_trailing_comma)
            idem_write(out, start, (size_t)(lexer->previous_end - start));
    }
}

/* Reads the annotation to check it and find its end, and then once more for its text. */
static NOINLINE idem_node *parse_annotation_text(idem_parser *parser, unsigned allowed)
{
    idem_lexer bookmark = parser->lexer;
    idem_node *node = idem_parser_node(parser, NODE_CONSTANT);
    size_t mark = parser->arena.count;
    idem_parse_item(parser, allowed);
    const char *end = parser->lexer.previous_end;
    idem_parser_return_to(parser, &bookmark);

    idem_writer out;
    idem_writer_init(&out, parser->vm);
    write_tokens(parser, &out, end);
    idem_arena_rewind(parser->vm, &parser->arena, mark);
    return idem_parser_fill(parser, node, NODE_CONSTANT, idem_writer_finish_str(&out));
}

idem_node *idem_parse_annotation(idem_parser *parser, unsigned allowed)
{
    return IDEM_FULL && parser->annotations_as_text ? parse_annotation_text(parser, allowed)
                                                    : idem_parse_item(parser, allowed);
}

/* Parameters */

static idem_node *parse_parameter(idem_parser *parser, idem_parameter_kind kind, bool may_annotate)
{
    idem_node *parameter = idem_parser_wrap(parser, NODE_PARAMETER, idem_parse_name(parser, NODE_STORE));
    parameter->op = (uint8_t)kind;
    idem_node *annotation = NULL;
    if (may_annotate && idem_parser_accept(parser, TOKEN_COLON))
        annotation = idem_parse_annotation(parser, kind == PARAMETER_STAR ? ITEM_STARRED : 0);
    if (at_token(parser, TOKEN_ASSIGN) && (kind == PARAMETER_STAR || kind == PARAMETER_DOUBLE_STAR))
        idem_parser_fail(parser, RARE("var-%s argument cannot have default value"),
                         kind == PARAMETER_STAR ? "positional" : "keyword");
    idem_parser_put(parser, parameter, 1, idem_parse_expression_after(parser, TOKEN_ASSIGN));
    return idem_parser_put(parser, parameter, 2, annotation);
}

/* `kind` is that of a plain name at this point. */
static void parse_slash(idem_parser *parser, const idem_node *parameters, idem_parameter_kind kind)
{
    if (kind != PARAMETER_ORDINARY)
        idem_parser_fail(parser, RARE("/ must be ahead of *"));
    else if (!parameters->first)
        idem_parser_fail(parser, RARE("at least one argument must precede /"));
    else if (parameters->first->op == PARAMETER_POSITIONAL_ONLY)
        idem_parser_fail(parser, RARE("/ may appear only once"));
    for (idem_node *parameter = parameters->first; parameter && idem_parser_spend(parser, 1);
         parameter = parameter->next)
        parameter->op = PARAMETER_POSITIONAL_ONLY;
    idem_parser_advance(parser);
}

/* Returns whether the star has a name. */
static bool parse_star(idem_parser *parser, idem_parameter_kind kind, idem_token closing)
{
    const char *star = parser->lexer.start;
    if (kind != PARAMETER_ORDINARY)
        idem_parser_fail(parser, RARE("* argument may appear only once"));
    idem_parser_advance(parser);
    idem_token next = at_token(parser, TOKEN_COMMA) ? idem_parser_peek(parser) : parser->lexer.token;
    if (next == closing || next == TOKEN_DOUBLE_STAR)
        idem_parser_fail_between(parser, star, star + 1, RARE("named arguments must follow bare *"));
    return !at_token(parser, TOKEN_COMMA);
}

idem_node *idem_parse_parameters(idem_parser *parser, idem_token closing)
{
    idem_node *parameters = idem_parser_node(parser, NODE_PARAMETERS);
    idem_parameter_kind kind = PARAMETER_ORDINARY;
    bool may_annotate = closing != TOKEN_COLON, needs_default = false;
    while (!at_token(parser, closing)) {
        idem_node *parameter = NULL;
        if (kind == PARAMETER_DOUBLE_STAR) {
            idem_parser_fail(parser, RARE("arguments cannot follow var-keyword argument"));
        } else if (at_token(parser, TOKEN_SLASH)) {
            parse_slash(parser, parameters, kind);
        } else if (at_token(parser, TOKEN_STAR)) {
            if (parse_star(parser, kind, closing))
                parameter = parse_parameter(parser, PARAMETER_STAR, may_annotate);
            kind = PARAMETER_KEYWORD_ONLY;
        } else {
            if (idem_parser_accept(parser, TOKEN_DOUBLE_STAR))
                kind = PARAMETER_DOUBLE_STAR;
            parameter = parse_parameter(parser, kind, may_annotate);
            if (idem_node_child(parameter, 1))
                needs_default = true;
            else if (needs_default && kind == PARAMETER_ORDINARY)
                idem_syntax_error_at(parser, parameter,
                                     "parameter without a default follows parameter with a default");
        }
        if (parameter)
            add_named(parser, parameters, parameter, "duplicate argument '%S' in function definition");
        if (!idem_parser_accept(parser, TOKEN_COMMA))
            break;
    }
    return idem_parser_close(parser, parameters, closing);
}

/* Type parameters */

static idem_node *parse_type_parameter(idem_parser *parser)
{
    idem_node *parameter = idem_parser_node(parser, NODE_TYPE_PARAMETER);
    uint8_t stars = idem_parser_accept(parser, TOKEN_STAR)          ? 1
                    : idem_parser_accept(parser, TOKEN_DOUBLE_STAR) ? 2
                                                                    : 0;
    parameter->op = stars;
    idem_parser_add(parser, parameter, idem_parse_name(parser, NODE_STORE));
    if (stars > 0 && at_token(parser, TOKEN_COLON))
        idem_parser_fail(parser, "cannot use bound with %s", stars == 1 ? "TypeVarTuple" : "ParamSpec");
    idem_node *bound = idem_parse_expression_after(parser, TOKEN_COLON);
    if (idem_parser_accept(parser, TOKEN_ASSIGN))
        idem_parser_add(parser, parameter, idem_parse_item(parser, stars == 1 ? ITEM_STARRED : 0));
    return idem_parser_put(parser, parameter, 2, bound);
}

idem_node *idem_parse_type_parameters(idem_parser *parser)
{
    if (!at_token(parser, TOKEN_OPEN_BRACKET))
        return NULL;
    if (!IDEM_FULL) {
        idem_parser_fail_unsupported(parser, "type parameters are");
        return NULL;
    }
    idem_node *parameters = idem_parser_take(parser, NODE_TYPE_PARAMETERS);
    if (at_token(parser, TOKEN_CLOSE_BRACKET))
        idem_parser_fail(parser, "Type parameter list cannot be empty");
    bool needs_default = false;
    do {
        idem_node *parameter = parse_type_parameter(parser);
        if (idem_node_child(parameter, 1))
            needs_default = true;
        else if (needs_default && !parser->failed)
            idem_syntax_error_at(parser, parameter,
                                 "non-default type parameter '%S' follows default type parameter",
                                 parameter->first->value);
        add_named(parser, parameters, parameter, "duplicate type parameter '%S'");
    } while (idem_parser_accept(parser, TOKEN_COMMA) && !at_token(parser, TOKEN_CLOSE_BRACKET));
    return idem_parser_close(parser, parameters, TOKEN_CLOSE_BRACKET);
}

#endif
