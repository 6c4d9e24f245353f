in/build.sh:2:1: warning: this file seems to build CUDA, and only makefiles and CMake files are ported [build-file]
in/rules.cmake:19:78: warning: CUDA::nppc has no counterpart [build-file]
in/rules.cmake:25:1: warning: this command of FindCUDA has no counterpart [build-file]
in/rules.mk:10:54: warning: '-lnppc' is NVIDIA's, and has no counterpart [build-file]
