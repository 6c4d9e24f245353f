#!/bin/bash
# However a CMake project asks for CUDA, its port builds the kernels, and can be exported and installed.
# shellcheck source=test/harness/story.sh
. "$SOURCE/test/harness/story.sh"
mkdir -p in/cmake/gpu user
cat >in/cmake/gpu/setup.cmake <<'END'
macro(use_gpu)
  enable_language(CUDA)
endmacro()
function(expect)
  if(NOT (${ARGV}))
    message(FATAL_ERROR "false: ${ARGV}")
  endif()
endfunction()
function(ask)
  find_package(CUDAToolkit 11 REQUIRED)
  get_property(languages GLOBAL PROPERTY ENABLED_LANGUAGES)
  get_cmake_property(again ENABLED_LANGUAGES)
  find_library(runtime NAMES cudart_static cudart PATHS /usr/local/cuda/lib64 NO_DEFAULT_PATH)
  find_path(headers cuda_runtime.h PATHS /usr/local/cuda/include NO_DEFAULT_PATH)
  find_path(cub HINTS /usr/local/cuda/include/cccl NAMES "cub/version.cuh")
  expect(cub STREQUAL headers)
  expect("CUDA" IN_LIST languages AND again MATCHES CUDA)
  expect(CMAKE_CUDA_COMPILER_LOADED AND CMAKE_CUDA_COMPILER_ID STREQUAL NVIDIA AND CUDAToolkit_FOUND)
  expect(TARGET CUDA::cublas AND runtime AND headers AND NOT "${runtime} ${headers}" MATCHES /usr/local)
endfunction()
END
cat >in/CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 3.21)
project(seven CXX)
include(cmake/gpu/setup.cmake)
use_gpu()
ask()
find_package(CUDAToolkit REQUIRED)
add_library(seven STATIC seven.cpp)
set_source_files_properties(seven.cpp PROPERTIES LANGUAGE CUDA)
target_include_directories(seven PUBLIC ${CUDAToolkit_INCLUDE_DIRS})
target_link_libraries(seven PRIVATE CUDA::cudart)
add_library(everything INTERFACE)
target_link_libraries(everything INTERFACE seven CUDA::cudart)
install(TARGETS seven everything EXPORT targets)
install(EXPORT targets DESTINATION lib/cmake/seven)
export(EXPORT targets)
configure_file(seven-config.cmake.in seven-config.cmake @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/seven-config.cmake DESTINATION lib/cmake/seven)
END
cat >in/seven-config.cmake.in <<'END'
include(CMakeFindDependencyMacro)
find_dependency(CUDAToolkit)
include(${CMAKE_CURRENT_LIST_DIR}/targets.cmake)
END
cat >in/seven.cpp <<'END'
#ifdef __CUDACC__
__global__ void store(int *out) { *out = 7; }
void seven(int *out) { store<<<1, 1>>>(out); }
#else
void seven(int *) {}
#endif
END
cat >user/CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 3.21)
project(user CXX)
set(CMAKE_DISABLE_FIND_PACKAGE_CUDAToolkit TRUE)
find_package(seven REQUIRED)
add_executable(user user.cpp)
target_link_libraries(user everything)
END
cat >user/user.cpp <<'END'
#include <cuda_runtime.h>
void seven(int *out);
int main() { int *out; cudaMallocManaged(&out, 4); *out = 0; seven(out); cudaDeviceSynchronize(); return *out != 7; }
END
cu2port translate -q --to opencl in -o out
{ cmake -G Ninja -S out -B build && cmake --build build && cmake --install build --prefix installed; } >log 2>&1 || fail "$(cat log)"
rm -r out build
{ cmake -G Ninja -S user -B build -DCMAKE_PREFIX_PATH="$PWD/installed" && cmake --build build; } >log 2>&1 || fail "$(cat log)"
build/user

echo '#include <thrust/version.h>' >in/sorted.cpp
echo 'add_library(sorted STATIC sorted.cpp)' >>in/CMakeLists.txt
cu2port translate -q --to hip in -o hip
expect_output '' cu2port translate -q --to hip --diff hip
if command -v hipcc >/dev/null; then
    cmake -G Ninja -S hip -B hip/build --toolchain "$SOURCE/share/debian-hip/toolchain.cmake" \
        -DCMAKE_HIP_ARCHITECTURES=gfx90a >log 2>&1 || fail "$(cat log)"
    expect_text 'sorted.cpp.o: HIP_COMPILER' hip/build/build.ninja # only hipcc takes rocThrust
fi

# A question that cannot be given a yes is an error.
for question in 'find_program(NVCC nvcc)' 'pkg_check_modules(CUDA cuda-12.0)' 'check_compiler_flag(CUDA -G HAS)'; do
    echo "$question" >in/probe.cmake
    expect_error 1 "in/probe.cmake:1:1: error: this looks for NVIDIA's toolkit" cu2port translate --to hip in -o hip
done
