#!/bin/bash
# A ported makefile builds again what has changed, and only that, whatever its own rules list.
# shellcheck source=test/harness/story.sh
. "$SOURCE/test/harness/story.sh"
export CU2PORT_CFLAGS=-O0
mkdir -p "My Projects (it's new)/in"/{src,include} && cd My*
unit() { printf '#include <%s.h>\n__global__ void %s_kernel(int *p) { *p = %s; }\nint %s() { int *d, h = 0; cudaMalloc(&d, 4); %s_kernel<<<1, 1>>>(d); cudaMemcpy(&h, d, 4, cudaMemcpyDeviceToHost); return h + %s_host; }\n' "$1" "$1" "$2" "$1" "$1" "$1"; }
unit a 111 >in/src/a.cu
unit b 222 >in/src/b.cpp
echo '__kernel void by_hand() {}' >in/src/a.cl
for name in a b main; do echo "enum { ${name}_host = 0 };" >in/include/$name.h; done
printf '#include <cstdio>\n#include "main.h"\nint a(), b();\nint main() { printf("%%d %%d %%d", a(), b(), main_host + FLAG); }\n' >in/main.cpp
cat >in/Makefile <<'END'
VPATH = src
prog: main.o a.o b.o
	cd . && $(CXX) $^ -lcudart -o $@
%.o: %.cu
	nvcc -Iinclude -c $< -o $@
b.o: b.cpp
	nvcc -x cu -Iinclude -c $< -o $@
main.o: main.cpp
	$(CXX) -Iinclude -DFLAG=0 -c $<
END
port() { cu2port translate -q --to opencl in -o out; }
# expect_built OBJECTS: make compiles just these, and then has nothing to do.
expect_built() {
    without_cu2port make -s -C out
    expect_output "$1" sh -c 'cd out && find *.o -mmin -30 | xargs'
    make -q -C out >/dev/null || fail "a second make has work to do"
    make_stale out
}
port
expect_built 'a.o b.o main.o'
expect_output '111 222 0' out/prog

sed -i s/111/112/ in/src/a.cu && port
expect_built a.o
sed -i s/222/223/ out/src/b.cl
sed -i s/0/1/ in/include/main.h && port
expect_built 'b.o main.o'
echo 'enum { a_host = 1000 };' >out/include/mine.h
echo '#include "mine.h"' >out/include/a.h
expect_built a.o
sed -i s/1000/2000/ out/include/mine.h
expect_built a.o
expect_output '2112 223 1' out/prog
sed -i s/FLAG=0/FLAG=5/ in/Makefile && port
expect_built 'a.o b.o main.o'
expect_output '2112 223 6' out/prog
echo '// a newer runtime' >>out/cu2port/runtime-headers/cuda/cu2port/unit.h
expect_status 1 make -q -C out main.o >/dev/null

# In place, nvcc's objects are still there, and a source that needs no edit is as old as they are.
mkdir tree
echo 'inline void wait() { cudaDeviceSynchronize(); }' >tree/wait.h
echo '#include "wait.h"' | tee tree/host.cpp >tree/made.cpp
# shellcheck disable=SC2016 # make expands these
printf 'all: host.o made.o\n%%.o: %%.cpp\n\tnvcc -c $<\nmade.cpp: made.txt\n\techo making again\n' >tree/Makefile
touch tree/{host.o,made.o,made.txt}
make_stale tree
touch -d '1 minute ago' tree/made.txt
cu2port translate -q --to hip --in-place tree
make -n -C tree >commands
expect_text '-c host.cpp' commands
expect_text 'making again' commands
