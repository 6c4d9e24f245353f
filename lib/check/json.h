// The JSON files that a check reads and writes.
#pragma once

#include "support/buffer.h"
#include "support/file.h"

#include <cjson/cJSON.h>
#include <stdint.h>

// NULL, with an error, unless the file holds an object whose "version", if any, is at most the one given.
// `kind` names the file in messages. The caller deletes the object.
cJSON *json_read(const char *path, const char *kind, int version, Diagnostics *diags);
// Appends the value and a line break, and deletes the value.
void json_finish(cJSON *value, Buffer *out);

// Bytes that are not UTF-8, and NULs, become U+FFFD.
const char *json_valid_text(Arena *arena, const char *bytes, size_t length);
void json_add_text(Arena *arena, cJSON *object, const char *key, const char *text);
void json_add_hash(cJSON *object, const char *key, uint64_t hash);
cJSON *json_append_object(cJSON *array);
