# find_package(cu2port) gives the program cu2port::cu2port, and these functions:
#
#   cu2port_add_executable(NAME ARGUMENTS...)
#   cu2port_add_library(NAME [STATIC|SHARED|MODULE] ARGUMENTS...)
#   cu2port_target_sources(NAME ARGUMENTS...)
#       ARGUMENTS: [SOURCES] FILE... [TO opencl|hip] [FLAGS NVCC-FLAG...] [LIBRARIES cublas...]
#   cu2port_translate(NAME PATH... OUTPUT FOLDER [TO opencl|hip] [FLAGS NVCC-FLAG...])
include_guard(GLOBAL)
if(CMAKE_VERSION VERSION_LESS 3.21)
    message(FATAL_ERROR "cu2port's package needs CMake 3.21 or newer")
endif()
cmake_policy(VERSION 3.21)

set(CU2PORT_TARGET opencl CACHE STRING "What CUDA is translated to, where TO does not say: opencl or hip")
set(CU2PORT_FLAGS "" CACHE STRING "A list of nvcc's flags, for every source")
file(REAL_PATH "${CMAKE_CURRENT_LIST_DIR}" cu2port_prefix) # /lib may be a link to /usr/lib
get_filename_component(cu2port_prefix "${cu2port_prefix}/../../.." ABSOLUTE)
add_executable(cu2port::cu2port IMPORTED GLOBAL)
set_target_properties(cu2port::cu2port PROPERTIES IMPORTED_LOCATION "${cu2port_prefix}/bin/cu2port"
    CU2PORT_HEADERS "${cu2port_prefix}/share/cu2port/runtime-headers/cuda")

macro(_cu2port_read_arguments)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "TO;OUTPUT" "SOURCES;FLAGS;LIBRARIES")
    list(APPEND arg_SOURCES ${arg_UNPARSED_ARGUMENTS})
    list(PREPEND arg_FLAGS ${CU2PORT_FLAGS})
    if(NOT arg_TO)
        set(arg_TO ${CU2PORT_TARGET})
    endif()
    if(NOT arg_SOURCES OR NOT arg_TO MATCHES "^(opencl|hip)$")
        message(FATAL_ERROR "${CMAKE_CURRENT_FUNCTION} needs sources, and TO opencl or TO hip (not '${arg_TO}')")
    endif()
endmacro()

# What the target would give its C++ compiler.
function(_cu2port_target_flags name result)
    set(folders "$<TARGET_PROPERTY:${name},INCLUDE_DIRECTORIES>")
    set(macros "$<TARGET_PROPERTY:${name},COMPILE_DEFINITIONS>")
    set(standard "$<TARGET_PROPERTY:${name},CXX_STANDARD>")
    set(${result}
        "$<$<BOOL:${folders}>:-I$<JOIN:${folders},$<SEMICOLON>-I>>"
        "$<$<BOOL:${macros}>:-D$<JOIN:${macros},$<SEMICOLON>-D>>"
        "$<$<BOOL:${standard}>:-std=c++${standard}>"
        "$<$<CONFIG:Debug,RelWithDebInfo>:-g>"
        "$<$<CONFIG:Release,RelWithDebInfo,MinSizeRel>:-O2$<SEMICOLON>-DNDEBUG>" -fPIC PARENT_SCOPE)
endfunction()

