// Evaluates expressions for the sample lanes, and notes the accesses that they make.
#include "kernel/analysis/samples/samples.h"
#include "support/text.h"

enum { MOST_INITIALIZED = 16 };

static void add_bytes(Sampler *sampler, Value *address, uint64_t bytes) {
    for (unsigned i = 0; bytes && address->is_known && i < value_count(sampler, address); i++)
        address->at[i] = (int64_t)((uint64_t)address->at[i] + bytes);
}

static void apply(Sampler *sampler, Operator op, const Type *type, Value *left, const Expr *right) {
    Value *other = value_new(sampler);
    sample_expr(sampler, right, other);
    value_operate(sampler, op, type, left, other);
    value_free(sampler, other);
}

static void add_index(Sampler *sampler, const Expr *element, Value *address) {
    const Expr *pointer = operand(element, 0);
    uint64_t count =
        address->row_length && type_size(element->type) ? address->row_length / type_size(element->type) : 0;
    unsigned misfits = sampler->misfits;
    Value *index = value_new(sampler);
    sample_expr(sampler, operand(element, 1), index);
    unsigned width = value_width(sampler, index);
    for (unsigned warp = 0; count && index->is_known && warp < WARPS; warp++)
        for (unsigned lane = 0; lane < width; lane++)
            if ((uint64_t)index->at[warp * width + lane] >= count &&
                (index->is_per_warp ? sampler->active.of[warp] : sampler->active.of[warp] >> lane & 1))
                misfits |= 1U << warp;
    sampler->misfits = misfits;
    value_operate(sampler, OP_ADD, pointer->type, address, index);
    address->row_length = element->type->kind == TYPE_ARRAY ? type_size(element->type) : 0;
    value_free(sampler, index);
}

static void locate(Sampler *sampler, const Expr *place, Value *address) {
    static const char dynamic_shared = 0; // all such arrays are one
    sampler->misfits = 0;
    if (place->kind == EXPR_VARIABLE) {
        bool is_dynamic = place->variable->storage == STORAGE_DYNAMIC_SHARED;
        memory_address_of(sampler, is_dynamic ? (const void *)&dynamic_shared : place->variable,
                          lvalue_space(place), address);
    } else if (place->kind == EXPR_MEMBER) {
        locate(sampler, operand(place, 0), address);
        add_bytes(sampler, address, place->field->offset);
    } else if (place->kind == EXPR_INDEX || place->kind == EXPR_DEREFERENCE) {
        sample_expr(sampler, operand(place, 0), address);
        if (place->kind == EXPR_INDEX)
            add_index(sampler, place, address);
    } else if (place->kind == EXPR_STRING) {
        *address = (Value){0};
    } else {
        sample_expr(sampler, place, address);
    }
}

static void load(Sampler *sampler, const Expr *place, Value *value) {
    access_note(sampler, ACCESS_READ, place, value, NULL);
    memory_load(sampler, place->type, value);
}

static void update(Sampler *sampler, const Expr *store, const Value *address, Value *value) {
    Value *amount = value_new(sampler);
    unsigned misfits = sampler->misfits;
    if (store->kind == EXPR_UPDATE)
        sample_expr(sampler, operand(store, 1), amount);
    else
        value_set(amount, store->op == OP_PRE_INCREMENT || store->op == OP_POST_INCREMENT ? 1 : -1);
    sampler->misfits = misfits;
    value_copy(sampler, value, address);
    load(sampler, operand(store, 0), value);
    value_operate(sampler, store->kind == EXPR_UPDATE ? store->op : OP_ADD, store->type, value, amount);
    value_convert(sampler, value, store->type);
    value_free(sampler, amount);
}

static void sample_store(Sampler *sampler, const Expr *store, Value *value) {
    const Expr *place = operand(store, 0);
    Value *address = value_new(sampler);
    if (store->kind == EXPR_ASSIGN)
        sample_expr(sampler, operand(store, 1), value);
    locate(sampler, place, address);
    unsigned misfits = sampler->misfits;
    if (store->kind != EXPR_ASSIGN)
        update(sampler, store, address, value);
    sampler->misfits = misfits;
    access_note(sampler, ACCESS_WRITE, place, address, store);
    memory_store(sampler, place->type, address, value);
    if (store->kind == EXPR_UNARY && store->op >= OP_POST_INCREMENT) {
        value_set(address, store->op == OP_POST_INCREMENT ? -1 : 1);
        value_operate(sampler, OP_ADD, store->type, value, address);
    }
    value_free(sampler, address);
}

