#!/bin/bash
# A C++ file is CUDA when its build says so, or its headers hold kernels.
# shellcheck source=test/harness/story.sh
. "$SOURCE/test/harness/story.sh"
mkdir in
kernel() { printf 'static __global__ void %s(int *p) { %s *p = 7; }\ninline void run(int *p) { %s<<<1, 1>>>(p); }\n' "$1" "${2:-}" "$1"; }
for name in certain by_make doubtful; do kernel $name >in/$name.hpp; done
echo '#include "certain.hpp"' >in/between.h
echo '#include "between.h"' >in/certain.cpp
printf '#ifdef __CUDACC__\n#include "by_make.hpp"\n#endif\n' >in/by_make.cpp
printf '#ifdef GPU\n#include "doubtful.hpp"\n#endif\n' >in/doubtful.cpp
echo '__global__ void elsewhere();' >in/declared.h
echo '#include "declared.h"' >in/host.cpp
# shellcheck disable=SC2016 # make expands these
printf 'FLAGS = -x cu\nby_%%.o: by_%%.cpp\n\tnvcc $(FLAGS) -c $<\n' >in/Makefile
expect_error 0 'in/doubtful.hpp: warning: only C++ sources include this' cu2port translate --to opencl in -o out
expect_output 'out/by_make.cl out/certain.cl' eval 'echo out/*.cl'
for name in certain by_make; do expect_text "void $name(" out/$name.cl; done

# check reads the same kernels.
kernel certain 'asm volatile("pmevent 1;");' >in/certain.hpp
expect_status 1 cu2port check --to opencl in >findings
grep -q '^in/certain.hpp:1:.*error.*pmevent' findings || fail "$(cat findings)"
