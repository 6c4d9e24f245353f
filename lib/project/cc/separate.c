// Separate compilation: a unit that lacks device code of others waits for the link, as a recipe.
#include "project/cc/steps.h"

#include "project/jobs/jobs.h"
#include "support/path.h"

static bool leaves_recipes(const Build *build) {
    const NvccCommand *command = build->command;
    return build->target == TARGET_OPENCL && command->relocatable && !command->given[NVCC_MODULE] &&
           (build_compiles_only(command) || command->given[NVCC_ARCHIVE]);
}

const char *separate_recipe(const Build *build, const ProjectFile *source, RecipeState state) {
    Recipe recipe = {state, path_absolute(build->arena, source->shown), path_real(build->arena, "."),
                     build->options->words};
    return recipe_definition(build->arena, build->options->fulfilled ? build->options->fulfilled : &recipe);
}

// All but `left_out`, which may be NULL.
static bool add_linked_peers(const Build *build, const Recipe *left_out, Peers *peers) {
    FOR_EACH (recipe, build->recipes) {
        UnitOptions peer;
        if (!recipe_peer(build->arena, recipe, build->options->installation->headers, &peer, build->diags))
            return false;
        if (recipe != left_out)
            VECTOR_PUSH(build->arena, peers, peer);
    }
    return true;
}

static BuildResult compile_waiting(const Build *build, const Recipe *recipe, const char *folder,
                                   const char *object) {
    Arena *arena = build->arena;
    NvccCommand command;
    BuildOptions options = *build->options;
    Peers *peers = &options.translation.linked_peers;
    if (!recipe_command(arena, recipe, object, &command, build->diags) ||
        !add_linked_peers(build, recipe, peers))
        return BUILD_IMPOSSIBLE;
    FOR_EACH (source, build->sources)
        if ((*source)->language == LANGUAGE_CUDA)
            VECTOR_PUSH(arena, peers, jobs_unit_options(arena, build->project, *source));
    options.command = &command;
    options.fulfilled = &(Recipe){RECIPE_FULFILLED, recipe->source, recipe->folder, recipe->words};
    options.scratch = folder;
    options.guesses = false;
    return build_run(arena, &options, build->diags);
}

BuildResult separate_compile_waiting(const Build *build, Strings *objects) {
    Arena *arena = build->arena;
    FOR_EACH (recipe, build->recipes) {
        if (recipe->state != RECIPE_WAITING)
            continue;
        const char *folder = arena_printf(arena, "%s/waiting-%zu", build->options->scratch, objects->count);
        const char *object = path_join(arena, folder, "unit.o");
        BuildResult result = compile_waiting(build, recipe, folder, object);
        if (result != BUILD_DONE)
            return result;
        VECTOR_PUSH(arena, objects, object);
    }
    return BUILD_DONE;
}

// Whether other units could supply all that is missing.
static bool can_wait_for_link(const Build *build, const Diagnostics *found) {
    FOR_EACH (finding, found->list)
        if ((*finding)->severity == SEVERITY_ERROR && (*finding)->rule != RULE_UNDEFINED_DEVICE_SYMBOL)
            return false;
    return found->error_count && leaves_recipes(build) && !build->options->fulfilled;
}

bool separate_translate(Build *build) {
    TranslationOptions options = build->options->translation;
    options.helpers_on_path = options.keeps_lines = true;
    options.makes_modules = build->command->given[NVCC_MODULE];
    if (!add_linked_peers(build, NULL, &options.linked_peers))
        return false;
    Diagnostics found = {.arena = build->arena};
    build->translation = translation_run(build->project, &options, &found);
    if (!can_wait_for_link(build, &found))
        diag_append_all(build->diags, &found);
    build->options->translated(build->options->context, build->translation);
    FOR_EACH (unit, build->translation->units)
        if (leaves_recipes(build))
            unit->registration = arena_printf(build->arena, "%s%s", unit->registration,
                                              separate_recipe(build, unit->file, RECIPE_COMPLETE));
    return !build->diags->error_count;
}
