// CUB's reductions and scans across a warp or a block. They pass values through the lane slots, so their
// TempStorage is empty, and every choice of algorithm gives the same code.
#ifndef CU2PORT_CUB_COLLECTIVES_CUH
#define CU2PORT_CUB_COLLECTIVES_CUH
#pragma GCC system_header

#include "threads.cuh"

namespace cub {

namespace detail {

// The lanes of a mask, addressed as the whole warp's.
struct warp_part {
    cu2port::lane_mask members;
    __device__ unsigned slot_of(unsigned lane) const {
        return cu2port::thread_rank() - cu2port::lane_id() + lane;
    }
    __device__ void sync() const {
        __syncwarp(members);
    }
};

// Scans a thread's items on from `before`, if anything is before them.
template <class T, int Count, class Operation>
__device__ inline void scan_items(T (&input)[Count], T (&output)[Count], Operation &operation, T before,
                                  bool has_before, bool inclusive) {
#pragma unroll
    for (int i = 0; i < Count; i++) {
        T after = input[i];
        if (i > 0 || has_before)
            after = operation(before, after);
        output[i] = inclusive ? after : before;
        before = after;
    }
}

} // namespace detail

template <int Width, class T> __device__ inline T ShuffleIndex(T value, int source, unsigned mask) {
    return cu2port::team_shuffle(detail::warp_part{mask}, value, cu2port::lane_at(LaneId(), source, Width));
}
template <int Width, class T> __device__ inline T ShuffleUp(T value, int offset, int first, unsigned mask) {
    return cu2port::team_shuffle(detail::warp_part{mask}, value,
                                 LaneId() - ((int)(LaneId() % Width) - offset >= first ? offset : 0));
}
template <int Width, class T> __device__ inline T ShuffleDown(T value, int offset, int last, unsigned mask) {
    return cu2port::team_shuffle(detail::warp_part{mask}, value,
                                 LaneId() + ((int)(LaneId() % Width) + offset <= last ? offset : 0));
}

#define CU2PORT_CUB_COLLECTIVE(name, Team)                                                                   \
    typedef Team team;                                                                                       \
                                                                                                             \
  public:                                                                                                    \
    struct TempStorage {};                                                                                   \
    __device__ name() {}                                                                                     \
    __device__ name(TempStorage &) {}
#define CU2PORT_CUB_BLOCK_SHAPE int DimY = 1, int DimZ = 1, int Architecture = 0

// The total is the first thread's.
#define CU2PORT_REDUCTIONS                                                                                   \
    template <class Operation> __device__ T Reduce(T input, Operation operation, int valid) {                \
        return cu2port::team_prefix(team(), input, operation,                                                \
                                    valid < (int)team::size() ? (valid < 0 ? 0 : valid) : team::size());     \
    }                                                                                                        \
    template <class Operation> __device__ T Reduce(T input, Operation operation) {                           \
        return cu2port::team_total(team(), input, operation);                                                \
    }                                                                                                        \
    template <int Count, class Operation> __device__ T Reduce(T(&inputs)[Count], Operation operation) {      \
        return Reduce(ThreadReduce(inputs, operation), operation);                                           \
    }                                                                                                        \
    __device__ T Sum(T input) {                                                                              \
        return Reduce(input, cub::Sum());                                                                    \
    }                                                                                                        \
    __device__ T Sum(T input, int valid) {                                                                   \
        return Reduce(input, cub::Sum(), valid);                                                             \
    }                                                                                                        \
    template <int Count> __device__ T Sum(T(&inputs)[Count]) {                                               \
        return Reduce(inputs, cub::Sum());                                                                   \
    }

template <class T, int Lanes = 32, int Architecture = 0> class WarpReduce {
    CU2PORT_CUB_COLLECTIVE(WarpReduce, cu2port::even_team<Lanes>)
    CU2PORT_REDUCTIONS
    __device__ T Min(T input) {
        return Reduce(input, cub::Min());
    }
    __device__ T Max(T input) {
        return Reduce(input, cub::Max());
    }

    // A segment's total is its first lane's.
    template <class Flag, class Operation>
    __device__ T TailSegmentedReduce(T input, Flag is_tail, Operation operation) {
        cu2port::lane_mask tails = __ballot_sync(team::lanes(), is_tail || team::rank() == Lanes - 1);
        unsigned following = cu2port::lowest_lane_of(tails >> LaneId());
        for (unsigned distance = 1; distance < Lanes; distance *= 2) {
            T later =
                cu2port::team_shuffle(team(), input, team::rank() + (distance <= following ? distance : 0));
            if (distance <= following)
                input = operation(input, later);
        }
        return input;
    }
    template <class Flag, class Operation>
    __device__ T HeadSegmentedReduce(T input, Flag is_head, Operation operation) {
        return TailSegmentedReduce(input, __ballot_sync(team::lanes(), is_head != 0) >> LaneId() & 2,
                                   operation);
    }
    template <class Flag> __device__ T TailSegmentedSum(T input, Flag is_tail) {
        return TailSegmentedReduce(input, is_tail, cub::Sum());
    }
    template <class Flag> __device__ T HeadSegmentedSum(T input, Flag is_head) {
        return HeadSegmentedReduce(input, is_head, cub::Sum());
    }
};

enum BlockReduceAlgorithm {
    BLOCK_REDUCE_RAKING_COMMUTATIVE_ONLY,
    BLOCK_REDUCE_RAKING,
    BLOCK_REDUCE_WARP_REDUCTIONS,
    BLOCK_REDUCE_WARP_REDUCTIONS_NONDETERMINISTIC
};

template <class T, int DimX, BlockReduceAlgorithm = BLOCK_REDUCE_WARP_REDUCTIONS, CU2PORT_CUB_BLOCK_SHAPE>
class BlockReduce {
    CU2PORT_CUB_COLLECTIVE(BlockReduce, cu2port::block_team<DimX * DimY * DimZ>)
    CU2PORT_REDUCTIONS
};

#undef CU2PORT_REDUCTIONS

namespace detail {

// One scan of a team's items. The ways to start it and to learn its total are the members.
template <class Team, class T, int Count, class Operation> struct team_scan {
    Operation operation;
    T before; // the first thread's is the total

    __device__ team_scan(T (&input)[Count], Operation combine)
        : operation(combine),
          before(cu2port::team_prefix(Team(), ThreadReduce(input, combine), combine, Team::size())) {}

    __device__ T total() {
        return cu2port::team_shuffle(Team(), before, 0);
    }
    __device__ void write(T (&input)[Count], T (&output)[Count], bool inclusive) {
        scan_items(input, output, operation, before, Team::rank() != 0, inclusive);
    }
    __device__ void write_from(T initial, T (&input)[Count], T (&output)[Count], bool inclusive) {
        if (Team::rank() != 0)
            initial = operation(initial, before);
        scan_items(input, output, operation, initial, true, inclusive);
    }
    // The first warp calls it, and the first thread's answer counts.
    template <class Callback> __device__ T ask(Callback &callback) {
        T prefix = total();
        if (Team::rank() < CU2PORT_WARP_SIZE)
            prefix = callback(prefix);
        return cu2port::team_shuffle(Team(), prefix, 0);
    }
};

} // namespace detail

// Every scan has a form for an array of items, and one for a single item.
#define CU2PORT_SCAN_FORMS(name, templates, parameters, operation_used, ...)                                 \
    template <int Count CU2PORT_UNWRAP templates>                                                            \
    __device__ void name(T(&input)[Count], T(&output)[Count] CU2PORT_UNWRAP parameters) {                    \
        detail::team_scan<team, T, Count, decltype(operation_used)> scan(input, operation_used);             \
        __VA_ARGS__;                                                                                         \
    }                                                                                                        \
    template <int = 0 CU2PORT_UNWRAP templates>                                                              \
    __device__ void name(T item, T &result CU2PORT_UNWRAP parameters) {                                      \
        T input[1] = {item}, output[1] = {item};                                                             \
        detail::team_scan<team, T, 1, decltype(operation_used)> scan(input, operation_used);                 \
        __VA_ARGS__;                                                                                         \
        result = output[0];                                                                                  \
    }
#define CU2PORT_OPERATION , class Operation = void
#define CU2PORT_CALLBACK , class Callback = void, class = typename cu2port::call_result<Callback, T>::type
#define CU2PORT_SCANS                                                                                        \
    CU2PORT_SCAN_FORMS(InclusiveSum, (), (), cub::Sum(), scan.write(input, output, true))                    \
    CU2PORT_SCAN_FORMS(InclusiveSum, (), (, T & total), cub::Sum(), scan.write(input, output, true),         \
                       total = scan.total())                                                                 \
    CU2PORT_SCAN_FORMS(ExclusiveSum, (), (), cub::Sum(), scan.write_from(T(), input, output, false))         \
    CU2PORT_SCAN_FORMS(ExclusiveSum, (), (, T & total), cub::Sum(),                                          \
                       scan.write_from(T(), input, output, false), total = scan.total())                     \
    CU2PORT_SCANS_OF(InclusiveScan, true)                                                                    \
    CU2PORT_SCANS_OF(ExclusiveScan, false)
#define CU2PORT_SCANS_OF(name, inclusive)                                                                    \
    CU2PORT_SCAN_FORMS(name, (CU2PORT_OPERATION), (, Operation operation), operation,                        \
                       scan.write(input, output, inclusive))                                                 \
    CU2PORT_SCAN_FORMS(name, (CU2PORT_OPERATION, class = cu2port::result_of<Operation, T &, T &>),           \
                       (, Operation operation, T & total), operation, scan.write(input, output, inclusive),  \
                       total = scan.total())                                                                 \
    CU2PORT_SCAN_FORMS(name, (CU2PORT_OPERATION, class = cu2port::result_of<Operation, T &, T &>),           \
                       (, T initial, Operation operation), operation,                                        \
                       scan.write_from(initial, input, output, inclusive))                                   \
    CU2PORT_SCAN_FORMS(name, (CU2PORT_OPERATION), (, T initial, Operation operation, T & total), operation,  \
                       scan.write_from(initial, input, output, inclusive), total = scan.total())
#define CU2PORT_CALLBACK_SCANS(prefix, inclusive)                                                            \
    CU2PORT_SCAN_FORMS(prefix##Sum, (CU2PORT_CALLBACK), (, Callback & callback), cub::Sum(),                 \
                       scan.write_from(scan.ask(callback), input, output, inclusive))                        \
    CU2PORT_SCAN_FORMS(prefix##Scan, (CU2PORT_OPERATION CU2PORT_CALLBACK),                                   \
                       (, Operation operation, Callback & callback), operation,                              \
                       scan.write_from(scan.ask(callback), input, output, inclusive))

template <class T, int Lanes = 32, int Architecture = 0> class WarpScan {
    CU2PORT_CUB_COLLECTIVE(WarpScan, cu2port::even_team<Lanes>)
    CU2PORT_SCANS

    template <class Operation>
    __device__ void Scan(T input, T &inclusive, T &exclusive, Operation operation) {
        ExclusiveScan(input, exclusive, operation);
        inclusive = team::rank() == 0 ? input : (T)operation(exclusive, input);
    }
    template <class Operation>
    __device__ void Scan(T input, T &inclusive, T &exclusive, T initial, Operation operation) {
        ExclusiveScan(input, exclusive, initial, operation);
        inclusive = operation(exclusive, input);
    }
    __device__ T Broadcast(T input, unsigned source) {
        return cu2port::team_shuffle(team(), input, source);
    }
};

enum BlockScanAlgorithm { BLOCK_SCAN_RAKING, BLOCK_SCAN_RAKING_MEMOIZE, BLOCK_SCAN_WARP_SCANS };

template <class T, int DimX, BlockScanAlgorithm = BLOCK_SCAN_RAKING, CU2PORT_CUB_BLOCK_SHAPE>
class BlockScan {
    CU2PORT_CUB_COLLECTIVE(BlockScan, cu2port::block_team<DimX * DimY * DimZ>)
    CU2PORT_SCANS
    CU2PORT_CALLBACK_SCANS(Inclusive, true)
    CU2PORT_CALLBACK_SCANS(Exclusive, false)
};

#undef CU2PORT_SCAN_FORMS
#undef CU2PORT_OPERATION
#undef CU2PORT_CALLBACK
#undef CU2PORT_SCANS
#undef CU2PORT_SCANS_OF
#undef CU2PORT_CALLBACK_SCANS

} // namespace cub

#endif
