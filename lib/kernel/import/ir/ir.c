#include "frontend/cursor.h"
#include "kernel/import/ir/assembly.h"
#include "kernel/import/ir/importer.h"
#include "kernel/import/ir/peers.h"

_Noreturn void ir_refuse(IrImporter *importer, Rule rule, const char *advice, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *message = arena_vprintf(importer->arena, format, arguments);
    va_end(arguments);
    Diagnostic *error = diag_error(importer->diags, rule, importer->location, "%s", message);
    if (advice)
        diag_advise(importer->diags, error, "%s", advice);
    importer->functions = (Map){0}; // some have no body, and the rest may call those
    importer->waiting.count = 0;
    longjmp(importer->escape, 1);
}

static bool has_wide_integers(const IrImporter *importer) {
    IR_EACH_FUNCTION (function, importer->module) {
        IrValues instructions = ir_instructions(importer->arena, function);
        FOR_EACH (instruction, instructions)
            if (ir_is_wide(*instruction))
                return true;
    }
    return false;
}

static bool prepare(const IrImporter *importer, Peers peers, const char *clang, Diagnostics *diags) {
    LLVMModuleRef module = importer->module;
    if (!ir_link_peers(module, importer->unit, peers, clang, diags) ||
        !ir_replace_assembly(module, importer->unit, clang, diags) || !ir_simplify(module, diags))
        return false;
    if (ir_localize_carry(module) && !ir_simplify(module, diags))
        return false;
    return !has_wide_integers(importer) ||
           (ir_link_source(module, importer->unit, clang, "#include <cu2port/device/wide.h>\n", diags) &&
            ir_simplify(module, diags));
}

IrImporter *ir_importer_new(KernelTree *tree, Symbols *symbols, const Unit *unit, Peers peers,
                            const char *clang, Diagnostics *diags) {
    IrImporter *importer = ARENA_NEW(tree->arena, IrImporter);
    *importer =
        (IrImporter){.arena = tree->arena, .unit = unit, .symbols = symbols, .context = LLVMContextCreate()};
    importer->module = ir_compile(importer->context, &unit->options, clang, diags);
    if (!importer->module || !prepare(importer, peers, clang, diags)) {
        ir_importer_free(importer);
        return NULL;
    }
    importer->layout = LLVMGetModuleDataLayout(importer->module);
    return importer;
}

void ir_importer_free(IrImporter *importer) {
    if (importer)
        LLVMContextDispose(importer->context); // and with it the module
}

static bool points_to_function(CXType type) {
    return clang_getPointeeType(clang_getCanonicalType(type)).kind == CXType_FunctionProto;
}

static Function *import_kernel(IrImporter *importer, CXCursor cursor) {
    Arena *arena = importer->arena;
    LLVMValueRef source =
        LLVMGetNamedFunction(importer->module, cursor_take_string(arena, clang_Cursor_getMangling(cursor)));
    if (!source || LLVMIsDeclaration(source) ||
        LLVMCountParams(source) != (unsigned)clang_Cursor_getNumArguments(cursor))
        ir_refuse(importer, RULE_UNSUPPORTED_CONSTRUCT,
                  "give its template arguments names, and do not declare it inline",
                  "clang makes no code for the kernel '%s' that can be matched with it",
                  cursor_name(arena, cursor));
    Location location = importer->location;
    Function *kernel = ir_function(importer, source);
    kernel->name = cursor_name(arena, cursor);
    kernel->location = location;
    kernel->is_kernel = true;
    for (unsigned i = 0; i < kernel->parameters.count; i++)
        if (points_to_function(clang_getArgType(clang_getCursorType(cursor), i)))
            kernel->parameters.items[i]->type = type_scalar(TYPE_U64);
    ir_import_waiting(importer);
    return kernel;
}

Function *ir_import_kernel(IrImporter *importer, CXCursor kernel, Diagnostics *diags) {
    importer->diags = diags;
    importer->location = cursor_location(importer->arena, kernel);
    if (setjmp(importer->escape))
        return NULL;
    return import_kernel(importer, kernel);
}

// Storing an address can add the symbol that it points to, so the list may grow.
static Function *import_initializer(IrImporter *importer) {
    Arena *arena = importer->arena;
    Function *initializer = function_new(arena, "initialize_variables", type_scalar(TYPE_VOID));
    initializer->is_kernel = true;
    IrFrame frame;
    ir_begin_frame(importer, &frame, initializer);
    Map done = {0};
    for (size_t known = 0; known < importer->symbols->cursors.count;) {
        known = importer->symbols->cursors.count;
        for (LLVMValueRef global = LLVMGetFirstGlobal(importer->module); global;
             global = LLVMGetNextGlobal(global)) {
            Variable *symbol = symbols_find(importer->symbols, ir_name(global));
            if (!symbol || LLVMIsDeclaration(global) || map_get_pointer(&done, global))
                continue;
            map_put_pointer(arena, &done, global, symbol);
            bool has_shadow = !importer->unit->options.is_device_only &&
                              (!clang_Cursor_isNull(importer->symbols->cursors.items[symbol->symbol_index]) ||
                               ir_is_managed_elsewhere(global));
            importer->location = symbol->location.path ? symbol->location : importer->location;
            ir_store_constant(importer, expr_address(arena, expr_variable(arena, symbol)),
                              LLVMGetInitializer(global), has_shadow);
        }
    }
    ir_end_frame(importer);
    return initializer->body->children.count ? initializer : NULL;
}

bool ir_import_initializer(IrImporter *importer, Function **initializer, Diagnostics *diags) {
    importer->diags = diags;
    importer->location = (Location){.path = importer->unit->options.path};
    importer->in_initializer = true;
    if (setjmp(importer->escape))
        return false;
    *initializer = import_initializer(importer);
    return true;
}
