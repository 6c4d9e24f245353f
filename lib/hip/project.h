// What the survey learns about a project. Only lib/hip reads this.
#pragma once

#include "hip/translate.h"
#include "mapping/names.h"

enum { HIP_DEFAULT_CUDA_ARCH = 800, HIP_DEFAULT_CUDA_VERSION = 12000 }; // as in cu2port/hip/compat.h

// CUB's ways to load and store that need whole warps.
#define WARP_TRANSPOSITIONS                                                                                  \
    "BLOCK_LOAD_WARP_TRANSPOSE BLOCK_LOAD_WARP_TRANSPOSE_TIMESLICED BLOCK_STORE_WARP_TRANSPOSE "             \
    "BLOCK_STORE_WARP_TRANSPOSE_TIMESLICED"

// In the order in which they are included.
typedef enum {
#define HELPER(name, ...) HELPER_##name,
#include "mapping/helpers.def"
#undef HELPER
    HELPER_COUNT
} Helper;

#define HELPER_BIT(helper) ((Helpers)1 << (helper))

typedef unsigned LibrarySet; // a bit for each NameLibrary

typedef struct {
    const char *path;
    Strings includes;
    LibrarySet libraries;       // whose headers it includes
    Helpers helpers;            // that its text seems to need
    const struct Macro *macros; // the last that it defines
    bool is_cuda;
    bool has_rare_atomic_type; // names a type for which HIP may have no atomics
    bool names_vector, has_device_constructor;
    bool opens_cub; // with a using-directive or a using-declaration
} SurveyedFile;

typedef VECTOR(const SurveyedFile *) SurveyedFiles;

typedef struct Macro {
    const char *name, *path;
    // Both are tokens with spaces between them. The last parameter of a variadic macro is __VA_ARGS__, or its
    // own name.
    const char *parameters, *body;
    bool is_function;
    const struct Macro *earlier; // another of the same name
    const struct Macro *earlier_in_file;
} Macro;

typedef struct Source Source;
typedef void TokenHandler(Source *source, size_t index);

typedef enum {
    FACT_ALIAS,         // the word is another name of the type
    FACT_MEMBER,        // it is a member of that type
    FACT_PART,          // it is a class with a member or a base of that type
    FACT_CONSTRUCTS,    // it is a class whose default constructor does something
    FACT_TEMPLATE,      // it is a member function template
    FACT_TEXTURE,       // it is a texture reference
    FACT_CALLS,         // it is a device function or a macro that calls that one
    FACT_CALLS_MEMBER,  // likewise, as a member of some class
    FACT_LOCKS,         // it is one that waits for a lock
    FACT_JOINS_BLOCK,   // it is one that may wait for its whole block
    FACT_WAITS,         // it is one that waits for other threads
    FACT_WAITS_FOR_ALL, // likewise, for all of its warp
} FactKind;

typedef struct TypeFact {
    FactKind kind;
    const SurveyedFile *file;
    const struct Word *type;
    const struct TypeFact *earlier;
} TypeFact;

// All that is known about one spelling.
typedef struct Word {
    const char *spelling;
    const NameRow *row;
    TokenHandler *handler; // for a word that needs more than a new name
    const Macro *macro;    // the project's last definition
    bool is_defined;       // as a macro, in a branch that is likely to be compiled
    bool is_hip_name, is_hip_macro;
    bool is_declared;        // by the project, in any scope
    SurveyedFiles declarers; // that declare it at file scope
    const TypeFact *facts;
    unsigned char rank;             // of one of CUDA's vector types
    bool opens_alias;               // `typedef` and `using`
    bool is_reordered;              // a structure whose members HIP has in another order
    bool joins_block;               // its use is a sign of a block's barrier
    bool takes_result, takes_error; // as a function: a CUresult, a cudaError_t
    bool is_cub_alias, hides_cubs;  // the program has a template or a function of this name
} Word;

struct HipProject {
    Arena *arena;
    HipOptions options;
    Map words;        // spelling to Word
    Map members;      // holds "scope::name" for each declared CUDA or HIP name
    Map files;        // path to SurveyedFile
    Map by_name;      // a path's last part to SurveyedFiles
    Map includers;    // the same, for the files that include such a name
    Map header_names; // one copy of each
    Map outer_names;  // every identifier outside a function's body
    bool has_cuda, has_hip;
    bool reads_warp_size, reads_capability, compares_arch;
    bool reads_last_error, overloads_result, has_warp_waits, stripes_warps, transposes_warps;
    bool has_reordered_structure, has_locks;
};

// Adds the word when it is new.
Word *project_word(HipProject *project, const char *spelling);
// The spellings are separated by spaces. With no handler, the words are only looked up.
void project_handle_words(HipProject *project, const char *spellings, TokenHandler *handler);
void project_add_file(HipProject *project, const SurveyedFile *file);
const SurveyedFile *project_find_file(const HipProject *project, Arena *arena, const char *path);

// The nearest of the project's files that the #include could mean, or NULL. No -I flag is known here.
const SurveyedFile *project_resolve(const HipProject *project, Arena *arena, const char *includer,
                                    const char *name);
// The file and all that it includes, directly or not.
SurveyedFiles project_included(const HipProject *project, Arena *arena, const SurveyedFile *file);
// Those, and all else that is compiled in one unit with the file.
SurveyedFiles project_companions(const HipProject *project, Arena *arena, const SurveyedFile *file);
// Whether the file is CUDA, or one that includes it is.
bool project_reaches_cuda(const HipProject *project, Arena *arena, const SurveyedFile *file);
// The definition in this file, or else in the one nearest to it. NULL when the word is no macro.
const Macro *project_nearest_macro(const Word *word, const SurveyedFile *file);
