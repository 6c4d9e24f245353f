// Statements, with their comments.
#include "opencl/print/printer.h"

#include <inttypes.h>
#include <string.h>

static void print_stmt(Printer *printer, Buffer *out, const Stmt *stmt, int depth);

static void indent(Buffer *out, int depth) {
    buffer_printf(out, "%*s", 4 * (depth > 0 ? depth : 0), "");
}

// A backslash would join the next line to the comment.
static void put_comment_line(Buffer *out, const char *line, size_t length) {
    while (length && strchr("\\ \t\r", line[length - 1]))
        length--;
    buffer_append(out, line, length);
}

void print_comment(Buffer *out, const char *comment, int depth) {
    while (comment && *comment) {
        comment += strspn(comment, " \t");
        size_t length = strcspn(comment, "\n");
        if (length)
            indent(out, depth);
        if (*comment == '*')
            buffer_putc(out, ' ');
        put_comment_line(out, comment, length);
        buffer_putc(out, '\n');
        comment += length + (comment[length] == '\n');
    }
}

static void end_line(Buffer *out, const Stmt *stmt) {
    if (stmt->trailing && !strchr(stmt->trailing, '\n')) {
        buffer_putc(out, ' ');
        put_comment_line(out, stmt->trailing, strlen(stmt->trailing));
    }
    buffer_putc(out, '\n');
}

const char *print_variable(Printer *printer, const Variable *variable) {
    Placement placement = {.qualifiers = (variable->is_const ? QUALIFIER_CONST : 0) |
                                         (variable->is_volatile ? QUALIFIER_VOLATILE : 0)};
    if (variable->storage == STORAGE_SHARED)
        placement = (Placement){SPACE_LOCAL, placement.qualifiers & QUALIFIER_VOLATILE};
    if (variable->storage == STORAGE_TABLE)
        placement.space = SPACE_CONSTANT;
    if (variable->type->kind == TYPE_POINTER)
        placement.qualifiers |= variable->type->qualifiers & QUALIFIER_RESTRICT;
    const char *text =
        print_declaration(printer, variable->type, name_of(&printer->names, variable), placement);
    if (variable->align <= type_align(variable->type))
        return text;
    return arena_printf(printer->arena, "%s __attribute__((aligned(%" PRIu64 ")))", text, variable->align);
}

// A declaration or an expression, with no semicolon.
static void print_clause(Printer *printer, Buffer *out, const Stmt *stmt) {
    if (stmt->kind == STMT_EXPR) {
        print_expr(printer, out, stmt->expr);
        return;
    }
    name_local(&printer->names, stmt->variable, stmt->variable->name);
    buffer_puts(out, print_variable(printer, stmt->variable));
    if (stmt->expr) {
        buffer_puts(out, " = ");
        print_initializer(printer, out, stmt->expr);
    }
}

static bool marks_a_place(const Stmt *stmt) {
    return stmt->kind == STMT_LABEL || stmt->kind == STMT_CASE;
}

void print_children(Printer *printer, Buffer *out, const Stmt *block, int depth) {
    size_t mark = printer->names.scope.count;
    for (size_t i = 0; i < block->children.count; i++) {
        const Stmt *child = block->children.items[i];
        if (i && child->follows_blank_line)
            buffer_putc(out, '\n');
        print_comment(out, child->comment, depth);
        print_stmt(printer, out, child, depth);
        // In C99 a label marks a statement, and a declaration is none.
        if (marks_a_place(child) &&
            (i + 1 == block->children.count || block->children.items[i + 1]->kind == STMT_DECLARE))
            buffer_putc(out, ';');
        end_line(out, child);
    }
    names_leave_scope(&printer->names, mark);
}

static void print_braces(Printer *printer, Buffer *out, const Stmt *block, int depth) {
    buffer_puts(out, "{\n");
    print_children(printer, out, block, depth + 1);
    indent(out, depth);
    buffer_putc(out, '}');
}

static void print_if(Printer *printer, Buffer *out, const Stmt *stmt, int depth) {
    buffer_printf(out, "%s (", stmt->mark ? stmt->mark : "if");
    print_condition(printer, out, stmt->expr);
    buffer_puts(out, ") ");
    print_braces(printer, out, stmt->body, depth);
    if (!stmt->otherwise || !stmt->otherwise->children.count)
        return;
    const Stmt *first = stmt->otherwise->children.items[0];
    buffer_puts(out, " else ");
    if (stmt->otherwise->children.count == 1 && first->kind == STMT_IF && !first->comment)
        print_if(printer, out, first, depth);
    else
        print_braces(printer, out, stmt->otherwise, depth);
}

