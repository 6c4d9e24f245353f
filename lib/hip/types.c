// What the tokens tell of the program's types: which names may stand for a vector, and which classes do
// something when they are constructed. Both may say yes too often, since what follows from them is harmless.
#include "hip/source.h"

#include "support/text.h"

enum { DEEPEST_ALIAS = 5 };

static Word *word_at(HipProject *project, const Source *source, size_t index) {
    return project_word(project, source_spelling(source, index));
}

void types_add_fact(HipProject *project, Word *word, FactKind kind, const SurveyedFile *file,
                    const Word *type) {
    TypeFact fact = {kind, file, type, word->facts};
    word->facts = arena_copy(project->arena, &fact, sizeof fact);
}

bool types_is_number(const Tokens *tokens, size_t index) {
    return token_is_one_of(tokens, index,
                           "void bool char short int long float double signed unsigned size_t uint8_t "
                           "uint16_t uint32_t uint64_t int32_t int64_t auto");
}

size_t types_first_declarator(const Source *source, size_t statement, size_t *type) {
    const Tokens *tokens = &source->tokens;
    *type = TOKEN_NOT_FOUND;
    for (size_t at = statement; at < tokens->count && at - statement < LONGEST_HEAD;) {
        if (token_is_one_of(tokens, at, "__align__ alignas __attribute__") && token_is(tokens, at + 1, "(")) {
            at = token_partner(tokens, at + 1);
            at += at != TOKEN_NOT_FOUND;
        } else if (token_is_one_of(tokens, at,
                                   ":: typedef typename struct class const constexpr volatile static inline "
                                   "mutable __device__ __constant__ __shared__ __managed__")) {
            at++;
        } else if (!token_is_identifier(tokens, at)) {
            break;
        } else if (*type != TOKEN_NOT_FOUND && !token_is(tokens, at - 1, "::") &&
                   token_is_one_of(tokens, at + 1, "; , = [ {")) {
            return at;
        } else {
            *type = at;
            at = token_is(tokens, at + 1, "<") ? token_skip_angles(tokens, at + 1) : at + 1;
        }
    }
    return TOKEN_NOT_FOUND;
}

static void survey_alias(HipProject *project, const Source *source, size_t index, const SurveyedFile *file) {
    const Tokens *tokens = &source->tokens;
    size_t name = index + 1, type;
    if (token_is(tokens, index, "typedef")) {
        name = types_first_declarator(source, index, &type);
    } else if (token_is(tokens, index + 2, "=")) {
        if (types_first_declarator(source, index + 3, &type) != TOKEN_NOT_FOUND)
            return;
    } else {
        return;
    }
    if (name != TOKEN_NOT_FOUND && type != TOKEN_NOT_FOUND && !types_is_number(tokens, type))
        types_add_fact(project, word_at(project, source, name), FACT_ALIAS, file,
                       word_at(project, source, type));
}

static bool is_busy_default_constructor(const Source *source, size_t name) {
    const Tokens *tokens = &source->tokens;
    size_t close;
    TokenRanges parameters = source_arguments(source, name, &close);
    bool takes_none = !parameters.count || token_is(tokens, name + 2, "void");
    for (size_t at = name + 2; !takes_none && at < parameters.items[0].end; at++)
        takes_none = token_is(tokens, at, "=");
    size_t after = close + 1 + token_is(tokens, close + 1, "noexcept");
    return close != TOKEN_NOT_FOUND && takes_none && !token_is(tokens, after, "=") &&
           !(token_is(tokens, after, "{") && token_is(tokens, after + 1, "}"));
}

