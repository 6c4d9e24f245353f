// The many forms of cudaMemcpy and cudaMemset, each put as a box.
#include "array.h"
#include "copy.h"
#include "module.h"

cudaError_t cudaMemcpy(void *to, const void *from, size_t size, enum cudaMemcpyKind kind) {
    return API_CALL(cu2port_copy_submit(copy_of_range(to, from, size, kind, false), NULL));
}

cudaError_t cudaMemcpyAsync(void *to, const void *from, size_t size, enum cudaMemcpyKind kind,
                            cudaStream_t stream) {
    return API_CALL(cu2port_copy_submit(copy_of_range(to, from, size, kind, true), stream));
}

// The synchronous form is ordered with the work of both devices.
static cudaError_t copy_between(Copy copy, int to_device, int from_device, cudaStream_t stream) {
    if (!cu2port_device_at(to_device) || !cu2port_device_at(from_device))
        return cudaErrorInvalidDevice;
    cudaError_t error = copy.is_async ? cudaSuccess : cu2port_devices_wait();
    return error ? error : cu2port_copy_submit(copy, stream);
}

cudaError_t cudaMemcpyPeer(void *to, int to_device, const void *from, int from_device, size_t size) {
    return API_CALL(copy_between(copy_of_range(to, from, size, cudaMemcpyDeviceToDevice, false), to_device,
                                 from_device, NULL));
}

cudaError_t cudaMemcpyPeerAsync(void *to, int to_device, const void *from, int from_device, size_t size,
                                cudaStream_t stream) {
    return API_CALL(copy_between(copy_of_range(to, from, size, cudaMemcpyDeviceToDevice, true), to_device,
                                 from_device, stream));
}

cudaError_t cudaMemcpy2D(void *to, size_t to_pitch, const void *from, size_t from_pitch, size_t width,
                         size_t height, enum cudaMemcpyKind kind) {
    Copy copy = {place_of_rows(to, to_pitch, height),
                 place_of_rows(from, from_pitch, height),
                 {width, height, 1},
                 kind,
                 false};
    return API_CALL(cu2port_copy_submit(copy, NULL));
}

cudaError_t cudaMemcpy2DAsync(void *to, size_t to_pitch, const void *from, size_t from_pitch, size_t width,
                              size_t height, enum cudaMemcpyKind kind, cudaStream_t stream) {
    Copy copy = {place_of_rows(to, to_pitch, height),
                 place_of_rows(from, from_pitch, height),
                 {width, height, 1},
                 kind,
                 true};
    return API_CALL(cu2port_copy_submit(copy, stream));
}

// Positions and widths count elements in an array, and bytes elsewhere.
static bool locate(Place *place, const Array *array, struct cudaPitchedPtr pointer, struct cudaPos position,
                   struct cudaExtent extent) {
    if (array) {
        if (pointer.ptr)
            return false;
        position.x *= array->element_size;
        return cu2port_array_locate(array, position, extent, place);
    }
    if (!pointer.ptr || (extent.depth > 1 && position.y + extent.height > pointer.ysize))
        return false;
    *place = place_of_rows(pointer.ptr, pointer.pitch, pointer.ysize);
    place->address += position.z * place->slice_pitch + position.y * place->pitch + position.x;
    return true;
}

cudaError_t cu2port_copy_describe(Copy *copy, const struct cudaMemcpy3DParms *parameters) {
    if (!parameters)
        return cudaErrorInvalidValue;
    const Array *to = parameters->dstArray;
    const Array *from = parameters->srcArray;
    if ((to && !cu2port_array_is_live(to)) || (from && !cu2port_array_is_live(from)))
        return cudaErrorInvalidResourceHandle;
    *copy = (Copy){.extent = parameters->extent, .kind = parameters->kind, .is_async = true};
    if (to || from)
        copy->extent.width *= (to ? to : from)->element_size;
    bool fits = locate(&copy->to, to, parameters->dstPtr, parameters->dstPos, copy->extent) &&
                locate(&copy->from, from, parameters->srcPtr, parameters->srcPos, copy->extent);
    return fits ? cudaSuccess : cudaErrorInvalidValue;
}

static cudaError_t copy_volume(const struct cudaMemcpy3DParms *parameters, cudaStream_t stream,
                               bool is_async) {
    Copy copy;
    cudaError_t error = cu2port_copy_describe(&copy, parameters);
    copy.is_async = is_async;
    return error ? error : cu2port_copy_submit(copy, stream);
}

cudaError_t cudaMemcpy3D(const struct cudaMemcpy3DParms *copy) {
    return API_CALL(copy_volume(copy, NULL, false));
}

cudaError_t cudaMemcpy3DAsync(const struct cudaMemcpy3DParms *copy, cudaStream_t stream) {
    return API_CALL(copy_volume(copy, stream, true));
}

static cudaError_t copy_volume_between(const struct cudaMemcpy3DPeerParms *p, cudaStream_t stream,
                                       bool is_async) {
    if (!p)
        return cudaErrorInvalidValue;
    struct cudaMemcpy3DParms plain = {p->srcArray, p->srcPos, p->srcPtr, p->dstArray,
                                      p->dstPos,   p->dstPtr, p->extent, cudaMemcpyDeviceToDevice};
    Copy copy;
    cudaError_t error = cu2port_copy_describe(&copy, &plain);
    copy.is_async = is_async;
    return error ? error : copy_between(copy, p->dstDevice, p->srcDevice, stream);
}

