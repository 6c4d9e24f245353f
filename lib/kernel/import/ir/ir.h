// The IR importer: clang compiles the device side to LLVM IR, which is read into the kernel tree.
#pragma once

#include "frontend/unit.h"
#include "kernel/import/symbols.h"

typedef struct IrImporter IrImporter;

// Runs `clang` on the unit. NULL, with an error, when that fails.
IrImporter *ir_importer_new(KernelTree *tree, Symbols *symbols, const Unit *unit, Peers peers,
                            const char *clang, Diagnostics *diags);
void ir_importer_free(IrImporter *importer);

// The kernel has one parameter for each of CUDA's, of the same size, and a pointer where CUDA's is one.
// NULL, with located errors, when it is refused.
Function *ir_import_kernel(IrImporter *importer, CXCursor kernel, Diagnostics *diags);

// A kernel with no parameters that stores the first values which the host's shadows cannot supply: those
// that hold an address, and those of static locals. Call it last. Sets *initializer to NULL if none is
// needed.
bool ir_import_initializer(IrImporter *importer, Function **initializer, Diagnostics *diags);
