// The project file, cu2port.json: what a team would otherwise repeat on each command line.
#pragma once

#include "check/devices.h"
#include "check/target.h"
#include "support/file.h"

#define SETTINGS_FILE_NAME "cu2port.json"

typedef struct {
    bool is_off, is_set;
    Severity severity;
} RuleSetting;

// A zeroed one stands for no file.
typedef struct {
    const char *folder; // real; relative paths in the flags and patterns start here
    Targets targets;
    Devices devices;
    Strings flags; // nvcc's
    Strings excludes;
    RuleSetting rules[RULE_COUNT];
    bool is_strict;
} Settings;

// The nearest project file in or above the path, or NULL.
const char *settings_find(Arena *arena, const char *path);
// The top of the git checkout that holds this real folder, or else the folder itself.
const char *settings_checkout(Arena *arena, const char *folder);
bool settings_read(Arena *arena, const char *path, Settings *settings, Diagnostics *diags);
bool settings_exclude(const Settings *settings, const char *real_path);
