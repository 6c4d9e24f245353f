// What is known of each expression's value.
#include "check/analysis/flow.h"

#include "check/analysis/rules.h"
#include "support/text.h"

typedef enum CXBinaryOperatorKind Operator;

static Value constant(int64_t number) {
    return (Value){.facts = FACT_CONSTANT, .constant = number};
}

static Value evaluate(CXCursor cursor) {
    CXEvalResult result = clang_Cursor_Evaluate(cursor);
    Value value = {0};
    if (result && clang_EvalResult_getKind(result) == CXEval_Int)
        value = constant(clang_EvalResult_getAsLongLong(result));
    clang_EvalResult_dispose(result);
    return value;
}

static bool is_builtin(Flow *flow, const Syntax *node, const char *name) {
    return syntax_kind(node) == CXCursor_DeclRefExpr &&
           text_equal(cursor_name(flow->analysis->arena, node->cursor), name) &&
           cursor_is_in_system_header(clang_getCursorReferenced(node->cursor));
}

static Value of_name(Flow *flow, const Syntax *node) {
    const Value *known = flow_lookup(flow, syntax_variable(node));
    if (known)
        return *known;
    if (is_builtin(flow, node, "warpSize"))
        return (Value){.facts = FACT_WARP_SIZE};
    if (is_builtin(flow, node, "threadIdx"))
        return (Value){.facts = FACT_VARYING};
    CXCursor declaration = clang_getCursorReferenced(node->cursor);
    if (declaration.kind == CXCursor_VarDecl && cursor_has_child(declaration, CXCursor_CUDASharedAttr))
        return (Value){.facts = FACT_SHARED};
    return evaluate(node->cursor);
}

static Value of_member(Flow *flow, const Syntax *node) {
    if (!node->count)
        return evaluate(node->cursor);
    const Syntax *object = &node->children[0];
    if (text_equal(cursor_name(flow->analysis->arena, node->cursor), "x")) {
        if (is_builtin(flow, object, "threadIdx"))
            return (Value){.facts = FACT_VARYING | FACT_THREAD};
        if (is_builtin(flow, object, "blockDim"))
            return (Value){.facts = FACT_BLOCK_SIZE};
    }
    return (Value){.facts = flow_expression(flow, object).facts & FACT_VARYING};
}

static bool is_address(const Syntax *node) {
    enum CXTypeKind kind = syntax_type(node).kind;
    return kind == CXType_ConstantArray || kind == CXType_IncompleteArray || kind == CXType_Pointer;
}

static Value of_element(Flow *flow, const Syntax *node, bool is_read) {
    Value array = flow_expression(flow, &node->children[0]);
    Value index = flow_expression(flow, syntax_last(node));
    barriers_access(flow, node, array, index, is_read);
    return (Value){.facts = ((array.facts | index.facts) & FACT_VARYING) |
                            (is_address(node) ? array.facts & FACT_SHARED : 0)};
}

// A constant dim3 with one member changed, or no constant.
static Value with_extent(Flow *flow, Value shape, const Syntax *member, Value extent) {
    Arena *arena = flow->analysis->arena;
    CXCursor field = clang_getCursorReferenced(member->cursor);
    if (!(shape.facts & extent.facts & FACT_CONSTANT) || extent.constant <= 0 ||
        extent.constant > INT32_MAX ||
        !text_equal(cursor_name(arena, clang_getCursorSemanticParent(field)), "dim3"))
        return (Value){0};
    uint64_t size[] = {0, shape.rows ? shape.rows : 1, shape.layers ? shape.layers : 1};
    size[0] = (uint64_t)shape.constant / size[1] / size[2];
    size[(unsigned)(*cursor_name(arena, field) - 'x') % 3] = (uint64_t)extent.constant;
    return (Value){FACT_CONSTANT, (int64_t)(size[0] * size[1] * size[2]), NULL, (unsigned)size[1],
                   (unsigned)size[2]};
}

