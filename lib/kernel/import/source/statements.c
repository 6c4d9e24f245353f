// Statements, with their comments.
#include "kernel/import/source/importer.h"
#include "kernel/import/source/spelling.h"
#include "kernel/tree/walk.h"

static void append(SourceImporter *importer, Stmt *stmt) {
    stmt->location = cursor_location(importer->arena, importer->place);
    block_append(importer->arena, importer->frame->block, stmt);
}

void import_statements(SourceImporter *importer, CXCursor cursor, Stmt *block) {
    Stmt *outer = importer->frame->block;
    size_t depth = importer->frame->scope.count;
    importer->frame->block = block;
    if (cursor.kind == CXCursor_CompoundStmt) {
        Cursors children = cursor_children(importer->arena, cursor);
        FOR_EACH (child, children)
            import_statement(importer, *child);
    } else
        import_statement(importer, cursor);
    leave_scope(importer, depth);
    importer->frame->block = outer;
}

static Stmt *import_block(SourceImporter *importer, CXCursor cursor) {
    Stmt *block = stmt_block(importer->arena);
    import_statements(importer, cursor, block);
    return block;
}

// Drops what is computed only for a value that nothing uses, such as memcpy's result or assert's (void)0.
static void add_effects(Arena *arena, Stmt *block, Expr *expr, Location location) {
    if (!expr_has_effects(expr))
        return;
    bool is_sequence = expr->kind == EXPR_BINARY && expr->op == OP_COMMA;
    if (is_sequence || expr->kind == EXPR_CAST ||
        (expr->kind == EXPR_DEREFERENCE && !(expr_qualifiers(expr) & QUALIFIER_VOLATILE))) {
        FOR_EACH (part, expr->operands)
            add_effects(arena, block, *part, location);
        return;
    }
    Stmt *stmt = stmt_expr(arena, expr);
    if (expr->kind == EXPR_CONDITIONAL) {
        bool is_inverted = !expr_has_effects(operand(expr, 1));
        Expr *condition = is_inverted ? expr_unary(arena, OP_NOT, operand(expr, 0)) : operand(expr, 0);
        stmt = stmt_if(arena, condition, stmt_block(arena), is_inverted ? NULL : stmt_block(arena));
        add_effects(arena, stmt->body, operand(expr, is_inverted ? 2 : 1), location);
        if (!is_inverted)
            add_effects(arena, stmt->otherwise, operand(expr, 2), location);
    }
    stmt->location = location;
    block_append(arena, block, stmt);
}

void append_effects(SourceImporter *importer, Expr *expr) {
    add_effects(importer->arena, importer->frame->block, expr,
                cursor_location(importer->arena, importer->place));
}

static void import_expression_statement(SourceImporter *importer, CXCursor cursor) {
    size_t temporaries = importer->frame->temporaries.count;
    append_effects(importer, import_expr(importer, cursor));
    end_temporaries(importer, temporaries);
}

static void import_declarations(SourceImporter *importer, CXCursor cursor) {
    Cursors declarations = cursor_children(importer->arena, cursor);
    FOR_EACH (declaration, declarations)
        if (is_variable(*declaration))
            import_local(importer, *declaration);
}

static Expr *import_test(SourceImporter *importer, CXCursor cursor) {
    return import_full_expression(importer, import_condition, cursor);
}

// The body of a loop or a switch, whose jumps leave the scopes inside it.
static void import_jumpable(SourceImporter *importer, CXCursor cursor, Stmt *block, size_t depth,
                            bool is_loop) {
    Frame *frame = importer->frame;
    size_t break_depth = frame->break_depth, continue_depth = frame->continue_depth;
    frame->break_depth = depth;
    frame->continue_depth = is_loop ? depth : continue_depth;
    import_statements(importer, cursor, block);
    frame->break_depth = break_depth;
    frame->continue_depth = continue_depth;
}

static Stmt *import_loop_body(SourceImporter *importer, CXCursor cursor) {
    Stmt *block = stmt_block(importer->arena);
    import_jumpable(importer, cursor, block, importer->frame->scope.count, true);
    return block;
}

// Imports what an `if` or `switch` has before its condition, and returns the children from the condition on.
static Cursors import_preamble(SourceImporter *importer, CXCursor cursor) {
    Cursors parts = cursor_children(importer->arena, cursor);
    Clauses clauses = spelling_clauses(cursor);
    if (!clauses.count)
        decline(importer, cursor, "a statement whose parentheses come from another macro");
    bool has_variable = parts.items[0].kind == CXCursor_VarDecl;
    size_t skipped = has_variable;
    if (clauses.count > 1 && clauses.is_written[0]) {
        if (cursor.kind == CXCursor_SwitchStmt)
            decline(importer, cursor, "a switch with an initializer");
        import_statement(importer, parts.items[skipped++]);
    }
    if (has_variable)
        import_local(importer, parts.items[0]);
    if (parts.count < skipped + 2)
        decline(importer, cursor, "a statement of an unusual shape");
    return (Cursors){parts.items + skipped, parts.count - skipped, 0};
}

