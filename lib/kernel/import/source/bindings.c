// Structured bindings. Each name stands for a member or an element of the hidden variable. libclang does not
// show the calls of `get` that bind a tuple, so those are looked up among the instances.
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

static CXCursor find_getter(const SourceImporter *importer, CXCursor decomposition, const Class *class,
                            size_t index) {
    CXType declared = clang_getCanonicalType(clang_getCursorType(decomposition));
    CXType object = is_reference_type(declared) ? clang_getPointeeType(declared) : declared;
    FOR_EACH (getter, importer->entities->getters) {
        CXType taken = clang_getCanonicalType(clang_getArgType(clang_getCursorType(*getter), 0));
        if (clang_Cursor_getTemplateArgumentKind(*getter, 0) == CXTemplateArgumentKind_Integral &&
            clang_Cursor_getTemplateArgumentUnsignedValue(*getter, 0) == index && is_reference_type(taken) &&
            (taken.kind == CXType_LValueReference) == (declared.kind == CXType_LValueReference) &&
            has_same_class(clang_getPointeeType(taken), class->type) &&
            qualifiers_of(clang_getPointeeType(taken)) == qualifiers_of(object) &&
            is_reference_type(clang_getCursorResultType(*getter)))
            return *getter;
    }
    return clang_getNullCursor();
}

static Expr *bind_element(SourceImporter *importer, CXCursor binding, CXCursor getter, Expr *tuple) {
    Arena *arena = importer->arena;
    Expr *address =
        expr_address(arena, call_function(importer, getter, EXPRS(arena, expr_address(arena, tuple))));
    Variable *variable = variable_new(arena, cursor_name(arena, binding), address->type);
    block_append(arena, importer->frame->block, stmt_declare(arena, variable, address));
    return expr_dereference(arena, expr_variable(arena, variable));
}

static Expr *bound_part(SourceImporter *importer, CXCursor decomposition, CXCursor binding, Expr *object,
                        size_t index) {
    Arena *arena = importer->arena;
    const Class *class = class_of_record(importer, object->type);
    if (!class)
        return expr_index(arena, expr_decay(arena, object), expr_int(arena, (int)index));
    bool may_be_tuple = cursor_is_in_system_header(class->declaration)
                            ? !clang_Cursor_isNull(clang_getSpecializedCursorTemplate(class->declaration)) &&
                                  !text_equal(cursor_name(arena, class->declaration), "pair")
                            : importer->entities->has_tuples;
    CXCursor getter = may_be_tuple && !class_declares(importer, class, "get")
                          ? find_getter(importer, decomposition, class, index)
                          : clang_getNullCursor();
    if (!clang_Cursor_isNull(getter))
        return bind_element(importer, binding, getter, object);
    Cursors fields = class_with_fields(class)->fields;
    if (may_be_tuple || index >= fields.count || clang_Cursor_isBitField(fields.items[index]))
        decline(importer, decomposition,
                "a structured binding to a bit-field, or by a `get` that libclang does not show");
    object = select_field(importer, object, fields.items[index]);
    return is_reference_type(clang_getCursorType(fields.items[index])) ? expr_dereference(arena, object)
                                                                       : object;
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
        map_put_pointer(arena, &importer->frame->bindings, cursor_identity(*child),
                        bound_part(importer, decomposition, *child, object, index++));
    }
}
