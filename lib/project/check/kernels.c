// Sets the kernels that the parser read beside those that the files hold.
#include "project/check/steps.h"

#include "project/check/cause.h"
#include "rewrite/tokens.h"
#include "support/path.h"
#include "support/text.h"

// The name stands before the last parentheses of the head that belong to no attribute.
static size_t find_body(const Tokens *tokens, size_t at, size_t *name) {
    for (size_t end = at + LONGEST_HEAD; at < end && at < tokens->count; at++) {
        if (token_get(tokens, at)->directive)
            continue;
        if (token_is_one_of(tokens, at, "; { }"))
            return token_is(tokens, at, "{") ? at : TOKEN_NOT_FOUND;
        if (token_is(tokens, at + 1, "<") && token_is(tokens, token_skip_angles(tokens, at + 1), "(")) {
            *name = at;
            at = token_partner(tokens, token_skip_angles(tokens, at + 1));
        } else if (token_is(tokens, at + 1, "(")) {
            if (!token_is_one_of(tokens, at, "__launch_bounds__ __attribute__ noexcept requires decltype"))
                *name = at;
            at = token_partner(tokens, at + 1);
        }
        if (at == TOKEN_NOT_FOUND)
            break;
    }
    return TOKEN_NOT_FOUND;
}

void kernels_find_written(Check *check, const ProjectFile *file, const Tokens *tokens) {
    Arena *arena = check->project->arena;
    for (size_t i = 0; i < tokens->count; i++) {
        size_t name = TOKEN_NOT_FOUND;
        size_t body = token_is(tokens, i, "__global__") && !tokens->items[i].directive
                          ? find_body(tokens, i, &name)
                          : TOKEN_NOT_FOUND;
        if (body == TOKEN_NOT_FOUND || name == TOKEN_NOT_FOUND)
            continue;
        VECTOR_PUSH(arena, &check->written,
                    (WrittenKernel){file, token_spelling(arena, tokens, name),
                                    token_location(tokens, name, file->shown), tokens->items[i].line,
                                    tokens->items[body].line});
        i = body;
    }
}

// What the accounts know of a file.
typedef struct {
    ReportKernels kernels; // that were read
    Findings refusals;     // that lie in it, and that no unit has named as its own
    Findings failures;     // of the units that include it and do not parse
    Finding *unread;
} Account;

typedef struct {
    Check *check;
    Arena *arena;
    Map accounts; // by real path
    Map owned;    // findings
    bool has_read_any;
} Ledger;

static Account *account_of(Ledger *ledger, const char *real_path) {
    Account *account = map_get(&ledger->accounts, real_path);
    if (!account)
        map_put(ledger->arena, &ledger->accounts, real_path, account = ARENA_NEW(ledger->arena, Account));
    return account;
}

static void add_findings(Arena *arena, Findings *to, Findings more) {
    FOR_EACH (finding, more) {
        bool is_new = true;
        FOR_EACH (known, *to)
            is_new &= *known != *finding;
        if (is_new)
            VECTOR_PUSH(arena, to, *finding);
    }
}

static Findings report_verdicts(Ledger *ledger, const Verdicts *verdicts) {
    Report *report = ledger->check->report;
    Findings findings = {0};
    for (Targets target = FOR_HIP; target <= FOR_OPENCL; target <<= 1) {
        const Diagnostics *diags = target == FOR_HIP ? &verdicts->hip : &verdicts->opencl;
        for (size_t i = 0; (report->targets & target) && i < diags->list.count; i++) {
            Finding *finding = report_add_verdict(report, diags->list.items[i], target);
            map_put_pointer(ledger->arena, &ledger->owned, finding, finding);
            VECTOR_PUSH(ledger->arena, &findings, finding);
        }
    }
    return findings;
}

static ReportKernel *add_kernel(Ledger *ledger, const char *name, Location location) {
    ReportKernel *kernel = ARENA_NEW(ledger->arena, ReportKernel);
    *kernel = (ReportKernel){.name = name, .location = location};
    kernel->location.path = path_normalize(ledger->arena, location.path);
    VECTOR_PUSH(ledger->arena, &ledger->check->report->kernels, kernel);
    return kernel;
}

static void add_read_kernels(Ledger *ledger, const Inspection *inspection, Findings of_unit) {
    Arena *arena = ledger->arena;
    FOR_EACH (item, inspection->reading.kernels) {
        const ReadKernel *read = *item;
        Account *account = account_of(ledger, path_real(arena, read->location.path));
        ReportKernel *kernel = NULL;
        FOR_EACH (known, account->kernels)
            if ((*known)->location.line == read->location.line && text_equal((*known)->name, read->name))
                kernel = *known;
        if (!kernel)
            VECTOR_PUSH(arena, &account->kernels, kernel = add_kernel(ledger, read->name, read->location));
        add_findings(arena, &kernel->findings, of_unit);
        add_findings(arena, &kernel->findings, report_verdicts(ledger, &read->verdicts));
    }
}

static void add_failures(Ledger *ledger, const ProjectFile *source, Findings findings) {
    ProjectFiles closure = project_closure(ledger->arena, ledger->check->project, source);
    FOR_EACH (file, closure)
        add_findings(ledger->arena, &account_of(ledger, (*file)->path)->failures, findings);
}

