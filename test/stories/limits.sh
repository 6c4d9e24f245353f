#!/bin/bash
# Input beyond the stated limits is refused quickly and by name, and fails no other file.
# shellcheck source=test/harness/story.sh
. "$SOURCE/test/harness/story.sh"
repeat() { head -c "$2" /dev/zero | tr '\0' "$1"; }
mkdir tree
echo 'cudaStream_t stream;' >tree/good.cu
truncate -s 65M tree/large.cu
{ printf '__global__ void k(int *a) { *a = ' && repeat '(' 100000 && printf 1 && repeat ')' 100000 && echo '; }'; } >tree/nested.cu
{ printf '__global__ void k(int *a) { *a = ' && repeat '!' 200000 && echo '1; }'; } >tree/chained.cu
echo '#include "itself.cu"' >itself.cu

expect_status 1 cu2port translate --to opencl tree -o opencl 2>errors
expect_text 'tree/large.cu: error: the file is larger than the limit of 64 MiB [limit]' errors
grep -q 'nested.cu:1:.*\[limit\]' errors || fail "$(cat errors)"
grep -q 'chained.cu.*\[limit\]' errors || fail "$(cat errors)"
[ -f opencl/good.cu.cpp ] || fail "the good file was not translated"
expect_error 1 '[limit]' cu2port cc --to opencl -c itself.cu

expect_error 1 'large.cu: error' cu2port translate --to hip tree -o hip
expect_text hipStream_t hip/good.cu

echo '#pragma clang __debug crash' >crash.cu
expect_error 1 'crash.cu: error: the work on this file ended early' cu2port translate -j1 --to opencl crash.cu tree/good.cu -o rest
[ -f rest/tree/good.cu.cpp ] || fail "a crash stopped another file"

# A short file that expands without end.
{
    echo '#define M0 1,'
    for i in {1..40}; do echo "#define M$i M$((i - 1)) M$((i - 1))"; done
    echo 'int many[] = {M40};'
} >endless.cu
CU2PORT_SECONDS_LIMIT=1 expect_error 1 'limit of 1 s' cu2port translate --to opencl endless.cu -o out
CU2PORT_MEMORY_LIMIT=200 expect_error 1 'limit of 200 MiB' cu2port translate --to opencl endless.cu -o out

# Brackets and literals that never end cost no search each.
for line in 'cudaLaunchKernel(' 'R"x('; do
    seq -f "$line // %g" 200000 >unended.cu
    CU2PORT_SECONDS_LIMIT=20 cu2port translate --to hip unended.cu >/dev/null
done
