// Initializer lists. libclang shows a list as it was written, so elided braces, the conversions of its
// elements and the constructors that they call are worked out here.
#include "kernel/import/source/importer.h"
#include "kernel/tree/initialize.h"

enum { MOST_DEFAULT_ELEMENTS = 64 };

typedef struct {
    Cursors values;
    size_t next;
} List;

static Expr *take_aggregate(SourceImporter *importer, CXType type, List *list);

static bool is_aggregate_type(CXType type) {
    return type.kind == CXType_Record || type.kind == CXType_ConstantArray;
}

typedef enum { CATEGORY_UNKNOWN, CATEGORY_NEW, CATEGORY_LVALUE, CATEGORY_EXPIRING } Category;

// Of an expression whose type is a class.
static Category category_of(SourceImporter *importer, CXCursor value) {
    Cursors operands = expression_children(importer, value);
    CXCursor last = operands.count ? operands.items[operands.count - 1] : value;
    switch (value.kind) {
    case CXCursor_CallExpr:
        return call_makes_object(importer, value) ? CATEGORY_NEW
               : clang_getCanonicalType(clang_getCursorResultType(clang_getCursorReferenced(value))).kind ==
                       CXType_RValueReference
                   ? CATEGORY_EXPIRING
                   : CATEGORY_LVALUE;
    case CXCursor_InitListExpr:
    case CXCursor_LambdaExpr:
        return CATEGORY_NEW;
    case CXCursor_DeclRefExpr:
    case CXCursor_UnaryOperator:
    case CXCursor_ArraySubscriptExpr:
        return CATEGORY_LVALUE;
    case CXCursor_MemberRefExpr:
        return !operands.count || !class_of(importer, clang_getCursorType(last)) ||
                       category_of(importer, last) == CATEGORY_LVALUE
                   ? CATEGORY_LVALUE
                   : CATEGORY_UNKNOWN;
    case CXCursor_ParenExpr:
    case CXCursor_UnexposedExpr:
    case CXCursor_BinaryOperator:
    case CXCursor_ConditionalOperator:
        return operands.count ? category_of(importer, last) : CATEGORY_UNKNOWN;
    case CXCursor_CXXFunctionalCastExpr:
        return CATEGORY_NEW;
    default:
        return CATEGORY_UNKNOWN;
    }
}

static Expr *take_whole_object(SourceImporter *importer, CXType type, CXCursor value) {
    Category category = is_passed_by_address(importer, type) || class_of(importer, type)->is_dynamic
                            ? category_of(importer, value)
                            : CATEGORY_NEW;
    if (category == CATEGORY_NEW)
        return import_initializer(importer, type, value);
    if (category == CATEGORY_UNKNOWN)
        decline(importer, value, "a list that may copy or move an object");
    bool moves =
        category == CATEGORY_EXPIRING && !(qualifiers_of(clang_getCursorType(value)) & QUALIFIER_CONST);
    return copy_of(importer, type, moves ? MOVE_CONSTRUCT : COPY_CONSTRUCT, import_expr(importer, value));
}

// As a member that the list leaves out gets it. `field` is null for an element.
static Expr *default_value(SourceImporter *importer, CXType type, CXCursor field) {
    Arena *arena = importer->arena;
    CXCursor value = field_initializer(importer, field);
    if (clang_Cursor_isNull(value) && !needs_default_initialization(importer, type))
        return expr_zero(arena, import_type(importer, type));
    if (clang_Cursor_isNull(value) && clang_getCanonicalType(type).kind == CXType_ConstantArray)
        return take_aggregate(importer, clang_getCanonicalType(type), &(List){0});
    Frame *frame = importer->frame;
    if (!frame)
        decline(importer, importer->place, "an initializer that is not a plain constant");
    Variable *self = frame->self;
    frame->self = NULL; // a default member initializer's `this` is not the frame's
    Expr *result = clang_Cursor_isNull(value) ? NULL : import_bound(importer, type, value);
    frame->self = self;
    if (result)
        return result;
    Variable *made = new_temporary(importer, import_type(importer, type));
    Stmt *outer = frame->block, *steps = frame->block = stmt_block(arena);
    append_store(importer, expr_variable(arena, made), expr_zero(arena, made->type));
    initialize_by_default(importer, expr_variable(arena, made), type);
    frame->block = outer;
    return constructed_value(importer, block_as_expression(importer, steps, NULL), made);
}

