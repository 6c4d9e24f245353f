/* cuBLAS with handles. */
#ifndef CUBLAS_V2_H_ /* programs test for this name */
#define CUBLAS_V2_H_

#include "cublas_api.h"

#endif
