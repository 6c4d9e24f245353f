// device_ptr, and the device_reference through which the host reads and writes one element.
#ifndef CU2PORT_THRUST_POINTERS_H
#define CU2PORT_THRUST_POINTERS_H
#pragma GCC system_header

#include "../../cu2port/parallel/stepping.h"
#include "systems.h"

#include <iostream> // programs count on Thrust for it

namespace thrust {

namespace detail {
// The host reaches elements directly unless they are on the device.
enum : int { in_device, in_managed, in_host };
} // namespace detail

template <class T, int Place = detail::in_device> class device_ptr;
template <class T> using universal_ptr = device_ptr<T, detail::in_managed>;
template <class T, class System>
using pointer = device_ptr<T, System::value == host_system_tag::value ? detail::in_host : detail::in_device>;

template <class T> class device_reference {
    T *address;

  public:
    typedef typename std::remove_cv<T>::type value_type;
    typedef device_ptr<T> pointer;

    CU2PORT_BOTH explicit device_reference(pointer place) : address(place.get()) {}
    device_reference(const device_reference &) = default;
    template <class Other, class = cu2port::only_if<std::is_same<const Other, T>::value>>
    CU2PORT_BOTH device_reference(const device_reference<Other> &other) : address((&other).get()) {}
    CU2PORT_BOTH pointer operator&() const {
        return pointer(address);
    }

    CU2PORT_BOTH operator value_type() const {
#ifdef __CUDA_ARCH__
        return *address;
#else
        alignas(T) char bytes[sizeof(T)];
        detail::check(cudaMemcpy(bytes, address, sizeof(T), cudaMemcpyDeviceToHost));
        return *(value_type *)bytes;
#endif
    }
    CU2PORT_BOTH const device_reference &operator=(const value_type &value) const {
#ifdef __CUDA_ARCH__
        *address = value;
#else
        detail::check(cudaMemcpy(address, __builtin_addressof(value), sizeof(T), cudaMemcpyHostToDevice));
#endif
        return *this;
    }
    CU2PORT_BOTH const device_reference &operator=(const device_reference &other) const {
        return *this = other.cu2port_value();
    }
    CU2PORT_BOTH void swap(device_reference other) const {
        value_type held = *this;
        *this = other;
        other = held;
    }
    CU2PORT_BOTH value_type cu2port_value() const {
        return this->operator value_type();
    }

#define CU2PORT_UPDATE(symbol)                                                                               \
    template <class Operand>                                                                                 \
    CU2PORT_BOTH const device_reference &operator symbol(const Operand & operand) const {                    \
        value_type value = cu2port_value();                                                                  \
        value symbol operand;                                                                                \
        return *this = value;                                                                                \
    }
    // clang-format off
    CU2PORT_UPDATE(+=) CU2PORT_UPDATE(-=) CU2PORT_UPDATE(*=) CU2PORT_UPDATE(/=) CU2PORT_UPDATE(%=)
    CU2PORT_UPDATE(&=) CU2PORT_UPDATE(|=) CU2PORT_UPDATE(^=) CU2PORT_UPDATE(<<=) CU2PORT_UPDATE(>>=)
#undef CU2PORT_UPDATE

    CU2PORT_BOTH const device_reference &operator++() const {
        // clang-format on
        return *this += 1;
    }
    CU2PORT_BOTH const device_reference &operator--() const {
        return *this -= 1;
    }
    CU2PORT_BOTH value_type operator++(int) const {
        value_type old = cu2port_value();
        *this += 1;
        return old;
    }
    CU2PORT_BOTH value_type operator--(int) const {
        value_type old = cu2port_value();
        *this -= 1;
        return old;
    }
};

template <class T> CU2PORT_BOTH void swap(device_reference<T> a, device_reference<T> b) {
    a.swap(b);
}

template <class T, int Place> class device_ptr {
    T *address;

  public:
    typedef T element_type;
    typedef typename std::remove_cv<T>::type value_type;
    typedef cu2port::choose<std::is_void<T>::value || Place != detail::in_device,
                            typename std::add_lvalue_reference<T>::type, device_reference<T>>
        reference;
    typedef device_ptr pointer;
    typedef T *raw_pointer;
    typedef cu2port::choose<Place == detail::in_host, host_system_tag, device_system_tag> cu2port_system;

    CU2PORT_BOTH device_ptr() : address(nullptr) {}
    CU2PORT_BOTH device_ptr(decltype(nullptr)) : address(nullptr) {}
    template <class Other> CU2PORT_BOTH explicit device_ptr(Other *raw) : address(static_cast<T *>(raw)) {}
    template <class Other, cu2port::only_if<std::is_convertible<Other *, T *>::value, int> = 0>
    CU2PORT_BOTH device_ptr(const device_ptr<Other, Place> &other) : address(other.get()) {}
    template <class Other, cu2port::only_if<!std::is_convertible<Other *, T *>::value, int> = 0>
    CU2PORT_BOTH explicit device_ptr(const device_ptr<Other, Place> &other)
        : address(static_cast<T *>(other.get())) {}

    CU2PORT_BOTH T *get() const {
        return address;
    }
    CU2PORT_BOTH T *operator->() const {
        return address;
    }
    CU2PORT_BOTH reference operator*() const {
        return element(cu2port::truth<Place != detail::in_device>());
    }
    CU2PORT_BOTH explicit operator bool() const {
        return address != nullptr;
    }
    // It is also a device_vector's iterator.
    CU2PORT_BOTH device_ptr base() const {
        return *this;
    }

    CU2PORT_BOTH T *cu2port_view() const {
        return address;
    }
    CU2PORT_BOTH void cu2port_advance(ptrdiff_t count) {
        address += count;
    }
    CU2PORT_BOTH ptrdiff_t cu2port_minus(const device_ptr &other) const {
        typedef const cu2port::choose<std::is_void<T>::value, char, T> *Sized;
        return (Sized)address - (Sized)other.address;
    }
    CU2PORT_ITERATOR_MEMBERS(device_ptr)

  private:
    CU2PORT_BOTH reference element(std::true_type) const {
        return *address;
    }
    CU2PORT_BOTH reference element(std::false_type) const {
        return reference(*this);
    }
};

#ifdef __cpp_deduction_guides
template <class T> device_ptr(T *) -> device_ptr<T>;
#endif

template <class T> CU2PORT_BOTH device_ptr<T> device_pointer_cast(T *raw) {
    return device_ptr<T>(raw);
}
template <class T> CU2PORT_BOTH device_ptr<T> device_pointer_cast(device_ptr<T> pointer) {
    return pointer;
}
template <class T> CU2PORT_BOTH T *raw_pointer_cast(T *raw) {
    return raw;
}
template <class T, int Place> CU2PORT_BOTH T *raw_pointer_cast(device_ptr<T, Place> pointer) {
    return pointer.get();
}
template <class T> CU2PORT_BOTH T &raw_reference_cast(T &raw) {
    return raw;
}
template <class T> CU2PORT_BOTH T &raw_reference_cast(device_reference<T> reference) {
    return *(&reference).get();
}

template <class T> std::ostream &operator<<(std::ostream &stream, device_ptr<T> pointer) {
    return stream << (const void *)pointer.get();
}
template <class T> std::ostream &operator<<(std::ostream &stream, device_reference<T> reference) {
    return stream << reference.cu2port_value();
}

} // namespace thrust

#endif
