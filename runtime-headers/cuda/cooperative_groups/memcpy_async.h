// Copies that a group makes together. They are done at once, so waiting for them is waiting for the group.
#ifndef CU2PORT_COOPERATIVE_GROUPS_MEMCPY_ASYNC_H
#define CU2PORT_COOPERATIVE_GROUPS_MEMCPY_ASYNC_H

#include "../cooperative_groups.h"

#if defined(__cplusplus) && (defined(__CUDACC__) || defined(__HIP__))
#pragma GCC system_header

namespace cooperative_groups {

template <class Group, class T, class Size>
__device__ inline void memcpy_async(const Group &group, T *to, const T *from, const Size &bytes) {
    cu2port::copy_share(group.thread_rank(), group.size(), to, from, bytes);
}

template <class Group, class T, class Room, class Count>
__device__ inline auto memcpy_async(const Group &group, T *to, const Room &room, const T *from,
                                    const Count &count) -> decltype((void)(size_t)count) {
    size_t fitting = (size_t)count < (size_t)room ? (size_t)count : (size_t)room;
    cu2port::copy_share(group.thread_rank(), group.size(), to, from, fitting * sizeof(T));
}

template <class Group> __device__ inline void wait(const Group &group) {
    group.sync();
}
template <unsigned Stages, class Group> __device__ inline void wait_prior(const Group &group) {
    group.sync();
}

} // namespace cooperative_groups

#endif
#endif
