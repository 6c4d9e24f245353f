// What a worker hands back: numbers, texts and diagnostics as bytes, in this machine's byte order.
#pragma once

#include "support/buffer.h"
#include "support/file.h"

#include <stdint.h>

void message_put_number(Buffer *out, uint64_t number);
void message_put_bytes(Buffer *out, const char *bytes, size_t length);
void message_put_text(Buffer *out, const char *text); // may be NULL
void message_put_strings(Buffer *out, Strings strings);
void message_put_diagnostics(Buffer *out, const Diagnostics *diags);

// Reading past the end sets `broken`, and gives zeros. What is read points into the message.
typedef struct {
    const char *at, *end;
    bool broken;
} Message;

Message message_open(FileText bytes);
uint64_t message_number(Message *message);
FileText message_bytes(Message *message);
const char *message_text(Message *message);
Strings message_strings(Message *message, Arena *arena); // these are copied
// Returns whether none of them is an error.
bool message_diagnostics(Message *message, Diagnostics *diags);
