#include "mapping/nvcc_flags.h"
#include "support/quote.h"
#include "workspace.h"

static bool try_parse(Workspace *space, const char *line, NvccCommand *command) {
    *command = (NvccCommand){0};
    return nvcc_parse(space->arena, quote_split_words(space->arena, line), ".", command, &space->diags);
}

static NvccCommand parse(Workspace *space, const char *line) {
    NvccCommand command;
    assert_true(try_parse(space, line, &command));
    return command;
}

static void assert_parser_sees(Workspace *space, const char *line, const char *expected) {
    NvccCommand command = parse(space, line);
    assert_strings(space, nvcc_parser_flags(space->arena, &command), expected);
}

static void each_name_finds_its_own_row(void **state) {
    (void)state;
    const char *value;
    for (const NvccFlag *flag = nvcc_flags(); flag->short_name; flag++) {
        if (*flag->short_name)
            assert_ptr_equal(nvcc_flag_find(flag->short_name, &value), flag);
        if (*flag->long_name)
            assert_ptr_equal(nvcc_flag_find(flag->long_name, &value), flag);
    }
}

static void values_are_joined_apart_or_after_an_equals_sign(void **state) {
    assert_parser_sees(*state, "-Ia -I b --include-path=c -I=d -isystem e -DX -D Y=2 -U Z -std c++14",
                       "-std=c++14|-I|a|-I|b|-I|c|-I|d|-DX|-DY=2|-UZ|-I|e");
}

static void commas_part_macros_but_not_their_values(void **state) {
    assert_parser_sees(*state, "-DA=1,B=2 -Ia,b", "-DA=1|-DB=2|-I|a|-I|b");
    assert_parser_sees(*state, "'-DF(a,b)=a' -DL=1,2 '-DE=a\\,b' '-DS=\"a,b\"'",
                       "-DF(a,b)=a|-DL=1,2|-DE=a,b|-DS=\"a,b\"");
}

static void host_options_are_unpacked(void **state) {
    Workspace *space = *state;
    const char *line = "-Xcompiler -Wall,-fopenmp -Xcompiler '-fPIC -DHOST -Wl,-rpath,/x' -O3 -g -O 2";
    NvccCommand command = parse(space, line);
    assert_strings(space, command.host, "-Wall|-fopenmp|-fPIC|-O3|-g|-O2");
    assert_strings(space, command.inputs, "-Wl,-rpath,/x");
    assert_parser_sees(space, line, "-D_OPENMP=201511|-DHOST");
}

static void linker_words_keep_their_order(void **state) {
    NvccCommand command = parse(*state, "a.o -L/x -lm,z b.a -Xlinker --as-needed -lineinfo -link -lib c.cu");
    assert_strings((Workspace *)*state, command.inputs, "a.o|-L/x|-lm|-lz|b.a|-Wl,--as-needed|c.cu");
}

static void the_highest_architecture_sets_the_macro(void **state) {
    assert_int_equal(parse(*state, "-gencode arch=compute_86,code=sm_86 -arch=sm_60").cuda_arch, 860);
    assert_int_equal(parse(*state, "--generate-code=arch=compute_90a,code=[sm_90a]").cuda_arch, 900);
    assert_int_equal(parse(*state, "-arch native").cuda_arch, 0);
    assert_strings((Workspace *)*state, parse(*state, "--offload-arch=gfx90a").amd_architectures, "gfx90a");
}

static void flags_that_change_meaning_reach_the_parser(void **state) {
    assert_parser_sees(*state, "-rdc=true --fmad=false --default-stream per-thread",
                       "-fgpu-rdc|-D__CUDACC_RDC__|-DCUDA_API_PER_THREAD_DEFAULT_STREAM=1|-ffp-contract=off");
    assert_parser_sees(*state, "--ftemplate-depth 2000", "-ftemplate-depth=2000");
    assert_parser_sees(*state, "-std=c++03 -isystem /usr/include/x", "-std=gnu++11|-isystem|/usr/include/x");
    assert_parser_sees(*state, "-rdc false -Xptxas -v -t0 -maxrregcount 32 -Werror all-warnings", "");
}

static void options_files_nest_but_do_not_loop(void **state) {
    Workspace *space = *state;
    workspace_write("outer", "-DA\r\n@inner\r\n");
    workspace_write("inner", "\xef\xbb\xbf-I\"a b\"");
    assert_parser_sees(space, "--options-file outer", "-DA|-I|a b");
    workspace_write("loop", "@loop @loop @loop @loop @loop @loop @loop @loop @loop @loop @loop @loop");
    NvccCommand command;
    assert_false(try_parse(space, "@loop", &command));
    assert_reported(space, RULE_USAGE, "in a loop");
}

static void wrong_flags_are_named(void **state) {
    static const char *const rows[][2] = {{"--frobnicate", "unknown compiler flag '--frobnicate'"},
                                          {"a.cu -o", "'-o' needs a value"},
                                          {"-x fortran", "'fortran' is not a value that -x takes"},
                                          {"-std=17", "'17' is not a value that -std takes"},
                                          {"-rdc=yes", "'yes' is not a value that -rdc takes"},
                                          {"--default-stream=own", "'own' is not a value"},
                                          {"-ltoir", "NVIDIA's own code"}};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        NvccCommand command;
        assert_false(try_parse(*state, rows[i][0], &command));
        assert_reported(*state, RULE_USAGE, rows[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORKSPACE_TEST(each_name_finds_its_own_row),
        WORKSPACE_TEST(values_are_joined_apart_or_after_an_equals_sign),
        WORKSPACE_TEST(commas_part_macros_but_not_their_values),
        WORKSPACE_TEST(host_options_are_unpacked),
        WORKSPACE_TEST(linker_words_keep_their_order),
        WORKSPACE_TEST(the_highest_architecture_sets_the_macro),
        WORKSPACE_TEST(flags_that_change_meaning_reach_the_parser),
        WORKSPACE_TEST(options_files_nest_but_do_not_loop),
        WORKSPACE_TEST(wrong_flags_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
