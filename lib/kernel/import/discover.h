// Finds what a unit puts on the device.
#pragma once

#include "frontend/cursor.h"

typedef struct {
    Cursors kernels;      // definitions and instantiations, in source order
    Cursors symbols;      // __device__, __constant__ and __managed__ variables that the user's files define
    Cursors instances;    // instantiated members, which libclang does not list under their class
    Cursors classes;      // those that the user's files define
    Cursors variables;    // the instances of variable templates
    Cursors inequalities; // each operator!= that is no member
    Cursors getters;      // each instance of a template `get` that is no member
    bool replaces_new;    // the user's files declare a global operator new or delete
    bool has_tuples;      // they specialize tuple_size
} DeviceEntities;

DeviceEntities discover_device_entities(Arena *arena, CXTranslationUnit unit);
bool cursor_is_device_symbol(CXCursor variable);
// The same for every declaration of one entity.
const void *cursor_identity(CXCursor declaration);
// Whether the declaration mentions a function, a string or a device variable.
bool cursor_names_an_address(CXCursor declaration);
// Whether a value of the type may hold the address of a function.
bool type_holds_function_pointer(Arena *arena, CXType type);
