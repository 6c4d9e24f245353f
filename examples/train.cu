// Trains a small network with cuDNN and cuBLAS to tell the direction of a noisy line, and beside it the same
// network in plain loops. Both losses must fall alike.      cu2port run examples/train.cu
//
//   8 x 8 image -> 3 x 3 convolution -> ReLU -> 2 x 2 maximum -> dense layer -> softmax
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <cublas_v2.h>
#include <cudnn.h>
#include <vector>

#define CHECK(call)                                                                                          \
    do {                                                                                                     \
        if (int status = (call)) {                                                                           \
            printf("FAIL: line %d gives status %d\n", __LINE__, status);                                     \
            exit(1);                                                                                         \
        }                                                                                                    \
    } while (0)

constexpr int batch = 16, side = 8, filters = 4, window = 3, classes = 4, steps = 60;
constexpr int mapped = side - window + 1, pooled = mapped / 2, features = filters * pooled * pooled;
constexpr float rate = 0.3f;

struct Weights {
    float filter[filters][window][window], bias[filters], dense[classes][features];
};

struct Batch {
    float images[batch][side][side];
    int labels[batch];
};

static float noise() {
    static unsigned state = 1;
    state = state * 1664525 + 1013904223;
    return (state >> 8) / float(1 << 24) - 0.5f;
}

static void draw(Batch &data) {
    for (int n = 0; n < batch; n++) {
        int label = data.labels[n] = n % classes, shift = int(floor(4 * noise()));
        for (int y = 0; y < side; y++)
            for (int x = 0; x < side; x++) {
                int across[classes] = {y - side / 2, x - side / 2, x - y, x + y - side};
                data.images[n][y][x] = (across[label] == shift) + 0.5f * noise();
            }
    }
}

// The reference. Adds one image's share of the step to `next`, and returns its loss.
static double learn_on_host(const Weights &w, const float (*image)[side], int label, Weights &next) {
    double feature[features] = {}, scores[classes] = {}, total = 0;
    int winner[features] = {};
    for (int i = 0; i < filters * mapped * mapped; i++) {
        int f = i / (mapped * mapped), y = i / mapped % mapped, x = i % mapped;
        double sum = w.bias[f];
        for (int t = 0; t < window * window; t++)
            sum += w.filter[f][t / window][t % window] * image[y + t / window][x + t % window];
        int slot = (f * pooled + y / 2) * pooled + x / 2;
        if (sum > feature[slot])
            feature[slot] = sum, winner[slot] = y * mapped + x;
    }
    for (int c = 0; c < classes; c++) {
        for (int i = 0; i < features; i++)
            scores[c] += w.dense[c][i] * feature[i];
        total += scores[c] = exp(scores[c]);
    }
    for (int c = 0; c < classes; c++) {
        double push = -rate * (scores[c] / total - (c == label)) / batch;
        for (int i = 0; i < features; i++) {
            int f = i / (pooled * pooled), y = winner[i] / mapped, x = winner[i] % mapped;
            double back = feature[i] > 0 ? push * w.dense[c][i] : 0;
            next.dense[c][i] += push * feature[i];
            next.bias[f] += back;
            for (int t = 0; t < window * window; t++)
                next.filter[f][t / window][t % window] += back * image[y + t / window][x + t % window];
        }
    }
    return -log(scores[label] / total);
}

// Turns probabilities into the gradient of the mean cross-entropy by the scores.
__global__ void cross_entropy(const float *probabilities, const int *labels, float *gradient, float *loss) {
    int n = blockIdx.x, c = threadIdx.x, i = n * classes + c;
    gradient[i] = (probabilities[i] - (c == labels[n])) / batch;
    if (c == labels[n])
        atomicAdd(loss, -logf(probabilities[i]) / batch);
}

struct Tensor {
    cudnnTensorDescriptor_t shape;
    float *values, *gradient;

    Tensor(int n, int channels, int size) {
        CHECK(cudnnCreateTensorDescriptor(&shape));
        CHECK(
            cudnnSetTensor4dDescriptor(shape, CUDNN_TENSOR_NCHW, CUDNN_DATA_FLOAT, n, channels, size, size));
        CHECK(cudaMalloc(&values, n * channels * size * size * sizeof(float)));
        CHECK(cudaMalloc(&gradient, n * channels * size * size * sizeof(float)));
    }
};

class Network {
    cudnnHandle_t dnn;
    cublasHandle_t blas;
    cudnnFilterDescriptor_t filter_shape;
    cudnnConvolutionDescriptor_t convolution;
    cudnnActivationDescriptor_t relu;
    cudnnPoolingDescriptor_t pooling;
    Tensor input{batch, 1, side}, bias{1, filters, 1}, maps{batch, filters, mapped},
        pools{batch, filters, pooled}, scores{batch, classes, 1};
    Weights *weights;
    int *labels;
    float *loss;
    const float one = 1, zero = 0, descent = -rate;