static CXType without_reference(CXType type) {
    return is_reference_type(type) ? clang_getPointeeType(clang_getCanonicalType(type)) : type;
}

typedef enum { MATCH_NONE, MATCH_CONVERTED, MATCH_EXACT } Match;

static Match match_of(CXCursor constructor, Cursors values) {
    int count = clang_Cursor_getNumArguments(constructor);
    if (count < (int)values.count ||
        (count > (int)values.count && clang_Cursor_isNull(clang_Cursor_getVarDeclInitializer(
                                          clang_Cursor_getArgument(constructor, (unsigned)values.count)))))
        return MATCH_NONE;
    for (unsigned i = 0; i < values.count; i++)
        if (!has_same_class(without_reference(clang_getArgType(clang_getCursorType(constructor), i)),
                            clang_getCursorType(values.items[i])))
            return MATCH_CONVERTED;
    return MATCH_EXACT;
}

// It takes the one constructor that fits exactly, or else the only one that takes so many values.
static CXCursor choose_constructor(SourceImporter *importer, const Class *class, Cursors values) {
    CXCursor best[MATCH_EXACT + 1] = {0};
    size_t counts[MATCH_EXACT + 1] = {0};
    FOR_EACH (member, class->members) {
        bool is_open = clang_getTemplateCursorKind(*member) == CXCursor_Constructor ||
                       member->kind == CXCursor_UsingDeclaration;
        counts[MATCH_CONVERTED] += is_open ? 2 : 0;
        if (member->kind != CXCursor_Constructor || copy_kind_of(*member) != COPY_KINDS)
            continue;
        if (strstr(type_name(importer->arena, clang_getCursorType(*member)), "initializer_list"))
            counts[MATCH_EXACT] += 2;
        Match match = match_of(*member, values);
        best[match] = *member;
        counts[match]++;
    }
    Match match = counts[MATCH_EXACT] ? MATCH_EXACT : MATCH_CONVERTED;
    if (counts[match] != 1 ||
        (match == MATCH_EXACT && counts[MATCH_CONVERTED] && clang_CXXMethod_isExplicit(best[match])))
        decline(importer, importer->place, "an element of a list that several constructors could make");
    return instance_of_member(importer, class, best[match]);
}

static Expr *construct_element(SourceImporter *importer, CXType type, Cursors values);

// A number may become the class that a parameter takes, as in half2 pair[] = {{1.0f, 2.0f}}.
static Expr *constructor_argument(SourceImporter *importer, CXType wanted, CXCursor value) {
    bool is_plain = !clang_Cursor_isNull(value) && value.kind != CXCursor_InitListExpr;
    CXType bare = clang_getCanonicalType(without_reference(wanted));
    const Class *given = is_plain ? class_of(importer, clang_getCursorType(value)) : NULL;
    if (is_plain && given == class_of(importer, bare) && !is_passed_by_address(importer, wanted))
        return import_argument(importer, wanted, value);
    if (!is_plain || given || is_passed_by_address(importer, bare) || !importer->frame)
        decline(importer, importer->place, "an element of a list whose constructor converts a class");
    Expr *made = construct_element(importer, bare, (Cursors){&value, 1, 1});
    return is_reference_type(wanted)
               ? expr_convert(importer->arena, import_type(importer, wanted), address_of(importer, made))
               : made;
}

