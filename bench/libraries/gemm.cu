// cublasSgemm against CLBlastSgemm.
#include "compare.h"
#include <clblast_c.h>
#include <cublas_v2.h>

int main() {
    cublasHandle_t handle;
    CHECK(cublasCreate(&handle));
    Direct direct;
    for (int n : {24, 64, 128, 512}) {
        std::vector<float> host(n * n, 0.5f);
        size_t size = host.size() * sizeof(float);
        float *ours[3];
        cl_mem theirs[3];
        for (int i = 0; i < 3; i++) {
            CHECK(cudaMalloc(&ours[i], size));
            CHECK(cudaMemcpy(ours[i], host.data(), size, cudaMemcpyHostToDevice));
            theirs[i] = direct.buffer(size, host.data());
        }
        const float one = 1, zero = 0;
        char title[64];
        snprintf(title, sizeof title, "SGEMM, %d x %d", n, n);
        compare(
            title, n < 512 ? 201 : 21, 1,
            [&] {
                CHECK(cublasSgemm(handle, CUBLAS_OP_N, CUBLAS_OP_N, n, n, n, &one, ours[0], n, ours[1], n,
                                  &zero, ours[2], n));
                CHECK(cudaDeviceSynchronize());
            },
            [&] {
                CHECK(CLBlastSgemm(CLBlastLayoutColMajor, CLBlastTransposeNo, CLBlastTransposeNo, n, n, n,
                                   one, theirs[0], 0, n, theirs[1], 0, n, zero, theirs[2], 0, n,
                                   &direct.queue, nullptr));
                CHECK(clFinish(direct.queue));
            });
    }
}
