// A growable byte string on the heap. A zeroed buffer is empty; the owner calls buffer_free.
#pragma once

#include "support/arena.h"

typedef struct {
    char *bytes; // NULL while empty, otherwise NUL-terminated
    size_t length, capacity;
} Buffer;

void buffer_free(Buffer *buffer);
void buffer_append(Buffer *buffer, const void *bytes, size_t length);
void buffer_puts(Buffer *buffer, const char *text);
void buffer_putc(Buffer *buffer, char c);
void buffer_printf(Buffer *buffer, const char *format, ...) __attribute__((format(printf, 2, 3)));
// Appends the bytes as a quoted C string literal.
void buffer_put_c_string(Buffer *buffer, const char *bytes, size_t length);
const char *buffer_text(const Buffer *buffer);
// Moves the text into the arena, and leaves the buffer empty and freed.
char *buffer_finish(Buffer *buffer, Arena *arena);
