// Where nvcc's C++ and libraries differ from hipcc's in more than a name.
#include "hip/source.h"

#include "support/strings.h"
#include "support/text.h"

#define HOST_MATH "rsqrt rsqrtf rcbrt rcbrtf normcdf normcdff"

static void remove_word(Source *source, size_t index) {
    if (source->tokens.items[index].directive <= DIRECTIVE_DEFINE &&
        !token_is(&source->tokens, index - 1, "define"))
        source_remove(source, index);
}

static void remove_call(Source *source, size_t index) {
    size_t close;
    source_arguments(source, index, &close);
    for (size_t at = index;
         close != TOKEN_NOT_FOUND && at <= close && !token_is(&source->tokens, index - 1, "define"); at++)
        source_remove(source, at);
}

static void translate_alignment(Source *source, size_t index) {
    source_replace(source, index, "__align__");
}

// C++17 dropped it, and hipcc compiles host files too.
static void translate_register(Source *source, size_t index) {
    if (!source->is_hip && !source->is_c && (source->project->has_cuda || source->has_device_code))
        remove_word(source, index);
}

static void note_device_code(Source *source, size_t index) {
    source->has_device_code |= source->tokens.items[index].directive == DIRECTIVE_NONE;
}

static bool calls_min_or_max(const Tokens *tokens, size_t index) {
    return token_is_one_of(tokens, index, "min max") && token_is(tokens, index + 1, "(") &&
           !token_is(tokens, index + 2, ")") && !token_is_member(tokens, index) &&
           !token_is_qualified(tokens, index) && !token_is(tokens, index - 1, "define");
}

static bool may_run_on_host(const Source *source, size_t index) {
    return token_is(&source->tokens, index + 1, "(") && !outline_declares(&source->outline, index) &&
           !outline_is_device_only(&source->outline, index);
}

Helpers dialect_helpers(const Source *source, size_t index) {
    if (token_is_one_of(&source->tokens, index, "atomicMin atomicMax atomicCAS atomicAdd"))
        return 1U << HELPER_ATOMICS;
    if (token_is_one_of(&source->tokens, index, HOST_MATH))
        return may_run_on_host(source, index) ? 1U << HELPER_HOST_MATH : 0;
    return calls_min_or_max(&source->tokens, index) ? 1U << HELPER_MIN_MAX : 0;
}

bool dialect_names_rare_atomic_type(const Tokens *tokens, size_t index) {
    if (token_is(tokens, index, "long"))
        return token_is(tokens, index + 1, "long") && !token_is(tokens, index - 1, "unsigned");
    return token_is_one_of(tokens, index,
                           "short ushort uint16_t half __half half2 __half2 __nv_bfloat16 nv_bfloat16");
}

// CUDA's vectors are aggregates, so missing elements are zero. HIP's constructors repeat a lone value.
static void complete_vector_initializer(Source *source, size_t index) {
    const Tokens *tokens = &source->tokens;
    size_t open = index + 1;
    triples_note_type(source, index);
    if (token_is_identifier(tokens, open))
        open += token_is(tokens, open + 1, "=") ? 2 : 1;
    else if (token_is(tokens, open, ")") && token_is(tokens, index - 1, "(") &&
             !token_is_identifier(tokens, index - 2))
        open++;
    if (source->is_hip || source->is_c || !token_is(tokens, open, "{") ||
        token_is_one_of(tokens, index - 1, "-> struct public :"))
        return;
    size_t close = token_partner(tokens, open);
    TokenRanges values = token_split(source->arena, tokens, open, close);
    const char *type = source->words[index]->spelling;
    size_t rank = (size_t)(type[strlen(type) - 1] - '0');
    if (!values.count || values.count >= rank)
        return;
    // A lone name may be a whole vector, and a macro may hold commas.
    for (size_t at = open + 1; at < close; at++)
        if (token_is_identifier(tokens, at) &&
            (values.count == 1 || (source->words[at] && source->words[at]->macro)))
            return;
    for (size_t count = values.count; count < rank; count++)
        source_insert_after(source, values.items[values.count - 1].end - 1, ", 0");
}

// hipCUB's warp algorithms default to the wavefront's width.
static void fix_cub_warp_width(Source *source, size_t index) {
    const Tokens *tokens = &source->tokens;
    size_t end = token_is(tokens, index + 1, "<") ? token_skip_angles(tokens, index + 1) : TOKEN_NOT_FOUND;
    bool is_cubs = token_is(tokens, index - 2, "cub") ||
                   (!token_is_qualified(tokens, index) && strings_contain(source->used_namespaces, "cub"));
    if (end == TOKEN_NOT_FOUND || !is_cubs || source->project->options.native_warps)
        return;
    for (size_t at = index + 2; at < end - 1; at++) {
        if (token_is(tokens, at, ","))
            return;
        if (token_is(tokens, at, "<"))
            at = token_skip_angles(tokens, at) - 1;
    }
    // In `WarpScan<Pair<int>>` the last character closes our list.
    edits_insert(source->edits, source->file->path, token_end(tokens, end - 1) - 1, ", 32");
}

