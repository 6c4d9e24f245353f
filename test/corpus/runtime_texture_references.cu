// The texture and surface references of CUDA before 12: bound, bound again, and changed after binding.
// modes: opencl ir wave64 wave32
#include <cstdio>

texture<int2> pairs;
texture<float, 2> image;
surface<void, 2> canvas;

__global__ void paint() {
    surf2Dwrite(10.0f * threadIdx.y + threadIdx.x, canvas, threadIdx.x * 4, threadIdx.y);
}

__global__ void look(float *out) {
    int2 pair = tex1Dfetch(pairs, 1);
    out[0] = pair.x - pair.y;
    out[1] = tex2D(image, 1.25f, 9);
}

int main() {
    int2 *values;
    float *out;
    cudaMallocManaged(&values, 128 * sizeof *values);
    cudaMallocManaged(&out, 4 * sizeof *out);
    for (int i = 0; i < 128; i++)
        values[i] = make_int2(3 * i, i);
    cudaArray_t array;
    cudaMallocArray(&array, &image.channelDesc, 4, 3, cudaArraySurfaceLoadStore);
    cudaBindSurfaceToArray(canvas, array);
    paint<<<1, dim3(4, 3)>>>();

    cudaBindTexture(nullptr, pairs, values, 128 * sizeof *values);
    cudaBindTextureToArray(image, array);
    look<<<1, 1>>>(out);
    cudaBindTexture(nullptr, pairs, values + 64, 64 * sizeof *values);
    image.filterMode = cudaFilterModeLinear;
    look<<<1, 1>>>(out + 2);
    cudaUnbindTexture(pairs);

    bool is_right = cudaDeviceSynchronize() == cudaSuccess && cudaGetLastError() == cudaSuccess &&
                    out[0] == 2 && out[1] == 21 && out[2] == 130 && out[3] == 20.75f;
    printf("%s: %g %g %g %g\n", is_right ? "PASS" : "FAIL", out[0], out[1], out[2], out[3]);
    return !is_right;
}
