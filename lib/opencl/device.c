// Imports each kernel with the importer that can take it, then lowers and prints the tree.
#include "opencl/device.h"

#include "kernel/import/ir/bounds.h"
#include "kernel/import/ir/ir.h"
#include "kernel/import/launches.h"
#include "kernel/import/source/source.h"
#include "kernel/tree/type.h"
#include "opencl/passes.h"
#include "opencl/print/print.h"
#include "support/path.h"

#include <cu2port/abi.h>

typedef struct {
    const Unit *unit;
    const DeviceOptions *options;
    Diagnostics *diags;
    DeviceProgram *program;
    KernelTree tree;
    Symbols symbols;
    const Launches *launches;
    LaunchBounds bounds;
    SourceImporter *source;
    IrImporter *ir;
    bool has_tried_ir;
} Translation;

// NULL when clang fails, which is reported once.
static IrImporter *ir_importer(Translation *translation) {
    if (!translation->has_tried_ir)
        translation->ir =
            ir_importer_new(&translation->tree, &translation->symbols, translation->unit,
                            translation->options->peers, translation->options->clang, translation->diags);
    translation->has_tried_ir = true;
    return translation->ir;
}

static void add_kernel(Translation *translation, Function *kernel, CXCursor cursor, bool from_ir) {
    Arena *arena = translation->tree.arena;
    kernel->is_kernel = true;
    kernel->facts = ARENA_NEW(arena, KernelFacts);
    kernel->facts->written_name = clang_Cursor_isNull(cursor) ? kernel->name : cursor_name(arena, cursor);
    for (unsigned axis = 1; axis < 3; axis++)
        kernel->facts->extents[axis] = launches_extents(translation->launches, cursor, axis);
    DeviceKernel described = {.cursor = cursor, .from_ir = from_ir};
    described.launch_bound = kernel->facts->launch_bound =
        launch_bound_of(&translation->bounds, cursor, translation->diags);
    if (clang_Cursor_isNull(cursor))
        kernel->facts->flags = CU2PORT_KERNEL_INITIALIZER;
    for (unsigned i = 0; i < kernel->parameters.count; i++) {
        const Type *type = kernel->parameters.items[i]->type;
        CXType written = clang_getArgType(clang_getCanonicalType(clang_getCursorType(cursor)), i);
        uint64_t align =
            type->kind == TYPE_RECORD ? (uint64_t)clang_Type_getAlignOf(written) : type_align(type);
        VECTOR_PUSH(arena, &described.parameters,
                    (DeviceParameter){type->kind == TYPE_POINTER, type_size(type), align, written});
    }
    VECTOR_PUSH(arena, &translation->tree.kernels, kernel);
    VECTOR_PUSH(arena, &translation->program->kernels, described);
}

typedef struct {
    Function *kernel; // NULL if it was declined
    Declined declined;
} Attempt;

static Attempt *try_source_importer(Translation *translation, Cursors kernels) {
    Arena *arena = translation->tree.arena;
    Attempt *attempts = arena_alloc(arena, (kernels.count + 1) * sizeof *attempts);
    if (translation->options->lowering == LOWERING_IR)
        return attempts;
    Functions taken = {0};
    Declined last = {0};
    for (size_t i = 0; i < kernels.count; i++) {
        attempts[i].kernel =
            source_import_kernel(translation->source, kernels.items[i], &attempts[i].declined);
        if (attempts[i].kernel)
            VECTOR_PUSH(arena, &taken, attempts[i].kernel);
        else
            last = attempts[i].declined;
    }
    bool has_failed = !source_finish(translation->source, taken, &last);
    for (size_t i = 0; last.construct && i < kernels.count; i++) {
        if (!attempts[i].kernel ||
            !source_kernel_needs_others(translation->source, attempts[i].kernel, has_failed))
            continue;
        attempts[i] = (Attempt){NULL, last};
        if (!has_failed)
            attempts[i].declined.construct = arena_printf(
                arena, "virtual functions or function pointers beside a kernel with %s", last.construct);
    }
    return attempts;
}

static void import_kernel(Translation *translation, CXCursor cursor, Attempt attempt) {
    Diagnostics *diags = translation->diags;
    Lowering lowering = translation->options->lowering;
    Declined declined = attempt.declined;
    Function *kernel = attempt.kernel;
    if (kernel) {
        add_kernel(translation, kernel, cursor, false);
        return;
    }
    const char *name = cursor_name(translation->tree.arena, cursor);
    if (lowering == LOWERING_SOURCE) {
        Diagnostic *error =
            diag_error(diags, RULE_UNSUPPORTED_CONSTRUCT, declined.location,
                       "'%s' uses %s, which the source importer does not take", name, declined.construct);
        diag_advise(diags, error, "use --lowering auto, which translates such a kernel from LLVM IR");
        return;
    }
    kernel = ir_importer(translation) ? ir_import_kernel(translation->ir, cursor, diags) : NULL;
    if (!kernel)
        return;
    kernel->name = source_function_name(translation->tree.arena, cursor);
    add_kernel(translation, kernel, cursor, true);
    if (lowering == LOWERING_AUTO)
        diag_note(diags, RULE_IR_FALLBACK, declined.location,
                  "'%s' is translated from LLVM IR, because it uses %s", name, declined.construct);
}

