/* cuDNN's classic core. Only what cu2port's runtime implements is declared. */
#ifndef CUDNN_H_
#define CUDNN_H_

#include "cuda_runtime_api.h"

#define CUDNN_MAJOR 9
#define CUDNN_MINOR 0
#define CUDNN_PATCHLEVEL 0
#define CUDNN_VERSION 90000
#define CUDNN_DIM_MAX 8
#define CUDNN_BN_MIN_EPSILON 0.0
#define CUDNN_LRN_MIN_N 1
#define CUDNN_LRN_MAX_N 16
#define CUDNN_LRN_MIN_K 1e-5
#define CUDNN_LRN_MIN_BETA 0.01
#define CUDNNWINAPI

typedef enum {
    CUDNN_STATUS_SUCCESS = 0,
    CUDNN_STATUS_NOT_INITIALIZED = 1001,
    CUDNN_STATUS_LICENSE_ERROR = 1005,
    CUDNN_STATUS_BAD_PARAM = 2000,
    CUDNN_STATUS_INVALID_VALUE = 2001,
    CUDNN_STATUS_NOT_SUPPORTED = 3000,
    CUDNN_STATUS_ARCH_MISMATCH = 3007,
    CUDNN_STATUS_INTERNAL_ERROR = 4000,
    CUDNN_STATUS_ALLOC_FAILED = 4003,
    CUDNN_STATUS_MAPPING_ERROR = 4006,
    CUDNN_STATUS_EXECUTION_FAILED = 5000
} cudnnStatus_t;