static void sample_choice(Sampler *sampler, const Expr *choice, Value *value) {
    Lanes all = sampler->active;
    sample_expr(sampler, operand(choice, 0), value);
    bool is_known = value->is_known, is_exact = value->is_exact, has_value = choice->kind != EXPR_CONDITIONAL;
    bool is_guessed = value->is_guessed || !is_known;
    Lanes arms[] = {value_test(sampler, value), all};
    lanes_remove(&arms[1], &arms[0]);
    Value *arm = value_new(sampler);
    for (size_t i = 0; i < COUNT_OF(arms); i++) {
        bool is_evaluated = choice->kind == EXPR_CONDITIONAL || i == (choice->op == OP_OR);
        if (!is_evaluated || !lanes_any(&arms[i]))
            continue;
        sampler->active = arms[i];
        sample_expr(sampler, operand(choice, choice->kind == EXPR_CONDITIONAL ? i + 1 : 1), arm);
        is_exact &= arm->is_exact;
        is_guessed |= arm->is_guessed || !arm->is_known;
        if (choice->kind != EXPR_CONDITIONAL) {
            // Lanes that a known side rules out stay ruled out, whatever data the other side reads.
            Lanes holding = value_test(sampler, arm);
            lanes_add(&holding, choice->op == OP_OR ? &arms[0] : &holding);
            EACH_LANE(sampler, lane)
            value->at[lane] = lanes_have(sampler, &holding, lane);
            value->is_per_warp = false;
            is_known = value->is_known = true;
        } else if (has_value) {
            is_known &= value->is_known;
            value_blend(sampler, value, arm, &arms[i]);
        } else {
            value_copy(sampler, value, arm);
        }
        has_value = true;
    }
    value->is_known &= is_known;
    value->is_exact = is_exact && is_known;
    value->is_guessed = is_guessed;
    value_convert(sampler, value, choice->type);
    value_free(sampler, arm);
    sampler->active = all;
}

static void sample_unary(Sampler *sampler, const Expr *expr, Value *value) {
    sample_expr(sampler, operand(expr, 0), value);
    for (unsigned i = 0; value->is_known && i < value_count(sampler, value); i++)
        value->at[i] =
            expr->op == OP_NOT ? !value->at[i] : (int64_t)(~(uint64_t)value->at[i] + (expr->op == OP_NEGATE));
}

static void sample_aggregate(Sampler *sampler, const Expr *aggregate, Value *address) {
    const Type *type = aggregate->type;
    Value *part = value_new(sampler);
    memory_address_of(sampler, aggregate, SPACE_PRIVATE, address);
    memory_forget(sampler, address->array);
    for (size_t i = 0; i < aggregate->operands.count; i++) {
        if (i >= MOST_INITIALIZED && !expr_is_computed(operand(aggregate, i)))
            continue;
        sample_expr(sampler, operand(aggregate, i), part);
        add_bytes(sampler, address,
                  type->record ? type->record->fields.items[i]->offset : i * type_size(type->element));
        memory_store(sampler, operand(aggregate, i)->type, address, part);
        memory_address_of(sampler, aggregate, SPACE_PRIVATE, address);
    }
    value_free(sampler, part);
}

typedef enum { FUNCTION_OTHER, FUNCTION_MIN, FUNCTION_MAX, FUNCTION_POPCOUNT, FUNCTION_CLZ } IndexFunction;

// Those of OpenCL C that indices are made with.
static IndexFunction index_function(const Expr *call) {
    static const char *const names[] = {"", "min", "max", "popcount", "clz"};
    for (size_t i = 1; i < COUNT_OF(names) && type_is_integer(call->type); i++)
        if (text_equal(call->text, names[i]))
            return (IndexFunction)i;
    return FUNCTION_OTHER;
}

static int64_t take_operand(IndexFunction function, const Type *type, bool is_first, int64_t so_far,
                            int64_t next) {
    if (function == FUNCTION_OTHER)
        return (int64_t)sample_hash((uint64_t)so_far, (uint64_t)next);
    if (function == FUNCTION_MIN || function == FUNCTION_MAX)
        return is_first || (next < so_far) == (function == FUNCTION_MIN) ? next : so_far;
    int width = 8 * (int)type_size(type);
    uint64_t bits = (uint64_t)next << (64 - width);
    return function == FUNCTION_POPCOUNT ? __builtin_popcountll(bits) : bits ? __builtin_clzll(bits) : width;
}

static void combine_operands(Sampler *sampler, const Expr *call, Value *value) {
    IndexFunction function = index_function(call);
    Value *next = value_new(sampler);
    value_set(value, 0);
    for (size_t k = 0; k < call->operands.count; k++) {
        sample_expr(sampler, operand(call, k), next);
        memory_forget(sampler, next->array);
        value->is_known &= next->is_known;
        value->is_guessed |= next->is_guessed;
        if (value->is_per_warp != next->is_per_warp) {
            value_spread(sampler, value);
            value_spread(sampler, next);
        }
        for (unsigned i = 0; value->is_known && i < value_count(sampler, value); i++)
            value->at[i] = take_operand(function, call->type, !k, value->at[i], next->at[i]);
    }
    value_free(sampler, next);
    value->is_exact = false;
    value->is_known &= builtin_is_pure(call);
    if (function == FUNCTION_OTHER)
        value_invent(sampler, value, call->type);
}

