// With -rdc, a definition may be in another unit, which is then parsed too. Its types are its own, so a call
// converts what it passes and what it gets back.
#include "kernel/import/source/importer.h"
#include "support/path.h"
#include "support/text.h"

typedef struct {
    Arena *arena;
    Peer *peer;
} Indexer;

static const char *name_across_units(Arena *arena, CXCursor declaration) {
    return cursor_take_string(arena, clang_getCursorUSR(declaration));
}

static enum CXChildVisitResult index_definition(CXCursor cursor, CXCursor parent, CXClientData data) {
    (void)parent;
    const Indexer *indexer = data;
    if (!clang_isDeclaration(cursor.kind) || cursor_is_in_system_header(cursor))
        return CXChildVisit_Continue;
    if (cursor.kind == CXCursor_Namespace || cursor.kind == CXCursor_LinkageSpec)
        return CXChildVisit_Recurse;
    if (clang_isCursorDefinition(cursor) && clang_getCursorLinkage(cursor) == CXLinkage_External &&
        (cursor_has_child(cursor, CXCursor_CUDADeviceAttr) ||
         cursor_has_child(cursor, CXCursor_CUDAConstantAttr)))
        map_put(indexer->arena, &indexer->peer->definitions, name_across_units(indexer->arena, cursor),
                arena_copy(indexer->arena, &cursor, sizeof cursor));
    return CXChildVisit_Continue;
}

// One that does not parse is reported by its own translation.
static void read_peer(SourceImporter *importer, Peer *peer) {
    Arena *arena = importer->arena;
    UnitOptions options = *peer->options;
    options.warp_size = importer->unit->options.warp_size;
    options.is_device_only = true;
    peer->is_read = true;
    if (!(peer->unit = unit_parse(&options, &(Diagnostics){.arena = arena})))
        return;
    DeviceEntities entities = discover_device_entities(arena, peer->unit->device);
    note_instances(importer, entities.instances);
    if (!entities.replaces_new && !entities.has_tuples && !peer->unit->has_children)
        clang_visitChildren(clang_getTranslationUnitCursor(peer->unit->device), index_definition,
                            &(Indexer){arena, peer});
    else
        peer->is_unusual = true;
}

static bool is_neighbour(SourceImporter *importer, const Peer *peer) {
    Arena *arena = importer->arena;
    return text_equal(path_folder(arena, path_real(arena, peer->options->path)),
                      path_folder(arena, path_real(arena, importer->unit->options.path)));
}

typedef struct {
    Arena *arena;
    const char *name;
    CXCursor found;
} Namesake;

static enum CXChildVisitResult stop_at_namesake(CXCursor cursor, CXCursor parent, CXClientData data) {
    (void)parent;
    Namesake *namesake = data;
    if (cursor.kind == CXCursor_Namespace || cursor.kind == CXCursor_LinkageSpec)
        return CXChildVisit_Recurse;
    namesake->found = cursor;
    return clang_isDeclaration(cursor.kind) && !cursor_is_in_system_header(cursor) &&
                   clang_isCursorDefinition(cursor) &&
                   text_equal(name_across_units(namesake->arena, cursor), namesake->name)
               ? CXChildVisit_Break
               : CXChildVisit_Continue;
}

CXCursor find_definition(SourceImporter *importer, CXCursor declaration) {
    CXCursor found = clang_getCursorDefinition(declaration);
    bool is_exported = importer->peers.count && clang_getCursorLinkage(declaration) == CXLinkage_External &&
                       !cursor_is_in_system_header(declaration);
    // A tree may hold several programs, so the unit's own definitions come first.
    if (!is_exported || (!clang_Cursor_isNull(found) && !peer_of(importer, declaration)))
        return found;
    Namesake own = {importer->arena, name_across_units(importer->arena, declaration), found};
    if (peer_of(importer, declaration) &&
        (clang_Cursor_isNull(found) || !clang_Cursor_isFunctionInlined(found)) &&
        clang_visitChildren(clang_getTranslationUnitCursor(importer->unit->device), stop_at_namesake, &own))
        return own.found;
    for (int among_neighbours = 1; among_neighbours >= 0 && clang_Cursor_isNull(found); among_neighbours--) {
        FOR_EACH (peer, importer->peers) {
            if (is_neighbour(importer, peer) != among_neighbours)
                continue;
            if (!peer->is_read)
                read_peer(importer, peer);
            const CXCursor *definition = map_get(&peer->definitions, own.name);
            if (peer->is_unusual || (definition && !clang_Cursor_isNull(found)))
                decline(importer, importer->place, "a definition that several other files may have");
            found = definition ? *definition : found;
        }
    }
    return found;
}

const Peer *peer_of(const SourceImporter *importer, CXCursor cursor) {
    FOR_EACH (peer, importer->peers)
        if (peer->unit && peer->unit->device == clang_Cursor_getTranslationUnit(cursor))
            return peer;
    return NULL;
}

Expr *convert_across_units(SourceImporter *importer, const Type *type, Expr *value) {
    Arena *arena = importer->arena;
    if (value->type->kind != TYPE_RECORD || type->kind != TYPE_RECORD || type_equal(type, value->type))
        return value;
    if (type_size(type) != type_size(value->type))
        decline(importer, importer->place, "a class that has another size in another file");
    Expr *address = address_of(importer, value);
    return mark_as_copy(
        importer,
        expr_dereference(arena, expr_cast(arena, type_pointer(arena, type, QUALIFIER_CONST), address)));
}
