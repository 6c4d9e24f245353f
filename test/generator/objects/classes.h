// What generated C++ programs are made of. Each class writes what happens to it in a log, whose hash shows
// the order.
#pragma once

#include <cstdio>

#define BOTH __host__ __device__

struct Log {
    unsigned hash = 1;
    BOTH unsigned note(unsigned value) {
        hash = hash * 31 + value;
        return value ^ hash >> 7;
    }
};

struct Pair {
    unsigned a, b;
    static constexpr unsigned LIMIT = 77;
    BOTH static unsigned triple(unsigned value) {
        return 3 * value;
    }
    BOTH unsigned &operator[](unsigned index) {
        return index & 1 ? a : b;
    }
    BOTH Pair &operator+=(unsigned value) {
        a += value;
        b ^= a;
        return *this;
    }
    BOTH Pair &operator<<(unsigned value) {
        a = a * 5 + value;
        return *this;
    }
    BOTH Pair swapped() const {
        return {b, a};
    }
    BOTH unsigned mix(unsigned value) {
        return [&] { return b += a ^ value; }();
    }
};

struct Nest {
    Pair inner;
    unsigned rest[2];
};

struct Counted {
    Log *log;
    unsigned value;
    BOTH Counted(Log &log, unsigned first, unsigned second = 9)
        : log(&log), value(log.note(first) + second) {}
    BOTH Counted(const Counted &other) : log(other.log), value(log->note(other.value + 1)) {}
    BOTH Counted(Counted &&other) : log(other.log), value(log->note(other.value + 2)) {
        other.value = 0;
    }
    BOTH Counted &operator=(const Counted &other) {
        value = log->note(other.value + 3);
        return *this;
    }
    BOTH explicit operator bool() const {
        return log->note(value) & 1;
    }
};

struct Holder {
    Counted counted;
    unsigned tag;
};

struct Base {
    unsigned first = 4, second;
    BOTH Base(Log &log, unsigned value) : second(log.note(value + first)) {}
    BOTH unsigned &pick(unsigned index) {
        return index & 1 ? first : second;
    }
};

struct Derived : Base {
    unsigned early, late = early + second;
    BOTH Derived(Log &log, unsigned value) : Base(log, value), early(log.note(first)) {}
};

struct Guard {
    Log &log;
    unsigned value;
    BOTH ~Guard() {
        log.note(value);
    }
};

struct Anchored {
    unsigned value, *place;
    BOTH Anchored(unsigned value) : value(value), place(&this->value) {}
    BOTH Anchored(const Anchored &other) : value(*other.place + 1), place(&value) {}
};

struct Animal {
    BOTH virtual unsigned sound(Anchored voice) const {
        return ++*voice.place + voice.value;
    }
    BOTH virtual unsigned legs(unsigned more) {
        return 4 + more;
    }
    BOTH virtual ~Animal() {}
};

struct Dog : Animal {
    BOTH unsigned sound(Anchored voice) const override {
        return --*voice.place * voice.value;
    }
};

struct Owner {
    Log *log;
    unsigned id;
    BOTH Owner(Log &log, unsigned id) : log(&log), id(log.note(id)) {}
    BOTH Owner(const Owner &other) : log(other.log), id(log->note(other.id + 1)) {}
    BOTH Owner(Owner &&other) : log(other.log), id(other.id + 2) {
        other.id = 0;
    }
    BOTH ~Owner() {
        log->note(~id);
    }
};

struct Owners {
    Owner first, rest[2];
};

struct Cat : Owner, Animal {
    BOTH Cat(Log &log, unsigned id) : Owner(log, id) {}
    BOTH unsigned legs(unsigned more) override {
        return log->note(id += more);
    }
};

struct Flags {
    unsigned low : 5;
    int middle : 13;
    unsigned high : 14;
};

struct Slice {
    unsigned *first, *last;
    BOTH unsigned *begin() const {
        return first;
    }
    BOTH unsigned *end() const {
        return last;
    }
};

BOTH inline Owner own(Log &log, unsigned id) {
    Owner made(log, id);
    Guard guard{log, 5};
    return made;
}

BOTH inline Owner hand_on(Owner owner) {
    return owner;
}

BOTH inline unsigned release(Owner owner) {
    return owner.id++;
}

BOTH inline unsigned peek(const Owner &owner) {
    return owner.id;
}

BOTH inline unsigned total(const Pair &pair) {
    return pair.a + 5 * pair.b;
}

BOTH inline unsigned weigh(const Pair &pair, unsigned weight) {
    return pair.a * weight;
}

BOTH inline unsigned halve(unsigned value) {
    return value / 2;
}

BOTH inline unsigned (*pick(unsigned which))(unsigned) {
    return which & 1 ? halve : Pair::triple;
}

BOTH inline unsigned sound_of(unsigned value) {
    Animal animal;
    Dog dog;
    return (value & 1 ? dog : animal).sound(value);
}

BOTH inline const unsigned &larger(const unsigned &a, const unsigned &b) {
    return a < b ? b : a;
}

BOTH inline const unsigned &capped(const unsigned &value) {
    return larger(value, Pair::LIMIT);
}

BOTH inline unsigned step(unsigned &value) {
    return value = value * 3 + 1;
}

BOTH inline unsigned consume(Counted counted) {
    return counted.value;
}

BOTH inline unsigned slice(Base base) {
    return base.first + 3 * base.second;
}

BOTH inline Counted pass_on(Counted counted) {
    return counted;
}

BOTH inline Counted make(Log &log, unsigned value) {
    Counted made(log, value);
    made.value += 5;
    return made;
}

BOTH inline unsigned read(Anchored anchored) {
    return ++*anchored.place + anchored.value;
}

inline bool agrees(unsigned long seed, void (*kernel)(unsigned *), unsigned (*program)(unsigned)) {
    unsigned *results, got[4];
    cudaMalloc(&results, sizeof got);
    kernel<<<1, 4>>>(results);
    bool is_same = cudaMemcpy(got, results, sizeof got, cudaMemcpyDeviceToHost) == cudaSuccess;
    cudaFree(results);
    for (unsigned i = 0; i < 4; i++)
        is_same = is_same && got[i] == program(i);
    if (!is_same)
        printf("FAIL: seed %lu\n", seed);
    return is_same;
}
