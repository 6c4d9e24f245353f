// Makes names legal in OpenCL C, and distinct where they are visible together.
#pragma once

#include "kernel/tree/tree.h"

typedef struct {
    Arena *arena;
    Map given;  // by the entity's address
    Map taken;  // the file's names, and the locals in scope
    Map called; // the built-ins of the current function, which a local must not hide
    Strings scope;
} Names;

// NULL for an entity that has no name yet.
const char *name_of(const Names *names, const void *entity);
const char *name_global(Names *names, const void *entity, const char *wanted);
void name_alias(Names *names, const void *entity, const char *name);
const char *name_record(Names *names, const Record *record);
const char *name_local(Names *names, const void *entity, const char *wanted);
// Forgets the locals that were named since `names->scope.count` was `mark`.
void names_leave_scope(Names *names, size_t mark);
