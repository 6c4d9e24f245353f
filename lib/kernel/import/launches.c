#include "kernel/import/launches.h"

#include "frontend/cursor.h"
#include "kernel/import/discover.h"
#include "support/text.h"

// A kernel, or a variable of type dim3.
typedef struct {
    Cursors blocks;  // the expressions that it is launched with, or given
    unsigned set[3]; // the extents that come about in other ways
} Shaped;

struct Launches {
    Arena *arena;
    Map kernels; // by name: the host's side and a template's pattern have cursors of their own
    Map variables;
};

// A cursor and those around it, without parentheses.
typedef struct Path {
    Launches *launches;
    CXCursor cursor;
    const struct Path *outer;
    unsigned place, children; // its place among its siblings, and how many of its own were visited
} Path;

enum { LONGEST_CHAIN = 4 };

static Shaped *kernel_named(Launches *launches, CXCursor cursor) {
    const char *name = cursor_name(launches->arena, cursor);
    Shaped *kernel = map_get(&launches->kernels, name);
    if (!kernel)
        map_put(launches->arena, &launches->kernels, name, kernel = ARENA_NEW(launches->arena, Shaped));
    return kernel;
}

static Shaped *variable_of(Launches *launches, CXCursor declaration) {
    const void *identity = cursor_identity(declaration);
    Shaped *variable = map_get_pointer(&launches->variables, identity);
    if (!variable)
        map_put_pointer(launches->arena, &launches->variables, identity,
                        variable = ARENA_NEW(launches->arena, Shaped));
    return variable;
}

static CXType type_of(CXCursor cursor) {
    return clang_getCanonicalType(clang_getCursorType(cursor));
}

static bool is_named(Arena *arena, CXCursor cursor, const char *name) {
    return text_equal(cursor_name(arena, cursor), name);
}

static bool is_dim3(Arena *arena, CXCursor cursor) {
    return type_of(cursor).kind == CXType_Record &&
           is_named(arena, clang_getTypeDeclaration(type_of(cursor)), "dim3");
}

static unsigned extent_of_number(CXCursor number) {
    CXEvalResult result = clang_Cursor_Evaluate(number);
    if (!result)
        return EXTENT_UNKNOWN;
    unsigned extent = EXTENT_UNKNOWN;
    if (clang_EvalResult_getKind(result) == CXEval_Int)
        extent = clang_EvalResult_getAsLongLong(result) > 1 ? EXTENT_MANY : EXTENT_ONE;
    clang_EvalResult_dispose(result);
    return extent;
}

static unsigned extents_of(const Launches *launches, const Shaped *shaped, unsigned axis, unsigned depth);

static unsigned extents_of_block(const Launches *launches, CXCursor block, unsigned axis, unsigned depth) {
    enum CXTypeKind kind = type_of(block).kind;
    if ((kind >= CXType_Bool && kind <= CXType_LongDouble) || kind == CXType_Enum)
        return EXTENT_ONE;
    CXCursor named = clang_getCursorReferenced(block);
    if (block.kind == CXCursor_DeclRefExpr) {
        const Shaped *variable = map_get_pointer(&launches->variables, cursor_identity(named));
        unsigned extents = variable && depth < LONGEST_CHAIN ? extents_of(launches, variable, axis, depth + 1)
                                                             : EXTENT_UNKNOWN;
        // Which of its values a launch sees is not followed.
        return extents == EXTENT_ONE || extents == EXTENT_MANY ? extents : EXTENT_UNKNOWN;
    }
    if (block.kind == CXCursor_CallExpr) {
        if (named.kind != CXCursor_Constructor || !is_dim3(launches->arena, block))
            return EXTENT_UNKNOWN;
        return clang_Cursor_getNumArguments(block) == 1
                   ? extents_of_block(launches, clang_Cursor_getArgument(block, 0), axis, depth)
                   : extent_of_number(clang_Cursor_getArgument(block, axis));
    }
    Cursors parts = cursor_children(launches->arena, block);
    if (block.kind == CXCursor_ConditionalOperator && parts.count == 3)
        return extents_of_block(launches, parts.items[1], axis, depth) |
               extents_of_block(launches, parts.items[2], axis, depth);
    bool wraps = (block.kind == CXCursor_UnexposedExpr && parts.count == 1) ||
                 block.kind == CXCursor_ParenExpr || block.kind == CXCursor_CXXFunctionalCastExpr ||
                 block.kind == CXCursor_CStyleCastExpr || block.kind == CXCursor_CXXStaticCastExpr;
    return wraps && parts.count ? extents_of_block(launches, parts.items[parts.count - 1], axis, depth)
                                : EXTENT_UNKNOWN;
}

static unsigned extents_of(const Launches *launches, const Shaped *shaped, unsigned axis, unsigned depth) {
    unsigned extents = shaped->set[axis] | (shaped->blocks.count ? 0 : EXTENT_UNKNOWN);
    FOR_EACH (block, shaped->blocks)
        extents |= extents_of_block(launches, *block, axis, depth);
    return extents;
}

static void lose_track(Shaped *shaped) {
    shaped->set[1] |= EXTENT_UNKNOWN;
    shaped->set[2] |= EXTENT_UNKNOWN;
}

static void note_member_use(Shaped *variable, const Path *member) {
    Arena *arena = member->launches->arena;
    CXCursor user = member->outer->cursor;
    unsigned axis = is_named(arena, member->cursor, "y") ? 1 : is_named(arena, member->cursor, "z") ? 2 : 0;
    if (user.kind == CXCursor_UnexposedExpr) // it is read
        return;
    if (user.kind == CXCursor_BinaryOperator && !member->place &&
        clang_getCursorBinaryOperatorKind(user) == CXBinaryOperator_Assign)
        variable->set[axis] |= extent_of_number(cursor_children(arena, user).items[1]);
    else
        variable->set[axis] |= EXTENT_UNKNOWN;
}

