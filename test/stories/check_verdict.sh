#!/bin/bash
# A check fails when the port would, says what it did not read, and ends with how many kernels port.
# shellcheck source=test/harness/story.sh
. "$SOURCE/test/harness/story.sh"

expect_findings() { # STATUS "RULE:SEVERITY ..." ARGUMENT...
    expect_status "$1" cu2port check --format json "${@:3}" >report.json
    local found
    found=$(jq -r '.findings[] | "\(.rule):\(.severity)"' report.json | xargs)
    [ "$found" = "$2" ] || fail "found '$found', not '$2': $(jq -r '.findings[].message' report.json)"
}

# What the translation makes right is silent, and a need of the device is one note.
cat >needs.cu <<'END'
__global__ void early(float *x, int n) { if (threadIdx.x >= n) return; __syncthreads(); x[threadIdx.x] = 0; }
__global__ void first(double *x) { *x *= 3; }
template <class T> __global__ void second(T *x) { *x *= 0.3; }
template <class T> __global__ void unused(T *x) {}
__global__ void apart(float *x) { x[threadIdx.x] = 0; }
void run(float *x, double *y) { second<<<1, 1>>>(x); second<<<1, 1>>>(y); apart<<<1, 1024>>>(x); }
END
expect_findings 0 needs-doubles:note needs.cu
expect_output '[1,4,4,"unused"]' jq -c '[.findings[0].repeats, .answer.hip.ported, .answer.opencl.ported, .skipped[].kernel]' report.json
expect_findings 1 'divergent-barrier:warning needs-doubles:note' --strict needs.cu

# A named device has what is needed, or lacks it.
expect_findings 0 '' --device amd,nvidia needs.cu
echo '{"devices": ["amd", "subgroups"]}' >intel.json
expect_status 1 cu2port check --config intel.json needs.cu >log
expect_text "needs.cu:2:17: error: 'first' computes in double precision, which 'intel' devices may lack" log
tail -n 3 log >answer
diff - answer <<'END'
hip: 4 of 4 kernels port as they are
opencl: 2 of 4 kernels port as they are; in the way:
     2 kernels  A kernel needs double precision, which some devices lack. [needs-doubles]
END
expect_error 2 "unknown device 'voodoo'" cu2port check --device amd,voodoo needs.cu
cat >large.cu <<'END'
__global__ void work(int *x) { __shared__ int s[4096]; s[threadIdx.x] = 0; __syncthreads(); *x = s[*x]; }
void run(int *x) { work<<<1, 512, 40 << 10>>>(x); }
END
expect_findings 1 shared-memory-size:error --device nvidia large.cu
expect_findings 1 block-size:error --device intel large.cu

# A missing -D is one finding, however many units it breaks.
mkdir flags
printf '#ifdef GPU\n#include "gpu.h"\n#endif\n' >flags/common.h
echo 'int cuda_blocks(int n); enum { BLOCK = 64 };' >flags/gpu.h
for name in a b; do
    printf '#include "common.h"\n__global__ void %s() {}\nvoid run_%s() { %s<<<cuda_blocks(9), BLOCK>>>(); }\n' $name $name $name >flags/$name.cu
done
expect_findings 1 parse-error:error flags
expect_text 'if the build has -DGPU' report.json
expect_output '[2,"a","b"]' jq -c '[.answer.hip.causes[].kernels, .skipped[].kernel]' report.json
expect_findings 0 '' flags -- -DGPU

