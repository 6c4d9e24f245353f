# enable_language(CUDA), in a comment, stays.
include(CheckLanguage)
check_language(CUDA)
if(CMAKE_CUDA_COMPILER)
  enable_language(CUDA)
  message(STATUS "CUDA flags: -lineinfo")
endif()
set(CMAKE_CUDA_COMPILER /usr/local/cuda/bin/nvcc)
set(CMAKE_CUDA_FLAGS "-O2 -arch=sm_70 -Xcompiler=-Wall,-Wextra --expt-relaxed-constexpr")
add_library(kernels a.cu b.cpp)
set_source_files_properties(b.cpp PROPERTIES LANGUAGE CUDA)
set_target_properties(kernels PROPERTIES CUDA_ARCHITECTURES "70;80")
set_target_properties(kernels PROPERTIES CUDA_STANDARD 20 CUDA_SEPARABLE_COMPILATION ON)
target_compile_features(kernels PUBLIC cuda_std_17)
target_compile_options(kernels PRIVATE
  $<$<COMPILE_LANG_AND_ID:CUDA,NVIDIA>:--use_fast_math> # -G would be slow
  "SHELL:-Xcompiler -fno-math-errno"
  -gencode "arch=compute_70,code=sm_70")
target_link_libraries(kernels PRIVATE CUDA::cudart_static CUDA::cublas cufft CUDA::nppc)

FIND_PACKAGE(CUDA 9.0 REQUIRED)
list(APPEND CUDA_NVCC_FLAGS -G;-DOLD=1)
CUDA_ADD_EXECUTABLE(old old.cu)
cuda_add_cublas_to_target(old)
cuda_compile_ptx(ptx old.cu)
