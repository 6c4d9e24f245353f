# Builds a translated CMake project with a plain C++ compiler. Include it after project(). Once the top-level
# CMakeLists.txt has been read, each NAME.cu of every target gives way to NAME.cu.cpp, with NAME.cl embedded.
cmake_policy(VERSION 3.19)

# Run as a script, it makes OUTPUT from the kernels in INPUT.
if(CMAKE_SCRIPT_MODE_FILE)
    file(READ "${INPUT}" bytes HEX)
    string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
    file(WRITE "${OUTPUT}" "\"${bytes}\"\n")
    return()
endif()

set(cu2port_includes "${CMAKE_CURRENT_LIST_DIR}/runtime-headers/cuda")
set(cu2port_library CUDA::toolkit)
set(CMAKE_CU2PORT_COMPILER_LOADED TRUE)
set(CMAKE_CU2PORT_COMPILER_WORKS TRUE)
set(CMAKE_CUDA_COMPILER c++)
include("${CMAKE_CURRENT_LIST_DIR}/toolkit.cmake")
enable_language(C CXX)

include_guard(GLOBAL)

function(cu2port_read_words result name)
    set(path "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/${name}")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${path}")
    file(READ "${path}" words)
    separate_arguments(words UNIX_COMMAND "${words}")
    set(${result} ${words} PARENT_SCOPE)
endfunction()

find_package(OpenCL REQUIRED)
file(GLOB cu2port_sources CONFIGURE_DEPENDS "${CMAKE_CURRENT_LIST_DIR}/runtime/*/*.c")
cu2port_read_words(cu2port_libraries libraries.txt)
list(REMOVE_ITEM cu2port_libraries -lOpenCL)
add_library(cu2port_runtime STATIC ${cu2port_sources})
set_target_properties(cu2port_runtime PROPERTIES C_STANDARD 99 C_EXTENSIONS ON POSITION_INDEPENDENT_CODE ON)
target_include_directories(cu2port_runtime SYSTEM PUBLIC "${cu2port_includes}")
target_link_libraries(cu2port_runtime PUBLIC OpenCL::OpenCL ${cu2port_libraries})
foreach(name toolkit cudart cuda_driver culibos cublas cublasLt cufft curand cusparse nvml nvToolsExt nvtx3)
    foreach(target CUDA::${name} CUDA::${name}_static)
        add_library(${target} INTERFACE IMPORTED GLOBAL)
        set_property(TARGET ${target} PROPERTY INTERFACE_LINK_LIBRARIES cu2port_runtime)
    endforeach()
endforeach()

# A library's users are told of the runtime by paths, so that no export has to hold one of these targets.
set_target_properties(cu2port_runtime PROPERTIES ARCHIVE_OUTPUT_DIRECTORY "${CMAKE_BINARY_DIR}/cu2port$<0:>"
    ARCHIVE_OUTPUT_NAME cu2port DEBUG_POSTFIX "")
function(cu2port_set_interface target)
    set(headers "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/runtime-headers/cuda")
    set(installed lib/${CMAKE_PROJECT_NAME}-cu2port)
    get_property(folders TARGET ${target} PROPERTY INTERFACE_INCLUDE_DIRECTORIES)
    list(FILTER folders EXCLUDE REGEX "^[^$].*/cu2port/runtime-headers/cuda$")
    set_property(TARGET ${target} PROPERTY INTERFACE_INCLUDE_DIRECTORIES ${folders})
    target_include_directories(${target} SYSTEM INTERFACE "$<BUILD_INTERFACE:${headers}>"
        "$<INSTALL_INTERFACE:${installed}/include>")

    get_property(libraries TARGET ${target} PROPERTY INTERFACE_LINK_LIBRARIES)
    string(REGEX REPLACE "(^|[;:>])CUDA::[A-Za-z0-9_]+" "\\1m" libraries "${libraries}") # a name must stay
    cu2port_read_words(system libraries.txt)
    set_property(TARGET ${target} PROPERTY INTERFACE_LINK_LIBRARIES ${libraries}
        "$<BUILD_INTERFACE:${CMAKE_BINARY_DIR}/cu2port/libcu2port.a>"
        "$<INSTALL_INTERFACE:$<INSTALL_PREFIX>/${installed}/libcu2port.a>" ${system})
    add_dependencies(${target} cu2port_runtime)

    get_property(is_exported GLOBAL PROPERTY cu2port_is_exported)
    if(is_exported)
        install(FILES $<TARGET_FILE:cu2port_runtime> DESTINATION ${installed})
        install(DIRECTORY "${headers}/" DESTINATION ${installed}/include)
        set_property(GLOBAL PROPERTY cu2port_is_exported FALSE)
    endif()
