// The stable sort of numbers, and of items that have a number for a key, by one byte after another.
#ifndef CU2PORT_PARALLEL_RADIX_H
#define CU2PORT_PARALLEL_RADIX_H
#pragma GCC system_header

#include "order.h"

#include <stdint.h>

struct __half;
struct __nv_bfloat16;

namespace cu2port {
namespace parallel {

template <class Key>
using is_radix_key = truth<(std::is_arithmetic<Key>::value && sizeof(Key) <= 8) ||
                           std::is_same<Key, __half>::value || std::is_same<Key, __nv_bfloat16>::value>;

// A number's bits, arranged so that they rise with its value.
template <class Key> struct rising_bits {
    typedef choose<sizeof(Key) == 1, uint8_t,
                   choose<sizeof(Key) == 2, uint16_t, choose<sizeof(Key) == 4, uint32_t, uint64_t>>>
        Bits;
    static constexpr Bits sign = (Bits)1 << (8 * sizeof(Bits) - 1);

    CU2PORT_BOTH static Bits from_stored(Bits bits) {
        if (std::is_integral<Key>::value)
            return std::is_signed<Key>::value ? bits ^ sign : bits;
        return bits & sign ? ~bits : bits | sign;
    }
    CU2PORT_BOTH static Bits to_stored(Bits bits) {
        if (std::is_integral<Key>::value)
            return from_stored(bits);
        return bits & sign ? bits ^ sign : ~bits;
    }
};

// The order of a range of those bits. Both zeros of a floating-point type are one key.
template <class Key, bool Descending> struct radix_order {
    static_assert(is_radix_key<Key>::value, "a radix sort's keys are numbers of up to 8 bytes");
    typedef typename rising_bits<Key>::Bits Bits;

    int begin_bit, end_bit;

    CU2PORT_BOTH Bits digits(Key key) const {
        Bits bits;
        memcpy(&bits, &key, sizeof bits);
        if (!std::is_integral<Key>::value && bits == rising_bits<Key>::sign)
            bits = 0;
        bits = rising_bits<Key>::from_stored(bits);
        if (Descending)
            bits = ~bits;
        int unused = 8 * sizeof(Key) - end_bit;
        return end_bit <= begin_bit ? 0 : (Bits)(bits << unused) >> (unused + begin_bit);
    }
    template <class Value> CU2PORT_BOTH Bits digits(keyed<Key, Value> item) const {
        return digits(item.key);
    }
    CU2PORT_BOTH bool operator()(Key a, Key b) const {
        return digits(a) < digits(b);
    }
};

constexpr int digit_bits = 8, digit_values = 1 << digit_bits;

// Each part of the items has a row in `places`, with a column for each value of the digit. A last row holds
// the columns' totals.
template <class T, class Order> struct radix_pass {
    T *from, *to;
    index *places;
    index count, length, parts;
    Order order;
    int shift;

    CU2PORT_BOTH int digit_at(index i) const {
        return (int)(order.digits(from[i]) >> shift & (digit_values - 1));
    }
};

template <class Pass> struct count_digits_job {
    Pass pass;
    CU2PORT_BOTH void operator()(index part) {
        index *row = pass.places + part * digit_values;
        for (int digit = 0; digit < digit_values; digit++)
            row[digit] = 0;
        for (index i = part * pass.length, end = least(i + pass.length, pass.count); i < end; i++)
            row[pass.digit_at(i)]++;
    }
};

struct scan_column_job {
    index *places;
    index parts;
    CU2PORT_BOTH void operator()(index digit) {
        index total = 0;
        for (index part = 0; part < parts; part++) {
            index own = places[part * digit_values + digit];
            places[part * digit_values + digit] = total;
            total += own;
        }
        places[parts * digit_values + digit] = total;
    }
};

template <class Pass> struct move_by_digit_job {
    Pass pass;
    CU2PORT_BOTH void operator()(index part) {
        index *row = pass.places + part * digit_values, *totals = pass.places + pass.parts * digit_values;
        for (index digit = 0, lesser = 0; digit < digit_values; lesser += totals[digit++])
            row[digit] += lesser;
        for (index i = part * pass.length, end = least(i + pass.length, pass.count); i < end; i++)
            pass.to[row[pass.digit_at(i)]++] = pass.from[i];
    }
};

template <class T, class Source, class Order, class Sink>
void radix_sort(in_kernels runner, index count, Source source, Order order, Sink sink) {
    typedef radix_pass<T, Order> Pass;
    if (count <= 0)
        return;
    // Short parts would spend their time on their rows, and many parts would need a large table.
    constexpr index shortest_part = 1024, most_parts = 2048;
    index length = shortest_part + count / most_parts, parts = (count + length - 1) / length;
    scratch<T> one(runner, count, source), other(runner, count);
    scratch<index> places(runner, (parts + 1) * digit_values);
    Pass pass = {one.items, other.items, places.items, count, length, parts, order, 0};
    for (; pass.shift < order.end_bit - order.begin_bit; pass.shift += digit_bits) {
        runner.each(parts, count_digits_job<Pass>{pass});
        runner.each(digit_values, scan_column_job{places.items, parts});
        runner.each(parts, move_by_digit_job<Pass>{pass});
        std::swap(pass.from, pass.to);
    }
    parallel::pour(runner, count, pass.from, sink);
}

// In kernels, this order takes the place of order.h's merge sort.
template <class T, class Source, class Key, bool Descending, class Sink>
void sort(in_kernels runner, index count, Source source, radix_order<Key, Descending> order, Sink sink) {
    parallel::radix_sort<T>(runner, count, source, order, sink);
}
template <class T, class Source, class Key, bool Descending, class Sink>
void sort(in_kernels runner, index count, Source source, by_key<radix_order<Key, Descending>> order,
          Sink sink) {
    parallel::radix_sort<T>(runner, count, source, order.less, sink);
}

} // namespace parallel
} // namespace cu2port

#endif
