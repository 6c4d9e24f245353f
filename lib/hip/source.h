// One file while it is surveyed or translated, and the steps that work on it.
#pragma once

#include "hip/branches.h"
#include "hip/project.h"
#include "mapping/headers.h"
#include "rewrite/outline.h"

struct Source {
    Arena *arena;
    const HipProject *project;
    const HipFile *file;
    Tokens tokens;
    Outline outline;
    Branches branches;
    const Word **words; // by token; NULL for a spelling of no interest
    bool *is_settled;   // by token: already replaced, or to be left as it is
    bool is_hip;        // already HIP, so its warps and overloads mean what HIP says
    bool is_cuda, is_c;
    bool has_device_code;
    bool hides_ptx; // a macro so far puts PTX together

    EditSet *edits;
    Diagnostics *diags;
    Helpers helpers;          // that the preamble must include
    Helpers included;         // by the preamble or by the file's own lines
    Strings aliases;          // further lines for the preamble
    Map local_ends;           // Word to the token at which a local of that name goes out of sight
    Map variable_types;       // spelling to the Word of its type, for the few types that matter
    Strings used_namespaces;  // by using-directives so far
    SurveyedFiles companions; // found when first needed
    Map companion_set;
    enum { CUDA_UNKNOWN, CUDA_REACHED, CUDA_APART } cuda;
};

// The caller frees source->arena. False for one of cu2port's own helper headers.
bool source_open(Source *source, const HipProject *project, const HipFile *file);

// What the survey learned of this file.
const SurveyedFile *source_surveyed(const Source *source);
// All that is compiled in one unit with it.
SurveyedFiles source_companions(Source *source);
bool source_is_compiled_with(Source *source, const SurveyedFile *other);
// Whether it is CUDA, or a file that includes it is.
bool source_reaches_cuda(Source *source);
// Whether the token is in a __global__ or __device__ function, even if a macro says so.
bool source_is_device(const Source *source, size_t index);
// Likewise, or in a macro that device code could use.
bool source_may_be_device(Source *source, size_t index);
// Whether a condition is a declaration, as in `while (int left = next())`.
bool source_declares_in(const Source *source, TokenRange condition);
const char *source_spelling(const Source *source, size_t index);
// The name between the quotes or angle brackets.
const char *source_header_name(const Source *source, size_t index);
// The bytes of these tokens, with what lies between them.
const char *source_text(const Source *source, TokenRange range);
// The arguments of the call whose name is here. `*close` is TOKEN_NOT_FOUND when it is no call.
TokenRanges source_arguments(const Source *source, size_t name, size_t *close);
// For the name in a #define.
bool source_macro_has_parameters(const Source *source, size_t name);

void source_replace(Source *source, size_t index, const char *text);
// The lines that follow keep their numbers.
void source_replace_range(Source *source, TokenRange range, const char *text);
// With the blanks after it.
void source_remove(Source *source, size_t index);
void source_insert_before(Source *source, size_t index, const char *text);
void source_insert_after(Source *source, size_t index, const char *text);
void source_need(Source *source, Helper helper);
// The severity is that for code which is surely compiled. It drops for code that may not be, or is not.
void source_report(Source *source, Severity severity, Rule rule, size_t index, const char *message,
                   const char *advice);

// ownership.c: whose name an identifier is. Tokens are noted in order, each before it is asked about.
void ownership_note(Source *source, size_t index);
bool ownership_is_programs(Source *source, size_t index);
// Whether the program has a local, a member or a name in a namespace that hides this word here.
bool ownership_is_hidden(const Source *source, size_t index, const Word *word);
bool ownership_is_global(Source *source, const Word *word);

// rename.c
void rename_token(Source *source, size_t index);
// The name in HIP code, whose helper is then needed; NULL, with a finding, when there is none.
const char *rename_row(Source *source, size_t index, const NameRow *row);
Helpers rename_helpers(const HipProject *project, const NameRow *row);
// Whether AMD's headers declare the row's HIP name, for the same call.
bool rename_is_hips(const NameRow *row);

// types.c
void types_add_fact(HipProject *project, Word *word, FactKind kind, const SurveyedFile *file,
                    const Word *type);
void types_survey(HipProject *project, const Source *source, size_t index, SurveyedFile *file);
// The first variable that the statement declares, and the last name of its type; or TOKEN_NOT_FOUND.
size_t types_first_declarator(const Source *source, size_t statement, size_t *type);
// The most elements that the type or the member named here may have as a vector; 0 if it is none.
unsigned types_rank(Source *source, size_t index);
unsigned types_member_rank(Source *source, size_t index);
bool types_is_number(const Tokens *tokens, size_t index);
bool types_is_template_parameter(const Source *source, size_t index);
// These take NULL for a word.
bool types_has_fact(Source *source, const Word *word, FactKind kind);
// Whether the word has this spelling, or is an alias or a member of that type.
bool types_may_name(Source *source, const Word *word, const char *spelling);
bool types_may_construct(Source *source, size_t index);

