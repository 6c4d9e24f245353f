// Evaluates each condition ([cpp.cond]) with three values: true, false and unknown.
#include "hip/branches.h"

#include "hip/project.h"
#include "rewrite/outline.h"
#include "support/text.h"

#include <stdlib.h>

enum { DEEPEST_CONDITION = 64 };

// In the likely worlds, the program's macros are what its own text makes them; a -D flag could say otherwise.
typedef enum {
    WORLD_HIP_HOST,
    WORLD_HIP_DEVICE,
    WORLD_NVCC,
    WORLD_LIKELY_HOST,
    WORLD_LIKELY_DEVICE,
    WORLD_COUNT
} World;

// In this order, `and` is the minimum and `or` the maximum.
typedef enum { NO, UNKNOWN, YES } Truth;

typedef struct {
    bool is_known;
    long long number;
} Value;

typedef struct {
    Arena *arena;
    const Tokens *tokens;
    const HipProject *project;
    Map *constants; // the file's macros so far that are surely a number other than 0
    World world;
    size_t at, end;
    int depth;
} Evaluator;

static Value known(long long number) {
    return (Value){true, number};
}

static Truth truth_of(Value value) {
    return !value.is_known ? UNKNOWN : value.number ? YES : NO;
}

static Truth both(Truth a, Truth b) {
    return a < b ? a : b;
}

static Truth either(Truth a, Truth b) {
    return a > b ? a : b;
}

static Value value_of(Truth truth) {
    return (Value){truth != UNKNOWN, truth == YES};
}

static Value likely_value(const Evaluator *evaluator, const char *name) {
    const Value *constant = map_get(evaluator->constants, name);
    const Word *word = map_get(&evaluator->project->words, name);
    return constant ? *constant : (Value){.is_known = word && word->macro && !word->is_defined};
}

// Every macro that is known has a value other than 0, so its truth also says whether it is defined.
static Value macro_value(const Evaluator *evaluator, size_t index) {
    const Tokens *tokens = evaluator->tokens;
    bool is_nvcc = evaluator->world == WORLD_NVCC;
    if (token_is_one_of(tokens, index, "__CUDACC__ __NVCC__ __cplusplus"))
        return token_is(tokens, index, "__cplusplus") ? (Value){0} : known(1);
    if (token_is_one_of(tokens, index, "__HIPCC__ __HIP__ __HIP_PLATFORM_AMD__"))
        return known(!is_nvcc);
    const char *name = token_spelling(evaluator->arena, tokens, index);
    if (is_nvcc) {
        bool is_hips = text_matches("?(*_)@(HIP|HIPCC|ROCM|AMDGCN)?(_*)", name);
        return (Value){.is_known = is_hips && !strstr(name, "_NV")};
    }
    if (text_equal(name, "__CUDA_ARCH__"))
        return known(evaluator->world == WORLD_HIP_DEVICE || evaluator->world == WORLD_LIKELY_DEVICE
                         ? evaluator->project->options.cuda_arch
                         : 0);
    if (text_equal(name, "CUDART_VERSION") || text_equal(name, "CUDA_VERSION"))
        return known(evaluator->project->options.cuda_version);
    if (text_equal(name, "__CUDACC_VER_MAJOR__"))
        return known(evaluator->project->options.cuda_version / 1000);
    return evaluator->world >= WORLD_LIKELY_HOST ? likely_value(evaluator, name) : (Value){0};
}

static bool accept(Evaluator *evaluator, const char *spelling) {
    bool found = evaluator->at < evaluator->end && token_is(evaluator->tokens, evaluator->at, spelling);
    evaluator->at += found;
    return found;
}

static Value expression(Evaluator *evaluator, size_t level);

static Value primary(Evaluator *evaluator) {
    const Tokens *tokens = evaluator->tokens;
    if (accept(evaluator, "!"))
        return value_of(YES - truth_of(expression(evaluator, SIZE_MAX)));
    if (accept(evaluator, "(")) {
        Value value = expression(evaluator, 0);
        return accept(evaluator, ")") ? value : (Value){0};
    }
    if (accept(evaluator, "defined")) {
        bool has_parentheses = accept(evaluator, "(");
        Value value = value_of(truth_of(macro_value(evaluator, evaluator->at++)));
        return !has_parentheses || accept(evaluator, ")") ? value : (Value){0};
    }
    size_t index = evaluator->at++;
    if (token_get(tokens, index)->kind == TOKEN_NUMBER)
        return known(strtoll(token_spelling(evaluator->arena, tokens, index), NULL, 0));
    if (index + 1 < evaluator->end && token_is(tokens, index + 1, "(")) {
        size_t close = token_partner(tokens, index + 1);
        evaluator->at = close < evaluator->end ? close + 1 : evaluator->end + 1;
        return (Value){0};
    }
    return macro_value(evaluator, index);
}

