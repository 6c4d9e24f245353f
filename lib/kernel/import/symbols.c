#include "kernel/import/symbols.h"

#include "kernel/tree/build.h"

#include <string.h>
#include <xxhash.h>

// Its low bits are zero, since a pointer to a member marks virtual functions there.
uint64_t symbols_function_number(const char *linker_name) {
    return (XXH3_64bits(linker_name, strlen(linker_name)) >> 20 | 1) << 4;
}

Variable *symbols_find(const Symbols *symbols, const char *linker_name) {
    return map_get(&symbols->by_linker_name, linker_name);
}

Variable *symbols_add(Symbols *symbols, const char *linker_name, const char *name, const Type *type,
                      CXCursor shadow) {
    KernelTree *tree = symbols->tree;
    Variable *variable = variable_new(tree->arena, name, type);
    variable->storage = STORAGE_SYMBOL;
    variable->symbol_index = (unsigned)tree->symbols.count;
    VECTOR_PUSH(tree->arena, &tree->symbols, variable);
    VECTOR_PUSH(tree->arena, &symbols->cursors, shadow);
    VECTOR_PUSH(tree->arena, &symbols->linker_names, arena_strdup(tree->arena, linker_name));
    map_put(tree->arena, &symbols->by_linker_name, linker_name, variable);
    return variable;
}
