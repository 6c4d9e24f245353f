#!/bin/bash
# Translating again replaces what is untouched, removes what is no longer wanted, and carries edits over.
# shellcheck source=test/harness/story.sh
. "$SOURCE/test/harness/story.sh"
port() { cu2port translate --to hip in -o out "$@"; }
listing() { find "$1" -printf '%y %m %p %l\n' -type f -exec cksum {} \; | sort; }
# expect_stop TEXT COMMAND...: it is refused, and the output is as before.
expect_stop() {
    local before
    before=$(listing out)
    expect_error 2 "$@"
    expect_output "$before" listing out
}
expect_fresh() {
    rm -rf fresh
    cu2port translate -q --to hip in -o fresh
    diff -r --no-dereference -x .cu2port fresh out
}
source_file() { printf 'void %s() {\n' "$1" && seq -f "    cudaFree($1_%g);" 9 && echo '}'; }
start() {
    rm -rf in out
    mkdir -p in/src
    source_file a >in/src/a.cu
    source_file b >in/src/b.cu
    port -q
}

start
sed -i 's/a_2/mine/' out/src/a.cu
echo 'my notes' >out/src/notes
port -q
expect_text mine out/src/a.cu
sed -i 's/a_8/upstream/' in/src/a.cu
expect_error 0 'merged your edits of 1 file' port
expect_text 'hipFree(mine)' out/src/a.cu
expect_text 'hipFree(upstream)' out/src/a.cu
make_stale out
port -q
expect_output '' find out -type f -mmin -30

# A conflict stops everything, until it is marked or replaced.
sed -i 's/a_2/theirs/' in/src/a.cu
sed -i 's/b_2/other/' in/src/b.cu
expect_stop 'out/src/a.cu: error: your edits conflict' port
cp -a out kept
expect_error 2 'both are marked' port --conflicts=mark
expect_text '<<<<<<< your edits' out/src/a.cu
expect_text other out/src/b.cu
sed -i '/^<<<<<<</d; /^|||||||/,/^>>>>>>>/d' out/src/a.cu
port -q
expect_text mine out/src/a.cu
rm -r out && mv kept out
expect_error 0 "saved in 'out/.cu2port/replaced/1'" port --conflicts=replace
expect_text mine out/.cu2port/replaced/1/src/a.cu
expect_text theirs out/src/a.cu
expect_text 'my notes' out/src/notes

# Files come and go, and change their kind.
start
mkdir -p in/empty in/data
echo 1 | tee in/plain in/data/table >/dev/null
ln -s src in/link
port -q
rm -r in/src/b.cu in/empty in/plain in/data in/link
mkdir in/plain in/link
echo 2 | tee in/plain/file in/data in/link/a.cu >in/empty
port -q
expect_fresh
rm -r in/plain in/link in/data
mkdir in/plain
ln -s src in/data
port -q
expect_fresh
rm out/src/a.cu
expect_error 0 'restored 1 deleted file' port
expect_fresh

# An edit follows its file to another name, and keeps a file that is gone from being removed.
start
sed -i 's/a_2/mine/' out/src/a.cu
mv in/src/a.cu in/renamed.cu
sed -i 's/a_8/upstream/' in/renamed.cu
expect_error 0 "this is now 'renamed.cu', with your edits" port
expect_text mine out/renamed.cu
expect_text upstream out/renamed.cu
[ ! -e out/src/a.cu ] || fail "the old name is still there"
rm in/renamed.cu
source_file unrelated >in/unrelated.cu
expect_stop 'out/renamed.cu: error: you edited this, and the new translation no longer has it' port

# A file that now fails leaves no old translation to be built, unless that holds edits.
start
sed -i 's/a_2/mine/' out/src/a.cu
cp -a in good
source_file c >in/c.cu
printf '\xff\xfei\0n\0t\0' | tee in/src/a.cu >in/src/b.cu
expect_error 1 'out/src/a.cu: warning: this is an earlier translation' port
[ ! -e out/src/b.cu ] || fail "the old translation is still there"
rm -r in && mv good in
sed -i 's/a_8/upstream/' in/src/a.cu
port -q
expect_text mine out/src/a.cu
expect_text upstream out/src/a.cu

