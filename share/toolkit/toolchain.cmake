# `cu2port env` names this as CMake's toolchain file. It overrules a project that sets these to NVIDIA's usual place.
get_filename_component(CUDAToolkit_ROOT "${CMAKE_CURRENT_LIST_DIR}" ABSOLUTE)
set(CUDA_TOOLKIT_ROOT_DIR "${CUDAToolkit_ROOT}" CACHE PATH "The toolkit's folder")
set(CMAKE_CUDA_COMPILER "${CUDAToolkit_ROOT}/bin/nvcc")
