/* Reading the children of a node. */
#include "compiler/ast.h"

#if !IDEM_TINY

#include "object/containers/sequence.h"

idem_node *idem_node_child(const idem_node *node, size_t index)
{
    idem_node *child = node->first;
    for (; child && index > 0; index--)
        child = child->next;
    return child && child->kind != NODE_ABSENT ? child : NULL;
}

idem_node *idem_node_last(idem_vm *vm, const idem_node *node)
{
    idem_node *child = node->first;
    for (size_t index = 0; child && child->next && carry_on_at(vm, index); index++)
        child = child->next;
    return child;
}

size_t idem_node_count(idem_vm *vm, const idem_node *node)
{
    size_t count = 0;
    for (const idem_node *child = node->first; child && carry_on_at(vm, count); child = child->next)
        count++;
    return count;
}

idem_value idem_node_values(idem_vm *vm, const idem_node *node)
{
    idem_value tuple = idem_tuple_new(vm, NULL, idem_node_count(vm, node));
    size_t index = 0;
    for (const idem_node *child = node->first; child && tuple; child = child->next) {
        if (spend(vm, 1))
            tuple_items(tuple)[index++] = idem_retain(child->value);
        else
            idem_replace(vm, &tuple, NULL);
    }
    return tuple;
}

#endif
