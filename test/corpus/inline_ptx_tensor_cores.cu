// mma and ldmatrix. The host packs each lane's registers by the formulas of the PTX ISA. Elements are small integers,
// so the results are exact.
// modes: opencl wave64 wave32
#include "checks.h"
#include <cstring>
#include <cuda_bf16.h>

struct Registers {
  unsigned a[4], b[2], d[4];
};

#define OUT4(r) "+r"(r.d[0]), "+r"(r.d[1]), "+r"(r.d[2]), "+r"(r.d[3])
#define FACTORS(r) "r"(r.a[0]), "r"(r.a[1]), "r"(r.a[2]), "r"(r.a[3]), "r"(r.b[0]), "r"(r.b[1])
#define WHOLE(name, form)                                                                                          \
  __global__ void name(Registers *all) {                                                                           \
    Registers &r = all[threadIdx.x];                                                                               \
    asm("mma.sync.aligned." form " {%0,%1,%2,%3}, {%4,%5,%6,%7}, {%8,%9}, {%0,%1,%2,%3};" : OUT4(r) : FACTORS(r)); \
  }
#define SHORT(name, form)                                                                                 \
  __global__ void name(Registers *all) {                                                                  \
    Registers &r = all[threadIdx.x];                                                                      \
    asm("mma.sync.aligned." form " {%0,%1,%2,%3}, {%4,%5}, {%8}, {%0,%1,%2,%3};" : OUT4(r) : FACTORS(r)); \
  }
#define NARROW(name, form, a, b)                                                                \
  __global__ void name(Registers *all) {                                                        \
    Registers &r = all[threadIdx.x];                                                            \
    asm("mma.sync.aligned." form " {%0,%1}, {" a "}, {" b "}, {%0,%1};" : OUT4(r) : FACTORS(r)); \
  }

WHOLE(halves_16, "m16n8k16.row.col.f32.f16.f16.f32")
SHORT(halves_8, "m16n8k8.row.col.f32.f16.f16.f32")
NARROW(into_halves_16, "m16n8k16.row.col.f16.f16.f16.f16", "%4,%5,%6,%7", "%8,%9")
NARROW(into_halves_8, "m16n8k8.row.col.f16.f16.f16.f16", "%4,%5", "%8")
WHOLE(bfloats_16, "m16n8k16.row.col.f32.bf16.bf16.f32")
SHORT(bfloats_8, "m16n8k8.row.col.f32.bf16.bf16.f32")
WHOLE(floats_8, "m16n8k8.row.col.f32.tf32.tf32.f32")
SHORT(floats_4, "m16n8k4.row.col.f32.tf32.tf32.f32")
WHOLE(signed_32, "m16n8k32.row.col.s32.s8.s8.s32")
SHORT(signed_16, "m16n8k16.row.col.s32.s8.s8.s32")
NARROW(signed_8_rows, "m8n8k16.row.col.s32.s8.s8.s32", "%4", "%8")
WHOLE(unsigned_32, "m16n8k32.row.col.s32.u8.u8.s32")
SHORT(unsigned_16, "m16n8k16.row.col.s32.u8.u8.s32")
NARROW(unsigned_8_rows, "m8n8k16.row.col.s32.u8.u8.s32", "%4", "%8")

template <class T> void put(unsigned *registers, int index, int value) {
  T element = T((float)value);
  memcpy((char *)registers + index * sizeof(T), &element, sizeof(T));
}

template <class Factor, class Sum> void check(void (*kernel)(Registers *), int rows, int depth, int lowest = -3) {
  const int each = 4 / sizeof(Factor);
  std::vector<int> a = random_ints(rows * depth, 7), b = random_ints(depth * 8, 7), c = random_ints(rows * 8, 7);
  std::vector<Registers> given(32), wanted;
  for (int lane = 0; lane < 32; lane++) {
    for (int i = 0; i < rows * depth / 32; i++) {
      int row = lane / 4 + i / each % 2 * 8, k = lane % 4 * each + i % each + i / each / 2 * 4 * each;
      put<Factor>(given[lane].a, i, a[row * depth + k] + lowest);
    }
    for (int i = 0; i < depth / 4; i++)
      put<Factor>(given[lane].b, i, b[(lane % 4 * each + i % each + i / each * 4 * each) * 8 + lane / 4] + lowest);
    wanted.push_back(given[lane]);
    for (int i = 0; i < rows / 4; i++) {
      int row = lane / 4 + i / 2 * 8, column = lane % 4 * 2 + i % 2, sum = c[row * 8 + column];
      put<Sum>(given[lane].d, i, sum);
      for (int k = 0; k < depth; k++) sum += (a[row * depth + k] + lowest) * (b[k * 8 + column] + lowest);
      put<Sum>(wanted[lane].d, i, sum);
    }
  }
  DeviceArray<Registers> registers(given);
  kernel<<<1, 32>>>(registers.data);
  EXPECT(!memcmp(registers.read().data(), wanted.data(), 32 * sizeof(Registers)), "%d rows, %d deep, %zu bytes", rows, depth, sizeof(Factor));
}

