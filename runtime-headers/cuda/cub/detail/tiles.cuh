// CUB's operations on a tile, the items of all of a block's or a warp's threads: loads, stores, exchanges
// and histograms.
#ifndef CU2PORT_CUB_TILES_CUH
#define CU2PORT_CUB_TILES_CUH
#pragma GCC system_header

#include "collectives.cuh"

namespace cub {
namespace detail {

// Which of the tile's items a thread holds. A stripe of one thread is CUB's blocked arrangement.
template <int Stripe, int Count> __device__ inline int tile_place(int thread, int item) {
    return thread / Stripe * Stripe * Count + item * Stripe + thread % Stripe;
}

template <int Stripe, class Input, class T, int Count>
__device__ inline void load_items(int thread, Input source, T (&items)[Count], int valid) {
#pragma unroll
    for (int i = 0; i < Count; i++)
        if (tile_place<Stripe, Count>(thread, i) < valid)
            items[i] = source[tile_place<Stripe, Count>(thread, i)];
}

template <int Stripe, class Input, class T, int Count, class Default>
__device__ inline void load_items(int thread, Input source, T (&items)[Count], int valid, Default missing) {
#pragma unroll
    for (int i = 0; i < Count; i++)
        items[i] = missing;
    load_items<Stripe>(thread, source, items, valid);
}

template <int Stripe, class Output, class T, int Count>
__device__ inline void store_items(int thread, Output target, T (&items)[Count], int valid) {
#pragma unroll
    for (int i = 0; i < Count; i++)
        if (tile_place<Stripe, Count>(thread, i) < valid)
            target[tile_place<Stripe, Count>(thread, i)] = items[i];
}

constexpr int all_items = __INT_MAX__;

} // namespace detail

#define CU2PORT_DIRECT(suffix, stripe, ...)                                                                  \
    template <__VA_ARGS__ class Input, class T, int Count>                                                   \
    __device__ inline void LoadDirect##suffix(int thread, Input source, T(&items)[Count],                    \
                                              int valid = detail::all_items) {                               \
        detail::load_items<stripe>(thread, source, items, valid);                                            \
    }                                                                                                        \
    template <__VA_ARGS__ class Input, class T, int Count, class Default>                                    \
    __device__ inline void LoadDirect##suffix(int thread, Input source, T(&items)[Count], int valid,         \
                                              Default missing) {                                             \
        detail::load_items<stripe>(thread, source, items, valid, missing);                                   \
    }                                                                                                        \
    template <__VA_ARGS__ class Output, class T, int Count>                                                  \
    __device__ inline void StoreDirect##suffix(int thread, Output target, T(&items)[Count],                  \
                                               int valid = detail::all_items) {                              \
        detail::store_items<stripe>(thread, target, items, valid);                                           \
    }
CU2PORT_DIRECT(Blocked, 1, )
CU2PORT_DIRECT(BlockedVectorized, 1, )
CU2PORT_DIRECT(WarpStriped, 32, )
CU2PORT_DIRECT(Striped, Threads, int Threads, )
#undef CU2PORT_DIRECT

// The algorithms that transpose end with the blocked arrangement, which is read directly here.
enum BlockLoadAlgorithm {
    BLOCK_LOAD_DIRECT,
    BLOCK_LOAD_STRIPED,
    BLOCK_LOAD_VECTORIZE,
    BLOCK_LOAD_TRANSPOSE,
    BLOCK_LOAD_WARP_TRANSPOSE,
    BLOCK_LOAD_WARP_TRANSPOSE_TIMESLICED
};
enum BlockStoreAlgorithm {
    BLOCK_STORE_DIRECT,
    BLOCK_STORE_STRIPED,
    BLOCK_STORE_VECTORIZE,
    BLOCK_STORE_TRANSPOSE,
    BLOCK_STORE_WARP_TRANSPOSE,
    BLOCK_STORE_WARP_TRANSPOSE_TIMESLICED
};
enum WarpLoadAlgorithm { WARP_LOAD_DIRECT, WARP_LOAD_STRIPED, WARP_LOAD_VECTORIZE, WARP_LOAD_TRANSPOSE };
enum WarpStoreAlgorithm { WARP_STORE_DIRECT, WARP_STORE_STRIPED, WARP_STORE_VECTORIZE, WARP_STORE_TRANSPOSE };

