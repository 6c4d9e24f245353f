// The functions that take the place of inline PTX, over the 32-lane warps of warp.h.
#ifndef CU2PORT_HIP_PTX_H
#define CU2PORT_HIP_PTX_H

#include "warp.h"

#if defined(__cplusplus) && defined(__HIPCC__)
// clang-format off
#include "borrow_begin.h"
#include CU2PORT_BORROWED(cu2port/device/ptx.h)
#include "borrow_end.h"
// clang-format on
#endif
#endif
