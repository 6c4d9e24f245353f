// The walk over statements. Branches are walked apart and merged; a loop is walked twice, so that its second
// turn sees what the first one left.
#include "check/analysis/flow.h"

#include "check/analysis/rules.h"

// Past this many statements in one function, loops are walked once: nested ones double the work.
enum { STEPS_FOR_SECOND_TURNS = 20000, MAX_CALL_DEPTH = 32 };

static Binding *find_binding(const State *state, const void *variable) {
    for (size_t i = state->bindings.count; i > 0; i--)
        if (state->bindings.items[i - 1].variable == variable)
            return &state->bindings.items[i - 1];
    return NULL;
}

Value *flow_lookup(Flow *flow, const void *variable) {
    Binding *binding = find_binding(&flow->state, variable);
    return binding ? &binding->value : NULL;
}

void flow_bind(Flow *flow, const void *variable, Value value, const Syntax *set_by) {
    Binding *binding = find_binding(&flow->state, variable);
    if (binding)
        *binding = (Binding){variable, value, set_by};
    else
        VECTOR_PUSH(flow->analysis->arena, &flow->state.bindings, (Binding){variable, value, set_by});
}

Value value_merge(Value a, Value b) {
    Value merged = {(a.facts | b.facts) & ~FACT_CONSTANT, a.constant, a.half_warp ? a.half_warp : b.half_warp,
                    a.rows, a.layers};
    if ((a.facts & FACT_CONSTANT) && value_is(b, a.constant) && a.rows == b.rows && a.layers == b.layers)
        merged.facts |= FACT_CONSTANT;
    return merged;
}

static State copy_state(Arena *arena, const State *state) {
    State copy = {.left_at = state->left_at, .has_ended = state->has_ended};
    FOR_EACH (binding, state->bindings)
        VECTOR_PUSH(arena, &copy.bindings, *binding);
    FOR_EACH (store, state->stores)
        VECTOR_PUSH(arena, &copy.stores, *store);
    return copy;
}

// Where threads took different ways, whatever one way set differs between them.
static void merge_state(Arena *arena, State *into, const State *other, bool ways_vary) {
    const Syntax *left_at = into->left_at ? into->left_at : other->left_at;
    if (into->has_ended) {
        *into = copy_state(arena, other);
    } else if (!other->has_ended) {
        FOR_EACH (binding, other->bindings) {
            Binding *own = find_binding(into, binding->variable);
            if (own)
                own->value = value_merge(own->value, binding->value);
            if (own && ways_vary && own->set_by != binding->set_by)
                own->value.facts |= FACT_VARYING;
        }
        if (!into->stores.count)
            into->stores = copy_state(arena, other).stores;
    }
    into->left_at = left_at;
}

static void walk_children(Flow *flow, const Syntax *node) {
    for (size_t i = 0; i < node->count; i++)
        flow_statement(flow, &node->children[i]);
}

static void walk_block(Flow *flow, const Syntax *node) {
    size_t outer = flow->state.bindings.count;
    walk_children(flow, node);
    if (flow->state.bindings.count > outer)
        flow->state.bindings.count = outer;
}

static void walk_declaration(Flow *flow, const Syntax *node) {
    CXCursor initializer = clang_Cursor_getVarDeclInitializer(node->cursor);
    Value value = {0};
    if (node->count && !clang_Cursor_isNull(initializer))
        value = lanes_convert(flow, node, flow_expression(flow, syntax_last(node)));
    if (cursor_has_child(node->cursor, CXCursor_CUDASharedAttr))
        value = (Value){.facts = FACT_SHARED};
    flow_bind(flow, node->cursor.data[0], value, node);
}