#define CU2PORT_LOADS(is_striped)                                                                            \
    static constexpr int stripe = is_striped ? threads : 1;                                                  \
    template <class Input>                                                                                   \
    __device__ void Load(Input source, T(&items)[Count], int valid = detail::all_items) {                    \
        detail::load_items<stripe>(team::rank(), source, items, valid);                                      \
    }                                                                                                        \
    template <class Input, class Default>                                                                    \
    __device__ void Load(Input source, T(&items)[Count], int valid, Default missing) {                       \
        detail::load_items<stripe>(team::rank(), source, items, valid, missing);                             \
    }
#define CU2PORT_STORES(is_striped)                                                                           \
    template <class Output>                                                                                  \
    __device__ void Store(Output target, T(&items)[Count], int valid = detail::all_items) {                  \
        detail::store_items<(is_striped ? threads : 1)>(team::rank(), target, items, valid);                 \
    }

template <class T, int DimX, int Count, BlockLoadAlgorithm Algorithm = BLOCK_LOAD_DIRECT,
          CU2PORT_CUB_BLOCK_SHAPE>
class BlockLoad {
    static constexpr int threads = DimX * DimY * DimZ;
    CU2PORT_CUB_COLLECTIVE(BlockLoad, cu2port::block_team<threads>)
    CU2PORT_LOADS(Algorithm == BLOCK_LOAD_STRIPED)
};

template <class T, int DimX, int Count, BlockStoreAlgorithm Algorithm = BLOCK_STORE_DIRECT,
          CU2PORT_CUB_BLOCK_SHAPE>
class BlockStore {
    static constexpr int threads = DimX * DimY * DimZ;
    CU2PORT_CUB_COLLECTIVE(BlockStore, cu2port::block_team<threads>)
    CU2PORT_STORES(Algorithm == BLOCK_STORE_STRIPED)
};

template <class T, int Count, WarpLoadAlgorithm Algorithm = WARP_LOAD_DIRECT, int threads = 32,
          int Architecture = 0>
class WarpLoad {
    CU2PORT_CUB_COLLECTIVE(WarpLoad, cu2port::even_team<threads>)
    CU2PORT_LOADS(Algorithm == WARP_LOAD_STRIPED)
};

template <class T, int Count, WarpStoreAlgorithm Algorithm = WARP_STORE_DIRECT, int threads = 32,
          int Architecture = 0>
class WarpStore {
    CU2PORT_CUB_COLLECTIVE(WarpStore, cu2port::even_team<threads>)
    CU2PORT_STORES(Algorithm == WARP_STORE_STRIPED)
};

#undef CU2PORT_LOADS
#undef CU2PORT_STORES

#define CU2PORT_EXCHANGE(name, from, to, among)                                                              \
    template <class Result> __device__ void name(const T(&input)[Count], Result(&output)[Count]) {           \
        detail::store_items<from>(team::rank(), storage->items(), input, detail::all_items);                 \
        among.sync();                                                                                        \
        detail::load_items<to>(team::rank(), storage->items(), output, detail::all_items);                   \
    }                                                                                                        \
    __device__ void name(T(&items)[Count]) {                                                                 \
        name(items, items);                                                                                  \
    }
#define CU2PORT_SCATTER(name, to, condition)                                                                 \
    template <class Result, class Rank>                                                                      \
    __device__ void name(const T(&input)[Count], Result(&output)[Count], Rank(&ranks)[Count]) {              \
        for (int i = 0; i < Count; i++)                                                                      \
            if (condition)                                                                                   \
                storage->items()[ranks[i]] = input[i];                                                       \
        team::sync();                                                                                        \
        detail::load_items<to>(team::rank(), storage->items(), output, detail::all_items);                   \
    }                                                                                                        \
    template <class Rank> __device__ void name(T(&items)[Count], Rank(&ranks)[Count]) {                      \
        name(items, items, ranks);                                                                           \
    }

