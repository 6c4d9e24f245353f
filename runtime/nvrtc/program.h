// A program of NVRTC. It owns all of its strings.
#ifndef CU2PORT_NVRTC_PROGRAM_H
#define CU2PORT_NVRTC_PROGRAM_H

#include "../core/support.h"
#include "nvrtc.h"

struct _nvrtcProgram { // NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
    char *name, *source;
    List header_names, headers, expressions;
    bool is_compiled;
    char *log, *image; // the second is NULL unless it has compiled well
    List texts;
};

// Lasts as long as the program.
char *cu2port_nvrtc_text(nvrtcProgram program, const char *format, ...) __attribute__((format(printf, 2, 3)));
// Runs the translator, and sets the log and the image.
nvrtcResult cu2port_nvrtc_translate(nvrtcProgram program, int option_count, const char *const *options);

#endif
