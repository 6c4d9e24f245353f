// cu2port doctor
#include "command.h"
#include "cu2port/devices.h"
#include "frontend/cursor.h"
#include "project/libraries.h"
#include "self_test.h"
#include "support/process.h"
#include "support/strings.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool print_row(bool is_found, const char *what, const char *found, const char *remedy) {
    printf("%-8s %-14s %s\n", is_found ? "ok" : "missing", what, is_found ? found : remedy);
    return is_found;
}

static bool print_program(Arena *arena, const char *what, Strings command, const char *remedy) {
    const char *path = process_find_program(arena, process_compiler(command));
    Strings arguments = {0};
    strings_add_all(arena, &arguments, command);
    STRINGS_ADD(arena, &arguments, "--version");
    ProcessResult result;
    if (!path || !process_capture(arena, arguments, &result))
        return print_row(false, what, NULL,
                         arena_printf(arena, "no '%s': %s", strings_join(arena, command, " "), remedy));
    const char *version = result.output.bytes;
    return print_row(true, what, arena_printf(arena, "%s: %.*s", path, (int)strcspn(version, "\n"), version),
                     NULL);
}

static void print_device(Arena *arena, const cu2port_device_info *device, int index, bool is_chosen) {
    static const char *const sharing[] = {"no stored pointers", "stored pointers",
                                          "stored pointers, managed memory"};
    print_row(true, arena_printf(arena, "device %d", index),
              arena_printf(arena, "%s (%s, %s)%s", device->name, device->platform, device->type,
                           is_chosen ? ", in use" : ""),
              NULL);
    printf("%24s%s, %s, blocks of %zu, %zu KiB of shared memory\n", "",
           device->has_doubles ? "doubles" : "no doubles", sharing[device->svm], device->max_block_size,
           device->local_memory_size >> 10);
}

static bool print_devices(Arena *arena) {
    cu2port_device_info *devices = ARENA_ARRAY(arena, cu2port_device_info, CU2PORT_MAX_DEVICES);
    int chosen[CU2PORT_MAX_DEVICES];
    int count = cu2port_list_devices(devices);
    if (!count)
        return print_row(false, "OpenCL device", NULL,
                         "install your GPU's driver, or pocl-opencl-icd for the CPU");
    int chosen_count = cu2port_choose_devices(devices, count, getenv("CU2PORT_DEVICE"), chosen);
    for (int i = 0; i < count; i++) {
        bool is_chosen = false;
        for (int k = 0; k < chosen_count; k++)
            is_chosen |= chosen[k] == i;
        print_device(arena, &devices[i], i, is_chosen);
    }
    return chosen_count || print_row(false, "CU2PORT_DEVICE", NULL, "it matches none of these devices");
}

static bool print_part(const Command *command, const char *what, const char *part, const char *package) {
    const char *archive = libraries_archive(command->arena, &command->installation, part);
    return print_row(file_exists(archive), what, archive,
                     arena_printf(command->arena, "%s%s%sbuild cu2port again", *package ? "install " : "",
                                  package, *package ? ", and " : ""));
}

int doctor_main(Command *command) {
    Arena *arena = command->arena;
    const Installation *installation = &command->installation;
    if (command->words.count && !command->option[OPTION_SELF_TEST])
        return command_refuse(command, "'doctor' takes names only with --self-test");
    print_row(true, "cu2port", arena_printf(arena, "%s: " CU2PORT_VERSION, installation->program), NULL);
    print_row(true, "libclang", cursor_take_string(arena, clang_getClangVersion()), NULL);
    Strings clang = {0};
    STRINGS_ADD(arena, &clang, installation->clang);
    bool can_run = print_program(arena, "clang", clang, "install it, or set CU2PORT_CLANG");
    can_run &= print_program(arena, "C++ compiler", installation->cxx, "install g++, or set CU2PORT_CXX");
    can_run &= print_part(command, "runtime", "runtime", "ocl-icd-opencl-dev");
    can_run &= print_devices(arena);
    for (const Library *library = libraries_table(); library->names; library++)
        if (*library->part)
            print_part(command, library->names, library->part, library->package);
    print_program(arena, "hipcc", installation->hipcc,
                  "only 'cc --to hip' needs it; install it, or set CU2PORT_HIPCC");
    if (can_run && command->option[OPTION_SELF_TEST]) {
        putchar('\n');
        return self_test_run(command);
    }
    puts(can_run ? "\nReady to translate, and to run through OpenCL."
                 : "\nReady to translate to HIP. Running through OpenCL needs what is missing above.");
    return can_run ? STATUS_OK : STATUS_USAGE;
}
