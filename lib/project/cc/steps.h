// One nvcc command line while it is carried out, and the steps that do so.
#pragma once

#include "project/cc/build.h"

typedef struct {
    Arena *arena;
    const BuildOptions *options;
    const NvccCommand *command;
    Target target;
    Project *project; // NULL when there are only objects
    Translation *translation;
    ProjectFiles sources;
    Strings linked;  // the inputs that are no sources
    Recipes recipes; // those in `linked`
    const char *stage;
    Diagnostics *diags;
} Build;

// build.c
const char *build_in_output_folder(Arena *arena, const NvccCommand *command, const char *name);
bool build_compiles_only(const NvccCommand *command);
bool build_preprocesses(const NvccCommand *command);
// The words that start a command line for hipcc or, for OpenCL, the host compiler.
Strings build_compiler(const Build *build, Target target);
BuildResult build_start(const Build *build, Strings arguments);

// compile.c
const char *compile_preprocessed_name(const Build *build, const ProjectFile *source);
const char *compile_object_name(const Build *build, const ProjectFile *source);
BuildResult compile_dependencies(const Build *build, ProjectFiles sources, const char *path);
BuildResult compile_source(const Build *build, const ProjectFile *source, const char *output);
BuildResult compile_text(const Build *build, const char *text, const char *object);

// link.c
BuildResult link_objects(const Build *build, Strings objects);
BuildResult link_archive(const Build *build, Strings objects);
BuildResult link_device_code(const Build *build, Strings objects);

// separate.c
const char *separate_recipe(const Build *build, const ProjectFile *source, RecipeState state);
BuildResult separate_compile_waiting(const Build *build, Strings *objects);
bool separate_translate(Build *build);
