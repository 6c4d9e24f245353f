#!/bin/bash
# corpus.sh MODE PROGRAM: the program is a file, or a folder of them.
# shellcheck source=test/harness/story.sh
. "$SOURCE/test/harness/story.sh"
mode=$1 program=$2
read -ra flags <<<"$(setting flags "$program")"

case $mode in
opencl) expect_pass cu2port run -O0 "${flags[@]}" "$program" ;;
ir) expect_pass cu2port run -O0 --lowering ir "${flags[@]}" "$program" ;;
stepped) expect_pass cu2port run -O0 --stepped "${flags[@]}" "$program" ;;
intel32 | intel64)
    has_intel || exit 77
    cu2port cc --to opencl -O0 "${flags[@]}" "$program" -o program
    on_intel "subgroups${mode#intel}" expect_pass ./program
    if grep -qa CU_WARPS program; then CU2PORT_DISABLE=optimizer on_intel "subgroups${mode#intel}" expect_pass ./program; fi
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
hipcc)
    command -v hipcc >/dev/null || exit 77
    cu2port translate --quiet --to hip "$program" -o out -- "${flags[@]}"
    make -s -C out HIPFLAGS='-O1 --offload-arch=gfx90a --offload-arch=gfx1030'
    find out -maxdepth 1 -type f -perm -u+x >programs
    [ -s programs ] || fail "hipcc linked no program"
    ;;
esac
