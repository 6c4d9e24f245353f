// cuDNN's descriptors, and a call: up to two kernels over the same tensors.
#ifndef CU2PORT_DNN_DNN_H
#define CU2PORT_DNN_DNN_H

#include "../core/job.h"
#include "cudnn.h"

// clang-format off
SHARED_WITH_KERNELS(tensor_declarations,
// A tensor of lower rank has ones after its channels.
enum { BATCH, CHANNEL, SPACE, AXES = 5, SPACE_AXES = 3 };

// cuDNN's modes, in its order.
enum { SIGMOID, RELU, TANH, CLIPPED_RELU, ELU, IDENTITY, SWISH };
enum { ADD, MULTIPLY, MINIMUM, MAXIMUM, SQUARE_ROOT, COMPLEMENT };
enum { SUM, PRODUCT, LEAST, GREATEST, PEAK, MEAN, FIRST_NORM, SECOND_NORM, NONZERO_PRODUCT };
enum { POOL_MAXIMUM, POOL_WITH_PADDING, POOL_WITHOUT_PADDING };

// An axis of size one has a step of zero, so it is broadcast.
typedef struct {
    int32_t sizes[AXES], steps[AXES];
    int32_t type;
} Tensor;

typedef struct {
    int32_t sizes[SPACE_AXES], pads[SPACE_AXES], strides[SPACE_AXES], dilations[SPACE_AXES];
    int32_t groups, is_flipped;
    int32_t mode, keeps_nans;
} Settings;
);
// clang-format on

typedef struct cudnnTensorStruct {
    int rank; // 0 until it is set
    int sizes[AXES], steps[AXES];
    cudnnDataType_t type;
} Shape;

struct cudnnFilterStruct {
    Shape shape;
    cudnnTensorFormat_t format;
};

// For a convolution or a pooling.
typedef struct {
    int rank; // of the space
    Settings settings;
} Window;

struct cudnnConvolutionStruct {
    Window window;
    bool wants_doubles;
};

struct cudnnPoolingStruct {
    Window window;
};

struct cudnnActivationStruct {
    Settings settings;
    double coefficient, swish_beta;
};

struct cudnnOpTensorStruct {
    Settings settings;
};

struct cudnnReduceTensorStruct {
    Settings settings;
    bool gives_indices;
};

struct cudnnLRNStruct {
    unsigned width;
    double alpha, beta, k;
};

struct cudnnDropoutStruct {
    float rate;
    void *state; // on the device: the key of the next mask
};

struct cudnnContext {
    cudaStream_t stream;
};

typedef enum { OPERAND_REQUIRED, OPERAND_OPTIONAL, OPERAND_SCRATCH } OperandKind;

typedef struct {
    const Shape *shape;
    const void *address;
    OperandKind kind;
} Operand;

enum { MAX_OPERANDS = 10, MAX_FACTORS = 4, NUMBER_COUNT = 3 };

// Each kernel takes the operands as TENSOR(name), then OPTIONS: the settings, the factors and the numbers.
typedef struct {
    struct {
        const char *kernel;
        const Shape *over; // a work-item for each of its elements
    } steps[2];
    int operand_count, factor_count;
    Operand operands[MAX_OPERANDS]; // the first gives the precision
    const void *factors[MAX_FACTORS];
    double numbers[NUMBER_COUNT];
    Settings settings;
} Call;

#define OPERANDS(...) .operand_count = COUNT_OF(((Operand[]){__VA_ARGS__})), .operands = {__VA_ARGS__}
#define FACTORS(...) .factor_count = COUNT_OF(((const void *[]){__VA_ARGS__})), .factors = {__VA_ARGS__}
#define REQUIRED(name) {name##_shape, name, OPERAND_REQUIRED}

#define WHEN(is_valid, action) ((is_valid) ? ((action), CUDNN_STATUS_SUCCESS) : CUDNN_STATUS_BAD_PARAM)

// Returns CUDNN_STATUS_BAD_PARAM unless `is_valid`.
cudnnStatus_t cu2port_dnn_submit(cudnnHandle_t handle, bool is_valid, const Source *source, Call call);

// False for a shape that is null or not set.
bool cu2port_dnn_same_sizes(const Shape *a, const Shape *b);
// Whether each of a's sizes is one, or b's.
bool cu2port_dnn_broadcasts(const Shape *a, const Shape *b);

int64_t cu2port_dnn_count(const Shape *shape);

// Writes four answers; false if a pointer is null.
bool cu2port_dnn_answer_four(const int values[4], int *n, int *c, int *h, int *w);

static inline bool is_set(const Shape *shape) {
    return shape && shape->rank > 0;
}

static inline double coefficient_of(cudnnActivationDescriptor_t activation) {
    return activation->settings.mode == SWISH ? activation->swish_beta : activation->coefficient;
}

#endif
