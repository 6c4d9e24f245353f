// A recipe is the marker, a version, a state, and then the source, the folder and each word after a
// separator.
#include "project/recipes.h"

#include "support/buffer.h"
#include "support/file.h"
#include "support/path.h"
#include "support/strings.h"
#include "support/text.h"

#define MARKER "\037cu2port relocatable unit "
#define VERSION '1'
#define SEPARATOR "\037"

const char *recipe_definition(Arena *arena, const Recipe *recipe) {
    const char *record = arena_printf(arena, MARKER "%c%c" SEPARATOR "%s" SEPARATOR "%s" SEPARATOR "%s",
                                      VERSION, recipe->state, recipe->source, recipe->folder,
                                      strings_join(arena, recipe->words, SEPARATOR));
    Buffer text = {0};
    buffer_puts(&text, "__attribute__((used)) static const char cu2port_recipe[] = ");
    buffer_put_c_string(&text, record, strlen(record));
    buffer_puts(&text, ";\n");
    return buffer_finish(&text, arena);
}

static void add_recipe(Arena *arena, Recipes *recipes, Recipe recipe) {
    FOR_EACH (known, *recipes) {
        if (text_equal(known->source, recipe.source) &&
            text_equal(strings_join(arena, known->words, SEPARATOR),
                       strings_join(arena, recipe.words, SEPARATOR))) {
            known->state = known->state == RECIPE_WAITING ? recipe.state : known->state;
            return;
        }
    }
    VECTOR_PUSH(arena, recipes, recipe);
}

// The linker reports a file that cannot be read.
static bool read_recipes(Arena *arena, const char *path, Recipes *recipes, Diagnostics *diags) {
    Arena *scratch = arena_new();
    FileText text = {"", 0};
    file_read(scratch, path, &text);
    bool ok = true;
    const char *end = text.bytes + text.length;
    for (const char *at = text.bytes; ok && (at = memmem(at, (size_t)(end - at), MARKER, strlen(MARKER)));) {
        at += strlen(MARKER);
        Strings parts = strings_split(arena, at, SEPARATOR);
        ok = *at == VERSION && parts.count >= 3;
        if (ok)
            add_recipe(arena, recipes,
                       (Recipe){(RecipeState)at[1],
                                parts.items[1],
                                parts.items[2],
                                {parts.items + 3, parts.count - 3, parts.count - 3}});
    }
    if (!ok)
        diag_advise(diags,
                    diag_error(diags, RULE_ENVIRONMENT, (Location){.path = path},
                               "this was compiled by another version of cu2port"),
                    "compile it again");
    arena_free(scratch);
    return ok;
}

// NULL when the linker would take a shared library, or search the system's folders.
static const char *find_archive(Arena *arena, Strings words, const char *name) {
    FOR_EACH (word, words) {
        const char *stem =
            text_starts_with(*word, "-L") ? arena_printf(arena, "%s/lib%s", *word + 2, name) : NULL;
        if (stem && file_exists(arena_printf(arena, "%s.so", stem)))
            return NULL;
        if (stem && file_exists(arena_printf(arena, "%s.a", stem)))
            return arena_printf(arena, "%s.a", stem);
    }
    return NULL;
}

bool recipes_find(Arena *arena, Strings words, Recipes *recipes, Diagnostics *diags) {
    bool ok = true;
    FOR_EACH (word, words) {
        const char *path = text_starts_with(*word, "-l") ? find_archive(arena, words, *word + 2) : *word;
        if (path && *path != '-' && !strstr(path_name(path), ".so"))
            ok &= read_recipes(arena, path, recipes, diags);
    }
    return ok;
}

bool recipe_command(Arena *arena, const Recipe *recipe, const char *object, NvccCommand *command,
                    Diagnostics *diags) {
    *command = (NvccCommand){0};
    Diagnostics reported_before = {.arena = arena};
    if (!nvcc_parse(arena, recipe->words, recipe->folder, command, &reported_before)) {
        diag_append_all(diags, &reported_before);
        return false;
    }
    command->inputs = (Strings){0};
    STRINGS_ADD(arena, &command->inputs, recipe->source);
    command->given[NVCC_COMPILE] = true;
    command->given[NVCC_DEPENDENCIES] = false;
    command->value[NVCC_OUTPUT] = object;
    return true;
}

bool recipe_peer(Arena *arena, const Recipe *recipe, const char *headers, UnitOptions *peer,
                 Diagnostics *diags) {
    NvccCommand command;
    if (!recipe_command(arena, recipe, NULL, &command, diags))
        return false;
    *peer = (UnitOptions){.path = recipe->source,
                          .flags = nvcc_parser_flags(arena, &command),
                          .headers = headers,
                          .cuda_arch = command.cuda_arch};
    return true;
}
