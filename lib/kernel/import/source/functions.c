// Function definitions, and the names that they get.
#include "kernel/import/source/importer.h"
#include "kernel/import/source/spelling.h"
#include "support/buffer.h"
#include "support/text.h"

#include <ctype.h>

static const char *const operator_names[][2] = {
    {"+", "add"},         {"-", "subtract"},    {"*", "multiply"},
    {"/", "divide"},      {"%", "remainder"},   {"&", "and"},
    {"|", "or"},          {"^", "xor"},         {"~", "complement"},
    {"!", "not"},         {"<<", "shift_left"}, {">>", "shift_right"},
    {"==", "equal"},      {"!=", "not_equal"},  {"<", "less"},
    {"<=", "less_equal"}, {">", "greater"},     {">=", "greater_equal"},
    {"=", "assign"},      {"()", "call"},       {"[]", "at"},
    {"->", "arrow"},      {"++", "increment"},  {"--", "decrement"},
};

static const char *operator_name(Arena *arena, const char *symbol) {
    for (size_t i = 0; i < COUNT_OF(operator_names); i++)
        if (text_equal(symbol, operator_names[i][0]))
            return operator_names[i][1];
    if (!text_ends_with(symbol, "="))
        return "operator";
    return arena_printf(arena, "%s_assign",
                        operator_name(arena, arena_strndup(arena, symbol, strlen(symbol) - 1)));
}

static const char *referent_name(Arena *arena, CXType type) {
    return type_name(arena,
                     is_reference_type(type) ? clang_getPointeeType(clang_getCanonicalType(type)) : type);
}

static void put_type(Buffer *name, Arena *arena, CXType type) {
    buffer_printf(name, "%s ", referent_name(arena, type));
}

const char *source_function_name(Arena *arena, CXCursor function) {
    Buffer name = {0};
    const char *own = cursor_name(arena, function);
    const char *symbol = text_starts_with(own, "operator") ? own + strlen("operator") : "";
    bool is_operator = ispunct((unsigned char)*symbol) && *symbol != '_';
    CXCursor owner = clang_getCursorSemanticParent(function);
    if (is_closure(arena, owner) && *spelling_assigned_name(arena, owner))
        return spelling_assigned_name(arena, owner);
    if (function.kind != CXCursor_FunctionDecl)
        put_type(&name, arena, clang_getCursorType(owner));
    else if (is_operator)
        put_type(&name, arena, clang_getCursorType(clang_Cursor_getArgument(function, 0)));
    if (function.kind == CXCursor_Constructor)
        own = "construct";
    if (function.kind == CXCursor_Destructor)
        own = "destroy";
    if (text_equal(symbol, "-") &&
        clang_Cursor_getNumArguments(function) == (function.kind == CXCursor_FunctionDecl))
        buffer_puts(&name, "negate");
    else
        buffer_puts(&name, is_operator ? operator_name(arena, symbol) : own);
    if (is_operator && function.kind == CXCursor_FunctionDecl &&
        clang_Cursor_getNumArguments(function) == 2) {
        const char *left = referent_name(arena, clang_getCursorType(clang_Cursor_getArgument(function, 0)));
        const char *right = referent_name(arena, clang_getCursorType(clang_Cursor_getArgument(function, 1)));
        if (!text_equal(left, right))
            buffer_printf(&name, " %s", right);
    }

    for (int i = 0; i < clang_Cursor_getNumTemplateArguments(function); i++) {
        enum CXTemplateArgumentKind kind = clang_Cursor_getTemplateArgumentKind(function, (unsigned)i);
        buffer_putc(&name, ' ');
        if (kind == CXTemplateArgumentKind_Type)
            put_type(&name, arena, clang_Cursor_getTemplateArgumentType(function, (unsigned)i));
        else if (kind == CXTemplateArgumentKind_Integral)
            buffer_printf(&name, "%lld", clang_Cursor_getTemplateArgumentValue(function, (unsigned)i));
    }
    return buffer_finish(&name, arena);
}

bool is_imported(const SourceImporter *importer, const Function *function) {
    return map_get_pointer(&importer->imported, function);
}

bool takes_this(CXCursor function) {
    return function.kind != CXCursor_FunctionDecl && !clang_CXXMethod_isStatic(function);
}

Expr *self_object(SourceImporter *importer) {
    return expr_dereference(importer->arena, expr_variable(importer->arena, importer->frame->self));
}

