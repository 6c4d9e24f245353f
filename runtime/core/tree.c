// A treap. A span's priority is a hash of its address, which balances the tree in any order of changes.
#include "tree.h"

#include <stdint.h>
#include <stdlib.h>

#include "support.h"

static uint64_t priority_of(const Span *span) {
    uint64_t bits = (uintptr_t)span->address;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
    return bits ^ bits >> 31;
}

static bool is_after(const void *address, const void *other) {
    return (uintptr_t)address > (uintptr_t)other;
}

static size_t largest_in(const Span *span) {
    return span ? span->largest : 0;
}

static Span *with_side(Span *span, bool side, Span *child) {
    span->sides[side] = child;
    span->largest = larger(span->size, larger(largest_in(span->sides[0]), largest_in(span->sides[1])));
    return span;
}

static Span *insert(Span *root, Span *span) {
    if (!root)
        return span;
    bool side = is_after(span->address, root->address);
    Span *child = insert(root->sides[side], span);
    if (child != span || priority_of(child) < priority_of(root))
        return with_side(root, side, child);
    return with_side(child, !side, with_side(root, side, child->sides[!side]));
}

void cu2port_tree_put(Tree *tree, const void *address, size_t size, void *item) {
    Span span = {.address = (char *)address, .size = size, .item = item, .largest = size};
    tree->root = insert(tree->root, cu2port_duplicate(&span, sizeof span));
}

static Span *join(Span *low, Span *high) {
    if (!low || !high)
        return low ? low : high;
    return priority_of(low) > priority_of(high) ? with_side(low, 1, join(low->sides[1], high))
                                                : with_side(high, 0, join(low, high->sides[0]));
}

static Span *cut_span(Span *root, const void *address, Span **found) {
    if (!root)
        return NULL;
    if (root->address == address) {
        *found = root;
        return join(root->sides[0], root->sides[1]);
    }
    bool side = is_after(address, root->address);
    return with_side(root, side, cut_span(root->sides[side], address, found));
}

bool cu2port_tree_remove(Tree *tree, const void *address) {
    Span *found = NULL;
    tree->root = cut_span(tree->root, address, &found);
    bool was_there = found;
    free(found);
    return was_there;
}

void cu2port_tree_clear(Tree *tree) {
    while (tree->root)
        cu2port_tree_remove(tree, tree->root->address);
}

static const Span *neighbour(const Tree *tree, const void *address, bool is_next) {
    const Span *best = NULL;
    for (const Span *span = tree->root; span;) {
        bool lies_after = is_after(span->address, address);
        best = lies_after == is_next ? span : best;
        span = span->sides[!lies_after];
    }
    return best;
}

const Span *cu2port_tree_at_or_before(const Tree *tree, const void *address) {
    return neighbour(tree, address, false);
}

const Span *cu2port_tree_after(const Tree *tree, const void *address) {
    return neighbour(tree, address, true);
}

void *cu2port_tree_get(const Tree *tree, const void *address) {
    const Span *span = cu2port_tree_at_or_before(tree, address);
    return span && span->address == address ? span->item : NULL;
}

const Span *cu2port_tree_first_of_size(const Tree *tree, size_t least) {
    const Span *span = tree->root;
    while (span) {
        bool is_lower = span->sides[0] && span->sides[0]->largest >= least;
        if (!is_lower && span->size >= least)
            break;
        span = span->sides[!is_lower];
    }
    return span;
}

void *cu2port_tree_next(const Tree *tree, const void **cursor) {
    const Span *span = cu2port_tree_after(tree, *cursor);
    if (!span)
        return NULL;
    *cursor = span->address;
    return span->item;
}
