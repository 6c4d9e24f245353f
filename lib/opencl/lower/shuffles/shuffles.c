// Hands each region (see region.h) to one lane, and expands the shuffles that are left.
// Needs: no recursion. Leaves: no cu_warp_exchange and no cu_lane_id.
#include "opencl/lower/library.h"
#include "opencl/lower/shuffles/region.h"
#include "opencl/passes.h"

// How far before its first shuffle a region may start, to take in the start of its loop's counter.
enum { LONGEST_PREAMBLE = 4 };

typedef struct {
    KernelTree *tree;
    Arena *arena;
    Function *rank, *exchange, *leads; // each made once
    Function *function;                // the one at hand
    uint64_t regions;
} Shuffler;

static Expr *unsigned_operation(Arena *arena, Operator op, Expr *left, unsigned right) {
    return expr_binary(arena, op, left, expr_uint(arena, right));
}

static Function *make_rank(Arena *arena) {
    Expr *rank = builtin_coordinate(arena, "threadIdx", 2);
    for (unsigned axis = 2; axis-- > 0;)
        rank = expr_binary(arena, OP_ADD,
                           expr_binary(arena, OP_MULTIPLY, rank, builtin_coordinate(arena, "blockDim", axis)),
                           builtin_coordinate(arena, "threadIdx", axis));
    Function *function = function_new(arena, "$thread_rank", rank->type);
    block_append(arena, function->body, stmt_return(arena, rank));
    return function;
}

static Expr *rank(Shuffler *shuffler) {
    return expr_call(shuffler->arena, shuffler->rank, NO_EXPRS);
}

static Expr *lane(Shuffler *shuffler) {
    return unsigned_operation(shuffler->arena, OP_REMAINDER, rank(shuffler), shuffler->tree->warp_size);
}

static Expr *first_of_warp(Shuffler *shuffler) {
    Arena *arena = shuffler->arena;
    return expr_binary(arena, OP_BIT_AND, rank(shuffler),
                       expr_unary(arena, OP_COMPLEMENT, expr_uint(arena, shuffler->tree->warp_size - 1)));
}

static Expr *slots(Arena *arena) {
    return expr_operation(arena, BUILTIN_LANE_SLOTS, type_pointer(arena, type_scalar(TYPE_U64), 0), NO_EXPRS);
}

static Stmt *set_own_slot(Shuffler *shuffler, Expr *bits) {
    Arena *arena = shuffler->arena;
    return stmt_expr(arena, expr_assign(arena, expr_index(arena, slots(arena), rank(shuffler)), bits));
}

static Stmt *wait_for_warp(Arena *arena, Expr *mask) {
    return stmt_expr(arena,
                     expr_operation(arena, BUILTIN_WARP_SYNC, type_scalar(TYPE_VOID), EXPRS(arena, mask)));
}

static Function *make_exchange(Shuffler *shuffler) {
    Arena *arena = shuffler->arena;
    const Type *wide = type_scalar(TYPE_U64);
    Function *function = function_new(arena, "$shuffle", wide);
    Variable *mask = function_add_parameter(arena, function, "mask", wide);
    Variable *bits = function_add_parameter(arena, function, "bits", wide);
    Variable *source = function_add_parameter(arena, function, "source", type_scalar(TYPE_U32));
    Expr *theirs =
        expr_index(arena, slots(arena),
                   expr_binary(arena, OP_ADD, first_of_warp(shuffler), expr_variable(arena, source)));
    Stmt *steps[] = {set_own_slot(shuffler, expr_variable(arena, bits)),
                     wait_for_warp(arena, expr_variable(arena, mask)),
                     stmt_assign(arena, bits, theirs),
                     wait_for_warp(arena, expr_variable(arena, mask)),
                     set_own_slot(shuffler, expr_ulong(arena, 0)),
                     stmt_return(arena, expr_variable(arena, bits))};
    for (size_t i = 0; i < COUNT_OF(steps); i++)
        block_append(arena, function->body, steps[i]);
    return function;
}

// Whether no lower lane has the tag. Looking downwards, most lanes know at once.
static Function *make_leads(Shuffler *shuffler) {
    Arena *arena = shuffler->arena;
    Function *function = function_new(arena, "$leads_warp", type_scalar(TYPE_BOOL));
    Variable *tag = function_add_parameter(arena, function, "tag", type_scalar(TYPE_U64));
    Variable *below = variable_new(arena, "below", type_scalar(TYPE_U32));
    Expr *place = expr_binary(arena, OP_SUBTRACT, unsigned_operation(arena, OP_SUBTRACT, rank(shuffler), 1),
                              expr_variable(arena, below));
    Expr *is_tagged =
        expr_binary(arena, OP_EQUAL, expr_index(arena, slots(arena), place), expr_variable(arena, tag));
    block_append(
        arena, function->body,
        library_count_up(arena, below, lane(shuffler),
                         stmt_if(arena, is_tagged, stmt_return(arena, expr_bool(arena, false)), NULL)));
    block_append(arena, function->body, stmt_return(arena, expr_bool(arena, true)));
    return function;
}

