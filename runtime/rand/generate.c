// Draws values on the host, and for a device generator copies them over in the order of its stream.
#include "generator.h"

#include "cu2port/random/distributions.h"

#include <stdlib.h>

typedef enum { BITS, UNIFORM, POISSON, NORMAL, LOG_NORMAL } Distribution;

typedef struct {
    Distribution distribution;
    bool is_double;
    double mean, deviation;
} Request;

// The greatest mean that cuRAND takes.
#define POISSON_LIMIT 400000.0

static unsigned next_word(curandRngType_t type, Lane *lane) {
    if (type == CURAND_RNG_PSEUDO_XORWOW)
        return cu2port_xorwow_next(&lane->xorwow);
    return type == CURAND_RNG_PSEUDO_MRG32K3A ? cu2port_mrg_next(&lane->mrg)
                                              : cu2port_philox_next(&lane->philox);
}

static double next_uniform(curandRngType_t type, Lane *lane, bool is_double) {
    unsigned word = next_word(type, lane);
    if (type == CURAND_RNG_PSEUDO_MRG32K3A)
        return cu2port_mrg_uniform(word);
    return is_double ? cu2port_fine_uniform(word, next_word(type, lane)) : cu2port_uniform(word);
}

static double next_value(curandRngType_t type, Lane *lane, const Request *request) {
    if (request->distribution == UNIFORM)
        return next_uniform(type, lane, request->is_double);
    if (request->distribution == BITS)
        return type == CURAND_RNG_PSEUDO_MRG32K3A ? cu2port_mrg_bits(next_word(type, lane))
                                                  : next_word(type, lane);
    double count = -1;
    while (count < 0) {
        double first = next_uniform(type, lane, true);
        count = cu2port_try_poisson(request->mean, first, next_uniform(type, lane, true));
    }
    return count;
}

static void next_normals(curandRngType_t type, Lane *lane, const Request *request, double values[2]) {
    double u = next_uniform(type, lane, request->is_double);
    double v = next_uniform(type, lane, request->is_double);
    if (request->is_double) {
        double2 pair = cu2port_double_normals(u, v);
        values[0] = pair.x;
        values[1] = pair.y;
    } else {
        float2 pair = cu2port_normals((float)u, (float)v);
        values[0] = pair.x;
        values[1] = pair.y;
    }
    for (int i = 0; i < 2; i++) {
        values[i] = request->mean + request->deviation * values[i];
        if (request->distribution == LOG_NORMAL)
            values[i] = exp(values[i]);
    }
}

static void store(const Request *request, void *output, size_t index, double value) {
    if (request->distribution == BITS || request->distribution == POISSON)
        ((unsigned *)output)[index] = (unsigned)value;
    else if (request->is_double)
        ((double *)output)[index] = value;
    else
        ((float *)output)[index] = (float)value;
}

// A turn that is left unfinished is drawn again by the next call, which skips what was used.
static void fill(curandGenerator_t generator, const Request *request, void *output, size_t count) {
    unsigned step = request->distribution >= NORMAL ? 2 : 1;
    unsigned turn = generator->type == CURAND_RNG_PSEUDO_PHILOX4_32_10 ? PHILOX_TURN : step;
    for (size_t done = 0; done < count;) {
        Lane lane = generator->lanes[generator->next_lane];
        double values[PHILOX_TURN] = {0};
        for (unsigned i = 0; i < turn; i += step) {
            if (step == 2)
                next_normals(generator->type, &lane, request, values + i);
            else
                values[i] = next_value(generator->type, &lane, request);
        }
        while (generator->used < turn && done < count)
            store(request, output, done++, values[generator->used++]);
        if (generator->used < turn)
            return;
        generator->used = 0;
        generator->lanes[generator->next_lane++] = lane;
        if (generator->next_lane == generator->lane_count)
            generator->next_lane = 0;
    }
}