// Stores into whatever the expression designates.
static void assign(Flow *flow, const Syntax *target, Value value) {
    const Syntax *whole = target;
    if (syntax_kind(target) == CXCursor_ArraySubscriptExpr && target->count == 2)
        (void)of_element(flow, target, false);
    else if (syntax_kind(target) != CXCursor_DeclRefExpr)
        (void)flow_expression(flow, target);
    while (
        whole->count && syntax_type(&whole->children[0]).kind != CXType_Pointer &&
        (syntax_kind(whole) == CXCursor_MemberRefExpr || syntax_kind(whole) == CXCursor_ArraySubscriptExpr))
        whole = &whole->children[0];
    const Value *old = flow_lookup(flow, syntax_variable(whole));
    // All the threads of a block see one value in a shared variable.
    if (!old || ((old->facts & FACT_SHARED) && syntax_type(whole).kind != CXType_Pointer) ||
        (whole == target &&
         cursor_has_child(clang_getCursorReferenced(whole->cursor), CXCursor_CUDASharedAttr)))
        return;
    if (whole != target) {
        unsigned varying = (old->facts | value.facts) & FACT_VARYING;
        value = syntax_kind(target) == CXCursor_MemberRefExpr ? with_extent(flow, *old, target, value)
                                                              : (Value){0};
        value.facts |= varying;
    }
    flow_bind(flow, syntax_variable(whole), value, target);
}

static Value fold(Operator kind, int64_t left, int64_t right) {
    uint64_t a = (uint64_t)left;
    uint64_t b = (uint64_t)right;
    switch (kind) {
    case CXBinaryOperator_Add:
        return constant((int64_t)(a + b));
    case CXBinaryOperator_Sub:
        return constant((int64_t)(a - b));
    case CXBinaryOperator_Mul:
        return constant((int64_t)(a * b));
    case CXBinaryOperator_Div:
        return right > 0 ? constant(left / right) : (Value){0};
    case CXBinaryOperator_Shl:
        return b < 64 ? constant((int64_t)(a << b)) : (Value){0};
    case CXBinaryOperator_Shr:
        return b < 64 ? constant(left >> b) : (Value){0};
    case CXBinaryOperator_LT:
        return constant(left < right);
    case CXBinaryOperator_GT:
        return constant(left > right);
    case CXBinaryOperator_LE:
        return constant(left <= right);
    case CXBinaryOperator_GE:
        return constant(left >= right);
    case CXBinaryOperator_EQ:
        return constant(left == right);
    case CXBinaryOperator_NE:
        return constant(left != right);
    default:
        return (Value){0};
    }
}

static Value combine(Operator kind, Value left, Value right) {
    if (left.facts & right.facts & FACT_CONSTANT)
        return fold(kind, left.constant, right.constant);
    if (kind == CXBinaryOperator_LAnd && (value_is(left, 0) || value_is(right, 0)))
        return constant(0);
    unsigned either = left.facts | right.facts;
    unsigned kept = FACT_VARYING;
    if (kind == CXBinaryOperator_Add || kind == CXBinaryOperator_Sub)
        kept |= FACT_THREAD | FACT_SHARED | FACT_WARP_SIZE | FACT_LANE |
                (either & FACT_THREAD ? 0 : FACT_BLOCK_SIZE);
    else if (kind == CXBinaryOperator_Mul)
        kept |= FACT_BLOCK_SIZE;
    else if (kind == CXBinaryOperator_And || kind == CXBinaryOperator_Or || kind == CXBinaryOperator_Xor)
        kept |= FACT_MASK;
    Value value = {.facts = either & kept};
    if ((kind == CXBinaryOperator_Rem || kind == CXBinaryOperator_And) && (left.facts & FACT_THREAD) &&
        (right.facts & FACT_WARP_SIZE))
        value.facts |= FACT_LANE;
    return value;
}

static Value of_binary(Flow *flow, const Syntax *node) {
    static const Operator plain[] = {CXBinaryOperator_Mul, CXBinaryOperator_Div, CXBinaryOperator_Rem,
                                     CXBinaryOperator_Add, CXBinaryOperator_Sub, CXBinaryOperator_Shl,
                                     CXBinaryOperator_Shr, CXBinaryOperator_And, CXBinaryOperator_Xor,
                                     CXBinaryOperator_Or};
    Operator kind = clang_getCursorBinaryOperatorKind(node->cursor);
    const Syntax *target = &node->children[0];
    if (kind == CXBinaryOperator_Assign) {
        Value value = lanes_convert(flow, target, flow_expression(flow, &node->children[1]));
        assign(flow, target, value);
        return value;
    }
    Value left = flow_expression(flow, target);
    Value right = flow_expression(flow, &node->children[1]);
    if (kind == CXBinaryOperator_Comma)
        return right;
    bool assigns = kind >= CXBinaryOperator_MulAssign && kind <= CXBinaryOperator_OrAssign;
    kind = assigns ? plain[kind - CXBinaryOperator_MulAssign] : kind;
    lanes_arithmetic(flow, node, kind, left, right);
    Value value = combine(kind, left, right);
    value.facts |= shifts_arithmetic(flow, node, kind, left, right);
    if (assigns) {
        value.half_warp = left.half_warp;
        assign(flow, target, lanes_convert(flow, target, value));
    }
    return value;
}

