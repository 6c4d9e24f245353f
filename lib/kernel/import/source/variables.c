// Parameters, locals, shared memory, device symbols and constant tables.
#include "kernel/import/source/importer.h"
#include "kernel/import/source/spelling.h"
#include "kernel/tree/walk.h"
#include "support/text.h"

enum { WIDEST_ALIGNMENT = 16 };

static bool is_in_function(CXCursor declaration) {
    enum CXCursorKind scope = clang_getCursorSemanticParent(declaration).kind;
    return scope == CXCursor_FunctionDecl || scope == CXCursor_CXXMethod || scope == CXCursor_Constructor ||
           scope == CXCursor_Destructor || scope == CXCursor_ConversionFunction;
}

typedef struct {
    Arena *arena;
    const void *identity;
    const char *mangling;
    unsigned earlier;
} Namesakes;

static enum CXChildVisitResult count_namesake(CXCursor cursor, CXCursor parent, CXClientData data) {
    (void)parent;
    Namesakes *namesakes = data;
    if (cursor.kind != CXCursor_VarDecl || clang_Cursor_hasVarDeclGlobalStorage(cursor) != 1)
        return CXChildVisit_Recurse;
    if (cursor_identity(cursor) == namesakes->identity)
        return CXChildVisit_Break;
    namesakes->earlier += text_equal(cursor_take_string(namesakes->arena, clang_Cursor_getMangling(cursor)),
                                     namesakes->mangling);
    return CXChildVisit_Recurse;
}

// libclang mangles each name afresh, so it does not number a function's static variables of one name as
// clang does.
static const char *linker_name(SourceImporter *importer, CXCursor declaration) {
    Arena *arena = importer->arena;
    Namesakes namesakes = {arena, cursor_identity(declaration),
                           cursor_take_string(arena, clang_Cursor_getMangling(declaration)), 0};
    if (is_in_function(declaration))
        clang_visitChildren(clang_getCursorSemanticParent(declaration), count_namesake, &namesakes);
    if (!namesakes.earlier)
        return namesakes.mangling;
    return arena_printf(arena, namesakes.earlier > 10 ? "%s__%u_" : "%s_%u", namesakes.mangling,
                        namesakes.earlier - 1);
}

static Variable *describe(SourceImporter *importer, Variable *variable, CXCursor declaration) {
    variable->location = cursor_location(importer->arena, declaration);
    variable->is_volatile = qualifiers_of(clang_getCursorType(declaration)) & QUALIFIER_VOLATILE;
    if (cursor_has_child(declaration, CXCursor_AlignedAttr) && type_align(variable->type) < WIDEST_ALIGNMENT)
        variable->align = WIDEST_ALIGNMENT;         // libclang does not tell the number; no access needs more
    CXType type = clang_getCursorType(declaration); // a typedef may have an alignment of its own
    if (!variable->align && clang_Type_getAlignOf(type) > clang_Type_getAlignOf(clang_getCanonicalType(type)))
        variable->align = (uint64_t)clang_Type_getAlignOf(type);
    return variable;
}

static Variable *new_variable(SourceImporter *importer, CXCursor declaration, const Type *type,
                              Storage storage) {
    const char *name = cursor_name(importer->arena, declaration);
    Variable *variable = variable_new(importer->arena, *name ? name : "unused", type);
    variable->storage = storage;
    if (storage == STORAGE_AUTOMATIC)
        map_put_pointer(importer->arena, &importer->frame->locals, cursor_identity(declaration), variable);
    else
        remember(importer, &importer->globals, cursor_identity(declaration), variable);
    return describe(importer, variable, declaration);
}

Variable *import_symbol(SourceImporter *importer, CXCursor declaration, const Type *type) {
    const char *key = linker_name(importer, declaration);
    const Peer *peer = peer_of(importer, declaration);
    if (peer)
        key = unit_link_name(importer->arena, key, unit_link_tag(importer->arena, peer->options->path));
    Variable *symbol = symbols_find(importer->symbols, key);
    if (symbol)
        return symbol;
    // The host finds its copy of a template's instance by the name.
    CXCursor shadow = peer || is_in_function(declaration) || declaration.kind != CXCursor_VarDecl
                          ? clang_getNullCursor()
                          : declaration;
    symbol = symbols_add(importer->symbols, key, cursor_name(importer->arena, declaration), type, shadow);
    return describe(importer, symbol, declaration);
}

bool is_variable(CXCursor declaration) {
    return clang_Cursor_hasVarDeclGlobalStorage(declaration) >= 0;
}

