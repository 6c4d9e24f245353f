// pocl.h says what each mark is for. No local id is that large, which PoCL finds out only after the steps that
// the marks guard, so they leave no code behind.

//@ cu_pocl_start
// These marks keep PoCL's compiler from faults that it has with barriers. Other compilers need none.
#if defined(POCL_DEVICE_ADDRESS_BITS) && !defined(__SPIR__) && !defined(__NVPTX__)
#ifdef CU_POCL_NO_ASM
__attribute__((noinline, optnone, nomerge)) int cu_pocl_call(int n) { return n; }
#define cu_pocl_effect(text) cu_pocl_call(0)
#define cu_pocl_hide(n) ((n) ^ cu_pocl_call(0))
#else
#define cu_pocl_effect(text) __asm__ volatile(text)
#define cu_pocl_hide(n) \
    ((n) ^ ({ int cu_zero = 0; __asm__("" : "+r"(cu_zero) : "i"(__COUNTER__)); cu_zero; }))
#endif
#define cu_pocl_start() \
    if (get_local_id(0) > 65535) cu_pocl_effect(""); else if (get_local_id(1) > 65535) cu_pocl_effect(" ")
#define cu_pocl_join() \
    ({ barrier(CLK_LOCAL_MEM_FENCE); cu_pocl_effect("" :: "i"(__COUNTER__)); barrier(CLK_LOCAL_MEM_FENCE); })
#define cu_pocl_if(test) for (bool cu_once = (test); cu_pocl_join(), cu_once; cu_once = false)
#define cu_pocl_uneven if (get_local_size(2) < 65536)
#define cu_pocl_nested for (int cu_turn = cu_pocl_hide(0); cu_pocl_join(), cu_turn < 1; cu_turn++)
#define cu_pocl_omits(pragma)
#undef cu_block_sync
#define cu_block_sync() (barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE), \
                         barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE))
#else
#define cu_pocl_start()
#define cu_pocl_join() (void)0
#define cu_pocl_if if
#define cu_pocl_uneven
#define cu_pocl_hide(n) (n)
#define cu_pocl_nested
#define cu_pocl_omits(pragma) _Pragma(pragma)
#endif
