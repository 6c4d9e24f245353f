// What the parts of the source importer share.
//
// libclang hides the kind of an implicit conversion and the value category of an expression. So conversions
// are worked out again from the types, and an expression is an lvalue when its tree has that shape.
#pragma once

#include "kernel/import/source/source.h"
#include "kernel/tree/build.h"
#include "kernel/tree/builtins.h"
#include "kernel/tree/query.h"
#include "rewrite/lexer.h"

#include <setjmp.h>
#include <string.h>

// A base's specifier or a field, with its type in the class at hand.
typedef struct {
    CXCursor cursor;
    CXType type;
} Part;

typedef VECTOR(Part) Parts;
typedef struct Class Class;

typedef struct {
    Part part;
    Class *class;
    uint64_t offset; // this and the field are set when the derived class's record is made
    Field *field;    // NULL if it is empty; bytes if later members lie in its padding
} Base;

typedef VECTOR(Base) Bases;

typedef enum { COPY_CONSTRUCT, MOVE_CONSTRUCT, COPY_ASSIGN, MOVE_ASSIGN, COPY_KINDS } CopyKind;

struct Class {
    CXType type;
    CXCursor declaration;
    Cursors members; // as written: its own, or those of the template that it was instantiated from
    Cursors methods; // its own; of an instance, those that are used
    Cursors fields;
    Bases bases;          // the direct ones that are not virtual
    Bases virtual_bases;  // all, direct or not; they lie after the fields of a whole object
    bool has_hidden_base; // one whose type cannot be told, and that may hold data or run code
    bool has_void_base;   // one whose type cannot be told, and that does neither
    bool is_dynamic, is_empty;
    Field *number; // where its virtual table's address would be, unless a base has that
    // Only their addresses matter: they are the keys of the functions that the importer writes for it.
    char copiers[COPY_KINDS], destroyer, any_destroyer, deleter, filler;
};

// An object that must be destroyed.
typedef struct {
    Expr *object;
    CXType type;
    Variable *exists; // for a temporary that is made under a condition
} Cleanup;

typedef VECTOR(Cleanup) Cleanups;

// The function being imported.
typedef struct Frame {
    struct Frame *outer;
    Function *function;
    CXType result;
    Variable *self; // `this`, or a lambda's closure
    CXType closure; // invalid outside a lambda
    Map locals;     // by cursor identity
    Map bindings;   // the Expr that each structured binding stands for, likewise
    Map labels;
    CXCursor body;
    Cursors returns;            // once one is of a local class
    Variables constants;        // the named ones whose addresses it takes
    Stmt *block;                // where the current statement and its temporaries go
    const char *last_commented; // statements from one macro share a place, and so its comments
    Cleanups scope, temporaries;
    Stmts prelude;                      // declarations for the top of the body
    size_t break_depth, continue_depth; // how much of the scope outlasts each jump
    unsigned conditions;                // the operators around the current operand that may skip it
    bool has_goto, destroys_locals;
    CXCursor definition;
    const Tokens *printed; // the definition as clang prints it, once it is needed
} Frame;

// A function whose body is written when all kernels have been read.
typedef struct {
    Function *function;
    CXCursor place;
    Class *owner;      // for a virtual call: the class of the pointer
    CXCursor method;   // and the method, or null for the destructor
    const Class *base; // or the virtual base that it finds
    CXType signature;  // for a call through a pointer
    const char *code;  // for a twin: its C++, from the parameters on
} Deferred;

// Another unit of a program with relocatable device code.
typedef struct {
    const UnitOptions *options;
    Unit *unit;      // NULL until it is needed
    Map definitions; // the cursor of each that other units can use, by its USR
    bool is_read, is_unusual;
} Peer;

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
    Map shared;                              // the first declaration of each, by linker name
    Map captures;                            // the type of each field of a closure
    Map copies;                              // expressions shaped like an lvalue that stand for its copy
    Map constants;                           // the declaration of each expression that names a constant
    Map imported, fates, effects; // of whole functions, and what addresses.c and order.c find of them
    Map leads;                    // the operand that a call evaluates first
    Map classes;                  // by cursor identity, and by Record
    Map instances;                // the Cursors of each class's instantiated members
    Map bit_fields, bit_reads;
    Map elided;   // the expressions whose objects initialize others, by their nodes
    Map numbered; // the functions that make or read a number for a class or a function
    Map targets;  // the function that each such number stands for
    Map deferred, twins;
    Map reentered, by_value;         // the functions that were called before they were whole; see borrowing.c
    VECTOR(Class *) dynamic_classes; // those that a virtual call may meet
    Cursors pointed_functions;       // those that a pointer may hold
    const Unit *unit;
    VECTOR(Peer) peers;
    Unit *twin_unit;
    Map carries;
    bool passes_carry;
    const Type *wide[2], *method_pointer;
    Map wide_functions;
    Function *initializer;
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
void note_instances(SourceImporter *importer, Cursors members);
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
bool is_function_type(CXType type); // or a pointer or reference to one
// Whatever their qualifiers.
bool has_same_class(CXType a, CXType b);

