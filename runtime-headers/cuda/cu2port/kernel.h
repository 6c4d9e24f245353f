// Lets a header that is never rewritten, such as cu2port's Thrust, define and launch kernels.
//
//   template <class T, class F> __global__ void apply(T *data, F f) {
//       CU2PORT_KERNEL_BODY((apply<T, F>, data, f), apply_on_device(data, f));
//   }
//   CU2PORT_LAUNCH((apply<T, F>), blocks, threads, 0, stream)(data, f);
//
// The unit's registration spells each instantiation at file scope, so a kernel's template arguments must not
// be private or local types, or lambdas written in such a header.
#ifndef CU2PORT_KERNEL_H
#define CU2PORT_KERNEL_H

#define CU2PORT_UNWRAP(...) __VA_ARGS__

#ifdef __CUDA__ // the translator's own parse

#define CU2PORT_KERNEL_BODY(kernel_and_parameters, ...) __VA_ARGS__
// clang-format off
#define CU2PORT_LAUNCH(kernel, ...) CU2PORT_UNWRAP kernel<<<__VA_ARGS__>>>
// clang-format on

#else

#include "stub.h"

#define CU2PORT_KERNEL_BODY(kernel_and_parameters, ...) ::cu2port::launch kernel_and_parameters
#define CU2PORT_LAUNCH(kernel, ...) ::cu2port::configure(__VA_ARGS__) ? void() : CU2PORT_UNWRAP kernel

#endif
#endif
