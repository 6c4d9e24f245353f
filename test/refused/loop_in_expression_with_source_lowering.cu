// args: translate --to opencl --lowering source
__global__ void first(int *x) { *x = ({ int i = 0; while (!x[i]) i++; i; }); }