// The host's copy of a variable that starts with an address holds a host address, or nothing.
static bool needs_initializer(const Translation *translation, size_t index) {
    CXCursor shadow = translation->symbols.cursors.items[index];
    const Type *type = translation->tree.symbols.items[index]->type;
    if (clang_Cursor_isNull(shadow) || clang_Cursor_isNull(clang_Cursor_getVarDeclInitializer(shadow)))
        return false;
    if (translation->unit->options.is_device_only) // there is no such copy
        return true;
    bool is_undescribed = type->kind == TYPE_ARRAY && type->element->kind == TYPE_U8;
    return (type_holds(type, TYPE_POINTER) || is_undescribed ||
            type_holds_function_pointer(translation->tree.arena, clang_getCursorType(shadow))) &&
           cursor_names_an_address(shadow);
}

static void import_initializer(Translation *translation) {
    if (source_initializer(translation->source))
        add_kernel(translation, source_initializer(translation->source), clang_getNullCursor(), false);
    for (size_t i = 0; i < translation->tree.symbols.count; i++)
        if (needs_initializer(translation, i))
            ir_importer(translation);
    Function *initializer = NULL;
    if (translation->ir && ir_import_initializer(translation->ir, &initializer, translation->diags) &&
        initializer)
        add_kernel(translation, initializer, clang_getNullCursor(), true);
}

static void describe(Translation *translation, Strings entries) {
    const KernelTree *tree = &translation->tree;
    for (size_t i = 0; i < tree->kernels.count; i++) {
        DeviceKernel *kernel = &translation->program->kernels.items[i];
        const KernelFacts *facts = tree->kernels.items[i]->facts;
        kernel->entry = entries.items[i];
        kernel->flags = facts->flags;
        kernel->static_shared_size = facts->static_shared_size;
        FOR_EACH (symbol, facts->symbols)
            VECTOR_PUSH(tree->arena, &kernel->symbols, *symbol);
    }
    for (size_t i = 0; i < tree->symbols.count; i++) {
        const Variable *symbol = tree->symbols.items[i];
        DeviceSymbol described = {
            symbol->name, clang_getNullCursor(), type_size(symbol->type), type_align(symbol->type), "", NULL};
        if (symbol->initializer) {
            described.table = symbol->initializer->text;
        } else {
            described.cursor = translation->symbols.cursors.items[i];
            described.linker_name = translation->symbols.linker_names.items[i];
        }
        VECTOR_PUSH(tree->arena, &translation->program->symbols, described);
    }
}

bool device_translate(Arena *arena, const Unit *unit, const DeviceOptions *options, DeviceProgram *program,
                      Diagnostics *diags) {
    *program = (DeviceProgram){0};
    size_t earlier_errors = diags->error_count;
    Translation translation = {.unit = unit, .options = options, .diags = diags, .program = program};
    KernelTree *tree = &translation.tree;
    *tree = (KernelTree){.arena = arena,
                         .source_name = path_name(unit->options.path),
                         .fast_math = options->fast_math,
                         .steps_all = options->steps_all,
                         .warp_size = unit->options.warp_size ? unit->options.warp_size : 32,
                         .never_fuses = options->never_fuses};
    translation.symbols.tree = tree;
    DeviceEntities entities = discover_device_entities(arena, unit->device);
    translation.launches = launches_find(arena, unit);
    translation.bounds = (LaunchBounds){.arena = arena, .unit = unit, .clang = options->clang};
    translation.source = source_importer_new(tree, &translation.symbols, unit, &entities, options->peers);
    const Attempt *attempts = try_source_importer(&translation, entities.kernels);
    source_importer_free(translation.source);
    for (size_t i = 0; i < entities.kernels.count; i++)
        import_kernel(&translation, entities.kernels.items[i], attempts[i]);
    import_initializer(&translation);
    if (translation.ir)
        ir_importer_free(translation.ir);

    Buffer dump = {0};
    bool is_lowered = diags->error_count == earlier_errors &&
                      kernel_tree_lower(tree, options->dump_passes ? &dump : NULL, options->observer, diags);
    program->dump = dump.length ? buffer_finish(&dump, arena) : NULL;
    if (!is_lowered)
        return false;
    Strings entries = {0};
    if (tree->kernels.count)
        program->text = opencl_print(tree, &entries);
    describe(&translation, entries);
    return true;
}
