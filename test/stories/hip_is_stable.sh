#!/bin/bash
# Translating the HIP output again changes nothing, and the diff gives what the folder does.
# shellcheck source=test/harness/story.sh
. "$SOURCE/test/harness/story.sh"

mkdir in
cp -r "$SOURCE"/test/corpus/* "$SOURCE"/test/golden/hip_*.cu "$SOURCE"/examples/*-project in
# Some of these use what HIP lacks; the rest of each such file is still translated.
expect_status 1 cu2port translate --quiet -k --to hip in -o once 2>stderr
expect_status 1 cu2port translate --quiet -k --to hip once -o twice 2>stderr
diff -r -x .cu2port once twice

cp -r "$SOURCE/examples/make-project" patched
cu2port translate --quiet --to hip patched -o folder
(cd patched && cu2port translate --quiet --to hip --diff . >../patch && git apply ../patch)
diff -r -x .cu2port folder patched
