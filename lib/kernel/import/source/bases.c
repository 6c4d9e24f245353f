// A base class is a member of its derived class, `base`, or nothing if it is empty. libclang does not tell
// where it lies, so that is worked out by the Itanium C++ ABI, and checked against where the fields begin.
#include "kernel/import/source/importer.h"

enum { POINTER_SIZE = 8 };

static uint64_t size_of(CXType type) {
    return (uint64_t)clang_Type_getSizeOf(type);
}

static uint64_t aligned(uint64_t offset, CXType type) {
    uint64_t align = (uint64_t)clang_Type_getAlignOf(type);
    return (offset + align - 1) / align * align;
}

// As C++03 has it, which is what the ABI asks.
static bool is_plain_old_data(SourceImporter *importer, const Class *class) {
    if (!clang_isPODType(class->type) || class->bases.count || class->has_hidden_base ||
        class->has_void_base || has_constructors(importer, class->type))
        return false;
    FOR_EACH (field, class->fields) {
        const Class *held = class_of(importer, clang_getCursorType(*field));
        if (clang_getCXXAccessSpecifier(*field) != CX_CXXPublic ||
            (held && !is_plain_old_data(importer, held)))
            return false;
    }
    return true;
}

static uint64_t data_size(SourceImporter *importer, const Class *class) {
    const Record *record = import_type(importer, class->type)->record;
    if (is_plain_old_data(importer, class) || (class->has_hidden_base && !record->fields.count))
        return record->size;
    uint64_t end = 0;
    FOR_EACH (field, record->fields) {
        if (class->virtual_bases.count && *field == class->virtual_bases.items[0].field)
            break;
        end = (*field)->offset + type_size((*field)->type) > end
                  ? (*field)->offset + type_size((*field)->type)
                  : end;
    }
    if (!class->fields.count)
        FOR_EACH (base, class->bases)
            if (base->field && base->offset + type_size(base->field->type) == end)
                return base->offset + data_size(importer, base->class);
    return end;
}

bool lends_padding(SourceImporter *importer, const Class *class) {
    return !class->is_empty && data_size(importer, class) < size_of(class->type);
}

static uint64_t start_of_fields(const Class *class) {
    return class->fields.count ? (uint64_t)clang_Cursor_getOffsetOfField(class->fields.items[0]) / 8
                               : size_of(class->type);
}

// Two empty objects of one type have different addresses, so one that starts with such may be moved.
static bool starts_with_empty(SourceImporter *importer, const Class *class) {
    if (!class || class->is_dynamic)
        return false;
    FOR_EACH (base, class->bases)
        if (starts_with_empty(importer, base->class))
            return true;
    return class->is_empty || class->has_void_base || class->has_hidden_base ||
           (class->fields.count &&
            starts_with_empty(importer, class_of(importer, clang_getCursorType(class->fields.items[0]))));
}

typedef VECTOR(Base *) Order;

// The first dynamic base leads, and lends the class its place for a virtual table.
static Order order_data_bases(SourceImporter *importer, Class *class) {
    Order order = {0};
    bool has_empty = class->has_void_base;
    FOR_EACH (base, class->bases) {
        import_type(importer, base->part.type);
        has_empty |= base->class->is_empty;
        if (!order.count && base->class->is_dynamic)
            VECTOR_PUSH(importer->arena, &order, base);
    }
    FOR_EACH (base, class->bases) {
        if (base->class->is_empty || (order.count && base == order.items[0]))
            continue;
        if (class->has_hidden_base || (has_empty && starts_with_empty(importer, base->class)) ||
            (order.count && base < order.items[0] && lends_padding(importer, order.items[0]->class) &&
             aligned(data_size(importer, order.items[0]->class), base->part.type) <
                 size_of(order.items[0]->part.type)))
            decline(importer, base->part.cursor, "a base class whose place cannot be told");
        VECTOR_PUSH(importer->arena, &order, base);
    }
    return order;
}

