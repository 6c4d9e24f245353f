# What a CMake project expects of the CUDA toolkit, for hip.cmake and targets.cmake. They set cu2port_includes
# and cu2port_library first.
foreach(package CUDA CUDAToolkit)
    set(${package}_FOUND TRUE)
    set(${package}_VERSION 12.0)
    set(${package}_VERSION_MAJOR 12)
    set(${package}_VERSION_MINOR 0)
    set(${package}_INCLUDE_DIRS "${cu2port_includes}")
endforeach()
set(CUDA_VERSION_STRING ${CUDA_VERSION})
set(CMAKE_CUDA_COMPILER_VERSION ${CUDA_VERSION})
set(CMAKE_CUDA_COMPILER_ID NVIDIA) # the flags that a project then adds are ported
set(CU2PORT_LANGUAGES CUDA CACHE INTERNAL "What ENABLED_LANGUAGES lacks")
set(CMAKE_CUDA_TOOLKIT_INCLUDE_DIRECTORIES "${cu2port_includes}")
set(CUDA_TOOLKIT_INCLUDE "${cu2port_includes}")
set(CUDA_LIBRARIES ${cu2port_library})
set(CUDA_CUDART_LIBRARY ${cu2port_library})
set(CUDA_CUDA_LIBRARY ${cu2port_library})

include_guard(GLOBAL)

# The next translation may bring or remove a source that a file(GLOB) finds.
if(EXISTS "${CMAKE_CURRENT_LIST_DIR}/sources.txt")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${CMAKE_CURRENT_LIST_DIR}/sources.txt")
endif()

# nvcc split the value of -Xcompiler at blanks. That flag is gone, and a variable's value could not be split for it.
function(cu2port_split_options target)
    get_property(options TARGET ${target} PROPERTY COMPILE_OPTIONS)
    string(REGEX REPLACE "(^|;|>:)(-[WfOmg][^ ;>]* +-)" "\\1SHELL:\\2" options "${options}")
    set_property(TARGET ${target} PROPERTY COMPILE_OPTIONS "${options}")
endfunction()

# Calls cu2port_use_target for each library and program, in this folder and below.
function(cu2port_use_folder folder)
    get_property(targets DIRECTORY "${folder}" PROPERTY BUILDSYSTEM_TARGETS)
    foreach(target IN LISTS targets)
        get_target_property(type ${target} TYPE)
        if(NOT target STREQUAL "cu2port_runtime" AND NOT type STREQUAL "UTILITY")
            cu2port_split_options(${target})
            cu2port_use_target(${target})
        endif()
    endforeach()
    get_property(children DIRECTORY "${folder}" PROPERTY SUBDIRECTORIES)
    foreach(child IN LISTS children)
        cu2port_use_folder("${child}")
    endforeach()
endfunction()

# The flags that these variables hold in a target's folder, as one list.
function(cu2port_read_flags result folder)
    set(text)
    foreach(variable IN LISTS ARGN)
        get_directory_property(value DIRECTORY "${folder}" DEFINITION ${variable})
        string(REPLACE ";" " " value "${value}")
        string(APPEND text " ${value}")
    endforeach()
    separate_arguments(flags UNIX_COMMAND "${text}")
    set(${result} ${flags} PARENT_SCOPE)
endfunction()

# It is in the cache to be seen from every folder, and must not last into a run that leaves CUDA out.
cmake_language(DEFER DIRECTORY "${CMAKE_SOURCE_DIR}" CALL unset CU2PORT_LANGUAGES CACHE)
cmake_language(DEFER DIRECTORY "${CMAKE_SOURCE_DIR}" CALL cu2port_use_folder "${CMAKE_SOURCE_DIR}")
