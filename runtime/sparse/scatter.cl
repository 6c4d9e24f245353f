// Products whose terms come in no useful order: by a transpose, or by COO entries that may be unsorted.
// The first index of the range is a stored row, or for COO an entry.
"\n#ifdef cl_khr_int64_base_atomics\n#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable\n#endif\n"
"#if IS_DOUBLE\ntypedef long Bits;\n#define EXCHANGE atom_cmpxchg\n"
"#else\ntypedef int Bits;\n#define EXCHANGE atomic_cmpxchg\n#endif\n"
OPENCL_TEXT(
void add_atomically(__global R *target, R term) {
    union { R value; Bits bits; } old, sum;
    Bits seen = 0;
    do {
        old.bits = seen;
        sum.value = old.value + term;
        seen = EXCHANGE((volatile __global Bits *)target, old.bits, sum.bits);
    } while (seen != old.bits);
}

__kernel void scatter(SPARSE(a), DENSE(b), DENSE(sums)) {
    long id = get_global_id(0), j = get_global_id(1);
    if (id >= (a.has_row_indices ? a.count : a.rows))
        return;
    long row = a.has_row_indices ? index_at(BYTES(a_outer), a.is_outer_wide, id) - a.base : id;
    long end = a.has_row_indices ? id + 1 : ROW_START(a, id + 1);
    for (long e = a.has_row_indices ? id : ROW_START(a, id); e < end; e++) {
        long column = COLUMN(a, e);
        T term = times(VALUE(a, e), ELEMENT(b, a.is_transposed ? row : column, j));
        __global R *target = (__global R *)(ARRAY(T, sums) + PLACE(sums, a.is_transposed ? column : row, j));
        add_atomically(target, real_part(term));
        if (IS_COMPLEX)
            add_atomically(target + 1, imaginary_part(term));
    }
}
)
