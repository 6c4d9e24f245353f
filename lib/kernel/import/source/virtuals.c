// OpenCL C has no pointers to functions. So in place of a virtual table's address an object holds a number
// for its class, and a virtual call goes to a function that compares it with those of the classes that are
// known.
#include "kernel/import/source/importer.h"
#include "kernel/tree/walk.h"

// Each dynamic part of a class has its own, which is made of names and so is the same in every unit.
static Expr *class_number(SourceImporter *importer, const Class *class, uint64_t offset) {
    Arena *arena = importer->arena;
    const char *key = arena_printf(
        arena, "%s+%u", cursor_take_string(arena, clang_getCursorUSR(class->declaration)), (unsigned)offset);
    Expr *number = expr_int(arena, (int)(symbols_function_number(key) >> 17));
    const char *earlier = map_get_bytes(&importer->targets, &number->integer, sizeof(uint32_t));
    if (earlier && strcmp(earlier, key) != 0)
        decline(importer, class->declaration, "two classes whose names give one number");
    map_put_bytes(arena, &importer->targets, &number->integer, sizeof(uint32_t), key);
    const char *name = type_name(arena, class->type);
    number->name = offset ? arena_printf(arena, "class %s at %u", name, (unsigned)offset)
                          : arena_printf(arena, "class %s", name);
    return expr_convert(arena, type_scalar(TYPE_I64), number);
}

void note_dynamic_class(SourceImporter *importer, Class *class) {
    FOR_EACH (known, importer->dynamic_classes)
        if (*known == class)
            return;
    VECTOR_PUSH(importer->arena, &importer->dynamic_classes, class);
}

static void number_part(SourceImporter *importer, Expr *object, const Class *part, const Class *whole,
                        uint64_t offset) {
    Arena *arena = importer->arena;
    if (part->number)
        append_expr(importer, expr_assign(arena, expr_member(arena, expr_clone(arena, object), part->number),
                                          class_number(importer, whole, offset)));
    FOR_EACH (base, part->bases)
        if (base->class->is_dynamic)
            number_part(importer, select_direct_base(importer, expr_clone(arena, object), base), base->class,
                        whole, offset + base->offset);
}

void set_class_numbers(SourceImporter *importer, Expr *object, Class *class) {
    if (!class->is_dynamic)
        return;
    note_numbering(importer);
    note_dynamic_class(importer, class);
    number_part(importer, object, class, class, 0);
    FOR_EACH (base, class->virtual_bases)
        number_part(importer, select_direct_base(importer, expr_clone(importer->arena, object), base),
                    base->class, class, base->offset);
}

static Expr *held_number(SourceImporter *importer, const Class *class) {
    Expr *object = self_object(importer);
    while (!class->number) {
        const Base *base = class->bases.items;
        while (!base->class->is_dynamic)
            base++;
        object = select_direct_base(importer, object, base);
        class = base->class;
    }
    return expr_member(importer->arena, object, class->number);
}

static Function *new_dispatcher(SourceImporter *importer, Class *class, CXCursor method, const Type *result,
                                const void *key) {
    Arena *arena = importer->arena;
    Function *function = new_class_function(importer, class, "destroy virtual", result);
    if (!clang_Cursor_isNull(method))
        function->name = arena_printf(arena, "%s virtual", source_function_name(arena, method));
    function->location = cursor_location(arena, clang_Cursor_isNull(method) ? class->declaration : method);
    function->comment = "// A virtual call: it goes to the method of the object's class.";
    remember(importer, &importer->functions, key, function);
    Deferred *deferred = defer_function(importer, function);
    deferred->owner = class;
    deferred->method = method;
    return function;
}

Function *virtual_dispatcher(SourceImporter *importer, CXCursor method) {
    Arena *arena = importer->arena;
    const void *key = (const char *)cursor_identity(method) + 1; // the method itself has the other
    Function *function = map_get_pointer(&importer->functions, key);
    if (function)
        return function;
    Class *class = class_of_member(importer, method);
    function = new_dispatcher(importer, class, method,
                              import_type(importer, clang_getCursorResultType(method)), key);
    if (clang_CXXMethod_isConst(method))
        function->parameters.items[0]->type =
            type_pointer(arena, import_type(importer, class->type), QUALIFIER_CONST);
    CXType signature = clang_getCanonicalType(clang_getCursorType(method));
    for (unsigned i = 0; i < (unsigned)clang_Cursor_getNumArguments(method); i++) {
        const char *name = cursor_name(arena, clang_Cursor_getArgument(method, i));
        function_add_parameter(arena, function, *name ? name : "argument",
                               import_parameter_type(importer, clang_getArgType(signature, i)));
    }
    return function;
}

Function *virtual_base_finder(SourceImporter *importer, Class *class, const Base *base) {
    Arena *arena = importer->arena;
    Function *function = map_get_pointer(&importer->functions, base);
    if (function)
        return function;
    function = new_dispatcher(importer, class, clang_getNullCursor(),
                              type_pointer(arena, import_type(importer, base->part.type), 0), base);
    function->name =
        arena_printf(arena, "%s to %s", type_name(arena, class->type), type_name(arena, base->part.type));
    function->comment = "// Where a virtual base lies depends on the object's class.";
    ((Deferred *)map_get_pointer(&importer->deferred, function))->base = base->class;
    return function;
}

