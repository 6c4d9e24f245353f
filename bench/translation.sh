#!/bin/bash
# translation.sh BUILD [ROW...]: how fast cu2port translates, as ratios of runs that take turns.
# The rows are cc, check, files and length; all by default. RUNS sets the number of turns.
set -euo pipefail
PATH=$(cd "$1/bin" && pwd):$PATH
shift
sample=$(cd "$(dirname "$0")" && pwd)/translation_sample.cu
runs=${RUNS:-5}
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cd "$folder"
export CU2PORT_CACHE=$folder/cache LC_ALL=C

# measure NAME COMMAND...: appends "wall-seconds processor-seconds peak-KiB" to NAME.times.
measure() {
    local name=$1 TIMEFORMAT='%3R %3U %3S' times
    shift
    times=$({ time /usr/bin/time -qf %M -o peak "$@" >log 2>&1; } 2>&1) || [ "$2" = check ] || { cat log && exit 1; }
    echo "$times $(cat peak)" | awk '{ print $1, $2 + $3, $4 }' >>"$name.times"
}

median() { cut -d' ' -f"$2" "$1.times" | sort -g | sed -n "$(((runs + 1) / 2))p"; }

# report TITLE A B: the medians, and A's time over B's.
report() {
    paste -d' ' "$2.times" "$3.times" | awk '{ print $1 / $4, $2 / $5 }' >ratio.times
    printf '%-44s %7.3f s /%7.3f s = %5.1f (%.1f to %.1f); processor %5.1f; %d / %d MiB\n' "$1" \
        "$(median "$2" 1)" "$(median "$3" 1)" "$(median ratio 1)" \
        "$(sort -g ratio.times | awk 'NR == 1 { print $1 }')" "$(sort -g ratio.times | awk 'END { print $1 }')" \
        "$(median ratio 2)" "$(($(median "$2" 3) / 1024))" "$(($(median "$3" 3) / 1024))"
}

# make_tree FOLDER FILES COPIES: each file holds so many copies of the sample's code.
make_tree() {
    mkdir -p "$1"
    {
        grep '^#include' "$sample"
        for ((copy = 0; copy < $3; copy++)); do
            echo "namespace copy_$copy {" && grep -v '^#include' "$sample" && echo '}'
        done
    } >unit
    for ((file = 0; file < $2; file++)); do cp unit "$1/$file.cu"; done
}

# Precompiled headers are made on the third use.
warm_up() { for _ in 1 2 3; do echo "// $RANDOM" >>"$1" && { "${@:2}" >log 2>&1 || true; }; done; }

row_cc() {
    command -v nvcc >/dev/null || { echo 'cc: there is no nvcc to compare with' && return; }
    cp "$sample" a.cu
    local ours=(cu2port cc --to opencl -O2 -c a.cu)
    warm_up a.cu "${ours[@]}"
    for ((run = 0; run < runs; run++)); do
        echo "// $run" >>a.cu
        measure nvcc nvcc -O2 -c a.cu
        measure edited "${ours[@]}"
        measure same "${ours[@]}"
        CU2PORT_CACHE=off measure cold "${ours[@]}"
    done
    report 'nvcc -c / cc -c of a changed file' nvcc edited
    report 'nvcc -c / cc -c of an unchanged file' nvcc same
    report 'nvcc -c / cc -c with no cache' nvcc cold
}

row_check() {
    make_tree checked 100 1
    for ((run = 0; run < runs; run++)); do
        rm -rf "$CU2PORT_CACHE"
        measure first cu2port check checked
        echo "// $run" >>checked/0.cu
        measure again cu2port check checked
    done
    report 'check of 100 files / again, with one changed' first again
}

# scale TITLE TARGET SMALL LARGE
scale() {
    rm -f small.times large.times
    warm_up "$3/0.cu" cu2port translate --to "$2" "$3/0.cu" -o out
    for ((run = 0; run < runs; run++)); do
        rm -rf out "$CU2PORT_CACHE/results"
        measure small cu2port translate --to "$2" "$3" -o out
        rm -rf out "$CU2PORT_CACHE/results"
        measure large cu2port translate --to "$2" "$4" -o out
    done
    report "$2: $1" large small
}

row_files() {
    for count in 10 100 1000 10000; do make_tree "files$count" "$count" 1; done
    scale '10,000 files / 1,000' hip files1000 files10000
    scale '100 files / 10' opencl files10 files100
}

row_length() {
    for count in 10 100 1000; do make_tree "copies$count" 1 "$count"; done
    scale 'a file of 1,000 copies / 100' hip copies100 copies1000
    scale 'a file of 100 copies / 10' opencl copies10 copies100
}

[ $# -gt 0 ] || set -- cc check files length
for row in "$@"; do "row_$row"; done
