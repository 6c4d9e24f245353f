// What a constructor does before its body: the bases, the numbers of its class, and then the members.
#include "kernel/import/source/importer.h"

static bool initializes_a_class(Cursors parts, size_t index) {
    return clang_isExpression(parts.items[index].kind) &&
           (!index || parts.items[index - 1].kind != CXCursor_MemberRef) &&
           clang_getCanonicalType(clang_getCursorType(parts.items[index])).kind == CXType_Record;
}

// The expression that follows the member's or the base's name in the initializer list, or null.
static CXCursor written_initializer(Cursors parts, Part part) {
    for (size_t i = 0; part.cursor.kind == CXCursor_CXXBaseSpecifier && i < parts.count; i++)
        if (initializes_a_class(parts, i) && has_same_class(clang_getCursorType(parts.items[i]), part.type))
            return parts.items[i];
    for (size_t i = 0; i + 1 < parts.count; i++)
        if (parts.items[i].kind == CXCursor_MemberRef &&
            cursor_identity(clang_getCursorReferenced(parts.items[i])) == cursor_identity(part.cursor))
            return parts.items[i + 1];
    return clang_getNullCursor();
}

// The members of an unnamed struct or union count as the class's own.
static const Class *unnamed_class(SourceImporter *importer, Part part) {
    const Class *class = class_of(importer, part.type);
    return class && clang_Cursor_isAnonymousRecordDecl(class->declaration) ? class : NULL;
}

static bool is_written(SourceImporter *importer, Cursors parts, Part part) {
    const Class *unnamed = unnamed_class(importer, part);
    Parts inner = unnamed ? class_parts(importer, unnamed) : (Parts){0};
    FOR_EACH (member, inner)
        if (is_written(importer, parts, *member))
            return true;
    return !clang_Cursor_isNull(written_initializer(parts, part));
}

// Returns how many of the written initializers it used.
static size_t initialize_written(SourceImporter *importer, const Class *class, Cursors parts, bool of_bases) {
    Parts all = class_parts(importer, class);
    size_t used = 0;
    FOR_EACH (part, all) {
        if ((part->cursor.kind == CXCursor_CXXBaseSpecifier) != of_bases)
            continue;
        CXCursor value = written_initializer(parts, *part);
        if (!clang_Cursor_isNull(value)) {
            initialize_part(importer, self_object(importer), *part, value);
            used++;
        } else if (is_written(importer, parts, *part)) {
            used += initialize_written(importer, unnamed_class(importer, *part), parts, false);
        } else {
            bool sets_another = false;
            for (size_t i = 0; class->declaration.kind == CXCursor_UnionDecl && i < all.count; i++)
                sets_another |= is_written(importer, parts, all.items[i]);
            if (!sets_another)
                initialize_part_by_default(importer, self_object(importer), *part);
        }
    }
    return used;
}

static bool is_inherited(const Class *class, CXCursor constructor) {
    FOR_EACH (member, class->members)
        if (member->kind == CXCursor_UsingDeclaration &&
            clang_equalLocations(clang_getCursorLocation(*member), clang_getCursorLocation(constructor)))
            return true;
    return false;
}

// Null if the class has none with those parameters.
static CXCursor find_twin(const Class *class, CXCursor constructor) {
    int count = clang_Cursor_getNumArguments(constructor);
    FOR_EACH (method, class->methods) {
        bool is_same = method->kind == CXCursor_Constructor && clang_Cursor_getNumArguments(*method) == count;
        for (unsigned i = 0; is_same && (int)i < count; i++)
            is_same = has_same_class(clang_getArgType(clang_getCursorType(*method), i),
                                     clang_getArgType(clang_getCursorType(constructor), i));
        if (is_same)
            return *method;
    }
    return clang_getNullCursor();
}

static void inherit_construction(SourceImporter *importer, const Class *class, CXCursor constructor) {
    size_t found = 0;
    FOR_EACH (base, class->bases) {
        CXCursor twin = find_twin(base->class, constructor);
        if (clang_Cursor_isNull(twin)) {
            initialize_part_by_default(importer, self_object(importer), base->part);
            continue;
        }
        Exprs arguments =
            EXPRS(importer->arena,
                  expr_address(importer->arena, select_direct_base(importer, self_object(importer), base)));
        pass_parameters_on(importer, 1, &arguments);
        append_expr(importer, call_function(importer, twin, arguments));
        found++;
    }
    if (found != 1 || class->virtual_bases.count)
        decline(importer, constructor, "an inherited constructor that libclang does not show");
}

void import_member_initializers(SourceImporter *importer, CXCursor constructor, Cursors parts) {
    Class *class = class_of_member(importer, constructor);
    size_t written = 0;
    for (size_t i = 0; i < parts.count; i++)
        written += parts.items[i].kind == CXCursor_MemberRef || initializes_a_class(parts, i);
    if (written == 1 && initializes_a_class(parts, parts.count - 2) &&
        has_same_class(clang_getCursorType(parts.items[parts.count - 2]), class->type)) {
        initialize(importer, self_object(importer), class->type, parts.items[parts.count - 2]);
        end_temporaries(importer, 0);
        return;
    }
    if (is_inherited(class, constructor))
        inherit_construction(importer, class, constructor);
    else
        written -= initialize_written(importer, class, parts, true);
    set_class_numbers(importer, self_object(importer), class);
    if (written != initialize_written(importer, class, parts, false))
        decline(importer, constructor, "an initializer for a base that libclang does not show");
}
