// Writes the functions that must wait until every kernel has been read: dispatchers, which need all their
// targets, and twins, which take a parse of their own.
#include "kernel/import/source/importer.h"
#include "kernel/tree/walk.h"

Deferred *defer_function(SourceImporter *importer, Function *function) {
    Deferred *deferred = ARENA_NEW(importer->arena, Deferred);
    *deferred = (Deferred){.function = function, .place = importer->place};
    map_put_pointer(importer->arena, &importer->deferred, function, deferred);
    return deferred;
}

void note_numbering(SourceImporter *importer) {
    if (importer->peers.count)
        decline(importer, importer->place, "a virtual function or a function pointer, with -rdc");
    if (importer->frame)
        map_put_pointer(importer->arena, &importer->numbered, importer->frame->function, importer);
}

void pass_parameters_on(SourceImporter *importer, size_t first, Exprs *arguments) {
    Variables parameters = importer->frame->function->parameters;
    for (size_t i = first; i < parameters.count; i++)
        VECTOR_PUSH(importer->arena, arguments, expr_variable(importer->arena, parameters.items[i]));
}

void add_dispatch_case(SourceImporter *importer, Expr *held, Expr *number, Expr *value) {
    Arena *arena = importer->arena;
    const Type *result = importer->frame->function->result;
    Stmt *body = stmt_block(arena);
    if (result->kind == TYPE_VOID)
        block_append(arena, body, stmt_expr(arena, value));
    block_append(arena, body,
                 stmt_return(arena, result->kind == TYPE_VOID ? NULL : convert(importer, result, value)));
    block_append(arena, importer->frame->block,
                 stmt_if(arena, expr_binary(arena, OP_EQUAL, held, number), body, NULL));
}

static void write_dispatcher(SourceImporter *importer, const Deferred *deferred) {
    Arena *arena = importer->arena;
    Function *function = deferred->function;
    function->body = stmt_block(arena);
    importer->place = deferred->place;
    open_function(importer, function, NULL);
    note_numbering(importer);
    (deferred->owner ? write_virtual_dispatcher : write_pointer_dispatcher)(importer, deferred);
    append_expr(importer, expr_operation(arena, BUILTIN_TRAP, type_scalar(TYPE_VOID),
                                         EXPRS(arena, expr_int(arena, CUDA_ERROR_INVALID_PC))));
    importer->frame =
        importer->frame->outer; // it stays unknown to the analyses, since it may be written again
}

typedef VECTOR(Deferred *) Waiting;

static Waiting find_waiting(SourceImporter *importer, Functions kernels) {
    Waiting waiting = {0};
    KernelTree roots = {.arena = importer->arena, .kernels = kernels};
    Functions functions = tree_functions(&roots);
    FOR_EACH (function, functions)
        if (map_get_pointer(&importer->deferred, *function))
            VECTOR_PUSH(importer->arena, &waiting, map_get_pointer(&importer->deferred, *function));
    return waiting;
}

static void note_targets(SourceImporter *importer) {
    const DeviceEntities *entities = importer->entities;
    FOR_EACH (declaration, entities->classes) {
        Class *class = class_of(importer, clang_getCursorType(*declaration));
        if (class && class->is_dynamic && !clang_CXXRecord_isAbstract(*declaration))
            note_dynamic_class(importer, class);
    }
    FOR_EACH (member, entities->instances)
        if (clang_CXXMethod_isVirtual(*member) && !cursor_is_in_system_header(*member))
            note_dynamic_class(importer, class_of_member(importer, *member));
    FOR_EACH (symbol, entities->symbols)
        note_pointed_functions(importer, *symbol);
    FOR_EACH (variable, entities->variables)
        if (cursor_is_device_symbol(*variable))
            note_pointed_functions(importer, *variable);
}

// A target may bring more targets, and more dispatchers.
static void write_deferred(SourceImporter *importer, Functions kernels) {
    Waiting waiting = find_waiting(importer, kernels);
    if (waiting.count)
        note_targets(importer);
    for (size_t before = 0, known = 0; (known = waiting.count + importer->dynamic_classes.count +
                                                importer->pointed_functions.count) > before;
         before = known) {
        FOR_EACH (deferred, waiting)
            if (!(*deferred)->code)
                write_dispatcher(importer, *deferred);
        waiting = find_waiting(importer, kernels);
    }
    Waiting twins = {0};
    FOR_EACH (deferred, waiting)
        if ((*deferred)->code)
            VECTOR_PUSH(importer->arena, &twins, *deferred);
    if (twins.count)
        write_twins(importer, twins.items, twins.count);
    place_carries(importer, tree_functions(&(KernelTree){.arena = importer->arena, .kernels = kernels}));
}

bool source_finish(SourceImporter *importer, Functions kernels, Declined *declined) {
    importer->frame = NULL;
    if (setjmp(importer->escape)) {
        *declined = importer->declined;
        return false;
    }
    write_deferred(importer, kernels);
    return true;
}

bool source_kernel_needs_others(SourceImporter *importer, Function *kernel, bool has_failed) {
    Functions functions = function_reachable(importer->arena, kernel);
    FOR_EACH (function, functions) {
        const Deferred *deferred = map_get_pointer(&importer->deferred, *function);
        if (map_get_pointer(&importer->numbered, *function) || (deferred && (has_failed || !deferred->code)))
            return true;
    }
    return false;
}
