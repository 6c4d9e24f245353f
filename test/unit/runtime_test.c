// The runtime's host side, with no kernel: copies, arrays, ordering and errors. All of it runs once for each
// way of holding memory, in a process of its own.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "cuda_runtime.h"

#define OK(call) assert_int_equal(call, cudaSuccess)
// The error is also the last one, once.
#define FAILS(call, error)                                                                                   \
    do {                                                                                                     \
        assert_int_equal(call, error);                                                                       \
        assert_int_equal(cudaGetLastError(), error);                                                         \
        OK(cudaGetLastError());                                                                              \
    } while (0)

enum { W = 7, H = 5, D = 3 };

typedef struct {
    unsigned char at[D][H][W];
} Volume;

static Volume counting(void) {
    Volume volume;
    for (size_t i = 0; i < sizeof volume; i++)
        ((unsigned char *)&volume)[i] = (unsigned char)i;
    return volume;
}

static void boxes_are_copied_and_filled(void **state) {
    (void)state;
    Volume volume = counting();
    Volume result;
    struct cudaPitchedPtr first, second, host = make_cudaPitchedPtr(&volume, W, W, H);
    struct cudaExtent whole = {W, H, D};
    OK(cudaMalloc3D(&first, whole));
    OK(cudaMalloc3D(&second, whole));
    OK(cudaMemcpy3D(
        &(struct cudaMemcpy3DParms){.srcPtr = host, .dstPtr = first, whole, cudaMemcpyHostToDevice}));
    OK(cudaMemset3DAsync(second, 0xee, whole, NULL));
    OK(cudaMemcpy3DPeer(&(struct cudaMemcpy3DPeerParms){
        .srcPos = {1, 2, 0}, first, .dstPos = {3, 0, 1}, second, .extent = {4, 3, 2}}));
    host.ptr = &result;
    OK(cudaMemcpy3D(&(struct cudaMemcpy3DParms){.srcPtr = second, .dstPtr = host, whole, cudaMemcpyDefault}));
    for (int i = 0; i < W * H * D; i++) {
        int x = i % W, y = i / W % H, z = i / W / H;
        assert_int_equal(result.at[z][y][x],
                         x >= 3 && y < 3 && z >= 1 ? volume.at[z - 1][y + 2][x - 2] : 0xee);
    }
    OK(cudaFree(first.ptr));
    OK(cudaFree(second.ptr));
}

static void arrays_and_levels_are_copied(void **state) {
    (void)state;
    Volume volume = counting();
    struct cudaChannelFormatDesc bytes = cudaCreateChannelDesc(8, 0, 0, 0, cudaChannelFormatKindUnsigned);
    cudaArray_t array = NULL, level = NULL;
    cudaMipmappedArray_t mipmap = NULL;
    unsigned char corner[2][3];
    OK(cudaMallocArray(&array, &bytes, W, H, 0));
    OK(cudaMallocMipmappedArray(&mipmap, &bytes, make_cudaExtent(W, H, 0), 2, 0));
    OK(cudaGetMipmappedArrayLevel(&level, mipmap, 1));
    OK(cudaMemcpyToArray(array, 0, 0, &volume, sizeof volume.at[0], cudaMemcpyHostToDevice));
    OK(cudaMemcpy2DArrayToArray(level, 0, 0, array, 4, 3, 3, 2, cudaMemcpyDeviceToDevice));
    OK(cudaMemcpy2DFromArray(corner, 3, level, 0, 0, 3, 2, cudaMemcpyDeviceToHost));
    assert_memory_equal(corner, ((unsigned char[]){25, 26, 27, 32, 33, 34}), sizeof corner);
    FAILS(cudaMemcpy2DArrayToArray(level, 1, 0, array, 0, 0, 3, 2, cudaMemcpyDeviceToDevice),
          cudaErrorInvalidValue);
    OK(cudaFreeMipmappedArray(mipmap));
    OK(cudaFreeArray(array));
}

