// Initializer lists and constructors. libclang shows a list as it was written, so elided braces and the
// conversions of its elements are worked out here.
#include "kernel/import/source/importer.h"
#include "kernel/tree/initialize.h"
#include "kernel/tree/walk.h"

typedef struct {
    Cursors values;
    size_t next;
} List;

static Expr *take_aggregate(SourceImporter *importer, CXType type, List *list);

static Expr *characters_of(SourceImporter *importer, const Type *array, const Expr *string) {
    Expr *aggregate = expr_zero(importer->arena, array);
    for (size_t i = 0; i < string->length; i++) {
        Expr *character = expr_integer(importer->arena, array->element, (uint64_t)string->text[i]);
        character->text = "'";
        VECTOR_PUSH(importer->arena, &aggregate->operands, character);
    }
    return aggregate;
}

static bool is_aggregate_type(CXType type) {
    return type.kind == CXType_Record || type.kind == CXType_ConstantArray;
}

static bool has_same_type(CXType type, CXCursor value) {
    return clang_equalTypes(clang_getUnqualifiedType(clang_getCanonicalType(clang_getCursorType(value))),
                            clang_getUnqualifiedType(type));
}

static bool is_constructed_from_a_list(SourceImporter *importer, CXType type) {
    return type.kind == CXType_Record && has_constructors(importer, type);
}

static Expr *take_element(SourceImporter *importer, CXType type, List *list) {
    type = clang_getCanonicalType(type);
    CXCursor value = list->values.items[list->next];
    if (clang_getCursorType(value).kind == CXType_Void)
        decline(importer, value, "a designated or constructed element of a list");
    bool is_string = value.kind == CXCursor_StringLiteral && type.kind == CXType_ConstantArray &&
                     type_is_integer(import_type(importer, type)->element);
    bool is_whole = is_string || value.kind == CXCursor_InitListExpr || has_same_type(type, value);
    if (is_aggregate_type(type) && !is_whole)
        return take_aggregate(importer, type, list);
    if (type.kind == CXType_Record && value.kind != CXCursor_InitListExpr &&
        value.kind != CXCursor_CallExpr && has_own_copy(importer, type))
        decline(importer, value, "a list that copies with a copy constructor");
    list->next++;
    return import_bound(importer, type, value);
}

static void check_zero_is_default(SourceImporter *importer, CXType type) {
    if (needs_default_initialization(importer, type))
        decline(importer, importer->place, "a list that leaves a member to its constructor");
}

static Expr *take_aggregate(SourceImporter *importer, CXType type, List *list) {
    Arena *arena = importer->arena;
    if (is_constructed_from_a_list(importer, type))
        decline(importer, importer->place, "a constructed element of a list");
    Expr *aggregate = expr_zero(arena, import_type(importer, type));
    if (type.kind != CXType_Record) {
        CXType element = clang_getArrayElementType(type);
        while (list->next < list->values.count && aggregate->operands.count < aggregate->type->count)
            VECTOR_PUSH(arena, &aggregate->operands, take_element(importer, element, list));
        if (aggregate->operands.count < aggregate->type->count)
            check_zero_is_default(importer, element);
        return aggregate;
    }
    Cursors fields = record_fields(importer, type);
    FOR_EACH (field, fields) {
        if (list->next == list->values.count) {
            check_zero_is_default(importer, type);
            break;
        }
        if (field->kind == CXCursor_CXXBaseSpecifier && is_empty_class(importer, clang_getCursorType(*field)))
            decline(importer, importer->place, "a list for an empty base class");
        VECTOR_PUSH(arena, &aggregate->operands, take_element(importer, clang_getCursorType(*field), list));
        if (aggregate->type->record->is_union)
            break;
    }
    return aggregate;
}

