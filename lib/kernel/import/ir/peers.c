#include "kernel/import/ir/peers.h"

#include "kernel/tree/builtins.h"
#include "support/path.h"
#include "support/text.h"

typedef struct {
    const UnitOptions *options;
    LLVMModuleRef module; // NULL until it is needed, and again once it is linked
    bool is_compiled;
} Peer;

typedef struct {
    LLVMValueRef global;
    const char *name;
} Renaming;

typedef struct {
    Arena *arena;
    LLVMModuleRef module;
    const Unit *unit;
    const char *clang;
    Diagnostics *diags;
    VECTOR(Peer) peers;
    VECTOR(Renaming) renamings; // made last, since the linker goes by the plain names
    bool ok;
} Linker;

static IrValues globals_of(Arena *arena, LLVMModuleRef module) {
    IrValues globals = {0};
    IR_EACH_FUNCTION (function, module)
        VECTOR_PUSH(arena, &globals, function);
    for (LLVMValueRef global = LLVMGetFirstGlobal(module); global; global = LLVMGetNextGlobal(global))
        VECTOR_PUSH(arena, &globals, global);
    return globals;
}

static LLVMValueRef find_global(LLVMModuleRef module, const char *name) {
    LLVMValueRef function = LLVMGetNamedFunction(module, name);
    return function ? function : LLVMGetNamedGlobal(module, name);
}

static bool is_missing(Arena *arena, LLVMValueRef global) {
    const char *name = ir_name(global);
    return LLVMIsDeclaration(global) && LLVMGetFirstUse(global) && !ir_is_shared(global) &&
           !text_starts_with(name, "llvm.") && !text_starts_with(name, "__cxa_") &&
           !builtin_is_symbol(name) && !builtin_coordinate(arena, name, 0) && !text_equal(name, "vprintf");
}

static bool is_neighbour(const Linker *linker, const Peer *peer) {
    Arena *arena = linker->arena;
    return text_equal(path_folder(arena, path_real(arena, peer->options->path)),
                      path_folder(arena, path_real(arena, linker->unit->options.path)));
}

// A peer that does not compile is reported by its own translation.
static LLVMValueRef definition_in(Linker *linker, Peer *peer, const char *name) {
    if (!peer->is_compiled) {
        UnitOptions options = *peer->options;
        options.warp_size = linker->unit->options.warp_size;
        Diagnostics ignored = {.arena = linker->arena};
        Unit *parsed = NULL;
        peer->module = ir_compile(LLVMGetModuleContext(linker->module), &options, linker->clang, &ignored);
        if (!peer->module && (parsed = unit_parse(&options, &ignored))) // which may find repairs
            peer->module =
                ir_compile(LLVMGetModuleContext(linker->module), &parsed->options, linker->clang, &ignored);
        unit_free(parsed);
        peer->is_compiled = true;
    }
    LLVMValueRef found = peer->module ? find_global(peer->module, name) : NULL;
    return found && !LLVMIsDeclaration(found) && LLVMGetLinkage(found) != LLVMInternalLinkage ? found : NULL;
}

static Peer *find_definer(Linker *linker, LLVMValueRef global, bool among_neighbours) {
    Peer *chosen = NULL;
    bool is_strong = false;
    FOR_EACH (peer, linker->peers) {
        LLVMValueRef found = is_neighbour(linker, peer) == among_neighbours
                                 ? definition_in(linker, peer, ir_name(global))
                                 : NULL;
        if (!found || (chosen && LLVMGetLinkage(found) != LLVMExternalLinkage))
            continue;
        if (is_strong) {
            Diagnostic *error = diag_error(
                linker->diags, RULE_UNDEFINED_DEVICE_SYMBOL, (Location){.path = linker->unit->options.path},
                "'%s' is defined in both '%s' and '%s'", ir_source_name(linker->arena, global),
                chosen->options->path, peer->options->path);
            diag_advise(linker->diags, error, "translate one program at a time, or build with 'cu2port cc'");
            linker->ok = false;
        }
        chosen = peer;
        is_strong = LLVMGetLinkage(found) == LLVMExternalLinkage;
    }
    return chosen;
}

static void rename_global(LLVMValueRef global, const char *name) {
    LLVMSetValueName2(global, name, strlen(name));
}

// A tree may hold several programs, so the unit's own functions win over those of the same name.
static void link_peer(Linker *linker, Peer *peer) {
    Arena *arena = linker->arena;
    const char *tag = unit_link_tag(arena, peer->options->path);
    Strings exported = {0};
    IrValues globals = globals_of(arena, peer->module);
    FOR_EACH (global, globals) {
        const char *name = arena_strdup(arena, ir_name(*global));
        LLVMLinkage linkage = LLVMGetLinkage(*global);
        LLVMValueRef own = find_global(linker->module, name);
        if (LLVMIsDeclaration(*global))
            continue;
        // clang exports a static variable that host code names.
        bool is_taken = LLVMIsAGlobalVariable(*global) && linkage == LLVMExternalLinkage && own &&
                        !LLVMIsDeclaration(own);
        if (is_taken || linkage == LLVMInternalLinkage || linkage == LLVMPrivateLinkage)
            rename_global(*global, unit_link_name(arena, name, tag));
        if (is_taken || linkage != LLVMExternalLinkage)
            continue;
        LLVMSetLinkage(*global, LLVMWeakODRLinkage);
        if (LLVMIsAGlobalVariable(*global))
            VECTOR_PUSH(arena, &exported, name);
    }
    linker->ok = ir_link(linker->module, peer->module, linker->diags);
    peer->module = NULL;
    for (size_t i = 0; linker->ok && i < exported.count; i++)
        VECTOR_PUSH(arena, &linker->renamings,
                    (Renaming){find_global(linker->module, exported.items[i]),
                               unit_link_name(arena, exported.items[i], tag)});
}

static bool link_one_more(Linker *linker) {
    IrValues globals = globals_of(linker->arena, linker->module);
    FOR_EACH (global, globals) {
        if (!is_missing(linker->arena, *global))
            continue;
        Peer *peer = find_definer(linker, *global, true);
        peer = peer ? peer : find_definer(linker, *global, false);
        if (peer && linker->ok)
            link_peer(linker, peer);
        if (peer)
            return linker->ok;
    }
    return false;
}

bool ir_link_peers(LLVMModuleRef module, const Unit *unit, Peers peers, const char *clang,
                   Diagnostics *diags) {
    Linker linker = {
        .arena = arena_new(), .module = module, .unit = unit, .clang = clang, .diags = diags, .ok = true};
    FOR_EACH (options, peers)
        VECTOR_PUSH(linker.arena, &linker.peers, (Peer){.options = options});
    while (peers.count && link_one_more(&linker)) {
    }
    FOR_EACH (renaming, linker.renamings)
        rename_global(renaming->global, renaming->name);
    arena_free(linker.arena);
    return linker.ok;
}

// The macro __managed__ annotates the variable.
static bool is_annotated(LLVMValueRef constant) {
    IR_EACH_USE (use, constant) {
        LLVMValueRef user = LLVMGetUser(use);
        if (LLVMIsAGlobalVariable(user) ? text_equal(ir_name(user), "llvm.global.annotations")
                                        : LLVMIsConstant(user) && is_annotated(user))
            return true;
    }
    return false;
}

bool ir_is_managed_elsewhere(LLVMValueRef global) {
    return strchr(ir_name(global), UNIT_LINK_MARK) && is_annotated(global);
}