# Line ends and permissions are edits too, and a search-and-replace over the whole folder is one.
start
chmod 444 in/src/*
port -q
chmod u+w out/src/a.cu
grep -rl a_2 out | xargs sed -i 's/a_2/mine/; s/$/\r/'
sed -i 's/a_8/upstream/' in/src/a.cu
sed -i 's/b_8/upstream/' in/src/b.cu
chmod +x in/src/a.cu
port -q
expect_text $'(mine);\r' out/src/a.cu
expect_text $'(upstream);\r' out/src/a.cu
expect_output $'755\n444' stat -c %a out/src/a.cu out/src/b.cu

# What cannot be merged is not guessed at.
start
printf 'a\0' >in/image
port -q
printf 'b\0' >out/image
port -q
printf 'c\0' >in/image
expect_stop 'out/image: error: you and the new translation both changed this' port
start
echo '// mine' >>out/src/a.cu
sed -i 's/a_2/upstream/' in/src/a.cu
expect_stop "cannot run 'git merge-file'" env PATH="$BUILD/bin" cu2port translate --to hip in -o out
for base in out/.cu2port/base/*; do echo 12 >"$base"; done
expect_stop 'cannot be merged' port
mv out/src/a.cu own.cu
ln -s ../../own.cu out/src/a.cu
expect_stop 'cannot be merged' port
start
echo mine >out/src/c.cu
source_file c >in/src/c.cu
expect_stop 'out/src/c.cu: error: this file is in the way' port

# A manifest that is damaged, or from a later version, is not trusted.
start
cp out/.cu2port/manifest.json manifest
sed 's/"version":\t1/"version": 2/' manifest >out/.cu2port/manifest.json
expect_stop 'version 2, newer than' port
sed 's|"src/b.cu":|"../in/src/b.cu":|' manifest >out/.cu2port/manifest.json
expect_stop 'the manifest is damaged' port

# Names stay bytes.
start
# shellcheck disable=SC2016 # the name must stay text
for name in $'line\nbreak' $'caf\xe9' '"quoted" \ $(x)' '-dash'; do source_file odd >"in/$name.h"; done
port -q
sed -i 's/odd_2/mine/' out/*.h
sed -i 's/odd_8/upstream/' in/*.h
expect_error 0 'merged your edits of 4 files' port

# Other inputs keep their files, and a port follows a tree that has another name.
start
echo 'all:' >in/Makefile
source_file top >in/top.cu
port -q
source_file loose >loose.cu
cu2port translate -q --to hip in/top.cu -o out
expect_fresh
rm in/Makefile
port -q
cu2port translate -q --to hip loose.cu -o out
rm loose.cu in/src/b.cu
mv in in-2.0
expect_error 0 'out/loose.cu: warning: this was translated from other paths' cu2port translate --to hip in-2.0 -o out
expect_output 'out/loose.cu out/src/a.cu out/top.cu' eval 'echo out/l*.cu out/src/* out/t*.cu'

# A port inside the tree is no input of another.
start
cu2port translate -q --to hip in -o in/first
cu2port translate -q --to hip in -o in/second
[ ! -e in/second/first ] || fail "an output was read as input"

# A run is killed at each of its renames, and then the input changes back.
cat >killer.c <<'END'
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
int rename(const char *from, const char *to) {
    static int count;
    if (++count == atoi(getenv("FATAL_RENAME"))) raise(SIGKILL);
    return renameat(AT_FDCWD, from, AT_FDCWD, to);
}
END
cc -shared -fPIC killer.c -o killer.so
for ((fatal = 1; ; fatal++)); do
    start
    sed -i 's/a_2/mine/' out/src/a.cu
    cp -a in first
    sed -i 's/_8/_upstream/' in/src/*
    source_file c >in/c.cu
    status=0
    (FATAL_RENAME=$fatal LD_PRELOAD=$PWD/killer.so ASAN_OPTIONS=verify_asan_link_order=0:detect_leaks=0 port -q) 2>/dev/null || status=$?
    rm -r in && mv first in
    port -q
    expect_text mine out/src/a.cu
    sed -i 's/mine/a_2/' out/src/a.cu
    expect_fresh
    [ $status != 0 ] || break
done
[ $fatal -gt 6 ] || fail "only $fatal renames were seen"

# Runs into one folder take turns.
start
rm -r out
for _ in 1 2 3 4; do port -q 2>>errors & done
wait
expect_output '' cat errors
expect_fresh
