// Runs the text of a kernel on the host, each thread as a coroutine. It shares no code with the translator.
// A kernel that deadlocks or reads an absent lane is the generator's fault, and aborts the program.
#pragma once

#include <csetjmp>
#include <cstdio>
#include <cstdlib>
#include <ucontext.h>

namespace reference {

constexpr unsigned MAX_THREADS = 128, LANES = 32;
constexpr unsigned MAX_IDLE_ROUNDS = 20000; // in which threads only spin, before that counts as a deadlock

typedef unsigned long long Value;

enum Order { ASCENDING, DESCENDING, RANDOM };
enum Status { READY, YIELDED, AT_BARRIER, AT_WARP_OPERATION, EXITED };
enum Operation {
    SYNC,
    COUNT,
    BALLOT,
    ANY,
    ALL,
    MATCH,
    INDEX,
    UP,
    DOWN,
    BUTTERFLY,
    ADD,
    MIN,
    MAX,
    AND,
    OR,
    XOR
};

struct Meeting {
    unsigned present; // the lanes that came, or at a barrier the count of true predicates
    Value values[LANES];
};

struct Thread {
    ucontext_t context; // to start it; jumps are faster after that, since they leave signals alone
    jmp_buf resume;
    bool has_started;
    Status status;
    Operation operation; // with the mask and the value, what it brings to a meeting
    unsigned mask;
    Value value;
    Meeting met;
    char stack[1 << 16];
};

inline dim3 threadIdx, blockIdx, blockDim;
inline Thread threads[MAX_THREADS];
inline unsigned thread_count, current, seed, random_state;
inline Order order;
inline jmp_buf scheduler;
inline void (*thread_body)();

[[noreturn]] inline void reject(const char *fault) {
    printf("seed %u: the judge found %s\nFAIL\n", seed, fault);
    fflush(stdout);
    abort();
}

inline unsigned random_below(unsigned bound) {
    random_state = random_state * 1664525 + 1013904223;
    return (random_state >> 16) % bound;
}

inline void suspend(Status status) {
    threads[current].status = status;
    if (!_setjmp(threads[current].resume))
        _longjmp(scheduler, 1);
}

inline void resume(Thread &thread) {
    if (_setjmp(scheduler))
        return;
    if (thread.has_started)
        _longjmp(thread.resume, 1);
    thread.has_started = true;
    setcontext(&thread.context);
}

// Every other thread that can move does so before this one goes on.
inline void yield() {
    suspend(YIELDED);
}

inline const Meeting &meet(Status where, Operation operation, unsigned mask, Value value) {
    Thread &self = threads[current];
    if (!(mask >> current % LANES & 1))
        reject("a lane outside its own mask");
    self.operation = operation;
    self.mask = mask;
    self.value = value;
    suspend(where);
    return self.met;
}

// Completes a lane's operation if every lane of its mask has exited, or waits at the same with the same mask.
inline bool release_lanes(Thread *warp, const Thread &waiter) {
    Meeting meeting = {};
    for (unsigned lane = 0; lane < LANES; lane++) {
        const Thread &other = warp[lane];
        if (!(waiter.mask >> lane & 1) || other.status == EXITED)
            continue;
        if (other.status != AT_WARP_OPERATION || other.mask != waiter.mask ||
            other.operation != waiter.operation)
            return false;
        meeting.present |= 1u << lane;
        meeting.values[lane] = other.value;
    }
    for (unsigned lane = 0; lane < LANES; lane++)
        if (meeting.present >> lane & 1) {
            warp[lane].met = meeting;
            warp[lane].status = READY;
        }
    return true;
}

inline bool release_barrier() {
    const Thread *waiter = nullptr;
    unsigned count = 0;
    for (const Thread *thread = threads; thread < threads + thread_count; thread++) {
        if (thread->status == EXITED)
            continue;
        if (thread->status != AT_BARRIER || (waiter && waiter->operation != thread->operation))
            return false;
        waiter = thread;
        count += thread->value;
    }
    for (Thread *thread = threads; thread < threads + thread_count; thread++)
        if (thread->status == AT_BARRIER) {
            thread->met.present = count;
            thread->status = READY;
        }
    return waiter;
}

inline void arrange(unsigned *turns, unsigned count) {
    for (unsigned i = 0; i < count; i++) {
        unsigned other = order == RANDOM ? random_below(i + 1) : i;
        turns[i] = other == i ? 0 : turns[other];
        turns[other] = order == DESCENDING ? count - 1 - i : i;
    }
}

// Runs a warp as far ahead of the others as it can get, so that a race shows. True if any of its lanes met.
inline bool run_warp(unsigned first) {
    Thread *warp = threads + first;
    for (bool has_met = false;; has_met = true) {
        unsigned lanes[LANES];
        arrange(lanes, LANES);
        for (unsigned lane : lanes)
            if (warp[lane].status == READY) {
                current = first + lane;
                threadIdx = dim3(current % blockDim.x, current / blockDim.x, 0);
                resume(warp[lane]);
            }
        bool meets = false;
        for (unsigned lane : lanes)
            meets |= warp[lane].status == AT_WARP_OPERATION && release_lanes(warp, warp[lane]);
        if (!meets)
            return has_met;
    }
}

inline void start_thread() {
    thread_body();
    suspend(EXITED);
}

inline void run_block() {
    thread_count = blockDim.x * blockDim.y;
    for (Thread *thread = threads; thread < threads + thread_count; thread++) {
        getcontext(&thread->context);
        thread->context.uc_stack.ss_sp = thread->stack;
        thread->context.uc_stack.ss_size = sizeof thread->stack;
        thread->context.uc_link = nullptr;
        thread->has_started = false;
        makecontext(&thread->context, start_thread, 0);
        thread->status = READY;
    }
    for (unsigned idle_rounds = 0; idle_rounds < MAX_IDLE_ROUNDS;) {
        unsigned warps[MAX_THREADS / LANES], exited = 0;
        arrange(warps, thread_count / LANES);
        bool has_met = false;
        for (unsigned i = 0; i < thread_count / LANES; i++)
            has_met |= run_warp(warps[i] * LANES);
        has_met |= release_barrier();
        for (Thread *thread = threads; thread < threads + thread_count; thread++) {
            exited += thread->status == EXITED;
            if (thread->status == YIELDED)
                thread->status = READY;
        }
        if (exited == thread_count)
            return;
        idle_rounds = has_met ? 0 : idle_rounds + 1;
    }
    reject("a deadlock");
}

// CUDA's functions, as far as the generator uses them.

inline void __syncthreads() {
    meet(AT_BARRIER, SYNC, ~0u, 0);
}
inline int __syncthreads_count(int predicate) {
    return meet(AT_BARRIER, COUNT, ~0u, predicate != 0).present;
}
inline void __syncwarp(unsigned mask = ~0u) {
    meet(AT_WARP_OPERATION, SYNC, mask, 0);
}

inline unsigned lanes_with(Value wanted, Operation operation, unsigned mask, Value value) {
    const Meeting &meeting = meet(AT_WARP_OPERATION, operation, mask, value);
    unsigned lanes = 0;
    for (unsigned lane = 0; lane < LANES; lane++)
        lanes |= (unsigned)(meeting.values[lane] == wanted) << lane;
    return lanes & meeting.present;
}
inline unsigned __ballot_sync(unsigned mask, int predicate) {
    return lanes_with(1, BALLOT, mask, predicate != 0);
}
inline int __any_sync(unsigned mask, int predicate) {
    return lanes_with(1, ANY, mask, predicate != 0) != 0;
}
inline int __all_sync(unsigned mask, int predicate) {
    return lanes_with(0, ALL, mask, predicate != 0) == 0;
}
inline unsigned __match_any_sync(unsigned mask, Value value) {
    return lanes_with(value, MATCH, mask, value);
}

#define REDUCTION(Type, name, operation, combined)                                                           \
    inline Type __reduce_##name##_sync(unsigned mask, Type x) {                                              \
        const Meeting &meeting = meet(AT_WARP_OPERATION, operation, mask, x);                                \
        for (unsigned lane = 0; lane < LANES; lane++)                                                        \
            if (Type y = meeting.values[lane]; meeting.present >> lane & 1 && lane != current % LANES)       \
                x = combined;                                                                                \
        return x;                                                                                            \
    }
