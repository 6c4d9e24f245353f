#!/bin/sh
# hip_headers.sh CU2PORT TABLES VERSION FOLDER: writes CUDA's host headers for HIP, for the files that a build gives
# to the host compiler and not to nvcc. Each name is a macro for what the translator makes of it.
set -eu
cu2port=$1 tables=$2 version=$3 folder=$4
mkdir -p "$folder/crt" "$folder/names"
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

translate() {
    cat >"$scratch/file.h"
    CU2PORT_CACHE=off "$cu2port" translate --quiet --keep-going --to hip "$scratch/file.h" 2>/dev/null || [ $? = 1 ]
}

sed -n 's/^HEADER("\([A-Za-z0-9_]*\.h\)", "[^"]*", \([A-Z]*\))$/\1 \2/p' "$tables/headers.def" >"$scratch/headers"
while read -r header library; do
    library=$(echo "$library" | tr '[:upper:]' '[:lower:]')
    {
        printf '#pragma once\n#include "crt/host_defines.h"\n'
        case $header in
        cuda.h) echo "#define CUDA_VERSION $version" ;;
        cuda_runtime_api.h) echo "#define CUDART_VERSION $version" ;;
        esac
        echo "#include <$header>" | translate
        case $library in cublas | cufft | cusparse | cusolver) echo '#include "cuComplex.h"' ;; esac
        printf '#include "cuda_runtime_api.h"\n#include "names/%s.h"\n' "$library"
    } >"$folder/$header"
    [ ! -e "$scratch/$library" ] || continue
    touch "$scratch/$library"
    {
        echo '#pragma once'
        sed -n 's/^NAME(\(\(make_\)\?\(cu\|CU\|nvrtc\|NV\|nccl\)[A-Za-z0-9_]*\), [^ ,"].*/#define FOR_\1 \1/p' \
            "$tables/names/$library.def" | translate | sed '/^#define FOR_\(.*\) \1$/d; s/^#define FOR_/#define /'
    } >"$folder/names/$library.h"
done <"$scratch/headers"

# C has no default arguments, so a macro gives those that only HIP's function has.
{
    echo '#ifndef __cplusplus'
    sed -n 's/^CALL(\([A-Za-z]*\), .*APPEND_IN_C, 0, "\(.*\)")$/#undef FOR_\1\n#define FOR_\1(...) \1(__VA_ARGS__\2)/p' \
        "$tables/../hip/calls.def" | translate | sed 's/ FOR_/ /'
    echo '#endif'
} >>"$folder/names/runtime.h"

# By this file a toolkit's include folder is known, and `cu2port cc` leaves it out.
printf '#ifndef __HIP_PLATFORM_AMD__\n#define __HIP_PLATFORM_AMD__\n#endif\n' >"$folder/crt/host_defines.h"
