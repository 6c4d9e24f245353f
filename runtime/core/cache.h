// Program binaries on disk. Every failure here only means that the program is built from its source.
#ifndef CU2PORT_CORE_CACHE_H
#define CU2PORT_CORE_CACHE_H

#include <stddef.h>
#include <stdint.h>

// `text` names an entry. `circumstances` is a digest of all else that the binary depends on, and an entry of
// other circumstances is replaced, so that they do not pile up.
typedef struct {
    const char *text;
    uint64_t circumstances;
} CacheKey;

// Of the environment's variables, apart from those that are known to mean nothing to a compiler.
uint64_t cu2port_environment_digest(void);

// The caller frees the result, which is NULL if the entry is missing, stale or corrupt.
unsigned char *cu2port_cache_load(CacheKey key, size_t *size);
void cu2port_cache_store(CacheKey key, const unsigned char *binary, size_t size);
// Counts a build of the key from source, and returns how many there have been since it was last stored.
// 0 if there is no cache.
size_t cu2port_cache_count_build(CacheKey key);

#endif
