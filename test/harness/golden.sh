#!/bin/bash
# golden.sh NAME.cu: compares its translations with NAME.hip, NAME.cl and NAME.host, where those exist.
# shellcheck source=test/harness/story.sh
. "$SOURCE/test/harness/story.sh"
expected=${1%.cu} name=$(basename "$1" .cu)
read -ra flags <<<"$(setting flags "$1")"
read -ra options <<<"$(setting options "$1")"

[[ -f $expected.hip || -f $expected.cl || -f $expected.host ]] || fail "nothing is expected of $1"
if [ -f "$expected.hip" ]; then
    cu2port translate --quiet --to hip "${options[@]}" "$1" -o hip -- "${flags[@]}"
    expect_same "$expected.hip" "hip/$name.cu"
fi
if [[ -f $expected.cl || -f $expected.host ]]; then
    cp "$1" .
    cu2port translate --quiet --to opencl "${options[@]}" "$name.cu" -o opencl -- "${flags[@]}"
    [ ! -f "$expected.cl" ] || expect_same "$expected.cl" "opencl/$name.cl"
    [ ! -f "$expected.host" ] || expect_same "$expected.host" "opencl/$name.cu"
fi
