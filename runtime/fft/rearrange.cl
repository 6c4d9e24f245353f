// Copies rows of `width` elements between two layouts. Elements from `stored` on are those that a real
// transform leaves out of its spectrum: each is the conjugate of its mirror image.
OPENCL_TEXT(
__kernel void rearrange(VIEW(from), Side source, VIEW(to), Side target, long width, long stored, long depth) {
    long x = get_global_id(0), y = get_global_id(1), height = get_global_size(1);
    long z = get_global_id(2) % depth, item = get_global_id(2) / depth;
    if (x >= width)
        return;
    long place = item * target.batch_step + z * target.steps[0] + y * target.steps[1] + x * target.steps[2];
    bool is_mirrored = x >= stored;
    if (is_mirrored) {
        x = width - x;
        y = y ? height - y : 0;
        z = z ? depth - z : 0;
    }
    T value = load(BYTES(from), source.type,
                   item * source.batch_step + z * source.steps[0] + y * source.steps[1] + x * source.steps[2]);
    store(BYTES(to), target.type, place, is_mirrored ? conjugate(value) : value);
}
)
