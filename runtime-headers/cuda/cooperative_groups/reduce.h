// Reductions across a tile or a coalesced group.
#ifndef CU2PORT_COOPERATIVE_GROUPS_REDUCE_H
#define CU2PORT_COOPERATIVE_GROUPS_REDUCE_H

#include "../cooperative_groups.h"

#if defined(__cplusplus) && (defined(__CUDACC__) || defined(__HIP__))
#pragma GCC system_header

namespace cooperative_groups {

#define CU2PORT_OPERATION(name, value)                                                                       \
    template <class T> struct name {                                                                         \
        __device__ T operator()(T a, T b) const {                                                            \
            return value;                                                                                    \
        }                                                                                                    \
    };

CU2PORT_OPERATION(plus, a + b)
// Unlike their namesakes in std, these two return the winner.
CU2PORT_OPERATION(less, b < a ? b : a)
CU2PORT_OPERATION(greater, a < b ? b : a)
CU2PORT_OPERATION(bit_and, (a & b))
CU2PORT_OPERATION(bit_or, a | b)
CU2PORT_OPERATION(bit_xor, a ^ b)

#undef CU2PORT_OPERATION

template <class Group, class T, class Operation>
__device__ inline auto reduce(const Group &group, T value, Operation operation) ->
    typename std::decay<decltype(operation(value, value))>::type {
    typedef typename std::decay<decltype(operation(value, value))>::type Result;
    return cu2port::team_total<decltype(group.team), Result>(group.team, value, operation);
}

template <class Group, class Target, class T, class Operation>
__device__ inline void reduce_store_async(const Group &group, Target *target, T value, Operation operation) {
    Target total = cooperative_groups::reduce(group, value, operation);
    if (group.thread_rank() == 0)
        *target = total;
}

// `target` is a cuda::atomic or a cuda::atomic_ref.
template <class Group, class Atomic, class T, class Operation>
__device__ inline void reduce_update_async(const Group &group, Atomic &&target, T value,
                                           Operation operation) {
    typedef typename std::decay<Atomic>::type::value_type Value;
    Value total = cooperative_groups::reduce(group, value, operation);
    if (group.thread_rank() != 0)
        return;
    Value seen = target.load();
    while (!target.compare_exchange_weak(seen, operation(seen, total))) {
    }
}

} // namespace cooperative_groups

#endif
#endif