static Value of_unary(Flow *flow, const Syntax *node) {
    const Syntax *operand = &node->children[0];
    enum CXUnaryOperatorKind kind = clang_getCursorUnaryOperatorKind(node->cursor);
    if (kind == CXUnaryOperator_AddrOf && syntax_kind(operand) == CXCursor_ArraySubscriptExpr &&
        operand->count)
        return combine(CXBinaryOperator_Add, flow_expression(flow, &operand->children[0]),
                       (Value){.facts = flow_expression(flow, syntax_last(operand)).facts & FACT_VARYING});
    Value value = flow_expression(flow, operand);
    if (kind >= CXUnaryOperator_PostInc && kind <= CXUnaryOperator_PreDec) {
        value.facts &= ~FACT_CONSTANT;
        assign(flow, operand, value);
        return value;
    }
    if ((value.facts & FACT_CONSTANT) && (kind == CXUnaryOperator_Not || kind == CXUnaryOperator_Minus))
        return constant((int64_t)(~(uint64_t)value.constant + (kind == CXUnaryOperator_Minus)));
    unsigned kept = kind == CXUnaryOperator_Not      ? FACT_MASK
                    : kind == CXUnaryOperator_AddrOf ? FACT_SHARED
                                                     : 0;
    return (Value){.facts = value.facts & (FACT_VARYING | kept)};
}

static Value of_choice(Flow *flow, const Syntax *node) {
    Value condition = flow_expression(flow, &node->children[0]);
    if (condition.facts & FACT_CONSTANT)
        return flow_expression(flow, &node->children[condition.constant ? 1 : 2]);
    Value first = flow_expression(flow, &node->children[1]);
    Value value = value_merge(first, flow_expression(flow, &node->children[2]));
    value.facts |= condition.facts & FACT_VARYING;
    return value;
}

// The body is walked where it is written, with what it captures as it is there.
static Value of_lambda(Flow *flow, const Syntax *node) {
    Flow inner = {.analysis = flow->analysis,
                  .function = flow->function,
                  .on_device = flow->on_device || syntax_line_mentions(node->cursor, "__device__"),
                  .summary = ARENA_NEW(flow->analysis->arena, Summary)};
    FOR_EACH (binding, flow->state.bindings)
        flow_bind(&inner, binding->variable, binding->value, NULL);
    flow_statement(&inner, syntax_last(node));
    lanes_finish(&inner);
    return (Value){0};
}

static Value of_other(Flow *flow, const Syntax *node) {
    Value value = {0};
    for (size_t i = 0; i < node->count; i++) {
        if (clang_isExpression(syntax_kind(&node->children[i])))
            value.facts |= flow_expression(flow, &node->children[i]).facts & FACT_VARYING;
        else
            flow_statement(flow, &node->children[i]);
    }
    return value;
}

Value flow_expression(Flow *flow, const Syntax *node) {
    switch (syntax_kind(node)) {
    case CXCursor_IntegerLiteral:
    case CXCursor_UnaryExpr: // sizeof
        return evaluate(node->cursor);
    case CXCursor_DeclRefExpr:
        return of_name(flow, node);
    case CXCursor_MemberRefExpr:
        return of_member(flow, node);
    case CXCursor_CallExpr:
        return flow_call(flow, node);
    case CXCursor_ArraySubscriptExpr:
        return node->count == 2 ? of_element(flow, node, true) : (Value){0};
    case CXCursor_BinaryOperator:
    case CXCursor_CompoundAssignOperator:
        return node->count == 2 ? of_binary(flow, node) : (Value){0};
    case CXCursor_UnaryOperator:
        return node->count ? of_unary(flow, node) : (Value){0};
    case CXCursor_CStyleCastExpr:
    case CXCursor_CXXStaticCastExpr:
    case CXCursor_CXXReinterpretCastExpr:
    case CXCursor_CXXConstCastExpr:
    case CXCursor_CXXFunctionalCastExpr:
        return node->count ? lanes_convert(flow, node, flow_expression(flow, syntax_last(node))) : (Value){0};
    case CXCursor_ConditionalOperator:
        return node->count == 3 ? of_choice(flow, node) : of_other(flow, node);
    case CXCursor_LambdaExpr:
        return node->count ? of_lambda(flow, node) : (Value){0};
    default:
        return of_other(flow, node);
    }
}
