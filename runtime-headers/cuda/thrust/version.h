// The release of Thrust whose interface these headers follow.
#ifndef THRUST_VERSION
#define THRUST_VERSION 200301
#define THRUST_MAJOR_VERSION 2
#define THRUST_MINOR_VERSION 3
#define THRUST_SUBMINOR_VERSION 1
#define THRUST_PATCH_NUMBER 0

#define THRUST_NAMESPACE_BEGIN namespace thrust {
#define THRUST_NAMESPACE_END }
#define THRUST_NS_QUALIFIER ::thrust

// Programs test these with #if, where a missing one would silently choose the other branch.
#define THRUST_CPP_DIALECT (__cplusplus > 201703L ? 2020 : __cplusplus / 100)
#define THRUST_HOST_SYSTEM_CPP 1
#define THRUST_HOST_SYSTEM_OMP 2
#define THRUST_HOST_SYSTEM_TBB 3
#ifndef THRUST_HOST_SYSTEM
#define THRUST_HOST_SYSTEM THRUST_HOST_SYSTEM_CPP
#endif

#define THRUST_DEVICE_SYSTEM_CUDA 1
#define THRUST_DEVICE_SYSTEM_OMP 2
#define THRUST_DEVICE_SYSTEM_TBB 3
#define THRUST_DEVICE_SYSTEM_CPP 4
#ifndef THRUST_DEVICE_SYSTEM
#define THRUST_DEVICE_SYSTEM THRUST_DEVICE_SYSTEM_CUDA
#elif THRUST_DEVICE_SYSTEM != THRUST_DEVICE_SYSTEM_CUDA
#error "cu2port's Thrust has the CUDA device system only; leave THRUST_DEVICE_SYSTEM undefined"
#endif
#endif
