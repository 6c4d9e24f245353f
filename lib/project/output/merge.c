#include "project/output/merge.h"

#include "support/buffer.h"
#include "support/path.h"
#include "support/process.h"
#include "support/strings.h"

#include <errno.h>
#include <string.h>

enum { MOST_CONFLICTS = 127 }; // git's status counts them up to here

bool merge_takes(FileText text) {
    return !memchr(text.bytes, '\0', text.length);
}

// Whether most of its lines end so. What cu2port adds to such a file may end otherwise.
static bool has_crlf(FileText text) {
    long lead = 0;
    for (size_t at = 0; at < text.length; at++)
        if (text.bytes[at] == '\n')
            lead += at && text.bytes[at - 1] == '\r' ? 1 : -1;
    return lead > 0;
}

static FileText with_line_ends(Arena *arena, FileText text, const char *end) {
    Buffer out = {0};
    for (size_t at = 0; at < text.length; at++) {
        if (text.bytes[at] == '\n')
            buffer_puts(&out, end);
        else if (text.bytes[at] != '\r' || at + 1 == text.length || text.bytes[at + 1] != '\n')
            buffer_putc(&out, text.bytes[at]);
    }
    size_t length = out.length;
    return (FileText){buffer_finish(&out, arena), length};
}

MergeResult merge_texts(Arena *arena, FileText base, FileText edited, FileText translated, FileText *merged,
                        Diagnostics *diags) {
    static const char *const names[] = {"your edits", "earlier translation", "new translation"};
    FileText texts[] = {edited, base, translated};
    bool changes_ends = has_crlf(base) != has_crlf(edited) || has_crlf(base) != has_crlf(translated);
    const char *folder = file_make_temporary_folder(arena);
    Strings command = {0};
    STRINGS_ADD(arena, &command, "git", "-C", folder, "merge-file", "--stdout", "--diff3");
    bool ok = folder;
    for (size_t i = 0; ok && i < COUNT_OF(texts); i++) {
        FileText text =
            changes_ends ? with_line_ends(arena, texts[i], has_crlf(base) ? "\n" : "\r\n") : texts[i];
        ok = file_write(path_join(arena, folder, names[i]), text.bytes, text.length, 0);
        STRINGS_ADD(arena, &command, names[i]);
    }
    ProcessResult result = {0};
    ok = ok && process_capture(arena, command, &result);
    const char *cause = ok ? result.errors.bytes : strerror(errno);
    if (folder)
        file_remove_tree(folder);
    *merged = result.output;
    if (ok && result.status <= MOST_CONFLICTS)
        return result.status ? MERGE_MARKED : MERGE_CLEAN;
    diag_advise(diags,
                diag_error(diags, RULE_ENVIRONMENT, (Location){0}, "cannot run 'git merge-file': %.*s",
                           (int)strcspn(cause, "\n"), cause),
                "git merges your edits into the new translation; install it");
    return MERGE_FAILED;
}