bool has_virtual_destructor(const Class *class) {
    FOR_EACH (base, class->virtual_bases)
        if (has_virtual_destructor(base->class))
            return true;
    FOR_EACH (member, class->members)
        if (member->kind == CXCursor_Destructor && clang_CXXMethod_isVirtual(*member))
            return true;
    FOR_EACH (base, class->bases)
        if (has_virtual_destructor(base->class))
            return true;
    return false;
}

Function *virtual_destroyer(SourceImporter *importer, Class *class) {
    Function *function = map_get_pointer(&importer->functions, &class->any_destroyer);
    return function ? function
                    : new_dispatcher(importer, class, clang_getNullCursor(),
                                     type_pointer(importer->arena, type_scalar(TYPE_VOID), 0),
                                     &class->any_destroyer);
}

static bool overrides(CXCursor method, CXCursor wanted) {
    bool found = cursor_identity(method) == cursor_identity(wanted);
    CXCursor *overridden = NULL;
    unsigned count = 0;
    clang_getOverriddenCursors(method, &overridden, &count);
    for (unsigned i = 0; i < count; i++)
        found = found || overrides(overridden[i], wanted);
    if (overridden)
        clang_disposeOverriddenCursors(overridden);
    return found;
}

static bool derives_from(const Class *class, const Class *base) {
    FOR_EACH (shared, class->virtual_bases)
        if (derives_from(shared->class, base))
            return true;
    FOR_EACH (direct, class->bases)
        if (derives_from(direct->class, base))
            return true;
    return class == base;
}

// On the way from a whole object down to the part that the call was made on, the first overrider is final.
typedef struct {
    Class *whole, *overriding;
    CXCursor method;
    uint64_t offset, overriding_offset;
} Descent;

static Expr *call_overrider(SourceImporter *importer, const Deferred *deferred, Descent descent) {
    Arena *arena = importer->arena;
    Variable *self = importer->frame->self;
    FOR_EACH (base, descent.whole->virtual_bases)
        if (base->class == deferred->base)
            return pointer_moved(arena, deferred->function->result, expr_variable(arena, self),
                                 (int64_t)base->offset - (int64_t)descent.offset);
    const Type *type =
        type_pointer(arena, import_type(importer, descent.overriding->type), self->type->qualifiers);
    Expr *address = pointer_moved(arena, type, expr_variable(arena, self),
                                  (int64_t)descent.overriding_offset - (int64_t)descent.offset);
    if (clang_Cursor_isNull(deferred->method)) {
        Expr *whole = expr_convert(arena, deferred->function->result, expr_clone(arena, address));
        return needs_destruction(importer, descent.whole->type)
                   ? expr_binary(arena, OP_COMMA, destroy_object(importer, descent.whole, address), whole)
                   : whole;
    }
    Exprs arguments = EXPRS(arena, address);
    pass_parameters_on(importer, 1, &arguments);
    Expr *result = call_function(importer, descent.method, arguments);
    return is_reference_type(clang_getCursorResultType(descent.method)) ? expr_address(arena, result)
                                                                        : result;
}

static bool runs_on_device(CXCursor method) {
    return !clang_CXXMethod_isPureVirtual(method) && cursor_has_child(method, CXCursor_CUDADeviceAttr) &&
           !clang_Cursor_isNull(clang_getCursorDefinition(method));
}

static Descent look_for_overrider(const Deferred *deferred, Class *class, Descent descent) {
    FOR_EACH (method, class->methods)
        if (!descent.overriding && clang_CXXMethod_isVirtual(*method) && overrides(*method, deferred->method))
            descent = (Descent){descent.whole, class, *method, descent.offset, descent.offset};
    return descent;
}

// Many ways lead to a virtual base. One overrider among them all is final, and is met before the others.
static Descent look_above(const Deferred *deferred, Class *class, const Class *shared, Descent descent) {
    if (!derives_from(class, shared))
        return descent;
    descent = look_for_overrider(deferred, class, descent);
    uint64_t offset = descent.offset;
    FOR_EACH (base, class->bases) {
        descent.offset = offset + base->offset;
        descent = look_above(deferred, base->class, shared, descent);
    }
    return descent;
}

static void add_cases(SourceImporter *importer, const Deferred *deferred, Class *class, Descent descent) {
    bool is_for_whole = clang_Cursor_isNull(deferred->method);
    descent = look_for_overrider(deferred, class, descent);
    if (class == deferred->owner && descent.overriding && (is_for_whole || runs_on_device(descent.method)))
        add_dispatch_case(importer, held_number(importer, class),
                          class_number(importer, descent.whole, descent.offset),
                          call_overrider(importer, deferred, descent));
    FOR_EACH (base, class->bases) {
        Descent further = descent;
        further.offset += base->offset;
        if (derives_from(base->class, deferred->owner))
            add_cases(importer, deferred, base->class, further);
    }
}

void write_virtual_dispatcher(SourceImporter *importer, const Deferred *deferred) {
    for (size_t i = 0; i < importer->dynamic_classes.count; i++) {
        Class *class = importer->dynamic_classes.items[i];
        if (!derives_from(class, deferred->owner))
            continue;
        import_type(importer, class->type);
        Descent start = {.whole = class, .overriding = clang_Cursor_isNull(deferred->method) ? class : NULL};
        add_cases(importer, deferred, class, start);
        FOR_EACH (base, class->virtual_bases) {
            Descent descent = look_above(deferred, class, base->class, start);
            descent.offset = base->offset;
            add_cases(importer, deferred, base->class, descent);
        }
    }
}