static Expr *construct_element(SourceImporter *importer, CXType type, Cursors values) {
    Arena *arena = importer->arena;
    if (!values.count)
        return default_value(importer, type, clang_getNullCursor());
    CXCursor constructor = choose_constructor(importer, class_of(importer, type), values);
    Variable *made = new_temporary(importer, import_type(importer, type));
    Exprs arguments = EXPRS(arena, expr_address(arena, expr_variable(arena, made)));
    for (unsigned i = 0; i < (unsigned)clang_Cursor_getNumArguments(constructor); i++) {
        CXType wanted = clang_getArgType(clang_getCursorType(constructor), i);
        CXCursor value = i < values.count
                             ? values.items[i]
                             : clang_Cursor_getVarDeclInitializer(clang_Cursor_getArgument(constructor, i));
        VECTOR_PUSH(arena, &arguments, constructor_argument(importer, wanted, value));
    }
    return constructed_value(importer, call_function(importer, constructor, arguments), made);
}

static Expr *take_element(SourceImporter *importer, CXType type, List *list) {
    type = clang_getCanonicalType(type);
    CXCursor value = list->values.items[list->next];
    bool is_list = value.kind == CXCursor_InitListExpr;
    if (clang_getCursorType(value).kind == CXType_Void && !is_list)
        decline(importer, value, "a designated element of a list");
    bool is_string = value.kind == CXCursor_StringLiteral && type.kind == CXType_ConstantArray &&
                     type_is_integer(import_type(importer, type)->element);
    bool is_whole = is_string || is_list || has_same_class(type, clang_getCursorType(value));
    bool is_constructed = type.kind == CXType_Record && has_constructors(importer, type);
    if (is_aggregate_type(type) && !is_whole && !is_constructed)
        return take_aggregate(importer, type, list);
    list->next++;
    if (type.kind != CXType_Record || is_list)
        return import_bound(importer, type, value);
    return is_whole ? take_whole_object(importer, type, value)
                    : construct_element(importer, type, (Cursors){&value, 1, 1});
}

static Expr *take_array(SourceImporter *importer, CXType type, List *list) {
    Expr *array = expr_zero(importer->arena, import_type(importer, type));
    CXType element = clang_getArrayElementType(type);
    while (list->next < list->values.count && array->operands.count < array->type->count)
        VECTOR_PUSH(importer->arena, &array->operands, take_element(importer, element, list));
    if (array->operands.count == array->type->count || !needs_default_initialization(importer, element))
        return array;
    if (array->type->count - array->operands.count > MOST_DEFAULT_ELEMENTS)
        decline(importer, importer->place, "a list that leaves many elements to their constructor");
    while (array->operands.count < array->type->count)
        VECTOR_PUSH(importer->arena, &array->operands,
                    default_value(importer, element, clang_getNullCursor()));
    return array;
}

// Whether the record's fields are not its parts, one for one.
static bool has_parts_apart(const Class *class) {
    FOR_EACH (base, class->bases)
        if (!base->field || base->field->type->kind != TYPE_RECORD)
            return true;
    FOR_EACH (field, class->fields)
        if (clang_Cursor_isBitField(*field))
            return true;
    return false;
}

static Expr *store_parts(SourceImporter *importer, const Type *type, Parts parts, Exprs values) {
    Arena *arena = importer->arena;
    Variable *whole = new_temporary(importer, type);
    Stmt *outer = importer->frame->block, *steps = importer->frame->block = stmt_block(arena);
    append_store(importer, expr_variable(arena, whole), expr_zero(arena, type));
    for (size_t i = 0; i < values.count; i++) {
        bool is_empty_base = parts.items[i].cursor.kind == CXCursor_CXXBaseSpecifier &&
                             class_of(importer, parts.items[i].type)->is_empty;
        if (is_empty_base)
            append_effects(importer, values.items[i]);
        else
            append_store(importer, select_part(importer, expr_variable(arena, whole), parts.items[i]),
                         values.items[i]);
    }
    importer->frame->block = outer;
    return block_as_expression(importer, steps, expr_variable(arena, whole));
}

