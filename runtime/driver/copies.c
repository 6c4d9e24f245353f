// The forms of cuMemcpy and cuMemset.
#include "../core/array.h"
#include "calls.h"

CUresult cuMemcpy(CUdeviceptr to, CUdeviceptr from, size_t size) {
    return RESULT_OF(cudaMemcpy(pointer_of(to), pointer_of(from), size, cudaMemcpyDefault));
}

CUresult cuMemcpyAsync(CUdeviceptr to, CUdeviceptr from, size_t size, CUstream stream) {
    return RESULT_OF(cudaMemcpyAsync(pointer_of(to), pointer_of(from), size, cudaMemcpyDefault, stream));
}

CUresult cuMemcpyHtoD(CUdeviceptr to, const void *from, size_t size) {
    return RESULT_OF(cudaMemcpy(pointer_of(to), from, size, cudaMemcpyHostToDevice));
}

CUresult cuMemcpyHtoDAsync(CUdeviceptr to, const void *from, size_t size, CUstream stream) {
    return RESULT_OF(cudaMemcpyAsync(pointer_of(to), from, size, cudaMemcpyHostToDevice, stream));
}

CUresult cuMemcpyDtoH(void *to, CUdeviceptr from, size_t size) {
    return RESULT_OF(cudaMemcpy(to, pointer_of(from), size, cudaMemcpyDeviceToHost));
}

CUresult cuMemcpyDtoHAsync(void *to, CUdeviceptr from, size_t size, CUstream stream) {
    return RESULT_OF(cudaMemcpyAsync(to, pointer_of(from), size, cudaMemcpyDeviceToHost, stream));
}

CUresult cuMemcpyDtoD(CUdeviceptr to, CUdeviceptr from, size_t size) {
    return RESULT_OF(cudaMemcpy(pointer_of(to), pointer_of(from), size, cudaMemcpyDeviceToDevice));
}

CUresult cuMemcpyDtoDAsync(CUdeviceptr to, CUdeviceptr from, size_t size, CUstream stream) {
    return RESULT_OF(
        cudaMemcpyAsync(pointer_of(to), pointer_of(from), size, cudaMemcpyDeviceToDevice, stream));
}

// One end of a box.
typedef struct {
    CUmemorytype type;
    const void *host;
    CUdeviceptr device;
    CUarray array;
    struct cudaPos position;
    size_t pitch, height;
} End;

static bool locate(Place *place, End end, struct cudaExtent extent) {
    const Array *array = (const Array *)end.array;
    if (end.type == CU_MEMORYTYPE_ARRAY)
        return cu2port_array_is_live(array) && cu2port_array_locate(array, end.position, extent, place);
    const void *start = end.type == CU_MEMORYTYPE_HOST ? end.host : pointer_of(end.device);
    if (!start || end.type < CU_MEMORYTYPE_HOST || end.type > CU_MEMORYTYPE_UNIFIED)
        return false;
    *place =
        place_of_rows(start, end.pitch ? end.pitch : extent.width, end.height ? end.height : extent.height);
    place->address += end.position.z * place->slice_pitch + end.position.y * place->pitch + end.position.x;
    return true;
}

static cudaError_t copy_box(End to, End from, struct cudaExtent extent, CUstream stream, bool is_async) {
    Copy copy = {.extent = extent, .kind = cudaMemcpyDefault, .is_async = is_async};
    return locate(&copy.to, to, extent) && locate(&copy.from, from, extent)
               ? cu2port_copy_submit(copy, stream)
               : cudaErrorInvalidValue;
}

static CUresult copy_rows(const CUDA_MEMCPY2D *c, CUstream stream, bool is_async) {
    if (!c)
        return CUDA_ERROR_INVALID_VALUE;
    End to = {c->dstMemoryType, c->dstHost, c->dstDevice, c->dstArray, {c->dstXInBytes, c->dstY, 0},
              c->dstPitch,      0};
    End from = {c->srcMemoryType, c->srcHost, c->srcDevice, c->srcArray, {c->srcXInBytes, c->srcY, 0},
                c->srcPitch,      0};
    return DRIVER_CALL(copy_box(to, from, make_cudaExtent(c->WidthInBytes, c->Height, 1), stream, is_async));
}

static CUresult copy_volume(const CUDA_MEMCPY3D *c, CUstream stream, bool is_async) {
    if (!c || c->srcLOD || c->dstLOD)
        return CUDA_ERROR_INVALID_VALUE;
    End to = {c->dstMemoryType, c->dstHost,  c->dstDevice, c->dstArray, {c->dstXInBytes, c->dstY, c->dstZ},
              c->dstPitch,      c->dstHeight};
    End from = {c->srcMemoryType, c->srcHost,  c->srcDevice, c->srcArray, {c->srcXInBytes, c->srcY, c->srcZ},
                c->srcPitch,      c->srcHeight};
    return DRIVER_CALL(
        copy_box(to, from, make_cudaExtent(c->WidthInBytes, c->Height, c->Depth), stream, is_async));
}

CUresult cuMemcpy2D(const CUDA_MEMCPY2D *copy) {
    return copy_rows(copy, NULL, false);
}

CUresult cuMemcpy2DUnaligned(const CUDA_MEMCPY2D *copy) {
    return copy_rows(copy, NULL, false);
}

CUresult cuMemcpy2DAsync(const CUDA_MEMCPY2D *copy, CUstream stream) {
    return copy_rows(copy, stream, true);
}

CUresult cuMemcpy3D(const CUDA_MEMCPY3D *copy) {
    return copy_volume(copy, NULL, false);
}

CUresult cuMemcpy3DAsync(const CUDA_MEMCPY3D *copy, CUstream stream) {
    return copy_volume(copy, stream, true);
}

static CUresult set(CUdeviceptr to, uint32_t value, size_t size, size_t count, CUstream stream,
                    bool is_async) {
    if (to % size != 0 || count > SIZE_MAX / size)
        return CUDA_ERROR_INVALID_VALUE;
    Fill fill = {place_of_rows(pointer_of(to), count * size, 1), {count * size, 1, 1}, value, size, is_async};
    return DRIVER_CALL(cu2port_fill_submit(fill, stream));
}

CUresult cuMemsetD8(CUdeviceptr to, unsigned char value, size_t count) {
    return set(to, value, sizeof value, count, NULL, false);
}

CUresult cuMemsetD8Async(CUdeviceptr to, unsigned char value, size_t count, CUstream stream) {
    return set(to, value, sizeof value, count, stream, true);
}

CUresult cuMemsetD16(CUdeviceptr to, unsigned short value, size_t count) {
    return set(to, value, sizeof value, count, NULL, false);
}

CUresult cuMemsetD16Async(CUdeviceptr to, unsigned short value, size_t count, CUstream stream) {
    return set(to, value, sizeof value, count, stream, true);
}

CUresult cuMemsetD32(CUdeviceptr to, unsigned int value, size_t count) {
    return set(to, value, sizeof value, count, NULL, false);
}

CUresult cuMemsetD32Async(CUdeviceptr to, unsigned int value, size_t count, CUstream stream) {
    return set(to, value, sizeof value, count, stream, true);
}
