#include "project/architecture.h"

#include "frontend/unit.h"
#include "project/buildfiles/make_rules.h"
#include "rewrite/lexer.h"
#include "support/path.h"
#include "support/strings.h"
#include "support/text.h"

#include <stdlib.h>

typedef struct {
    const char *text; // a rule and its recipe, or a whole CMake file
    unsigned architecture;
    bool is_unsure;
} Choice;

typedef struct {
    const ProjectFile *file;
    VECTOR(Choice) choices;
} Choices;

static Choice choice_in_flags(Arena *arena, const char *text, const char *separators) {
    Choice choice = {.text = text};
    Strings words = strings_split(arena, text, separators);
    for (size_t i = 0; i < words.count; i++) {
        const char *value = NULL;
        const NvccFlag *flag = nvcc_flag_find(words.items[i] + (*words.items[i] == '$'), &value);
        if (!flag || flag->action != NVCC_ARCHITECTURE)
            continue;
        bool is_unsure = *words.items[i] == '$';
        value = value ? value : i + 1 < words.count ? words.items[++i] : "";
        unsigned number = is_unsure || strchr(value, '$') ? 0 : nvcc_architecture_of(value);
        choice.is_unsure |= is_unsure || strchr(value, '$');
        choice.architecture = number > choice.architecture ? number : choice.architecture;
    }
    return choice;
}

static void read_makefile(Arena *arena, const char *path, Choices *choices) {
    Strings rules = make_rules_expand(arena, path);
    FOR_EACH (rule, rules) {
        Choice choice = choice_in_flags(arena, *rule, " \t\n\"'");
        if (choice.architecture || choice.is_unsure)
            VECTOR_PUSH(arena, &choices->choices, choice);
    }
}

static void add_setting(Choice *choice, unsigned architecture) {
    choice->is_unsure |= choice->architecture && architecture && architecture != choice->architecture;
    choice->architecture = architecture ? architecture : choice->architecture;
}

// Conditions are not followed, so settings that differ leave it open.
static void read_cmake(Arena *arena, const char *path, Choices *choices) {
    FileText text = {"", 0};
    file_read(arena, path, &text);
    Strings lines = strings_split(arena, text.bytes, "\r\n");
    FOR_EACH (line, lines)
        *line = arena_strndup(arena, *line, strcspn(*line, "#"));
    Strings commands = strings_split(arena, strings_join(arena, lines, " "), ")");
    Choice all = {.text = ""};
    FOR_EACH (command, commands) {
        Choice choice = choice_in_flags(arena, *command, " \t(\";:>");
        const char *list = strstr(*command, "CUDA_ARCHITECTURES ");
        Strings words =
            strings_split(arena, list && !strcasestr(*command, "if") ? strchr(list, ' ') : "", " \t\";");
        FOR_EACH (word, words) {
            unsigned number = (unsigned)strtoul(*word, NULL, 10) * 10;
            choice.is_unsure |= **word == '$';
            if (!number)
                break;
            choice.architecture = number > choice.architecture ? number : choice.architecture;
        }
        all.is_unsure |= choice.is_unsure;
        add_setting(&all, choice.architecture);
    }
    if (all.architecture || all.is_unsure)
        VECTOR_PUSH(arena, &choices->choices, all);
}

// Those of the nearest build file that names any; or NULL.
static const Choices *choices_of_folder(Arena *arena, const Project *project, Map *known,
                                        const char *folder) {
    static const char *const names[] = {"GNUmakefile", "makefile", "Makefile", "CMakeLists.txt"};
    Choices *choices = map_get(known, folder);
    if (!choices) {
        map_put(arena, known, folder, choices = ARENA_NEW(arena, Choices));
        for (size_t i = 0; !choices->choices.count && i < COUNT_OF(names); i++)
            if ((choices->file = map_get(&project->by_path, path_join(arena, folder, names[i]))))
                (i + 1 < COUNT_OF(names) ? read_makefile : read_cmake)(arena, choices->file->path, choices);
    }
    if (choices->choices.count)
        return choices;
    return path_is_inside(folder, project->root) && !text_equal(folder, project->root)
               ? choices_of_folder(arena, project, known, path_folder(arena, folder))
               : NULL;
}

static bool names_file(Arena *arena, const char *text, const char *name) {
    Strings words = strings_split(arena, text, " \t\n\"':/");
    return strings_contain(words, name);
}

// The rules that name the source count, or else all.
static Choice choice_for(Arena *arena, const Choices *choices, const ProjectFile *source) {
    Choice named = {0}, any = {0};
    FOR_EACH (choice, choices->choices) {
        Choice *sum = names_file(arena, choice->text, path_name(source->path)) ? &named : &any;
        sum->text = choice->text;
        sum->is_unsure |= choice->is_unsure;
        add_setting(sum, choice->architecture);
    }
    return named.text ? named : any;
}

static const NvccCommand *with_architecture(Arena *arena, const NvccCommand *flags, unsigned architecture) {
    NvccCommand *copy = arena_copy(arena, flags, sizeof *flags);
    copy->cuda_arch = architecture;
    return copy;
}

