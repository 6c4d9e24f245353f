#include "opencl/host/image.h"

#include "cu2port/abi.h"
#include "cu2port/image.h"
#include "opencl/host/variables.h"
#include "support/text.h"

#include <inttypes.h>

// nvcc does not mark what is static at file scope, so such a variable keeps its plain name.
static const char *as_nvcc_names(Arena *arena, const char *name, CXCursor cursor) {
    if (!text_starts_with(name, "_ZL"))
        return *name ? name : "-";
    return cursor.kind == CXCursor_VarDecl ? cursor_name(arena, cursor)
                                           : arena_printf(arena, "_Z%s", name + strlen("_ZL"));
}

static const char *linker_name(Arena *arena, CXCursor cursor) {
    return as_nvcc_names(arena, cursor_take_string(arena, clang_Cursor_getMangling(cursor)), cursor);
}

// Template arguments, which may name other things, are the children of the reference.
static enum CXChildVisitResult find_reference(CXCursor cursor, CXCursor parent, CXClientData found) {
    (void)parent;
    if (cursor.kind != CXCursor_DeclRefExpr)
        return CXChildVisit_Recurse;
    *(CXCursor *)found = clang_getCursorReferenced(cursor);
    return CXChildVisit_Break;
}

static void put_name_expressions(Arena *arena, Buffer *out, const Unit *unit) {
    Cursors declarations = cursor_children(arena, clang_getTranslationUnitCursor(unit->device));
    FOR_EACH (declaration, declarations) {
        const char *name = declaration->kind == CXCursor_VarDecl ? cursor_name(arena, *declaration) : "";
        CXCursor named;
        if (text_starts_with(name, CU2PORT_NAME_VARIABLE) &&
            clang_visitChildren(*declaration, find_reference, &named))
            buffer_printf(out, "// %s %s\n", name, linker_name(arena, named));
    }
}

// The comment is PTX's declaration, since programs search a module for those to list its variables.
static void put_symbol(Arena *arena, Buffer *out, const DeviceSymbol *symbol) {
    const char *name = as_nvcc_names(arena, symbol->linker_name, symbol->cursor);
    bool is_declared = !clang_Cursor_isNull(symbol->cursor);
    if (is_declared)
        buffer_printf(out, "// .global .align %" PRIu64 " .b8 %s[%" PRIu64 "];\n", symbol->align, name,
                      symbol->size);
    buffer_printf(out, "symbol %s %" PRIu64 " %d ", name, symbol->size,
                  is_declared && variables_is_managed(arena, symbol->cursor));
    for (uint64_t i = 0; symbol->table && i < symbol->size; i++)
        buffer_printf(out, "%02x", (unsigned char)symbol->table[i]);
    buffer_puts(out, symbol->table && symbol->size ? "\n" : "-\n");
}

static void put_kernel(Arena *arena, Buffer *out, const DeviceKernel *kernel) {
    buffer_printf(out, "kernel %s %s %u %" PRIu64 " %u %zu", linker_name(arena, kernel->cursor),
                  kernel->entry, kernel->flags, kernel->static_shared_size, kernel->launch_bound,
                  kernel->parameters.count);
    FOR_EACH (parameter, kernel->parameters)
        buffer_printf(out, " %" PRIu64 " %" PRIu64 " %d", parameter->size, parameter->align,
                      parameter->is_pointer);
    buffer_printf(out, " %zu", kernel->symbols.count);
    FOR_EACH (symbol, kernel->symbols)
        buffer_printf(out, " %u", *symbol);
    buffer_putc(out, '\n');
}

const char *image_make(Arena *arena, const Unit *unit, const DeviceProgram *program,
                       const OpenclOptions *options, Diagnostics *diags) {
    if (unit->has_children) {
        Diagnostic *error = diag_error(diags, RULE_UNSUPPORTED_LAUNCH, (Location){.path = unit->options.path},
                                       "a module's kernels cannot launch others, or call the runtime");
        diag_advise(diags, error, "compile this file with -c, and link it into the program");
        return NULL;
    }
    const char *source = opencl_text_whole(arena, program->text);
    Buffer out = {0};
    buffer_printf(&out, CU2PORT_IMAGE_MARK " %d %d\n", CU2PORT_IMAGE_VERSION, CU2PORT_CONTRACT);
    put_name_expressions(arena, &out, unit);
    buffer_printf(&out, "unit %u %d %zu %zu %zu\n", unit->options.warp_size ? unit->options.warp_size : 32,
                  options->fast_math, program->symbols.count, program->kernels.count, strlen(source));
    FOR_EACH (symbol, program->symbols)
        put_symbol(arena, &out, symbol);
    FOR_EACH (kernel, program->kernels)
        put_kernel(arena, &out, kernel);
    buffer_printf(&out, "source\n%send\n", source);
    return buffer_finish(&out, arena);
}
