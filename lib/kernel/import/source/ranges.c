// The head of a range-based for. libclang shows how clang's hidden iterator starts and is read, but not the
// end, the comparison or the step, which are looked up here.
#include "kernel/import/source/importer.h"
#include "support/text.h"

typedef struct {
    Arena *arena;
    const char *name;
    CXCursor found;
} Search;

static enum CXChildVisitResult stop_at_hidden(CXCursor cursor, CXCursor parent, CXClientData data) {
    (void)parent;
    Search *search = data;
    if (cursor.kind != CXCursor_DeclRefExpr ||
        !text_starts_with(cursor_name(search->arena, cursor), search->name))
        return CXChildVisit_Recurse;
    search->found = clang_getCursorReferenced(cursor);
    return CXChildVisit_Break;
}

// The variable of clang's that the initializer of another reads.
static CXCursor hidden_variable(SourceImporter *importer, CXCursor reader, const char *name) {
    Search search = {importer->arena, name, clang_getNullCursor()};
    CXCursor value = clang_Cursor_getVarDeclInitializer(reader);
    if (clang_Cursor_isNull(value) || !clang_visitChildren(value, stop_at_hidden, &search))
        decline(importer, importer->place, "a range-based for of an unusual shape");
    return search.found;
}

// Null if the class and its bases have none.
static CXCursor find_method(SourceImporter *importer, const Class *class, const char *name, int arguments,
                            bool is_const) {
    CXCursor found = clang_getNullCursor();
    FOR_EACH (method, class->methods) {
        if (!text_equal(cursor_name(importer->arena, *method), name) ||
            clang_Cursor_getNumArguments(*method) != arguments ||
            (is_const && !clang_CXXMethod_isConst(*method)))
            continue;
        if (!clang_Cursor_isNull(found) && clang_CXXMethod_isConst(found) == clang_CXXMethod_isConst(*method))
            decline(importer, *method, "a range-based for whose iterator has overloads");
        found = clang_Cursor_isNull(found) || clang_CXXMethod_isConst(found) ? *method : found;
    }
    FOR_EACH (base, class->bases)
        found = clang_Cursor_isNull(found) ? find_method(importer, base->class, name, arguments, is_const)
                                           : found;
    return found;
}

static Expr *argument_for(SourceImporter *importer, CXCursor callee, unsigned index, Variable *variable) {
    CXType type = clang_getArgType(clang_getCursorType(callee), index);
    Expr *value = expr_variable(importer->arena, variable);
    if (is_passed_by_address(importer, type))
        decline(importer, callee, "a range-based for whose iterator has its own copies");
    return is_reference_type(type) ? expr_address(importer->arena, value) : value;
}

static Expr *call_method(SourceImporter *importer, Expr *object, const char *name, Variable *argument) {
    const Class *class = class_of_record(importer, object->type);
    CXCursor method = class ? find_method(importer, class, name, argument != NULL,
                                          expr_qualifiers(object) & QUALIFIER_CONST)
                            : clang_getNullCursor();
    if (clang_Cursor_isNull(method))
        return NULL;
    if (clang_CXXMethod_isVirtual(method) || !takes_this(method) ||
        needs_destruction(importer, clang_getCursorResultType(method)))
        decline(importer, method, "a range-based for of an unusual shape");
    Exprs arguments = EXPRS(importer->arena, expr_address(importer->arena, object));
    if (argument)
        VECTOR_PUSH(importer->arena, &arguments, argument_for(importer, method, 0, argument));
    return call_function(importer, method, arguments);
}

static bool takes(SourceImporter *importer, CXCursor function, unsigned index, const Variable *variable) {
    CXType type = clang_getCanonicalType(clang_getArgType(clang_getCursorType(function), index));
    const Class *class = class_of_record(importer, variable->type);
    return class && has_same_class(is_reference_type(type) ? clang_getPointeeType(type) : type, class->type);
}

static Expr *differ(SourceImporter *importer, Variable *at, Variable *end) {
    Arena *arena = importer->arena;
    if (at->type->kind == TYPE_POINTER && type_equal(at->type, end->type))
        return expr_binary(arena, OP_NOT_EQUAL, expr_variable(arena, at), expr_variable(arena, end));
    Expr *test = call_method(importer, expr_variable(arena, at), "operator!=", end);
    FOR_EACH (function, importer->entities->inequalities)
        if (!test && takes(importer, *function, 0, at) && takes(importer, *function, 1, end))
            test = call_function(importer, *function,
                                 EXPRS(arena, argument_for(importer, *function, 0, at),
                                       argument_for(importer, *function, 1, end)));
    return test;
}

static Variable *import_hidden(SourceImporter *importer, CXCursor declaration, const char *name) {
    import_local(importer, declaration);
    Variable *variable = map_get_pointer(&importer->frame->locals, cursor_identity(declaration));
    variable->name = name;
    return variable;
}

Stmt *import_range(SourceImporter *importer, CXCursor variable, CXCursor range) {
    Arena *arena = importer->arena;
    CXCursor iterator = hidden_variable(importer, variable, "__begin");
    Variable *at = NULL;
    Expr *last = NULL;
    if (clang_getCanonicalType(clang_getCursorType(range)).kind == CXType_ConstantArray) {
        Expr *array = as_lvalue(importer, import_expr(importer, range));
        Expr *first = expr_decay(arena, array);
        at = variable_new(arena, "at", first->type);
        block_append(arena, importer->frame->block, stmt_declare(arena, at, first));
        map_put_pointer(arena, &importer->frame->locals, cursor_identity(iterator), at);
        last = expr_binary(arena, OP_ADD, expr_variable(arena, at), expr_int(arena, (int)array->type->count));
    } else {
        CXCursor whole = hidden_variable(importer, iterator, "__range");
        import_hidden(importer, whole, "range");
        at = import_hidden(importer, iterator, "at");
        last = call_method(importer, import_local_use(importer, whole), "end", NULL);
    }
    if (!last)
        decline(importer, range, "a range-based for whose `end` is no member");
    Variable *end = variable_new(arena, "end", last->type);
    block_append(arena, importer->frame->block, stmt_declare(arena, end, last));
    Expr *test = differ(importer, at, end);
    Expr *step = at->type->kind == TYPE_POINTER
                     ? expr_unary(arena, OP_PRE_INCREMENT, expr_variable(arena, at))
                     : call_method(importer, expr_variable(arena, at), "operator++", NULL);
    if (!test || !step)
        decline(importer, range, "a range-based for whose iterator's operators libclang does not show");
    Stmt *loop = stmt_loop(arena, convert(importer, type_scalar(TYPE_BOOL), test), stmt_block(arena));
    loop->step = step->kind == EXPR_DEREFERENCE ? operand(step, 0) : step;
    return loop;
}
