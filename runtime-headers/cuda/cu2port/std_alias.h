// cuda::std is the host's standard library, whose constexpr functions device code may call.
#ifndef CU2PORT_STD_ALIAS_H
#define CU2PORT_STD_ALIAS_H

#ifndef __HIP__ // HIP output borrows this header
#include "../cuda_runtime.h"
#endif

#include <cstddef>

namespace cuda {

enum thread_scope { thread_scope_system, thread_scope_device, thread_scope_block, thread_scope_thread = 10 };

namespace std {
using namespace ::std;
}

} // namespace cuda

#endif
