// The top of the file: extensions, macros and the helpers in use.
#include "opencl/print/printer.h"

#include <cu2port/abi.h>
#include <string.h>

static const char offsets[] =
    "\n// With no shared virtual memory, a pointer arrives as a buffer and an offset.\n"
    "#ifdef CU2PORT_OFFSETS\n"
    "#define CU_OFFSET(p) , ulong cu_offset_##p\n"
    "#define CU_REBASE(p) p = (__global void *)((__global char *)p + cu_offset_##p)\n"
    "#else\n"
    "#define CU_OFFSET(p)\n"
    "#define CU_REBASE(p)\n"
    "#endif\n";

static void enable(Buffer *out, const char *extension) {
    buffer_printf(out, "#ifdef %s\n#pragma OPENCL EXTENSION %s : enable\n#endif\n", extension, extension);
}

static void print_alias_types(const Printer *printer, Buffer *out) {
    const char *heading = "\n// The program reaches bytes of other types through these.\n";
    for (TypeKind kind = TYPE_VOID; kind < TYPE_POINTER; kind++) {
        if (!printer->alias_used[kind])
            continue;
        const char *name = type_scalar_name(type_scalar(kind));
        buffer_puts(out, heading);
        heading = "";
        print_guarded(
            printer, out, type_needs(type_scalar(kind)),
            arena_printf(printer->arena, "typedef %s __attribute__((may_alias)) cu_any_%s;\n", name, name));
    }
}

void print_heading(const KernelTree *tree, Buffer *out) {
    buffer_puts(out, "// The kernels of ");
    buffer_put_c_string(out, tree->source_name, strlen(tree->source_name));
    buffer_puts(out, " in OpenCL C 1.2, translated by cu2port.\n");
    buffer_printf(out, "#define %s %d // the version of their contract with the runtime\n",
                  CU2PORT_CONTRACT_MACRO, CU2PORT_CONTRACT);
}

void print_prelude(Printer *printer, const KernelTree *tree, Buffer *out) {
    unsigned flags = 0;
    FOR_EACH (kernel, tree->kernels)
        flags |= (*kernel)->facts->flags;
    buffer_puts(out, "// What cu2port supplies to the kernels that include this file.\n");
    if (flags & CU2PORT_KERNEL_DOUBLES)
        enable(out, "cl_khr_fp64");
    if (flags & CU2PORT_KERNEL_ATOMICS_64) {
        enable(out, "cl_khr_int64_base_atomics");
        enable(out, "cl_khr_int64_extended_atomics");
    }
    buffer_puts(out, offsets);
    print_alias_types(printer, out);
    print_helpers(printer, tree, out);
}