// classes.c
// Of the type or its elements; NULL unless that is a class.
Class *class_of(SourceImporter *importer, CXType type);
Class *class_of_record(const SourceImporter *importer, const Type *type);
Class *class_of_member(SourceImporter *importer, CXCursor member);
Cursors written_members(SourceImporter *importer, CXCursor declaration);
// Its virtual bases, its other bases, and then its fields.
Parts class_parts(SourceImporter *importer, const Class *class);
// The class's own version of one of its written members. It declines if there is none.
CXCursor instance_of_member(SourceImporter *importer, const Class *class, CXCursor member);
// Whether it or a base has a member whose name starts so.
bool class_declares(SourceImporter *importer, const Class *class, const char *name);
bool has_constructors(SourceImporter *importer, CXType type);
bool is_compiler_provided(CXCursor method);
// Null when default construction runs no code of the class's own.
CXCursor find_default_constructor(SourceImporter *importer, CXType record);
CXCursor field_initializer(SourceImporter *importer, CXCursor field);
// Whether that does more than set the numbers of its class, which those of a derived class replace.
bool runs_code_by_default(SourceImporter *importer, const Class *class);
bool needs_default_initialization(SourceImporter *importer, CXType type);
CXType element_type_of(CXType type);

// inherited.c
void find_bases(SourceImporter *importer, Class *class);

// bases.c
void lay_out_bases(SourceImporter *importer, Record *record, Class *class);
// After the fields.
void lay_out_virtual_bases(SourceImporter *importer, Record *record, Class *class);
// Whether it cannot be the base of another object.
bool is_whole_object(const Expr *object);
// Whether a class derived from it may have members in its padding.
bool lends_padding(SourceImporter *importer, const Class *class);
bool holds_as_base(const SourceImporter *importer, const Type *derived, const Type *base);
Expr *select_direct_base(SourceImporter *importer, Expr *object, const Base *base);
Expr *select_base(SourceImporter *importer, Expr *object, const Type *base);
// To a base or to a derived class; NULL if the classes are neither.
Expr *convert_class_pointer(SourceImporter *importer, const Type *type, Expr *pointer, bool may_be_null);
Expr *pointer_moved(Arena *arena, const Type *type, Expr *pointer, int64_t bytes);

// bits.c
// Adds the run of bit-fields that starts at that field, and returns the index after it.
size_t lay_out_bit_fields(SourceImporter *importer, Record *record, const Class *class, size_t first);
// The field whose bytes hold it.
Field *storage_of_field(const SourceImporter *importer, CXCursor field);
Expr *read_bit_field(SourceImporter *importer, Expr *owner, CXCursor cursor);
// Each takes what read_bit_field gave, and returns NULL for anything else.
Expr *write_bit_field(SourceImporter *importer, const Expr *read, Expr *value);
// An increment has no value.
Expr *update_bit_field(SourceImporter *importer, Expr *read, Operator op, Expr *value);

// copying.c
CopyKind copy_kind_of(CXCursor method);
// By the operation that the class has, and by the one that the compiler would write for it.
bool copies_as_bytes(SourceImporter *importer, CXType type, CopyKind kind);
bool parts_copy_as_bytes(SourceImporter *importer, const Class *class, CopyKind kind);
// A new object with the same value, which may be moved as bytes.
Expr *copy_of(SourceImporter *importer, CXType type, CopyKind kind, Expr *source);
// Each takes two addresses. The first calls the operation that the class has; the second, the compiler's.
Expr *copy_object(SourceImporter *importer, Class *class, CopyKind kind, Expr *target, Expr *source);
Expr *copy_parts(SourceImporter *importer, Class *class, CopyKind kind, Expr *target, Expr *source);

