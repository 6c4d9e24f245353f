#include "kernel/import/ir/bounds.h"

#include "frontend/cursor.h"
#include "kernel/import/ir/module.h"
#include "support/text.h"

#include <stdlib.h>

static void note_bound(LaunchBounds *bounds, LLVMValueRef kernel, unsigned threads) {
    map_put(bounds->arena, &bounds->threads, ir_name(kernel),
            arena_copy(bounds->arena, &threads, sizeof threads));
}

// Up to LLVM 20, as a node of the kernel, "maxntidx" and the number.
static void read_annotations(LaunchBounds *bounds, LLVMModuleRef module) {
    static const char list[] = "nvvm.annotations";
    unsigned count = LLVMGetNamedMetadataNumOperands(module, list);
    LLVMValueRef *nodes = ARENA_ARRAY(bounds->arena, LLVMValueRef, count + 1);
    LLVMGetNamedMetadataOperands(module, list, nodes);
    for (unsigned i = 0; i < count; i++) {
        LLVMValueRef parts[3];
        if (LLVMGetMDNodeNumOperands(nodes[i]) != COUNT_OF(parts))
            continue;
        LLVMGetMDNodeOperands(nodes[i], parts);
        unsigned length = 0;
        const char *key = LLVMGetMDString(parts[1], &length);
        if (parts[0] && key && text_equal(arena_strndup(bounds->arena, key, length), "maxntidx"))
            note_bound(bounds, parts[0], (unsigned)LLVMConstIntGetZExtValue(parts[2]));
    }
}

static void read_attributes(LaunchBounds *bounds, LLVMModuleRef module) {
    static const char key[] = "nvvm.maxntid";
    IR_EACH_FUNCTION (function, module) {
        LLVMAttributeRef attribute =
            LLVMGetStringAttributeAtIndex(function, LLVMAttributeFunctionIndex, key, sizeof key - 1);
        if (!attribute)
            continue;
        unsigned length = 0;
        const char *value = LLVMGetStringAttributeValue(attribute, &length);
        note_bound(bounds, function,
                   (unsigned)strtoul(arena_strndup(bounds->arena, value, length), NULL, 10));
    }
}

static void read_bounds(LaunchBounds *bounds, Diagnostics *diags) {
    LLVMContextRef context = LLVMContextCreate();
    LLVMModuleRef module = ir_compile(context, &bounds->unit->options, bounds->clang, diags);
    if (module) {
        read_annotations(bounds, module);
        read_attributes(bounds, module);
    }
    LLVMContextDispose(context);
    bounds->is_read = true;
}

unsigned launch_bound_of(LaunchBounds *bounds, CXCursor kernel, Diagnostics *diags) {
    if (clang_Cursor_isNull(kernel) || !cursor_has_annotation(bounds->arena, kernel, "cu2port.bounded"))
        return 0;
    if (!bounds->is_read)
        read_bounds(bounds, diags);
    const unsigned *threads =
        map_get(&bounds->threads, cursor_take_string(bounds->arena, clang_Cursor_getMangling(kernel)));
    return threads ? *threads : 0;
}
