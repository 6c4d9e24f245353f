// CUB's operators, small types, iterators and helpers.
#ifndef CU2PORT_CUB_BASICS_CUH
#define CU2PORT_CUB_BASICS_CUH
#pragma GCC system_header

#include "../../cu2port/parallel/radix.h"
#include "../../cuda/functional"
#include "../../cuda_bf16.h"
#include "../../cuda_fp16.h"
#include "../../thrust/detail/iterators.h"

#include <cfloat>
#include <limits>

// The release whose interface these headers follow.
#define CUB_VERSION 200301
#define CUB_MAJOR_VERSION 2
#define CUB_MINOR_VERSION 3
#define CUB_SUBMINOR_VERSION 1

#define CUB_CPP_DIALECT THRUST_CPP_DIALECT
#define CUB_NS_QUALIFIER ::cub
#ifdef __CUDA_ARCH__
#define CUB_PTX_ARCH __CUDA_ARCH__
#else
#define CUB_PTX_ARCH 0
#endif
#define CUB_RUNTIME_FUNCTION
#define CUB_PTX_WARP_THREADS 32
#define CUB_PTX_LOG_WARP_THREADS 5
#define CUB_MIN(a, b) ((b) < (a) ? (b) : (a))
#define CUB_MAX(a, b) ((b) > (a) ? (b) : (a))
#define CUB_QUOTIENT_CEILING(x, y) (((x) + (y) - 1) / (y))
#define CUB_ROUND_UP_NEAREST(x, y) (CUB_QUOTIENT_CEILING(x, y) * (y))
#define CUB_ROUND_DOWN_NEAREST(x, y) ((x) / (y) * (y))
#define CubDebug(error) cub::Debug((cudaError_t)(error), __FILE__, __LINE__)
#define CubDebugExit(error) (CubDebug(error) ? exit(1) : void())

namespace cub {

inline cudaError_t Debug(cudaError_t error, const char *file, int line) {
#ifdef CUB_STDERR
    if (error)
        fprintf(stderr, "CUDA error %d [%s, %d]: %s\n", error, file, line, cudaGetErrorString(error));
#endif
    return error;
}

typedef cu2port::functors::plus<> Sum;
typedef cu2port::functors::minus<> Difference;
typedef cu2port::functors::divides<> Division;
typedef cu2port::functors::minimum<> Min;
typedef cu2port::functors::maximum<> Max;
typedef cu2port::functors::equal_to<> Equality;
typedef cu2port::functors::not_equal_to<> Inequality;

struct NullType {};

template <int Value> struct Int2Type {
    enum { VALUE = Value };
};

template <int N> struct PowerOfTwo {
    enum { VALUE = (N & (N - 1)) == 0 };
};

// Rounds up.
template <int N> struct Log2 {
    enum { VALUE = N <= 1 ? 0 : 32 - __builtin_clz(N <= 1 ? 1 : N - 1) };
};

template <class A, class B> CU2PORT_BOTH constexpr A DivideAndRoundUp(A a, B b) {
    return (A)(a / b + (a % b != 0));
}

enum Category { NOT_A_NUMBER, SIGNED_INTEGER, UNSIGNED_INTEGER, FLOATING_POINT };

namespace detail {
template <class T> struct bit_traits {
    typedef cu2port::parallel::rising_bits<T> Rising;
    typedef typename Rising::Bits UnsignedBits;
    static constexpr Category CATEGORY = !std::is_integral<T>::value ? FLOATING_POINT
                                         : std::is_signed<T>::value  ? SIGNED_INTEGER
                                                                     : UNSIGNED_INTEGER;

    CU2PORT_BOTH static UnsignedBits TwiddleIn(UnsignedBits bits) {
        return Rising::from_stored(bits);
    }
    CU2PORT_BOTH static UnsignedBits TwiddleOut(UnsignedBits bits) {
        return Rising::to_stored(bits);
    }
};
} // namespace detail

template <class T> struct Traits : detail::bit_traits<T> {
    static_assert(std::numeric_limits<T>::is_specialized, "this type has no known least and greatest values");

    CU2PORT_BOTH static T Max() {
        return std::numeric_limits<T>::max();
    }
    CU2PORT_BOTH static T Lowest() {
        return std::numeric_limits<T>::lowest();
    }
};
#define CU2PORT_NARROW_TRAITS(T, from_bits, greatest)                                                        \
    template <> struct Traits<T> : detail::bit_traits<T> {                                                   \
        CU2PORT_BOTH static T Max() {                                                                        \
            return from_bits(greatest);                                                                      \
        }                                                                                                    \
        CU2PORT_BOTH static T Lowest() {                                                                     \
            return from_bits(0x8000 | greatest);                                                             \
        }                                                                                                    \
    };
CU2PORT_NARROW_TRAITS(__half, __ushort_as_half, 0x7bff)
CU2PORT_NARROW_TRAITS(__nv_bfloat16, __ushort_as_bfloat16, 0x7f7f)
#undef CU2PORT_NARROW_TRAITS

template <class T> using FpLimits = Traits<T>;
template <class T> using NumericTraits = Traits<T>;

template <class K, class V> struct KeyValuePair {
    typedef K Key;
    typedef V Value;

    K key;
    V value;

    KeyValuePair() = default;
    CU2PORT_BOTH KeyValuePair(const K &first, const V &second) : key(first), value(second) {}
    template <class OtherKey, class OtherValue>
    CU2PORT_BOTH KeyValuePair(const KeyValuePair<OtherKey, OtherValue> &other)
        : key((K)other.key), value((V)other.value) {}
    CU2PORT_BOTH bool operator!=(const KeyValuePair &other) const {
        return value != other.value || key != other.key;
    }
};

// Of equal values, the lower key wins.
struct ArgMin {
    template <class Pair> CU2PORT_BOTH Pair operator()(const Pair &a, const Pair &b) const {
        return b.value < a.value || (a.value == b.value && b.key < a.key) ? b : a;
    }
};

struct ArgMax {
    template <class Pair> CU2PORT_BOTH Pair operator()(const Pair &a, const Pair &b) const {
        return b.value > a.value || (a.value == b.value && b.key < a.key) ? b : a;
    }
};

template <class Equal> using InequalityWrapper = cu2port::functors::negation<Equal>;

// For a scan of pairs whose keys count the segments that begin at them.
template <class Operation> struct ReduceBySegmentOp {
    Operation op;

    CU2PORT_BOTH ReduceBySegmentOp(Operation within = Operation()) : op(within) {}
    template <class Pair> CU2PORT_BOTH Pair operator()(const Pair &a, const Pair &b) {
        return Pair(a.key + b.key, b.key ? b.value : op(a.value, b.value));
    }
};

template <class Operation> struct ReduceByKeyOp {
    Operation op;

    CU2PORT_BOTH ReduceByKeyOp(Operation within = Operation()) : op(within) {}
    template <class Pair> CU2PORT_BOTH Pair operator()(const Pair &a, const Pair &b) {
        return Pair(b.key, a.key == b.key ? op(a.value, b.value) : b.value);
    }
};

// An initial value that is read on the device, when the algorithm runs.
template <class T, class Iterator = T *> struct FutureValue {
    Iterator place;

    CU2PORT_BOTH explicit FutureValue(Iterator source) : place(source) {}
};

template <class T> struct CastOp {
    template <class From> CU2PORT_BOTH T operator()(const From &value) const {
        return (T)value;
    }
};

template <class T> struct Uninitialized {
    alignas(T) char storage[sizeof(T)];
    CU2PORT_BOTH T &Alias() {
        return *(T *)storage;
    }
};

template <class T> struct DoubleBuffer {
    T *d_buffers[2];
    int selector;

    CU2PORT_BOTH DoubleBuffer(T *current = nullptr, T *alternate = nullptr)
        : d_buffers{current, alternate}, selector(0) {}
    CU2PORT_BOTH T *Current() {
        return d_buffers[selector];
    }
    CU2PORT_BOTH T *Alternate() {
        return d_buffers[selector ^ 1];
    }
};

// The runtime keeps freed memory for reuse already.
struct CachingDeviceAllocator {
    enum { INVALID_DEVICE_ORDINAL = -1 };