static Expr *take_aggregate(SourceImporter *importer, CXType type, List *list) {
    Arena *arena = importer->arena;
    if (type.kind != CXType_Record)
        return take_array(importer, type, list);
    Expr *aggregate = expr_zero(arena, import_type(importer, type));
    const Class *class = class_of(importer, type);
    if ((class->has_hidden_base || class->has_void_base) && list->next < list->values.count)
        decline(importer, importer->place, "a list for a base class that depends on a template's arguments");
    Parts parts = class_parts(importer, class), given = {0};
    bool has_defaults = needs_default_initialization(importer, type);
    if (has_defaults && aggregate->type->record->is_union && list->next == list->values.count)
        decline(importer, importer->place, "a list that leaves a union to its default");
    FOR_EACH (part, parts) {
        bool is_left_out = list->next == list->values.count;
        if ((is_left_out && !has_defaults) || (given.count && aggregate->type->record->is_union))
            break;
        if (clang_Cursor_isBitField(part->cursor) && !*cursor_name(arena, part->cursor))
            continue;
        VECTOR_PUSH(arena, &given, *part);
        VECTOR_PUSH(arena, &aggregate->operands,
                    is_left_out ? default_value(importer, part->type, part->cursor)
                                : take_element(importer, part->type, list));
    }
    return given.count && has_parts_apart(class)
               ? store_parts(importer, aggregate->type, given, aggregate->operands)
               : aggregate;
}

Expr *import_list_as(SourceImporter *importer, CXType type, CXCursor cursor) {
    type = clang_getCanonicalType(type);
    List list = {.values = expression_children(importer, cursor)};
    if (!is_aggregate_type(type) && !list.values.count) {
        check_no_member_pointer(importer, type);
        return expr_zero(importer->arena, import_type(importer, type));
    }
    bool is_one_whole =
        list.values.count == 1 && list.values.items[0].kind != CXCursor_InitListExpr &&
        (has_same_class(type, clang_getCursorType(list.values.items[0])) ||
         (list.values.items[0].kind == CXCursor_StringLiteral && type.kind == CXType_ConstantArray));
    if (type.kind == CXType_Record && !is_one_whole && has_constructors(importer, type))
        return mark_as_copy(importer, construct_element(importer, type, list.values));
    Expr *value = is_aggregate_type(type) && !is_one_whole ? take_aggregate(importer, type, &list)
                                                           : take_element(importer, type, &list);
    if (list.next != list.values.count)
        decline(importer, cursor, "a list of an unusual shape");
    return mark_as_copy(importer, value);
}

Expr *import_initializer_list(SourceImporter *importer, CXCursor cursor) {
    if (clang_getCursorType(cursor).kind == CXType_Void)
        decline(importer, cursor, "a list whose type libclang does not show");
    return import_list_as(importer, clang_getCursorType(cursor), cursor);
}

Expr *make_initializer_list(SourceImporter *importer, const Type *type, Expr *array) {
    Arena *arena = importer->arena;
    const Class *class = class_of_record(importer, type),
                *held = class_of_record(importer, type_innermost(array->type));
    if (!class || strcmp(cursor_name(arena, class->declaration), "initializer_list") != 0 ||
        array->kind != EXPR_AGGREGATE || (held && needs_destruction(importer, held->type)))
        decline(importer, importer->place, "a conversion between classes or arrays");
    Variable *values = new_temporary(importer, array->type);
    Stmt *stores = stmt_block(arena);
    block_append_initialization(arena, stores, expr_variable(arena, values), array);
    Expr *list = expr_zero(arena, type);
    list->operands = EXPRS(arena,
                           expr_convert(arena, type->record->fields.items[0]->type,
                                        expr_decay(arena, expr_variable(arena, values))),
                           expr_ulong(arena, array->type->count));
    return block_as_expression(importer, stores, list);
}
