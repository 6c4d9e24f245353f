// Texture references. Each is a device symbol, and binding stores a texture object at its start.
#include <stdlib.h>
#include <string.h>

#include "copy.h"
#include "module.h"
#include "texture.h"

typedef struct {
    const struct textureReference *reference;
    const Device *device;
    struct cudaResourceDesc resource;
    struct cudaTextureDesc sampling;
    cudaTextureObject_t object;
} Binding;

static struct cudaTextureDesc sampling_of(const struct textureReference *reference) {
    struct cudaTextureDesc sampling = {.filterMode = reference->filterMode,
                                       .readMode = reference->cu2port_read_mode,
                                       .sRGB = reference->sRGB,
                                       .normalizedCoords = reference->normalized};
    memcpy(sampling.addressMode, reference->addressMode, sizeof sampling.addressMode);
    return sampling;
}

static bool is_stale(const Binding *binding) {
    struct cudaTextureDesc now = sampling_of(binding->reference);
    const struct cudaTextureDesc *then = &binding->sampling;
    return now.filterMode != then->filterMode || now.sRGB != then->sRGB ||
           now.normalizedCoords != then->normalizedCoords ||
           memcmp(now.addressMode, then->addressMode, sizeof now.addressMode) != 0;
}

static cudaError_t unbind(const struct textureReference *reference) {
    for (size_t i = 0; i < cu2port_runtime.bindings.count; i++) {
        Binding *binding = cu2port_runtime.bindings.items[i];
        if (binding->reference == reference && binding->device == cu2port_current_device()) {
            cudaTextureObject_t object = binding->object;
            cu2port_list_remove_at(&cu2port_runtime.bindings, i);
            free(binding);
            return cu2port_texture_destroy(object);
        }
    }
    return reference ? cudaSuccess : cudaErrorInvalidTexture;
}

void cu2port_references_reset(const Device *device) {
    for (size_t i = cu2port_runtime.bindings.count; i-- > 0;) {
        Binding *binding = cu2port_runtime.bindings.items[i];
        if (binding->device == device) {
            cu2port_list_remove_at(&cu2port_runtime.bindings, i);
            free(binding);
        }
    }
}

static cudaError_t bind(const struct textureReference *reference, struct cudaResourceDesc resource) {
    cudaError_t error = unbind(reference);
    if (error)
        return error;
    Binding binding = {reference, cu2port_current_device(), resource, sampling_of(reference), 0};
    error = cu2port_texture_create(&binding.object, &resource, &binding.sampling);
    if (error)
        return error;
    cu2port_list_append(&cu2port_runtime.bindings, cu2port_duplicate(&binding, sizeof binding));
    void *address = NULL;
    size_t size = 0;
    if (cu2port_symbol_locate(reference, &address, &size) == cudaSuccess) // else no kernel reads it
        cu2port_copy_now(binding.device, address, &binding.object, sizeof binding.object);
    return cudaSuccess;
}

cudaError_t cu2port_references_refresh(void) {
    cudaError_t error = cudaSuccess;
    // Backwards, because binding again moves a binding to the end.
    for (size_t i = cu2port_runtime.bindings.count; i > 0 && !error;
         i = smaller(i - 1, cu2port_runtime.bindings.count)) {
        const Binding *binding = cu2port_runtime.bindings.items[i - 1];
        if (binding->device == cu2port_current_device() && is_stale(binding))
            error = bind(binding->reference, binding->resource);
    }
    return error;
}

// Any address can be bound as it is, so no fetch needs an offset.
static cudaError_t bind_memory(size_t *offset, const struct textureReference *reference,
                               struct cudaResourceDesc resource) {
    if (offset)
        *offset = 0;
    return API_CALL(bind(reference, resource));
}

cudaError_t cudaBindTexture(size_t *offset, const struct textureReference *reference, const void *pointer,
                            const struct cudaChannelFormatDesc *format, size_t size) {
    if (!format)
        return cu2port_record(cudaErrorInvalidValue);
    return bind_memory(
        offset, reference,
        (struct cudaResourceDesc){cudaResourceTypeLinear, {.linear = {(void *)pointer, *format, size}}});
}

cudaError_t cudaBindTexture2D(size_t *offset, const struct textureReference *reference, const void *pointer,
                              const struct cudaChannelFormatDesc *format, size_t width, size_t height,
                              size_t pitch) {
    if (!format)
        return cu2port_record(cudaErrorInvalidValue);
    return bind_memory(
        offset, reference,
        (struct cudaResourceDesc){cudaResourceTypePitch2D,
                                  {.pitch2D = {(void *)pointer, *format, width, height, pitch}}});
}

cudaError_t cudaBindTextureToArray(const struct textureReference *reference, cudaArray_const_t array,
                                   const struct cudaChannelFormatDesc *format) {
    (void)format; // the array has its own
    return bind_memory(NULL, reference,
                       (struct cudaResourceDesc){cudaResourceTypeArray, {.array = {(cudaArray_t)array}}});
}

cudaError_t cudaUnbindTexture(const struct textureReference *reference) {
    return API_CLEANUP(unbind(reference));
}

cudaError_t cudaGetTextureReference(const struct textureReference **reference, const void *symbol) {
    void *address = NULL;
    size_t size = 0;
    return API_CALL(cu2port_symbol_locate(symbol, &address, &size) ? cudaErrorInvalidTexture
                                                                   : ANSWER(reference, symbol));
}
