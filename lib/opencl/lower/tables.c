// A device need have only 64 KiB of constant memory, and NVIDIA's has no more, where CUDA keeps a function's
// constant tables in global memory. So the largest become variables that the host fills.
// Leaves: tables that fit, but for one that holds more than numbers and arithmetic on them.
#include "kernel/tree/build.h"
#include "kernel/tree/query.h"
#include "kernel/tree/walk.h"
#include "opencl/passes.h"

#include <string.h>

enum { MOST_CONSTANT_BYTES = 48 * 1024 }; // the rest is for strings, and the driver's own

typedef struct {
    Arena *arena;
    Map seen;
    Variables tables;
    uint64_t size;
} Survey;

static void note_table(Expr *expr, void *data) {
    Survey *survey = data;
    if (expr->kind != EXPR_VARIABLE || expr->variable->storage != STORAGE_TABLE ||
        map_get_pointer(&survey->seen, expr->variable))
        return;
    map_put_pointer(survey->arena, &survey->seen, expr->variable, expr);
    VECTOR_PUSH(survey->arena, &survey->tables, expr->variable);
    survey->size += type_size(expr->variable->type);
}

static double real_of(const Expr *number) {
    if (number->kind == EXPR_FLOAT)
        return number->real;
    return type_is_signed(number->type) ? (double)(int64_t)number->integer : (double)number->integer;
}

static Expr *real(Arena *arena, const Type *type, double value) {
    return expr_float(arena, type, type->kind == TYPE_F32 ? (float)value : value);
}

static const Expr *operate(Arena *arena, const Expr *expr, const Expr *a, const Expr *b) {
    if (type_is_float(expr->type)) {
        double x = a->real, y = b->real;
        double results[] = {
            [OP_ADD] = x + y, [OP_SUBTRACT] = x - y, [OP_MULTIPLY] = x * y, [OP_DIVIDE] = x / y};
        return expr->op < COUNT_OF(results) ? real(arena, expr->type, results[expr->op]) : NULL;
    }
    uint64_t x = a->integer, y = b->integer;
    uint64_t results[] = {
        [OP_ADD] = x + y,     [OP_SUBTRACT] = x - y, [OP_MULTIPLY] = x * y, [OP_SHIFT_LEFT] = x << y % 64,
        [OP_BIT_AND] = x & y, [OP_BIT_OR] = x | y,   [OP_BIT_XOR] = x ^ y};
    bool is_listed = expr->op < OP_DIVIDE ||
                     (expr->op >= OP_SHIFT_LEFT && expr->op != OP_SHIFT_RIGHT && expr->op <= OP_BIT_XOR);
    return is_listed ? expr_integer(arena, expr->type, results[expr->op]) : NULL;
}

// NULL if it cannot tell.
static const Expr *number_of(Arena *arena, const Expr *expr) {
    if (expr->kind == EXPR_INTEGER || expr->kind == EXPR_FLOAT)
        return expr;
    const Expr *first = expr->operands.count ? number_of(arena, operand(expr, 0)) : NULL;
    if (!first)
        return NULL;
    if (expr->kind == EXPR_BINARY) {
        const Expr *second = number_of(arena, operand(expr, 1));
        return second ? operate(arena, expr, first, second) : NULL;
    }
    bool negates = expr->kind == EXPR_UNARY && expr->op == OP_NEGATE;
    if (!negates && expr->kind != EXPR_CAST)
        return NULL;
    if (type_is_float(expr->type))
        return real(arena, expr->type, negates ? -real_of(first) : real_of(first));
    if (expr->type->kind == TYPE_BOOL)
        return expr_bool(arena, real_of(first) != 0);
    return first->kind == EXPR_INTEGER
               ? expr_integer(arena, expr->type, negates ? 0 - first->integer : first->integer)
               : NULL;
}

// Into bytes that start as zeros. The host's order of bytes is the device's.
static bool write_bytes(Arena *arena, char *bytes, const Type *type, const Expr *value) {
    if (value->kind == EXPR_STRING) {
        memcpy(bytes, value->text, value->length < type_size(type) ? value->length : type_size(type));
        return true;
    }
    if (value->kind == EXPR_AGGREGATE) {
        for (size_t i = 0; i < value->operands.count; i++) {
            const Field *field = type->record ? type->record->fields.items[i] : NULL;
            if (!write_bytes(arena, bytes + (field ? field->offset : i * type_size(type->element)),
                             field ? field->type : type->element, operand(value, i)))
                return false;
        }
        return true;
    }
    const Expr *number = number_of(arena, value);
    if (number && type->kind == TYPE_F32)
        memcpy(bytes, &(float){(float)number->real}, sizeof(float));
    else if (number)
        memcpy(bytes, type->kind == TYPE_F64 ? (const void *)&number->real : &number->integer,
               type_size(type));
    return number;
}

static Variable *take_largest(Variables *tables) {
    Variable **largest = tables->items;
    FOR_EACH (table, *tables)
        largest = type_size((*table)->type) > type_size((*largest)->type) ? table : largest;
    Variable *taken = *largest;
    *largest = tables->items[--tables->count];
    return taken;
}

void move_large_tables(KernelTree *tree, Diagnostics *diags) {
    (void)diags;
    Arena *arena = tree->arena;
    Survey survey = {.arena = arena};
    Functions functions = tree_functions(tree);
    FOR_EACH (function, functions)
        walk_exprs((*function)->body, note_table, &survey);
    while (survey.size > MOST_CONSTANT_BYTES && survey.tables.count) {
        Variable *table = take_largest(&survey.tables);
        char *bytes = arena_alloc(arena, type_size(table->type));
        if (!write_bytes(arena, bytes, table->type, table->initializer))
            continue;
        table->initializer = expr_string(arena, bytes, type_size(table->type));
        table->storage = STORAGE_SYMBOL;
        table->symbol_index = (unsigned)tree->symbols.count;
        VECTOR_PUSH(arena, &tree->symbols, table);
        survey.size -= type_size(table->type);
    }
}
