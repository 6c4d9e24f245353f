// Finds what each file includes, from its text alone, so the branches of every #if count.
#pragma once

#include "project/project.h"

// Fills in each file's includes, has_main and mentions_cuda, and adds the headers found. With `guesses`, a
// header that no -I leads to is looked for in the trees, and its folder joins the includer's flags.
void includes_follow(Project *project, bool guesses, Diagnostics *diags);
