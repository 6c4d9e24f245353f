// host_vector, device_vector and universal_vector: one class over three kinds of memory.
#ifndef CU2PORT_THRUST_VECTORS_H
#define CU2PORT_THRUST_VECTORS_H
#pragma GCC system_header

#include "copying.h"
#include "memory.h"

#include <algorithm>
#include <initializer_list>

namespace thrust {

namespace detail {

template <class T> struct host_allocator {
    typedef T value_type;

    T *allocate(size_t count) {
        return engine::host_heap::allocate<T>(count);
    }
    void deallocate(T *memory, size_t) {
        engine::host_heap::release(memory);
    }
};

template <class Iterator, class T> void fill_vector(Iterator first, size_t count, const T &value) {
    std::fill_n(first, count, value);
}

// By doubling what is filled, which needs no kernel.
template <class T> void fill_vector(device_ptr<T> first, size_t count, const T &value) {
    if (count)
        *first = value;
    for (size_t filled = 1; filled < count; filled *= 2)
        check(cudaMemcpy((void *)(first.get() + filled), first.get(),
                         (filled < count - filled ? filled : count - filled) * sizeof(T),
                         cudaMemcpyDeviceToDevice));
}

template <class T, class Allocator, class Iterator, class ConstIterator> class vector_base {
    static_assert(std::is_trivially_destructible<T>::value ||
                      std::is_same<Allocator, host_allocator<T>>::value || !std::is_pointer<Iterator>::value,
                  "cu2port's host_vector holds elements that have a destructor only with its own allocator");
    template <class Input> using if_iterator = typename std::iterator_traits<Input>::iterator_category;

    Allocator allocator;
    Iterator items = Iterator();
    size_t length = 0, room = 0;

  public:
    typedef T value_type;
    typedef Allocator allocator_type;
    typedef size_t size_type;
    typedef ptrdiff_t difference_type;
    typedef Iterator iterator, pointer;
    typedef ConstIterator const_iterator, const_pointer;
    typedef iterator_reference_t<iterator> reference;
    typedef iterator_reference_t<const_iterator> const_reference;
    typedef thrust::reverse_iterator<iterator> reverse_iterator;
    typedef thrust::reverse_iterator<const_iterator> const_reverse_iterator;

    vector_base() : allocator() {}
    explicit vector_base(const Allocator &source) : allocator(source) {}
    explicit vector_base(size_t count, const Allocator &source = Allocator()) : vector_base(source) {
        resize(count);
    }
    vector_base(size_t count, const T &value, const Allocator &source = Allocator()) : vector_base(source) {
        resize(count, value);
    }
    template <class Input, class = if_iterator<Input>>
    vector_base(Input first, Input last, const Allocator &source = Allocator()) : vector_base(source) {
        assign(first, last);
    }
    vector_base(std::initializer_list<T> values, const Allocator &source = Allocator())
        : vector_base(values.begin(), values.end(), source) {}
    vector_base(const vector_base &other) : vector_base(other.allocator) {
        assign(other.begin(), other.end());
    }
    vector_base(vector_base &&other) noexcept : vector_base(other.allocator) {
        swap(other);
    }
    template <class... Other>
    vector_base(const vector_base<Other...> &other) : vector_base(other.begin(), other.end()) {}
    template <class... Other>
    vector_base(const std::vector<Other...> &other) : vector_base(other.begin(), other.end()) {}
    ~vector_base() {
        release();
    }

    vector_base &operator=(const vector_base &other) {
        if (this != &other)
            assign(other.begin(), other.end());
        return *this;
    }
    vector_base &operator=(vector_base &&other) noexcept {
        vector_base(std::move(other)).swap(*this);
        return *this;
    }

    size_t size() const {
        return length;
    }
    size_t capacity() const {
        return room;
    }
    size_t max_size() const {
        return __PTRDIFF_MAX__ / sizeof(T);
    }
    bool empty() const {
        return length == 0;
    }
    Allocator get_allocator() const {
        return allocator;
    }

#define CU2PORT_ACCESSORS(qualifier, Place, Reference)                                                       \
    Place data() qualifier {                                                                                 \
        return items;                                                                                        \
    }                                                                                                        \
    Place begin() qualifier {                                                                                \
        return items;                                                                                        \
    }                                                                                                        \
    Place end() qualifier {                                                                                  \
        return items + length;                                                                               \
    }                                                                                                        \
    thrust::reverse_iterator<Place> rbegin() qualifier {                                                     \
        return thrust::reverse_iterator<Place>(end());                                                       \
    }                                                                                                        \
    thrust::reverse_iterator<Place> rend() qualifier {                                                       \
        return thrust::reverse_iterator<Place>(begin());                                                     \
    }                                                                                                        \
    Reference operator[](size_t i) qualifier {                                                               \
        return begin()[i];                                                                                   \
    }                                                                                                        \
    Reference front() qualifier {                                                                            \
        return *begin();                                                                                     \
    }                                                                                                        \
    Reference back() qualifier {                                                                             \
        return begin()[length - 1];                                                                          \
    }
    CU2PORT_ACCESSORS(, iterator, reference)
    CU2PORT_ACCESSORS(const, const_iterator, const_reference)
#undef CU2PORT_ACCESSORS

    const_iterator cbegin() const {
        return begin();
    }
    const_iterator cend() const {
        return end();
    }
    const_reverse_iterator crbegin() const {
        return rbegin();
    }
    const_reverse_iterator crend() const {
        return rend();
    }

    void reserve(size_t count) {
        if (count > room)
            move_to(count);
    }
    void shrink_to_fit() {
        if (length < room)
            move_to(length);
    }
    void resize(size_t count) {
        resize(count, T());
    }
    void resize(size_t count, T value) {
        if (count > length)
            insert(end(), count - length, value);
        length = count;
    }
    void clear() {
        length = 0;
    }
    void push_back(T value) {
        insert(end(), value);
    }
    void pop_back() {
        length--;
    }
    void swap(vector_base &other) {
        std::swap(allocator, other.allocator);
        std::swap(items, other.items);
        std::swap(length, other.length);
        std::swap(room, other.room);
    }
    void assign(size_t count, T value) {
        clear();
        resize(count, value);
    }
    template <class Input, class = if_iterator<Input>> void assign(Input first, Input last) {
        clear();
        insert(end(), first, last);
    }

    iterator insert(const_iterator place, T value) {
        return insert(place, 1, value);
    }
    iterator insert(const_iterator place, size_t count, T value) {
        iterator gap = open(place - cbegin(), count);
        detail::fill_vector(gap, count, value);
        return gap;
    }
    template <class Input, class Category = if_iterator<Input>>
    iterator insert(const_iterator place, Input first, Input last) {
        return insert_range(place - cbegin(), first, last, Category());
    }
    iterator erase(const_iterator place) {
        return erase(place, place + 1);
    }
    iterator erase(const_iterator first, const_iterator last) {
        size_t begin = first - cbegin(), end = last - cbegin();
        shift(end, begin);
        length -= end - begin;
        return items + begin;
    }

  private:
    void release() {
        if (room)
            allocator.deallocate(decltype(allocator.allocate(0))(thrust::raw_pointer_cast(items)), room);
    }
    void move_to(size_t count) {
        vector_base moved(allocator);
        if (count)
            moved.items = iterator(thrust::raw_pointer_cast(moved.allocator.allocate(count)));
        moved.room = count;
        thrust::copy_n(items, length, moved.items);
        moved.length = length;
        swap(moved);
    }
    // Moves the elements from `from` to the end, so that they start at `to`.
    void shift(size_t from, size_t to) {
        vector_base tail(allocator);
        tail.reserve(length - from);
        thrust::copy_n(items + from, length - from, tail.items);
        thrust::copy_n(tail.items, length - from, items + to);
    }
    iterator open(size_t place, size_t count) {
        if (length + count > room)
            move_to(length + count > 2 * length ? length + count : 2 * length);
        shift(place, place + count);
        length += count;
        return items + place;
    }
    template <class Input>
    iterator insert_range(size_t place, Input first, Input last, std::forward_iterator_tag) {
        size_t count = thrust::distance(first, last);
        if (length && length + count > room) { // the range may be this vector's own
            vector_base held(allocator);
            held.insert_range(0, first, last, std::forward_iterator_tag());
            return thrust::copy_n(held.items, count, open(place, count)) - count;
        }
        return thrust::copy_n(first, count, open(place, count)) - count;
    }
    template <class Input>
    iterator insert_range(size_t place, Input first, Input last, std::input_iterator_tag) {
        std::vector<T> held(first, last);
        return insert_range(place, held.begin(), held.end(), std::forward_iterator_tag());
    }
};

template <class Pointer> using normal_iterator = Pointer;

template <class T> using host_base = vector_base<T, host_allocator<T>, T *, const T *>;

template <class T, class... A, class... B>
bool operator==(const vector_base<T, A...> &a, const vector_base<B...> &b) {
    if (a.size() != b.size())
        return false;
    host_base<T> left(a);
    host_base<typename vector_base<B...>::value_type> right(b);
    return std::equal(left.begin(), left.end(), right.begin());
}
template <class... A, class T, class B>
bool operator==(const vector_base<A...> &a, const std::vector<T, B> &b) {
    return a == host_base<T>(b);
}
template <class... A, class T, class B>
bool operator==(const std::vector<T, B> &b, const vector_base<A...> &a) {
    return a == b;
}
template <class... A, class Other> bool operator!=(const vector_base<A...> &a, const Other &b) {
    return !(a == b);
}
template <class... A, class T, class B>
bool operator!=(const std::vector<T, B> &b, const vector_base<A...> &a) {
    return !(a == b);
}

} // namespace detail

// Assignment copies into the memory that the vector has, so pointers to it stay good while the size allows.
#define CU2PORT_VECTOR(name, DefaultAllocator, Iterator, ConstIterator)                                      \
    template <class T, class Allocator = DefaultAllocator>                                                   \
    class name : public detail::vector_base<T, Allocator, Iterator, ConstIterator> {                         \
        typedef detail::vector_base<T, Allocator, Iterator, ConstIterator> Base;                             \
                                                                                                             \
      public:                                                                                                \
        using Base::Base;                                                                                    \
        name() {}                                                                                            \
        template <class Other, class = decltype(cu2port::some<Other>().begin())>                             \
        name &operator=(const Other &other) {                                                                \
            this->assign(other.begin(), other.end());                                                        \
            return *this;                                                                                    \
        }                                                                                                    \
    };                                                                                                       \
    template <class T, class Allocator> void swap(name<T, Allocator> &a, name<T, Allocator> &b) {            \
        a.swap(b);                                                                                           \
    }

CU2PORT_VECTOR(host_vector, detail::host_allocator<T>, T *, const T *)
CU2PORT_VECTOR(device_vector, device_allocator<T>, device_ptr<T>, device_ptr<const T>)
CU2PORT_VECTOR(universal_vector, universal_allocator<T>, universal_ptr<T>, universal_ptr<const T>)
#undef CU2PORT_VECTOR

template <class T>
using universal_host_pinned_vector = universal_vector<T, universal_host_pinned_allocator<T>>;

namespace system {
namespace cuda {
template <class T, class Allocator = device_allocator<T>> using vector = device_vector<T, Allocator>;
using thrust::universal_vector;
} // namespace cuda
} // namespace system

template <class T> device_ptr<T> device_new(size_t count = 1) {
    device_ptr<T> memory = device_malloc<T>(count);
    detail::fill_vector(memory, count, T());
    return memory;
}
template <class T> void device_delete(device_ptr<T> memory, size_t = 1) {
    static_assert(std::is_trivially_destructible<T>::value, "cu2port's device_delete runs no destructor");
    device_free(memory);
}

} // namespace thrust

#endif
