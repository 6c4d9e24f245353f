#!/bin/bash
# A stored binary never hides what a build from source would have read, and a slow build says so on a terminal.
# shellcheck source=test/harness/story.sh
. "$SOURCE/test/harness/story.sh"
export CU2PORT_CACHE_AT_ONCE=1

cat >p.cu <<'END'
#include <cstdio>
__global__ void k(int *p) { *p = 111; }
int main() {
    int *d, h = 0;
    cudaMalloc(&d, sizeof h);
    k<<<1, 1>>>(d);
    cudaMemcpy(&h, d, sizeof h, cudaMemcpyDeviceToHost);
    printf("%d\n", h);
}
END
cu2port translate --quiet --to opencl p.cu -o out
export CU2PORT_CACHE=$PWD/cache POCL_CACHE_DIR=$PWD/pocl
sed s/111/SEEN/ out/p.cl >kernel
build_after() {
    { printf '%s\n' "$@" && cat kernel; } >out/p.cl
    make -s -j2 -C out CU2PORT_CFLAGS=-O0 CXXFLAGS=-O0
}

build_after '#ifndef SEEN' '#define SEEN 111' '#endif'
expect_output 111 out/p
[ -n "$(find cache -name '*.bin')" ] || fail "no binary was stored"
[ "$(CU2PORT_CACHE=off POCL_EXTRA_BUILD_FLAGS=-DSEEN=222 out/p)" = 222 ] || exit 77 # not PoCL
POCL_EXTRA_BUILD_FLAGS=-DSEEN=222 expect_output 222 out/p
expect_output 111 out/p

build_after "#include \"$PWD/seen.h\""
for value in 333 444; do
    echo "#define SEEN $value" >seen.h
    expect_output $value out/p
done

# The build is held up until the message has come.
cat >gate.c <<'END'
#define _GNU_SOURCE
#include <dlfcn.h>
#include <unistd.h>
int clBuildProgram(void *program, unsigned count, void *devices, char *options, void *notify, void *data) {
    while (access("gate", F_OK) != 0)
        usleep(10000);
    return ((__typeof__(&clBuildProgram))dlsym(RTLD_NEXT, __func__))(program, count, devices, options, notify, data);
}
END
cc -shared -fPIC gate.c -o gate.so -ldl
script -qec "ASAN_OPTIONS=${ASAN_OPTIONS:-}:verify_asan_link_order=0 LD_PRELOAD=./gate.so out/p" /dev/null </dev/null |
    { read -rt 60 message || true; touch gate; echo "$message"; cat; } >said
expect_text 'still building p.cl' said
expect_text 444 said