// A's element is its row plus its column, and B's its row less its column.
__global__ void doubles(double *out) {
  double a = threadIdx.x / 4 + threadIdx.x % 4, b = (int)threadIdx.x % 4 - (int)threadIdx.x / 4, *d = out + 2 * threadIdx.x;
  asm("mma.sync.aligned.m8n8k4.row.col.f64.f64.f64.f64 {%0,%1}, {%2}, {%3}, {%4,%4};" : "=d"(d[0]), "=d"(d[1]) : "d"(a), "d"(b), "d"(0.5));
}

// Row r of the 32 lies backwards, and its element e is 8r + e.
__global__ void load_matrices(unsigned *out) {
  __shared__ __align__(16) unsigned short rows[32][8];
  unsigned short *own = rows[31 - threadIdx.x];
  for (int e = 0; e < 8; e++) own[e] = 8 * threadIdx.x + e;
  __syncwarp();
  unsigned address = __cvta_generic_to_shared(own), *w = out + 7 * threadIdx.x;
  asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0,%1,%2,%3}, [%4];" : "=r"(w[0]), "=r"(w[1]), "=r"(w[2]), "=r"(w[3]) : "r"(address));
  asm volatile("ldmatrix.sync.aligned.m8n8.x2.trans.shared.b16 {%0,%1}, [%2];" : "=r"(w[4]), "=r"(w[5]) : "r"(address));
  asm volatile("ldmatrix.sync.aligned.x1.m8n8.b16 {%0}, [%1];" : "=r"(w[6]) : "l"(own));
}

int main() {
  check<__half, float>(halves_16, 16, 16);
  check<__half, float>(halves_8, 16, 8);
  check<__half, __half>(into_halves_16, 16, 16);
  check<__half, __half>(into_halves_8, 16, 8);
  check<__nv_bfloat16, float>(bfloats_16, 16, 16);
  check<__nv_bfloat16, float>(bfloats_8, 16, 8);
  check<float, float>(floats_8, 16, 8);
  check<float, float>(floats_4, 16, 4);
  check<signed char, int>(signed_32, 16, 32);
  check<signed char, int>(signed_16, 16, 16);
  check<signed char, int>(signed_8_rows, 8, 16);
  check<unsigned char, int>(unsigned_32, 16, 32, 125);
  check<unsigned char, int>(unsigned_16, 16, 16, 125);
  check<unsigned char, int>(unsigned_8_rows, 8, 16, 125);

  DeviceArray<double> products(64);
  doubles<<<1, 32>>>(products.data);
  std::vector<double> got = products.read();
  for (int i = 0; i < 64; i++) {
    double sum = 0.5;
    for (int k = 0; k < 4; k++) sum += (i / 8 + k) * (k - i % 8);
    EXPECT(got[i] == sum, "element %d", i);
  }

  DeviceArray<unsigned> loaded(7 * 32);
  load_matrices<<<1, 32>>>(loaded.data);
  std::vector<unsigned> words = loaded.read();
  for (unsigned lane = 0; lane < 32; lane++)
    for (unsigned i = 0; i < 7; i++) {
      bool transposes = i == 4 || i == 5;
      unsigned low = 64 * (i == 6 ? 0 : i % 4) + (transposes ? lane % 4 * 16 + lane / 4 : 2 * lane);
      EXPECT(words[7 * lane + i] == (low | (low + (transposes ? 8 : 1)) << 16), "lane %u, word %u", lane, i);
    }
  return verdict();
}
