#!/bin/bash
# For HIP, a shift whose count may be the whole width gets a note, and one whose count is bounded gets none.
# shellcheck source=test/harness/story.sh
. "$SOURCE/test/harness/story.sh"
cat >shifts.cu <<'END'
__device__ unsigned rotate(unsigned x, int n) { return x << n | x >> (32 - n); }
__device__ unsigned low(int n) { return (1u << n) - 1; }
__device__ unsigned high(int n) { return ~0u << n; }
__device__ unsigned below() { int lane = threadIdx.x & 31; return (1u << lane) - 1; }
__device__ unsigned masked(unsigned x, int n) { return x << n | x >> ((32 - n) & 31); }
__device__ unsigned fixed(unsigned x) { return x << 7 | x >> (32 - 7); }
__device__ int last(int n) { int size = 1 << n; return size - 1; }
unsigned on_host(int n) { return ~0u << n; }
__device__ unsigned named(unsigned x, int n) { int rest = 32 - n; return x >> rest; }
__device__ unsigned passed(unsigned x, int count) { return x >> count; }
__device__ unsigned passes(unsigned x, int n) { return passed(x, 32 - n); }
END
lines='[.findings[] | select(.rule == "wide-shift") | .line, .repeats]'
cu2port check --to hip --format json shifts.cu >report.json
expect_output '[10,0]' jq -c "$lines" report.json # the translation clamps the others
cu2port check --strict --to hip --format json shifts.cu >report.json
expect_output '[1,4]' jq -c "$lines" report.json
cu2port check --to opencl shifts.cu >report
expect_no_text wide-shift report
