// Runs of plain statements: idle threads go around them, and a jump out of one makes its thread idle.
#include "opencl/warps/predicator.h"

bool holds_open_label(Predicator *predicator, const Stmt *stmt) {
    if (!stmt)
        return false;
    FOR_EACH (child, stmt->children)
        if (holds_open_label(predicator, *child))
            return true;
    return (stmt->kind == STMT_LABEL && map_get_pointer(&predicator->open_labels, stmt->label)) ||
           holds_open_label(predicator, stmt->body) || holds_open_label(predicator, stmt->otherwise);
}

bool stmt_is_open(Predicator *predicator, const Stmt *stmt) {
    return facts_of(predicator, stmt)->runs_idle || stmt_holds_wait(predicator->waits, stmt) ||
           holds_open_label(predicator, stmt);
}

typedef struct {
    Predicator *predicator;
    const Stmt *run; // its first statement
    Map runs;        // of each goto and label
    Stmts gotos;
} Census;

static void note_run(Stmt *stmt, void *data) {
    Census *census = data;
    Arena *arena = census->predicator->arena;
    if (stmt->kind == STMT_LABEL)
        map_put_pointer(arena, &census->runs, stmt->label, census->run);
    if (stmt->kind == STMT_GOTO && facts_of(census->predicator, stmt)->is_divergent) {
        map_put_pointer(arena, &census->runs, stmt, census->run);
        VECTOR_PUSH(arena, &census->gotos, stmt);
    }
}

static void take_census(Census *census, const Stmt *block) {
    if (!block)
        return;
    census->run = NULL;
    FOR_EACH (entry, block->children) {
        Stmt *child = *entry;
        if (stmt_is_open(census->predicator, child)) {
            take_census(census, child->kind == STMT_BLOCK ? child : child->body);
            take_census(census, child->otherwise);
            census->run = NULL;
        } else {
            census->run = census->run ? census->run : child;
            walk_stmts(child, note_run, census);
        }
    }
}

// Opening a label cuts runs in two, which may open others.
void open_labels(Predicator *predicator) {
    size_t opened = 0;
    do {
        opened = predicator->open_labels.count;
        Census census = {.predicator = predicator};
        take_census(&census, predicator->variant->function->body);
        FOR_EACH (jump, census.gotos)
            if (map_get_pointer(&census.runs, *jump) != map_get_pointer(&census.runs, (*jump)->label))
                map_put_pointer(predicator->arena, &predicator->open_labels, (*jump)->label, *jump);
    } while (predicator->open_labels.count != opened);
}

typedef struct {
    Predicator *predicator;
    Map inside; // the places that a jump may go to as it is
    Label *end;
    bool leaves;
} Exits;

static void note_places(Stmt *stmt, void *data) {
    Exits *exits = data;
    map_put_pointer(exits->predicator->arena, &exits->inside,
                    stmt->kind == STMT_LABEL ? (void *)stmt->label : (void *)stmt, stmt);
}

static bool is_exit(Exits *exits, const Stmt *stmt) {
    const Facts *facts = facts_of(exits->predicator, stmt);
    return stmt_is_jump(stmt) && facts->is_divergent && !map_get_pointer(&exits->inside, facts->target);
}

static void find_exit(Stmt *stmt, void *data) {
    Exits *exits = data;
    exits->leaves |= is_exit(exits, stmt);
}

static void rewrite_exit(Exits *exits, Stmt *block, Stmt *jump, bool ends_run) {
    Predicator *predicator = exits->predicator;
    Arena *arena = predicator->arena;
    size_t first = block->children.count;
    if (jump->expr) {
        predicator->result =
            predicator->result ? predicator->result : variable_new(arena, "returned", jump->expr->type);
        block_append(arena, block, stmt_assign(arena, predicator->result, jump->expr));
    }
    block_append(arena, block, skip_to(predicator, facts_of(predicator, jump)->target));
    stmt_move_comment(block->children.items[first], jump);
    if (ends_run)
        return;
    exits->end = exits->end ? exits->end : label_new(arena, "skipped");
    block_append(arena, block, stmt_goto(arena, exits->end));
}

static void rewrite_exits(Exits *exits, Stmt *block, bool ends_run) {
    if (!block)
        return;
    Stmts children = block->children;
    block->children = (Stmts){0};
    for (size_t i = 0; i < children.count; i++) {
        Stmt *child = children.items[i];
        bool is_final = ends_run && i + 1 == children.count;
        if (is_exit(exits, child)) {
            rewrite_exit(exits, block, child, is_final);
            continue;
        }
        rewrite_exits(exits, child->kind == STMT_BLOCK ? child : child->body,
                      is_final && (child->kind == STMT_BLOCK || child->kind == STMT_IF));
        rewrite_exits(exits, child->otherwise, is_final);
        block_append(exits->predicator->arena, block, child);
    }
}

static void append_piece(Exits *exits, Stmt *out, Stmts piece, bool is_guarded, bool is_last) {
    Predicator *predicator = exits->predicator;
    Arena *arena = predicator->arena;
    Stmt *body = stmt_block(arena);
    exits->end = NULL;
    FOR_EACH (stmt, piece)
        if ((*stmt)->kind == STMT_DECLARE && is_guarded && !is_last)
            split_declaration(predicator->waits, *stmt, out, body);
        else
            block_append(arena, body, *stmt);
    rewrite_exits(exits, body, true);
    if (exits->end)
        block_append(arena, body, stmt_label(arena, exits->end));
    if (!is_guarded)
        FOR_EACH (stmt, body->children)
            block_append(arena, out, *stmt);
    else if (body->children.count)
        block_append(arena, out, stmt_if(arena, is_running(predicator), body, NULL));
}

void append_run(Predicator *predicator, Stmt *out, Stmts run, const void *next, bool is_last) {
    Exits exits = {.predicator = predicator};
    bool has_labels = false;
    if (next)
        map_put_pointer(predicator->arena, &exits.inside, next, next);
    FOR_EACH (stmt, run) {
        walk_stmts(*stmt, note_places, &exits);
        has_labels |= stmt_holds(*stmt, STMT_LABEL);
    }
    // Cut after each statement that may leave, which needs no goto, unless a goto may cross the cut.
    bool is_guarded = facts_of(predicator, run.items[0])->is_divergent;
    size_t start = 0;
    for (size_t i = 0; i < run.count; i++) {
        walk_stmts(run.items[i], find_exit, &exits);
        if (i + 1 < run.count && (!exits.leaves || has_labels))
            continue;
        append_piece(&exits, out, (Stmts){run.items + start, i + 1 - start, 0}, is_guarded,
                     is_last && i + 1 == run.count);
        start = i + 1;
        is_guarded = true;
        exits.leaves = false;
    }
}
