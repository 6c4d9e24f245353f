// Checks a project: translates it in memory, parses what a compiler would read after that, and adds what the
// portability rules find.
#pragma once

#include "check/report.h"
#include "project/project.h"

// Adds to the report what loading the project found, and then every finding for the report's targets.
void check_project(Project *project, const Diagnostics *loading, Report *report);
