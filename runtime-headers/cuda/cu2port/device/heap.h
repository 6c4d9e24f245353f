// malloc and free in kernels. Blocks come in four sizes to each power of two. They are cut from the heap of
// cu2port/abi.h in order, and go back to a lock-free list for their size; they are never merged.
#ifndef CU2PORT_DEVICE_HEAP_H
#define CU2PORT_DEVICE_HEAP_H
#ifdef __CUDA__
#pragma GCC system_header

#include "../abi.h"
#include "atomics.h"

namespace cu2port {
namespace heap {

// The unit before a block's bytes. A block's number is that of its first unit of bytes, so 0 is none.
struct Header {
    unsigned size_class, next, unused[2];
};

__device__ inline cu2port_context *context() {
    return (cu2port_context *)primitive::context();
}

// The head of a list is a block's number under a count of changes, which tells a head that has come back.
__device__ inline unsigned long long *lists() {
    return (unsigned long long *)((char *)(context() + 1) + context()->print_capacity);
}

__device__ inline Header *units() {
    return (Header *)(lists() + CU2PORT_HEAP_CLASSES);
}

__device__ inline unsigned long long units_of(unsigned size_class) {
    return size_class < 4 ? size_class + 1 : (5ull + size_class % 4) << (size_class / 4 - 1);
}

__device__ inline bool replace_head(unsigned size_class, unsigned long long seen, unsigned block) {
    return atomicCAS(lists() + size_class, seen, ((seen >> 32) + 1) << 32 | block) == seen;
}

__device__ inline unsigned pop(unsigned size_class) {
    for (;;) {
        unsigned long long head = atomicAdd(lists() + size_class, 0ull);
        unsigned block = (unsigned)head;
        if (!block || replace_head(size_class, head, atomicOr(&units()[block - 1].next, 0u)))
            return block;
    }
}

__device__ inline unsigned cut(unsigned size_class) {
    for (;;) {
        unsigned used = atomicOr(&context()->heap_used, 0u);
        unsigned long long end = used + 1 + units_of(size_class);
        if (end > context()->heap_units)
            return 0;
        if (atomicCAS(&context()->heap_used, used, (unsigned)end) == used) {
            units()[used].size_class = size_class;
            return used + 1;
        }
    }
}

} // namespace heap
} // namespace cu2port

extern "C" __device__ inline void *malloc(__SIZE_TYPE__ size) {
    using namespace cu2port::heap;
    if (size / CU2PORT_HEAP_UNIT >= context()->heap_units)
        return 0;
    unsigned size_class = 0;
    while (units_of(size_class) * CU2PORT_HEAP_UNIT < size)
        size_class++;
    unsigned block = pop(size_class);
    if (!block)
        block = cut(size_class);
    while (++size_class < CU2PORT_HEAP_CLASSES && !block)
        block = pop(size_class);
    return block ? units() + block : 0;
}

extern "C" __device__ inline void free(void *pointer) {
    using namespace cu2port::heap;
    if (!pointer)
        return;
    Header *header = (Header *)pointer - 1;
    unsigned long long head;
    do {
        head = atomicAdd(lists() + header->size_class, 0ull);
        atomicExch(&header->next, (unsigned)head);
        cu2port::primitive::fence();
    } while (!replace_head(header->size_class, head, (unsigned)(header + 1 - units())));
}

// clang's wrapper of this header defines the device's new and delete on the two above. nvcc has them unasked.
#include <new>

#endif
#endif
