#include "check/answer.h"

#include "check/pages.h"

#include <stdlib.h>
#include <string.h>

static Cause *cause_of(Arena *arena, Answer *answer, Map *causes, const Finding *finding) {
    const Diagnostic *diagnostic = &finding->diagnostic;
    // The message of a refusal names what is refused, and that of a rule names the kernel.
    const char *text = finding->is_refusal || page_of(diagnostic->rule)->severity == SEVERITY_ERROR ||
                               diagnostic->rule == RULE_PARTIAL_ANALYSIS
                           ? diagnostic->message
                           : page_summary(diagnostic->rule);
    Cause *cause = map_get(causes, text);
    if (!cause) {
        map_put(arena, causes, text, cause = arena_copy(arena, &(Cause){finding, text, 0, 0}, sizeof *cause));
        VECTOR_PUSH(arena, &answer->causes, cause);
    }
    return cause;
}

static int compare_causes(const void *first, const void *second) {
    const Cause *a = *(const Cause *const *)first, *b = *(const Cause *const *)second;
    if (a->kernels != b->kernels)
        return a->kernels > b->kernels ? -1 : 1;
    if (a->places != b->places)
        return a->places > b->places ? -1 : 1;
    return strcmp(a->text, b->text);
}

Answer answer_for(const Report *report, Targets target) {
    Arena *arena = report->arena;
    Answer answer = {0};
    Map causes = {0}, last_kernels = {0};
    FOR_EACH (finding, report->obstacles)
        if ((*finding)->targets & target)
            cause_of(arena, &answer, &causes, *finding)->places++;
    FOR_EACH (kernel, report->kernels) {
        bool is_held_up = false;
        FOR_EACH (finding, (*kernel)->findings) {
            if (!(*finding)->is_obstacle || !((*finding)->targets & target))
                continue;
            Cause *cause = cause_of(arena, &answer, &causes, *finding);
            cause->kernels += map_get_pointer(&last_kernels, cause) != *kernel;
            map_put_pointer(arena, &last_kernels, cause, *kernel);
            is_held_up = true;
        }
        answer.kernels += is_held_up || !(*kernel)->skipped_for;
        answer.ported += !is_held_up && !(*kernel)->skipped_for;
    }
    if (answer.causes.count)
        qsort((void *)answer.causes.items, answer.causes.count, sizeof(Cause *), compare_causes);
    return answer;
}
