// Gaussian elimination with partial pivoting, a work-item for each system. `factors` keeps the two entries that
// stand right of the diagonal in each finished row.
"\n#define BAND(name, i) ARRAY(T, name)[system * band_stride + (i) * step]\n"
"#define X(i) ARRAY(T, x)[system * x_stride + (i) * step]\n"
OPENCL_TEXT(
__kernel void solve(long count, long m, long step, long band_stride, long x_stride, VIEW(lower), VIEW(middle),
                    VIEW(upper), VIEW(x), VIEW(factors)) {
    long system = get_global_id(0);
    if (system >= count)
        return;
    __global T *kept = ARRAY(T, factors) + 2 * m * system;
    T row[4] = {BAND(middle, 0), m > 1 ? BAND(upper, 0) : 0, 0, X(0)};
    for (long i = 0; i + 1 < m; i++) {
        T next[4] = {BAND(lower, i + 1), BAND(middle, i + 1), i + 2 < m ? BAND(upper, i + 1) : 0, X(i + 1)};
        bool exchanges = magnitude(next[0]) > magnitude(row[0]);
        T pivot = exchanges ? next[0] : row[0], below = exchanges ? row[0] : next[0], done[4], rest[4];
        for (int j = 1; j < 4; j++) {
            done[j] = over(exchanges ? next[j] : row[j], pivot);
            rest[j] = (exchanges ? row[j] : next[j]) - times(below, done[j]);
        }
        kept[2 * i] = done[1], kept[2 * i + 1] = done[2], X(i) = done[3];
        row[0] = rest[1], row[1] = rest[2], row[3] = rest[3];
    }
    X(m - 1) = over(row[3], row[0]);
    for (long i = m - 2; i >= 0; i--)
        X(i) -= times(kept[2 * i], X(i + 1)) + (i + 2 < m ? times(kept[2 * i + 1], X(i + 2)) : 0);
}
)
