// The algorithms of kernels.cu, written directly in OpenCL C.
#define KERNEL(name) kernel void name(global const float *in, global const uint *keys, global float *out, int n)
#define SYNC barrier(CLK_LOCAL_MEM_FENCE)

KERNEL(stream) {
    int i = get_global_id(0);
    if (i < n)
        out[i] = in[i] + 3.0f * in[n + i];
}

KERNEL(stencil) {
    int x = get_global_id(0), y = get_global_id(1);
    if (x > 0 && y > 0 && x < n - 1 && y < n - 1) {
        int at = y * n + x;
        out[at] = 0.2f * (in[at] + in[at - 1] + in[at + 1] + in[at - n] + in[at + n]);
    }
}

KERNEL(transpose) {
    local float tile[16][17];
    int x = get_local_id(0), y = get_local_id(1), left = get_group_id(0) * 16, top = get_group_id(1) * 16;
    tile[y][x] = in[(top + y) * n + left + x];
    SYNC;
    out[(left + y) * n + top + x] = tile[x][y];
}

KERNEL(gemm) {
    local float a[16][16], b[16][16];
    int x = get_local_id(0), y = get_local_id(1), column = get_global_id(0), row = get_global_id(1);
    float sum = 0;
    for (int start = 0; start < n; start += 16) {
        a[y][x] = in[row * n + start + x];
        b[y][x] = in[(n + start + y) * n + column];
        SYNC;
        for (int k = 0; k < 16; k++)
            sum += a[y][k] * b[k][x];
        SYNC;
    }
    out[row * n + column] = sum;
}

KERNEL(reduce) {
    local float sums[256];
    int t = get_local_id(0);
    sums[t] = in[get_global_id(0)];
    SYNC;
    for (int step = 128; step > 0; step /= 2) {
        if (t < step)
            sums[t] += sums[t + step];
        SYNC;
    }
    if (t == 0)
        out[get_group_id(0)] = sums[0];
}

KERNEL(scan) {
    local float sums[256];
    int t = get_local_id(0), i = get_global_id(0);
    sums[t] = in[i];
    SYNC;
    for (int step = 1; step < 256; step *= 2) {
        float earlier = t >= step ? sums[t - step] : 0;
        SYNC;
        sums[t] += earlier;
        SYNC;
    }
    out[i] = sums[t];
}

KERNEL(histogram) {
    local uint bins[256];
    bins[get_local_id(0)] = 0;
    SYNC;
    for (int i = get_global_id(0); i < n; i += get_global_size(0))
        atomic_inc(&bins[keys[i] % 256]);
    SYNC;
    out[get_global_id(0)] = bins[get_local_id(0)];
}

KERNEL(nbody) {
    global const float4 *bodies = (global const float4 *)in;
    int i = get_global_id(0);
    float4 self = bodies[i], pull = 0;
    for (int j = 0; j < n; j++) {
        float4 other = bodies[j];
        float3 d = other.xyz - self.xyz;
        float inverse = rsqrt(d.x * d.x + d.y * d.y + d.z * d.z + 0.01f);
        pull.xyz += d * (other.w * inverse * inverse * inverse);
    }
    ((global float4 *)out)[i] = pull;
}

KERNEL(spmv) {
    int row = get_global_id(0);
    int start = row * 16, end = start + 4 + keys[row] % 12;
    float sum = 0;
    for (int at = start; at < end; at++)
        sum += in[at] * in[keys[at] & (n - 1)];
    out[row] = sum;
}

KERNEL(sort) {
    local float items[256];
    int t = get_local_id(0), i = get_global_id(0);
    items[t] = in[i];
    SYNC;
    for (int size = 2; size <= 256; size *= 2)
        for (int step = size / 2; step > 0; step /= 2) {
            int partner = t ^ step;
            if (partner > t && (items[t] > items[partner]) == !(t & size)) {
                float held = items[t];
                items[t] = items[partner];
                items[partner] = held;
            }
            SYNC;
        }
    out[i] = items[t];
}

KERNEL(functor) {
    int i = get_global_id(0);
    if (i < n) {
        float x = (0.5f * in[i] + 2) * in[i] + 1;
        out[i] = (0.5f * x + 2) * x + 1;
    }
}

KERNEL(hash) {
    int i = get_global_id(0);
    uint state = keys[i];
    for (int round = 0; round < 16; round++)
        state = rotate(state, 13u) * 0x9e3779b1u ^ state >> 7;
    out[i] = popcount(state);
}

KERNEL(nothing) {}
