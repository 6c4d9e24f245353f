#!/bin/bash
# The host compiler finds each header's translation, once, and its warnings find nothing in what cu2port wrote.
# shellcheck source=test/harness/story.sh
. "$SOURCE/test/harness/story.sh"
mkdir -p geo/detail settings
printf '#pragma once\nstruct Point { float x, y; };\n#include "detail/norm.h"\n' >geo/point.h
cat >geo/detail/norm.h <<'END'
#pragma once
#include "geo/point.h"
#include "scale.h"
__host__ __device__ inline float norm2(Point p) { return SCALE * (p.x * p.x + p.y * p.y); }
END
echo '#define SCALE 2' >settings/scale.h
echo '#error this is beside the source, and not beside the header that asks' >scale.h
cat >main.cu <<'END'
#include "geo/point.h"
#include <cstdio>
static __constant__ float offsets[2];
static __device__ int calls;
static __managed__ float result;
template <class T> static __global__ void measure(const T *__restrict__ in, const Point point, int, bool adds) {
    calls++;
    result = norm2(point) + (adds ? offsets[1] : *in);
}
static __global__ void idle() {}
int main() {
    const float *nothing = nullptr;
    idle<<<1, 1>>>();
    measure<<<1, 1>>>(nothing, Point{3, 4}, 0, true);
    cudaDeviceSynchronize();
    puts(result > 49 && result < 51 ? "PASS" : "FAIL");
}
END
strict=-Wall,-Wextra,-Wpedantic,-Wcast-qual,-Wold-style-cast,-Wshadow,-Wconversion,-Wsign-conversion,-Wundef,-Wcast-align
strict+=,-Wmissing-declarations,-Wzero-as-null-pointer-constant,-Wredundant-decls,-Wmissing-noreturn,-Wdouble-promotion
cu2port cc --to opencl -Isettings -I. -Xcompiler $strict,-Werror main.cu -o main
expect_pass ./main
