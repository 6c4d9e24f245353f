#!/bin/bash
# build.sh BUILD ARCHIVE [NAME...]: packs the corpus and the kernel benchmark, built by cu2port and by nvcc where
# that is installed, with the script that runs them. NAMEs choose among the programs, and `benchmark`.
set -euo pipefail
PATH=$(cd "$1/bin" && pwd):$PATH
archive=$(realpath -m "$2")
names=" ${*:3} "
SOURCE=$(cd "$(dirname "$0")/../.." && pwd)
# shellcheck source=test/harness/story.sh
. "$SOURCE/test/harness/story.sh"
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
mkdir "$folder/gpu-pack"
cd "$folder/gpu-pack"

is_chosen() {
    [[ $names = '  ' || $names = *" $1 "* ]]
}

# compile SIDE ARGUMENT...
compile() {
    local command=(cu2port cc --to opencl)
    [ "$1" = opencl ] || command=(nvcc -arch=sm_80 --extended-lambda --expt-relaxed-constexpr)
    "${command[@]}" -O2 "${@:2}"
}

sides=(opencl)
! command -v nvcc >/dev/null || sides+=(nvcc)
for side in "${sides[@]}"; do
    mkdir "$side"
    for program in "$SOURCE"/test/corpus/*; do
        name=$(basename "$program" .cu) modes=$(setting modes "$program")
        [[ ($program = *.cu || -d $program) && ${modes:-opencl} = *opencl* ]] || continue
        is_chosen "$name" || continue
        read -ra flags <<<"$(setting flags "$program")"
        mapfile -t sources < <(find "$program" -name '*.cu' -o -name '*.cpp' -o -name '*.c')
        compile "$side" "${flags[@]}" "${sources[@]}" -o "$side/$name" 2>"$side/$name.log" || true
    done
    is_chosen benchmark || continue
    for half in source ir; do
        compile "$side" -c -DSIDE="from_$half" "$SOURCE/bench/kernels/kernels.cu" -o "../$half.o"
    done
    compile "$side" "$SOURCE/bench/kernels/main.cpp" ../source.o ../ir.o -lOpenCL -o "benchmark-$side"
done
cp "$SOURCE/bench/gpu_pack/run.sh" "$SOURCE/bench/kernels/by_hand.cl" .
tar -C .. -czf "$archive" gpu-pack
