// Copies and moves. What the compiler would write for a class is a plain assignment where that does the same,
// and otherwise a function that takes the parts one by one.
#include "kernel/import/source/importer.h"
#include "kernel/tree/walk.h"

CopyKind copy_kind_of(CXCursor method) {
    return clang_CXXConstructor_isCopyConstructor(method)     ? COPY_CONSTRUCT
           : clang_CXXConstructor_isMoveConstructor(method)   ? MOVE_CONSTRUCT
           : clang_CXXMethod_isCopyAssignmentOperator(method) ? COPY_ASSIGN
           : clang_CXXMethod_isMoveAssignmentOperator(method) ? MOVE_ASSIGN
                                                              : COPY_KINDS;
}

static CopyKind without_move(CopyKind kind) {
    return kind == MOVE_CONSTRUCT ? COPY_CONSTRUCT : kind == MOVE_ASSIGN ? COPY_ASSIGN : kind;
}

typedef struct {
    CXCursor own; // null if the compiler writes it
    CopyKind kind;
    bool is_unsure; // overloading could choose another
} Choice;

static bool takes_volatile(CXCursor method) {
    CXType source = clang_getArgType(clang_getCursorType(method), 0);
    return is_reference_type(source) &&
           (qualifiers_of(clang_getPointeeType(clang_getCanonicalType(source))) & QUALIFIER_VOLATILE);
}

static Choice choose(const Class *class, CopyKind kind) {
    Choice choice = {clang_getNullCursor(), kind, false};
    size_t declared = 0;
    bool stops_moves = false;
    FOR_EACH (member, class->members) {
        CopyKind its = copy_kind_of(*member);
        stops_moves |= its != COPY_KINDS || member->kind == CXCursor_Destructor;
        if (its != kind || (declared && takes_volatile(*member)))
            continue;
        bool replaces = !clang_Cursor_isNull(choice.own) && takes_volatile(choice.own);
        choice.is_unsure |= declared++ && !replaces;
        choice.own = is_compiler_provided(*member) && !choice.is_unsure ? clang_getNullCursor() : *member;
    }
    return !declared && stops_moves && kind != without_move(kind) ? choose(class, without_move(kind))
                                                                  : choice;
}

static CopyKind kind_for_part(Part part, CopyKind kind) {
    return qualifiers_of(part.type) & QUALIFIER_CONST ? without_move(kind) : kind;
}

bool copies_as_bytes(SourceImporter *importer, CXType type, CopyKind kind) {
    const Class *class = class_of(importer, type);
    if (!class)
        return true;
    Choice choice = choose(class, kind);
    return clang_Cursor_isNull(choice.own) && parts_copy_as_bytes(importer, class, choice.kind);
}

bool parts_copy_as_bytes(SourceImporter *importer, const Class *class, CopyKind kind) {
    Parts parts = class_parts(importer, class);
    FOR_EACH (part, parts)
        if (!copies_as_bytes(importer, part->type, kind_for_part(*part, kind)))
            return false;
    return !class->is_dynamic;
}

static void append_copy(SourceImporter *importer, CXType type, CopyKind kind, Expr *target, Expr *source,
                        bool is_base) {
    Arena *arena = importer->arena;
    Stmt *block = importer->frame->block;
    while (target->type->kind == TYPE_ARRAY) {
        Variable *index = enter_loop(importer, expr_int(arena, (int)target->type->count));
        target = element_at(arena, target, index);
        source = element_at(arena, source, index);
    }
    Class *class = class_of(importer, type);
    if (!copies_as_bytes(importer, type, kind) || (is_base && lends_padding(importer, class)))
        append_effects(importer, copy_object(importer, class, kind, expr_address(arena, target),
                                             expr_address(arena, source)));
    else if (!is_base || !class->is_empty)
        append_expr(importer, expr_assign(arena, target, source));
    importer->frame->block = block;
}

static Function *write_copier(SourceImporter *importer, Class *class, CopyKind kind) {
    static const char *const verbs[] = {"copy", "move", "assign", "move assign"};
    Arena *arena = importer->arena;
    const Type *type = import_type(importer, class->type);
    if (class->has_hidden_base || class->virtual_bases.count)
        decline(importer, importer->place,
                "a copy of an object whose base is virtual, or depends on a template's arguments");
    Function *function =
        new_class_function(importer, class, verbs[kind],
                           kind < COPY_ASSIGN ? type_scalar(TYPE_VOID) : type_pointer(arena, type, 0));
    Variable *other =
        function_add_parameter(arena, function, "other",
                               type_pointer(arena, type, kind == without_move(kind) ? QUALIFIER_CONST : 0));
    open_function(importer, function, &class->copiers[kind]);
    FOR_EACH (base, class->bases)
        append_copy(
            importer, base->part.type, kind, select_direct_base(importer, self_object(importer), base),
            select_direct_base(importer, expr_dereference(arena, expr_variable(arena, other)), base), true);
    if (kind < COPY_ASSIGN)
        set_class_numbers(importer, self_object(importer), class);
    Field *previous = NULL;
    FOR_EACH (cursor, class->fields) {
        Part part = {*cursor, clang_getCursorType(*cursor)};
        Field *field = storage_of_field(importer, *cursor);
        if (field && field != previous)
            append_copy(importer, part.type, kind_for_part(part, kind),
                        expr_member(arena, self_object(importer), field),
                        expr_member(arena, expr_dereference(arena, expr_variable(arena, other)), field),
                        false);
        previous = field;
    }
    if (kind >= COPY_ASSIGN)
        block_append(arena, function->body, stmt_return(arena, expr_variable(arena, importer->frame->self)));
    return close_function(importer);
}

Expr *copy_parts(SourceImporter *importer, Class *class, CopyKind kind, Expr *target, Expr *source) {
    Arena *arena = importer->arena;
    Function *function = map_get_pointer(&importer->functions, &class->copiers[kind]);
    function = function ? function : write_copier(importer, class, kind);
    return expr_call(arena, function,
                     EXPRS(arena, expr_convert(arena, function->parameters.items[0]->type, target),
                           expr_convert(arena, function->parameters.items[1]->type, source)));
}

Expr *copy_object(SourceImporter *importer, Class *class, CopyKind kind, Expr *target, Expr *source) {
    Choice choice = choose(class, kind);
    if (clang_Cursor_isNull(choice.own))
        return copy_parts(importer, class, choice.kind, target, source);
    CXCursor own = instance_of_member(importer, class, choice.own);
    if (choice.is_unsure || clang_Cursor_getNumArguments(own) != 1 ||
        !is_reference_type(clang_getArgType(clang_getCursorType(own), 0)))
        decline(importer, own, "a member that has several ways to be copied, or takes a copy to be assigned");
    return call_function(importer, own, EXPRS(importer->arena, target, source));
}

Expr *copy_of(SourceImporter *importer, CXType type, CopyKind kind, Expr *source) {
    Arena *arena = importer->arena;
    if (copies_as_bytes(importer, type, kind))
        return source;
    Variable *copy = new_temporary(importer, source->type);
    Expr *target = expr_address(arena, expr_variable(arena, copy));
    return constructed_value(
        importer, copy_object(importer, class_of(importer, type), kind, target, address_of(importer, source)),
        copy);
}
