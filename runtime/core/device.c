// Choosing, configuring, synchronizing and resetting devices.
#include "array.h"
#include "context.h"
#include "graph.h"
#include "memory.h"
#include "module.h"
#include "texture.h"

cudaError_t cudaGetDeviceCount(int *count) {
    if (count)
        *count = 0;
    return API_QUERY(ANSWER(count, cu2port_runtime.device_count));
}

cudaError_t cudaGetDevice(int *ordinal) {
    return API_QUERY(ANSWER(ordinal, cu2port_current_device()->ordinal));
}

static cudaError_t set_device(const Device *device) {
    if (!device)
        return cudaErrorInvalidDevice;
    Thread *thread = this_thread();
    thread->ordinal = device->ordinal;
    thread->has_set_device = true;
    thread->has_left_context = false;
    return cudaSuccess;
}

cudaError_t cudaSetDevice(int ordinal) {
    return API_QUERY(set_device(cu2port_device_at(ordinal)));
}

// Every device reports the same capability, so the first matches as well as any.
cudaError_t cudaChooseDevice(int *ordinal, const struct cudaDeviceProp *wanted) {
    return API_QUERY(wanted ? ANSWER(ordinal, 0) : cudaErrorInvalidValue);
}

cudaError_t cudaSetDeviceFlags(unsigned int flags) {
    unsigned known = cudaDeviceScheduleMask | cudaDeviceMapHost | cudaDeviceLmemResizeToMax;
    return API_CALL(flags & ~known ? cudaErrorInvalidValue
                                   : (cu2port_current_device()->settings.flags = flags, cudaSuccess));
}

cudaError_t cudaGetDeviceFlags(unsigned int *flags) {
    return API_CALL(ANSWER(flags, cu2port_current_device()->settings.flags | cudaDeviceMapHost));
}

static cudaError_t set_limit(Device *device, enum cudaLimit limit, size_t value) {
    if ((unsigned)limit >= LIMIT_COUNT)
        return cudaErrorUnsupportedLimit;
    if (limit == cudaLimitPrintfFifoSize || limit == cudaLimitMallocHeapSize) {
        cu2port_device_wait(device);
        if (cu2port_context_has_used_heap(device))
            return cudaErrorInvalidValue;
        if (value > device->info.max_allocation_size)
            return cudaErrorMemoryAllocation;
        cu2port_context_discard(device);
    }
    device->settings.limits[limit] = value;
    return cudaSuccess;
}

cudaError_t cudaDeviceSetLimit(enum cudaLimit limit, size_t value) {
    return API_CALL(set_limit(cu2port_current_device(), limit, value));
}

cudaError_t cudaDeviceGetLimit(size_t *value, enum cudaLimit limit) {
    return API_CALL((unsigned)limit < LIMIT_COUNT
                        ? ANSWER(value, cu2port_current_device()->settings.limits[limit])
                        : cudaErrorUnsupportedLimit);
}

cudaError_t cudaDeviceSetCacheConfig(enum cudaFuncCache preference) {
    return API_CALL((cu2port_current_device()->settings.cache_preference = preference, cudaSuccess));
}

cudaError_t cudaDeviceGetCacheConfig(enum cudaFuncCache *preference) {
    return API_CALL(ANSWER(preference, cu2port_current_device()->settings.cache_preference));
}

cudaError_t cudaDeviceSetSharedMemConfig(enum cudaSharedMemConfig banks) {
    return API_CALL((cu2port_current_device()->settings.shared_banks = banks, cudaSuccess));
}

cudaError_t cudaDeviceGetSharedMemConfig(enum cudaSharedMemConfig *banks) {
    return API_CALL(ANSWER(banks, cu2port_current_device()->settings.shared_banks));
}

static cudaError_t synchronize(Device *device) {
    cudaError_t error = cu2port_capture_forbid(device);
    return error ? error : cu2port_device_wait(device);
}

cudaError_t cudaDeviceSynchronize(void) {
    return API_CLEANUP(synchronize(cu2port_current_device()));
}

// Only the driver's context and the built programs stay, and graphs, which belong to no device.
cudaError_t cu2port_device_reset(Device *device) {
    if (has_shut_down())
        return cudaSuccess;
    cu2port_captures_reset(device);
    cu2port_devices_wait(); // the others may be using this one's memory
    cu2port_executables_reset(device);
    cu2port_events_reset(device);
    cu2port_streams_reset(device);
    cu2port_references_reset(device);
    cu2port_textures_reset(device);
    cu2port_arrays_reset(device);
    cu2port_modules_reset(device);
    cu2port_context_discard(device);
    cu2port_memory_reset(device);
    cu2port_pools_reset(device);
    device->settings = cu2port_default_settings();
    device->fault = this_thread()->last_error = this_thread()->raised = cudaSuccess;
    return cudaSuccess;
}

cudaError_t cudaDeviceReset(void) {
    return API_QUERY(cu2port_device_reset(cu2port_current_device()));
}

static cudaError_t can_access_peer(int *can_access, int ordinal, int peer) {
    if (!cu2port_device_at(ordinal) || !cu2port_device_at(peer))
        return cudaErrorInvalidDevice;
    return ANSWER(can_access, ordinal != peer);
}

cudaError_t cudaDeviceCanAccessPeer(int *can_access, int ordinal, int peer) {
    return API_CALL(can_access_peer(can_access, ordinal, peer));
}

cudaError_t cudaDeviceGetP2PAttribute(int *value, enum cudaDeviceP2PAttr attribute, int ordinal, int peer) {
    cudaError_t error = cudaDeviceCanAccessPeer(value, ordinal, peer);
    if (!error && attribute != cudaDevP2PAttrAccessSupported)
        *value = 0;
    return error;
}

static cudaError_t set_peer_access(Device *device, int peer, bool is_enabled) {
    if (!cu2port_device_at(peer) || peer == device->ordinal)
        return cudaErrorInvalidDevice;
    if (((device->settings.enabled_peers & 1U << peer) != 0) == is_enabled)
        return is_enabled ? cudaErrorPeerAccessAlreadyEnabled : cudaErrorPeerAccessNotEnabled;
    device->settings.enabled_peers ^= 1U << peer;
    return cudaSuccess;
}

cudaError_t cudaDeviceEnablePeerAccess(int peer, unsigned int flags) {
    return API_CALL(flags ? cudaErrorInvalidValue : set_peer_access(cu2port_current_device(), peer, true));
}

cudaError_t cudaDeviceDisablePeerAccess(int peer) {
    return API_CALL(set_peer_access(cu2port_current_device(), peer, false));
}

cudaError_t cudaThreadSynchronize(void) {
    return cudaDeviceSynchronize();
}

cudaError_t cudaThreadExit(void) {
    return cudaDeviceReset();
}

cudaError_t cudaThreadSetLimit(enum cudaLimit limit, size_t value) {
    return cudaDeviceSetLimit(limit, value);
}

cudaError_t cudaThreadGetLimit(size_t *value, enum cudaLimit limit) {
    return cudaDeviceGetLimit(value, limit);
}

cudaError_t cudaThreadSetCacheConfig(enum cudaFuncCache preference) {
    return cudaDeviceSetCacheConfig(preference);
}
