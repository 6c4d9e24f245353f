// CUB's operators, small types, iterators and helpers.
#ifndef CU2PORT_CUB_BASICS_CUH
#define CU2PORT_CUB_BASICS_CUH
#pragma GCC system_header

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

template <class T> struct Traits {
    static_assert(std::numeric_limits<T>::is_specialized, "this type has no known least and greatest values");

    CU2PORT_BOTH static T Max() {
        return std::numeric_limits<T>::max();
    }
    CU2PORT_BOTH static T Lowest() {
        return std::numeric_limits<T>::lowest();
    }
};
#define CU2PORT_NARROW_TRAITS(T, from_bits, greatest)                                                        \
    template <> struct Traits<T> {                                                                           \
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

template <class K, class V> struct KeyValuePair {
    typedef K Key;
    typedef V Value;

    K key;
    V value;

    KeyValuePair() = default;
    CU2PORT_BOTH KeyValuePair(const K &first, const V &second) : key(first), value(second) {}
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
    template <class... Tuning> CachingDeviceAllocator(Tuning...) {}
    cudaError_t DeviceAllocate(void **memory, size_t bytes, cudaStream_t = 0) {
        return cudaMalloc(memory, bytes);
    }
    cudaError_t DeviceFree(void *memory) {
        return cudaFree(memory);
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
using engine::value_of;
using engine::view_of;
using engine::view_type;

// A radix sort's order: that of a range of the key's bits, once they are arranged to rise with its value.
template <class Key, bool Descending> struct radix_order {
    static_assert((std::is_arithmetic<Key>::value && sizeof(Key) <= 8) || std::is_same<Key, __half>::value ||
                      std::is_same<Key, __nv_bfloat16>::value,
                  "a radix sort's keys are numbers of up to 8 bytes");
    typedef cu2port::choose<
        sizeof(Key) == 1, uint8_t,
        cu2port::choose<sizeof(Key) == 2, uint16_t, cu2port::choose<sizeof(Key) == 4, uint32_t, uint64_t>>>
        Bits;

    int begin_bit, end_bit;

    CU2PORT_BOTH Bits digits(Key key) const {
        const Bits sign = (Bits)1 << (8 * sizeof(Key) - 1);
        Bits bits;
        memcpy(&bits, &key, sizeof bits);
        if (!std::is_integral<Key>::value)
            bits = bits > sign ? ~bits : bits | sign; // both zeros are one
        else if (std::is_signed<Key>::value)
            bits ^= sign;
        return end_bit <= begin_bit
                   ? 0
                   : (Bits)(bits << (8 * sizeof(Key) - end_bit)) >> (8 * sizeof(Key) - end_bit + begin_bit);
    }
    CU2PORT_BOTH bool operator()(Key a, Key b) const {
        return Descending ? digits(b) < digits(a) : digits(a) < digits(b);
    }
};

} // namespace detail
} // namespace cub

#endif
