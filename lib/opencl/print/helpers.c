// Prints the parts of lib/opencl/targets that the kernels use. A line `//@ NAME...` in those files starts a
// section, which is printed if a kernel or another printed section holds one of the names. The words
// `doubles` and `wide_atomics` on that line say what it needs.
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
EMBED(common, "targets/common.cl")
EMBED(portable, "targets/portable.cl")
EMBED(hardware, "targets/hardware.cl")
EMBED(stepping, "targets/stepping.cl")
EMBED(probe, "targets/probe.cl")
EMBED(nvidia_instructions, "targets/instructions/nvidia.cl")
EMBED(amd_instructions, "targets/instructions/amd.cl")
EMBED(halves, "targets/instructions/halves.cl")
EMBED(portable_instructions, "targets/instructions/portable.cl")
EMBED(marks, "quirks/pocl/marks.cl")

static const struct {
    const char *text;
    const char *condition; // NULL for all targets
} files[] = {
    {helpers_common, NULL},
    {helpers_marks, NULL},
    {helpers_portable, "!defined(CU_TARGET_NVIDIA)"},
#define TARGET(name, macro, ...) {helpers_##name, "defined(" macro ")"},
#include <cu2port/targets.def>
#undef TARGET
    {helpers_hardware, "defined(CU_TARGET_AMD) || defined(CU_TARGET_SUBGROUPS)"},
    {helpers_stepping, "!defined(CU_TARGET_NVIDIA)"},
    {helpers_probe, "!defined(CU_TARGET_EMULATED)"},
    {helpers_nvidia_instructions, "defined(CU_TARGET_NVIDIA)"},
    {helpers_amd_instructions, "defined(CU_TARGET_AMD)"},
    {helpers_halves, "defined(CU_TARGET_AMD) || (defined(CU_TARGET_SUBGROUPS) && defined(cl_khr_fp16))"},
    {helpers_portable_instructions, NULL},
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

void want_helpers(Printer *printer, const char *text, const char *end) {
    size_t length = 0;
    for (const char *word = text; (length = next_word(&word, end)); word += length)
        map_put_bytes(printer->arena, &printer->builtins, word, length, word);
}

static bool is_wanted(const Printer *printer, const Section *section) {
    size_t length = 0;
    for (const char *name = section->names; (length = next_word(&name, section->text)); name += length)
        if (tolower(*name) == 'c' && map_get_bytes(&printer->builtins, name, length))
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
            want_helpers(printer, section->text, section->end);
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

static void print_fallback(const Printer *printer, Buffer *out, const Section *section) {
    const char *names =
        arena_strndup(printer->arena, section->names, (size_t)(section->text - section->names));
    const char *name = names;
    int length = (int)next_word(&name, strchr(names, 0));
    int size = (int)(section->end - section->text);
    const char *text =
        arena_printf(printer->arena, "#ifndef %.*s%.*s#endif\n", length, name, size, section->text);
    buffer_putc(out, '\n');
    print_guarded(printer, out,
                  (strstr(names, " doubles") ? NEEDS_DOUBLES : 0) |
                      (strstr(names, " wide_atomics") ? NEEDS_WIDE_ATOMICS : 0),
                  text);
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
            if (files[i].text == helpers_portable_instructions)
                print_fallback(printer, out, section);
            else // one target's helpers stand close together
                buffer_append(out, section->text + is_open, (size_t)(section->end - section->text) - is_open);
            is_open = files[i].condition;
        }
        if (is_open)
            buffer_puts(out, "#endif\n");
    }
}
