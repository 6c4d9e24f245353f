// Growable arrays in an arena. A zeroed vector is empty. Growing moves the items.
#pragma once

#include "support/arena.h"

#define VECTOR(T)                                                                                            \
    struct {                                                                                                 \
        T *items;                                                                                            \
        size_t count, capacity;                                                                              \
    }

typedef VECTOR(const char *) Strings;

// Returns storage that holds the `count` items and has room for one more.
void *vector_grow(Arena *arena, void *items, size_t count, size_t *capacity, size_t item_size);

// The item is evaluated first, so computing it may itself push to the vector.
#define VECTOR_PUSH(arena, vector, ...)                                                                      \
    do {                                                                                                     \
        __typeof__(*(vector)->items) pushed_ = __VA_ARGS__;                                                  \
        (vector)->items = (__typeof__((vector)->items))vector_grow(                                          \
            arena, (void *)(vector)->items, (vector)->count, &(vector)->capacity, sizeof pushed_);           \
        (vector)->items[(vector)->count++] = pushed_;                                                        \
    } while (0)

// Declares `item`, a pointer to each element in turn. Items that the body pushes are not visited.
#define FOR_EACH(item, vector)                                                                               \
    for (__typeof__(*(vector).items) *item = (vector).items,                                                 \
                                     *item##_end_ = item ? item + (vector).count : item;                     \
         item != item##_end_; item++)
