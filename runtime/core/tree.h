// A set of spans in the order of their addresses. Each operation takes logarithmic time.
#ifndef CU2PORT_CORE_TREE_H
#define CU2PORT_CORE_TREE_H

#include <stdbool.h>
#include <stddef.h>

typedef struct Span {
    char *address;
    size_t size;
    void *item;
    struct Span *sides[2];
    size_t largest; // of the sizes here and below
} Span;

// All zeros is an empty tree.
typedef struct {
    Span *root;
} Tree;

// No other span may start at the address.
void cu2port_tree_put(Tree *tree, const void *address, size_t size, void *item);
// Returns whether a span started there.
bool cu2port_tree_remove(Tree *tree, const void *address);
void cu2port_tree_clear(Tree *tree);

// These give NULL if there is none. A span is valid until it is removed.
void *cu2port_tree_get(const Tree *tree, const void *address);
const Span *cu2port_tree_at_or_before(const Tree *tree, const void *address);
const Span *cu2port_tree_after(const Tree *tree, const void *address);
const Span *cu2port_tree_first_of_size(const Tree *tree, size_t least);
// The item after `*cursor`, which starts as NULL. The tree may change between calls.
void *cu2port_tree_next(const Tree *tree, const void **cursor);

// Handles are kept under their own addresses, so that a stale one is told without being read.
static inline void *tree_add_handle(Tree *tree, void *handle) {
    cu2port_tree_put(tree, handle, 0, handle);
    return handle;
}

#endif
