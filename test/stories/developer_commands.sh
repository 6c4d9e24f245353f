#!/bin/bash
# The targets of Makefile.ci that neither CI nor another story runs, each as briefly as it can be.
# label: extra
# shellcheck source=test/harness/story.sh
. "$SOURCE/test/harness/story.sh"
command -v dpkg-deb >/dev/null || exit 77

# They write into the sources and the build, so both are this test's own.
mkdir source
tar -C "$SOURCE" --exclude=./.git --exclude='./build*' -c . | tar -C source -x
cp -R source before
run() { make -s -C source -f Makefile.ci BUILD="$PWD/build" "$@" >log 2>&1 || fail "'$*' failed: $(tail log)"; }

run format golden
diff -r before source || fail "format or golden changed a file"

run package
dpkg-deb -c build/cu2port*.deb | grep 'bin/cu2port$' >/dev/null || fail "the package lacks the program"
tar -tf build/cu2port*.tar.gz | grep 'bin/cu2port$' >/dev/null || fail "the tarball lacks the program"

run fuzz FUZZER=lexer FUZZ_SECONDS=2
grep -q '^Done [0-9]* runs' log || fail "the fuzzer did not run"

RUNS=1 run bench
for row in 'start: ' gemm fft 'check of 100 files'; do
    grep -qi "$row" log || fail "the benchmarks have no row '$row'"
done
