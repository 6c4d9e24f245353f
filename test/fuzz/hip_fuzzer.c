// Whatever the text, the HIP emitter's edits lie inside it and do not overlap.
#include "fuzz.h"
#include "hip/translate.h"

void fuzz_one(Arena *arena, FileText input) {
    HipFile file = {.path = "a.cu", .text = input.bytes, .length = input.length, .is_cuda_unit = true};
    HipProject *project = hip_project_new(&(HipOptions){0});
    hip_project_survey(project, &file);
    EditSet edits = {.arena = arena, .unit = file.path};
    Diagnostics diags = {.arena = arena};
    hip_translate(project, &file, &edits, &(HipOutcome){0}, &diags);
    Buffer translated = {0};
    REQUIRE(edits_apply(&edits, file.path, input.bytes, input.length, &translated, &diags));
    buffer_free(&translated);
    hip_project_free(project);
}
