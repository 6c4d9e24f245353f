// A kernel's printf, assert and malloc; see host_calls.cuh.
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_WORDS = 64 };

typedef union {
    uint64_t integer;
    double real;
    const char *text;
} Word;

typedef struct {
    FILE *stream;
    Word words[MAX_WORDS]; // the format, and then its arguments
    unsigned count;
} Message;

Message *amd_host_begin(int is_error) {
    Message *message = calloc(1, sizeof *message);
    message->stream = is_error ? stderr : stdout;
    return message;
}

static void print(const Message *message) {
    const Word *next = message->words + 1;
    for (const char *at = message->words->text; *at;) {
        size_t length = *at == '%' ? strcspn(at + 1, "%cdiouxXeEfFgGaAps") + 2 : strcspn(at, "%");
        char *piece = strndup(at, length), kind = at[length - 1];
        if (*at != '%' || kind == '%')
            (void)fputs(piece + (*at == '%'), message->stream);
        else if (strchr("eEfFgGaA", kind))
            (void)fprintf(message->stream, piece, next++->real);
        else
            (void)fprintf(message->stream, piece, next++->integer);
        at += strlen(piece);
        free(piece);
    }
}

Message *amd_host_append(Message *message, const Word *words, unsigned count, unsigned is_last) {
    for (unsigned i = 0; i < count && message->count < MAX_WORDS; i++)
        message->words[message->count++] = words[i];
    if (!is_last)
        return message;
    print(message);
    free(message);
    return NULL;
}

void *amd_host_allocate(size_t size) {
    return malloc(size);
}

void amd_host_free(void *address) {
    free(address);
}