static void survey_member(HipProject *project, const Source *source, size_t statement, Word *owner,
                          const SurveyedFile *file) {
    const Tokens *tokens = &source->tokens;
    size_t type, name = types_first_declarator(source, statement, &type);
    if (name == TOKEN_NOT_FOUND ||
        token_is_one_of(tokens, statement, "static typedef using enum friend constexpr"))
        return;
    if (token_is_one_of(tokens, name + 1, "= {"))
        types_add_fact(project, owner, FACT_CONSTRUCTS, file, NULL);
    if (types_is_number(tokens, type))
        return;
    const Word *part = word_at(project, source, type);
    types_add_fact(project, owner, FACT_PART, file, part);
    for (size_t at = name; at < tokens->count && at - name < LONGEST_HEAD && !token_is(tokens, at, ";");
         at++) {
        if (token_is_one_of(tokens, at, "( [ {") && token_partner(tokens, at) != TOKEN_NOT_FOUND)
            at = token_partner(tokens, at);
        else if (at == name || (token_is(tokens, at - 1, ",") && token_is_identifier(tokens, at)))
            types_add_fact(project, word_at(project, source, at), FACT_MEMBER, file, part);
    }
}

static void survey_member_template(HipProject *project, const Source *source, size_t statement,
                                   const SurveyedFile *file) {
    const Tokens *tokens = &source->tokens;
    for (size_t at = token_skip_angles(tokens, statement + 1);
         at < tokens->count && !token_is_one_of(tokens, at, "; { = operator"); at++)
        if (token_is_identifier(tokens, at) && token_is(tokens, at + 1, "(") &&
            source->outline.places[at].paren == TOKEN_NOT_FOUND &&
            !token_is_one_of(tokens, at, "__attribute__ decltype alignas")) {
            types_add_fact(project, word_at(project, source, at), FACT_TEMPLATE, file, NULL);
            return;
        }
}

static void survey_class(HipProject *project, const Source *source, const Scope *scope, SurveyedFile *file) {
    const Tokens *tokens = &source->tokens;
    bool is_named_after = !scope->names.count || token_is(tokens, scope->head, "typedef");
    if (is_named_after && !token_is_identifier(tokens, scope->close + 1))
        return;
    Word *owner = is_named_after ? word_at(project, source, scope->close + 1)
                                 : project_word(project, scope->names.items[0]);
    for (size_t base = 1; base < scope->names.count; base++)
        types_add_fact(project, owner, FACT_PART, file, project_word(project, scope->names.items[base]));
    for (size_t at = scope->open + 1; at < scope->close; at++) {
        const Place *place = &source->outline.places[at];
        if (place->scope != scope || place->paren != TOKEN_NOT_FOUND)
            continue;
        if (place->statement == at && token_is(tokens, at, "template"))
            survey_member_template(project, source, at, file);
        if (place->statement == at)
            survey_member(project, source, at, owner, file);
        if (token_is(tokens, at + 1, "(") && scope->names.count &&
            token_is(tokens, at, scope->names.items[0]) && !token_is(tokens, at - 1, "~") &&
            is_busy_default_constructor(source, at)) {
            types_add_fact(project, owner, FACT_CONSTRUCTS, file, NULL);
            file->has_device_constructor |=
                place->statement < at && !token_is(tokens, place->statement, "explicit");
        }
    }
}

void types_survey(HipProject *project, const Source *source, size_t index, SurveyedFile *file) {
    const Tokens *tokens = &source->tokens;
    const Word *word = source->words[index];
    if (word) {
        file->names_vector |= word->rank != 0;
        if (word->opens_alias)
            survey_alias(project, source, index, file);
    } else if (tokens->text[tokens->items[index].offset] == '{') {
        const Scope *scope = source->outline.places[index + 1].scope;
        while (scope->kind == SCOPE_DIRECTIVE)
            scope = scope->parent;
        if (scope->kind == SCOPE_CLASS && scope->open == index)
            survey_class(project, source, scope, file);
    }
}

bool types_has_fact(Source *source, const Word *word, FactKind kind) {
    for (const TypeFact *fact = word ? word->facts : NULL; fact; fact = fact->earlier)
        if (fact->kind == kind && source_is_compiled_with(source, fact->file))
            return true;
    return false;
}

static bool may_name(Source *source, const Word *word, const char *spelling, int depth) {
    if (!word || depth > DEEPEST_ALIAS || text_equal(word->spelling, spelling))
        return word && depth <= DEEPEST_ALIAS;
    for (const TypeFact *fact = word->facts; fact; fact = fact->earlier)
        if (fact->kind <= FACT_MEMBER && fact->type != word && source_is_compiled_with(source, fact->file) &&
            may_name(source, fact->type, spelling, depth + 1))
            return true;
    return false;
}

