// Keeps the registered modules, and makes their kernels and symbols on each device.
#include "module.h"

#include <stdlib.h>
#include <string.h>

#include "copy.h"
#include "launch.h"
#include "memory.h"

void cu2port_register_unit(unsigned contract, const cu2port_module *module) {
    cu2port_keep_loaded(module);
    cu2port_lock();
    if (contract == CU2PORT_CONTRACT) {
        cu2port_list_append(&cu2port_runtime.arrivals, (void *)module);
    } else {
        cu2port_runtime.has_refused_a_module = true;
        cu2port_warn(
            "error: %s was translated for contract %u with the runtime, but this runtime has contract "
            "%d. Translate and compile it again",
            module->name, contract, CU2PORT_CONTRACT);
    }
    cu2port_unlock();
}

void cu2port_register_module(const cu2port_module *module) {
    cu2port_register_unit(1, module);
}

static Symbol *find_linked(const char *link_name) {
    for (size_t i = 0; link_name && i < cu2port_runtime.linked_symbols.count; i++) {
        Symbol *symbol = cu2port_runtime.linked_symbols.items[i];
        if (symbol->description->link_name && strcmp(symbol->description->link_name, link_name) == 0)
            return symbol;
    }
    return NULL;
}

static Symbol *index_symbol(const cu2port_symbol *description) {
    Symbol *symbol =
        description->shadow ? cu2port_tree_get(&cu2port_runtime.symbols, description->shadow) : NULL;
    if (symbol) {
        if (description->size > symbol->description->size) // a declaration may leave out an array's bound
            symbol->description = description;
        return symbol;
    }
    // Of the units that share a variable by name, only the one that defines it has its shadow.
    symbol = find_linked(description->link_name);
    if (symbol && !description->shadow)
        return symbol;
    if (!symbol || symbol->shadow) {
        symbol = cu2port_new(sizeof *symbol);
        if (description->link_name)
            cu2port_list_append(&cu2port_runtime.linked_symbols, symbol);
    }
    symbol->shadow = description->shadow;
    symbol->description = description;
    if (symbol->shadow)
        cu2port_tree_put(&cu2port_runtime.symbols, symbol->shadow, 0, symbol);
    return symbol;
}

static void index_module(const cu2port_module *description) {
    Module *module = cu2port_new(sizeof *module);
    module->description = description;
    module->kernels = cu2port_new(description->kernel_count * sizeof(Kernel));
    module->symbols = (Symbol **)cu2port_new(description->symbol_count * sizeof(Symbol *));
    for (uint32_t i = 0; i < description->kernel_count; i++) {
        Kernel *kernel = &module->kernels[i];
        *kernel = (Kernel){description->kernels[i].stub, &description->kernels[i], module,
                           cu2port_new(cu2port_runtime.device_count * sizeof(BuiltKernel))};
        cu2port_runtime.follows_pointers |= kernel->description->flags & CU2PORT_KERNEL_STORED_POINTERS;
        if (kernel->stub && !cu2port_kernel_find(kernel->stub))
            cu2port_tree_put(&cu2port_runtime.kernels, kernel->stub, 0, kernel);
    }
    for (uint32_t i = 0; i < description->symbol_count; i++) {
        module->symbols[i] = index_symbol(&description->symbols[i]);
        cu2port_list_append(&module->symbols[i]->modules, module);
    }
    if (description->warp_size > cu2port_runtime.warp_size)
        cu2port_runtime.warp_size = description->warp_size;
    cu2port_list_append(&cu2port_runtime.modules, module);
}

void cu2port_modules_index(void) {
    for (size_t i = 0; i < cu2port_runtime.arrivals.count; i++)
        index_module(cu2port_runtime.arrivals.items[i]);
    cu2port_runtime.arrivals.count = 0;
}

bool cu2port_modules_launch_children(void) {
    for (size_t i = 0; i < cu2port_runtime.modules.count; i++)
        if (((const Module *)cu2port_runtime.modules.items[i])->description->children)
            return true;
    return false;
}

