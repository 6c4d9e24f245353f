// What becomes of host code: stubs, launches, device variables and lambdas. No line moves.
#define LAUNCH(kernel, ...) kernel<<<2, 64>>>(__VA_ARGS__)

__constant__ float bias = 0.5f;
__managed__ int calls;

__device__ float square(float x) {
    return x * x;
}

__host__ __device__ inline int blocks_for(int n) { return (n + 63) / 64; }

// Scales in place.
template <class T, int Step = 1> __global__ void scale(T *data, T factor, int) {
    int i = (blockIdx.x * blockDim.x + threadIdx.x) * Step;
#pragma unroll
    for (int j = 0; j < Step; j++)
        data[i + j] = square(data[i + j]) * factor + bias;
}

template <class F> __global__ void each(F f) { f(threadIdx.x); }

void run(float *data, int n, cudaStream_t stream) {
    const char *text = "scale<<<1, 1>>>(data)"; // nor in a comment: scale<<<1, 1>>>(data)
    scale<float, 2><<<blocks_for(n), // one block for each 64
                      64, 0, stream>>>(data, 2.0f, n);
    LAUNCH(scale, data, 3.0f, n);
    char first = *text;
    each<<<1, 32>>>([=] __device__(int i) { data[i] = first + n; });
#if 0
    scale<<<1, 1>>>(data, 4.0f, n);
#endif
}
