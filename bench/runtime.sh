#!/bin/bash
# runtime.sh BUILD [ROW...]: what the runtime adds to OpenCL and to the engines of its libraries.
# The rows are calls, gemm, fft and start; all by default. Each side runs on the first OpenCL device.
set -euo pipefail
PATH=$(cd "$1/bin" && pwd):$PATH
shift
sources=$(cd "$(dirname "$0")" && pwd)/runtime
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cd "$folder"
export CU2PORT_CACHE=$folder/cache CU2PORT_DEVICE=0 LC_ALL=C

build() { cu2port cc --to opencl -O2 -I"$sources" "$@"; }

row_calls() { build "$sources/calls.cu" -o calls && ./calls; }
row_gemm() { build "$sources/gemm.cu" -lcublas -o gemm && ./gemm; }

row_fft() {
    cc -c "$sources/direct_fft.c"
    build "$sources/fft.cu" direct_fft.o -lcufft -o fft && ./fft
}

row_start() {
    build "$sources/start.cu" -o start
    ./start kernels
    ./start
}

[ $# -gt 0 ] || set -- calls gemm fft start
for row in "$@"; do "row_$row"; done
