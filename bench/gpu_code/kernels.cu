// Typical kernels, whose code for a GPU compare.py counts. They are never run.
#include <cooperative_groups.h>
#include <cuda_bf16.h>
#include <cuda_fp16.h>

#define KERNEL extern "C" __global__ void
constexpr unsigned ALL = ~0u;

KERNEL triad(int n, double scale, const double *__restrict__ b, const double *__restrict__ c, double *__restrict__ a) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        a[i] = b[i] + scale * c[i];
}

KERNEL scale_vectors(int n, float scale, const float4 *in, float4 *out) {
#pragma unroll 1
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) {
        float4 v = in[i];
        out[i] = make_float4(v.x * scale, v.y * scale, v.z * scale, v.w * scale);
    }
}

KERNEL stencil(int width, int height, const float *in, float *out) {
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x < 1 || y < 1 || x >= width - 1 || y >= height - 1)
        return;
    int at = y * width + x;
    out[at] = 0.2f * (in[at] + in[at - 1] + in[at + 1] + in[at - width] + in[at + width]);
}

KERNEL transpose(int n, const float *in, float *out) {
    __shared__ float tile[32][33];
    int x = blockIdx.x * 32 + threadIdx.x, y = blockIdx.y * 32 + threadIdx.y;
    for (int j = 0; j < 32; j += 8)
        tile[threadIdx.y + j][threadIdx.x] = in[(y + j) * n + x];
    __syncthreads();
    x = blockIdx.y * 32 + threadIdx.x;
    y = blockIdx.x * 32 + threadIdx.y;
    for (int j = 0; j < 32; j += 8)
        out[(y + j) * n + x] = tile[threadIdx.x][threadIdx.y + j];
}

KERNEL tiled_product(int n, const float *a, const float *b, float *c) {
    __shared__ float left[16][16], right[16][16];
    int column = blockIdx.x * 16 + threadIdx.x, row = blockIdx.y * 16 + threadIdx.y;
    float sum = 0;
#pragma unroll 1
    for (int start = 0; start < n; start += 16) {
        left[threadIdx.y][threadIdx.x] = a[row * n + start + threadIdx.x];
        right[threadIdx.y][threadIdx.x] = b[(start + threadIdx.y) * n + column];
        __syncthreads();
#pragma unroll
        for (int k = 0; k < 16; k++)
            sum += left[threadIdx.y][k] * right[k][threadIdx.x];
        __syncthreads();
    }
    c[row * n + column] = sum;
}

KERNEL sparse_product(int rows, const int *starts, const int *columns, const float *values, const float *x, float *y) {
    int row = blockIdx.x * blockDim.x + threadIdx.x;
    if (row >= rows)
        return;
    float sum = 0;
#pragma unroll 1
    for (int k = starts[row]; k < starts[row + 1]; k++)
        sum += values[k] * __ldg(x + columns[k]);
    y[row] = sum;
}

KERNEL gravity(int n, const float4 *bodies, float3 *pull) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float4 own = bodies[i];
    float3 sum = {0, 0, 0};
#pragma unroll 1
    for (int j = 0; j < n; j++) {
        float4 other = bodies[j];
        float x = other.x - own.x, y = other.y - own.y, z = other.z - own.z;
        float inverse = rsqrtf(x * x + y * y + z * z + 1e-4f), force = other.w * inverse * inverse * inverse;
        sum.x += x * force, sum.y += y * force, sum.z += z * force;
    }
    pull[i] = sum;
}

KERNEL tree_sum(const float *in, float *out) {
    __shared__ float sums[256];
    sums[threadIdx.x] = in[blockIdx.x * 256 + threadIdx.x];
    __syncthreads();
#pragma unroll
    for (unsigned half = 128; half; half /= 2) {
        if (threadIdx.x < half)
            sums[threadIdx.x] += sums[threadIdx.x + half];
        __syncthreads();
    }
    if (threadIdx.x == 0)
        out[blockIdx.x] = sums[0];
}

KERNEL warp_scan(const int *in, int *out) {
    int i = blockIdx.x * blockDim.x + threadIdx.x, sum = in[i];
    for (unsigned reach = 1; reach < 32; reach *= 2) {
        int earlier = __shfl_up_sync(ALL, sum, reach);
        sum += threadIdx.x % 32 >= reach ? earlier : 0;
    }
    out[i] = sum;
}

KERNEL tile_maximum(const float *in, float *out) {
    auto tile = cooperative_groups::tiled_partition<32>(cooperative_groups::this_thread_block());
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float most = in[i];
    for (int distance = 16; distance; distance /= 2)
        most = fmaxf(most, tile.shfl_xor(most, distance));
    out[i] = most;
}

