// Literals, and expressions that clang folds.
#include "kernel/import/source/importer.h"
#include "kernel/import/source/spelling.h"

Expr *import_constant(SourceImporter *importer, CXCursor cursor) {
    enum CXTypeKind kind = clang_getCanonicalType(clang_getCursorType(cursor)).kind;
    if (kind != CXType_Enum && (kind < CXType_Bool || kind > CXType_Double))
        return NULL;
    const Type *type = import_cursor_type(importer, cursor);
    if (!type_is_scalar(type)) // libclang gives only 64 bits
        return NULL;
    CXEvalResult result = clang_Cursor_Evaluate(cursor);
    if (!result)
        return NULL;
    Expr *constant = NULL;
    if (clang_EvalResult_getKind(result) == CXEval_Float && type_is_float(type))
        constant = expr_float(importer->arena, type, clang_EvalResult_getAsDouble(result));
    else if (clang_EvalResult_getKind(result) == CXEval_Int && type_is_integer(type))
        constant = expr_integer(importer->arena, type, (uint64_t)clang_EvalResult_getAsLongLong(result));
    clang_EvalResult_dispose(result);
    return constant;
}

Expr *import_literal(SourceImporter *importer, CXCursor cursor) {
    Expr *literal = import_constant(importer, cursor);
    if (!literal)
        decline(importer, cursor, "a constant that clang does not fold");
    if (cursor.kind == CXCursor_IntegerLiteral || cursor.kind == CXCursor_FloatingLiteral ||
        cursor.kind == CXCursor_CharacterLiteral) {
        const char *token = spelling_token(cursor);
        literal->text = arena_strndup(importer->arena, token, strnlen(token, 2)); // enough to tell its base
        literal->name = spelling_macro_name(importer->arena, cursor);
    }
    return literal;
}

// clang prints a literal with these escapes, and three octal digits for any other byte.
static char read_escape(const char **text) {
    static const char letters[] = "abfnrtv";
    static const char meanings[] = "\a\b\f\n\r\t\v";
    char letter = *(*text)++;
    const char *found = strchr(letters, letter);
    if (found)
        return meanings[found - letters];
    if (letter < '0' || letter > '7')
        return letter;
    int value = letter - '0';
    for (int i = 0; i < 2 && **text >= '0' && **text <= '7'; i++)
        value = 8 * value + *(*text)++ - '0';
    return (char)value;
}

Expr *import_string(SourceImporter *importer, CXCursor cursor) {
    const char *text = cursor_name(importer->arena, cursor);
    if (*text != '"')
        decline(importer, cursor, "a wide string");
    return string_from_literal(importer->arena, text);
}

Expr *string_from_literal(Arena *arena, const char *text) {
    const char *end = text + strlen(text) - 1;
    char *bytes = arena_alloc(arena, strlen(text));
    size_t length = 0;
    for (text++; text < end;) {
        char c = *text++;
        if (c == '\\')
            c = read_escape(&text);
        bytes[length++] = c;
    }
    return expr_string(arena, bytes, length);
}