static Expr *import_list_as(SourceImporter *importer, CXType type, CXCursor cursor) {
    type = clang_getCanonicalType(type);
    List list = {.values = expression_children(importer, cursor)};
    if (!is_aggregate_type(type) && !list.values.count)
        return expr_zero(importer->arena, import_type(importer, type));
    bool is_one_whole =
        list.values.count == 1 && list.values.items[0].kind != CXCursor_InitListExpr &&
        (has_same_type(type, list.values.items[0]) ||
         (list.values.items[0].kind == CXCursor_StringLiteral && type.kind == CXType_ConstantArray));
    Expr *value = is_aggregate_type(type) && !is_one_whole ? take_aggregate(importer, type, &list)
                                                           : take_element(importer, type, &list);
    if (list.next != list.values.count)
        decline(importer, cursor, "a list of an unusual shape");
    return mark_as_copy(importer, value);
}

Expr *import_initializer_list(SourceImporter *importer, CXCursor cursor) {
    if (clang_getCursorType(cursor).kind == CXType_Void)
        decline(importer, cursor, "a list whose type libclang does not show");
    return import_list_as(importer, clang_getCursorType(cursor), cursor);
}

Expr *import_initializer(SourceImporter *importer, CXType type, CXCursor value) {
    if (value.kind == CXCursor_InitListExpr)
        return import_list_as(importer, type, value);
    const Type *target = import_type(importer, type);
    Expr *imported = import_expr(importer, value);
    if (target->kind != TYPE_ARRAY)
        return convert(importer, target, imported);
    if (imported->kind == EXPR_STRING)
        return characters_of(importer, target, imported);
    if (imported->kind != EXPR_AGGREGATE)
        decline(importer, value, "an array initializer that is not a list");
    return imported;
}

static bool is_bytewise_copy(CXCursor constructor) {
    return is_compiler_provided(constructor) && !clang_CXXConstructor_isDefaultConstructor(constructor);
}

CXCursor as_construction(SourceImporter *importer, CXCursor value) {
    while (value.kind == CXCursor_UnexposedExpr || value.kind == CXCursor_CXXFunctionalCastExpr) {
        Cursors inner = expression_children(importer, value);
        if (inner.count != 1)
            break;
        value = inner.items[0];
    }
    CXCursor callee = clang_getCursorReferenced(value);
    bool constructs =
        value.kind == CXCursor_CallExpr && callee.kind == CXCursor_Constructor && !is_bytewise_copy(callee);
    return constructs ? value : clang_getNullCursor();
}

static void append(SourceImporter *importer, Expr *expr) {
    block_append(importer->arena, importer->frame->block, stmt_expr(importer->arena, expr));
}

// Opens a loop over the array, in which the frame then stands, and returns the element.
static Expr *enter_each_element(SourceImporter *importer, Expr *array) {
    Arena *arena = importer->arena;
    Variable *index = variable_new(arena, "element", type_scalar(TYPE_I32));
    Expr *in_range =
        expr_binary(arena, OP_LESS, expr_variable(arena, index), expr_int(arena, (int)array->type->count));
    Stmt *loop = stmt_loop(arena, in_range, stmt_block(arena));
    loop->init = stmt_as_block(arena, stmt_declare(arena, index, expr_int(arena, 0)));
    loop->step = expr_unary(arena, OP_POST_INCREMENT, expr_variable(arena, index));
    block_append(arena, importer->frame->block, loop);
    importer->frame->block = loop->body;
    return expr_index(arena, expr_decay(arena, array), expr_variable(arena, index));
}

static void initialize_fields(SourceImporter *importer, Expr *target, CXType type) {
    Arena *arena = importer->arena;
    Variable *outer_self = importer->frame->self;
    importer->frame->self = NULL; // a default member initializer's `this` is not the frame's
    Cursors fields = record_fields(importer, type);
    FOR_EACH (field, fields)
        initialize_field_by_default(importer, expr_clone(arena, target), *field);
    importer->frame->self = outer_self;
}

void initialize_field_by_default(SourceImporter *importer, Expr *object, CXCursor field) {
    CXCursor value = field_initializer(importer, field);
    Expr *member = select_field(importer, object, field);
    if (clang_Cursor_isNull(value))
        initialize_by_default(importer, member, clang_getCursorType(field));
    else
        initialize(importer, member, clang_getCursorType(field), value);
}