static void print_loop_header(Printer *printer, Buffer *out, const Stmt *loop, const Stmt *clause) {
    bool is_while = !clause && !loop->step && loop->expr;
    buffer_puts(out, is_while ? "while (" : "for (");
    if (clause)
        print_clause(printer, out, clause);
    if (!is_while)
        buffer_puts(out, loop->expr ? "; " : ";");
    if (loop->expr)
        print_condition(printer, out, loop->expr);
    if (!is_while)
        buffer_puts(out, loop->step ? "; " : ";");
    if (loop->step)
        print_expr(printer, out, loop->step);
    buffer_puts(out, ") ");
}

static void print_loop(Printer *printer, Buffer *out, const Stmt *loop, int depth) {
    size_t mark = printer->names.scope.count;
    size_t clauses = loop->init ? loop->init->children.count : 0;
    bool has_own_scope = clauses > (loop->tests_last ? 0 : 1);
    if (has_own_scope) {
        buffer_puts(out, "{\n");
        indent(out, ++depth);
        FOR_EACH (clause, loop->init->children) {
            print_clause(printer, out, *clause);
            buffer_puts(out, ";\n");
            indent(out, depth);
        }
    }
    if (loop->mark) {
        buffer_printf(out, "%s\n", loop->mark);
        indent(out, depth);
    }
    if (loop->pragma) {
        if (loop->pragma_mark)
            buffer_printf(out, "%s(\"%s\")\n", loop->pragma_mark, loop->pragma);
        else
            buffer_printf(out, "#pragma %s\n", loop->pragma);
        indent(out, depth);
    }
    if (loop->tests_last)
        buffer_puts(out, "do ");
    else
        print_loop_header(printer, out, loop,
                          clauses && !has_own_scope ? loop->init->children.items[0] : NULL);
    print_braces(printer, out, loop->body, depth);
    if (loop->tests_last) {
        buffer_puts(out, " while (");
        if (loop->expr)
            print_condition(printer, out, loop->expr);
        buffer_puts(out, loop->expr ? ");" : "true);");
    }
    if (has_own_scope) {
        buffer_putc(out, '\n');
        indent(out, depth - 1);
        buffer_putc(out, '}');
    }
    names_leave_scope(&printer->names, mark);
}

static void print_case(Printer *printer, Buffer *out, const Stmt *stmt) {
    if (!stmt->expr) {
        buffer_puts(out, "default:");
        return;
    }
    Expr value = *stmt->expr;
    if (value.type->kind != TYPE_I32)
        value.name = NULL; // only an enumerator is a constant expression
    buffer_puts(out, "case ");
    print_expr(printer, out, &value);
    buffer_putc(out, ':');
}

static void print_stmt(Printer *printer, Buffer *out, const Stmt *stmt, int depth) {
    indent(out, depth - marks_a_place(stmt));
    switch (stmt->kind) {
    case STMT_BLOCK:
        print_braces(printer, out, stmt, depth);
        break;
    case STMT_DECLARE:
    case STMT_EXPR:
        print_clause(printer, out, stmt);
        buffer_putc(out, ';');
        break;
    case STMT_IF:
        print_if(printer, out, stmt, depth);
        break;
    case STMT_LOOP:
        print_loop(printer, out, stmt, depth);
        break;
    case STMT_SWITCH:
        buffer_puts(out, "switch (");
        print_expr(printer, out, stmt->expr);
        buffer_puts(out, ") ");
        print_braces(printer, out, stmt->body, depth);
        break;
    case STMT_CASE:
        print_case(printer, out, stmt);
        break;
    case STMT_BREAK:
        buffer_puts(out, "break;");
        break;
    case STMT_CONTINUE:
        buffer_puts(out, "continue;");
        break;
    case STMT_RETURN:
        buffer_puts(out, stmt->expr ? "return " : "return");
        if (stmt->expr)
            print_converted(printer, out, stmt->expr);
        buffer_putc(out, ';');
        break;
    case STMT_GOTO:
    case STMT_LABEL:
        buffer_printf(out,
                      stmt->kind == STMT_GOTO ? "goto %s;" : "%s:", name_of(&printer->names, stmt->label));
        break;
    }
}
