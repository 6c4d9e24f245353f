// Structured bindings. Each name stands for a member or an element of the hidden variable. libclang does not
// show the calls of `get` that bind a tuple, so of tuples only those are taken whose `get` gives a member.
#include "kernel/import/source/importer.h"
#include "support/text.h"

bool is_decomposition(Arena *arena, CXCursor declaration) {
    return declaration.kind == CXCursor_UnexposedDecl && cursor_name(arena, declaration)[0] == '[';
}

// The one that holds the members, which may be a base.
static const Class *class_with_fields(const Class *class) {
    FOR_EACH (base, class->bases)
        if (!class->fields.count && !base->class->is_empty)
            return class_with_fields(base->class);
    return class;
}

static Expr *bound_part(SourceImporter *importer, CXCursor decomposition, const Class *class, Expr *object,
                        size_t index) {
    Arena *arena = importer->arena;
    if (object->type->kind == TYPE_RECORD) {
        const char *name = cursor_name(arena, class->declaration);
        bool is_library = cursor_is_in_system_header(class->declaration);
        bool is_array = is_library && text_equal(name, "array");
        bool is_template = !clang_Cursor_isNull(clang_getSpecializedCursorTemplate(class->declaration));
        class = class_with_fields(class);
        size_t field = is_array ? 0 : index;
        if (field >= class->fields.count || clang_Cursor_isBitField(class->fields.items[field]) ||
            (is_library ? is_template && !is_array && !text_equal(name, "pair")
                        : importer->entities->has_tuples))
            decline(importer, decomposition, "a structured binding to a tuple or a bit-field");
        object = select_field(importer, object, class->fields.items[field]);
        if (!is_array)
            return is_reference_type(clang_getCursorType(class->fields.items[field]))
                       ? expr_dereference(arena, object)
                       : object;
    }
    return expr_index(arena, expr_decay(arena, object), expr_int(arena, (int)index));
}

void bind_names(SourceImporter *importer, CXCursor decomposition) {
    Arena *arena = importer->arena;
    Cursors children = cursor_children(arena, decomposition);
    size_t index = 0;
    FOR_EACH (child, children) {
        if (child->kind != CXCursor_UnexposedDecl)
            continue;
        Expr *object = import_local_use(importer, decomposition);
        if (!object || (object->type->kind != TYPE_RECORD && object->type->kind != TYPE_ARRAY))
            decline(importer, decomposition, "a structured binding of an unusual shape");
        map_put_pointer(
            arena, &importer->frame->bindings, cursor_identity(*child),
            bound_part(importer, decomposition, class_of_record(importer, object->type), object, index++));
    }
}