void lay_out_bases(SourceImporter *importer, Record *record, Class *class) {
    Arena *arena = importer->arena;
    // Such a base of plain data runs no code, and its bytes are copied as padding.
    if (class->has_hidden_base && !clang_isPODType(class->type))
        decline(importer, class->declaration, "a base class that depends on a template's arguments");
    Order order = order_data_bases(importer, class);
    uint64_t end = 0;
    if (class->is_dynamic && !(order.count && order.items[0]->class->is_dynamic)) {
        class->number = record_add_field(arena, record, "class_number", type_scalar(TYPE_I64), 0);
        end = POINTER_SIZE;
    }
    FOR_EACH (base, order) {
        (*base)->offset = aligned(end, (*base)->part.type);
        end = (*base)->offset + data_size(importer, (*base)->class);
    }
    uint64_t limit = class->virtual_bases.count && !class->fields.count ? end : start_of_fields(class);
    if (order.count && (limit < end || limit - end >= record->align))
        decline(importer, class->declaration, "a base class whose place cannot be told");
    for (size_t i = 0; i < order.count; i++) {
        Base *base = order.items[i];
        const Type *type = import_type(importer, base->part.type);
        if (base->class->virtual_bases.count ||
            base->offset + type_size(type) > (i + 1 < order.count ? order.items[i + 1]->offset : limit))
            type = type_array(arena, type_scalar(TYPE_U8), data_size(importer, base->class));
        const char *name = order.count > 1 ? type_name(arena, base->part.type) : "base";
        base->field = record_add_field(arena, record, name, type, base->offset);
        base->field->is_base = true;
    }
}

// The constructors and destructors of a class with virtual bases are imported for whole objects only.
static void check_can_be_base(SourceImporter *importer, const Base *base) {
    if (!base->class->virtual_bases.count)
        return;
    FOR_EACH (member, base->class->members)
        if ((member->kind == CXCursor_Constructor && !is_compiler_provided(*member)) ||
            clang_getTemplateCursorKind(*member) == CXCursor_Constructor)
            decline(importer, *member, "a constructor of a class that is a base, and has a virtual one");
    if (needs_destruction(importer, base->part.type) || clang_isVirtualBase(base->part.cursor))
        decline(importer, base->part.cursor,
                "a base class that is virtual or has a destructor, and has a virtual base");
}

void lay_out_virtual_bases(SourceImporter *importer, Record *record, Class *class) {
    FOR_EACH (base, class->bases)
        check_can_be_base(importer, base);
    uint64_t end = class->virtual_bases.count ? data_size(importer, class) : 0;
    FOR_EACH (base, class->virtual_bases) {
        check_can_be_base(importer, base);
        uint64_t size = data_size(importer, base->class);
        base->offset = aligned(end, base->part.type);
        if (base->class->is_empty || (base->class->is_dynamic && size == POINTER_SIZE) ||
            starts_with_empty(importer, base->class))
            decline(importer, base->part.cursor, "a virtual base class that shares its place");
        base->field = record_add_field(importer->arena, record, type_name(importer->arena, base->part.type),
                                       type_array(importer->arena, type_scalar(TYPE_U8), size), base->offset);
        base->field->is_base = true;
        end = base->offset + size;
    }
    if (end && aligned(end, class->type) != record->size)
        decline(importer, class->declaration, "a base class whose place cannot be told");
}

bool is_whole_object(const Expr *object) {
    return object->kind == EXPR_VARIABLE || (object->kind == EXPR_MEMBER && !object->field->is_base) ||
           (object->kind == EXPR_INDEX && operand(object, 0)->kind == EXPR_DECAY);
}

// Through no virtual base.
static size_t count_ways(const Class *derived, const Class *base) {
    size_t ways = derived == base;
    FOR_EACH (direct, derived->bases)
        ways += count_ways(direct->class, base);
    return ways;
}

// The virtual base that is or holds this base, if no other way leads there.
static const Base *virtual_way(const Class *derived, const Class *base) {
    FOR_EACH (shared, derived->virtual_bases)
        if (!count_ways(derived, base) && count_ways(shared->class, base))
            return shared;
    return NULL;
}

bool holds_as_base(const SourceImporter *importer, const Type *derived, const Type *base) {
    const Class *from = class_of_record(importer, derived), *to = class_of_record(importer, base);
    return from && to && from != to && (count_ways(from, to) || virtual_way(from, to));
}

static const Base *step_toward(SourceImporter *importer, const Class *derived, const Class *base) {
    if (!base->is_empty && count_ways(derived, base) > 1)
        decline(importer, importer->place, "a class that has one base twice");
    FOR_EACH (direct, derived->bases)
        if (count_ways(direct->class, base))
            return direct;
    return NULL;
}

static Expr *view_as(SourceImporter *importer, const Type *type, Expr *address) {
    Arena *arena = importer->arena;
    return expr_dereference(arena,
                            expr_cast(arena, type_pointer(arena, type, address->type->qualifiers), address));
}

Expr *select_direct_base(SourceImporter *importer, Expr *object, const Base *base) {
    const Type *type = import_type(importer, base->part.type);
    if (base->field && base->field->type->kind == TYPE_RECORD)
        return expr_member(importer->arena, object, base->field);
    return view_as(importer, type,
                   base->offset
                       ? expr_decay(importer->arena,
                                    expr_member(importer->arena, as_lvalue(importer, object), base->field))
                       : address_of(importer, object));
}

