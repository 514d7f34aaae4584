// A cage's clue as goals: sums and products, of which the cage must meet one.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <stdexcept>
#include <string>
#include <vector>

#include "common/bits.hpp"

constexpr int MAX_SIZE = 16;
constexpr std::array<int, 6> PRIMES{2, 3, 5, 7, 11, 13};

using Digits = uint16_t;  // A set: bit 0 stands for the digit 1.
inline Digits just(int digit) { return Digits(1u << (digit - 1)); }
inline int lowest(Digits digits) { return lowest_bit(digits) + 1; }
inline bool several(Digits digits) { return digits & (digits - 1); }
inline int highest(Digits digits) {
    while (several(digits)) digits &= digits - 1;
    return lowest(digits);
}

// What some digits come to. The product is held as its primes' exponents, so it can't overflow.
struct Amount {
    int sum = 0;
    std::array<int, PRIMES.size()> exponents{};

    void add(const Amount& other, int times) {
        sum += times * other.sum;
        for (size_t p = 0; p < PRIMES.size(); ++p) exponents[p] += times * other.exponents[p];
    }

    // The product, or 0 if it is a fraction or more than eight digits can make.
    int64_t small_product() const {
        int64_t product = 1;
        for (size_t p = 0; p < PRIMES.size(); ++p) {
            if (exponents[p] < 0) return 0;
            for (int e = 0; e < exponents[p]; ++e)
                if ((product *= PRIMES[p]) > int64_t(1) << 32) return 0;
        }
        return product;
    }
};

inline const Amount& amount_of(int digit) {
    static const auto amounts = [] {
        std::array<Amount, MAX_SIZE + 1> made;
        for (int d = 1; d <= MAX_SIZE; ++d) {
            made[d].sum = d;
            for (size_t p = 0; p < PRIMES.size(); ++p)
                for (int n = d; n % PRIMES[p] == 0; n /= PRIMES[p]) ++made[d].exponents[p];
        }
        return made;
    }();
    return amounts[digit];
}

struct Goal {
    bool multiply;
    Amount total;  // Its exponents count if `multiply`, and else its sum.
    // For − and ÷: a digit that must be there. The total leaves room for no larger.
    Digits largest = 0;
};

// Whether the number, in decimal, has no other prime factors than a board's digits have.
inline bool factorise(std::string number, Amount& amount) {
    for (size_t p = 0; p < PRIMES.size(); ++p)
        while (number != "1") {
            std::string quotient;
            int remainder = 0;
            for (char figure : number) {
                remainder = 10 * remainder + (figure - '0');
                if (!quotient.empty() || remainder >= PRIMES[p])
                    quotient += char('0' + remainder / PRIMES[p]);
                remainder %= PRIMES[p];
            }
            if (remainder || quotient.empty()) break;
            number = quotient;
            ++amount.exponents[p];
        }
    return number == "1";
}

// A clue is a target in decimal and then its operator, unless that is hidden.
inline std::vector<Goal> goals_of(const std::string& clue, int length, int size) {
    const std::string number = clue.substr(0, clue.find_first_not_of("0123456789"));
    std::string signs = clue.substr(number.size());
    if (number.empty() || number.size() > 1000 || (number[0] == '0' && number != "0") ||
        signs.size() > 1 || signs.find_first_not_of("+-*/") != std::string::npos)
        throw std::invalid_argument("a clue is a number and at most one of + - * /");
    signs = length == 1 ? "+" : !signs.empty() ? signs : length == 2 ? "+-*/" : "+*";
    const int target = number.size() > 4 ? 9999 : std::stoi(number);  // Past every sum.

    std::vector<Goal> goals;
    for (char sign : signs) {
        Amount total{target};
        if (sign == '+' && target <= length * size) goals.push_back({false, total});
        if (sign == '*' && factorise(number, total)) goals.push_back({true, total});
        for (int top = 1; top <= size; ++top) {
            if (sign == '-' && top > target)
                goals.push_back({false, {2 * top - target}, just(top)});
            if (sign == '/' && target && top % target == 0) {
                total = amount_of(top);
                total.add(amount_of(top / target), 1);
                goals.push_back({true, total, just(top)});
            }
        }
    }
    return goals;
}

// The weights of a cage's digits add up to at most `limit`.
struct Bound {
    std::array<int, MAX_SIZE + 1> weight{};
    std::array<int, MAX_SIZE> lightest_first;
    int limit;

    template <class Weigh>
    Bound(int limit, Weigh weigh) : limit(limit) {
        for (int digit = 1; digit <= MAX_SIZE; ++digit) weight[digit] = weigh(digit);
        std::iota(lightest_first.begin(), lightest_first.end(), 1);
        std::sort(lightest_first.begin(), lightest_first.end(),
                  [&](int a, int b) { return weight[a] < weight[b]; });
    }

    int least(Digits digits) const {
        for (int digit : lightest_first)
            if (digits & just(digit)) return weight[digit];
        return 0;
    }

    Digits up_to(int most) const {
        Digits digits = 0;
        for (int digit : lightest_first) {
            if (weight[digit] > most) break;
            digits |= just(digit);
        }
        return digits;
    }
};

// Bounds that together hold just when the goal is met.
inline std::vector<Bound> bounds_of(const Goal& goal, int length) {
    std::vector<Bound> bounds;
    const auto near = [&](int total, int margin, auto weigh) {
        bounds.emplace_back(margin + total, weigh);
        bounds.emplace_back(margin - total, [&](int digit) { return -weigh(digit); });
    };
    if (goal.largest)
        bounds.emplace_back(-1, [&](int digit) { return -(just(digit) == goal.largest); });
    if (!goal.multiply) {
        near(goal.total.sum, 0, [](int digit) { return digit; });
        return bounds;
    }
    // Exponents miss that small digits make a small product. Each rounding is off by less than 1.
    constexpr double SCALE = 4096;
    double magnitude = 0;
    for (size_t p = 0; p < PRIMES.size(); ++p) {
        near(goal.total.exponents[p], 0, [&](int digit) { return amount_of(digit).exponents[p]; });
        magnitude += goal.total.exponents[p] * std::log(PRIMES[p]);
    }
    near(int(SCALE * magnitude), length + 1,
         [&](int digit) { return int(SCALE * std::log(digit)); });
    return bounds;
}
