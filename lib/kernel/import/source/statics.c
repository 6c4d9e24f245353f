// A static local's first value is a constant in CUDA. One kernel of the unit stores them all before first
// use.
#include "kernel/import/source/importer.h"
#include "kernel/tree/walk.h"

// The address of what is in __constant memory does not outlast a kernel.
static bool is_unfit(const Expr *expr, void *data) {
    (void)data;
    return expr->kind == EXPR_CALL || expr->kind == EXPR_STRING ||
           (expr->variable && expr->variable->storage != STORAGE_SYMBOL);
}

void initialize_static(SourceImporter *importer, Variable *symbol, CXCursor definition) {
    Arena *arena = importer->arena;
    if (map_get_pointer(&importer->globals, symbol))
        return;
    remember(importer, &importer->globals, symbol, symbol);
    Function *stores = function_new(arena, "", type_scalar(TYPE_VOID));
    open_function(importer, stores, NULL);
    initialize(importer, expr_variable(arena, symbol), clang_getCursorType(definition),
               clang_Cursor_getVarDeclInitializer(definition));
    close_function(importer);
    if (stmt_any(stores->body, is_unfit, NULL) || map_get_pointer(&importer->numbered, stores))
        decline(importer, definition,
                "a static variable whose first value is constructed, or points to a constant");
    if (!importer->initializer)
        importer->initializer = function_new(arena, "initialize_statics", type_scalar(TYPE_VOID));
    FOR_EACH (store, stores->body->children)
        block_append(arena, importer->initializer->body, *store);
}

Function *source_initializer(const SourceImporter *importer) {
    return importer->initializer && importer->initializer->body->children.count ? importer->initializer
                                                                                : NULL;
}
