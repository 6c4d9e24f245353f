cmake_minimum_required(VERSION 3.21)
project(cu2port VERSION 0.1.0 LANGUAGES C CXX DESCRIPTION "Translates CUDA to HIP and OpenCL")

option(CU2PORT_WERROR "Treat compiler warnings as errors" OFF)
option(CU2PORT_SANITIZE "Build the translator with ASan and UBSan" OFF)
option(BUILD_TESTING "Build the tests" ON)
if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Debug, Release or RelWithDebInfo" FORCE)
endif()

set(CMAKE_C_STANDARD 11)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
add_compile_options(-Wall -Wextra $<$<BOOL:${CU2PORT_WERROR}>:-Werror>)

include(cmake/llvm.cmake)
find_package(PkgConfig REQUIRED)
pkg_check_modules(libraries REQUIRED IMPORTED_TARGET libcjson libxxhash)

# The build tree mirrors the install tree, and the program finds the rest relative to itself:
#   bin/cu2port   lib/cu2port/*.a   share/cu2port/{runtime-headers,runtime}
set(CU2PORT_ARCHIVE_FOLDER lib/cu2port)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/cu2port)
foreach(folder runtime-headers runtime share/standalone)
    cmake_path(GET folder FILENAME name)
    file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${folder} ${PROJECT_BINARY_DIR}/share/cu2port/${name} SYMBOLIC)
    install(DIRECTORY ${folder} DESTINATION share/cu2port USE_SOURCE_PERMISSIONS)
endforeach()

file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS lib/*.c)
add_library(cu2port_core STATIC ${library_sources})
target_include_directories(cu2port_core PUBLIC lib runtime-headers/cuda)
target_include_directories(cu2port_core SYSTEM PUBLIC ${llvm_includes})
target_compile_definitions(cu2port_core PUBLIC _GNU_SOURCE CU2PORT_VERSION="${PROJECT_VERSION}"
    CU2PORT_CLANG="${clang_program}" CU2PORT_CLANG_RESOURCES="${clang_resources}")
target_link_libraries(cu2port_core PUBLIC ${clang_library} ${llvm_library} PkgConfig::libraries stdc++ m)
if(CU2PORT_SANITIZE)
    target_compile_options(cu2port_core PUBLIC -fsanitize=address,undefined -fno-sanitize-recover=all)
    target_link_options(cu2port_core PUBLIC -fsanitize=address,undefined)
endif()

set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${CU2PORT_ARCHIVE_FOLDER})
add_subdirectory(runtime)
install(DIRECTORY ${CMAKE_ARCHIVE_OUTPUT_DIRECTORY}/ DESTINATION ${CU2PORT_ARCHIVE_FOLDER})
unset(CMAKE_ARCHIVE_OUTPUT_DIRECTORY)

file(GLOB tool_sources CONFIGURE_DEPENDS tools/cu2port/*.c)
add_executable(cu2port ${tool_sources})
target_link_libraries(cu2port PRIVATE cu2port_core cu2port_runtime)
# Until both emitters are in.
target_link_options(cu2port_core PUBLIC LINKER:--unresolved-symbols=ignore-all,-z,lazy -no-pie)
get_property(runtime_parts DIRECTORY runtime PROPERTY BUILDSYSTEM_TARGETS)
add_dependencies(cu2port ${runtime_parts})
set_target_properties(cu2port PROPERTIES RUNTIME_OUTPUT_DIRECTORY bin INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS cu2port DESTINATION bin)
include(cmake/package.cmake)

if(BUILD_TESTING)
    enable_testing()
    add_subdirectory(test)
endif()
