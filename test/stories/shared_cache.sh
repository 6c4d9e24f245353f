#!/bin/bash
# Runs that fill one cache at the same time agree with a run that has none, and leave it private.
# shellcheck source=test/harness/story.sh
. "$SOURCE/test/harness/story.sh"
echo '__global__ void twice(float *x) { x[threadIdx.x] *= 2; }' >unit.cu
CU2PORT_CACHE=off cu2port translate --quiet --to opencl unit.cu -o alone

umask 000
export CU2PORT_CACHE=$PWD/cache
runs=()
for run in 1 2 3 4; do
    cu2port translate --quiet --to opencl unit.cu -o "together$run" &
    runs+=($!)
done
for run in "${runs[@]}"; do wait "$run"; done
cu2port translate --quiet --to opencl unit.cu -o after
for output in together? after; do diff -r alone "$output"; done
[ -n "$(ls cache/results)" ] || fail "nothing was cached"
expect_output '' find cache -type d -perm /077
