// Destructors run where C++ runs them: a variable's on each way out of its scope, and a temporary's at the
// end of its full expression.
#include "kernel/import/source/importer.h"
#include "kernel/tree/walk.h"
#include "support/text.h"

static bool does_nothing(SourceImporter *importer, CXCursor destructor) {
    if (is_compiler_provided(destructor) || !cursor_has_child(destructor, CXCursor_CUDADeviceAttr))
        return true; // one that only the host has cannot run in valid device code
    Cursors parts = cursor_children(importer->arena, clang_getCursorDefinition(destructor));
    if (!parts.count)
        return false;
    CXCursor body = parts.items[parts.count - 1];
    return body.kind == CXCursor_CompoundStmt && !cursor_children(importer->arena, body).count;
}

static CXCursor own_destructor(SourceImporter *importer, const Class *class) {
    FOR_EACH (member, class->members)
        if (member->kind == CXCursor_Destructor && !does_nothing(importer, *member))
            return *member;
    return clang_getNullCursor();
}

static Parts destroyed_parts(SourceImporter *importer, const Class *class) {
    return class->declaration.kind == CXCursor_UnionDecl ? (Parts){0} : class_parts(importer, class);
}

bool needs_destruction(SourceImporter *importer, CXType type) {
    const Class *class = class_of(importer, type);
    if (!class || clang_isPODType(class->type))
        return false;
    Parts parts = destroyed_parts(importer, class);
    FOR_EACH (part, parts)
        if (needs_destruction(importer, part->type))
            return true;
    return !clang_Cursor_isNull(own_destructor(importer, class));
}

void destroy_at_scope_end(SourceImporter *importer, Expr *object, CXType type) {
    if (!is_reference_type(type) && needs_destruction(importer, type))
        VECTOR_PUSH(importer->arena, &importer->frame->scope, (Cleanup){.object = object, .type = type});
}

void destroy_parts_at_scope_end(SourceImporter *importer, Expr *object, const Class *class) {
    Parts parts = destroyed_parts(importer, class);
    FOR_EACH (part, parts)
        if (needs_destruction(importer, part->type))
            destroy_at_scope_end(importer, select_part(importer, expr_clone(importer->arena, object), *part),
                                 part->type);
}

Expr *destroy_object(SourceImporter *importer, Class *class, Expr *address) {
    Arena *arena = importer->arena;
    CXCursor own = own_destructor(importer, class);
    if (!clang_Cursor_isNull(own))
        return call_function(importer, instance_of_member(importer, class, own), EXPRS(arena, address));
    Function *function = map_get_pointer(&importer->functions, &class->destroyer);
    if (!function) {
        open_function(importer, new_class_function(importer, class, "destroy", type_scalar(TYPE_VOID)),
                      &class->destroyer);
        destroy_parts_at_scope_end(importer, self_object(importer), class);
        leave_scope(importer, 0);
        function = close_function(importer);
    }
    return expr_call(arena, function,
                     EXPRS(arena, expr_convert(arena, function->parameters.items[0]->type, address)));
}

static void append_destruction(SourceImporter *importer, Cleanup cleanup) {
    Arena *arena = importer->arena;
    Stmt *block = importer->frame->block;
    Expr *object = expr_clone(arena, cleanup.object);
    if (cleanup.exists) {
        Stmt *test = stmt_if(arena, expr_variable(arena, cleanup.exists),
                             stmt_assign(arena, cleanup.exists, expr_bool(arena, false)), NULL);
        block_append(arena, block, test);
        importer->frame->block = test->body;
    }
    while (object->type->kind == TYPE_ARRAY) {
        int count = (int)object->type->count;
        Expr *done = expr_variable(arena, enter_loop(importer, expr_int(arena, count)));
        object = expr_index(arena, expr_decay(arena, object),
                            expr_binary(arena, OP_SUBTRACT, expr_int(arena, count - 1), done));
    }
    append_expr(importer,
                destroy_object(importer, class_of(importer, cleanup.type), expr_address(arena, object)));
    importer->frame->block = block;
}

void unwind_scope(SourceImporter *importer, size_t depth, const Variable *returned) {
    for (size_t i = importer->frame->scope.count; i > depth; i--) {
        Cleanup cleanup = importer->frame->scope.items[i - 1];
        if (!returned || cleanup.object->variable != returned)
            append_destruction(importer, cleanup);
    }
}

void leave_scope(SourceImporter *importer, size_t depth) {
    Stmts statements = importer->frame->block->children;
    if (!statements.count || !stmt_is_jump(statements.items[statements.count - 1]))
        unwind_scope(importer, depth, NULL);
    importer->frame->scope.count = depth;
}

static const void *node_of(CXCursor expression) {
    return expression.data[1];
}

void note_elision(SourceImporter *importer, CXCursor value) {
    map_put_pointer(importer->arena, &importer->elided, node_of(value), importer);
    Cursors operands = expression_children(importer, value);
    switch (value.kind) {
    case CXCursor_CallExpr:
        if (node_of(skip_elidable_copy(importer, value)) != node_of(value))
            note_elision(importer, skip_elidable_copy(importer, value));
        return;
    case CXCursor_ConditionalOperator:
        note_elision(importer, operands.items[1]);
        break;
    case CXCursor_BinaryOperator:
        if (clang_getCursorBinaryOperatorKind(value) != CXBinaryOperator_Comma)
            return;
        break;
    case CXCursor_UnexposedExpr:
    case CXCursor_ParenExpr:
    case CXCursor_CStyleCastExpr:
    case CXCursor_CXXStaticCastExpr:
    case CXCursor_CXXFunctionalCastExpr:
    case CXCursor_CompoundLiteralExpr:
        break;
    default:
        return;
    }
    if (operands.count &&
        has_same_class(clang_getCursorType(operands.items[operands.count - 1]), clang_getCursorType(value)))
        note_elision(importer, operands.items[operands.count - 1]);
}

