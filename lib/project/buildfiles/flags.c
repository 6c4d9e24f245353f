// Gives nvcc's flags the spelling of hipcc, or of the host compiler that builds OpenCL output.
#include "project/buildfiles/buildfile.h"
#include "support/strings.h"
#include "support/text.h"

typedef struct {
    const NvccFlag *row;
    const char *word, *value; // the value is "" when there is none
    Span name, separate;      // the second is empty unless the value is a word of its own
} Flag;

// Other programs have a -G, a -t or a --version too.
static bool is_unmistakable(const char *word) {
    return text_matches(
        "-?(-)@(-x|gencode|generate-@(code|line-info)|arch=sm_|gpu-|X@(ptxas|cudafe|nvlink|compiler)|"
        "@(ptxas|compiler)-options|ccbin|use_fast_math|expt-|extended-lambda|maxrregcount|lineinfo|"
        "rdc=|relocatable-device|default-stream|Wno-deprecated-gpu|fmad|ftz|prec-|diag-suppress|"
        "forward-unknown|compress-mode)*",
        word);
}

static bool read_flag(const BuildFile *build, size_t at, size_t limit, Flag *flag) {
    *flag = (Flag){.name = {at, words_end(build, at, limit)}};
    flag->word = buildfile_text(build, flag->name);
    flag->row = nvcc_flag_find(flag->word, &flag->value);
    if (!flag->row) { // as in $(if $(DEBUG),-G,)
        flag->name.end = at + strcspn(flag->word, ",");
        flag->word = buildfile_text(build, flag->name);
        flag->row = nvcc_flag_find(flag->word, &flag->value);
    }
    if (!flag->row)
        return false;
    if (!flag->value && (flag->row->takes == NVCC_TAKES_VALUE || flag->row->takes == NVCC_TAKES_JOINED)) {
        size_t start = flag->name.end;
        while (start < limit && (strchr(build->is_cmake ? " \t\r\n\";" : " \t\r\n", build->text[start]) ||
                                 (build->text[start] == '\\' && strchr("\r\n", build->text[start + 1]))))
            start++;
        flag->separate = (Span){start, build->text[start] == ',' ? start : words_end(build, start, limit)};
        flag->value = buildfile_text(build, flag->separate);
    }
    flag->value = flag->value ? flag->value : "";
    return true;
}

static const char *unquote(const BuildFile *build, const char *value) {
    size_t quote = text_starts_with(value, "\\\"") ? 2 : *value == '"' || *value == '\'';
    size_t length = strlen(value);
    return length >= 2 * quote ? arena_strndup(build->arena, value + quote, length - (2 * quote)) : value;
}

static const char *host_options(const BuildFile *build, const char *value) {
    char *options = arena_strdup(build->arena, unquote(build, value));
    size_t depth = 0;
    for (char *at = options; *at && !text_starts_with(at, "-Wl,"); at++) {
        depth += (*at == '(') - (*at == ')' && depth > 0);
        if (*at == ',' && depth == 0)
            *at = ' ';
    }
    return options;
}

static const char *leave_to_person(BuildFile *build, const Flag *flag, const char *advice) {
    buildfile_warn(build, flag->name.start, arena_printf(build->arena, "'%s' has no counterpart", flag->word),
                   advice);
    return NULL;
}

static const char *shorten(const BuildFile *build, const Flag *flag) {
    const char *name = flag->row->short_name;
    if (!text_starts_with(flag->word, "--") && flag->word[strlen(name)] != '=')
        return NULL;
    bool is_joined = !*flag->value || (strlen(name) == strlen("-I") && flag->row->action != NVCC_OUTPUT);
    return arena_printf(build->arena, is_joined ? "%s%s" : "%s %s", name, flag->value);
}

