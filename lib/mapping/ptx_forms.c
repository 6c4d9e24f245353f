#include "mapping/ptx_forms.h"

#include "support/strings.h"
#include "support/text.h"

#include <stdlib.h>

static const struct {
    const char *name, *kinds[2], *operands, *code;
} rows[] = {
#define PTX(name, first, second, operands, code) {name, {first, second}, operands, code},
#include "ptx.def"
#undef PTX
};

static bool is_one_of(Arena *arena, const char *word, const char *list) {
    return strings_contain(strings_split(arena, list, " "), word);
}

static bool read_type(Arena *arena, const char *word, PtxType *type) {
    if (text_equal(word, "pred"))
        *type = (PtxType){'p', 1};
    else if (is_one_of(arena, word, "f16 f16x2"))
        *type = (PtxType){'h', word[3] ? 32 : 16};
    else if (is_one_of(arena, word, "b8 b16 b32 b64 s8 s16 s32 s64 u8 u16 u32 u64 f32 f64"))
        *type = (PtxType){*word, (unsigned)strtoul(word + 1, NULL, 10)};
    else
        return false;
    return true;
}

// The default rounding, leave to be less exact, cache hints, and scopes, which are all taken as the widest.
static bool changes_nothing(Arena *arena, const char *word) {
    return is_one_of(arena, word,
                     "rn approx full global weak nc ca cg cs lu wb wt L1 L2 cta gl gpu sys sc aligned") ||
           text_starts_with(word, "L1::") ||
           (text_starts_with(word, "L2::") && !text_equal(word, "L2::cache_hint"));
}

static bool has_kind(const char *kinds, PtxType type) {
    return type.kind ? strchr(kinds, type.kind) != NULL : !*kinds;
}

static bool find_row(const char *name, PtxForm *form) {
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        if (text_equal(rows[i].name, name) && has_kind(rows[i].kinds[0], form->types[0]) &&
            has_kind(rows[i].kinds[1], form->types[1])) {
            form->operands = rows[i].operands;
            form->code = rows[i].code;
            return true;
        }
    return false;
}

bool ptx_find_form(Arena *arena, const char *name, PtxForm *form) {
    *form = (PtxForm){.vector_length = 1};
    Strings meaningful = {0};
    Strings words = strings_split(arena, name, ".");
    size_t type_count = 0;
    FOR_EACH (word, words) {
        PtxType type;
        if (read_type(arena, *word, &type)) {
            if (type_count > 1 && type.kind != form->types[1].kind)
                return false;
            form->types[type_count++ ? 1 : 0] = type;
        } else if (is_one_of(arena, *word, "v2 v4"))
            form->vector_length = (unsigned)((*word)[1] - '0');
        else if (is_one_of(arena, *word, "volatile relaxed acquire release acq_rel cv"))
            form->is_ordered = true;
        else if (is_one_of(arena, *word, "shared shared::cta"))
            form->is_shared = true;
        else if (text_equal(*word, "ftz"))
            form->flushes = true;
        else if (!changes_nothing(arena, *word))
            VECTOR_PUSH(arena, &meaningful, *word);
    }
    const char *key = strings_join(arena, meaningful, ".");
    if (form->is_ordered && is_one_of(arena, key, "ld st"))
        key = arena_printf(arena, "%s.ordered", key);
    if (form->is_shared && text_starts_with(key, "cvta"))
        key = arena_printf(arena, "%s.shared", key);
    form->is_ordered &= text_starts_with(key, "atom.") || text_starts_with(key, "red.");
    if (find_row(key, form))
        return true;
    // A conversion to an integer saturates anyway.
    form->saturates = form->types[0].kind == 'f' || form->types[0].kind == 'h';
    return text_ends_with(key, ".sat") && (form->saturates || text_starts_with(key, "cvt.r")) &&
           find_row(arena_strndup(arena, key, strlen(key) - strlen(".sat")), form);
}

