// NVRTC's calls.
#define _GNU_SOURCE
#include "program.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "cu2port/image.h"
#include "cuda_runtime_api.h"

char *cu2port_nvrtc_text(nvrtcProgram program, const char *format, ...) {
    char *text = NULL;
    va_list arguments;
    va_start(arguments, format);
    if (vasprintf(&text, format, arguments) < 0)
        cu2port_out_of_memory();
    va_end(arguments);
    cu2port_list_append(&program->texts, text);
    return text;
}

const char *nvrtcGetErrorString(nvrtcResult result) {
#define NAME_OF(name) #name,
    static const char *const names[] = {CU2PORT_NVRTC_RESULTS(NAME_OF)};
    return (size_t)result < COUNT_OF(names) ? names[result] : "NVRTC_ERROR unknown";
}

nvrtcResult nvrtcVersion(int *major, int *minor) {
    if (!major || !minor)
        return NVRTC_ERROR_INVALID_INPUT;
    *major = CUDART_VERSION / 1000;
    *minor = CUDART_VERSION % 1000 / 10;
    return NVRTC_SUCCESS;
}

nvrtcResult nvrtcCreateProgram(nvrtcProgram *program, const char *source, const char *name, int header_count,
                               const char *const *headers, const char *const *header_names) {
    if (!program)
        return NVRTC_ERROR_INVALID_PROGRAM;
    bool is_valid = source && header_count >= 0 && (header_count == 0 || (headers && header_names));
    for (int i = 0; is_valid && i < header_count; i++)
        is_valid = headers[i] && header_names[i];
    if (!is_valid)
        return NVRTC_ERROR_INVALID_INPUT;
    nvrtcProgram made = *program = cu2port_new(sizeof *made);
    made->name = cu2port_nvrtc_text(made, "%s", name && *name ? name : "default_program");
    made->source = cu2port_nvrtc_text(made, "%s", source);
    made->log = "";
    for (int i = 0; i < header_count; i++) {
        cu2port_list_append(&made->header_names, cu2port_nvrtc_text(made, "%s", header_names[i]));
        cu2port_list_append(&made->headers, cu2port_nvrtc_text(made, "%s", headers[i]));
    }
    return NVRTC_SUCCESS;
}

nvrtcResult nvrtcDestroyProgram(nvrtcProgram *program) {
    if (!program || !*program)
        return NVRTC_ERROR_INVALID_PROGRAM;
    nvrtcProgram old = *program;
    for (size_t i = 0; i < old->texts.count; i++)
        free(old->texts.items[i]);
    cu2port_list_clear(&old->texts);
    cu2port_list_clear(&old->header_names);
    cu2port_list_clear(&old->headers);
    cu2port_list_clear(&old->expressions);
    free(old);
    *program = NULL;
    return NVRTC_SUCCESS;
}

nvrtcResult nvrtcAddNameExpression(nvrtcProgram program, const char *expression) {
    if (!program || !expression)
        return program ? NVRTC_ERROR_INVALID_INPUT : NVRTC_ERROR_INVALID_PROGRAM;
    if (program->is_compiled)
        return NVRTC_ERROR_NO_NAME_EXPRESSIONS_AFTER_COMPILATION;
    cu2port_list_append(&program->expressions, cu2port_nvrtc_text(program, "%s", expression));
    return NVRTC_SUCCESS;
}

nvrtcResult nvrtcCompileProgram(nvrtcProgram program, int option_count, const char *const *options) {
    if (!program)
        return NVRTC_ERROR_INVALID_PROGRAM;
    bool is_valid = option_count == 0 || (option_count > 0 && options);
    for (int i = 0; is_valid && i < option_count; i++)
        is_valid = options[i];
    if (!is_valid)
        return NVRTC_ERROR_INVALID_INPUT;
    program->is_compiled = true;
    program->image = NULL;
    return cu2port_nvrtc_translate(program, option_count, options);
}

nvrtcResult nvrtcGetLoweredName(nvrtcProgram program, const char *expression, const char **name) {
    if (!program || !expression || !name)
        return program ? NVRTC_ERROR_INVALID_INPUT : NVRTC_ERROR_INVALID_PROGRAM;
    if (!program->image)
        return NVRTC_ERROR_NO_LOWERED_NAMES_BEFORE_COMPILATION;
    size_t index = 0;
    while (index < program->expressions.count && strcmp(program->expressions.items[index], expression) != 0)
        index++;
    const char *mark = cu2port_nvrtc_text(program, "\n// " CU2PORT_NAME_VARIABLE "%zu ", index);
    const char *found = strstr(program->image, mark);
    if (!found)
        return NVRTC_ERROR_NAME_EXPRESSION_NOT_VALID;
    found += strlen(mark);
    *name = cu2port_nvrtc_text(program, "%.*s", (int)strcspn(found, "\n"), found);
    return NVRTC_SUCCESS;
}

// `text` is NULL if the program has none.
static nvrtcResult give_size(const char *text, size_t *size) {
    if (!text || !size)
        return text ? NVRTC_ERROR_INVALID_INPUT : NVRTC_ERROR_INVALID_PROGRAM;
    *size = strlen(text) + 1;
    return NVRTC_SUCCESS;
}

static nvrtcResult give_text(const char *text, char *to) {
    if (!text || !to)
        return give_size(text, NULL);
    memcpy(to, text, strlen(text) + 1);
    return NVRTC_SUCCESS;
}

nvrtcResult nvrtcGetProgramLogSize(nvrtcProgram program, size_t *size) {
    return give_size(program ? program->log : NULL, size);
}

nvrtcResult nvrtcGetProgramLog(nvrtcProgram program, char *log) {
    return give_text(program ? program->log : NULL, log);
}

nvrtcResult nvrtcGetPTXSize(nvrtcProgram program, size_t *size) {
    return give_size(program ? program->image : NULL, size);
}

nvrtcResult nvrtcGetPTX(nvrtcProgram program, char *image) {
    return give_text(program ? program->image : NULL, image);
}

nvrtcResult nvrtcGetCUBINSize(nvrtcProgram program, size_t *size) {
    return nvrtcGetPTXSize(program, size);
}

nvrtcResult nvrtcGetCUBIN(nvrtcProgram program, char *image) {
    return nvrtcGetPTX(program, image);
}
