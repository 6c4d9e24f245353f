// cufftExecC2C against VkFFT. The data are zeros, which stay in range however often they are transformed.
#include "compare.h"
#include <cufft.h>

extern "C" void *direct_fft_plan(cl_device_id *device, cl_context *context, cl_mem *input, cl_mem *buffer,
                                 int width, int height, int batch);
extern "C" int direct_fft_run(void *plan, cl_command_queue *queue);

static void compare_transforms(Direct &direct, const char *title, int width, int height, int batch,
                               bool is_in_place) {
    std::vector<cufftComplex> zeros(width * height * batch);
    size_t size = zeros.size() * sizeof zeros[0];
    cufftComplex *ours[2];
    cl_mem theirs[2];
    for (int i = 0; i < 2; i++) {
        CHECK(cudaMalloc(&ours[i], size));
        CHECK(cudaMemset(ours[i], 0, size));
        theirs[i] = direct.buffer(size, zeros.data());
    }
    cufftHandle plan;
    CHECK(height > 1 ? cufftPlan2d(&plan, height, width, CUFFT_C2C)
                     : cufftPlan1d(&plan, width, CUFFT_C2C, batch));
    void *their_plan =
        direct_fft_plan(&direct.device, &direct.context, theirs + !is_in_place, theirs, width, height, batch);
    compare(
        title, 101, 1,
        [&] {
            CHECK(cufftExecC2C(plan, ours[!is_in_place], ours[0], CUFFT_FORWARD));
            CHECK(cudaDeviceSynchronize());
        },
        [&] {
            CHECK(direct_fft_run(their_plan, &direct.queue));
            CHECK(clFinish(direct.queue));
        });
}

int main() {
    CHECK(cudaFree(nullptr));
    Direct direct;
    compare_transforms(direct, "FFT, 256 of length 4,096, in place", 4096, 1, 256, true);
    compare_transforms(direct, "FFT, 256 of length 4,096, out of place", 4096, 1, 256, false);
    compare_transforms(direct, "FFT, 1,024 x 1,024, out of place", 1024, 1024, 1, false);
}
