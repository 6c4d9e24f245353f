// VkFFT, for dense transforms in place.
#ifndef CU2PORT_FFT_ENGINE_H
#define CU2PORT_FFT_ENGINE_H

#include "../core/job.h"

typedef struct Engine Engine;

typedef struct {
    int64_t sizes[3]; // the last varies fastest; a lower rank has ones in front
    int64_t batch;
    bool is_real; // then each row holds sizes[2] / 2 + 1 complex numbers, or the reals and padding
    bool is_inverse;
} Problem;

// In the job's precision, on its device. NULL if VkFFT has no way to do it.
Engine *cu2port_fft_engine_new(const Job *job, Problem problem);
void cu2port_fft_engine_run(Job *job, Engine *engine, View data);
void cu2port_fft_engine_free(Engine *engine);

#endif
