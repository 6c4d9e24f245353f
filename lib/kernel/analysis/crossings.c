// Finds the jumps that go past a wait, or leave a statement that holds one.
#include "kernel/analysis/waits.h"

typedef struct {
    const Stmt *jump;
    const Stmt *stretch;
} Departure;

// A stretch is code with no wait in it. The statement that ended the one before stands for it.
typedef struct {
    Waits *waits;
    Map crossings;
    const Stmt *stretch;
    Map stretches; // of labels
    VECTOR(Departure) departures;
} Finder;

// Each flag says whether threads wait in what such a jump would leave.
static void visit(Finder *finder, const Stmt *stmt, bool breaks_cross, bool continues_cross) {
    if (!stmt)
        return;
    Arena *arena = finder->waits->arena;
    bool waits = stmt->kind != STMT_BLOCK && stmt_holds_wait(finder->waits, stmt);
    if (stmt->kind == STMT_LABEL)
        map_put_pointer(arena, &finder->stretches, stmt->label, finder->stretch);
    else if (stmt->kind == STMT_GOTO || stmt->kind == STMT_RETURN)
        VECTOR_PUSH(arena, &finder->departures, (Departure){stmt, finder->stretch});
    else if (stmt_is_jump(stmt) && (stmt->kind == STMT_BREAK ? breaks_cross : continues_cross))
        map_put_pointer(arena, &finder->crossings, stmt, stmt);
    breaks_cross = stmt->kind == STMT_LOOP || stmt->kind == STMT_SWITCH ? waits : breaks_cross;
    continues_cross = stmt->kind == STMT_LOOP ? waits : continues_cross;
    FOR_EACH (child, stmt->children)
        visit(finder, *child, breaks_cross, continues_cross);
    const Stmt *parts[] = {stmt->body, stmt->otherwise};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        finder->stretch = waits && parts[i] ? parts[i] : finder->stretch;
        visit(finder, parts[i], breaks_cross, continues_cross);
    }
    finder->stretch = waits ? stmt : finder->stretch;
}

Map find_crossings(Waits *waits, const Function *function) {
    Finder finder = {.waits = waits, .stretch = function->body};
    visit(&finder, function->body, false, false);
    FOR_EACH (departure, finder.departures) {
        const Stmt *jump = departure->jump;
        const Stmt *arrival =
            jump->kind == STMT_GOTO ? map_get_pointer(&finder.stretches, jump->label) : finder.stretch;
        if (departure->stretch != arrival)
            map_put_pointer(waits->arena, &finder.crossings, jump, jump);
    }
    return finder.crossings;
}
