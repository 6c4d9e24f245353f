// A cuFFT plan: what to transform, how it lies in memory, and the engines that have been built for it.
#ifndef CU2PORT_FFT_PLAN_H
#define CU2PORT_FFT_PLAN_H

#include "cufftXt.h"
#include "engine.h"

// clang-format off
SHARED_WITH_KERNELS(side_declarations,
// The input or the output. Steps count elements of its type.
typedef struct {
    int64_t batch_step, steps[3];
    int64_t type;
} Side;
);
// clang-format on

typedef struct {
    bool is_made;
    int64_t sizes[3], batch;
    Side input, output;
    bool has_basic_layout; // whose real side is padded when the transform is in place
    cudaDataType type;     // complex, of the precision that it computes in
    cudaStream_t stream;
    const Device *device;
    Engine *engines[2];    // forward and inverse, built on first use
    bool is_by_complex[2]; // a real transform for which the engine is a complex one
} Plan;

// Under the lock. NULL if the handle is not a live plan's.
Plan *cu2port_fft_plan_find(cufftHandle handle);

static inline bool is_real_side(Side side) {
    return !cu2port_type_is_complex(side.type);
}

static inline Side dense_side(const Plan *plan, cudaDataType type, int64_t row_length) {
    int64_t plane = plan->sizes[1] * row_length;
    return (Side){plan->sizes[0] * plane, {plane, row_length, 1}, type};
}

// How many complex numbers of each row of the spectrum are stored.
static inline int64_t spectrum_width(const Plan *plan) {
    return is_real_side(plan->input) || is_real_side(plan->output) ? plan->sizes[2] / 2 + 1 : plan->sizes[2];
}

#endif
