// Statements where C allows only an expression. Their variables are declared before the statement that holds
// it, and the rest becomes operands of commas.
#include "kernel/import/source/importer.h"
#include "kernel/tree/initialize.h"

static Expr *nothing(Arena *arena) {
    return expr_cast(arena, type_scalar(TYPE_VOID), expr_int(arena, 0));
}

static Expr *branch_as_expression(SourceImporter *importer, const Stmt *block) {
    Arena *arena = importer->arena;
    return expr_cast(arena, type_scalar(TYPE_VOID),
                     block ? block_as_expression(importer, block, NULL) : nothing(arena));
}

// NULL if it does nothing.
static Expr *statement_as_expression(SourceImporter *importer, Stmt *stmt) {
    Arena *arena = importer->arena;
    switch (stmt->kind) {
    case STMT_EXPR:
        return stmt->expr;
    case STMT_BLOCK:
        return block_as_expression(importer, stmt, NULL);
    case STMT_IF: {
        Expr *then = branch_as_expression(importer, stmt->body);
        return expr_conditional(arena, stmt->expr, then, branch_as_expression(importer, stmt->otherwise));
    }
    case STMT_DECLARE: {
        stmt->variable->is_const = false;
        block_append(arena, importer->frame->block, stmt_declare(arena, stmt->variable, NULL));
        if (!stmt->expr)
            return NULL;
        Stmt *stores = stmt_block(arena);
        block_append_initialization(arena, stores, expr_variable(arena, stmt->variable), stmt->expr);
        return block_as_expression(importer, stores, NULL);
    }
    default:
        decline(importer, importer->place, "a loop or a jump inside an expression");
    }
}

Expr *block_as_expression(SourceImporter *importer, const Stmt *block, Expr *value) {
    Expr *whole = NULL;
    for (size_t i = 0; i <= block->children.count; i++) {
        Expr *next =
            i < block->children.count ? statement_as_expression(importer, block->children.items[i]) : value;
        if (next)
            whole = whole ? expr_binary(importer->arena, OP_COMMA, whole, next) : next;
    }
    return whole ? whole : nothing(importer->arena);
}

Expr *import_statement_expression(SourceImporter *importer, CXCursor cursor) {
    Frame *frame = importer->frame;
    if (!frame)
        decline(importer, cursor, "an initializer that is not a plain constant");
    Cursors statements = cursor_children(importer->arena, cursor_children(importer->arena, cursor).items[0]);
    const Type *type = import_cursor_type(importer, cursor);
    size_t depth = frame->scope.count;
    Stmt *outer = frame->block, *block = frame->block = stmt_block(importer->arena);
    Expr *value = NULL;
    for (size_t i = 0; i < statements.count; i++) {
        if (i + 1 == statements.count && type->kind != TYPE_VOID)
            value = convert(importer, type, import_expr(importer, statements.items[i]));
        else
            import_statement(importer, statements.items[i]);
    }
    if (frame->scope.count > depth)
        decline(importer, cursor, "an object with a destructor inside an expression");
    frame->block = outer;
    Expr *whole = block_as_expression(importer, block, value);
    return value ? mark_as_copy(importer, whole) : expr_cast(importer->arena, type, whole);
}
