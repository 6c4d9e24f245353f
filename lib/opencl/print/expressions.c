// Expressions, with the parentheses and casts that C needs and few others.
#include "opencl/print/printer.h"

#include <inttypes.h>

typedef enum {
    LEVEL_COMMA,
    LEVEL_ASSIGN,
    LEVEL_CONDITIONAL,
    LEVEL_OR,
    LEVEL_AND,
    LEVEL_BIT_OR,
    LEVEL_BIT_XOR,
    LEVEL_BIT_AND,
    LEVEL_EQUALITY,
    LEVEL_ORDER,
    LEVEL_SHIFT,
    LEVEL_SUM,
    LEVEL_PRODUCT,
    LEVEL_PREFIX,
    LEVEL_POSTFIX,
} Level;

static const struct {
    const char *symbol;
    Level level;
} operators[] = {
    [OP_ADD] = {"+", LEVEL_SUM},
    [OP_SUBTRACT] = {"-", LEVEL_SUM},
    [OP_MULTIPLY] = {"*", LEVEL_PRODUCT},
    [OP_DIVIDE] = {"/", LEVEL_PRODUCT},
    [OP_REMAINDER] = {"%", LEVEL_PRODUCT},
    [OP_SHIFT_LEFT] = {"<<", LEVEL_SHIFT},
    [OP_SHIFT_RIGHT] = {">>", LEVEL_SHIFT},
    [OP_BIT_AND] = {"&", LEVEL_BIT_AND},
    [OP_BIT_OR] = {"|", LEVEL_BIT_OR},
    [OP_BIT_XOR] = {"^", LEVEL_BIT_XOR},
    [OP_EQUAL] = {"==", LEVEL_EQUALITY},
    [OP_NOT_EQUAL] = {"!=", LEVEL_EQUALITY},
    [OP_LESS] = {"<", LEVEL_ORDER},
    [OP_LESS_EQUAL] = {"<=", LEVEL_ORDER},
    [OP_GREATER] = {">", LEVEL_ORDER},
    [OP_GREATER_EQUAL] = {">=", LEVEL_ORDER},
    [OP_AND] = {"&&", LEVEL_AND},
    [OP_OR] = {"||", LEVEL_OR},
    [OP_COMMA] = {",", LEVEL_COMMA},
    [OP_NEGATE] = {"-", LEVEL_PREFIX},
    [OP_NOT] = {"!", LEVEL_PREFIX},
    [OP_COMPLEMENT] = {"~", LEVEL_PREFIX},
    [OP_PRE_INCREMENT] = {"++", LEVEL_PREFIX},
    [OP_PRE_DECREMENT] = {"--", LEVEL_PREFIX},
    [OP_POST_INCREMENT] = {"++", LEVEL_POSTFIX},
    [OP_POST_DECREMENT] = {"--", LEVEL_POSTFIX},
};

static void put(Printer *printer, Buffer *out, const Expr *expr, Level least);

static const Expr *without_conversion(const Expr *expr) {
    return expr->kind == EXPR_CAST && expr->is_implicit ? operand(expr, 0) : expr;
}

// OpenCL C 1.2 takes no floating-point condition in ?: (section 6.3.i).
static const Expr *as_condition(const Expr *expr) {
    bool is_test = expr->kind == EXPR_CAST && expr->type->kind == TYPE_BOOL;
    return is_test && !type_is_float(operand(expr, 0)->type) ? operand(expr, 0) : expr;
}

static TypeKind promoted(const Type *type) {
    return type->kind < TYPE_I32 ? TYPE_I32 : type->kind;
}

// The kinds rise as C's usual arithmetic conversions do.
static bool meet_in(const Expr *a, const Expr *b, const Type *type) {
    TypeKind common = promoted(a->type) > promoted(b->type) ? promoted(a->type) : promoted(b->type);
    return common == type->kind && common <= TYPE_F64;
}

static void drop_usual_conversions(const Expr **left, const Expr **right) {
    if (meet_in(without_conversion(*left), without_conversion(*right), (*right)->type)) {
        *left = without_conversion(*left);
        *right = without_conversion(*right);
    }
}

