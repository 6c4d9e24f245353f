// CUB's device-wide histograms.
#ifndef CU2PORT_CUB_DEVICE_HISTOGRAM_CUH
#define CU2PORT_CUB_DEVICE_HISTOGRAM_CUH
#pragma GCC system_header

#include "device.cuh"

namespace cub {
namespace detail {

// A sample's bin, or -1.
template <class Level> struct even_bins {
    Level lower, upper;
    int count;
    CU2PORT_BOTH index operator()(Level sample) const {
        return lower <= sample && sample < upper
                   ? engine::least(scaled(sample, cu2port::truth<std::is_integral<Level>::value>()),
                                   count - 1)
                   : -1;
    }
    CU2PORT_BOTH index scaled(Level sample, std::true_type) const {
        return (index)(((unsigned long long)sample - lower) * count / ((unsigned long long)upper - lower));
    }
    CU2PORT_BOTH index scaled(Level sample, std::false_type) const {
        return (index)((sample - lower) * ((Level)count / (upper - lower)));
    }
};

template <class Level> struct listed_bins {
    const Level *levels;
    int count;
    CU2PORT_BOTH index operator()(Level sample) const {
        index above = engine::upper_place(levels, 0, count + 1, sample, cu2port::functors::less<>());
        return above <= count ? above - 1 : -1;
    }
};

template <class Bins, class Counter> struct tally_job {
    Bins bins;
    Counter *counters;
    __device__ void operator()(index i) {
        index bin = bins[i];
        if (bin >= 0)
            atomicAdd(counters + bin, 1);
    }
};

// Where one channel's samples lie in an image whose rows may be padded.
struct channel_places {
    index width, row_step, channel, channels;
    CU2PORT_BOTH index operator[](index pixel) {
        if (pixel < width) // which spares a single row the division
            return pixel * channels + channel;
        return pixel / width * row_step + pixel % width * channels + channel;
    }
};

struct image {
    index width, height;
    size_t row_bytes;
};

template <class Samples, class Counter, class Binning>
void histogram(engine::in_kernels runner, image shape, int channel, int channels, Samples samples,
               Counter *counters, Binning binning) {
    runner.check(binning.count < 1
                     ? cudaErrorInvalidValue
                     : cudaMemsetAsync(counters, 0, binning.count * sizeof(Counter), runner.stream));
    channel_places places = {shape.width, (index)(shape.row_bytes / sizeof(value_of<Samples>)), channel,
                             channels};
    auto bins = engine::map(binning, engine::pick(samples, places));
    runner.each(shape.width * shape.height, tally_job<decltype(bins), Counter>{bins, counters});
}

} // namespace detail

// Each has a form for an image, and one for a single row.
#define CU2PORT_IMAGE ptrdiff_t width, ptrdiff_t height, size_t row_bytes

struct DeviceHistogram {
    template <int Channels, int Active, class Samples, class Counter, class Level>
    static cudaError_t MultiHistogramEven(CU2PORT_CUB_STORAGE, Samples samples, Counter *const *counters,
                                          const int *levels, const Level *lower, const Level *upper,
                                          CU2PORT_IMAGE, CU2PORT_CUB_STREAM) {
        typedef typename std::common_type<Level, detail::value_of<Samples>>::type Common;
        CU2PORT_CUB_RUN(for (int i = 0; i < Active; i++) detail::histogram(
            runner, {width, height, row_bytes}, i, Channels, samples, counters[i],
            detail::even_bins<Common>{(Common)lower[i], (Common)upper[i], levels[i] - 1}));
    }
    template <int Channels, int Active, class Samples, class Counter, class Level>
    static cudaError_t MultiHistogramRange(CU2PORT_CUB_STORAGE, Samples samples, Counter *const *counters,
                                           const int *levels, Level *const *bounds, CU2PORT_IMAGE,
                                           CU2PORT_CUB_STREAM) {
        CU2PORT_CUB_RUN(for (int i = 0; i < Active; i++) detail::histogram(
            runner, {width, height, row_bytes}, i, Channels, samples, counters[i],
            detail::listed_bins<cu2port::decayed<Level>>{bounds[i], levels[i] - 1}));
    }
    template <class Samples, class Counter, class Level>
    static cudaError_t HistogramEven(CU2PORT_CUB_STORAGE, Samples samples, Counter *counters, int levels,
                                     Level lower, Level upper, CU2PORT_IMAGE, CU2PORT_CUB_STREAM) {
        return MultiHistogramEven<1, 1>(storage, storage_bytes, samples, &counters, &levels, &lower, &upper,
                                        width, height, row_bytes, stream);
    }
    template <class Samples, class Counter, class Level>
    static cudaError_t HistogramRange(CU2PORT_CUB_STORAGE, Samples samples, Counter *counters, int levels,
                                      const Level *bounds, CU2PORT_IMAGE, CU2PORT_CUB_STREAM) {
        return MultiHistogramRange<1, 1>(storage, storage_bytes, samples, &counters, &levels, &bounds, width,
                                         height, row_bytes, stream);
    }

    template <int Channels, int Active, class Samples, class Counter, class Level>
    static cudaError_t MultiHistogramEven(CU2PORT_CUB_STORAGE, Samples samples, Counter *const *counters,
                                          const int *levels, const Level *lower, const Level *upper,
                                          ptrdiff_t pixels, CU2PORT_CUB_STREAM) {
        return MultiHistogramEven<Channels, Active>(storage, storage_bytes, samples, counters, levels, lower,
                                                    upper, pixels, 1, 0, stream);
    }
    template <int Channels, int Active, class Samples, class Counter, class Level>
    static cudaError_t MultiHistogramRange(CU2PORT_CUB_STORAGE, Samples samples, Counter *const *counters,
                                           const int *levels, Level *const *bounds, ptrdiff_t pixels,
                                           CU2PORT_CUB_STREAM) {
        return MultiHistogramRange<Channels, Active>(storage, storage_bytes, samples, counters, levels,
                                                     bounds, pixels, 1, 0, stream);
    }
    template <class Samples, class Counter, class Level>
    static cudaError_t HistogramEven(CU2PORT_CUB_STORAGE, Samples samples, Counter *counters, int levels,
                                     Level lower, Level upper, ptrdiff_t count, CU2PORT_CUB_STREAM) {
        return HistogramEven(storage, storage_bytes, samples, counters, levels, lower, upper, count, 1, 0,
                             stream);
    }
    template <class Samples, class Counter, class Level>
    static cudaError_t HistogramRange(CU2PORT_CUB_STORAGE, Samples samples, Counter *counters, int levels,
                                      const Level *bounds, ptrdiff_t count, CU2PORT_CUB_STREAM) {
        return HistogramRange(storage, storage_bytes, samples, counters, levels, bounds, count, 1, 0, stream);
    }
};

#undef CU2PORT_IMAGE

} // namespace cub

#endif
