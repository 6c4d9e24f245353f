// The operations that the translator itself knows. The rest of the device library is CUDA C++ written on
// top of them, and is imported like a user's code.
#ifndef CU2PORT_DEVICE_PRIMITIVES_H
#define CU2PORT_DEVICE_PRIMITIVES_H

// Binds a declaration to a function of OpenCL C, or to one of the cu_* operations below:
//     __device__ float fmaxf(float, float) CU2PORT_BUILTIN(fmax, fff);
// The signature is the result and then each parameter, because LLVM IR does not record signedness:
//     v void   c C char   s S short   i I int   l L long (capitals are unsigned)   f float   d double
// `p` before a letter is a pointer to that type. `h` is OpenCL's half, allowed only after `p`.
#define CU2PORT_BUILTIN(name, signature) __asm__("cu2port." #name "." #signature)

#ifndef CU2PORT_WARP_SIZE
#define CU2PORT_WARP_SIZE 32
#endif

// threadIdx, blockIdx, blockDim and gridDim are `extern const __device__` variables, known by name.
// So are printf, memcpy, memset and the __builtin_ forms of the math functions.
namespace cu2port {
namespace primitive {

// Waits for every thread of the block that has not exited.
__device__ void block_sync() CU2PORT_BUILTIN(cu_block_sync, v);
// The same, and counts the threads whose predicate is not zero.
__device__ int block_count(int predicate) CU2PORT_BUILTIN(cu_block_count, ii);
// Waits for the lanes of the mask that have not exited. A mask of 0 means the lanes that are here now.
__device__ void warp_sync(unsigned long long mask) CU2PORT_BUILTIN(cu_warp_sync, vL);
// The same, and returns those of them whose predicate is not zero.
__device__ unsigned long long warp_ballot(unsigned long long mask, int predicate)
    CU2PORT_BUILTIN(cu_warp_ballot, LLi);
// lib/opencl/targets/common.cl has the same kinds, in this order.
enum { shuffle_at, shuffle_up, shuffle_down, shuffle_across };
enum { fold_add, fold_min, fold_max, fold_and, fold_or, fold_xor };
// Waits likewise, and returns the bits of the lane that PTX's shfl reads.
__device__ unsigned warp_shuffle(unsigned long long mask, unsigned bits, int kind, unsigned operand,
                                 int width) CU2PORT_BUILTIN(cu_warp_shuffle, ILIiIi);
// Waits likewise, and returns the lanes that give the same bits.
__device__ unsigned long long warp_match(unsigned long long mask, unsigned bits)
    CU2PORT_BUILTIN(cu_warp_match, LLI);
// Waits likewise, and folds the lanes' numbers.
__device__ unsigned warp_reduce(unsigned long long mask, unsigned number, int kind)
    CU2PORT_BUILTIN(cu_warp_reduce, ILIi);
__device__ unsigned lane_id() CU2PORT_BUILTIN(cu_lane_id, I);
// Waits until another block has changed the word, or has failed. It makes no way for this block's threads.
__device__ void await_blocks(unsigned *context, unsigned *word, unsigned current)
    CU2PORT_BUILTIN(cu_await_blocks, vpIpII);
// Orders this thread's accesses to shared and global memory.
__device__ void fence() CU2PORT_BUILTIN(cu_fence, v);
// The cu2port_context of cu2port/abi.h.
__device__ unsigned *context() CU2PORT_BUILTIN(cu_context, pI);
// Records a cudaError_t, which the next synchronizing call returns. The thread goes on.
__device__ void fault(int error) CU2PORT_BUILTIN(cu_fault, vi);
// The same, and the thread does nothing more.
__device__ void trap(int error) CU2PORT_BUILTIN(cu_trap, vi);
// Prints CUDA's message for a failed assertion, and traps with cudaErrorAssert.
__device__ void fail_assertion(const char *text, const char *file, unsigned line, const char *function)
    CU2PORT_BUILTIN(cu_fail_assertion, vpcpcIpc);
// 0 global, 1 shared, 2 private, 3 a literal or constant table.
__device__ int space_of(const void *pointer) CU2PORT_BUILTIN(cu_space_of, ipv);
// The device's own number for an address, and the shared pointer for such a number.
__device__ unsigned long long address_of(const void *pointer) CU2PORT_BUILTIN(cu_address_of, Lpc);
__device__ char *shared_at(char *any_shared, unsigned long long address) CU2PORT_BUILTIN(cu_shared_at, pcpcL);

} // namespace primitive
} // namespace cu2port

#endif
