// Hash maps from byte strings to pointers, in an arena. A zeroed map is empty. Keys are copied.
// There is no iteration, so that no output can depend on hash order.
#pragma once

#include "support/arena.h"

typedef struct {
    struct MapEntry *entries;
    size_t count, capacity;
} Map;

// Each returns NULL for a missing key.
void *map_get(const Map *map, const char *key);
void *map_get_bytes(const Map *map, const void *key, size_t length);
void *map_get_pointer(const Map *map, const void *key);

void map_put(Arena *arena, Map *map, const char *key, const void *value);
void map_put_bytes(Arena *arena, Map *map, const void *key, size_t length, const void *value);
void map_put_pointer(Arena *arena, Map *map, const void *key, const void *value);

// The one copy of this text in a map that serves for nothing else.
const char *map_intern(Arena *arena, Map *map, const char *text);
