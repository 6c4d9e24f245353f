/* Programs include this name; its declarations are in cuda_runtime_api.h. */
#include "cuda_runtime_api.h"