static void walk_if(Flow *flow, const Syntax *node) {
    Arena *arena = flow->analysis->arena;
    size_t at = 0;
    while (at + 2 < node->count && !clang_isExpression(syntax_kind(&node->children[at])))
        flow_statement(flow, &node->children[at++]);
    const Syntax *condition = &node->children[at];
    Value value = flow_expression(flow, condition);
    if (value.facts & FACT_CONSTANT) {
        at += value.constant ? 1 : 2;
        if (at < node->count)
            flow_statement(flow, &node->children[at]);
        return;
    }
    bool varies = value.facts & FACT_VARYING;
    Flow outer = *flow;
    State otherwise = copy_state(arena, &flow->state);
    flow->divergence = varies ? condition : flow->divergence;
    flow->in_first_warp |= varies && lanes_selects_first_warp(flow, condition);
    if (at + 1 < node->count)
        flow_statement(flow, &node->children[at + 1]);
    flow->in_first_warp = outer.in_first_warp;
    State taken = flow->state;
    flow->state = otherwise;
    for (at += 2; at < node->count; at++)
        flow_statement(flow, &node->children[at]);
    merge_state(arena, &flow->state, &taken, varies);
    flow->divergence = outer.divergence;
}

typedef struct {
    const Syntax *start, *condition, *step, *body;
} LoopParts;

static bool is_assignment(const Syntax *node) {
    enum CXBinaryOperatorKind kind = clang_getCursorBinaryOperatorKind(node->cursor);
    return kind == CXBinaryOperator_Assign || kind == CXBinaryOperator_Comma;
}

// libclang leaves out a `for`'s empty parts, so the others are told by their shapes.
static LoopParts loop_parts(const Syntax *node) {
    if (syntax_kind(node) == CXCursor_DoStmt)
        return (LoopParts){.condition = syntax_last(node), .body = &node->children[0]};
    LoopParts parts = {.body = syntax_last(node)};
    bool is_for = syntax_kind(node) == CXCursor_ForStmt;
    for (const Syntax *part = node->children; part < parts.body; part++) {
        bool is_step = syntax_kind(part) == CXCursor_CompoundAssignOperator ||
                       syntax_kind(part) == CXCursor_UnaryOperator || is_assignment(part);
        if (part == node->children &&
            (!clang_isExpression(syntax_kind(part)) || (is_for && is_assignment(part))))
            parts.start = part;
        else if (is_for && (parts.condition || (is_step && node->count < 4)))
            parts.step = part;
        else
            parts.condition = part;
    }
    return parts;
}

static void walk_loop(Flow *flow, const Syntax *node) {
    Arena *arena = flow->analysis->arena;
    LoopParts parts = loop_parts(node);
    Flow outer = *flow;
    if (parts.start)
        flow_statement(flow, parts.start);
    if (parts.condition && parts.step)
        lanes_loop(flow, parts.start ? parts.start : parts.condition, parts.condition, parts.step);
    State before = copy_state(arena, &flow->state);
    Loop loop = {.outer = flow->loop, .leaving.has_ended = true};
    flow->loop = &loop;
    for (int turn = 0; turn < (flow->steps < STEPS_FOR_SECOND_TURNS ? 2 : 1); turn++) {
        bool is_tested = parts.condition && (turn || syntax_kind(node) != CXCursor_DoStmt);
        if (is_tested && (flow_expression(flow, parts.condition).facts & FACT_VARYING))
            flow->divergence = parts.condition;
        flow_statement(flow, parts.body);
        loop.skipped_at = NULL;
        merge_state(arena, &flow->state, &loop.leaving, false);
        if (parts.step)
            flow_statement(flow, parts.step);
        merge_state(arena, &flow->state, &before, flow->divergence != outer.divergence);
    }
    flow->divergence = outer.divergence;
    flow->loop = outer.loop;
}

static void walk_switch(Flow *flow, const Syntax *node) {
    Flow outer = *flow;
    bool varies = flow_expression(flow, &node->children[0]).facts & FACT_VARYING;
    flow->divergence = varies ? &node->children[0] : flow->divergence;
    State before = copy_state(flow->analysis->arena, &flow->state);
    Loop cases = {.outer = flow->loop, .leaving.has_ended = true, .is_switch = true};
    flow->loop = &cases;
    flow_statement(flow, syntax_last(node));
    merge_state(flow->analysis->arena, &flow->state, &cases.leaving, varies);
    merge_state(flow->analysis->arena, &flow->state, &before, varies);
    flow->divergence = outer.divergence;
    flow->loop = outer.loop;
}

