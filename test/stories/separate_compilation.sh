#!/bin/bash
# Device code is linked across objects and archives, by cu2port or after -dlink by the host compiler.
# shellcheck source=test/harness/story.sh
. "$SOURCE/test/harness/story.sh"
cp "$SOURCE"/test/corpus/device_code_across_files/* .
nvcc=(cu2port cc --to opencl)

for unit in main library scaler; do
    "${nvcc[@]}" -dc "$unit.cu"
done
ar rcs libparts.a library.o scaler.o
mkdir elsewhere
cd elsewhere || exit
"${nvcc[@]}" ../main.o -L.. -lparts -o direct
expect_pass ./direct

"${nvcc[@]}" -dlink ../main.o ../libparts.a -o device.o
read -ra libraries <<<"$("${nvcc[@]}" --print-libs)"
c++ ../main.o device.o ../libparts.a "${libraries[@]}" -o by_host
expect_pass ./by_host
"${nvcc[@]}" ../main.o device.o ../libparts.a -o twice
expect_pass ./twice

expect_status 1 "${nvcc[@]}" ../main.o ../library.o -o incomplete 2>errors
grep -q "main.cu:14:.*'post' has no definition" errors || fail "the missing function is not named"

# A CMake project says so with a property.
mkdir project
cp ../*.cu ../*.cuh project
cat >project/CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 3.20)
project(parts LANGUAGES CXX CUDA)
add_library(parts STATIC library.cu scaler.cu)
add_executable(whole main.cu)
set_target_properties(parts whole PROPERTIES CUDA_SEPARABLE_COMPILATION ON)
target_link_libraries(whole parts)
END
cu2port translate --quiet --to opencl project -o ported
grep -q 'weights@library.cu' ported/main.cu.cpp || fail "main.cu does not share the library's variable"

# With the CMake package, -rdc=true has cu2port link.
mkdir batch
cp ../*.cu ../*.cuh batch
cat >batch/CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 3.21)
project(parts CXX)
find_package(cu2port REQUIRED)
cu2port_add_library(parts STATIC library.cu scaler.cu)
cu2port_add_executable(whole main.cu)
target_link_libraries(whole parts)
END
cmake -S batch -B build -DCMAKE_PREFIX_PATH="$BUILD" -DCU2PORT_FLAGS=-rdc=true >log
cmake --build build >log
expect_pass build/whole
