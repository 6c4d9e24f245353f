// The kernels of "helper_across_address_spaces.cu" in OpenCL C 1.2, translated by cu2port.
#define CU_CONTRACT 2 // the version of their contract with the runtime
#include "helper_across_address_spaces.cl.h"

enum { N = 32 };

void store_local(__local int *p, int value) {
    *p = value;
}

static void store_private(int *p, int value) {
    *p = value;
}

static int digest_global(__global const int *p, int n) {
    int sum = 0;
    cu_pocl_uneven
    for (__global const int *end = p + n; p != end; ++p) {
        sum = 2 * sum + *p;
    }
    return sum;
}

int digest_local(__local const int *p, int n) {
    int sum = 0;
    cu_pocl_uneven
    for (__local const int *end = p + n; p != end; ++p) {
        sum = 2 * sum + *p;
    }
    return sum;
}

static int digest_private(const int *p, int n) {
    int sum = 0;
    cu_pocl_uneven
    for (const int *end = p + n; p != end; ++p) {
        sum = 2 * sum + *p;
    }
    return sum;
}

static void store_global(__global int *p, int value) {
    *p = value;
}

static int digest_generic(ulong p, int n) {
    int sum = 0;
    cu_pocl_uneven
    for (ulong end = p + (ulong)n * 4UL; p != end; p += 4UL) {
        sum = 2 * sum + cu_load_int(p);
    }
    return sum;
}

ulong choose(bool first, __local int *a, __global int *b) {
    return first ? cu_tag_local(a) : (ulong)b;
}

CU_MOST_THREADS(1024)
__kernel void gather(
    __global int *data CU_OFFSET(data),
    __global int *out CU_OFFSET(out),
    int parity,
    __global int *weights CU_OFFSET(weights)) {
    CU_REBASE(data); CU_REBASE(out); CU_REBASE(weights);
    cu_pocl_start();
    __local int tile[32];
    int i = (uint)get_local_id(0);
    int own[4];
    store_local(&tile[i], 1000 + i);
    for (int k = 0; k < 4; k++) {
        store_private(own + k, i * k);
    }
    cu_block_sync();
    store_global(&out[i], digest_global(data + i / 2, 4) + digest_local(tile + i / 4, 4) + digest_global(weights, 4) +
            digest_private(own, 4));
    ulong sources[4] = {(ulong)(__global const int *)data, cu_tag_local((__local const int *)tile),
            (ulong)(__global const int *)weights, cu_tag_private((const int *)own)};
    out[N + i] = digest_generic(sources[(i + parity) % 4], 3);
    cu_block_sync();
    ulong target = choose(i % 2 == parity, tile, data);
    cu_store_int(target + (ulong)i * 4UL, -1);
    cu_block_sync();
    out[2 * N + i] = tile[i];
}
