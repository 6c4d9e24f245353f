// hipCUB, with the functions that count lanes working on warps of 32.
#ifndef CU2PORT_HIP_CUB_H
#define CU2PORT_HIP_CUB_H

#include "warp.h"

#include <hipcub/hipcub.hpp>

namespace hipcub {

__device__ inline unsigned cu2port_LaneId() {
    return cu2port_hip::lane();
}

__device__ inline unsigned cu2port_WarpId() {
    return ((threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x) / 32;
}

__device__ inline unsigned cu2port_LaneMaskLt() {
    return (1u << cu2port_LaneId()) - 1;
}

__device__ inline unsigned cu2port_LaneMaskLe() {
    return (2u << cu2port_LaneId()) - 1;
}

__device__ inline unsigned cu2port_LaneMaskGt() {
    return ~cu2port_LaneMaskLe();
}

__device__ inline unsigned cu2port_LaneMaskGe() {
    return ~cu2port_LaneMaskLt();
}

template <int Lanes> __host__ __device__ inline unsigned cu2port_WarpMask(unsigned warp) {
    return ~0u >> (32 - Lanes) << (Lanes < 32 && !(Lanes & (Lanes - 1)) ? warp * Lanes : 0);
}

__device__ inline int cu2port_WARP_ALL(int predicate, unsigned mask) {
    return cu2port_all_sync(mask, predicate);
}

__device__ inline int cu2port_WARP_ANY(int predicate, unsigned mask) {
    return cu2port_any_sync(mask, predicate);
}

__device__ inline int cu2port_WARP_BALLOT(int predicate, unsigned mask) {
    return (int)cu2port_ballot_sync(mask, predicate);
}

// hipCUB's ignore the first and the last lane.
template <int Lanes, class T>
__device__ inline T cu2port_ShuffleUp(T value, int distance, int first, unsigned mask) {
    int lane = cu2port_LaneId() % Lanes;
    return ShuffleIndex<Lanes>(value, lane - distance >= first ? lane - distance : lane, mask);
}

template <int Lanes, class T>
__device__ inline T cu2port_ShuffleDown(T value, int distance, int last, unsigned mask) {
    int lane = cu2port_LaneId() % Lanes;
    return ShuffleIndex<Lanes>(value, lane + distance <= last ? lane + distance : lane, mask);
}

__device__ inline int cu2port_warp_striped(int thread, int item, int count) {
    return thread / 32 * 32 * count + item * 32 + thread % 32;
}

template <class T, int Count, class Iterator>
__device__ inline void cu2port_LoadDirectWarpStriped(int thread, Iterator from, T (&items)[Count],
                                                     int valid = __INT_MAX__) {
    for (int i = 0; i < Count; i++)
        if (cu2port_warp_striped(thread, i, Count) < valid)
            items[i] = from[cu2port_warp_striped(thread, i, Count)];
}

template <class T, class Default, int Count, class Iterator>
__device__ inline void cu2port_LoadDirectWarpStriped(int thread, Iterator from, T (&items)[Count], int valid,
                                                     Default otherwise) {
    for (T &item : items)
        item = otherwise;
    cu2port_LoadDirectWarpStriped(thread, from, items, valid);
}

template <class T, int Count, class Iterator>
__device__ inline void cu2port_StoreDirectWarpStriped(int thread, Iterator to, T (&items)[Count],
                                                      int valid = __INT_MAX__) {
    for (int i = 0; i < Count; i++)
        if (cu2port_warp_striped(thread, i, Count) < valid)
            to[cu2port_warp_striped(thread, i, Count)] = items[i];
}

template <class T, int ThreadsX, int Count, bool Sliced = false, int ThreadsY = 1, int ThreadsZ = 1>
struct cu2port_BlockExchange : BlockExchange<T, ThreadsX, Count, Sliced, ThreadsY, ThreadsZ> {
    using BlockExchange<T, ThreadsX, Count, Sliced, ThreadsY, ThreadsZ>::BlockExchange;

    template <class Out> __device__ void BlockedToWarpStriped(const T (&in)[Count], Out (&out)[Count]) {
        exchange(in, out, true);
    }
    template <class Out> __device__ void WarpStripedToBlocked(const T (&in)[Count], Out (&out)[Count]) {
        exchange(in, out, false);
    }
    __device__ void BlockedToWarpStriped(T (&items)[Count]) {
        exchange(items, items, true);
    }
    __device__ void WarpStripedToBlocked(T (&items)[Count]) {
        exchange(items, items, false);
    }

  private:
    template <class Out>
    __device__ static void exchange(const T (&in)[Count], Out (&out)[Count], bool stripes) {
        const int threads = ThreadsX * ThreadsY * ThreadsZ, lanes = threads < 32 ? threads : 32,
                  lane = cu2port_LaneId();
        T moved[Count];
        for (int i = 0; i < Count; i++) {
            int place = stripes ? i * lanes + lane : lane * Count + i;
            for (int item = 0; item < Count; item++) {
                T offered = ShuffleIndex<32>(in[item], stripes ? place / Count : place % lanes, ~0u);
                if (item == (stripes ? place % Count : place / lanes))
                    moved[i] = offered;
            }
        }
        for (int i = 0; i < Count; i++)
            out[i] = moved[i];
    }
};

// With a width that is no power of two, hipCUB's changes the order of operands, and serves one warp of a
// wavefront's two.
template <class T, int Lanes> struct cu2port_first_lanes : WarpReduce<T, 32> {
    using WarpReduce<T, 32>::WarpReduce;

    __device__ T Sum(T value, int valid = Lanes) {
        return WarpReduce<T, 32>::Sum(value, valid);
    }
    template <class Operation> __device__ T Reduce(T value, Operation operation, int valid = Lanes) {
        return WarpReduce<T, 32>::Reduce(value, operation, valid);
    }
};

template <class T, int Lanes, int... Architecture>
using cu2port_WarpReduce =
    typename std::conditional<(Lanes & (Lanes - 1)) != 0, cu2port_first_lanes<T, Lanes>,
                              WarpReduce<T, Lanes>>::type;

// hipCUB transposes by wavefronts. Where a block is no whole number of those, it is transposed as one.
#define CU2PORT_HIP_TRANSFER(Class, NAME)                                                                    \
    template <class T, int ThreadsX, int Count, Class##Algorithm How = NAME##_DIRECT, int ThreadsY = 1,      \
              int ThreadsZ = 1, int... Architecture>                                                         \
    using cu2port_##Class =                                                                                  \
        Class<T, ThreadsX, Count,                                                                            \
              ThreadsX * ThreadsY * ThreadsZ % 64 &&                                                         \
                      (How == NAME##_WARP_TRANSPOSE || How == NAME##_WARP_TRANSPOSE_TIMESLICED)              \
                  ? NAME##_TRANSPOSE                                                                         \
                  : How,                                                                                     \
              ThreadsY, ThreadsZ>;

CU2PORT_HIP_TRANSFER(BlockLoad, BLOCK_LOAD)
CU2PORT_HIP_TRANSFER(BlockStore, BLOCK_STORE)

#undef CU2PORT_HIP_TRANSFER

} // namespace hipcub

#endif