static void note_variable_use(Shaped *variable, const Path *use) {
    Arena *arena = use->launches->arena;
    CXCursor user = use->outer->cursor;
    if (clang_isConstQualifiedType(type_of(use->cursor)) ||
        (user.kind == CXCursor_UnexposedExpr && clang_isConstQualifiedType(type_of(user))))
        return;
    if (user.kind == CXCursor_MemberRefExpr && clang_getCursorReferenced(user).kind == CXCursor_FieldDecl)
        note_member_use(variable, use->outer);
    else if (user.kind == CXCursor_CallExpr && !use->place && is_named(arena, user, "operator="))
        VECTOR_PUSH(arena, &variable->blocks, clang_Cursor_getArgument(user, 1));
    else
        lose_track(variable);
}

static void note_variable(Launches *launches, CXCursor declaration) {
    Shaped *variable = variable_of(launches, declaration);
    CXCursor value = clang_Cursor_getVarDeclInitializer(declaration);
    bool others_may_change_it = clang_getCursorLinkage(declaration) == CXLinkage_External &&
                                !clang_isConstQualifiedType(type_of(declaration));
    if (clang_Cursor_isNull(value) || others_may_change_it)
        lose_track(variable);
    else
        VECTOR_PUSH(launches->arena, &variable->blocks, value);
}

// The block of a launch, or a null cursor for any other call. A launch's second child is its configuration.
static CXCursor block_of_launch(Arena *arena, CXCursor call) {
    Cursors parts = cursor_children(arena, call);
    if (parts.count < 2 || parts.items[1].kind != CXCursor_CallExpr)
        return clang_getNullCursor();
    Cursors configuration = cursor_children(arena, parts.items[1]);
    bool is_launch =
        configuration.count > 2 && (is_named(arena, configuration.items[0], "__cudaPushCallConfiguration") ||
                                    is_named(arena, configuration.items[0], "cudaConfigureCall"));
    return is_launch ? configuration.items[2] : clang_getNullCursor();
}

static bool only_asks_about_kernels(Arena *arena, CXCursor call) {
    const char *name = cursor_name(arena, call);
    return text_starts_with(name, "cudaFunc") || text_starts_with(name, "cudaOccupancy");
}

static void note_kernel_use(Shaped *kernel, const Path *use) {
    Arena *arena = use->launches->arena;
    while (use->outer->cursor.kind != CXCursor_CallExpr && clang_isExpression(use->outer->cursor.kind))
        use = use->outer;
    CXCursor user = use->outer->cursor;
    bool is_call = user.kind == CXCursor_CallExpr;
    CXCursor block = is_call && !use->place ? block_of_launch(arena, user) : clang_getNullCursor();
    if (!clang_Cursor_isNull(block))
        VECTOR_PUSH(arena, &kernel->blocks, block);
    else if (!is_call || !only_asks_about_kernels(arena, user))
        lose_track(kernel);
}

static bool names_kernel(CXCursor reference) {
    CXCursor named = clang_getCursorReferenced(reference);
    for (unsigned i = 0; i < clang_getNumOverloadedDecls(named); i++)
        if (cursor_has_child(clang_getOverloadedDecl(named, i), CXCursor_CUDAGlobalAttr))
            return true;
    return (named.kind == CXCursor_FunctionDecl || named.kind == CXCursor_CXXMethod) &&
           cursor_has_child(named, CXCursor_CUDAGlobalAttr);
}

static enum CXChildVisitResult visit(CXCursor cursor, CXCursor parent, CXClientData data) {
    Path *outer = data;
    Launches *launches = outer->launches;
    Path path = {launches, cursor, outer, outer->children++, 0};
    // A function template's instantiations are visited, and tell more than its pattern.
    bool is_outermost = parent.kind == CXCursor_TranslationUnit || parent.kind == CXCursor_Namespace;
    if (is_outermost && (cursor.kind == CXCursor_FunctionTemplate || cursor_is_in_system_header(cursor)))
        return CXChildVisit_Continue;
    if (cursor.kind == CXCursor_VarDecl && is_dim3(launches->arena, cursor)) {
        note_variable(launches, cursor);
    } else if (cursor.kind == CXCursor_DeclRefExpr) {
        CXCursor named = clang_getCursorReferenced(cursor);
        if (named.kind == CXCursor_VarDecl && is_dim3(launches->arena, named))
            note_variable_use(variable_of(launches, named), &path);
        else if (names_kernel(cursor))
            note_kernel_use(kernel_named(launches, named), &path);
    }
    clang_visitChildren(cursor, visit, &path);
    return CXChildVisit_Continue;
}

static void visit_side(Launches *launches, CXTranslationUnit side) {
    Path top = {.launches = launches, .cursor = clang_getTranslationUnitCursor(side)};
    clang_visitChildren(top.cursor, visit, &top);
}

const Launches *launches_find(Arena *arena, const Unit *unit) {
    Launches *launches = ARENA_NEW(arena, Launches);
    launches->arena = arena;
    visit_side(launches, unit->host);
    if (unit->device != unit->host && unit->has_children)
        visit_side(launches, unit->device);
    return launches;
}

unsigned launches_extents(const Launches *launches, CXCursor kernel, unsigned axis) {
    if (clang_Cursor_isNull(kernel) || cursor_is_in_system_header(kernel)) // cu2port's own have no idle rows
        return EXTENT_ONE;
    const Shaped *shaped = map_get(&launches->kernels, cursor_name(launches->arena, kernel));
    return shaped ? extents_of(launches, shaped, axis, 0) : EXTENT_UNKNOWN;
}
