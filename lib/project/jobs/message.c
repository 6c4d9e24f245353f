#include "project/jobs/message.h"

#include <string.h>

void message_put_number(Buffer *out, uint64_t number) {
    buffer_append(out, &number, sizeof number);
}

// The count includes a closing NUL, so that 0 can stand for NULL.
void message_put_bytes(Buffer *out, const char *bytes, size_t length) {
    message_put_number(out, length + 1);
    buffer_append(out, length ? bytes : "", length);
    buffer_putc(out, '\0');
}

void message_put_text(Buffer *out, const char *text) {
    if (text)
        message_put_bytes(out, text, strlen(text));
    else
        message_put_number(out, 0);
}

void message_put_strings(Buffer *out, Strings strings) {
    message_put_number(out, strings.count);
    FOR_EACH (item, strings)
        message_put_text(out, *item);
}

void message_put_diagnostics(Buffer *out, const Diagnostics *diags) {
    message_put_number(out, diags->list.count);
    FOR_EACH (item, diags->list) {
        const Diagnostic *diagnostic = *item;
        message_put_number(out, diagnostic->severity);
        message_put_number(out, diagnostic->rule);
        message_put_text(out, diagnostic->location.path);
        message_put_number(out, diagnostic->location.line);
        message_put_number(out, diagnostic->location.column);
        message_put_text(out, diagnostic->message);
        message_put_text(out, diagnostic->advice);
    }
}

Message message_open(FileText bytes) {
    return (Message){.at = bytes.bytes, .end = bytes.bytes + bytes.length};
}

static const char *take(Message *message, uint64_t length) {
    message->broken |= length > (uint64_t)(message->end - message->at);
    if (message->broken)
        return NULL;
    message->at += length;
    return message->at - length;
}

uint64_t message_number(Message *message) {
    uint64_t number = 0;
    const char *bytes = take(message, sizeof number);
    if (bytes)
        memcpy(&number, bytes, sizeof number);
    return number;
}

FileText message_bytes(Message *message) {
    uint64_t size = message_number(message);
    const char *bytes = size ? take(message, size) : NULL;
    return (FileText){bytes, bytes ? size - 1 : 0};
}

const char *message_text(Message *message) {
    return message_bytes(message).bytes;
}

Strings message_strings(Message *message, Arena *arena) {
    Strings strings = {0};
    const char *text;
    for (uint64_t count = message_number(message); count && (text = message_text(message)); count--)
        VECTOR_PUSH(arena, &strings, arena_strdup(arena, text));
    return strings;
}

bool message_diagnostics(Message *message, Diagnostics *diags) {
    bool clean = true;
    for (uint64_t count = message_number(message); count; count--) {
        Severity severity = (Severity)message_number(message);
        Rule rule = (Rule)message_number(message);
        Location location = {.path = message_text(message)};
        location.line = (unsigned)message_number(message);
        location.column = (unsigned)message_number(message);
        const char *text = message_text(message);
        const char *advice = message_text(message);
        if (!text)
            return false;
        Diagnostic *diagnostic = diag_report(diags, severity, rule, location, "%s", text);
        if (advice)
            diag_advise(diags, diagnostic, "%s", advice);
        clean &= severity != SEVERITY_ERROR;
    }
    return clean;
}
