// Structures whose members HIP declares in another order. Values that are listed by position get CUDA's
// names.
#include "hip/source.h"

#include "support/strings.h"

static const struct {
    const char *type, *members;
} structures[] = {
    {"cudaKernelNodeParams", "func gridDim blockDim sharedMemBytes kernelParams extra"},
    {"cudaMemsetParams", "dst pitch value elementSize width height"},
    {"cudaAccessPolicyWindow", "base_ptr num_bytes hitRatio hitProp missProp"},
    {"CUaccessPolicyWindow", "base_ptr num_bytes hitRatio hitProp missProp"},
    {"accessPolicyWindow", "base_ptr num_bytes hitRatio hitProp missProp"}, // a member of that type
    {"cudaGraphInstantiateParams", "flags uploadStream errNode_out result_out"},
    {"CUDA_GRAPH_INSTANTIATE_PARAMS", "flags uploadStream errNode_out result_out"},
};

static void name_values(Source *source, size_t open, const char *members, size_t dimensions) {
    const Tokens *tokens = &source->tokens;
    TokenRanges values = token_split(source->arena, tokens, open, token_partner(tokens, open));
    Strings names = strings_split(source->arena, members, " ");
    if (!values.count || token_is(tokens, open + 1, ".") ||
        (values.count == 1 && !token_is(tokens, open + 1, "{")))
        return; // a lone value is a zero, or another such structure
    for (size_t i = 0; i < values.count && (dimensions || i < names.count); i++) {
        size_t first = values.items[i].first;
        if (!dimensions)
            source_insert_before(source, first, arena_printf(source->arena, ".%s = ", names.items[i]));
        else if (token_is(tokens, first, "{"))
            name_values(source, first, members, dimensions - 1);
    }
}

static const char *members_of(Source *source, const Word *type) {
    for (size_t i = 0; i < COUNT_OF(structures); i++)
        if (types_may_name(source, type, structures[i].type))
            return structures[i].members;
    return NULL;
}

// The type of the variable that was last declared with this name.
static const Word *declared_type(const Source *source, size_t name) {
    const char *spelling = source_spelling(source, name);
    for (size_t at = name, type; at <= name && name - at < LONGEST_HEAD; at--) {
        if (!token_is(&source->tokens, at, spelling))
            continue;
        size_t before = at - 1 - token_is_one_of(&source->tokens, at - 1, "& const");
        if (token_is_identifier(&source->tokens, before) && outline_declares(&source->outline, at))
            return source->words[before];
        if (token_is(&source->tokens, at - 1, ",") && source->outline.places[at].paren == TOKEN_NOT_FOUND) {
            size_t statement = source->outline.places[at].statement;
            while (token_is(&source->tokens, statement - 1, "}") &&
                   token_is(&source->tokens, statement, ",") &&
                   token_partner(&source->tokens, statement - 1) != TOKEN_NOT_FOUND)
                statement = source->outline.places[token_partner(&source->tokens, statement - 1)].statement;
            if (types_first_declarator(source, statement, &type) < at)
                return source->words[type];
        }
    }
    return NULL;
}

// `T{`, `(T){`, `T name = {`, `name = {` and their arrays.
void members_translate_braces(Source *source, size_t open) {
    const Tokens *tokens = &source->tokens;
    if (!source->project->has_reordered_structure || source->is_hip)
        return;
    size_t name = open - 1 - token_is_one_of(tokens, open - 1, "= )"), dimensions = 0;
    for (; token_is(tokens, name, "]"); dimensions++)
        name = token_partner(tokens, name) - 1;
    if (!token_is_identifier(tokens, name) ||
        (token_is(tokens, open - 1, ")") && !token_is(tokens, name - 1, "(")) ||
        token_is(tokens, source->outline.places[open + 1].scope->close - 1, ";"))
        return;
    bool is_declared = outline_declares(&source->outline, name);
    const Word *type = token_is_member(tokens, name) ? NULL : declared_type(source, name);
    const char *members = members_of(source, type || is_declared ? type : source->words[name]);
    if (members)
        name_values(source, open, members, is_declared ? dimensions : 0);
}

void members_register(HipProject *project) {
    for (size_t i = 0; i < COUNT_OF(structures); i++)
        project_word(project, structures[i].type)->is_reordered = true;
}
