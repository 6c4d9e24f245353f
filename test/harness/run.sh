#!/bin/bash
# run.sh BUILD SCRIPT [ARGUMENT...]: runs a test in an empty folder, with the build's cu2port on PATH.
set -eu
BUILD=$1
SOURCE=$(cd "$(dirname "$0")/../.." && pwd)
shift
folder=$(mktemp -d)
trap 'chmod -R u+rwx "$folder"; rm -rf "$folder"' EXIT
export BUILD SOURCE PATH=$BUILD/bin:$PATH CU2PORT_CACHE=${CU2PORT_CACHE:-$BUILD/cache} LC_ALL=C
unset MAKEFLAGS MAKELEVEL MFLAGS
cd "$folder"
pocl_6=$(compgen -G '/usr/lib/*/libpocl.so.2.13*') || true
if [ -z "$pocl_6" ]; then
    bash -eu -o pipefail "$@"
    exit
fi

# That release's own passes abort on some kernels, which says nothing of cu2port.
errors=$(mktemp)
status=0
bash -eu -o pipefail "$@" 2>"$errors" || status=$?
cat "$errors" >&2
if [ "$status" != 0 ] && grep -qE 'did not reach a fixpoint|llvmopencl/.*Assertion' "$errors"; then status=77; fi
rm "$errors"
exit "$status"
