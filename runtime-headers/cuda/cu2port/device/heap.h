// malloc and free in kernels. The heap of cu2port/abi.h has a bit for each unit, and a block is a run of set
// bits, so free neighbours are one space with nothing to merge. No thread ever waits for another.
#ifndef CU2PORT_DEVICE_HEAP_H
#define CU2PORT_DEVICE_HEAP_H
#ifdef __CUDA__
#pragma GCC system_header

#include "../abi.h"
#include "atomics.h"
#include "integers.h"

namespace cu2port {
namespace heap {

// The unit before a block's bytes.
struct Header {
    unsigned units, unused[3];
};

enum : unsigned { none = ~0u, guesses = 24, guesses_for_a_window = 8, steps_for_a_guess = 8 };

__device__ inline cu2port_context *context() {
    return (cu2port_context *)primitive::context();
}

__device__ inline unsigned *map() {
    return (unsigned *)((char *)(context() + 1) + context()->print_capacity);
}

__device__ inline Header *units() {
    return (Header *)(map() + context()->heap_units / 32);
}

// The bits of the units from `start` to `end` in one word of the map.
__device__ inline unsigned bits_of(unsigned word, unsigned start, unsigned end) {
    return (word == start / 32 ? ~0u << start % 32 : ~0u) & (word == end / 32 ? ~(~0u << end % 32) : ~0u);
}

__device__ inline void release(unsigned start, unsigned end) {
    for (unsigned word = start / 32; word * 32 < end; word++)
        atomicAnd(map() + word, ~bits_of(word, start, end));
}

// Returns `start` if the units were free and are now taken, and else the next start that is worth a try.
// From the top down, so that of two threads whose runs overlap the lower wins, and neither starves.
__device__ inline unsigned claim(unsigned start, unsigned end) {
    for (unsigned word = (end + 31) / 32; word-- > start / 32;) {
        unsigned wanted = bits_of(word, start, end), found = atomicOr(map() + word, wanted);
        if (!(found & wanted))
            continue;
        atomicAnd(map() + word, found | ~wanted);
        release(word * 32 + 32, end);
        unsigned last = 31 - __clz(found & wanted), free_after = ~found >> last;
        return word * 32 + (free_after ? last + __ffs(free_after) - 1 : 32);
    }
    return start;
}

__device__ inline unsigned search(unsigned start, unsigned count, unsigned steps) {
    for (unsigned step = 0; step < steps; step++) {
        if (start > context()->heap_units - count)
            break;
        unsigned next = claim(start, start + count);
        if (next == start)
            return start;
        start = next;
    }
    return none;
}

// Tickets keep threads apart. They go round a window at the heap's start, which is twice as large as what is
// in use: so a guess is soon right, and the rest of the heap stays in one piece. The last try looks
// everywhere.
__device__ inline unsigned take(unsigned count) {
    unsigned size = context()->heap_units, in_use = atomicOr(&context()->heap_in_use, 0u), start = none;
    if (in_use > size - count)
        return none;
    unsigned wanted = in_use + count > size / 32 ? in_use + count : size / 32;
    for (unsigned guess = 0; guess <= guesses && start == none; guess++) {
        int bits = 33 - __clz(wanted) + guess / guesses_for_a_window;
        unsigned window = bits < 31 && 1u << bits < size ? 1u << bits : size;
        unsigned leap = guess ? window / 8 * 3 + count : 0;
        unsigned ticket = atomicAdd(&context()->heap_ticket, leap + count) + leap;
        start =
            search(guess < guesses ? ticket % window : 0, count, guess < guesses ? steps_for_a_guess : size);
    }
    if (start != none)
        atomicAdd(&context()->heap_in_use, count);
    return start;
}

} // namespace heap
} // namespace cu2port

extern "C" __device__ inline void *malloc(__SIZE_TYPE__ size) {
    using namespace cu2port::heap;
    if (size > (context()->heap_units - 1ull) * CU2PORT_HEAP_UNIT)
        return 0;
    unsigned count = 1 + (unsigned)((size + CU2PORT_HEAP_UNIT - 1) / CU2PORT_HEAP_UNIT);
    unsigned start = take(count);
    if (start == none)
        return 0;
    atomicExch(&units()[start].units, count);
    return units() + start + 1;
}

extern "C" __device__ inline void free(void *pointer) {
    using namespace cu2port::heap;
    if (!pointer)
        return;
    Header *header = (Header *)pointer - 1;
    unsigned start = (unsigned)(header - units()), count = atomicOr(&header->units, 0u);
    cu2port::primitive::fence();
    atomicSub(&context()->heap_in_use, count);
    release(start, start + count);
}

// clang's wrapper of this header defines the device's new and delete on the two above. nvcc has them unasked.
#include <new>

#endif
#endif
