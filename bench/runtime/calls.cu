// A launch and a wait with 1,000 live allocations, and small copies, against plain OpenCL calls.
#include "compare.h"

struct Holder {
    int *values;
};

__global__ void add(int *values, int amount) {
    values[threadIdx.x] += amount;
}

__global__ void add_through(const Holder *holder, int amount) {
    holder->values[threadIdx.x] += amount;
}

int main() {
    constexpr int allocations = 1000, count = 1024, block = 64;
    static int host[count];
    int *ours = nullptr;
    Holder *holder;
    CHECK(cudaMalloc(&holder, sizeof *holder));
    Direct direct;
    cl_mem theirs = nullptr;
    for (int i = 0; i < allocations; i++) {
        CHECK(cudaMalloc(&ours, sizeof host));
        theirs = direct.buffer(sizeof host, host);
    }
    CHECK(cudaMemcpy(holder, &ours, sizeof ours, cudaMemcpyHostToDevice));
    const char *source = "__kernel void add(__global int *v, int amount) { v[get_local_id(0)] += amount; }";
    cl_program program = clCreateProgramWithSource(direct.context, 1, &source, nullptr, nullptr);
    CHECK(clBuildProgram(program, 0, nullptr, "", nullptr, nullptr));
    cl_kernel kernel = clCreateKernel(program, "add", nullptr);

    auto enqueue = [&] {
        size_t size = block;
        int amount = 1;
        CHECK(clSetKernelArg(kernel, 0, sizeof theirs, &theirs) |
              clSetKernelArg(kernel, 1, sizeof amount, &amount));
        CHECK(clEnqueueNDRangeKernel(direct.queue, kernel, 1, nullptr, &size, &size, 0, nullptr, nullptr));
    };
    auto launch_and_wait = [&] {
        enqueue();
        CHECK(clFinish(direct.queue));
    };
    compare(
        "launch and wait", 401, 20,
        [&] {
            add<<<1, block>>>(ours, 1);
            CHECK(cudaDeviceSynchronize());
        },
        launch_and_wait);
    compare(
        "the same, following a stored pointer", 401, 20,
        [&] {
            add_through<<<1, block>>>(holder, 1);
            CHECK(cudaDeviceSynchronize());
        },
        launch_and_wait);
    compare(
        "100 launches, then a wait", 401, 1,
        [&] {
            for (int i = 0; i < 100; i++)
                add<<<1, block>>>(ours, 1);
            CHECK(cudaDeviceSynchronize());
        },
        [&] {
            for (int i = 0; i < 100; i++)
                enqueue();
            CHECK(clFinish(direct.queue));
        });
    compare(
        "4 KiB to the device and back", 401, 20,
        [&] {
            CHECK(cudaMemcpy(ours, host, sizeof host, cudaMemcpyHostToDevice));
            CHECK(cudaMemcpy(host, ours, sizeof host, cudaMemcpyDeviceToHost));
        },
        [&] {
            CHECK(clEnqueueWriteBuffer(direct.queue, theirs, CL_TRUE, 0, sizeof host, host, 0, nullptr,
                                       nullptr));
            CHECK(clEnqueueReadBuffer(direct.queue, theirs, CL_TRUE, 0, sizeof host, host, 0, nullptr,
                                      nullptr));
        });
}
