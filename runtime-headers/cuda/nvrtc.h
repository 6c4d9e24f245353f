/* NVRTC. A program is translated by the installed cu2port; see docs/driver-api.md. */
#ifndef __NVRTC_H__ /* programs test for this name */
#define __NVRTC_H__

#include <stdlib.h>

#define CU2PORT_NVRTC_RESULTS(X)                                                                             \
    X(NVRTC_SUCCESS)                                                                                         \
    X(NVRTC_ERROR_OUT_OF_MEMORY)                                                                             \
    X(NVRTC_ERROR_PROGRAM_CREATION_FAILURE)                                                                  \
    X(NVRTC_ERROR_INVALID_INPUT)                                                                             \
    X(NVRTC_ERROR_INVALID_PROGRAM)                                                                           \
    X(NVRTC_ERROR_INVALID_OPTION)                                                                            \
    X(NVRTC_ERROR_COMPILATION)                                                                               \
    X(NVRTC_ERROR_BUILTIN_OPERATION_FAILURE)                                                                 \
    X(NVRTC_ERROR_NO_NAME_EXPRESSIONS_AFTER_COMPILATION)                                                     \
    X(NVRTC_ERROR_NO_LOWERED_NAMES_BEFORE_COMPILATION)                                                       \
    X(NVRTC_ERROR_NAME_EXPRESSION_NOT_VALID)                                                                 \
    X(NVRTC_ERROR_INTERNAL_ERROR)

#define CU2PORT_ENUMERATOR(name) name,
typedef enum { CU2PORT_NVRTC_RESULTS(CU2PORT_ENUMERATOR) } nvrtcResult;
#undef CU2PORT_ENUMERATOR

typedef struct _nvrtcProgram *nvrtcProgram;

#ifdef __cplusplus
extern "C" {
#endif

const char *nvrtcGetErrorString(nvrtcResult result);
nvrtcResult nvrtcVersion(int *major, int *minor);
nvrtcResult nvrtcCreateProgram(nvrtcProgram *program, const char *source, const char *name, int header_count,
                               const char *const *headers, const char *const *header_names);
nvrtcResult nvrtcDestroyProgram(nvrtcProgram *program);
nvrtcResult nvrtcAddNameExpression(nvrtcProgram program, const char *expression);
nvrtcResult nvrtcCompileProgram(nvrtcProgram program, int option_count, const char *const *options);
nvrtcResult nvrtcGetLoweredName(nvrtcProgram program, const char *expression, const char **name);
nvrtcResult nvrtcGetProgramLogSize(nvrtcProgram program, size_t *size);
nvrtcResult nvrtcGetProgramLog(nvrtcProgram program, char *log);
nvrtcResult nvrtcGetPTXSize(nvrtcProgram program, size_t *size);
nvrtcResult nvrtcGetPTX(nvrtcProgram program, char *image);
nvrtcResult nvrtcGetCUBINSize(nvrtcProgram program, size_t *size);
nvrtcResult nvrtcGetCUBIN(nvrtcProgram program, char *image);

#ifdef __cplusplus
}
#endif

#endif
