__global__ void child(float *, unsigned) {}
__global__ void child(int *, unsigned) {}
__global__ void parent(float *x) { child<<<1, 1>>>(x, 1); }
