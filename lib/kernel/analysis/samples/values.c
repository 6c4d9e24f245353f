// Arithmetic on the numbers of all sample lanes, and the numbers that are made up.
#include "kernel/analysis/samples/samples.h"

#include <string.h>

enum { SIZE_FOR_ALL_THREADS = 4096 };

uint64_t sample_hash(uint64_t a, uint64_t b) {
    uint64_t mixed = (a * 0x9e3779b97f4a7c15U + b + 1) * 0xbf58476d1ce4e5b9U;
    mixed = (mixed ^ mixed >> 31) * 0x94d049bb133111ebU;
    return mixed ^ mixed >> 29;
}

bool lanes_any(const Lanes *lanes) {
    uint64_t any = 0;
    for (unsigned warp = 0; warp < WARPS; warp++)
        any |= lanes->of[warp];
    return any;
}

void lanes_add(Lanes *to, const Lanes *more) {
    for (unsigned warp = 0; warp < WARPS; warp++)
        to->of[warp] |= more->of[warp];
}

void lanes_remove(Lanes *from, const Lanes *some) {
    for (unsigned warp = 0; warp < WARPS; warp++)
        from->of[warp] &= ~some->of[warp];
}

Value *value_new(Sampler *sampler) {
    Value *value = sampler->spares;
    if (!value)
        return arena_alloc(sampler->arena, sizeof(Value) + sampler->count * sizeof(int64_t));
    sampler->spares = value->next_spare;
    *value = (Value){0};
    return value;
}

void value_free(Sampler *sampler, Value *value) {
    value->next_spare = sampler->spares;
    sampler->spares = value;
}

void value_set(Value *value, int64_t number) {
    *value = (Value){.is_known = true, .is_exact = true, .is_per_warp = true};
    for (unsigned warp = 0; warp < WARPS; warp++)
        value->at[warp] = number;
}

void value_spread(const Sampler *sampler, Value *value) {
    for (unsigned warp = WARPS; value->is_per_warp && value->is_known && warp-- > 0;) {
        int64_t number = value->at[warp], *at = value->at + warp * sampler->lanes;
        for (unsigned lane = 0; lane < sampler->lanes; lane++)
            at[lane] = number;
    }
    value->is_per_warp = false;
}

void value_copy(const Sampler *sampler, Value *to, const Value *from) {
    memcpy(to, from, sizeof *from + (from->is_known ? value_count(sampler, from) * sizeof(int64_t) : 0));
}

void value_blend(const Sampler *sampler, Value *to, const Value *from, const Lanes *lanes) {
    uint64_t whole = UINT64_MAX >> (MOST_LANES - sampler->lanes);
    bool changes_all = true, parts_warp = false;
    for (unsigned warp = 0; warp < WARPS; warp++) {
        changes_all &= lanes->of[warp] == whole;
        parts_warp |= lanes->of[warp] && lanes->of[warp] != whole;
    }
    if (!to->is_known || !from->is_known || changes_all) {
        value_copy(sampler, to, from);
        return;
    }
    if (parts_warp || !from->is_per_warp)
        value_spread(sampler, to);
    unsigned width = value_width(sampler, to);
    for (unsigned warp = 0; warp < WARPS; warp++)
        for (unsigned lane = 0, i = warp * width; lanes->of[warp] && lane < width; lane++, i++)
            if (lanes->of[warp] >> lane & 1)
                to->at[i] = from->at[from->is_per_warp ? warp : i];
    to->is_exact = false;
    to->is_guessed |= from->is_guessed;
    to->array = from->array;
    to->row_length = from->row_length;
}

void value_invent(const Sampler *sampler, Value *key, const Type *type) {
    // Strides and counts of steps are small, and sizes are large.
    static const int64_t plausible[] = {1,  2,   3,   4,    8,    16,   32,   33,
                                        64, 128, 256, 1000, 1024, 4096, 4096, 65536};
    bool is_pointer = type->kind == TYPE_POINTER;
    unsigned width = value_width(sampler, key);
    *key = (Value){.is_per_warp = true,
                   .is_known = key->is_known && (is_pointer || type_is_integer(type)),
                   .is_guessed = key->is_guessed || !is_pointer};
    for (unsigned warp = 0; warp < WARPS && key->is_known; warp++) {
        const int64_t *at = key->at + warp * width;
        uint64_t active = sampler->active.of[warp];
        int64_t common = at[active && width > 1 ? __builtin_ctzll(active) : 0];
        uint64_t lot = sample_hash((uint64_t)common,
                                   is_pointer || sampler->block ? 0 : warp + WARPS * (unsigned)sampler->runs);
        int64_t number = is_pointer                ? (int64_t)(lot >> 34 | 1U << 30) << 32 | 1U << 30
                         : type->kind == TYPE_BOOL ? (int64_t)(lot >> 8 & 1)
                         : sampler->block          ? SIZE_FOR_ALL_THREADS
                                                   : plausible[(lot >> 8) % COUNT_OF(plausible)];
        for (unsigned lane = 0; lane < width; lane++)
            key->is_known &= at[lane] == common || !(active >> lane & 1);
        key->at[warp] = number;
        key->array = is_pointer && active ? (uint32_t)(number >> 32) : key->array;
    }
    key->array = key->is_known ? key->array : 0;
}

void value_convert(const Sampler *sampler, Value *value, const Type *type) {
    value->is_known &= !type_is_float(type);
    if (!value->is_known || !type_is_integer(type) || type_size(type) == sizeof(int64_t))
        return;
    uint64_t sign = (uint64_t)1 << (8 * type_size(type) - 1), kept = 2 * sign - 1;
    sign = type_is_signed(type) ? sign : 0;
    for (unsigned i = 0, count = value_count(sampler, value); i < count; i++)
        value->at[i] = type->kind == TYPE_BOOL ? value->at[i] != 0
                                               : (int64_t)((((uint64_t)value->at[i] & kept) ^ sign) - sign);
}