static curandStatus_t fill_device(curandGenerator_t generator, const Request *request, char *output,
                                  size_t count) {
    enum { BATCH = 1 << 18 };
    enum cudaStreamCaptureStatus capture = cudaStreamCaptureStatusNone;
    // A graph would replay the same values.
    if (cudaStreamIsCapturing(generator->stream, &capture) != cudaSuccess ||
        capture != cudaStreamCaptureStatusNone)
        return CURAND_STATUS_LAUNCH_FAILURE;
    size_t size = request->is_double ? sizeof(double) : sizeof(float);
    void *batch = malloc(BATCH * size);
    if (!batch)
        return CURAND_STATUS_ALLOCATION_FAILED;
    cudaError_t error = cudaSuccess;
    for (size_t done = 0; done < count && error == cudaSuccess; done += BATCH) {
        size_t length = count - done < BATCH ? count - done : BATCH;
        fill(generator, request, batch, length);
        error =
            cudaMemcpyAsync(output + done * size, batch, length * size, cudaMemcpyDefault, generator->stream);
        if (error == cudaSuccess)
            error = cudaStreamSynchronize(generator->stream);
    }
    free(batch);
    return error == cudaSuccess ? CURAND_STATUS_SUCCESS : CURAND_STATUS_LAUNCH_FAILURE;
}

static curandStatus_t generate(curandGenerator_t generator, Request request, void *output, size_t count) {
    curandStatus_t status = curandGenerateSeeds(generator);
    if (status != CURAND_STATUS_SUCCESS || count == 0)
        return status;
    if (request.distribution >= NORMAL && count % 2 && generator->type != CURAND_RNG_PSEUDO_PHILOX4_32_10)
        return CURAND_STATUS_LENGTH_NOT_MULTIPLE;
    if (!output)
        return CURAND_STATUS_LAUNCH_FAILURE;
    if (!generator->on_host)
        return fill_device(generator, &request, output, count);
    fill(generator, &request, output, count);
    return CURAND_STATUS_SUCCESS;
}

curandStatus_t curandGenerate(curandGenerator_t generator, unsigned *output, size_t count) {
    return generate(generator, (Request){.distribution = BITS}, output, count);
}

curandStatus_t curandGenerateUniform(curandGenerator_t generator, float *output, size_t count) {
    return generate(generator, (Request){.distribution = UNIFORM}, output, count);
}

curandStatus_t curandGenerateUniformDouble(curandGenerator_t generator, double *output, size_t count) {
    return generate(generator, (Request){.distribution = UNIFORM, .is_double = true}, output, count);
}

curandStatus_t curandGenerateNormal(curandGenerator_t generator, float *output, size_t count, float mean,
                                    float deviation) {
    return generate(generator, (Request){NORMAL, false, mean, deviation}, output, count);
}

curandStatus_t curandGenerateNormalDouble(curandGenerator_t generator, double *output, size_t count,
                                          double mean, double deviation) {
    return generate(generator, (Request){NORMAL, true, mean, deviation}, output, count);
}

curandStatus_t curandGenerateLogNormal(curandGenerator_t generator, float *output, size_t count, float mean,
                                       float deviation) {
    return generate(generator, (Request){LOG_NORMAL, false, mean, deviation}, output, count);
}

curandStatus_t curandGenerateLogNormalDouble(curandGenerator_t generator, double *output, size_t count,
                                             double mean, double deviation) {
    return generate(generator, (Request){LOG_NORMAL, true, mean, deviation}, output, count);
}

static bool is_poisson_mean(double mean) {
    return mean > 0 && mean <= POISSON_LIMIT;
}

curandStatus_t curandGeneratePoisson(curandGenerator_t generator, unsigned *output, size_t count,
                                     double mean) {
    if (!is_poisson_mean(mean))
        return CURAND_STATUS_OUT_OF_RANGE;
    return generate(generator, (Request){.distribution = POISSON, .mean = mean}, output, count);
}

curandStatus_t curandCreatePoissonDistribution(double mean, curandDiscreteDistribution_t *distribution) {
    if (!distribution)
        return CURAND_STATUS_NOT_INITIALIZED;
    if (!is_poisson_mean(mean))
        return CURAND_STATUS_OUT_OF_RANGE;
    struct curandDiscreteDistribution_st poisson = {mean};
    void *memory = NULL;
    if (cudaMalloc(&memory, sizeof poisson) != cudaSuccess)
        return CURAND_STATUS_ALLOCATION_FAILED;
    if (cudaMemcpy(memory, &poisson, sizeof poisson, cudaMemcpyHostToDevice) != cudaSuccess) {
        cudaFree(memory);
        return CURAND_STATUS_LAUNCH_FAILURE;
    }
    *distribution = memory;
    return CURAND_STATUS_SUCCESS;
}

curandStatus_t curandDestroyDistribution(curandDiscreteDistribution_t distribution) {
    return distribution && cudaFree(distribution) == cudaSuccess ? CURAND_STATUS_SUCCESS
                                                                 : CURAND_STATUS_NOT_INITIALIZED;
}
