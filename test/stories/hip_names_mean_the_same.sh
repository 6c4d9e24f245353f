#!/bin/bash
# Device functions give the same results from AMD's headers as on OpenCL. It tries one in NAMES_SHARE.
# shellcheck source=test/harness/story.sh
. "$SOURCE/test/harness/story.sh"

names() { python3 -B "$SOURCE/test/amd/names.py" "$@"; }

has_hipcc wave64-hip5 || has_hipcc wave64 || exit 77
names write "$(cat "$BUILD/test/clang")" "${NAMES_SHARE:-25}"
cu2port cc --to opencl names.cu -o opencl
./opencl <names.input >expected
for mode in wave64 wave64-hip5; do
    has_hipcc $mode || continue
    flags=()
    [ $mode = wave64 ] || flags=(-DHIP_5)
    on_wavefronts $mode cu2port cc --to hip "${flags[@]}" names.cu -o amd
    ./amd <names.input >actual
    names compare expected actual "${flags[@]}"
done