typedef enum {
    CUDNN_DATA_FLOAT = 0,
    CUDNN_DATA_DOUBLE = 1,
    CUDNN_DATA_HALF = 2,
    CUDNN_DATA_INT8 = 3,
    CUDNN_DATA_INT32 = 4,
    CUDNN_DATA_BFLOAT16 = 9
} cudnnDataType_t;
typedef enum { CUDNN_TENSOR_NCHW, CUDNN_TENSOR_NHWC, CUDNN_TENSOR_NCHW_VECT_C } cudnnTensorFormat_t;
typedef enum {
    CUDNN_DEFAULT_MATH,
    CUDNN_TENSOR_OP_MATH,
    CUDNN_TENSOR_OP_MATH_ALLOW_CONVERSION,
    CUDNN_FMA_MATH
} cudnnMathType_t;
typedef enum { CUDNN_NOT_PROPAGATE_NAN, CUDNN_PROPAGATE_NAN } cudnnNanPropagation_t;
typedef enum { CUDNN_NON_DETERMINISTIC, CUDNN_DETERMINISTIC } cudnnDeterminism_t;
typedef enum { CUDNN_CONVOLUTION, CUDNN_CROSS_CORRELATION } cudnnConvolutionMode_t;
typedef enum {
    CUDNN_ACTIVATION_SIGMOID,
    CUDNN_ACTIVATION_RELU,
    CUDNN_ACTIVATION_TANH,
    CUDNN_ACTIVATION_CLIPPED_RELU,
    CUDNN_ACTIVATION_ELU,
    CUDNN_ACTIVATION_IDENTITY,
    CUDNN_ACTIVATION_SWISH
} cudnnActivationMode_t;
typedef enum {
    CUDNN_OP_TENSOR_ADD,
    CUDNN_OP_TENSOR_MUL,
    CUDNN_OP_TENSOR_MIN,
    CUDNN_OP_TENSOR_MAX,
    CUDNN_OP_TENSOR_SQRT,
    CUDNN_OP_TENSOR_NOT
} cudnnOpTensorOp_t;
typedef enum {
    CUDNN_REDUCE_TENSOR_ADD,
    CUDNN_REDUCE_TENSOR_MUL,
    CUDNN_REDUCE_TENSOR_MIN,
    CUDNN_REDUCE_TENSOR_MAX,
    CUDNN_REDUCE_TENSOR_AMAX,
    CUDNN_REDUCE_TENSOR_AVG,
    CUDNN_REDUCE_TENSOR_NORM1,
    CUDNN_REDUCE_TENSOR_NORM2,
    CUDNN_REDUCE_TENSOR_MUL_NO_ZEROS
} cudnnReduceTensorOp_t;
typedef enum {
    CUDNN_REDUCE_TENSOR_NO_INDICES,
    CUDNN_REDUCE_TENSOR_FLATTENED_INDICES
} cudnnReduceTensorIndices_t;
typedef enum {
    CUDNN_32BIT_INDICES,
    CUDNN_64BIT_INDICES,
    CUDNN_16BIT_INDICES,
    CUDNN_8BIT_INDICES
} cudnnIndicesType_t;
typedef enum { CUDNN_LRN_CROSS_CHANNEL_DIM1 } cudnnLRNMode_t;
typedef enum { CUDNN_SOFTMAX_FAST, CUDNN_SOFTMAX_ACCURATE, CUDNN_SOFTMAX_LOG } cudnnSoftmaxAlgorithm_t;
typedef enum { CUDNN_SOFTMAX_MODE_INSTANCE, CUDNN_SOFTMAX_MODE_CHANNEL } cudnnSoftmaxMode_t;
typedef enum {
    CUDNN_POOLING_MAX,
    CUDNN_POOLING_AVERAGE_COUNT_INCLUDE_PADDING,
    CUDNN_POOLING_AVERAGE_COUNT_EXCLUDE_PADDING,
    CUDNN_POOLING_MAX_DETERMINISTIC
} cudnnPoolingMode_t;
typedef enum {
    CUDNN_BATCHNORM_PER_ACTIVATION,
    CUDNN_BATCHNORM_SPATIAL,
    CUDNN_BATCHNORM_SPATIAL_PERSISTENT
} cudnnBatchNormMode_t;
typedef enum {
    CUDNN_CONVOLUTION_FWD_ALGO_IMPLICIT_GEMM,
    CUDNN_CONVOLUTION_FWD_ALGO_IMPLICIT_PRECOMP_GEMM,
    CUDNN_CONVOLUTION_FWD_ALGO_GEMM,
    CUDNN_CONVOLUTION_FWD_ALGO_DIRECT,
    CUDNN_CONVOLUTION_FWD_ALGO_FFT,
    CUDNN_CONVOLUTION_FWD_ALGO_FFT_TILING,
    CUDNN_CONVOLUTION_FWD_ALGO_WINOGRAD,
    CUDNN_CONVOLUTION_FWD_ALGO_WINOGRAD_NONFUSED,
    CUDNN_CONVOLUTION_FWD_ALGO_COUNT
} cudnnConvolutionFwdAlgo_t;
typedef enum {
    CUDNN_CONVOLUTION_BWD_FILTER_ALGO_0,
    CUDNN_CONVOLUTION_BWD_FILTER_ALGO_1,
    CUDNN_CONVOLUTION_BWD_FILTER_ALGO_FFT,
    CUDNN_CONVOLUTION_BWD_FILTER_ALGO_3,
    CUDNN_CONVOLUTION_BWD_FILTER_ALGO_WINOGRAD,
    CUDNN_CONVOLUTION_BWD_FILTER_ALGO_WINOGRAD_NONFUSED,
    CUDNN_CONVOLUTION_BWD_FILTER_ALGO_FFT_TILING,
    CUDNN_CONVOLUTION_BWD_FILTER_ALGO_COUNT
} cudnnConvolutionBwdFilterAlgo_t;
typedef enum {
    CUDNN_CONVOLUTION_BWD_DATA_ALGO_0,
    CUDNN_CONVOLUTION_BWD_DATA_ALGO_1,
    CUDNN_CONVOLUTION_BWD_DATA_ALGO_FFT,
    CUDNN_CONVOLUTION_BWD_DATA_ALGO_FFT_TILING,
    CUDNN_CONVOLUTION_BWD_DATA_ALGO_WINOGRAD,
    CUDNN_CONVOLUTION_BWD_DATA_ALGO_WINOGRAD_NONFUSED,
    CUDNN_CONVOLUTION_BWD_DATA_ALGO_COUNT
} cudnnConvolutionBwdDataAlgo_t;

typedef struct cudnnContext *cudnnHandle_t;

CU2PORT_BEGIN_C

