// Make rules that list what a translation read. They name the user's original files. The targets are already
// quoted for make.
#pragma once

#include "project/translation.h"

// For one source. The translation may be NULL. With `phony`, each header gets an empty rule, so it may be
// deleted.
void depfile_append(const Project *project, const Translation *translation, const ProjectFile *source,
                    const char *targets, bool phony, Buffer *out);
// For all that the output mirrors. The trees' folders are listed too, so that a new file is noticed.
void depfile_append_project(const Project *project, const char *targets, Buffer *out);
