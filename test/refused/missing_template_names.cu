#include <cub/cub.cuh>
#include <thrust/device_vector.h>

void draw(thrust::device_vector<int> &values, size_t bytes) {
    thrust::async::reduce(values.begin(), values.end());
    thrust::per_device_allocator<int, void, void> *allocator;
    thrust::srot(values.begin(), values.end());
    cub::DeviceSpmv::CsrMV(nullptr, bytes);
    cub::DeviceReduce::Median(nullptr, bytes);
    using namespace cub;
    GridBarrier barrier;
}

struct Mine : thrust::device_execution_policy<Mine> {};