static void allocations_do_not_overlap_after_frees(void **state) {
    (void)state;
    enum { COUNT = 60 };
    unsigned char *blocks[COUNT] = {0};
    size_t sizes[COUNT] = {0};
    for (int turn = 0; turn < 5 * COUNT; turn++) {
        int i = turn * 37 % 61 % COUNT;
        OK(cudaFree(blocks[i]));
        sizes[i] = 1 + (size_t)turn * turn * 31 % 5000;
        OK(cudaMalloc((void **)&blocks[i], sizes[i]));
        assert_int_equal((uintptr_t)blocks[i] % 256, 0);
        OK(cudaMemset(blocks[i], i, sizes[i]));
    }
    for (int i = 0; i < COUNT; i++) {
        unsigned char bytes[5000];
        OK(cudaMemcpy(bytes, blocks[i], sizes[i], cudaMemcpyDeviceToHost));
        for (size_t b = 0; b < sizes[i]; b++)
            assert_int_equal(bytes[b], i);
        OK(cudaFree(blocks[i]));
    }
}

static void append_slowly(void *text) {
    usleep(20000);
    strcat(text, "slow ");
}

static void append(void *text) {
    strcat(text, "fast ");
}

static void the_default_stream_orders_blocking_streams(void **state) {
    (void)state;
    char text[32] = "";
    cudaStream_t first = NULL, second = NULL;
    cudaEvent_t start = NULL, end = NULL;
    float milliseconds = 0;
    OK(cudaStreamCreate(&first));
    OK(cudaStreamCreate(&second));
    OK(cudaEventCreate(&start));
    OK(cudaEventCreate(&end));
    FAILS(cudaEventElapsedTime(&milliseconds, start, end), cudaErrorInvalidResourceHandle);
    OK(cudaEventRecord(start, first));
    OK(cudaLaunchHostFunc(first, append_slowly, text));
    OK(cudaLaunchHostFunc(NULL, append, text));
    OK(cudaLaunchHostFunc(NULL, append_slowly, text));
    OK(cudaLaunchHostFunc(second, append, text));
    OK(cudaEventRecord(end, second));
    OK(cudaEventSynchronize(end));
    assert_string_equal(text, "slow fast slow fast ");
    OK(cudaEventElapsedTime(&milliseconds, start, end));
    assert_true(milliseconds > 0);
    OK(cudaStreamDestroy(first));
    FAILS(cudaStreamSynchronize(first), cudaErrorInvalidResourceHandle);
}

static void graph_nodes_own_memory(void **state) {
    (void)state;
    cudaGraph_t graph = NULL;
    cudaGraphExec_t executable = NULL;
    cudaGraphNode_t node = NULL;
    int result = 0;
    size_t before = 0, after = 0;
    OK(cudaMemGetInfo(&before, NULL));
    struct cudaMemAllocNodeParams memory = {.poolProps.location = {cudaMemLocationTypeDevice, 0},
                                            .bytesize = 64};
    OK(cudaGraphCreate(&graph, 0));
    OK(cudaGraphAddMemAllocNode(&node, graph, NULL, 0, &memory));
    OK(cudaGraphAddMemsetNode(&node, graph, &node, 1,
                              &(struct cudaMemsetParams){memory.dptr, 0, 0x102, 2, 32, 1}));
    OK(cudaGraphAddMemcpyNode1D(&node, graph, &node, 1, &result, memory.dptr, sizeof result,
                                cudaMemcpyDefault));
    OK(cudaGraphAddMemFreeNode(&node, graph, &node, 1, memory.dptr));
    OK(cudaGraphInstantiate(&executable, graph, 0));
    OK(cudaGraphLaunch(executable, NULL));
    OK(cudaGraphLaunch(executable, NULL));
    OK(cudaGraphExecDestroy(executable));
    OK(cudaGraphDestroy(graph));
    OK(cudaMemGetInfo(&after, NULL));
    assert_true(result == 0x1020102 && after == before);
}

