#!/bin/bash
# cu2port cc takes the steps and flags of real makefiles, and cu2port run needs none.
# shellcheck source=test/harness/story.sh
. "$SOURCE/test/harness/story.sh"
fixture mixed
cd mixed
PATH=$BUILD/lib/cu2port/cuda/bin:$PATH

nvcc -O3 -std=c++14 -gencode arch=compute_70,code=sm_70 -lineinfo -Xcompiler -Wall,-fPIC -Xptxas -v \
    --expt-relaxed-constexpr -ccbin gcc -I include -DFACTOR=5 -MMD -MP -c src/scale.cu -o scale.o
expect_output $'scale.o: \\\n  src/scale.cu \\\n  include/factor.h \\\n  include/steps.h\ninclude/factor.h:\ninclude/steps.h:' cat scale.d
nvcc -Iinclude -c src/fetch.cpp src/sum.c
nvcc -Iinclude -dc src/main.cu
nvcc -dlink main.o -o link.o
nvcc -lib scale.o fetch.o -o libsteps.a
nvcc -arch=sm_80 main.o link.o sum.o -L. -lsteps -L/usr/local/cuda/lib64 -lcudart -lm -o program
expect_output 'sum 140' ./program

# A plain C++ linker does too, and a shared library keeps its kernels.
read -ra libraries <<<"$(nvcc --print-libs)"
c++ main.o scale.o fetch.o sum.o "${libraries[@]}" -o plain
expect_output 'sum 140' ./plain
nvcc -shared scale.o -o libscale.so
nvcc main.o fetch.o sum.o -L. -lscale -Xlinker -rpath,"$PWD" -o dynamic
expect_output 'sum 140' ./dynamic

# The compiler's own messages name the original file.
printf '__global__ void k() {}\nint f() {\n    int unused;\n}\n' >warned.txt
expect_error 0 'warned.txt:4:1: warning' nvcc -x cu -c warned.txt

# Headers are translated however they are reached.
mkdir third_party
echo '__global__ void set(int *p) { *p = 7; } inline void start(int *p) { set<<<1, 1>>>(p); cudaFree(0); }' >third_party/set.cuh
printf '#include <set.cuh>\n' >../user.cu
nvcc -c -isystem third_party ../user.cu
CPATH=third_party nvcc -c ../user.cu
: >../empty.cu
nvcc -c -include third_party/set.cuh ../empty.cu
expect_text 'kernel void' empty.o
if command -v hipcc >/dev/null; then
    cu2port cc --to hip -c -include third_party/set.cuh ../empty.cu
    expect_text amdgcn empty.o
fi

printf '#include <omp.h>\nint main() { return omp_get_max_threads() < 1; }\n' >../threads.cu
cu2port run ../threads.cu
expect_status 2 cu2port run . -- 'a b' --help >printed
expect_output 'sum 84 [a b] [--help]' cat printed
