// The commands of a CMake file (cmake-language(7)), and the steps that port them.
#pragma once

#include "project/buildfiles/buildfile.h"

typedef struct {
    Span whole, name;
    Spans arguments;   // a quoted one has its quotes
    Spans text;        // the stretches between its comments
    bool is_in_body;   // of a macro or a function
    size_t body_start; // where the outermost of those is defined
} CmakeCommand;

typedef struct {
    VECTOR(CmakeCommand) list;
    size_t end; // short of the file's, when a command there is never closed
} CmakeCommands;

// cmake_commands.c. The patterns are the shell's.
CmakeCommands cmake_read(const BuildFile *build);
bool cmake_is_name_character(char c);
bool cmake_matches(const BuildFile *build, const char *pattern, Span span);
bool cmake_is(const BuildFile *build, const CmakeCommand *command, const char *pattern);
bool cmake_has_argument(const BuildFile *build, const CmakeCommand *command, size_t index,
                        const char *pattern);
// Without its quotes; "" when there is none.
const char *cmake_argument(const BuildFile *build, const CmakeCommand *command, size_t index);
// The first argument that matches, without its quotes; or NULL.
const char *cmake_find_argument(const BuildFile *build, const CmakeCommand *command, const char *pattern);
void cmake_remove(BuildFile *build, const CmakeCommand *command);
// Puts another command after it, unless that is there already.
void cmake_append(BuildFile *build, const CmakeCommand *command, const char *text);

// cmake.c
// The command that includes cu2port's module at this place.
const char *cmake_include_module(BuildFile *build, const CmakeCommand *command);
// What HIP links in place of CUDA::NAME, or NULL.
const char *cmake_hip_library(const BuildFile *build, const char *name);

// cmake_questions.c: whether the command asks for CUDA, and was dealt with.
bool cmake_port_question(BuildFile *build, const CmakeCommand *command);
