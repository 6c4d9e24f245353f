// What the parts of the printer share.
#pragma once

#include "kernel/tree/builtins.h"
#include "kernel/tree/query.h"
#include "kernel/tree/type.h"
#include "opencl/print/aliasing.h"
#include "opencl/print/names.h"
#include "support/buffer.h"

typedef enum { PART_HELPERS, PART_CODE } Part;

typedef struct {
    Arena *arena;
    Names names;
    Aliasing aliasing;
    const Function *function; // the one being printed, or NULL
    unsigned
        common_needs; // of all kernels. Code with other needs is guarded, so that the rest builds without it
    Map builtins;     // those that are called
    bool alias_used[TYPE_POINTER];
    Map constants;
    Map parts; // the Part of each record, and the functions that are helpers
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
// Whether it is printed with more fields than it has.
bool record_has_padding(const Record *record);
void print_records(Printer *printer, Part part, Buffer *out);
// Appends a definition, so that a device skips it if it lacks what it needs.
void print_guarded(const Printer *printer, Buffer *out, unsigned needs, const char *text);

// ownership.c
Part part_of_record(Printer *printer, const Record *record);
// Ask it of a function's callees first.
bool is_helper_function(Printer *printer, const Function *function);

// folding.c
void print_folded(Buffer *out, const char *text);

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
// Asks for the helpers that the text names.
void want_helpers(Printer *printer, const char *text, const char *end);
void print_helpers(Printer *printer, const KernelTree *tree, Buffer *out);

// prelude.c
void print_heading(const KernelTree *tree, Buffer *out);
void print_prelude(Printer *printer, const KernelTree *tree, Buffer *out);
