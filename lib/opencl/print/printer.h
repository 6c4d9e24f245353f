// What the parts of the printer share.
#pragma once

#include "kernel/tree/builtins.h"
#include "kernel/tree/query.h"
#include "kernel/tree/type.h"
#include "opencl/print/aliasing.h"
#include "opencl/print/names.h"
#include "support/buffer.h"

typedef struct {
    Arena *arena;
    Names names;
    Aliasing aliasing;
    const Function *function; // the one being printed, or NULL
    bool guards_doubles;      // some kernels need doubles, and the others must build without them
    Map builtins;             // those that are called
    bool alias_used[TYPE_POINTER];
    Map constants;
    VECTOR(const Record *) records;
    Buffer constants_text, tables_text;
} Printer;

// Where an object lives, and how it is qualified.
typedef struct {
    Space space;
    unsigned qualifiers;
} Placement;

// types.c
const char *print_declaration(Printer *printer, const Type *type, const char *name, Placement placement);
const char *print_type(Printer *printer, const Type *type);
void declare_records_of(Printer *printer, const Type *type);
bool record_has_natural_layout(const Record *record);
void print_records(Printer *printer, Buffer *out);
// Appends a definition, so that a device with no doubles skips it where that is needed.
void print_guarded(const Printer *printer, Buffer *out, bool needs_doubles, const char *text);

// literals.c
const char *print_number(Arena *arena, const Expr *number);

// expressions.c
void print_expr(Printer *printer, Buffer *out, const Expr *expr);
void print_condition(Printer *printer, Buffer *out, const Expr *expr);
// The right side of an assignment or a return.
void print_converted(Printer *printer, Buffer *out, const Expr *expr);
void print_initializer(Printer *printer, Buffer *out, const Expr *expr);
// Defines the constant or table that the node names, if it does.
void declare_globals_of(Printer *printer, const Expr *expr);

// statements.c
void print_children(Printer *printer, Buffer *out, const Stmt *block, int depth);
void print_comment(Buffer *out, const char *comment, int depth);
const char *print_variable(Printer *printer, const Variable *variable);

// helpers.c
void print_helpers(Printer *printer, const KernelTree *tree, Buffer *out);

// prelude.c
void print_prelude(Printer *printer, const KernelTree *tree, Buffer *out);