REDUCTION(unsigned, add, ADD, x + y)
REDUCTION(unsigned, min, MIN, x < y ? x : y)
REDUCTION(unsigned, max, MAX, x < y ? y : x)
REDUCTION(int, min, MIN, x < y ? x : y)
REDUCTION(int, max, MAX, x < y ? y : x)
REDUCTION(unsigned, and, AND, (x & y))
REDUCTION(unsigned, or, OR, x | y)
REDUCTION(unsigned, xor, XOR, x ^ y)
#undef REDUCTION

// `position` counts from the start of the caller's group of `width` lanes. Outside it, a lane reads itself.
inline Value shuffle(Operation operation, unsigned mask, Value value, unsigned position, unsigned width) {
    unsigned self = current % LANES, source = position < width ? self / width * width + position : self;
    const Meeting &meeting = meet(AT_WARP_OPERATION, operation, mask, value);
    if (!(meeting.present >> source & 1))
        reject("a read of an absent lane");
    return meeting.values[source];
}
template <class T> T __shfl_sync(unsigned mask, T value, unsigned lane, unsigned width = LANES) {
    return shuffle(INDEX, mask, value, lane % width, width);
}
template <class T> T __shfl_down_sync(unsigned mask, T value, unsigned delta, unsigned width = LANES) {
    return shuffle(DOWN, mask, value, current % width + delta, width);
}
template <class T> T __shfl_up_sync(unsigned mask, T value, unsigned delta, unsigned width = LANES) {
    return shuffle(UP, mask, value, current % width - delta, width);
}
// The generator flips only bits below the width.
template <class T> T __shfl_xor_sync(unsigned mask, T value, unsigned flipped, unsigned width = LANES) {
    return shuffle(BUTTERFLY, mask, value, current % width ^ flipped, width);
}

inline int __ffs(unsigned bits) {
    return __builtin_ffs(bits);
}
inline int __clz(unsigned bits) {
    return bits ? __builtin_clz(bits) : 32;
}

// In the random order a thread may be interrupted here, so that locks are contended and swaps fail.
inline void interrupt() {
    if (order == RANDOM && !random_below(16))
        yield();
}
inline void __threadfence() {
    interrupt();
}
inline unsigned atomicExch(unsigned *address, unsigned value) {
    unsigned old = *address;
    *address = value;
    return old;
}
inline unsigned atomicAdd(unsigned *address, unsigned value) {
    return atomicExch(address, *address + value);
}
inline unsigned atomicCAS(unsigned *address, unsigned expected, unsigned value) {
    interrupt();
    if (*address == expected)
        return atomicExch(address, value);
    unsigned old = *address;
    if (expected == 0) // it may be waiting for a lock
        yield();
    return old;
}

} // namespace reference
