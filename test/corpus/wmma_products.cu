// Tensor-core products in several shapes, types and layouts, with padded rows, by two warps. The elements are small
// integers, so the result is exact.
// modes: opencl ir oclgrind wave64 wave32
#include "checks.h"
#include <cuda_bf16.h>
#include <mma.h>
#include <type_traits>

using namespace nvcuda;

const int STRIDE = 64, STEPS = 2;

template <int M, int N, int K, class Kind, class Factor, class Sum, class LayoutA, class LayoutB>
__global__ void multiply(const Factor *a, const Factor *b, Sum *c, wmma::layout_t layout) {
  const bool a_by_rows = std::is_same<LayoutA, wmma::row_major>::value, b_by_rows = std::is_same<LayoutB, wmma::row_major>::value;
  int top = threadIdx.x / 32 * M;
  wmma::fragment<wmma::matrix_a, M, N, K, Kind, LayoutA> left;
  wmma::fragment<wmma::matrix_b, M, N, K, Kind, LayoutB> right;
  wmma::fragment<wmma::accumulator, M, N, K, Sum> sum, old;
  wmma::fill_fragment(sum, Sum(0));
  for (int k = 0; k < STEPS * K; k += K) {
    wmma::load_matrix_sync(left, a + (a_by_rows ? top * STRIDE + k : k * STRIDE + top), STRIDE);
    wmma::load_matrix_sync(right, b + (b_by_rows ? k * STRIDE : k), STRIDE);
    wmma::mma_sync(sum, left, right, sum);
  }
  c += layout == wmma::mem_row_major ? top * STRIDE : top;
  wmma::load_matrix_sync(old, c, STRIDE, layout);
  for (int i = 0; i < sum.num_elements; i++) sum.x[i] = sum.x[i] + Sum(2) * old.x[i];
  wmma::store_matrix_sync(c, sum, STRIDE, layout);
}

template <class T> std::vector<T> converted(const std::vector<int> &values) { return std::vector<T>(values.begin(), values.end()); }

template <int M, int N, int K, class Kind, class Factor, class Sum, class LayoutA, class LayoutB> void check(wmma::layout_t layout) {
  std::vector<int> a = random_ints(STRIDE * STRIDE, 5), b = random_ints(a.size(), 5), c = random_ints(a.size(), 5);
  DeviceArray<Factor> left(converted<Factor>(a)), right(converted<Factor>(b));
  DeviceArray<Sum> result(converted<Sum>(c));
  multiply<M, N, K, Kind, Factor, Sum, LayoutA, LayoutB><<<1, 64>>>(left.data, right.data, result.data, layout);
  auto at = [](bool by_rows, int row, int column) { return by_rows ? row * STRIDE + column : column * STRIDE + row; };
  for (int row = 0; row < 2 * M; row++)
    for (int column = 0; column < N; column++) {
      int &sum = c[at(layout == wmma::mem_row_major, row, column)];
      sum *= 2;
      for (int k = 0; k < STEPS * K; k++)
        sum += a[at(std::is_same<LayoutA, wmma::row_major>::value, row, k)] * b[at(std::is_same<LayoutB, wmma::row_major>::value, k, column)];
    }
  std::vector<Sum> got = result.read();
  for (size_t i = 0; i < c.size(); i++) EXPECT((float)got[i] == c[i], "%dx%dx%d, element %zu", M, N, K, i);
}

int main() {
  check<16, 16, 16, half, half, float, wmma::row_major, wmma::col_major>(wmma::mem_row_major);
  check<32, 8, 16, half, half, half, wmma::col_major, wmma::row_major>(wmma::mem_col_major);
  check<8, 32, 16, signed char, signed char, int, wmma::row_major, wmma::row_major>(wmma::mem_row_major);
  check<16, 16, 8, wmma::precision::tf32, float, float, wmma::col_major, wmma::col_major>(wmma::mem_col_major);
  check<16, 16, 16, __nv_bfloat16, __nv_bfloat16, float, wmma::row_major, wmma::row_major>(wmma::mem_col_major);
  check<8, 8, 4, double, double, double, wmma::row_major, wmma::col_major>(wmma::mem_row_major);
  return verdict();
}
