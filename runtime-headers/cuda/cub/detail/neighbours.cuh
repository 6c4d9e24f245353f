// CUB's block classes that set each item of a tile beside its neighbour.
#ifndef CU2PORT_CUB_NEIGHBOURS_CUH
#define CU2PORT_CUB_NEIGHBOURS_CUH
#pragma GCC system_header

#include "collectives.cuh"

namespace cub {
namespace detail {

// Each thread's first and last item, for the threads beside it.
template <class T, int Threads> struct tile_edges {
    cu2port::shared_items<T, Threads> firsts, lasts;
};

// Each item's neighbour on one side, once the threads' edges are in shared memory. The item at that end of
// the tile gets `beyond`.
template <class Team, class T, int Count>
__device__ inline void read_before(T *lasts, T (&items)[Count], T (&before)[Count], T beyond) {
#pragma unroll
    for (int i = Count - 1; i > 0; i--)
        before[i] = items[i - 1];
    if (Team::rank() > 0)
        beyond = lasts[Team::rank() - 1];
    before[0] = beyond;
}

template <class Team, class T, int Count>
__device__ inline void read_after(T *firsts, T (&items)[Count], T (&after)[Count], T beyond) {
#pragma unroll
    for (int i = 0; i < Count - 1; i++)
        after[i] = items[i + 1];
    if (Team::rank() < Team::size() - 1)
        beyond = firsts[Team::rank() + 1];
    after[Count - 1] = beyond;
}

template <class Team, class T> __device__ inline void publish(T *shared, T own) {
    shared[Team::rank()] = own;
    Team::sync();
}

template <class Team, class T, int Count>
__device__ inline void items_before(T *lasts, T (&items)[Count], T (&before)[Count], T beyond) {
    publish<Team>(lasts, items[Count - 1]);
    read_before<Team>(lasts, items, before, beyond);
}

template <class Team, class T, int Count>
__device__ inline void items_after(T *firsts, T (&items)[Count], T (&after)[Count], T beyond) {
    publish<Team>(firsts, items[0]);
    read_after<Team>(firsts, items, after, beyond);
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
    static constexpr int threads = DimX * DimY * DimZ;
    CU2PORT_CUB_WITH_STORAGE(BlockAdjacentDifference, cu2port::block_team<threads>,
                             detail::tile_edges<T, threads>)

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
        detail::items_before<team>(storage->lasts.items(), input, before, input[0]);
        subtract(input, before, output, operation, 1, valid);
    }
    template <int Count, class Result, class Operation>
    __device__ void SubtractLeftPartialTile(T (&input)[Count], Result (&output)[Count], Operation operation,
                                            int valid, T before_tile) {
        T before[Count];
        detail::items_before<team>(storage->lasts.items(), input, before, before_tile);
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
        detail::items_after<team>(storage->firsts.items(), input, after, after_tile);
        subtract(input, after, output, operation, 0, team::size() * Count);
    }
    template <int Count, class Result, class Operation>
    __device__ void SubtractRightPartialTile(T (&input)[Count], Result (&output)[Count], Operation operation,
                                             int valid) {
        T after[Count];
        detail::items_after<team>(storage->firsts.items(), input, after, input[0]);
        subtract(input, after, output, operation, 0, valid - 1);
    }

