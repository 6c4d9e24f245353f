// Functions, and the order of the file.
#include "opencl/print/print.h"

#include "kernel/tree/walk.h"
#include "opencl/print/printer.h"

#include <string.h>

#define NO_FUSING "#pragma OPENCL FP_CONTRACT OFF\n"

enum { WIDEST_SIGNATURE = 90 };

static void prepare_expr(Expr *expr, void *data) {
    Printer *printer = data;
    declare_globals_of(printer, expr);
    if (expr->kind != EXPR_BUILTIN)
        return;
    map_put(printer->arena, &printer->builtins, expr->text, expr);
    map_put(printer->arena, &printer->names.called, expr->text, expr);
}

static void prepare_declaration(Stmt *stmt, void *printer) {
    if (stmt->kind == STMT_DECLARE)
        declare_records_of(printer, stmt->variable->type);
}

static void name_label(Stmt *stmt, void *data) {
    Printer *printer = data;
    if (stmt->kind == STMT_LABEL)
        name_local(&printer->names, stmt->label, stmt->label->name);
}

// What the function uses of the file's scope is named first, so that no local takes such a name.
static void enter_function(Printer *printer, const Function *function) {
    printer->function = function;
    printer->names.called = (Map){0};
    if (function->attribute)
        want_helpers(printer, function->attribute, strchr(function->attribute, 0));
    declare_records_of(printer, function->result);
    FOR_EACH (parameter, function->parameters)
        declare_records_of(printer, (*parameter)->type);
    walk_exprs(function->body, prepare_expr, printer);
    walk_stmts(function->body, prepare_declaration, printer);
    FOR_EACH (parameter, function->parameters)
        name_local(&printer->names, *parameter, (*parameter)->name);
    walk_stmts(function->body, name_label, printer);
}

static bool takes_offset(const Function *function, const Variable *parameter) {
    return function->is_kernel && parameter->type->kind == TYPE_POINTER &&
           parameter->type->space == SPACE_GLOBAL;
}

static void print_parameters(Printer *printer, Buffer *out, const Function *function) {
    Strings parts = {0};
    size_t width = 0;
    FOR_EACH (parameter, function->parameters) {
        Variable plain = **parameter;
        plain.align = 0;
        name_alias(&printer->names, &plain, name_of(&printer->names, *parameter));
        const char *text = print_variable(printer, &plain);
        if (takes_offset(function, *parameter))
            text =
                arena_printf(printer->arena, "%s CU_OFFSET(%s)", text, name_of(&printer->names, *parameter));
        VECTOR_PUSH(printer->arena, &parts, text);
        width += strlen(text) + 2;
    }
    bool is_long =
        width > WIDEST_SIGNATURE - strlen(function->name) || strlen(function->name) > WIDEST_SIGNATURE;
    buffer_puts(out, parts.count ? "(" : "(void");
    FOR_EACH (part, parts)
        buffer_printf(out, "%s%s%s", part == parts.items ? "" : ",",
                      is_long               ? "\n    "
                      : part == parts.items ? ""
                                            : " ",
                      *part);
    buffer_putc(out, ')');
}

static void print_body(Printer *printer, Buffer *out, const Function *function) {
    buffer_puts(out, function->never_fuses ? " {\n" NO_FUSING : " {\n");
    size_t start = out->length;
    FOR_EACH (parameter, function->parameters) {
        if (!takes_offset(function, *parameter))
            continue;
        if (out->length - start > WIDEST_SIGNATURE) {
            buffer_putc(out, '\n');
            start = out->length;
        }
        buffer_printf(out, "%sCU_REBASE(%s);", out->length == start ? "    " : " ",
                      name_of(&printer->names, *parameter));
    }
    if (out->length > start)
        buffer_putc(out, '\n');
    print_children(printer, out, function->body, 1);
    buffer_puts(out, "}\n");
}

// The optimizer moves a kernel's __local variable into a static function that is given no other, and there
// PoCL 3.1 crashes on it.
static const char *linkage_of(const Function *function) {
    if (function->is_kernel)
        return "__kernel ";
    FOR_EACH (parameter, function->parameters)
        if ((*parameter)->type->kind == TYPE_POINTER && (*parameter)->type->space == SPACE_LOCAL)
            return "";
    return "static ";
}

