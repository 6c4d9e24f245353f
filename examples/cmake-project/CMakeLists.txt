cmake_minimum_required(VERSION 3.18)
project(smooth LANGUAGES CXX CUDA)

set(CMAKE_CUDA_STANDARD 17)
set(CMAKE_CUDA_ARCHITECTURES 70 80)
find_package(CUDAToolkit REQUIRED)

add_library(filters STATIC src/smooth.cu)
target_include_directories(filters PUBLIC include)
target_compile_options(filters PRIVATE $<$<COMPILE_LANGUAGE:CUDA>:--extended-lambda -Xcompiler=-Wall>)

add_executable(smooth src/main.cpp)
target_link_libraries(smooth PRIVATE filters CUDA::cudart)
