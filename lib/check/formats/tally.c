#include "check/formats/tally.h"

#include <stdlib.h>
#include <string.h>

static int compare_tallies(const void *first, const void *second) {
    const Tally *a = *(const Tally *const *)first;
    const Tally *b = *(const Tally *const *)second;
    for (int severity = SEVERITY_ERROR; severity >= SEVERITY_NOTE; severity--)
        if (a->counts[severity] != b->counts[severity])
            return a->counts[severity] > b->counts[severity] ? -1 : 1;
    return strcmp(a->name, b->name);
}

static Tallies tally(const Report *report, bool by_rule) {
    Tallies tallies = {0};
    Map by_name = {0};
    FOR_EACH (finding, report->findings) {
        const Diagnostic *diagnostic = &(*finding)->diagnostic;
        const char *name = by_rule ? rule_id(diagnostic->rule) : diagnostic->location.path;
        if (!name)
            continue;
        Tally *row = map_get(&by_name, name);
        if (!row) {
            map_put(report->arena, &by_name, name, row = ARENA_NEW(report->arena, Tally));
            row->name = name;
            VECTOR_PUSH(report->arena, &tallies, row);
        }
        row->counts[diagnostic->severity]++;
    }
    if (tallies.count)
        qsort((void *)tallies.items, tallies.count, sizeof(Tally *), compare_tallies);
    return tallies;
}

Tallies tally_by_rule(const Report *report) {
    return tally(report, true);
}

Tallies tally_by_file(const Report *report) {
    return tally(report, false);
}
