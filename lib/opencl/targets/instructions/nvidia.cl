// NVIDIA's instructions, as nvcc would give them.

//@ CU_PTX
#define CU_PTX(T, kind, text, ...) ({ T cu_result; __asm__(text ";" : "=" kind(cu_result) : __VA_ARGS__); cu_result; })

//@ cu_float_to_int
#define cu_float_to_int(x) CU_PTX(int, "r", "cvt.rzi.s32.f32 %0, %1", "f"(x))

//@ cu_float_to_uint
#define cu_float_to_uint(x) CU_PTX(uint, "r", "cvt.rzi.u32.f32 %0, %1", "f"(x))

//@ cu_float_to_long
#define cu_float_to_long(x) CU_PTX(long, "l", "cvt.rzi.s64.f32 %0, %1", "f"(x))

//@ cu_float_to_ulong
#define cu_float_to_ulong(x) CU_PTX(ulong, "l", "cvt.rzi.u64.f32 %0, %1", "f"(x))

//@ cu_double_to_int
#define cu_double_to_int(x) CU_PTX(int, "r", "cvt.rzi.s32.f64 %0, %1", "d"(x))

//@ cu_double_to_uint
#define cu_double_to_uint(x) CU_PTX(uint, "r", "cvt.rzi.u32.f64 %0, %1", "d"(x))

//@ cu_double_to_long
#define cu_double_to_long(x) CU_PTX(long, "l", "cvt.rzi.s64.f64 %0, %1", "d"(x))

//@ cu_double_to_ulong
#define cu_double_to_ulong(x) CU_PTX(ulong, "l", "cvt.rzi.u64.f64 %0, %1", "d"(x))

//@ cu_shift_left_int
#define cu_shift_left_int(x, count) CU_PTX(int, "r", "shl.b32 %0, %1, %2", "r"(x), "r"(count))

//@ cu_shift_left_uint
#define cu_shift_left_uint(x, count) CU_PTX(uint, "r", "shl.b32 %0, %1, %2", "r"(x), "r"(count))

//@ cu_shift_left_long
#define cu_shift_left_long(x, count) CU_PTX(long, "l", "shl.b64 %0, %1, %2", "l"(x), "r"(count))

//@ cu_shift_left_ulong
#define cu_shift_left_ulong(x, count) CU_PTX(ulong, "l", "shl.b64 %0, %1, %2", "l"(x), "r"(count))

//@ cu_shift_right_int
#define cu_shift_right_int(x, count) CU_PTX(int, "r", "shr.s32 %0, %1, %2", "r"(x), "r"(count))

//@ cu_shift_right_uint
#define cu_shift_right_uint(x, count) CU_PTX(uint, "r", "shr.u32 %0, %1, %2", "r"(x), "r"(count))

//@ cu_shift_right_long
#define cu_shift_right_long(x, count) CU_PTX(long, "l", "shr.s64 %0, %1, %2", "l"(x), "r"(count))

//@ cu_shift_right_ulong
#define cu_shift_right_ulong(x, count) CU_PTX(ulong, "l", "shr.u64 %0, %1, %2", "l"(x), "r"(count))

//@ cu_dot4
#define cu_dot4(a, b, sum) CU_PTX(int, "r", "dp4a.s32.s32 %0, %1, %2, %3", "r"(a), "r"(b), "r"(sum))

//@ cu_dot4_unsigned
#define cu_dot4_unsigned(a, b, sum) CU_PTX(uint, "r", "dp4a.u32.u32 %0, %1, %2, %3", "r"(a), "r"(b), "r"(sum))

//@ cu_pick_bytes
#define cu_pick_bytes(low, high, selector) \
    CU_PTX(uint, "r", "prmt.b32 %0, %1, %2, %3", "r"(low), "r"(high), "r"((selector) & 0x7777))

//@ cu_widen_half
#define cu_widen_half(bits) CU_PTX(float, "f", "cvt.f32.f16 %0, %1", "h"((ushort)(bits)))

//@ cu_nearest_half
#define cu_nearest_half(x) CU_PTX(ushort, "h", "cvt.rn.f16.f32 %0, %1", "f"(x))

//@ cu_nearest_half_pair
#if CU_TARGET_NVIDIA >= 80
#define cu_nearest_half_pair(low, high) CU_PTX(uint, "r", "cvt.rn.f16x2.f32 %0, %2, %1", "f"(low), "f"(high))
#endif

//@ cu_nearest_bfloat16
#if CU_TARGET_NVIDIA >= 80
#define cu_nearest_bfloat16(x) CU_PTX(ushort, "h", "cvt.rn.bf16.f32 %0, %1", "f"(x))
#endif

//@ cu_nearest_bfloat16_pair
#if CU_TARGET_NVIDIA >= 80
#define cu_nearest_bfloat16_pair(low, high) CU_PTX(uint, "r", "cvt.rn.bf16x2.f32 %0, %2, %1", "f"(low), "f"(high))
#endif

//@ cu_add_half_pair
#define cu_add_half_pair(a, b) CU_PTX(uint, "r", "add.rn.f16x2 %0, %1, %2", "r"(a), "r"(b))

//@ cu_subtract_half_pair
#define cu_subtract_half_pair(a, b) CU_PTX(uint, "r", "sub.rn.f16x2 %0, %1, %2", "r"(a), "r"(b))

//@ cu_multiply_half_pair
#define cu_multiply_half_pair(a, b) CU_PTX(uint, "r", "mul.rn.f16x2 %0, %1, %2", "r"(a), "r"(b))

//@ cu_fma_half_pair
#define cu_fma_half_pair(a, b, c) CU_PTX(uint, "r", "fma.rn.f16x2 %0, %1, %2, %3", "r"(a), "r"(b), "r"(c))

