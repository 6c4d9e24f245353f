// Seeded random edits, against a model that knows only what becomes of each byte.
#include "rewrite/diff.h"
#include "rewrite/edits.h"
#include "support/process.h"
#include "workspace.h"

enum { ROUNDS = 500, PATCH_ROUNDS = 40, TEXT_LIMIT = 120, UNITS = 3 };

typedef struct {
    Workspace *space;
    unsigned seed;
    const char *before, *after;
    VECTOR(Edit) edits;
} Sample;

static size_t below(Sample *sample, size_t limit) {
    return (size_t)rand_r(&sample->seed) % limit;
}

static const char *random_text(Sample *sample, size_t length) {
    char *text = arena_alloc(sample->space->arena, length + 1);
    for (size_t i = 0; i < length; i++)
        text[i] = "ab\n\n\r\\-+\xe9"[below(sample, 9)];
    return text;
}

// The edits are apart, and in random order.
static Sample make_sample(Workspace *space, unsigned seed) {
    Sample sample = {.space = space, .seed = seed};
    size_t length = below(&sample, TEXT_LIMIT);
    sample.before = random_text(&sample, length);
    Buffer after = {0};
    for (size_t at = 0; at <= length; at++) {
        if (below(&sample, 8) == 0) {
            Edit edit = {at, below(&sample, 4) % (length - at + 1), NULL, NULL};
            edit.text = random_text(&sample, below(&sample, 4) + !edit.length);
            VECTOR_PUSH(space->arena, &sample.edits, edit);
            Edit *other = &sample.edits.items[below(&sample, sample.edits.count)];
            sample.edits.items[sample.edits.count - 1] = *other;
            *other = edit;
            buffer_puts(&after, edit.text);
            at += edit.length;
        }
        buffer_append(&after, sample.before + at, at < length);
    }
    sample.after = buffer_finish(&after, space->arena);
    return sample;
}

static void assert_gives(const Sample *sample, EditSet *set) {
    Buffer out = {0};
    assert_true(edits_apply(set, "f", sample->before, strlen(sample->before), &out, &sample->space->diags));
    assert_string_equal(buffer_finish(&out, sample->space->arena), sample->after);
}

static void units_that_share_the_edits_merge_to_the_same_text(void **state) {
    Workspace *space = *state;
    for (unsigned seed = 0; seed < ROUNDS; seed++) {
        Sample sample = make_sample(space, seed);
        EditSet units[UNITS];
        for (size_t i = 0; i < UNITS; i++)
            units[i] = (EditSet){.arena = space->arena, .unit = "unit"};
        FOR_EACH (edit, sample.edits) {
            size_t owners = 1 + below(&sample, (1 << UNITS) - 1);
            for (size_t i = 0; i < UNITS; i++)
                if (owners >> i & 1)
                    edits_replace(&units[i], "f", edit->offset, edit->length, edit->text);
        }
        EditSet merged = {.arena = space->arena};
        for (size_t i = 0; i < UNITS; i++) {
            Buffer bytes = {0};
            edits_serialize(&units[i], &bytes);
            const char *at = bytes.bytes;
            EditSet received = {.arena = space->arena, .unit = "unit"};
            assert_true(edits_deserialize(&received, &at, at + bytes.length));
            assert_true(edits_merge(&merged, &received, &space->diags));
            buffer_free(&bytes);
        }
        assert_gives(&sample, &merged);
    }
}

static void an_overlap_from_another_unit_is_a_conflict(void **state) {
    Workspace *space = *state;
    for (unsigned seed = 0; seed < ROUNDS; seed++) {
        Sample sample = make_sample(space, seed);
        EditSet first = {.arena = space->arena, .unit = "first"};
        EditSet second = {.arena = space->arena, .unit = "second"};
        FOR_EACH (edit, sample.edits) {
            edits_replace(&first, "f", edit->offset, edit->length, edit->text);
            if (edit->length && !second.files.count)
                edits_replace(&second, "f", edit->offset + below(&sample, edit->length), 1, "other");
        }
        assert_int_equal(edits_merge(&first, &second, &space->diags), !second.files.count);
    }
    assert_reported(space, RULE_EDIT_CONFLICT, "second");
}

static void git_applies_each_diff(void **state) {
    Workspace *space = *state;
    Sample samples[PATCH_ROUNDS];
    Buffer patch = {0};
    for (unsigned seed = 0; seed < PATCH_ROUNDS; seed++) {
        const Sample *sample = samples + seed;
        samples[seed] = make_sample(space, seed);
        const char *path = arena_printf(space->arena, "file \"%u", seed);
        workspace_write(path, sample->before);
        diff_unified(path, (DiffText){.bytes = sample->before, .length = strlen(sample->before)},
                     (DiffText){.bytes = sample->after, .length = strlen(sample->after)}, &patch);
    }
    workspace_write("patch", buffer_finish(&patch, space->arena));
    Strings arguments = {0};
    STRINGS_ADD(space->arena, &arguments, "git", "apply", "--whitespace=nowarn", "patch");
    int status = -1;
    assert_true(process_run(space->arena, arguments, &status));
    assert_int_equal(status, 0);
    for (unsigned seed = 0; seed < PATCH_ROUNDS; seed++)
        assert_string_equal(workspace_read(space, arena_printf(space->arena, "file \"%u", seed)),
                            samples[seed].after);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORKSPACE_TEST(units_that_share_the_edits_merge_to_the_same_text),
        WORKSPACE_TEST(an_overlap_from_another_unit_is_a_conflict),
        WORKSPACE_TEST(git_applies_each_diff),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
