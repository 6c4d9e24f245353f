// The names by which units that are linked with -rdc find each other's device variables at run time.
#include "frontend/unit.h"

#include "support/cache.h"
#include "support/path.h"

#include <string.h>

enum { TAG_LENGTH = 12 };

const char *unit_link_tag(Arena *arena, const char *path) {
    FileText text = {"", 0};
    file_read(arena, path, &text);
    return arena_printf(arena, "%s.%.*s", path_name(path_real(arena, path)), TAG_LENGTH,
                        cache_digest(arena, text.bytes, text.length));
}

const char *unit_link_name(Arena *arena, const char *linker_name, const char *tag) {
    return strchr(linker_name, UNIT_LINK_MARK)
               ? linker_name
               : arena_printf(arena, "%s%c%s", linker_name, UNIT_LINK_MARK, tag);
}
