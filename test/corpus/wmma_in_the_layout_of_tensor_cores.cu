// The same products, with the fragments that NVIDIA's row uses. Shuffles stand in for the instruction.
// modes: opencl
// on hip: tests a library of cu2port's
#define CU2PORT_TILES_BY_SHUFFLES
#include "wmma_products.cu"
