#!/bin/bash
# Names with blanks, quotes, dollars or a leading dash, and links and their loops.
# shellcheck source=test/harness/story.sh
. "$SOURCE/test/harness/story.sh"
tree="my 'tree' \$HOME"
fixture mixed "$tree"
cd "$tree"
mv src/scale.cu "src/it's #1 \$a é.cu"
mv src/main.cu ./-main.cu
ln -s loop loop
ln -s . again
ln -s absent.cu dangling.cu
mv include/factor.h factor.real.h
ln -s ../factor.real.h include/factor.h

expect_output 'sum 84' cu2port run -O0 "$PWD"
cu2port translate --quiet --to opencl . -o ../'the "output"'
cd ../'the "output"'
expect_output loop readlink loop
expect_output ../factor.real.h readlink include/factor.h
make -s CXXFLAGS=-O0 CU2PORT_CFLAGS=-O0
expect_output 'sum 84' ./-main

# A name that no #include can spell is refused.
printf '__global__ void k() {}\n' | tee '../disk 3.5".cu' >$'../two\nlines.cu'
expect_error 1 'C++ cannot spell its name [usage]' cu2port cc --to opencl -c '../disk 3.5".cu'
expect_error 2 'C++ cannot spell its name [usage]' cu2port translate --to opencl ../two*.cu -o ../refused

# make reads a depfile's names back.
cd "../$tree"
cu2port cc --to opencl -Iinclude -M src/*.cu -MT object >rule
printf '\ttrue\n' >>rule
make_stale .
touch object
make -qf rule || fail "make misread: $(cat rule)"
touch -d tomorrow src/*.cu
expect_status 1 make -qf rule 2>/dev/null
