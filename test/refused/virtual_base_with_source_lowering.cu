// args: translate --to opencl --lowering source
struct Root {
    int value;
};
struct Leaf : virtual Root {};
__global__ void read(Leaf *leaf, int *out) { *out = leaf->value; }
