#!/bin/bash
# kernels.sh BUILD [ROW...]: how fast translated kernels and the runtime are beside hand-written OpenCL.
# The rows are the names in kernels/cases.def, launch, copies and start; all by default. RUNS sets the number
# of turns. With NVCC set to NVIDIA's compiler, that builds both CUDA columns, to compare on a GPU.
set -euo pipefail
PATH=$(cd "$1/bin" && pwd):$PATH
shift
here=$(cd "$(dirname "$0")" && pwd)/kernels
runs=${RUNS:-21}
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cd "$folder"
export CU2PORT_CACHE=$folder/cache LC_ALL=C

# compile IMPORTER ARGUMENT...
compile() {
    local command=(cu2port cc --to opencl --lowering "$1")
    [ -z "${NVCC:-}" ] || command=("$NVCC")
    "${command[@]}" -O2 "${@:2}" 2>log || { cat log >&2 && exit 1; }
}

# The median processor time of a program, in milliseconds.
time_start() {
    local TIMEFORMAT='%3U %3S' turn
    for ((turn = 0; turn < runs; turn++)); do
        { time "$1"; } 2>&1
    done | awk '{ print 1000 * ($1 + $2) }' | sort -g | sed -n "$(((runs + 1) / 2))p"
}

# A program with 50 kernels that launches one, beside one that only opens the device.
start() {
    for i in {1..50}; do
        echo "__global__ void k$i(float *p) { p[threadIdx.x] = sqrtf(p[threadIdx.x + $i]) * $i; }"
    done >fifty.cu
    echo 'int main() { float *p; cudaMalloc(&p, 512); k1<<<1, 32>>>(p); return cudaDeviceSynchronize(); }' >>fifty.cu
    echo 'int main() { Direct direct; }' >empty.cpp
    compile source fifty.cu -o fifty
    c++ -O2 -include "$here/direct.h" empty.cpp -lOpenCL -o empty
    ./fifty
    echo "start: $(time_start ./fifty) ms with 50 kernels, $(time_start ./empty) ms for an empty OpenCL program"
}

if [ "$*" != start ]; then
    for importer in source ir; do
        compile "$importer" -c -DSIDE="from_$importer" "$here/kernels.cu" -o "$importer.o"
    done
    compile source "$here/main.cpp" source.o ir.o -lOpenCL -o race
    ./race "$here/by_hand.cl" "$runs" "$@"
fi
[[ $# -gt 0 && " $* " != *" start "* ]] || start
