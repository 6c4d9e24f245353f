// Texture objects against the programming guide's formulas: address modes, filtering, normalized reads,
// volumes and layers; and surfaces with their boundary modes.
// modes: opencl ir wave64 wave32
#include <cmath>
#include <cstdio>
#include <initializer_list>

const int W = 5, H = 4, D = 3, SAMPLES = 64;
static float texels[D][H][W];
static int failures;

static void expect(const char *what, int index, double actual, double expected) {
    if (!(fabs(actual - expected) < 1e-4) && failures++ < 10)
        printf("FAIL: %s %d is %g, not %g\n", what, index, actual, expected);
}

// Multiples of 1/16 of a texel, which the 8 bits of a filter's weights hold exactly, and never on an edge.
__host__ __device__ float coordinate(int sample, int axis) {
    return ((sample * (37 + 22 * axis)) % 128 - 40) / 8.0f + 0.0625f;
}

enum Shape { PLANE, VOLUME, LAYERS };

__global__ void sample(cudaTextureObject_t texture, Shape shape, float3 scale, float *out) {
    int i = threadIdx.x;
    float x = coordinate(i, 0) * scale.x, y = coordinate(i, 1) * scale.y, z = coordinate(i, 2) * scale.z;
    out[i] = shape == PLANE    ? tex2D<float>(texture, x, y)
             : shape == VOLUME ? tex3D<float>(texture, x, y, z)
                               : tex2DLayered<float>(texture, x, y, i % D);
}

// -1 for the border.
static int resolve(int i, int size, cudaTextureAddressMode mode) {
    int period = (i % (2 * size) + 2 * size) % (2 * size);
    if (mode == cudaAddressModeWrap)
        return period % size;
    if (mode == cudaAddressModeMirror)
        return period < size ? period : 2 * size - 1 - period;
    if (i >= 0 && i < size)
        return i;
    return mode == cudaAddressModeBorder ? -1 : i < 0 ? 0 : size - 1;
}

static double reference(int sample, Shape shape, cudaTextureAddressMode mode, bool is_linear) {
    const int sizes[] = {W, H, D}, axes = shape == VOLUME ? 3 : 2;
    double sum = 0;
    for (int corner = 0; corner < (is_linear ? 1 << axes : 1); corner++) {
        int at[3] = {0, 0, shape == LAYERS ? sample % D : 0};
        double weight = 1;
        for (int axis = 0; axis < axes; axis++) {
            double x = coordinate(sample, axis) - 0.5 * is_linear, fraction = x - floor(x);
            int side = corner >> axis & 1;
            at[axis] = resolve((int)floor(x) + side, sizes[axis], mode);
            weight *= at[axis] < 0 ? 0 : !is_linear ? 1 : side ? fraction : 1 - fraction;
        }
        if (weight != 0)
            sum += weight * texels[at[2]][at[1]][at[0]];
    }
    return sum;
}

static cudaResourceDesc upload(Shape shape, unsigned flags) {
    cudaResourceDesc resource = {cudaResourceTypeArray};
    cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
    cudaMalloc3DArray(&resource.res.array.array, &format, make_cudaExtent(W, H, shape == PLANE ? 0 : D),
                      shape == LAYERS ? cudaArrayLayered : flags);
    cudaMemcpy3DParms copy = {};
    copy.srcPtr = make_cudaPitchedPtr(texels, W * sizeof(float), W, H);
    copy.dstArray = resource.res.array.array;
    copy.extent = make_cudaExtent(W, H, shape == PLANE ? 1 : D);
    copy.kind = cudaMemcpyHostToDevice;
    cudaMemcpy3D(&copy);
    return resource;
}

