// A kernel that is launched with rows of threads, and never asks for its row, does the same work in each.
// A GPU runs the rows side by side, so that `x[i] += v` takes effect once; one after the other, they would
// repeat it. Such a kernel gets a guard that leaves the work to one row, which is right too if it has no
// race. Needs: spaces known.
#include "kernel/tree/build.h"
#include "kernel/tree/builtins.h"
#include "kernel/tree/query.h"
#include "kernel/tree/walk.h"
#include "opencl/passes.h"

// Sets that are joined: of the pointers that may reach the same memory, as Steensgaard has it, or of the
// places in the code with no barrier between them, which make a phase.
typedef struct Region {
    struct Region *joined;
} Region;

typedef struct {
    Region *memory, *phase;
    Location location;
    bool is_shared;
} Access;

typedef struct {
    Arena *arena;
    Map regions;
    Region elsewhere; // what the pointers in memory point to
    const Function *kernel, *function;
    Region *phase;
    Location location;
    VECTOR(Access) reads, writes;
} Survey;

static Region *leader(Region *region) {
    for (; region && region->joined; region = region->joined)
        if (region->joined->joined)
            region->joined = region->joined->joined;
    return region;
}

static Region *join(Region *a, Region *b) {
    a = leader(a);
    b = leader(b);
    if (a && b && a != b)
        b->joined = a;
    return a ? a : b;
}

static Region *region_of(Survey *survey, const void *owner) {
    Region *region = map_get_pointer(&survey->regions, owner);
    if (!region)
        map_put_pointer(survey->arena, &survey->regions, owner, region = ARENA_NEW(survey->arena, Region));
    return leader(region);
}

static Region *pointed_to(Survey *survey, const Expr *pointer);

// NULL for the thread's own memory, for constants, and for what is no lvalue.
static Region *holding(Survey *survey, const Expr *lvalue) {
    if (lvalue->kind == EXPR_MEMBER)
        return holding(survey, operand(lvalue, 0));
    if (lvalue->kind == EXPR_DEREFERENCE || lvalue->kind == EXPR_INDEX)
        return pointed_to(survey, operand(lvalue, 0));
    if (lvalue->kind != EXPR_VARIABLE || lvalue->variable->storage == STORAGE_AUTOMATIC ||
        lvalue->variable->storage == STORAGE_TABLE)
        return NULL;
    bool is_dynamic = lvalue->variable->storage == STORAGE_DYNAMIC_SHARED;
    return region_of(survey, is_dynamic ? (const void *)survey->kernel : lvalue->variable);
}

static Region *pointed_to(Survey *survey, const Expr *pointer) {
    if (pointer->kind == EXPR_INTEGER || pointer->type->space == SPACE_PRIVATE ||
        pointer->type->space == SPACE_CONSTANT)
        return NULL;
    if (pointer->kind == EXPR_ADDRESS || pointer->kind == EXPR_DECAY)
        return holding(survey, operand(pointer, 0));
    if (pointer->kind == EXPR_VARIABLE && pointer->variable->storage == STORAGE_AUTOMATIC)
        return region_of(survey, pointer->variable);
    if (pointer->kind == EXPR_CALL)
        return region_of(survey, pointer->function);
    Region *region = NULL;
    FOR_EACH (child, pointer->operands)
        if ((*child)->type->kind == TYPE_POINTER && !expr_is_lvalue(pointer))
            region = join(region, pointed_to(survey, *child));
    return region ? region : leader(&survey->elsewhere);
}

static void flow(Survey *survey, Region *to, const Expr *value) {
    if (value && value->type->kind == TYPE_POINTER)
        join(to, pointed_to(survey, value));
}

static void join_in_expr(Expr *expr, void *data) {
    Survey *survey = data;
    for (size_t i = 0; i < expr->operands.count; i++) {
        const Expr *value = operand(expr, i);
        if (value->type->kind != TYPE_POINTER)
            continue;
        if (expr->kind == EXPR_CALL)
            flow(survey, region_of(survey, expr->function->parameters.items[i]), value);
        else if (expr->kind == EXPR_ASSIGN)
            flow(survey, pointed_to(survey, operand(expr, 0)), value);
        else if (expr->kind == EXPR_AGGREGATE || expr->kind == EXPR_ADDRESS ||
                 (expr->kind == EXPR_CAST && expr->type->kind == TYPE_U64))
            flow(survey, &survey->elsewhere, value);
    }
}

