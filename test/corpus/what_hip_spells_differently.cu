// Conversions and overloads that CUDA has and HIP lacks, or has with another meaning.
#include <cuda_fp16.h>
#include <stdio.h>

__device__ unsigned sum(uint3 v) {
    return v.x + v.y + v.z;
}

__global__ void probe(int *out, long long *least, unsigned short *flag, __half2 *pairs) {
    __shared__ int tile;
    uint3 size = blockDim;
    dim3 again = size;
    atomicMin(least, -(1LL << 40) - (long long)sum(threadIdx));
    atomicCAS(flag, (unsigned short)7, (unsigned short)9);
    // All eight threads are in the first warp, and those of a row match.
    unsigned peers = __match_any_sync(0xff, threadIdx.y), total = __reduce_add_sync(0xff, threadIdx.x);
    if (sum(threadIdx) == 0 && peers == 0x0f && total == 12) {
        out[0] = again.x * 10 + again.y;
        out[1] = __isShared(&tile) * 10 + __isGlobal(out);
        out[2] = __viaddmax_s32_relu(-5, 2, -1) + __vimin3_s32(4, 3, 5);
        out[3] = __vimax3_u16x2(0x00010009, 0x00070002, 0x00030003);
        pairs[0] = __hmax2(pairs[0], pairs[1]);
    }
}

int main() {
    struct Data {
        int out[4];
        long long least;
        unsigned short flag[2];
        __half2 pairs[2];
    } *data;
    if (cudaMallocManaged(&data, sizeof *data) != cudaSuccess)
        return 1;
    data->least = 0;
    data->flag[0] = 7, data->flag[1] = 5;
    data->pairs[0] = __floats2half2_rn(1, NAN);
    data->pairs[1] = __floats2half2_rn(-2, 3);
    uint3 block = make_uint3(4, 2, 1);
    probe<<<1, block>>>(data->out, &data->least, data->flag, data->pairs);
    bool ok = cudaDeviceSynchronize() == cudaSuccess && data->out[0] == 42 && data->out[1] == 11 &&
              data->out[2] == 3 && data->out[3] == 0x00070009 && data->least == -(1LL << 40) - 4 &&
              data->flag[0] == 9 && data->flag[1] == 5 && __low2float(data->pairs[0]) == 1 &&
              __high2float(data->pairs[0]) == 3 && rsqrtf(4) == 0.5f && max(0.5f, 0.25f) == 0.5f;
    __half one = __float2half(1), two = one + one;
    two *= two;
    ok = ok && one < two && __half2float(two) == 4;
    puts(ok ? "PASS" : "FAIL");
    return !ok;
}
