// Takes a call to its stream. There it reads the factors, opens the matrices, and cuts a batch that is given
// as lists of pointers into runs that are evenly spaced.
#include "call.h"

#include <stdlib.h>

#include "../core/memory.h"

enum { OPERAND_COUNT = 3 };

cublasStatus_t cu2port_blas_status(cudaError_t error) {
    switch (error) {
    case cudaSuccess:
        return CUBLAS_STATUS_SUCCESS;
    case cudaErrorInvalidValue:
        return CUBLAS_STATUS_INVALID_VALUE;
    case cudaErrorMemoryAllocation:
        return CUBLAS_STATUS_ALLOC_FAILED;
    case cudaErrorNotSupported:
        return CUBLAS_STATUS_NOT_SUPPORTED;
    case cudaErrorNoDevice:
        return CUBLAS_STATUS_NOT_INITIALIZED;
    default:
        return CUBLAS_STATUS_EXECUTION_FAILED;
    }
}

static Matrix *operand_at(Call *call, int index) {
    return index == 0 ? &call->a : index == 1 ? &call->b : &call->c;
}

// An operand that a factor of zero hides may be null; one that is read then fails the job.
static void open_and_work(Job *job, Call call) {
    for (int i = 0; i < OPERAND_COUNT; i++) {
        Matrix *matrix = operand_at(&call, i);
        if (!is_empty(matrix))
            matrix->view = cu2port_job_view_or_null(job, matrix->address);
    }
    if (!job->error)
        call.work(job, &call);
}

static int64_t even_run(char *const *list, int64_t count, size_t element_size) {
    const Allocation *home = cu2port_allocation_containing(list[0]);
    ptrdiff_t step = count > 1 ? list[1] - list[0] : 0;
    if (step < 0 || (size_t)step % element_size != 0)
        return 1;
    int64_t length = 1;
    while (length < count && list[length] - list[length - 1] == step &&
           cu2port_allocation_containing(list[length]) == home)
        length++;
    return length;
}

static Call cut_run(Call call, char **const lists[OPERAND_COUNT], int64_t first) {
    int64_t length = call.c.count - first;
    for (int i = 0; i < OPERAND_COUNT; i++)
        if (lists[i])
            length = even_run(lists[i] + first, length, cu2port_type_size(operand_at(&call, i)->layout.type));
    for (int i = 0; i < OPERAND_COUNT; i++) {
        if (!lists[i])
            continue;
        Matrix *matrix = operand_at(&call, i);
        ptrdiff_t step = length > 1 ? lists[i][first + 1] - lists[i][first] : 0;
        matrix->address = lists[i][first];
        *matrix = strided(*matrix, step / (ptrdiff_t)cu2port_type_size(matrix->layout.type), length);
    }
    call.first = first;
    return call;
}

static void work_on_lists(Job *job, Call call) {
    char **lists[OPERAND_COUNT] = {0};
    size_t size = (size_t)call.c.count * sizeof(char *);
    for (int i = 0; i < OPERAND_COUNT; i++) {
        const Matrix *matrix = operand_at(&call, i);
        if (!matrix->is_listed)
            continue;
        lists[i] = (char **)cu2port_new(size);
        if (matrix->address)
            cu2port_job_read(job, (void *)lists[i], cu2port_job_view(job, matrix->address), size);
    }
    for (int64_t first = 0; first < call.c.count && !job->error;) {
        Call run = cut_run(call, lists, first);
        open_and_work(job, run);
        first += run.c.count;
    }
    for (int i = 0; i < OPERAND_COUNT; i++)
        free((void *)lists[i]);
}

static void run_call(Job *job, const void *data) {
    Call call = *(const Call *)data;
    call.alpha.value = cu2port_job_factor(job, call.alpha);
    call.beta.value = cu2port_job_factor(job, call.beta);
    if (call.c.is_listed)
        work_on_lists(job, call);
    else
        open_and_work(job, call);
}

cublasStatus_t cu2port_blas_submit(cublasHandle_t handle, cudaDataType type, Call call) {
    if (!handle)
        return CUBLAS_STATUS_NOT_INITIALIZED;
    if (call.a.is_invalid || call.b.is_invalid || call.c.is_invalid)
        return CUBLAS_STATUS_INVALID_VALUE;
    if (is_empty(&call.c))
        return CUBLAS_STATUS_SUCCESS;
    if (call.alpha.is_missing || call.beta.is_missing || !call.c.address)
        return CUBLAS_STATUS_INVALID_VALUE;
    return cu2port_blas_status(cu2port_job_submit(handle->stream, type, run_call, &call, sizeof call));
}
