// Remembers which warps have read and written each word since the block's last barrier.
#include "kernel/analysis/samples/block.h"

// An address may push another out. A race shows at many, and one is enough.
enum { WORDS = 1 << 14, WORD = 4, MOST_BYTES = 32 };

typedef struct Word {
    int64_t address;
    unsigned barriers;
    uint32_t readers, writers; // a bit for each warp
    const Location *read, *written;
} Word;

static Word *word_at(Sampler *sampler, int64_t address) {
    Block *block = sampler->block;
    block->words = block->words ? block->words : ARENA_ARRAY(sampler->arena, Word, WORDS);
    Word *word = &block->words[sample_hash((uint64_t)address, 0) % WORDS];
    if (word->address != address || word->barriers != block->barriers)
        *word = (Word){.address = address, .barriers = block->barriers};
    return word;
}

// Warps that all store to one word are taken to store one value, which each may then read.
static void touch(Hazards *found, Word *word, uint32_t warp, bool reads, const Location *here) {
    bool races =
        reads ? word->writers && !(word->writers & warp) : word->writers == warp && word->readers & ~warp;
    if (races && !found->race.at.path) {
        found->race = (Clash){*here, reads ? *word->written : *word->read};
        found->race_reads = reads;
    }
    word->read = reads && !(word->readers & ~warp) ? here : word->read;
    word->readers |= reads ? warp : 0;
}

// An atomic counts as a read: it races with a plain store, and a plain read beside it is often meant.
void races_note(Sampler *sampler, AccessKind kind, const Expr *place, const Value *address) {
    Hazards *found = &sampler->block->found;
    if (found->race.at.path || !address->is_known || address->is_guessed || block_doubts_lanes(sampler))
        return;
    Location location = block_location(sampler);
    const Location *here = arena_copy(sampler->arena, &location, sizeof location);
    for (uint64_t byte = 0; byte < type_size(place->type) && byte < MOST_BYTES; byte += WORD) {
        for (unsigned i = 0; kind == ACCESS_WRITE && i < sampler->count; i++) {
            if (!lanes_have(sampler, &sampler->active, i))
                continue;
            Word *word = word_at(sampler, (int64_t)((uint64_t)address->at[i] + byte));
            word->writers |= 1U << i / sampler->lanes;
            word->written = here;
        }
        for (unsigned i = 0; i < sampler->count; i++)
            if (lanes_have(sampler, &sampler->active, i))
                touch(found, word_at(sampler, (int64_t)((uint64_t)address->at[i] + byte)),
                      1U << i / sampler->lanes, kind != ACCESS_WRITE, here);
    }
}
