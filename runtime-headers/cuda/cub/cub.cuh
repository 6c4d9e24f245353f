// All of CUB. Its other headers bring in the same, since programs lean on what they include of each other.
#ifndef CU2PORT_CUB_CUH
#define CU2PORT_CUB_CUH

#include "../thrust/detail/all.h"
#include "detail/device_sorts.cuh"
#include "detail/tiles.cuh"

#endif