// lifetimes.c
bool needs_destruction(SourceImporter *importer, CXType type);
// A call that takes the address of an object of just that class.
Expr *destroy_object(SourceImporter *importer, Class *class, Expr *address);
void destroy_at_scope_end(SourceImporter *importer, Expr *object, CXType type);
void destroy_parts_at_scope_end(SourceImporter *importer, Expr *object, const Class *class);
// Appends the destruction of the scope's objects past the first `depth`, except one that is returned.
void unwind_scope(SourceImporter *importer, size_t depth, const Variable *returned);
void leave_scope(SourceImporter *importer, size_t depth);
// The expression's object initializes another, so it is no temporary.
void note_elision(SourceImporter *importer, CXCursor value);
bool is_elided(const SourceImporter *importer, CXCursor value);
// Gives the value a temporary that lasts to the end of the full expression, if it must be destroyed.
Expr *own_temporary(SourceImporter *importer, CXType type, Expr *value);
// The temporaries past `middle` were made before those from `first` to there.
void reorder_temporaries(SourceImporter *importer, size_t first, size_t middle);
// A variable that is a reference, or an aggregate of such, keeps their temporaries to the end of the scope.
void extend_lifetimes(SourceImporter *importer, CXType type, const Expr *value);
// Each destroys the temporaries past the first `depth`: in statements, or after taking the value.
void end_temporaries(SourceImporter *importer, size_t depth);
Expr *import_full_expression(SourceImporter *importer, ExprImporter *import, CXCursor cursor);

// virtuals.c
// Writes in each of the object's dynamic parts which class it belongs to.
void set_class_numbers(SourceImporter *importer, Expr *object, Class *class);
Function *virtual_dispatcher(SourceImporter *importer, CXCursor method);
// It takes an object's address, and returns that of this virtual base.
Function *virtual_base_finder(SourceImporter *importer, Class *class, const Base *base);
bool has_virtual_destructor(const Class *class);
// It takes an object's address, and returns that of the whole object that it destroyed.
Function *virtual_destroyer(SourceImporter *importer, Class *class);
void note_dynamic_class(SourceImporter *importer, Class *class);
void write_virtual_dispatcher(SourceImporter *importer, const Deferred *deferred);

// pointers.c
Expr *import_function_address(SourceImporter *importer, CXCursor function);
Expr *import_indirect_call(SourceImporter *importer, CXCursor call, CXCursor pointer);
// For a function's type, or a pointer to a method.
Function *pointer_dispatcher(SourceImporter *importer, CXType type);
void note_pointed_functions(SourceImporter *importer, CXCursor variable);
void write_pointer_dispatcher(SourceImporter *importer, const Deferred *deferred);

// deferred.c
Deferred *defer_function(SourceImporter *importer, Function *function);
// The frame's function handles numbers that stand for addresses, which the IR importer would not understand.
void note_numbering(SourceImporter *importer);
// Appends to a dispatcher: if the number is this one, it returns the value.
void add_dispatch_case(SourceImporter *importer, Expr *held, Expr *number, Expr *value);
// The frame's parameters from the first given on, as arguments.
void pass_parameters_on(SourceImporter *importer, size_t first, Exprs *arguments);

// allocation.c
Expr *import_new(SourceImporter *importer, CXCursor cursor);
Expr *import_delete(SourceImporter *importer, CXCursor cursor);

// assembly.c
Expr *import_assembly(SourceImporter *importer, CXCursor cursor);

// carry.c
Variable *carry_of(SourceImporter *importer, const Function *function);
void place_carries(SourceImporter *importer, Functions functions);

// twins.c
// Of a scalar or void. Any pointer is one to char.
const char *twin_type_spelling(const Type *type);
// The parameters and the body are C++.
Expr *call_twin(SourceImporter *importer, const char *name, const Type *result, const char *parameters,
                const char *body, Exprs arguments);
// The name is without `__builtin_`. NULL if it is not known.
Expr *call_compiler_builtin(SourceImporter *importer, const char *name, const Type *result, Exprs arguments);
void write_twins(SourceImporter *importer, Deferred *const *twins, size_t count);

// wide.c
const Type *wide_type(SourceImporter *importer, bool is_signed);
bool is_wide(const SourceImporter *importer, const Type *type);
// In each, an operand or the result has 128 bits. An increment has no value.
Expr *convert_wide(SourceImporter *importer, const Type *type, Expr *value);
Expr *wide_unary(SourceImporter *importer, Operator op, Expr *value);
Expr *wide_binary(SourceImporter *importer, Operator op, Expr *left, Expr *right);
Expr *wide_update(SourceImporter *importer, Operator op, Expr *target, Expr *value);

