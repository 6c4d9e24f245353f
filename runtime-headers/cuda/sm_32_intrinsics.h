/* Programs include this name; its declarations are in cuda_runtime.h. */
#include "cuda_runtime.h"
