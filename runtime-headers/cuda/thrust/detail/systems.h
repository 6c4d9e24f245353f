// Which side an iterator or a policy belongs to, the runner that follows, and how failures are thrown.
#ifndef CU2PORT_THRUST_SYSTEMS_H
#define CU2PORT_THRUST_SYSTEMS_H
#pragma GCC system_header

#include "../../cu2port/parallel/runners.h"
#include "../version.h"

#include <string>
#include <system_error>

namespace thrust {

namespace system {
using std::error_category;
using std::error_code;
using std::system_error;

inline const error_category &cuda_category() {
    static const struct : error_category {
        const char *name() const noexcept override {
            return "cuda";
        }
        std::string message(int error) const override {
            return std::string(cudaGetErrorName((cudaError_t)error)) + ": " +
                   cudaGetErrorString((cudaError_t)error);
        }
    } category;
    return category;
}
} // namespace system

using system::cuda_category;
using system::error_category;
using system::error_code;
using system::system_error;

// In rising order of precedence: an algorithm runs on the device if any of its iterators is there.
typedef std::integral_constant<int, 0> any_system_tag;
typedef std::integral_constant<int, 1> host_system_tag;
typedef std::integral_constant<int, 2> device_system_tag;

// For a function that passes any policy on.
template <class Derived> struct execution_policy {};

// Not in detail, whose functions an unqualified call with a policy would then find.
namespace policies {
template <class System> struct policy : execution_policy<policy<System>> {
    cudaStream_t stream;
    bool returns_early;

    CU2PORT_BOTH constexpr policy() : stream(nullptr), returns_early(false) {}
    CU2PORT_BOTH constexpr policy(cudaStream_t queue, bool early) : stream(queue), returns_early(early) {}

    CU2PORT_BOTH constexpr policy on(cudaStream_t queue) const {
        return {queue, returns_early};
    }
    // Temporary memory comes from the stream's pool, whichever allocator is named.
    template <class Allocator> CU2PORT_BOTH constexpr policy operator()(Allocator &&) const {
        return *this;
    }
};
// With no constructor, thrust::seq is a plain constant in a kernel.
template <> struct policy<host_system_tag> : execution_policy<policy<host_system_tag>> {
    template <class Allocator> CU2PORT_BOTH constexpr policy operator()(Allocator &&) const {
        return *this;
    }
};
} // namespace policies

namespace detail {

namespace engine = cu2port::parallel;
using engine::index;
using engine::value_of;
using engine::view_of;
using engine::view_type;

[[noreturn]] inline void raise(cudaError_t error) {
    cudaGetLastError();
#ifdef __cpp_exceptions
    if (error == cudaErrorMemoryAllocation)
        throw std::bad_alloc();
    throw system_error(error, cuda_category());
#else
    fprintf(stderr, "thrust: %s\n", cudaGetErrorString(error));
    abort();
#endif
}

inline void check(cudaError_t error) {
    if (error != cudaSuccess)
        raise(error);
}

template <class T, class = void>
struct plain_system
    : std::integral_constant<int, std::is_pointer<T>::value &&
                                      !std::is_function<typename std::remove_pointer<T>::type>::value> {};
template <class T>
struct plain_system<T, cu2port::if_valid<typename T::iterator_category>> : host_system_tag {};

template <class T, class = void> struct own_system : plain_system<T> {};
template <class T> struct own_system<T, cu2port::if_valid<typename T::cu2port_system>> : T::cu2port_system {};

template <class... T> struct joint_system : any_system_tag {};
template <class Head, class... Tail>
struct joint_system<Head, Tail...> : cu2port::choose<(own_system<Head>::value > joint_system<Tail...>::value),
                                                     own_system<Head>, joint_system<Tail...>> {};

// Arguments that are not iterators count as belonging anywhere.
template <class... T> using system_of = typename joint_system<T...>::type;

using policies::policy;

template <class Derived> std::false_type is_no_policy(const execution_policy<Derived> *);
std::true_type is_no_policy(const volatile void *);
template <class... T> struct without_policy {};
template <class First, class... T>
struct without_policy<First, T...> : std::enable_if<decltype(detail::is_no_policy((First *)nullptr))::value> {
};

// Libraries that are built on Thrust use these.
using std::false_type;
using std::true_type;
template <class T> struct is_proxy_reference : false_type {};
template <class Derived> CU2PORT_BOTH Derived &derived_cast(execution_policy<Derived> &where) {
    return static_cast<Derived &>(where);
}
template <class Derived> CU2PORT_BOTH const Derived &derived_cast(const execution_policy<Derived> &where) {
    return static_cast<const Derived &>(where);
}
template <class Derived>
CU2PORT_BOTH execution_policy<Derived> &strip_const(const execution_policy<Derived> &where) {
    return const_cast<execution_policy<Derived> &>(where);
}

inline engine::on_host runner_for(policy<host_system_tag>) {
    return {};
}
template <class System> engine::in_kernels runner_for(policy<System> where) {
    static_assert(std::is_same<System, any_system_tag>::value ||
                      std::is_same<System, device_system_tag>::value,
                  "cu2port's Thrust takes no execution policy of a program's own");
    return {where.stream, !where.returns_early, nullptr, raise};
}

} // namespace detail

constexpr detail::policy<host_system_tag> host = {}, seq = {};
constexpr detail::policy<device_system_tag> device = {};

namespace system {
namespace cuda {
typedef device_system_tag tag;
constexpr thrust::detail::policy<tag> par = {}, par_nosync = {nullptr, true};

template <class Derived> CU2PORT_BOTH cudaStream_t stream(const execution_policy<Derived> &where) {
    return thrust::detail::derived_cast(where).stream;
}
} // namespace cuda

// The host's systems all run in the calling thread.
namespace cpp {
typedef host_system_tag tag;
constexpr thrust::detail::policy<tag> par = {};
} // namespace cpp
namespace omp = cpp;
namespace tbb = cpp;

namespace detail {
using std::bad_alloc;
}
} // namespace system

namespace cuda = system::cuda;
namespace cuda_cub = system::cuda;
namespace cpp = system::cpp;
namespace omp = system::cpp;
namespace tbb = system::cpp;

} // namespace thrust

