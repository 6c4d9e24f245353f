#!/bin/bash
# A CMake project and a makefile compile and link for HIP, unedited, host code included. Nothing is run.
# label: extra
# shellcheck source=test/harness/story.sh
. "$SOURCE/test/harness/story.sh"
command -v hipcc >/dev/null || exit 77
fixture toolkit_project in
export NVCC_APPEND_FLAGS="--offload-arch=gfx1030 -Xcompiler -B/usr/lib/llvm-15/bin" # Debian 12's lld is older
cu2port env --to hip -- cmake -G Ninja -S in -B build >log 2>&1 || fail "$(cat log)"
cu2port env --to hip -- cmake --build build
cu2port env --to hip -- make -s -C in
for file in build/libscale.so build/separate in/main; do expect_text amdhsa--gfx1030 $file; done
for program in build/main in/main; do
    nm -u $program >wanted
    expect_text hipMalloc wanted
    expect_no_text cudaMalloc wanted
done

printf '#include <%s.h>\n' cuda cuda_runtime cuComplex >host.c
echo 'float f(void) { cudaFree(0); return cuCrealf(make_cuFloatComplex(1, CUDA_VERSION)); }' >>host.c
echo 'int g(void **pinned) { return cudaMallocHost(pinned, 4); }' >>host.c
for language in c c++; do cu2port env --to hip -- cc -x $language -Werror -fsyntax-only host.c; done

# hipRAND's own header has this line, and C has no __half.
mkdir -p rocm/include/hiprand
echo 'typedef __half half;' >rocm/include/hiprand/hiprand.h
printf '#include <curand.h>\nfloat half = 0.5f;\n' >random.c
ROCM_PATH=$PWD/rocm cu2port env --to hip -- cc -Werror -fsyntax-only random.c
