# Finds LLVM 19 or newer through llvm-config. Choose another with -DLLVM_CONFIG=PATH.
find_program(LLVM_CONFIG REQUIRED
    NAMES llvm-config-19 llvm-config-20 llvm-config-21 llvm-config-22 llvm-config-23 llvm-config)

function(ask variable)
    execute_process(COMMAND ${ARGN} OUTPUT_VARIABLE answer OUTPUT_STRIP_TRAILING_WHITESPACE
        COMMAND_ERROR_IS_FATAL ANY)
    set(${variable} "${answer}" PARENT_SCOPE)
endfunction()

ask(llvm_version ${LLVM_CONFIG} --version)
string(REGEX MATCH "^[0-9]+" llvm_major "${llvm_version}")
if(llvm_major LESS 19)
    message(FATAL_ERROR "cu2port needs LLVM 19 or newer, and ${LLVM_CONFIG} is ${llvm_version}")
endif()
ask(llvm_includes ${LLVM_CONFIG} --includedir)
ask(llvm_libraries ${LLVM_CONFIG} --libdir)
ask(llvm_programs ${LLVM_CONFIG} --bindir)

find_library(clang_library clang PATHS ${llvm_libraries} NO_DEFAULT_PATH REQUIRED NO_CACHE)
find_library(llvm_library LLVM PATHS ${llvm_libraries} NO_DEFAULT_PATH REQUIRED NO_CACHE)
find_program(clang_program clang PATHS ${llvm_programs} NO_DEFAULT_PATH REQUIRED NO_CACHE)
ask(clang_resources ${clang_program} -print-resource-dir)
