// new and delete, on the device library's malloc and free. libclang does not tell their forms apart, so those
// are read from the text.
#include "kernel/import/source/importer.h"
#include "kernel/import/source/spelling.h"
#include "kernel/tree/walk.h"
#include "support/path.h"
#include "support/text.h"

// libclang lists no declaration of a precompiled header, but finds one by its place.
static Expr *call_heap(SourceImporter *importer, const char *start, Expr *argument) {
    CXTranslationUnit parsed = importer->unit->device;
    CXFile file = clang_getFile(
        parsed, path_join(importer->arena, importer->unit->options.headers, "cuda/cu2port/device/heap.h"));
    const char *text = file ? clang_getFileContents(parsed, file, &(size_t){0}) : NULL;
    const char *name = text ? strstr(text, start) : NULL;
    CXCursor function =
        name ? clang_getCursor(parsed, clang_getLocationForOffset(parsed, file, (unsigned)(name - text)))
             : clang_getNullCursor();
    if (function.kind != CXCursor_FunctionDecl)
        decline(importer, importer->place, "new or delete, with no heap");
    return call_function(importer, function, EXPRS(importer->arena, argument));
}

static Expr *allocate(SourceImporter *importer, const Type *pointer, Expr *count) {
    Arena *arena = importer->arena;
    Expr *size = expr_ulong(arena, type_size(pointer->element));
    if (count)
        size = expr_binary(arena, OP_MULTIPLY, convert(importer, size->type, count), size);
    return expr_cast(arena, pointer, call_heap(importer, "malloc(__SIZE_TYPE__", size));
}

static Expr *release(SourceImporter *importer, Expr *pointer) {
    return call_heap(importer, "free(void", pointer);
}

static void check_is_usual(SourceImporter *importer, CXCursor cursor, CXType type, bool is_array) {
    enum { HEAP_ALIGNMENT = 16 };
    const Class *class = class_of(importer, type);
    if (importer->entities->replaces_new || clang_Type_getAlignOf(type) > HEAP_ALIGNMENT ||
        (class && (class_declares(importer, class, "operator new") ||
                   class_declares(importer, class, "operator delete"))))
        decline(importer, cursor, "a new or delete of the program's own");
    // Such an array has its length before it, even if the destructor does nothing.
    if (is_array && class && (class_declares(importer, class, "~") || needs_destruction(importer, type)))
        decline(importer, cursor, "new or delete of an array with destructors");
}

static void append_if(SourceImporter *importer, Variable *pointer) {
    Arena *arena = importer->arena;
    Stmt *test = stmt_if(arena, convert(importer, type_scalar(TYPE_BOOL), expr_variable(arena, pointer)),
                         stmt_block(arena), NULL);
    block_append(arena, importer->frame->block, test);
    importer->frame->block = test->body;
}

// `new T(a, b)` reads as `new_T(a, b)`.
static Function *maker_for(SourceImporter *importer, Function *constructor, CXType type) {
    Arena *arena = importer->arena;
    Function *maker = map_get_pointer(&importer->functions, constructor);
    if (maker)
        return maker;
    const Type *pointer = constructor->parameters.items[0]->type;
    maker = function_new(arena, arena_printf(arena, "new %s", type_name(arena, type)), pointer);
    maker->is_library = constructor->is_library;
    for (size_t i = 1; i < constructor->parameters.count; i++)
        function_add_parameter(arena, maker, constructor->parameters.items[i]->name,
                               constructor->parameters.items[i]->type);
    open_function(importer, maker, constructor);
    Variable *object = variable_new(arena, "object", pointer);
    block_append(arena, maker->body, stmt_declare(arena, object, allocate(importer, pointer, NULL)));
    append_if(importer, object);
    Exprs arguments = EXPRS(arena, expr_variable(arena, object));
    pass_parameters_on(importer, 0, &arguments);
    append_expr(importer, expr_call(arena, constructor, arguments));
    block_append(arena, maker->body, stmt_return(arena, expr_variable(arena, object)));
    return close_function(importer);
}

// It gives each element its default value, or zero.
static Function *filler_for(SourceImporter *importer, const Type *pointer, CXType type) {
    Arena *arena = importer->arena;
    Class *class = class_of(importer, type);
    const void *key = class && pointer->element->kind == TYPE_RECORD ? &class->filler : NULL;
    Function *filler = key ? map_get_pointer(&importer->functions, key) : NULL;
    if (filler)
        return filler;
    filler = function_new(arena, arena_printf(arena, "new %s array", type_name(arena, type)), pointer);
    Variable *count = function_add_parameter(arena, filler, "count", type_scalar(TYPE_U64));
    open_function(importer, filler, key);
    Variable *array = variable_new(arena, "array", pointer);
    block_append(arena, filler->body,
                 stmt_declare(arena, array, allocate(importer, pointer, expr_variable(arena, count))));
    append_if(importer, array);
    Expr *element = expr_index(arena, expr_variable(arena, array),
                               expr_variable(arena, enter_loop(importer, expr_variable(arena, count))));
    append_store(importer, expr_clone(arena, element), expr_zero(arena, element->type));
    initialize_by_default(importer, element, type);
    block_append(arena, filler->body, stmt_return(arena, expr_variable(arena, array)));
    return close_function(importer);
}

