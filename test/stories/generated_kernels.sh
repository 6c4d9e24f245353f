#!/bin/bash
# Random kernels give the host's answers in every form. FIRST_SEED and KERNELS choose others, and DEVICES some of
# simulator, default and intel. A driver takes up to seconds for a kernel, so it gets one in DRIVER_SHARE.
# shellcheck source=test/harness/story.sh
. "$SOURCE/test/harness/story.sh"
first=${FIRST_SEED:-1} kernels=${KERNELS:-40} devices=${DEVICES:-simulator default intel}

# build COUNT FLAG...
build() {
    "$BUILD/test/generate" "$first" "$1" >kernels.cu
    cu2port cc --to opencl -O0 "${@:2}" -I "$SOURCE/test/generator" kernels.cu -o kernels 2>log || fail "$(grep -A2 error log)"
}

simulate() {
    CU2PORT_CACHE=off CU2PORT_WARPS=$1 LD_PRELOAD=$BUILD/test/libsimulator.so expect_pass ./kernels
}

for lowering in ${IMPORTERS:-source ir}; do
    if [[ $devices = *simulator* ]]; then
        build "$kernels" --lowering "$lowering"
        for warps in emulated subgroups32 subgroups64; do simulate $warps; done
        build "$kernels" --lowering "$lowering" --stepped
        simulate emulated
    fi
    [[ $devices = simulator ]] || build $((kernels / ${DRIVER_SHARE:-20})) --lowering "$lowering"
    [[ $devices != *default* ]] || expect_pass ./kernels
    if [[ $devices = *intel* ]] && has_intel; then on_intel subgroups32 expect_pass ./kernels; fi
done

# Lanes of these exchange values under branches and cases that few sample warps reach.
[[ ${FIRST_SEED-} ]] || for case in 100635:ir 100922:ir 101501:ir 104957:source 110468:source 111102:ir 316854:source; do
    first=${case%:*}
    build 1 --lowering "${case#*:}"
    simulate emulated
done
