// Small objects go in and out of the user's functions as values where that cannot be told from a reference.
// So `a + T(1)` reads as `T_add(a, T_make(1))`, with no temporary, and one function serves every address
// space.
#include "kernel/import/source/importer.h"
#include "kernel/tree/walk.h"
#include "support/text.h"

enum { LARGEST_VALUE = 32 };

typedef struct {
    Variable *parameter;
    long bare_uses; // those that do not read through it
    bool is_unfit;
} Uses;

static bool lies_behind(const Expr *lvalue, const Variable *pointer) {
    while (lvalue->kind == EXPR_MEMBER || lvalue->kind == EXPR_DECAY ||
           (lvalue->kind == EXPR_INDEX && operand(lvalue, 0)->kind == EXPR_DECAY))
        lvalue = operand(lvalue, 0);
    return lvalue->kind == EXPR_DEREFERENCE && operand(lvalue, 0)->variable == pointer;
}

static void count_use(Expr *expr, void *data) {
    Uses *uses = data;
    uses->bare_uses += expr->variable == uses->parameter;
    uses->bare_uses -= expr->kind == EXPR_DEREFERENCE && operand(expr, 0)->variable == uses->parameter;
    if (expr->kind != EXPR_INDEX || !lies_behind(expr, uses->parameter))
        return;
    const Expr *index = operand(expr, 1); // programs read past a struct's last array
    uses->is_unfit |=
        index->kind != EXPR_INTEGER || index->integer >= operand(operand(expr, 0), 0)->type->count;
}

static void note_escape(Expr *lvalue, void *data) {
    Uses *uses = data;
    uses->is_unfit |= lies_behind(lvalue, uses->parameter);
}

static bool always_reads(const Expr *expr, const Variable *parameter) {
    for (size_t i = 0; i < (expr_is_choice(expr) ? 1 : expr->operands.count); i++)
        if (always_reads(operand(expr, i), parameter))
            return true;
    return expr->variable == parameter;
}

// A reference that may go unread need not be to an object.
static bool is_sure_to_read(const Function *function, const Variable *parameter) {
    FOR_EACH (stmt, function->body->children) {
        if ((*stmt)->expr && (*stmt)->kind != STMT_LOOP && always_reads((*stmt)->expr, parameter))
            return true;
        if ((*stmt)->kind != STMT_DECLARE && (*stmt)->kind != STMT_EXPR)
            break;
    }
    return false;
}

static bool can_be_value(SourceImporter *importer, const Function *function, Variable *parameter) {
    const Type *type = parameter->type;
    const Class *class = type->kind == TYPE_POINTER ? class_of_record(importer, type->element) : NULL;
    if (!class || (type->qualifiers & ~(unsigned)QUALIFIER_RESTRICT) != QUALIFIER_CONST ||
        type_size(type->element) > LARGEST_VALUE || class->is_dynamic ||
        is_passed_by_address(importer, class->type) || !is_sure_to_read(function, parameter))
        return false;
    Uses uses = {.parameter = parameter};
    walk_exprs(function->body, count_use, &uses);
    walk_escapes(function->body, note_escape, &uses);
    return !uses.bare_uses && !uses.is_unfit;
}

static void read_as_value(Expr *expr, void *parameter) {
    if (expr->kind == EXPR_DEREFERENCE && operand(expr, 0)->variable == parameter)
        *expr = (Expr){.kind = EXPR_VARIABLE, .type = expr->type, .variable = parameter};
}

// A constructor may write its own object, which no argument can be.
static bool may_change_arguments(SourceImporter *importer) {
    const Frame *frame = importer->frame;
    bool writes_only_self = frame->definition.kind == CXCursor_Constructor;
    FOR_EACH (parameter, frame->function->parameters)
        writes_only_self &= *parameter == frame->self || (*parameter)->type->kind != TYPE_POINTER ||
                            ((*parameter)->type->qualifiers & QUALIFIER_CONST);
    return writes_elsewhere(importer, writes_only_self);
}

void take_small_objects_by_value(SourceImporter *importer) {
    const Frame *frame = importer->frame;
    Function *function = frame->function;
    if (function->is_kernel || function->is_library || map_get_pointer(&importer->reentered, function) ||
        text_ends_with(function->name, "assign") || clang_CXXMethod_isVirtual(frame->definition))
        return;
    CXType signature = clang_getCursorType(frame->definition);
    for (unsigned i = 0; i < function->parameters.count; i++) {
        Variable *parameter = function->parameters.items[i];
        bool is_reference = frame->self && parameter == frame->self
                                ? frame->closure.kind == CXType_Invalid
                                : is_reference_type(clang_getArgType(signature, i - (frame->self != NULL)));
        if (!is_reference || !can_be_value(importer, function, parameter))
            continue;
        if (may_change_arguments(importer))
            return;
        walk_exprs(function->body, read_as_value, parameter);
        parameter->type = parameter->type->element;
        map_put_pointer(importer->arena, &importer->by_value, parameter, parameter);
    }
}

