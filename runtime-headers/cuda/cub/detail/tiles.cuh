// CUB's operations on a tile, the items of all of a block's or a warp's threads: loads, stores, exchanges,
// sorts, comparisons of neighbours and histograms.
#ifndef CU2PORT_CUB_TILES_CUH
#define CU2PORT_CUB_TILES_CUH
#pragma GCC system_header

#include "../../cu2port/parallel/order.h"
#include "collectives.cuh"

namespace cub {
namespace detail {

// Which of the tile's items a thread holds. A stripe of one thread is CUB's blocked arrangement.
template <int Stripe, int Count> __device__ inline int tile_place(int thread, int item) {
    return thread / Stripe * Stripe * Count + item * Stripe + thread % Stripe;
}

template <int Stripe, class Input, class T, int Count>
__device__ inline void load_items(int thread, Input source, T (&items)[Count], int valid) {
    for (int i = 0; i < Count; i++)
        if (tile_place<Stripe, Count>(thread, i) < valid)
            items[i] = source[tile_place<Stripe, Count>(thread, i)];
}

template <int Stripe, class Input, class T, int Count, class Default>
__device__ inline void load_items(int thread, Input source, T (&items)[Count], int valid, Default missing) {
    for (int i = 0; i < Count; i++)
        items[i] = missing;
    load_items<Stripe>(thread, source, items, valid);
}

template <int Stripe, class Output, class T, int Count>
__device__ inline void store_items(int thread, Output target, T (&items)[Count], int valid) {
    for (int i = 0; i < Count; i++)
        if (tile_place<Stripe, Count>(thread, i) < valid)
            target[tile_place<Stripe, Count>(thread, i)] = items[i];
}

constexpr int all_items = __INT_MAX__;

// Shared memory may not hold a type with a constructor, so such a type's items are kept as bytes.
template <class T, int Count, bool = std::is_trivially_default_constructible<T>::value> struct tile_storage {
    T kept[Count];
    __device__ T *items() {
        return kept;
    }
};
template <class T, int Count> struct tile_storage<T, Count, false> {
    alignas(T) char bytes[Count * sizeof(T)];
    __device__ T *items() {
        return (T *)bytes;
    }
};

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

// The classes that pass a whole tile through their TempStorage, or through their own if they are given none.
#define CU2PORT_WITH_STORAGE(name, Team, ...)                                                                \
    typedef Team team;                                                                                       \
                                                                                                             \
  public:                                                                                                    \
    typedef __VA_ARGS__ TempStorage;                                                                         \
    __device__ name(TempStorage &given) : storage(&given) {}                                                 \
    __device__ name() {                                                                                      \
        __shared__ TempStorage own;                                                                          \
        storage = &own;                                                                                      \
    }                                                                                                        \
                                                                                                             \
  private:                                                                                                   \
    TempStorage *storage;                                                                                    \
                                                                                                             \
  public:

#define CU2PORT_EXCHANGE(name, from, to)                                                                     \
    template <class Result> __device__ void name(const T(&input)[Count], Result(&output)[Count]) {           \
        detail::store_items<from>(team::rank(), storage->items(), input, detail::all_items);                 \
        team::sync();                                                                                        \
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
    CU2PORT_WITH_STORAGE(BlockExchange, cu2port::block_team<threads>,
                         detail::tile_storage<T, threads * Count>)
    CU2PORT_EXCHANGE(BlockedToStriped, 1, threads)
    CU2PORT_EXCHANGE(StripedToBlocked, threads, 1)
    CU2PORT_EXCHANGE(BlockedToWarpStriped, 1, lanes)
    CU2PORT_EXCHANGE(WarpStripedToBlocked, lanes, 1)
    CU2PORT_SCATTER(ScatterToBlocked, 1, true)
    CU2PORT_SCATTER(ScatterToStriped, threads, true)
    CU2PORT_SCATTER(ScatterToStripedGuarded, threads, ranks[i] >= 0)
};

template <class T, int Count, int threads = 32, int Architecture = 0> class WarpExchange {
    CU2PORT_WITH_STORAGE(WarpExchange, cu2port::even_team<threads>, detail::tile_storage<T, threads * Count>)
    CU2PORT_EXCHANGE(BlockedToStriped, 1, threads)
    CU2PORT_EXCHANGE(StripedToBlocked, threads, 1)
    CU2PORT_SCATTER(ScatterToStriped, threads, true)
};

#undef CU2PORT_EXCHANGE
#undef CU2PORT_SCATTER

namespace detail {

template <class Key, class Value, int Count> union sort_storage {
    tile_storage<Key, Count> keys;
    tile_storage<Value, Count> values;
};

// A merge sort in which items stay with their threads, and only their places change. Those from `valid` on
// keep theirs.
template <class Team, class Key, int Count, class Less>
__device__ inline void rank_items(Key *shared, Key (&keys)[Count], int (&places)[Count], int valid,
                                  Less less) {
    for (int i = 0; i < Count; i++)
        places[i] = Team::rank() * Count + i;
    for (int width = 1; width < (int)Team::size() * Count; width *= 2) {
        for (int i = 0; i < Count; i++)
            shared[places[i]] = keys[i];
        Team::sync();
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
    CU2PORT_WITH_STORAGE(BlockRadixSort, cu2port::block_team<threads>,
                         detail::sort_storage<Key, Value, threads * Count>)
    CU2PORT_RADIX_SORT(Sort, false, 1)
    CU2PORT_RADIX_SORT(SortDescending, true, 1)
    CU2PORT_RADIX_SORT(SortBlockedToStriped, false, threads)
    CU2PORT_RADIX_SORT(SortDescendingBlockedToStriped, true, threads)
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
    CU2PORT_WITH_STORAGE(BlockMergeSort, cu2port::block_team<threads>,
                         detail::sort_storage<Key, Value, threads * Count>)
    CU2PORT_MERGE_SORT(Sort)
    CU2PORT_MERGE_SORT(StableSort)
};

template <class Key, int Count, int threads = 32, class Value = NullType, int Architecture = 0>
class WarpMergeSort {
    CU2PORT_WITH_STORAGE(WarpMergeSort, cu2port::even_team<threads>,
                         detail::sort_storage<Key, Value, threads * Count>)
    CU2PORT_MERGE_SORT(Sort)
    CU2PORT_MERGE_SORT(StableSort)
};

#undef CU2PORT_RADIX_SORT
#undef CU2PORT_MERGE_SORT
#undef CU2PORT_WITH_STORAGE

namespace detail {

// Each item's neighbour on one side. The item at that end of the tile gets `beyond`.
template <class Team, class T, int Count>
__device__ inline void items_before(T (&items)[Count], T (&before)[Count], T beyond) {
    T edge = cu2port::team_shuffle(Team(), items[Count - 1], Team::rank() ? Team::rank() - 1 : 0);
    for (int i = Count - 1; i > 0; i--)
        before[i] = items[i - 1];
    before[0] = Team::rank() ? edge : beyond;
}

template <class Team, class T, int Count>
__device__ inline void items_after(T (&items)[Count], T (&after)[Count], T beyond) {
    bool is_last = Team::rank() == Team::size() - 1;
    T edge = cu2port::team_shuffle(Team(), items[0], Team::rank() + !is_last);
    for (int i = 0; i < Count - 1; i++)
        after[i] = items[i + 1];
    after[Count - 1] = is_last ? beyond : edge;
}

// A flag's test may also take the second item's place in the tile.
template <class Test, class T>
__device__ inline auto apply_test(Test &test, T &a, T &b, int place) -> decltype((bool)test(a, b, place)) {
    return test(a, b, place);
}
template <class Test, class T> __device__ inline bool apply_test(Test &test, T &a, T &b, long) {
    return test(a, b);
}

} // namespace detail

template <class T, int DimX, CU2PORT_CUB_BLOCK_SHAPE> class BlockAdjacentDifference {
    CU2PORT_CUB_COLLECTIVE(BlockAdjacentDifference, cu2port::block_team<DimX * DimY * DimZ>)

    template <int Count, class Result, class Operation>
    __device__ void SubtractLeft(T (&input)[Count], Result (&output)[Count], Operation operation) {
        SubtractLeftPartialTile(input, output, operation, team::size() * Count);
    }
    template <int Count, class Result, class Operation>
    __device__ void SubtractLeft(T (&input)[Count], Result (&output)[Count], Operation operation,
                                 T before_tile) {
        SubtractLeftPartialTile(input, output, operation, team::size() * Count, before_tile);
    }
    template <int Count, class Result, class Operation>
    __device__ void SubtractLeftPartialTile(T (&input)[Count], Result (&output)[Count], Operation operation,
                                            int valid) {
        T before[Count];
        detail::items_before<team>(input, before, input[0]);
        subtract(input, before, output, operation, 1, valid);
    }
    template <int Count, class Result, class Operation>
    __device__ void SubtractLeftPartialTile(T (&input)[Count], Result (&output)[Count], Operation operation,
                                            int valid, T before_tile) {
        T before[Count];
        detail::items_before<team>(input, before, before_tile);
        subtract(input, before, output, operation, 0, valid);
    }
    template <int Count, class Result, class Operation>
    __device__ void SubtractRight(T (&input)[Count], Result (&output)[Count], Operation operation) {
        SubtractRightPartialTile(input, output, operation, team::size() * Count);
    }
    template <int Count, class Result, class Operation>
    __device__ void SubtractRight(T (&input)[Count], Result (&output)[Count], Operation operation,
                                  T after_tile) {
        T after[Count];
        detail::items_after<team>(input, after, after_tile);
        subtract(input, after, output, operation, 0, team::size() * Count);
    }
    template <int Count, class Result, class Operation>
    __device__ void SubtractRightPartialTile(T (&input)[Count], Result (&output)[Count], Operation operation,
                                             int valid) {
        T after[Count];
        detail::items_after<team>(input, after, input[0]);
        subtract(input, after, output, operation, 0, valid - 1);
    }

  private:
    // Items outside [begin, end) are copied.
    template <int Count, class Result, class Operation>
    __device__ static void subtract(T (&input)[Count], T (&neighbours)[Count], Result (&output)[Count],
                                    Operation &operation, int begin, int end) {
        for (int i = 0, place = team::rank() * Count; i < Count; i++, place++)
            output[i] =
                begin <= place && place < end ? (Result)operation(input[i], neighbours[i]) : (Result)input[i];
    }
};

template <class T, int DimX, CU2PORT_CUB_BLOCK_SHAPE> class BlockDiscontinuity {
    CU2PORT_CUB_COLLECTIVE(BlockDiscontinuity, cu2port::block_team<DimX * DimY * DimZ>)

    template <int Count, class Flag, class Test>
    __device__ void FlagHeads(Flag (&heads)[Count], T (&input)[Count], Test test) {
        flag_heads(heads, input, test, input[0], false);
    }
    template <int Count, class Flag, class Test>
    __device__ void FlagHeads(Flag (&heads)[Count], T (&input)[Count], Test test, T before_tile) {
        flag_heads(heads, input, test, before_tile, true);
    }
    template <int Count, class Flag, class Test>
    __device__ void FlagTails(Flag (&tails)[Count], T (&input)[Count], Test test) {
        flag_tails(tails, input, test, input[0], false);
    }
    template <int Count, class Flag, class Test>
    __device__ void FlagTails(Flag (&tails)[Count], T (&input)[Count], Test test, T after_tile) {
        flag_tails(tails, input, test, after_tile, true);
    }
    template <int Count, class Flag, class Test>
    __device__ void FlagHeadsAndTails(Flag (&heads)[Count], Flag (&tails)[Count], T (&input)[Count],
                                      Test test) {
        FlagHeads(heads, input, test);
        FlagTails(tails, input, test);
    }

  private:
    template <int Count, class Flag, class Test>
    __device__ static void flag_heads(Flag (&heads)[Count], T (&input)[Count], Test &test, T beyond,
                                      bool is_given) {
        T before[Count];
        detail::items_before<team>(input, before, beyond);
        for (int i = 0, place = team::rank() * Count; i < Count; i++, place++)
            heads[i] = (place == 0 && !is_given) || detail::apply_test(test, before[i], input[i], place);
    }
    template <int Count, class Flag, class Test>
    __device__ static void flag_tails(Flag (&tails)[Count], T (&input)[Count], Test &test, T beyond,
                                      bool is_given) {
        T after[Count];
        detail::items_after<team>(input, after, beyond);
        for (int i = 0, next = team::rank() * Count + 1; i < Count; i++, next++)
            tails[i] = (next == (int)team::size() * Count && !is_given) ||
                       detail::apply_test(test, input[i], after[i], next);
    }
};

template <class T, int DimX, CU2PORT_CUB_BLOCK_SHAPE> class BlockShuffle {
    CU2PORT_CUB_COLLECTIVE(BlockShuffle, cu2port::block_team<DimX * DimY * DimZ>)

    __device__ void Offset(T input, T &output, int distance = 1) {
        unsigned source = team::rank() + distance;
        T found = cu2port::team_shuffle(team(), input, source < team::size() ? source : 0);
        if (source < team::size())
            output = found;
    }
    __device__ void Rotate(T input, T &output, unsigned distance = 1) {
        output = cu2port::team_shuffle(team(), input, (team::rank() + distance) % team::size());
    }
    template <int Count> __device__ void Up(T (&input)[Count], T (&before)[Count]) {
        detail::items_before<team>(input, before, before[0]);
    }
    template <int Count> __device__ void Down(T (&input)[Count], T (&after)[Count]) {
        detail::items_after<team>(input, after, after[Count - 1]);
    }
};

enum BlockHistogramAlgorithm { BLOCK_HISTO_SORT, BLOCK_HISTO_ATOMIC };

template <class T, int DimX, int Count, int Bins, BlockHistogramAlgorithm = BLOCK_HISTO_SORT,
          CU2PORT_CUB_BLOCK_SHAPE>
class BlockHistogram {
    CU2PORT_CUB_COLLECTIVE(BlockHistogram, cu2port::block_team<DimX * DimY * DimZ>)

    template <class Counter> __device__ void InitHistogram(Counter *bins) {
        for (unsigned bin = team::rank(); bin < Bins; bin += team::size())
            bins[bin] = 0;
    }
    template <class Counter> __device__ void Composite(T (&items)[Count], Counter *bins) {
        team::sync();
        for (int i = 0; i < Count; i++)
            atomicAdd(bins + items[i], 1);
        team::sync();
    }
    template <class Counter> __device__ void Histogram(T (&items)[Count], Counter *bins) {
        InitHistogram(bins);
        Composite(items, bins);
    }
};

} // namespace cub

#endif