    void forward() {
        CHECK(cudnnConvolutionForward(dnn, &one, input.shape, input.values, filter_shape, weights->filter,
                                      convolution, CUDNN_CONVOLUTION_FWD_ALGO_IMPLICIT_GEMM, nullptr, 0,
                                      &zero, maps.shape, maps.values));
        CHECK(cudnnAddTensor(dnn, &one, bias.shape, weights->bias, &one, maps.shape, maps.values));
        CHECK(
            cudnnActivationForward(dnn, relu, &one, maps.shape, maps.values, &zero, maps.shape, maps.values));
        CHECK(cudnnPoolingForward(dnn, pooling, &one, maps.shape, maps.values, &zero, pools.shape,
                                  pools.values));
        CHECK(cublasSgemm(blas, CUBLAS_OP_T, CUBLAS_OP_N, classes, batch, features, &one, weights->dense[0],
                          features, pools.values, features, &zero, scores.values, classes));
        CHECK(cudnnSoftmaxForward(dnn, CUDNN_SOFTMAX_ACCURATE, CUDNN_SOFTMAX_MODE_INSTANCE, &one,
                                  scores.shape, scores.values, &zero, scores.shape, scores.values));
    }

    // Each gradient of a weight is added straight to that weight.
    void backward() {
        CHECK(cublasSgemm(blas, CUBLAS_OP_N, CUBLAS_OP_N, features, batch, classes, &one, weights->dense[0],
                          features, scores.gradient, classes, &zero, pools.gradient, features));
        CHECK(cublasSgemm(blas, CUBLAS_OP_N, CUBLAS_OP_T, features, classes, batch, &descent, pools.values,
                          features, scores.gradient, classes, &one, weights->dense[0], features));
        CHECK(cudnnPoolingBackward(dnn, pooling, &one, pools.shape, pools.values, pools.shape, pools.gradient,
                                   maps.shape, maps.values, &zero, maps.shape, maps.gradient));
        CHECK(cudnnActivationBackward(dnn, relu, &one, maps.shape, maps.values, maps.shape, maps.gradient,
                                      maps.shape, maps.values, &zero, maps.shape, maps.gradient));
        CHECK(cudnnConvolutionBackwardBias(dnn, &descent, maps.shape, maps.gradient, &one, bias.shape,
                                           weights->bias));
        CHECK(cudnnConvolutionBackwardFilter(dnn, &descent, input.shape, input.values, maps.shape,
                                             maps.gradient, convolution, CUDNN_CONVOLUTION_BWD_FILTER_ALGO_1,
                                             nullptr, 0, &one, filter_shape, weights->filter));
    }

  public:
    explicit Network(const Weights &first) {
        CHECK(cudnnCreate(&dnn));
        CHECK(cublasCreate(&blas));
        CHECK(cudnnCreateFilterDescriptor(&filter_shape));
        CHECK(cudnnSetFilter4dDescriptor(filter_shape, CUDNN_DATA_FLOAT, CUDNN_TENSOR_NCHW, filters, 1,
                                         window, window));
        CHECK(cudnnCreateConvolutionDescriptor(&convolution));
        CHECK(cudnnSetConvolution2dDescriptor(convolution, 0, 0, 1, 1, 1, 1, CUDNN_CROSS_CORRELATION,
                                              CUDNN_DATA_FLOAT));
        CHECK(cudnnCreateActivationDescriptor(&relu));
        CHECK(cudnnSetActivationDescriptor(relu, CUDNN_ACTIVATION_RELU, CUDNN_PROPAGATE_NAN, 0));
        CHECK(cudnnCreatePoolingDescriptor(&pooling));
        CHECK(cudnnSetPooling2dDescriptor(pooling, CUDNN_POOLING_MAX, CUDNN_PROPAGATE_NAN, 2, 2, 0, 0, 2, 2));
        CHECK(cudaMalloc(&weights, sizeof first));
        CHECK(cudaMalloc(&labels, sizeof(Batch::labels)));
        CHECK(cudaMalloc(&loss, sizeof(float)));
        CHECK(cudaMemcpy(weights, &first, sizeof first, cudaMemcpyHostToDevice));
    }

    float learn(const Batch &data) {
        CHECK(cudaMemcpy(input.values, data.images, sizeof data.images, cudaMemcpyHostToDevice));
        CHECK(cudaMemcpy(labels, data.labels, sizeof data.labels, cudaMemcpyHostToDevice));
        CHECK(cudaMemset(loss, 0, sizeof(float)));
        forward();
        cross_entropy<<<batch, classes>>>(scores.values, labels, scores.gradient, loss);
        backward();
        float result;
        CHECK(cudaMemcpy(&result, loss, sizeof result, cudaMemcpyDeviceToHost));
        return result;
    }
};

int main() {
    Weights weights = {};
    for (int i = 0; i < filters * window * window; i++)
        weights.filter[i / (window * window)][i / window % window][i % window] = noise();
    for (int i = 0; i < classes * features; i++)
        weights.dense[i / features][i % features] = 0.3f * noise();
    Network network(weights);

    std::vector<double> losses;
    bool is_alike = true;
    for (int step = 0; step <= steps; step++) {
        Batch data;
        draw(data);
        Weights next = weights;
        double expected = 0;
        for (int n = 0; n < batch; n++)
            expected += learn_on_host(weights, data.images[n], data.labels[n], next) / batch;
        weights = next;
        losses.push_back(network.learn(data));
        is_alike &= fabs(losses.back() - expected) <= 0.01 * expected;
        if (step % 10 == 0)
            printf("step %2d: loss %.4f, on the host %.4f\n", step, losses.back(), expected);
    }
    bool is_right = is_alike && losses.back() < losses.front() / 10;
    puts(is_right ? "PASS" : "FAIL");
    return !is_right;
}
