#!/bin/bash
# A translated folder builds after a move, where cu2port is not to be found.
# shellcheck source=test/harness/story.sh
. "$SOURCE/test/harness/story.sh"
fixture mixed
cu2port translate --to opencl mixed/src -o out -- -Imixed/include -DFACTOR=2 2>summary
expect_text 'read 6 source files' summary
cu2port translate --quiet --to hip mixed/src -o hip -- -Imixed/include
touch mixed/src/Makefile
cu2port translate --quiet --to opencl mixed/src -o own -- -Imixed/include -DFACTOR=2
if grep -rlaF -e "$PWD" -e "$SOURCE" out hip; then fail "the output names a folder of this machine"; fi
rm -r mixed
mv out 'moved folder'
cd 'moved folder'
build() { without_cu2port make -s CXXFLAGS=-O0 CU2PORT_CFLAGS=-O0 "$@"; }
build
expect_output 'sum 56' ./main
build -q || fail "a second make has work to do"

# The kernels are source that a person can change.
make_stale .
sed -i 's/return value \*/return 1 + value */' scale.cl
build
expect_output 'sum 64' ./main

# Bytes that mean something in a string literal reach the device as they are.
make_stale .
cat >>scale.cl <<'EOF'
typedef char same_bytes[sizeof "é\"\\1?" == 7 ? 1 : -1];
EOF
build
expect_output 'sum 64' ./main

# The script that ported makefiles call takes nvcc's arguments.
rm main.o scale.o
cp ../own/cu2port/{compile,*.sh,*.txt} cu2port
cu2port/compile -arch=sm_80 -DFACTOR=2 -c main.cu scale.cu
cu2port/compile main.o scale.o fetch.o sum.c.o -lcudart -o again
expect_output 'sum 64' ./again

# A macro that the kernels used cannot change on the host side alone.
touch scale.cu
expect_error 2 'translate again' build CPPFLAGS='-UFACTOR -DFACTOR=7'

command -v hipcc >/dev/null || exit 0
without_cu2port make -s -C ../hip HIPFLAGS='-O0 --offload-arch=gfx90a' 2>hipcc.log || fail "$(cat hipcc.log)"
[ -x ../hip/main ] || fail "hipcc linked no program"
