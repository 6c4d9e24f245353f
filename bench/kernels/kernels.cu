// The CUDA side of the benchmark. It is compiled once for each importer, with SIDE as its namespace.
#define KERNEL(name) __global__ void name(const float *in, const unsigned *keys, float *out, int n)

namespace SIDE {

KERNEL(stream) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        out[i] = in[i] + 3.0f * in[n + i];
}

KERNEL(stencil) {
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x > 0 && y > 0 && x < n - 1 && y < n - 1) {
        int at = y * n + x;
        out[at] = 0.2f * (in[at] + in[at - 1] + in[at + 1] + in[at - n] + in[at + n]);
    }
}

KERNEL(transpose) {
    __shared__ float tile[16][17];
    int x = threadIdx.x, y = threadIdx.y, left = blockIdx.x * 16, top = blockIdx.y * 16;
    tile[y][x] = in[(top + y) * n + left + x];
    __syncthreads();
    out[(left + y) * n + top + x] = tile[x][y];
}

KERNEL(gemm) {
    __shared__ float a[16][16], b[16][16];
    int x = threadIdx.x, y = threadIdx.y, column = blockIdx.x * 16 + x, row = blockIdx.y * 16 + y;
    float sum = 0;
    for (int start = 0; start < n; start += 16) {
        a[y][x] = in[row * n + start + x];
        b[y][x] = in[(n + start + y) * n + column];
        __syncthreads();
        for (int k = 0; k < 16; k++)
            sum += a[y][k] * b[k][x];
        __syncthreads();
    }
    out[row * n + column] = sum;
}

KERNEL(reduce) {
    __shared__ float sums[256];
    int t = threadIdx.x;
    sums[t] = in[blockIdx.x * 256 + t];
    __syncthreads();
    for (int step = 128; step > 0; step /= 2) {
        if (t < step)
            sums[t] += sums[t + step];
        __syncthreads();
    }
    if (t == 0)
        out[blockIdx.x] = sums[0];
}

KERNEL(scan) {
    __shared__ float sums[256];
    int t = threadIdx.x, i = blockIdx.x * 256 + t;
    sums[t] = in[i];
    __syncthreads();
    for (int step = 1; step < 256; step *= 2) {
        float earlier = t >= step ? sums[t - step] : 0;
        __syncthreads();
        sums[t] += earlier;
        __syncthreads();
    }
    out[i] = sums[t];
}

KERNEL(histogram) {
    __shared__ unsigned bins[256];
    bins[threadIdx.x] = 0;
    __syncthreads();
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x)
        atomicAdd(&bins[keys[i] % 256], 1);
    __syncthreads();
    out[blockIdx.x * 256 + threadIdx.x] = bins[threadIdx.x];
}

KERNEL(nbody) {
    const float4 *bodies = (const float4 *)in;
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float4 self = bodies[i], pull = make_float4(0, 0, 0, 0);
    for (int j = 0; j < n; j++) {
        float4 other = bodies[j];
        float x = other.x - self.x, y = other.y - self.y, z = other.z - self.z;
        float inverse = rsqrtf(x * x + y * y + z * z + 0.01f);
        float weight = other.w * inverse * inverse * inverse;
        pull.x += x * weight;
        pull.y += y * weight;
        pull.z += z * weight;
    }
    ((float4 *)out)[i] = pull;
}

KERNEL(spmv) {
    int row = blockIdx.x * blockDim.x + threadIdx.x;
    int start = row * 16, end = start + 4 + keys[row] % 12;
    float sum = 0;
    for (int at = start; at < end; at++)
        sum += in[at] * in[keys[at] & (n - 1)];
    out[row] = sum;
}

KERNEL(sort) {
    __shared__ float items[256];
    int t = threadIdx.x, i = blockIdx.x * 256 + t;
    items[t] = in[i];
    __syncthreads();
    for (int size = 2; size <= 256; size *= 2)
        for (int step = size / 2; step > 0; step /= 2) {
            int partner = t ^ step;
            if (partner > t && (items[t] > items[partner]) == !(t & size)) {
                float held = items[t];
                items[t] = items[partner];
                items[partner] = held;
            }
            __syncthreads();
        }
    out[i] = items[t];
}

struct Polynomial {
    float a, b, c;
    __device__ float operator()(float x) const {
        return (a * x + b) * x + c;
    }
};
template <class F> struct Twice {
    F f;
    __device__ float operator()(float x) const {
        return f(f(x));
    }
};
template <class F> __device__ void transform(const float *in, float *out, int n, const F &f) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        out[i] = f(in[i]);
}
KERNEL(functor) {
    transform(in, out, n, Twice<Polynomial>{{0.5f, 2, 1}});
}

KERNEL(hash) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    unsigned state = keys[i];
    for (int round = 0; round < 16; round++)
        state = (state << 13 | state >> 19) * 0x9e3779b1u ^ state >> 7;
    out[i] = __popc(state);
}

__device__ float warp_sum(float value) {
    for (int step = 16; step > 0; step /= 2)
        value += __shfl_down_sync(~0u, value, step);
    return value;
}
KERNEL(shuffle_reduce) {
    __shared__ float sums[8];
    int t = threadIdx.x;
    float sum = warp_sum(in[blockIdx.x * 256 + t]);
    if (t % 32 == 0)
        sums[t / 32] = sum;
    __syncthreads();
    if (t < 32)
        sum = warp_sum(t < 8 ? sums[t] : 0);
    if (t == 0)
        out[blockIdx.x] = sum;
}

KERNEL(shuffle_scan) {
    __shared__ float sums[8];
    int t = threadIdx.x, i = blockIdx.x * 256 + t;
    float sum = in[i];
    for (int step = 1; step < 32; step *= 2) {
        float earlier = __shfl_up_sync(~0u, sum, step);
        if (t % 32 >= step)
            sum += earlier;
    }
    if (t % 32 == 31)
        sums[t / 32] = sum;
    __syncthreads();
    for (int warp = 0; warp < t / 32; warp++)
        sum += sums[warp];
    out[i] = sum;
}

KERNEL(nothing) {}

extern const void *const kernels[] = {
#define CASE(name, ...) (const void *)name,
#include "cases.def"
    (const void *)nothing};

} // namespace SIDE
