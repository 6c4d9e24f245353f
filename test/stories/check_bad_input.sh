#!/bin/bash
# shellcheck source=test/harness/story.sh
. "$SOURCE/test/harness/story.sh"

mkdir empty
echo '__global__ void nothing() {}' >clean.cu
cu2port check clean.cu >log
expect_text '1 file checked for hip and opencl: nothing found' log
expect_error 2 'missing.cu' cu2port check missing.cu
expect_error 2 'no CUDA, C or C++ source' cu2port check empty
expect_error 2 'no file or folder' cu2port check
expect_error 2 'only one of' cu2port check --baseline a --write-baseline b clean.cu
expect_error 2 'cannot write' cu2port check --write-baseline clean.cu/baseline clean.cu

expect_error 2 'read the baseline' cu2port check --baseline absent.json clean.cu
while IFS='|' read -r text cause; do
    echo "$text" >baseline.json
    expect_error 2 "$cause" cu2port check --baseline baseline.json clean.cu
done <<'EOF'
{"version": 1, "accepted": [|not valid JSON
[]|not a JSON object
{"version": 1, "accepted": [{"file": "a.cu"}]}|corrupt
{"version": 2, "accepted": []}|version 2, newer
EOF

while IFS='|' read -r text cause; do
    echo "$text" >cu2port.json
    expect_error 2 "$cause" cu2port check clean.cu
done <<'EOF'
{"target": ["hip"]}|unknown key 'target'
{"targets": ["metal"]}|unknown target 'metal'
{"flags": "-DX"}|list of strings
{"severities": {"warpsize": "off"}}|unknown rule 'warpsize'
{"severities": {"parse-error": "off"}}|no other severity
{"severities": {"warp-size": "loud"}}|must be off, note, warning or error
EOF
rm cu2port.json

# What `translate` refuses, `check` calls an error, at the same place.
echo '#include <nvjpeg.h>' >refused.cu
for target in hip opencl; do
    expect_status 1 cu2port translate --quiet --to $target refused.cu -o out 2>refusal
    expect_status 1 cu2port check --to $target refused.cu >log
    expect_text "$(grep -m1 'error:' refusal)" log
done

# Kernels are still analysed beside a library that only HIP has, and in a header that nothing includes.
kernel='__global__ void vote(int *x) { *x = __ballot_sync(__activemask(), *x); }'
printf '#include <nccl.h>\n%s\n' "$kernel" >partial.cu
echo "$kernel" >lone.cuh
expect_status 1 cu2port check --strict --to hip partial.cu lone.cuh >log
expect_text '[partial-analysis]' log
[ "$(grep -c '\[warp-size\]' log)" = 2 ] || fail "a hazard was missed: $(cat log)"

echo 'void start() { cuGraphicsUnregisterResource(0); }' >host.cpp
expect_status 1 cu2port check --to opencl host.cpp >log
expect_text "'cuGraphicsUnregisterResource' is not supported on OpenCL" log

# In a C++ file, what is sure to be compiled is an error, as it is in a CUDA file.
printf '#include <cuda.h>\nint main() { return cuGraphicsUnregisterResource(0); }\n' >sure.cpp
expect_error 1 "sure.cpp:2:21: error: 'cuGraphicsUnregisterResource' is not supported" cu2port translate --to opencl sure.cpp -o sure
echo '#define cuGraphicsUnregisterResource(module) 0' >own.h
sed '1a #include "own.h"' sure.cpp >macro.cpp
sed '1a #ifdef DRIVER' sure.cpp - <<<'#endif' >branch.cpp
expect_error 0 '2 warnings' cu2port translate --to opencl macro.cpp branch.cpp -o unsure

echo 'void share(cudaGraphicsResource_t *r) { cudaGraphicsGLRegisterBuffer(r, 1, 0); }' >graphics.cpp
expect_status 1 cu2port check --to opencl graphics.cpp >log
expect_text "'cudaGraphicsGLRegisterBuffer' always fails on OpenCL" log
