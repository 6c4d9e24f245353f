// CUB's block classes that set each item of a tile beside its neighbour.
#ifndef CU2PORT_CUB_NEIGHBOURS_CUH
#define CU2PORT_CUB_NEIGHBOURS_CUH
#pragma GCC system_header

#include "collectives.cuh"

namespace cub {
namespace detail {

// Each item's neighbour on one side. The item at that end of the tile gets `beyond`.
template <class Team, class T, int Count>
__device__ inline void items_before(T (&items)[Count], T (&before)[Count], T beyond) {
    T edge = cu2port::team_shuffle(Team(), items[Count - 1], Team::rank() ? Team::rank() - 1 : 0);
#pragma unroll
    for (int i = Count - 1; i > 0; i--)
        before[i] = items[i - 1];
    before[0] = Team::rank() ? edge : beyond;
}

template <class Team, class T, int Count>
__device__ inline void items_after(T (&items)[Count], T (&after)[Count], T beyond) {
    bool is_last = Team::rank() == Team::size() - 1;
    T edge = cu2port::team_shuffle(Team(), items[0], Team::rank() + !is_last);
#pragma unroll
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
#pragma unroll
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
    template <int Count, class Flag, class Test>
    __device__ void FlagHeadsAndTails(Flag (&heads)[Count], T before_tile, Flag (&tails)[Count],
                                      T (&input)[Count], Test test) {
        FlagHeads(heads, input, test, before_tile);
        FlagTails(tails, input, test);
    }
    template <int Count, class Flag, class Test>
    __device__ void FlagHeadsAndTails(Flag (&heads)[Count], Flag (&tails)[Count], T after_tile,
                                      T (&input)[Count], Test test) {
        FlagHeads(heads, input, test);
        FlagTails(tails, input, test, after_tile);
    }
    template <int Count, class Flag, class Test>
    __device__ void FlagHeadsAndTails(Flag (&heads)[Count], T before_tile, Flag (&tails)[Count], T after_tile,
                                      T (&input)[Count], Test test) {
        FlagHeads(heads, input, test, before_tile);
        FlagTails(tails, input, test, after_tile);
    }

  private:
    template <int Count, class Flag, class Test>
    __device__ static void flag_heads(Flag (&heads)[Count], T (&input)[Count], Test &test, T beyond,
                                      bool is_given) {
        T before[Count];
        detail::items_before<team>(input, before, beyond);
#pragma unroll
        for (int i = 0, place = team::rank() * Count; i < Count; i++, place++)
            heads[i] = (place == 0 && !is_given) || detail::apply_test(test, before[i], input[i], place);
    }
    template <int Count, class Flag, class Test>
    __device__ static void flag_tails(Flag (&tails)[Count], T (&input)[Count], Test &test, T beyond,
                                      bool is_given) {
        T after[Count];
        detail::items_after<team>(input, after, beyond);
#pragma unroll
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

} // namespace cub

#endif