size_t cudnnGetVersion(void);
cudnnStatus_t cudnnGetProperty(libraryPropertyType property, int *value);
size_t cudnnGetCudartVersion(void);
const char *cudnnGetErrorString(cudnnStatus_t status);
cudnnStatus_t cudnnCreate(cudnnHandle_t *handle);
cudnnStatus_t cudnnDestroy(cudnnHandle_t handle);
cudnnStatus_t cudnnSetStream(cudnnHandle_t handle, cudaStream_t stream);
cudnnStatus_t cudnnGetStream(cudnnHandle_t handle, cudaStream_t *stream);

/* Descriptors */
#define CU2PORT_DESCRIPTOR(Name)                                                                             \
    typedef struct cudnn##Name##Struct *cudnn##Name##Descriptor_t;                                           \
    cudnnStatus_t cudnnCreate##Name##Descriptor(cudnn##Name##Descriptor_t *descriptor);                      \
    cudnnStatus_t cudnnDestroy##Name##Descriptor(cudnn##Name##Descriptor_t descriptor)
CU2PORT_DESCRIPTOR(Tensor);
CU2PORT_DESCRIPTOR(Filter);
CU2PORT_DESCRIPTOR(Convolution);
CU2PORT_DESCRIPTOR(Pooling);
CU2PORT_DESCRIPTOR(Activation);
CU2PORT_DESCRIPTOR(OpTensor);
CU2PORT_DESCRIPTOR(ReduceTensor);
CU2PORT_DESCRIPTOR(LRN);
CU2PORT_DESCRIPTOR(Dropout);
#undef CU2PORT_DESCRIPTOR

cudnnStatus_t cudnnSetTensor4dDescriptor(cudnnTensorDescriptor_t tensor, cudnnTensorFormat_t format,
                                         cudnnDataType_t type, int n, int c, int h, int w);
cudnnStatus_t cudnnSetTensor4dDescriptorEx(cudnnTensorDescriptor_t tensor, cudnnDataType_t type, int n, int c,
                                           int h, int w, int n_step, int c_step, int h_step, int w_step);
cudnnStatus_t cudnnSetTensorNdDescriptor(cudnnTensorDescriptor_t tensor, cudnnDataType_t type, int rank,
                                         const int sizes[], const int steps[]);
cudnnStatus_t cudnnSetTensorNdDescriptorEx(cudnnTensorDescriptor_t tensor, cudnnTensorFormat_t format,
                                           cudnnDataType_t type, int rank, const int sizes[]);
cudnnStatus_t cudnnGetTensor4dDescriptor(cudnnTensorDescriptor_t tensor, cudnnDataType_t *type, int *n,
                                         int *c, int *h, int *w, int *n_step, int *c_step, int *h_step,
                                         int *w_step);
cudnnStatus_t cudnnGetTensorNdDescriptor(cudnnTensorDescriptor_t tensor, int capacity, cudnnDataType_t *type,
                                         int *rank, int sizes[], int steps[]);
cudnnStatus_t cudnnGetTensorSizeInBytes(cudnnTensorDescriptor_t tensor, size_t *size);
cudnnStatus_t cudnnSetFilter4dDescriptor(cudnnFilterDescriptor_t filter, cudnnDataType_t type,
                                         cudnnTensorFormat_t format, int k, int c, int h, int w);
cudnnStatus_t cudnnSetFilterNdDescriptor(cudnnFilterDescriptor_t filter, cudnnDataType_t type,
                                         cudnnTensorFormat_t format, int rank, const int sizes[]);
cudnnStatus_t cudnnGetFilter4dDescriptor(cudnnFilterDescriptor_t filter, cudnnDataType_t *type,
                                         cudnnTensorFormat_t *format, int *k, int *c, int *h, int *w);
cudnnStatus_t cudnnGetFilterNdDescriptor(cudnnFilterDescriptor_t filter, int capacity, cudnnDataType_t *type,
                                         cudnnTensorFormat_t *format, int *rank, int sizes[]);
