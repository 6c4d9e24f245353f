// Calls of what OpenCL C or the translator provides, made the same way by both importers.
#pragma once

#include "kernel/tree/tree.h"

typedef enum {
    EFFECT_PURE,    // the same arguments give one thread the same result
    EFFECT_CHANGES, // it reads or changes more than its arguments
    EFFECT_ORDERS,  // also, the thread's accesses to memory do not pass it
    EFFECT_ATOMIC,  // it reads and writes at its first argument
    EFFECT_STOPS,   // the thread does nothing after it
} Effect;

typedef enum { WAITS_NOBODY, WAITS_WARP, WAITS_BLOCK } Waiters;

// Among which threads a result is the same.
typedef enum { RESULT_AS_OPERANDS, RESULT_PER_BLOCK, RESULT_PER_WARP, RESULT_PER_THREAD } Sameness;

// A row of ops.def.
typedef struct {
    const char *name;
    Effect effect;
    Waiters waiters;
    Sameness result;
} Operation;

const Operation *builtin_operation(Builtin builtin);
// BUILTIN_OTHER if no row has the name.
Builtin builtin_named(const char *name);
Expr *expr_operation(Arena *arena, Builtin builtin, const Type *result, Exprs arguments);
// For a row that stands for several names.
Expr *expr_operation_named(Arena *arena, Builtin builtin, const char *name, const Type *result,
                           Exprs arguments);

// Operands of BUILTIN_WARP_SHUFFLE. Kind 0 reads the lane that the operand names.
enum { SHUFFLE_KIND = 2, SHUFFLE_OPERAND, SHUFFLE_WIDTH };

// The cudaError_t values that the passes fault with.
enum { CUDA_ERROR_ASSERT = 710, CUDA_ERROR_INVALID_PC = 718, CUDA_ERROR_LAUNCH_FAILURE = 719 };

// Whether the linker symbol is one that CU2PORT_BUILTIN made.
bool builtin_is_symbol(const char *symbol);
// BUILTIN_OTHER for any symbol that names no row.
Builtin builtin_of_symbol(const char *symbol);
// Casts the arguments to the symbol's signature; the call has the signature's result type.
// NULL when the arguments do not fit the signature.
Expr *builtin_from_symbol(Arena *arena, const char *symbol, Exprs arguments);
// A function of <math.h> by its C name, such as "sqrtf" or "fabs". NULL when OpenCL C has no exact twin.
Expr *builtin_from_math_name(Arena *arena, const char *name, Exprs arguments);
// threadIdx.x is ("threadIdx", 0). The result is a uint; NULL for any other variable.
Expr *builtin_coordinate(Arena *arena, const char *variable, unsigned axis);
// The format, then the arguments as C promotes them.
Expr *builtin_printf(Arena *arena, Exprs arguments);
// Converts floating point to an integer as the GPU does: toward zero, and saturating.
Expr *builtin_float_to_integer(Arena *arena, const Type *type, Expr *value);
// The same bits as another number type of the same size.
Expr *builtin_reinterpret(Arena *arena, const Type *type, Expr *value);

bool expr_is_builtin(const Expr *expr, Builtin builtin);
// Whether it is a call such as get_local_id(0), with that constant axis.
bool expr_is_axis_query(const Expr *expr, Builtin query, unsigned axis);
// Whether the call only computes: the same arguments give the same result in one thread.
bool builtin_is_pure(const Expr *call);
// Whether it asks where the thread is, or how large its block or grid is.
bool builtin_asks_place(const Expr *expr);
bool builtin_is_fence(const Expr *expr);
bool builtin_is_atomic(const Expr *expr);
bool builtin_compares_and_swaps(const Expr *expr);
