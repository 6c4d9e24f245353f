// Pointers whose address space is known only when the kernel runs, and recursion through them.
#include <cstdint>
#include <cstdio>
#include <cstring>

struct Pair {
    short tag;
    int values[2];
};

struct Cursor {
    int *at;
    __device__ int next() { return *at++; }
};

__device__ int table[4] = {1, 2, 3, 4};

__device__ void exchange(int *&a, int *&b) {
    int *kept = a;
    a = b;
    b = kept;
}

__device__ int sum_of(const int *values, int count) {
    return count ? values[0] + sum_of(values + 1, count - 1) : 0;
}

__global__ void roam(int *global, Pair *pairs, int *out) {
    __shared__ int shared[4];
    __shared__ Pair shared_pair;
    __shared__ char bytes[32];
    int own[4] = {100, 200, 300, 400};
    Pair own_pair = {};
    shared_pair = own_pair;
    for (int i = 0; i < 4; i++)
        shared[i] = 10 * (i + 1);

    int *places[] = {global, shared, own, table, nullptr};
    int count = 0;
    for (int **place = places; *place; place++) {
        int *p = *place;
        p[1] += 5;
        ++*p;
        atomicAdd(p + 2, p[3]--);
        Cursor cursor = {p};
        cursor.next();
        out[count++] = sum_of(p, 4) * 2 + int(cursor.at - p);
    }

    for (int i = 0; i < 3; i++) {
        Pair *pair = i == 0 ? pairs : i == 1 ? &shared_pair : &own_pair;
        pair->tag = short(i);
        pair->values[1] = 7 * i;
        Pair copy = *pair;
        out[count++] = copy.tag + copy.values[1];
    }

    int *a = shared, *b = global;
    exchange(a, b);
    out[count++] = a[0] * 100 + b[0] + (a == global) + (b == global);

    int *aligned = (int *)(((uintptr_t)bytes + 15) & ~(uintptr_t)15);
    uintptr_t remembered = (uintptr_t)aligned;
    memcpy(aligned, own, 8);
    out[count++] = ((int *)remembered)[1];

    global = shared;
    out[count++] = global[3];
}

int main() {
    const int start[4] = {1000, 2000, 3000, 4000};
    const int expected[] = {28011, 291, 2811, 39, 0, 8, 16, 100112, 205, 39};
    int *global, *out, got[10];
    Pair *pairs;
    cudaMalloc(&global, sizeof start);
    cudaMalloc(&pairs, sizeof *pairs);
    cudaMalloc(&out, sizeof got);
    cudaMemcpy(global, start, sizeof start, cudaMemcpyHostToDevice);
    roam<<<1, 1>>>(global, pairs, out);
    bool passed = cudaMemcpy(got, out, sizeof got, cudaMemcpyDeviceToHost) == cudaSuccess;
    for (int i = 0; i < 10; i++)
        if (got[i] != expected[i]) {
            printf("result %d is %d, not %d\n", i, got[i], expected[i]);
            passed = false;
        }
    puts(passed ? "PASS" : "FAIL");
    return !passed;
}
