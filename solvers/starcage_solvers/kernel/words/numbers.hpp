// Squares, cubes, triangular numbers and primes: exact tests up to 18 digits, and sieves beyond.
#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <vector>

constexpr size_t EXACT_LENGTH = 18;

// Between them, the primes up to 103.
constexpr std::array<uint32_t, 11> SIEVE_MODULI{9 * 7 * 11 * 13, 17 * 19 * 23, 29 * 31,  37 * 41,
                                                43 * 47,         53 * 59,      61 * 67,  71 * 73,
                                                79 * 83,         89 * 97,      101 * 103};

enum class Property { square, cube, triangular, prime };

inline Property property_named(const std::string& name) {
    if (name == "square") return Property::square;
    if (name == "cube") return Property::cube;
    if (name == "triangular") return Property::triangular;
    if (name == "prime") return Property::prime;
    throw std::invalid_argument("there is no such property");
}

// Montgomery's multiplication modulo an odd number below 2⁶³. It holds x as x·2⁶⁴.
class Montgomery {
    uint64_t modulus, inverse;

    static uint64_t high_half(uint64_t a, uint64_t b) {
        const uint64_t a0 = uint32_t(a), a1 = a >> 32, b0 = uint32_t(b), b1 = b >> 32;
        const uint64_t middle = a1 * b0 + (a0 * b0 >> 32);
        return a1 * b1 + (middle >> 32) + ((a0 * b1 + uint32_t(middle)) >> 32);
    }

public:
    const uint64_t one;

    explicit Montgomery(uint64_t modulus)
        : modulus(modulus), inverse(modulus), one((0 - modulus) % modulus) {
        for (int bits = 3; bits < 64; bits *= 2) inverse *= 2 - modulus * inverse;
    }

    uint64_t times(uint64_t a, uint64_t b) const {
        const uint64_t high = high_half(a, b), excess = high_half(a * b * inverse, modulus);
        return high < excess ? high + modulus - excess : high - excess;
    }

    uint64_t power(uint64_t base, uint64_t exponent) const {
        uint64_t result = one, factor = 0;
        while (base--)
            if ((factor += one) >= modulus) factor -= modulus;
        for (; exponent; exponent /= 2, factor = times(factor, factor))
            if (exponent % 2) result = times(result, factor);
        return result;
    }
};

// Miller and Rabin's test. No composite below 3.8·10¹⁸ passes it for all these bases.
inline bool is_prime(uint64_t number) {
    constexpr std::array<uint64_t, 9> BASES{2, 3, 5, 7, 11, 13, 17, 19, 23};
    for (uint64_t base : BASES)
        if (number % base == 0) return number == base;
    if (number < 29 * 29) return number > 1;
    const Montgomery field(number);
    uint64_t odd = number - 1;
    int twos = 0;
    for (; odd % 2 == 0; odd /= 2) ++twos;
    for (uint64_t base : BASES) {
        uint64_t x = field.power(base, odd);
        if (x == field.one) continue;
        for (int left = twos; x != number - field.one; x = field.times(x, x))
            if (--left == 0) return false;
    }
    return true;
}

// A double's root is off by far less than a half, and the check itself is in integers.
inline bool has(Property property, uint64_t number) {
    if (property == Property::prime) return is_prime(number);
    if (property == Property::triangular) number = 8 * number + 1;
    const bool cube = property == Property::cube;
    const auto root =
        uint64_t((cube ? std::cbrt(double(number)) : std::sqrt(double(number))) + 0.5);
    return root * root * (cube ? root : 1) == number;
}

// For each remainder, whether a number with the property can leave it.
inline std::vector<char> remainders(Property property, uint32_t modulus) {
    std::vector<char> possible(modulus, property == Property::prime);
    for (uint64_t n = 0; n < modulus; ++n) {
        if (property == Property::square) possible[n * n % modulus] = true;
        else if (property == Property::cube) possible[n * n * n % modulus] = true;
        else if (property == Property::triangular) possible[n * (n + 1) / 2 % modulus] = true;
        else if (n > 1 && modulus % n == 0 && is_prime(n))
            for (uint64_t multiple = 0; multiple < modulus; multiple += n)
                possible[multiple] = multiple == n;
    }
    return possible;
}
