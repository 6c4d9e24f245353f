// Declarators, and the definitions of records with CUDA's layout.
#include "opencl/print/printer.h"

#include <inttypes.h>
#include <string.h>

static const char *space_keyword(Space space) {
    static const char *const keywords[] = {
        [SPACE_UNKNOWN] = "", [SPACE_GLOBAL] = "__global ",     [SPACE_LOCAL] = "__local ",
        [SPACE_PRIVATE] = "", [SPACE_CONSTANT] = "__constant ", [SPACE_GENERIC] = "__generic "};
    return keywords[space];
}

static const char *qualifier_words(Arena *arena, Placement placement) {
    bool is_const = (placement.qualifiers & QUALIFIER_CONST) && placement.space != SPACE_CONSTANT;
    return arena_printf(
        arena, "%s%s%s%s",
        placement.qualifiers & QUALIFIER_SCRATCH ? "CU_SCRATCH " : space_keyword(placement.space),
        is_const ? "const " : "", placement.qualifiers & QUALIFIER_VOLATILE ? "volatile " : "",
        placement.qualifiers & QUALIFIER_RESTRICT ? "restrict " : "");
}

static const char *base_name(Printer *printer, const Type *type, bool is_pointee) {
    if (type->kind == TYPE_RECORD) {
        declare_records_of(printer, type);
        return name_of(&printer->names, type->record);
    }
    if (!is_pointee || !aliasing_marks_scalar(&printer->aliasing, printer->function, type))
        return type_scalar_name(type);
    printer->alias_used[type->kind] = true;
    return arena_printf(printer->arena, "cu_any_%s", type_scalar_name(type));
}

const char *print_declaration(Printer *printer, const Type *type, const char *name, Placement placement) {
    Arena *arena = printer->arena;
    bool is_pointee = false;
    for (; type->kind == TYPE_POINTER || type->kind == TYPE_ARRAY; type = type->element) {
        if (type->kind == TYPE_POINTER) {
            name = arena_printf(arena, "*%s%s", qualifier_words(arena, placement), name);
            placement = (Placement){type->space, type->qualifiers & ~(unsigned)QUALIFIER_RESTRICT};
            is_pointee = true;
            continue;
        }
        const char *count = type->count_macro            ? type->count_macro
                            : type->count || !is_pointee ? arena_printf(arena, "%" PRIu64, type->count)
                                                         : "";
        name = arena_printf(arena, *name == '*' ? "(%s)[%s]" : "%s[%s]", name, count);
    }
    return arena_printf(arena, "%s%s%s%s", qualifier_words(arena, placement),
                        base_name(printer, type, is_pointee), *name ? " " : "", name);
}

const char *print_type(Printer *printer, const Type *type) {
    return print_declaration(printer, type, "", (Placement){0});
}

void declare_records_of(Printer *printer, const Type *type) {
    while (type->element)
        type = type->element;
    if (type->kind != TYPE_RECORD || name_of(&printer->names, type->record))
        return;
    name_record(&printer->names, type->record);
    VECTOR_PUSH(printer->arena, &printer->records, type->record);
    FOR_EACH (field, type->record->fields)
        declare_records_of(printer, (*field)->type);
}

static uint64_t round_up(uint64_t size, uint64_t align) {
    return (size + align - 1) / align * align;
}

static uint64_t natural_align(const Record *record) {
    uint64_t align = 1;
    FOR_EACH (field, record->fields)
        if (type_align((*field)->type) > align)
            align = type_align((*field)->type);
    return align;
}

static bool has_natural_layout(const Record *record) {
    if (record->is_frame)
        return true;
    uint64_t end = 0;
    FOR_EACH (field, record->fields) {
        if ((*field)->offset != (record->is_union ? 0 : round_up(end, type_align((*field)->type))))
            return false;
        if ((*field)->offset + type_size((*field)->type) > end)
            end = (*field)->offset + type_size((*field)->type);
    }
    return natural_align(record) <= record->align && round_up(end, record->align) == record->size;
}

// Some devices have 32-bit pointers to all but global memory.
static bool may_be_narrow(const Type *type) {
    type = type_innermost(type);
    return type->kind == TYPE_POINTER && type->space != SPACE_GLOBAL && type->space != SPACE_UNKNOWN;
}

static bool has_gap(const Record *record, const Field *field) {
    return !record->is_frame && !record->is_union && may_be_narrow(field->type);
}

bool record_has_padding(const Record *record) {
    FOR_EACH (field, record->fields)
        if (has_gap(record, *field))
            return true;
    return !has_natural_layout(record);
}

static void print_padding(Buffer *out, uint64_t from, uint64_t to) {
    if (to > from)
        buffer_printf(out, "    char cu_padding_%" PRIu64 "[%" PRIu64 "];\n", from, to - from);
}