bool is_passed_by_address(SourceImporter *importer, CXType type) {
    return clang_getCanonicalType(type).kind == CXType_Record &&
           (needs_destruction(importer, type) || !copies_as_bytes(importer, type, COPY_CONSTRUCT) ||
            !copies_as_bytes(importer, type, MOVE_CONSTRUCT));
}

const Type *import_parameter_type(SourceImporter *importer, CXType type) {
    const Type *imported = import_type(importer, type);
    return is_passed_by_address(importer, type) ? type_pointer(importer->arena, imported, 0) : imported;
}

Variable *declare_parameter(SourceImporter *importer, CXCursor declaration, CXType type) {
    const Type *imported = importer->frame->function->is_kernel ? import_type(importer, type)
                                                                : import_parameter_type(importer, type);
    if (imported->kind == TYPE_POINTER &&
        clang_isRestrictQualifiedType(clang_getCanonicalType(clang_getCursorType(declaration))))
        imported =
            type_pointer(importer->arena, imported->element, imported->qualifiers | QUALIFIER_RESTRICT);
    Variable *parameter = new_variable(importer, declaration, imported, STORAGE_AUTOMATIC);
    parameter->is_volatile = false; // as libclang shows it, an array parameter has its elements' qualifiers
    return parameter;
}

// libclang shows the type of `auto p = array_parameter` undecayed.
static bool is_really_a_pointer(SourceImporter *importer, const Type *type, CXCursor value) {
    if (type->kind != TYPE_ARRAY || clang_Cursor_isNull(value))
        return false;
    while (value.kind == CXCursor_UnexposedExpr && expression_children(importer, value).count == 1)
        value = expression_children(importer, value).items[0];
    return value.kind != CXCursor_InitListExpr && value.kind != CXCursor_StringLiteral &&
           value.kind != CXCursor_CallExpr;
}

static Variable *declare_local(SourceImporter *importer, CXCursor declaration) {
    Arena *arena = importer->arena;
    CXType clang_type = clang_getCursorType(declaration);
    CXCursor value = clang_Cursor_getVarDeclInitializer(declaration);
    const Type *type = import_type(importer, clang_type);
    bool is_pointer = is_really_a_pointer(importer, type, value);
    if (is_pointer)
        type = type_pointer(arena, type->element, qualifiers_of(clang_type));
    if (!type_size(type))
        decline(importer, declaration, "an array with no elements");
    // libclang does not tell which function that is, and a call would bring along all that it might be.
    if (is_function_type(clang_type) && strip_wrappers(importer, value).kind == CXCursor_CallExpr &&
        text_starts_with(spelling_use(declaration), "constexpr"))
        decline(importer, declaration, "a function that a constexpr call chooses");

    Variable *variable = new_variable(importer, declaration, type, STORAGE_AUTOMATIC);
    CXCursor call = is_reference_type(clang_type) ? clang_getNullCursor() : as_construction(importer, value);
    Expr *initializer = NULL;
    if (is_pointer)
        initializer = convert(importer, type, import_expr(importer, value));
    else if (!clang_Cursor_isNull(value) && clang_Cursor_isNull(call))
        initializer = import_bound(importer, clang_type, value);
    variable->is_const = initializer && !is_pointer && type->kind != TYPE_RECORD &&
                         (qualifiers_of(clang_type) & QUALIFIER_CONST);
    block_append(arena, importer->frame->block, stmt_declare(arena, variable, initializer));
    if (initializer)
        extend_lifetimes(importer, clang_type, initializer);
    if (clang_Cursor_isNull(call))
        return variable;
    if (is_compiler_provided(clang_getCursorReferenced(call)) && !clang_Cursor_getNumArguments(call) &&
        !spelling_has_initializer(arena, declaration))
        initialize_by_default(importer, expr_variable(arena, variable), clang_type);
    else
        initialize(importer, expr_variable(arena, variable), clang_type, value);
    return variable;
}

void import_local(SourceImporter *importer, CXCursor declaration) {
    if (clang_Cursor_hasVarDeclGlobalStorage(declaration) ||
        cursor_has_child(declaration, CXCursor_CUDASharedAttr))
        return; // made where it is used
    Frame *frame = importer->frame;
    CXType type = clang_getCursorType(declaration);
    size_t temporaries = frame->temporaries.count, scope = frame->scope.count;
    Variable *variable = declare_local(importer, declaration);
    end_temporaries(importer, temporaries);
    destroy_at_scope_end(importer, expr_variable(importer->arena, variable), type);
    frame->destroys_locals |= frame->scope.count > scope;
    if (is_decomposition(importer->arena, declaration))
        bind_names(importer, declaration);
}

