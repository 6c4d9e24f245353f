/* What translated code tells the runtime about its kernels, and what kernels and the runtime share. */
#ifndef CU2PORT_ABI_H
#define CU2PORT_ABI_H

#include <stddef.h>
#include <stdint.h>

/* The version of all that this file and launch.h lay down. Raise it in each release that changes any of it.
 * A unit gives it when it registers, and its OpenCL C defines it as the macro named here. */
enum { CU2PORT_CONTRACT = 2 };
#define CU2PORT_CONTRACT_MACRO "CU_CONTRACT"
#define CU2PORT_HELPERS_SUFFIX ".h" /* NAME.cl includes NAME.cl.h */

enum {
    CU2PORT_KERNEL_DYNAMIC_SHARED = 1 << 0,
    CU2PORT_KERNEL_CONTEXT = 1 << 1,         /* prints, faults, allocates or launches */
    CU2PORT_KERNEL_STORED_POINTERS = 1 << 2, /* finds addresses in memory: needs shared virtual memory */
    CU2PORT_KERNEL_DOUBLES = 1 << 3,
    CU2PORT_KERNEL_ATOMICS_64 = 1 << 4,
    CU2PORT_KERNEL_INITIALIZER = 1 << 5, /* no stub: one thread runs it once, after the symbols are made */
    CU2PORT_KERNEL_SCRATCH = 1 << 6,     /* its threads vote or exchange values */
    CU2PORT_KERNEL_WARPS = 1 << 7,       /* its warps wait, on the device's own where it has them */
    CU2PORT_KERNEL_STEPPED = 1 << 8,
    CU2PORT_KERNEL_BARRIERS = 1 << 9
};

/* Faults that have no cudaError_t of their own. */
enum { CU2PORT_FAULT_DEADLOCK = 0x10000, CU2PORT_FAULT_DIVIDED_WARP };

typedef struct {
    uint32_t size;
    uint32_t is_pointer;
} cu2port_parameter;

/* The OpenCL kernel takes, in this order:
 *   1. each CUDA parameter: a value as its `size` bytes, a pointer as a __global pointer;
 *   2. a __global pointer to each of `symbols`;
 *   3. with CU2PORT_KERNEL_CONTEXT, a __global pointer to a cu2port_context;
 *   4. with CU2PORT_KERNEL_DYNAMIC_SHARED, __local memory of the launch's dynamic size (at least 16 bytes);
 *   5. with CU2PORT_KERNEL_SCRATCH, the memory that runtime/core/fitting.c gives.
 * Built with -DCU2PORT_OFFSETS, for devices without shared virtual memory, each __global pointer is two
 * arguments: a buffer, then a ulong offset in bytes. Every launch is three-dimensional. */
typedef struct {
    const char *entry;
    const void *stub; /* the host function that stands for the kernel */
    const cu2port_parameter *parameters;
    uint32_t parameter_count;
    const uint32_t *symbols; /* indices into the module's */
    uint32_t symbol_count;
    uint32_t flags;
    size_t static_shared_size;
    uint32_t launch_bound; /* the most threads that __launch_bounds__ allows a block, or 0 */
} cu2port_kernel;

typedef struct {
    const char *name;
    const void *shadow; /* the host variable: the symbol's key and first value. NULL: starts as zeros */
    size_t size;
    uint32_t is_managed;   /* `shadow` is itself managed memory, which kernels use in place */
    const char *link_name; /* with -rdc: symbols of one link name are one variable. Otherwise NULL */
} cu2port_symbol;

/* A kernel that device code launches, and the key that it calls it by. */
typedef struct {
    uint64_t key;
    const void *stub;
} cu2port_child;

/* One translated unit. The runtime keeps its library loaded. `name` comes first in every contract. */
typedef struct {
    const char *name; /* the .cl file's, for messages */
    const char *source;
    const char *helpers; /* the text of the file that the source includes, or NULL */
    const cu2port_kernel *kernels;
    uint32_t kernel_count;
    const cu2port_symbol *symbols;
    uint32_t symbol_count;
    uint32_t warp_size;
    uint32_t fast_math;
    const cu2port_child *children; /* ends with a NULL stub. NULL unless device code calls the runtime */
} cu2port_module;

/* Device memory through which kernels reach the runtime. `print_capacity` bytes of print records follow it.
 * A record is a cu2port_print_record; its arguments, 8 bytes each (integers extended, floating point as the
 * bits of a double); the format with its NUL; and for each %s its text with its NUL. */
typedef struct {
    uint32_t fault;      /* the cudaError_t of the first trap or failed assertion */
    uint32_t print_used; /* may pass the capacity: records that do not fit are dropped */
    uint32_t print_capacity;
    uint32_t print_dropped;
    uint32_t grid_arrived, grid_generation; /* the grid-wide barrier */
    uint32_t heap_units, heap_in_use;       /* the size of malloc's heap, and how much of it is taken */
    uint32_t queue_capacity, queue_used;    /* in bytes: the launches of kernels, which follow the heap */
    uint64_t clock;                         /* what clock64() counts */
    uint32_t heap_ticket;                   /* where the next malloc looks first */
    uint32_t reserved[19];
} cu2port_context;

/* After the print records comes a bit for each of the heap's units, and then the units. Their number is a
 * multiple of the second constant, which keeps them aligned. cu2port/device/heap.h works them. */
enum { CU2PORT_HEAP_UNIT = 16, CU2PORT_HEAP_UNITS_MULTIPLE = 8 * CU2PORT_HEAP_UNIT };

typedef struct {
    uint32_t size; /* of the whole record, a multiple of 8; 0 where the first dropped record would start */
    uint16_t argument_count;
    uint16_t stream; /* 1 standard output, 2 standard error */
} cu2port_print_record;

enum { CU2PORT_CHILD_ALIGNMENT = 16, CU2PORT_CHILD_COPY = 1, CU2PORT_CHILD_FILL };

/* One launch in the queue. Its arguments follow, each padded to CU2PORT_CHILD_ALIGNMENT. Those of a copy or a
 * fill are the destination, the source, the value and the size. */
typedef struct {
    uint64_t key;
    uint32_t size; /* with the arguments */
    uint32_t is_tail;
    uint32_t grid[3], block[3];
    uint64_t shared_size;
} cu2port_child_record;

#ifdef __cplusplus
extern "C" {
#endif

/* Safe to call from static constructors; it does not touch OpenCL. */
void cu2port_register_unit(unsigned contract, const cu2port_module *module);
/* What units of contract 1 call, to be told of the mismatch. */
void cu2port_register_module(const cu2port_module *module);

#ifdef __cplusplus
}
#endif

#endif
