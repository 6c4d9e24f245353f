// How the device library's declarations reach both of their readers: clang, which tells __host__ from
// __device__ overloads, and the host compiler, for which __device__ means nothing.
#ifndef CU2PORT_DEVICE_BINDING_H
#define CU2PORT_DEVICE_BINDING_H

#include "primitives.h"

// A definition that gives way to one of the same signature, be it a program's own or a newer C library's:
// overload resolution prefers a plain function to a template.
#define CU2PORT_YIELDING template <int = 0> inline

// CU2PORT_DEVICE_SIDE holds the device twin of a host function. The host compiler would see a clash.
#ifdef __CUDA__
#define CU2PORT_DEVICE_SIDE(...) __VA_ARGS__
#else
#define CU2PORT_DEVICE_SIDE(...)
#endif

// Keeps a long function out of its callers. PoCL's compile time grows fast with the loops between barriers.
#define CU2PORT_APART CU2PORT_DEVICE_SIDE(__attribute__((annotate("cu2port.apart"))))

namespace cu2port {

// Keeps a parameter out of template argument deduction, so that its argument converts.
template <class T> struct identity {
    typedef T type;
};

#ifdef __CUDA__
// For lib/frontend/shared.h.
template <class T> union unconstructed {
    T value;
    __device__ unconstructed() {}
    __device__ ~unconstructed() {}
};
#endif

} // namespace cu2port

#endif