static Expr *import_coordinates(SourceImporter *importer, CXCursor declaration) {
    Arena *arena = importer->arena;
    const char *name = cursor_name(arena, declaration);
    if (!cursor_is_in_system_header(declaration) || !builtin_coordinate(arena, name, 0))
        return NULL;
    Expr *coordinates = expr_zero(arena, import_cursor_type(importer, declaration));
    for (unsigned axis = 0; axis < 3; axis++)
        VECTOR_PUSH(arena, &coordinates->operands, builtin_coordinate(arena, name, axis));
    return coordinates;
}

static bool is_not_constant(const Expr *expr, void *data) {
    (void)data;
    return expr->type->kind == TYPE_POINTER || expr->kind == EXPR_VARIABLE || expr->kind == EXPR_CALL ||
           expr->kind == EXPR_BUILTIN;
}

static void drop_constant_name(Expr *expr, void *data) {
    (void)data;
    expr->name = NULL; // in C, a named floating-point constant is not a constant expression
}

static Variable *import_table(SourceImporter *importer, CXCursor declaration, CXCursor value) {
    Frame *frame = importer->frame;
    importer->frame = NULL;
    Variable *table =
        new_variable(importer, declaration, import_cursor_type(importer, declaration), STORAGE_TABLE);
    table->is_const = true;
    table->initializer = import_initializer(importer, clang_getCursorType(declaration), value);
    importer->frame = frame;
    if (expr_any(table->initializer, is_not_constant, NULL))
        decline(importer, declaration, "a constant table that is computed");
    walk_expr(table->initializer, drop_constant_name, NULL);
    return table;
}

Expr *constant_object(SourceImporter *importer, Expr *value) {
    CXCursor declaration = *(const CXCursor *)map_get_pointer(&importer->constants, value);
    if (!importer->frame)
        decline(importer, declaration, "an initializer that is not a plain constant");
    Variable *table = map_get_pointer(&importer->globals, cursor_identity(declaration));
    if (!table) {
        table = new_variable(importer, declaration, value->type, STORAGE_TABLE);
        table->is_const = true;
        table->initializer = expr_clone(importer->arena, value);
        table->initializer->name = NULL;
    }
    bool is_new = true;
    FOR_EACH (known, importer->frame->constants)
        is_new = is_new && *known != table;
    if (is_new)
        VECTOR_PUSH(importer->arena, &importer->frame->constants, table);
    return expr_variable(importer->arena, table);
}

static bool is_one_across_units(CXCursor declaration) {
    while (clang_getCursorLinkage(declaration) == CXLinkage_NoLinkage)
        declaration = clang_getCursorSemanticParent(declaration);
    return clang_getCursorLinkage(declaration) == CXLinkage_External;
}

// An inline function is read again for each peer and for the twins, and its __shared__ variables are the
// same.
static CXCursor first_declaration(SourceImporter *importer, CXCursor shared) {
    if (!is_one_across_units(shared))
        return shared;
    Arena *arena = importer->arena;
    const char *name = linker_name(importer, shared);
    const CXCursor *first = map_get(&importer->shared, name);
    if (!first)
        map_put(arena, &importer->shared, name, first = arena_copy(arena, &shared, sizeof shared));
    return clang_Cursor_getTranslationUnit(*first) == clang_Cursor_getTranslationUnit(shared) ? shared
                                                                                              : *first;
}

static Variable *import_global(SourceImporter *importer, CXCursor declaration) {
    if (cursor_has_child(declaration, CXCursor_CUDASharedAttr) &&
        !clang_Cursor_hasVarDeclExternalStorage(declaration))
        declaration = first_declaration(importer, declaration);
    Variable *known = map_get_pointer(&importer->globals, cursor_identity(declaration));
    if (known)
        return known;
    if (cursor_has_child(declaration, CXCursor_CUDASharedAttr)) {
        Storage storage =
            clang_Cursor_hasVarDeclExternalStorage(declaration) ? STORAGE_DYNAMIC_SHARED : STORAGE_SHARED;
        return new_variable(importer, declaration, import_cursor_type(importer, declaration), storage);
    }
    CXCursor definition = find_definition(importer, declaration);
    if (clang_Cursor_isNull(definition))
        decline(importer, importer->place, "a variable that another file defines");
    CXCursor value = clang_Cursor_getVarDeclInitializer(definition);
    CXType type = clang_getCursorType(definition);
    bool has_shadow = cursor_is_device_symbol(definition) && !is_in_function(definition);
    if (has_shadow && definition.kind != CXCursor_VarDecl &&
        (cursor_is_in_system_header(definition) || class_of_member(importer, definition) ||
         (!clang_Cursor_isNull(value) &&
          (!type_is_scalar(type_innermost(import_type(importer, type))) ||
           is_function_type(element_type_of(type)) || element_type_of(type).kind == CXType_Pointer))))
        decline(importer, definition, "a variable template whose first value may hold an address");
    if (!has_shadow && qualifiers_of(type) == QUALIFIER_CONST && !clang_Cursor_isNull(value))
        return import_table(importer, definition, value);
    if (!has_shadow && !is_in_function(definition))
        decline(importer, definition, "a variable of the host");
    // Only the unit that defines such a variable can give it its first value.
    if (peer_of(importer, definition) &&
        (!has_shadow || definition.kind != CXCursor_VarDecl || cursor_names_an_address(definition)))
        decline(importer, importer->place,
                "another file's static local, or its variable that may start with an address");
    check_no_member_pointer(importer, type);
    Variable *symbol = import_symbol(importer, definition, import_type(importer, type));
    if (!has_shadow && !clang_Cursor_isNull(value))
        initialize_static(importer, symbol, definition);
    return symbol;
}

