// Keeps the registered modules, and makes their kernels and symbols on each device.
#include "module.h"

#include <stdlib.h>
#include <string.h>

#include "copy.h"
#include "launch.h"
#include "memory.h"

static List arrivals; // descriptions that are not indexed yet
static List modules;
static List kernels; // sorted by stub
static List symbols; // sorted by shadow
static List linked_symbols;
static unsigned warp_size = 32;

void cu2port_register_module(const cu2port_module *module) {
    cu2port_lock();
    cu2port_list_append(&arrivals, (void *)module);
    cu2port_unlock();
}

static Symbol *find_linked(const char *link_name) {
    for (size_t i = 0; link_name && i < linked_symbols.count; i++) {
        Symbol *symbol = linked_symbols.items[i];
        if (symbol->description->link_name && strcmp(symbol->description->link_name, link_name) == 0)
            return symbol;
    }
    return NULL;
}

static Symbol *index_symbol(const cu2port_symbol *description) {
    Symbol *symbol = description->shadow ? cu2port_sorted_find(&symbols, description->shadow) : NULL;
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
            cu2port_list_append(&linked_symbols, symbol);
    }
    symbol->shadow = description->shadow;
    symbol->description = description;
    if (symbol->shadow)
        cu2port_sorted_insert(&symbols, symbol);
    if (symbol->shadow && description->is_managed)
        cu2port_adopt(cu2port_device_at(0), MEMORY_MANAGED_VARIABLE, (void *)symbol->shadow,
                      description->size);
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
        if (kernel->stub && !cu2port_kernel_find(kernel->stub))
            cu2port_sorted_insert(&kernels, kernel);
    }
    for (uint32_t i = 0; i < description->symbol_count; i++) {
        module->symbols[i] = index_symbol(&description->symbols[i]);
        cu2port_list_append(&module->symbols[i]->modules, module);
    }
    if (description->warp_size > warp_size)
        warp_size = description->warp_size;
    cu2port_list_append(&modules, module);
}

void cu2port_modules_index(void) {
    for (size_t i = 0; i < arrivals.count; i++)
        index_module(arrivals.items[i]);
    arrivals.count = 0;
}

unsigned cu2port_modules_warp_size(void) {
    return warp_size;
}

bool cu2port_modules_launch_children(void) {
    for (size_t i = 0; i < modules.count; i++)
        if (((const Module *)modules.items[i])->description->children)
            return true;
    return false;
}

Kernel *cu2port_kernel_find(const void *stub) {
    return cu2port_sorted_find(&kernels, stub);
}

static bool is_in_place(const Symbol *symbol) {
    return symbol->shadow && symbol->description->is_managed;
}

static char *make_symbol(const Symbol *symbol, Device *device) {
    if (is_in_place(symbol))
        return (char *)symbol->shadow;
    size_t size = symbol->description->size;
    const Allocation *allocation = cu2port_allocate(device, MEMORY_INTERNAL, larger(size, 1));
    if (!allocation)
        cu2port_fail("the device has no room for the variable '%s' (%zu bytes)", symbol->description->name,
                     size);
    void *zeros = symbol->shadow ? NULL : cu2port_new(size);
    if (size > 0)
        cu2port_copy_now(device, allocation->address, zeros ? zeros : symbol->shadow, size);
    free(zeros);
    return allocation->address;
}

static void require_features(const Kernel *kernel, const Device *device) {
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
            cu2port_fail(
                "kernel '%s' of %s needs %s. The device '%s' lacks that; CU2PORT_DEVICE selects another",
                kernel->description->entry, kernel->module->description->name, features[i].need,
                device->info.name);
}

static size_t query_size(cl_kernel handle, const Device *device, cl_kernel_work_group_info name) {
    cl_ulong value = 0;
    clGetKernelWorkGroupInfo(handle, device->info.id, name, sizeof value, &value, NULL);
    return value;
}

static const Entry *build_kernel(const Kernel *kernel, const Device *device, bool for_short_rows) {
    Entry *built = &kernel->built[device->ordinal].entries[for_short_rows];
    if (built->handle)
        return built;
    require_features(kernel, device);
    Build *build = &kernel->module->builds[device->ordinal][for_short_rows];
    if (!build->program)
        *build = cu2port_target_build(kernel->module->description, device, for_short_rows);
    cl_int status = CL_SUCCESS;
    built->build = build;
    built->handle = clCreateKernel(build->program, kernel->description->entry, &status);
    if (status != CL_SUCCESS)
        cu2port_fail("%s has no usable kernel '%s' (OpenCL status %d)", kernel->module->description->name,
                     kernel->description->entry, status);
    built->max_block_size = query_size(built->handle, device, CL_KERNEL_WORK_GROUP_SIZE);
    built->local_size = query_size(built->handle, device, CL_KERNEL_LOCAL_MEM_SIZE);
    built->private_size = query_size(built->handle, device, CL_KERNEL_PRIVATE_MEM_SIZE);
    return built;
}

const Entry *cu2port_kernel_entry(const Kernel *kernel, const Device *device, dim3 block) {
    const Entry *usual = build_kernel(kernel, device, false);
    return cu2port_has_short_rows(usual->build, kernel->description, block)
               ? build_kernel(kernel, device, true)
               : usual;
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
        if (kernel->description->flags & CU2PORT_KERNEL_INITIALIZER)
            cu2port_launch_initializer(kernel, device);
    }
}

// A variable that units share may get its first value from any of their initializers.
static void make_symbol_everywhere(const Symbol *symbol, Device *device) {
    for (size_t i = 0; i < symbol->modules.count; i++)
        make_symbols(symbol->modules.items[i], device);
}

const Entry *cu2port_kernel_prepare(Kernel *kernel, Device *device) {
    const Entry *built = build_kernel(kernel, device, false);
    for (uint32_t i = 0; i < kernel->description->symbol_count; i++)
        make_symbol_everywhere(kernel->module->symbols[kernel->description->symbols[i]], device);
    return built;
}

// Before CUDA 5 a symbol could be given as a string, and old programs do not look for the error.
static const Symbol *find_by_name(const char *name) {
    const Symbol *found = NULL;
    for (size_t i = 0; name && !cu2port_allocation_near(name) && i < symbols.count; i++) {
        const Symbol *symbol = symbols.items[i];
        if (strcmp(symbol->description->name, name) != 0)
            continue;
        if (found)
            cu2port_fail("several device variables are called '%s'; pass the variable, not its name", name);
        found = symbol;
    }
    return found;
}

cudaError_t cu2port_symbol_locate(const void *shadow, void **address, size_t *size) {
    const Symbol *symbol = cu2port_sorted_find(&symbols, shadow);
    if (!symbol && !(symbol = find_by_name(shadow)))
        return cudaErrorInvalidSymbol;
    Device *device = cu2port_current_device();
    make_symbol_everywhere(symbol, device);
    *address = symbol->addresses[device->ordinal];
    *size = symbol->description->size;
    return cudaSuccess;
}

void cu2port_modules_reset(const Device *device) {
    for (size_t m = 0; m < modules.count; m++) {
        Module *module = modules.items[m];
        module->has_symbols[device->ordinal] = false;
        for (uint32_t i = 0; i < module->description->symbol_count; i++) {
            char **address = &module->symbols[i]->addresses[device->ordinal];
            if (*address && !is_in_place(module->symbols[i]))
                cu2port_release(cu2port_allocation_at(*address));
            *address = NULL;
        }
    }
}
