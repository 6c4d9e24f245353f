// ROTG and ROTMG, which work on single numbers. The host computes them, by the rules of reference BLAS.
#include <math.h>
#include <string.h>

#include "call.h"

enum { MAX_NUMBERS = 9 };

typedef struct Numbers {
    void (*compute)(Scalar *values, bool is_complex);
    struct {
        void *address;
        cudaDataType type;
        bool is_read, is_written;
    } places[MAX_NUMBERS];
    bool is_on_device;
} Numbers;

static void run(Job *job, const void *data) {
    const Numbers *numbers = data;
    Scalar values[MAX_NUMBERS] = {{0, 0}};
    for (int i = 0; i < MAX_NUMBERS; i++)
        if (numbers->places[i].is_read)
            values[i] =
                cu2port_job_factor(job, cu2port_factor(numbers->places[i].address, numbers->places[i].type,
                                                       numbers->is_on_device));
    numbers->compute(values, cu2port_type_is_complex(job->type));
    for (int i = 0; i < MAX_NUMBERS; i++) {
        if (!numbers->places[i].is_written)
            continue;
        Scalar bytes = {0, 0};
        size_t size = cu2port_type_size(numbers->places[i].type);
        cu2port_scalar_write(&bytes, numbers->places[i].type, values[i]);
        if (numbers->is_on_device)
            cu2port_job_write(job, cu2port_job_view(job, numbers->places[i].address), &bytes, size);
        else
            memcpy(numbers->places[i].address, &bytes, size);
    }
}

static cublasStatus_t submit(cublasHandle_t handle, cudaDataType type, Numbers numbers) {
    for (int i = 0; i < MAX_NUMBERS; i++)
        if (!numbers.places[i].address && (numbers.places[i].is_read || numbers.places[i].is_written))
            return CUBLAS_STATUS_INVALID_VALUE;
    numbers.is_on_device = handle->pointer_mode == CUBLAS_POINTER_MODE_DEVICE;
    return cu2port_blas_status(cu2port_job_submit(handle->stream, type, run, &numbers, sizeof numbers));
}

enum { A, B, C, S };

static void complex_rotation(Scalar *v) {
    double size = hypot(v[A].real, v[A].imaginary);
    if (size == 0) {
        v[A] = v[B];
        v[C] = scalar_zero;
        v[S] = scalar_one;
        return;
    }
    double norm = hypot(size, hypot(v[B].real, v[B].imaginary));
    Scalar phase = {v[A].real / size, v[A].imaginary / size};
    v[A] = (Scalar){phase.real * norm, phase.imaginary * norm};
    v[C] = (Scalar){size / norm, 0};
    v[S] = (Scalar){(phase.real * v[B].real + phase.imaginary * v[B].imaginary) / norm,
                    (phase.imaginary * v[B].real - phase.real * v[B].imaginary) / norm};
}

// In the real case, b becomes a number from which c and s can be recovered.
static void rotation(Scalar *v, bool is_complex) {
    if (is_complex) {
        complex_rotation(v);
        return;
    }
    double a = v[A].real;
    double b = v[B].real;
    bool is_a_larger = fabs(a) > fabs(b);
    double r = copysign(hypot(a, b), is_a_larger ? a : b);
    double c = r == 0 ? 1 : a / r;
    double s = r == 0 ? 0 : b / r;
    v[A].real = r;
    v[B].real = is_a_larger || r == 0 ? s : c == 0 ? 1 : 1 / c;
    v[C].real = c;
    v[S].real = s;
}

cublasStatus_t cu2port_blas_make_rotation(cublasHandle_t handle, cudaDataType type, void *a, void *b, void *c,
                                          void *s) {
    return submit(handle, type,
                  (Numbers){rotation, .places = {{a, type, true, true},
                                                 {b, type, true, true},
                                                 {c, cu2port_type_of_part(type), false, true},
                                                 {s, type, false, true}}});
}

enum { D1, D2, X1, Y1, FLAG, H11, H21, H12, H22 };

// Keeps a weight between 2^-24 and 2^24, by scaling its row of the matrix, which then has no implied entry.
static void rescale(double *v, int weight, int left, int right) {
    const double step = 4096;
    while (v[weight] != 0 && isfinite(v[weight]) &&
           (fabs(v[weight]) <= 1 / (step * step) || fabs(v[weight]) >= step * step)) {
        double by = fabs(v[weight]) < 1 ? 1 / step : step;
        v[FLAG] = -1;
        v[weight] /= by * by;
        v[left] *= by;
        v[right] *= by;
        if (weight == D1)
            v[X1] *= by;
    }
}

static void choose_modified_rotation(double *v) {
    double p1 = v[D1] * v[X1];
    double p2 = v[D2] * v[Y1];
    if (v[D1] >= 0 && p2 == 0) {
        v[FLAG] = -2;
        return;
    }
    bool is_first_larger = fabs(p1 * v[X1]) > fabs(p2 * v[Y1]);
    v[FLAG] = is_first_larger ? 0 : 1;
    v[H11] = is_first_larger ? 1 : p1 / p2;
    v[H21] = is_first_larger ? -v[Y1] / v[X1] : -1;
    v[H12] = is_first_larger ? p2 / p1 : 1;
    v[H22] = is_first_larger ? 1 : v[X1] / v[Y1];
    double determinant = v[H11] * v[H22] - v[H12] * v[H21];
    if (v[D1] < 0 || (is_first_larger ? determinant <= 0 : p2 * v[Y1] < 0)) {
        memset(v, 0, MAX_NUMBERS * sizeof *v);
        v[FLAG] = -1;
        return;
    }
    double d1 = v[D1];
    v[D1] = (is_first_larger ? d1 : v[D2]) / determinant;
    v[D2] = (is_first_larger ? v[D2] : d1) / determinant;
    v[X1] = (is_first_larger ? v[X1] : v[Y1]) * determinant;
    rescale(v, D1, H11, H12);
    rescale(v, D2, H21, H22);
}

static void modified_rotation(Scalar *values, bool is_complex) {
    (void)is_complex;
    double v[MAX_NUMBERS];
    for (int i = 0; i < MAX_NUMBERS; i++)
        v[i] = values[i].real;
    choose_modified_rotation(v);
    for (int i = 0; i < MAX_NUMBERS; i++)
        values[i].real = v[i];
}

cublasStatus_t cu2port_blas_make_modified_rotation(cublasHandle_t handle, cudaDataType type, void *d1,
                                                   void *d2, void *x1, const void *y1, void *parameters) {
    if (!parameters)
        return CUBLAS_STATUS_INVALID_VALUE;
    Numbers numbers = {modified_rotation, .places = {{d1, type, true, true},
                                                     {d2, type, true, true},
                                                     {x1, type, true, true},
                                                     {(void *)y1, type, true, false}}};
    for (int i = FLAG; i < MAX_NUMBERS; i++) {
        numbers.places[i] = numbers.places[D1];
        numbers.places[i].address = (char *)parameters + (i - FLAG) * cu2port_type_size(type);
        numbers.places[i].is_read = false;
    }
    return submit(handle, type, numbers);
}
