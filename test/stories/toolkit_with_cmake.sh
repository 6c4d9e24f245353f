#!/bin/bash
# CMake's CUDA language, FindCUDAToolkit and FindCUDA take cu2port for the toolkit.
# shellcheck source=test/harness/story.sh
. "$SOURCE/test/harness/story.sh"
fixture toolkit_project in
configure() { cu2port env --to opencl -- cmake -G Ninja "$@" >log 2>&1 || fail "$(cat log)"; }

# The project names NVIDIA's compiler by its path. Once configured, it builds with no settings.
configure -S in -B language
expect_text 'CUDA compiler identification is NVIDIA 12.0' log
cmake --build language
expect_pass language/main
expect_pass language/separate
touch -d "1 minute" in/include/steps.h
ninja -C language -n >steps
expect_text 'Building CUDA object CMakeFiles/scale' steps

configure -S in/find_cuda -B module
cmake --build module
expect_pass module/main

# The toolkit alone serves, with no `cu2port env` and no CUDA language.
mkdir host
cat >host/CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 3.18)
project(count C)
find_package(CUDAToolkit REQUIRED)
add_executable(count count.c)
target_link_libraries(count CUDA::cudart_static CUDA::nvml CUDA::curand)
END
printf '#include <nvml.h>\nint main(void) { return nvmlInit(); }\n' >host/count.c
cmake -G Ninja -S host -B host/build -DCUDAToolkit_ROOT="$BUILD/lib/cu2port/cuda" >log
cmake --build host/build
host/build/count
