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
bash -eu -o pipefail "$@"
