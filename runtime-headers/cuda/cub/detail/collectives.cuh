// CUB's reductions and scans across a warp or a block. Warps shuffle, and a block's warps pass their totals
// through its TempStorage.
#ifndef CU2PORT_CUB_COLLECTIVES_CUH
#define CU2PORT_CUB_COLLECTIVES_CUH
#pragma GCC system_header

#include "threads.cuh"

namespace cub {

namespace detail {

// The lanes of a mask, addressed as the whole warp's.
template <int Width> struct warp_part {
    static constexpr int width = Width;
    static constexpr bool is_whole_warp = false;

    cu2port::lane_mask members;
    __device__ cu2port::lane_mask lanes() const {
        return members;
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

template <int Width, class T> __device__ inline T ShuffleIndex(T value, int source, cu2port::lane_mask mask) {
    return cu2port::shuffle_value<cu2port::shuffle_kind::index>(detail::warp_part<Width>{mask}, value,
                                                                source);
}
template <int Width, class T>
__device__ inline T ShuffleUp(T value, int offset, int first, cu2port::lane_mask mask) {
    int own = LaneId() % Width;
    return ShuffleIndex<Width>(value, own - offset >= first ? own - offset : own, mask);
}
template <int Width, class T>
__device__ inline T ShuffleDown(T value, int offset, int last, cu2port::lane_mask mask) {
    int own = LaneId() % Width;
    return ShuffleIndex<Width>(value, own + offset <= last ? own + offset : own, mask);
}

// The classes that pass values through their TempStorage, or through their own if they are given none.
#define CU2PORT_CUB_WITH_STORAGE(name, Team, ...)                                                            \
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

#define CU2PORT_CUB_COLLECTIVE(name, Team)                                                                   \
    typedef Team team;                                                                                       \
                                                                                                             \
  public:                                                                                                    \
    struct TempStorage {};                                                                                   \
    __device__ name() {}                                                                                     \
    __device__ name(TempStorage &) {}
#define CU2PORT_CUB_BLOCK_SHAPE int DimY = 1, int DimZ = 1, int Architecture = 0

// What both classes build on their two forms of Reduce(). The total is the first thread's.
#define CU2PORT_REDUCTIONS                                                                                   \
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

    template <class Operation> __device__ T Reduce(T input, Operation operation) {
        return cu2port::team_total(team(), input, operation);
    }
    template <class Operation> __device__ T Reduce(T input, Operation operation, int valid) {
        return cu2port::team_fold(team(), input, operation, min(valid, Lanes) - 1 - (int)team::rank());
    }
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
        return cu2port::team_fold(team(), input, operation, cu2port::lowest_lane_of(tails >> LaneId()));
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
    static constexpr int threads = DimX * DimY * DimZ;
    CU2PORT_CUB_WITH_STORAGE(BlockReduce, cu2port::block_team<threads>, cu2port::shared_items<T, team::warps>)

    template <class Operation> __device__ T Reduce(T input, Operation operation) {
        if constexpr (threads % CU2PORT_WARP_SIZE != 0)
            return Reduce(input, operation, threads);
        else
            return join_warps(cu2port::team_total(team::warp(), input, operation), operation, threads);
    }
    template <class Operation> __device__ T Reduce(T input, Operation operation, int valid) {
        int end = min(valid, (int)(team::rank() - LaneId() + team::warp().size()));
        T in_warp = cu2port::team_fold(team::warp(), input, operation, end - 1 - (int)team::rank());
        return join_warps(in_warp, operation, valid);
    }
    CU2PORT_REDUCTIONS

  private:
    template <class Operation> __device__ T join_warps(T total, Operation &operation, int valid) {
        T *totals = storage->items();
        if (LaneId() == 0)
            totals[WarpId()] = total;
        team::sync();
        if (team::rank() == 0) {
#pragma unroll
            for (int warp = 1; warp < (int)team::warps; warp++) {
                T next = totals[warp];
                if (warp * CU2PORT_WARP_SIZE < valid)
                    total = operation(total, next);
            }
        }
        return total;
    }
};

#undef CU2PORT_REDUCTIONS

namespace detail {

// One scan of a team's items. The ways to start it and to learn its total are the members.
template <class Team, class T, int Count, class Operation> struct item_scan {
    Operation operation;
    cu2port::team_scan<Team, T> threads;

    __device__ item_scan(T (&input)[Count], Operation combine)
        : operation(combine), threads(Team(), ThreadReduce(input, combine), combine) {}

    __device__ T total() {
        return threads.total();
    }
    template <bool Inclusive> __device__ void write(T (&input)[Count], T (&output)[Count]) {
        if constexpr (Inclusive && Count == 1)
            output[0] = threads.inclusive(operation);
        else
            scan_items(input, output, operation, threads.exclusive(operation), Team::rank() != 0, Inclusive);
    }
    __device__ void write_from(T initial, T (&input)[Count], T (&output)[Count], bool inclusive) {
        T before = threads.exclusive(operation);
        if (Team::rank() != 0)
            initial = operation(initial, before);
        scan_items(input, output, operation, initial, true, inclusive);
    }
};

} // namespace detail

// Every scan has a form for an array of items, and one for a single item.
#define CU2PORT_STARTED_SCAN(name, templates, parameters, operation_used, ...)                               \
    template <int Count CU2PORT_UNWRAP templates>                                                            \
    __device__ void name(T(&input)[Count], T(&output)[Count] CU2PORT_UNWRAP parameters) {                    \
        detail::item_scan<team, T, Count, decltype(operation_used)> scan(input, operation_used);             \
        __VA_ARGS__;                                                                                         \
    }                                                                                                        \
    template <int = 0 CU2PORT_UNWRAP templates>                                                              \
    __device__ void name(T item, T &result CU2PORT_UNWRAP parameters) {                                      \
        T input[1] = {item}, output[1] = {item};                                                             \
        detail::item_scan<team, T, 1, decltype(operation_used)> scan(input, operation_used);                 \
        __VA_ARGS__;                                                                                         \
        result = output[0];                                                                                  \
    }
#define CU2PORT_SCAN_FORMS(name, templates, parameters, operation_used, ...)                                 \
    CU2PORT_STARTED_SCAN(name, templates, parameters, operation_used, join_warps(scan), __VA_ARGS__)
#define CU2PORT_OPERATION , class Operation = void
#define CU2PORT_CALLBACK , class Callback = void, class = typename cu2port::call_result<Callback, T>::type
#define CU2PORT_SCANS                                                                                        \
    CU2PORT_SCAN_FORMS(InclusiveSum, (), (), cub::Sum(), scan.template write<true>(input, output))           \
    CU2PORT_SCAN_FORMS(InclusiveSum, (), (, T & total), cub::Sum(),                                          \
                       scan.template write<true>(input, output), total = scan.total())                       \
    CU2PORT_SCAN_FORMS(ExclusiveSum, (), (), cub::Sum(), scan.write_from(T(), input, output, false))         \
    CU2PORT_SCAN_FORMS(ExclusiveSum, (), (, T & total), cub::Sum(),                                          \
                       scan.write_from(T(), input, output, false), total = scan.total())                     \
    CU2PORT_SCANS_OF(InclusiveScan, true)                                                                    \
    CU2PORT_SCANS_OF(ExclusiveScan, false)
#define CU2PORT_SCANS_OF(name, inclusive)                                                                    \
    CU2PORT_SCAN_FORMS(name, (CU2PORT_OPERATION), (, Operation operation), operation,                        \
                       scan.template write<inclusive>(input, output))                                        \
    CU2PORT_SCAN_FORMS(name, (CU2PORT_OPERATION, class = cu2port::result_of<Operation, T &, T &>),           \
                       (, Operation operation, T & total), operation,                                        \
                       scan.template write<inclusive>(input, output), total = scan.total())                  \
    CU2PORT_SCAN_FORMS(name, (CU2PORT_OPERATION, class = cu2port::result_of<Operation, T &, T &>),           \
                       (, T initial, Operation operation), operation,                                        \
                       scan.write_from(initial, input, output, inclusive))                                   \
    CU2PORT_SCAN_FORMS(name, (CU2PORT_OPERATION), (, T initial, Operation operation, T & total), operation,  \
                       scan.write_from(initial, input, output, inclusive), total = scan.total())
#define CU2PORT_CALLBACK_SCANS(prefix, inclusive)                                                            \
    CU2PORT_STARTED_SCAN(prefix##Sum, (CU2PORT_CALLBACK), (, Callback & callback), cub::Sum(),               \
                         scan.write_from(ask(scan, callback), input, output, inclusive))                     \
    CU2PORT_STARTED_SCAN(prefix##Scan, (CU2PORT_OPERATION CU2PORT_CALLBACK),                                 \
                         (, Operation operation, Callback & callback), operation,                            \
                         scan.write_from(ask(scan, callback), input, output, inclusive))

template <class T, int Lanes = 32, int Architecture = 0> class WarpScan {
    CU2PORT_CUB_COLLECTIVE(WarpScan, cu2port::even_team<Lanes>)
    CU2PORT_SCANS

    template <class Operation>
    __device__ void Scan(T input, T &inclusive, T &exclusive, Operation operation) {
        cu2port::team_scan<team, T> scan(team(), input, operation);
        inclusive = scan.inclusive(operation);
        exclusive = scan.exclusive(operation);
    }
    template <class Operation>
    __device__ void Scan(T input, T &inclusive, T &exclusive, T initial, Operation operation) {
        ExclusiveScan(input, exclusive, initial, operation);
        inclusive = operation(exclusive, input);
    }
    __device__ T Broadcast(T input, unsigned source) {
        return cu2port::team_shuffle(team(), input, source);
    }

  private:
    template <class Scan> __device__ static void join_warps(Scan &) {}
};

enum BlockScanAlgorithm { BLOCK_SCAN_RAKING, BLOCK_SCAN_RAKING_MEMOIZE, BLOCK_SCAN_WARP_SCANS };

template <class T, int DimX, BlockScanAlgorithm Algorithm = BLOCK_SCAN_RAKING, CU2PORT_CUB_BLOCK_SHAPE>
class BlockScan {
    // The warps' totals, and then a callback's answer.
    CU2PORT_CUB_WITH_STORAGE(BlockScan, cu2port::block_team<DimX * DimY * DimZ>,
                             cu2port::shared_items<T, team::warps + 1>)
    CU2PORT_SCANS
    CU2PORT_CALLBACK_SCANS(Inclusive, true)
    CU2PORT_CALLBACK_SCANS(Exclusive, false)

  private:
    template <class Scan> __device__ void join_warps(Scan &scan) {
        if constexpr (team::warps > 1) {
            scan.threads.join_warps(storage->items(), scan.operation);
            // NVIDIA's raking forms have two barriers, so a program that reuses their storage at once works.
            if constexpr (Algorithm != BLOCK_SCAN_WARP_SCANS)
                team::sync();
        }
    }
    // The first warp calls it, and the first thread's answer counts.
    template <class Scan, class Callback> __device__ T ask(Scan &scan, Callback &callback) {
        if constexpr (team::warps == 1) {
            T total = scan.total(), answer = callback(total);
            return cu2port::team_shuffle(team::warp(), answer, 0);
        } else {
            T *shared = storage->items();
            scan.threads.join_warps(shared, scan.operation);
            T total = scan.total();
            if (team::rank() < CU2PORT_WARP_SIZE) {
                T answer = callback(total);
                if (team::rank() == 0)
                    shared[team::warps] = answer;
            }
            team::sync();
            return shared[team::warps];
        }
    }
};

#undef CU2PORT_STARTED_SCAN
#undef CU2PORT_SCAN_FORMS
#undef CU2PORT_OPERATION
#undef CU2PORT_CALLBACK
#undef CU2PORT_SCANS
#undef CU2PORT_SCANS_OF
#undef CU2PORT_CALLBACK_SCANS

} // namespace cub

#endif
