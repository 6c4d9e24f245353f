// Loads a module's units into the runtime, and joins modules.
#define _GNU_SOURCE
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "../core/memory.h"
#include "../core/module.h"
#include "../core/stream.h"
#include "cu2port/image.h"
#include "image.h"

struct CUmod_st {
    Image image;
    CUcontext context;
};

typedef struct {
    char *text;
    size_t size;
} Log;

struct CUlinkState_st {
    char *units, *image;
    Log errors;
};

static void write_log(Log log, const char *name, const char *problem) {
    if (log.text && log.size > 0)
        snprintf(log.text, log.size, "%s %s", name, problem);
}

// The others tune NVIDIA's compiler. Returns the log for errors.
static Log take_options(unsigned count, const CUjit_option *options, void **values) {
    Log notes = {0}, errors = {0};
    for (unsigned i = 0; options && values && i < count; i++) {
        Log *log = options[i] >= CU_JIT_ERROR_LOG_BUFFER ? &errors : &notes;
        if (options[i] == CU_JIT_INFO_LOG_BUFFER || options[i] == CU_JIT_ERROR_LOG_BUFFER)
            log->text = values[i];
        if (options[i] == CU_JIT_INFO_LOG_BUFFER_SIZE_BYTES ||
            options[i] == CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES)
            log->size = (unsigned)(uintptr_t)values[i];
        if (options[i] == CU_JIT_WALL_TIME)
            values[i] = NULL; // kernels are built at their first launch
    }
    if (notes.text && notes.size > 0)
        *notes.text = '\0';
    if (errors.text && errors.size > 0)
        *errors.text = '\0';
    return errors;
}

static CUresult read_image(Image *image, const char *text, const char *name, Log errors) {
    const char *problem = cu2port_image_read(image, text, name);
    if (!problem)
        return CUDA_SUCCESS;
    cu2port_image_free(image);
    cu2port_warn("error: %s %s", name, problem);
    write_log(errors, name, problem);
    return CUDA_ERROR_INVALID_IMAGE;
}

// The caller frees the text, which ends at the file's first NUL.
static CUresult read_file(char **text, const char *path) {
    FILE *file = path ? fopen(path, "rbe") : NULL;
    if (!file)
        return path ? CUDA_ERROR_FILE_NOT_FOUND : CUDA_ERROR_INVALID_VALUE;
    if (getdelim(text, &(size_t){0}, '\0', file) < 0) {
        free(*text);
        *text = cu2port_new(1);
    }
    fclose(file);
    return CUDA_SUCCESS;
}

static CUresult enter_module(CUmodule *result, Image image) {
    *result = cu2port_duplicate(&(struct CUmod_st){image, cu2port_context_in_use()}, sizeof **result);
    add_handle(*result, HANDLE_MODULE);
    for (size_t u = 0; u < image.units.count; u++) {
        Unit *unit = image.units.items[u];
        for (uint32_t i = 0; i < unit->module.kernel_count; i++)
            add_handle(&unit->functions[i], HANDLE_FUNCTION);
        for (uint32_t i = 0; i < unit->module.symbol_count; i++) {
            cu2port_symbol *symbol = (cu2port_symbol *)&unit->module.symbols[i];
            if (symbol->is_managed)
                symbol->shadow = cu2port_make_managed_variable(symbol->shadow, symbol->size);
        }
        cu2port_list_append(&cu2port_runtime.arrivals, &unit->module);
    }
    return CUDA_SUCCESS;
}

static CUresult load(CUmodule *module, const char *text, const char *name, Log errors) {
    Image image;
    CUresult result = module && text ? read_image(&image, text, name, errors) : CUDA_ERROR_INVALID_VALUE;
    if (!result && (result = DRIVER_CALL(enter_module(module, image))))
        cu2port_image_free(&image);
    return result;
}

CUresult cuModuleLoadDataEx(CUmodule *module, const void *image, unsigned int option_count,
                            CUjit_option *options, void **values) {
    return load(module, image, "the module in memory", take_options(option_count, options, values));
}

CUresult cuModuleLoadData(CUmodule *module, const void *image) {
    return cuModuleLoadDataEx(module, image, 0, NULL, NULL);
}

CUresult cuModuleLoadFatBinary(CUmodule *module, const void *image) {
    return cuModuleLoadData(module, image);
}

CUresult cuModuleLoad(CUmodule *module, const char *path) {
    char *text = NULL;
    CUresult result = read_file(&text, path);
    if (!result)
        result = load(module, text, path, (Log){0});
    free(text);
    return result;
}

static void discard(CUmodule module) {
    for (size_t u = 0; u < module->image.units.count; u++) {
        Unit *unit = module->image.units.items[u];
        cu2port_module_forget(&unit->module);
        for (uint32_t i = 0; i < unit->module.kernel_count; i++)
            cu2port_tree_remove(&cu2port_runtime.driver_handles, &unit->functions[i]);
    }
    cu2port_tree_remove(&cu2port_runtime.driver_handles, module);
    cu2port_image_free(&module->image);
    free(module);
}

static CUresult unload(CUmodule module) {
    cu2port_devices_wait();
    if (!is_handle(module, HANDLE_MODULE))
        return CUDA_ERROR_INVALID_HANDLE;
    discard(module);
    return CUDA_SUCCESS;
}

CUresult cuModuleUnload(CUmodule module) {
    return DRIVER_CLEANUP(unload(module));
}