static enum CXChildVisitResult stop_at_label(CXCursor cursor, CXCursor parent, CXClientData data) {
    (void)parent;
    (void)data;
    bool is_label = cursor.kind == CXCursor_LabelStmt || cursor.kind == CXCursor_CaseStmt ||
                    cursor.kind == CXCursor_DefaultStmt;
    return is_label ? CXChildVisit_Break : CXChildVisit_Recurse;
}

static void import_if(SourceImporter *importer, CXCursor cursor) {
    Cursors parts = import_preamble(importer, cursor);
    Expr *condition = import_test(importer, parts.items[0]);
    // A template's arguments often decide it, and the branch not taken need not be translatable.
    Expr *known = expr_has_effects(condition) ? NULL : import_constant(importer, parts.items[0]);
    if (known && !clang_visitChildren(cursor, stop_at_label, NULL)) {
        size_t taken = known->integer ? 1 : 2;
        if (taken < parts.count)
            import_statements(importer, parts.items[taken], importer->frame->block);
        return;
    }
    Stmt *body = import_block(importer, parts.items[1]);
    append(importer, stmt_if(importer->arena, condition, body,
                             parts.count > 2 ? import_block(importer, parts.items[2]) : NULL));
}

static void import_switch(SourceImporter *importer, CXCursor cursor) {
    Cursors parts = import_preamble(importer, cursor);
    Stmt *stmt = stmt_new(importer->arena, STMT_SWITCH);
    stmt->expr = import_full_expression(importer, import_expr, parts.items[0]);
    if (!type_is_scalar(stmt->expr->type))
        decline(importer, cursor, "a switch on a 128-bit integer");
    stmt->body = stmt_block(importer->arena);
    import_jumpable(importer, parts.items[1], stmt->body, importer->frame->scope.count, false);
    append(importer, stmt);
}

static void import_case(SourceImporter *importer, CXCursor cursor) {
    Cursors parts = cursor_children(importer->arena, cursor);
    Stmt *stmt = stmt_new(importer->arena, STMT_CASE);
    if (parts.count != (cursor.kind == CXCursor_CaseStmt ? 2U : 1U))
        decline(importer, cursor, "a range of cases");
    if (cursor.kind == CXCursor_CaseStmt)
        stmt->expr = import_literal(importer, parts.items[0]);
    append(importer, stmt);
    import_statement(importer, parts.items[parts.count - 1]);
}

// What C cannot have in a loop's head, or must be destroyed after the loop, goes before it.
static void place_loop_start(SourceImporter *importer, Stmt *loop, Stmt *start, size_t depth) {
    if (importer->frame->scope.count == depth && !stmt_holds(start, STMT_LOOP) &&
        !stmt_holds(start, STMT_IF)) {
        loop->init = start;
        return;
    }
    FOR_EACH (stmt, start->children)
        block_append(importer->arena, importer->frame->block, *stmt);
}

static void import_for(SourceImporter *importer, CXCursor cursor) {
    Cursors parts = cursor_children(importer->arena, cursor);
    Clauses clauses = spelling_clauses(cursor); // libclang leaves out the clauses that are empty
    const bool *has = clauses.is_written;
    if (clauses.count != 3 || parts.count != 1U + has[0] + has[1] + has[2] ||
        cursor_has_child(cursor, CXCursor_VarDecl))
        decline(importer, cursor, "a for whose clauses cannot be told apart");
    const CXCursor *part = parts.items;
    Stmt *loop = stmt_new(importer->arena, STMT_LOOP);
    if (has[0]) {
        size_t depth = importer->frame->scope.count;
        Stmt *outer = importer->frame->block, *start = importer->frame->block = stmt_block(importer->arena);
        import_statement(importer, *part++);
        importer->frame->block = outer;
        place_loop_start(importer, loop, start, depth);
    }
    if (has[1])
        loop->expr = import_test(importer, *part++);
    if (has[2])
        loop->step = import_full_expression(importer, import_expr, *part++);
    loop->body = import_loop_body(importer, *part);
    append(importer, loop);
}

static bool is_constant_false(const Expr *condition) {
    while (condition->kind == EXPR_CAST)
        condition = operand(condition, 0);
    return condition->kind == EXPR_INTEGER && condition->integer == 0;
}

