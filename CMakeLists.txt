cmake_minimum_required(VERSION 3.20)
project(cu2port VERSION 0.1.0 LANGUAGES C CXX)

set(CMAKE_C_STANDARD 11)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
add_compile_options(-Wall -Wextra -Werror)

file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS lib/*.c)
add_library(cu2port_core STATIC ${library_sources})
target_include_directories(cu2port_core PUBLIC lib runtime-headers/cuda)
target_include_directories(cu2port_core SYSTEM PUBLIC /usr/lib/llvm-19/include)
target_link_directories(cu2port_core PUBLIC /usr/lib/llvm-19/lib)
target_link_libraries(cu2port_core PUBLIC clang LLVM m)