static const Expr *without_promotion(const Expr *expr) {
    return promoted(without_conversion(expr)->type) == expr->type->kind ? without_conversion(expr) : expr;
}

static const char *constant_key(Printer *printer, const Expr *number) {
    return arena_printf(printer->arena, "%s %d %s", number->name, number->type->kind,
                        print_number(printer->arena, number));
}

static bool is_named_number(const Expr *expr) {
    return (expr->kind == EXPR_INTEGER || expr->kind == EXPR_FLOAT) && expr->name &&
           expr->type->kind != TYPE_POINTER;
}

static Level level_of(const Expr *expr) {
    switch (expr->kind) {
    case EXPR_UNARY:
    case EXPR_BINARY:
        return operators[expr->op].level;
    case EXPR_ASSIGN:
    case EXPR_UPDATE:
        return LEVEL_ASSIGN;
    case EXPR_CONDITIONAL:
        return LEVEL_CONDITIONAL;
    case EXPR_DECAY:
        return level_of(operand(expr, 0));
    case EXPR_INTEGER:
    case EXPR_FLOAT:
    case EXPR_CAST:
    case EXPR_ADDRESS:
    case EXPR_DEREFERENCE:
    case EXPR_AGGREGATE: // in ((T){a, b}).field the comma cannot end a macro's argument
        return LEVEL_PREFIX;
    default:
        return LEVEL_POSTFIX;
    }
}

// Readers expect parentheses around a sum in a shift, and the like, though C does not need them.
static void put_operand(Printer *printer, Buffer *out, const Expr *expr, Level outer, Level least) {
    bool is_bitwise = outer == LEVEL_SHIFT || (outer >= LEVEL_BIT_OR && outer <= LEVEL_BIT_AND);
    Level own = level_of(expr);
    if (own != outer && (is_bitwise || (outer == LEVEL_OR && own == LEVEL_AND)))
        least = LEVEL_PREFIX;
    put(printer, out, expr, least);
}

static void put_binary(Printer *printer, Buffer *out, const Expr *expr) {
    const Expr *left = operand(expr, 0);
    const Expr *right = operand(expr, 1);
    Level level = operators[expr->op].level;
    if (expr->op == OP_AND || expr->op == OP_OR) {
        left = as_condition(left);
        right = as_condition(right);
    } else if (level == LEVEL_SHIFT) {
        left = without_promotion(left);
        right = without_promotion(right);
    } else if (expr->op != OP_COMMA) {
        drop_usual_conversions(&left, &right);
    }
    put_operand(printer, out, left, level, level);
    buffer_printf(out, expr->op == OP_COMMA ? "%s " : " %s ", operators[expr->op].symbol);
    put_operand(printer, out, right, level, (Level)(level + 1));
}

static void put_unary(Printer *printer, Buffer *out, const Expr *expr) {
    const Expr *value = operand(expr, 0);
    if (operators[expr->op].level == LEVEL_POSTFIX) {
        put(printer, out, value, LEVEL_POSTFIX);
        buffer_puts(out, operators[expr->op].symbol);
        return;
    }
    value = expr->op == OP_NOT ? as_condition(value) : without_promotion(value);
    bool may_start_with_minus = value->kind == EXPR_UNARY ||
                                (value->kind == EXPR_FLOAT && !(value->real > 0)) ||
                                (value->kind == EXPR_INTEGER && (int64_t)value->integer < 0);
    buffer_puts(out, operators[expr->op].symbol);
    put(printer, out, value,
        (Level)(expr->op == OP_NEGATE && may_start_with_minus ? LEVEL_POSTFIX + 1 : LEVEL_PREFIX));
}

static void put_store(Printer *printer, Buffer *out, const Expr *expr) {
    const Expr *target = operand(expr, 0);
    const Expr *value = operand(expr, 1);
    if (expr->kind == EXPR_ASSIGN || meet_in(target, without_conversion(value), value->type))
        value = without_conversion(value);
    put(printer, out, target, LEVEL_PREFIX);
    buffer_printf(out, " %s= ", expr->kind == EXPR_ASSIGN ? "" : operators[expr->op].symbol);
    put(printer, out, value, LEVEL_ASSIGN);
}