bool types_may_name(Source *source, const Word *word, const char *spelling) {
    return may_name(source, word, spelling, 0);
}

static const Word *macro_value(const Source *source, const Macro *macro) {
    size_t length = strcspn(macro->body, " ");
    return macro->is_function || !length ? NULL : map_get_bytes(&source->project->words, macro->body, length);
}

static unsigned larger(unsigned a, unsigned b) {
    return a < b ? b : a;
}

static unsigned rank_of(Source *source, const Word *word, FactKind kind, int depth) {
    if (!word || word->rank || depth > DEEPEST_ALIAS)
        return word ? word->rank : 0;
    unsigned rank = 0;
    for (const TypeFact *fact = word->facts; fact; fact = fact->earlier)
        if (fact->kind == kind && fact->type != word && source_is_compiled_with(source, fact->file))
            rank = larger(rank, rank_of(source, fact->type, FACT_ALIAS, depth + 1));
    for (const Macro *macro = word->macro; macro && depth < 2; macro = macro->earlier)
        rank = larger(rank, rank_of(source, macro_value(source, macro), FACT_ALIAS, depth + 1));
    return rank;
}

bool types_is_template_parameter(const Source *source, size_t index) {
    const Tokens *tokens = &source->tokens;
    const char *name = source_spelling(source, index);
    const Place *place = &source->outline.places[index];
    size_t first = place->statement, end = index;
    for (const Scope *scope = place->scope; scope;
         first = scope->head, end = scope->open, scope = scope->parent)
        for (size_t at = first; at < end && token_is(tokens, first, "template"); at++)
            if (token_is_one_of(tokens, at, "typename class") && token_is(tokens, at + 1, name))
                return true;
    return false;
}

unsigned types_rank(Source *source, size_t index) {
    unsigned rank = rank_of(source, source->words[index], FACT_ALIAS, 0);
    if (rank || !types_is_template_parameter(source, index))
        return rank;
    SurveyedFiles files = source_companions(source);
    FOR_EACH (file, files)
        if ((*file)->names_vector)
            return 2; // only a lone value goes wrong silently
    return 0;
}

unsigned types_member_rank(Source *source, size_t index) {
    const Word *word = source->words[index];
    return word && !word->rank ? rank_of(source, word, FACT_MEMBER, 0) : 0;
}

static bool constructs(Source *source, const Word *word, Map *seen) {
    if (!word || map_get_pointer(seen, word))
        return false;
    map_put_pointer(source->arena, seen, word, word);
    if (text_matches("@(complex|pair|tuple|optional|dim3)", word->spelling))
        return true;
    for (const TypeFact *fact = word->facts; fact; fact = fact->earlier)
        if ((fact->kind == FACT_ALIAS || fact->kind == FACT_PART || fact->kind == FACT_CONSTRUCTS) &&
            source_is_compiled_with(source, fact->file) &&
            (fact->kind == FACT_CONSTRUCTS || constructs(source, fact->type, seen)))
            return true;
    for (const Macro *macro = word->macro; macro; macro = macro->earlier)
        if (constructs(source, macro_value(source, macro), seen))
            return true;
    return false;
}

// A template's argument may be deduced, so any class in sight that device code can use will do.
static bool sees_constructing_class(Source *source) {
    SurveyedFiles files = source_companions(source);
    FOR_EACH (file, files)
        if ((*file)->has_device_constructor)
            return true;
    return false;
}

bool types_may_construct(Source *source, size_t index) {
    return constructs(source, source->words[index], &(Map){0}) ||
           (types_is_template_parameter(source, index) && sees_constructing_class(source));
}

void types_register(HipProject *project) {
    project_word(project, "typedef")->opens_alias = project_word(project, "using")->opens_alias = true;
    project_handle_words(project, "complex pair tuple optional", NULL);
}
