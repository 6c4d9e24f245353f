// Checks a project by translating it in memory, so that `check` and `translate` cannot disagree, and adds
// what the portability rules find.
#pragma once

#include "check/report.h"
#include "project/project.h"

// Adds to the report what loading the project found, and then every finding for the report's targets.
void check_project(Project *project, const Diagnostics *loading, Report *report);
