// Registered, pinned and managed memory, behind every kind of stored pointer. The other tasks are a story's.
// modes: opencl wave64 wave32 wave64-hip5 wave32-hip5
#include "checks.h"
#include <atomic>
#include <dlfcn.h>
#include <string>
#include <thread>

struct Job { int *status; };
__managed__ int counter = 1;
__device__ int *kept;
__global__ void finish(int *result, Job job) { *result = 42, *job.status += 1; }
__global__ void follow(int **table) { **table += 1; }
__global__ void follow_twice(int ***table) { ***table += 1; }
__global__ void follow_symbol() { *kept += 1; }
__global__ void tell(Job job, size_t *seen) { *seen = (size_t)job.status; }
__global__ void set_second(int *from_one, size_t *seen) { from_one[1] = 9, *seen = (size_t)from_one; }
__global__ void fetch(cudaTextureObject_t texture, int *to) { *to = tex1Dfetch<int>(texture, 3); }
__global__ void churn(unsigned char *bytes) {
    unsigned x = 1;
    for (int i = 0; i < 20000000; i++) x = x * 1664525u + (x >> 7) + 1;
    bytes[0] = x | 1;
}

alignas(4096) static int page[1024];

static int unmaps() {
    int *count = (int *)dlsym(RTLD_DEFAULT, "strict_unmaps");
    return count ? *count : 0;
}

static void follow_from_device(int *pointer) {
    DeviceArray<int *> table(1);
    cudaMemcpy(table.data, &pointer, sizeof pointer, cudaMemcpyHostToDevice);
    follow<<<1, 1>>>(table.data);
    cudaDeviceSynchronize();
}

static void registered() {
    int *mapped, *host = page + 5, copy = 0;
    DeviceArray<size_t> seen(1);
    cudaHostRegister(host, 400, cudaHostRegisterMapped);
    finish<<<1, 1>>>(host, Job{host + 1}); // the host's address, as NVIDIA's GPUs take it
    cudaHostGetDevicePointer(&mapped, host, 0);
    finish<<<1, 1>>>(mapped + 2, Job{mapped + 1});
    follow_from_device(mapped + 1);
    EXPECT(host[0] == 42 && host[1] == 3 && host[2] == 42, "%d %d %d", host[0], host[1], host[2]);
    tell<<<1, 1>>>(Job{host}, seen.data);
    EXPECT(seen.read()[0] == (size_t)mapped && (size_t)mapped % 256 == 20, "kernels see %p", mapped);

    host[3] = 77;
    cudaMemcpy(&copy, mapped + 3, sizeof copy, cudaMemcpyDeviceToHost);
    cudaMemset(mapped + 2, 0, sizeof(int));
    cudaPointerAttributes attributes;
    cudaPointerGetAttributes(&attributes, mapped + 1);
    EXPECT(copy == 77 && host[2] == 0 && attributes.hostPointer == host + 1, "the device's address is no alias");
    cudaHostUnregister(host);
}

static int *pinned_int(int value) {
    int *pinned;
    cudaMallocHost(&pinned, 64);
    return &(*pinned = value);
}

// Each has its own way into a kernel, and one has none.
static void pinned() {
    DeviceArray<int> result(1);
    int *staging = pinned_int(0), *in_struct = pinned_int(1), *in_table = pinned_int(2), *in_symbol = pinned_int(3);
    int *in_managed = pinned_int(4), *in_pinned = pinned_int(5), *holder = pinned_int(0), *texels = pinned_int(0);
    int before = unmaps();
    cudaMemcpyAsync(result.data, staging, sizeof(int), cudaMemcpyHostToDevice);
    follow_from_device(result.data);
    EXPECT(unmaps() - before <= 1, "more is lent than the managed variable");

    finish<<<1, 1>>>(result.data, Job{in_struct});
    follow_from_device(in_table);
    cudaMemcpyToSymbol(kept, &in_symbol, sizeof in_symbol);
    follow_symbol<<<1, 1>>>();
    int **table;
    cudaMallocManaged(&table, sizeof *table);
    *table = in_managed;
    follow<<<1, 1>>>(table);
    cudaDeviceSynchronize();
    *table = holder, *(int **)holder = in_pinned;
    follow_twice<<<1, 1>>>((int ***)table);
    cudaDeviceSynchronize();
    EXPECT(*in_struct == 2 && *in_table == 3 && *in_symbol == 4 && *in_managed == 5 && *in_pinned == 6, "one is stale");

    cudaTextureObject_t texture;
    cudaResourceDesc resource = {cudaResourceTypeLinear};
    cudaTextureDesc sampling = {};
    resource.res.linear = {texels, cudaCreateChannelDesc<int>(), 64};
    cudaCreateTextureObject(&texture, &resource, &sampling, nullptr);
    texels[3] = 8;
    fetch<<<1, 1>>>(texture, result.data);
    EXPECT(result.read()[0] == 8, "a texture in pinned memory");
}

