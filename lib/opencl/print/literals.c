// Numbers, spelled so that they have their exact value and type in OpenCL C.
#include "opencl/print/printer.h"
#include "support/text.h"

#include <ctype.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static const char *print_real(Arena *arena, double value, bool is_single) {
    if (!isfinite(value)) {
        // PoCL 3.1's NAN is not a constant expression, so it cannot stand in an initializer.
        const char *name = isnan(value) ? "(0.0f / 0.0f)" : "INFINITY";
        return arena_printf(arena, "%s%s%s", signbit(value) ? "-" : "", is_single ? "" : "(double)", name);
    }
    char digits[40];
    for (int precision = 6; precision <= 17; precision++) {
        snprintf(digits, sizeof digits, "%.*g", precision, value);
        if (is_single ? strtof(digits, NULL) == (float)value : strtod(digits, NULL) == value)
            break;
    }
    return arena_printf(arena, "%s%s%s", digits, strpbrk(digits, ".e") ? "" : ".0", is_single ? "f" : "");
}

static const char *print_integer(Arena *arena, const Expr *number) {
    TypeKind kind = number->type->kind;
    const char *suffix = kind == TYPE_U32 ? "u" : kind == TYPE_I64 ? "L" : kind == TYPE_U64 ? "UL" : "";
    int64_t value = (int64_t)number->integer;
    const char *spelled = number->text ? number->text : "";
    if (type_is_signed(number->type) && value < 0) {
        bool is_least = value == (kind == TYPE_I64 ? INT64_MIN : INT32_MIN); // its magnitude has a wider type
        return arena_printf(arena, is_least ? "(%" PRId64 "%s - 1)" : "%" PRId64 "%s", value + is_least,
                            suffix);
    }
    if (*spelled == '\'' && !*suffix && value < 127 && isprint((int)value) && !strchr("'\\", (int)value))
        return arena_printf(arena, "'%c'", (int)value);
    bool is_hex = text_starts_with(spelled, "0x") || text_starts_with(spelled, "0X");
    return arena_printf(arena, is_hex ? "0x%" PRIx64 "%s" : "%" PRIu64 "%s", number->integer, suffix);
}

const char *print_number(Arena *arena, const Expr *number) {
    if (number->kind == EXPR_FLOAT)
        return print_real(arena, number->real, number->type->kind == TYPE_F32);
    if (number->type->kind == TYPE_BOOL)
        return number->integer ? "true" : "false";
    return print_integer(arena, number);
}
