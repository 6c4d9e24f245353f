// Names, as libclang prints them and as file scope can write them.
#pragma once

#include "frontend/cursor.h"

bool spelling_is_function(CXCursor cursor);
bool spelling_is_closure(Arena *arena, CXCursor declaration);
Cursors spelling_parameters(Arena *arena, CXCursor function);
Cursors spelling_template_parameters(Arena *arena, CXCursor pattern);
// The definition, as written, that a function was instantiated or specialized from; a null cursor if none.
CXCursor spelling_pattern(CXCursor function);

const char *spelling_of_type(Arena *arena, CXType type);
// Without a body or an initializer.
const char *spelling_of_declaration(Arena *arena, CXCursor declaration);
// "::" or "::outer::inner::", leaving out unnamed namespaces.
const char *spelling_scope(Arena *arena, CXCursor declaration);
const char *spelling_without_anonymous(Arena *arena, const char *text);
// The template arguments of a function's specialization as clang prints them, packs flattened.
Strings spelling_template_arguments(Arena *arena, CXCursor function);
