#!/bin/bash
# The example projects build their own targets for OpenCL, where cu2port is not on the PATH, and run.
# shellcheck source=test/harness/story.sh
. "$SOURCE/test/harness/story.sh"

cu2port translate --quiet --to opencl "$SOURCE/examples/make-project" -o make
cu2port translate --quiet --to opencl "$SOURCE/examples/cmake-project" -o cmake
PATH=${PATH#*:}
CU2PORT_CFLAGS=-O0 make -s -C make
expect_pass make/count_evens
sed -i 's/== 0/!= 0/' make/src/count.cl
make -q -C make && fail "an edited kernel is not built again"
cmake -S cmake -B built >log
cmake --build built >log
expect_pass built/smooth
