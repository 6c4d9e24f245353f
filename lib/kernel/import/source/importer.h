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
    Variable *self; // `this`
    Map locals;     // by cursor identity
    Map labels;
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
    Map copies;                              // expressions shaped like an lvalue that stand for its copy
    VECTOR(Provisional) provisional;
    Frame *frame;
    CXCursor place; // the innermost statement or declaration, for messages
    Declined declined;
    jmp_buf escape;
};

// Unwinds to source_import_kernel. Never call it from inside a libclang visitor.
_Noreturn void decline(SourceImporter *importer, CXCursor where, const char *construct);
void remember(SourceImporter *importer, Map *map, const void *key, const void *value);
Cursors expression_children(SourceImporter *importer, CXCursor cursor);

// types.c
// A reference becomes a pointer.
const Type *import_type(SourceImporter *importer, CXType type);
const Type *import_cursor_type(SourceImporter *importer, CXCursor cursor);
bool is_reference_type(CXType type);
unsigned qualifiers_of(CXType type);
Cursors record_fields(SourceImporter *importer, CXType record);

// classes.c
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
Expr *import_object(SourceImporter *importer, CXCursor member_reference);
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
void initialize_by_default(SourceImporter *importer, Expr *target, CXType type);
void initialize_field_by_default(SourceImporter *importer, Expr *object, CXCursor field);

// variables.c
Variable *import_symbol(SourceImporter *importer, CXCursor declaration, const Type *type);
Variable *declare_parameter(SourceImporter *importer, CXCursor declaration, CXType type);
void import_local(SourceImporter *importer, CXCursor declaration);
Expr *import_variable_use(SourceImporter *importer, CXCursor use, CXCursor declaration);

// statements.c, functions.c
void import_statements(SourceImporter *importer, CXCursor cursor, Stmt *block);
Function *import_function(SourceImporter *importer, CXCursor definition);
bool takes_this(CXCursor function);
