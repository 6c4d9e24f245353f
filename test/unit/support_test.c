#include "support/cache.h"
#include "support/process.h"
#include "support/quote.h"
#include "workspace.h"

#include <errno.h>
#include <fcntl.h>
#include <stdalign.h>
#include <sys/stat.h>

static void arena_memory_is_zeroed_aligned_and_apart(void **state) {
    Workspace *space = *state;
    for (size_t size = 1; size < 300000; size = size * 3 + 1) {
        char *bytes = arena_alloc(space->arena, size);
        assert_int_equal((uintptr_t)bytes % alignof(max_align_t), 0);
        for (size_t i = 0; i < size; i++)
            assert_int_equal(bytes[i], 0);
        memset(bytes, 0xff, size);
    }
}

static void maps_keep_every_key_as_they_grow(void **state) {
    Workspace *space = *state;
    Map map = {0};
    static const char values[1000];
    for (size_t i = 0; i < sizeof values; i++)
        map_put(space->arena, &map, arena_printf(space->arena, "%zu", i), &values[i]);
    map_put_bytes(space->arena, &map, "7\0", 2, &values[0]);
    for (size_t i = 0; i < sizeof values; i++)
        assert_ptr_equal(map_get(&map, arena_printf(space->arena, "%zu", i)), &values[i]);
    assert_null(map_get(&map, ""));
    assert_int_equal(map.count, sizeof values + 1);
}

static void c_strings_are_escaped(void **state) {
    Workspace *space = *state;
    Buffer literal = {0};
    static const char text[] = "a\"b\\\n?\?/\0001\xff";
    buffer_put_c_string(&literal, text, sizeof text - 1);
    assert_string_equal(buffer_finish(&literal, space->arena), "\"a\\\"b\\\\\\n?\\?/\\0001\\377\"");
}

static void repeated_diagnostics_count_once(void **state) {
    Workspace *space = *state;
    for (unsigned i = 0; i < 4; i++)
        diag_error(&space->diags, RULE_PARSE, (Location){"a.cu", 1, 1 + i % 2}, "bad %d", 1);
    diag_warning(&space->diags, RULE_PARSE, (Location){"a.cu", 1, 1}, "bad 1");
    assert_int_equal(space->diags.list.count, 3);
    assert_int_equal(space->diags.error_count, 2);
}

static void paths_are_normalized(void **state) {
    static const char *const rows[][2] = {{"", "."},
                                          {"/", "/"},
                                          {"/../a", "/a"},
                                          {"a/./b//c/", "a/b/c"},
                                          {"a/..", "."},
                                          {"a/../..", ".."},
                                          {"../a/../b", "../b"},
                                          {"/a/b/../../..", "/"},
                                          {"..a/b..", "..a/b.."},
                                          {"../../a", "../../a"}};
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        assert_string_equal(path_normalize(((Workspace *)*state)->arena, rows[i][0]), rows[i][1]);
}

static void paths_relate_by_whole_names(void **state) {
    Arena *arena = ((Workspace *)*state)->arena;
    assert_false(path_is_inside("/ab/c", "/a"));
    assert_true(path_is_inside("/a", "/"));
    assert_string_equal(path_relative(arena, "/ab/c", "/a/d"), "../../ab/c");
    assert_string_equal(path_relative(arena, "/a", "/a"), ".");
    assert_string_equal(path_relative(arena, "/a", "/"), "a");
    assert_string_equal(path_common_folder(arena, "/a/bc", "/a/b"), "/a");
    assert_string_equal(path_extension("a.d/.profile"), "");
    assert_string_equal(path_with_extension(arena, "a.d/b.tar.gz", ".xz"), "a.d/b.tar.xz");
}

static void a_shell_reads_quoted_words_back(void **state) {
    Workspace *space = *state;
    static const char *const words[] = {"plain", "", "a b", "it's", "\"$x\" `y` \\", "*;#~\n"};
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        const char *quoted = quote_for_shell(space->arena, words[i]);
        Strings arguments = {0};
        STRINGS_ADD(space->arena, &arguments, "sh", "-c",
                    arena_printf(space->arena, "printf %%s %s", quoted));
        ProcessResult result;
        assert_true(process_capture(space->arena, arguments, &result));
        assert_string_equal(result.output.bytes, words[i]);
        assert_strings(space, quote_split_words(space->arena, quoted), words[i]);
    }
    assert_string_equal(quote_for_rule(space->arena, "a b#$c:d"), "a\\ b\\#$$c\\:d");
}

static void children_report_their_status_and_streams(void **state) {
    Workspace *space = *state;
    Strings arguments = {0};
    STRINGS_ADD(space->arena, &arguments, "sh", "-c", "echo out; echo error >&2; exit 3");
    ProcessResult result;
    assert_true(process_capture(space->arena, arguments, &result));
    assert_int_equal(result.status, 3);
    assert_string_equal(result.output.bytes, "out\n");
    assert_string_equal(result.errors.bytes, "error\n");
    arguments.items[0] = "./absent";
    assert_false(process_capture(space->arena, arguments, &result));
    assert_int_equal(errno, ENOENT);
}