// members.c
bool is_member_pointer(CXType type);
const Type *import_member_pointer_type(SourceImporter *importer, CXType type);
// It declines a place or a conversion in which a pointer to a member would have to be null or be adjusted.
void check_no_member_pointer(SourceImporter *importer, CXType type);
Expr *import_member_address(SourceImporter *importer, const Type *type, CXCursor name);
// `access` is a `.*` or a `->*`.
bool is_member_access(CXCursor access);
Expr *import_member_access(SourceImporter *importer, CXCursor access);
Expr *import_member_call(SourceImporter *importer, CXCursor call, CXCursor access);

// peers.c
// In this unit or a peer; null if there is none.
CXCursor find_definition(SourceImporter *importer, CXCursor declaration);
// NULL for a cursor of the unit itself.
const Peer *peer_of(const SourceImporter *importer, CXCursor cursor);
// The same bytes as another unit's version of the class. What is no class stays as it is.
Expr *convert_across_units(SourceImporter *importer, const Type *type, Expr *value);

// statics.c
// Has the unit's initializer give a static local its first value.
void initialize_static(SourceImporter *importer, Variable *symbol, CXCursor definition);

// bindings.c, ranges.c
bool is_decomposition(Arena *arena, CXCursor declaration);
void bind_names(SourceImporter *importer, CXCursor decomposition);
// The head of a range-based for. What the loop needs beforehand goes to the frame's block.
Stmt *import_range(SourceImporter *importer, CXCursor variable, CXCursor range);

// embedded.c
// What the block does, as one expression that ends in `value`, which may be NULL.
Expr *block_as_expression(SourceImporter *importer, const Stmt *block, Expr *value);
Expr *import_statement_expression(SourceImporter *importer, CXCursor cursor);

// lambdas.c
bool is_closure(Arena *arena, CXCursor declaration);
CXType capture_type(SourceImporter *importer, CXCursor field);
const char *capture_name(SourceImporter *importer, CXCursor field);
// What the frame's lambda holds under that name, or NULL.
Expr *import_captured(SourceImporter *importer, const char *name);
Expr *import_lambda(SourceImporter *importer, CXCursor cursor);

// values.c
Expr *convert(SourceImporter *importer, const Type *type, Expr *value);
Expr *convert_explicitly(SourceImporter *importer, const Type *type, Expr *value);
Expr *mark_as_copy(SourceImporter *importer, Expr *value);
bool is_copy(const SourceImporter *importer, const Expr *value);
Variable *new_temporary(SourceImporter *importer, const Type *type);
// Appends its assignment to a temporary, and returns that.
Expr *keep_value(SourceImporter *importer, Expr *value, Stmt *block);
// The address of what a reference would bind to, which is a temporary for a value.
Expr *address_of(SourceImporter *importer, Expr *value);
// The target of a store.
Expr *as_target(SourceImporter *importer, Expr *value);
Expr *as_lvalue(SourceImporter *importer, Expr *value);
// The value of an argument, result or initializer whose declared type is `type`.
Expr *import_bound(SourceImporter *importer, CXType type, CXCursor value);

// constants.c
// NULL when clang cannot fold it.
Expr *import_constant(SourceImporter *importer, CXCursor cursor);
Expr *import_literal(SourceImporter *importer, CXCursor cursor);
Expr *import_string(SourceImporter *importer, CXCursor cursor);
// The bytes of a string literal as clang prints it.
Expr *string_from_literal(Arena *arena, const char *text);

// expressions.c, casts.c, calls.c
Expr *import_expr(SourceImporter *importer, CXCursor cursor);
Expr *import_condition(SourceImporter *importer, CXCursor cursor);
Expr *import_this(SourceImporter *importer, CXCursor cursor);
Expr *import_object(SourceImporter *importer, CXCursor member_reference);
// Evaluates the object that stands before a static member, if that does anything.
Expr *after_object(SourceImporter *importer, CXCursor member_reference, Expr *value);
Expr *select_field(SourceImporter *importer, Expr *object, CXCursor field);
Expr *select_part(SourceImporter *importer, Expr *object, Part part);
Expr *import_implicit_cast(SourceImporter *importer, CXCursor cursor);
Expr *import_explicit_cast(SourceImporter *importer, CXCursor cursor);
Expr *import_call(SourceImporter *importer, CXCursor cursor);
// Whether the call gives a new object, and not a reference.
bool call_makes_object(SourceImporter *importer, CXCursor call);
// `skipped` is 1 for a member operator, whose object libclang counts as an argument. A null callee has no
// default arguments.
void import_arguments(SourceImporter *importer, CXCursor call, CXCursor callee, CXType signature,
                      unsigned skipped, Exprs *arguments);