void cu2port_modules_unload(CUcontext context) {
    const void *cursor = NULL;
    for (CUmodule module; (module = cu2port_tree_next(&cu2port_runtime.driver_handles, &cursor));)
        if (is_handle(module, HANDLE_MODULE) && module->context == context)
            discard(module);
}

static CUresult find_function(CUfunction *function, CUmodule module, const char *name) {
    if (!is_handle(module, HANDLE_MODULE))
        return CUDA_ERROR_INVALID_HANDLE;
    for (size_t u = 0; name && u < module->image.units.count; u++) {
        const Unit *unit = module->image.units.items[u];
        for (uint32_t i = 0; i < unit->module.kernel_count; i++)
            if (strcmp(unit->functions[i].name, name) == 0)
                return (CUresult)ANSWER(function, &unit->functions[i]);
    }
    return name ? CUDA_ERROR_NOT_FOUND : CUDA_ERROR_INVALID_VALUE;
}

CUresult cuModuleGetFunction(CUfunction *function, CUmodule module, const char *name) {
    return DRIVER_CALL(find_function(function, module, name));
}

static CUresult find_global(void **address, size_t *size, CUmodule module, const char *name) {
    if (!is_handle(module, HANDLE_MODULE))
        return CUDA_ERROR_INVALID_HANDLE;
    for (size_t u = 0; name && u < module->image.units.count; u++) {
        const Unit *unit = module->image.units.items[u];
        for (uint32_t i = 0; i < unit->module.symbol_count; i++)
            if (strcmp(unit->module.symbols[i].name, name) == 0)
                return (CUresult)cu2port_symbol_locate(unit->module.symbols[i].shadow, address, size);
    }
    return name ? CUDA_ERROR_NOT_FOUND : CUDA_ERROR_INVALID_VALUE;
}

CUresult cuModuleGetGlobal(CUdeviceptr *pointer, size_t *size, CUmodule module, const char *name) {
    void *address = NULL;
    CUresult result = DRIVER_CALL(find_global(&address, size ? size : &(size_t){0}, module, name));
    if (!result && pointer)
        *pointer = (uintptr_t)address;
    return result;
}

static CUresult new_link(CUlinkState *link, Log errors) {
    struct CUlinkState_st state = {cu2port_new(1), NULL, errors};
    *link = add_handle(cu2port_duplicate(&state, sizeof state), HANDLE_LINK);
    return CUDA_SUCCESS;
}

CUresult cuLinkCreate(unsigned int option_count, CUjit_option *options, void **values, CUlinkState *link) {
    return link ? DRIVER_CALL(new_link(link, take_options(option_count, options, values)))
                : CUDA_ERROR_INVALID_VALUE;
}

// A unit that needs another's code is refused when it is translated, so a link only puts them side by side.
static CUresult add_to_link(CUlinkState link, const char *text, const char *name) {
    Image image;
    CUresult result = is_handle(link, HANDLE_LINK) ? read_image(&image, text, name, link->errors)
                                                   : CUDA_ERROR_INVALID_HANDLE;
    if (result)
        return result;
    char *units = NULL;
    if (asprintf(&units, "%s%.*s", link->units, (int)(image.end - image.start), image.start) < 0)
        cu2port_out_of_memory();
    free(link->units);
    link->units = units;
    cu2port_image_free(&image);
    return CUDA_SUCCESS;
}

CUresult cuLinkAddData(CUlinkState link, CUjitInputType type, void *image, size_t size, const char *name,
                       unsigned int option_count, CUjit_option *options, void **values) {
    (void)type;
    if (!image)
        return CUDA_ERROR_INVALID_VALUE;
    take_options(option_count, options, values);
    char *text = memcpy(cu2port_new(size + 1), image, size);
    CUresult result = DRIVER_CALL(add_to_link(link, text, name ? name : "the linker's input"));
    free(text);
    return result;
}

CUresult cuLinkAddFile(CUlinkState link, CUjitInputType type, const char *path, unsigned int option_count,
                       CUjit_option *options, void **values) {
    char *text = NULL;
    CUresult result = read_file(&text, path);
    if (!result)
        result = cuLinkAddData(link, type, text, strlen(text), path, option_count, options, values);
    free(text);
    return result;
}

static CUresult complete(CUlinkState link, void **image, size_t *size) {
    if (!is_handle(link, HANDLE_LINK))
        return CUDA_ERROR_INVALID_HANDLE;
    free(link->image);
    if (asprintf(&link->image, CU2PORT_IMAGE_MARK " %d %d%send\n", CU2PORT_IMAGE_VERSION, CU2PORT_CONTRACT,
                 *link->units ? link->units : "\n") < 0)
        cu2port_out_of_memory();
    if (size)
        *size = strlen(link->image) + 1;
    return (CUresult)ANSWER(image, link->image);
}

CUresult cuLinkComplete(CUlinkState link, void **image, size_t *size) {
    return DRIVER_CALL(complete(link, image, size));
}

static CUresult destroy_link(CUlinkState link) {
    if (!is_handle(link, HANDLE_LINK))
        return CUDA_ERROR_INVALID_HANDLE;
    cu2port_tree_remove(&cu2port_runtime.driver_handles, link);
    free(link->units);
    free(link->image);
    free(link);
    return CUDA_SUCCESS;
}

CUresult cuLinkDestroy(CUlinkState link) {
    return DRIVER_CLEANUP(destroy_link(link));
}
