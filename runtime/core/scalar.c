// Converts single values between the libraries' data types and doubles.
#include "scalar.h"

#include <stdint.h>
#include <string.h>

#include "support.h"

typedef struct {
    size_t size;
    cudaDataType part, widened;
} TypeFacts;

static TypeFacts facts_of(cudaDataType type) {
    static const TypeFacts facts[] = {
        [CUDA_R_32F] = {4, CUDA_R_32F, CUDA_R_32F},
        [CUDA_R_64F] = {8, CUDA_R_64F, CUDA_R_64F},
        [CUDA_R_16F] = {2, CUDA_R_16F, CUDA_R_32F},
        [CUDA_R_16BF] = {2, CUDA_R_16BF, CUDA_R_32F},
        [CUDA_R_8F_E4M3] = {1, CUDA_R_8F_E4M3, CUDA_R_32F},
        [CUDA_R_8F_E5M2] = {1, CUDA_R_8F_E5M2, CUDA_R_32F},
        [CUDA_R_8I] = {1, CUDA_R_8I, CUDA_R_32F},
        [CUDA_R_32I] = {4, CUDA_R_32I, CUDA_R_32I},
        [CUDA_C_32F] = {8, CUDA_R_32F, CUDA_C_32F},
        [CUDA_C_64F] = {16, CUDA_R_64F, CUDA_C_64F},
        [CUDA_C_16F] = {4, CUDA_R_16F, CUDA_C_32F},
        [CUDA_C_8I] = {2, CUDA_R_8I, CUDA_C_32F},
    };
    bool is_known = (size_t)type < COUNT_OF(facts) && facts[type].size > 0;
    return is_known ? facts[type] : (TypeFacts){0, type, type};
}

size_t cu2port_type_size(cudaDataType type) {
    return facts_of(type).size;
}

bool cu2port_type_is_complex(cudaDataType type) {
    return facts_of(type).part != type;
}

cudaDataType cu2port_type_of_part(cudaDataType type) {
    return facts_of(type).part;
}

cudaDataType cu2port_type_widened(cudaDataType type) {
    return facts_of(type).widened;
}

typedef union {
    uint16_t half;
    int32_t integer;
    uint32_t bits;
    float single;
    double wide;
} Part;

// With its fields moved to a float's places, a finite half is off by the difference of the two biases.
static float widen_half(uint32_t half) {
    Part part = {.bits = (half & 0x8000) << 16 | (half & 0x7fff) << 13};
    if ((half & 0x7c00) != 0x7c00)
        return part.single * 0x1p112F;
    part.bits |= 0x7f800000;
    return part.single;
}

static double read_part(const char *pointer, cudaDataType type) {
    Part part = {0};
    memcpy(&part, pointer, cu2port_type_size(type));
    if (type == CUDA_R_16F)
        return widen_half(part.half);
    if (type == CUDA_R_32I)
        return part.integer;
    return type == CUDA_R_32F ? part.single : part.wide;
}

static void write_part(char *pointer, cudaDataType type, double value) {
    Part part = {.wide = value};
    if (type == CUDA_R_32I)
        part.integer = (int32_t)value;
    else if (type == CUDA_R_32F)
        part.single = (float)value;
    memcpy(pointer, &part, cu2port_type_size(type));
}

Scalar cu2port_scalar_read(const void *pointer, cudaDataType type) {
    cudaDataType part = cu2port_type_of_part(type);
    const char *second = (const char *)pointer + cu2port_type_size(part);
    return (Scalar){read_part(pointer, part), part == type ? 0 : read_part(second, part)};
}

void cu2port_scalar_write(void *pointer, cudaDataType type, Scalar value) {
    cudaDataType part = cu2port_type_of_part(type);
    write_part(pointer, part, value.real);
    if (part != type)
        write_part((char *)pointer + cu2port_type_size(part), part, value.imaginary);
}