size_t cu2port_arguments_size(const cu2port_kernel *description) {
    size_t size = 0;
    for (uint32_t i = 0; i < description->parameter_count; i++)
        size += description->parameters[i].size;
    return size;
}

Kernel *cu2port_kernel_find(const void *stub) {
    return cu2port_tree_get(&cu2port_runtime.kernels, stub);
}

static bool is_in_place(const Symbol *symbol) {
    return symbol->shadow && symbol->description->is_managed;
}

static char *make_symbol(const Symbol *symbol, Device *device) {
    if (is_in_place(symbol))
        return (char *)symbol->shadow;
    size_t size = symbol->description->size;
    const Allocation *allocation = cu2port_allocate(device, MEMORY_INTERNAL, larger(size, 1));
    if (!allocation) {
        cu2port_fault(device, cudaErrorMemoryAllocation,
                      "the device has no room for the variable '%s' (%zu bytes)", symbol->description->name,
                      size);
        return NULL;
    }
    void *zeros = symbol->shadow ? NULL : cu2port_new(size);
    if (size > 0)
        cu2port_copy_now(device, allocation->address, zeros ? zeros : symbol->shadow, size);
    free(zeros);
    return allocation->address;
}

static bool has_features(const Kernel *kernel, const Device *device) {
    const struct {
        uint32_t flag;
        bool is_present;
        const char *need;
    } features[] = {
        {CU2PORT_KERNEL_STORED_POINTERS, cu2port_runtime.svm != CU2PORT_SVM_NONE,
         "shared virtual memory, because it reads pointers from memory or from a struct"},
        {CU2PORT_KERNEL_DOUBLES, device->info.has_doubles, "double precision (cl_khr_fp64)"},
        {CU2PORT_KERNEL_ATOMICS_64, device->info.has_atomics_64,
         "64-bit atomics (cl_khr_int64_base_atomics)"},
    };
    for (size_t i = 0; i < COUNT_OF(features); i++)
        if ((kernel->description->flags & features[i].flag) && !features[i].is_present)
            return !cu2port_fault(
                device, cudaErrorNoKernelImageForDevice,
                "kernel '%s' of %s needs %s. The device '%s' lacks that; CU2PORT_DEVICE selects another",
                kernel->description->entry, kernel->module->description->name, features[i].need,
                device->info.name);
    return true;
}

// The user may have kept the kernels of an earlier translation.
static bool keeps_contract(const cu2port_module *module, const Device *device) {
    static const char mark[] = "#define " CU2PORT_CONTRACT_MACRO " ";
    const char *found = strstr(module->source, mark);
    long contract = found ? strtol(found + strlen(mark), NULL, 10) : 1;
    if (contract != CU2PORT_CONTRACT)
        cu2port_fault(device, cudaErrorInvalidKernelImage,
                      "%s was written for contract %ld with the runtime, but this runtime has contract %d. "
                      "Translate its source again",
                      module->name, contract, CU2PORT_CONTRACT);
    return contract == CU2PORT_CONTRACT;
}

static size_t query_size(cl_kernel handle, const Device *device, cl_kernel_work_group_info name) {
    cl_ulong value = 0;
    clGetKernelWorkGroupInfo(handle, device->info.id, name, sizeof value, &value, NULL);
    return value;
}

static const Build *build_module(Module *module, const Device *device, Variant variant) {
    List *builds = &module->builds[device->ordinal];
    for (size_t i = 0; i < builds->count; i++)
        if (((const Build *)builds->items[i])->variant == variant)
            return builds->items[i];
    if (!keeps_contract(module->description, device))
        return NULL;
    Build build = cu2port_target_build(module->description, device, variant);
    if (!build.program)
        return NULL;
    Build *kept = memcpy(cu2port_new(sizeof build), &build, sizeof build);
    cu2port_list_append(builds, kept);
    return kept;
}

