// Messages and containers. The runtime is copied into users' projects, so it has its own.
#ifndef CU2PORT_CORE_SUPPORT_H
#define CU2PORT_CORE_SUPPORT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

void cu2port_warn(const char *format, ...) __attribute__((format(printf, 1, 2)));

// Ends the program.
void cu2port_out_of_memory(void) __attribute__((noreturn));

// Of a monotonic clock.
double cu2port_seconds(void);
uint64_t cu2port_hash(const void *data, size_t size);

// Zeroed memory for bookkeeping; ends the program if there is none.
void *cu2port_new(size_t size) __attribute__((returns_nonnull));
void *cu2port_duplicate(const void *data, size_t size) __attribute__((returns_nonnull));

static inline size_t round_up(size_t size, size_t multiple) {
    return (size + multiple - 1) / multiple * multiple;
}

static inline size_t smaller(size_t a, size_t b) {
    return a < b ? a : b;
}

static inline size_t larger(size_t a, size_t b) {
    return a > b ? a : b;
}

// A growing array of pointers. All zeros is an empty list.
typedef struct {
    void **items;
    size_t count, capacity;
} List;

void cu2port_list_append(List *list, void *item);
void cu2port_list_remove_at(List *list, size_t index);
// Returns whether the item was there.
bool cu2port_list_remove(List *list, const void *item);
bool cu2port_list_contains(const List *list, const void *item);
void cu2port_list_clear(List *list);

#endif
