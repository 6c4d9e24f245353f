// Messages and containers.
#include "support.h"

#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void cu2port_warn(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fputs("cu2port: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
}

void cu2port_fail(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fflush(NULL);
    fputs("cu2port: error: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    _Exit(EXIT_FAILURE); // exit's handlers would wait for the lock that the caller holds
}

void *cu2port_new(size_t size) {
    void *memory = calloc(1, larger(size, 1));
    if (!memory)
        cu2port_fail("the host is out of memory");
    return memory;
}

void *cu2port_duplicate(const void *data, size_t size) {
    void *copy = cu2port_new(size);
    return size ? memcpy(copy, data, size) : copy;
}

void cu2port_list_insert(List *list, size_t index, void *item) {
    if (list->count == list->capacity) {
        list->capacity = larger(2 * list->capacity, 8);
        void **items = (void **)realloc((void *)list->items, list->capacity * sizeof(void *));
        if (!items)
            cu2port_fail("the host is out of memory");
        list->items = items;
    }
    memmove((void *)&list->items[index + 1], (void *)&list->items[index],
            (list->count - index) * sizeof(void *));
    list->items[index] = item;
    list->count++;
}

void cu2port_list_append(List *list, void *item) {
    cu2port_list_insert(list, list->count, item);
}

void cu2port_list_remove_at(List *list, size_t index) {
    list->count--;
    memmove((void *)&list->items[index], (void *)&list->items[index + 1],
            (list->count - index) * sizeof(void *));
}

static size_t index_of(const List *list, const void *item) {
    size_t index = 0;
    while (index < list->count && list->items[index] != item)
        index++;
    return index;
}

bool cu2port_list_remove(List *list, const void *item) {
    size_t index = index_of(list, item);
    if (index == list->count)
        return false;
    cu2port_list_remove_at(list, index);
    return true;
}

bool cu2port_list_contains(const List *list, const void *item) {
    return index_of(list, item) < list->count;
}

void cu2port_list_clear(List *list) {
    free((void *)list->items);
    *list = (List){0};
}

static const void *address_of(const void *item) {
    const void *address = NULL;
    memcpy((void *)&address, item, sizeof address);
    return address;
}

size_t cu2port_sorted_rank(const List *list, const void *address) {
    size_t low = 0;
    size_t high = list->count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if ((uintptr_t)address_of(list->items[middle]) <= (uintptr_t)address)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

void *cu2port_sorted_find(const List *list, const void *address) {
    size_t rank = cu2port_sorted_rank(list, address);
    return rank > 0 && address_of(list->items[rank - 1]) == address ? list->items[rank - 1] : NULL;
}

void cu2port_sorted_insert(List *list, void *item) {
    cu2port_list_insert(list, cu2port_sorted_rank(list, address_of(item)), item);
}