Entry *cu2port_kernel_entry(const Kernel *kernel, const Device *device, Variant variant) {
    List *entries = &kernel->built[device->ordinal].entries;
    for (size_t i = 0; i < entries->count; i++)
        if (((const Entry *)entries->items[i])->build->variant == variant)
            return entries->items[i];
    const Build *build = has_features(kernel, device) ? build_module(kernel->module, device, variant) : NULL;
    if (!build)
        return NULL;
    cl_int status = CL_SUCCESS;
    cl_kernel handle = clCreateKernel(build->program, kernel->description->entry, &status);
    if (status != CL_SUCCESS) {
        cu2port_fault(device, cudaErrorInvalidKernelImage, "%s has no usable kernel '%s' (OpenCL status %d)",
                      kernel->module->description->name, kernel->description->entry, status);
        return NULL;
    }
    Entry *entry = cu2port_new(sizeof *entry);
    entry->handle = handle;
    entry->build = build;
    entry->max_block_size =
        build->traits & FULL_BLOCKS ? MAX_BLOCK_SIZE : query_size(handle, device, CL_KERNEL_WORK_GROUP_SIZE);
    entry->local_size = query_size(handle, device, CL_KERNEL_LOCAL_MEM_SIZE);
    entry->private_size = query_size(handle, device, CL_KERNEL_PRIVATE_MEM_SIZE);
    cu2port_list_append(entries, entry);
    return entry;
}

static void make_symbols(Module *module, Device *device) {
    if (module->has_symbols[device->ordinal])
        return;
    module->has_symbols[device->ordinal] = true;
    for (uint32_t i = 0; i < module->description->symbol_count; i++) {
        Symbol *symbol = module->symbols[i];
        if (!symbol->addresses[device->ordinal])
            symbol->addresses[device->ordinal] = make_symbol(symbol, device);
    }
    for (uint32_t i = 0; i < module->description->kernel_count; i++) {
        Kernel *kernel = &module->kernels[i];
        if ((kernel->description->flags & CU2PORT_KERNEL_INITIALIZER) && !device->fault)
            cu2port_launch_initializer(kernel, device);
    }
}

// A variable that units share may get its first value from any of their initializers.
static void make_symbol_everywhere(const Symbol *symbol, Device *device) {
    for (size_t i = 0; i < symbol->modules.count; i++)
        make_symbols(symbol->modules.items[i], device);
}

const Entry *cu2port_kernel_prepare(Kernel *kernel, Device *device) {
    const Entry *built = cu2port_kernel_entry(kernel, device, 0);
    for (uint32_t i = 0; built && i < kernel->description->symbol_count; i++)
        make_symbol_everywhere(kernel->module->symbols[kernel->description->symbols[i]], device);
    return device->fault ? NULL : built;
}

// Before CUDA 5 a symbol could be given as a string, and old programs do not look for the error.
static const Symbol *find_by_name(const char *name) {
    const Symbol *found = NULL;
    const void *cursor = NULL;
    if (!name || cu2port_allocation_near(name))
        return NULL;
    for (const Symbol *symbol; (symbol = cu2port_tree_next(&cu2port_runtime.symbols, &cursor));) {
        if (strcmp(symbol->description->name, name) != 0)
            continue;
        if (found)
            cu2port_fault(cu2port_current_device(), cudaErrorDuplicateVariableName,
                          "several device variables are called '%s'; pass the variable, not its name", name);
        found = symbol;
    }
    return found;
}

cudaError_t cu2port_symbol_locate(const void *shadow, void **address, size_t *size) {
    const Symbol *symbol = cu2port_tree_get(&cu2port_runtime.symbols, shadow);
    if (!symbol && !(symbol = find_by_name(shadow)))
        return cudaErrorInvalidSymbol;
    Device *device = cu2port_current_device();
    make_symbol_everywhere(symbol, device);
    *address = symbol->addresses[device->ordinal];
    *size = symbol->description->size;
    return device->fault;
}

void cu2port_modules_reset(const Device *device) {
    for (size_t m = 0; m < cu2port_runtime.modules.count; m++) {
        Module *module = cu2port_runtime.modules.items[m];
        module->has_symbols[device->ordinal] = false;
        for (uint32_t i = 0; i < module->description->symbol_count; i++)
            module->symbols[i]->addresses[device->ordinal] = NULL;
        for (uint32_t i = 0; i < module->description->kernel_count; i++)
            module->kernels[i].built[device->ordinal].opted_shared_size = 0;
    }
}