// False if it is not among the current block's.
static bool undeclare(SourceImporter *importer, const Variable *temporary) {
    Stmts *statements = &importer->frame->block->children;
    for (size_t i = statements->count; i-- > 0;) {
        if (statements->items[i]->kind != STMT_DECLARE || statements->items[i]->variable != temporary)
            continue;
        memmove((void *)(statements->items + i), (void *)(statements->items + i + 1),
                (--statements->count - i) * sizeof(Stmt *));
        return true;
    }
    return false;
}

// The value in `(temporary = value, &temporary)`, or NULL.
static Expr *without_temporary(SourceImporter *importer, const Expr *address) {
    if (address->kind != EXPR_BINARY || address->op != OP_COMMA || operand(address, 0)->kind != EXPR_ASSIGN ||
        operand(address, 1)->kind != EXPR_ADDRESS)
        return NULL;
    const Variable *temporary = operand(operand(address, 1), 0)->variable;
    bool is_only_use = temporary && temporary == operand(operand(address, 0), 0)->variable &&
                       text_equal(temporary->name, TEMPORARY);
    return is_only_use && undeclare(importer, temporary) ? operand(operand(address, 0), 1) : NULL;
}

static bool is_fixed_address(const Expr *address) {
    const Expr *object = address->kind == EXPR_ADDRESS ? operand(address, 0) : NULL;
    while (object && object->kind == EXPR_MEMBER)
        object = operand(object, 0);
    return object && object->kind == EXPR_VARIABLE;
}

Expr *call_with_values(SourceImporter *importer, Function *function, Exprs arguments) {
    Arena *arena = importer->arena;
    bool *is_borrowed = arena_alloc(arena, arguments.count + 1);
    size_t borrowed = 0;
    for (size_t i = 0; i < arguments.count; i++) {
        const Variable *parameter = function->parameters.items[i];
        Expr **argument = &arguments.items[i];
        if (!map_get_pointer(&importer->by_value, parameter)) {
            *argument = convert(importer, parameter->type, *argument);
            continue;
        }
        while ((*argument)->kind == EXPR_CAST && type_equal((*argument)->type, operand(*argument, 0)->type))
            *argument = operand(*argument, 0);
        if (!type_equal((*argument)->type->element, parameter->type))
            *argument = convert(importer, type_pointer(arena, parameter->type, QUALIFIER_CONST), *argument);
        Expr *value = importer->frame ? without_temporary(importer, *argument) : NULL;
        *argument = value ? value : *argument;
        borrowed += is_borrowed[i] = !value;
    }
    // An object is read once every argument has been evaluated, since one of those may change it.
    bool must_wait = false;
    for (size_t i = 0; importer->frame && i < arguments.count; i++)
        must_wait |= borrowed > is_borrowed[i] && changes_anything(importer, arguments.items[i]);
    Stmt *before = stmt_block(arena);
    for (size_t i = 0; i < arguments.count; i++) {
        Expr **argument = &arguments.items[i];
        if (must_wait && (expr_has_effects(*argument) || (!i && !is_fixed_address(*argument))))
            *argument = keep_value(importer, *argument, before);
        *argument = is_borrowed[i] ? expr_dereference(arena, *argument) : *argument;
    }
    Expr *call = expr_call(arena, function, arguments);
    call->location = cursor_location(arena, importer->place);
    return block_as_expression(importer, before, call);
}

static Function *write_maker(SourceImporter *importer, Function *constructor, const Type *type,
                             const void *key) {
    Arena *arena = importer->arena;
    Function *maker = function_new(arena, arena_printf(arena, "%s make", type->record->name), type);
    for (size_t i = 1; i < constructor->parameters.count; i++)
        function_add_parameter(arena, maker, constructor->parameters.items[i]->name,
                               constructor->parameters.items[i]->type);
    open_function(importer, maker, key);
    Variable *made = function_add_local(arena, maker, "made", type);
    Exprs arguments = EXPRS(arena, expr_address(arena, expr_variable(arena, made)));
    pass_parameters_on(importer, 0, &arguments);
    append_expr(importer, expr_call(arena, constructor, arguments));
    block_append(arena, maker->body, stmt_return(arena, expr_variable(arena, made)));
    return close_function(importer);
}

Expr *make_value(SourceImporter *importer, const Expr *construction, const Variable *temporary) {
    Function *constructor = construction->function;
    if (construction->kind != EXPR_CALL || constructor->is_library ||
        type_size(temporary->type) > LARGEST_VALUE || operand(construction, 0)->kind != EXPR_ADDRESS ||
        operand(operand(construction, 0), 0)->variable != temporary || !undeclare(importer, temporary))
        return NULL;
    const void *key = &constructor->parameters; // `new` has the function itself
    Function *maker = map_get_pointer(&importer->functions, key);
    Expr *call = expr_call(
        importer->arena, maker ? maker : write_maker(importer, constructor, temporary->type, key),
        exprs_from(importer->arena, construction->operands.items + 1, construction->operands.count - 1));
    call->location = construction->location;
    return call;
}
