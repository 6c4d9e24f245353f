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

Expr *import_argument(SourceImporter *importer, CXType type, CXCursor value) {
    Arena *arena = importer->arena;
    if (!is_passed_by_address(importer, type))
        return import_bound(importer, type, value);
    Variable *object = new_temporary(importer, import_type(importer, type));
    Stmt *outer = importer->frame->block, *steps = importer->frame->block = stmt_block(arena);
    initialize(importer, expr_variable(arena, object), type, value);
    importer->frame->block = outer;
    Expr *made = expr_binary(arena, OP_COMMA, block_as_expression(importer, steps, NULL),
                             expr_variable(arena, object));
    return address_of(importer, own_temporary(importer, type, made));
}

void import_arguments(SourceImporter *importer, CXCursor call, CXCursor callee, CXType signature,
                      unsigned skipped, Exprs *arguments) {
    unsigned declared = (unsigned)clang_getNumArgTypes(signature);
    unsigned given =
        clang_Cursor_isNull(call) ? declared : (unsigned)clang_Cursor_getNumArguments(call) - skipped;
    for (unsigned i = 0; i < given; i++) {
        CXCursor argument =
            written_or_default(importer, clang_Cursor_getArgument(call, i + skipped), callee, i);
        Expr *value = i < declared ? import_argument(importer, clang_getArgType(signature, i), argument)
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
static Expr *call_by_name(SourceImporter *importer, CXCursor callee, Exprs arguments) {
    Arena *arena = importer->arena;
    const char *name = cursor_name(arena, callee);
    bool is_clang_builtin = text_starts_with(name, "__builtin_");
    if (is_clang_builtin)
        name += strlen("__builtin_");
    if (text_equal(name, "printf"))
        return builtin_printf(arena, arguments);
    if ((text_equal(name, "memcpy") || text_equal(name, "memmove") || text_equal(name, "memset")) &&
        arguments.count == 3)
        return call_memory_function(importer, arena_printf(arena, "cu_%s", name), arguments);
    // clang does not instantiate these of the standard library. Each gives the address that it is given.
    if (arguments.count == 1 && cursor_is_in_system_header(callee) &&
        text_matches("@(move|forward|as_const|move_if_noexcept|addressof|__addressof)", name))
        return arguments.items[0];
    if (!is_clang_builtin)
        return NULL;
    if (text_equal(name, "expect"))
        return arguments.items[0];
    if (text_equal(name, "assume") || text_equal(name, "unreachable"))
        return expr_cast(arena, type_scalar(TYPE_VOID), expr_int(arena, 0));
    Expr *math = builtin_from_math_name(arena, name, arguments);
    return math ? math
                : call_compiler_builtin(importer, name,
                                        import_type(importer, clang_getCursorResultType(callee)), arguments);
}

static Expr *finish_call(SourceImporter *importer, CXType result, Expr *call) {
    call->location = cursor_location(importer->arena, importer->place);
    return is_reference_type(result) ? expr_dereference(importer->arena, call) : call;
}

Expr *call_dispatcher(SourceImporter *importer, Function *dispatcher, CXType result, Exprs arguments) {
    Expr *call = call_with_values(importer, dispatcher, arguments);
    map_put_pointer(importer->arena, &importer->leads, call, &LEFT_FIRST);
    return finish_call(importer, result, call);
}

static bool does_nothing(const SourceImporter *importer, const Expr *call) {
    FOR_EACH (argument, call->operands)
        if (expr_has_effects(*argument))
            return false;
    return call->kind == EXPR_CALL && is_imported(importer, call->function) &&
           !call->function->body->children.count;
}

Expr *call_function(SourceImporter *importer, CXCursor callee, Exprs arguments) {
    Arena *arena = importer->arena;
    const char *name = cursor_name(arena, callee);
    const char *label = assembler_label(importer, callee);
    CXCursor definition = find_definition(importer, callee);
    bool is_foreign = clang_Cursor_isNull(definition) || builtin_is_symbol(label);
    Expr *call = NULL;
    if (is_foreign) {
        call = builtin_is_symbol(label) ? builtin_from_symbol(arena, label, arguments)
                                        : call_by_name(importer, callee, arguments);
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
        bool is_elsewhere =
            clang_Cursor_getTranslationUnit(definition) != clang_Cursor_getTranslationUnit(callee);
        for (size_t i = 0; is_elsewhere && i < arguments.count; i++)
            arguments.items[i] =
                convert_across_units(importer, function->parameters.items[i]->type, arguments.items[i]);
        call = call_with_values(importer, function, arguments);
        if (is_elsewhere) {
            const Type *result = import_type(importer, clang_getCursorResultType(callee));
            call = convert(importer, result, convert_across_units(importer, result, call));
        }
        Expr *expanded =
            function->is_library && !is_elsewhere ? wrapper_expand(arena, function, arguments) : NULL;
        call = expanded ? mark_as_copy(importer, expanded) : call;
        if (callee.kind == CXCursor_Constructor && does_nothing(importer, call))
            call = expr_cast(arena, call->type, expr_int(arena, 0));
    }
    return finish_call(importer, clang_getCursorResultType(callee), call);
}

static CXType signature_of(CXCursor callee) {
    return clang_getCanonicalType(clang_getCursorType(callee));
}

Expr *call_constructor(SourceImporter *importer, CXCursor constructor, CXCursor call, Expr *target) {
    Exprs arguments = EXPRS(importer->arena, expr_address(importer->arena, target));
    import_arguments(importer, call, constructor, signature_of(constructor), 0, &arguments);
    if (is_compiler_provided(constructor))
        return copy_parts(importer, class_of_member(importer, constructor), copy_kind_of(constructor),
                          arguments.items[0], arguments.items[1]);
    return call_function(importer, constructor, arguments);
}

static Expr *assign_implicitly(SourceImporter *importer, CXCursor callee, Expr *object, CXCursor source) {
    Arena *arena = importer->arena;
    Class *class = class_of_member(importer, callee);
    Expr *value = convert(importer, object->type, import_expr(importer, source));
    if (!parts_copy_as_bytes(importer, class, copy_kind_of(callee)) ||
        (!is_whole_object(object) && !object->type->record->is_union && lends_padding(importer, class))) {
        Expr *target = address_of(importer, object);
        return expr_dereference(
            arena, copy_parts(importer, class, copy_kind_of(callee), target, address_of(importer, value)));
    }
    if (type_size(object->type) == 1 && !object->type->record->fields.count) { // it may lie on another's byte
        if (!class->is_empty)
            decline(importer, source, "an assignment to a class whose bases libclang does not show");
        return expr_binary(arena, OP_COMMA, expr_cast(arena, type_scalar(TYPE_VOID), value), object);
    }
    return expr_assign(arena, as_lvalue(importer, object), value);
}

static Expr *call_destructor(SourceImporter *importer, Class *class, Expr *object, bool is_virtual) {
    Arena *arena = importer->arena;
    Expr *call = address_of(importer, object);
    if (is_virtual)
        call = call_dispatcher(importer, virtual_destroyer(importer, class), (CXType){0}, EXPRS(arena, call));
    else if (needs_destruction(importer, class->type))
        call = destroy_object(importer, class, call);
    return expr_cast(arena, type_scalar(TYPE_VOID), call);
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
           cursor.kind == CXCursor_ConversionFunction || cursor.kind == CXCursor_Destructor;
}

// An overloaded operator keeps the order of the built-in one. Written as one, it starts with an operand.
static const size_t *note_order(SourceImporter *importer, const Expr *result, CXCursor callee,
                                CXCursor first_part) {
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
    return first;
}

// The expression that gives the function, unless the call names it.
static CXCursor called_pointer(SourceImporter *importer, CXCursor call) {
    Cursors parts = expression_children(importer, call);
    if (!parts.count || (int)parts.count <= clang_Cursor_getNumArguments(call) ||
        !is_function_type(clang_getCursorType(parts.items[0])) ||
        clang_equalCursors(parts.items[0], clang_Cursor_getArgument(call, 0)))
        return clang_getNullCursor();
    CXCursor name = strip_wrappers(importer, parts.items[0]);
    bool is_named = (name.kind == CXCursor_DeclRefExpr || name.kind == CXCursor_MemberRefExpr) &&
                    is_function(clang_getCursorReferenced(name));
    return is_named ? clang_getNullCursor() : parts.items[0];
}

static CXCursor callee_of(SourceImporter *importer, CXCursor call) {
    CXCursor callee = clang_getCursorReferenced(call);
    Cursors parts = clang_Cursor_isNull(callee) ? expression_children(importer, call) : (Cursors){0};
    // In parentheses, as in (std::max)(a, b).
    return parts.count ? clang_getCursorReferenced(strip_wrappers(importer, parts.items[0])) : callee;
}

bool call_makes_object(SourceImporter *importer, CXCursor call) {
    CXCursor pointer = called_pointer(importer, call);
    Cursors parts =
        clang_Cursor_isNull(callee_of(importer, call)) ? expression_children(importer, call) : (Cursors){0};
    if (parts.count && is_member_access(strip_wrappers(importer, parts.items[0])))
        pointer = expression_children(importer, strip_wrappers(importer, parts.items[0])).items[1];
    CXType type = clang_getCanonicalType(
        clang_getCursorType(clang_Cursor_isNull(pointer) ? callee_of(importer, call) : pointer));
    return !is_reference_type(
        clang_getResultType(type.kind == CXType_FunctionProto ? type : clang_getPointeeType(type)));
}

static Expr *import_method_call(SourceImporter *importer, CXCursor cursor, CXCursor callee, CXCursor name,
                                size_t *middle) {
    unsigned skipped = clang_Cursor_getNumArguments(cursor) > clang_Cursor_getNumArguments(callee);
    Expr *object =
        skipped ? import_expr(importer, clang_Cursor_getArgument(cursor, 0)) : import_object(importer, name);
    *middle = importer->frame ? importer->frame->temporaries.count : 0;
    const Type *owner = import_cursor_type(importer, clang_getCursorSemanticParent(callee));
    object = type_equal(owner, object->type) ? object : select_base(importer, object, owner);
    bool is_virtual = clang_CXXMethod_isVirtual(callee) && (skipped || clang_Cursor_isDynamicCall(name)) &&
                      !is_whole_object(object);
    if (callee.kind == CXCursor_Destructor)
        return call_destructor(importer, class_of_member(importer, callee), object, is_virtual);
    if (is_compiler_provided(callee) && copy_kind_of(callee) != COPY_KINDS && !is_virtual)
        return assign_implicitly(importer, callee, object, clang_Cursor_getArgument(cursor, skipped));
    Exprs arguments = EXPRS(importer->arena, address_of(importer, object));
    import_arguments(importer, cursor, callee, signature_of(callee), skipped, &arguments);
    return is_virtual ? call_dispatcher(importer, virtual_dispatcher(importer, callee),
                                        clang_getCursorResultType(callee), arguments)
                      : call_function(importer, callee, arguments);
}

static Expr *import_unfolded(SourceImporter *importer, CXCursor cursor) {
    CXCursor callee = callee_of(importer, cursor);
    if (callee.kind == CXCursor_Constructor)
        return import_construction(importer, cursor);
    CXCursor pointer = called_pointer(importer, cursor);
    if (!clang_Cursor_isNull(pointer))
        return import_indirect_call(importer, cursor, pointer);
    Cursors parts = expression_children(importer, cursor);
    CXCursor name = parts.count ? strip_wrappers(importer, parts.items[0]) : cursor;
    if (is_member_access(name) && !is_function(callee))
        return import_member_call(importer, cursor, name);
    if (name.kind == CXCursor_MemberRefExpr && clang_Cursor_isNull(callee)) // the destructor of a number
        return expr_cast(importer->arena, type_scalar(TYPE_VOID),
                         import_expr(importer, expression_children(importer, name).items[0]));
    if (!is_function(callee) || !parts.count)
        decline(importer, cursor, "a call of an unusual shape");

    size_t first = importer->frame ? importer->frame->temporaries.count : 0, middle = first;
    Expr *result = NULL;
    if (takes_this(callee)) {
        result = import_method_call(importer, cursor, callee, name, &middle);
    } else {
        Exprs arguments = {0};
        import_arguments(importer, cursor, callee, signature_of(callee), 0, &arguments);
        result = call_function(importer, callee, arguments);
    }
    if (note_order(importer, result, callee, name) == &RIGHT_FIRST && importer->frame)
        reorder_temporaries(importer, first, middle);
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
    Expr *folded = import_constant(importer, cursor);
    folded = folded && call_makes_object(importer, cursor) ? folded : NULL;
    if (!folded || !importer->frame)
        return folded ? folded : import_unfolded(importer, cursor);
    Stmts *statements = &importer->frame->block->children;
    size_t count = statements->count, temporaries = importer->frame->temporaries.count;
    Expr *call = clang_visitChildren(cursor, stop_at_variable, NULL)
                     ? import_unfolded(importer, cursor)
                     : try_import(importer, import_unfolded, cursor);
    if (call && (changes_anything(importer, call) || importer->frame->temporaries.count > temporaries))
        return call;
    statements->count = count; // drops its temporaries
    return folded;
}