static void import_while(SourceImporter *importer, CXCursor cursor) {
    Cursors parts = cursor_children(importer->arena, cursor);
    if (parts.count != 2)
        decline(importer, cursor, "a while that declares a variable");
    bool tests_last = cursor.kind == CXCursor_DoStmt;
    Expr *condition = import_test(importer, parts.items[tests_last]);
    Stmt *loop = stmt_loop(importer->arena, condition, import_loop_body(importer, parts.items[!tests_last]));
    loop->tests_last = tests_last;
    bool is_macro_wrapper = tests_last && is_constant_false(condition) &&
                            !stmt_holds(loop->body, STMT_BREAK) && !stmt_holds(loop->body, STMT_CONTINUE);
    append(importer, is_macro_wrapper ? loop->body : loop);
}

static void import_range_for(SourceImporter *importer, CXCursor cursor) {
    Frame *frame = importer->frame;
    Cursors parts = cursor_children(importer->arena, cursor);
    if (parts.count != 3 || !is_variable(parts.items[0]) || spelling_clauses(cursor).count != 1)
        decline(importer, cursor, "a range-based for with an initializer");
    size_t depth = frame->scope.count, temporaries = frame->temporaries.count;
    Stmt *outer = frame->block, *start = frame->block = stmt_block(importer->arena);
    Stmt *loop = import_range(importer, parts.items[0], parts.items[1]);
    if (frame->temporaries.count > temporaries)
        decline(importer, cursor, "a range-based for over part of a temporary with a destructor");
    frame->block = outer;
    place_loop_start(importer, loop, start, depth);

    depth = frame->scope.count;
    frame->block = loop->body;
    import_local(importer, parts.items[0]);
    import_jumpable(importer, parts.items[2], loop->body, depth, true);
    leave_scope(importer, depth);
    frame->block = outer;
    append(importer, loop);
}

// The local variable that a return statement gives to a copy or move constructor, or NULL.
static Variable *returned_local(SourceImporter *importer, CXCursor statement) {
    Cursors values = expression_children(importer, statement);
    CXCursor call = values.count ? values.items[0] : clang_getNullCursor();
    while (call.kind == CXCursor_UnexposedExpr && expression_children(importer, call).count == 1)
        call = expression_children(importer, call).items[0];
    if (call.kind != CXCursor_CallExpr || clang_getCursorReferenced(call).kind != CXCursor_Constructor ||
        !is_passed_by_address(importer, clang_getCursorType(call)) ||
        clang_Cursor_getNumArguments(call) != 1 ||
        !clang_equalRanges(clang_getCursorExtent(call),
                           clang_getCursorExtent(clang_Cursor_getArgument(call, 0))))
        return NULL;
    CXCursor source = strip_wrappers(importer, clang_Cursor_getArgument(call, 0));
    CXCursor declaration = clang_getCursorReferenced(source);
    Variable *local = map_get_pointer(&importer->frame->locals, cursor_identity(declaration));
    bool is_whole = source.kind == CXCursor_DeclRefExpr && declaration.kind == CXCursor_VarDecl && local &&
                    type_equal(local->type, importer->frame->function->result);
    return is_whole ? local : NULL;
}

static enum CXChildVisitResult collect_return(CXCursor cursor, CXCursor parent, CXClientData data) {
    (void)parent;
    SourceImporter *importer = data;
    if (cursor.kind == CXCursor_ReturnStmt)
        VECTOR_PUSH(importer->arena, &importer->frame->returns, cursor);
    return clang_isExpression(cursor.kind) ? CXChildVisit_Continue : CXChildVisit_Recurse;
}

// Where every return names one variable, compilers make it in the result's place and run no constructor.
static Expr *elide_copy(SourceImporter *importer, CXCursor statement) {
    Variable *local = returned_local(importer, statement);
    Frame *frame = importer->frame;
    if (local && !frame->returns.count)
        clang_visitChildren(frame->body, collect_return, importer);
    FOR_EACH (other, frame->returns)
        local = local && returned_local(importer, *other) == local ? local : NULL;
    if (local && is_address_kept(importer, local))
        decline(importer, statement, "a result that may point into itself");
    return local ? expr_variable(importer->arena, local) : NULL;
}

static void import_return(SourceImporter *importer, CXCursor cursor) {
    Arena *arena = importer->arena;
    Frame *frame = importer->frame;
    Cursors values = expression_children(importer, cursor);
    size_t temporaries = frame->temporaries.count;
    Expr *value = NULL, *local = NULL;
    if (values.count && frame->function->result->kind == TYPE_VOID)
        import_expression_statement(importer, values.items[0]);
    else if (values.count && !(value = local = elide_copy(importer, cursor)))
        value = import_bound(importer, frame->result, values.items[0]);
    if (value && !local && expr_is_computed(value) &&
        (frame->scope.count || frame->temporaries.count > temporaries)) {
        Variable *result = variable_new(arena, "result", value->type);
        append(importer, stmt_declare(arena, result, value));
        value = expr_variable(arena, result);
    }
    end_temporaries(importer, temporaries);
    unwind_scope(importer, 0, local ? local->variable : NULL);
    append(importer, stmt_return(arena, value));
}

