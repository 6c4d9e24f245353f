// The kernel tree: device code as typed C, which both importers make and every pass and the printer read.
// Conversions are explicit, references are pointers, and records carry their byte layout.
// Everything lives in the tree's arena. No expression or statement node appears in two places.
#pragma once

#include "support/diagnostics.h"

#include <stdint.h>

typedef struct Type Type;
typedef struct Expr Expr;
typedef struct Stmt Stmt;
typedef struct Function Function;

// Importers leave every pointer in SPACE_UNKNOWN. A generic pointer is printed as a ulong that holds its
// space in the top two bits, so a global address is the same number in either form.
typedef enum { SPACE_UNKNOWN, SPACE_GLOBAL, SPACE_LOCAL, SPACE_PRIVATE, SPACE_CONSTANT, SPACE_GENERIC } Space;

typedef enum {
    TYPE_VOID,
    TYPE_BOOL,
    TYPE_I8,
    TYPE_U8,
    TYPE_I16,
    TYPE_U16,
    TYPE_I32,
    TYPE_U32,
    TYPE_I64,
    TYPE_U64,
    TYPE_F32,
    TYPE_F64,
    TYPE_HALF, // only as what a built-in's pointer points to
    TYPE_POINTER,
    TYPE_ARRAY,
    TYPE_RECORD,
} TypeKind;

enum {
    QUALIFIER_CONST = 1,
    QUALIFIER_VOLATILE = 2,
    QUALIFIER_RESTRICT = 4,
    QUALIFIER_SCRATCH = 8 // the runtime may give global memory in place of local
};

typedef struct {
    const char *name;
    const Type *type;
    uint64_t offset;
    uint64_t align; // in a frame; 0 for the type's own
    bool is_volatile;
    bool is_base; // it stands for a base class
} Field;

typedef struct {
    const char *name;
    const char *comment;
    VECTOR(Field *) fields; // by rising offset; the printer pads the gaps
    uint64_t size, align;
    bool is_union;
    bool is_frame; // a function's variables, which the device may lay out as it likes
    bool is_users; // the user's files declare it
} Record;

// Immutable. Compare with type_equal.
struct Type {
    TypeKind kind;
    const Type *element;     // pointer, array
    uint64_t count;          // array; 0 when unknown
    const char *count_macro; // array: what is printed in place of the count
    Record *record;
    Space space;         // pointer: where the element lives
    unsigned qualifiers; // pointer: const and volatile are the element's, restrict its own
};

typedef enum {
    STORAGE_AUTOMATIC,      // a parameter, or a local that a STMT_DECLARE brings into scope
    STORAGE_SYMBOL,         // __device__, __constant__, __managed__, or a static local
    STORAGE_TABLE,          // read-only, with a constant initializer that holds no address
    STORAGE_SHARED,         // __shared__
    STORAGE_DYNAMIC_SHARED, // extern __shared__: all of them name the same bytes
    STORAGE_RUNTIME,        // a pointer that the runtime passes to the kernel
} Storage;

// Variables that are not automatic need no declaration: the passes find them by use.
typedef struct {
    const char *name; // any text: a later pass makes names legal and distinct
    const Type *type;
    Storage storage;
    Location location;
    uint64_t align; // 0 for the type's own
    bool is_const, is_volatile;
    bool is_dynamic_shared_base; // the parameter that every extern __shared__ array is a view of
    Expr *initializer;           // STORAGE_TABLE; or the bytes of a symbol that was one, as a string
    unsigned symbol_index;       // STORAGE_SYMBOL: its place in KernelTree.symbols
} Variable;

typedef enum {
    OP_ADD,      // also pointer + integer, in elements, with the pointer on the left
    OP_SUBTRACT, // also pointer - integer, and pointer - pointer
    OP_MULTIPLY,
    OP_DIVIDE,
    OP_REMAINDER, // integers only
    OP_SHIFT_LEFT,
    OP_SHIFT_RIGHT,
    OP_BIT_AND,
    OP_BIT_OR,
    OP_BIT_XOR,
    OP_EQUAL,
    OP_NOT_EQUAL,
    OP_LESS,
    OP_LESS_EQUAL,
    OP_GREATER,
    OP_GREATER_EQUAL,
    OP_AND,
    OP_OR,
    OP_COMMA,
    OP_NEGATE,
    OP_NOT,
    OP_COMPLEMENT,
    OP_PRE_INCREMENT,
    OP_PRE_DECREMENT,
    OP_POST_INCREMENT,
    OP_POST_DECREMENT,
} Operator;