void initialize_by_default(SourceImporter *importer, Expr *target, CXType type) {
    if (!needs_default_initialization(importer, type))
        return;
    Stmt *block = importer->frame->block;
    while (target->type->kind == TYPE_ARRAY)
        target = enter_each_element(importer, target);
    CXCursor constructor = find_default_constructor(importer, type);
    if (clang_Cursor_isNull(constructor))
        initialize_fields(importer, target, element_type_of(type));
    else
        append(importer, call_constructor(importer, constructor, clang_getNullCursor(), target));
    importer->frame->block = block;
}

void initialize(SourceImporter *importer, Expr *target, CXType type, CXCursor value) {
    Arena *arena = importer->arena;
    CXCursor call = is_reference_type(type) ? clang_getNullCursor() : as_construction(importer, value);
    CXCursor constructor = clang_getCursorReferenced(call);
    if (clang_Cursor_isNull(call)) {
        // x() on a member has no text of its own.
        bool is_cleared = value.kind == CXCursor_UnexposedExpr && !cursor_children(arena, value).count &&
                          (target->type->kind == TYPE_POINTER || !type_is_scalar(target->type));
        Expr *imported = is_cleared ? expr_zero(arena, target->type) : import_bound(importer, type, value);
        block_append_initialization(arena, importer->frame->block, target, imported);
    } else if (is_compiler_provided(constructor)) {
        block_append_initialization(arena, importer->frame->block, expr_clone(arena, target),
                                    expr_zero(arena, target->type));
        initialize_by_default(importer, target, type);
    } else {
        Stmt *block = importer->frame->block;
        while (target->type->kind == TYPE_ARRAY)
            target = enter_each_element(importer, target);
        append(importer, call_constructor(importer, constructor, call, target));
        importer->frame->block = block;
    }
}

// An empty base lies on another part's bytes, so only a constructor of its own may be given it.
void initialize_part(SourceImporter *importer, Expr *object, CXCursor field_or_base, CXCursor value) {
    CXType type = clang_getCursorType(field_or_base);
    Expr *part = select_field(importer, object, field_or_base);
    CXCursor constructor = clang_getCursorReferenced(as_construction(importer, value));
    if (field_or_base.kind != CXCursor_CXXBaseSpecifier || !is_empty_class(importer, type) ||
        (!clang_Cursor_isNull(constructor) && !is_compiler_provided(constructor)))
        initialize(importer, part, type, value);
    else if (!clang_Cursor_isNull(constructor))
        initialize_by_default(importer, part, type);
    else
        append(importer,
               expr_cast(importer->arena, type_scalar(TYPE_VOID), import_bound(importer, type, value)));
}

Expr *import_construction(SourceImporter *importer, CXCursor call) {
    Arena *arena = importer->arena;
    CXCursor constructor = clang_getCursorReferenced(call);
    CXType clang_type = clang_getCursorType(call);
    const Type *type = import_type(importer, clang_type);
    if (is_bytewise_copy(constructor)) {
        if (!is_copied_bytewise(importer, clang_type))
            decline(importer, call, "an implicit copy that calls a member's constructor");
        return mark_as_copy(
            importer, convert(importer, type, import_expr(importer, clang_Cursor_getArgument(call, 0))));
    }
    if (is_compiler_provided(constructor)) {
        check_zero_is_default(importer, clang_type);
        return expr_zero(arena, type);
    }
    Variable *temporary = new_temporary(importer, type);
    Expr *construction = call_constructor(importer, constructor, call, expr_variable(arena, temporary));
    if (construction->kind == EXPR_CALL && keeps_own_address(importer, construction->function))
        decline(importer, call, "a temporary whose constructor keeps its address"); // it may be moved
    return expr_binary(arena, OP_COMMA, construction, expr_variable(arena, temporary));
}
