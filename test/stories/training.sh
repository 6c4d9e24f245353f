#!/bin/bash
# A program finds its libraries by the headers that it includes, and its stand-alone folder builds them.
# shellcheck source=test/harness/story.sh
. "$SOURCE/test/harness/story.sh"
[ -f "$BUILD/lib/cu2port/libcu2port_blas.a" ] || exit 77

cu2port translate --quiet --to opencl "$SOURCE/examples/train.cu" -o out -- -O0
[[ -d out/cu2port/runtime/dnn && ! -e out/cu2port/runtime/fft ]] || fail "the folder holds the wrong libraries"
make -s -C out CU2PORT_CFLAGS=-O0
expect_pass out/train

cat >missing.cu <<'END'
#include <cublas_v2.h>
int main() { return cublasSgeqrfBatched(nullptr, 0, nullptr, 0, nullptr, 0, nullptr, 0); }
END
expect_status 1 cu2port run missing.cu 2>errors
expect_text "missing.cu:2:21: error" errors
expect_text "'cublasSgeqrfBatched' [unsupported-api]" errors