// Another name for a static variable, or for one of its members.
static Expr *import_static_reference(SourceImporter *importer, CXCursor declaration) {
    CXCursor value = clang_Cursor_getVarDeclInitializer(declaration);
    Expr *object = clang_Cursor_isNull(value) ? NULL : import_expr(importer, value);
    const Expr *whole = object;
    while (whole && whole->kind == EXPR_MEMBER)
        whole = operand(whole, 0);
    if (!whole || whole->kind != EXPR_VARIABLE || whole->variable->storage == STORAGE_AUTOMATIC)
        decline(importer, declaration, "a reference with static storage");
    return object;
}

// libclang does not list the variable of an unnamed union among a function's statements.
static Expr *import_unnamed_union(SourceImporter *importer, CXCursor use, CXCursor declaration) {
    CXType type = clang_getCursorType(declaration);
    if (!importer->frame || *cursor_name(importer->arena, declaration) ||
        needs_default_initialization(importer, type) ||
        cursor_identity(clang_getCursorSemanticParent(declaration)) !=
            cursor_identity(importer->frame->definition))
        decline(importer, use, "a variable of another function");
    Variable *variable = new_variable(importer, declaration, import_type(importer, type), STORAGE_AUTOMATIC);
    variable->name = "either";
    VECTOR_PUSH(importer->arena, &importer->frame->prelude, stmt_declare(importer->arena, variable, NULL));
    return expr_variable(importer->arena, variable);
}

Expr *import_local_use(SourceImporter *importer, CXCursor declaration) {
    Arena *arena = importer->arena;
    Variable *local =
        importer->frame ? map_get_pointer(&importer->frame->locals, cursor_identity(declaration)) : NULL;
    if (!local)
        return clang_Cursor_hasVarDeclGlobalStorage(declaration) == 0
                   ? import_captured(importer, cursor_name(arena, declaration))
                   : NULL;
    Expr *value = expr_variable(arena, local);
    CXType type = clang_getCanonicalType(clang_getCursorType(declaration));
    bool is_address =
        is_reference_type(type) || (type.kind == CXType_Record && local->type->kind == TYPE_POINTER);
    return is_address ? expr_dereference(arena, value) : value;
}

Expr *import_variable_use(SourceImporter *importer, CXCursor use, CXCursor declaration) {
    Arena *arena = importer->arena;
    CXType type = clang_getCursorType(declaration);
    Expr *local = import_local_use(importer, declaration);
    if (local)
        return local;
    Expr *known = import_coordinates(importer, declaration);
    if (!known && qualifiers_of(type) == QUALIFIER_CONST && (known = import_constant(importer, use))) {
        known->name = cursor_name(arena, declaration);
        map_put_pointer(arena, &importer->constants, known,
                        arena_copy(arena, &declaration, sizeof declaration));
    }
    if (known)
        return known;
    if (clang_Cursor_hasVarDeclGlobalStorage(declaration) != 1)
        return import_unnamed_union(importer, use, declaration);
    if (is_reference_type(type))
        return import_static_reference(importer, declaration);

    Variable *global = import_global(importer, declaration);
    const Type *wanted = import_type(importer, type);
    Expr *value = expr_variable(arena, global);
    if (type_equal(wanted, global->type) ||
        (wanted->kind == TYPE_ARRAY && !wanted->count && global->type->kind == TYPE_ARRAY &&
         type_equal(wanted->element, global->type->element)))
        return value;
    return expr_dereference(arena,
                            expr_cast(arena, type_pointer(arena, wanted, 0), expr_address(arena, value)));
}
