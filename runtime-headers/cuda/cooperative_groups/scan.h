// Scans across a tile or a coalesced group.
#ifndef CU2PORT_COOPERATIVE_GROUPS_SCAN_H
#define CU2PORT_COOPERATIVE_GROUPS_SCAN_H

#include "reduce.h"

#if defined(__cplusplus) && (defined(__CUDACC__) || defined(__HIP__))
#pragma GCC system_header

namespace cooperative_groups {

template <class Group, class T, class Operation>
__device__ inline T inclusive_scan(const Group &group, T value, Operation operation) {
    auto scan = cu2port::tile_scan(group.team, value, operation);
    return scan.inclusive(operation);
}

// The first thread gets T(), whatever the operation.
template <class Group, class T, class Operation>
__device__ inline T exclusive_scan(const Group &group, T value, Operation operation) {
    auto scan = cu2port::tile_scan(group.team, value, operation);
    T before = scan.exclusive(operation);
    return group.thread_rank() == 0 ? T() : before;
}

template <class Group, class T> __device__ inline T inclusive_scan(const Group &group, T value) {
    return cooperative_groups::inclusive_scan(group, value, plus<T>());
}

template <class Group, class T> __device__ inline T exclusive_scan(const Group &group, T value) {
    return cooperative_groups::exclusive_scan(group, value, plus<T>());
}

} // namespace cooperative_groups

#endif
#endif