template <class T, int DimX, int Count, bool TimeSliced = false, CU2PORT_CUB_BLOCK_SHAPE>
class BlockExchange {
    static constexpr int threads = DimX * DimY * DimZ, lanes = threads < 32 ? threads : 32;
    CU2PORT_CUB_WITH_STORAGE(BlockExchange, cu2port::block_team<threads>,
                             cu2port::shared_items<T, threads * Count>)
    CU2PORT_EXCHANGE(BlockedToStriped, 1, threads, team())
    CU2PORT_EXCHANGE(StripedToBlocked, threads, 1, team())
    CU2PORT_EXCHANGE(BlockedToWarpStriped, 1, lanes, team::warp())
    CU2PORT_EXCHANGE(WarpStripedToBlocked, lanes, 1, team::warp())
    CU2PORT_SCATTER(ScatterToBlocked, 1, true)
    CU2PORT_SCATTER(ScatterToStriped, threads, true)
    CU2PORT_SCATTER(ScatterToStripedGuarded, threads, ranks[i] >= 0)

    template <class Result, class Rank, class Flag>
    __device__ void ScatterToStripedFlagged(const T (&input)[Count], Result (&output)[Count],
                                            Rank (&ranks)[Count], Flag (&is_valid)[Count]) {
        int kept[Count];
#pragma unroll
        for (int i = 0; i < Count; i++)
            kept[i] = is_valid[i] ? (int)ranks[i] : -1;
        ScatterToStripedGuarded(input, output, kept);
    }
};

enum WarpExchangeAlgorithm { WARP_EXCHANGE_SMEM, WARP_EXCHANGE_SHUFFLE };

template <class T, int Count, int threads = 32, int Architecture = 0,
          WarpExchangeAlgorithm = WARP_EXCHANGE_SMEM>
class WarpExchange {
    CU2PORT_CUB_WITH_STORAGE(WarpExchange, cu2port::even_team<threads>,
                             cu2port::shared_items<T, threads * Count>)
    CU2PORT_EXCHANGE(BlockedToStriped, 1, threads, team())
    CU2PORT_EXCHANGE(StripedToBlocked, threads, 1, team())
    CU2PORT_SCATTER(ScatterToStriped, threads, true)
};

#undef CU2PORT_EXCHANGE
#undef CU2PORT_SCATTER

enum BlockHistogramAlgorithm { BLOCK_HISTO_SORT, BLOCK_HISTO_ATOMIC };

template <class T, int DimX, int Count, int Bins, BlockHistogramAlgorithm Algorithm = BLOCK_HISTO_SORT,
          CU2PORT_CUB_BLOCK_SHAPE>
class BlockHistogram {
    CU2PORT_CUB_COLLECTIVE(BlockHistogram, cu2port::block_team<DimX * DimY * DimZ>)

    template <class Counter> __device__ void InitHistogram(Counter *bins) {
        for (unsigned bin = team::rank(); bin < Bins; bin += team::size())
            bins[bin] = 0;
    }
    // NVIDIA's sorting form has barriers within it, and its documented use relies on them.
    template <class Counter> __device__ void Composite(T (&items)[Count], Counter *bins) {
        if constexpr (Algorithm == BLOCK_HISTO_SORT)
            team::sync();
#pragma unroll
        for (int i = 0; i < Count; i++)
            atomicAdd(bins + items[i], 1);
        if constexpr (Algorithm == BLOCK_HISTO_SORT)
            team::sync();
    }
    template <class Counter> __device__ void Histogram(T (&items)[Count], Counter *bins) {
        InitHistogram(bins);
        if constexpr (Algorithm == BLOCK_HISTO_ATOMIC)
            team::sync();
        Composite(items, bins);
    }
};

} // namespace cub

#endif
