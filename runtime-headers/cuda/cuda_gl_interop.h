/* Sharing buffers with OpenGL is not provided, so each use of it is refused by name. Some programs include
 * this header and use none of it. */
#include "cuda_runtime_api.h"
