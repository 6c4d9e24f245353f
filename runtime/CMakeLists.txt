# The runtime that translated programs link. A port gets the core as one source, and the driver API too, so the static
# names in each must all differ.
find_package(OpenCL REQUIRED)
find_package(Threads REQUIRED)

# Each part is the C files of one folder.
function(cu2port_add_part target folder)
    file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.c)
    add_library(${target} STATIC ${sources})
    set_target_properties(${target} PROPERTIES C_STANDARD 99 POSITION_INDEPENDENT_CODE ON)
    target_include_directories(${target} PUBLIC ${CMAKE_CURRENT_SOURCE_DIR}/../runtime-headers/cuda)
    target_link_libraries(${target} PUBLIC ${ARGN})
endfunction()

cu2port_add_part(cu2port_runtime core OpenCL::OpenCL Threads::Threads)

# The libraries. One whose package is missing is left out, and `cu2port doctor` says so.
cu2port_add_part(cu2port_driver driver cu2port_runtime)
cu2port_add_part(cu2port_nvrtc nvrtc cu2port_runtime)
cu2port_add_part(cu2port_rand rand cu2port_runtime m)
cu2port_add_part(cu2port_sparse sparse cu2port_runtime)
cu2port_add_part(cu2port_dnn dnn cu2port_runtime)
cu2port_add_part(cu2port_nvml nvml cu2port_runtime)
find_library(CLBLAST_LIBRARY clblast)
find_path(CLBLAST_INCLUDES clblast_c.h)
if(CLBLAST_LIBRARY AND CLBLAST_INCLUDES)
    cu2port_add_part(cu2port_blas blas cu2port_runtime ${CLBLAST_LIBRARY} m)
    target_include_directories(cu2port_blas SYSTEM PRIVATE ${CLBLAST_INCLUDES})
endif()
find_path(VKFFT_INCLUDES vkFFT.h)
if(VKFFT_INCLUDES)
    cu2port_add_part(cu2port_fft fft cu2port_runtime m)
    target_include_directories(cu2port_fft SYSTEM PRIVATE ${VKFFT_INCLUDES})
endif()