static Label *label_named(SourceImporter *importer, CXCursor cursor) {
    const char *name = cursor_name(importer->arena, cursor);
    Label *label = map_get(&importer->frame->labels, name);
    if (!label) {
        label = label_new(importer->arena, name);
        map_put(importer->arena, &importer->frame->labels, name, label);
    }
    return label;
}

static void import_label(SourceImporter *importer, CXCursor cursor) {
    append(importer, stmt_label(importer->arena, label_named(importer, cursor)));
    import_statement(importer, cursor_children(importer->arena, cursor).items[0]);
}

static void import_goto(SourceImporter *importer, CXCursor cursor) {
    importer->frame->has_goto = true;
    append(importer, stmt_goto(importer->arena,
                               label_named(importer, cursor_children(importer->arena, cursor).items[0])));
}

// A statement with attributes: a loop hint, or [[fallthrough]].
static void import_attributed(SourceImporter *importer, CXCursor cursor) {
    Cursors parts = cursor_children(importer->arena, cursor);
    if (parts.count != 1)
        decline(importer, cursor, "a statement that libclang does not show");
    import_statement(importer, parts.items[0]);
    Stmts siblings = importer->frame->block->children;
    if (siblings.count && siblings.items[siblings.count - 1]->kind == STMT_LOOP)
        siblings.items[siblings.count - 1]->pragma = spelling_unroll_pragma(importer->arena, cursor);
}

static void import_compound(SourceImporter *importer, CXCursor cursor) {
    append(importer, import_block(importer, cursor));
}

static void import_loop_exit(SourceImporter *importer, CXCursor cursor) {
    unwind_scope(importer,
                 cursor.kind == CXCursor_BreakStmt ? importer->frame->break_depth
                                                   : importer->frame->continue_depth,
                 NULL);
    append(importer,
           stmt_new(importer->arena, cursor.kind == CXCursor_BreakStmt ? STMT_BREAK : STMT_CONTINUE));
}

typedef void StatementImporter(SourceImporter *importer, CXCursor cursor);

static const struct {
    enum CXCursorKind kind;
    StatementImporter *import;
} importers[] = {
    {CXCursor_DeclStmt, import_declarations}, {CXCursor_IfStmt, import_if},
    {CXCursor_ForStmt, import_for},           {CXCursor_WhileStmt, import_while},
    {CXCursor_DoStmt, import_while},          {CXCursor_CXXForRangeStmt, import_range_for},
    {CXCursor_SwitchStmt, import_switch},     {CXCursor_CaseStmt, import_case},
    {CXCursor_DefaultStmt, import_case},      {CXCursor_ReturnStmt, import_return},
    {CXCursor_BreakStmt, import_loop_exit},   {CXCursor_ContinueStmt, import_loop_exit},
    {CXCursor_LabelStmt, import_label},       {CXCursor_GotoStmt, import_goto},
    {CXCursor_CompoundStmt, import_compound}, {CXCursor_UnexposedStmt, import_attributed},
};

static StatementImporter *importer_for(CXCursor cursor) {
    for (size_t i = 0; i < COUNT_OF(importers); i++)
        if (importers[i].kind == cursor.kind)
            return importers[i].import;
    return import_expression_statement; // which declines what is not an expression either
}

void import_statement(SourceImporter *importer, CXCursor cursor) {
    if (cursor.kind == CXCursor_NullStmt)
        return;
    Frame *frame = importer->frame;
    CXCursor outer_place = importer->place;
    if (!cursor_is_in_system_header(cursor))
        importer->place = cursor;
    bool owns_comments =
        cursor.kind != CXCursor_UnexposedStmt && spelling_use(cursor) != frame->last_commented;
    frame->last_commented = spelling_use(cursor);

    Stmts *siblings = &frame->block->children;
    size_t first = siblings->count;
    size_t depth = frame->scope.count;
    importer_for(cursor)(importer, cursor);
    if (cursor.kind == CXCursor_IfStmt || cursor.kind == CXCursor_SwitchStmt ||
        cursor.kind == CXCursor_ForStmt || cursor.kind == CXCursor_CXXForRangeStmt) // what its head declares
        leave_scope(importer, depth);
    importer->place = outer_place;
    if (!owns_comments || siblings->count == first)
        return;
    Stmt *head = siblings->items[first];
    Stmt *tail = siblings->items[siblings->count - 1];
    if (!head->comment)
        head->comment = spelling_comment_above(importer->arena, cursor, &head->follows_blank_line);
    if (!tail->body && tail->kind != STMT_BLOCK)
        tail->trailing = spelling_comment_after(importer->arena, cursor);
}
