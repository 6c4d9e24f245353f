#!/bin/bash
# refused.sh NAME.cu: it is refused with the messages in NAME.stderr, and nothing is written.
# shellcheck source=test/harness/story.sh
. "$SOURCE/test/harness/story.sh"
arguments=$(setting args "$1")
read -ra arguments <<<"${arguments:-translate --to opencl}"
read -ra flags <<<"$(setting flags "$1")"

cp "$1" .
expect_status 1 cu2port "${arguments[@]}" --quiet -o out "$(basename "$1")" -- "${flags[@]}" 2>stderr
[ ! -e out ] || fail "a refused file left output"
expect_same "${1%.cu}.stderr" stderr
