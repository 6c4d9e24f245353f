// hipRAND, whose header names a type that only C++ has.
#ifndef CU2PORT_HIP_RAND_H
#define CU2PORT_HIP_RAND_H

#ifdef __cplusplus
#include <hiprand/hiprand.h>
#else
typedef unsigned short __half;
#define half cu2port_half // which cuRAND leaves to the program
#include <hiprand/hiprand.h>
#undef half
#endif

#endif
