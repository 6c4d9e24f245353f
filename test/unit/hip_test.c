// The HIP emitter on small texts: what must change, and what must not.
#include "hip/translate.h"
#include "mapping/names.h"
#include "workspace.h"

typedef struct {
    const char *before, *after;
} Case;

static HipFile file_of(const char *path, const char *text) {
    return (HipFile){.path = path, .text = text, .length = strlen(text), .helper_root = ""};
}

// Translates the first file, with the others in sight.
static const char *translate(Workspace *space, HipOptions options, const HipFile *files, size_t count) {
    HipProject *project = hip_project_new(&options);
    for (size_t i = 0; i < count; i++)
        hip_project_survey(project, &files[i]);
    EditSet edits = {.arena = space->arena, .unit = files->path};
    hip_translate(project, files, &edits, &(HipOutcome){0}, &space->diags);
    hip_project_free(project);
    Buffer out = {0};
    assert_true(edits_apply(&edits, files->path, files->text, files->length, &out, &space->diags));
    return buffer_finish(&out, space->arena);
}

static const char *translate_header(Workspace *space, const char *text) {
    HipFile file = file_of("a.h", text);
    return translate(space, (HipOptions){0}, &file, 1);
}

static void assert_cases(Workspace *space, const Case *cases, size_t count) {
    for (const Case *one = cases; one < cases + count; one++) {
        const char *after = translate_header(space, one->before);
        assert_string_equal(after, one->after ? one->after : one->before);
        assert_string_equal(translate_header(space, after), after);
    }
}

static void names_change_wherever_they_are_cudas(void **state) {
    static const Case cases[] = {
        {"cudaError_t e = ::cudaFree (p);", "hipError_t e = ::hipFree (p);"},
        {"#if 0\ncudaFree(p);\n#endif\n", "#if 0\nhipFree(p);\n#endif\n"},
        {"#define FREE(p) \\\r\n  cudaFree(p)\r\n", "#define FREE(p) \\\r\n  hipFree(p)\r\n"},
        {"cuda\\\nFree(p);", "hipFree(p);"},
        {"#include \"cuComplex.h\"\n", "#include \"hip/hip_complex.h\"\n"},
        {"void f() { cudaThreadSynchronize(); }", "void f() { hipDeviceSynchronize(); }"},
        {"void f() { cuMemAlloc_v2(&p, 1); }", "void f() { hipMalloc(&p, 1); }"},
        {"void f() { k<< <1, 2>> >(); }", "void f() { k<<<1, 2>>>(); }"},
        {"#ifdef __CUDA_ARCH__\n#endif\n", "#ifdef __HIP_DEVICE_COMPILE__\n#endif\n"},
        {"void CUDART_CB done(void *);", "void done(void *);"},
        {"__global__ void __maxnreg__(32) k();", "__global__ void k();"},
        {"#if 0\nint cuCadd(int);\n#endif\nint x = cuCadd(a, b);",
         "#if 0\nint hipCadd(int);\n#endif\nint x = hipCadd(a, b);"},
        {"cub::WarpReduce<int> r;", "hipcub::WarpReduce<int, 32> r;"},
        {"namespace cb = ::cub; A<cb::WarpScan<B<int>>> s;",
         "namespace cb = ::hipcub; A<cb::WarpScan<B<int>, 32>> s;"},
        {"using cub::WarpLoad; WarpLoad<int, 2> a; WarpLoad<int, 2, S> b; WarpLoad<int, 2, S, 8> c;",
         "using hipcub::WarpLoad; WarpLoad<int, 2, hipcub::WARP_LOAD_DIRECT, 32> a; WarpLoad<int, 2, S, 32> "
         "b; "
         "WarpLoad<int, 2, S, 8> c;"},
    };
    assert_cases(*state, cases, COUNT_OF(cases));
}

static void the_programs_own_text_stays(void **state) {
    static const Case cases[] = {
        {"// cudaFree\nconst char *s = \"cudaFree\", *r = R\"(\" cudaFree)\";", NULL},
        {"int cudaFreeCount, my_cudaFree;", NULL},
        {"struct S { int cudaFree; }; int f(S s) { return s.cudaFree; }", NULL},
        {"namespace own { int cudaFree(int); } int x = own::cudaFree(1);", NULL},
        {"int f(int warpSize) { return warpSize; }", NULL},
        {"#define TWICE(cudaFree) (cudaFree + cudaFree)\n", NULL},
        {"#ifdef USE_HIP\n#define cudaFree hipFree\n#endif\n", NULL},
        {"struct float4 {}; float4 operator+(float4 a, float4 b);", NULL},
        {"#error cudaFree is missing\n", NULL},
        {"int __popc(Lanes x); int other_back_end(Lanes x) { return __popc(x); }", NULL},
        {"void f() { asm volatile(\"pause\"); }", NULL},
        {"void neon(float x) { asm(\"add.f32 %0, %0, %0;\" : \"+f\"(x)); }", NULL},
        {"__device__ void amd(float x) { asm(\"v_mov_b32 %0, 0\" : \"=v\"(x)); }", NULL},
    };
    assert_cases(*state, cases, COUNT_OF(cases));
    assert_int_equal(((Workspace *)*state)->diags.list.count, 0);
}

