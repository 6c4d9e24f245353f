// A project translated in memory: the edits of every file, merged, and what is made for each unit.
#pragma once

#include "opencl/device.h"
#include "project/project.h"
#include "rewrite/edits.h"

typedef enum { TARGET_HIP, TARGET_OPENCL } Target;

typedef struct {
    Target target;
    Lowering lowering;
    unsigned warp_size; // 0 for 32
    bool steps_all, dump_passes;
    bool native_warps;
    bool keeps_lines;     // the output is compiled in the name of its source
    bool makes_modules;   // for OpenCL: a unit's registration is its module, and the host side is left alone
    bool helpers_on_path; // HIP's helper headers are found by -I, and do not lie in the output
    const struct Aim *checked_for; // for `check`: OpenCL's parse of each unit serves its inspection too
    Peers linked_peers;            // the units of the objects that the sources are linked with
} TranslationOptions;

typedef struct {
    ProjectFile *file;
    const char *kernels_name;      // the .cl file, which lies beside the unit's
    const char *kernels, *helpers; // NULL when it has no kernel
    const char *registration;
    bool counts_lines;  // as OpenclOutput has it
    ProjectFiles files; // all that the parser read for it
} TranslatedUnit;

typedef struct {
    Project *project;
    TranslationOptions options;
    EditSet edits;                           // by real path; all but the files' own hip_edits
    VECTOR(TranslatedUnit) units;            // for OpenCL; those that failed are left out
    uint64_t hip_helpers;                    // as HipOutcome has them
    Strings dumps;                           // what dump_passes asked for
    VECTOR(struct Inspection *) inspections; // with checked_for
} Translation;

// Files that fail are marked so, and the others are still translated. It all lives in the project's arena.
Translation *translation_run(Project *project, const TranslationOptions *options, Diagnostics *diags);

bool translation_changes(const Translation *translation, const ProjectFile *file);
// Reads the file, and applies its edits.
bool translation_text(Arena *arena, Translation *translation, const ProjectFile *file, FileText *text,
                      Diagnostics *diags);
// NULL when the file is no unit, or failed.
const TranslatedUnit *translation_unit(const Translation *translation, const ProjectFile *file);
typedef struct {
    const char *name, *text;
} KernelFile;
typedef VECTOR(KernelFile) KernelFiles;
// Those that lie beside the unit's source, and are embedded in its object.
KernelFiles translation_kernel_files(Arena *arena, const TranslatedUnit *unit);
// From the file's folder in the output to the output's top: "" or "../../", say.
const char *translation_way_to_root(Arena *arena, const ProjectFile *file);

// The two halves of translation_run.
void translation_to_hip(Translation *translation, Diagnostics *diags);
void translation_to_opencl(Translation *translation, Diagnostics *diags);
