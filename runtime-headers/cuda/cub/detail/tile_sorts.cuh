// CUB's sorts and ranks of a block's or a warp's items.
#ifndef CU2PORT_CUB_TILE_SORTS_CUH
#define CU2PORT_CUB_TILE_SORTS_CUH
#pragma GCC system_header

#include "tiles.cuh"

namespace cub {
namespace detail {

template <class Key, class Value, int Count> union sort_storage {
    cu2port::shared_items<Key, Count> keys;
    cu2port::shared_items<Value, Count> values;
};

// A merge sort in which items stay with their threads, and only their places change. Those from `valid` on
// keep theirs.
template <class Team, class Key, int Count, class Less>
__device__ inline void rank_items(Key *shared, Key (&keys)[Count], int (&places)[Count], int valid,
                                  Less less) {
#pragma unroll
    for (int i = 0; i < Count; i++)
        places[i] = Team::rank() * Count + i;
    for (int width = 1; width < (int)Team::size() * Count; width *= 2) {
#pragma unroll
        for (int i = 0; i < Count; i++)
            shared[places[i]] = keys[i];
        Team::sync();
#pragma unroll
        for (int i = 0; i < Count; i++) {
            int other = (places[i] ^ width) & -width, end = other + width < valid ? other + width : valid;
            if (places[i] >= valid || other >= valid)
                continue;
            if (places[i] & width)
                places[i] += (int)engine::upper_place(shared, other, end, keys[i], less) - other - width;
            else
                places[i] += (int)engine::lower_place(shared, other, end, keys[i], less) - other;
        }
        Team::sync();
    }
}

template <class Team, int Stripe, class T, int Count>
__device__ inline void move_items(T *shared, T (&items)[Count], int (&places)[Count]) {
#pragma unroll
    for (int i = 0; i < Count; i++)
        shared[places[i]] = items[i];
    Team::sync();
    load_items<Stripe>(Team::rank(), shared, items, all_items);
    Team::sync();
}

template <class Team, int Stripe, class Storage, class Key, int Count, class Less>
__device__ inline void sort_items(Storage *storage, Key (&keys)[Count], Less less, int valid) {
    int places[Count];
    rank_items<Team>(storage->keys.items(), keys, places, valid, less);
    move_items<Team, Stripe>(storage->keys.items(), keys, places);
}

template <class Team, int Stripe, class Storage, class Key, class Value, int Count, class Less>
__device__ inline void sort_items(Storage *storage, Key (&keys)[Count], Value (&values)[Count], Less less,
                                  int valid) {
    int places[Count];
    rank_items<Team>(storage->keys.items(), keys, places, valid, less);
    move_items<Team, Stripe>(storage->keys.items(), keys, places);
    move_items<Team, Stripe>(storage->values.items(), values, places);
}

} // namespace detail

#define CU2PORT_RADIX_SORT(name, descending, stripe)                                                         \
    __device__ void name(Key(&keys)[Count], int begin_bit = 0, int end_bit = 8 * sizeof(Key)) {              \
        detail::sort_items<team, stripe>(                                                                    \
            storage, keys, detail::radix_order<Key, descending>{begin_bit, end_bit}, threads * Count);       \
    }                                                                                                        \
    __device__ void name(Key(&keys)[Count], Value(&values)[Count], int begin_bit = 0,                        \
                         int end_bit = 8 * sizeof(Key)) {                                                    \
        detail::sort_items<team, stripe>(storage, keys, values,                                              \
                                         detail::radix_order<Key, descending>{begin_bit, end_bit},           \
                                         threads * Count);                                                   \
    }

template <class Key, int DimX, int Count, class Value = NullType, int RadixBits = 4, bool Memoize = true,
          BlockScanAlgorithm = BLOCK_SCAN_WARP_SCANS, int BankSize = 0, CU2PORT_CUB_BLOCK_SHAPE>
class BlockRadixSort {
    static constexpr int threads = DimX * DimY * DimZ;
    CU2PORT_CUB_WITH_STORAGE(BlockRadixSort, cu2port::block_team<threads>,
                             detail::sort_storage<Key, Value, threads * Count>)
    CU2PORT_RADIX_SORT(Sort, false, 1)
    CU2PORT_RADIX_SORT(SortDescending, true, 1)
    CU2PORT_RADIX_SORT(SortBlockedToStriped, false, threads)
    CU2PORT_RADIX_SORT(SortDescendingBlockedToStriped, true, threads)
};

template <class Key> struct BFEDigitExtractor {
    unsigned start, count;

    __device__ explicit BFEDigitExtractor(unsigned first = 0, unsigned bits = 0)
        : start(first), count(bits) {}
    __device__ unsigned Digit(typename Traits<Key>::UnsignedBits bits) const {
        typedef cu2port::parallel::rising_bits<Key> Rising;
        if (!std::is_integral<Key>::value &&
            bits == Rising::from_stored(Rising::sign)) // both zeros are one key
            bits = Rising::from_stored(0);
        return BFE(bits, start, count);
    }
};
template <class Key> using ShiftDigitExtractor = BFEDigitExtractor<Key>;

namespace detail {
template <bool Descending> struct digit_order {
    __device__ bool operator()(unsigned a, unsigned b) const {
        return Descending ? b < a : a < b;
    }
};
} // namespace detail

template <int DimX, int RadixBits, bool Descending, bool Memoize = true,
          BlockScanAlgorithm = BLOCK_SCAN_WARP_SCANS, int BankSize = 0, CU2PORT_CUB_BLOCK_SHAPE>
class BlockRadixRank {
    CU2PORT_CUB_COLLECTIVE(BlockRadixRank, cu2port::block_team<DimX * DimY * DimZ>)

