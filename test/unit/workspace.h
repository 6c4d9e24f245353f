// A fixture: an arena, diagnostics, and an empty working folder that is removed afterwards.
#pragma once

#include "support/file.h"
#include "support/path.h"
#include "support/strings.h"

#include <setjmp.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include <cmocka.h>

typedef struct {
    Arena *arena;
    Diagnostics diags;
    const char *folder;
} Workspace;

static inline int workspace_open(void **state) {
    Arena *arena = arena_new();
    Workspace *space = *state = ARENA_NEW(arena, Workspace);
    *space = (Workspace){arena, {.arena = arena}, file_make_temporary_folder(arena)};
    return !space->folder || chdir(space->folder) ||
           setenv("CU2PORT_CACHE", path_join(arena, space->folder, ".cache"), true);
}

static inline int workspace_close(void **state) {
    Workspace *space = *state;
    file_remove_tree(space->folder);
    arena_free(space->arena);
    return chdir("/");
}

#define WORKSPACE_TEST(name) cmocka_unit_test_setup_teardown(name, workspace_open, workspace_close)

static inline void workspace_write(const char *path, const char *text) {
    assert_true(file_write(path, text, strlen(text), 0));
}

static inline const char *workspace_read(Workspace *space, const char *path) {
    FileText text = {"", 0};
    assert_true(file_read(space->arena, path, &text));
    return text.bytes;
}

// The items, parted by bars.
#define assert_strings(space, strings, expected)                                                             \
    assert_string_equal(strings_join((space)->arena, strings, "|"), expected)

static inline void assert_reported(const Workspace *space, Rule rule, const char *text) {
    FOR_EACH (item, space->diags.list)
        if ((*item)->rule == rule && strstr((*item)->message, text))
            return;
    fail_msg("no [%s] says '%s'", rule_id(rule), text);
}