static Value combine(const char *operation, Value a, Value b) {
    if (text_equal(operation, "||"))
        return value_of(either(truth_of(a), truth_of(b)));
    if (text_equal(operation, "&&"))
        return value_of(both(truth_of(a), truth_of(b)));
    if (!a.is_known || !b.is_known || !strchr("<>=!", operation[0]))
        return (Value){0};
    bool is_equal = a.number == b.number;
    if (operation[0] == '=' || operation[0] == '!')
        return known(is_equal == (operation[0] == '='));
    return known(is_equal ? operation[1] == '=' : (a.number < b.number) == (operation[0] == '<'));
}

static Value expression(Evaluator *evaluator, size_t level) {
    static const char *const levels[] = {"||", "&&", "== !=", "< > <= >=", "+ - * / %"};
    if (evaluator->depth > DEEPEST_CONDITION || evaluator->at >= evaluator->end) {
        evaluator->at = evaluator->end + 1;
        return (Value){0};
    }
    evaluator->depth++;
    Value value = level >= COUNT_OF(levels) ? primary(evaluator) : expression(evaluator, level + 1);
    while (level < COUNT_OF(levels) && evaluator->at < evaluator->end &&
           token_is_one_of(evaluator->tokens, evaluator->at, levels[level])) {
        const char *operation = token_spelling(evaluator->arena, evaluator->tokens, evaluator->at++);
        value = combine(operation, value, expression(evaluator, level + 1));
    }
    evaluator->depth--;
    return value;
}

static Truth condition(Evaluator evaluator, size_t hash, World world) {
    const Tokens *tokens = evaluator.tokens;
    evaluator.world = world;
    evaluator.at = hash + 2;
    if (tokens->items[hash].directive == DIRECTIVE_ELSE)
        return YES;
    if (token_is_one_of(tokens, hash + 1, "ifdef elifdef"))
        return token_is(tokens, hash + 2, "__cplusplus") ? YES : truth_of(macro_value(&evaluator, hash + 2));
    if (token_is_one_of(tokens, hash + 1, "ifndef elifndef"))
        return YES - truth_of(macro_value(&evaluator, hash + 2));
    Value value = expression(&evaluator, 0);
    return evaluator.at == evaluator.end ? truth_of(value) : UNKNOWN;
}

typedef struct {
    Truth outer[WORLD_COUNT], taken[WORLD_COUNT], active[WORLD_COUNT];
    size_t hash;
    bool is_dropped;
} Group;

static Reach reach_of(const Truth *active) {
    Truth on_hip = either(active[WORLD_HIP_HOST], active[WORLD_HIP_DEVICE]);
    if (on_hip == NO)
        return REACH_NEVER;
    if (active[WORLD_NVCC] == NO)
        return REACH_HIP_ONLY;
    if (either(active[WORLD_LIKELY_HOST], active[WORLD_LIKELY_DEVICE]) == NO)
        return REACH_UNLIKELY;
    return on_hip == YES ? REACH_SURE : REACH_MAYBE;
}

static void enter_branch(const Evaluator *evaluator, Group *group, size_t hash, bool is_guard) {
    for (World world = 0; world < WORLD_COUNT; world++) {
        Truth truth = is_guard ? YES : condition(*evaluator, hash, world);
        group->active[world] = both(group->outer[world], both(truth, YES - group->taken[world]));
        group->taken[world] = either(group->taken[world], truth);
    }
}

static bool asks_for_later_arch(const Evaluator *evaluator, size_t hash) {
    const Tokens *tokens = evaluator->tokens;
    for (size_t at = hash; at + 2 < evaluator->end; at++)
        if (token_is(tokens, at, "__CUDA_ARCH__") && token_is_one_of(tokens, at + 1, "> >= ==") &&
            strtoul(token_spelling(evaluator->arena, tokens, at + 2), NULL, 0) >=
                evaluator->project->options.cuda_arch)
            return true;
    return false;
}

