#!/bin/bash
# With cu2port.mk, a changed header converts only the files that include it again.
# shellcheck source=test/harness/story.sh
. "$SOURCE/test/harness/story.sh"
fixture mixed project
cd project
cat >Makefile <<'END'
CPPFLAGS = -Iinclude
include cu2port.mk

program: $(CU2PORT_BUILD)/src/main.o $(CU2PORT_BUILD)/src/scale.o fetch.o src/sum.o
	$(CU2PORT_CC) $^ -o $@
fetch.o: src/fetch.cpp
	$(CU2PORT_CC) -c $<
END
build() { without_cu2port make -j4 -I "$BUILD/include" "$@" >../log; }
build
expect_output 'sum 84' ./program
build -q || fail "a second make has work to do"

make_stale .
sed -i 's/FACTOR 3/FACTOR 4/' include/factor.h
build
expect_text src/scale.cu ../log
expect_no_text src/main.cu ../log
expect_output 'sum 112' ./program
make_stale .
build -n NVCCFLAGS=-DFACTOR=5
expect_text src/scale.cu ../log

# Converting a tree rewrites only what changes, and notices files that come and go.
convert() { build CU2PORT_TARGET=hip build/hip/src.translated "$@"; }
convert
make_stale .
convert -q || fail "a second make has work to do"
echo 'cudaEvent_t event;' >src/new.cu
convert
expect_output $'build/hip/src.out/Makefile\nbuild/hip/src.out/cu2port/sources.txt\nbuild/hip/src.out/new.cu' sh -c 'find build/hip/src.out -type f ! -path "*/.cu2port/*" -mmin -30 | sort'
rm src/new.cu
convert

for target in hip opencl; do
    CU2PORT_CACHE=off cu2port translate --to "$target" -j1 src -o ../one -- -Iinclude 2>../one.log
    cu2port translate --to "$target" -j8 src -o ../eight -- -Iinclude 2>../eight.log
    diff -r ../one ../eight
    cmp ../one.log ../eight.log
done