// Passes clone functions freely. Clones that came out the same are printed once.
static void print_function(Printer *printer, Buffer *out, Map *printed, const Function *function) {
    Arena *arena = printer->arena;
    Buffer parameters = {0};
    Buffer body = {0};
    enter_function(printer, function);
    print_parameters(printer, &parameters, function);
    print_body(printer, &body, function);
    names_leave_scope(&printer->names, 0);

    const char *key = arena_printf(arena, "%s %s%s%s", print_type(printer, function->result), function->name,
                                   buffer_text(&parameters), buffer_text(&body));
    const char *twin = function->is_kernel ? NULL : map_get(printed, key);
    if (twin) {
        name_alias(&printer->names, function, twin);
    } else {
        const char *name = name_of(&printer->names, function);
        name = name ? name : name_global(&printer->names, function, function->name);
        map_put(arena, printed, key, name);
        const char *declarator = arena_printf(arena, "%s%s", name, buffer_text(&parameters));
        Buffer text = {0};
        print_comment(&text, function->comment, 0);
        if (function->attribute)
            buffer_printf(&text, "%s%c", function->attribute, function->is_kernel ? '\n' : ' ');
        buffer_printf(&text, "%s%s%s", linkage_of(function),
                      function->never_inline ? "__attribute__((noinline)) " : "",
                      print_declaration(printer, function->result, declarator, (Placement){0}));
        print_folded(&text, buffer_text(&body));
        buffer_putc(out, '\n');
        print_guarded(printer, out, function->needs, buffer_finish(&text, arena));
    }
    buffer_free(&parameters);
    buffer_free(&body);
    printer->function = NULL;
}

static void append_section(Buffer *out, Buffer *section) {
    buffer_puts(out, buffer_text(section));
    buffer_free(section);
}

// With the constants and tables that no earlier part has defined.
static void print_functions(Printer *printer, Functions functions, Map *printed, Buffer *out) {
    Buffer code = {0};
    FOR_EACH (function, functions)
        print_function(printer, &code, printed, *function);
    if (printer->constants_text.length)
        buffer_putc(out, '\n');
    append_section(out, &printer->constants_text);
    append_section(out, &printer->tables_text);
    append_section(out, &code);
}

OpenclText opencl_print(const KernelTree *tree, Strings *entries) {
    Arena *arena = tree->arena;
    Functions functions = tree_functions(tree);
    Printer printer = {.arena = arena,
                       .names = {.arena = arena},
                       .aliasing = aliasing_find(arena, functions),
                       .common_needs = ~0U};
    FOR_EACH (kernel, tree->kernels) {
        VECTOR_PUSH(arena, entries, name_global(&printer.names, *kernel, (*kernel)->name));
        printer.common_needs &= (*kernel)->needs;
    }
    Functions parts[2] = {0};
    FOR_EACH (function, functions)
        VECTOR_PUSH(arena, &parts[is_helper_function(&printer, *function) ? PART_HELPERS : PART_CODE],
                    *function);
    Buffer bodies[2] = {0};
    Buffer records[2] = {0};
    Map printed = {0};
    for (Part part = PART_HELPERS; part <= PART_CODE; part++)
        print_functions(&printer, parts[part], &printed, &bodies[part]);
    for (Part part = PART_HELPERS; part <= PART_CODE; part++)
        print_records(&printer, part, &records[part]);

    Buffer heading = {0};
    Buffer out[2] = {0};
    print_heading(tree, &heading);
    print_prelude(&printer, tree, &out[PART_HELPERS]);
    for (Part part = PART_HELPERS; part <= PART_CODE; part++) {
        if (tree->never_fuses)
            buffer_puts(&out[part], "\n// As -fmad=false asks.\n" NO_FUSING);
        append_section(&out[part], &records[part]);
        append_section(&out[part], &bodies[part]);
    }
    return (OpenclText){buffer_finish(&heading, arena), buffer_finish(&out[PART_HELPERS], arena),
                        buffer_finish(&out[PART_CODE], arena)};
}
