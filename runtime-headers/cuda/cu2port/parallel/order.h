// Searches, merges and stable sorts.
#ifndef CU2PORT_PARALLEL_ORDER_H
#define CU2PORT_PARALLEL_ORDER_H
#pragma GCC system_header

#include "runners.h"

namespace cu2port {
namespace parallel {

// The first place in [begin, end) whose element is not less than the value.
template <class View, class T, class Less>
CU2PORT_BOTH index lower_place(View view, index begin, index end, T value, Less less) {
    while (begin < end) {
        index middle = begin + (end - begin) / 2;
        if (less(view[middle], value))
            begin = middle + 1;
        else
            end = middle;
    }
    return begin;
}

// The first place whose element is greater.
template <class View, class T, class Less>
CU2PORT_BOTH index upper_place(View view, index begin, index end, T value, Less less) {
    while (begin < end) {
        index middle = begin + (end - begin) / 2;
        if (less(value, view[middle]))
            end = middle;
        else
            begin = middle + 1;
    }
    return begin;
}

// Writes places [begin, end) of the merge of two sorted views. A search along the diagonal finds where they
// start.
template <class T, class Left, class Right, class Less, class Sink>
CU2PORT_BOTH void merge_part(Left left, index left_count, Right right, index right_count, index begin,
                             index end, Less less, Sink sink) {
    index i = begin > right_count ? begin - right_count : 0;
    for (index high = least(begin, left_count); i < high;) {
        index middle = i + (high - i) / 2;
        if (less(right[begin - 1 - middle], left[middle]))
            high = middle;
        else
            i = middle + 1;
    }
    for (index place = begin, j = begin - i; place < end; place++) {
        if (i == left_count || (j < right_count && less(right[j], left[i])))
            sink(place, static_cast<T>(right[j++]));
        else
            sink(place, static_cast<T>(left[i++]));
    }
}

template <class T, class Left, class Right, class Less, class Sink> struct merge_job {
    Left left;
    Right right;
    index left_count, right_count;
    Less less;
    Sink sink;
    CU2PORT_BOTH void operator()(index part) {
        parallel::merge_part<T>(left, left_count, right, right_count, part * grain,
                                least((part + 1) * grain, left_count + right_count), less, sink);
    }
};

template <class T, class Runner, class Left, class Right, class Less, class Sink>
CU2PORT_BOTH void merge(Runner runner, Left left, index left_count, Right right, index right_count, Less less,
                        Sink sink) {
    runner.each(grains_in(left_count + right_count),
                merge_job<T, Left, Right, Less, Sink>{left, right, left_count, right_count, less, sink});
}

// Merges neighbouring sorted runs of `width` elements, a power of two. A part may hold several pairs of runs.
template <class T, class Less> struct merge_pass_job {
    T *from, *to;
    index count, width;
    Less less;
    CU2PORT_BOTH void operator()(index part) {
        index end = least((part + 1) * grain, count);
        for (index begin = part * grain; begin < end; begin += 2 * width) {
            index first = begin & -(2 * width), middle = least(first + width, count),
                  last = least(middle + width, count);
            parallel::merge_part<T>(from + first, middle - first, from + middle, last - middle, begin - first,
                                    least(end, last) - first, less, view_sink<T *>{to + first});
        }
    }
};

// The sink may write what the source reads.
template <class T, class Runner, class Source, class Less, class Sink>
void sort(Runner runner, index count, Source source, Less less, Sink sink) {
    scratch<T, Runner> one(runner, count, source), other(runner, count);
    T *from = one.items, *to = other.items;
    for (index width = 1; width < count; width *= 2) {
        runner.each(grains_in(count), merge_pass_job<T, Less>{from, to, count, width, less});
        T *merged = to;
        to = from;
        from = merged;
    }
    parallel::pour(runner, count, from, sink);
}

// Within one thread, with no memory to spare: the sink must write what the source reads.
template <class T, class Source, class Less, class Sink> struct sorter_in_place {
    Source source;
    Less less;
    Sink sink;

    CU2PORT_BOTH void reverse(index begin, index end) {
        for (end--; begin < end; begin++, end--) {
            T low = source[begin], high = source[end];
            sink(begin, high);
            sink(end, low);
        }
    }

    // Exchanges the greater part of the left run with the lesser part of the right one, which leaves two
    // merges of half the size. One waits on a stack, whose depth is thus the logarithm of the size.
    CU2PORT_BOTH void merge(index begin, index middle, index end) {
        index waiting[64][3];
        for (int depth = 0;;) {
            if (begin < middle && middle < end && less(source[middle], source[middle - 1])) {
                index half = begin + (end - begin) / 2,
                      cut = half - (end - middle) > begin ? half - (end - middle) : begin;
                for (index high = least(half, middle); cut < high;) {
                    index probe = cut + (high - cut) / 2;
                    if (less(source[middle + half - 1 - probe], source[probe]))
                        high = probe;
                    else
                        cut = probe + 1;
                }
                index right_cut = middle + half - cut;
                reverse(cut, middle);
                reverse(middle, right_cut);
                reverse(cut, right_cut);
                waiting[depth][0] = half, waiting[depth][1] = right_cut, waiting[depth][2] = end;
                depth++;
                middle = cut, end = half;
            } else if (depth > 0) {
                depth--;
                begin = waiting[depth][0], middle = waiting[depth][1], end = waiting[depth][2];
            } else {
                return;
            }
        }
    }
};

template <class T, class Source, class Less, class Sink>
CU2PORT_BOTH void sort(in_thread, index count, Source source, Less less, Sink sink) {
    sorter_in_place<T, Source, Less, Sink> sorter = {source, less, sink};
    for (index width = 1; width < count; width *= 2)
        for (index begin = 0; begin + width < count; begin += 2 * width)
            sorter.merge(begin, begin + width, least(begin + 2 * width, count));
}

} // namespace parallel
} // namespace cu2port

#endif