// A ballot is the warp's own value, and no lane's data. So is what all lanes read from one.
static void sample_warp_value(Sampler *sampler, const Expr *call, Value *value) {
    Lanes votes = {0};
    bool is_broadcast = true;
    for (size_t k = 0; k < call->operands.count; k++) {
        sample_expr(sampler, operand(call, k), value);
        votes = k == 1 ? value_test(sampler, value) : votes;
        if (k == SHUFFLE_KIND)
            is_broadcast = value->is_known && value->at[0] == 0;
        if (k == SHUFFLE_OPERAND) {
            value_invent(sampler, value, call->type);
            is_broadcast &= value->is_known;
        }
    }
    *value = (Value){.is_known = is_broadcast, .is_guessed = true, .is_per_warp = true};
    for (unsigned warp = 0; warp < WARPS; warp++)
        value->at[warp] = (int64_t)(call->builtin == BUILTIN_WARP_BALLOT ? votes.of[warp] : sampler->steps);
    if (call->builtin == BUILTIN_WARP_SHUFFLE)
        value_invent(sampler, value, call->type);
}

// A shift whose count may reach the width.
static void sample_shift(Sampler *sampler, const Expr *call, Value *value) {
    sample_expr(sampler, operand(call, 0), value);
    apply(sampler, call->builtin == BUILTIN_SHIFT_LEFT ? OP_SHIFT_LEFT : OP_SHIFT_RIGHT, call->type, value,
          operand(call, 1));
    value_convert(sampler, value, call->type);
}

static void sample_builtin(Sampler *sampler, const Expr *call, Value *value) {
    const Operation *operation = builtin_operation(call->builtin);
    if (value_of_place(sampler, call, value))
        return;
    if (builtin_is_atomic(call)) {
        for (size_t i = call->operands.count; i-- > 0;)
            sample_expr(sampler, operand(call, i), value);
        Expr place = {.kind = EXPR_DEREFERENCE, .type = call->type, .operands = {call->operands.items, 1, 1}};
        // A compare-and-swap finds out by itself whether a plain read before it was too early.
        access_note(sampler, builtin_compares_and_swaps(call) ? ACCESS_READ : ACCESS_ATOMIC, &place, value,
                    NULL);
        *value = (Value){0};
        return;
    }
    if (call->builtin == BUILTIN_WARP_BALLOT || call->builtin == BUILTIN_WARP_SHUFFLE)
        sample_warp_value(sampler, call, value);
    else if (call->builtin == BUILTIN_SHIFT_LEFT || call->builtin == BUILTIN_SHIFT_RIGHT)
        sample_shift(sampler, call, value);
    else
        combine_operands(sampler, call, value);
    if (sampler->block && operation->waiters == WAITS_BLOCK)
        block_note_barrier(sampler);
    else if (sampler->block && (operation->effect == EFFECT_ORDERS || operation->waiters != WAITS_NOBODY))
        block_note_ordering(sampler);
    else if (operation->effect == EFFECT_ORDERS && operation->waiters != WAITS_NOBODY)
        access_note_wait(sampler);
    else if (operation->effect == EFFECT_ORDERS)
        access_note_fence(sampler);
}

void sample_expr(Sampler *sampler, const Expr *expr, Value *value) {
    sampler->steps++;
    if (expr_is_store(expr)) {
        sample_store(sampler, expr, value);
    } else if (expr_is_choice(expr)) {
        sample_choice(sampler, expr, value);
    } else if (expr->kind == EXPR_MEMBER || expr_is_lvalue(expr)) {
        locate(sampler, expr, value);
        load(sampler, expr, value);
    } else if (expr->kind == EXPR_ADDRESS || expr->kind == EXPR_DECAY) {
        locate(sampler, operand(expr, 0), value);
    } else if (expr->kind == EXPR_INTEGER) {
        value_set(value, (int64_t)expr->integer);
    } else if (expr->kind == EXPR_CALL) {
        sample_call(sampler, expr, value);
    } else if (expr->kind == EXPR_BUILTIN) {
        sample_builtin(sampler, expr, value);
    } else if (expr->kind == EXPR_AGGREGATE) {
        sample_aggregate(sampler, expr, value);
    } else if (expr->kind == EXPR_FLOAT) {
        *value = (Value){0};
    } else {
        if (expr->kind == EXPR_UNARY)
            sample_unary(sampler, expr, value);
        else
            sample_expr(sampler, operand(expr, 0), value);
        if (expr->kind == EXPR_BINARY && expr->op == OP_COMMA)
            sample_expr(sampler, operand(expr, 1), value);
        else if (expr->kind == EXPR_BINARY)
            apply(sampler, expr->op, operand(expr, 0)->type, value, operand(expr, 1));
        value_convert(sampler, value, expr->type);
    }
}
