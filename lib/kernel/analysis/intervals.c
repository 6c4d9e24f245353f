#include "kernel/analysis/intervals.h"

#include "kernel/tree/type.h"

static int64_t least(int64_t a, int64_t b) {
    return a < b ? a : b;
}

static int64_t greatest(int64_t a, int64_t b) {
    return a > b ? a : b;
}

bool range_is_empty(Range range) {
    return range.low > range.high;
}

bool range_is_within(Range range, int64_t low, int64_t high) {
    return range_is_empty(range) || (range.low >= low && range.high <= high);
}

Range range_of_type(const Type *type) {
    if (type->kind == TYPE_BOOL)
        return (Range){0, 1};
    if (!type_is_integer(type) || type_size(type) == 8)
        return (Range){INT64_MIN, INT64_MAX};
    int64_t count = (int64_t)1 << (8 * type_size(type));
    return type_is_signed(type) ? (Range){-count / 2, count / 2 - 1} : (Range){0, count - 1};
}

Range range_join(Range a, Range b) {
    return (Range){least(a.low, b.low), greatest(a.high, b.high)};
}

Range range_meet(Range a, Range b) {
    Range both = {greatest(a.low, b.low), least(a.high, b.high)};
    return range_is_empty(both) ? RANGE_EMPTY : both;
}

Range range_convert(const Type *type, Range range) {
    Range whole = range_of_type(type);
    bool is_kept =
        type_is_integer(type) && range_is_within(range, type->kind == TYPE_U64 ? 0 : whole.low, whole.high);
    return is_kept ? range : whole;
}

// Returns false on overflow.
static bool compute(Operator op, int64_t a, int64_t b, int64_t *result) {
    switch (op) {
    case OP_ADD:
        return !__builtin_add_overflow(a, b, result);
    case OP_SUBTRACT:
        return !__builtin_sub_overflow(a, b, result);
    case OP_MULTIPLY:
        return !__builtin_mul_overflow(a, b, result);
    case OP_SHIFT_LEFT:
        return b < 63 && !__builtin_mul_overflow(a, (int64_t)1 << b, result);
    case OP_SHIFT_RIGHT:
        *result = a >> b;
        return true;
    default:
        *result = a / b;
        return true;
    }
}

// For an operation that is monotonic in each operand.
static Range span_of_corners(Operator op, const Type *type, Range a, Range b) {
    Range span = RANGE_EMPTY;
    for (unsigned corner = 0; corner < 4; corner++) {
        int64_t value = 0;
        if (!compute(op, corner & 1 ? a.high : a.low, corner & 2 ? b.high : b.low, &value))
            return range_of_type(type);
        span = range_join(span, (Range){value, value});
    }
    return range_convert(type, span);
}

static int64_t ones_up_to(int64_t value) {
    return value ? (int64_t)(UINT64_MAX >> __builtin_clzll((uint64_t)value)) : 0;
}

Range range_apply(Operator op, const Type *type, Range a, Range b) {
    if (range_is_empty(a) || range_is_empty(b))
        return RANGE_EMPTY;
    Range whole = range_of_type(type);
    bool is_ordered = a.low >= 0 || type_is_signed(type); // not so for a large ulong
    bool count_fits = range_is_within(b, 0, 8 * (int64_t)type_size(type) - 1);
    switch (op) {
    case OP_ADD:
    case OP_SUBTRACT:
    case OP_MULTIPLY:
        return span_of_corners(op, type, a, b);
    case OP_DIVIDE:
        return is_ordered && b.low > 0 ? span_of_corners(op, type, a, b) : whole;
    case OP_REMAINDER:
        if (b.low <= 0)
            return whole;
        return a.low >= 0 ? (Range){0, least(a.high, b.high - 1)}
                          : (Range){type_is_signed(type) ? 1 - b.high : 0, b.high - 1};
    case OP_SHIFT_LEFT:
        return count_fits ? span_of_corners(op, type, a, b) : whole;
    case OP_SHIFT_RIGHT:
        if (!count_fits)
            return a.low >= 0 ? (Range){0, a.high} : whole;
        if (is_ordered)
            return span_of_corners(op, type, a, b);
        return b.low ? (Range){0, (int64_t)(UINT64_MAX >> b.low)} : whole;
    case OP_BIT_AND:
        return range_meet(a.low >= 0 ? (Range){0, a.high} : whole, b.low >= 0 ? (Range){0, b.high} : whole);
    case OP_BIT_OR:
    case OP_BIT_XOR:
        return a.low >= 0 && b.low >= 0 ? (Range){0, ones_up_to(a.high | b.high)} : whole;
    default:
        return whole;
    }
}

Range range_restrict(Operator op, const Type *type, Range a, Range b) {
    if (range_is_empty(b))
        return RANGE_EMPTY;
    bool is_large = type->kind == TYPE_U64 && a.low < 0;
    if (type->kind == TYPE_U64 && b.low < 0)
        return a;
    int64_t floor = is_large ? 0 : INT64_MIN;
    switch (op) {
    case OP_EQUAL:
        return range_meet(a, b);
    case OP_NOT_EQUAL:
        if (b.low != b.high || a.low >= a.high || is_large)
            return a;
        return (Range){a.low + (a.low == b.low), a.high - (a.high == b.low)};
    case OP_LESS:
    case OP_LESS_EQUAL:
        return range_meet(a, (Range){floor, b.high - (op == OP_LESS && b.high > INT64_MIN)});
    default:
        return is_large ? a
                        : range_meet(a, (Range){b.low + (op == OP_GREATER && b.low < INT64_MAX), INT64_MAX});
    }
}
