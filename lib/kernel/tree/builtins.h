// Calls of what OpenCL C or the translator provides, made the same way by both importers.
#pragma once

#include "kernel/tree/tree.h"

// The names that passes act on. cu2port/device/primitives.h says what each means.
#define BUILTIN_BLOCK_SYNC "cu_block_sync"
#define BUILTIN_BLOCK_COUNT "cu_block_count"
#define BUILTIN_WARP_SYNC "cu_warp_sync"
#define BUILTIN_WARP_BALLOT "cu_warp_ballot"
#define BUILTIN_WARP_EXCHANGE "cu_warp_exchange"
#define BUILTIN_LANE_ID "cu_lane_id"
#define BUILTIN_BLOCK_FENCE "cu_block_fence"
#define BUILTIN_LANE_SLOTS "cu_lane_slots"
#define BUILTIN_CONTEXT "cu_context"
#define BUILTIN_FAULT "cu_fault"
#define BUILTIN_FAIL_ASSERTION "cu_fail_assertion"
#define BUILTIN_FAIL "cu_fail"           // (const char *): prints the message, and faults
#define BUILTIN_BLOCK_ANY "cu_block_any" // only the barriers pass makes it
#define BUILTIN_POCL_PREFIX "cu_pocl_"   // likewise
#define BUILTIN_POCL_START "cu_pocl_start"
#define BUILTIN_POCL_JOIN "cu_pocl_join"
#define BUILTIN_POCL_HIDE "cu_pocl_hide"
#define BUILTIN_SPACE_OF "cu_space_of"
#define BUILTIN_PRINTF "cu_printf"
#define BUILTIN_MEMCPY "cu_memcpy"   // (void *, const void *, ulong), no result
#define BUILTIN_MEMMOVE "cu_memmove" // likewise
#define BUILTIN_MEMSET "cu_memset"   // (void *, int, ulong), no result

// The cudaError_t values that the passes give to BUILTIN_FAULT.
enum { CUDA_ERROR_ASSERT = 710, CUDA_ERROR_LAUNCH_FAILURE = 719 };

// Whether the linker symbol is one that CU2PORT_BUILTIN made.
bool builtin_is_symbol(const char *symbol);
// Casts the arguments to the symbol's signature; the call has the signature's result type.
// NULL when the arguments do not fit the signature.
Expr *builtin_from_symbol(Arena *arena, const char *symbol, Exprs arguments);
// A function of <math.h> by its C name, such as "sqrtf" or "fabs". NULL when OpenCL C has no exact twin.
Expr *builtin_from_math_name(Arena *arena, const char *name, Exprs arguments);
// threadIdx.x is ("threadIdx", 0). The result is a uint; NULL for any other variable.
Expr *builtin_coordinate(Arena *arena, const char *variable, unsigned axis);
// The format, then the arguments as C promotes them.
Expr *builtin_printf(Arena *arena, Exprs arguments);
// Converts floating point to an integer as the GPU does: toward zero, saturating, NaN to zero.
Expr *builtin_float_to_integer(Arena *arena, const Type *type, Expr *value);
// The same bits as another number type of the same size.
Expr *builtin_reinterpret(Arena *arena, const Type *type, Expr *value);

bool expr_is_builtin(const Expr *expr, const char *name);
// Whether it is a call such as get_local_id(0), with that constant axis.
bool expr_is_axis_query(const Expr *expr, const char *name, unsigned axis);
// Whether the call only computes: the same arguments give the same result in one thread.
bool builtin_is_pure(const Expr *call);
// Whether threads wait for each other in it.
bool builtin_synchronizes(const Expr *expr);
bool builtin_is_atomic(const Expr *expr);