cudaError_t cudaMemcpy3DPeer(const struct cudaMemcpy3DPeerParms *copy) {
    return API_CALL(copy_volume_between(copy, NULL, false));
}

cudaError_t cudaMemcpy3DPeerAsync(const struct cudaMemcpy3DPeerParms *copy, cudaStream_t stream) {
    return API_CALL(copy_volume_between(copy, stream, true));
}

static cudaError_t set_bytes(Place place, int value, struct cudaExtent extent, cudaStream_t stream,
                             bool is_async) {
    Fill fill = {place, extent, (unsigned char)value, 1, is_async};
    return API_CALL(cu2port_fill_submit(fill, stream));
}

cudaError_t cudaMemset(void *pointer, int value, size_t size) {
    return cudaMemset2D(pointer, size, value, size, 1);
}

cudaError_t cudaMemsetAsync(void *pointer, int value, size_t size, cudaStream_t stream) {
    return cudaMemset2DAsync(pointer, size, value, size, 1, stream);
}

cudaError_t cudaMemset2D(void *pointer, size_t pitch, int value, size_t width, size_t height) {
    return set_bytes(place_of_rows(pointer, pitch, height), value, make_cudaExtent(width, height, 1), NULL,
                     false);
}

cudaError_t cudaMemset2DAsync(void *pointer, size_t pitch, int value, size_t width, size_t height,
                              cudaStream_t stream) {
    return set_bytes(place_of_rows(pointer, pitch, height), value, make_cudaExtent(width, height, 1), stream,
                     true);
}

cudaError_t cudaMemset3D(struct cudaPitchedPtr pointer, int value, struct cudaExtent extent) {
    return set_bytes(place_of_rows(pointer.ptr, pointer.pitch, pointer.ysize), value, extent, NULL, false);
}

cudaError_t cudaMemset3DAsync(struct cudaPitchedPtr pointer, int value, struct cudaExtent extent,
                              cudaStream_t stream) {
    return set_bytes(place_of_rows(pointer.ptr, pointer.pitch, pointer.ysize), value, extent, stream, true);
}

// `end` is the end of the copy that lies in the symbol. It holds the symbol's shadow until it is resolved
// here.
static cudaError_t copy_symbol(Copy *copy, Place *end, size_t offset, enum cudaMemcpyKind natural_kind,
                               cudaStream_t stream) {
    if (copy->kind != natural_kind && copy->kind != cudaMemcpyDeviceToDevice &&
        copy->kind != cudaMemcpyDefault)
        return cudaErrorInvalidMemcpyDirection;
    size_t size = 0;
    cudaError_t error = cu2port_symbol_locate(end->address, (void **)&end->address, &size);
    if (error)
        return error;
    if (offset > size || copy->extent.width > size - offset)
        return cudaErrorInvalidValue;
    end->address += offset;
    return cu2port_copy_submit(*copy, stream);
}

cudaError_t cudaMemcpyToSymbol(const void *symbol, const void *from, size_t size, size_t offset,
                               enum cudaMemcpyKind kind) {
    Copy copy = copy_of_range((void *)symbol, from, size, kind, false);
    return API_CALL(copy_symbol(&copy, &copy.to, offset, cudaMemcpyHostToDevice, NULL));
}

cudaError_t cudaMemcpyToSymbolAsync(const void *symbol, const void *from, size_t size, size_t offset,
                                    enum cudaMemcpyKind kind, cudaStream_t stream) {
    Copy copy = copy_of_range((void *)symbol, from, size, kind, true);
    return API_CALL(copy_symbol(&copy, &copy.to, offset, cudaMemcpyHostToDevice, stream));
}

cudaError_t cudaMemcpyFromSymbol(void *to, const void *symbol, size_t size, size_t offset,
                                 enum cudaMemcpyKind kind) {
    Copy copy = copy_of_range(to, symbol, size, kind, false);
    return API_CALL(copy_symbol(&copy, &copy.from, offset, cudaMemcpyDeviceToHost, NULL));
}

cudaError_t cudaMemcpyFromSymbolAsync(void *to, const void *symbol, size_t size, size_t offset,
                                      enum cudaMemcpyKind kind, cudaStream_t stream) {
    Copy copy = copy_of_range(to, symbol, size, kind, true);
    return API_CALL(copy_symbol(&copy, &copy.from, offset, cudaMemcpyDeviceToHost, stream));
}

cudaError_t cudaGetSymbolAddress(void **pointer, const void *symbol) {
    size_t size = 0;
    return API_CALL(pointer ? cu2port_symbol_locate(symbol, pointer, &size) : cudaErrorInvalidValue);
}

cudaError_t cudaGetSymbolSize(size_t *size, const void *symbol) {
    void *pointer = NULL;
    return API_CALL(size ? cu2port_symbol_locate(symbol, &pointer, size) : cudaErrorInvalidValue);
}
