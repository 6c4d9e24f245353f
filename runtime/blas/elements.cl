// Reads and writes the layouts of matrix.h. The third index of the range is the place in the batch.
"\n#define MATRIX(name) VIEW(name), Layout name\n"
"#define OPERAND(name) BYTES(name), &name\n"
OPENCL_TEXT(
typedef __global char *Bytes;

bool is_stored(const Layout *m, long i, long j) { return i - j <= m->below && j - i <= m->above; }

bool is_dense(const Layout *m) {
    return m->below == UNBOUNDED && m->above == UNBOUNDED && m->type == NATIVE && !m->is_conjugated;
}

long place(const Layout *m, long i, long j) {
    long low = min(i, j), high = max(i, j);
    if (m->packing == PACKED_UPPER)
        return low + high * (high + 1) / 2;
    if (m->packing == PACKED_LOWER)
        return high + low * (2 * m->rows - low - 1) / 2;
    return m->origin + get_global_id(2) * m->batch_step + i * m->row_step + j * m->column_step;
}

T element(Bytes p, const Layout *m, long i, long j) {
    bool is_mirrored = m->symmetry && !is_stored(m, i, j);
    long row = is_mirrored ? j : i, column = is_mirrored ? i : j;
    if (!is_stored(m, row, column))
        return 0;
    if (i == j && m->has_unit_diagonal)
        return from_parts(1, 0);
    T z = load(p, m->type, place(m, row, column));
    if (m->symmetry == HERMITIAN && i == j)
        return from_parts(real_part(z), 0);
    return m->is_conjugated != (is_mirrored && m->symmetry == HERMITIAN) ? conjugate(z) : z;
}

void set_element(Bytes p, const Layout *m, long i, long j, T z) {
    store(p, m->type, place(m, i, j), m->symmetry == HERMITIAN && i == j ? from_parts(real_part(z), 0) : z);
}

// The columns in which row i may have entries. Those outside are skipped, not multiplied by zero.
long row_start(const Layout *m, long i) { return max(0L, i - (m->symmetry ? max(m->below, m->above) : m->below)); }
long row_end(const Layout *m, long i) { return min(m->columns, i + 1 + (m->symmetry ? max(m->below, m->above) : m->above)); }
long column_start(const Layout *m, long j) { return max(0L, j - (m->symmetry ? max(m->below, m->above) : m->above)); }
long column_end(const Layout *m, long j) { return min(m->rows, j + 1 + (m->symmetry ? max(m->below, m->above) : m->below)); }
)
