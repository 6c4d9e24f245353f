// always: ir
// Calls whose target is known only at run time: virtual methods of objects that another kernel made, with
// two bases; tables of functions; a function's address that passes through the host; pointers to members.
#include <cstdio>
#include <new>

struct Shape {
    int scale;
    __device__ explicit Shape(int scale) : scale(scale) {}
    __device__ virtual int area() const = 0;
    __device__ virtual int twice() const { return 2 * area(); }
    __device__ virtual ~Shape() {}
};
struct Tagged {
    int tag = 7;
    __device__ virtual int label(int add) const { return tag + add; }
};
struct Square : Shape {
    using Shape::Shape;
    __device__ int area() const override { return scale * scale; }
};
struct Strip : Tagged, Shape {
    __device__ explicit Strip(int scale) : Shape(scale) {}
    __device__ int area() const override { return scale + label(1); }
};

typedef int (*Operation)(int, int);
__device__ int add(int a, int b) { return a + b; }
__device__ int multiply(int a, int b) { return a * b; }
__device__ Operation table[2] = {add, multiply};
__device__ int base = 40;
__device__ int *base_address = &base;

struct Pair {
    int x, y;
    __device__ int sum() const { return x + y; }
    __device__ int difference() const { return x - y; }
};

const int N = 8, RESULTS = 5;

__global__ void make(Shape **shapes, long long (*room)[8]) {
    int t = threadIdx.x;
    shapes[t] = t % 2 ? (Shape *)new (room[t]) Strip(t) : new (room[t]) Square(t);
}

__global__ void use(Shape **shapes, Operation passed, int *out) {
    int t = threadIdx.x;
    int (Pair::*method)() const = t % 2 ? &Pair::sum : &Pair::difference;
    int Pair::*member = t < 4 ? &Pair::x : &Pair::y;
    Pair pair = {t, 100};
    out += t * RESULTS;
    out[0] = shapes[t]->twice();
    out[1] = table[t % 2](t, 5);
    out[2] = passed(t, 3);
    out[3] = (pair.*method)() + pair.*member;
    out[4] = *base_address + t;
    shapes[t]->~Shape();
}

int main() {
    Shape **shapes;
    long long(*room)[8];
    int *out, got[N][RESULTS];
    Operation passed;
    cudaMalloc(&shapes, N * sizeof *shapes);
    cudaMalloc(&room, N * sizeof *room);
    cudaMalloc(&out, sizeof got);
    cudaMemcpyFromSymbol(&passed, table, sizeof passed, sizeof passed);
    make<<<1, N>>>(shapes, room);
    use<<<1, N>>>(shapes, passed, out);
    cudaMemcpy(got, out, sizeof got, cudaMemcpyDeviceToHost);
    for (int t = 0; t < N; t++) {
        int want[RESULTS] = {2 * (t % 2 ? t + 8 : t * t), t % 2 ? t * 5 : t + 5, t * 3,
                             (t % 2 ? t + 100 : t - 100) + (t < 4 ? t : 100), 40 + t};
        for (int k = 0; k < RESULTS; k++)
            if (got[t][k] != want[k])
                return printf("FAIL: result %d of thread %d is %d, not %d\n", k, t, got[t][k], want[k]), 1;
    }
    puts("PASS");
}
