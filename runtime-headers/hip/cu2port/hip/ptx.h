// The functions that take the place of inline PTX, over the 32-lane warps of warp.h.
#ifndef CU2PORT_HIP_PTX_H
#define CU2PORT_HIP_PTX_H

#include "intrinsics.h"
#include "warp.h"

#if defined(__cplusplus) && defined(__HIPCC__)
#ifdef __HIP__
#define __cvta_generic_to_shared cu2port_cvta_generic_to_shared
#define __cvta_shared_to_generic cu2port_cvta_shared_to_generic
#endif
// clang-format off
#include "borrow_begin.h"
#include CU2PORT_BORROWED(cu2port/device/ptx.h)
#include "borrow_end.h"
// clang-format on
#undef __cvta_generic_to_shared
#undef __cvta_shared_to_generic
#endif
#endif
