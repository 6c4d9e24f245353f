// A pointer to a function is a number, and a call through it goes to a function that compares it with those
// of the functions of that type whose addresses are taken.
#include "kernel/import/source/importer.h"

static CXType signature_of(CXType type) {
    type = clang_getCanonicalType(type);
    return type.kind == CXType_FunctionProto ? type : clang_getPointeeType(type);
}

static void note_pointed(SourceImporter *importer, CXCursor function) {
    FOR_EACH (known, importer->pointed_functions)
        if (cursor_identity(*known) == cursor_identity(function))
            return;
    VECTOR_PUSH(importer->arena, &importer->pointed_functions, function);
}

static Expr *function_number(Arena *arena, CXCursor function) {
    Expr *number = expr_ulong(
        arena, symbols_function_number(cursor_take_string(arena, clang_Cursor_getMangling(function))));
    number->name = arena_printf(arena, "address of %s", source_function_name(arena, function));
    return number;
}

Expr *import_function_address(SourceImporter *importer, CXCursor function) {
    if (cursor_has_child(function, CXCursor_CUDAGlobalAttr))
        decline(importer, importer->place, "a pointer to a kernel");
    Expr *number = function_number(importer->arena, function);
    map_put_pointer(importer->arena, &importer->targets, number,
                    arena_copy(importer->arena, &function, sizeof function));
    note_pointed(importer, function);
    note_numbering(importer);
    return number;
}

static enum CXChildVisitResult find_function(CXCursor cursor, CXCursor parent, CXClientData importer) {
    (void)parent;
    CXCursor named = clang_getCursorReferenced(cursor);
    if (cursor.kind == CXCursor_DeclRefExpr &&
        (named.kind == CXCursor_FunctionDecl || clang_CXXMethod_isStatic(named)))
        note_pointed(importer, named);
    return CXChildVisit_Recurse;
}

void note_pointed_functions(SourceImporter *importer, CXCursor variable) {
    CXCursor value = clang_Cursor_getVarDeclInitializer(variable);
    if (!clang_Cursor_isNull(value))
        clang_visitChildren(value, find_function, importer);
}

Function *pointer_dispatcher(SourceImporter *importer, CXType type) {
    Arena *arena = importer->arena;
    CXType signature = signature_of(type);
    Function *function = map_get_pointer(&importer->functions, type.data[0]);
    if (function)
        return function;
    function =
        function_new(arena, "call through pointer", import_type(importer, clang_getResultType(signature)));
    function->location = cursor_location(arena, importer->place);
    function->comment =
        arena_printf(arena, "// A call through a pointer to %s.", type_name(arena, signature));
    function_add_parameter(arena, function, "address", type_scalar(TYPE_U64));
    if (is_member_pointer(type))
        function_add_parameter(arena, function, "object",
                               type_pointer(arena, import_type(importer, clang_Type_getClassType(type)), 0));
    for (unsigned i = 0; i < (unsigned)clang_getNumArgTypes(signature); i++)
        function_add_parameter(arena, function, "argument",
                               import_parameter_type(importer, clang_getArgType(signature, i)));
    remember(importer, &importer->functions, type.data[0], function);
    defer_function(importer, function)->signature = type;
    return function;
}

Expr *import_indirect_call(SourceImporter *importer, CXCursor call, CXCursor pointer) {
    Arena *arena = importer->arena;
    CXType signature = signature_of(clang_getCursorType(pointer));
    if (clang_isFunctionTypeVariadic(signature))
        decline(importer, call, "a call with variable arguments");
    Expr *address = import_expr(importer, pointer);
    const CXCursor *known = map_get_pointer(&importer->targets, address); // as a template's argument is
    Exprs arguments = known ? NO_EXPRS : EXPRS(arena, address);
    import_arguments(importer, call, clang_getNullCursor(), signature, 0, &arguments);
    if (known)
        return call_function(importer, *known, arguments);
    return call_dispatcher(importer, pointer_dispatcher(importer, signature), clang_getResultType(signature),
                           arguments);
}

// A function that is noexcept fits a pointer that is not, so the types are compared part by part.
static bool fits(CXType function, CXType pointed) {
    int count = clang_getNumArgTypes(function);
    for (unsigned i = 0; (int)i < count && count == clang_getNumArgTypes(pointed); i++)
        if (!clang_equalTypes(clang_getArgType(function, i), clang_getArgType(pointed, i)))
            return false;
    return count == clang_getNumArgTypes(pointed) &&
           clang_equalTypes(clang_getResultType(function), clang_getResultType(pointed));
}

void write_pointer_dispatcher(SourceImporter *importer, const Deferred *deferred) {
    Arena *arena = importer->arena;
    for (size_t i = 0; i < importer->pointed_functions.count; i++) {
        CXCursor target = importer->pointed_functions.items[i];
        bool is_host_only =
            !cursor_has_child(target, CXCursor_CUDADeviceAttr) && !clang_Cursor_isFunctionInlined(target);
        bool has_class =
            is_member_pointer(deferred->signature)
                ? takes_this(target) && class_of_member(importer, target) ==
                                            class_of(importer, clang_Type_getClassType(deferred->signature))
                : !takes_this(target);
        if (is_host_only || !has_class ||
            !fits(signature_of(clang_getCursorType(target)), signature_of(deferred->signature)))
            continue;
        Exprs arguments = {0};
        pass_parameters_on(importer, 1, &arguments);
        Expr *result = call_function(importer, target, arguments);
        add_dispatch_case(importer, expr_variable(arena, deferred->function->parameters.items[0]),
                          function_number(arena, target),
                          is_reference_type(clang_getCursorResultType(target)) ? expr_address(arena, result)
                                                                               : result);
    }
}
