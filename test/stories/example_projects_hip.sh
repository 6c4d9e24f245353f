#!/bin/bash
# The example projects build their own targets with AMD's compiler, and their HIP sources run on 64 lanes.
# shellcheck source=test/harness/story.sh
. "$SOURCE/test/harness/story.sh"

cu2port translate --quiet --to hip "$SOURCE/examples/make-project" -o make
cu2port translate --quiet --to hip "$SOURCE/examples/cmake-project" -o cmake
expect_pass cu2port run -O0 --warp-size 64 make/src/count.cu make/src/main.cpp

command -v hipcc >/dev/null || exit 77
make -s -C make HIPFLAGS=--offload-arch=gfx90a
expect_text amdhsa--gfx90a make/count_evens
toolchain=(-DCMAKE_HIP_ARCHITECTURES=gfx90a)
[[ $(hipconfig --version) != 5.2.* ]] || toolchain=(--toolchain "$SOURCE/share/debian-hip/toolchain.cmake")
cmake -S cmake -B built "${toolchain[@]}" >log
cmake --build built >log
expect_text amdhsa--gfx90a built/smooth
