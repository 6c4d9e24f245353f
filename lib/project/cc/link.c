// Objects to a program, a library or an archive.
#include "project/cc/steps.h"

#include "project/compiler.h"
#include "project/libraries.h"
#include "support/path.h"
#include "support/strings.h"
#include "support/text.h"

#include <unistd.h>

BuildResult link_objects(const Build *build, Strings objects) {
    Arena *arena = build->arena;
    Strings arguments = build_compiler(build, build->target);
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

// The object of -dlink holds the units that waited for it, and is otherwise empty.
BuildResult link_device_code(const Build *build, Strings objects) {
    if (!objects.count)
        return compile_text(build, "", build_output(build->arena, build->command));
    Strings arguments = build_compiler(build, TARGET_OPENCL);
    STRINGS_ADD(build->arena, &arguments, "-r", "-nostdlib", "-o",
                build_output(build->arena, build->command));
    strings_add_all(build->arena, &arguments, objects);
    return build_start(build, arguments);
}
