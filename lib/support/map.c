#include "support/map.h"

#include <stdint.h>
#include <string.h>

typedef struct MapEntry {
    const void *key; // NULL in a free entry
    size_t length;
    uint64_t hash;
    const void *value;
} MapEntry;

static uint64_t fnv1a(const void *key, size_t length) {
    uint64_t hash = 0xcbf29ce484222325U;
    for (size_t i = 0; i < length; i++)
        hash = (hash ^ ((const unsigned char *)key)[i]) * 0x100000001b3U;
    return hash ^ (hash >> 32);
}

static MapEntry *probe(const Map *map, const void *key, size_t length, uint64_t hash) {
    for (size_t i = hash;; i++) {
        MapEntry *entry = &map->entries[i & (map->capacity - 1)];
        if (!entry->key ||
            (entry->hash == hash && entry->length == length && memcmp(entry->key, key, length) == 0))
            return entry;
    }
}

static void grow(Arena *arena, Map *map) {
    Map grown = {.count = map->count, .capacity = map->capacity ? 2 * map->capacity : 16};
    grown.entries = ARENA_ARRAY(arena, MapEntry, grown.capacity);
    for (size_t i = 0; i < map->capacity; i++) {
        const MapEntry *entry = &map->entries[i];
        if (entry->key)
            *probe(&grown, entry->key, entry->length, entry->hash) = *entry;
    }
    *map = grown;
}

void *map_get_bytes(const Map *map, const void *key, size_t length) {
    return map->count ? (void *)probe(map, key, length, fnv1a(key, length))->value : NULL;
}

void map_put_bytes(Arena *arena, Map *map, const void *key, size_t length, const void *value) {
    if (2 * map->count >= map->capacity)
        grow(arena, map);
    uint64_t hash = fnv1a(key, length);
    MapEntry *entry = probe(map, key, length, hash);
    if (!entry->key) {
        *entry = (MapEntry){arena_strndup(arena, key, length), length, hash, NULL};
        map->count++;
    }
    entry->value = value;
}

void *map_get(const Map *map, const char *key) {
    return map_get_bytes(map, key, strlen(key));
}

void map_put(Arena *arena, Map *map, const char *key, const void *value) {
    map_put_bytes(arena, map, key, strlen(key), value);
}

void *map_get_pointer(const Map *map, const void *key) {
    return map_get_bytes(map, (const void *)&key, sizeof key);
}

void map_put_pointer(Arena *arena, Map *map, const void *key, const void *value) {
    map_put_bytes(arena, map, (const void *)&key, sizeof key, value);
}

const char *map_intern(Arena *arena, Map *map, const char *text) {
    size_t length = strlen(text);
    map_put_bytes(arena, map, text, length, NULL);
    return probe(map, text, length, fnv1a(text, length))->key;
}
