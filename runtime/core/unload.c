// Takes a module out of the runtime, with what was built and allocated for it.
#include <stdlib.h>

#include "memory.h"
#include "module.h"

static void forget_kernel(Kernel *kernel) {
    cu2port_tree_remove(&cu2port_runtime.kernels, kernel->stub);
    for (int d = 0; d < cu2port_runtime.device_count; d++) {
        List *entries = &kernel->built[d].entries;
        for (size_t i = 0; i < entries->count; i++) {
            Entry *entry = entries->items[i];
            clReleaseKernel(entry->handle);
            cu2port_tree_clear(&entry->shapes);
            free(entry);
        }
        cu2port_list_clear(entries);
    }
    free(kernel->built);
}

static void forget_symbol(Symbol *symbol) {
    cu2port_tree_remove(&cu2port_runtime.symbols, symbol->shadow);
    if (symbol->description->is_managed)
        cu2port_release(cu2port_allocation_at(symbol->shadow));
    for (int d = 0; d < cu2port_runtime.device_count && !symbol->description->is_managed; d++)
        if (symbol->addresses[d])
            cu2port_release(cu2port_allocation_at(symbol->addresses[d]));
    cu2port_list_clear(&symbol->modules);
    free(symbol);
}

void cu2port_module_forget(const cu2port_module *description) {
    List *modules = &cu2port_runtime.modules;
    size_t index = 0;
    cu2port_modules_index();
    while (((const Module *)modules->items[index])->description != description)
        index++;
    Module *module = modules->items[index];
    cu2port_list_remove_at(modules, index);
    for (uint32_t i = 0; i < description->kernel_count; i++)
        forget_kernel(&module->kernels[i]);
    for (uint32_t i = 0; i < description->symbol_count; i++)
        forget_symbol(module->symbols[i]);
    for (int d = 0; d < cu2port_runtime.device_count; d++) {
        for (size_t i = 0; i < module->builds[d].count; i++) {
            clReleaseProgram(((const Build *)module->builds[d].items[i])->program);
            free(module->builds[d].items[i]);
        }
        cu2port_list_clear(&module->builds[d]);
    }
    free(module->kernels);
    free((void *)module->symbols);
    free(module);
}
