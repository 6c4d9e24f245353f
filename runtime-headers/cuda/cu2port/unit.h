// Opens a translated unit: what nvcc declares without being asked, and what the unit's registration uses.
#ifndef CU2PORT_UNIT_H
#define CU2PORT_UNIT_H

#ifndef __CUDACC__
#define __CUDACC__ 1
#endif

#include "../cuda_runtime.h"
#include "abi.h"
#include "stub.h"

// With the device's bodies gone, what only they used looks unused.
#pragma GCC diagnostic ignored "-Wunused-function"
#pragma GCC diagnostic ignored "-Wunused-local-typedefs"
#pragma GCC diagnostic ignored "-Wunused-parameter"
#pragma GCC diagnostic ignored "-Wunused-variable"
#pragma GCC diagnostic ignored "-Wunused-but-set-variable"
#pragma GCC diagnostic ignored "-Wunknown-pragmas"
#ifdef __clang__
#pragma clang diagnostic ignored "-Wunused-const-variable"
#pragma clang diagnostic ignored "-Wunused-lambda-capture"
#pragma clang diagnostic ignored "-Wunused-private-field"
#endif

#define CU2PORT_QUOTE(...) #__VA_ARGS__
#define CU2PORT_EXPAND_AND_QUOTE(...) CU2PORT_QUOTE(__VA_ARGS__)

#define CU2PORT_ASSERT_MACRO(name, ...)                                                                      \
    static_assert(cu2port::same_text(CU2PORT_EXPAND_AND_QUOTE(name), #__VA_ARGS__),                          \
                  "the kernels were translated with " #name " as " #__VA_ARGS__                              \
                  "; translate again to change it")
// A typedef may ask for more alignment than its struct has.
#define CU2PORT_ASSERT_LAYOUT(size, alignment, ...)                                                          \
    static_assert(sizeof(__VA_ARGS__) == (size) && alignof(__VA_ARGS__) >= (alignment),                      \
                  "the kernels expect " #__VA_ARGS__ " to have size " #size " and alignment " #alignment)
#define CU2PORT_ASSERT_OFFSET(offset, member, ...)                                                           \
    static_assert(__builtin_offsetof(__VA_ARGS__, member) == (offset),                                       \
                  "the kernels expect " #__VA_ARGS__ "::" #member " at offset " #offset)

namespace cu2port {

constexpr bool same_text(const char *a, const char *b) {
    return *a == *b && (!*a || same_text(a + 1, b + 1));
}

template <class Signature> const void *address_of(Signature *kernel) {
    return (const void *)kernel;
}

template <size_t Size, class T> const void *shadow_of(T &variable) {
    static_assert(sizeof(T) == Size, "the kernels expect this device variable to have another size");
    return (const void *)__builtin_addressof(variable);
}

#if __cplusplus >= 201402L
template <class T> T pointee(T *);
template <unsigned Id, class... Enclosing>
using closure = decltype(cu2port::pointee(closure_at(site<Id, Enclosing...>())));

// Calls Unit<0>::cu2port_add, and has the compiler instantiate it after the templates that hold the lambdas:
// g++ takes pending instantiations breadth first.
template <template <unsigned> class Unit, unsigned Depth = 200> struct after_lambdas {
    static void cu2port_add() {
        after_lambdas<Unit, Depth - 1>::cu2port_add();
    }
};

template <template <unsigned> class Unit> struct after_lambdas<Unit, 0> : Unit<0> {};
#endif

} // namespace cu2port

#endif