  private:
    // Items outside [begin, end) are copied.
    template <int Count, class Result, class Operation>
    __device__ static void subtract(T (&input)[Count], T (&neighbours)[Count], Result (&output)[Count],
                                    Operation &operation, int begin, int end) {
#pragma unroll
        for (int i = 0, place = team::rank() * Count; i < Count; i++, place++)
            output[i] =
                begin <= place && place < end ? (Result)operation(input[i], neighbours[i]) : (Result)input[i];
    }
};

template <class T, int DimX, CU2PORT_CUB_BLOCK_SHAPE> class BlockDiscontinuity {
    static constexpr int threads = DimX * DimY * DimZ;
    CU2PORT_CUB_WITH_STORAGE(BlockDiscontinuity, cu2port::block_team<threads>, detail::tile_edges<T, threads>)

    template <int Count, class Flag, class Test>
    __device__ void FlagHeads(Flag (&heads)[Count], T (&input)[Count], Test test) {
        detail::publish<team>(storage->lasts.items(), input[Count - 1]);
        flag_heads(heads, input, test, input[0], false);
    }
    template <int Count, class Flag, class Test>
    __device__ void FlagHeads(Flag (&heads)[Count], T (&input)[Count], Test test, T before_tile) {
        detail::publish<team>(storage->lasts.items(), input[Count - 1]);
        flag_heads(heads, input, test, before_tile, true);
    }
    template <int Count, class Flag, class Test>
    __device__ void FlagTails(Flag (&tails)[Count], T (&input)[Count], Test test) {
        detail::publish<team>(storage->firsts.items(), input[0]);
        flag_tails(tails, input, test, input[0], false);
    }
    template <int Count, class Flag, class Test>
    __device__ void FlagTails(Flag (&tails)[Count], T (&input)[Count], Test test, T after_tile) {
        detail::publish<team>(storage->firsts.items(), input[0]);
        flag_tails(tails, input, test, after_tile, true);
    }
    template <int Count, class Flag, class Test>
    __device__ void FlagHeadsAndTails(Flag (&heads)[Count], Flag (&tails)[Count], T (&input)[Count],
                                      Test test) {
        publish_both(input);
        flag_heads(heads, input, test, input[0], false);
        flag_tails(tails, input, test, input[0], false);
    }
    template <int Count, class Flag, class Test>
    __device__ void FlagHeadsAndTails(Flag (&heads)[Count], T before_tile, Flag (&tails)[Count],
                                      T (&input)[Count], Test test) {
        publish_both(input);
        flag_heads(heads, input, test, before_tile, true);
        flag_tails(tails, input, test, input[0], false);
    }
    template <int Count, class Flag, class Test>
    __device__ void FlagHeadsAndTails(Flag (&heads)[Count], Flag (&tails)[Count], T after_tile,
                                      T (&input)[Count], Test test) {
        publish_both(input);
        flag_heads(heads, input, test, input[0], false);
        flag_tails(tails, input, test, after_tile, true);
    }
    template <int Count, class Flag, class Test>
    __device__ void FlagHeadsAndTails(Flag (&heads)[Count], T before_tile, Flag (&tails)[Count], T after_tile,
                                      T (&input)[Count], Test test) {
        publish_both(input);
        flag_heads(heads, input, test, before_tile, true);
        flag_tails(tails, input, test, after_tile, true);
    }

  private:
    template <int Count> __device__ void publish_both(T (&input)[Count]) {
        storage->firsts.items()[team::rank()] = input[0];
        detail::publish<team>(storage->lasts.items(), input[Count - 1]);
    }
    template <int Count, class Flag, class Test>
    __device__ void flag_heads(Flag (&heads)[Count], T (&input)[Count], Test &test, T beyond, bool is_given) {
        T before[Count];
        detail::read_before<team>(storage->lasts.items(), input, before, beyond);
#pragma unroll
        for (int i = 0, place = team::rank() * Count; i < Count; i++, place++)
            heads[i] = (place == 0 && !is_given) || detail::apply_test(test, before[i], input[i], place);
    }
    template <int Count, class Flag, class Test>
    __device__ void flag_tails(Flag (&tails)[Count], T (&input)[Count], Test &test, T beyond, bool is_given) {
        T after[Count];
        detail::read_after<team>(storage->firsts.items(), input, after, beyond);
#pragma unroll
        for (int i = 0, next = team::rank() * Count + 1; i < Count; i++, next++)
            tails[i] = (next == (int)team::size() * Count && !is_given) ||
                       detail::apply_test(test, input[i], after[i], next);
    }
};

template <class T, int DimX, CU2PORT_CUB_BLOCK_SHAPE> class BlockShuffle {
    static constexpr int threads = DimX * DimY * DimZ;
    CU2PORT_CUB_WITH_STORAGE(BlockShuffle, cu2port::block_team<threads>, cu2port::shared_items<T, threads>)

    __device__ void Offset(T input, T &output, int distance = 1) {
        unsigned source = team::rank() + distance;
        detail::publish<team>(storage->items(), input);
        if (source < team::size())
            output = storage->items()[source];
    }
    __device__ void Rotate(T input, T &output, unsigned distance = 1) {
        detail::publish<team>(storage->items(), input);
        output = storage->items()[(team::rank() + distance) % team::size()];
    }
    template <int Count> __device__ void Up(T (&input)[Count], T (&before)[Count]) {
        detail::items_before<team>(storage->items(), input, before, before[0]);
    }
    template <int Count> __device__ void Down(T (&input)[Count], T (&after)[Count]) {
        detail::items_after<team>(storage->items(), input, after, after[Count - 1]);
    }
};

} // namespace cub

#endif