cudnnStatus_t cudnnGetFilterSizeInBytes(cudnnFilterDescriptor_t filter, size_t *size);
cudnnStatus_t cudnnSetConvolution2dDescriptor(cudnnConvolutionDescriptor_t convolution, int h_pad, int w_pad,
                                              int h_stride, int w_stride, int h_dilation, int w_dilation,
                                              cudnnConvolutionMode_t mode, cudnnDataType_t type);
cudnnStatus_t cudnnSetConvolutionNdDescriptor(cudnnConvolutionDescriptor_t convolution, int rank,
                                              const int pads[], const int strides[], const int dilations[],
                                              cudnnConvolutionMode_t mode, cudnnDataType_t type);
cudnnStatus_t cudnnSetConvolutionGroupCount(cudnnConvolutionDescriptor_t convolution, int count);
cudnnStatus_t cudnnSetConvolutionMathType(cudnnConvolutionDescriptor_t convolution, cudnnMathType_t math);
cudnnStatus_t cudnnSetPooling2dDescriptor(cudnnPoolingDescriptor_t pooling, cudnnPoolingMode_t mode,
                                          cudnnNanPropagation_t nans, int h, int w, int h_pad, int w_pad,
                                          int h_stride, int w_stride);
cudnnStatus_t cudnnSetPoolingNdDescriptor(cudnnPoolingDescriptor_t pooling, cudnnPoolingMode_t mode,
                                          cudnnNanPropagation_t nans, int rank, const int sizes[],
                                          const int pads[], const int strides[]);
cudnnStatus_t cudnnSetActivationDescriptor(cudnnActivationDescriptor_t activation, cudnnActivationMode_t mode,
                                           cudnnNanPropagation_t nans, double coefficient);
cudnnStatus_t cudnnSetActivationDescriptorSwishBeta(cudnnActivationDescriptor_t activation, double beta);
cudnnStatus_t cudnnSetOpTensorDescriptor(cudnnOpTensorDescriptor_t operation, cudnnOpTensorOp_t mode,
                                         cudnnDataType_t type, cudnnNanPropagation_t nans);
cudnnStatus_t cudnnSetReduceTensorDescriptor(cudnnReduceTensorDescriptor_t reduction,
                                             cudnnReduceTensorOp_t mode, cudnnDataType_t type,
                                             cudnnNanPropagation_t nans, cudnnReduceTensorIndices_t indices,
                                             cudnnIndicesType_t index_type);
cudnnStatus_t cudnnSetLRNDescriptor(cudnnLRNDescriptor_t response, unsigned width, double alpha, double beta,
                                    double k);

/* A tensor that is read, and one that is written. */
#define CU2PORT_IN(name) cudnnTensorDescriptor_t name##_shape, const void *name
#define CU2PORT_OUT(name) cudnnTensorDescriptor_t name##_shape, void *name

/* Element by element */
cudnnStatus_t cudnnSetTensor(cudnnHandle_t handle, CU2PORT_OUT(y), const void *value);
cudnnStatus_t cudnnScaleTensor(cudnnHandle_t handle, CU2PORT_OUT(y), const void *alpha);
cudnnStatus_t cudnnAddTensor(cudnnHandle_t handle, const void *alpha, CU2PORT_IN(x), const void *beta,
                             CU2PORT_OUT(y));
cudnnStatus_t cudnnTransformTensor(cudnnHandle_t handle, const void *alpha, CU2PORT_IN(x), const void *beta,
                                   CU2PORT_OUT(y));
cudnnStatus_t cudnnOpTensor(cudnnHandle_t handle, cudnnOpTensorDescriptor_t operation, const void *a_alpha,
                            CU2PORT_IN(a), const void *b_alpha, CU2PORT_IN(b), const void *beta,
                            CU2PORT_OUT(y));
cudnnStatus_t cudnnActivationForward(cudnnHandle_t handle, cudnnActivationDescriptor_t activation,
                                     const void *alpha, CU2PORT_IN(x), const void *beta, CU2PORT_OUT(y));
cudnnStatus_t cudnnActivationBackward(cudnnHandle_t handle, cudnnActivationDescriptor_t activation,
                                      const void *alpha, CU2PORT_IN(y), CU2PORT_IN(dy), CU2PORT_IN(x),
                                      const void *beta, CU2PORT_OUT(dx));

