// Writes the device side's types and kernels as the host compiler can name them at the end of the unit.
#pragma once

#include "opencl/host/sources.h"

typedef struct {
    Sources *sources;
    const Map *global_objects;
    Strings hidden_structs; // those that a variable or function of the same name hides
    Map closures;           // from declaration to spelling
    Map lambdas;            // from a site to what lambdas.c made of it
    Strings lambda_macros;  // the #define lines for lambdas in macros; see CU2PORT_SITE
    VECTOR(Span) launched;  // the text of each lambda that was named
    const char *obstacle;   // why the last NULL was returned
} Names;

// NULL for a type that is local, private or unnamed. Spelling a closure type rewrites its lambda.
const char *names_type(Names *names, CXType type);
// For each of the pattern's template parameters, its arguments: one, or those of a pack. NULL as above.
const Strings *names_template_arguments(Names *names, CXCursor function);
// An expression for the address of the kernel's stub, or NULL.
const char *names_kernel(Names *names, CXCursor kernel);
