#include "support/path.h"

#include "support/buffer.h"
#include "support/text.h"

#include <stdlib.h>

const char *path_join(Arena *arena, const char *folder, const char *name) {
    if (name[0] == '/' || !folder[0] || text_equal(folder, "."))
        return arena_strdup(arena, name);
    if (text_equal(name, "."))
        return arena_strdup(arena, folder);
    return arena_printf(arena, "%s%s%s", folder, text_ends_with(folder, "/") ? "" : "/", name);
}

const char *path_folder(Arena *arena, const char *path) {
    const char *slash = strrchr(path, '/');
    if (!slash)
        return ".";
    return slash == path ? "/" : arena_strndup(arena, path, (size_t)(slash - path));
}

const char *path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *path_extension(const char *path) {
    const char *name = path_name(path);
    const char *dot = strrchr(name, '.');
    return dot && dot != name ? dot : name + strlen(name);
}

const char *path_with_extension(Arena *arena, const char *path, const char *extension) {
    return arena_printf(arena, "%.*s%s", (int)(path_extension(path) - path), path, extension);
}

const char *path_normalize(Arena *arena, const char *path) {
    char *result = arena_alloc(arena, strlen(path) + 2);
    size_t root = path[0] == '/';
    size_t length = root;
    size_t fixed = root; // what a ".." cannot remove
    result[0] = '/';
    while (*path) {
        size_t size = strcspn(path, "/");
        bool is_parent = size == 2 && text_starts_with(path, "..");
        bool is_void = size == 0 || (size == 1 && path[0] == '.') || (is_parent && root);
        if (is_parent && length > fixed) {
            do
                length--;
            while (length > fixed && result[length] != '/');
        } else if (!is_void) {
            if (length > root)
                result[length++] = '/';
            memcpy(result + length, path, size);
            length += size;
            fixed = is_parent ? length : fixed;
        }
        path += size + (path[size] == '/');
    }
    result[length] = '\0';
    return length ? result : ".";
}

static const char *resolve(Arena *arena, const char *path) {
    char *real = realpath(path, NULL);
    const char *copy = real ? arena_strdup(arena, real) : NULL;
    free(real);
    return copy;
}

const char *path_absolute(Arena *arena, const char *path) {
    const char *here = path[0] == '/' ? NULL : resolve(arena, ".");
    return path_normalize(arena, here ? path_join(arena, here, path) : path);
}

const char *path_real(Arena *arena, const char *path) {
    const char *real = resolve(arena, path);
    if (real)
        return real;
    const char *folder = path_folder(arena, path);
    if (text_equal(folder, path))
        return path;
    return path_normalize(arena, path_join(arena, path_real(arena, folder), path_name(path)));
}

bool path_is_inside(const char *path, const char *folder) {
    size_t length = strlen(folder);
    return text_starts_with(path, folder) && (length == 1 || path[length] == '/' || path[length] == '\0');
}

const char *path_common_folder(Arena *arena, const char *first_folder, const char *second_folder) {
    while (strlen(first_folder) > 1 && !path_is_inside(second_folder, first_folder))
        first_folder = path_folder(arena, first_folder);
    return first_folder;
}

const char *path_relative(Arena *arena, const char *path, const char *folder) {
    Buffer result = {0};
    for (; strlen(folder) > 1 && !path_is_inside(path, folder); folder = path_folder(arena, folder))
        buffer_puts(&result, "../");
    buffer_puts(&result, "./");
    buffer_puts(&result, path + strlen(folder));
    return path_normalize(arena, buffer_finish(&result, arena));
}
