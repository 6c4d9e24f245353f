// Each variable is an array of its own. Those of a thread hold a value at each offset that was stored to.
#include "kernel/analysis/samples/samples.h"

// An array starts in the middle of its numbers, so that an index a little below zero stays within them.
enum { FIRST_BYTE = 1 << 30, MOST_CELLS = 64 };

typedef struct {
    uint32_t offset;
    Value *value;
} Cell;

typedef struct {
    uint32_t array;
    Space space;
    VECTOR(Cell) cells;
} Object;

static Object *object_at(const Sampler *sampler, uint32_t array) {
    return map_get_bytes(&sampler->objects_by_array, &array, sizeof array);
}

void memory_address_of(Sampler *sampler, const void *owner, Space space, Value *address) {
    Object *object = map_get_pointer(&sampler->objects, owner);
    if (!object) {
        object = ARENA_NEW(sampler->arena, Object);
        *object = (Object){.array = (uint32_t)sampler->objects.count + 1, .space = space};
        map_put_pointer(sampler->arena, &sampler->objects, owner, object);
        map_put_bytes(sampler->arena, &sampler->objects_by_array, &object->array, sizeof object->array,
                      object);
    }
    value_set(address, (int64_t)object->array << 32 | FIRST_BYTE);
    address->array = object->array;
}

bool memory_is_shared(const Sampler *sampler, uint32_t array) {
    return object_at(sampler, array) && object_at(sampler, array)->space == SPACE_LOCAL;
}

bool memory_is_private(const Sampler *sampler, uint32_t array) {
    return object_at(sampler, array) && object_at(sampler, array)->space == SPACE_PRIVATE;
}

static void forget_range(Sampler *sampler, Object *object, uint32_t start, uint64_t size) {
    size_t kept = 0;
    FOR_EACH (cell, object->cells)
        if (cell->offset - start < size)
            value_free(sampler, cell->value);
        else
            object->cells.items[kept++] = *cell;
    object->cells.count = kept;
}

void memory_forget(Sampler *sampler, uint32_t array) {
    if (memory_is_private(sampler, array))
        forget_range(sampler, object_at(sampler, array), 0, UINT64_MAX);
}

// False unless all active lanes have one address.
static bool common_offset(const Sampler *sampler, const Value *address, uint32_t *offset) {
    bool is_found = false;
    for (unsigned i = 0; address->is_known && i < (address->is_exact ? 1 : value_count(sampler, address));
         i++) {
        if (!address->is_exact &&
            !(address->is_per_warp ? sampler->active.of[i] != 0 : lanes_have(sampler, &sampler->active, i)))
            continue;
        if (address->at[i] >> 32 != address->array || (is_found && *offset != (uint32_t)address->at[i]))
            return false;
        *offset = (uint32_t)address->at[i];
        is_found = true;
    }
    return is_found;
}

static Value *cell_at(const Object *object, uint32_t offset) {
    FOR_EACH (cell, object->cells)
        if (cell->offset == offset)
            return cell->value;
    return NULL;
}

void memory_load(Sampler *sampler, const Type *type, Value *place) {
    if (!type_is_scalar(type))
        return;
    if (!memory_is_private(sampler, place->array)) {
        value_invent(sampler, place, type);
        return;
    }
    uint32_t offset = 0;
    const Value *held = common_offset(sampler, place, &offset) && !type_is_float(type)
                            ? cell_at(object_at(sampler, place->array), offset)
                            : NULL;
    value_copy(sampler, place, held ? held : &(Value){0});
}

static void put(Sampler *sampler, Object *object, uint32_t offset, const Value *value) {
    Value *held = cell_at(object, offset);
    bool is_doubtful = held && sampler->block && block_doubts_update(sampler);
    if (!held && (value->is_known || value->array) && object->cells.count < MOST_CELLS)
        VECTOR_PUSH(sampler->arena, &object->cells, (Cell){offset, held = value_new(sampler)});
    if (held)
        value_blend(sampler, held, value, &sampler->active);
    if (is_doubtful)
        held->is_guessed = true;
}

void memory_store(Sampler *sampler, const Type *type, const Value *address, const Value *value) {
    if (!memory_is_private(sampler, address->array))
        return;
    Object *object = object_at(sampler, address->array);
    uint32_t offset = 0, source = 0;
    if (!common_offset(sampler, address, &offset)) {
        memory_forget(sampler, address->array);
    } else if (type_is_scalar(type)) {
        put(sampler, object, offset, value);
    } else if (value->array != address->array) {
        forget_range(sampler, object, offset, type_size(type));
        if (memory_is_private(sampler, value->array) && common_offset(sampler, value, &source))
            FOR_EACH (cell, object_at(sampler, value->array)->cells)
                if (cell->offset - source < type_size(type))
                    put(sampler, object, offset + cell->offset - source, cell->value);
    }
}
