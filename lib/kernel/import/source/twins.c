// What is easier to say in C++ than in the tree is written as the text of a function, its twin. A call can be
// made at once; all twins are parsed together, and imported, when the kernels have been read.
#include "kernel/import/source/importer.h"
#include "mapping/ptx.h"
#include "support/buffer.h"
#include "support/file.h"
#include "support/path.h"
#include "support/text.h"

const char *twin_type_spelling(const Type *type) {
    static const char *const names[] = {[TYPE_VOID] = "void",      [TYPE_BOOL] = "bool",
                                        [TYPE_I8] = "signed char", [TYPE_U8] = "unsigned char",
                                        [TYPE_I16] = "short",      [TYPE_U16] = "unsigned short",
                                        [TYPE_I32] = "int",        [TYPE_U32] = "unsigned",
                                        [TYPE_I64] = "long long",  [TYPE_U64] = "unsigned long long",
                                        [TYPE_F32] = "float",      [TYPE_F64] = "double",
                                        [TYPE_POINTER] = "char *"};
    return names[type->kind];
}

Expr *call_twin(SourceImporter *importer, const char *name, const Type *result, const char *parameters,
                const char *body, Exprs arguments) {
    Arena *arena = importer->arena;
    const char *code = arena_printf(arena, "(%s) -> %s { %s }", parameters, twin_type_spelling(result), body);
    Function *twin = map_get(&importer->twins, code);
    if (!twin) {
        twin = function_new_helper(arena, name, result);
        FOR_EACH (argument, arguments)
            function_add_parameter(arena, twin, "operand", (*argument)->type);
        defer_function(importer, twin)->code = code;
        map_put(arena, &importer->twins, code, twin);
    }
    Expr *call = expr_call(arena, twin, arguments);
    call->location = cursor_location(arena, importer->place);
    return call;
}

Expr *call_compiler_builtin(SourceImporter *importer, const char *name, const Type *result, Exprs arguments) {
    static const char *const families[][2] = {{"bswap*", "swap_bytes"},
                                              {"bitreverse*", "reverse_bits"},
                                              {"rotateleft*", "rotate_left"},
                                              {"rotateright*", "rotate_right"},
                                              {"clz*(l)", "leading_zeros"},
                                              {"ctz*(l)", "trailing_zeros"},
                                              {"popcount*(l)", "count_ones"},
                                              {"isnan", "is_nan"},
                                              {"isinf", "is_infinite"},
                                              {"isfinite", "is_finite"},
                                              {"isnormal", "is_normal"},
                                              {"uadd*(l)_overflow", "add_overflows"},
                                              {"usub*(l)_overflow", "subtract_overflows"},
                                              {"umul*(l)_overflow", "multiply_overflows"}};
    Arena *arena = importer->arena;
    for (size_t i = 0; i < COUNT_OF(families); i++) {
        if (!text_matches(families[i][0], name))
            continue;
        Buffer parameters = {0}, names = {0};
        for (size_t j = 0; j < arguments.count; j++) {
            const Type *type = arguments.items[j]->type;
            bool is_pointer = type->kind == TYPE_POINTER;
            buffer_printf(&parameters, "%s%s %s%c", j ? ", " : "",
                          twin_type_spelling(is_pointer ? type->element : type), is_pointer ? "*" : "",
                          'a' + (int)j);
            buffer_printf(&names, "%s%c", j ? ", " : "", 'a' + (int)j);
        }
        const char *body = arena_printf(arena, "return cu2port::compiler::%s(%s);", families[i][1],
                                        buffer_finish(&names, arena));
        return call_twin(importer, arena_printf(arena, "builtin %s", name), result,
                         buffer_finish(&parameters, arena), body, arguments);
    }
    return NULL;
}

static Unit *parse_twins(SourceImporter *importer, Deferred *const *twins, size_t count) {
    Arena *arena = importer->arena;
    Buffer source = {0};
    buffer_puts(&source, PTX_INCLUDES
                "#include <cu2port/device/compiler.h>\n#include <cu2port/device/wide.h>\n"
                "#define " PTX_GET_CARRY "() *carry\n#define " PTX_SET_CARRY "(value) *carry = value\n"
                "# 1 \"twins\" 3\n"); // which makes the rest a system header
    for (size_t i = 0; i < count; i++)
        buffer_printf(&source, "__device__ auto cu2port_twin_%zu%s\n", i, twins[i]->code);
    const char *folder = file_make_temporary_folder(arena);
    UnitOptions options = {.path = folder ? path_join(arena, folder, "twins.cu") : NULL,
                           .headers = importer->unit->options.headers,
                           .warp_size = importer->unit->options.warp_size,
                           .is_device_only = true};
    bool is_written = folder && file_write(options.path, source.bytes, source.length, 0);
    Unit *unit = is_written ? unit_parse(&options, &(Diagnostics){.arena = arena}) : NULL;
    buffer_free(&source);
    if (folder)
        file_remove_tree(folder);
    return unit;
}

void write_twins(SourceImporter *importer, Deferred *const *twins, size_t count) {
    Arena *arena = importer->arena;
    importer->twin_unit = parse_twins(importer, twins, count);
    if (!importer->twin_unit)
        decline(importer, twins[0]->place, "inline PTX or a built-in whose meaning does not compile");
    Cursors declarations =
        cursor_children(arena, clang_getTranslationUnitCursor(importer->twin_unit->device));
    size_t next = 0;
    FOR_EACH (declaration, declarations) {
        if (declaration->kind != CXCursor_FunctionDecl ||
            !text_starts_with(cursor_name(arena, *declaration), "cu2port_twin_"))
            continue;
        Function *twin = twins[next]->function;
        importer->place = twins[next++]->place;
        const Function *imported = import_function(importer, *declaration);
        twin->parameters = imported->parameters;
        twin->body = imported->body;
    }
}
