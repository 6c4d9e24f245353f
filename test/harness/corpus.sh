#!/bin/bash
# corpus.sh MODE PROGRAM: the program is a file, or a folder of them.
# shellcheck source=test/harness/story.sh
. "$SOURCE/test/harness/story.sh"
# shellcheck source=test/harness/gpus.sh
. "$SOURCE/test/harness/gpus.sh"
mode=$1 program=$2
read -ra flags <<<"$(setting flags "$program")"
# `translate` takes cu2port's own option before nvcc's flags.
translate_flags=(-- "${flags[@]}")
[ "${flags[0]:-}" != --lowering ] || translate_flags=("${flags[@]:0:2}" -- "${flags[@]:2}")

case $mode in
opencl) expect_pass cu2port run -O0 --lowering source "${flags[@]}" "$program" ;;
ir) expect_pass cu2port run -O0 --lowering ir "${flags[@]}" "$program" ;;
stepped) expect_pass cu2port run -O0 --stepped "${flags[@]}" "$program" ;;
intel32 | intel64)
    has_intel || exit 77
    cu2port cc --to opencl -O0 "${flags[@]}" "$program" -o program
    on_intel "subgroups${mode#intel}" expect_pass ./program
    if grep -qa CU_WARPS program; then CU2PORT_DISABLE=optimizer on_intel "subgroups${mode#intel}" expect_pass ./program; fi
    ;;
gpus)
    cu2port translate --quiet --to opencl "$program" -o out "${translate_flags[@]}"
    grep -rl --include='*.cl' --exclude-dir='*cu2port' __kernel out >modules || exit 77
    while read -r module; do
        for_nvidia "$module" -o module.ptx
        assemble_ptx module.ptx
        for_amd gfx90a "$module" -c -o module.o
        for_amd gfx1100 "$module" -c -o module.o
        [ -n "$(setting no-ocloc "$program")" ] || for_intel "$module"
    done <modules
    ;;
limits)
    for form in '' --stepped; do
        cu2port cc --to opencl -O0 $form "${flags[@]}" "$program" -o program
        status=0
        with_gpu_limits ./program >printed 2>errors || status=$?
        grep -q -e --stepped errors || break
    done
    [ "$status" = 0 ] || fail "it ended with $status: $(head -n 20 errors printed)"
    expect_pass cat printed
    ;;
cache)
    # A unit's result is kept at once, and its headers are precompiled at their third use.
    observe() {
        mkdir "$1"
        cu2port check "$program" -- "${flags[@]}" >"$1/check" 2>&1 || echo "status $?" >>"$1/check"
        rm -rf out
        cu2port translate --to opencl "$program" -o out "${translate_flags[@]}" >"$1/translate" 2>&1
        mv out "$1"
        cu2port run -O0 "${flags[@]}" "$program" >"$1/run" 2>"$1/messages"
        diff -r off "$1" || fail "the results differ with a cache that is $1"
    }
    CU2PORT_CACHE=off observe off
    headers=$CU2PORT_CACHE/headers
    export CU2PORT_CACHE=$PWD/cache
    observe cold
    mkdir -p "$headers" # the other tests' too, since making them takes long
    rm -r cache/headers
    ln -s "$headers" cache/headers
    observe warm
    rm -rf cache/results
    cu2port cc --to opencl -O0 "${flags[@]}" "$program" -o program 2>/dev/null
    rm -rf cache/results
    observe precompiled
    ;;
oclgrind)
    # A second implementation, with no shared virtual memory. It reports races, divergence and bad accesses.
    command -v oclgrind >/dev/null || exit 77
    cu2port cc --to opencl "${flags[@]}" "$program" -o program
    status=0
    # Its optimizer makes intrinsics, such as llvm.fshl, that it cannot run.
    oclgrind --build-options -cl-opt-disable --data-races --log report ./program >printed 2>errors || status=$?
    if grep -qs 'shared virtual memory' errors; then exit 77; fi
    [[ $status = 0 && ! -s report ]] || fail "it ended with $status: $(head -n 40 printed errors report)"
    expect_pass cat printed
    ;;
hip32 | hip64)
    cu2port translate --quiet --to hip "$program" -o out -- "${flags[@]}"
    expect_pass cu2port run -O0 --warp-size "${mode#hip}" "${flags[@]}" out
    ;;
wave*)
    has_hipcc "$mode" || exit 77
    cu2port translate --quiet --to hip "$program" -o out "${translate_flags[@]}"
    on_wavefronts "$mode" make -s -C out HIPCC="$SOURCE/share/wavefronts/compile"
    expect_pass "$(find out -maxdepth 1 -type f -perm -u+x)"
    ;;
hipcc)
    command -v hipcc >/dev/null || exit 77
    cu2port translate --quiet --to hip "$program" -o out -- "${flags[@]}"
    make -s -C out HIPFLAGS='-O1 --offload-arch=gfx90a --offload-arch=gfx1030'
    find out -maxdepth 1 -type f -perm -u+x >programs
    [ -s programs ] || fail "hipcc linked no program"
    ;;
esac