typedef enum {
    EXPR_INTEGER,     // integer, extended to 64 bits as its type says; of a pointer type, 0 is null
    EXPR_FLOAT,       // real
    EXPR_STRING,      // text and length (without the NUL); an array of char, and an lvalue
    EXPR_VARIABLE,    // variable
    EXPR_UNARY,       // op, [operand]
    EXPR_BINARY,      // op, [left, right]. As in C, arithmetic is never narrower than int
    EXPR_ASSIGN,      // [target, value], of one type, never an array
    EXPR_UPDATE,      // op, [target, value]: C's compound assignment
    EXPR_CONDITIONAL, // [condition, then, else]
    EXPR_CAST,        // [operand]: C's conversion between scalars, or to void
    EXPR_DECAY,       // [array lvalue]: a pointer to its first element
    EXPR_ADDRESS,     // [lvalue]
    EXPR_DEREFERENCE, // [pointer]
    EXPR_INDEX,       // [pointer, integer]
    EXPR_MEMBER,      // field, [record]
    EXPR_CALL,        // function, [arguments]
    EXPR_BUILTIN,     // text names it, and builtin is its row of ops.def; [arguments]
    EXPR_AGGREGATE,   // [values] of the first fields or elements; the rest is zero. An array only initializes
} ExprKind;

typedef enum {
    BUILTIN_OTHER,
#define OP(id, ...) BUILTIN_##id,
#include "kernel/tree/ops.def"
#undef OP
    BUILTIN_COUNT
} Builtin;

typedef VECTOR(Expr *) Exprs;

struct Expr {
    ExprKind kind;
    Operator op;
    Builtin builtin;
    const Type *type;
    Location location; // set on calls and built-ins, where known
    Exprs operands;
    uint64_t integer;
    double real;
    const char *text; // on a number: how the source spelled it, or NULL
    size_t length;
    const char *name; // on a number: the constant or macro that it came from, or NULL
    Variable *variable;
    Field *field;
    Function *function;
    bool is_implicit;    // a cast that need not be printed where C would make it by itself
    uint8_t verified_in; // the last of the tree's verifications that reached it
};

typedef struct {
    const char *name;
} Label;

typedef enum {
    STMT_BLOCK,   // children
    STMT_DECLARE, // variable, and expr or NULL
    STMT_EXPR,    // expr
    STMT_IF,      // expr, body, and otherwise or NULL
    STMT_LOOP,    // C's for: init, expr and step may each be NULL; body. With tests_last, C's do-while
    STMT_SWITCH,  // expr, body
    STMT_CASE,    // expr (an EXPR_INTEGER), or NULL for default. Marks a place, as a label does
    STMT_BREAK,
    STMT_CONTINUE,
    STMT_RETURN, // expr or NULL
    STMT_GOTO,   // label
    STMT_LABEL,  // label
} StmtKind;

typedef VECTOR(Stmt *) Stmts;

struct Stmt {
    StmtKind kind;
    Location location;
    Stmts children;
    Stmt *init, *body, *otherwise; // each a STMT_BLOCK; init holds declarations and expressions only
    Expr *expr, *step;
    Variable *variable;
    Label *label;
    bool tests_last;
    const char *mark;        // a macro that stands before a loop, or in place of `if`
    const char *pragma_mark; // one that stands in place of `#pragma`
    const char *pragma;      // before a loop, such as "unroll 4"
    const char *comment;     // the lines above, with their markers
    const char *trailing;    // the comment after it on its line
    bool follows_blank_line;
};

typedef VECTOR(Variable *) Variables;

// What not every device has.
enum { NEEDS_DOUBLES = 1, NEEDS_WIDE_ATOMICS = 2 };

struct Function {
    const char *name;
    Location location;
    const char *comment;
    const Type *result;
    Variables parameters; // a kernel's are CUDA's, one for one, until the arguments pass
    Stmt *body;
    const char *attribute; // a macro that stands before its declaration
    bool is_kernel;
    bool is_library; // a system header defines it, or a pass made it as a helper
    bool never_inline;
    bool never_fuses;          // rounds each product before it adds
    bool ignores_aliasing;     // may reach any bytes through any type, as LLVM IR does
    bool finds_addresses;      // takes a global pointer from memory or from a number
    unsigned needs;            // NEEDS_*: it does, or a function that it calls
    bool has_frame;            // its variables are fields of a record
    struct KernelFacts *facts; // kernels only
};

enum { EXTENT_ONE = 1, EXTENT_MANY = 2, EXTENT_UNKNOWN = 4 };

// What the passes learn about a kernel, for the host side.
typedef struct KernelFacts {
    const char *written_name; // for messages: with no template arguments
    VECTOR(unsigned) symbols;
    unsigned flags; // CU2PORT_KERNEL_*
    uint64_t static_shared_size;
    unsigned launch_bound; // or 0
    unsigned extents[3];   // from the host side: the EXTENT_* of blockDim.y and .z in its launches
} KernelFacts;

typedef VECTOR(Function *) Functions;

// The kernels are the roots: functions, records and variables belong to the program by being reached.
typedef struct {
    Arena *arena;
    const char *source_name;
    unsigned warp_size;
    bool never_fuses; // -fmad=false
    bool fast_math;   // -use_fast_math
    bool steps_all;   // every kernel that waits gets the stepped form
    uint8_t verifications;
    Functions kernels;
    Variables symbols;
    Variable *context, *scratch; // STORAGE_RUNTIME: see cu2port/abi.h
} KernelTree;