endfunction()

# Returns NAME.cu.cpp, and has the target's build embed the kernels beside it.
function(cu2port_use_unit target source result)
    set(kernels "${source}.cl")
    if(NOT EXISTS "${kernels}")
        string(REGEX REPLACE "\\.[^./]*$" ".cl" kernels "${source}")
    endif()
    string(MD5 embedder "${kernels}")
    if(NOT TARGET cu2port_${embedder})
        add_custom_command(OUTPUT "${kernels}.inc" DEPENDS "${kernels}" "${source}.cpp" VERBATIM
            COMMAND "${CMAKE_COMMAND}" "-DINPUT=${kernels}" "-DOUTPUT=${kernels}.inc"
                -P "${CMAKE_CURRENT_FUNCTION_LIST_FILE}")
        add_custom_target(cu2port_${embedder} DEPENDS "${kernels}.inc")
    endif()
    add_dependencies(${target} cu2port_${embedder})
    cu2port_read_words(flags unit-flags.txt)
    set_property(SOURCE "${source}.cpp" TARGET_DIRECTORY ${target} APPEND PROPERTY COMPILE_OPTIONS ${flags})
    set(${result} "${source}.cpp" PARENT_SCOPE)
endfunction()

# Gives NAME.cu.cpp the flags that were meant for NAME.cu.
function(cu2port_move_flags target source)
    get_target_property(folder ${target} SOURCE_DIR)
    cu2port_read_flags(flags "${folder}" CMAKE_CUDA_FLAGS CUDA_NVCC_FLAGS)
    set_property(SOURCE "${source}.cpp" TARGET_DIRECTORY ${target} APPEND PROPERTY COMPILE_OPTIONS ${flags})
    foreach(property COMPILE_DEFINITIONS COMPILE_OPTIONS INCLUDE_DIRECTORIES)
        get_property(value SOURCE "${source}" TARGET_DIRECTORY ${target} PROPERTY ${property})
        set_property(SOURCE "${source}.cpp" TARGET_DIRECTORY ${target} APPEND PROPERTY ${property} ${value})
    endforeach()
    get_property(standard TARGET ${target} PROPERTY CUDA_STANDARD)
    if(NOT standard GREATER 17)
        set(standard 17)
    endif()
    target_compile_features(${target} PRIVATE cxx_std_${standard})
endfunction()

function(cu2port_use_target target)
    cu2port_set_interface(${target})
    get_target_property(type ${target} TYPE)
    if(type STREQUAL "INTERFACE_LIBRARY")
        return()
    endif()
    get_target_property(folder ${target} SOURCE_DIR)
    get_property(sources TARGET ${target} PROPERTY SOURCES)
    list(FILTER sources EXCLUDE REGEX "\\.(cu|cpp|cc|cxx)\\.cpp$") # as file(GLOB *.cpp) finds them
    set(kept)
    foreach(source IN LISTS sources)
        get_filename_component(path "${source}" ABSOLUTE BASE_DIR "${folder}")
        if(EXISTS "${path}.cpp")
            cu2port_use_unit(${target} "${path}" source)
            cu2port_move_flags(${target} "${path}")
        endif()
        list(APPEND kept "${source}")
    endforeach()
    set_property(TARGET ${target} PROPERTY SOURCES ${kept})
    set_property(TARGET ${target} APPEND PROPERTY LINK_LIBRARIES CUDA::toolkit)
endfunction()
