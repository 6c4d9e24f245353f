// The C++ types that a texel can have.
#ifndef CU2PORT_CHANNEL_DESCRIPTOR_H
#define CU2PORT_CHANNEL_DESCRIPTOR_H

#include "cuda_runtime_api.h"

#ifdef __cplusplus
extern "C++" {
namespace cu2port {

// `floats` is what a fetch gives when it normalizes.
template <class T> struct texel_traits {
    typedef char channel;
    enum { count = 0, kind = cudaChannelFormatKindNone };
};

#define CU2PORT_TEXEL(Texel, Channel, Floats, channels, Kind)                                                \
    template <> struct texel_traits<Texel> {                                                                 \
        typedef Channel channel;                                                                             \
        typedef Floats floats;                                                                               \
        enum { count = channels, kind = cudaChannelFormatKind##Kind };                                       \
    };
#define CU2PORT_TEXELS(name, Channel, Kind)                                                                  \
    CU2PORT_TEXEL(Channel, Channel, float, 1, Kind)                                                          \
    CU2PORT_TEXEL(name##1, Channel, float1, 1, Kind)                                                         \
    CU2PORT_TEXEL(name##2, Channel, float2, 2, Kind)                                                         \
    CU2PORT_TEXEL(name##4, Channel, float4, 4, Kind)

CU2PORT_TEXEL(char, char, float, 1, Signed)
CU2PORT_TEXELS(char, signed char, Signed)
CU2PORT_TEXELS(uchar, unsigned char, Unsigned)
CU2PORT_TEXELS(short, short, Signed)
CU2PORT_TEXELS(ushort, unsigned short, Unsigned)
CU2PORT_TEXELS(int, int, Signed)
CU2PORT_TEXELS(uint, unsigned, Unsigned)
CU2PORT_TEXELS(float, float, Float)

#undef CU2PORT_TEXEL
#undef CU2PORT_TEXELS

inline cudaChannelFormatDesc channel_format(int count, int bits, int kind) {
    return cudaCreateChannelDesc(count > 0 ? bits : 0, count > 1 ? bits : 0, count > 2 ? bits : 0,
                                 count > 2 ? bits : 0, (cudaChannelFormatKind)kind);
}

} // namespace cu2port

template <class T> cudaChannelFormatDesc cudaCreateChannelDesc() {
    typedef cu2port::texel_traits<T> traits;
    return cu2port::channel_format(traits::count, 8 * sizeof(typename traits::channel), traits::kind);
}

inline cudaChannelFormatDesc cudaCreateChannelDescHalf() {
    return cu2port::channel_format(1, 16, cudaChannelFormatKindFloat);
}
inline cudaChannelFormatDesc cudaCreateChannelDescHalf1() {
    return cudaCreateChannelDescHalf();
}
inline cudaChannelFormatDesc cudaCreateChannelDescHalf2() {
    return cu2port::channel_format(2, 16, cudaChannelFormatKindFloat);
}
inline cudaChannelFormatDesc cudaCreateChannelDescHalf4() {
    return cu2port::channel_format(4, 16, cudaChannelFormatKindFloat);
}

} // extern "C++"
#endif

#endif
