// Tells the user's code from cu2port's, which is printed apart from it. What a library's template makes of
// the user's types and functions counts as the user's.
#include "kernel/tree/walk.h"
#include "opencl/print/printer.h"

static bool reaches_users_record(Arena *arena, Map *seen, const Record *record) {
    if (record->is_users)
        return true;
    map_put_pointer(arena, seen, record, record);
    FOR_EACH (field, record->fields) {
        const Type *type = (*field)->type;
        while (type->element)
            type = type->element;
        if (type->record && !map_get_pointer(seen, type->record) &&
            reaches_users_record(arena, seen, type->record))
            return true;
    }
    return false;
}

Part part_of_record(Printer *printer, const Record *record) {
    static const Part parts[] = {PART_HELPERS, PART_CODE};
    const Part *known = map_get_pointer(&printer->parts, record);
    if (!known) {
        known = &parts[reaches_users_record(printer->arena, &(Map){0}, record)];
        map_put_pointer(printer->arena, &printer->parts, record, known);
    }
    return *known;
}

static bool is_users_type(Printer *printer, const Type *type) {
    while (type->element)
        type = type->element;
    return type->record && part_of_record(printer, type->record) == PART_CODE;
}

static bool is_users_expr(const Expr *expr, void *data) {
    Printer *printer = data;
    return is_users_type(printer, expr->type) ||
           (expr->kind == EXPR_CALL && !map_get_pointer(&printer->parts, expr->function));
}

typedef struct {
    Printer *printer;
    bool found;
} Search;

static void find_users_declaration(Stmt *stmt, void *data) {
    Search *search = data;
    search->found |= stmt->kind == STMT_DECLARE && is_users_type(search->printer, stmt->variable->type);
}

bool is_helper_function(Printer *printer, const Function *function) {
    Search search = {printer, !function->is_library || function->is_kernel};
    search.found = search.found || is_users_type(printer, function->result) ||
                   stmt_any(function->body, is_users_expr, printer);
    FOR_EACH (parameter, function->parameters)
        search.found |= is_users_type(printer, (*parameter)->type);
    walk_stmts(function->body, find_users_declaration, &search);
    if (!search.found)
        map_put_pointer(printer->arena, &printer->parts, function, function);
    return !search.found;
}