// "" to remove the flag, NULL to leave it.
static const char *counterpart(BuildFile *build, const Flag *flag) {
    Arena *arena = build->arena;
    bool is_hip = build->is_hip;
    switch (flag->row->action) {
    case NVCC_ARCHITECTURE:
        return strstr(flag->word, "offload") && !strstr(flag->value, "sm_") ? NULL : "";
    case NVCC_IGNORED:
        return text_equal(flag->word, "-m64") ? NULL : "";
    case NVCC_HOST_COMPILER:
    case NVCC_FORWARD_UNKNOWN:
        return "";
    case NVCC_HOST_OPTIONS:
        return host_options(build, flag->value);
    case NVCC_LINKER_OPTIONS:
        return *flag->value
                   ? arena_printf(
                         arena, "-Wl,%s",
                         strings_join(arena, strings_split(arena, unquote(build, flag->value), " "), ","))
                   : NULL;
    case NVCC_RELOCATABLE:
        build->is_relocatable |= !text_equal(flag->value, "false");
        return is_hip && !text_equal(flag->value, "false") ? "-fgpu-rdc" : "";
    case NVCC_DEVICE_COMPILE:
        build->is_relocatable = true;
        return is_hip ? "-fgpu-rdc -c" : "-c";
    case NVCC_FAST_MATH:
        return is_hip ? "-fgpu-flush-denormals-to-zero -fcuda-approx-transcendentals" : "";
    case NVCC_CONTRACTION:
        return is_hip && text_equal(flag->value, "false") ? "-ffp-contract=off" : "";
    case NVCC_DEFAULT_STREAM:
        if (!text_equal(flag->value, "per-thread"))
            return "";
        return is_hip ? "-fgpu-default-stream=per-thread" : "-DCUDA_API_PER_THREAD_DEFAULT_STREAM=1";
    case NVCC_LANGUAGE:
        return !text_equal(flag->value, "cu") ? NULL : is_hip ? "-x hip" : "";
    case NVCC_STANDARD:
        return text_starts_with(flag->word, "-std=") ? NULL : arena_printf(arena, "-std=%s", flag->value);
    case NVCC_DEVICE_LINK:
        return leave_to_person(build, flag, "drop this step, and link the program with hipcc -fgpu-rdc");
    case NVCC_ARCHIVE:
        return leave_to_person(build, flag, "compile with -c, and make the library with ar");
    case NVCC_REFUSED:
    case NVCC_MODULE:
        return leave_to_person(build, flag, "make a code object with hipcc --genco");
    case NVCC_RUN:
    case NVCC_RUN_ARGUMENTS:
    case NVCC_OUTPUT_FOLDER:
    case NVCC_OPTIONS_FILE:
        return leave_to_person(build, flag, "write the step out without it");
    case NVCC_VERSION:
        return NULL;
    default:
        return shorten(build, flag);
    }
}

// nvcc's -Werror takes the kinds of warning, and clang's takes nothing.
static size_t port_error_kinds(BuildFile *build, size_t at, size_t limit) {
    size_t start = at + strlen("-Werror") + 1;
    if (!text_starts_with(build->text + at, "-Werror") || start >= limit ||
        !strchr(" =", build->text[start - 1]))
        return at;
    size_t end = words_end(build, start, limit);
    if (!text_matches(
            "@(all-warnings|cross-execution-space-call|default-stream-launch|ext-lambda-|missing-launch-)*",
            buildfile_text(build, (Span){start, end})))
        return at;
    buildfile_remove(build, (Span){at, end});
    return end;
}

static const char *separator(const BuildFile *build, size_t at) {
    const char *quote = memrchr(build->text, '"', at);
    return quote && text_starts_with(quote, "\"SHELL:") ? " " : build->list_separator;
}

size_t flags_port(BuildFile *build, size_t at, size_t limit, bool goes_to_nvcc) {
    Flag flag;
    if (!read_flag(build, at, limit, &flag))
        return port_error_kinds(build, at, limit);
    const char *ported = goes_to_nvcc || is_unmistakable(flag.word) ? counterpart(build, &flag) : NULL;
    if (!ported)
        return flag.row->action == NVCC_MACRO ? flag.name.end : at;
    if (build->is_cmake)
        ported = strings_join(build->arena, strings_split(build->arena, ported, " "), separator(build, at));
    Span last = flag.name;
    if (flag.separate.end > flag.separate.start) {
        // What parts the two words stays when it is more than blanks: quotes, or a line's end.
        if (strspn(build->text + last.end, " ") < flag.separate.start - last.end) {
            buildfile_replace(build, last, "");
            last.start = flag.separate.start;
        }
        last.end = flag.separate.end;
    }
    if (*ported)
        buildfile_replace(build, last, ported);
    else
        buildfile_remove(build, last);
    return last.end;
}
