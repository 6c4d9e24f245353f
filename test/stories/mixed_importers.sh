#!/bin/bash
# Kernels that share objects with virtual functions come from one importer, and the others stay as they were.
# shellcheck source=test/harness/story.sh
. "$SOURCE/test/harness/story.sh"

cat >mixed.cu <<'END'
#include <cstdio>
struct Shape { __device__ virtual int sides() const { return 0; } };
struct Square : Shape { __device__ int sides() const override { return 4; } };
__global__ void make(Shape **shape) { *shape = new Square; }
__global__ void use(Shape **shape, int *out) { *out = ({ int n = 0; while (n < (*shape)->sides()) n++; n; }); }
__global__ void plain(int *out) { *out += 1; }
int main() {
    Shape **shape;
    int *out;
    cudaMalloc(&shape, sizeof *shape);
    cudaMallocManaged(&out, sizeof *out);
    make<<<1, 1>>>(shape);
    use<<<1, 1>>>(shape, out);
    plain<<<1, 1>>>(out);
    return cudaDeviceSynchronize() != cudaSuccess || printf("%d\n", *out) < 0;
}
END
cu2port cc --to opencl -O0 mixed.cu -o mixed
expect_output 5 ./mixed
cu2port translate --to opencl mixed.cu -o out 2>notes
expect_text "'make' is translated from LLVM IR, because it uses virtual functions" notes
expect_no_text "'plain'" notes

# An object of no known class is a fault, not a guess.
sed -e 's/\*shape = new Square/*shape = (Shape *)new long(1)/' -e 's/({ .* })/(*shape)->sides()/' -e 's/!= cudaSuccess/== cudaErrorInvalidPc ? 7 : 0 ;/; s/; || printf.*/;/' mixed.cu >unknown.cu
expect_status 7 cu2port run -O0 --lowering source unknown.cu
