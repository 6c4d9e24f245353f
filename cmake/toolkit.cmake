# For each target, a folder that is laid out like a CUDA toolkit; see docs/toolkit.md. They are installed with the
# archives, and their links are relative, so they hold in both trees.
set(table ${PROJECT_SOURCE_DIR}/lib/project/libraries.def)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${table})
file(STRINGS ${table} library_rows REGEX "^LIBRARY")
file(STRINGS runtime-headers/cuda/cuda_runtime_api.h cuda_version REGEX "^#define CUDART_VERSION")
string(REGEX MATCH "[0-9]+" cuda_version "${cuda_version}")
math(EXPR cuda_major "${cuda_version} / 1000")
math(EXPR cuda_minor "${cuda_version} % 1000 / 10")

# Each library is a linker script. The rows are those that `cu2port cc` links by.
function(add_toolkit_libraries folder target)
    set(field "\"([^\"]*)\"[,)] ?")
    foreach(row ${library_rows})
        string(REGEX MATCH "${field}${field}${field}${field}${field}${field}${field}" fields "${row}")
        string(REPLACE " " ";" names "${CMAKE_MATCH_1}")
        if(target STREQUAL "hip")
            set(parts)
            string(REPLACE " " ";" system "${CMAKE_MATCH_7} amdhip64")
        else()
            string(REPLACE " " ";" parts "${CMAKE_MATCH_3} ${CMAKE_MATCH_4} runtime")
            string(REPLACE " " ";" system "${CMAKE_MATCH_5} OpenCL pthread dl m")
        endif()
        set(inputs "")
        foreach(part ${parts}) # the linker looks for these beside the script
            file(CREATE_LINK ../../libcu2port_${part}.a ${folder}/libcu2port_${part}.a SYMBOLIC)
            string(APPEND inputs " libcu2port_${part}.a")
        endforeach()
        foreach(library ${system})
            string(APPEND inputs " -l${library}")
        endforeach()
        foreach(name ${names})
            file(CONFIGURE OUTPUT ${folder}/lib${name}.a CONTENT "INPUT(${inputs} AS_NEEDED(-lstdc++) )\n")
            file(CREATE_LINK lib${name}.a ${folder}/lib${name}_static.a SYMBOLIC)
            file(CREATE_LINK lib${name}.a ${folder}/lib${name}.so SYMBOLIC)
        endforeach()
    endforeach()
endfunction()

# The host compiler gets the `flags`.
function(add_toolkit folder target flags)
    file(MAKE_DIRECTORY ${folder}/lib64 ${folder}/nvvm/libdevice) # CMake knows a toolkit by the second
    file(CREATE_LINK lib64 ${folder}/lib SYMBOLIC)
    add_toolkit_libraries(${folder}/lib64 ${target})
    configure_file(share/toolkit/nvcc ${folder}/bin/nvcc @ONLY)
    configure_file(share/toolkit/host-compiler ${folder}/host/host-compiler @ONLY)
    foreach(name cc c++ gcc g++)
        file(CREATE_LINK host-compiler ${folder}/host/${name} SYMBOLIC)
    endforeach()
    configure_file(share/toolkit/toolchain.cmake ${folder} COPYONLY)
    configure_file(share/toolkit/wrong_compiler.h ${folder} COPYONLY)
    set(version ${cuda_major}.${cuda_minor}.0)
    file(CONFIGURE OUTPUT ${folder}/version.txt CONTENT "CUDA Version ${version}\n")
    file(CONFIGURE OUTPUT ${folder}/version.json CONTENT "{\"cuda\": {\"name\": \"cu2port\", \"version\": \"${version}\"}}\n")
endfunction()

set(toolkit ${PROJECT_BINARY_DIR}/${CU2PORT_ARCHIVE_FOLDER}/cuda)
add_toolkit(${toolkit} opencl "")
file(CREATE_LINK ../../../share/cu2port/runtime-headers/cuda ${toolkit}/include SYMBOLIC)

# Unlike cudaError_t, hipError_t is [[nodiscard]].
add_toolkit(${toolkit}-hip hip
    [[-Wno-unused-result -isystem "${ROCM_PATH:-/opt/rocm}/include" -L"${ROCM_PATH:-/opt/rocm}/lib"]])
file(MAKE_DIRECTORY ${toolkit}-hip/include)
file(CREATE_LINK ../../../../share/cu2port/runtime-headers/hip/cu2port ${toolkit}-hip/include/cu2port SYMBOLIC)
add_custom_command(TARGET cu2port POST_BUILD VERBATIM
    COMMAND sh ${PROJECT_SOURCE_DIR}/cmake/hip_headers.sh $<TARGET_FILE:cu2port> ${PROJECT_SOURCE_DIR}/lib/mapping
        ${cuda_version} ${toolkit}-hip/include)