static const struct {
    const char *name, *function;
    unsigned counts[3];
    PtxType result;
} products[] = {
    {"m16n8k8.row.col.f32.f16.f16.f32", "multiply<cu2port::tensor::f16, 2, 1>", {4, 2, 1}, {'f', 32}},
    {"m16n8k16.row.col.f32.f16.f16.f32", "multiply<cu2port::tensor::f16, 2, 2>", {4, 4, 2}, {'f', 32}},
    {"m16n8k8.row.col.f16.f16.f16.f16", "multiply_into_halves<1>", {2, 2, 1}, {'u', 32}},
    {"m16n8k16.row.col.f16.f16.f16.f16", "multiply_into_halves<2>", {2, 4, 2}, {'u', 32}},
    {"m16n8k8.row.col.f32.bf16.bf16.f32", "multiply<cu2port::tensor::bf16, 2, 1>", {4, 2, 1}, {'f', 32}},
    {"m16n8k16.row.col.f32.bf16.bf16.f32", "multiply<cu2port::tensor::bf16, 2, 2>", {4, 4, 2}, {'f', 32}},
    {"m16n8k4.row.col.f32.tf32.tf32.f32", "multiply<cu2port::tensor::tf32, 2, 1>", {4, 2, 1}, {'f', 32}},
    {"m16n8k8.row.col.f32.tf32.tf32.f32", "multiply<cu2port::tensor::tf32, 2, 2>", {4, 4, 2}, {'f', 32}},
    {"m8n8k16.row.col.s32.s8.s8.s32", "multiply<cu2port::tensor::s8, 1, 1>", {2, 1, 1}, {'s', 32}},
    {"m16n8k16.row.col.s32.s8.s8.s32", "multiply<cu2port::tensor::s8, 2, 1>", {4, 2, 1}, {'s', 32}},
    {"m16n8k32.row.col.s32.s8.s8.s32", "multiply<cu2port::tensor::s8, 2, 2>", {4, 4, 2}, {'s', 32}},
    {"m8n8k16.row.col.s32.u8.u8.s32", "multiply<cu2port::tensor::u8, 1, 1>", {2, 1, 1}, {'s', 32}},
    {"m16n8k16.row.col.s32.u8.u8.s32", "multiply<cu2port::tensor::u8, 2, 1>", {4, 2, 1}, {'s', 32}},
    {"m16n8k32.row.col.s32.u8.u8.s32", "multiply<cu2port::tensor::u8, 2, 2>", {4, 4, 2}, {'s', 32}},
    {"m8n8k4.row.col.f64.f64.f64.f64", "multiply<cu2port::tensor::f64, 1, 1>", {2, 1, 1}, {'f', 64}},
};

static bool find_matrix_load(Arena *arena, Strings words, PtxTensorForm *form) {
    unsigned count = 0;
    bool is_shared = false;
    FOR_EACH (word, words) {
        count = is_one_of(arena, *word, "x1 x2 x4") ? (unsigned)((*word)[1] - '0') : count;
        is_shared |= is_one_of(arena, *word, "shared shared::cta");
        if (!is_one_of(arena, *word, "ldmatrix sync aligned m8n8 x1 x2 x4 trans shared shared::cta b16"))
            return false;
    }
    const char *function =
        arena_printf(arena, "cu2port::tensor::load<%u, %d>", count, strings_contain(words, "trans"));
    *form = (PtxTensorForm){function, {count}, {'u', 32}, {'u', 32}, is_shared};
    return count;
}

bool ptx_find_tensor_form(Arena *arena, const char *name, PtxTensorForm *form) {
    static const char product[] = "mma.sync.aligned.";
    if (text_starts_with(name, "ldmatrix."))
        return find_matrix_load(arena, strings_split(arena, name, "."), form);
    for (size_t i = 0; i < COUNT_OF(products) && text_starts_with(name, product); i++) {
        if (!text_equal(name + strlen(product), products[i].name))
            continue;
        const unsigned *counts = products[i].counts;
        PtxType result = products[i].result;
        *form = (PtxTensorForm){arena_printf(arena, "cu2port::tensor::%s", products[i].function),
                                {counts[0], counts[1], counts[2]},
                                result,
                                result.bits == 64 ? result : (PtxType){'u', 32},
                                false};
        return true;
    }
    return false;
}
