// always: ir
// modes: opencl ir wave64 wave32
// Arguments that LLVM lays out or passes in an unusual way, and objects that a kernel builds on the heap.
#include <cstdio>
#include <cstring>

struct Empty {};
struct __attribute__((packed)) Packed {
    char tag;
    double value;
    short last;
};
struct alignas(16) Aligned {
    char tag;
    int values[3];
};
union Handle {
    double real;
    const int *pointer;
};
struct Base {
    int kept;
    char small;
    __host__ __device__ Base() : kept(1), small(2) {}
};
struct Derived : Base, Empty {
    char in_padding = 3;
    unsigned flag : 1;
};
enum class Mode : short { low = -4, high };

struct Node {
    __device__ virtual int value() const = 0;
    __device__ virtual ~Node() {}
};
struct Leaf : Node {
    int number;
    __device__ explicit Leaf(int number) : number(number) {}
    __device__ int value() const override { return number; }
};
struct Sum : Node {
    Node *left, *right;
    __device__ Sum(Node *left, Node *right) : left(left), right(right) {}
    __device__ int value() const override { return left->value() + right->value(); }
    __device__ ~Sum() override { delete left, delete right; }
};

__device__ int next_ticket() {
    static int ticket = 40;
    static int *where = &ticket;
    return ++*where;
}

const int RESULTS = 10;

__global__ void shapes(Empty, Packed packed, Aligned aligned, Handle handle, Derived derived, Mode mode, bool truth,
                       __int128 wide, int Base::*member, long long *out) {
    int one = threadIdx.x + 1;
    out[0] = packed.tag + (long long)packed.value + packed.last;
    out[1] = aligned.values[one] + (size_t)&aligned % 16;
    out[2] = handle.pointer[one];
    out[3] = derived.small * 100 + derived.in_padding * 10 + derived.flag;
    out[4] = (int)mode + truth;
    out[5] = (long long)(wide >> 70);
    out[6] = derived.*member;
    Node *tree = new Leaf(one);
    for (int i = 2; i <= 4; i++)
        tree = new Sum(tree, new Leaf(i));
    out[7] = tree->value();
    delete tree;
    int *many = new int[one + 2]();
    many[one] = 6;
    out[8] = many[0] + many[1];
    delete[] many;
    next_ticket();
    out[9] = next_ticket();
}

int main() {
    long long *out, got[RESULTS], want[RESULTS] = {1 + 20 + 300, 8, 12, 231, -3, -5, 1, 10, 6, 42};
    int *numbers, values[] = {11, 12};
    cudaMalloc(&out, sizeof got);
    cudaMalloc(&numbers, sizeof values);
    cudaMemcpy(numbers, values, sizeof values, cudaMemcpyHostToDevice);
    Handle handle;
    handle.pointer = numbers;
    Derived derived;
    derived.flag = 1;
    shapes<<<1, 1>>>({}, {1, 20, 300}, {0, {7, 8, 9}}, handle, derived, Mode::low, true, -((__int128)5 << 70), &Base::kept, out);
    cudaError_t error = cudaMemcpy(got, out, sizeof got, cudaMemcpyDeviceToHost);
    for (int k = 0; k < RESULTS; k++)
        if (error || got[k] != want[k])
            return printf("FAIL: result %d is %lld, not %lld (%d)\n", k, got[k], want[k], error), 1;
    puts("PASS");
}
