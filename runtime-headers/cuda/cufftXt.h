/* cuFFT's plans by data type. Callbacks and transforms over several devices are not provided. */
#ifndef _CUFFTXT_H_
#define _CUFFTXT_H_

#include "cufft.h"

CU2PORT_BEGIN_C

cufftResult cufftXtMakePlanMany(cufftHandle handle, int rank, long long *n, long long *inembed,
                                long long istride, long long idist, cudaDataType input_type,
                                long long *onembed, long long ostride, long long odist,
                                cudaDataType output_type, long long batch, size_t *work_size,
                                cudaDataType execution_type);
cufftResult cufftXtExec(cufftHandle handle, void *input, void *output, int direction);

CU2PORT_END_C

#endif
