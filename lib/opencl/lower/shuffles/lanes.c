// Rewrites a region as one function for the whole warp: what varies becomes an array, a statement on it
// becomes a loop over the lanes, and a shuffle reads another element.
#include "opencl/lower/library.h"
#include "opencl/lower/shuffles/region.h"

typedef struct {
    Region *region;
    Arena *arena;
    Function *function;
    unsigned warp_size;
    Variable *present; // by lane
    Variable *lane;    // of the loop that is being made
} Builder;

static Expr *element(Builder *builder, Variable *array, Expr *index) {
    Expr *base = expr_variable(builder->arena, array);
    return expr_index(builder->arena,
                      array->type->kind == TYPE_ARRAY ? expr_decay(builder->arena, base) : base, index);
}

static Expr *own_element(Builder *builder, Variable *array) {
    return element(builder, array, expr_variable(builder->arena, builder->lane));
}

Expr *column_element(Arena *arena, Variable *column, Expr *lane) {
    uint64_t stride = sizeof(uint64_t) / type_size(column->type->element);
    return expr_index(arena, expr_variable(arena, column),
                      stride == 1 ? lane : expr_binary(arena, OP_MULTIPLY, lane, expr_uint(arena, stride)));
}

static Expr *in_column(Builder *builder, Variable *column) {
    return column_element(builder->arena, column, expr_variable(builder->arena, builder->lane));
}

static Variable *add_array(Builder *builder, const char *name, const Type *type) {
    return function_add_local(builder->arena, builder->function, name,
                              type_array(builder->arena, type, builder->warp_size));
}

// Returns the body, which is still empty.
static Stmt *open_lane_loop(Builder *builder, Stmt *out) {
    Arena *arena = builder->arena;
    builder->lane = variable_new(arena, "lane", type_scalar(TYPE_U32));
    Stmt *loop =
        library_count_up(arena, builder->lane, expr_uint(arena, builder->warp_size), stmt_block(arena));
    loop->pragma = "unroll";
    block_append(arena, out, loop);
    return loop->body;
}

static void append_assignment(Builder *builder, Stmt *out, Expr *target, Expr *value) {
    block_append(builder->arena, out, stmt_expr(builder->arena, expr_assign(builder->arena, target, value)));
}

// A lane that takes no part reads as zero, as it does in a single shuffle.
static Expr *if_present(Builder *builder, Expr *value) {
    return expr_conditional(builder->arena, own_element(builder, builder->present), value,
                            expr_zero(builder->arena, value->type));
}

static void use_copies(Builder *builder, Expr *expr) {
    if (!expr)
        return;
    const Place *place = region_place(builder->region, expr);
    if (place)
        *expr = *(place->is_varying ? own_element(builder, place->copy)
                                    : expr_variable(builder->arena, place->copy));
    else if (expr_is_builtin(expr, BUILTIN_LANE_ID))
        *expr = *expr_cast(builder->arena, expr->type, expr_variable(builder->arena, builder->lane));
    else
        FOR_EACH (child, expr->operands)
            use_copies(builder, *child);
}

static void declaration_to_assignment(Stmt *stmt, void *data) {
    Arena *arena = data;
    if (stmt->kind != STMT_DECLARE)
        return;
    Expr *value = stmt->expr ? stmt->expr : expr_zero(arena, stmt->variable->type);
    stmt->expr = expr_assign(arena, expr_variable(arena, stmt->variable), value);
    stmt->kind = STMT_EXPR;
    stmt->variable = NULL;
}

static void use_copies_in(Stmt *stmt, void *builder) {
    use_copies(builder, stmt->expr);
    use_copies(builder, stmt->step);
}

typedef struct {
    Builder *builder;
    Stmt *out;
} Sender;

// Every lane sends before any lane goes on with the statement.
static void send(Expr *call, void *data) {
    Sender *sender = data;
    Builder *builder = sender->builder;
    Arena *arena = builder->arena;
    if (!expr_is_exchange(call, NULL))
        return;
    Expr *bits = operand(call, 1);
    while (bits->kind == EXPR_CAST && type_size(bits->type) == sizeof(uint64_t) &&
           type_is_integer(operand(bits, 0)->type) &&
           (!type_is_signed(operand(bits, 0)->type) || type_size(operand(bits, 0)->type) == sizeof(uint64_t)))
        bits = operand(bits, 0);
    Variable *sent = add_array(builder, "sent", bits->type);
    Stmt *body = open_lane_loop(builder, sender->out);
    use_copies(builder, bits);
    append_assignment(builder, body, own_element(builder, sent), if_present(builder, bits));
    Expr *source = expr_binary(arena, OP_BIT_AND, expr_cast(arena, type_scalar(TYPE_U32), operand(call, 2)),
                               expr_uint(arena, builder->warp_size - 1));
    *call = *expr_cast(arena, call->type, element(builder, sent, source));
}

