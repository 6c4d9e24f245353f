#!/bin/bash
# The -arch of a project's build decides __CUDA_ARCH__ in its port, or the port says that it cannot.
# shellcheck source=test/harness/story.sh
. "$SOURCE/test/harness/story.sh"
mkdir in
printf '__global__ void tell(int *out) {\n#ifdef __CUDA_ARCH__\n*out = 1000 + __CUDA_ARCH__;\n#endif\n}\n' >in/a.cu
# expect_taken NUMBER FILE TEXT: with this build file, both targets take the number, and nothing is reported.
expect_taken() {
    rm -rf in/Makefile in/CMakeLists.txt
    printf '%b' "$3" >"in/$2"
    for target in opencl hip; do cu2port translate -q --to $target in -o $target; done 2>messages
    expect_no_text '[build-file]' messages
    grep -Eq "1000 \+ $1|1$1" opencl/a.cl || fail "$1 is not in: $(tail -5 opencl/a.cl)"
    expect_text "CU2PORT_ARCH $1" hip/a.cu
}
# shellcheck disable=SC2016 # make and CMake expand these
{
    expect_taken 610 Makefile 'a: a.cu\n\tnvcc -arch=sm_61 a.cu -o a\n'
    echo 'SM ?= 70 # Volta' >in/settings.mk
    expect_taken 700 Makefile 'include settings.mk\nUNUSED = -arch sm_90\nF = -gencode arch=compute_60,code=sm_60\nF += \\\n -gencode arch=compute_$(SM),code=sm_$(SM)\n%.o: %.cu\n\tnvcc $(F) -c $<\n'
    expect_taken 600 Makefile 'a: a.cu\n\tnvcc -arch sm_60 $<\nb: b.cu\n\tnvcc -arch sm_90 $<\n'
    expect_taken 750 CMakeLists.txt 'if(NOT DEFINED CMAKE_CUDA_ARCHITECTURES)\n  set(CMAKE_CUDA_ARCHITECTURES "61;75-real")\nendif()\n'
    expect_taken 520 CMakeLists.txt 'set(CMAKE_CUDA_FLAGS "${CMAKE_CUDA_FLAGS} -arch=sm_52") # -arch=sm_90\n'

    rm in/CMakeLists.txt
    printf '__global__ void tell(int *out) {\n#if __CUDA_ARCH__ >= 700\n*out = 1;\n#endif\n}\n' >in/a.cu
    printf 'ifdef OLD\nF = -arch=sm_61\nelse\nF = -arch=sm_86\nendif\na.o: a.cu\n\tnvcc $(F) -c $<\n' >in/Makefile
}
expect_error 0 'in/Makefile: warning: the architecture that this names is not plain' cu2port translate --to opencl in -o out
expect_error 2 'translated with __CUDA_ARCH__ as 800' make -s -C out OLD=1
make -s -C out

# A choice on the command line overrules the build's.
cu2port translate -q --to opencl in -o chosen -- -arch=sm_61 2>messages
expect_output '' cat messages
make -s -C chosen
