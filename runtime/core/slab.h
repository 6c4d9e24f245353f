// Address ranges that a device can use. With shared virtual memory they are cut from a few large slabs,
// because a kernel that follows stored pointers must be told of every slab at each launch. Without it,
// each range is a buffer of its own, behind addresses that the host reserves and never touches.
#ifndef CU2PORT_CORE_SLAB_H
#define CU2PORT_CORE_SLAB_H

#include "state.h"

// The room on both sides of a slab, for programs whose pointers or reads stray a little.
enum { SLAB_MARGIN = 16 * 1024, ALLOCATION_ALIGNMENT = 256 };

typedef enum {
    SLAB_DEVICE,
    SLAB_SHARED, // fine-grained: the host uses it at any time
    SLAB_MAPPED, // coarse-grained, and mapped for the host except while a kernel has it
    SLAB_BUFFER
} SlabKind;

typedef struct {
    char *base;
    size_t size, used_size;
    SlabKind kind;
    const Device *device;
    bool is_exclusive; // holds one range, and goes with it
    bool is_plain;     // the process's own memory, for a CPU whose driver gives no piece so large
    bool is_declared;  // to some kernel
    cl_mem buffer;
    Tree holes;
} Slab;

static inline SlabKind device_slab_kind(void) {
    return cu2port_runtime.svm == CU2PORT_SVM_NONE ? SLAB_BUFFER : SLAB_DEVICE;
}

// As much of `size` as the driver gives in one piece.
size_t cu2port_slab_limit(Device *device, size_t size);
// Returns NULL when the device has no more memory.
char *cu2port_slab_take(const Device *device, SlabKind kind, size_t size, Slab **slab);
void cu2port_slab_give_back(Slab *slab, char *address, size_t size);

// Gives the driver the empty slabs that were kept.
void cu2port_slabs_trim(const Device *device);

// The buffer that starts at the slab's base. A plain slab has none.
cl_mem cu2port_slab_buffer(Slab *slab);
void cu2port_slab_map(const Slab *slab);
void cu2port_slab_unmap(const Slab *slab);

// Lets the kernel's next launch reach the slabs that are open to the device, and those in `lent`.
void cu2port_slabs_declare(cl_kernel kernel, const Device *device, const List *lent);

#endif
