// Reductions, scans and selections. Each thread folds a grain of elements, and the grains' totals are folded
// in the same way, so operations need not commute and the result does not depend on the device.
#ifndef CU2PORT_PARALLEL_FOLDS_H
#define CU2PORT_PARALLEL_FOLDS_H
#pragma GCC system_header

#include "runners.h"

namespace cu2port {
namespace parallel {

template <class T, class Source, class Operation>
CU2PORT_BOTH T fold_range(T total, Source source, index begin, index end, Operation operation) {
    for (index i = begin; i < end; i++) {
        T next = static_cast<T>(source[i]);
        total = operation(total, next);
    }
    return total;
}

template <class T, class Source, class Operation> struct fold_job {
    Source source;
    index count;
    Operation operation;
    T *totals;
    CU2PORT_BOTH void operator()(index part) {
        index begin = part * grain;
        totals[part] = parallel::fold_range(static_cast<T>(source[begin]), source, begin + 1,
                                            least(begin + grain, count), operation);
    }
};

template <class T, class Operation, class Sink> struct last_fold_job {
    T *totals;
    index count;
    T initial;
    Operation operation;
    Sink sink;
    CU2PORT_BOTH void operator()(index) {
        sink(0, parallel::fold_range(initial, totals, 0, count, operation));
    }
};

// Leaves the total at index 0 of the sink.
template <class T, class Source, class Operation, class Sink>
void reduce_into(in_kernels runner, index count, Source source, T initial, Operation operation, Sink sink) {
    index parts = grains_in(count);
    scratch<T> totals(runner, parts);
    runner.each(parts, fold_job<T, Source, Operation>{source, count, operation, totals.items});
    if (parts > grain)
        parallel::reduce_into(runner, parts, totals.items, initial, operation, sink);
    else
        runner.each(1, last_fold_job<T, Operation, Sink>{totals.items, parts, initial, operation, sink});
}

template <class T, class Source, class Operation>
T reduce(in_kernels runner, index count, Source source, T initial, Operation operation) {
    if (count <= 0)
        return initial;
    scratch<T> total(runner, 1);
    parallel::reduce_into(runner, count, source, initial, operation, parallel::into(total.items));
    return total.front(initial);
}

template <class Heap, class T, class Source, class Operation>
CU2PORT_BOTH T reduce(in_order<Heap>, index count, Source source, T initial, Operation operation) {
    return parallel::fold_range(initial, source, 0, count, operation);
}

// A scan calls step(i, total before i, total with i). With no seed, `before` means nothing at index 0.
template <class View> struct inclusive_step {
    View view;
    template <class T> CU2PORT_BOTH void operator()(index i, T, T after) {
        view[i] = after;
    }
};

template <class View> struct exclusive_step {
    View view;
    template <class T> CU2PORT_BOTH void operator()(index i, T before, T) {
        view[i] = before;
    }
};

template <class Iterator> CU2PORT_BOTH inclusive_step<view_type<Iterator>> inclusive(Iterator result) {
    return {parallel::view_of(result)};
}
template <class Iterator> CU2PORT_BOTH exclusive_step<view_type<Iterator>> exclusive(Iterator result) {
    return {parallel::view_of(result)};
}

// Any other seed is a view, whose first element comes before the source's.
struct no_seed {};

template <class T, class Source, class Seed, class Operation, class Step> struct scan_job {
    Source source;
    index count, length;
    Seed seed;
    Operation operation;
    Step step;
    T *carries; // the inclusive scan of the parts' totals

    CU2PORT_BOTH void operator()(index part) {
        start(part, part * length, least((part + 1) * length, count), seed);
    }

    template <class View> CU2PORT_BOTH void start(index part, index begin, index end, View first) {
        T total = static_cast<T>(first[0]);
        if (part > 0)
            total = operation(total, carries[part - 1]);
        sweep(total, begin, end);
    }
    CU2PORT_BOTH void start(index part, index begin, index end, no_seed) {
        T total = part > 0 ? carries[part - 1] : static_cast<T>(source[0]);
        if (part == 0)
            step(begin++, total, total);
        sweep(total, begin, end);
    }
    CU2PORT_BOTH void sweep(T total, index begin, index end) {
        for (index i = begin; i < end; i++) {
            T before = total, next = static_cast<T>(source[i]);
            total = operation(before, next);
            step(i, before, total);
        }
    }
};

template <class T, class Source, class Seed, class Operation, class Step>
void scan(in_kernels runner, index count, Source source, Seed seed, Operation operation, Step step) {
    index parts = grains_in(count);
    scratch<T> carries(runner, parts - 1);
    if (parts > 1) {
        runner.each(parts - 1, fold_job<T, Source, Operation>{source, count, operation, carries.items});
        parallel::scan<T>(runner, parts - 1, carries.items, no_seed(), operation,
                          parallel::inclusive(carries.items));
    }
    runner.each(parts, scan_job<T, Source, Seed, Operation, Step>{source, count, grain, seed, operation, step,
                                                                  carries.items});
}

template <class T, class Heap, class Source, class Seed, class Operation, class Step>
CU2PORT_BOTH void scan(in_order<Heap> runner, index count, Source source, Seed seed, Operation operation,
                       Step step) {
    runner.each(count > 0, scan_job<T, Source, Seed, Operation, Step>{source, count, count, seed, operation,
                                                                      step, nullptr});
}

template <class Source, class Chosen, class Others, class Tally> struct split_step {
    Source source;
    Chosen chosen;
    Others others;
    Tally tally;
    index count;
    CU2PORT_BOTH void operator()(index i, index before, index after) {
        if (after != before)
            chosen(before, source[i]);
        else
            others(i - before, source[i]);
        if (i == count - 1)
            tally[0] = after;
    }
};

// Sends the flagged elements to one sink and the rest to another, both in order, and leaves in tally[0] how
// many were flagged. Each flag is computed once, before anything is written. There must be at least one
// element.
template <class Runner, class Source, class Flags, class Chosen, class Others, class Tally>
CU2PORT_BOTH void split_into(Runner runner, index count, Source source, Flags flags, Chosen chosen,
                             Others others, Tally tally) {
    scratch<bool, Runner> marks(runner, count, flags);
    parallel::scan<index>(runner, count, marks.items, repeat<index>(0), functors::plus<index>(),
                          split_step<Source, Chosen, Others, Tally>{source, chosen, others, tally, count});
}

template <class Runner, class Source, class Flags, class Chosen, class Others>
CU2PORT_BOTH index split(Runner runner, index count, Source source, Flags flags, Chosen chosen,
                         Others others) {
    if (count <= 0)
        return 0;
    scratch<index, Runner> tally(runner, 1);
    parallel::split_into(runner, count, parallel::view_of(source), flags, chosen, others, tally.items);
    return tally.front();
}

template <class Runner, class Source, class Flags, class Sink>
CU2PORT_BOTH index select(Runner runner, index count, Source source, Flags flags, Sink sink) {
    return parallel::split(runner, count, source, flags, sink, into(nowhere()));
}

// In a scan of runs, the key counts the runs that have begun and the value is the total of the last.
template <class T, class Operation> struct within_runs {
    Operation operation;
    CU2PORT_BOTH keyed<index, T> operator()(keyed<index, T> a, keyed<index, T> b) {
        if (b.key == 0)
            b.value = operation(a.value, b.value);
        b.key += a.key;
        return b;
    }
};

template <class T, class Runner, class Values, class Operation, class Step>
CU2PORT_BOTH void scan_runs(Runner runner, index count, bool *heads, Values values, Operation operation,
                            Step step) {
    parallel::scan<keyed<index, T>>(runner, count, parallel::map(make_keyed<index, T>(), heads, values),
                                    no_seed(), within_runs<T, Operation>{operation}, step);
}

template <class View> struct inclusive_run_step {
    View view;
    template <class Total> CU2PORT_BOTH void operator()(index i, Total, Total after) {
        view[i] = after.value;
    }
};

template <class T, class View, class Operation> struct exclusive_run_step {
    View view;
    T initial;
    Operation operation;
    CU2PORT_BOTH void operator()(index i, keyed<index, T> before, keyed<index, T> after) {
        T total = initial;
        if (i > 0 && before.key == after.key)
            total = operation(total, before.value);
        view[i] = total;
    }
};

template <class Keys, class KeysOut, class TotalsOut, class Tally> struct run_total_step {
    Keys keys;
    KeysOut keys_out;
    TotalsOut totals_out;
    Tally tally;
    bool *heads;
    index count;
    template <class Total> CU2PORT_BOTH void operator()(index i, Total, Total after) {
        if (heads[i])
            keys_out[after.key - 1] = keys[i];
        if (i == count - 1 || heads[i + 1])
            totals_out[after.key - 1] = after.value;
        if (i == count - 1)
            tally[0] = after.key;
    }
};

template <class T, class Runner, class Keys, class Values, class Result, class Equal, class Operation>
CU2PORT_BOTH void inclusive_scan_by_key(Runner runner, index count, Keys keys, Values values, Result result,
                                        Equal equal, Operation operation) {
    scratch<bool, Runner> heads(runner, count, parallel::heads_of(keys, equal));
    parallel::scan_runs<T>(runner, count, heads.items, values, operation,
                           inclusive_run_step<view_type<Result>>{parallel::view_of(result)});
}

template <class T, class Runner, class Keys, class Values, class Result, class Equal, class Operation>
CU2PORT_BOTH void exclusive_scan_by_key(Runner runner, index count, Keys keys, Values values, Result result,
                                        T initial, Equal equal, Operation operation) {
    scratch<bool, Runner> heads(runner, count, parallel::heads_of(keys, equal));
    parallel::scan_runs<T>(
        runner, count, heads.items, values, operation,
        exclusive_run_step<T, view_type<Result>, Operation>{parallel::view_of(result), initial, operation});
}

// Leaves the number of runs in tally[0]. There must be at least one element.
template <class T, class Runner, class Keys, class Values, class KeysOut, class TotalsOut, class Tally,
          class Equal, class Operation>
CU2PORT_BOTH void reduce_by_key(Runner runner, index count, Keys keys, Values values, KeysOut keys_out,
                                TotalsOut totals_out, Tally tally, Equal equal, Operation operation) {
    scratch<bool, Runner> heads(runner, count, parallel::heads_of(keys, equal));
    run_total_step<view_type<Keys>, view_type<KeysOut>, view_type<TotalsOut>, Tally> step = {
        parallel::view_of(keys),
        parallel::view_of(keys_out),
        parallel::view_of(totals_out),
        tally,
        heads.items,
        count};
    parallel::scan_runs<T>(runner, count, heads.items, values, operation, step);
}

} // namespace parallel
} // namespace cu2port

#endif