    template <class... Tuning> CachingDeviceAllocator(Tuning...) {}
    cudaError_t DeviceAllocate(void **memory, size_t bytes, cudaStream_t = 0) {
        return cudaMalloc(memory, bytes);
    }
    cudaError_t DeviceFree(void *memory) {
        return cudaFree(memory);
    }
    cudaError_t DeviceAllocate(int device, void **memory, size_t bytes, cudaStream_t = 0) {
        int current = 0;
        cudaError_t error = cudaGetDevice(&current);
        if (error || (error = cudaSetDevice(device == INVALID_DEVICE_ORDINAL ? current : device)))
            return error;
        error = cudaMalloc(memory, bytes);
        cudaSetDevice(current);
        return error;
    }
    cudaError_t DeviceFree(int, void *memory) {
        return cudaFree(memory);
    }
    cudaError_t SetMaxCachedBytes(size_t) {
        return cudaSuccess;
    }
    cudaError_t FreeAllCached() {
        return cudaSuccess;
    }
};

enum CacheLoadModifier { LOAD_DEFAULT, LOAD_CA, LOAD_CG, LOAD_CS, LOAD_CV, LOAD_LDG, LOAD_VOLATILE };
enum CacheStoreModifier { STORE_DEFAULT, STORE_WB, STORE_CG, STORE_CS, STORE_WT, STORE_VOLATILE };

template <class T, class Offset = ptrdiff_t> using CountingInputIterator = thrust::counting_iterator<T>;
template <class T, class Offset = ptrdiff_t> using ConstantInputIterator = thrust::constant_iterator<T>;
template <class Offset = ptrdiff_t> using DiscardOutputIterator = thrust::discard_iterator<>;
template <class T, class Function, class Iterator, class Offset = ptrdiff_t>
using TransformInputIterator = thrust::transform_iterator<Function, Iterator, T, T>;

// OpenCL has no choice of cache, so these are pointers.
template <CacheLoadModifier Modifier, class T, class Offset = ptrdiff_t>
using CacheModifiedInputIterator =
    cu2port::choose<Modifier == LOAD_CV || Modifier == LOAD_VOLATILE, const volatile T, const T> *;
template <CacheStoreModifier, class T, class Offset = ptrdiff_t> using CacheModifiedOutputIterator = T *;

template <class Iterator, class Offset = ptrdiff_t, class T = cu2port::parallel::value_of<Iterator>>
class ArgIndexInputIterator {
    Iterator values;
    ptrdiff_t place;

  public:
    typedef KeyValuePair<Offset, T> value_type, reference;
    typedef thrust::detail::system_of<Iterator> cu2port_system;

    CU2PORT_BOTH ArgIndexInputIterator(Iterator source, ptrdiff_t start = 0) : values(source), place(start) {}
    CU2PORT_BOTH reference operator*() const {
        return reference((Offset)place, values[place]);
    }
    CU2PORT_ITERATOR_OVER(ArgIndexInputIterator, place)
};

namespace detail {

namespace engine = cu2port::parallel;
using engine::index;
using engine::radix_order;
using engine::value_of;
using engine::view_of;
using engine::view_type;

} // namespace detail
} // namespace cub

#endif
