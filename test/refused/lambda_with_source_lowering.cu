// args: translate --to opencl --lowering source
__global__ void apply(int *values) {
    auto twice = [](int value) { return 2 * value; };
    values[threadIdx.x] = twice(threadIdx.x);
}