//@ cu_fma_bfloat16_pair cu_add_bfloat16_pair cu_subtract_bfloat16_pair cu_multiply_bfloat16_pair
#if CU_TARGET_NVIDIA >= 80
#define cu_fma_bfloat16_pair(a, b, c) CU_PTX(uint, "r", "fma.rn.bf16x2 %0, %1, %2, %3", "r"(a), "r"(b), "r"(c))
#define cu_add_bfloat16_pair(a, b) cu_fma_bfloat16_pair(a, 0x3f803f80, b)
#define cu_subtract_bfloat16_pair(a, b) cu_fma_bfloat16_pair(b, 0xbf80bf80, a)
#define cu_multiply_bfloat16_pair(a, b) cu_fma_bfloat16_pair(a, b, 0x80008000)
#endif

//@ CU_PTX_ATOMIC
#define CU_PTX_ATOMIC_IN(space, word, T, kind, name, text) \
    __attribute__((overloadable)) T name(volatile space T *p, T value) { \
        __asm__ volatile("atom." word "." text " %0, [%1], %2;" : "=" kind(value) : "l"(p), kind(value) : "memory"); \
        return value; \
    }
#define CU_PTX_ATOMIC(T, kind, name, text) \
    CU_PTX_ATOMIC_IN(__global, "global", T, kind, name, text) CU_PTX_ATOMIC_IN(__local, "shared", T, kind, name, text)

//@ cu_atomic_add_real
#define cu_atomic_add_real cu_atomic_add_real
CU_PTX_ATOMIC(float, "f", cu_atomic_add_real, "add.f32")

//@ cu_atomic_add_real_64
#define cu_atomic_add_real_64 cu_atomic_add_real_64
CU_PTX_ATOMIC(double, "d", cu_atomic_add_real_64, "add.f64")

//@ cu_atomic_add_half_pair
#define cu_atomic_add_half_pair cu_atomic_add_half_pair
CU_PTX_ATOMIC(uint, "r", cu_atomic_add_half_pair, "add.noftz.f16x2")

//@ cu_atomic_add_bfloat16_pair
#if CU_TARGET_NVIDIA >= 90
#define cu_atomic_add_bfloat16_pair cu_atomic_add_bfloat16_pair
CU_PTX_ATOMIC(uint, "r", cu_atomic_add_bfloat16_pair, "add.noftz.bf16x2")
#endif

//@ cu_atomic_count_up
#define cu_atomic_count_up cu_atomic_count_up
CU_PTX_ATOMIC(uint, "r", cu_atomic_count_up, "inc.u32")

//@ cu_atomic_count_down
#define cu_atomic_count_down cu_atomic_count_down
CU_PTX_ATOMIC(uint, "r", cu_atomic_count_down, "dec.u32")

//@ cu_clock
#define cu_clock(counter) ({ ulong cu_now; __asm__ volatile("mov.u64 %0, %%clock64;" : "=l"(cu_now) :: "memory"); cu_now; })

//@ cu_has_tensor_cores
#if CU_TARGET_NVIDIA >= 80
#define cu_has_tensor_cores() 1
#define CU_MMA(types, kind, sums, a, b) \
    __asm__ volatile("mma.sync.aligned." types " {%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};" \
                     : "+" kind((sums)[0]), "+" kind((sums)[1]), "+" kind((sums)[2]), "+" kind((sums)[3]) \
                     : "r"((a)[0]), "r"((a)[1]), "r"((a)[2]), "r"((a)[3]), "r"((b)[0]), "r"((b)[1]))
#define cu_mma_f16(sums, a, b) CU_MMA("m16n8k16.row.col.f32.f16.f16.f32", "f", sums, a, b)
#define cu_mma_bf16(sums, a, b) CU_MMA("m16n8k16.row.col.f32.bf16.bf16.f32", "f", sums, a, b)
#define cu_mma_tf32(sums, a, b) CU_MMA("m16n8k8.row.col.f32.tf32.tf32.f32", "f", sums, a, b)
#define cu_mma_s8(sums, a, b) CU_MMA("m16n8k32.row.col.s32.s8.s8.s32", "r", sums, a, b)
#define cu_mma_u8(sums, a, b) CU_MMA("m16n8k32.row.col.s32.u8.u8.s32", "r", sums, a, b)
#define cu_mma_f64(sums, a, b) \
    __asm__ volatile("mma.sync.aligned.m8n8k4.row.col.f64.f64.f64.f64 {%0, %1}, {%2}, {%3}, {%0, %1};" \
                     : "+d"((sums)[0]), "+d"((sums)[1]) : "d"(*(a)), "d"(*(b)))
#define CU_LDMATRIX(form, registers, row) \
    __asm__ volatile("ldmatrix.sync.aligned.m8n8." form ".shared.b16 {" registers "}, [%4];" \
                     : "=r"(w[0]), "=r"(w[1]), "=r"(w[2]), "=r"(w[3]) : "l"(row) : "memory")
void cu_load_matrices(uint *words, __local const char *row, int count, int transposes) {
    uint w[4];
    if (count == 1 && !transposes) CU_LDMATRIX("x1", "%0", row);
    if (count == 2 && !transposes) CU_LDMATRIX("x2", "%0, %1", row);
    if (count == 4 && !transposes) CU_LDMATRIX("x4", "%0, %1, %2, %3", row);
    if (count == 1 && transposes) CU_LDMATRIX("x1.trans", "%0", row);
    if (count == 2 && transposes) CU_LDMATRIX("x2.trans", "%0, %1", row);
    if (count == 4 && transposes) CU_LDMATRIX("x4.trans", "%0, %1, %2, %3", row);
    for (int i = 0; i < count; i++)
        words[i] = w[i];
}
#endif