/* Reductions */
#define CU2PORT_REDUCTION                                                                                    \
    cudnnHandle_t handle, cudnnReduceTensorDescriptor_t reduction, cudnnTensorDescriptor_t x_shape,          \
        cudnnTensorDescriptor_t y_shape
cudnnStatus_t cudnnGetReductionIndicesSize(CU2PORT_REDUCTION, size_t *size);
cudnnStatus_t cudnnGetReductionWorkspaceSize(CU2PORT_REDUCTION, size_t *size);
cudnnStatus_t cudnnReduceTensor(cudnnHandle_t handle, cudnnReduceTensorDescriptor_t reduction, void *indices,
                                size_t indices_size, void *workspace, size_t workspace_size,
                                const void *alpha, CU2PORT_IN(x), const void *beta, CU2PORT_OUT(y));

/* Dropout */
#define CU2PORT_DROPOUT                                                                                      \
    cudnnDropoutDescriptor_t dropout, cudnnHandle_t handle, float rate, void *state, size_t state_size,      \
        unsigned long long seed
cudnnStatus_t cudnnSetDropoutDescriptor(CU2PORT_DROPOUT);
cudnnStatus_t cudnnRestoreDropoutDescriptor(CU2PORT_DROPOUT);
cudnnStatus_t cudnnDropoutGetStatesSize(cudnnHandle_t handle, size_t *size);
cudnnStatus_t cudnnDropoutGetReserveSpaceSize(cudnnTensorDescriptor_t x_shape, size_t *size);
cudnnStatus_t cudnnDropoutForward(cudnnHandle_t handle, cudnnDropoutDescriptor_t dropout, CU2PORT_IN(x),
                                  CU2PORT_OUT(y), void *mask, size_t mask_size);
cudnnStatus_t cudnnDropoutBackward(cudnnHandle_t handle, cudnnDropoutDescriptor_t dropout, CU2PORT_IN(dy),
                                   CU2PORT_OUT(dx), void *mask, size_t mask_size);

/* Convolution. Every algorithm is the same direct one, which needs no workspace. */
cudnnStatus_t cudnnGetConvolution2dForwardOutputDim(cudnnConvolutionDescriptor_t convolution,
                                                    cudnnTensorDescriptor_t x_shape,
                                                    cudnnFilterDescriptor_t w_shape, int *n, int *c, int *h,
                                                    int *w);
cudnnStatus_t cudnnGetConvolutionNdForwardOutputDim(cudnnConvolutionDescriptor_t convolution,
                                                    cudnnTensorDescriptor_t x_shape,
                                                    cudnnFilterDescriptor_t w_shape, int rank, int sizes[]);
cudnnStatus_t cudnnConvolutionForward(cudnnHandle_t handle, const void *alpha, CU2PORT_IN(x),
                                      cudnnFilterDescriptor_t w_shape, const void *w,
                                      cudnnConvolutionDescriptor_t convolution,
                                      cudnnConvolutionFwdAlgo_t algorithm, void *workspace,
                                      size_t workspace_size, const void *beta, CU2PORT_OUT(y));
cudnnStatus_t cudnnConvolutionBiasActivationForward(cudnnHandle_t handle, const void *alpha, CU2PORT_IN(x),
                                                    cudnnFilterDescriptor_t w_shape, const void *w,
                                                    cudnnConvolutionDescriptor_t convolution,
                                                    cudnnConvolutionFwdAlgo_t algorithm, void *workspace,
                                                    size_t workspace_size, const void *z_alpha, CU2PORT_IN(z),
                                                    CU2PORT_IN(bias), cudnnActivationDescriptor_t activation,
                                                    CU2PORT_OUT(y));
cudnnStatus_t cudnnConvolutionBackwardData(cudnnHandle_t handle, const void *alpha,
                                           cudnnFilterDescriptor_t w_shape, const void *w, CU2PORT_IN(dy),
                                           cudnnConvolutionDescriptor_t convolution,
                                           cudnnConvolutionBwdDataAlgo_t algorithm, void *workspace,
                                           size_t workspace_size, const void *beta, CU2PORT_OUT(dx));