static void translate_cub(Source *source, size_t index) {
    const Tokens *tokens = &source->tokens;
    bool is_used = token_is(tokens, index - 1, "namespace") && token_is(tokens, index - 2, "using");
    bool is_aliased = token_is(tokens, index - 1, "=") && token_is(tokens, index - 3, "namespace");
    if (token_is_qualified(tokens, index) || !(is_used || is_aliased || token_is(tokens, index + 1, "::")))
        return;
    const NameRow *row =
        name_find(arena_printf(source->arena, "cub::%s", source_spelling(source, index + 2)));
    if (!row || rename_row(source, index, row))
        source_replace(source, index, "hipcub");
}

static void translate_thrust_system(Source *source, size_t index) {
    const Tokens *tokens = &source->tokens;
    size_t outer = token_is(tokens, index - 2, "system") ? index - 4 : index - 2;
    if (token_is(tokens, index - 1, "::") && token_is(tokens, outer, "thrust"))
        source_replace(source, index, "hip");
}

// HIP 6 has both names of each, and earlier releases only the second.
static void translate_property(Source *source, size_t index) {
    const Tokens *tokens = &source->tokens;
    if (token_is_member(tokens, index) &&
        map_get(&source->variable_types, source_spelling(source, index - 2)))
        source_replace(source, index, "maxSharedMemoryPerMultiProcessor");
}

static void note_properties_variable(Source *source, size_t index) {
    size_t name = index + 1 + token_is_one_of(&source->tokens, index + 1, "* &");
    if (token_is_identifier(&source->tokens, name))
        map_put(source->arena, &source->variable_types, source_spelling(source, name), source->words[index]);
}

// The end of three such characters that start here, perhaps with blanks between them; or 0.
static size_t chevron_end(const Tokens *tokens, size_t index, const char *spellings) {
    size_t length = 0;
    while (length < 3 && token_is_one_of(tokens, index, spellings))
        length += tokens->items[index++].length;
    return length == 3 ? index : 0;
}

static void join_chevron(Source *source, size_t first, size_t end, const char *joined) {
    size_t offset = source->tokens.items[first].offset;
    if (end - first > 1)
        edits_replace(source->edits, source->file->path, offset, token_end(&source->tokens, end - 1) - offset,
                      joined);
    memset(source->is_settled + first, true, end - first);
}

void dialect_translate_chevrons(Source *source, size_t index) {
    const Tokens *tokens = &source->tokens;
    size_t inside = chevron_end(tokens, index, "< << <<<");
    if (!inside || token_is(tokens, index - 1, "operator"))
        return;
    note_device_code(source, index);
    if (source->outline.places[index].scope->is_device && !source->is_hip)
        source_report(source, SEVERITY_ERROR, RULE_UNSUPPORTED_LAUNCH, index,
                      "HIP kernels cannot launch kernels",
                      "launch it from the host, or call its body as a __device__ function");
    for (size_t at = inside; at < tokens->count && !token_is_one_of(tokens, at, "; #"); at++) {
        size_t end = chevron_end(tokens, at, "> >> >>>");
        if (end && !token_is_one_of(tokens, end, "> >>")) {
            join_chevron(source, index, inside, "<<<");
            join_chevron(source, at, end, ">>>");
            return;
        }
    }
}

static void register_words(HipProject *project, const char *spellings, TokenHandler *handler) {
    Strings words = strings_split(project->arena, spellings, " ");
    FOR_EACH (word, words)
        project_word(project, *word)->handler = handler;
}

void dialect_register(HipProject *project) {
    Strings elements = strings_split(project->arena,
                                     "char uchar short ushort int uint long ulong longlong "
                                     "ulonglong float double",
                                     " ");
    FOR_EACH (element, elements)
        for (int rank = 2; rank <= 4; rank++)
            project_word(project, arena_printf(project->arena, "%s%d", *element, rank))->handler =
                complete_vector_initializer;
    const NameTable *device = name_table(LIBRARY_DEVICE);
    for (const NameRow *row = device->rows; row < device->rows + device->count; row++)
        if (text_starts_with(row->cuda, "atomic") || text_starts_with(row->cuda, "__"))
            project_word(project, row->cuda)->handler = overloads_prefer_function;
    register_words(project, "min max " HOST_MATH, overloads_prefer_function);
    register_words(project, "operator", overloads_prefer_operator);
    register_words(project, "register", translate_register);
    register_words(project, "__grid_constant__ __inline_hint__ CUDART_CB CUDARTAPI CUDA_CB CUDAAPI",
                   remove_word);
    register_words(project, "__maxnreg__", remove_call);
    register_words(project, "__builtin_align__", translate_alignment);
    register_words(project, "__global__ __device__", note_device_code);
    register_words(project, "asm __asm __asm__", assembly_translate);
    register_words(project, "cub", translate_cub);
    register_words(project, "WarpReduce WarpScan", fix_cub_warp_width);
    register_words(project, "cuda", translate_thrust_system);
    register_words(project, "cudaDeviceProp", note_properties_variable);
    register_words(project, "sharedMemPerMultiprocessor", translate_property);
    // The survey looks for these.
    register_words(project, "major long short ushort uint16_t half __half half2 __half2", NULL);
}