static void walk_return(Flow *flow, const Syntax *node) {
    if (node->count) {
        Value value = lanes_return(flow, node, flow_expression(flow, &node->children[0]));
        value.facts |= flow->divergence ? FACT_VARYING : 0;
        flow->summary->result = value_merge(flow->summary->result, value);
    }
    if (flow->divergence && !flow->state.left_at)
        flow->state.left_at = flow->divergence;
    flow->state.has_ended = true;
}

static void walk_jump(Flow *flow, bool leaves) {
    if (!flow->loop)
        return;
    const Syntax **cause = leaves ? &flow->loop->left_at : &flow->loop->skipped_at;
    if (!flow->loop->is_switch && !*cause)
        *cause = flow->divergence;
    merge_state(flow->analysis->arena, &flow->loop->leaving, &flow->state, false);
    flow->state.has_ended = true;
}

void flow_statement(Flow *flow, const Syntax *node) {
    flow->steps++;
    enum CXCursorKind kind = syntax_kind(node);
    bool is_loop = kind == CXCursor_ForStmt || kind == CXCursor_WhileStmt || kind == CXCursor_DoStmt;
    if (kind == CXCursor_CaseStmt || kind == CXCursor_DefaultStmt || kind == CXCursor_LabelStmt)
        flow->state.has_ended = false;
    if (clang_isExpression(kind))
        (void)flow_expression(flow, node);
    else if (kind == CXCursor_CompoundStmt)
        walk_block(flow, node);
    else if (kind == CXCursor_VarDecl)
        walk_declaration(flow, node);
    else if (kind == CXCursor_IfStmt && node->count)
        walk_if(flow, node);
    else if (is_loop && node->count)
        walk_loop(flow, node);
    else if (kind == CXCursor_SwitchStmt && node->count)
        walk_switch(flow, node);
    else if (kind == CXCursor_ReturnStmt)
        walk_return(flow, node);
    else if (kind == CXCursor_BreakStmt || kind == CXCursor_ContinueStmt)
        walk_jump(flow, kind == CXCursor_BreakStmt);
    else if (kind == CXCursor_GCCAsmStmt)
        limits_assembly(flow, node);
    else
        walk_children(flow, node);
}

static const Syntax *body_of(Analysis *analysis, CXCursor function) {
    Syntax *body = map_get_pointer(&analysis->bodies, function.data[0]);
    if (!body) {
        body = ARENA_NEW(analysis->arena, Syntax);
        *body = syntax_read(analysis->arena, function);
        map_put_pointer(analysis->arena, &analysis->bodies, function.data[0], body);
    }
    return body;
}

// Only the constants that the rules look for make a new kind of arguments.
static Value generalize(Value value) {
    if (!value_is(value, 5) && !value_is(value, 16) && !value_is(value, 31) && !value_is(value, 32) &&
        !value_is(value, UINT32_MAX))
        return (Value){.facts = value.facts & ~FACT_CONSTANT, .half_warp = value.half_warp};
    return value;
}

const Summary *flow_function(Analysis *analysis, CXCursor function, const Value *arguments, size_t count) {
    Arena *arena = analysis->arena;
    const Syntax *body = body_of(analysis, function);
    Flow flow = {.analysis = analysis, .function = function, .on_device = analysis_is_device_code(function)};
    const char *key = arena_printf(arena, "%p", function.data[0]);
    for (size_t i = 0, next = 0; i < body->count; i++) {
        if (syntax_kind(&body->children[i]) != CXCursor_ParmDecl)
            continue;
        Value value = next < count ? generalize(arguments[next++]) : (Value){0};
        key = arena_printf(arena, "%s %x:%lld:%d", key, value.facts, (long long)value.constant,
                           !!value.half_warp);
        flow_bind(&flow, body->children[i].cursor.data[0], value, NULL);
    }
    if ((flow.summary = map_get(&analysis->summaries, key)))
        return flow.summary;
    // Entered before the walk, so that recursion ends here.
    map_put(arena, &analysis->summaries, key, flow.summary = ARENA_NEW(arena, Summary));
    if (body->count && analysis->call_depth < MAX_CALL_DEPTH) {
        analysis->call_depth++;
        flow_statement(&flow, syntax_last(body));
        analysis->call_depth--;
        lanes_finish(&flow);
    }
    return flow.summary;
}
