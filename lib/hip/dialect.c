// Where nvcc's C++ and libraries differ from hipcc's in more than a name.
#include "hip/source.h"

#include "support/text.h"

#define HOST_MATH "rsqrt rsqrtf rcbrt rcbrtf normcdf normcdff"
#define MISSING_MATH "sincos sincospi fdivide"
#define SPECIAL_MATH                                                                                         \
    "jn jnf yn ynf cyl_bessel_i1 ilogb ilogbf nextafter nextafterf scalbln scalblnf tgamma tgammaf expm1 "   \
    "erfcx"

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
    if (token_is_one_of(
            &source->tokens, index,
            "atomicMin atomicMax atomicCAS atomicAdd atomicAnd atomicOr atomicXor atomicMin_system "
            "atomicMax_system atomicAdd_system atomicAnd_system atomicOr_system atomicXor_system"))
        return HELPER_BIT(HELPER_ATOMICS);
    if (token_is_one_of(&source->tokens, index, SPECIAL_MATH))
        return token_is(&source->tokens, index + 1, "(") ? HELPER_BIT(HELPER_SPECIAL) : 0;
    if (token_is_one_of(&source->tokens, index, MISSING_MATH))
        return HELPER_BIT(HELPER_HOST_MATH);
    if (token_is_one_of(&source->tokens, index, HOST_MATH))
        return may_run_on_host(source, index) ? HELPER_BIT(HELPER_HOST_MATH) : 0;
    return calls_min_or_max(&source->tokens, index) ? HELPER_BIT(HELPER_MIN_MAX) : 0;
}

bool dialect_names_rare_atomic_type(const Tokens *tokens, size_t index) {
    if (token_is(tokens, index, "long"))
        return token_is(tokens, index + 1, "long") && !token_is(tokens, index - 1, "unsigned");
    return token_is_one_of(
        tokens, index,
        "short ushort uint16_t float2 float4 half __half half2 __half2 __nv_bfloat16 nv_bfloat16");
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

static void translate_device(Source *source, size_t index) {
    launches_note_device_code(source, index);
    statics_translate(source, index);
}

void dialect_register(HipProject *project) {
    const NameTable *device = name_table(LIBRARY_DEVICE);
    for (const NameRow *row = device->rows; row < device->rows + device->count; row++)
        if (text_starts_with(row->cuda, "atomic") || text_starts_with(row->cuda, "__"))
            project_word(project, row->cuda)->handler = overloads_prefer_function;
    project_handle_words(project, "min max " HOST_MATH " " MISSING_MATH " " SPECIAL_MATH,
                         overloads_prefer_function);
    project_handle_words(project, "operator", overloads_prefer_operator);
    project_handle_words(project, "register", translate_register);
    project_handle_words(project, "__grid_constant__ __inline_hint__ CUDART_CB CUDARTAPI CUDA_CB CUDAAPI",
                         remove_word);
    project_handle_words(project, "__maxnreg__", remove_call);
    project_handle_words(project, "__launch_bounds__", dependent_move_bound);
    project_handle_words(project, "__builtin_align__", translate_alignment);
    project_handle_words(project, "__global__", launches_note_device_code);
    project_handle_words(project, "__device__", translate_device);
    project_handle_words(project, "__constant__", statics_translate);
    project_handle_words(project, "asm __asm __asm__", assembly_translate);

    project_handle_words(project, "cudaDeviceProp", note_properties_variable);
    project_handle_words(project, "sharedMemPerMultiprocessor", translate_property);
    // The survey looks for these.
    project_handle_words(project, "major long short ushort uint16_t half __half half2 __half2", NULL);
}
