#include "check/json.h"

#include <stdio.h>
#include <string.h>

cJSON *json_read(const char *path, const char *kind, int version, Diagnostics *diags) {
    FileText text;
    if (!file_read(diags->arena, path, &text)) {
        file_report(diags, arena_printf(diags->arena, "read the %s", kind), path);
        return NULL;
    }
    const char *end = text.bytes;
    cJSON *value = cJSON_ParseWithLengthOpts(text.bytes, text.length + 1, &end, true);
    const cJSON *found = cJSON_GetObjectItemCaseSensitive(value, "version");
    Location whole = {.path = path};
    if (!value)
        diag_error(diags, RULE_USAGE, location_in_text(path, text.bytes, (size_t)(end - text.bytes)),
                   "the %s is not valid JSON", kind);
    else if (!cJSON_IsObject(value))
        diag_error(diags, RULE_USAGE, whole, "the %s is not a JSON object", kind);
    else if (found && (!cJSON_IsNumber(found) || found->valuedouble < 1))
        diag_error(diags, RULE_USAGE, whole, "the %s's \"version\" is not a positive number", kind);
    else if (found && found->valuedouble > version)
        diag_error(diags, RULE_USAGE, whole,
                   "the %s has version %g, newer than the %d that this cu2port reads", kind,
                   found->valuedouble, version);
    else
        return value;
    cJSON_Delete(value);
    return NULL;
}

void json_finish(cJSON *value, Buffer *out) {
    char *text = cJSON_Print(value);
    buffer_printf(out, "%s\n", text);
    cJSON_free(text);
    cJSON_Delete(value);
}

// By the table of well-formed sequences in RFC 3629, section 4; 0 for any other.
static size_t character_length(const unsigned char *at, size_t left) {
    if (*at < 0x80)
        return *at != 0;
    size_t length = *at < 0xc2 || *at > 0xf4 ? 0 : *at < 0xe0 ? 2 : *at < 0xf0 ? 3 : 4;
    unsigned low = *at == 0xe0 ? 0xa0 : *at == 0xf0 ? 0x90 : 0x80;
    unsigned high = *at == 0xed ? 0x9f : *at == 0xf4 ? 0x8f : 0xbf;
    for (size_t i = 1; i < length; i++, low = 0x80, high = 0xbf)
        if (i == left || at[i] < low || at[i] > high)
            return 0;
    return length;
}

const char *json_valid_text(Arena *arena, const char *bytes, size_t length) {
    Buffer text = {0};
    for (size_t at = 0; at < length;) {
        size_t size = character_length((const unsigned char *)bytes + at, length - at);
        if (size)
            buffer_append(&text, bytes + at, size);
        else
            buffer_puts(&text, "\xef\xbf\xbd");
        at += size ? size : 1;
    }
    return buffer_finish(&text, arena);
}

void json_add_text(Arena *arena, cJSON *object, const char *key, const char *text) {
    if (text)
        cJSON_AddStringToObject(object, key, json_valid_text(arena, text, strlen(text)));
    else
        cJSON_AddNullToObject(object, key);
}

void json_add_hash(cJSON *object, const char *key, uint64_t hash) {
    char digits[17];
    (void)snprintf(digits, sizeof digits, "%016llx", (unsigned long long)hash);
    cJSON_AddStringToObject(object, key, digits);
}

cJSON *json_append_object(cJSON *array) {
    cJSON *object = cJSON_CreateObject();
    cJSON_AddItemToArray(array, object);
    return object;
}
