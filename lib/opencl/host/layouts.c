// Sizes, alignments and public members' offsets come from the device side's parse. They can differ on the
// host when a member depends on __CUDA_ARCH__, or when someone edits a struct and not the kernels.
#include "opencl/host/layouts.h"

#include "opencl/host/spelling.h"

#include <string.h>

static void assert_offset(Layouts *layouts, const char *record, CXCursor field) {
    Sources *sources = layouts->names->sources;
    const char *name = cursor_name(sources->arena, field);
    long long bits = clang_Cursor_getOffsetOfField(field);
    if (bits <= 0 || !*name || strchr(name, ' ') || clang_Cursor_isBitField(field) ||
        clang_getCXXAccessSpecifier(field) != CX_CXXPublic || sources_macros(sources, name).count)
        return;
    buffer_printf(&layouts->text, "    CU2PORT_ASSERT_OFFSET(%lld, %s, %s);\n", bits / 8, name, record);
}

static void assert_record(Layouts *layouts, CXType type) {
    Arena *arena = layouts->names->sources->arena;
    CXCursor declaration = clang_getTypeDeclaration(type);
    if (map_get_pointer(&layouts->seen, declaration.data[0]) || clang_Type_getSizeOf(type) < 0)
        return;
    map_put_pointer(arena, &layouts->seen, declaration.data[0], layouts);
    const char *name = names_type(layouts->names, clang_getCursorType(declaration));
    if (name)
        buffer_printf(&layouts->text, "    CU2PORT_ASSERT_LAYOUT(%lld, %lld, %s);\n",
                      clang_Type_getSizeOf(type), clang_Type_getAlignOf(type), name);
    bool is_users = !cursor_is_in_system_header(declaration);
    Cursors fields = cursor_fields(arena, type);
    FOR_EACH (field, fields)
        if (name && is_users)
            assert_offset(layouts, name, *field);
    // A library's records are entered only for the user's types that they may hold.
    if (!is_users && clang_Type_getNumTemplateArguments(type) <= 0)
        return;
    FOR_EACH (field, fields)
        layouts_assert(layouts, clang_getCursorType(*field));
    Cursors children = cursor_children(arena, declaration);
    FOR_EACH (child, children)
        if (child->kind == CXCursor_CXXBaseSpecifier)
            layouts_assert(layouts, clang_getCursorType(*child));
}

void layouts_assert(Layouts *layouts, CXType type) {
    type = clang_getCanonicalType(type);
    if (type.kind == CXType_Record)
        assert_record(layouts, type);
    else if (type.kind == CXType_Pointer || type.kind == CXType_LValueReference)
        layouts_assert(layouts, clang_getPointeeType(type));
    else if (type.kind == CXType_ConstantArray || type.kind == CXType_IncompleteArray)
        layouts_assert(layouts, clang_getArrayElementType(type));
}