// callers.c
typedef struct {
    bool (*wants)(const TypeFact *fact);
    bool follows_members; // whose names say little about which function is meant
    Map seen;
} CallerSearch;

void callers_survey(HipProject *project, const Source *source, size_t index, const SurveyedFile *file);
// The name of the macro or the function that holds the token, or TOKEN_NOT_FOUND.
size_t callers_holder(const Source *source, size_t index);
// Gives that holder a fact, about the `other` token if there is one.
void callers_note(HipProject *project, const Source *source, size_t index, FactKind kind, size_t other,
                  const SurveyedFile *file);
// Whether the word has a wanted fact, or anything that it calls has.
bool callers_reach(Source *source, const Word *word, CallerSearch *search);

// spins.c: whether a loop starts here that waits for a lock, and its own block does not release it.
bool spins_awaits_lock(const Source *source, size_t index);

// turns.c
void turns_survey(HipProject *project, const Source *source, size_t index, const SurveyedFile *file);
void turns_translate(Source *source, size_t open);

// meetings.c
void meetings_survey(HipProject *project, const Source *source, size_t index, const SurveyedFile *file);
// A warp operation, or the call of a function that has one or a barrier; or TOKEN_NOT_FOUND.
size_t meetings_find_wait(Source *source, TokenRange range, bool of_all_lanes);
// For the `?` of a conditional expression.
void meetings_translate_choice(Source *source, size_t index);

// errors.c
void errors_survey(HipProject *project, const Source *source, size_t index);
void errors_note_launch(Source *source);
void errors_note_name(Source *source, size_t index);
const char *errors_keep_result_apart(Source *source, size_t index, const NameRow *row, const char *name);

// Each gives its words their handlers.
void predefined_register(HipProject *project);
void calls_register(HipProject *project);
void dialect_register(HipProject *project);
void templates_register(HipProject *project);
void triples_register(HipProject *project);
void types_register(HipProject *project);
void vectors_register(HipProject *project);
void members_register(HipProject *project);
void shared_register(HipProject *project);
void references_register(HipProject *project);
void spins_register(HipProject *project);
void turns_register(HipProject *project);
void meetings_register(HipProject *project);

// The helpers that a word with a handler brings, as far as the survey can tell.
Helpers predefined_helpers(const Source *source, size_t index);
Helpers dialect_helpers(const Source *source, size_t index);
bool dialect_names_rare_atomic_type(const Tokens *tokens, size_t index);

void launches_translate(Source *source, size_t index);
void launches_note_device_code(Source *source, size_t index);
void statics_translate(Source *source, size_t index);
void lockstep_translate(Source *source, size_t open);
void shifts_translate(Source *source, size_t index);
void vectors_translate_braces(Source *source, size_t open);
void members_translate_braces(Source *source, size_t open);
void arrays_translate_braces(Source *source, size_t open);
void references_survey(HipProject *project, const Source *source, size_t index, const SurveyedFile *file);
void dependent_survey(HipProject *project, const Source *source, size_t index);
void dependent_declare_kernel(Source *source, size_t name);
void dependent_translate(Source *source, size_t index);
void dependent_move_bound(Source *source, size_t index);
void templates_survey(HipProject *project, const Source *source, size_t index, SurveyedFile *file);
void triples_note_type(Source *source, size_t index);
void triples_translate_name(Source *source, size_t index);
void overloads_prefer_function(Source *source, size_t index);
void overloads_prefer_operator(Source *source, size_t index);
void assembly_translate(Source *source, size_t index);
// Whether PTX starts at this word, and macros keep it from being read.
bool assembly_is_hidden(Source *source, size_t index);
void assembly_refuse_hidden(Source *source, size_t index);
void expansion_translate_use(Source *source, size_t index);
// False when the file's own macros cannot expand it.
bool expansion_write_out(Source *source, TokenRange range);
// The translation of text that stands at this token; NULL, with a finding there, when it is refused.
const char *translate_fragment(Source *source, size_t index, const char *text);
void pasting_translate(Source *source);
// The row of the CUDA header that is named here, or NULL.
const HeaderRow *includes_find_row(const Source *source, size_t index);
// The helper that is the header's counterpart, if one is.
Helpers includes_helper_of(const char *hip_header);
void includes_translate(Source *source, size_t index);
void includes_add_preamble(Source *source);