function(_cu2port_link name to libraries)
    get_target_property(program cu2port::cu2port IMPORTED_LOCATION)
    list(TRANSFORM libraries PREPEND -l)
    execute_process(COMMAND "${program}" cc --to ${to} --print-libs ${libraries} ${ARGN}
        OUTPUT_VARIABLE words OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
    separate_arguments(words UNIX_COMMAND "${words}")
    # As properties, because target_link_libraries would bind the caller to one of its two forms.
    set_property(TARGET ${name} APPEND PROPERTY LINK_LIBRARIES ${words})
    set_property(TARGET ${name} APPEND PROPERTY INTERFACE_LINK_LIBRARIES ${words})
    set_property(TARGET ${name} PROPERTY LINKER_LANGUAGE CXX)
    if(to STREQUAL "opencl")
        get_target_property(headers cu2port::cu2port CU2PORT_HEADERS)
        target_include_directories(${name} SYSTEM PUBLIC "$<BUILD_INTERFACE:${headers}>")
    endif()
endfunction()

# Device code of several objects is joined when they are linked, so cu2port does that. It takes the compiler that
# CMake names next as the value of -ccbin.
function(_cu2port_link_device_code name to flags)
    if(flags MATCHES "(^|;)(-rdc|--relocatable-device-code)[=;]true|(^|;)-fgpu-rdc")
        get_target_property(program cu2port::cu2port IMPORTED_LOCATION)
        set_property(TARGET ${name} PROPERTY CXX_LINKER_LAUNCHER
            "${program}" cc --to ${to} -forward-unknown-to-host-linker ${flags} -ccbin)
    endif()
endfunction()

function(cu2port_target_sources name)
    _cu2port_read_arguments()
    _cu2port_target_flags(${name} flags)
    set(present)
    foreach(source IN LISTS arg_SOURCES)
        get_filename_component(path "${source}" ABSOLUTE)
        if(NOT path MATCHES "\\.(cu|cpp|cc|cxx|c)$")
            target_sources(${name} PRIVATE "${path}")
            continue()
        endif()
        file(RELATIVE_PATH object "${CMAKE_CURRENT_SOURCE_DIR}" "${path}")
        string(REPLACE "../" "__/" object "${object}")
        set(object "${CMAKE_CURRENT_BINARY_DIR}/${name}.${arg_TO}$<$<BOOL:$<CONFIG>>:/$<CONFIG>>/${object}.o")
        get_filename_component(folder "${object}" DIRECTORY)
        add_custom_command(OUTPUT "${object}" DEPENDS "${path}" cu2port::cu2port DEPFILE "${object}.d"
            COMMAND "${CMAKE_COMMAND}" -E make_directory "${folder}"
            COMMAND cu2port::cu2port cc --to ${arg_TO} -ccbin "${CMAKE_CXX_COMPILER}" ${flags} ${arg_FLAGS}
                -MD -MF "${object}.d" -c "${path}" -o "${object}"
            COMMENT "Building ${source} for ${arg_TO}" VERBATIM COMMAND_EXPAND_LISTS)
        target_sources(${name} PRIVATE "${object}")
        if(EXISTS "${path}")
            list(APPEND present "${path}")
        endif()
    endforeach()
    _cu2port_link(${name} ${arg_TO} "${arg_LIBRARIES}" ${present})
    _cu2port_link_device_code(${name} ${arg_TO} "${arg_FLAGS}")
endfunction()

function(cu2port_add_executable name)
    add_executable(${name})
    cu2port_target_sources(${name} ${ARGN})
endfunction()

function(cu2port_add_library name)
    set(kind)
    if(ARGV1 MATCHES "^(STATIC|SHARED|MODULE)$")
        list(POP_FRONT ARGN kind)
    endif()
    add_library(${name} ${kind})
    cu2port_target_sources(${name} ${ARGN})
endfunction()

function(cu2port_translate name)
    _cu2port_read_arguments()
    if(NOT arg_OUTPUT)
        message(FATAL_ERROR "cu2port_translate needs OUTPUT FOLDER")
    endif()
    set(paths)
    foreach(source IN LISTS arg_SOURCES)
        get_filename_component(path "${source}" ABSOLUTE)
        list(APPEND paths "${path}")
    endforeach()
    set(stamp "${CMAKE_CURRENT_BINARY_DIR}/${name}.translated")
    # This target made the folder before, and yet it has no manifest: what differs there is saved, and replaced.
    get_filename_component(folder "${arg_OUTPUT}" ABSOLUTE BASE_DIR "${CMAKE_CURRENT_BINARY_DIR}")
    set(adopt)
    if(EXISTS "${stamp}" AND NOT EXISTS "${folder}/.cu2port")
        set(adopt --conflicts=replace)
    endif()
    add_custom_command(OUTPUT "${stamp}" DEPENDS cu2port::cu2port DEPFILE "${stamp}.d"
        COMMAND cu2port::cu2port translate --quiet --to ${arg_TO} --depfile "${stamp}.d"
            --depfile-target "${stamp}" ${paths} -o "${arg_OUTPUT}" ${adopt} -- ${arg_FLAGS}
        COMMAND "${CMAKE_COMMAND}" -E touch "${stamp}"
        COMMENT "Translating ${name} to ${arg_TO}" VERBATIM)
    add_custom_target(${name} ALL DEPENDS "${stamp}")
endfunction()
