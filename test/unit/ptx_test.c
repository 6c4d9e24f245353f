// What the PTX translator refuses, and how it treats operands. The corpus runs what it accepts.
#include "mapping/ptx.h"
#include "workspace.h"

static PtxTranslation translate(void **state, const char *assembly) {
    PtxOperand operands[] = {{"=r", "result"}, {"r", "next()"}, {"l", "pointer"}};
    return ptx_translate(((Workspace *)*state)->arena, assembly, (PtxOperands){operands, 3, 3});
}

static void refusals_name_their_cause(void **state) {
    static const char *const cases[][2] = {
        {"add.rz.f32 %0, %1, %1;", "'add.rz.f32'"},
        {"cvt.s32.f32 %0, %1;", "'cvt.s32.f32'"},
        {"bar.sync 1, 64;", "'bar.sync'"},
        {"prmt.b32.f4e %0, %1, %1, %1;", "'prmt.b32.f4e'"},
        {"again: bra again;", "'again:'"},
        {"add.u32 %0, %1;", "'add.u32'"},
        {"mov.u32 %0, %7;", "'%7'"},
        {"mov.u32 %1, 0;", "writes to its input"},
        {"mov.u32 held, 0;", "'held' is not declared"},
        {"{ .reg .u32 held; } mov.u32 %0, held;", "'held'"},
        {"{ mov.u32 %0, 0;", "opens a PTX scope"},
        {"}", "closes a PTX scope"},
        {"ld.v4.u32 {%0, %0}, [%2];", "vector"},
        {"ld.u32 %0, %2;", "not a PTX address"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        PtxTranslation translation = translate(state, cases[i][0]);
        assert_null(translation.code);
        if (!strstr(translation.refusal, cases[i][1]))
            fail_msg("%s: %s", cases[i][0], translation.refusal);
    }
}

static void an_operand_is_evaluated_once_on_one_line(void **state) {
    const char *code = translate(state, "// twice\n\tmul.lo.u32 %0, /* the same */ %1, %1;\n").code;
    assert_non_null(code);
    const char *first = strstr(code, "next()");
    assert_non_null(first);
    assert_null(strstr(first + 1, "next()"));
    assert_null(strchr(code, '\n'));
}

int main(void) {
    const struct CMUnitTest tests[] = {WORKSPACE_TEST(refusals_name_their_cause),
                                       WORKSPACE_TEST(an_operand_is_evaluated_once_on_one_line)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
