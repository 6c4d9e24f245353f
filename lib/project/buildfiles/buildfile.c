#include "project/buildfiles/buildfile.h"

#include <string.h>

const char *buildfile_text(const BuildFile *build, Span span) {
    return arena_strndup(build->arena, build->text + span.start, span.end - span.start);
}

const char *buildfile_newline(const BuildFile *build) {
    const char *end = memchr(build->text, '\n', build->length);
    return end && end > build->text && end[-1] == '\r' ? "\r\n" : "\n";
}

void buildfile_replace(BuildFile *build, Span span, const char *text) {
    edits_replace(&build->output->translation->edits, build->file->path, span.start, span.end - span.start,
                  text);
    build->edited_end = span.end;
}

void buildfile_insert(BuildFile *build, size_t offset, const char *text) {
    edits_insert(&build->output->translation->edits, build->file->path, offset, text);
}

void buildfile_remove(BuildFile *build, Span span) {
    size_t start = span.start;
    while (start > build->edited_end && build->text[start - 1] == ' ')
        start--;
    if (start < span.start && start > 0 && build->text[start - 1] != '\n')
        span.start = start;
    else if (build->text[span.end] == ' ')
        span.end++;
    buildfile_replace(build, span, "");
}

void buildfile_warn(BuildFile *build, size_t offset, const char *message, const char *advice) {
    Location location = location_in_text(build->file->shown, build->text, offset);
    diag_advise(build->diags, diag_warning(build->diags, RULE_BUILD_FILE, location, "%s", message), "%s",
                advice);
}

void buildfile_refuse(BuildFile *build, size_t offset, const char *message, const char *advice) {
    Location location = location_in_text(build->file->shown, build->text, offset);
    diag_advise(build->diags, diag_error(build->diags, RULE_BUILD_FILE, location, "%s", message), "%s",
                advice);
}
