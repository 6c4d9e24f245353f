#!/bin/bash
# Translated output refuses a rebuild that would change the host side and not the kernels.
# shellcheck source=test/harness/story.sh
. "$SOURCE/test/harness/story.sh"

cat >tile.cu <<'EOF'
#ifndef TILE
#define TILE 16
#endif
struct Job { char tag; int count; };
__global__ void fill(int *out, Job job) { out[threadIdx.x % TILE] = job.count; }
void run(int *out) { fill<<<HOST_ONLY, TILE>>>(out, Job{'a', 1}); }
EOF
cu2port translate --quiet --to opencl tile.cu -o out -- -DHOST_ONLY=1
make -s -C out tile.cl.inc tile.cl.h.inc
compile() {
    c++ -fsyntax-only -isystem out/cu2port/runtime-headers/cuda "$@" out/tile.cu.cpp
}
compile -DHOST_ONLY=2
expect_error 1 'was translated with TILE' compile -DHOST_ONLY=1 -DTILE=32
sed -i 's/char tag;/double tag;/' out/tile.cu
expect_error 1 'the kernels expect Job to have size 8' compile -DHOST_ONLY=1

# A directive's own name is no macro.
printf '#include <cmath>\n#ifndef M_PI\n#define M_PI 3.14\n#endif\n__global__ void set(float *p) { *p = M_PI; }\n' >pi.cu
cu2port translate --quiet --to opencl pi.cu -o pi
expect_no_text ifndef pi/pi.cu.cpp
