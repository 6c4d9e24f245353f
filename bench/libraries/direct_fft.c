// VkFFT as a program would call it, with the same tables of sines that the runtime asks for.
#define CL_TARGET_OPENCL_VERSION 120
#define VKFFT_BACKEND 3
#include <vkFFT.h>

// `input` may be the buffer itself. All that is passed by address must outlive the plan.
void *direct_fft_plan(cl_device_id *device, cl_context *context, cl_mem *input, cl_mem *buffer, int width,
                      int height, int batch) {
    static uint64_t size;
    size = sizeof(cl_float2) * width * height * batch;
    VkFFTConfiguration configuration = {.FFTdim = height > 1 ? 2 : 1,
                                        .size = {width, height},
                                        .device = device,
                                        .context = context,
                                        .bufferSize = &size,
                                        .buffer = buffer,
                                        .numberBatches = batch,
                                        .makeForwardPlanOnly = 1,
                                        .useLUT = 1};
    if (input != buffer) {
        configuration.isInputFormatted = 1;
        configuration.inputBuffer = input;
        configuration.inputBufferSize = &size;
    }
    VkFFTApplication *application = calloc(1, sizeof *application);
    if (initializeVkFFT(application, configuration) != VKFFT_SUCCESS)
        abort();
    return application;
}

int direct_fft_run(void *plan, cl_command_queue *queue) {
    return VkFFTAppend(plan, -1, &(VkFFTLaunchParams){.commandQueue = queue});
}
