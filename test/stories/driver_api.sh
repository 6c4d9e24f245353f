#!/bin/bash
# A project of the driver API and NVRTC builds with its own makefile; and what is no module of ours says so.
# shellcheck source=test/harness/story.sh
. "$SOURCE/test/harness/story.sh"
fixture driver_project
cd driver_project
make -s -j2 CUDA_PATH="$BUILD/lib/cu2port/cuda"

export CU2PORT_DEVICE=0,0
expect_pass ./driver
expect_pass on_strict_driver ./driver
mkdir temporary
TMPDIR=$PWD/temporary expect_pass ./compiler
expect_output '' ls -A temporary
CU2PORT_PROGRAM=./absent expect_error 1 'NVRTC needs cu2port on the PATH' ./compiler

printf '\x50\xed\x55\xba\x01\0\x10\0' >nvidias.fatbin
expect_error 3 "nvidias.fatbin is no module of cu2port. NVIDIA's" ./driver nvidias.fatbin
sed '1s/module [0-9]*/module 99/' other.ptx >later.ptx
expect_error 3 'another release of cu2port' ./driver later.ptx
for length in 30 200 330 1000; do
    head -c $length kernels.fatbin >short.fatbin
    expect_error 3 'damaged or cut short' ./driver short.fatbin
done
sed '/^kernel mix/s/[0-9]*$/77/' kernels.fatbin >wrong.fatbin
expect_error 3 'damaged or cut short' ./driver wrong.fatbin

printf '__global__ void child() {}\n__global__ void parent() { child<<<1, 1>>>(); }\n' >nested.cu
expect_error 1 "a module's kernels cannot launch others" cu2port cc --to opencl -rdc=true -cubin nested.cu
printf '__device__ int far();\n__global__ void near(int *p) { *p = far(); }\n' >partial.cu
expect_error 1 '[undefined-device-symbol]' cu2port cc --to opencl -rdc=true -ptx partial.cu
expect_error 2 '-ptx takes CUDA' cu2port cc --to opencl -ptx driver.cpp

if command -v hipcc >/dev/null; then
    cu2port cc --to hip -cubin other.cu
    expect_text 6answerPi other.cubin
fi