bool is_elided(const SourceImporter *importer, CXCursor value) {
    return map_get_pointer(&importer->elided, node_of(value));
}

// The temporary in `(construct(&temporary), temporary)`.
static Variable *made_in_place(const SourceImporter *importer, const Expr *value) {
    bool is_sequence = value->kind == EXPR_BINARY && value->op == OP_COMMA && !is_copy(importer, value);
    Variable *variable = is_sequence ? operand(value, 1)->variable : NULL;
    return variable && text_equal(variable->name, TEMPORARY) ? variable : NULL;
}

Expr *own_temporary(SourceImporter *importer, CXType type, Expr *value) {
    Arena *arena = importer->arena;
    if (!needs_destruction(importer, type))
        return value;
    if (value->type->kind == TYPE_ARRAY)
        decline(importer, importer->place, "a temporary array");
    Variable *temporary = made_in_place(importer, value);
    Expr *making = temporary ? operand(value, 0) : NULL;
    if (!temporary) {
        temporary = new_temporary(importer, value->type);
        making = expr_assign(arena, expr_variable(arena, temporary), value);
    }
    Cleanup cleanup = {.object = expr_variable(arena, temporary), .type = type};
    if (importer->frame->conditions) {
        cleanup.exists = variable_new(arena, "exists", type_scalar(TYPE_BOOL));
        VECTOR_PUSH(arena, &importer->frame->prelude,
                    stmt_declare(arena, cleanup.exists, expr_bool(arena, false)));
        making =
            expr_binary(arena, OP_COMMA, making,
                        expr_assign(arena, expr_variable(arena, cleanup.exists), expr_bool(arena, true)));
    }
    VECTOR_PUSH(arena, &importer->frame->temporaries, cleanup);
    return expr_binary(arena, OP_COMMA, making, expr_variable(arena, temporary));
}

static void move_to_end(Cleanups *list, size_t index) {
    Cleanup moved = list->items[index];
    memmove(list->items + index, list->items + index + 1, (list->count - index - 1) * sizeof moved);
    list->items[list->count - 1] = moved;
}

void reorder_temporaries(SourceImporter *importer, size_t first, size_t middle) {
    for (size_t i = first; i < middle; i++)
        move_to_end(&importer->frame->temporaries, first);
}

static void extend_lifetime(SourceImporter *importer, const Expr *address) {
    Frame *frame = importer->frame;
    switch (address->kind) {
    case EXPR_CONDITIONAL:
        extend_lifetime(importer, operand(address, 1));
        extend_lifetime(importer, operand(address, 2));
        break;
    case EXPR_BINARY:
        if (address->op == OP_COMMA)
            extend_lifetime(importer, operand(address, 1));
        break;
    case EXPR_ADDRESS:
    case EXPR_CAST:
    case EXPR_DECAY:
    case EXPR_DEREFERENCE:
    case EXPR_INDEX:
    case EXPR_MEMBER: // but not what a member points to
        if (address->kind != EXPR_MEMBER || address->type->kind != TYPE_POINTER)
            extend_lifetime(importer, operand(address, 0));
        break;
    default:
        for (size_t i = 0; address->variable && i < frame->temporaries.count; i++) {
            if (frame->temporaries.items[i].object->variable != address->variable)
                continue;
            VECTOR_PUSH(importer->arena, &frame->scope, frame->temporaries.items[i]);
            move_to_end(&frame->temporaries, i);
            frame->temporaries.count--;
        }
    }
}

void extend_lifetimes(SourceImporter *importer, CXType type, const Expr *value) {
    const Class *class = class_of(importer, type);
    if (is_reference_type(type))
        extend_lifetime(importer, value);
    if (!class || value->kind != EXPR_AGGREGATE || !importer->frame->temporaries.count)
        return;
    Parts parts = class_parts(importer, class);
    for (size_t i = 0; i < value->operands.count; i++)
        extend_lifetimes(importer, value->type->kind == TYPE_ARRAY ? type : parts.items[i].type,
                         operand(value, i));
}

void end_temporaries(SourceImporter *importer, size_t depth) {
    Cleanups *temporaries = &importer->frame->temporaries;
    while (temporaries->count > depth)
        append_destruction(importer, temporaries->items[--temporaries->count]);
}

Expr *import_full_expression(SourceImporter *importer, ExprImporter *import, CXCursor cursor) {
    Arena *arena = importer->arena;
    Frame *frame = importer->frame;
    size_t depth = frame->temporaries.count;
    Expr *value = import(importer, cursor);
    if (frame->temporaries.count == depth)
        return value;
    Variable *kept = value->type->kind != TYPE_VOID && value->type->kind != TYPE_ARRAY
                         ? new_temporary(importer, value->type)
                         : NULL;
    Stmt *outer = frame->block, *steps = frame->block = stmt_block(arena);
    append_expr(importer, kept ? expr_assign(arena, expr_variable(arena, kept), value) : value);
    end_temporaries(importer, depth);
    frame->block = outer;
    return block_as_expression(importer, steps, kept ? expr_variable(arena, kept) : NULL);
}
