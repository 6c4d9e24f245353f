// What host code calls once its launches and kernels are rewritten.
#ifndef CU2PORT_STUB_H
#define CU2PORT_STUB_H

#include "../cuda_runtime_api.h"
#include "launch.h"

#include <stdio.h>
#include <stdlib.h>

extern "C++" {
namespace cu2port {

// Always false, for the launches that are written `configure(...) ? void() : kernel(...)`.
inline bool configure(dim3 grid, dim3 block, size_t shared_size = 0, cudaStream_t stream = 0) {
    cu2port_push_configuration(grid, block, shared_size, stream);
    return false;
}

[[noreturn]] inline void device_only(const char *function = __builtin_FUNCTION()) {
    fprintf(stderr, "cu2port: host code called '%s', which is __device__ only\n", function);
    abort();
}

// Under -Wcast-qual, g++ refuses to cast the address of a __restrict__ pointer.
template <class T> void *place_of(T &value) {
    return (void *)(__UINTPTR_TYPE__)__builtin_addressof(value);
}

template <class T> struct argument {
    void *place;
    argument(T &value) : place(cu2port::place_of<T>(value)) {}
    void *address() {
        return place;
    }
};

// A kernel receives a reference as a pointer.
template <class T> struct argument<T &> {
    void *pointer;
    argument(T &value) : pointer(cu2port::place_of<T>(value)) {}
    void *address() {
        return &pointer;
    }
};

template <class T> struct argument<T &__restrict__> : argument<T &> {
    using argument<T &>::argument;
};

// g++ keeps a template argument's __restrict__ in the function types that are made from it.
template <class T> struct unrestricted {
    typedef T type;
};
template <class T> struct unrestricted<T *__restrict__> : unrestricted<T *> {};
template <class T> struct unrestricted<T *const __restrict__> : unrestricted<T *> {};
template <class T> struct unrestricted<T *volatile __restrict__> : unrestricted<T *> {};
template <class T> struct unrestricted<T &__restrict__> : unrestricted<T &> {};

// The parameters' types choose among a kernel's overloads.
template <class... Parameters> struct stub {
    typedef void (*pointer)(typename unrestricted<Parameters>::type...);

    static void launch(pointer self, argument<Parameters>... parameters) {
        void *arguments[] = {parameters.address()..., nullptr};
        cu2port_launch_configured((const void *)self, arguments);
    }
};

template <class... Parameters>
void launch(typename stub<Parameters...>::pointer self, Parameters &...parameters) {
    stub<Parameters...>::launch(self, parameters...);
}

// The managed memory behind a __managed__ variable, which starts as a copy of *First.
template <class T, T *First> T &managed() {
    static T *const memory = (T *)cu2port_managed_variable((const void *)First, sizeof(T));
    return *memory;
}

#if __cplusplus >= 201402L
// A lambda's type has no name, yet registration must spell the kernels that it instantiates. So a launched
// lambda passes through site<Id, ...>::name, which defines a friend function whose result reveals the type.
// `Enclosing` holds the arguments of the templates around the lambda.
template <long long Value> struct value {};

#ifndef __clang__
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wnon-template-friend"
#endif
template <class Site, class Lambda> struct naming {
    friend auto closure_at(Site) {
        return (Lambda *)nullptr;
    }
};

template <unsigned Id, class... Enclosing> struct site {
    friend auto closure_at(site);

    template <class Lambda, size_t = sizeof(naming<site, Lambda>)>
    static constexpr Lambda name(Lambda lambda) {
        return lambda;
    }
};
#ifndef __clang__
#pragma GCC diagnostic pop
#endif
#endif

} // namespace cu2port
} // extern "C++"

// A lambda in a macro has a site and captures for each use. The unit's registration defines them by line:
//   #define cu2port_lambda_ID_LINE ~, (SITE), (CAPTURES)
// A use that no kernel takes has no such definition, and keeps what was written.
#define CU2PORT_SITE(id) CU2PORT_APPLY(CU2PORT_PICK_SITE, CU2PORT_USE(id, __LINE__), (), ~)
#define CU2PORT_CAPTURES(id, ...)                                                                            \
    CU2PORT_APPLY(CU2PORT_PICK_CAPTURES, CU2PORT_USE(id, __LINE__), ~, (__VA_ARGS__), ~)
#define CU2PORT_USE(id, line) CU2PORT_PASTE_USE(id, line)
#define CU2PORT_PASTE_USE(id, line) cu2port_lambda_##id##_##line
#define CU2PORT_APPLY(macro, ...) macro(__VA_ARGS__)
#define CU2PORT_PICK_SITE(marker, site, ...) CU2PORT_OPEN site
#define CU2PORT_PICK_CAPTURES(marker, site, captures, ...) CU2PORT_OPEN captures
#define CU2PORT_OPEN(...) __VA_ARGS__

#endif
