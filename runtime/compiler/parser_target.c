/* Targets. Each is first read as an expression, and is checked and converted once its use is known. */
#include "compiler/parser_rules.h"
#include "object/numbers/int.h"

#if !IDEM_TINY

static const char *describe_constant(idem_value value)
{
    if (value == TRUE_VALUE || value == FALSE_VALUE || value == NONE)
        return idem_keyword_text(value == NONE ? TOKEN_NONE : value == TRUE_VALUE ? TOKEN_TRUE : TOKEN_FALSE);
    return IDEM_FULL && value == ELLIPSIS ? "ellipsis" : "literal";
}

const char *idem_describe_expression(idem_parser *parser, const idem_node *node)
{
    static const struct {
        uint8_t kind;
        const char *text;
    } descriptions[] = {
        { NODE_CALL, "function call" },
        { NODE_ATTRIBUTE, "attribute" },
        { NODE_SUBSCRIPT, "subscript" },

#if IDEM_FULL
        { NODE_COMPARE, "comparison" },
        { NODE_TUPLE, "tuple" },
        { NODE_LIST, "list" },
        { NODE_NAME, "name" },
        { NODE_STARRED, "starred" },
        { NODE_LAMBDA, "lambda" },
        { NODE_CONDITIONAL, "conditional expression" },
        { NODE_WALRUS, "named expression" },
        { NODE_YIELD, "yield expression" },
        { NODE_YIELD_FROM, "yield expression" },
        { NODE_AWAIT, "await expression" },
        { NODE_SET, "set display" },
        { NODE_DICT, "dict literal" },
        { NODE_GENERATOR, "generator expression" },
        { NODE_LIST_COMPREHENSION, "list comprehension" },
        { NODE_SET_COMPREHENSION, "set comprehension" },
        { NODE_DICT_COMPREHENSION, "dict comprehension" },
        { NODE_FORMATTED_STRING, "f-string expression" },
        { NODE_TEMPLATE_STRING, "t-string expression" },
#endif
    };
    if (node->kind == NODE_CONSTANT)
        return describe_constant(node->value);
    if (node->kind == NODE_CHAIN)
        node = idem_node_last(parser->vm, node);
    for (size_t i = 0; i < COUNT_OF(descriptions); i++) {
        if (descriptions[i].kind == node->kind)
            return descriptions[i].text;
    }
    return "expression";
}

bool idem_is_single_target(idem_parser *parser, const idem_node *node)
{
    return node->kind == NODE_NAME ||
           (node->kind == NODE_CHAIN && idem_node_last(parser->vm, node)->kind != NODE_CALL);
}

/* Whether `node == value` would compare the whole node, and is more likely than a target. */
static bool is_likely_comparand(const idem_node *node)
{
    switch (node->kind) {
    case NODE_CONSTANT:
        return node->value != NONE && kind_of(node->value) != KIND_BOOL && kind_of(node->value) != KIND_TUPLE;
    case NODE_COMPARE:
    case NODE_AND:
    case NODE_OR:
    case NODE_NOT:
    case NODE_CONDITIONAL:
    case NODE_LAMBDA:
    case NODE_TUPLE:
    case NODE_LIST:
    case NODE_GENERATOR:
    case NODE_STARRED:
        return false;
    default:
        return true;
    }
}

void idem_explain_assignment(idem_parser *parser, const idem_node *node)
{
    if (!parser->failed && is_likely_comparand(node))
        idem_syntax_error_at(parser, node, "cannot assign to %s here. Maybe you meant '==' instead of '='?",
                             idem_describe_expression(parser, node));
}

idem_node *idem_make_target(idem_parser *parser, idem_node *node, idem_target_use use)
{
    idem_parser_descend(parser);
    if (parser->failed)
        return node;
    if (node->kind == NODE_NAME) {
        node->kind = NODE_STORE;
    } else if (node->kind == NODE_TUPLE || node->kind == NODE_LIST ||
               (node->kind == NODE_STARRED && use == TARGET_ASSIGNED)) {
        for (idem_node *item = node->first; item && idem_parser_spend(parser, 1); item = item->next)
            idem_make_target(parser, item, use);
    } else if (!idem_is_single_target(parser, node)) {
        idem_syntax_error_at(parser, node, "cannot %s %s", use == TARGET_DELETED ? "delete" : "assign to",
                             idem_describe_expression(parser, node));
    }
    return node;
}

idem_node *idem_parse_loop_target(idem_parser *parser)
{
    idem_node *target = idem_parse_items(parser, ITEM_STARRED | ITEM_TARGET);
    idem_make_target(parser, target, TARGET_ASSIGNED);
    idem_parser_expect(parser, TOKEN_IN);
    return target;
}

#endif