static void rewriting_keeps_the_mode_and_an_unchanged_file(void **state) {
    Workspace *space = *state;
    struct stat before;
    struct stat after;
    assert_true(file_write("a/b/c", "one", 3, 0751));
    stat("a/b/c", &before);
    workspace_write("a/b/c", "one");
    stat("a/b/c", &after);
    assert_int_equal(before.st_ino, after.st_ino);
    workspace_write("a/b/c", "two");
    assert_string_equal(workspace_read(space, "a/b/c"), "two");
    assert_int_equal(file_mode("a/b/c"), 0751);
    Strings names;
    assert_true(file_list_folder(space->arena, "a/b", &names));
    assert_strings(space, names, "c");
}

static void writing_replaces_a_link_and_spares_its_target(void **state) {
    workspace_write("target", "old");
    assert_int_equal(symlink("target", "link"), 0);
    workspace_write("link", "new");
    assert_string_equal(workspace_read(*state, "target"), "old");
}

static void a_named_output_may_be_a_pipe(void **state) {
    assert_int_equal(mkfifo("pipe", 0600), 0);
    int reader = open("pipe", O_RDONLY | O_NONBLOCK);
    assert_true(file_write_output("pipe", "text", 4));
    FileText text;
    assert_true(file_read_descriptor(((Workspace *)*state)->arena, reader, &text));
    assert_string_equal(text.bytes, "text");
    assert_false(file_exists("pipe"));
    close(reader);
}

static void stale_and_corrupt_cache_entries_are_missed(void **state) {
    Workspace *space = *state;
    const char *folder = cache_folder(space->arena, "kind");
    assert_int_equal(file_mode(folder), 0700);
    const char *entry = path_join(space->arena, folder, "entry");
    Strings files = {0};
    STRINGS_ADD(space->arena, &files, "header");
    workspace_write("header", "1");
    assert_true(cache_store(entry, files, "a\0b", 3));
    FileText bytes;
    Strings listed;
    assert_true(cache_load(space->arena, entry, NULL, &listed, &bytes));
    assert_int_equal(bytes.length, 3);
    assert_memory_equal(bytes.bytes, "a\0b", 3);
    assert_strings(space, listed, "header");

    FileText whole;
    assert_true(file_read(space->arena, entry, &whole));
    for (size_t i = 0; i < whole.length; i++) {
        char *damaged = arena_copy(space->arena, whole.bytes, whole.length);
        damaged[i] ^= 1;
        assert_true(file_write("damaged", damaged, whole.length, 0));
        assert_false(cache_load(space->arena, "damaged", NULL, &listed, &bytes));
        assert_true(file_write("short", whole.bytes, i, 0));
        assert_false(cache_load(space->arena, "short", NULL, &listed, &bytes));
    }
    workspace_write("header", "2");
    assert_false(cache_load(space->arena, entry, NULL, &listed, &bytes));
}

static void a_cache_that_others_can_write_is_not_used(void **state) {
    Workspace *space = *state;
    assert_non_null(cache_folder(space->arena, "kind"));
    assert_int_equal(chmod(".cache", 0777), 0);
    assert_null(cache_folder(space->arena, "kind"));
}

static void trimming_drops_what_was_used_longest_ago(void **state) {
    Workspace *space = *state;
    static const char *const paths[] = {"c/new", "c/old", "c/recent"};
    static const time_t times[] = {3000, 1000, 2000};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        workspace_write(paths[i], "1234");
        utimensat(AT_FDCWD, paths[i], (struct timespec[]){{times[i], 0}, {times[i], 0}}, 0);
    }
    cache_trim("c", 9);
    Strings names;
    file_list_folder(space->arena, "c", &names);
    assert_strings(space, names, "new|recent");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORKSPACE_TEST(arena_memory_is_zeroed_aligned_and_apart),
        WORKSPACE_TEST(maps_keep_every_key_as_they_grow),
        WORKSPACE_TEST(c_strings_are_escaped),
        WORKSPACE_TEST(repeated_diagnostics_count_once),
        WORKSPACE_TEST(paths_are_normalized),
        WORKSPACE_TEST(paths_relate_by_whole_names),
        WORKSPACE_TEST(a_shell_reads_quoted_words_back),
        WORKSPACE_TEST(children_report_their_status_and_streams),
        WORKSPACE_TEST(rewriting_keeps_the_mode_and_an_unchanged_file),
        WORKSPACE_TEST(writing_replaces_a_link_and_spares_its_target),
        WORKSPACE_TEST(a_named_output_may_be_a_pipe),
        WORKSPACE_TEST(stale_and_corrupt_cache_entries_are_missed),
        WORKSPACE_TEST(a_cache_that_others_can_write_is_not_used),
        WORKSPACE_TEST(trimming_drops_what_was_used_longest_ago),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
