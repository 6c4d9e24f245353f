#!/bin/bash
# Stands in for hipcc, and builds a program whose kernels run on this processor: they are what $AMD_HIPCC makes
# of them for $AMD_ARCH, with AMD's headers, device libraries and optimizer. It takes one -c, or a link.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
hipcc=${AMD_HIPCC:-hipcc} arch=${AMD_ARCH:-gfx90a}
flags=() output=a.out links=1
while (($#)); do
    case $1 in
    -o) output=$2 && shift ;;
    -c) links= ;;
    -lamdhip64) ;;
    --offload-arch=* | -O?) ;;
    *) flags+=("$1") ;;
    esac
    shift
done
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
compile() { "$hipcc" --offload-arch="$arch" -w -fPIC "$@"; }
clang=$(compile --version 2>/dev/null | sed -n 's/^InstalledDir: //p')/clang
[ "${clang%/*}" != /usr/bin ] || clang+=-$(compile --version 2>/dev/null | sed -n 's/.*clang version \([0-9]*\).*/\1/p')

if [ "$links" ]; then
    runtime=$BUILD/test/amd/$(cat "$here"/*.c "$here"/*.h - <<<"$clang" | cksum | cut -d' ' -f1).o
    if [ ! -e "$runtime" ]; then
        for source in "$here"/*.c; do
            compile -std=gnu11 -O1 -march=native -D__HIP_PLATFORM_AMD__ -c -x c "$source" -o "$work/${source##*/}.o"
        done
        mkdir -p "${runtime%/*}"
        ld -r "$work"/*.o -o "$runtime.$$"
        mv "$runtime.$$" "$runtime"
    fi
    # A shared address has 32 bits, so the program lies low.
    exec c++ "${flags[@]}" "$runtime" -no-pie -pthread -o "$output"
fi

compile -O1 --cuda-host-only -cuid=one -c "${flags[@]}" -o "$work/host.o"
if ! nm -u "$work/host.o" | grep -q __hipRegister; then
    mv "$work/host.o" "$output"
    exit
fi
compile -O2 --cuda-device-only -cuid=one -S -emit-llvm -include"$here/host_calls.cuh" "${flags[@]}" -o "$work/amd.ll"
python3 -B "$here/retarget.py" "$work/amd.ll" >"$work/cpu.ll"
"$clang" -w -O1 -fPIC -march=native -c "$work/cpu.ll" -o "$work/device.o"
# The host registers a code object that nothing reads.
mapfile -t absent < <(nm -u "$work/host.o" | sed -n 's/.* \(__hip_fatbin.*\)/--weaken-symbol=\1/p')
objcopy "${absent[@]}" "$work/host.o"
ld -r "$work/host.o" "$work/device.o" -o "$output"
