#!/bin/bash
# With -fmad=false, a * b + c rounds the product before it adds. A device that cannot fuse passes anyway.
# shellcheck source=test/harness/story.sh
. "$SOURCE/test/harness/story.sh"

cat >product.cu <<'END'
#include <cstdio>
__global__ void multiply_add(float a, float b, float c, float *out) { *out = a * b + c; }
int main() {
  const float a = 1.0f + 1.0f / 8192, c = -1.0f;
  volatile float product = a * a;
  float expected = product + c, got = 0, *device;
  cudaMalloc(&device, sizeof got);
  multiply_add<<<1, 1>>>(a, a, c, device);
  cudaMemcpy(&got, device, sizeof got, cudaMemcpyDeviceToHost);
  if (got != expected) return printf("with -fmad=false, a * b + c is %a, not %a: it was fused\n", got, expected), 1;
}
END
for lowering in source ir; do
    cu2port run --lowering $lowering -fmad=false product.cu || fail "fused with --lowering $lowering"
done
cu2port run -use_fast_math -fmad=false product.cu || fail "fused with fast math"

mkdir project
cp product.cu project
printf 'product: product.cu\n\tnvcc --fmad=false product.cu -o product\n' >project/Makefile
cu2port translate -q --to opencl project -o out
expect_text 'FP_CONTRACT OFF' out/product.cl
without_cu2port make -s -C out
out/product || fail "fused in the folder's own build"

# The flag may also come only when the folder is built.
sed -i '/FP_CONTRACT/d' out/product.cl out/product.cl.h
(cd out && without_cu2port cu2port/compile -fmad=false product.cu -o late)
out/late || fail "fused though the folder's compiler was given the flag"
