// The source importer: reads libclang's cursors into the kernel tree, keeping names, comments and structure.
// docs/architecture.md lists what it declines.
#pragma once

#include "frontend/unit.h"
#include "kernel/import/discover.h"
#include "kernel/import/symbols.h"

typedef struct SourceImporter SourceImporter;

typedef struct {
    Location location;
    const char *construct; // such as "a lambda"
} Declined;

// Lives in the tree's arena. Adds the entities' symbols to `symbols`.
SourceImporter *source_importer_new(KernelTree *tree, Symbols *symbols, const Unit *unit,
                                    const DeviceEntities *entities, Peers peers);
void source_importer_free(SourceImporter *importer);
// NULL when it declines, which leaves the importer usable for other kernels.
Function *source_import_kernel(SourceImporter *importer, CXCursor kernel, Declined *declined);
// Completes the kernels, once all are imported. False when it declines.
bool source_finish(SourceImporter *importer, Functions kernels, Declined *declined);
// A kernel that gives static locals their first values, or NULL.
Function *source_initializer(const SourceImporter *importer);
// Whether the kernel cannot stand if another comes from the IR importer, whose objects point to their classes
// in another way; or, with `has_failed`, if source_finish declined.
bool source_kernel_needs_others(SourceImporter *importer, Function *kernel, bool has_failed);
// A name for a function that tells its class and template arguments.
const char *source_function_name(Arena *arena, CXCursor function);