// A pointer to the first lane's value. Columns lie after the slots, and are laid out as they are.
static Variable *declare_column(Shuffler *shuffler, Stmt *out, const Place *place) {
    Arena *arena = shuffler->arena;
    const Type *type = place->lvalue->type;
    Expr *start = expr_builtin(arena, "cu_slot_count", type_scalar(TYPE_U32), NO_EXPRS);
    if (place->offset >= sizeof(uint64_t))
        start = unsigned_operation(arena, OP_MULTIPLY, start, 1 + place->offset / sizeof(uint64_t));
    Expr *word =
        expr_binary(arena, OP_ADD, slots(arena), expr_binary(arena, OP_ADD, start, first_of_warp(shuffler)));
    Expr *value = expr_cast(arena, type_pointer(arena, type, 0), word);
    if (place->offset % sizeof(uint64_t))
        value = unsigned_operation(arena, OP_ADD, value, place->offset % sizeof(uint64_t) / type_size(type));
    Variable *column = variable_new(arena, arena_printf(arena, "%s column", place_name(place)), value->type);
    block_append(arena, out, stmt_declare(arena, column, value));
    return column;
}

static bool declares(const Stmt *stmt, const Place *place) {
    return stmt->kind == STMT_DECLARE && place->lvalue->kind == EXPR_VARIABLE &&
           stmt->variable == place->lvalue->variable;
}

static Stmt *take_back(Arena *arena, const Region *region, const Place *place, Expr *value) {
    FOR_EACH (stmt, region->statements)
        if (declares(*stmt, place))
            return stmt_declare(arena, place->lvalue->variable, value);
    return stmt_expr(arena, expr_assign(arena, expr_clone(arena, place->lvalue), value));
}

static void append_region(Shuffler *shuffler, Stmt *out, Region *region) {
    Arena *arena = shuffler->arena;
    uint64_t tag = ++shuffler->regions;
    Stmt *first = set_own_slot(shuffler, expr_ulong(arena, tag));
    stmt_move_comment(first, region->statements.items[0]);
    block_append(arena, out, first);

    Stmts results = {0};
    Exprs arguments = EXPRS(arena, expr_binary(arena, OP_ADD, slots(arena), first_of_warp(shuffler)));
    FOR_EACH (entry, region->places) {
        const Place *place = *entry;
        if (!place->comes_in && !place->goes_out)
            continue;
        Variable *column = declare_column(shuffler, out, place);
        Expr *own = column_element(arena, column, lane(shuffler));
        if (place->comes_in)
            block_append(arena, out,
                         stmt_expr(arena, expr_assign(arena, expr_clone(arena, own),
                                                      expr_clone(arena, place->lvalue))));
        if (place->goes_out)
            VECTOR_PUSH(arena, &results, take_back(arena, region, place, own));
        VECTOR_PUSH(arena, &arguments, expr_variable(arena, column));
    }
    if (region->column_bytes > shuffler->function->column_bytes)
        shuffler->function->column_bytes = region->column_bytes;

    const char *name = arena_printf(arena, "%s lanes", shuffler->function->name);
    Expr *work =
        expr_call(arena, region_as_lane_loops(region, name, shuffler->tree->warp_size, tag), arguments);
    block_append(arena, out, wait_for_warp(arena, expr_ulong(arena, 0)));
    block_append(arena, out,
                 stmt_if(arena, expr_call(arena, shuffler->leads, EXPRS(arena, expr_ulong(arena, tag))),
                         stmt_expr(arena, work), NULL));
    block_append(arena, out, wait_for_warp(arena, expr_ulong(arena, 0)));
    block_append(arena, out, set_own_slot(shuffler, expr_ulong(arena, 0)));
    FOR_EACH (result, results)
        block_append(arena, out, *result);
}

static bool shuffles(const Stmt *stmt) {
    return stmt && stmt_any(stmt, expr_is_exchange, NULL);
}

// The longest region whose first shuffle is in statement `first`, and which starts no sooner than `least`.
static bool find_region(Shuffler *shuffler, Stmts statements, size_t least, size_t first, Region *region) {
    size_t end = first;
    while (end < statements.count && region_admits(statements.items[end]))
        end++;
    for (; end > first; end--) {
        if (!shuffles(statements.items[end - 1]))
            continue;
        for (size_t begin = first;; begin--) {
            *region =
                (Region){.arena = shuffler->arena, .statements = {statements.items + begin, end - begin, 0}};
            if (region_analyze(region, shuffler->function))
                return true;
            if (begin == least || first - begin == LONGEST_PREAMBLE ||
                !region_admits(statements.items[begin - 1]))
                break;
        }
    }
    return false;
}

