// OpenCL C has no bit-fields. A run of them becomes a member `bits`, and each gets a function that reads it
// and one that writes it.
#include "kernel/import/source/importer.h"
#include "kernel/tree/walk.h"

typedef struct {
    Field *storage;
    unsigned start, width; // in bits, from the start of the storage
    const Type *type;
    Function *reader, *writer;
} BitField;

typedef struct {
    BitField *field;
    Expr *owner; // its address
} Read;

static uint64_t bit_offset(CXCursor field) {
    return (uint64_t)clang_Cursor_getOffsetOfField(field);
}

static unsigned width_of(CXCursor field) {
    return clang_Cursor_isBitField(field) ? (unsigned)clang_getFieldDeclBitWidth(field) : 0;
}

// The widest words that stay clear of the other members, which another thread may be writing.
static const Type *storage_type(Arena *arena, uint64_t start, uint64_t size, uint64_t room, uint64_t align) {
    uint64_t word = 8;
    while (word > 1 &&
           (word > align || start % word || word >= 2 * size || (size + word - 1) / word * word > room))
        word /= 2;
    uint64_t count = (size + word - 1) / word;
    return count == 1 ? type_integer(word, false) : type_array(arena, type_integer(word, false), count);
}

size_t lay_out_bit_fields(SourceImporter *importer, Record *record, const Class *class, size_t first) {
    Arena *arena = importer->arena;
    const CXCursor *fields = class->fields.items;
    if (!width_of(fields[first]))
        return first + 1;
    size_t end = first + 1;
    while (!record->is_union && end < class->fields.count && width_of(fields[end]))
        end++;
    uint64_t start = bit_offset(fields[first]) / 8;
    uint64_t last = (bit_offset(fields[end - 1]) + width_of(fields[end - 1]) + 7) / 8;
    uint64_t limit =
        !record->is_union && end < class->fields.count ? bit_offset(fields[end]) / 8
        : clang_isPODType(class->type) && !has_constructors(importer, class->type) && !class->bases.count
            ? record->size
            : last;
    Field *storage = record_add_field(
        arena, record, "bits", storage_type(arena, start, last - start, limit - start, record->align), start);
    for (size_t i = first; i < end; i++) {
        CXType type = clang_getCursorType(fields[i]);
        BitField field = {.storage = storage,
                          .start = (unsigned)(bit_offset(fields[i]) - 8 * start),
                          .width = width_of(fields[i]),
                          .type = import_type(importer, type)};
        if (field.width > 8 * type_size(field.type) || !type_is_scalar(field.type))
            decline(importer, fields[i], "a bit-field that is wider than its type");
        storage->is_volatile |= qualifiers_of(type) & QUALIFIER_VOLATILE;
        map_put_pointer(arena, &importer->fields, cursor_identity(fields[i]), storage);
        map_put_pointer(arena, &importer->bit_fields, cursor_identity(fields[i]),
                        arena_copy(arena, &field, sizeof field));
    }
    return end;
}

Field *storage_of_field(const SourceImporter *importer, CXCursor field) {
    return map_get_pointer(&importer->fields, cursor_identity(field));
}

static Expr *shifted(Arena *arena, Operator op, Expr *value, unsigned count) {
    return count ? expr_binary(arena, op, value, expr_int(arena, (int)count)) : value;
}

static Expr *mask_of(Arena *arena, const Type *type, uint64_t bits) {
    Expr *mask = expr_integer(arena, type, bits);
    mask->text = "0x";
    return mask;
}

// The bits that a field has in one word of its storage.
typedef struct {
    Expr *word;
    unsigned in_word, in_value;
    uint64_t ones;
} Piece;

typedef VECTOR(Piece) Pieces;

static Pieces pieces_of(Arena *arena, const BitField *field, Variable *self) {
    unsigned word_width = 8 * (unsigned)type_size(type_innermost(field->storage->type));
    Pieces pieces = {0};
    for (unsigned done = 0, count = 0; done < field->width; done += count) {
        unsigned at = field->start + done;
        count = word_width - at % word_width < field->width - done ? word_width - at % word_width
                                                                   : field->width - done;
        Expr *word = expr_member(arena, expr_dereference(arena, expr_variable(arena, self)), field->storage);
        if (word->type->kind == TYPE_ARRAY)
            word = expr_index(arena, expr_decay(arena, word), expr_int(arena, (int)(at / word_width)));
        VECTOR_PUSH(arena, &pieces, (Piece){word, at % word_width, done, ~(uint64_t)0 >> (64 - count)});
    }
    return pieces;
}

static const Type *work_type(const BitField *field) {
    return type_integer(field->width > 32 || type_size(type_innermost(field->storage->type)) > 4 ? 8 : 4,
                        false);
}

static void write_reader(Arena *arena, BitField *field) {
    const Type *work = work_type(field);
    Pieces pieces = pieces_of(arena, field, field->reader->parameters.items[0]);
    Expr *value = NULL;
    FOR_EACH (piece, pieces) {
        Expr *bits = shifted(arena, OP_SHIFT_RIGHT, expr_cast(arena, work, piece->word), piece->in_word);
        bits =
            shifted(arena, OP_SHIFT_LEFT,
                    expr_binary(arena, OP_BIT_AND, bits, mask_of(arena, work, piece->ones)), piece->in_value);
        value = value ? expr_binary(arena, OP_BIT_OR, value, bits) : bits;
    }
    unsigned spare = 8 * (unsigned)type_size(work) - field->width;
    if (type_is_signed(field->type))
        value = shifted(arena, OP_SHIFT_RIGHT,
                        expr_cast(arena, type_integer(type_size(work), true),
                                  shifted(arena, OP_SHIFT_LEFT, value, spare)),
                        spare);
    block_append(arena, field->reader->body, stmt_return(arena, expr_convert(arena, field->type, value)));
}

