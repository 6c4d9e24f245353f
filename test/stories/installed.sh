#!/bin/bash
# An installed tree works after a move, with its man page, completions and pkg-config file.
# shellcheck source=test/harness/story.sh
. "$SOURCE/test/harness/story.sh"
cmake --install "$BUILD" --prefix "$PWD/first" >log
mv first 'second place'
prefix="$PWD/second place"
if grep -rlIF -e "$SOURCE" -e "$BUILD" "$prefix"; then fail "these name the source or build folder"; fi
ln -s "$prefix/bin/cu2port" linked
./linked doctor | grep -qF "$prefix/lib/cu2port/libcu2port_runtime.a"
./linked doctor --self-test groups_grid_sync | grep -F '1 passed'
"$prefix/lib/cu2port/cuda/bin/nvcc" --version | grep -q cu2port
cp "$prefix/bin/cu2port" alone
expect_error 2 'keep bin, lib and share together' ./alone doctor

printf '#include <cuda_runtime.h>\nint main(void) { int n = 0; return cudaGetDeviceCount(&n) || !n; }\n' >count.c
eval "cc count.c $(PKG_CONFIG_PATH=$prefix/lib/pkgconfig pkg-config --cflags --libs cu2port)"
./a.out

expect_text 'in\-place' "$prefix/share/man/man1/cu2port.1"
expect_text '(hip opencl)' "$prefix/share/zsh/vendor-completions/_cu2port"
# shellcheck source=/dev/null
. "$prefix/share/bash-completion/completions/cu2port"
complete_line() {
    COMP_WORDS=("$@") COMP_CWORD=$(($# - 1))
    _cu2port cu2port "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"
    echo "${COMPREPLY[*]}"
}
expect_output translate complete_line cu2port tr
expect_output --in-place complete_line cu2port translate --in
expect_output opencl complete_line cu2port cc --to = o
