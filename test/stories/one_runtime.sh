#!/bin/bash
# Libraries that each link the runtime share one, however they are loaded; and versions that differ say so.
# shellcheck source=test/harness/story.sh
. "$SOURCE/test/harness/story.sh"

cat >maker.cu <<'END'
__global__ void add_one(int *v) { *v += 1; }
extern "C" int *make(int value, cudaStream_t *stream, const void **kernel) {
    int *device = nullptr;
    cudaSetDevice(1);
    cudaStreamCreate(stream);
    cudaMalloc(&device, sizeof value);
    cudaMemcpy(device, &value, sizeof value, cudaMemcpyHostToDevice);
    *kernel = (const void *)add_one;
    return device;
}
END
cat >user.cu <<'END'
#include <cstdio>
__global__ void twice(int *v) { *v *= 2; }
extern "C" void use(int *device, cudaStream_t stream, const void *kernel) {
    int value = 0, ordinal = 0;
    void *arguments[] = {&device};
    cudaGetDevice(&ordinal);
    cudaLaunchKernel(kernel, 1, 1, arguments, 0, stream);
    twice<<<1, 1, 0, stream>>>(device);
    cudaMemcpy(&value, device, sizeof value, cudaMemcpyDeviceToHost);
    cudaFree(device);
    printf("%d on %d, %s\n", value, ordinal, cudaGetErrorName(cudaGetLastError()));
}
END
# The first library is closed before the second is opened, as a plug-in may be.
cat >main.c <<'END'
#include <dlfcn.h>
int main(int count, char **paths) {
    void *stream, *kernel, *maker = dlopen(paths[1], RTLD_NOW | RTLD_LOCAL);
    int *device = ((int *(*)(int, void **, void **))dlsym(maker, "make"))(20, &stream, &kernel);
    dlclose(maker);
    ((void (*)(int *, void *, void *))dlsym(dlopen(paths[2], RTLD_NOW | RTLD_LOCAL), "use"))(device, stream, kernel);
    return 0;
}
END
echo '{ global: use; local: *; };' >exports
cu2port cc --to opencl -O0 -shared -Xcompiler -fPIC maker.cu -o libmaker.so
cu2port cc --to opencl -O0 -shared -Xcompiler -fPIC user.cu -o libuser.so -Xlinker --version-script=exports,--gc-sections
cc main.c -o main -ldl
export CU2PORT_DEVICE=0,0
expect_output '42 on 1, cudaSuccess' without_cu2port ./main ./libmaker.so ./libuser.so
readelf -d libmaker.so >needs
expect_no_text cu2port needs

# The state's version is the type of a note, which comes just before the owner's name.
note=$(grep -obUaP '\x04\0\0\0.\0\0\0cu2port\0' libmaker.so | head -n 1 | cut -d: -f1)
cp libmaker.so libother.so
printf '\x63' | dd of=libother.so bs=1 seek=$((note + 4)) conv=notrunc status=none
./main ./libother.so ./libuser.so >said 2>&1 || true
expect_text 'libother.so has version 99, but a process has only one' said

# Kernels, and the tables that register them, of another contract.
cat >unit.cu <<'END'
__global__ void nothing() {}
int main() { nothing<<<1, 1>>>(); }
END
cu2port translate --quiet --to opencl unit.cu -o out
cp -R out/unit.cl out/unit.cu.cpp .
sed -i 's/^#define CU_CONTRACT [0-9]*/#define CU_CONTRACT 99/' out/unit.cl
make -s -j2 -C out CU2PORT_CFLAGS=-O0 CXXFLAGS=-O0
expect_error 1 'unit.cl was written for contract 99' out/unit
cp unit.cl out
sed -i 's/cu2port_register_unit([0-9]*/cu2port_register_unit(99/' out/unit.cu.cpp
make -s -C out CU2PORT_CFLAGS=-O0 CXXFLAGS=-O0
expect_error 1 'unit.cl was translated for contract 99' out/unit
sed -i 's/CU2PORT_CONTRACT == [0-9]*/CU2PORT_CONTRACT == 99/' out/unit.cu.cpp
expect_error 2 "another release's runtime" make -s -C out CU2PORT_CFLAGS=-O0 CXXFLAGS=-O0