Expr *import_argument(SourceImporter *importer, CXType type, CXCursor value);
Expr *call_dispatcher(SourceImporter *importer, Function *dispatcher, CXType result, Exprs arguments);
Expr *call_function(SourceImporter *importer, CXCursor callee, Exprs arguments);
// `call` is null for a default construction that the source does not spell.
Expr *call_constructor(SourceImporter *importer, CXCursor constructor, CXCursor call, Expr *target);

// lists.c
Expr *import_list_as(SourceImporter *importer, CXType type, CXCursor cursor);
// A std::initializer_list of an array's values.
Expr *make_initializer_list(SourceImporter *importer, const Type *type, Expr *array);
Expr *import_initializer_list(SourceImporter *importer, CXCursor cursor);

// initializers.c
Expr *import_initializer(SourceImporter *importer, CXType type, CXCursor value);
// The constructor call that an initializer amounts to, or null.
CXCursor as_construction(SourceImporter *importer, CXCursor value);
Expr *import_construction(SourceImporter *importer, CXCursor call);
// `(construction, temporary)`, whose value may be moved as bytes.
Expr *constructed_value(SourceImporter *importer, Expr *construction, Variable *temporary);
// Before C++17, the source of a copy that compilers leave out; otherwise the value itself.
CXCursor skip_elidable_copy(SourceImporter *importer, CXCursor value);
// Each appends statements to the frame's block.
void append_expr(SourceImporter *importer, Expr *expr);
void append_store(SourceImporter *importer, Expr *target, Expr *value);
// Opens a loop over so many elements, in which the frame then stands, and returns its counter.
Variable *enter_loop(SourceImporter *importer, Expr *count);
Expr *element_at(Arena *arena, Expr *array, Variable *index);
void initialize(SourceImporter *importer, Expr *target, CXType type, CXCursor value);
void initialize_part(SourceImporter *importer, Expr *object, Part part, CXCursor value);
void initialize_by_default(SourceImporter *importer, Expr *target, CXType type);
void initialize_part_by_default(SourceImporter *importer, Expr *object, Part part);

// constructors.c
// `parts` are the constructor's children.
void import_member_initializers(SourceImporter *importer, CXCursor constructor, Cursors parts);

// variables.c
Variable *import_symbol(SourceImporter *importer, CXCursor declaration, const Type *type);
// An object that runs code when it is copied or destroyed is passed by its address, as its caller made it.
bool is_passed_by_address(SourceImporter *importer, CXType type);
const Type *import_parameter_type(SourceImporter *importer, CXType type);
bool is_variable(CXCursor declaration);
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

// borrowing.c
void take_small_objects_by_value(SourceImporter *importer);
// The arguments are as the source's signature has them.
Expr *call_with_values(SourceImporter *importer, Function *function, Exprs arguments);
// A call that gives the object which the construction would leave in the temporary, or NULL.
Expr *make_value(SourceImporter *importer, const Expr *construction, const Variable *temporary);

// order.c
static const size_t LEFT_FIRST = 0, RIGHT_FIRST = 1; // for `leads`
bool changes_anything(SourceImporter *importer, const Expr *expr);
// Whether the frame's function writes more than its own variables, and what its parameters point to if so
// told.
bool writes_elsewhere(SourceImporter *importer, bool but_through_parameters);
void order_operands(SourceImporter *importer);

// statements.c, functions.c
void import_statement(SourceImporter *importer, CXCursor cursor);
// They make a scope.
void import_statements(SourceImporter *importer, CXCursor cursor, Stmt *block);
void append_effects(SourceImporter *importer, Expr *expr);
Function *import_function(SourceImporter *importer, CXCursor definition);
// For a function that the importer writes: until it is closed, statements go to its body. A key is optional.
void open_function(SourceImporter *importer, Function *function, const void *key);
Function *close_function(SourceImporter *importer);
// "Class verb", with a first parameter `self`.
Function *new_class_function(SourceImporter *importer, const Class *class, const char *verb,
                             const Type *result);
Expr *self_object(SourceImporter *importer);
bool is_imported(const SourceImporter *importer, const Function *function);
bool takes_this(CXCursor function);
