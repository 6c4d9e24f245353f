#!/bin/bash
# run.sh [KERNEL...]: runs each packed program through OpenCL and as nvcc built it, and then the benchmark.
# It fails if a program does through OpenCL. What each printed is kept beside it.
set -eu
cd "$(dirname "$0")"

verdict() {
    local status=0
    [ -x "$1" ] || { echo 'not built' && return; }
    timeout 60 "$1" >"$1.out" 2>&1 || status=$?
    if [ $status = 124 ]; then
        echo time-out
    elif grep -q FAIL "$1.out"; then
        echo wrong
    elif [ $status = 0 ] && grep -q PASS "$1.out"; then
        echo pass
    else
        echo "status $status"
    fi
}

failures=0
printf '%-48s%-12s%s\n' program OpenCL nvcc
for log in opencl/*.log; do
    [ -f "$log" ] || continue
    name=$(basename "$log" .log)
    ours=$(verdict "opencl/$name")
    [ "$ours" = pass ] || failures=$((failures + 1))
    printf '%-48s%-12s%s\n' "$name" "$ours" "$(verdict "nvcc/$name")"
done

# Each side is timed against the same hand-written kernels, so the quotient of its ratios compares the sides.
if [ -x benchmark-opencl ]; then
    ./benchmark-opencl by_hand.cl "${RUNS:-21}" "$@" | tee opencl.times
    if [ -x benchmark-nvcc ] && ./benchmark-nvcc by_hand.cl "${RUNS:-21}" "$@" >nvcc.times; then
        echo 'time through OpenCL / time from nvcc'
        awk '$5 == "to" && FNR == NR { theirs[$1] = $3 }
             $5 == "to" && FNR < NR { printf "%-16s%5.2f\n", $1, $3 / theirs[$1] }' nvcc.times opencl.times
    fi
fi
[ $failures = 0 ]