static void settings_are_kept(void **state) {
    (void)state;
    cudaStream_t stream = NULL;
    cudaStreamAttrValue value = {.accessPolicyWindow.num_bytes = 99};
    enum cudaStreamCaptureMode mode = cudaStreamCaptureModeRelaxed;
    enum cudaStreamCaptureStatus status = cudaStreamCaptureStatusNone;
    unsigned long long id = 0;
    cudaGraph_t graph = NULL;
    OK(cudaStreamCreate(&stream));
    OK(cudaStreamSetAttribute(stream, cudaStreamAttributeAccessPolicyWindow, &value));
    memset(&value, 0, sizeof value);
    OK(cudaStreamGetAttribute(stream, cudaStreamAttributeAccessPolicyWindow, &value));
    OK(cudaThreadExchangeStreamCaptureMode(&mode));
    OK(cudaStreamBeginCapture(stream, mode));
    OK(cudaStreamGetCaptureInfo(stream, &status, &id));
    OK(cudaStreamEndCapture(stream, &graph));
    assert_true(value.accessPolicyWindow.num_bytes == 99 && mode == cudaStreamCaptureModeGlobal);
    assert_true(status == cudaStreamCaptureStatusActive && id > 0);
}

static void bad_calls_give_cudas_errors(void **state) {
    (void)state;
    char host[16] = {0};
    char *device = NULL;
    struct cudaPointerAttributes attributes;
    FAILS(cudaMalloc((void **)&device, SIZE_MAX / 2), cudaErrorMemoryAllocation);
    OK(cudaMalloc((void **)&device, 8));
    OK(cudaPointerGetAttributes(&attributes, device + 7));
    assert_int_equal(attributes.type, cudaMemoryTypeDevice);
    FAILS(cudaMemcpy(device + 1, host, 8, cudaMemcpyHostToDevice), cudaErrorInvalidValue);
    FAILS(cudaMemcpy(host, host, 8, cudaMemcpyHostToDevice), cudaErrorInvalidValue);
    FAILS(cudaMemcpy(device, host, 8, 9), cudaErrorInvalidMemcpyDirection);
    FAILS(cudaMemcpy2D(device, 2, host, 4, 4, 2, cudaMemcpyHostToDevice), cudaErrorInvalidPitchValue);
    FAILS(cudaMemcpyToSymbol(host, host, 1, 0, cudaMemcpyHostToDevice), cudaErrorInvalidSymbol);
    FAILS(cudaFree(device + 1), cudaErrorInvalidValue);
    FAILS(cudaFreeHost(device), cudaErrorInvalidValue);
    FAILS(cudaHostUnregister(host), cudaErrorHostMemoryNotRegistered);
    FAILS(cudaSetDevice(99), cudaErrorInvalidDevice);
    OK(cudaFree(device));
    FAILS(cudaFree(device), cudaErrorInvalidValue);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(boxes_are_copied_and_filled),
                                       cmocka_unit_test(arrays_and_levels_are_copied),
                                       cmocka_unit_test(allocations_do_not_overlap_after_frees),
                                       cmocka_unit_test(the_default_stream_orders_blocking_streams),
                                       cmocka_unit_test(graph_nodes_own_memory),
                                       cmocka_unit_test(settings_are_kept),
                                       cmocka_unit_test(bad_calls_give_cudas_errors)};
    const char *const lacking[] = {"nothing", "fine-grain", "svm"};
    int failures = 0;
    for (size_t i = 0; i < sizeof lacking / sizeof *lacking; i++) {
        if (fork() == 0) {
            setenv("CU2PORT_DISABLE", lacking[i], 1);
            int failed = cmocka_run_group_tests_name(lacking[i], tests, NULL, NULL);
            fflush(NULL);
            _exit(failed); // a leak checker would report the driver's own memory
        }
        int status = 1;
        wait(&status);
        failures += status != 0;
    }
    return failures;
}
