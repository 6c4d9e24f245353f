#include "opencl/print/names.h"

#include "support/text.h"

#include <ctype.h>

enum { LONGEST_NAME = 60 };

typedef enum { RESERVED_KEYWORD, RESERVED_FUNCTION, RESERVED_PREFIX } Reservation;

static const struct {
    Reservation kind;
    const char *words;
} reserved[] = {
#define KEYWORD(words) {RESERVED_KEYWORD, words},
#define FUNCTION(words) {RESERVED_FUNCTION, words},
#define PREFIX(words) {RESERVED_PREFIX, words},
#include "opencl/print/reserved.def"
};

static bool has_word(const char *words, const char *name, size_t length, bool as_prefix) {
    while (*words) {
        size_t size = strcspn(words, " ");
        if ((as_prefix ? size <= length : size == length) && strncmp(words, name, size) == 0)
            return true;
        words += size + (words[size] == ' ');
    }
    return false;
}

static bool is_listed(const char *name, Reservation kind) {
    for (size_t i = 0; i < COUNT_OF(reserved); i++)
        if (reserved[i].kind == kind &&
            has_word(reserved[i].words, name, strlen(name), kind == RESERVED_PREFIX))
            return true;
    return false;
}

static bool is_type_name(const char *name) {
    size_t letters = strcspn(name, "0123456789");
    return !name[letters + strspn(name + letters, "0123456789x")] &&
           has_word("bool char uchar short ushort int uint long ulong half float double quad", name, letters,
                    false);
}

static bool is_keyword(const char *name) {
    return is_type_name(name) || is_listed(name, RESERVED_KEYWORD) || is_listed(name, RESERVED_PREFIX);
}

// Each run of other characters becomes one underscore.
static const char *identifier_from(Arena *arena, const char *text) {
    char *name = arena_alloc(arena, LONGEST_NAME + 3);
    size_t length = 0;
    bool is_apart = false;
    if (text[0] == '_' && (text[1] == '_' || isupper((unsigned char)text[1])))
        text += strspn(text, "_");
    for (; *text && length < LONGEST_NAME; text++) {
        if (!isalnum((unsigned char)*text) && *text != '_') {
            is_apart = length > 0;
            continue;
        }
        if (is_apart || (!length && isdigit((unsigned char)*text)))
            name[length++] = '_';
        is_apart = false;
        name[length++] = *text;
    }
    return length ? name : "unnamed";
}

// The translator's own entities are named with a leading '$', which lets them have its prefix.
static const char *legal_name(Arena *arena, const char *wanted, bool hides_builtin) {
    const char *name = identifier_from(arena, wanted ? wanted : "");
    if (wanted && *wanted == '$')
        return arena_printf(arena, "cu_%s", name);
    return hides_builtin || is_keyword(name) ? arena_printf(arena, "%s_", name) : name;
}

// `least` is that of the name's base: no lower number is free.
typedef struct {
    unsigned number, *least;
} Taken;

static const char *take(Arena *arena, Map *taken, const char *base) {
    const char *key = arena_printf(arena, "%s ", base), *name = NULL;
    unsigned *least = map_get(taken, key);
    if (!least)
        map_put(arena, taken, key, least = arena_copy(arena, &(unsigned){1}, sizeof *least));
    const char *joint = text_ends_with(base, "_") ? "" : "_";
    for (; !name || map_get(taken, name); ++*least)
        name = *least == 1 ? base : arena_printf(arena, "%s%s%u", base, joint, *least);
    map_put(arena, taken, name, arena_copy(arena, &(Taken){*least - 1, least}, sizeof(Taken)));
    return name;
}

const char *name_of(const Names *names, const void *entity) {
    return map_get_pointer(&names->given, entity);
}

void name_alias(Names *names, const void *entity, const char *name) {
    map_put_pointer(names->arena, &names->given, entity, name);
}

const char *name_global(Names *names, const void *entity, const char *wanted) {
    bool is_builtin = is_listed(identifier_from(names->arena, wanted ? wanted : ""), RESERVED_FUNCTION);
    name_alias(names, entity,
               take(names->arena, &names->taken, legal_name(names->arena, wanted, is_builtin)));
    return name_of(names, entity);
}

const char *name_record(Names *names, const Record *record) {
    Arena *arena = names->arena;
    Map fields = {0};
    FOR_EACH (field, record->fields)
        name_alias(names, *field, take(arena, &fields, legal_name(arena, (*field)->name, false)));
    bool is_vector = record->name && is_type_name(record->name);
    return name_global(names, record,
                       is_vector ? arena_printf(arena, "cuda_%s", record->name) : record->name);
}

const char *name_local(Names *names, const void *entity, const char *wanted) {
    Arena *arena = names->arena;
    bool hides_builtin = map_get(&names->called, identifier_from(arena, wanted ? wanted : ""));
    const char *name = take(arena, &names->taken, legal_name(arena, wanted, hides_builtin));
    VECTOR_PUSH(arena, &names->scope, name);
    name_alias(names, entity, name);
    return name;
}

void names_leave_scope(Names *names, size_t mark) {
    while (names->scope.count > mark) {
        const char *name = names->scope.items[--names->scope.count];
        const Taken *taken = map_get(&names->taken, name);
        *taken->least = taken->number < *taken->least ? taken->number : *taken->least;
        map_put(names->arena, &names->taken, name, NULL);
    }
}
