#!/bin/bash
# The tuning calls of cuBLASLt and cuBLAS are ported, and succeed. Debian has no hipBLASLt, so this runs on OpenCL.
# shellcheck source=test/harness/story.sh
. "$SOURCE/test/harness/story.sh"

cat >main.cu <<'END'
#include <cublasLt.h>
#include <cublas_v2.h>

#include <cstdio>
#include <initializer_list>
#define EXPECT(condition) if (!(condition)) return printf("FAIL at line %d\n", __LINE__), 1
int main() {
  cublasLtMatmulDesc_t product;
  cublasLtMatmulPreference_t preference;
  const int8_t fast = 1;
  const int32_t number = 16;
  EXPECT(!cublasLtMatmulDescCreate(&product, CUBLAS_COMPUTE_32F, CUDA_R_32F));
  EXPECT(!cublasLtMatmulDescSetAttribute(product, CUBLASLT_MATMUL_DESC_FAST_ACCUM, &fast, sizeof fast));
  EXPECT(!cublasLtMatmulDescSetAttribute(product, CUBLASLT_MATMUL_DESC_SM_COUNT_TARGET, &number, sizeof number));
  EXPECT(!cublasLtMatmulPreferenceCreate(&preference));
  for (auto which : {CUBLASLT_MATMUL_PREF_MIN_ALIGNMENT_A_BYTES, CUBLASLT_MATMUL_PREF_MIN_ALIGNMENT_B_BYTES,
                     CUBLASLT_MATMUL_PREF_MIN_ALIGNMENT_C_BYTES, CUBLASLT_MATMUL_PREF_MIN_ALIGNMENT_D_BYTES})
    EXPECT(!cublasLtMatmulPreferenceSetAttribute(preference, which, &number, sizeof number));
  EXPECT(*cublasLtGetStatusString(CUBLAS_STATUS_SUCCESS) && *cublasLtGetStatusName(CUBLAS_STATUS_SUCCESS));
  cublasHandle_t handle;
  void *room;
  cudaMalloc(&room, 1024);
  EXPECT(!cublasCreate(&handle) && !cublasSetWorkspace(handle, room, 1024));
  puts("PASS");
}
END
cu2port translate --quiet --to hip main.cu -o out
expect_no_text cublas out/main.cu
expect_pass cu2port run -O0 out -lcublasLt -lcublas
