# enable_language(CUDA), in a comment, stays.
include(CheckLanguage)
set(CMAKE_CUDA_COMPILER c++)
if(CMAKE_CUDA_COMPILER)
  enable_language(CXX)
  include(${CMAKE_CURRENT_LIST_DIR}/cu2port/targets.cmake)
  message(STATUS "CUDA flags: -lineinfo")
endif()
set(CMAKE_CUDA_FLAGS "-O2 -Wall -Wextra")
add_library(kernels a.cu b.cpp)
set_source_files_properties(b.cpp PROPERTIES LANGUAGE CXX)
set_target_properties(kernels PROPERTIES CUDA_STANDARD 20 CUDA_SEPARABLE_COMPILATION ON)
target_compile_features(kernels PUBLIC cxx_std_17)
target_compile_options(kernels PRIVATE
  $<$<COMPILE_LANG_AND_ID:CXX,GNU,Clang>:> # -G would be slow
  "SHELL:-fno-math-errno"
   "")
target_link_libraries(kernels PRIVATE CUDA::cudart_static CUDA::cublas CUDA::toolkit CUDA::nppc)

include(${CMAKE_CURRENT_LIST_DIR}/cu2port/targets.cmake)
list(APPEND CUDA_NVCC_FLAGS;-DOLD=1)
ADD_EXECUTABLE(old old.cu)
set_property(TARGET old APPEND PROPERTY LINK_LIBRARIES CUDA::cublas)
cuda_compile_ptx(ptx old.cu)
