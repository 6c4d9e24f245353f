// Prints the parts of lib/opencl/targets that the kernels use. A line `//@ NAME...` in those files starts a
// section, which is printed if a kernel or another printed section holds one of the names.
#include "opencl/print/printer.h"
#include "support/text.h"

#include <ctype.h>

#define EMBED(name, path)                                                                                    \
    __asm__(".pushsection .rodata\n.local helpers_" #name "\nhelpers_" #name ": .incbin \"opencl/" path      \
            "\"\n.byte 0\n.popsection");                                                                     \
    extern const char helpers_##name[] __attribute__((visibility("hidden")));

#define TARGET(name, ...) EMBED(name, "targets/" #name ".cl")
#include <cu2port/targets.def>
#undef TARGET
EMBED(flat_blocks, "targets/flat_blocks.cl")
EMBED(common, "targets/common.cl")
EMBED(portable, "targets/portable.cl")
EMBED(hardware, "targets/hardware.cl")
EMBED(stepping, "targets/stepping.cl")
EMBED(probe, "targets/probe.cl")
EMBED(marks, "quirks/pocl/marks.cl")

static const struct {
    const char *text;
    const char *condition; // NULL for all targets
} files[] = {
    {helpers_flat_blocks, "defined(CU_FLAT_BLOCKS)"},
    {helpers_common, NULL},
    {helpers_marks, NULL},
    {helpers_portable, "!defined(CU_TARGET_NVIDIA)"},
#define TARGET(name, macro, ...) {helpers_##name, "defined(" macro ")"},
#include <cu2port/targets.def>
#undef TARGET
    {helpers_hardware, "defined(CU_TARGET_AMD) || defined(CU_TARGET_SUBGROUPS)"},
    {helpers_stepping, "!defined(CU_TARGET_NVIDIA)"},
    {helpers_probe, "!defined(CU_TARGET_EMULATED)"},
};

static const struct {
    const char *macro, *test;
    int value;
} targets[] = {
#define TARGET(name, macro, extension, traits, test, value) {macro, test, value},
#include <cu2port/targets.def>
#undef TARGET
};

#define SECTION_START "\n//@"

typedef struct {
    size_t file;
    const char *names, *text, *end;
    bool is_used;
} Section;

typedef VECTOR(Section) Sections;

static Sections read_sections(Arena *arena) {
    Sections sections = {0};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        for (const char *start = strstr(files[i].text, SECTION_START); start;) {
            const char *text = strchr(start + 1, '\n');
            const char *next = strstr(text, SECTION_START);
            VECTOR_PUSH(
                arena, &sections,
                (Section){i, start + strlen(SECTION_START), text, next ? next : strchr(text, 0), false});
            start = next;
        }
    }
    return sections;
}

// Moves to the next word before `end`, and returns its length.
static size_t next_word(const char **word, const char *end) {
    while (*word < end && !isalpha((unsigned char)**word))
        ++*word;
    size_t length = 0;
    while (*word + length < end && (isalnum((unsigned char)(*word)[length]) || (*word)[length] == '_'))
        length++;
    return length;
}

static bool is_wanted(const Printer *printer, const Section *section) {
    size_t length = 0;
    for (const char *name = section->names; (length = next_word(&name, section->text)); name += length)
        if (map_get_bytes(&printer->builtins, name, length))
            return true;
    return false;
}

static void choose_sections(Printer *printer, Sections sections) {
    for (bool has_grown = true; has_grown;) {
        has_grown = false;
        FOR_EACH (section, sections) {
            if (section->is_used || !is_wanted(printer, section))
                continue;
            section->is_used = has_grown = true;
            size_t length = 0;
            for (const char *word = section->text; (length = next_word(&word, section->end)); word += length)
                map_put_bytes(printer->arena, &printer->builtins, word, length, word);
        }
    }
}

static void print_choice_of_target(Buffer *out, unsigned warp_size) {
    buffer_printf(out,
                  "\n// The runtime names the kind of device. Without it, the compiler's macros do.\n"
                  "#define CU_WARP_SIZE %u\n#if",
                  warp_size);
    for (size_t i = 0; i < COUNT_OF(targets); i++)
        buffer_printf(out, "%s defined(%s)", i ? " ||" : "", targets[i].macro);
    for (size_t i = 0; i < COUNT_OF(targets); i++)
        if (targets[i].test)
            buffer_printf(out, "\n#elif %s\n#define %s %d", targets[i].test, targets[i].macro,
                          targets[i].value);
    buffer_puts(out, "\n#endif\n");
}

void print_helpers(Printer *printer, const KernelTree *tree, Buffer *out) {
    Sections sections = read_sections(printer->arena);
    choose_sections(printer, sections);
    bool depends_on_target = false;
    FOR_EACH (section, sections)
        depends_on_target |= section->is_used && files[section->file].condition;
    if (depends_on_target)
        print_choice_of_target(out, tree->warp_size);
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        bool is_open = false;
        FOR_EACH (section, sections) {
            if (!section->is_used || section->file != i)
                continue;
            if (files[i].condition && !is_open)
                buffer_printf(out, "\n#if %s", files[i].condition);
            const char *text = section->text + is_open; // one target's helpers stand close together
            buffer_append(out, text, (size_t)(section->end - text));
            is_open = files[i].condition;
        }
        if (is_open)
            buffer_puts(out, "#endif\n");
    }
}
