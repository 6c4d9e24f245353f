#include "project/jobs/jobs.h"
#include "project/libraries.h"
#include "project/output/depfile.h"
#include "support/quote.h"
#include "support/text.h"
#include "workspace.h"

#include <signal.h>

static const Installation installation = {
    .program = "/proc/self/exe", .clang = "clang", .headers = CU2PORT_SOURCE "/runtime-headers"};

static Project *try_load(Workspace *space, const char *paths, const char *database) {
    ProjectOptions options = {.installation = &installation,
                              .paths = quote_split_words(space->arena, paths),
                              .flags = ARENA_NEW(space->arena, NvccCommand),
                              .database = database,
                              .jobs = 3};
    return project_load(space->arena, &options, &space->diags);
}

static Project *load(Workspace *space, const char *paths, const char *database) {
    Project *project = try_load(space, paths, database);
    if (!project)
        abort();
    return project;
}

static Strings names_of(Workspace *space, ProjectFiles files) {
    Strings names = {0};
    FOR_EACH (file, files)
        VECTOR_PUSH(space->arena, &names, (*file)->relative);
    return names;
}

static Strings flags_of(Project *project, const char *path) {
    return nvcc_parser_flags(project->arena, project_file(project, path)->flags);
}

static void units_are_told_from_what_is_only_included(void **state) {
    Workspace *space = *state;
    workspace_write("p/main.cu", "#include \"part.cu\"\nint main() {}");
    workspace_write("p/part.cu", "__global__ void k() {}");
    workspace_write("p/launch.cpp", "void f() { k<<<1, 1>>>(); }");
    workspace_write("p/plain.cpp", "// k<<<1, 1>>>()\n");
    workspace_write("p/.git/x.cu", "");
    assert_int_equal(symlink(".", "p/loop"), 0);
    Project *project = load(space, "p", NULL);
    assert_strings(space, names_of(space, project->files), "launch.cpp|loop|main.cu|part.cu|plain.cpp");
    assert_strings(space, names_of(space, project_units(project)), "launch.cpp|main.cu");
}

static void flags_are_guessed_from_makefiles_and_header_names(void **state) {
    Workspace *space = *state;
    workspace_write("p/Makefile", "FLAGS = -DN=4 -DV=$(V) # -DNO\nifdef X\nFLAGS += -DX -Iextra\nendif\n");
    workspace_write("p/src/a.cu", "#include <lib/b.h>\n");
    workspace_write("p/include/lib/b.h", "");
    assert_strings(space, flags_of(load(space, "p", NULL), "p/src/a.cu"), "-DN=4|-I|p/extra|-I|p/include");
}

static void a_database_gives_each_file_its_flags(void **state) {
    Workspace *space = *state;
    workspace_write("p/a.cu", "");
    workspace_write("p/b.cpp", "");
    workspace_write("p/unlisted.cu", "");
    workspace_write(
        "b/compile_commands.json",
        "\xef\xbb\xbf[{\"directory\": \"../p\", \"file\": \"a.cu\",\r\n"
        "  \"command\": \"nvcc -DS=\\\"a b\\\" --unheard-of -c a.cu\"},\n"
        " {\"directory\": \"../p\", \"file\": \"b.cpp\", \"arguments\": [\"cc\", \"-x\", \"cu\"]}]");
    Project *project = load(space, "p", "b");
    assert_strings(space, flags_of(project, "p/a.cu"), "-DS=a b");
    assert_strings(space, names_of(space, project_units(project)), "a.cu|b.cpp");
    assert_int_equal(space->diags.list.count, 0);
}

static void bad_databases_are_refused(void **state) {
    static const char *const rows[][2] = {{"[\n{", "is a JSON array"},
                                          {"[{\"file\": \"a.cu\"}]", "entry 1 needs"},
                                          {"[]", "lists none of these files"}};
    workspace_write("a.cu", "");
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        workspace_write("db.json", rows[i][0]);
        assert_null(try_load(*state, "a.cu", "db.json"));
        assert_reported(*state, RULE_ENVIRONMENT, rows[i][1]);
    }
}

