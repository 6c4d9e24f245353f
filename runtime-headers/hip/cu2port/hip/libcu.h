// libcu++'s atomics, barriers, pipelines and functors. cuda::std is the host's standard library.
#ifndef CU2PORT_HIP_LIBCU_H
#define CU2PORT_HIP_LIBCU_H

#include "waits.h"

#if defined(__cplusplus) && defined(__HIP__)
// clang-format off
#include "borrow_begin.h"
#include CU2PORT_BORROWED(cuda/functional)
#include CU2PORT_BORROWED(cuda/pipeline)
#include CU2PORT_BORROWED(cuda_pipeline.h)
#include "borrow_end.h"
// clang-format on
#elif defined(CU2PORT_HIP_ON_OPENCL)
#include <cuda/functional>
#include <cuda/pipeline>
#include <cuda_pipeline.h>
#elif defined(__cplusplus)
namespace std {}
namespace cuda {
namespace std {
using namespace ::std;
}
} // namespace cuda
#endif
#endif
