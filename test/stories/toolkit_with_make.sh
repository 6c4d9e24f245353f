#!/bin/bash
# Under `cu2port env` a makefile gets cu2port's toolkit, also where it names the folders of NVIDIA's.
# shellcheck source=test/harness/story.sh
. "$SOURCE/test/harness/story.sh"
fixture toolkit_project in
mkdir -p cuda/include/crt cuda/lib64
echo '#error the real toolkit is used' | tee cuda/include/{crt/host_defines.h,cuda_runtime.h} >cuda/lib64/libcudart.so
real=$PWD/cuda
cu2port env --to opencl -- make -s -C in NVIDIA="$real"
expect_pass in/main

# The printed settings do the same, and may be taken twice.
eval "$(cu2port env --to opencl)"
eval "$(cu2port env --to opencl)"
cc -isystem "$real/include" -Iin/include in/src/main.c in/scale.o "$real/lib64/libcudart.so" -o again
expect_pass ./again

# Everything tells one version.
printf '#include <cuda.h>\nint versions[] = {CUDA_VERSION, CUDART_VERSION, __CUDACC_VER_MAJOR__, __CUDACC_VER_MINOR__};\n' >version.cu
read -r driver runtime major minor < <(nvcc -E -Xcompiler -P version.cu | grep -F 'int versions[]' | tr -cs 0-9 ' ' && echo)
expect_output "$driver $runtime" echo $((major * 1000 + minor * 10)) $((major * 1000 + minor * 10))
expect_output "CUDA Version $major.$minor.0" cat "$CUDA_HOME/version.txt"
expect_output "$major.$minor.0" jq -r .cuda.version "$CUDA_HOME/version.json"
expect_output "Cuda compilation tools, release $major.$minor, V$major.$minor.0" eval 'nvcc --version | sed -n 4p'

# NVIDIA's nvcc would obey this variable and stop. cu2port's takes the rest of it.
expect_error 1 'This is the nvcc of NVIDIA' eval "c++ ${NVCC_PREPEND_FLAGS//--pre-include=/-include } -E -x c++ /dev/null"
echo 'static_assert(FIRST + LAST == 3, "");' >flags.cpp
NVCC_PREPEND_FLAGS="$NVCC_PREPEND_FLAGS -DFIRST=1" NVCC_APPEND_FLAGS=-DLAST=2 nvcc -c flags.cpp

expect_status 3 cu2port env --to hip -- sh -c 'exit 3'
expect_error 2 "cannot start 'absent'" cu2port env --to hip -- absent
expect_error 2 "the command goes after '--'" cu2port env --to hip make
expect_error 2 'name the target' cu2port env -- make