static void calls_and_initializers_keep_their_meaning(void **state) {
    static const Case cases[] = {
        {"void f() { cudaStreamWaitEvent(s, e); }", "void f() { hipStreamWaitEvent(s, e, 0); }"},
        {"void f() { cudaEventCreate(&e, 2); }", "void f() { hipEventCreateWithFlags(&e, 2); }"},
        {"void f() { cudaFuncSetCacheConfig(k<1, 2>, c); }",
         "void f() { hipFuncSetCacheConfig((const void *)k<1, 2>, c); }"},
        {"dim3 d; void f(uint3 u, int n) { n = 1; int u = 2; d = u; }", NULL},
        {"__device__ float4 v = {1};", "__device__ float4 v = {1, 0, 0, 0};"},
        {"__device__ int2 v[] = {1, 2, 3};", "__device__ int2 v[] = {int2{1, 2}, int2{3, 0}};"},
        {"template <class T> __device__ T one() { __shared__ T kept; return T{1}; }", NULL},
        {"void f() { int hipFree = 0; cudaFree(p); }", "void f() { int hipFree = 0; ::hipFree(p); }"},
    };
    assert_cases(*state, cases, COUNT_OF(cases));
}

static void a_header_is_translated_with_the_others_in_sight(void **state) {
    HipFile files[] = {file_of("a.h", "#include \"b.h\"\nvoid f() { cublasCreate(1); CALL(Free)(p); }\n"),
                       file_of("b.h", "void cublasCreate(int);\n#define CALL(name) cuda##name\n")};
    assert_string_equal(
        translate(*state, (HipOptions){0}, files, COUNT_OF(files)),
        arena_printf(((Workspace *)*state)->arena, "#define cudaFree hipFree\n%s", files->text));
}

static void what_has_no_counterpart_is_reported_and_left(void **state) {
    Workspace *space = *state;
    const char *text = "__global__ void k() { k<<<1, 1>>>(); asm(\"wgmma.fence.sync.aligned;\"); }\n"
                       "void f() { cudaOccupancyMaxActiveClusters(&n, k, &c); }\n";
    assert_string_equal(translate_header(space, text), text);
    assert_reported(space, RULE_UNSUPPORTED_LAUNCH, "cannot launch");
    assert_reported(space, RULE_INLINE_PTX, "wgmma");
    assert_reported(space, RULE_UNSUPPORTED_API, "cudaOccupancyMaxActiveClusters");
    assert_int_equal(space->diags.error_count, 3);
}

static void the_architecture_decides_which_branch_is_dropped(void **state) {
    Workspace *space = *state;
    HipFile file = file_of("a.h", "#if __CUDA_ARCH__ >= 900\nint x;\n#endif\n");
    assert_non_null(
        strstr(translate(space, (HipOptions){.cuda_arch = 900}, &file, 1), "#define CU2PORT_ARCH 900"));
    assert_int_equal(space->diags.list.count, 0);
    translate(space, (HipOptions){0}, &file, 1);
    assert_reported(space, RULE_ARCHITECTURE_BRANCH, "leaves this one out");
}

static void the_toolkit_version_decides_what_is_refused(void **state) {
    Workspace *space = *state;
    HipFile file = file_of("a.h", "#if CUDART_VERSION >= 11080\ncudaClusterSchedulingPolicy c;\n#endif\n");
    assert_non_null(strstr(translate(space, (HipOptions){.cuda_version = 11070}, &file, 1),
                           "#define CU2PORT_CUDA_VERSION 11070"));
    assert_int_equal(space->diags.list.count, 0);
    translate(space, (HipOptions){0}, &file, 1);
    assert_reported(space, RULE_UNSUPPORTED_API, "cudaClusterSchedulingPolicy");
}

static void a_feature_macro_follows_the_architecture(void **state) {
    Workspace *space = *state;
    HipFile files[] = {
        file_of("a.cu", "#include \"b.h\"\n#ifdef HAS_MMA\n#include <cuda_fp4.h>\n#endif\n"),
        file_of("b.h", "#define VOLTA 700\n#if __CUDA_ARCH__ >= VOLTA\n#define HAS_MMA\n#endif\n")};
    translate(space, (HipOptions){.cuda_arch = 610}, files, COUNT_OF(files));
    assert_int_equal(space->diags.list.count, 0);
    translate(space, (HipOptions){0}, files, COUNT_OF(files));
    assert_reported(space, RULE_UNSUPPORTED_API, "cuda_fp4.h");
}