cudnnStatus_t cudnnConvolutionBackwardFilter(cudnnHandle_t handle, const void *alpha, CU2PORT_IN(x),
                                             CU2PORT_IN(dy), cudnnConvolutionDescriptor_t convolution,
                                             cudnnConvolutionBwdFilterAlgo_t algorithm, void *workspace,
                                             size_t workspace_size, const void *beta,
                                             cudnnFilterDescriptor_t dw_shape, void *dw);
cudnnStatus_t cudnnConvolutionBackwardBias(cudnnHandle_t handle, const void *alpha, CU2PORT_IN(dy),
                                           const void *beta, CU2PORT_OUT(db));

#define CU2PORT_FORWARD                                                                                      \
    cudnnHandle_t handle, cudnnTensorDescriptor_t x_shape, cudnnFilterDescriptor_t w_shape,                  \
        cudnnConvolutionDescriptor_t convolution, cudnnTensorDescriptor_t y_shape
#define CU2PORT_BACKWARD_DATA                                                                                \
    cudnnHandle_t handle, cudnnFilterDescriptor_t w_shape, cudnnTensorDescriptor_t y_shape,                  \
        cudnnConvolutionDescriptor_t convolution, cudnnTensorDescriptor_t x_shape
#define CU2PORT_BACKWARD_FILTER                                                                              \
    cudnnHandle_t handle, cudnnTensorDescriptor_t x_shape, cudnnTensorDescriptor_t y_shape,                  \
        cudnnConvolutionDescriptor_t convolution, cudnnFilterDescriptor_t w_shape
#define CU2PORT_FORWARD_ARRAYS                                                                               \
    cudnnHandle_t handle, CU2PORT_IN(x), cudnnFilterDescriptor_t w_shape, const void *w,                     \
        cudnnConvolutionDescriptor_t convolution, CU2PORT_OUT(y)
#define CU2PORT_BACKWARD_DATA_ARRAYS                                                                         \
    cudnnHandle_t handle, cudnnFilterDescriptor_t w_shape, const void *w, CU2PORT_IN(y),                     \
        cudnnConvolutionDescriptor_t convolution, CU2PORT_OUT(x)
#define CU2PORT_BACKWARD_FILTER_ARRAYS                                                                       \
    cudnnHandle_t handle, CU2PORT_IN(x), CU2PORT_IN(y), cudnnConvolutionDescriptor_t convolution,            \
        cudnnFilterDescriptor_t w_shape, void *w
#define CU2PORT_ALGORITHM_QUERIES(Way, Short, operands)                                                      \
    typedef struct {                                                                                         \
        cudnnConvolution##Short##Algo_t algo;                                                                \
        cudnnStatus_t status;                                                                                \
        float time;                                                                                          \
        size_t memory;                                                                                       \
        cudnnDeterminism_t determinism;                                                                      \
        cudnnMathType_t mathType;                                                                            \
        int reserved[3];                                                                                     \
    } cudnnConvolution##Short##AlgoPerf_t;                                                                   \
    cudnnStatus_t cudnnGetConvolution##Way##AlgorithmMaxCount(cudnnHandle_t handle, int *count);             \
    cudnnStatus_t cudnnGetConvolution##Way##WorkspaceSize(                                                   \
        operands, cudnnConvolution##Short##Algo_t algorithm, size_t *size);                                  \
    cudnnStatus_t cudnnGetConvolution##Way##Algorithm_v7(operands, int capacity, int *count,                 \
                                                         cudnnConvolution##Short##AlgoPerf_t *results);      \
    cudnnStatus_t cudnnFindConvolution##Way##AlgorithmEx(operands##_ARRAYS, int capacity, int *count,        \
                                                         cudnnConvolution##Short##AlgoPerf_t *results,       \
                                                         void *workspace, size_t workspace_size);            \
    cudnnStatus_t cudnnFindConvolution##Way##Algorithm(operands, int capacity, int *count,                   \
                                                       cudnnConvolution##Short##AlgoPerf_t *results)
