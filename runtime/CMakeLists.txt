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

# A part that needs a package's header, and its library unless the header is all.
function(cu2port_add_part_on folder package header)
    find_path(${package}_INCLUDES ${header})
    if(ARGN)
        find_library(${package}_LIBRARY ${ARGN})
    endif()
    if(${package}_INCLUDES AND (${package}_LIBRARY OR NOT ARGN))
        cu2port_add_part(cu2port_${folder} ${folder} cu2port_runtime ${${package}_LIBRARY} m)
        target_include_directories(cu2port_${folder} SYSTEM PRIVATE ${${package}_INCLUDES})
    endif()
endfunction()

cu2port_add_part(cu2port_runtime core OpenCL::OpenCL Threads::Threads)

# The libraries. One whose package is missing is left out, and `cu2port doctor` says so.
cu2port_add_part(cu2port_driver driver cu2port_runtime)
cu2port_add_part(cu2port_nvrtc nvrtc cu2port_runtime)
cu2port_add_part(cu2port_rand rand cu2port_runtime m)
cu2port_add_part(cu2port_sparse sparse cu2port_runtime)
cu2port_add_part(cu2port_dnn dnn cu2port_runtime)
cu2port_add_part(cu2port_nvml nvml cu2port_runtime)
cu2port_add_part_on(blas CLBLAST clblast_c.h clblast)
cu2port_add_part_on(fft VKFFT vkFFT.h)
cu2port_add_part_on(solver LAPACKE lapacke.h lapacke)
