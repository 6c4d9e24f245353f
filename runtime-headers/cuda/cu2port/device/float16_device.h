// Shuffles and atomic addition of a 16-bit type and its pair; part of float16_types.h.

namespace cu2port {

__device__ inline unsigned to_bits(CU2PORT_ONE value) {
    return value.__x;
}
__device__ inline unsigned to_bits(CU2PORT_TWO value) {
    return pair_bits(value);
}
template <> __device__ inline CU2PORT_ONE from_bits<CU2PORT_ONE>(unsigned long long bits) {
    return CU2PORT_OF_BITS(bits);
}
template <> __device__ inline CU2PORT_TWO from_bits<CU2PORT_TWO>(unsigned long long bits) {
    return CU2PORT_PAIR_OF_BITS((unsigned)bits);
}

} // namespace cu2port

CU2PORT_SHUFFLES(CU2PORT_ONE)
CU2PORT_SHUFFLES(CU2PORT_TWO)

CU2PORT_YIELDING __device__ CU2PORT_ONE atomicAdd(CU2PORT_ONE *address, CU2PORT_ONE value) {
    unsigned short seen = 0, expected;
    do {
        expected = seen;
        seen = atomicCAS(&address->__x, expected, __hadd(CU2PORT_OF_BITS(expected), value).__x);
    } while (seen != expected);
    return CU2PORT_OF_BITS(seen);
}

CU2PORT_YIELDING __device__ CU2PORT_TWO atomicAdd(CU2PORT_TWO *address, CU2PORT_TWO value) {
    return CU2PORT_PAIR_OF_BITS(
        cu2port::CU2PORT_NAME(atomic_add_, _pair)((unsigned *)address, cu2port::pair_bits(value)));
}