static void managed() {
    int *memory, *aside;
    DeviceArray<size_t> seen(1);
    cudaMallocManaged(&memory, sizeof(int));
    *memory = 5;
    follow_from_device(&counter);
    follow_from_device(memory);
    EXPECT(counter == 2 && *memory == 6, "%d and %d", counter, *memory);
    set_second<<<1, 1>>>(memory - 1, seen.data);
    EXPECT(seen.read()[0] == (size_t)(memory - 1) && *memory == 9, "a pointer just before its allocation");

    // What is attached to the host is the host's to use beside any kernel, until it is attached to a stream.
    int start = unmaps();
    follow_from_device(memory);
    int each = unmaps() - start;
    cudaMallocManaged(&aside, sizeof(int), cudaMemAttachHost);
    follow_from_device(memory);
    EXPECT(unmaps() - start == 2 * each, "the host's memory is lent");
    cudaStream_t stream;
    cudaStreamCreate(&stream);
    *aside = 0;
    cudaStreamAttachMemAsync(stream, aside);
    finish<<<1, 1, 0, stream>>>(memory, Job{aside});
    cudaStreamSynchronize(stream);
    EXPECT(*aside == 1, "the stream's memory is not lent");
}

// The host counts in the byte next to the kernel's.
static void beside(unsigned char *bytes) {
    std::atomic<bool> is_done(false);
    unsigned char written = bytes[0] = bytes[1] = 0;
    int before = unmaps();
    std::thread other([&] {
        for (volatile unsigned char *count = bytes + 1; !is_done; written++) {
            *count = *count + 1;
            std::this_thread::sleep_for(std::chrono::microseconds(200));
        }
    });
    churn<<<1, 1>>>(bytes);
    cudaDeviceSynchronize();
    is_done = true;
    other.join();
    EXPECT(bytes[0] && bytes[1] == written && unmaps() == before, "%d of %d are left", bytes[1], written);
}

// Each device is told only of the memory that it may use.
static void peers() {
    int can_access = 0;
    if (cudaDeviceCanAccessPeer(&can_access, 0, 1) != cudaSuccess || !can_access) return (void)cudaGetLastError();
    cudaSetDevice(1);
    DeviceArray<int> remote(1);
    cudaMemset(remote.data, 0, sizeof(int));
    cudaSetDevice(0);
    cudaDeviceEnablePeerAccess(1, 0);
    follow_from_device(remote.data);
    EXPECT(remote.read()[0] == 1, "a peer's memory");
}

int main(int argc, char **argv) {
    std::string task = argc > 1 ? argv[1] : "pointers";
    if (task == "pointers") registered(), pinned(), managed(), peers();
    if (task == "beside") {
        cudaHostRegister(page, sizeof page, cudaHostRegisterMapped);
        beside((unsigned char *)page);
        beside((unsigned char *)pinned_int(0));
    }
    if (task == "stray") set_second<<<1, 1>>>(page, nullptr);
    if (task == "units") {
        void *arguments[] = {&argv};
        int units = 0;
        cudaDeviceGetAttribute(&units, cudaDevAttrMultiProcessorCount, 0);
        printf("%d, %s\n", units, cudaGetErrorName(cudaLaunchCooperativeKernel((void *)churn, 4, 1, arguments)));
        return 0;
    }
    return verdict();
}
