#include "check/suppression.h"

#include "check/pages.h"
#include "support/strings.h"
#include "support/text.h"

// False when the comment is no suppression.
static bool read_comment(Arena *arena, const Tokens *tokens, const Token *comment, Strings *ids) {
    static const char marker[] = "cu2port:";
    const char *start = memmem(tokens->text + comment->offset, comment->length, marker, sizeof marker - 1);
    if (!start)
        return false;
    start += sizeof marker - 1;
    char *text =
        arena_strndup(arena, start, (size_t)(tokens->text + comment->offset + comment->length - start));
    text[strcspn(text, "\r\n")] = '\0';
    char *reason = strstr(text, " --");
    if (reason)
        *reason = '\0';
    Strings words = strings_split(arena, text, " \t,[]()*/");
    if (!words.count || !text_equal(words.items[0], "ignore"))
        return false;
    *ids = (Strings){.items = words.items + 1, .count = words.count - 1};
    return true;
}

static unsigned line_covered(const Tokens *tokens, const Token *comment) {
    size_t next = token_at_offset(tokens, comment->offset);
    bool follows_code = next > 0 && token_get(tokens, next - 1)->line == comment->line;
    return follows_code ? comment->line : token_get(tokens, next)->line;
}

size_t suppression_apply(Arena *arena, const ReportFile *file) {
    size_t count = 0;
    FOR_EACH (comment, file->tokens.comments) {
        Strings ids = {0};
        if (!read_comment(arena, &file->tokens, comment, &ids))
            continue;
        unsigned line = line_covered(&file->tokens, comment);
        FOR_EACH (finding, file->findings) {
            const Diagnostic *diagnostic = &(*finding)->diagnostic;
            if ((*finding)->is_dropped || diagnostic->location.line != line ||
                rule_is_essential(diagnostic->rule) || !strings_contain(ids, rule_id(diagnostic->rule)))
                continue;
            (*finding)->is_dropped = true;
            count++;
        }
    }
    return count;
}

void suppression_verify(const Tokens *tokens, const char *path, Diagnostics *diags) {
    FOR_EACH (comment, tokens->comments) {
        Strings ids = {0};
        if (!read_comment(diags->arena, tokens, comment, &ids))
            continue;
        Location location = {path, comment->line, 1};
        while (location.column <= comment->offset && tokens->text[comment->offset - location.column] != '\n')
            location.column++;
        Diagnostic *warning = NULL;
        if (!ids.count)
            warning = diag_warning(diags, RULE_BAD_SUPPRESSION, location, "this comment names no rule");
        for (size_t i = 0; i < ids.count && !warning; i++) {
            Rule rule = page_find_rule(ids.items[i]);
            if (rule == RULE_COUNT || rule_is_essential(rule))
                warning = diag_warning(diags, RULE_BAD_SUPPRESSION, location, "'%s' %s", ids.items[i],
                                       rule == RULE_COUNT ? "is not a rule" : "cannot be suppressed");
        }
        if (warning)
            diag_advise(diags, warning,
                        "write 'cu2port: ignore RULE -- reason'; 'cu2port explain' lists the rules");
    }
}