// Offers detail::name(runner, ...) as thrust::name, with and without a policy. Device code runs it in the
// calling thread, whatever the policy. A policy is taken as its base, so that a library's own function of the
// same name is the better match.
#define CU2PORT_THRUST_RESULT(name) decltype(detail::name(detail::engine::on_host(), arguments...))
#define CU2PORT_THRUST_WITH_POLICY(name)                                                                     \
    template <class Derived, class... Arguments>                                                             \
    auto name(const execution_policy<Derived> &where, Arguments... arguments)                                \
        -> CU2PORT_THRUST_RESULT(name) {                                                                     \
        return detail::name(detail::runner_for(detail::derived_cast(where)), arguments...);                  \
    }                                                                                                        \
    CU2PORT_THRUST_IN_THREAD(name)
#define CU2PORT_THRUST_ALGORITHM(name)                                                                       \
    CU2PORT_THRUST_WITH_POLICY(name)                                                                         \
    template <class... Arguments, class = typename detail::without_policy<Arguments...>::type>               \
    auto name(Arguments... arguments) -> CU2PORT_THRUST_RESULT(name) {                                       \
        return thrust::name(detail::policy<detail::system_of<Arguments...>>(), arguments...);                \
    }
#ifdef __CUDA__
#define CU2PORT_THRUST_IN_THREAD(name)                                                                       \
    template <class Derived, class... Arguments>                                                             \
    __device__ auto name(const execution_policy<Derived> &, Arguments... arguments)                          \
        -> CU2PORT_THRUST_RESULT(name) {                                                                     \
        return detail::name(detail::engine::in_thread(), arguments...);                                      \
    }
#else
#define CU2PORT_THRUST_IN_THREAD(name)
#endif

#endif
