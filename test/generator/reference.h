// Runs the text of a kernel on the host, each thread as a coroutine. It shares no code with the translator.
#pragma once

#include <cstdio>
#include <cstdlib>
#include <ucontext.h>

enum { THREADS = 64, BLOCKS = 2, LANES = 32 };

struct State {
    unsigned char small;
    unsigned word;
    unsigned short pair[2];
    unsigned long long wide;
};

__host__ __device__ inline unsigned digest(unsigned a, unsigned b, const State &s) {
    return a + 3 * b + 5 * s.small + 7 * s.word + 11 * s.pair[0] + 13 * s.pair[1] +
           (unsigned)(s.wide % 1000003);
}

typedef void Kernel(const unsigned *in, unsigned *out, unsigned uniform);

namespace reference {

enum Status { READY, AT_BARRIER, AT_WARP_OPERATION, EXITED };

struct Thread {
    ucontext_t context;
    Status status;
    unsigned offered, seen[THREADS]; // what it brought to a meeting, and what the others did
    char stack[1 << 16];
};

inline dim3 threadIdx, blockIdx, blockDim;
inline Thread threads[THREADS];
inline unsigned current;
inline ucontext_t scheduler;

inline const unsigned *meet(Status where, unsigned value) {
    Thread &self = threads[current];
    self.status = where;
    self.offered = value;
    swapcontext(&self.context, &scheduler);
    return self.seen;
}

// Lets a group go on if all its threads that have not exited wait at the same kind of place.
inline bool release(unsigned first, unsigned count, Status where) {
    unsigned values[THREADS] = {}, waiting = 0;
    for (unsigned i = 0; i < count; i++) {
        const Thread &thread = threads[first + i];
        if (thread.status != where && thread.status != EXITED)
            return false;
        waiting += thread.status == where;
        values[i] = thread.status == where ? thread.offered : 0;
    }
    for (Thread *thread = threads + first; thread < threads + first + count; thread++) {
        thread->status = thread->status == EXITED ? EXITED : READY;
        for (unsigned i = 0; i < count; i++)
            thread->seen[i] = values[i];
    }
    return waiting;
}

inline int __syncthreads_count(int predicate) {
    const unsigned *all = meet(AT_BARRIER, predicate != 0);
    int count = 0;
    for (unsigned i = 0; i < THREADS; i++)
        count += all[i];
    return count;
}
inline void __syncthreads() {
    meet(AT_BARRIER, 0);
}
inline void __syncwarp() {
    meet(AT_WARP_OPERATION, 0);
}
inline unsigned __ballot_sync(unsigned, int predicate) {
    const unsigned *all = meet(AT_WARP_OPERATION, predicate != 0);
    unsigned votes = 0;
    for (unsigned i = 0; i < LANES; i++)
        votes |= all[i] << i;
    return votes;
}
inline unsigned __shfl_sync(unsigned, unsigned value, unsigned lane) {
    return meet(AT_WARP_OPERATION, value)[lane];
}
inline unsigned __shfl_down_sync(unsigned mask, unsigned value, unsigned delta, unsigned width) {
    return __shfl_sync(mask, value, current % LANES + (current % width + delta < width ? delta : 0));
}
inline unsigned __shfl_up_sync(unsigned mask, unsigned value, unsigned delta) {
    return __shfl_sync(mask, value, current % LANES - (current % LANES >= delta ? delta : 0));
}
// The generator flips only bits below the width.
inline unsigned __shfl_xor_sync(unsigned mask, unsigned value, unsigned flipped, unsigned) {
    return __shfl_sync(mask, value, current % LANES ^ flipped);
}

inline struct {
    Kernel *kernel;
    const unsigned *in;
    unsigned *out, uniform;
} call;

inline void start_thread() {
    call.kernel(call.in, call.out, call.uniform);
    threads[current].status = EXITED;
}

inline void run_block() {
    for (Thread &thread : threads) {
        getcontext(&thread.context);
        thread.context.uc_stack.ss_sp = thread.stack;
        thread.context.uc_stack.ss_size = sizeof thread.stack;
        thread.context.uc_link = &scheduler;
        makecontext(&thread.context, start_thread, 0);
        thread.status = READY;
    }
    for (bool moves = true; moves;) {
        for (current = 0; current < THREADS; current++) {
            threadIdx = dim3(current % blockDim.x, current / blockDim.x, 0);
            if (threads[current].status == READY)
                swapcontext(&scheduler, &threads[current].context);
        }
        moves = release(0, THREADS, AT_BARRIER);
        for (unsigned first = 0; first < THREADS; first += LANES)
            moves |= release(first, LANES, AT_WARP_OPERATION);
    }
    for (const Thread &thread : threads)
        if (thread.status != EXITED)
            abort(); // the generator made a deadlock
}

} // namespace reference

inline bool differs(unsigned seed, Kernel *on_device, Kernel *on_host) {
    unsigned in[THREADS], expected[BLOCKS * THREADS] = {}, found[BLOCKS * THREADS] = {}, *device_in,
                                            *device_out;
    for (unsigned i = 0; i < THREADS; i++)
        in[i] = (seed + i) * 2654435761u ^ (seed + i) * 40503u >> 7;
    dim3 shape = seed % 2 ? dim3(THREADS) : dim3(16, THREADS / 16);
    reference::call = {on_host, in, expected, seed};
    reference::blockDim = shape;
    for (reference::blockIdx.x = 0; reference::blockIdx.x < BLOCKS; reference::blockIdx.x++)
        reference::run_block();

    cudaMalloc(&device_in, sizeof in);
    cudaMalloc(&device_out, sizeof found);
    cudaMemcpy(device_in, in, sizeof in, cudaMemcpyHostToDevice);
    cudaMemset(device_out, 0, sizeof found);
    on_device<<<BLOCKS, shape>>>(device_in, device_out, seed);
    cudaError_t error = cudaMemcpy(found, device_out, sizeof found, cudaMemcpyDeviceToHost);
    cudaFree(device_in);
    cudaFree(device_out);
    for (unsigned i = 0; i < BLOCKS * THREADS; i++)
        if (found[i] != expected[i]) {
            printf("seed %u, thread %u: %u, not %u (%s)\n", seed, i, found[i], expected[i],
                   cudaGetErrorName(error));
            return true;
        }
    return false;
}
