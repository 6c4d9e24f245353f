// CUDA's cooperative groups. HIP's own lack many members, and their tiles differ between releases.
#ifndef CU2PORT_HIP_GROUPS_H
#define CU2PORT_HIP_GROUPS_H

#include "warp.h"

#if defined(__cplusplus) && defined(__HIP__)
// clang-format off
#include "borrow_begin.h"
#include CU2PORT_BORROWED(cooperative_groups/memcpy_async.h)
#include CU2PORT_BORROWED(cooperative_groups/scan.h)
#include "borrow_end.h"
// clang-format on
#elif defined(CU2PORT_HIP_ON_OPENCL)
#include <cooperative_groups/memcpy_async.h>
#include <cooperative_groups/scan.h>
#endif
#endif
