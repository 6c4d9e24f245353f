// What the libraries' tests share. They run on the device that CU2PORT_DEVICE or OCL_ICD_VENDORS selects.
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <math.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#include "cuda_runtime_api.h"

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))
// Zero is success in every library.
#define OK(call) assert_int_equal(call, 0)

// Between -1 and 1.
static inline double next_random(void) {
    static uint64_t state = 1;
    state = state * 6364136223846793005U + 1442695040888963407U;
    return (double)(state >> 40) / (1 << 23) - 1;
}

static inline void *upload(const void *host, size_t size) {
    void *device = NULL;
    OK(cudaMalloc(&device, size));
    OK(cudaMemcpy(device, host, size, cudaMemcpyHostToDevice));
    return device;
}

static inline void download(void *host, const void *device, size_t size) {
    OK(cudaMemcpy(host, device, size, cudaMemcpyDeviceToHost));
}

#define UPLOAD(array) upload(array, sizeof(array))

static inline bool is_near(double actual, double expected, double tolerance) {
    return fabs(actual - expected) <= tolerance * (1 + fabs(expected)) || (isnan(actual) && isnan(expected));
}

#define EXPECT_NEAR(actual, expected, tolerance)                                                             \
    do {                                                                                                     \
        if (!is_near(actual, expected, tolerance))                                                           \
            fail_msg("%s is %g, not %g", #actual, (double)(actual), (double)(expected));                     \
    } while (0)

// An argument is a pattern of the tests to run.
#define RUN_TESTS(tests, setup)                                                                              \
    (argc > 1 ? cmocka_set_test_filter(argv[1]) : (void)0, cmocka_run_group_tests(tests, setup, NULL))
