// AMD's instructions. halves.cl has its arithmetic on halves.

//@ CU_VALU
#define CU_VALU(T, text, x) ({ T cu_result; __asm__(text " %0, %1" : "=v"(cu_result) : "v"(x)); cu_result; })

//@ cu_float_to_int
#define cu_float_to_int(x) CU_VALU(int, "v_cvt_i32_f32", x) // it saturates, and NaN gives 0

//@ cu_float_to_uint
#define cu_float_to_uint(x) CU_VALU(uint, "v_cvt_u32_f32", x)

//@ cu_dot4 cu_dot4_unsigned
#if defined(__gfx906__) || defined(__gfx908__) || defined(__gfx90a__) || defined(__gfx942__) || defined(__gfx950__) || \
    defined(__gfx1030__) || defined(__gfx1031__) || defined(__gfx1032__)
#define cu_dot4(a, b, sum) __builtin_amdgcn_sdot4(a, b, sum, false)
#define cu_dot4_unsigned(a, b, sum) __builtin_amdgcn_udot4(a, b, sum, false)
#elif defined(__GFX11__) || defined(__GFX12__)
#define cu_dot4(a, b, sum) __builtin_amdgcn_sudot4(true, a, true, b, sum, false)
#define cu_dot4_unsigned(a, b, sum) __builtin_amdgcn_udot4(a, b, sum, false)
#endif

//@ cu_atomic_add_real
// As with hipcc, the compiler chooses: the instruction for global memory does nothing on memory that the host shares.
#define cu_atomic_add_real(p, value) __atomic_fetch_add(p, value, __ATOMIC_RELAXED)

//@ cu_atomic_add_real_64
#define cu_atomic_add_real_64(p, value) __atomic_fetch_add(p, value, __ATOMIC_RELAXED)

//@ cu_atomic_count_up
#define cu_atomic_count_up(p, limit) __builtin_amdgcn_atomic_inc32(p, limit, __ATOMIC_RELAXED, "agent")

//@ cu_atomic_count_down
#define cu_atomic_count_down(p, limit) __builtin_amdgcn_atomic_dec32(p, limit, __ATOMIC_RELAXED, "agent")

//@ cu_clock
#if !defined(__GFX11__) // whose counter has 20 bits
#define cu_clock(counter) __builtin_readcyclecounter()
#endif
