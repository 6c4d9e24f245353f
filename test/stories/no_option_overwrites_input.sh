#!/bin/bash
# No option writes over a file of the user's, be it through a slip or a link.
# shellcheck source=test/harness/story.sh
. "$SOURCE/test/harness/story.sh"
fixture one_kernel work
cd work
listing() { find . -type f -exec cksum {} + | sort; }
refused() {
    local before
    before=$(listing)
    expect_error 2 "$1" cu2port "${@:2}"
    expect_output "$before" listing
}

mkdir tree build
echo 'int table;' >table.data
echo '#include "table.data"' >b.cu
cp b.cu table.data tree
echo 'notes' >tree/notes.txt
echo '-DA' >flags
echo '{}' >settings.json
printf '[{"directory": "..", "file": "b.cu", "command": "nvcc b.cu"}]' >build/compile_commands.json
echo 'MINE:' | tee Makefile >README.md
ln -s p.cu link
ln b.cu hard
cu2port check -q --to hip --write-baseline known b.cu

refused 'would overwrite a source' check --write-baseline p.cu b.cu
refused 'would overwrite a source' check --format json -o link b.cu
refused 'would overwrite a source' check --format json -o Makefile b.cu
for input in b.cu hard table.data flags known settings.json build/compile_commands.json; do
    refused 'one of the inputs' check --to hip --format json -o $input --baseline known --config settings.json -p build b.cu -- @flags
done
refused 'one of the inputs' check --format json -o new --write-baseline ./new b.cu
refused 'one of the inputs' translate --to hip -o out --depfile p.cu p.cu b.cu
refused 'would overwrite a source' translate --to hip -o out --depfile p.cu b.cu
refused 'one of the inputs' translate --to hip -o out --depfile tree/notes.txt tree
refused 'would overwrite a source' cc --to opencl -o p.cu b.cu
refused 'one of the inputs' cc --to opencl -E -o table.data b.cu
refused 'one of the inputs' cc --to opencl -c -MD -MF b.cu b.cu
refused 'would overwrite a source' cc --to opencl -M -o p.cu b.cu

# What an option wrote before, it writes again.
for _ in 1 2; do
    cu2port translate -q --to hip -o out --depfile tree/rule tree
    cu2port check -q --to hip --format json -o tree/report.json --write-baseline tree/known tree
    cu2port cc --to opencl -E -o preprocessed.cpp b.cu
done

echo 'all:' | tee tree/Makefile >tree/README.md
rm b.cu table.data
refused 'Makefile: error: this file is in the way' translate --to hip tree -o .
refused 'README.md: error: this file is in the way' translate --to hip tree -o .
echo '// MINE' | tee p.cu.cpp p.cl >p.cu.cl
refused 'p.cu.cpp: error: this file is in the way' translate --to opencl --in-place p.cu
refused 'p.cu.cl: error: this file is in the way' translate --to opencl --diff p.cu