static void put_conditional(Printer *printer, Buffer *out, const Expr *expr) {
    const Expr *then = operand(expr, 1);
    const Expr *otherwise = operand(expr, 2);
    drop_usual_conversions(&then, &otherwise);
    if (type_is_float(operand(expr, 0)->type))
        buffer_puts(out, "(bool)");
    put(printer, out, as_condition(operand(expr, 0)),
        type_is_float(operand(expr, 0)->type) ? LEVEL_PREFIX : LEVEL_OR);
    buffer_puts(out, " ? ");
    put(printer, out, then, LEVEL_OR);
    buffer_puts(out, " : ");
    put(printer, out, otherwise, LEVEL_CONDITIONAL);
}

// A built-in is overloaded, so an argument must have its type even where C would promote it.
static void put_exact(Printer *printer, Buffer *out, const Expr *expr) {
    bool is_promoted = expr->type->kind > TYPE_BOOL && expr->type->kind < TYPE_I32 &&
                       expr->kind != EXPR_CAST && !expr_is_lvalue(expr);
    if (is_promoted)
        buffer_printf(out, "(%s)", type_scalar_name(expr->type));
    put(printer, out, expr, is_promoted ? LEVEL_PREFIX : LEVEL_ASSIGN);
}

static void put_call(Printer *printer, Buffer *out, const Expr *call) {
    const char *name = call->kind == EXPR_BUILTIN ? call->text : name_of(&printer->names, call->function);
    buffer_printf(out, "%s(", name ? name : call->function->name);
    FOR_EACH (argument, call->operands) {
        if (argument != call->operands.items)
            buffer_puts(out, ", ");
        if (call->kind == EXPR_BUILTIN)
            put_exact(printer, out, *argument);
        else
            print_converted(printer, out, *argument);
    }
    buffer_putc(out, ')');
}

static void put_member(Printer *printer, Buffer *out, const Expr *expr) {
    const Expr *record = operand(expr, 0);
    bool is_indirect = record->kind == EXPR_DEREFERENCE;
    put(printer, out, is_indirect ? operand(record, 0) : record, LEVEL_POSTFIX);
    buffer_printf(out, "%s%s", is_indirect ? "->" : ".", name_of(&printer->names, expr->field));
}

static void put_number(Printer *printer, Buffer *out, const Expr *number) {
    if (number->type->kind == TYPE_POINTER && number->integer)
        buffer_printf(out, "(%s)%" PRIu64 "UL", print_type(printer, number->type), number->integer);
    else if (number->type->kind == TYPE_POINTER)
        buffer_printf(out, "(%s)0", print_type(printer, number->type));
    else if (is_named_number(number) && printer->function)
        buffer_puts(out, map_get(&printer->constants, constant_key(printer, number)));
    else
        buffer_puts(out, print_number(printer->arena, number));
}

static void put_bare(Printer *printer, Buffer *out, const Expr *expr) {
    switch (expr->kind) {
    case EXPR_INTEGER:
    case EXPR_FLOAT:
        put_number(printer, out, expr);
        break;
    case EXPR_STRING:
        buffer_put_c_string(out, expr->text, expr->length);
        break;
    case EXPR_VARIABLE: {
        const char *name = name_of(&printer->names, expr->variable);
        buffer_puts(out, name ? name : expr->variable->name);
        break;
    }
    case EXPR_UNARY:
        put_unary(printer, out, expr);
        break;
    case EXPR_BINARY:
        put_binary(printer, out, expr);
        break;
    case EXPR_ASSIGN:
    case EXPR_UPDATE:
        put_store(printer, out, expr);
        break;
    case EXPR_CONDITIONAL:
        put_conditional(printer, out, expr);
        break;
    case EXPR_CAST:
        buffer_printf(out, "(%s)", print_type(printer, expr->type));
        put(printer, out, operand(expr, 0), LEVEL_PREFIX);
        break;
    case EXPR_DECAY:
        put_bare(printer, out, operand(expr, 0));
        break;
    case EXPR_ADDRESS:
    case EXPR_DEREFERENCE:
        buffer_putc(out, expr->kind == EXPR_ADDRESS ? '&' : '*');
        put(printer, out, operand(expr, 0), LEVEL_PREFIX);
        break;
    case EXPR_INDEX:
        put(printer, out, operand(expr, 0), LEVEL_POSTFIX);
        buffer_putc(out, '[');
        put(printer, out, without_promotion(operand(expr, 1)), LEVEL_COMMA);
        buffer_putc(out, ']');
        break;
    case EXPR_MEMBER:
        put_member(printer, out, expr);
        break;
    case EXPR_CALL:
    case EXPR_BUILTIN:
        put_call(printer, out, expr);
        break;
    case EXPR_AGGREGATE:
        buffer_printf(out, "(%s)", print_type(printer, expr->type));
        print_initializer(printer, out, expr);
        break;
    }
}