static void check_sampling(Shape shape, float *out) {
    cudaResourceDesc resource = upload(shape, 0);
    for (int choice = 0; choice < 8; choice++) {
        cudaTextureAddressMode mode = cudaTextureAddressMode(choice / 2);
        cudaTextureDesc sampling = {{mode, mode, mode}, cudaTextureFilterMode(choice % 2)};
        sampling.normalizedCoords = mode == cudaAddressModeWrap || mode == cudaAddressModeMirror;
        cudaTextureObject_t texture;
        cudaCreateTextureObject(&texture, &resource, &sampling, nullptr);
        sample<<<1, SAMPLES>>>(texture, shape,
                               sampling.normalizedCoords ? make_float3(1.0f / W, 1.0f / H, 1.0f / D)
                                                         : make_float3(1, 1, 1),
                               out);
        cudaDeviceSynchronize();
        for (int i = 0; i < SAMPLES; i++)
            expect("sample", 1000 * shape + 100 * choice + i, out[i], reference(i, shape, mode, choice % 2));
        cudaDestroyTextureObject(texture);
    }
    cudaFreeArray(resource.res.array.array);
}

__global__ void fetch_bytes(cudaTextureObject_t texture, float *out) {
    float4 texel = tex1Dfetch<float4>(texture, threadIdx.x);
    out[threadIdx.x] = texel.x + 10 * texel.w;
}

static void check_linear_memory(float *out) {
    const char4 bytes[] = {{127, 0, 0, -128}, {-64, 0, 0, 1}};
    cudaResourceDesc resource = {cudaResourceTypeLinear};
    resource.res.linear = {nullptr, cudaCreateChannelDesc<char4>(), sizeof bytes};
    cudaMalloc(&resource.res.linear.devPtr, sizeof bytes);
    cudaMemcpy(resource.res.linear.devPtr, bytes, sizeof bytes, cudaMemcpyHostToDevice);
    cudaTextureDesc sampling = {};
    sampling.readMode = cudaReadModeNormalizedFloat;
    cudaTextureObject_t texture;
    cudaCreateTextureObject(&texture, &resource, &sampling, nullptr);
    fetch_bytes<<<1, 3>>>(texture, out);
    cudaDeviceSynchronize();
    const double expected[] = {-9, -54.0 / 127, 0};
    for (int i = 0; i < 3; i++)
        expect("fetch", i, out[i], expected[i]);
}

__global__ void shift(cudaSurfaceObject_t from, cudaSurfaceObject_t to) {
    int x = threadIdx.x * sizeof(float), y = threadIdx.y;
    float sum = surf2Dread<float>(from, x - 4, y, cudaBoundaryModeZero) +
                surf2Dread<float>(from, x, y + 1, cudaBoundaryModeClamp);
    surf2Dwrite(sum, to, x, y, cudaBoundaryModeZero);
}

static void check_surfaces() {
    cudaResourceDesc from = upload(PLANE, cudaArraySurfaceLoadStore),
                     to = upload(PLANE, cudaArraySurfaceLoadStore);
    cudaSurfaceObject_t source, target;
    cudaCreateSurfaceObject(&source, &from);
    cudaCreateSurfaceObject(&target, &to);
    shift<<<1, dim3(W + 1, H + 1)>>>(source, target);
    float result[H][W];
    cudaMemcpy2DFromArray(result, sizeof result[0], to.res.array.array, 0, 0, sizeof result[0], H,
                          cudaMemcpyDeviceToHost);
    for (int y = 0; y < H; y++)
        for (int x = 0; x < W; x++)
            expect("surface", y * W + x, result[y][x],
                   (x ? texels[0][y][x - 1] : 0) + texels[0][y + 1 < H ? y + 1 : y][x]);
}

int main() {
    for (int i = 0; i < D * H * W; i++)
        texels[i / W / H][i / W % H][i % W] = (i * 29 % 31) / 4.0f;
    float *out;
    cudaMallocManaged(&out, SAMPLES * sizeof(float));
    for (Shape shape : {PLANE, VOLUME, LAYERS})
        check_sampling(shape, out);
    check_linear_memory(out);
    check_surfaces();
    expect("the last error", 0, cudaGetLastError(), cudaSuccess);
    if (!failures)
        puts("PASS");
    return failures != 0;
}
