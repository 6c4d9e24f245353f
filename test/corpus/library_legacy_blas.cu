// cuBLAS without handles: a triangle is squared and solved back, and a bad letter waits for cublasGetError.
// modes: opencl oclgrind
// on hip: refused
#include <cstdio>
#include <cublas.h>

int main() {
    const float lower[] = {2, 1, 0, 4};
    float *a, *b, result[4];
    cublasInit();
    cublasAlloc(4, sizeof(float), (void **)&a);
    cublasAlloc(4, sizeof(float), (void **)&b);
    cublasSetMatrix(2, 2, sizeof(float), lower, 2, a, 2);
    cublasSgemm('n', 'T', 2, 2, 2, 3, a, 2, a, 2, 0, b, 2);
    cublasStrsm('R', 'l', 't', 'N', 2, 2, 2, a, 2, b, 2);
    cublasGetVector(4, sizeof(float), b, 1, result, 1);
    int failures = cublasGetError() != CUBLAS_STATUS_SUCCESS;
    for (int i = 0; i < 4; i++)
        failures += result[i] != 6 * lower[i];
    failures += cublasSdot(4, a, 1, b, 1) != 6 * 21 || cublasIsamax(4, b, 1) != 4;
    cublasSgemv('x', 2, 2, 1, a, 2, a, 1, 0, b, 1);
    failures += cublasGetError() != CUBLAS_STATUS_INVALID_VALUE || cublasGetError() != CUBLAS_STATUS_SUCCESS;
    puts(failures ? "FAIL" : "PASS");
    return failures != 0;
}
