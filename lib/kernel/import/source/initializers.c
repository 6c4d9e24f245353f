// Gives objects their first values: by a constructor, by default, or from an expression.
#include "kernel/import/source/importer.h"
#include "kernel/tree/initialize.h"
#include "kernel/tree/walk.h"

static Expr *characters_of(SourceImporter *importer, const Type *array, const Expr *string) {
    Expr *aggregate = expr_zero(importer->arena, array);
    for (size_t i = 0; i < string->length; i++) {
        Expr *character = expr_integer(importer->arena, array->element, (uint64_t)string->text[i]);
        character->text = "'";
        VECTOR_PUSH(importer->arena, &aggregate->operands, character);
    }
    return aggregate;
}

Expr *import_initializer(SourceImporter *importer, CXType type, CXCursor value) {
    if (value.kind == CXCursor_InitListExpr)
        return import_list_as(importer, type, value);
    const Type *target = import_type(importer, type);
    if (needs_destruction(importer, type))
        note_elision(importer, value);
    Expr *imported = import_expr(importer, value);
    if (target->kind != TYPE_ARRAY)
        return convert(importer, target, imported);
    if (imported->kind == EXPR_STRING)
        return characters_of(importer, target, imported);
    if (imported->kind != EXPR_AGGREGATE)
        decline(importer, value, "an array initializer that is not a list");
    return imported;
}

static bool is_bytewise_copy(SourceImporter *importer, CXCursor constructor) {
    return is_compiler_provided(constructor) && copy_kind_of(constructor) != COPY_KINDS &&
           parts_copy_as_bytes(importer, class_of_member(importer, constructor), copy_kind_of(constructor));
}

static bool is_implicit_default(CXCursor constructor) {
    return is_compiler_provided(constructor) && copy_kind_of(constructor) == COPY_KINDS;
}

CXCursor skip_elidable_copy(SourceImporter *importer, CXCursor value) {
    if (value.kind != CXCursor_CallExpr || copy_kind_of(clang_getCursorReferenced(value)) > MOVE_CONSTRUCT)
        return value;
    CXCursor source = strip_wrappers(importer, clang_Cursor_getArgument(value, 0));
    bool is_new = source.kind == CXCursor_CXXFunctionalCastExpr || source.kind == CXCursor_LambdaExpr ||
                  (source.kind == CXCursor_CallExpr && call_makes_object(importer, source));
    return is_new && has_same_class(clang_getCursorType(source), clang_getCursorType(value)) ? source : value;
}

CXCursor as_construction(SourceImporter *importer, CXCursor value) {
    while (value.kind == CXCursor_UnexposedExpr || value.kind == CXCursor_CXXFunctionalCastExpr) {
        Cursors inner = expression_children(importer, value);
        if (inner.count != 1)
            break;
        value = inner.items[0];
    }
    CXCursor callee = clang_getCursorReferenced(value);
    if (value.kind != CXCursor_CallExpr || callee.kind != CXCursor_Constructor)
        return clang_getNullCursor();
    CXCursor source = skip_elidable_copy(importer, value);
    if (!clang_equalCursors(source, value))
        return as_construction(importer, source);
    return is_bytewise_copy(importer, callee) ? clang_getNullCursor() : value;
}

void append_expr(SourceImporter *importer, Expr *expr) {
    if (expr_has_effects(expr))
        block_append(importer->arena, importer->frame->block, stmt_expr(importer->arena, expr));
}

void append_store(SourceImporter *importer, Expr *target, Expr *value) {
    Expr *call = write_bit_field(importer, target, value);
    if (call)
        append_expr(importer, call);
    else
        block_append_initialization(importer->arena, importer->frame->block, target, value);
}

Variable *enter_loop(SourceImporter *importer, Expr *count) {
    Arena *arena = importer->arena;
    Variable *index = variable_new(arena, "element", count->type);
    Stmt *loop =
        stmt_loop(arena, expr_binary(arena, OP_LESS, expr_variable(arena, index), count), stmt_block(arena));
    loop->init = stmt_as_block(arena, stmt_declare(arena, index, expr_zero(arena, index->type)));
    loop->step = expr_unary(arena, OP_POST_INCREMENT, expr_variable(arena, index));
    block_append(arena, importer->frame->block, loop);
    importer->frame->block = loop->body;
    return index;
}

Expr *element_at(Arena *arena, Expr *array, Variable *index) {
    return expr_index(arena, expr_decay(arena, array), expr_variable(arena, index));
}

static Expr *enter_each_element(SourceImporter *importer, Expr *target) {
    while (target->type->kind == TYPE_ARRAY)
        target = element_at(importer->arena, target,
                            enter_loop(importer, expr_int(importer->arena, (int)target->type->count)));
    return target;
}

// Only a whole object makes its virtual bases, and knows where they are.
static void initialize_parts(SourceImporter *importer, Expr *target, Class *class, bool is_whole) {
    Arena *arena = importer->arena;
    Variable *outer_self = importer->frame->self;
    importer->frame->self = NULL; // a default member initializer's `this` is not the frame's
    for (size_t i = 0; is_whole && i < class->virtual_bases.count; i++)
        initialize_part_by_default(importer, expr_clone(arena, target), class->virtual_bases.items[i].part);
    FOR_EACH (base, class->bases)
        initialize_part_by_default(importer, expr_clone(arena, target), base->part);
    if (is_whole)
        set_class_numbers(importer, target, class);
    FOR_EACH (field, class->fields)
        initialize_part_by_default(importer, expr_clone(arena, target),
                                   (Part){*field, clang_getCursorType(*field)});
    importer->frame->self = outer_self;
}