// For a #define or an #undef.
static void note_constant(const Evaluator *evaluator, size_t hash, const Truth *active) {
    const Tokens *tokens = evaluator->tokens;
    bool is_constant = both(active[WORLD_LIKELY_HOST], active[WORLD_LIKELY_DEVICE]) == YES &&
                       evaluator->end == hash + 4 && token_get(tokens, hash + 3)->kind == TOKEN_NUMBER;
    Value value =
        known(is_constant ? strtoll(token_spelling(evaluator->arena, tokens, hash + 3), NULL, 0) : 0);
    map_put(evaluator->arena, evaluator->constants, token_spelling(evaluator->arena, tokens, hash + 2),
            value.number ? arena_copy(evaluator->arena, &value, sizeof value) : NULL);
}

// The token after `#ifndef X` and `#define X`, when they start here and their group ends the file; or 0.
static size_t after_guard(Arena *arena, const Tokens *tokens, size_t hash) {
    bool is_test = token_is(tokens, hash + 1, "ifndef") ||
                   (token_is(tokens, hash + 1, "if") && token_is(tokens, hash + 2, "!"));
    size_t next = token_directive_end(tokens, hash);
    size_t name = next - 1 - token_is(tokens, next - 1, ")");
    if (!is_test || token_get(tokens, next)->directive != DIRECTIVE_DEFINE ||
        !token_is(tokens, next + 2, token_spelling(arena, tokens, name)))
        return 0;
    size_t depth = 0, at = hash;
    do {
        Directive directive = tokens->items[at].directive;
        depth += directive >= DIRECTIVE_IF && directive <= DIRECTIVE_IFNDEF;
        depth -= directive == DIRECTIVE_ENDIF;
        at = directive ? token_directive_end(tokens, at) : at + 1;
    } while (depth && at < tokens->count);
    return at == tokens->count ? token_directive_end(tokens, next) : 0;
}

Branches branches_find(Arena *arena, const Tokens *tokens, const HipProject *project) {
    Branches branches = {.reach = ARENA_ARRAY(arena, uint8_t, tokens->count + 1)};
    if (token_is(tokens, 1, "pragma") && token_is(tokens, 2, "once"))
        branches.body = token_directive_end(tokens, 0);
    size_t guard = branches.body, guarded = after_guard(arena, tokens, guard);
    branches.body = guarded ? guarded : branches.body;
    VECTOR(Group) groups = {0};
    VECTOR_PUSH(arena, &groups, (Group){.active = {YES, YES, YES, YES, YES}});
    Map constants = {0};
    for (size_t at = 0; at < tokens->count;) {
        Directive directive = tokens->items[at].directive;
        size_t end = token_directive_end(tokens, at);
        while (!directive && end < tokens->count && !tokens->items[end].directive)
            end++;
        Evaluator evaluator = {
            .arena = arena, .tokens = tokens, .project = project, .constants = &constants, .end = end};
        Group *group = &groups.items[groups.count - 1];
        bool continues = directive >= DIRECTIVE_ELIF && directive <= DIRECTIVE_ENDIF && groups.count > 1;
        Reach reach = reach_of(continues ? group->outer : group->active);
        if (directive >= DIRECTIVE_IF && directive <= DIRECTIVE_IFNDEF) {
            Group inner = {.hash = at};
            memcpy(inner.outer, group->active, sizeof inner.outer);
            enter_branch(&evaluator, &inner, at, guarded && at == guard);
            inner.is_dropped = reach_of(inner.active) == REACH_NEVER && asks_for_later_arch(&evaluator, at);
            VECTOR_PUSH(arena, &groups, inner);
        } else if (continues && directive != DIRECTIVE_ENDIF) {
            enter_branch(&evaluator, group, at, false);
            group->is_dropped = false;
        } else if (continues) {
            if (group->is_dropped)
                VECTOR_PUSH(arena, &branches.dropped, group->hash);
            groups.count--;
        } else if (directive == DIRECTIVE_DEFINE || directive == DIRECTIVE_UNDEF) {
            note_constant(&evaluator, at, group->active);
        }
        memset(branches.reach + at, reach, end - at);
        at = end;
    }
    return branches;
}