static uint64_t operate(Operator op, int64_t left, int64_t right) {
    uint64_t a = (uint64_t)left, b = (uint64_t)right;
    switch (op) {
    case OP_ADD:
        return a + b;
    case OP_SUBTRACT:
        return a - b;
    case OP_MULTIPLY:
        return a * b;
    case OP_DIVIDE:
        return right > 0 ? (uint64_t)(left / right) : 0;
    case OP_REMAINDER:
        return right > 0 ? (uint64_t)(left % right) : 0;
    case OP_SHIFT_LEFT:
        return b < 64 ? a << b : 0;
    case OP_SHIFT_RIGHT:
        return b < 64 ? (uint64_t)(left >> b) : 0;
    case OP_BIT_AND:
        return a & b;
    case OP_BIT_OR:
        return a | b;
    case OP_BIT_XOR:
        return a ^ b;
    case OP_EQUAL:
        return a == b;
    case OP_NOT_EQUAL:
        return a != b;
    case OP_LESS:
        return left < right;
    case OP_LESS_EQUAL:
        return left <= right;
    case OP_GREATER:
        return left > right;
    default:
        return left >= right;
    }
}

void value_operate(const Sampler *sampler, Operator op, const Type *type, Value *left, const Value *right) {
    bool moves_pointer = type->kind == TYPE_POINTER && op <= OP_SUBTRACT;
    uint64_t scale = moves_pointer && !right->array ? type_size(type->element) : 1;
    left->row_length = 0;
    left->is_known &= right->is_known;
    left->is_exact &= right->is_exact;
    left->is_guessed |= right->is_guessed;
    left->array = right->array || op > OP_BIT_OR ? 0 : left->array;
    if (!left->is_known)
        return;
    if (!right->is_per_warp)
        value_spread(sampler, left);
    unsigned width = value_width(sampler, left);
    for (unsigned warp = 0, i = 0; warp < WARPS; warp++)
        for (unsigned lane = 0; lane < width; lane++, i++)
            left->at[i] = (int64_t)operate(
                op, left->at[i], (int64_t)((uint64_t)right->at[right->is_per_warp ? warp : i] * scale));
    for (unsigned i = 0; moves_pointer && right->array && i < WARPS * width; i++)
        left->at[i] = (int64_t)operate(OP_DIVIDE, left->at[i], (int64_t)type_size(type->element));
}

bool value_of_place(const Sampler *sampler, const Expr *call, Value *value) {
    // The block's width and height in 32 lanes, and the warp's number in it.
    static const unsigned samples[2][WARPS / 2][3] = {
        {{32, 1, 0},
         {64, 1, 0},
         {64, 1, 1},
         {128, 1, 0},
         {256, 1, 0},
         {256, 1, 3},
         {512, 1, 0},
         {1024, 1, 0}},
        {{32, 2, 0}, {32, 4, 1}, {32, 8, 0}, {32, 32, 0}, {16, 16, 0}, {16, 16, 3}, {8, 8, 0}, {64, 4, 0}}};
    if (!builtin_asks_place(call))
        return false;
    uint64_t axis = call->operands.count ? operand(call, 0)->integer % 3 : 0;
    bool is_per_warp = call->builtin != BUILTIN_THREAD_INDEX && call->builtin != BUILTIN_GLOBAL_INDEX &&
                       call->builtin != BUILTIN_LANE_ID;
    *value = (Value){.is_known = true, .is_per_warp = is_per_warp};
    for (unsigned i = 0, made = 0; i < sampler->count; i += is_per_warp ? sampler->lanes : 1) {
        unsigned warp = i / sampler->lanes, lane = i % sampler->lanes;
        const unsigned *sample = samples[sampler->has_rows][warp % (WARPS / 2)];
        unsigned size[] = {sample[0] * sampler->lanes / 32, sample[1], 1};
        unsigned rank = sample[2] * sampler->lanes + lane;
        unsigned index[] = {rank % size[0], rank / size[0], 0}, block = warp % 5 == 4, blocks = 2 + warp;
        unsigned answers[] = {[BUILTIN_THREAD_INDEX] = index[axis],
                              [BUILTIN_BLOCK_INDEX] = block,
                              [BUILTIN_BLOCK_SIZE] = size[axis],
                              [BUILTIN_GRID_SIZE] = blocks,
                              [BUILTIN_GLOBAL_INDEX] = block * size[axis] + index[axis],
                              [BUILTIN_GLOBAL_SIZE] = blocks * size[axis],
                              [BUILTIN_LANE_ID] = lane};
        value->at[made++] =
            sampler->block ? block_place(sampler, call->builtin, (unsigned)axis, i) : answers[call->builtin];
    }
    return true;
}

Lanes value_test(const Sampler *sampler, const Value *value) {
    Lanes holding = {0};
    for (unsigned warp = 0; warp < WARPS; warp++) {
        uint64_t lanes = value->is_known ? 0 : sample_hash(sampler->steps, warp);
        if (value->is_known && value->is_per_warp)
            lanes = value->at[warp] ? UINT64_MAX : 0;
        for (unsigned lane = 0; value->is_known && !value->is_per_warp && lane < sampler->lanes; lane++)
            lanes |= (uint64_t)(value->at[warp * sampler->lanes + lane] != 0) << lane;
        holding.of[warp] = lanes & sampler->active.of[warp];
    }
    return holding;
}
