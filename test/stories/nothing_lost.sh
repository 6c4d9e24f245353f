#!/bin/bash
# --in-place, --diff and -o agree, and no failure damages the input.
# shellcheck source=test/harness/story.sh
. "$SOURCE/test/harness/story.sh"
fixture mixed original
chmod 751 original/src/main.cu
printf '\0cudaMalloc\xff' >original/data.bin
chmod 600 original/data.bin
printf 'main: src/main.cu\n\tnvcc src/main.cu\n' >original/Makefile
listing() { (cd "$1" && find . -type f ! -path '*/.cu2port*' -printf '%m %p ' -exec cksum {} \; | sort); }

for target in hip opencl; do
    cp -a original "$target"
    cu2port translate --quiet --to "$target" original -o "$target.out"
    (cd "$target" && cu2port translate --quiet --to "$target" --diff . >../patch)
    expect_output "$(listing original)" listing "$target"
    cp -a original "$target.patched"
    (cd "$target.patched" && git init -q . && git apply --whitespace=nowarn ../patch && rm -rf .git)
    cu2port translate --to "$target" --in-place "$target" 2>summary
    expect_text 'read 6 source files; changed' summary
    expect_output "$(listing "$target.out")" listing "$target"
    diff -r -x base "$target" "$target.patched"
    expect_output "$(cd "$target" && find . -type f -perm -u+x | sort)" sh -c "cd $target.patched && find . -type f -perm -u+x | sort"
done
expect_output '' cu2port translate --quiet --to hip --diff hip
expect_error 2 'already translated' cu2port translate --to opencl --in-place opencl

# The last file is too large to write. First the write fails, as on a full disk; then its signal kills cu2port.
cp -a original full
{ echo 'cudaStream_t stream;' && seq -f '// %g' 30000; } >full/src/z.cu
before=$(listing full)
expect_error 2 'nothing was changed' bash -c "trap '' XFSZ; ulimit -f 100; cu2port translate --to hip --in-place full"
expect_output '' find full -name '.cu2port-*'
expect_status 153 bash -c 'ulimit -c 0 -f 100; cu2port translate --to hip --in-place full; exit' 2>/dev/null
expect_output "$before" listing full
cu2port translate --quiet --to hip --in-place full
expect_text hipStream_t full/src/z.cu
expect_output '' find full -name '.cu2port-*'

# Root may write anywhere, so it gives up that right.
cp -a original locked
chmod 555 locked/src
as_user=()
[ "$(id -u)" != 0 ] || as_user=(setpriv --bounding-set=-dac_override)
expect_error 2 'Permission denied' "${as_user[@]}" cu2port translate --to hip --in-place locked
expect_output "$(listing original)" listing locked

# One bad file stops --in-place, but not the other files of an output folder.
cp -a original broken
printf '\xff\xfei\0n\0t\0' >broken/src/wide.cu
before=$(listing broken)
expect_error 1 'UTF-16' cu2port translate --to hip --in-place broken
expect_output "$before" listing broken
expect_error 1 '1 file failed' cu2port translate --to hip broken -o partial
expect_text hipMalloc partial/src/main.cu
[ ! -e partial/src/wide.cu ] || fail "the refused file was written"

before=$(listing original)
ln -s original alias
expect_error 2 'overwrite an input' cu2port translate --to hip original -o alias
mkdir mine
echo 'all:' >mine/Makefile
expect_error 2 'mine/Makefile: error: this file is in the way' cu2port translate --to hip original -o mine
mkdir linked elsewhere
ln -s ../elsewhere linked/src
expect_error 2 'does not follow a link' cu2port translate --to hip original -o linked
expect_output '' find elsewhere -type f
cu2port translate --quiet --to hip original -o original/out
cu2port translate --quiet --to hip original -o original/out
[ ! -e original/out/out ] || fail "the output was read as input"
rm -r original/out
expect_output "$before" listing original

# git reads a patch's paths from the top of its checkout.
cp -a original checkout
(cd checkout && git init -q . && cd src && cu2port translate --quiet --to hip --diff main.cu fetch.cpp | git apply)
expect_text hipMalloc checkout/src/main.cu

# Someone saves a file while it is being translated: here, the clang that cu2port calls.
cp original/src/scale.cu original/include/* checkout
clang=$(cu2port doctor | sed -n 's/^ok *clang *\([^:]*\):.*/\1/p')
printf '#!/bin/sh\necho "// saved" >>checkout/scale.cu\nexec %s "$@"\n' "$clang" >saving-clang
chmod +x saving-clang
CU2PORT_CLANG=./saving-clang expect_error 2 'changed while' cu2port translate --to opencl --lowering ir --in-place checkout/scale.cu checkout/*.h
expect_text '<<<' checkout/scale.cu

# A killed build leaves no temporary folder.
mkdir temporary
cat >killer <<'END'
#!/bin/sh
kill -KILL "$(sed -n 's/^PPid:\s*//p' /proc/$PPID/status)" # its parent only guards it for cu2port
END
chmod +x killer
TMPDIR=$PWD/temporary CU2PORT_CXX=./killer expect_error 137 '' cu2port cc --to opencl -c original/src/sum.c
expect_output '' ls -A temporary
