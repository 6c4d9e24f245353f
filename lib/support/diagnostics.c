#include "support/diagnostics.h"

static const char *const rule_ids[] = {
#define RULE(name, id, ...) id,
#include "support/rules.def"
#undef RULE
};

const char *rule_id(Rule rule) {
    return rule_ids[rule];
}

Location location_in_text(const char *path, const char *text, size_t offset) {
    Location location = {path, 1, 1};
    for (size_t at = 0; at < offset; at++) {
        location.line += text[at] == '\n';
        location.column = text[at] == '\n' ? 1 : location.column + 1;
    }
    return location;
}

Diagnostic *diag_report(Diagnostics *diags, Severity severity, Rule rule, Location location,
                        const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *message = arena_vprintf(diags->arena, format, arguments);
    va_end(arguments);

    const char *key = arena_printf(diags->arena, "%d:%d:%u:%u:%s:%s", severity, rule, location.line,
                                   location.column, location.path ? location.path : "", message);
    Diagnostic *diagnostic = map_get(&diags->seen, key);
    if (diagnostic)
        return diagnostic;

    if (location.path)
        location.path = arena_strdup(diags->arena, location.path);
    diagnostic = ARENA_NEW(diags->arena, Diagnostic);
    *diagnostic = (Diagnostic){.severity = severity, .rule = rule, .location = location, .message = message};
    VECTOR_PUSH(diags->arena, &diags->list, diagnostic);
    map_put(diags->arena, &diags->seen, key, diagnostic);
    diags->error_count += severity == SEVERITY_ERROR;
    return diagnostic;
}

void diag_advise(Diagnostics *diags, Diagnostic *diagnostic, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    diagnostic->advice = arena_vprintf(diags->arena, format, arguments);
    va_end(arguments);
}

void diag_append_all(Diagnostics *to, const Diagnostics *from) {
    FOR_EACH (item, from->list) {
        const Diagnostic *source = *item;
        Diagnostic *copy =
            diag_report(to, source->severity, source->rule, source->location, "%s", source->message);
        if (source->advice)
            diag_advise(to, copy, "%s", source->advice);
    }
}
