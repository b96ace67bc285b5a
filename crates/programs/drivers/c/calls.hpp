// The ways to call a C++ function, in C++14. This comes before the user's code, out of the reach of its
// macros. It includes no standard header, whose names the user's code may have taken.

#include "driver.h"

namespace queens_driver {

// Of the overloads of `report` that fit a value, the one of the highest rank is chosen.
template <int Level>
struct Rank : Rank<Level - 1> {};
template <>
struct Rank<0> {};
using Best = Rank<3>;

// Each takes its value as it is. If one converted it, the rank alone would not decide.
template <class Other>
void report(const Other&, Rank<0>) {
    queens_driver_text("a value that is neither a number nor a list", -1UL);
}

template <class Number>
void scalar(const Number& number) {
    queens_driver_number(number);
}
inline void scalar(bool value) { queens_driver_bool(value); }
inline void scalar(char letter) { queens_driver_text(&letter, 1); }

template <class Number>
auto report(const Number& number, Rank<1>) -> decltype(queens_driver_number(number)) {
    scalar(number);
}

// In libc++, an element of a `vector<bool>` is an object.
template <class Bit>
auto report(const Bit& bit, Rank<2>) -> decltype(void(bit.operator bool()), queens_driver_number(bit)) {
    queens_driver_bool(bit);
}

template <class Characters>
auto report(const Characters& text, Rank<1>) -> decltype(queens_driver_text(text, 0)) {
    queens_driver_text(text, -1UL);
}

template <class Pair>
auto report(const Pair& pair, Rank<2>) -> decltype(void(pair.second)) {
    queens_driver_open();
    report(pair.first, Best());
    report(pair.second, Best());
    queens_driver_close();
}

template <class List>
auto report(const List& list, Rank<2>) -> decltype(void(list.begin())) {
    queens_driver_open();
    for (const auto& element : list) {
        report(element, Best());
    }
    queens_driver_close();
}

template <class Text>
auto report(const Text& text, Rank<3>) -> decltype(queens_driver_text(text.substr().data(), 0)) {
    queens_driver_text(text.data(), text.size());
}

// `call(), Report()` reports a result while its object lives. After a void call, it is the plain comma.
struct Report {};
template <class Value>
void operator,(const Value& value, Report) {
    queens_driver_stop(&value);
    report(value, Best());
}

// An object for one call. It is on the heap, since it may hold large arrays.
template <class Class>
struct Fresh {
    Class* const object;
    ~Fresh() { delete object; }
};

// `Size` puts off the search for a constructor or a member, so that the lack of one is no error.
template <class Class, class Size>
auto fresh(Size) -> decltype(Fresh<Class>{new Class()}) {
    return {new Class()};
}

template <class Call>
auto attempt(Call call, const int* n, Rank<1>) -> decltype(call(*n), true) {
    if (n != nullptr) {
        queens_driver_start();
        call(*n);
    }
    return true;
}

template <class Call>
bool attempt(Call, const int*, Rank<0>) {
    return false;
}

}  // namespace queens_driver

#define QUEENS_DRIVER_OFFER(name, callee)                                                  \
    if (queens_driver_same(queens_driver_name, #name) &&                                   \
        queens_driver::attempt(                                                            \
            [](auto queens_driver_size) -> decltype(void(callee(queens_driver_size))) {    \
                callee(queens_driver_size), queens_driver::Report();                       \
            },                                                                             \
            queens_driver_n, queens_driver::Best())) {                                     \
        return 1;                                                                          \
    }

#define QUEENS_DRIVER_FUNCTION(name, path) QUEENS_DRIVER_OFFER(name, path)

#define QUEENS_DRIVER_METHOD(name, Class) \
    QUEENS_DRIVER_OFFER(name, queens_driver::fresh<Class>(queens_driver_size).object->name)
