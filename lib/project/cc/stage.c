#include "project/cc/stage.h"

#include "opencl/translate.h"
#include "support/path.h"
#include "support/strings.h"
#include "support/text.h"

#include <unistd.h>

const char *stage_path(Arena *arena, const char *folder, const char *path) {
    const char *real = path_real(arena, path[0] == '/' ? "/" : ".");
    Strings names = strings_split(arena, path, "/");
    FOR_EACH (name, names) {
        file_make_folders(arena_printf(arena, "%s%s", folder, real), 0700);
        const char *next = path_normalize(arena, path_join(arena, real, *name));
        real = path_real(arena, next);
        if (!text_equal(real, next))
            (void)!symlink(arena_printf(arena, "%s%s", folder, real),
                           arena_printf(arena, "%s%s", folder, next));
    }
    const char *twin = arena_printf(arena, "%s%s", folder, real);
    if (file_is_folder(real))
        file_make_folders(twin, 0700);
    return twin;
}

static bool write_twin(const char *path, Buffer *text, Diagnostics *diags) {
    bool ok = file_write(path, text->bytes, text->length, 0) || file_report(diags, "write", path);
    buffer_free(text);
    return ok;
}

static bool stage_file(Arena *arena, const char *folder, Translation *translation, const ProjectFile *file,
                       Diagnostics *diags) {
    FileText text;
    if (!translation_text(arena, translation, file, &text, diags))
        return false;
    size_t mark = text_mark_length(text.bytes);
    Buffer twin = {0};
    buffer_puts(&twin, "#line 1 ");
    buffer_put_c_string(&twin, file->shown, strlen(file->shown));
    buffer_putc(&twin, '\n');
    buffer_append(&twin, text.bytes + mark, text.length - mark);
    FOR_EACH (include, file->includes)
        if (include->found)
            stage_path(arena, folder, include->found);
    stage_path(arena, folder, file->shown);
    return write_twin(stage_path(arena, folder, file->path), &twin, diags);
}

static bool stage_unit(Arena *arena, const char *folder, const TranslatedUnit *unit, Diagnostics *diags) {
    const char *twin = stage_path(arena, folder, unit->file->path);
    Buffer text = {0};
    KernelFiles files = translation_kernel_files(arena, unit);
    FOR_EACH (file, files) {
        opencl_embed(file->text, &text);
        if (!write_twin(arena_printf(arena, "%s/%s.inc", path_folder(arena, twin), file->name), &text, diags))
            return false;
    }
    buffer_puts(&text, unit->registration);
    return write_twin(arena_printf(arena, "%s.cpp", twin), &text, diags);
}

bool stage_write(Arena *arena, const char *folder, Translation *translation, Diagnostics *diags) {
    bool ok = true;
    FOR_EACH (file, translation->project->files)
        ok = ok && ((*file)->role != ROLE_CODE || stage_file(arena, folder, translation, *file, diags));
    FOR_EACH (unit, translation->units)
        ok = ok && stage_unit(arena, folder, unit, diags);
    return ok;
}
