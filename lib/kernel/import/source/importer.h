// What the parts of the source importer share.
//
// libclang hides the kind of an implicit conversion and the value category of an expression. So conversions
// are worked out again from the types, and an expression is an lvalue when its tree has that shape.
#pragma once

#include "kernel/import/source/source.h"
#include "kernel/tree/build.h"
#include "kernel/tree/builtins.h"
#include "kernel/tree/query.h"

#include <setjmp.h>
#include <string.h>

// The function being imported.
typedef struct {
    Function *function;
    CXType result;
    Variable *self; // `this`, or a lambda's closure
    CXType closure; // invalid outside a lambda
    Map locals;     // by cursor identity
    Map labels;
    CXCursor body;
    Cursors returns;            // once one is of a local class
    Variables constants;        // the named ones whose addresses it takes
    Stmt *block;                // where the current statement and its temporaries go
    const char *last_commented; // statements from one macro share a place, and so its comments
} Frame;

// What declining must forget, because it may be half made.
typedef struct {
    Map *map;
    const void *key;
} Provisional;

struct SourceImporter {
    Arena *arena;
    Symbols *symbols;
    const DeviceEntities *entities;
    Map functions, records, fields, globals; // by cursor identity
    Map captures;                            // the type of each field of a closure
    Map copies;                              // expressions shaped like an lvalue that stand for its copy
    Map constants;                           // the declaration of each expression that names a constant
    Map imported, fates, effects; // of whole functions, and what addresses.c and order.c find of them
    Map leads;                    // the operand that a call evaluates first
    VECTOR(Provisional) provisional;
    Frame *frame;
    CXCursor place; // the innermost statement or declaration, for messages
    Declined declined;
    jmp_buf escape;
};

#define TEMPORARY "temporary"
#define CAPTURED_THIS "this"

// Unwinds to source_import_kernel. Never call it from inside a libclang visitor.
_Noreturn void decline(SourceImporter *importer, CXCursor where, const char *construct);
typedef Expr *ExprImporter(SourceImporter *importer, CXCursor cursor);
// Inside a function. NULL if it declines.
Expr *try_import(SourceImporter *importer, ExprImporter *import, CXCursor cursor);
void remember(SourceImporter *importer, Map *map, const void *key, const void *value);
Cursors expression_children(SourceImporter *importer, CXCursor cursor);
// Without parentheses and implicit conversions.
CXCursor strip_wrappers(SourceImporter *importer, CXCursor cursor);

// types.c
// A reference becomes a pointer.
const Type *import_type(SourceImporter *importer, CXType type);
const Type *import_cursor_type(SourceImporter *importer, CXCursor cursor);
// A name for it that holds no path.
const char *type_name(Arena *arena, CXType type);
bool is_reference_type(CXType type);
unsigned qualifiers_of(CXType type);
// Its bases' specifiers, and then its fields.
Cursors record_fields(SourceImporter *importer, CXType record);

// bases.c
Cursors class_bases(SourceImporter *importer, CXType type);
bool is_empty_class(SourceImporter *importer, CXType type);
void import_bases(SourceImporter *importer, Record *record, CXType type);
bool holds_as_base(const Type *derived, const Type *base);
Expr *select_base(SourceImporter *importer, Expr *object, const Type *base);

// lambdas.c
bool is_closure(Arena *arena, CXCursor declaration);
CXType capture_type(SourceImporter *importer, CXCursor field);
const char *capture_name(SourceImporter *importer, CXCursor field);
// What the frame's lambda holds under that name, or NULL.
Expr *import_captured(SourceImporter *importer, const char *name);
Expr *import_lambda(SourceImporter *importer, CXCursor cursor);

// classes.c
// The class's members as written: its own, or those of the template that it was instantiated from.
Cursors written_members(SourceImporter *importer, CXCursor declaration);
void check_class_is_plain(SourceImporter *importer, CXType record);
bool is_copied_bytewise(SourceImporter *importer, CXType type);
bool has_own_copy(SourceImporter *importer, CXType type);
bool has_constructors(SourceImporter *importer, CXType type);
bool is_compiler_provided(CXCursor method);
// Null when default construction runs no code of the class's own.
CXCursor find_default_constructor(SourceImporter *importer, CXType record);
CXCursor field_initializer(SourceImporter *importer, CXCursor field);
bool needs_default_initialization(SourceImporter *importer, CXType type);
CXType element_type_of(CXType type);