// A base that is not known lies at the start if it fits nowhere else.
static bool must_lie_first(SourceImporter *importer, const Class *derived, const Class *base) {
    FOR_EACH (direct, derived->bases)
        if (direct->field && !direct->offset && must_lie_first(importer, direct->class, base))
            return true;
    return base->is_empty ||
           (derived->has_hidden_base && start_of_fields(derived) >= data_size(importer, base) &&
            start_of_fields(derived) - data_size(importer, base) <
                (uint64_t)clang_Type_getAlignOf(base->type));
}

static Expr *select_virtual_base(SourceImporter *importer, Expr *object, Class *class, const Base *base) {
    if (is_whole_object(object))
        return select_direct_base(importer, object, base);
    Expr *address = address_of(importer, object);
    unsigned qualifiers = address->type->qualifiers;
    Function *finder = virtual_base_finder(importer, class, base);
    address = call_dispatcher(importer, finder, (CXType){0}, EXPRS(importer->arena, address));
    return expr_dereference(importer->arena,
                            expr_convert(importer->arena,
                                         type_pointer(importer->arena, finder->result->element, qualifiers),
                                         address));
}

Expr *select_base(SourceImporter *importer, Expr *object, const Type *base) {
    const Class *from = class_of_record(importer, object->type), *to = class_of_record(importer, base);
    const Base *shared = from && to ? virtual_way(from, to) : NULL;
    if (shared)
        return select_base(
            importer, select_virtual_base(importer, object, class_of_record(importer, object->type), shared),
            base);
    if (from && to && count_ways(from, to)) {
        for (const Base *step; from != to; from = step->class)
            object = select_direct_base(importer, object, step = step_toward(importer, from, to));
        return object;
    }
    // Its one byte may be all that a tag such as std::true_type has.
    if (!from || !to || !(must_lie_first(importer, from, to) || type_size(object->type) == 1))
        decline(importer, importer->place, "a base class that libclang does not show");
    return view_as(importer, base, address_of(importer, object));
}

Expr *pointer_moved(Arena *arena, const Type *type, Expr *pointer, int64_t bytes) {
    if (bytes) {
        pointer =
            expr_cast(arena, type_pointer(arena, type_scalar(TYPE_I8), pointer->type->qualifiers), pointer);
        pointer = expr_binary(arena, bytes < 0 ? OP_SUBTRACT : OP_ADD, pointer,
                              expr_int(arena, (int)(bytes < 0 ? -bytes : bytes)));
    }
    return expr_cast(arena, type, pointer);
}

static bool hides_bases(const Class *class) {
    FOR_EACH (base, class->bases)
        if (hides_bases(base->class))
            return true;
    return class->has_hidden_base;
}

Expr *convert_class_pointer(SourceImporter *importer, const Type *type, Expr *pointer, bool may_be_null) {
    Arena *arena = importer->arena;
    const Class *from = class_of_record(importer, pointer->type->element),
                *to = class_of_record(importer, type->element);
    if (!from || !to || from == to)
        return NULL;
    bool is_virtual = virtual_way(from, to), is_upward = is_virtual || count_ways(from, to);
    if (!is_upward && !count_ways(to, from)) {
        if ((hides_bases(from) && size_of(to->type) < size_of(from->type) &&
             !must_lie_first(importer, from, to)) ||
            (hides_bases(to) && size_of(from->type) < size_of(to->type) &&
             !must_lie_first(importer, to, from)))
            decline(importer, importer->place, "a base class that libclang does not show");
        return NULL;
    }
    int64_t offset = 0;
    for (const Class *at = is_upward ? from : to, *base = is_upward ? to : from; !is_virtual && at != base;) {
        const Base *step = step_toward(importer, at, base);
        offset += (int64_t)step->offset;
        at = step->class;
    }
    Expr *test = NULL;
    if ((offset || is_virtual) && may_be_null && pointer->kind != EXPR_ADDRESS &&
        !(importer->frame && pointer->variable && pointer->variable == importer->frame->self)) {
        Variable *kept =
            pointer->kind == EXPR_VARIABLE ? pointer->variable : new_temporary(importer, pointer->type);
        test = pointer->kind == EXPR_VARIABLE ? pointer
                                              : expr_assign(arena, expr_variable(arena, kept), pointer);
        pointer = expr_variable(arena, kept);
    }
    Expr *moved =
        is_upward ? expr_convert(arena, type,
                                 expr_address(arena, select_base(importer, expr_dereference(arena, pointer),
                                                                 type->element)))
                  : pointer_moved(arena, type, pointer, -offset);
    return test ? expr_conditional(arena, expr_convert(arena, type_scalar(TYPE_BOOL), test), moved,
                                   expr_zero(arena, type))
                : moved;
}