    // The count of items is known only here, so the tile cannot lie in the TempStorage.
    template <class Bits, int Count, class Extractor>
    __device__ void RankKeys(Bits (&keys)[Count], int (&ranks)[Count], Extractor extractor) {
        __shared__ unsigned shared[DimX * DimY * DimZ * Count];
        unsigned digits[Count];
#pragma unroll
        for (int i = 0; i < Count; i++)
            digits[i] = extractor.Digit(keys[i]);
        detail::rank_items<team>(shared, digits, ranks, team::size() * Count,
                                 detail::digit_order<Descending>());
    }
};

#define CU2PORT_MERGE_SORT(name)                                                                             \
    template <class Less>                                                                                    \
    __device__ void name(Key(&keys)[Count], Less less, int valid = threads * Count, Key = Key()) {           \
        detail::sort_items<team, 1>(storage, keys, less, valid);                                             \
    }                                                                                                        \
    template <class Less>                                                                                    \
    __device__ void name(Key(&keys)[Count], Value(&values)[Count], Less less, int valid = threads * Count,   \
                         Key = Key()) {                                                                      \
        detail::sort_items<team, 1>(storage, keys, values, less, valid);                                     \
    }

template <class Key, int DimX, int Count, class Value = NullType, int DimY = 1, int DimZ = 1>
class BlockMergeSort {
    static constexpr int threads = DimX * DimY * DimZ;
    CU2PORT_CUB_WITH_STORAGE(BlockMergeSort, cu2port::block_team<threads>,
                             detail::sort_storage<Key, Value, threads * Count>)
    CU2PORT_MERGE_SORT(Sort)
    CU2PORT_MERGE_SORT(StableSort)
};

template <class Key, int Count, int threads = 32, class Value = NullType, int Architecture = 0>
class WarpMergeSort {
    CU2PORT_CUB_WITH_STORAGE(WarpMergeSort, cu2port::even_team<threads>,
                             detail::sort_storage<Key, Value, threads * Count>)
    CU2PORT_MERGE_SORT(Sort)
    CU2PORT_MERGE_SORT(StableSort)
};

#undef CU2PORT_RADIX_SORT
#undef CU2PORT_MERGE_SORT

} // namespace cub

#endif