Function *new_class_function(SourceImporter *importer, const Class *class, const char *verb,
                             const Type *result) {
    Arena *arena = importer->arena;
    Function *function =
        function_new(arena, arena_printf(arena, "%s %s", type_name(arena, class->type), verb), result);
    function->is_library = cursor_is_in_system_header(class->declaration);
    function_add_parameter(arena, function, "self",
                           type_pointer(arena, import_type(importer, class->type), 0));
    return function;
}

void open_function(SourceImporter *importer, Function *function, const void *key) {
    Frame *frame = ARENA_NEW(importer->arena, Frame);
    *frame = (Frame){.outer = importer->frame, .function = function, .block = function->body};
    if (function->parameters.count && text_equal(function->parameters.items[0]->name, "self"))
        frame->self = function->parameters.items[0];
    if (key)
        remember(importer, &importer->functions, key, function);
    importer->frame = frame;
}

Function *close_function(SourceImporter *importer) {
    Frame *frame = importer->frame;
    if (frame->has_goto && frame->destroys_locals)
        decline(importer, importer->place, "a goto in a function whose variables have destructors");
    FOR_EACH (declaration, frame->prelude)
        block_prepend(importer->arena, frame->function->body, *declaration);
    copy_borrowed_constants(importer);
    order_operands(importer);
    map_put_pointer(importer->arena, &importer->imported, frame->function, frame->function);
    importer->frame = frame->outer;
    return frame->function;
}

static void declare_parameters(SourceImporter *importer, CXCursor definition) {
    Arena *arena = importer->arena;
    Frame *frame = importer->frame;
    if (takes_this(definition)) {
        const Type *class_type = import_cursor_type(importer, clang_getCursorSemanticParent(definition));
        frame->self = variable_new(
            arena, frame->closure.kind == CXType_Invalid ? "self" : "captured",
            type_pointer(arena, class_type, clang_CXXMethod_isConst(definition) ? QUALIFIER_CONST : 0));
        VECTOR_PUSH(arena, &frame->function->parameters, frame->self);
    }
    CXType signature = clang_getCanonicalType(clang_getCursorType(definition));
    for (unsigned i = 0; i < (unsigned)clang_Cursor_getNumArguments(definition); i++)
        VECTOR_PUSH(arena, &frame->function->parameters,
                    declare_parameter(importer, clang_Cursor_getArgument(definition, i),
                                      clang_getArgType(signature, i)));
}

Function *import_function(SourceImporter *importer, CXCursor definition) {
    Arena *arena = importer->arena;
    Function *function = map_get_pointer(&importer->functions, cursor_identity(definition));
    if (function && !is_imported(importer, function))
        map_put_pointer(arena, &importer->reentered, function, function);
    if (function)
        return function;
    Cursors parts = cursor_children(arena, definition);
    if (!parts.count || parts.items[parts.count - 1].kind != CXCursor_CompoundStmt ||
        is_compiler_provided(definition))
        decline(importer, definition, "a function whose body the compiler writes");
    CXCursor outer_place = importer->place;
    if (!cursor_is_in_system_header(definition))
        importer->place = definition;

    CXType result = clang_getCursorResultType(definition);
    function = function_new(arena, source_function_name(arena, definition), import_type(importer, result));
    function->location = cursor_location(arena, definition);
    function->comment = spelling_comment_above(arena, definition, NULL);
    function->is_kernel = cursor_has_child(definition, CXCursor_CUDAGlobalAttr);
    function->is_library = cursor_is_in_system_header(definition);
    function->never_inline = cursor_has_annotation(arena, definition, "cu2port.apart");

    open_function(importer, function, cursor_identity(definition));
    Frame *frame = importer->frame;
    frame->definition = definition;
    frame->result = result;
    frame->body = parts.items[parts.count - 1];
    if (is_closure(arena, clang_getCursorSemanticParent(definition)))
        frame->closure = clang_getCursorType(clang_getCursorSemanticParent(definition));
    declare_parameters(importer, definition);
    if (definition.kind == CXCursor_Constructor)
        import_member_initializers(importer, definition, parts);
    if (definition.kind == CXCursor_Destructor) {
        set_class_numbers(importer, self_object(importer), class_of_member(importer, definition));
        destroy_parts_at_scope_end(importer, self_object(importer), class_of_member(importer, definition));
    }
    import_statements(importer, frame->body, function->body);
    leave_scope(importer, 0);
    take_small_objects_by_value(importer);
    close_function(importer);
    importer->place = outer_place;
    return function;
}