static void print_fields(Printer *printer, Buffer *out, const Record *record, bool is_natural) {
    uint64_t end = 0;
    FOR_EACH (entry, record->fields) {
        const Field *field = *entry;
        if (!is_natural)
            print_padding(out, end, field->offset);
        Placement placement = {.qualifiers = field->is_volatile ? QUALIFIER_VOLATILE : 0};
        uint64_t align = record->is_frame                                               ? field->align
                         : record->is_union && is_natural && may_be_narrow(field->type) ? 8
                                                                                        : 0;
        const char *text =
            print_declaration(printer, field->type, name_of(&printer->names, field), placement);
        if (align)
            text = arena_printf(printer->arena, "%s __attribute__((aligned(%" PRIu64 ")))", text, align);
        if (has_gap(record, field)) {
            text = arena_printf(printer->arena, "CU_PADDED(%" PRIu64 ", %s)", type_size(field->type), text);
            want_helpers(printer, text, strchr(text, '('));
        }
        buffer_printf(out, "    %s;\n", text);
        end = record->is_union ? 0 : field->offset + type_size(field->type);
    }
    if (!is_natural)
        print_padding(out, end, record->size);
}

static const char *record_attributes(Printer *printer, const Record *record, bool is_natural) {
    Arena *arena = printer->arena;
    Buffer words = {0};
    if (!is_natural)
        buffer_puts(&words, ", packed");
    if (record->align > (is_natural ? natural_align(record) : 1))
        buffer_printf(&words, ", aligned(%" PRIu64 ")", record->align);
    if (aliasing_marks_record(&printer->aliasing, record))
        buffer_puts(&words, ", may_alias");
    return words.length ? arena_printf(arena, "__attribute__((%s)) ", buffer_finish(&words, arena) + 2) : "";
}

void print_guarded(const Printer *printer, Buffer *out, unsigned needs, const char *text) {
    static const char *const tests[] = {[NEEDS_DOUBLES] = "#ifdef cl_khr_fp64",
                                        [NEEDS_WIDE_ATOMICS] = "#ifdef cl_khr_int64_base_atomics",
                                        [NEEDS_DOUBLES | NEEDS_WIDE_ATOMICS] =
                                            "#if defined(cl_khr_fp64) && defined(cl_khr_int64_base_atomics)"};
    const char *test = tests[needs & ~printer->common_needs];
    if (test)
        buffer_printf(out, "%s\n%s#endif\n", test, text);
    else
        buffer_puts(out, text);
}

static void define_record(Printer *printer, Part part, Buffer *out, Map *defined, const Record *record) {
    if (map_get_pointer(defined, record) || part_of_record(printer, record) != part)
        return;
    map_put_pointer(printer->arena, defined, record, record);
    unsigned needs = 0;
    FOR_EACH (field, record->fields) {
        const Type *held = (*field)->type;
        // An array needs a complete element, even behind a pointer.
        while (held->kind == TYPE_POINTER && held->element->element)
            held = held->element;
        if (type_innermost(held)->kind == TYPE_RECORD)
            define_record(printer, part, out, defined, type_innermost(held)->record);
        needs |= type_needs((*field)->type);
    }
    const char *name = name_of(&printer->names, record);
    bool is_natural = has_natural_layout(record);
    Buffer text = {0};
    print_comment(&text, record->comment, 0);
    buffer_printf(&text, "%s %s%s {\n", record->is_union ? "union" : "struct",
                  record_attributes(printer, record, is_natural), name);
    print_fields(printer, &text, record, is_natural);
    buffer_puts(&text, "};\n");
    if (!record->is_frame)
        buffer_printf(&text, "CU_ASSERT_SIZE(%s, %" PRIu64 ");\n", name, record->size);
    buffer_putc(out, '\n');
    print_guarded(printer, out, needs, buffer_text(&text));
    buffer_free(&text);
}

void print_records(Printer *printer, Part part, Buffer *out) {
    if (part == PART_HELPERS && printer->records.count)
        buffer_puts(
            out, "\n// The host has the same layouts.\n"
                 "#define CU_ASSERT_SIZE(T, size) typedef char cu_size_of_##T[sizeof(T) == size ? 1 : -1]\n");
    const char *gap = "\n";
    FOR_EACH (record, printer->records) {
        const char *name = name_of(&printer->names, *record);
        if (part_of_record(printer, *record) != part)
            continue;
        buffer_printf(out, "%stypedef %s %s %s;\n", gap, (*record)->is_union ? "union" : "struct", name,
                      name);
        gap = "";
    }
    Map defined = {0};
    FOR_EACH (record, printer->records)
        define_record(printer, part, out, &defined, *record);
}
