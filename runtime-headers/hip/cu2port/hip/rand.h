// hipRAND, whose header names two types as only C++ can.
#ifndef CU2PORT_HIP_RAND_H
#define CU2PORT_HIP_RAND_H

#ifdef __cplusplus
#include <hiprand/hiprand.h>
#else
typedef unsigned short __half;
typedef struct rocrand_generator_base_type rocrand_generator_base_type;
#define half cu2port_half // which cuRAND leaves to the program
#include <hiprand/hiprand.h>
#undef half
#endif

#endif
