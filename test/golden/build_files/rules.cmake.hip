# enable_language(CUDA), in a comment, stays.
include(CheckLanguage)
check_language(HIP)
if(CMAKE_HIP_COMPILER)
  enable_language(HIP)
  include(${CMAKE_CURRENT_LIST_DIR}/cu2port/hip.cmake)
  message(STATUS "CUDA flags: -lineinfo")
endif()
set(CMAKE_HIP_FLAGS "${CMAKE_HIP_FLAGS} -O2 -Wall -Wextra")
add_library(kernels a.cu b.cpp)
set_source_files_properties(b.cpp PROPERTIES LANGUAGE HIP)
set_target_properties(kernels PROPERTIES HIP_STANDARD 20 CUDA_SEPARABLE_COMPILATION ON)
target_compile_features(kernels PUBLIC hip_std_17)
target_compile_options(kernels PRIVATE
  $<$<COMPILE_LANG_AND_ID:HIP,Clang>:-fgpu-flush-denormals-to-zero;-fcuda-approx-transcendentals> # -G would be slow
  "SHELL:-fno-math-errno"
   "")
target_link_libraries(kernels PRIVATE hip::host hipblas hipfft CUDA::nppc)

enable_language(HIP)
include(${CMAKE_CURRENT_LIST_DIR}/cu2port/hip.cmake)
list(APPEND CUDA_NVCC_FLAGS;-DOLD=1)
ADD_EXECUTABLE(old old.cu)
set_property(TARGET old APPEND PROPERTY LINK_LIBRARIES hipblas)
cuda_compile_ptx(ptx old.cu)
