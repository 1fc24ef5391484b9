/* Reading the children of a node. */
#include "compiler/ast.h"

#if !IDEM_TINY

idem_node *idem_node_child(const idem_node *node, size_t index)
{
    idem_node *child = node->first;
    for (; child && index > 0; index--)
        child = child->next;
    return child && child->kind != NODE_ABSENT ? child : NULL;
}

idem_node *idem_node_last(const idem_node *node)
{
    idem_node *child = node->first;
    while (child && child->next)
        child = child->next;
    return child;
}

size_t idem_node_count(const idem_node *node)
{
    size_t count = 0;
    for (const idem_node *child = node->first; child; child = child->next)
        count++;
    return count;
}

#endif
