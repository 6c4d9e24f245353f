// args: translate --to opencl --lowering ir
__global__ void tensor(float *out, unsigned a) {
    asm("wgmma.mma_async.sync.aligned.m64n8k16.f32.f16.f16 {%0}, %1, %1, 0, 1, 1, 0, 0;" : "+f"(out[0]) : "r"(a));
}

__global__ void unset_carry(unsigned *out) {
    asm("addc.u32 %0, %0, 0;" : "+r"(out[0]));
}

__global__ void multiprocessor(unsigned *out) {
    asm("mov.u32 %0, %%smid;" : "=r"(out[0]));
}

__global__ void on_the_stack(int *out, int n) {
    int *room = (int *)__builtin_alloca(n);
    room[*out] = 1;
    *out = room[0];
}

extern __device__ int elsewhere;
__global__ void undefined(int *out) {
    *out = elsewhere;
}
