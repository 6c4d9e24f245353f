#!/bin/bash
# Registered, pinned and managed memory on devices that cannot share the process's own.
# shellcheck source=test/harness/story.sh
. "$SOURCE/test/harness/story.sh"

cu2port cc --to opencl -O0 "$SOURCE/test/corpus/runtime_host_memory.cu" -o program

export CU2PORT_DEVICE=0,0
expect_pass on_strict_driver ./program
STRICT_FINE_GRAIN=1 expect_pass on_strict_driver ./program
STRICT_THREADS=1 expect_pass on_strict_driver ./program beside
CU2PORT_DISABLE=svm expect_pass ./program beside
expect_error 1 'which is in no allocation' on_strict_driver ./program stray

# 24 execution units, in sub-slices of 8.
STRICT_INTEL=1 expect_output '3, cudaErrorCooperativeLaunchTooLarge' on_strict_driver ./program units
