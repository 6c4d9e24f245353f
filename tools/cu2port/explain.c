// cu2port explain
#include "check/pages.h"
#include "report.h"
#include "support/strings.h"

static bool explain(Command *command, const char *word, PageStyle style, Buffer *out) {
    Rule rule = page_find_rule(word);
    if (rule != RULE_COUNT)
        page_write(rule, style, out);
    if (rule != RULE_COUNT || page_write_name(word, out))
        return true;
    Diagnostic *error = diag_error(&command->diags, RULE_USAGE, (Location){0},
                                   "'%s' is neither a rule nor a CUDA name that cu2port knows", word);
    Strings similar = page_suggest(command->arena, word);
    if (similar.count)
        diag_advise(&command->diags, error, "did you mean %s?", strings_join(command->arena, similar, ", "));
    else
        diag_advise(&command->diags, error, "'cu2port explain' lists the rules");
    return false;
}

int explain_main(Command *command) {
    PageStyle style = command->option[OPTION_MARKDOWN] ? PAGE_MARKDOWN : PAGE_PLAIN;
    Buffer text = {0};
    bool ok = true;
    if (!command->words.count)
        page_write_index(style, &text);
    FOR_EACH (word, command->words) {
        buffer_puts(&text, text.length ? "\n" : "");
        ok &= explain(command, *word, style, &text);
    }
    (void)fputs(buffer_finish(&text, command->arena), stdout);
    return ok ? STATUS_OK : STATUS_USAGE;
}
