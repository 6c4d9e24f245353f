/* The module that -ptx, -cubin, -fatbin and NVRTC write, and that cuModuleLoad reads. It is text with no NUL,
 * and tells its own end:
 *
 *   cu2port module VERSION CONTRACT
 *   unit WARP_SIZE FAST_MATH SYMBOLS KERNELS SOURCE_SIZE       any number of units
 *   symbol NAME SIZE IS_MANAGED HEX                            its first bytes, or - for zeros
 *   kernel NAME ENTRY FLAGS SHARED_SIZE BOUND PARAMETERS {SIZE ALIGNMENT IS_POINTER} SYMBOLS {INDEX}
 *   source                                                     then the OpenCL C
 *   end
 *
 * A NAME is the linker's, or -. The other fields are those of abi.h. Lines that start with // may come before
 * any line but the first. */
#ifndef CU2PORT_IMAGE_H
#define CU2PORT_IMAGE_H

#define CU2PORT_IMAGE_MARK "cu2port module"
enum { CU2PORT_IMAGE_VERSION = 1 };

/* NVRTC learns the linker's name for an expression from a variable whose name is this and a number, and that
 * the expression initializes. A comment in the module gives the variable, a blank and the name. */
#define CU2PORT_NAME_VARIABLE "cu2port_name_"

#endif
