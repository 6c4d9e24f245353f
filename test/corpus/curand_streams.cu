// cuRAND's device and host APIs. The expected values came from NVIDIA's cuRAND 10.4 on a CPU, and Philox's block
// from the Random123 known-answer vectors. Poisson values differ from NVIDIA's, so their frequencies are checked.
// modes: opencl ir oclgrind
// on hip: refused
// slow: gpus
#include "checks.h"
#include <curand.h>
#include <curand_kernel.h>

const int DRAWS = 7, THREADS = 64, EACH = 500;

template <class State> __global__ void draw(double *output) {
  State state;
  curand_init(0x123456789ab, (1ULL << 51) - 1, (1ULL << 40) + 3, &state);
  output[0] = curand(&state);
  output[1] = curand_uniform(&state);
  output[2] = curand_uniform_double(&state);
  output[3] = curand_normal(&state);
  output[4] = curand_normal(&state);
  output[5] = curand_normal_double(&state);
  output[6] = curand_log_normal(&state, 1, 0.5f);
}

template <class State> void check_device(const std::vector<double> &want) {
  DeviceArray<double> output(DRAWS);
  draw<State><<<1, 1>>>(output.data);
  std::vector<double> got = output.read();
  EXPECT(got[0] == want[0]);
  for (int i = 1; i < DRAWS; i++) EXPECT(close_to(got[i], want[i], i == 2 || i == 5 ? 1e-14 : 1e-6), "draw %d: %.17g", i, got[i]);
}

void check_host(curandRngType_t type, unsigned first, unsigned last, float uniform, double normal) {
  const int N = 300002; // more than one turn of every subsequence, and not a whole number of Philox's
  DeviceArray<unsigned> words(N);
  DeviceArray<float> floats(N);
  DeviceArray<double> doubles(N);
  curandGenerator_t generator;
  EXPECT(curandCreateGenerator(&generator, type) == CURAND_STATUS_SUCCESS);
  curandSetPseudoRandomGeneratorSeed(generator, 7);
  curandSetGeneratorOffset(generator, 5);
  curandGenerate(generator, words.data, N);
  curandGenerateUniform(generator, floats.data, N);
  curandGenerateNormalDouble(generator, doubles.data, N, 1, 2);
  EXPECT(words.read()[0] == first && words.read().back() == last, "type %d", type);
  EXPECT(floats.read().back() == uniform && close_to(doubles.read().back(), normal, 1e-14), "type %d", type);
  curandDestroyGenerator(generator);
}

__global__ void count_events(curandState *states, double mean, unsigned *output) {
  curand_init(3, threadIdx.x, 0, &states[threadIdx.x]);
  for (int i = 0; i < EACH; i++) output[threadIdx.x * EACH + i] = curand_poisson(&states[threadIdx.x], mean);
}

// Kolmogorov and Smirnov's distance from the exact distribution, which chance exceeds once in a thousand.
void expect_poisson(const std::vector<unsigned> &counts, double mean) {
  std::vector<int> seen(2 * (int)mean + 60);
  for (unsigned count : counts) seen.at(count)++;
  double gap = 0;
  for (size_t k = 0; k < seen.size(); k++) {
    gap += (double)seen[k] / counts.size() - exp(k * log(mean) - mean - lgamma(k + 1.0));
    EXPECT(fabs(gap) < 1.95 / sqrt((double)counts.size()), "mean %g, at %zu", mean, k);
  }
}

int main() {
  uint4 block = curand_Philox4x32_10(make_uint4(0x243f6a88, 0x85a308d3, 0x13198a2e, 0x03707344), make_uint2(0xa4093822, 0x299f31d0));
  EXPECT(block.x == 0xd16cfe09 && block.y == 0x94fdcceb && block.z == 0x5001e420 && block.w == 0x24126ea1);

  check_device<curandState>({882172307, 0.013458482, 0.35300039879458206, 1.68225372, 0.961603522, -0.93258697416517755, 5.14552069});
  check_device<curandStatePhilox4_32_10_t>({2708968464, 0.994153798, 0.6079544797539711, -0.0288328715, -1.60252583, 0.060605923195053958, 1.76587284});
  check_device<curandStateMRG32k3a>({1547557850, 0.53293705, 0.371798715252879, -0.446775079, 0.820646465, -0.95615222578407744, 2.30445933});
  check_host(CURAND_RNG_PSEUDO_DEFAULT, 1524285543, 3003216706, 0.585242033f, -0.46078682733178167);
  check_host(CURAND_RNG_PSEUDO_PHILOX4_32_10, 737597871, 2137189940, 0.0853608176f, 3.6166184599146192);
  check_host(CURAND_RNG_PSEUDO_MRG32K3A, 864636110, 1247621845, 0.88169533f, -0.15057763625000153);

  curandGenerator_t generator;
  curandCreateGeneratorHost(&generator, CURAND_RNG_PSEUDO_XORWOW);
  DeviceArray<curandState> states(THREADS);
  DeviceArray<unsigned> events(THREADS * EACH);
  std::vector<unsigned> counts(THREADS * EACH);
  for (double mean : {0.3, 9.5, 10.0, 5000.0}) {
    count_events<<<1, THREADS>>>(states.data, mean, events.data);
    expect_poisson(events.read(), mean);
    curandGeneratePoisson(generator, counts.data(), counts.size(), mean);
    expect_poisson(counts, mean);
  }

  float three[3];
  EXPECT(curandGenerateNormal(generator, three, 3, 0, 1) == CURAND_STATUS_LENGTH_NOT_MULTIPLE);
  EXPECT(curandGeneratePoisson(generator, counts.data(), 2, -1) == CURAND_STATUS_OUT_OF_RANGE);
  EXPECT(curandGenerateUniform(nullptr, three, 3) == CURAND_STATUS_NOT_INITIALIZED);
  curandDestroyGenerator(generator);
  EXPECT(curandCreateGenerator(&generator, (curandRngType_t)201) == CURAND_STATUS_TYPE_ERROR);
  return verdict();
}
