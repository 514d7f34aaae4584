// An entry of a count is a state of some words, and then its ways: a number of some limbs.
#pragma once

#include <cmath>

#include "counting/pages.hpp"

struct Shape {
    size_t words, limbs;
};

// The commonest shapes are compiled apart, so that their loops unroll.
template <size_t Words, size_t Limbs>
struct FixedShape {
    static constexpr size_t words = Words, limbs = Limbs;
};

template <class S>
constexpr size_t stride(S shape) {
    return shape.words + shape.limbs;
}

template <class Work>
void with_shape(Shape shape, Work work) {
    const auto is = [&](size_t words, size_t limbs) {
        return shape.words == words && shape.limbs == limbs;
    };
    if (is(1, 1)) work(FixedShape<1, 1>());
    else if (is(2, 1)) work(FixedShape<2, 1>());
    else if (is(3, 1)) work(FixedShape<3, 1>());
    else if (is(4, 1)) work(FixedShape<4, 1>());
    else if (is(5, 1)) work(FixedShape<5, 1>());
    else if (is(6, 1)) work(FixedShape<6, 1>());
    else if (is(3, 2)) work(FixedShape<3, 2>());
    else work(shape);
}

inline void add(Word* sum, const Word* term, size_t limbs) {
    Word carry = 0;
    for (size_t i = 0; i < limbs; ++i) {
        const Word part = term[i] + carry;
        sum[i] += part;
        carry = (part < carry) | (sum[i] < part);
    }
}

inline double to_double(const Word* number, size_t limbs) {
    double value = 0;
    for (size_t i = limbs; i--;) value = value * 0x1p64 + double(number[i]);
    return value;
}

inline void from_double(double whole, Word* number, size_t limbs) {
    for (size_t i = 0; i < limbs; ++i, whole = std::floor(whole * 0x1p-64))
        number[i] = Word(std::fmod(whole, 0x1p64));
}

template <class WordAt>
Word hash(size_t words, Word salt, WordAt word_at) {
    for (size_t i = 0; i < words; ++i) {
        salt = (salt ^ word_at(i)) * 0x9e3779b97f4a7c15;
        salt ^= salt >> 32;
    }
    salt *= 0xd6e8feb86659fd93;
    return salt ^ salt >> 32;
}

inline Word hash(const Word* state, size_t words, Word salt) {
    return hash(words, salt, [&](size_t i) { return state[i]; });
}
