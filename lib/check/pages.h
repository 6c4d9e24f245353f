// The page of each rule, which `explain`, the reports and docs/rules.md all print.
#pragma once

#include "check/target.h"
#include "support/buffer.h"
#include "support/diagnostics.h"

// How `check` gives a rule's findings that are no errors.
typedef enum {
    SHOWN_ALWAYS,
    SHOWN_ONCE,      // a cost, or a need of the device
    SHOWN_IF_STRICT, // the translation makes it right
} Showing;

typedef struct {
    Severity severity; // the usual one
    Showing showing;
    Targets targets;
    const char *explanation;
    const char *language; // of the examples; "cuda" when each is a whole file that `check` takes
    const char *bad, *good;
} Page;

typedef enum { PAGE_PLAIN, PAGE_MARKDOWN } PageStyle;

// A rule that has no page yet gets one with empty texts.
const Page *page_of(Rule rule);
const char *page_summary(Rule rule);
// RULE_COUNT when no rule has the id.
Rule page_find_rule(const char *id);

void page_write(Rule rule, PageStyle style, Buffer *out);
// One line for each rule. In Markdown every page follows, which makes docs/rules.md.
void page_write_index(PageStyle style, Buffer *out);
// What becomes of a name or a header of CUDA's on each target. False when it is neither.
bool page_write_name(const char *name, Buffer *out);
// The rules and names that hold the text, in any case; at most a few.
Strings page_suggest(Arena *arena, const char *text);
