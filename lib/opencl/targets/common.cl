// What every target spells alike. lib/opencl/print/helpers.c describes the form of these files.

//@ cu_rank
static uint cu_rank(void) {
    return (get_local_id(2) * get_local_size(1) + get_local_id(1)) * get_local_size(0) + get_local_id(0);
}

//@ cu_threads
static uint cu_threads(void) {
    return get_local_size(0) * get_local_size(1) * get_local_size(2);
}

//@ cu_block_sync
#define cu_block_sync() barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)

//@ cu_block_fence
#define cu_block_fence() mem_fence(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)

//@ CU_AT CU_UP CU_DOWN CU_ACROSS
enum { CU_AT, CU_UP, CU_DOWN, CU_ACROSS };

//@ CU_ADD CU_MIN CU_MAX CU_AND CU_OR CU_XOR
enum { CU_ADD, CU_MIN, CU_MAX, CU_AND, CU_OR, CU_XOR };

//@ cu_fold
static uint cu_fold(int kind, uint a, uint b) {
    return kind == CU_ADD ? a + b : kind == CU_MIN ? min(a, b) : kind == CU_MAX ? max(a, b)
         : kind == CU_AND ? a & b : kind == CU_OR ? a | b : a ^ b;
}

//@ cu_tag
// A pointer that may be in any address space is a number, with the space in its top two bits.
static ulong cu_tag(ulong address, ulong space) {
    return address ? address | space << 62 : 0;
}

//@ cu_untag
#define cu_untag(pointer) ((pointer) << 2 >> 2)

//@ cu_address_of
#define cu_address_of(pointer) ((ulong)(size_t)(pointer))

//@ cu_shared_at
#define cu_shared_at(any_shared, address) ((__local char *)(size_t)(address))

//@ cu_fault
static void cu_fault(__global uint *context, int error) {
    atomic_cmpxchg(context, 0, error);
}

//@ cu_await_blocks
// A block that has failed will never come.
static void cu_await_blocks(__global uint *context, __global uint *generation, uint current) {
    while (atomic_or(generation, 0) == current && !atomic_or(context, 0)) {
    }
}

//@ cu_print_record
// Makes room for a line that the host will format. Returns where its arguments go, or 0.
static __global ulong *cu_print_record(__global uint *context, uint text_size, uint arguments, uint stream) {
    uint size = (8 + 8 * arguments + text_size + 7) & ~7u, capacity = context[2];
    uint start = atomic_or(context + 1, 0) < capacity ? atomic_add(context + 1, size) : capacity;
    __global uint *record = context + 32 + start / 4;
    if (start + size > capacity) {
        if (start < capacity)
            record[0] = 0;
        atomic_inc(context + 3);
        return 0;
    }
    record[0] = size;
    record[1] = arguments | stream << 16;
    return (__global ulong *)(record + 2);
}

//@ cu_double_bits
// The bits of (double)value, for devices that have no doubles.
static ulong cu_double_bits(float value) {
    ulong sign = (ulong)(as_uint(value) >> 31) << 63, rest = as_uint(value) & 0x7fffffff;
    if (rest == 0)
        return sign;
    if (rest >= 0x7f800000)
        return sign | 0x7ffUL << 52 | rest << 29;
    ulong shift = rest < 0x800000 ? clz((uint)rest) - 8 : 0;
    return sign | ((rest << shift << 29) + ((896 - shift) << 52));
}
