// The kernels of dropout.c. `state` holds a 64-bit key and `mask` a byte for each element, whatever their shapes say.
OPENCL_TEXT(
// The output function of SplitMix64.
ulong mixed(ulong bits) {
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
    return bits ^ bits >> 31;
}

// `number` is the rate. With no state it applies the mask that is there.
__kernel void drop(TENSOR(x), TENSOR(y), TENSOR(mask), TENSOR(state), OPTIONS) {
    LOCATE(at, y);
    size_t i = get_global_id(0);
    if (state_buffer)
        BYTES(mask)[i] = (mixed(mixed(*ARRAY(ulong, state)) + i * 0x9e3779b97f4a7c15) >> 40) * 0x1p-24f >= number;
    SET(y, at, BYTES(mask)[i] ? GET(x, at) / (1 - number) : 0);
}

__kernel void change_key(TENSOR(x), TENSOR(y), TENSOR(mask), TENSOR(state), OPTIONS) {
    if (get_global_id(0) == 0)
        *ARRAY(ulong, state) += 0x9e3779b97f4a7c15;
}
)
