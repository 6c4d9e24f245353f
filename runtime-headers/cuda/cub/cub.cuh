// All of CUB. Its other headers bring in the same, since programs lean on what they include of each other.
#ifndef CU2PORT_CUB_CUH
#define CU2PORT_CUB_CUH

#include "../thrust/detail/all.h"
#include "detail/device_elements.cuh"
#include "detail/device_histogram.cuh"
#include "detail/device_selections.cuh"
#include "detail/device_sorts.cuh"
#include "detail/neighbours.cuh"
#include "detail/tile_sorts.cuh"

#endif
