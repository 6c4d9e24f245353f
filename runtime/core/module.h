// Registered modules, with their kernels and symbols. A module is built for a device when it is first needed.
#ifndef CU2PORT_CORE_MODULE_H
#define CU2PORT_CORE_MODULE_H

#include "target.h"

typedef struct Module Module;

typedef struct {
    const void *shadow;
    const cu2port_symbol *description;
    List modules;                         // those that use it: several, when units share a variable
    char *addresses[CU2PORT_MAX_DEVICES]; // NULL until made
} Symbol;

typedef struct {
    cl_kernel handle;
    const Build *build;
    size_t max_block_size, local_size, private_size;
    Tree shapes; // of the blocks that it has been launched with
} Entry;

typedef struct {
    List entries;             // one for each variant that it has needed
    size_t opted_shared_size; // by cudaFuncSetAttribute; 0 if not
} BuiltKernel;

typedef struct Kernel {
    const void *stub;
    const cu2port_kernel *description;
    Module *module;
    BuiltKernel *built; // for each device
} Kernel;

struct Module {
    const cu2port_module *description;
    Kernel *kernels;
    Symbol **symbols;
    List builds[CU2PORT_MAX_DEVICES];
    bool has_symbols[CU2PORT_MAX_DEVICES];
};

// Takes in the modules that were registered since the last call.
void cu2port_modules_index(void);
bool cu2port_modules_launch_children(void);
// Forgets the kernels' attributes and the device's symbols, which start again from their first values.
void cu2port_modules_reset(const Device *device);
// Undoes the registration of a module that shares nothing with others. No pending work may use it.
void cu2port_module_forget(const cu2port_module *description);

// Of its parameters, one after another.
size_t cu2port_arguments_size(const cu2port_kernel *description);
// NULL if the stub is not registered.
Kernel *cu2port_kernel_find(const void *stub);
// Builds the kernel and makes its symbols. NULL, after a fault, if the device cannot run it.
const Entry *cu2port_kernel_prepare(Kernel *kernel, Device *device);
// Its entry in that build of the module, or NULL likewise.
Entry *cu2port_kernel_entry(const Kernel *kernel, const Device *device, Variant variant);

// Finds a variable on the current device.
cudaError_t cu2port_symbol_locate(const void *shadow, void **address, size_t *size);

// NULL if the source does not build. Without `may_fail` that is a fault, which shows the build log.
cl_program cu2port_program_build(const cu2port_module *module, const Device *device, const char *macros,
                                 bool may_fail);

#endif
