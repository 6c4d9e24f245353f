// What CUB offers one thread: its place in the warp, votes, bit fields, and folds and searches of its own
// items.
#ifndef CU2PORT_CUB_THREADS_CUH
#define CU2PORT_CUB_THREADS_CUH
#pragma GCC system_header

#include "../../cu2port/device/teams.h"
#include "basics.cuh"

namespace cub {

__device__ inline unsigned LaneId() {
    return cu2port::lane_id();
}
__device__ inline unsigned WarpId() {
    return cu2port::thread_rank() / CU2PORT_WARP_SIZE;
}
__device__ inline unsigned LaneMaskLt() {
    return (1u << LaneId()) - 1;
}
__device__ inline unsigned LaneMaskLe() {
    return (2u << LaneId()) - 1;
}
__device__ inline unsigned LaneMaskGt() {
    return ~LaneMaskLe();
}
__device__ inline unsigned LaneMaskGe() {
    return ~LaneMaskLt();
}
__device__ inline void CTA_SYNC() {
    __syncthreads();
}
__device__ inline void WARP_SYNC(unsigned mask) {
    __syncwarp(mask);
}

template <CacheLoadModifier Modifier, class Iterator>
__device__ inline detail::value_of<Iterator> ThreadLoad(Iterator place) {
    if (Modifier == LOAD_CG || Modifier == LOAD_CV || Modifier == LOAD_VOLATILE)
        __threadfence(); // a loop may poll with these
    return *place;
}
template <CacheStoreModifier Modifier, class Iterator, class T>
__device__ inline void ThreadStore(Iterator place, T value) {
    *place = value;
}

__device__ inline int RowMajorTid(int x_size, int y_size, int z_size) {
    return (z_size == 1 ? 0 : threadIdx.z * x_size * y_size) + (y_size == 1 ? 0 : threadIdx.y * x_size) +
           threadIdx.x;
}
template <int Lanes, int Architecture = 0> CU2PORT_BOTH unsigned WarpMask(unsigned part) {
    return ~0u >> (32 - Lanes) << (PowerOfTwo<Lanes>::VALUE && Lanes < 32 ? part * Lanes : 0);
}
__device__ inline int WARP_ALL(int holds, unsigned mask) {
    return __all_sync(mask, holds);
}
__device__ inline int WARP_ANY(int holds, unsigned mask) {
    return __any_sync(mask, holds);
}
__device__ inline int WARP_BALLOT(int holds, unsigned mask) {
    return __ballot_sync(mask, holds);
}

template <class Bits> __device__ inline unsigned BFE(Bits bits, unsigned start, unsigned count) {
    return start >= 8 * sizeof(Bits) ? 0
                                     : (unsigned)(bits >> start) & (count >= 32 ? ~0u : (1u << count) - 1);
}

template <class T> __device__ inline void Swap(T &a, T &b) {
    thrust::swap(a, b);
}

template <class T, int Count, class Operation>
__device__ inline T ThreadReduce(const T (&items)[Count], Operation operation) {
    T total = items[0];
#pragma unroll
    for (int i = 1; i < Count; i++) {
        T next = items[i];
        total = operation(total, next);
    }
    return total;
}

namespace internal {
using cub::ThreadReduce;
}

template <class Input, class Offset, class T>
__device__ inline Offset LowerBound(Input sorted, Offset count, T value) {
    return (Offset)detail::engine::lower_place(sorted, 0, count, value, cu2port::functors::less<>());
}
template <class Input, class Offset, class T>
__device__ inline Offset UpperBound(Input sorted, Offset count, T value) {
    return (Offset)detail::engine::upper_place(sorted, 0, count, value, cu2port::functors::less<>());
}

} // namespace cub

#endif
