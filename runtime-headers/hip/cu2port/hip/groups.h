// The reductions and scans of cooperative groups, which HIP lacks, over a tile's own shuffles.
#ifndef CU2PORT_HIP_GROUPS_H
#define CU2PORT_HIP_GROUPS_H

#include "compat.h"

#include <hip/hip_cooperative_groups.h>

// Where the groups are CUDA's own, as under `cu2port run`, they have these already.
#ifndef __HIP__
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>
#else

#include <type_traits>

namespace cu2port_hip {

// Moves any trivially copyable value, a word at a time.
template <class T, class Shuffle> __device__ inline T shuffle_words(T value, Shuffle shuffle) {
    unsigned words[(sizeof(T) + sizeof(unsigned) - 1) / sizeof(unsigned)] = {};
    __builtin_memcpy(words, &value, sizeof value);
    for (unsigned &word : words)
        word = shuffle(word);
    __builtin_memcpy((void *)&value, words, sizeof value);
    return value;
}

template <class Group, class T, class Operation>
__device__ inline T scan_group(const Group &group, T value, Operation operation) {
    for (unsigned distance = 1; distance < group.size(); distance *= 2) {
        T earlier = shuffle_words(value, [&](unsigned word) { return group.shfl_up(word, distance); });
        if (group.thread_rank() >= distance)
            value = operation(earlier, value);
    }
    return value;
}

namespace groups {

#define CU2PORT_HIP_OPERATION(name, result)                                                                  \
    template <class T> struct name {                                                                         \
        __device__ T operator()(T a, T b) const {                                                            \
            return result;                                                                                   \
        }                                                                                                    \
    };

CU2PORT_HIP_OPERATION(plus, a + b)
CU2PORT_HIP_OPERATION(less, b < a ? b : a)
CU2PORT_HIP_OPERATION(greater, a < b ? b : a)
CU2PORT_HIP_OPERATION(bit_and, (a & b))
CU2PORT_HIP_OPERATION(bit_or, a | b)
CU2PORT_HIP_OPERATION(bit_xor, a ^ b)

#undef CU2PORT_HIP_OPERATION

template <class Group, class T, class Operation = plus<T>>
__device__ inline T inclusive_scan(const Group &group, T value, Operation operation = Operation()) {
    return scan_group(group, value, operation);
}

template <class Group, class T, class Operation = plus<T>>
__device__ inline T exclusive_scan(const Group &group, T value, Operation operation = Operation()) {
    T earlier = shuffle_words(scan_group(group, value, operation),
                              [&](unsigned word) { return group.shfl_up(word, 1); });
    return group.thread_rank() ? earlier : T();
}

template <class Group, class T, class Operation>
__device__ inline T reduce(const Group &group, T value, Operation operation) {
    return shuffle_words(scan_group(group, value, operation),
                         [&](unsigned word) { return group.shfl(word, group.size() - 1); });
}

} // namespace groups
} // namespace cu2port_hip

// Qualified lookup follows a using-directive only for names that HIP does not have itself.
namespace cooperative_groups {
using namespace cu2port_hip::groups;
}

#endif
#endif