CU2PORT_ALGORITHM_QUERIES(Forward, Fwd, CU2PORT_FORWARD);
CU2PORT_ALGORITHM_QUERIES(BackwardData, BwdData, CU2PORT_BACKWARD_DATA);
CU2PORT_ALGORITHM_QUERIES(BackwardFilter, BwdFilter, CU2PORT_BACKWARD_FILTER);
#undef CU2PORT_ALGORITHM_QUERIES

/* Pooling */
cudnnStatus_t cudnnGetPooling2dForwardOutputDim(cudnnPoolingDescriptor_t pooling,
                                                cudnnTensorDescriptor_t x_shape, int *n, int *c, int *h,
                                                int *w);
cudnnStatus_t cudnnGetPoolingNdForwardOutputDim(cudnnPoolingDescriptor_t pooling,
                                                cudnnTensorDescriptor_t x_shape, int rank, int sizes[]);
cudnnStatus_t cudnnPoolingForward(cudnnHandle_t handle, cudnnPoolingDescriptor_t pooling, const void *alpha,
                                  CU2PORT_IN(x), const void *beta, CU2PORT_OUT(y));
cudnnStatus_t cudnnPoolingBackward(cudnnHandle_t handle, cudnnPoolingDescriptor_t pooling, const void *alpha,
                                   CU2PORT_IN(y), CU2PORT_IN(dy), CU2PORT_IN(x), const void *beta,
                                   CU2PORT_OUT(dx));

/* Normalizations */
cudnnStatus_t cudnnLRNCrossChannelForward(cudnnHandle_t handle, cudnnLRNDescriptor_t response,
                                          cudnnLRNMode_t mode, const void *alpha, CU2PORT_IN(x),
                                          const void *beta, CU2PORT_OUT(y));
cudnnStatus_t cudnnLRNCrossChannelBackward(cudnnHandle_t handle, cudnnLRNDescriptor_t response,
                                           cudnnLRNMode_t mode, const void *alpha, CU2PORT_IN(y),
                                           CU2PORT_IN(dy), CU2PORT_IN(x), const void *beta, CU2PORT_OUT(dx));
cudnnStatus_t cudnnSoftmaxForward(cudnnHandle_t handle, cudnnSoftmaxAlgorithm_t algorithm,
                                  cudnnSoftmaxMode_t mode, const void *alpha, CU2PORT_IN(x), const void *beta,
                                  CU2PORT_OUT(y));
cudnnStatus_t cudnnSoftmaxBackward(cudnnHandle_t handle, cudnnSoftmaxAlgorithm_t algorithm,
                                   cudnnSoftmaxMode_t mode, const void *alpha, CU2PORT_IN(y), CU2PORT_IN(dy),
                                   const void *beta, CU2PORT_OUT(dx));
cudnnStatus_t cudnnDeriveBNTensorDescriptor(cudnnTensorDescriptor_t derived, cudnnTensorDescriptor_t x_shape,
                                            cudnnBatchNormMode_t mode);
cudnnStatus_t cudnnBatchNormalizationForwardInference(cudnnHandle_t handle, cudnnBatchNormMode_t mode,
                                                      const void *alpha, const void *beta, CU2PORT_IN(x),
                                                      CU2PORT_OUT(y), CU2PORT_IN(scale), const void *bias,
                                                      const void *mean, const void *variance, double epsilon);
cudnnStatus_t cudnnBatchNormalizationForwardTraining(cudnnHandle_t handle, cudnnBatchNormMode_t mode,
                                                     const void *alpha, const void *beta, CU2PORT_IN(x),
                                                     CU2PORT_OUT(y), CU2PORT_IN(scale), const void *bias,
                                                     double momentum, void *running_mean,
                                                     void *running_variance, double epsilon, void *saved_mean,
                                                     void *saved_inverse_deviation);
cudnnStatus_t cudnnBatchNormalizationBackward(cudnnHandle_t handle, cudnnBatchNormMode_t mode,
                                              const void *alpha, const void *beta,
                                              const void *parameter_alpha, const void *parameter_beta,
                                              CU2PORT_IN(x), CU2PORT_IN(dy), CU2PORT_OUT(dx),
                                              CU2PORT_IN(scale), void *dscale, void *dbias, double epsilon,
                                              const void *saved_mean, const void *saved_inverse_deviation);

CU2PORT_END_C

#endif
