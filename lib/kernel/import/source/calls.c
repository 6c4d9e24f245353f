// Calls of functions, methods, operators and built-ins.
#include "kernel/import/source/importer.h"
#include "kernel/import/source/wrappers.h"
#include "support/text.h"

// A default argument is a node with no text of its own.
static CXCursor written_or_default(SourceImporter *importer, CXCursor argument, CXCursor callee,
                                   unsigned index) {
    if (!clang_Cursor_isNull(argument) &&
        (argument.kind != CXCursor_UnexposedExpr || !clang_Range_isNull(clang_getCursorExtent(argument))))
        return argument;
    CXCursor value = clang_Cursor_getVarDeclInitializer(clang_Cursor_getArgument(callee, index));
    if (clang_Cursor_isNull(value))
        decline(importer, importer->place, "a default argument that libclang does not show");
    return value;
}

// `skipped` is 1 for a member operator, whose object libclang counts as an argument.
static void import_arguments(SourceImporter *importer, CXCursor call, CXCursor callee, unsigned skipped,
                             Exprs *arguments) {
    CXType signature = clang_getCanonicalType(clang_getCursorType(callee));
    unsigned declared = (unsigned)clang_getNumArgTypes(signature);
    unsigned given =
        clang_Cursor_isNull(call) ? declared : (unsigned)clang_Cursor_getNumArguments(call) - skipped;
    for (unsigned i = 0; i < given; i++) {
        CXCursor argument =
            written_or_default(importer, clang_Cursor_getArgument(call, i + skipped), callee, i);
        Expr *value = i < declared ? import_bound(importer, clang_getArgType(signature, i), argument)
                                   : import_expr(importer, argument);
        VECTOR_PUSH(importer->arena, arguments, value);
    }
}

static const char *assembler_label(SourceImporter *importer, CXCursor function) {
    Cursors children = cursor_children(importer->arena, function);
    FOR_EACH (child, children)
        if (child->kind == CXCursor_AsmLabelAttr)
            return cursor_name(importer->arena, *child);
    return "";
}

static Expr *call_memory_function(SourceImporter *importer, const char *builtin, Exprs arguments) {
    Arena *arena = importer->arena;
    Expr *call = expr_builtin(arena, builtin, type_scalar(TYPE_VOID), arguments);
    Expr *destination = arguments.items[0];
    Variable *result = new_temporary(importer, destination->type);
    call->operands.items[0] = expr_assign(arena, expr_variable(arena, result), destination);
    return expr_binary(arena, OP_COMMA, call, expr_variable(arena, result));
}

// The functions that have no body in any header.
static Expr *call_by_name(SourceImporter *importer, const char *name, Exprs arguments) {
    Arena *arena = importer->arena;
    bool is_clang_builtin = text_starts_with(name, "__builtin_");
    if (is_clang_builtin)
        name += strlen("__builtin_");
    if (text_equal(name, "printf"))
        return builtin_printf(arena, arguments);
    if ((text_equal(name, "memcpy") || text_equal(name, "memmove") || text_equal(name, "memset")) &&
        arguments.count == 3)
        return call_memory_function(importer, arena_printf(arena, "cu_%s", name), arguments);
    if (!is_clang_builtin)
        return NULL;
    if (text_equal(name, "expect"))
        return arguments.items[0];
    if (text_equal(name, "assume") || text_equal(name, "unreachable"))
        return expr_cast(arena, type_scalar(TYPE_VOID), expr_int(arena, 0));
    return builtin_from_math_name(arena, name, arguments);
}

static Expr *call_function(SourceImporter *importer, CXCursor callee, Exprs arguments) {
    Arena *arena = importer->arena;
    const char *name = cursor_name(arena, callee);
    const char *label = assembler_label(importer, callee);
    CXCursor definition = clang_getCursorDefinition(callee);
    bool is_foreign = clang_Cursor_isNull(definition) || builtin_is_symbol(label);
    Expr *call = NULL;
    if (is_foreign) {
        call = builtin_is_symbol(label) ? builtin_from_symbol(arena, label, arguments)
                                        : call_by_name(importer, name, arguments);
        if (!call)
            decline(importer, importer->place,
                    arena_printf(arena, "a call of '%s', which has no body here", name));
        CXType result = clang_getCursorResultType(callee);
        if (call->type->kind != TYPE_VOID && type_is_scalar(import_type(importer, result)))
            call = convert(importer, import_type(importer, result), call);
    } else {
        Function *function = import_function(importer, definition);
        if (function->is_kernel || arguments.count != function->parameters.count)
            decline(importer, importer->place, "a launch, or a call with variable arguments");
        for (size_t i = 0; i < arguments.count; i++)
            arguments.items[i] = convert(importer, function->parameters.items[i]->type, arguments.items[i]);
        call = cursor_is_in_system_header(definition) ? wrapper_expand(arena, function, arguments) : NULL;
        call = call ? mark_as_copy(importer, call) : expr_call(arena, function, arguments);
    }
    call->location = cursor_location(arena, importer->place);
    return is_reference_type(clang_getCursorResultType(callee)) ? expr_dereference(arena, call) : call;
}

Expr *call_constructor(SourceImporter *importer, CXCursor constructor, CXCursor call, Expr *target) {
    Exprs arguments = EXPRS(importer->arena, expr_address(importer->arena, target));
    import_arguments(importer, call, constructor, 0, &arguments);
    return call_function(importer, constructor, arguments);
}