static void join_in_stmt(Stmt *stmt, void *data) {
    Survey *survey = data;
    if (stmt->kind == STMT_DECLARE)
        flow(survey, region_of(survey, stmt->variable), stmt->expr);
    else if (stmt->kind == STMT_RETURN)
        flow(survey, region_of(survey, survey->function), stmt->expr);
}

static void note_access(Survey *survey, Region *memory, Space space, bool is_read, bool is_written) {
    Access access = {memory, survey->phase, survey->location, space == SPACE_LOCAL};
    if (memory && is_read)
        VECTOR_PUSH(survey->arena, &survey->reads, access);
    if (memory && is_written)
        VECTOR_PUSH(survey->arena, &survey->writes, access);
}

static void note_expr(Survey *survey, const Expr *expr, bool is_read) {
    if (!expr)
        return;
    note_access(survey, holding(survey, expr), lvalue_space(expr), is_read, false);
    if (expr_is_store(expr))
        note_access(survey, holding(survey, operand(expr, 0)), lvalue_space(operand(expr, 0)), false, true);
    if (expr->kind == EXPR_CALL)
        join(survey->phase, region_of(survey, expr->function->body));
    bool only_names = expr->kind == EXPR_ASSIGN || expr->kind == EXPR_ADDRESS || expr->kind == EXPR_DECAY ||
                      expr->kind == EXPR_MEMBER;
    for (size_t i = 0; i < expr->operands.count; i++) {
        note_expr(survey, operand(expr, i), i || !only_names);
        if (expr->kind == EXPR_BUILTIN && operand(expr, i)->type->kind == TYPE_POINTER)
            note_access(survey, pointed_to(survey, operand(expr, i)), operand(expr, i)->type->space, true,
                        true);
    }
}

// `around` is the phase at the head of the innermost loop or switch.
static void note_stmt(Survey *survey, const Stmt *stmt, Region *around) {
    if (!stmt)
        return;
    note_stmt(survey, stmt->init, around);
    // A callee may be the device library's, where a warning would not help.
    bool is_own = survey->function == survey->kernel && stmt->location.path;
    survey->location = is_own ? stmt->location : survey->kernel->location;
    note_expr(survey, stmt->expr, true);
    note_expr(survey, stmt->step, true);
    Region *before = survey->phase;
    if (stmt->kind == STMT_EXPR && expr_is_builtin(stmt->expr, BUILTIN_BLOCK_SYNC)) {
        survey->phase = ARENA_NEW(survey->arena, Region);
    } else if (stmt->kind == STMT_IF) {
        note_stmt(survey, stmt->body, around);
        Region *after = survey->phase;
        survey->phase = before;
        note_stmt(survey, stmt->otherwise, around);
        join(survey->phase, after);
    } else if (stmt->body) {
        note_stmt(survey, stmt->body, stmt->kind == STMT_SWITCH ? join(before, around) : before);
        join(survey->phase, before);
    } else if (stmt->kind == STMT_BREAK || stmt->kind == STMT_CONTINUE || stmt->kind == STMT_CASE) {
        join(before, around);
    } else if (stmt->label || (stmt->kind == STMT_RETURN && survey->function != survey->kernel)) {
        join(before, region_of(survey, survey->function->body));
    }
    FOR_EACH (child, stmt->children)
        note_stmt(survey, *child, around);
}

static void survey_memory(Survey *survey, Functions functions) {
    FOR_EACH (function, functions) {
        survey->function = *function;
        walk_stmts((*function)->body, join_in_stmt, survey);
        walk_exprs((*function)->body, join_in_expr, survey);
    }
    FOR_EACH (function, functions) {
        survey->function = *function;
        Region *entry = survey->phase = region_of(survey, (*function)->body);
        note_stmt(survey, (*function)->body, NULL);
        if (*function != survey->kernel)
            join(survey->phase, entry);
    }
}

