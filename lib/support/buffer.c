#include "support/buffer.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void reserve(Buffer *buffer, size_t extra) {
    size_t needed = buffer->length + extra + 1;
    if (buffer->bytes && needed <= buffer->capacity)
        return;
    buffer->capacity = 2 * needed + 64;
    char *grown = realloc(buffer->bytes, buffer->capacity);
    if (!grown)
        abort();
    buffer->bytes = grown;
}

void buffer_free(Buffer *buffer) {
    free(buffer->bytes);
    *buffer = (Buffer){0};
}

void buffer_append(Buffer *buffer, const void *bytes, size_t length) {
    reserve(buffer, length);
    if (length)
        memcpy(buffer->bytes + buffer->length, bytes, length);
    buffer->length += length;
    buffer->bytes[buffer->length] = '\0';
}

void buffer_puts(Buffer *buffer, const char *text) {
    buffer_append(buffer, text, strlen(text));
}

void buffer_putc(Buffer *buffer, char c) {
    buffer_append(buffer, &c, 1);
}

void buffer_printf(Buffer *buffer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    if (length < 0)
        abort();
    reserve(buffer, (size_t)length);
    va_start(arguments, format);
    (void)vsnprintf(buffer->bytes + buffer->length, (size_t)length + 1, format, arguments);
    va_end(arguments);
    buffer->length += (size_t)length;
}

void buffer_put_c_string(Buffer *buffer, const char *bytes, size_t length) {
    buffer_putc(buffer, '"');
    for (size_t i = 0; i < length; i++) {
        unsigned char c = (unsigned char)bytes[i];
        if (c == '"' || c == '\\' || (c == '?' && i > 0 && bytes[i - 1] == '?')) // "??" starts a trigraph
            buffer_printf(buffer, "\\%c", c);
        else if (c == '\n')
            buffer_puts(buffer, "\\n");
        else if (c == '\t')
            buffer_puts(buffer, "\\t");
        else if (c < ' ' || c > '~')
            buffer_printf(buffer, "\\%03o", c);
        else
            buffer_putc(buffer, (char)c);
    }
    buffer_putc(buffer, '"');
}

const char *buffer_text(const Buffer *buffer) {
    return buffer->bytes ? buffer->bytes : "";
}

char *buffer_finish(Buffer *buffer, Arena *arena) {
    char *text = arena_strndup(arena, buffer_text(buffer), buffer->length);
    buffer_free(buffer);
    return text;
}
