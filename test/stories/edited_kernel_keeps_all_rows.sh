#!/bin/bash
# A kernel that is edited to ask for its row runs for every row of the launch.
# shellcheck source=test/harness/story.sh
. "$SOURCE/test/harness/story.sh"

cat >rows.cu <<'END'
#include <cstdio>
__global__ void mark(int *cells) {
  int row = 4242;
  if (row < 4) cells[row * 8 + threadIdx.x] = 1;
}
int main() {
  int cells[32] = {}, *device, marked = 0;
  cudaMalloc(&device, sizeof cells);
  cudaMemcpy(device, cells, sizeof cells, cudaMemcpyHostToDevice);
  mark<<<1, dim3(8, 4)>>>(device);
  if (cudaMemcpy(cells, device, sizeof cells, cudaMemcpyDeviceToHost) != cudaSuccess) return 1;
  for (int cell : cells) marked += cell;
  printf("marked %d\n", marked);
}
END
cu2port translate -q --to opencl rows.cu -o out
expect_text 4242 out/rows.cl
sed -i 's/4242/(int)get_local_id(1)/' out/rows.cl
make -s -C out
expect_output 'marked 32' out/rows
