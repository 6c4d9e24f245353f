// How the result of one operation varies, given how its operands do.
#include "kernel/analysis/uniformity.h"
#include "kernel/tree/type.h"

Variation variation_scrambled(Variation variation) {
    Variation by_lane = variation & VARIES_IN_LOW_BITS ? VARIES_BY_LANE : 0;
    return (variation & ~VARIES_IN_LOW_BITS) | by_lane | MAY_BE_ANY;
}

static Variation variation_of_constant(uint64_t value, unsigned warp_size) {
    uint64_t all_lanes = UINT64_MAX >> (64 - warp_size);
    return (value % warp_size ? MAY_BE_UNALIGNED : 0) | (value ? MAY_BE_NONZERO : 0) |
           (~value & all_lanes ? MAY_LACK_LANES : 0);
}

Variation variation_of_number(const Expr *number, unsigned warp_size) {
    return number->kind == EXPR_INTEGER ? variation_of_constant(number->integer, warp_size) : MAY_BE_ANY;
}

static bool is_constant(const Expr *expr, uint64_t *value) {
    while (expr->kind == EXPR_CAST && type_size(expr->type) >= sizeof(int32_t))
        expr = operand(expr, 0);
    uint64_t left = 0;
    *value = expr->integer;
    if (expr->kind == EXPR_UNARY && (expr->op == OP_NEGATE || expr->op == OP_COMPLEMENT) &&
        is_constant(operand(expr, 0), &left))
        *value = ~left + (expr->op == OP_NEGATE);
    else if (expr->kind == EXPR_BINARY && expr->op == OP_SUBTRACT && is_constant(operand(expr, 0), &left) &&
             is_constant(operand(expr, 1), value))
        *value = left - *value;
    else
        return expr->kind == EXPR_INTEGER;
    return true;
}

static bool is_round(Variation variation) {
    return !(variation & (MAY_BE_UNALIGNED | VARIES_IN_LOW_BITS | VARIES_BY_LANE));
}

// Whether the result is the same for all values of the left operand's low bits.
static bool drops_low_bits(Operator op, const Expr *right, Variation variation, unsigned warp_size) {
    uint64_t value = 0;
    if (op == OP_DIVIDE || op == OP_BIT_AND || op == OP_LESS || op == OP_GREATER_EQUAL)
        return is_round(variation);
    if (op == OP_LESS_EQUAL || op == OP_GREATER)
        return is_constant(right, &value) && (value + 1) % warp_size == 0;
    return op == OP_SHIFT_RIGHT && is_constant(right, &value) && value < 64 &&
           (uint64_t)1 << value >= warp_size;
}

static Variation variation_of_binary(const Expr *expr, Variation left, Variation right, unsigned warp_size) {
    Variation both = left | right | MAY_BE_NONZERO | MAY_LACK_LANES;
    uint64_t value = 0;
    if (drops_low_bits(expr->op, operand(expr, 1), right, warp_size))
        return (both & ~VARIES_IN_LOW_BITS) | MAY_BE_UNALIGNED;
    switch (expr->op) {
    case OP_ADD:
    case OP_BIT_OR:
        return is_round(left) || is_round(right) ? both : variation_scrambled(both);
    case OP_SUBTRACT:
    case OP_REMAINDER:
        return is_round(right) ? both : variation_scrambled(both);
    case OP_MULTIPLY:
        return variation_scrambled(both) & ~(left & right & MAY_BE_UNALIGNED ? 0 : MAY_BE_UNALIGNED);
    case OP_SHIFT_LEFT:
        return variation_scrambled(both) &
               ~(is_constant(operand(expr, 1), &value) && value >= 6 ? MAY_BE_UNALIGNED : 0);
    default:
        return variation_scrambled(both);
    }
}

Variation variation_of_arithmetic(const Expr *expr, Variation first, Variation second, unsigned warp_size) {
    uint64_t value = 0;
    bool is_whole = type_is_integer(operand(expr, 0)->type);
    if (is_whole && is_constant(expr, &value))
        return variation_of_constant(value, warp_size);
    if (expr->kind == EXPR_CAST && is_whole && type_is_integer(expr->type) &&
        type_size(expr->type) >= sizeof(int32_t))
        return first;
    if (expr->operands.count == 2 && is_whole && type_is_integer(operand(expr, 1)->type))
        return variation_of_binary(expr, first, second, warp_size);
    return variation_scrambled(first | second);
}

Variation variation_of_builtin(const Expr *call, const Variation *operands) {
    Variation all = 0;
    for (size_t i = 0; i < call->operands.count; i++)
        all |= operands[i];
    if (expr_is_axis_query(call, BUILTIN_THREAD_INDEX, 0) ||
        expr_is_axis_query(call, BUILTIN_GLOBAL_INDEX, 0))
        return VARIES_BY_WARP | VARIES_IN_LOW_BITS | MAY_BE_ANY;
    if (call->builtin == BUILTIN_THREAD_INDEX || call->builtin == BUILTIN_GLOBAL_INDEX)
        return VARIES_BY_WARP | MAY_BE_ANY;
    if (call->builtin == BUILTIN_LANE_ID)
        return VARIES_IN_LOW_BITS | MAY_BE_ANY;
    if (expr_is_axis_query(call, BUILTIN_BLOCK_SIZE, 0))
        return MAY_BE_ANY & ~MAY_BE_UNALIGNED;
    if (call->builtin == BUILTIN_WARP_SHUFFLE && !(operands[SHUFFLE_KIND] & MAY_BE_NONZERO) &&
        is_round(operands[SHUFFLE_WIDTH]))
        return variation_scrambled(VARIES_BY_WARP | operands[0] | operands[SHUFFLE_OPERAND]);
    switch (builtin_operation(call->builtin)->result) {
    case RESULT_PER_BLOCK:
        return MAY_BE_ANY;
    case RESULT_PER_WARP:
        return variation_scrambled(VARIES_BY_WARP | operands[0]);
    case RESULT_AS_OPERANDS:
        return variation_scrambled(builtin_is_pure(call) ? all : VARIES_BY_LANE);
    default:
        return VARIES_BY_LANE | MAY_BE_ANY;
    }
}