static Expr *assign_bytewise(SourceImporter *importer, CXCursor call, Expr *object, unsigned skipped) {
    if (!is_copied_bytewise(importer, clang_getCursorType(call)))
        decline(importer, call, "an implicit assignment that calls a member's own");
    Expr *value = import_expr(importer, clang_Cursor_getArgument(call, skipped));
    if (type_size(object->type) == 1 && !object->type->record->fields.count) { // it may lie on another's byte
        if (!is_empty_class(importer, clang_getCursorType(call)))
            decline(importer, call, "an assignment to a class whose bases libclang does not show");
        return expr_binary(importer->arena, OP_COMMA,
                           expr_cast(importer->arena, type_scalar(TYPE_VOID), value), object);
    }
    return expr_assign(importer->arena, as_lvalue(importer, object), convert(importer, object->type, value));
}

CXCursor strip_wrappers(SourceImporter *importer, CXCursor cursor) {
    while (cursor.kind == CXCursor_ParenExpr || cursor.kind == CXCursor_UnexposedExpr) {
        Cursors inner = expression_children(importer, cursor);
        if (inner.count != 1)
            break;
        cursor = inner.items[0];
    }
    return cursor;
}

static bool is_function(CXCursor cursor) {
    return cursor.kind == CXCursor_FunctionDecl || cursor.kind == CXCursor_CXXMethod ||
           cursor.kind == CXCursor_ConversionFunction;
}

// An overloaded operator keeps the order of the built-in one. Written as one, it starts with an operand.
static void note_order(SourceImporter *importer, const Expr *result, CXCursor callee, CXCursor first_part) {
    static const char *const assignments[] = {
        "=", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "<<=", ">>="};
    static const char *const ordered[] = {"<<", ">>", "&&", "||", ",", "[]", "()"};
    const Expr *call = result->kind == EXPR_DEREFERENCE ? operand(result, 0) : result;
    const char *name = cursor_name(importer->arena, callee);
    bool is_named = first_part.kind != CXCursor_CallExpr &&
                    clang_equalCursors(clang_getCursorReferenced(first_part), callee);
    bool is_operator = text_starts_with(name, "operator") && !is_named;
    const size_t *first = takes_this(callee) ? &LEFT_FIRST : NULL;
    for (size_t i = 0; is_operator && i < COUNT_OF(ordered); i++)
        first = text_equal(name + strlen("operator"), ordered[i]) ? &LEFT_FIRST : first;
    for (size_t i = 0; is_operator && i < COUNT_OF(assignments); i++)
        first = text_equal(name + strlen("operator"), assignments[i]) ? &RIGHT_FIRST : first;
    if (first && call->kind == EXPR_CALL && call->operands.count > 1)
        map_put_pointer(importer->arena, &importer->leads, call, first);
}

static Expr *import_unfolded(SourceImporter *importer, CXCursor cursor) {
    CXCursor callee = clang_getCursorReferenced(cursor);
    if (callee.kind == CXCursor_Constructor)
        return import_construction(importer, cursor);
    Cursors parts = expression_children(importer, cursor);
    if (clang_Cursor_isNull(callee) && parts.count) // in parentheses, as in (std::max)(a, b)
        callee = clang_getCursorReferenced(strip_wrappers(importer, parts.items[0]));
    if (!is_function(callee) || !parts.count)
        decline(importer, cursor, "a call through a pointer, or of a destructor");
    CXCursor name = strip_wrappers(importer, parts.items[0]);

    Exprs arguments = {0};
    unsigned skipped = 0;
    if (takes_this(callee)) {
        skipped = clang_Cursor_getNumArguments(cursor) > clang_Cursor_getNumArguments(callee);
        Expr *object = skipped ? import_expr(importer, clang_Cursor_getArgument(cursor, 0))
                               : import_object(importer, name);
        const Type *owner = import_cursor_type(importer, clang_getCursorSemanticParent(callee));
        object = type_equal(owner, object->type) ? object : select_base(importer, object, owner);
        if (is_compiler_provided(callee) && text_equal(cursor_name(importer->arena, callee), "operator="))
            return assign_bytewise(importer, cursor, object, skipped);
        VECTOR_PUSH(importer->arena, &arguments, address_of(importer, object));
    }
    import_arguments(importer, cursor, callee, skipped, &arguments);
    Expr *result = call_function(importer, callee, arguments);
    note_order(importer, result, callee, name);
    return takes_this(callee) ? result : after_object(importer, name, result);
}

static enum CXChildVisitResult stop_at_variable(CXCursor cursor, CXCursor parent, CXClientData data) {
    (void)parent;
    (void)data;
    CXCursor target = clang_getCursorReferenced(cursor);
    bool is_variable = (target.kind == CXCursor_VarDecl || target.kind == CXCursor_ParmDecl ||
                        target.kind == CXCursor_FieldDecl) &&
                       qualifiers_of(clang_getCursorType(target)) != QUALIFIER_CONST;
    return is_variable || cursor.kind == CXCursor_CXXThisExpr ? CXChildVisit_Break : CXChildVisit_Recurse;
}

// clang folds a call whatever else it does. So its value is taken only if the call changes nothing, or cannot
// be imported and is given nothing to change.
Expr *import_call(SourceImporter *importer, CXCursor cursor) {
    bool is_reference = is_reference_type(clang_getCursorResultType(clang_getCursorReferenced(cursor)));
    Expr *folded = is_reference ? NULL : import_constant(importer, cursor);
    if (!folded || !importer->frame)
        return folded ? folded : import_unfolded(importer, cursor);
    Stmts *statements = &importer->frame->block->children;
    size_t count = statements->count;
    Expr *call = clang_visitChildren(cursor, stop_at_variable, NULL)
                     ? import_unfolded(importer, cursor)
                     : try_import(importer, import_unfolded, cursor);
    if (call && changes_anything(importer, call))
        return call;
    statements->count = count; // drops its temporaries
    return folded;
}
