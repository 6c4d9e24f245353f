// The source importer: reads libclang's cursors into the kernel tree, keeping names, comments and structure.
// It takes C, references, overloads, templates and classes with no base, and declines the rest.
#pragma once

#include "kernel/import/discover.h"
#include "kernel/import/symbols.h"

typedef struct SourceImporter SourceImporter;

typedef struct {
    Location location;
    const char *construct; // such as "a lambda"
} Declined;

// Lives in the tree's arena. Adds the entities' symbols to `symbols`.
SourceImporter *source_importer_new(KernelTree *tree, Symbols *symbols, const DeviceEntities *entities);
// NULL when it declines, which leaves the importer usable for other kernels.
Function *source_import_kernel(SourceImporter *importer, CXCursor kernel, Declined *declined);
// A name for a function that tells its class and template arguments.
const char *source_function_name(Arena *arena, CXCursor function);