typedef struct {
    const Variable *variable;
    bool escapes;
} Counter;

static bool is_counter(const Expr *expr, void *counter) {
    return expr->kind == EXPR_VARIABLE && expr->variable == ((const Counter *)counter)->variable;
}

static void note_escape(Expr *lvalue, void *counter) {
    ((Counter *)counter)->escapes |= is_counter(lvalue, counter);
}

// The variable to which the statement only gives a constant, or NULL.
static const Variable *started_by(const Stmt *stmt) {
    if (stmt->kind == STMT_DECLARE)
        return stmt->expr && stmt->expr->kind == EXPR_INTEGER ? stmt->variable : NULL;
    bool assigns = stmt->expr->kind == EXPR_ASSIGN && operand(stmt->expr, 1)->kind == EXPR_INTEGER;
    return assigns && operand(stmt->expr, 0)->kind == EXPR_VARIABLE ? operand(stmt->expr, 0)->variable : NULL;
}

// Moves the start of a while loop's counter down to the loop, past statements that a region could not hold.
static void gather_counter(Shuffler *shuffler, Stmts statements, size_t least, size_t loop) {
    for (size_t i = loop; i > least; i--) {
        Stmt *start = statements.items[i - 1];
        if (start->kind != STMT_DECLARE && start->kind != STMT_EXPR)
            return;
        Counter counter = {started_by(start), false};
        if (!counter.variable || counter.variable->storage != STORAGE_AUTOMATIC ||
            !stmt_any(statements.items[loop], is_counter, &counter))
            continue;
        walk_escapes(shuffler->function->body, note_escape, &counter);
        for (size_t at = i;
             !counter.escapes && at < loop && !stmt_any(statements.items[at], is_counter, &counter); at++) {
            statements.items[at - 1] = statements.items[at];
            statements.items[at] = start;
        }
    }
}

static void append_range(Arena *arena, Stmt *block, Stmts statements, size_t begin, size_t end) {
    for (size_t i = begin; i < end; i++)
        block_append(arena, block, statements.items[i]);
}

// Shuffles in the two arms of a branch may be meant for each other, so those stay single. Loops are never
// paired.
static void fold_block(Shuffler *shuffler, Stmt *block, bool has_twin) {
    size_t settled = 0; // no later region takes in the statements before this one
    for (size_t i = 0; block && i < block->children.count; i++) {
        Stmts old = block->children;
        Stmt *stmt = old.items[i];
        Region region;
        if (!shuffles(stmt))
            continue;
        if (stmt->kind == STMT_LOOP && !stmt->init)
            gather_counter(shuffler, old, settled, i);
        if ((!has_twin || stmt->kind == STMT_LOOP) && find_region(shuffler, old, settled, i, &region)) {
            size_t begin = (size_t)(region.statements.items - old.items);
            block->children = (Stmts){0};
            append_range(shuffler->arena, block, old, 0, begin);
            append_region(shuffler, block, &region);
            i = block->children.count - 1;
            append_range(shuffler->arena, block, old, begin + region.statements.count, old.count);
        } else {
            bool twins = has_twin || (shuffles(stmt->body) && shuffles(stmt->otherwise));
            fold_block(shuffler, stmt->kind == STMT_BLOCK ? stmt : stmt->body, twins);
            fold_block(shuffler, stmt->otherwise, twins);
        }
        settled = i + 1;
    }
}

static void expand(Expr *call, void *data) {
    Shuffler *shuffler = data;
    if (expr_is_exchange(call, NULL)) {
        Location location = call->location;
        Expr *expanded = library_call(shuffler->arena, shuffler->exchange, call->operands);
        expanded->location = location;
        *call = *expr_cast(shuffler->arena, call->type, expanded);
    } else if (expr_is_builtin(call, BUILTIN_LANE_ID)) {
        *call = *expr_cast(shuffler->arena, call->type, lane(shuffler));
    }
}

void lower_shuffles(KernelTree *tree, Diagnostics *diags) {
    (void)diags;
    Shuffler shuffler = {.tree = tree, .arena = tree->arena, .rank = make_rank(tree->arena)};
    shuffler.exchange = make_exchange(&shuffler);
    shuffler.leads = make_leads(&shuffler);
    Functions functions = tree_functions(tree);
    FOR_EACH (function, functions)
        inline_shuffle_wrappers(tree->arena, *function);
    FOR_EACH (function, functions) {
        shuffler.function = *function;
        fold_block(&shuffler, (*function)->body, false);
    }
    FOR_EACH (function, functions)
        walk_exprs((*function)->body, expand, &shuffler);
}
