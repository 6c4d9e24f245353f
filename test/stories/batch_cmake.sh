#!/bin/bash
# With the CMake package, a changed header converts only the files that include it again.
# shellcheck source=test/harness/story.sh
. "$SOURCE/test/harness/story.sh"
fixture mixed project
cat >project/CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 3.21)
project(mixed C CXX)
find_package(cu2port 0.1 REQUIRED)
cu2port_add_library(steps STATIC src/scale.cu src/fetch.cpp)
target_include_directories(steps PUBLIC include)
cu2port_add_executable(program src/main.cu)
target_sources(program PRIVATE src/sum.c)
target_link_libraries(program PRIVATE steps)
cu2port_translate(ported src include OUTPUT ported TO hip)
END
cmake -S project -B build -DCMAKE_PREFIX_PATH="$BUILD" >log
cmake --build build -j4 >log
expect_output 'sum 84' build/program
expect_text hipMalloc build/ported/src/main.cu
cmake --build build >log
expect_no_text 'for opencl' log
expect_no_text Translating log

sleep 1
sed -i 's/FACTOR 3/FACTOR 4/' project/include/factor.h
cmake --build build -j4 >log
expect_text 'src/scale.cu for opencl' log
expect_no_text main.cu log
expect_no_text fetch.cpp log
expect_output 'sum 112' build/program
expect_text 'FACTOR 4' build/ported/include/factor.h

command -v hipcc >/dev/null || exit 0
cmake -B build -S project -DCU2PORT_TARGET=hip -DCU2PORT_FLAGS=--offload-arch=gfx90a >log
cmake --build build -j4 >log 2>&1 || fail "$(cat log)"
expect_text amdgcn-amd-amdhsa--gfx90a build/program
