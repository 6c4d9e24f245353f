#!/bin/bash
# A port holds only what it uses, and its files open with the user's code.
# shellcheck source=test/harness/story.sh
. "$SOURCE/test/harness/story.sh"

cu2port translate -q --to opencl "$SOURCE/examples/dot.cu" -o dot
[ "$(find dot -type f | wc -l)" -le 25 ] || fail "it has these files: $(find dot -type f)"
head -n 15 dot/dot.cl >opening
expect_text __kernel opening
grep -A1 'cu2port::launch' dot/dot.cu >stub
expect_output "$(printf '    cu2port::launch(dot, a, b, n, total); // moved to dot.cl\n}')" cat stub

mkdir in
cat >in/twice.h <<'END'
__device__ inline int twice(int x) {
    // It is this simple.
    return 2 * x;
}
END
cat >in/main.cu <<'END'
#include <cstdio>
#include <cuda.h>
#include <cuda_fp16.h>
#include "twice.h"
int answer();
__global__ void k(int *out) {
    *out = twice(*out) + (int)__half2float(__float2half(1.0f));
}
int main() {
    int *n;
    cudaMallocManaged(&n, sizeof *n);
    *n = answer();
    k<<<1, 1>>>(n);
    return cudaDeviceSynchronize() != cudaSuccess || printf("%d\n", *n) < 0;
}
END
echo 'int answer() { return 20; }' >in/host.cu
cu2port translate -q --to opencl in -o out
[[ ! -e out/host.cl && ! -e out/cu2port/runtime-headers/cuda/cuda_bf16.h ]] || fail "it holds what is not used"
expect_output "$(printf '__device__ inline int twice(int x) {\n    cu2port::device_only(); // moved to main.cl\n}')" cat out/twice.h
grep -E '^(static|__kernel) ' out/main.cl | grep -oE '[a-z_0-9]+\(' >functions
expect_output "$(printf 'twice(\nk(')" cat functions
# Two of the joined sources would share a static variable of one name, with no error.
cc -fsyntax-only -Werror -Wredundant-decls out/cu2port/runtime/{core/core.c,driver/driver.c}
make -s -C out CU2PORT_CFLAGS=-O0 CXXFLAGS=-O0
expect_output 41 out/main

sed -i 's/return 2 \* x/return mistake/' out/main.cl
make -s -C out CXXFLAGS=-O0
expect_error 1 "main.cl:$(grep -n mistake out/main.cl | cut -d: -f1):" out/main

# Where a line's number is part of a kernel's name, no line moves.
cat >numbered.cu <<'END'
template <int N> __global__ void k(int *out) {
    *out = N;

}
void f(int *out) { k<__LINE__><<<1, 1>>>(out); }
END
cu2port translate -q --to opencl numbered.cu -o numbered
expect_output 5 grep -c '' numbered/numbered.cu