// values.c
Expr *convert(SourceImporter *importer, const Type *type, Expr *value);
Expr *convert_explicitly(SourceImporter *importer, const Type *type, Expr *value);
Expr *mark_as_copy(SourceImporter *importer, Expr *value);
bool is_copy(const SourceImporter *importer, const Expr *value);
Variable *new_temporary(SourceImporter *importer, const Type *type);
// The address of what a reference would bind to, which is a temporary for a value.
Expr *address_of(SourceImporter *importer, Expr *value);
Expr *as_lvalue(SourceImporter *importer, Expr *value);
// The value of an argument, result or initializer whose declared type is `type`.
Expr *import_bound(SourceImporter *importer, CXType type, CXCursor value);

// constants.c
// NULL when clang cannot fold it.
Expr *import_constant(SourceImporter *importer, CXCursor cursor);
Expr *import_literal(SourceImporter *importer, CXCursor cursor);
Expr *import_string(SourceImporter *importer, CXCursor cursor);

// expressions.c, casts.c, calls.c
Expr *import_expr(SourceImporter *importer, CXCursor cursor);
Expr *import_condition(SourceImporter *importer, CXCursor cursor);
Expr *import_this(SourceImporter *importer, CXCursor cursor);
Expr *import_object(SourceImporter *importer, CXCursor member_reference);
// Evaluates the object that stands before a static member, if that does anything.
Expr *after_object(SourceImporter *importer, CXCursor member_reference, Expr *value);
Expr *select_field(SourceImporter *importer, Expr *object, CXCursor field);
Expr *import_implicit_cast(SourceImporter *importer, CXCursor cursor);
Expr *import_explicit_cast(SourceImporter *importer, CXCursor cursor);
Expr *import_call(SourceImporter *importer, CXCursor cursor);
// `call` is null for a default construction that the source does not spell.
Expr *call_constructor(SourceImporter *importer, CXCursor constructor, CXCursor call, Expr *target);

// initializers.c
Expr *import_initializer_list(SourceImporter *importer, CXCursor cursor);
Expr *import_initializer(SourceImporter *importer, CXType type, CXCursor value);
// The constructor call that an initializer amounts to, or null.
CXCursor as_construction(SourceImporter *importer, CXCursor value);
Expr *import_construction(SourceImporter *importer, CXCursor call);
// Each appends statements to the frame's block.
void initialize(SourceImporter *importer, Expr *target, CXType type, CXCursor value);
void initialize_part(SourceImporter *importer, Expr *object, CXCursor field_or_base, CXCursor value);
void initialize_by_default(SourceImporter *importer, Expr *target, CXType type);
void initialize_field_by_default(SourceImporter *importer, Expr *object, CXCursor field);

// variables.c
Variable *import_symbol(SourceImporter *importer, CXCursor declaration, const Type *type);
Variable *declare_parameter(SourceImporter *importer, CXCursor declaration, CXType type);
void import_local(SourceImporter *importer, CXCursor declaration);
// A variable of the frame, or one that its lambda captured; otherwise NULL.
Expr *import_local_use(SourceImporter *importer, CXCursor declaration);
Expr *import_variable_use(SourceImporter *importer, CXCursor use, CXCursor declaration);
// The object behind an expression in `constants`.
Expr *constant_object(SourceImporter *importer, Expr *value);

// addresses.c
// By what the frame's function holds so far.
bool is_address_kept(SourceImporter *importer, const Variable *object);
bool keeps_own_address(SourceImporter *importer, Function *constructor);
// Gives the frame's function a copy of each constant whose address it keeps to itself. A pointer that may be
// to __constant or to other memory is slow.
void copy_borrowed_constants(SourceImporter *importer);

// order.c
static const size_t LEFT_FIRST = 0, RIGHT_FIRST = 1; // for `leads`
bool changes_anything(SourceImporter *importer, const Expr *expr);
void order_operands(SourceImporter *importer);

// statements.c, functions.c
void import_statements(SourceImporter *importer, CXCursor cursor, Stmt *block);
Function *import_function(SourceImporter *importer, CXCursor definition);
bool is_imported(const SourceImporter *importer, const Function *function);
bool takes_this(CXCursor function);