// A write to memory that is read in the same phase, where a later row would see what an earlier one wrote.
static const Access *find_race(Survey *survey, bool in_shared_too) {
    Map read = {0};
    FOR_EACH (access, survey->reads) {
        const Region *key[] = {access->memory, leader(access->phase)};
        map_put_bytes(survey->arena, &read, (const void *)key, sizeof key, access);
    }
    FOR_EACH (access, survey->writes) {
        const Region *key[] = {access->memory, leader(access->phase)};
        if ((in_shared_too || !access->is_shared) && map_get_bytes(&read, (const void *)key, sizeof key))
            return access;
    }
    return NULL;
}

// It does if it asks for the index, or does anything of which the number of threads is a part.
static bool tells_rows_apart(const Expr *expr, void *data) {
    const unsigned *axis = data;
    if ((expr_qualifiers(expr) & QUALIFIER_VOLATILE) ||
        (expr->kind == EXPR_VARIABLE && expr->variable->storage == STORAGE_RUNTIME))
        return true;
    if (expr->kind != EXPR_BUILTIN || expr->builtin == BUILTIN_BLOCK_SYNC)
        return false;
    if (expr->builtin == BUILTIN_THREAD_INDEX || expr->builtin == BUILTIN_GLOBAL_INDEX)
        return operand(expr, 0)->kind != EXPR_INTEGER || operand(expr, 0)->integer == *axis;
    const Operation *operation = builtin_operation(expr->builtin);
    return operation->effect != EFFECT_PURE || operation->result == RESULT_PER_THREAD;
}

static bool ignores_axis(Functions functions, unsigned axis) {
    FOR_EACH (function, functions)
        if (stmt_any((*function)->body, tells_rows_apart, &axis))
            return false;
    return true;
}

static void add_guard(Arena *arena, Function *kernel, const bool *axes) {
    Expr *test = NULL;
    for (unsigned axis = 1; axis < 3; axis++) {
        if (!axes[axis])
            continue;
        Expr *index = expr_operation(arena, BUILTIN_THREAD_INDEX, type_scalar(TYPE_U64),
                                     EXPRS(arena, expr_int(arena, (int)axis)));
        index = expr_convert(arena, type_scalar(TYPE_BOOL), index);
        test = test ? expr_binary(arena, OP_OR, test, index) : index;
    }
    Stmt *guard = stmt_if(arena, test, stmt_return(arena, NULL), NULL);
    guard->location = kernel->location;
    guard->comment = "// Every row of a block would make the same update, which a GPU applies once.\n"
                     "// Remove this test if the kernel comes to tell its rows apart.";
    block_prepend(arena, kernel->body, guard);
}

static void report_race(Diagnostics *diags, const Function *kernel, const Access *write, char axis) {
    Diagnostic *warning = diag_warning(
        diags, RULE_RACING_ROWS, write->location,
        "'%s' is launched with blockDim.%c above 1 but never reads threadIdx.%c, so threads race to update "
        "the same memory",
        kernel->facts->written_name, axis, axis);
    diag_advise(diags, warning, "launch it with blockDim.%c of 1; the translation lets only that row work",
                axis);
}

static void guard_kernel(KernelTree *tree, Function *kernel, Diagnostics *diags) {
    Functions functions = function_reachable(tree->arena, kernel);
    bool axes[3] = {false};
    char repeated = 0;
    for (unsigned axis = 2; axis > 0; axis--) {
        unsigned extents = kernel->facts->extents[axis];
        axes[axis] = extents != EXTENT_ONE && ignores_axis(functions, axis);
        if (axes[axis] && (extents & EXTENT_MANY))
            repeated = "xyz"[axis];
    }
    if (!axes[1] && !axes[2])
        return;
    Survey survey = {.arena = arena_new(), .kernel = kernel};
    survey_memory(&survey, functions);
    // Two parameters may point to one array, and rows that race in shared memory seldom work on a GPU either.
    // Both are rare, and the guard slows a kernel with barriers, so they count only where the rows are
    // certain.
    const Access *race = find_race(&survey, repeated);
    if (race || (repeated && survey.reads.count && survey.writes.count))
        add_guard(tree->arena, kernel, axes);
    if (race && repeated)
        report_race(diags, kernel, race, repeated);
    arena_free(survey.arena);
}

void guard_rows(KernelTree *tree, Diagnostics *diags) {
    FOR_EACH (kernel, tree->kernels)
        guard_kernel(tree, *kernel, diags);
}
