// The lanes of a wavefront run in step: none can wait for another, and two branches cannot meet. These take
// lanes through a lock in turn, and stop a kernel that would hang or go wrong.
#ifndef CU2PORT_HIP_WAITS_H
#define CU2PORT_HIP_WAITS_H

#include "warp.h"

// How often a loop may poll while other lanes of its wavefront are held up; 0 for no limit.
#ifndef CU2PORT_SPIN_LIMIT
#define CU2PORT_SPIN_LIMIT (1 << 26)
#endif

#if defined(__cplusplus) && defined(__HIP_DEVICE_COMPILE__) && defined(__HIP__)
extern "C++" {

namespace cu2port_hip {

__device__ inline __attribute__((noinline, cold)) void stop(const char *reason, const char *file,
                                                            unsigned line) {
    if (__lane_id() == __builtin_ctzll(__ballot(1)))
        printf("%s:%u: %s\n", file, line, reason);
    __builtin_trap();
}

struct turns {
    unsigned long long waiting = __ballot(1);

    __device__ bool are_left() const {
        return __ballot(waiting != 0);
    }
    __device__ bool is_mine() const {
        return __lane_id() == __builtin_ctzll(waiting);
    }
    __device__ void pass() {
        waiting &= waiting - 1;
    }
};

struct warp_turns {
    template <class Body> __device__ __forceinline__ void operator<<(Body body) const {
        for (unsigned long long waiting = __ballot(1); __ballot(waiting != 0);) {
            unsigned first = __builtin_ctzll(waiting) & 32;
            if ((__lane_id() & 32) == first)
                body();
            waiting &= ~(0xffffffffull << first);
        }
    }
};

struct spin {
    unsigned long long polls = 0;
    bool is_over = false;

    __device__ bool goes_on(bool condition, const char *file, unsigned line) {
        unsigned rank = (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
        unsigned rest = blockDim.x * blockDim.y * blockDim.z - (rank - __lane_id());
        unsigned here = __builtin_popcountll(__ballot(1));
        polls += here < rest && here < (unsigned)warpSize;
        if (CU2PORT_SPIN_LIMIT && polls > CU2PORT_SPIN_LIMIT)
            stop("this loop waits for a lane of its own wavefront, which cannot run until it ends", file,
                 line);
        return condition;
    }
    // A macro may serve both sides.
    __host__ bool goes_on(bool condition, const char *, unsigned) {
        return condition;
    }
};

__device__ inline bool agreed(bool condition, const char *file, unsigned line) {
    if (cu2port_any(condition) & cu2port_any(!condition))
        stop("the lanes of a warp part here, and cannot meet from two branches", file, line);
    return condition;
}

template <class T> __device__ inline T agreed_on(T value, const char *file, unsigned line) {
    long long own = (long long)value;
    agreed(read_lane(own, __builtin_ctzll(cu2port_activemask())) == own, file, line);
    return value;
}

} // namespace cu2port_hip

} // extern "C++"

// The lanes that are here run the next statement one at a time.
#define CU2PORT_IN_TURN                                                                                      \
    for (cu2port_hip::turns cu2port_turns; cu2port_turns.are_left(); cu2port_turns.pass())                   \
        if (cu2port_turns.is_mine())
// The warps of a wavefront run the next block one at a time. A semicolon follows it.
#define CU2PORT_WARPS_IN_TURN cu2port_hip::warp_turns() << [&]() __attribute__((always_inline))
// Stands before a loop, whose condition goes through CU2PORT_SPINS.
#define CU2PORT_WATCHED                                                                                      \
    for (cu2port_hip::spin cu2port_spin; !cu2port_spin.is_over; cu2port_spin.is_over = true)
#define CU2PORT_SPINS(...) cu2port_spin.goes_on((bool)(__VA_ARGS__), __FILE__, __LINE__)
// The condition of a branch whose arms both wait for the whole warp.
#define CU2PORT_AGREED(...) cu2port_hip::agreed((bool)(__VA_ARGS__), __FILE__, __LINE__)
#define CU2PORT_AGREED_ON(...) cu2port_hip::agreed_on((__VA_ARGS__), __FILE__, __LINE__)
// No thread of a block keeps another waiting for that long.
#define CU2PORT_HIP_WAIT_IN_BLOCK(polls)                                                                     \
    if (CU2PORT_SPIN_LIMIT && (polls) > CU2PORT_SPIN_LIMIT)                                                  \
    cu2port_hip::stop("a barrier or a pipeline waits for a lane of its own wavefront", __FILE__, __LINE__)
#else
#define CU2PORT_HIP_WAIT_IN_BLOCK(polls) (void)(polls)
#define CU2PORT_IN_TURN
#define CU2PORT_WARPS_IN_TURN
#define CU2PORT_WATCHED
#define CU2PORT_SPINS(...) (__VA_ARGS__)
#define CU2PORT_AGREED(...) (__VA_ARGS__)
#define CU2PORT_AGREED_ON(...) (__VA_ARGS__)
#endif
#endif