static void depfiles_follow_includes_through_cycles(void **state) {
    Workspace *space = *state;
    workspace_write("a.cu", "#include \"b c.h\"\n#include <stdio.h>\n");
    workspace_write("b c.h", "  #  include \"d$.h\"\n");
    workspace_write("d$.h", "#include \"b c.h\"\n");
    Project *project = load(space, "a.cu", NULL);
    Buffer rule = {0};
    depfile_append(project, NULL, project->files.items[0], "a.o", true, &rule);
    assert_string_equal(buffer_finish(&rule, space->arena),
                        "a.o: \\\n  a.cu \\\n  b\\ c.h \\\n  d$$.h\nb\\ c.h:\nd$$.h:\n");
}

static void libraries_are_found_by_flag_and_by_header(void **state) {
    Workspace *space = *state;
    workspace_write("a.cu", "#include <cufft.h>\n");
    Strings words = quote_split_words(space->arena, "-lm /opt/cuda/libcublas_static.a -lcudart");
    Libraries libraries = libraries_needed(space->arena, load(space, "a.cu", NULL), words);
    assert_strings(space, libraries_hip_flags(space->arena, libraries), "-lhipblas|-lhipfft");
    assert_null(libraries_find(space->arena, "-lcudafy"));
}

// Each run of a job leaves a mark. The job of crash.cu dies.
static void work(void *context, Arena *arena, const ProjectFile *file, Buffer *result, Diagnostics *diags) {
    (void)context, (void)diags;
    if (text_equal(file->relative, "crash.cu"))
        (void)raise(SIGKILL);
    file_write(arena_printf(arena, "ran/%s", file->relative), "", 0, 0);
    message_put_text(result, file->relative);
}

static void collect(void *context, ProjectFile *file, Message *result, Diagnostics *diags) {
    (void)file;
    STRINGS_ADD(diags->arena, (Strings *)context, arena_strdup(diags->arena, message_text(result)));
}

static void assert_jobs(Workspace *space, const char *collected, const char *ran) {
    Project *project = load(space, "p", NULL);
    Strings names = {0};
    Jobs jobs = {.files = project_units(project),
                 .context = &names,
                 .work = work,
                 .collect = collect,
                 .cache_key = ""};
    jobs_run(project, &jobs, &space->diags);
    assert_strings(space, names, collected);
    file_list_folder(space->arena, "ran", &names);
    assert_strings(space, names, ran);
    file_remove_tree("ran");
}

static void a_crash_fails_one_file(void **state) {
    static const char *const paths[] = {"p/a.cu", "p/crash.cu", "p/d.cu", "p/e.cu", "p/f.cu"};
    for (size_t i = 0; i < COUNT_OF(paths); i++)
        workspace_write(paths[i], "");
    assert_jobs(*state, "a.cu|d.cu|e.cu|f.cu", "a.cu|d.cu|e.cu|f.cu");
    assert_reported(*state, RULE_INTERNAL, "ended early");
}

static void only_the_dependents_of_a_change_are_done_again(void **state) {
    workspace_write("p/a.cu", "#include \"a.h\"\n");
    workspace_write("p/a.h", "1");
    workspace_write("p/b.cu", "");
    assert_jobs(*state, "a.cu|b.cu", "a.cu|b.cu");
    assert_jobs(*state, "a.cu|b.cu", "");
    workspace_write("p/a.h", "2");
    assert_jobs(*state, "a.cu|b.cu", "a.cu");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORKSPACE_TEST(units_are_told_from_what_is_only_included),
        WORKSPACE_TEST(flags_are_guessed_from_makefiles_and_header_names),
        WORKSPACE_TEST(a_database_gives_each_file_its_flags),
        WORKSPACE_TEST(bad_databases_are_refused),
        WORKSPACE_TEST(depfiles_follow_includes_through_cycles),
        WORKSPACE_TEST(libraries_are_found_by_flag_and_by_header),
        WORKSPACE_TEST(a_crash_fails_one_file),
        WORKSPACE_TEST(only_the_dependents_of_a_change_are_done_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
