#include "kernel/import/source/importer.h"

_Noreturn void decline(SourceImporter *importer, CXCursor where, const char *construct) {
    Location location = cursor_location(importer->arena, where);
    if (!location.path || cursor_is_in_system_header(where))
        location = cursor_location(importer->arena, importer->place);
    importer->declined = (Declined){location, construct};
    longjmp(importer->escape, 1);
}

void remember(SourceImporter *importer, Map *map, const void *key, const void *value) {
    map_put_pointer(importer->arena, map, key, value);
    VECTOR_PUSH(importer->arena, &importer->provisional, (Provisional){map, key});
}

static void forget_provisional(SourceImporter *importer, size_t kept) {
    while (importer->provisional.count > kept) {
        Provisional entry = importer->provisional.items[--importer->provisional.count];
        map_put_pointer(importer->arena, entry.map, entry.key, NULL);
    }
}

Expr *try_import(SourceImporter *importer, ExprImporter *import, CXCursor cursor) {
    SourceImporter before = *importer;
    Frame frame = *importer->frame;
    Expr *volatile expr = NULL;
    if (!setjmp(importer->escape)) {
        expr = import(importer, cursor);
    } else {
        forget_provisional(importer, before.provisional.count);
        importer->place = before.place;
        importer->frame = before.frame;
        importer->frame->block = frame.block;
        importer->frame->conditions = frame.conditions;
        importer->frame->temporaries.count = frame.temporaries.count;
        importer->frame->scope.count = frame.scope.count;
    }
    memcpy(importer->escape, before.escape, sizeof before.escape);
    return expr;
}

Cursors expression_children(SourceImporter *importer, CXCursor cursor) {
    Cursors all = cursor_children(importer->arena, cursor);
    Cursors expressions = {0};
    FOR_EACH (child, all)
        if (clang_isExpression(child->kind))
            VECTOR_PUSH(importer->arena, &expressions, *child);
    return expressions;
}

static void begin_attempt(SourceImporter *importer, CXCursor root) {
    importer->provisional.count = 0;
    importer->frame = NULL;
    importer->place = root;
}

// A symbol whose type is declined must still exist, for the host and the IR importer.
static const Type *symbol_type(SourceImporter *importer, CXCursor symbol) {
    begin_attempt(importer, symbol);
    if (!setjmp(importer->escape))
        return import_cursor_type(importer, symbol);
    forget_provisional(importer, 0);
    return type_array(importer->arena, type_scalar(TYPE_U8),
                      (uint64_t)clang_Type_getSizeOf(clang_getCursorType(symbol)));
}

void note_instances(SourceImporter *importer, Cursors members) {
    FOR_EACH (member, members) {
        const void *class = cursor_identity(clang_getCursorSemanticParent(*member));
        Cursors *own = map_get_pointer(&importer->instances, class);
        if (!own)
            map_put_pointer(importer->arena, &importer->instances, class,
                            own = ARENA_NEW(importer->arena, Cursors));
        VECTOR_PUSH(importer->arena, own, *member);
    }
}

SourceImporter *source_importer_new(KernelTree *tree, Symbols *symbols, const Unit *unit,
                                    const DeviceEntities *entities, Peers peers) {
    SourceImporter *importer = ARENA_NEW(tree->arena, SourceImporter);
    importer->arena = tree->arena;
    importer->symbols = symbols;
    importer->entities = entities;
    importer->unit = unit;
    FOR_EACH (options, peers)
        VECTOR_PUSH(tree->arena, &importer->peers, (Peer){.options = options});
    note_instances(importer, entities->instances);
    FOR_EACH (symbol, entities->symbols)
        import_symbol(importer, *symbol, symbol_type(importer, *symbol));
    return importer;
}

void source_importer_free(SourceImporter *importer) {
    unit_free(importer->twin_unit);
    FOR_EACH (peer, importer->peers)
        unit_free(peer->unit);
}

Function *source_import_kernel(SourceImporter *importer, CXCursor kernel, Declined *declined) {
    begin_attempt(importer, kernel);
    if (!setjmp(importer->escape))
        return import_function(importer, kernel);
    forget_provisional(importer, 0);
    *declined = importer->declined;
    return NULL;
}
