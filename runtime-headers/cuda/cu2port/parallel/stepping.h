// The members of a random-access iterator that follow from three of its own:
//     void cu2port_advance(ptrdiff_t), ptrdiff_t cu2port_minus(const Self &) const, reference operator*()
//     const
// It is a macro, not a base class, so that kernels which take iterators stay with the source importer.
#ifndef CU2PORT_PARALLEL_STEPPING_H
#define CU2PORT_PARALLEL_STEPPING_H

#define CU2PORT_ITERATOR_COMPARISON(Self, symbol)                                                            \
    friend CU2PORT_BOTH bool operator symbol(const Self &a, const Self &b) {                                 \
        return a.cu2port_minus(b) symbol 0;                                                                  \
    }

#define CU2PORT_ITERATOR_STEP(Self, symbol)                                                                  \
    CU2PORT_BOTH Self &operator symbol##=(ptrdiff_t count) {                                                 \
        cu2port_advance(symbol count);                                                                       \
        return static_cast<Self &>(*this);                                                                   \
    }                                                                                                        \
    CU2PORT_BOTH Self &operator symbol##symbol() {                                                           \
        return *this symbol## = 1;                                                                           \
    }                                                                                                        \
    CU2PORT_BOTH Self operator symbol##symbol(int) {                                                         \
        Self old = static_cast<Self &>(*this);                                                               \
        cu2port_advance(symbol 1);                                                                           \
        return old;                                                                                          \
    }                                                                                                        \
    CU2PORT_BOTH Self operator symbol(ptrdiff_t count) const {                                               \
        Self moved = static_cast<const Self &>(*this);                                                       \
        moved.cu2port_advance(symbol count);                                                                 \
        return moved;                                                                                        \
    }

#define CU2PORT_ITERATOR_MEMBERS(Self)                                                                       \
    typedef ptrdiff_t difference_type;                                                                       \
    typedef std::random_access_iterator_tag iterator_category;                                               \
    CU2PORT_ITERATOR_STEP(Self, +)                                                                           \
    CU2PORT_ITERATOR_STEP(Self, -)                                                                           \
    CU2PORT_BOTH reference operator[](ptrdiff_t i) const {                                                   \
        return *(*this + i);                                                                                 \
    }                                                                                                        \
    friend CU2PORT_BOTH Self operator+(ptrdiff_t count, const Self &start) {                                 \
        return start + count;                                                                                \
    }                                                                                                        \
    friend CU2PORT_BOTH ptrdiff_t operator-(const Self &a, const Self &b) {                                  \
        return a.cu2port_minus(b);                                                                           \
    }                                                                                                        \
    CU2PORT_ITERATOR_COMPARISON(Self, ==)                                                                    \
    CU2PORT_ITERATOR_COMPARISON(Self, !=)                                                                    \
    CU2PORT_ITERATOR_COMPARISON(Self, <)                                                                     \
    CU2PORT_ITERATOR_COMPARISON(Self, >)                                                                     \
    CU2PORT_ITERATOR_COMPARISON(Self, <=)                                                                    \
    CU2PORT_ITERATOR_COMPARISON(Self, >=)

// For an iterator that moves by moving its member `place`.
#define CU2PORT_ITERATOR_OVER(Self, place)                                                                   \
    typedef void pointer;                                                                                    \
    CU2PORT_BOTH void cu2port_advance(ptrdiff_t count) {                                                     \
        place += count;                                                                                      \
    }                                                                                                        \
    CU2PORT_BOTH ptrdiff_t cu2port_minus(const Self &other) const {                                          \
        return place - other.place;                                                                          \
    }                                                                                                        \
    CU2PORT_ITERATOR_MEMBERS(Self)

#endif
