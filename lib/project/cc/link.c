// Objects to a program, a library or an archive.
#include "project/cc/steps.h"

#include "project/compiler.h"
#include "project/libraries.h"
#include "project/toolkit.h"
#include "support/path.h"
#include "support/process.h"
#include "support/strings.h"
#include "support/text.h"

#include <unistd.h>

BuildResult link_objects(const Build *build, Strings objects) {
    Arena *arena = build->arena;
    Strings arguments = build_compiler(build, build->target);
    STRINGS_ADD(arena, &arguments, toolkit_library_flag(arena, build->options->installation, build->target));
    strings_add_all(arena, &arguments, compiler_common_flags(arena, build->target, build->command));
    strings_add_all(arena, &arguments, compiler_link_flags(arena, build->sources));
    strings_add_all(arena, &arguments, objects);
    FOR_EACH (word, build->linked)
        if (!libraries_find(arena, *word))
            STRINGS_ADD(arena, &arguments, *word);
    Libraries libraries = libraries_needed(arena, build->project, build->linked);
    if (build->target == TARGET_HIP)
        strings_add_all(arena, &arguments, libraries_hip_flags(arena, libraries));
    else if (!libraries_add_runtime(arena, build->options->installation, libraries, &arguments, build->diags))
        return BUILD_IMPOSSIBLE;
    STRINGS_ADD(arena, &arguments, "-o", build_output(arena, build->command));
    return build_start(build, arguments);
}

BuildResult link_archive(const Build *build, Strings objects) {
    Strings arguments = {0};
    const char *output = build_output(build->arena, build->command);
    unlink(output);
    STRINGS_ADD(build->arena, &arguments, "ar", "rcs", "--", output);
    strings_add_all(build->arena, &arguments, objects);
    FOR_EACH (word, build->linked)
        if (text_equal(path_extension(*word), ".o"))
            STRINGS_ADD(build->arena, &arguments, *word);
    return build_start(build, arguments);
}

// hipcc links device code by itself only into an archive, as the member after the host's objects.
static BuildResult link_hip_device_code(const Build *build, Strings objects) {
    Arena *arena = build->arena;
    const char *archive = path_join(arena, build->options->scratch, "device.a");
    const char *output = build_output(arena, build->command);
    Strings link = build_compiler(build, TARGET_HIP);
    strings_add_all(arena, &link, compiler_common_flags(arena, TARGET_HIP, build->command));
    STRINGS_ADD(arena, &link, "-Qunused-arguments", "-fgpu-rdc", "--hip-link", "--emit-static-lib", "-o",
                archive);
    strings_add_all(arena, &link, objects);
    FOR_EACH (word, build->linked)
        if (text_matches("[!-]*.[oa]", *word) && !libraries_find(arena, *word))
            STRINGS_ADD(arena, &link, *word);
    BuildResult result = build_start(build, link);
    if (result != BUILD_DONE)
        return result;
    Strings list = {0}, print = {0}, weaken = {0};
    ProcessResult ar;
    STRINGS_ADD(arena, &list, "ar", "t", archive);
    Strings members = strings_split(arena, process_capture(arena, list, &ar) ? ar.output.bytes : "", "\n");
    STRINGS_ADD(arena, &print, "ar", "p", archive, members.count ? members.items[members.count - 1] : "");
    if (!process_capture(arena, print, &ar) || !file_write_output(output, ar.output.bytes, ar.output.length))
        return file_report(build->diags, "write", output) ? BUILD_DONE : BUILD_IMPOSSIBLE;
    STRINGS_ADD(arena, &weaken, "objcopy", "--weaken", "--", output); // a link with -rdc=true makes it again
    return build_start(build, weaken);
}

// On OpenCL the object of -dlink holds the units that waited for it, and is otherwise empty.
BuildResult link_device_code(const Build *build, Strings objects) {
    if (build->target == TARGET_HIP)
        return link_hip_device_code(build, objects);
    if (!objects.count)
        return compile_text(build, "", build_output(build->arena, build->command));
    Strings arguments = build_compiler(build, TARGET_OPENCL);
    STRINGS_ADD(build->arena, &arguments, "-r", "-nostdlib", "-o",
                build_output(build->arena, build->command));
    strings_add_all(build->arena, &arguments, objects);
    return build_start(build, arguments);
}
