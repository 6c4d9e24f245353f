#!/bin/bash
# Memory grows with the number of shuffles, and no faster: in a row, under a warp's condition, or a lane's.
# shellcheck source=test/harness/story.sh
. "$SOURCE/test/harness/story.sh"
export CU2PORT_CACHE=off CU2PORT_MEMORY_LIMIT=500

for guard in '' 'if (p[t / 32 + N] > 0)' 'if (p[t + N] > 0)'; do
    {
        echo '__global__ void k(float *p) { int t = threadIdx.x; float a = p[t];'
        for i in {1..1000}; do echo "${guard/N/$i} a += __shfl_xor_sync(~0u, a, $((i % 31 + 1)));"; done
        echo 'p[t] = a; }'
    } >a.cu
    for importer in source ir; do
        cu2port translate --quiet --to opencl --lowering $importer a.cu -o $importer
        expect_text cu_warp_shuffle $importer/a.cl.h
    done
done