static Expr *import_array_new(SourceImporter *importer, const Type *pointer, CXType type, Cursors operands) {
    Expr *count = convert(importer, type_scalar(TYPE_U64), import_expr(importer, operands.items[0]));
    CXCursor value = operands.items[operands.count - 1];
    if (operands.count > 1 && value.kind == CXCursor_InitListExpr &&
        expression_children(importer, value).count)
        decline(importer, value, "new of an array with a list");
    check_no_member_pointer(importer, type);
    if (operands.count == 1)
        return allocate(importer, pointer, count);
    return expr_call(importer->arena, filler_for(importer, pointer, type), EXPRS(importer->arena, count));
}

static Expr *construct_at(SourceImporter *importer, Expr *place, const Type *pointer, CXType type,
                          CXCursor value) {
    Arena *arena = importer->arena;
    Variable *object = variable_new(arena, "object", pointer);
    Stmt *outer = importer->frame->block, *steps = importer->frame->block = stmt_block(arena);
    block_append(arena, steps, stmt_declare(arena, object, NULL));
    initialize(importer, expr_dereference(arena, expr_variable(arena, object)), type, value);
    importer->frame->block = outer;
    Stmt *last = steps->children.items[steps->children.count - 1];
    Expr *call = last->kind == STMT_EXPR && last->expr->kind == EXPR_CALL ? last->expr : NULL;
    bool is_one_call = !place && call && call->operands.count && operand(call, 0)->variable == object;
    FOR_EACH (step, steps->children)
        is_one_call = is_one_call && (*step == last || (*step)->kind == STMT_DECLARE);
    if (!is_one_call) {
        steps->children.items[0]->expr =
            place ? expr_cast(arena, pointer, place) : allocate(importer, pointer, NULL);
        return mark_as_copy(importer, block_as_expression(importer, steps, expr_variable(arena, object)));
    }
    for (size_t i = 1; i + 1 < steps->children.count; i++)
        block_append(arena, outer, steps->children.items[i]);
    Expr *made = expr_call(arena, maker_for(importer, call->function, type),
                           exprs_from(arena, call->operands.items + 1, call->operands.count - 1));
    made->location = call->location;
    return made;
}

Expr *import_new(SourceImporter *importer, CXCursor cursor) {
    CXType type = clang_getPointeeType(clang_getCanonicalType(clang_getCursorType(cursor)));
    const Type *pointer = type_pointer(importer->arena, import_type(importer, type), 0);
    NewForm form = spelling_new_form(cursor);
    // The type's own expressions, such as a template's arguments, come first among the children.
    Cursors children = expression_children(importer, cursor);
    size_t wanted = form.has_place + form.is_array + (form.has_value || class_of(importer, type));
    if (!importer->frame || !form.is_known || children.count < wanted ||
        (children.count > wanted && (form.is_array || form.has_place)))
        decline(importer, cursor, "a new of an unusual shape");
    Cursors operands = {wanted ? children.items + (children.count - wanted) : children.items, wanted, wanted};
    Expr *place = NULL;
    if (form.has_place) {
        if (form.is_array || importer->entities->replaces_new ||
            clang_getCanonicalType(clang_getCursorType(operands.items[0])).kind != CXType_Pointer ||
            (class_of(importer, type) && class_declares(importer, class_of(importer, type), "operator new")))
            decline(importer, cursor, "a new with arguments other than one object's place");
        place = import_expr(importer, operands.items[0]);
    } else {
        check_is_usual(importer, cursor, type, form.is_array);
    }
    if (form.is_array)
        return import_array_new(importer, pointer, type, operands);
    if (operands.count > form.has_place)
        return construct_at(importer, place, pointer, type, operands.items[operands.count - 1]);
    return place ? expr_cast(importer->arena, pointer, place) : allocate(importer, pointer, NULL);
}

static Function *write_deleter(SourceImporter *importer, Class *class) {
    Arena *arena = importer->arena;
    open_function(importer, new_class_function(importer, class, "delete", type_scalar(TYPE_VOID)),
                  &class->deleter);
    Variable *self = importer->frame->self;
    append_if(importer, self);
    Expr *whole = expr_variable(arena, self);
    if (has_virtual_destructor(class))
        whole = expr_call(arena, virtual_destroyer(importer, class), EXPRS(arena, whole));
    else
        append_expr(importer, destroy_object(importer, class, expr_variable(arena, self)));
    append_expr(importer, release(importer, whole));
    return close_function(importer);
}

Expr *import_delete(SourceImporter *importer, CXCursor cursor) {
    Arena *arena = importer->arena;
    CXCursor operand = expression_children(importer, cursor).items[0];
    CXType type = clang_getPointeeType(clang_getCanonicalType(clang_getCursorType(operand)));
    const char *text = spelling_token(cursor) + strspn(spelling_token(cursor), ": ");
    if (!text_starts_with(text, "delete"))
        decline(importer, cursor, "a delete of an unusual shape");
    text += strlen("delete");
    bool is_array = text[strspn(text, " \t\r\n\\")] == '[';
    check_is_usual(importer, cursor, type, is_array);
    Expr *pointer = import_expr(importer, operand);
    Class *class = class_of(importer, type);
    if (is_array || !class || (!has_virtual_destructor(class) && !needs_destruction(importer, type)))
        return release(importer, pointer);
    Function *deleter = map_get_pointer(&importer->functions, &class->deleter);
    deleter = deleter ? deleter : write_deleter(importer, class);
    return expr_call(arena, deleter,
                     EXPRS(arena, expr_convert(arena, deleter->parameters.items[0]->type, pointer)));
}