static void shifts_that_may_reach_the_width_are_clamped(void **state) {
    static const char *const clamped[][2] = {{"x >> (32 - n)", "x >> cu2port_clamped(32 - n)"},
                                             {"(1u << n + 1) - 1", "(1u << cu2port_clamped(n + 1)) - 1"},
                                             {"x <<= __clz(x)", "x <<= cu2port_clamped(__clz(x))"},
                                             {"x >> (32 - BITS)", NULL},
                                             {"x >> (32 - n & 31)", NULL},
                                             {"(x << n) + sizeof(A<B<int>>(32 - n))", NULL}};
    Workspace *space = *state;
    for (size_t i = 0; i < COUNT_OF(clamped); i++) {
        const char *after = translate_header(
            space,
            arena_printf(space->arena, "__device__ int f(int x, int n) { return %s; }", clamped[i][0]));
        assert_non_null(strstr(after, clamped[i][clamped[i][1] != NULL]));
    }
}

static void loops_that_end_by_themselves_stay(void **state) {
    static const Case cases[] = {
        {"__device__ void f(int *p, int a, int b) { do { a = b; b = atomicCAS(p, a, a + 1); } while (a != "
         "b); }",
         NULL},
        {"__device__ void f(int *p, int a, int b) { while ((b = atomicCAS(p, a = b, b + 1)) != a); }", NULL},
        {"__device__ void f(volatile int *p, int i) { while (p[++i]); while (p[i] != i) i = p[i]; }", NULL},
        {"void host(volatile int *flag) { while (!*flag); }", NULL},
    };
    assert_cases(*state, cases, COUNT_OF(cases));
}

static void native_warps_warn_of_wide_masks(void **state) {
    HipFile file = file_of("a.h", "__device__ unsigned f() { return __activemask(); }\n");
    assert_non_null(strstr(translate(*state, (HipOptions){.native_warps = true}, &file, 1), "native_warp.h"));
    assert_reported(*state, RULE_NATIVE_WARP, "64 bits");
}

static void every_row_is_found_and_each_refusal_has_advice(void **state) {
    (void)state;
    for (NameLibrary library = 0; library < LIBRARY_COUNT; library++) {
        const NameTable *table = name_table(library);
        for (const NameRow *row = table->rows; row < table->rows + table->count; row++) {
            assert_ptr_equal(name_find(row->cuda), row);
            assert_true((row->hip_status == HIP_NONE) == !*row->hip);
            assert_true(*name_note(row) || (row->hip_status != HIP_NONE && row->hip_status != HIP_DIFFERS));
        }
    }
}

static void units_include_what_nvidias_thrust_brought(void **state) {
    HipFile file = file_of("a.cu", "#include <cuda_runtime.h>\nvoid f() { thrust::sequence(a, b); }");
    file.is_cuda_unit = true;
    assert_non_null(strstr(translate(*state, (HipOptions){0}, &file, 1), "#include <thrust/sequence.h>"));
}

static void only_member_templates_get_the_keyword(void **state) {
    const char *after = translate_header(
        *state, "struct A { template <int N> __device__ int get(); int size; };\n"
                "template <class T> int f(T a) { return a.get<1>() + (a.size < 2 > (3)) + std::get<0>(a); }");
    assert_non_null(strstr(after, "a.template get<1>() + (a.size < 2 > (3)) + std::get<0>(a)"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORKSPACE_TEST(names_change_wherever_they_are_cudas),
        WORKSPACE_TEST(the_programs_own_text_stays),
        WORKSPACE_TEST(calls_and_initializers_keep_their_meaning),
        WORKSPACE_TEST(a_header_is_translated_with_the_others_in_sight),
        WORKSPACE_TEST(what_has_no_counterpart_is_reported_and_left),
        WORKSPACE_TEST(the_architecture_decides_which_branch_is_dropped),
        WORKSPACE_TEST(the_toolkit_version_decides_what_is_refused),
        WORKSPACE_TEST(a_feature_macro_follows_the_architecture),
        WORKSPACE_TEST(shifts_that_may_reach_the_width_are_clamped),
        WORKSPACE_TEST(loops_that_end_by_themselves_stay),
        WORKSPACE_TEST(units_include_what_nvidias_thrust_brought),
        WORKSPACE_TEST(only_member_templates_get_the_keyword),
        WORKSPACE_TEST(native_warps_warn_of_wide_masks),
        cmocka_unit_test(every_row_is_found_and_each_refusal_has_advice),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