KERNEL keep_positive(int n, const int *in, int *out, unsigned *count) {
    int i = blockIdx.x * blockDim.x + threadIdx.x, value = i < n ? in[i] : 0;
    unsigned lane = threadIdx.x % 32, votes = __ballot_sync(ALL, value > 0), first = 0;
    if (lane == 0)
        first = atomicAdd(count, __popc(votes));
    first = __shfl_sync(ALL, first, 0);
    if (value > 0)
        out[first + __popc(votes & ((1u << lane) - 1))] = value;
}

KERNEL normalize_rows(int width, const float *in, float *out) {
    size_t row = (size_t)(blockIdx.x * blockDim.y + threadIdx.y) * width;
    float total = 0;
#pragma unroll 1
    for (int k = threadIdx.x; k < width; k += 32)
        total += __expf(in[row + k]);
    for (int distance = 16; distance; distance /= 2)
        total += __shfl_xor_sync(ALL, total, distance);
#pragma unroll 1
    for (int k = threadIdx.x; k < width; k += 32)
        out[row + k] = __expf(in[row + k]) / total;
}

KERNEL weigh_bins(int n, float per_unit, const float *places, const float *weights, float *bins) {
    __shared__ float own[256];
    own[threadIdx.x] = 0;
    __syncthreads();
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        atomicAdd(own + min((int)(places[i] * per_unit), 255), weights[i]);
    __syncthreads();
    atomicAdd(bins + threadIdx.x, own[threadIdx.x]);
}

KERNEL last_block(const int *in, volatile int *parts, unsigned *arrived, int *is_last) {
    if (threadIdx.x != 0)
        return;
    parts[blockIdx.x] = in[blockIdx.x];
    __threadfence();
    is_last[blockIdx.x] = atomicInc(arrived, gridDim.x) == gridDim.x - 1;
}

KERNEL insert_keys(unsigned slots, const unsigned *keys, unsigned *table) {
    unsigned key = keys[blockIdx.x * blockDim.x + threadIdx.x], slot = key * 2654435761u >> 7;
#pragma unroll 1
    for (;; slot++) {
        unsigned held = atomicCAS(table + (slot & (slots - 1)), 0, key);
        if (held == 0 || held == key)
            return;
    }
}

KERNEL unpack_bits(int width, const unsigned *packed, unsigned *values) {
    unsigned i = blockIdx.x * blockDim.x + threadIdx.x, bit = i * width;
    values[i] = __funnelshift_r(packed[bit / 32], packed[bit / 32 + 1], bit) & ((1u << width) - 1);
}

KERNEL byte_product(int words, const int *a, const int *b, int *out) {
    int i = blockIdx.x * blockDim.x + threadIdx.x, sum = 0;
#pragma unroll 1
    for (int k = 0; k < words; k++)
        sum = __dp4a(a[i * words + k], b[k], sum);
    out[i] = sum;
}

KERNEL update_halves(int n, float rate, const __half2 *steps, __half2 *weights) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        weights[i] = __hfma2(__float2half2_rn(rate), steps[i], __hmul2(weights[i], __float2half2_rn(0.99f)));
}

// A kernel that updates in place gets a guard against racing rows, unless its launches are seen to have one row.
void launch_update_halves(int n, const __half2 *steps, __half2 *weights) {
    update_halves<<<n / 256, 256>>>(n, 0.1f, steps, weights);
}

KERNEL gate_halves(int n, const __half *in, __half *out) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) {
        float x = __half2float(in[i]);
        out[i] = __float2half(__fdividef(x, 1 + __expf(-x)));
    }
}

#ifndef __HIPCC__ // HIP 5.2 has neither bfloat16 arithmetic nor wmma
#include <mma.h>

KERNEL update_bfloats(int n, const __nv_bfloat162 *a, const __nv_bfloat162 *b, __nv_bfloat162 *c) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        c[i] = __hfma2(a[i], b[i], c[i]);
}

void launch_update_bfloats(int n, const __nv_bfloat162 *a, __nv_bfloat162 *c) {
    update_bfloats<<<n / 256, 256>>>(n, a, a, c);
}

KERNEL tensor_product(int n, const __half *a, const __half *b, float *c) {
    using namespace nvcuda::wmma;
    fragment<accumulator, 16, 16, 16, float> sums;
    fill_fragment(sums, 0);
#pragma unroll 1
    for (int k = 0; k < n; k += 16) {
        fragment<matrix_a, 16, 16, 16, __half, row_major> left;
        fragment<matrix_b, 16, 16, 16, __half, col_major> right;
        load_matrix_sync(left, a + blockIdx.y * 16 * n + k, n);
        load_matrix_sync(right, b + blockIdx.x * 16 * n + k, n);
        mma_sync(sums, left, right, sums);
    }
    store_matrix_sync(c + blockIdx.y * 16 * n + blockIdx.x * 16, sums, n, mem_row_major);
}
#endif
