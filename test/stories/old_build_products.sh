#!/bin/bash
# What nvcc's build left in a tree is not taken for the port's.
# shellcheck source=test/harness/story.sh
. "$SOURCE/test/harness/story.sh"
fixture one_kernel in
cd in
printf 'prog: p.o\n\tnvcc p.o -o prog\np.o: p.cu\n\tnvcc -c p.cu -o p.o\nreport: p.cu\n\techo again\n' >Makefile
echo 'an object made by nvcc' >p.o
echo 'p.o : p.cu /usr/local/cuda/include/cuda.h' >p.d
echo '__attribute__((section(".nv_fatbin"))) int code = 1; int main(void) {}' | cc -x c - -o prog
echo '__attribute__((section(".nv_fatbin"))) int code = 1;' | cc -c -x c - -o ../kernels.o
echo 'int bought;' | cc -c -x c - -o vendor.o
ar rc libkernels.a ../kernels.o
mkdir -p build/CMakeFiles
touch build/{CMakeCache.txt,Makefile,CMakeFiles/flags.make}
touch -d tomorrow report
cd "$OLDPWD"

cu2port translate --to hip in -o out 2>messages
expect_text 'in/libkernels.a: warning: this library holds compiled kernels' messages
expect_text 'left out 7 build products' messages
expect_output 'Makefile p.cu report vendor.o' eval "ls out | grep -v cu2port | xargs"
make -n -C out prog report >commands
expect_text 'p.cu -o p.o' commands
expect_text 'echo again' commands

# Both trees are built again, which is no conflict.
echo 'int mine;' | cc -c -x c - -o out/vendor.o
echo 'int theirs;' | cc -c -x c - -o in/vendor.o
echo 'another' | tee in/p.o >out/p.o
expect_error 0 'out/vendor.o: warning: this was built again' cu2port translate --to hip in -o out
expect_text mine out/vendor.o