static void write_writer(Arena *arena, BitField *field) {
    const Type *work = work_type(field);
    Function *writer = field->writer;
    Variable *self = writer->parameters.items[0],
             *value = function_add_parameter(arena, writer, "value", field->type);
    Pieces pieces = pieces_of(arena, field, self);
    FOR_EACH (piece, pieces) {
        Expr *bits = shifted(arena, OP_SHIFT_RIGHT, expr_cast(arena, work, expr_variable(arena, value)),
                             piece->in_value);
        bits =
            shifted(arena, OP_SHIFT_LEFT,
                    expr_binary(arena, OP_BIT_AND, bits, mask_of(arena, work, piece->ones)), piece->in_word);
        Expr *others = expr_binary(arena, OP_BIT_AND, expr_cast(arena, work, expr_clone(arena, piece->word)),
                                   mask_of(arena, work, ~(piece->ones << piece->in_word)));
        Expr *word = expr_convert(arena, piece->word->type, expr_binary(arena, OP_BIT_OR, others, bits));
        block_append(arena, writer->body, stmt_expr(arena, expr_assign(arena, piece->word, word)));
    }
    Expr *address = expr_convert(arena, field->reader->parameters.items[0]->type, expr_variable(arena, self));
    block_append(arena, writer->body,
                 stmt_return(arena, expr_call(arena, field->reader, EXPRS(arena, address))));
}

static Expr *call_reader(Arena *arena, const BitField *field, Expr *owner) {
    return expr_call(arena, field->reader,
                     EXPRS(arena, expr_convert(arena, field->reader->parameters.items[0]->type, owner)));
}

Expr *read_bit_field(SourceImporter *importer, Expr *owner, CXCursor cursor) {
    Arena *arena = importer->arena;
    BitField *field = map_get_pointer(&importer->bit_fields, cursor_identity(cursor));
    if (expr_qualifiers(owner) & QUALIFIER_VOLATILE)
        decline(importer, importer->place, "a bit-field of a volatile object");
    if (!field->reader) {
        const Class *class = class_of_member(importer, cursor);
        const char *name = cursor_name(arena, cursor);
        field->reader = new_class_function(importer, class, name, field->type);
        field->reader->parameters.items[0]->type = type_pointer(arena, owner->type, QUALIFIER_CONST);
        field->writer = new_class_function(importer, class, arena_printf(arena, "set %s", name), field->type);
        write_reader(arena, field);
        write_writer(arena, field);
        map_put_pointer(arena, &importer->imported, field->reader, field->reader);
        map_put_pointer(arena, &importer->imported, field->writer, field->writer);
    }
    Read read = {field, address_of(importer, owner)};
    Expr *call = call_reader(arena, field, read.owner);
    map_put_pointer(arena, &importer->bit_reads, call, arena_copy(arena, &read, sizeof read));
    return call;
}

static Expr *call_writer(SourceImporter *importer, const BitField *field, Expr *owner, Expr *value) {
    Arena *arena = importer->arena;
    Expr *call = expr_call(arena, field->writer,
                           EXPRS(arena, expr_convert(arena, field->writer->parameters.items[0]->type, owner),
                                 convert(importer, field->type, value)));
    map_put_pointer(arena, &importer->leads, call, &RIGHT_FIRST);
    return call;
}

Expr *write_bit_field(SourceImporter *importer, const Expr *read, Expr *value) {
    const Read *known = map_get_pointer(&importer->bit_reads, read);
    return known ? call_writer(importer, known->field, known->owner, value) : NULL;
}

Expr *update_bit_field(SourceImporter *importer, Expr *read, Operator op, Expr *value) {
    Arena *arena = importer->arena;
    const Read *known = map_get_pointer(&importer->bit_reads, read);
    if (!known)
        return NULL;
    const BitField *field = known->field;
    const Type *promoted = field->width < 32 ? type_scalar(TYPE_I32) : field->type;
    bool gives_old = op >= OP_POST_INCREMENT;
    if (!value) {
        value = expr_integer(arena, promoted, 1);
        op = op == OP_PRE_INCREMENT || op == OP_POST_INCREMENT ? OP_ADD : OP_SUBTRACT;
    }
    if (!type_is_scalar(value->type))
        decline(importer, importer->place, "a bit-field that is updated with a 128-bit integer");
    bool has_effects = expr_has_effects(known->owner) || expr_has_effects(value);
    Stmt *before = stmt_block(arena);
    value = has_effects ? keep_value(importer, value, before) : value;
    Expr *owner = has_effects ? keep_value(importer, known->owner, before) : known->owner;
    Expr *old = call_reader(arena, field, expr_clone(arena, owner));
    old = gives_old ? keep_value(importer, old, before) : old;
    const Type *work = op == OP_SHIFT_LEFT || op == OP_SHIFT_RIGHT ? promoted : value->type;
    Expr *result =
        call_writer(importer, field, owner, expr_binary(arena, op, convert(importer, work, old), value));
    if (gives_old)
        result = mark_as_copy(importer, expr_binary(arena, OP_COMMA, result, expr_clone(arena, old)));
    return block_as_expression(importer, before, result);
}