// A refusal stops its unit, and so all the unit's kernels.
static void account_for_units(Ledger *ledger) {
    Arena *arena = ledger->arena;
    const Check *check = ledger->check;
    Findings *of_units = ARENA_ARRAY(arena, Findings, check->inspections.count + 1);
    for (size_t i = 0; i < check->inspections.count; i++)
        of_units[i] = report_verdicts(ledger, &check->inspections.items[i]->reading.of_unit);
    FOR_EACH (item, check->report->findings) {
        Finding *finding = *item;
        bool is_owned = finding->targets != FOR_BOTH && map_get_pointer(&ledger->owned, finding);
        if (finding->is_refusal && finding->file && !is_owned)
            VECTOR_PUSH(arena, &account_of(ledger, path_real(arena, finding->file->shown))->refusals,
                        finding);
    }
    Map inspected = {0};
    for (size_t i = 0; i < check->inspections.count; i++) {
        const Inspection *inspection = check->inspections.items[i];
        map_put_pointer(arena, &inspected, inspection->source, inspection);
        FOR_EACH (pass, inspection->passes)
            add_findings(arena, &of_units[i], account_of(ledger, pass->path)->refusals);
        if (inspection->is_parsed)
            add_read_kernels(ledger, inspection, of_units[i]);
        else
            add_failures(ledger, inspection->source, of_units[i]);
    }
    // A job that crashed or ran out of time left only an error at its file.
    FOR_EACH (source, check->sources)
        if ((*source)->language == LANGUAGE_CUDA && !map_get_pointer(&inspected, *source))
            add_failures(ledger, *source, account_of(ledger, (*source)->path)->refusals);
}

static bool was_read(const Account *account, const WrittenKernel *written) {
    FOR_EACH (kernel, account->kernels)
        if ((*kernel)->location.line >= written->first_line && (*kernel)->location.line <= written->last_line)
            return true;
    return false;
}

// Why no CUDA unit has the kernel. NULL for one under `#if 0`, which is a comment.
static const char *why_left_out(const Ledger *ledger, const WrittenKernel *written, const char **advice) {
    Arena *arena = ledger->arena;
    const Check *check = ledger->check;
    const ProjectFile *file = written->file;
    Condition condition =
        cause_of_omission(arena, check->sources, &check->device_coverage, file, written->location.line);
    *advice = "if it is no part of the port, exclude it in cu2port.json";
    if (!condition.location.path && file->is_unlisted)
        return "the compile database does not list the file";
    if (!condition.location.path) {
        *advice = arena_printf(arena, "if a C++ file that includes it is compiled as CUDA, use -p BUILD; %s",
                               *advice);
        return "no CUDA unit includes the file";
    }
    if (condition.macro)
        *advice = arena_printf(arena, "%s; %s",
                               cause_advice(arena, arena_printf(arena, "-D%s", condition.macro)), *advice);
    if (text_matches("#*([ \t])if+([ \t])0", condition.text))
        return NULL;
    return arena_printf(arena, "left out by '%s' at %s:%u", condition.text,
                        path_name(condition.location.path), condition.location.line);
}

// A file whose kernels were all left out has not been checked. One that has others only offers a choice.
static void add_skipped_kernel(Ledger *ledger, const WrittenKernel *written) {
    Arena *arena = ledger->arena;
    const Check *check = ledger->check;
    Account *account = account_of(ledger, written->file->path);
    const char *advice = NULL, *reason = "a template that nothing instantiates";
    bool is_seen = coverage_has_line(&check->device_coverage, written->file->path, written->location.line);
    bool has_failed = account->failures.count && !account->kernels.count &&
                      (is_seen || !coverage_has_file(&check->device_coverage, written->file->path));
    if (has_failed)
        reason = "its unit could not be read";
    else if (!is_seen && !(reason = why_left_out(ledger, written, &advice)))
        return;
    ReportKernel *kernel = add_kernel(ledger, written->name, written->location);
    kernel->skipped_for = reason;
    if (has_failed)
        kernel->findings = account->failures;
    // A compile database says what the port holds, and so do the paths that were named.
    bool is_apart = ledger->has_read_any && (check->project->options.database || written->file->is_found);
    if (is_seen || is_apart || account->kernels.count || account->failures.count)
        return;
    if (!account->unread)
        account->unread = report_add_verdict(
            check->report,
            &(Diagnostic){SEVERITY_WARNING, RULE_PARTIAL_ANALYSIS, written->location,
                          arena_printf(arena, "no kernel of this file was read: %s", reason), advice},
            FOR_BOTH);
    VECTOR_PUSH(arena, &kernel->findings, account->unread);
}

void kernels_account(Check *check) {
    Ledger ledger = {.check = check, .arena = check->project->arena};
    account_for_units(&ledger);
    ledger.has_read_any = check->report->kernels.count;
    FOR_EACH (written, check->written)
        if (!was_read(account_of(&ledger, written->file->path), written))
            add_skipped_kernel(&ledger, written);
}
