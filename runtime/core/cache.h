// Program binaries on disk. Every failure here only means that the program is built from its source.
#ifndef CU2PORT_CORE_CACHE_H
#define CU2PORT_CORE_CACHE_H

#include <stddef.h>

// The key is a text that holds all that the binary depends on. The caller frees the result, which is NULL if
// the entry is missing, stale or corrupt.
unsigned char *cu2port_cache_load(const char *key, size_t *size);
void cu2port_cache_store(const char *key, const unsigned char *binary, size_t size);
// Counts a build of the key from source, and returns how many there have been. 0 if there is no cache.
size_t cu2port_cache_count_build(const char *key);

#endif
