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

static void put_type(Buffer *name, Arena *arena, CXType type) {
    if (is_reference_type(type))
        type = clang_getPointeeType(clang_getCanonicalType(type));
    buffer_printf(name, "%s ", type_name(arena, type));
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
    buffer_puts(&name, is_operator ? operator_name(arena, symbol) : own);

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

static Expr *self_object(SourceImporter *importer) {
    return expr_dereference(importer->arena, expr_variable(importer->arena, importer->frame->self));
}

static bool initializes_a_class(Cursors parts, size_t index) {
    return clang_isExpression(parts.items[index].kind) &&
           (!index || parts.items[index - 1].kind != CXCursor_MemberRef) &&
           clang_getCanonicalType(clang_getCursorType(parts.items[index])).kind == CXType_Record;
}

// The expression that follows the member's or the base's name in a constructor's initializer list, or null.
static CXCursor written_initializer(Cursors parts, CXCursor field) {
    CXType base = clang_getCanonicalType(clang_getCursorType(field));
    for (size_t i = 0; field.kind == CXCursor_CXXBaseSpecifier && i < parts.count; i++)
        if (initializes_a_class(parts, i) &&
            clang_equalTypes(clang_getCanonicalType(clang_getCursorType(parts.items[i])), base))
            return parts.items[i];
    for (size_t i = 0; i + 1 < parts.count; i++)
        if (parts.items[i].kind == CXCursor_MemberRef &&
            cursor_identity(clang_getCursorReferenced(parts.items[i])) == cursor_identity(field))
            return parts.items[i + 1];
    return clang_getNullCursor();
}

static void import_member_initializers(SourceImporter *importer, CXType class_type, Cursors parts) {
    size_t written = 0;
    for (size_t i = 0; i < parts.count; i++)
        written += parts.items[i].kind == CXCursor_MemberRef || initializes_a_class(parts, i);
    if (written == 1 && initializes_a_class(parts, parts.count - 2) &&
        clang_equalTypes(clang_getCanonicalType(clang_getCursorType(parts.items[parts.count - 2])),
                         clang_getCanonicalType(class_type))) {
        CXCursor delegation = as_construction(importer, parts.items[parts.count - 2]);
        if (clang_Cursor_isNull(delegation))
            decline(importer, parts.items[parts.count - 2],
                    "a constructor that delegates to an implicit one");
        initialize(importer, self_object(importer), class_type, delegation);
        return;
    }
    bool sets_a_union = written && self_object(importer)->type->record->is_union;
    Cursors fields = record_fields(importer, class_type);
    FOR_EACH (field, fields) {
        CXCursor value = written_initializer(parts, *field);
        if (!clang_Cursor_isNull(value)) {
            initialize_part(importer, self_object(importer), *field, value);
            written--;
        } else if (!sets_a_union)
            initialize_field_by_default(importer, self_object(importer), *field);
    }
    if (written)
        decline(importer, importer->place, "an initializer for a member of an unnamed union");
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
    if (function)
        return function;
    Cursors parts = cursor_children(arena, definition);
    if (!parts.count || parts.items[parts.count - 1].kind != CXCursor_CompoundStmt ||
        is_compiler_provided(definition))
        decline(importer, definition, "a function whose body the compiler writes");
    CXCursor outer_place = importer->place;
    if (!cursor_is_in_system_header(definition))
        importer->place = definition;

    Frame frame = {.result = clang_getCursorResultType(definition), .body = parts.items[parts.count - 1]};
    function =
        function_new(arena, source_function_name(arena, definition), import_type(importer, frame.result));
    function->location = cursor_location(arena, definition);
    function->comment = spelling_comment_above(arena, definition, NULL);
    function->is_kernel = cursor_has_child(definition, CXCursor_CUDAGlobalAttr);
    function->is_library = cursor_is_in_system_header(definition);
    function->never_inline = cursor_has_annotation(arena, definition, "cu2port.apart");
    remember(importer, &importer->functions, cursor_identity(definition), function);

    if (is_closure(arena, clang_getCursorSemanticParent(definition)))
        frame.closure = clang_getCursorType(clang_getCursorSemanticParent(definition));
    Frame *outer = importer->frame;
    frame.function = function;
    frame.block = function->body;
    importer->frame = &frame;
    declare_parameters(importer, definition);
    if (definition.kind == CXCursor_Constructor)
        import_member_initializers(importer, clang_getCursorType(clang_getCursorSemanticParent(definition)),
                                   parts);
    import_statements(importer, frame.body, function->body);
    copy_borrowed_constants(importer);
    order_operands(importer);
    map_put_pointer(arena, &importer->imported, function, function);
    importer->frame = outer;
    importer->place = outer_place;
    return function;
}