# So is a missing -I, unless the makefile tells it.
mkdir elsewhere
mv flags/*.h elsewhere
expect_findings 1 parse-error:error flags -- -DGPU
expect_text 'an -I for it' report.json
# shellcheck disable=SC2016 # make expands it
printf 'COMMON = ../elsewhere\na.o: a.cu\n\tnvcc -I$(COMMON) -c a.cu\n' >flags/Makefile
expect_findings 0 '' flags -- -DGPU

# Kernels that no unit reads are no pass, unless their file only offers a choice.
printf '#ifdef USE_CUDA\n__global__ void hidden() {}\n#endif\n#if 0\n__global__ void old() {}\n#endif\n' >hidden.cu
expect_findings 1 partial-analysis:warning hidden.cu
expect_text '-DUSE_CUDA' report.json
echo '#include "hidden.cu"' >outer.cu
expect_findings 1 partial-analysis:warning outer.cu
echo '__global__ void other() {}' >>hidden.cu
cu2port check hidden.cu >log
expect_text "skipped 'hidden' in hidden.cu: left out by '#ifdef USE_CUDA'" log
expect_no_text old log
echo '__global__ void ping() { asm volatile("pmevent 1;"); }' >lone.cuh
expect_findings 1 inline-ptx:error --to opencl lone.cuh

# A compile database says what belongs to the port, but one that leaves out every kernel is no pass.
mkdir listed
cp hidden.cu lone.cuh listed
echo 'int main() {}' >listed/main.cpp
list() { jq -n --arg file "$1" '[{directory: "listed", file: $file, arguments: ["nvcc", $file]}]' >compile_commands.json; }
list hidden.cu
expect_findings 0 '' --to opencl -p . listed
list main.cpp
expect_findings 1 'partial-analysis:warning partial-analysis:warning' --to opencl -p . listed

# A name that a target lacks fails where it is compiled: in a branch, a macro, or a header of the host's code.
mkdir host
cat >host/api.h <<'END'
#include <cuda.h>
#define DESTROY(s) cuSurfObjectDestroy(s)
#define END(s) DESTROY(s)
#ifdef SHARES
static int release(void) { return cuGraphicsUnregisterResource(0); }
#endif
END
printf '#include "api.h"\n#ifdef OLD\nvoid end(CUsurfObject s) { END(s); }\n#endif\n' >host/main.c
expect_findings 0 '' host
expect_findings 1 unsupported-api:error --to hip host -- -DOLD
expect_findings 1 unsupported-api:error --to opencl host -- -DSHARES
printf '#include <cuda.h>\nint main() { return cuNotInvented(); }\n' >unknown.cpp
expect_findings 1 unsupported-api:error unknown.cpp

# HIP has no version macros of CUDA's libraries, so the parser cannot speak for it there.
printf '#include <cublas_v2.h>\n#if CUBLAS_VER_MAJOR > 11\nint version = CUBLAS_VERSION;\n#endif\n' >recent.cpp
expect_findings 0 unsupported-api:note --to hip recent.cpp

# A branch for HIP counts where hipcc takes it.
printf '__global__ void spread(int *x) {\n#ifndef USE_ROCM\n#else\n*x = __shfl(*x, 0);\n#endif\n}\n' >own.cu
expect_findings 0 '' --to hip own.cu
sed -i s/USE_ROCM/__HIPCC__/ own.cu
expect_findings 1 native-warp:warning --to hip own.cu

# A build file that translate refuses fails the check.
printf 'project(p CXX)\nfind_program(NVCC nvcc)\n' >host/CMakeLists.txt
expect_status 1 cu2port translate -q --to hip host -o ported 2>/dev/null
expect_findings 1 build-file:error --to hip host

# The branch of the makefile that a plain make takes gives the flags, and what it never names is only noted.
mkdir -p made/win
printf '#ifdef ON\ntypedef int word;\n#endif\n__global__ void k(word *p) { *p = N; }\n' >made/main.cu
printf '#include <cuda.h>\n#include <chrono>\n__global__ void old(int *p) {}\n' >made/main.c
printf '#include <cuda.h>\n#include <windows.h>\n' >made/win/start.cpp
echo '__global__ void unused(unknown *p) {}' >made/unused.cuh
cat >made/Makefile <<'END'
GPU = yes
N = 3
source = main.cu
ifeq ($(GPU),yes)
  FLAGS += -DON -DN=$(N)
else
  FLAGS += -Dword=+
endif
main.o: $(source)
	nvcc $(FLAGS) -c $<
END
cu2port check --format json made >report.json
expect_output 'note' jq -r '[.findings[].severity] | unique[]' report.json
expect_status 1 cu2port check made/main.c made/main.cu -- -DON -DN=3 >/dev/null
echo "source += \$(wildcard *.c)" >>made/Makefile
expect_status 1 cu2port check made >/dev/null

# A rule that compiles .c files as CUDA is not for a library with a makefile of its own.
mkdir -p nested/old
echo '__global__ void k(int *p) { *p = 1; }' >nested/main.c
echo 'int twice(n) int n; { return 2 * n; }' >nested/old/twice.c
printf '%%.o: %%.c\n\tnvcc -x cu -c $<\n' >nested/Makefile
echo 'all: twice.o' >nested/old/makefile
expect_findings 0 '' nested

# A makefile is no source, whatever its extension.
printf 'all:\n\thipcc main.cu\n' >nested/makefile.hip
expect_findings 0 '' nested
