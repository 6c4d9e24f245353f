// Messages and containers.
#define _GNU_SOURCE
#include "support.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

void cu2port_warn(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fputs("cu2port: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
}

void cu2port_out_of_memory(void) {
    fflush(NULL);
    cu2port_warn("error: the host is out of memory");
    _Exit(EXIT_FAILURE); // the caller has left the state half changed
}

double cu2port_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

// FNV-1a
uint64_t cu2port_hash(const void *data, size_t size) {
    uint64_t value = 0xcbf29ce484222325;
    for (size_t i = 0; i < size; i++)
        value = (value ^ ((const unsigned char *)data)[i]) * 0x100000001b3;
    return value;
}

void *cu2port_new(size_t size) {
    void *memory = calloc(1, larger(size, 1));
    if (!memory)
        cu2port_out_of_memory();
    return memory;
}

void *cu2port_duplicate(const void *data, size_t size) {
    void *copy = cu2port_new(size);
    return size ? memcpy(copy, data, size) : copy;
}

void cu2port_list_append(List *list, void *item) {
    if (list->count == list->capacity) {
        list->capacity = larger(2 * list->capacity, 8);
        void **items = (void **)realloc((void *)list->items, list->capacity * sizeof(void *));
        if (!items)
            cu2port_out_of_memory();
        list->items = items;
    }
    list->items[list->count++] = item;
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
