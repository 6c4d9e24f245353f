// The part of OpenCL C that generated kernels use. One work-item runs at a time, so an atomic is plain code.
typedef unsigned char uchar;
typedef unsigned short ushort;
typedef unsigned int uint;
typedef unsigned long ulong;
typedef unsigned long size_t;
typedef uint uint3 __attribute__((ext_vector_type(3)));
#define true 1
#define false 0
#define CLK_LOCAL_MEM_FENCE 1
#define CLK_GLOBAL_MEM_FENCE 2
#define BUILTIN static __attribute__((overloadable))

size_t simulated_query(int kind, uint axis);
void simulated_wait(int in_sub_group, ulong offered, void *frame);
ulong simulated_lane(uint lane);

BUILTIN size_t get_local_id(uint axis) { return simulated_query(0, axis); }
BUILTIN size_t get_local_size(uint axis) { return simulated_query(1, axis); }
BUILTIN size_t get_group_id(uint axis) { return simulated_query(2, axis); }
BUILTIN size_t get_num_groups(uint axis) { return simulated_query(3, axis); }
BUILTIN size_t get_global_offset(uint axis) { return simulated_query(4, axis); }
BUILTIN size_t get_global_size(uint axis) { return get_num_groups(axis) * get_local_size(axis); }
BUILTIN size_t get_global_id(uint axis) {
    return get_global_offset(axis) + get_group_id(axis) * get_local_size(axis) + get_local_id(axis);
}
BUILTIN uint get_sub_group_local_id(void) { return simulated_query(5, 0); }

#define WAIT(in_sub_group, offered) simulated_wait(in_sub_group, offered, (void *)(size_t)__builtin_frame_address(0))
BUILTIN void mem_fence(uint flags) {}
BUILTIN void barrier(uint flags) { WAIT(0, 0); }
BUILTIN void sub_group_barrier(uint flags) { WAIT(1, 0); }
BUILTIN uint intel_sub_group_shuffle(uint value, uint lane) { return WAIT(1, value), simulated_lane(lane); }
BUILTIN ulong sub_group_reduce_add(ulong value) {
    WAIT(1, value);
    ulong sum = 0;
    for (uint lane = 0, lanes = simulated_query(6, 0); lane < lanes; lane++)
        sum += simulated_lane(lane);
    return sum;
}
BUILTIN int sub_group_any(int holds) { return sub_group_reduce_add(holds != 0) != 0; }

#define ATOMIC(T, space, name, parameters, stored) \
    BUILTIN T atomic_##name parameters { T old = *p; *p = stored; return old; }
#define ATOMICS(T, space) \
    ATOMIC(T, space, add, (volatile space T *p, T n), (uint)old + n) \
    ATOMIC(T, space, sub, (volatile space T *p, T n), (uint)old - n) \
    ATOMIC(T, space, inc, (volatile space T *p), old + 1) \
    ATOMIC(T, space, dec, (volatile space T *p), old - 1) \
    ATOMIC(T, space, and, (volatile space T *p, T n), old & n) \
    ATOMIC(T, space, or, (volatile space T *p, T n), old | n) \
    ATOMIC(T, space, xor, (volatile space T *p, T n), old ^ n) \
    ATOMIC(T, space, min, (volatile space T *p, T n), min(old, n)) \
    ATOMIC(T, space, max, (volatile space T *p, T n), max(old, n)) \
    ATOMIC(T, space, xchg, (volatile space T *p, T n), n) \
    ATOMIC(T, space, cmpxchg, (volatile space T *p, T expected, T n), old == expected ? n : old)
#define INTEGERS(T, U) \
    BUILTIN T min(T a, T b) { return a < b ? a : b; } \
    BUILTIN T max(T a, T b) { return a > b ? a : b; } \
    BUILTIN T popcount(T a) { return __builtin_popcountl((U)a); } \
    BUILTIN T clz(T a) { return a ? __builtin_clzl((U)a) - (64 - 8 * sizeof(T)) : 8 * sizeof(T); }
INTEGERS(int, uint)
INTEGERS(uint, uint)
INTEGERS(long, ulong)
INTEGERS(ulong, ulong)
ATOMICS(int, __global)
ATOMICS(uint, __global)
ATOMICS(int, __local)
ATOMICS(uint, __local)

BUILTIN uint select(uint a, uint b, uint takes_b) { return takes_b ? b : a; }
BUILTIN void vstore3(uint3 v, size_t index, uint *to) { to[3 * index] = v.x, to[3 * index + 1] = v.y, to[3 * index + 2] = v.z; }
