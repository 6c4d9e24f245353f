#!/bin/bash
# doctor --self-test passes a sound device, names what a faulty one gets wrong, and tells that from a missing feature.
# shellcheck source=test/harness/story.sh
. "$SOURCE/test/harness/story.sh"

CU2PORT_DISABLE=svm cu2port doctor --self-test early_return_before_barrier runtime_textures >report
expect_text 'device 0' report
expect_text 'ok       early_return_before_barrier' report
expect_text 'lacks    runtime_textures' report
expect_text '1 passed, 1 need what the device lacks, 0 failed.' report
expect_error 2 "no self-test is called 'warps'; they are atomics" cu2port doctor --self-test warps
expect_error 2 'takes names only with --self-test' cu2port doctor early_return_before_barrier
if grep -l '^// flags:' "$BUILD"/share/cu2port/self-test/*.cu; then fail "these need flags"; fi

# on_faulty_driver CODE OUTCOME: CODE stands for each launch.
on_faulty_driver() {
    echo "int clEnqueueNDRangeKernel(void) { $1; }" | cc -shared -fPIC -x c - -o faulty.so
    ASAN_OPTIONS=${ASAN_OPTIONS:-}:verify_asan_link_order=0 LD_PRELOAD=$PWD/faulty.so \
        expect_status 1 cu2port doctor --self-test early_return_before_barrier >report
    grep -qE "^$2 +early_return_before_barrier" report || fail "$(cat report)"
}
on_faulty_driver 'return -5' wrong
expect_text 'could not be launched' report
on_faulty_driver '__builtin_trap()' crashed
