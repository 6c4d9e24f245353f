// A launch of an executable graph is ordered behind its earlier launches, in whichever stream they were made.
// modes: opencl wave64 wave32
#include <cstdio>

__global__ void slow_increment(volatile unsigned *p) {
    unsigned before = p[0], x = before;
    for (int i = 0; i < 3000000; i++)
        p[1] = x = x * 1664525u + 1013904223u;
    p[0] = before + 1;
}

int main() {
    unsigned *p, got = 0;
    cudaMalloc(&p, 8);
    cudaMemset(p, 0, 8);
    cudaDeviceSynchronize();
    cudaStream_t streams[2];
    for (cudaStream_t &stream : streams)
        cudaStreamCreate(&stream);
    cudaGraph_t graph;
    cudaGraphExec_t executable;
    cudaStreamBeginCapture(streams[0], cudaStreamCaptureModeGlobal);
    slow_increment<<<1, 1, 0, streams[0]>>>(p);
    cudaStreamEndCapture(streams[0], &graph);
    cudaGraphInstantiate(&executable, graph, 0);
    for (int i = 0; i < 20; i++)
        cudaGraphLaunch(executable, streams[i % 2]);
    cudaDeviceSynchronize();
    cudaMemcpy(&got, p, sizeof got, cudaMemcpyDeviceToHost);
    got == 20 ? puts("PASS") : printf("FAIL: 20 launches counted to %u\n", got);
    return got != 20;
}
