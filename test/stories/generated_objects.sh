#!/bin/bash
# Random C++ gives the host compiler's answers through both importers. FIRST_SEED and PROGRAMS choose others.
# shellcheck source=test/harness/story.sh
. "$SOURCE/test/harness/story.sh"

"$BUILD/test/generate_objects" "${FIRST_SEED:-1}" "${PROGRAMS:-250}" >programs.cu
for lowering in source ir; do
    # The judge is clang. g++ 12 answers one program in twenty otherwise.
    CU2PORT_CXX="$(cat "$BUILD/test/clang")++" cu2port cc --to opencl -O0 -w --lowering $lowering -I "$SOURCE/test/generator/objects" \
        programs.cu -o programs 2>log || fail "$(grep -A2 error log)"
    CU2PORT_CACHE=off CU2PORT_WARPS=emulated LD_PRELOAD=$BUILD/test/libsimulator.so expect_pass ./programs
done