static void put(Printer *printer, Buffer *out, const Expr *expr, Level least) {
    bool is_looser = level_of(expr) < least;
    if (is_looser)
        buffer_putc(out, '(');
    put_bare(printer, out, expr);
    if (is_looser)
        buffer_putc(out, ')');
}

void print_expr(Printer *printer, Buffer *out, const Expr *expr) {
    put(printer, out, expr, LEVEL_COMMA);
}

void print_condition(Printer *printer, Buffer *out, const Expr *expr) {
    put(printer, out, as_condition(expr), LEVEL_CONDITIONAL);
}

void print_converted(Printer *printer, Buffer *out, const Expr *expr) {
    if (expr->kind == EXPR_INTEGER && expr->type->kind == TYPE_POINTER && !expr->integer)
        buffer_putc(out, '0');
    else
        put(printer, out, without_conversion(expr), LEVEL_ASSIGN);
}

void print_initializer(Printer *printer, Buffer *out, const Expr *expr) {
    enum { VALUES_ON_A_LINE = 8 };
    if (expr->kind != EXPR_AGGREGATE) {
        print_converted(printer, out, expr);
        return;
    }
    const Record *record = expr->type->record;
    bool names_fields = record && record_has_padding(record);
    buffer_puts(out, expr->operands.count ? "{" : "{0");
    for (size_t i = 0; i < expr->operands.count; i++) {
        if (i)
            buffer_puts(out, i % VALUES_ON_A_LINE ? ", " : ",\n    ");
        if (names_fields)
            buffer_printf(out, ".%s = ", name_of(&printer->names, record->fields.items[i]));
        print_initializer(printer, out, operand(expr, i));
    }
    buffer_putc(out, '}');
}

static void define_constant(Printer *printer, const Expr *number) {
    Arena *arena = printer->arena;
    const char *key = constant_key(printer, number);
    if (map_get(&printer->constants, key))
        return;
    const char *name = name_global(&printer->names, number, number->name);
    const char *value = print_number(arena, number);
    map_put(arena, &printer->constants, key, name);
    print_guarded(printer, &printer->constants_text, type_needs(number->type),
                  number->type->kind == TYPE_I32 ? arena_printf(arena, "enum { %s = %s };\n", name, value)
                                                 : arena_printf(arena, "__constant %s %s = %s;\n",
                                                                type_scalar_name(number->type), name, value));
}

static void define_table(Printer *printer, const Variable *table) {
    const Function *user = printer->function;
    printer->function = NULL;
    name_global(&printer->names, table, table->name);
    Buffer text = {0};
    buffer_printf(&text, "%s = ", print_variable(printer, table));
    print_initializer(printer, &text, table->initializer);
    buffer_puts(&text, ";\n");
    buffer_putc(&printer->tables_text, '\n');
    print_guarded(printer, &printer->tables_text, type_needs(table->type), buffer_text(&text));
    buffer_free(&text);
    printer->function = user;
}

void declare_globals_of(Printer *printer, const Expr *expr) {
    declare_records_of(printer, expr->type);
    if (is_named_number(expr))
        define_constant(printer, expr);
    if (expr->kind == EXPR_VARIABLE && expr->variable->storage == STORAGE_TABLE &&
        !name_of(&printer->names, expr->variable))
        define_table(printer, expr->variable);
}
