// The functions of warp.h over the whole wavefront, for code that takes its width from warpSize.
// Masks have 64 bits. A program uses this header or warp.h, never both.
#ifndef CU2PORT_HIP_NATIVE_WARP_H
#define CU2PORT_HIP_NATIVE_WARP_H

#if defined(CU2PORT_HIP_WARP_H) && !defined(CU2PORT_NATIVE_WARPS)
#error "these files were translated with and without --native-warps"
#endif

#define CU2PORT_NATIVE_WARPS 1
#include "warp.h"

#endif
