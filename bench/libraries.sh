#!/bin/bash
# libraries.sh BUILD [ROW...]: what cuBLAS and cuFFT add to direct calls of their engines.
# The rows are gemm and fft; both by default. Each side runs on the first OpenCL device.
set -euo pipefail
PATH=$(cd "$1/bin" && pwd):$PATH
shift
sources=$(cd "$(dirname "$0")" && pwd)/libraries
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cd "$folder"
export CU2PORT_CACHE=$folder/cache CU2PORT_DEVICE=0 LC_ALL=C

build() { cu2port cc --to opencl -O2 -I"$sources" "$@"; }

row_gemm() { build "$sources/gemm.cu" -lcublas -o gemm && ./gemm; }

row_fft() {
    cc -c "$sources/direct_fft.c"
    build "$sources/fft.cu" direct_fft.o -lcufft -o fft && ./fft
}

[ $# -gt 0 ] || set -- gemm fft
for row in "$@"; do "row_$row"; done
