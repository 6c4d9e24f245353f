#!/bin/bash
# cuLaunchGrid gives HIP what each function was last told, in whichever file. A stand-in takes the launch.
# shellcheck source=test/harness/story.sh
. "$SOURCE/test/harness/story.sh"
has_hipcc wave64 || exit 77

cat >prepare.c <<'END'
#include <cuda.h>
int prepare(CUfunction function, int width) {
    double wide = width;
    return cuFuncSetBlockShape(function, width, 2, 3) || cuFuncSetSharedSize(function, 4 * width) ||
           cuParamSeti(function, 0, width) || cuParamSetf(function, 4, 0.5f) || cuParamSetv(function, 8, &wide, 8) ||
           cuParamSetSize(function, 16) || cuParamSetv(function, 4092, &wide, 8) != CUDA_ERROR_INVALID_VALUE;
}
END
cat >main.cpp <<'END'
#include <cstdio>
#include <cuda.h>
extern "C" int prepare(CUfunction function, int width);
struct Arguments { int i; float f; double d; };
hipError_t hipModuleLaunchKernel(hipFunction_t, unsigned gx, unsigned gy, unsigned gz, unsigned x, unsigned y, unsigned z,
                                 unsigned shared, hipStream_t stream, void **, void **buffer) {
    Arguments *given = (Arguments *)buffer[1];
    printf("%ux%ux%u %ux%ux%u %u %d: %d %g %g of %zu; ", gx, gy, gz, x, y, z, shared, stream != nullptr, given->i, given->f,
           given->d, *(size_t *)buffer[3]);
    return hipSuccess;
}
int main() {
    char handles[3];
    CUfunction first = (CUfunction)&handles[0], second = (CUfunction)&handles[1];
    return prepare(first, 8) || prepare(second, 9) || cuLaunchGrid(first, 5, 6) ||
           cuLaunchGridAsync(second, 7, 1, (CUstream)&handles[2]) || cuLaunchGrid(nullptr, 1, 1) != CUDA_ERROR_INVALID_HANDLE ||
           HIP_VERSION_MAJOR < 6; // the headers are ROCM_PATH's, though the system may have others
}
END
export ROCM_PATH=$BUILD/rocm
cu2port env --to hip -- cc -Wall -Werror -c prepare.c
cu2port env --to hip -- c++ main.cpp prepare.o -o main
expect_output '5x6x1 8x2x3 32 0: 8 0.5 8 of 16; 7x1x1 9x2x3 36 1: 9 0.5 9 of 16; ' ./main
./main >/dev/null
ROCM_PATH=/usr cu2port env --to hip -- c++ -x c++ -fsyntax-only - <<<'#include <cstdlib>'