static bool shares_bases(SourceImporter *importer, Part part) {
    return part.cursor.kind == CXCursor_CXXBaseSpecifier &&
           class_of(importer, part.type)->virtual_bases.count;
}

void initialize_part_by_default(SourceImporter *importer, Expr *object, Part part) {
    CXCursor value = field_initializer(importer, part.cursor);
    if (!clang_Cursor_isNull(value))
        initialize_part(importer, object, part, value);
    else if (shares_bases(importer, part))
        initialize_parts(importer, select_part(importer, object, part), class_of(importer, part.type), false);
    else if (part.cursor.kind == CXCursor_CXXBaseSpecifier
                 ? runs_code_by_default(importer, class_of(importer, part.type))
                 : needs_default_initialization(importer, part.type))
        initialize_by_default(importer, select_part(importer, object, part), part.type);
}

void initialize_by_default(SourceImporter *importer, Expr *target, CXType type) {
    if (!needs_default_initialization(importer, type))
        return;
    Stmt *block = importer->frame->block;
    size_t temporaries = importer->frame->temporaries.count;
    target = enter_each_element(importer, target);
    CXCursor constructor = find_default_constructor(importer, type);
    if (clang_Cursor_isNull(constructor))
        initialize_parts(importer, target, class_of(importer, type), true);
    else
        append_expr(importer, call_constructor(importer, constructor, clang_getNullCursor(), target));
    end_temporaries(importer, temporaries);
    importer->frame->block = block;
}

void initialize(SourceImporter *importer, Expr *target, CXType type, CXCursor value) {
    Arena *arena = importer->arena;
    CXCursor call = is_reference_type(type) ? clang_getNullCursor() : as_construction(importer, value);
    CXCursor constructor = clang_getCursorReferenced(call);
    if (clang_Cursor_isNull(call)) {
        // x() on a member has no text of its own.
        bool is_cleared =
            value.kind == CXCursor_UnexposedExpr && !cursor_children(arena, value).count &&
            (target->type->kind == TYPE_POINTER || !type_is_scalar(target->type) || is_function_type(type));
        append_store(importer, target,
                     is_cleared ? expr_zero(arena, target->type) : import_bound(importer, type, value));
    } else if (is_implicit_default(constructor)) {
        append_store(importer, expr_clone(arena, target), expr_zero(arena, target->type));
        initialize_by_default(importer, target, type);
    } else if (target->type->kind == TYPE_ARRAY) {
        initialize_by_default(importer, target, type);
    } else {
        append_expr(importer, call_constructor(importer, constructor, call, target));
    }
}

// An empty base lies on another part's bytes, so only a constructor of its own may be given it.
void initialize_part(SourceImporter *importer, Expr *object, Part part, CXCursor value) {
    size_t temporaries = importer->frame->temporaries.count;
    if (shares_bases(importer, part))
        decline(importer, value, "an initializer for a base class that has a virtual base");
    Expr *target = select_part(importer, object, part);
    CXCursor constructor = clang_getCursorReferenced(as_construction(importer, value));
    if (part.cursor.kind != CXCursor_CXXBaseSpecifier || !class_of(importer, part.type)->is_empty ||
        (!clang_Cursor_isNull(constructor) && !is_implicit_default(constructor)))
        initialize(importer, target, part.type, value);
    else if (!clang_Cursor_isNull(constructor))
        initialize_by_default(importer, target, part.type);
    else
        append_effects(importer, import_bound(importer, part.type, value));
    end_temporaries(importer, temporaries);
}

typedef struct {
    SourceImporter *importer;
    const Variable *object;
} Construction;

static bool hands_out_address(const Expr *expr, void *data) {
    const Construction *construction = data;
    const Expr *first = expr->kind == EXPR_CALL && expr->operands.count ? operand(expr, 0) : NULL;
    while (first && first->kind == EXPR_CAST)
        first = operand(first, 0);
    return first && first->kind == EXPR_ADDRESS &&
           expr_root_variable(operand(first, 0)) == construction->object &&
           keeps_own_address(construction->importer, expr->function);
}

Expr *constructed_value(SourceImporter *importer, Expr *construction, Variable *temporary) {
    if (expr_any(construction, hands_out_address, &(Construction){importer, temporary}))
        decline(importer, importer->place, "a temporary whose constructor keeps its address");
    Expr *call = make_value(importer, construction, temporary);
    return call ? call
                : expr_binary(importer->arena, OP_COMMA, construction,
                              expr_variable(importer->arena, temporary));
}

Expr *import_construction(SourceImporter *importer, CXCursor call) {
    Arena *arena = importer->arena;
    CXCursor constructor = clang_getCursorReferenced(call);
    CXType clang_type = clang_getCursorType(call);
    const Type *type = import_type(importer, clang_type);
    if (is_bytewise_copy(importer, constructor))
        return mark_as_copy(
            importer, convert(importer, type, import_expr(importer, clang_Cursor_getArgument(call, 0))));
    if (is_implicit_default(constructor) && !needs_default_initialization(importer, clang_type))
        return expr_zero(arena, type);
    Variable *temporary = new_temporary(importer, type);
    Stmt *outer = importer->frame->block, *steps = importer->frame->block = stmt_block(arena);
    initialize(importer, expr_variable(arena, temporary), clang_type, call);
    importer->frame->block = outer;
    return constructed_value(importer, block_as_expression(importer, steps, NULL), temporary);
}