static void convert_block(Builder *builder, Stmt *block) {
    if (!block)
        return;
    Stmts statements = block->children;
    block->children = (Stmts){0};
    Stmt *lanes = NULL; // the loop that the last statement went into
    FOR_EACH (entry, statements) {
        Stmt *stmt = *entry;
        if (!region_is_per_lane(builder->region, stmt)) {
            lanes = NULL;
            use_copies_in(stmt, builder);
            if (stmt->init) { // it may hold a loop over the lanes, which C's `for` cannot
                convert_block(builder, stmt->init);
                FOR_EACH (start, stmt->init->children)
                    block_append(builder->arena, block, *start);
                stmt->init = NULL;
            }
            if (stmt->kind == STMT_LOOP)
                stmt->pragma = "unroll";
            convert_block(builder, stmt->kind == STMT_BLOCK ? stmt : stmt->body);
            convert_block(builder, stmt->otherwise);
            block_append(builder->arena, block, stmt);
            continue;
        }
        if (!lanes || stmt_any(stmt, expr_is_exchange, NULL)) {
            walk_exprs(stmt, send, &(Sender){builder, block});
            lanes = open_lane_loop(builder, block);
        }
        walk_stmts(stmt, use_copies_in, builder);
        block_append(builder->arena, lanes, stmt);
    }
}

const char *place_name(const Place *place) {
    const Expr *part = place->lvalue;
    while (part->kind != EXPR_MEMBER && part->operands.count)
        part = operand(part, 0);
    return part->kind == EXPR_MEMBER     ? part->field->name
           : part->kind == EXPR_VARIABLE ? part->variable->name
                                         : "coordinate";
}

Function *region_as_lane_loops(Region *region, const char *name, unsigned warp_size, uint64_t tag) {
    Arena *arena = region->arena;
    Function *function = function_new(arena, name, type_scalar(TYPE_VOID));
    function->comment = "// One lane does these shuffles for its whole warp.";
    function->never_inline = true; // or a CPU's OpenCL keeps the arrays once for each thread
    Builder builder = {.region = region, .arena = arena, .function = function, .warp_size = warp_size};
    Variable *slots =
        function_add_parameter(arena, function, "slots", type_pointer(arena, type_scalar(TYPE_U64), 0));
    builder.present = add_array(&builder, "present", type_scalar(TYPE_BOOL));

    Stmt *before = stmt_block(arena);
    Stmt *after = stmt_block(arena);
    Builder storer = builder;
    Stmt *loads = open_lane_loop(&builder, before);
    Stmt *stores = open_lane_loop(&storer, after);
    append_assignment(&builder, loads, own_element(&builder, builder.present),
                      expr_binary(arena, OP_EQUAL, own_element(&builder, slots), expr_ulong(arena, tag)));
    FOR_EACH (entry, region->places) {
        Place *place = *entry;
        const Type *type = place->lvalue->type;
        const char *own_name = place_name(place);
        place->copy = place->is_varying ? add_array(&builder, own_name, type)
                                        : function_add_local(arena, function, own_name, type);
        if (!place->comes_in && !place->goes_out)
            continue;
        Variable *column = function_add_parameter(arena, function, arena_printf(arena, "%s column", own_name),
                                                  type_pointer(arena, type, 0));
        if (place->comes_in)
            append_assignment(&builder, loads, own_element(&builder, place->copy),
                              if_present(&builder, in_column(&builder, column)));
        if (place->goes_out)
            append_assignment(&storer, stores, in_column(&storer, column), own_element(&storer, place->copy));
    }

    Stmt *work = stmt_block(arena);
    work->children = region->statements;
    walk_stmts(work, declaration_to_assignment, arena);
    convert_block(&builder, work);
    const Stmt *parts[] = {before, work, after};
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        FOR_EACH (stmt, parts[i]->children)
            block_append(arena, function->body, *stmt);
    return function;
}