void architecture_guess(Project *project) {
    if (project->options.flags->given[NVCC_ARCHITECTURE])
        return;
    Arena *arena = arena_new();
    Map known = {0};
    unsigned highest = 0;
    FOR_EACH (item, project->files) {
        ProjectFile *file = *item;
        const Choices *choices =
            file->language == LANGUAGE_CUDA && !project->options.database
                ? choices_of_folder(arena, project, &known, path_folder(arena, file->path))
                : NULL;
        Choice choice = choices ? choice_for(arena, choices, file) : (Choice){0};
        if (choices && choice.is_unsure)
            file->unsure_build_file = choices->file;
        else if (choice.architecture)
            file->flags = with_architecture(project->arena, file->flags, choice.architecture);
        highest = file->flags->cuda_arch > highest ? file->flags->cuda_arch : highest;
    }
    project->options.flags = with_architecture(project->arena, project->options.flags, highest);
    arena_free(arena);
}

static bool is_any_of(Arena *arena, const Tokens *tokens, size_t index, const char *pattern) {
    return index < tokens->count && text_matches(pattern, token_spelling(arena, tokens, index));
}

// What the use at this token compares the macro to, as in ">= 700"; "" when it only asks whether that is
// defined; NULL for any other use.
static const char *comparison_at(Arena *arena, const Tokens *tokens, size_t at) {
    size_t before = at - 1 - token_is(tokens, at - 1, "(");
    if (is_any_of(arena, tokens, before, "@(defined|ifdef|ifndef)"))
        return "";
    bool ends = at + 3 >= tokens->count || token_get(tokens, at + 3)->line > token_get(tokens, at + 2)->line;
    if (is_any_of(arena, tokens, at - 1, "@(if|elif|\\(|&&|\\|\\|)") &&
        is_any_of(arena, tokens, at + 1, "@([<>]?(=)|[=!]=)") &&
        is_any_of(arena, tokens, at + 2, "+([0-9])") &&
        (ends || is_any_of(arena, tokens, at + 3, "@(\\)|&&|\\|\\|)")))
        return arena_printf(arena, "%s %s", token_spelling(arena, tokens, at + 1),
                            token_spelling(arena, tokens, at + 2));
    return NULL;
}

static unsigned architecture_of(const NvccCommand *flags) {
    return flags->cuda_arch ? flags->cuda_arch : UNIT_DEFAULT_CUDA_ARCH;
}

// All that the unit asks of the macro's value.
static Strings comparisons_in(Arena *arena, const Project *project, const ProjectFile *unit) {
    Strings comparisons = {0};
    ProjectFiles closure = project_closure(arena, project, unit);
    FOR_EACH (file, closure) {
        FileText text;
        if (!(*file)->mentions_architecture || !file_read(arena, (*file)->path, &text))
            continue;
        Tokens tokens = lexer_scan(arena, text.bytes, text.length);
        for (size_t i = 1; i < tokens.count; i++) {
            const char *found = token_is(&tokens, i, "__CUDA_ARCH__") ? comparison_at(arena, &tokens, i) : "";
            if (!found || *found)
                strings_add_once(arena, &comparisons,
                                 found ? found : arena_printf(arena, "== %u", architecture_of(unit->flags)));
        }
    }
    return comparisons;
}

static void warn(const Project *project, const ProjectFile *unit, const ProjectFile *place, const char *cause,
                 unsigned taken, Diagnostics *diags) {
    Arena *arena = arena_new();
    if (comparisons_in(arena, project, unit).count)
        diag_advise(diags,
                    diag_warning(diags, RULE_BUILD_FILE, (Location){.path = place->shown},
                                 "%s, so the sources take the branches for __CUDA_ARCH__ %u", cause, taken),
                    "choose one, as in '-- -arch=sm_70'");
    arena_free(arena);
}

void architecture_warn(const Project *project, bool is_shared, Diagnostics *diags) {
    FOR_EACH (item, project->files) {
        const ProjectFile *file = *item;
        unsigned taken = architecture_of(is_shared ? project->options.flags : file->flags);
        if (file->unsure_build_file)
            warn(project, file, file->unsure_build_file, "the architecture that this names is not plain",
                 taken, diags);
        else if (file->language == LANGUAGE_CUDA && architecture_of(file->flags) != taken)
            warn(project, file, file, "this is built for another architecture than other files", taken,
                 diags);
    }
}

const char *architecture_guard(Arena *arena, const Project *project, const ProjectFile *unit) {
    if (project->options.flags->given[NVCC_ARCHITECTURE]) // the user's choice overrules the build's
        return "";
    Arena *scratch = arena_new();
    Strings tests = comparisons_in(scratch, project, unit);
    unsigned taken = architecture_of(unit->flags);
    FOR_EACH (test, tests)
        *test = arena_printf(scratch, "(CU2PORT_BUILD_ARCH %s) != (%u %s)", *test, taken, *test);
    const char *guard =
        tests.count ? arena_printf(arena,
                                   "\n#if defined(CU2PORT_BUILD_ARCH) && (%s)\n"
                                   "#error \"the kernels were translated with __CUDA_ARCH__ as %u; translate "
                                   "again with this build's -arch after '--'\"\n#endif\n",
                                   strings_join(scratch, tests, " || \\\n    "), taken)
                    : "";
    arena_free(scratch);
    return guard;
}
