// The goals of which a cage must meet one: see goals.py in the models.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <memory>
#include <numeric>
#include <stdexcept>
#include <tuple>
#include <type_traits>
#include <vector>

#include "common/bits.hpp"

// MAX_SIZE comes from the module that includes this.
constexpr auto PRIMES = [] {
    if constexpr (MAX_SIZE <= 16) return std::array{2, 3, 5, 7, 11, 13};
    else return std::array{2, 3, 5, 7, 11, 13, 17, 19, 23};
}();

// A set: bit 0 stands for the digit 1.
using Digits = std::conditional_t<MAX_SIZE <= 16, uint16_t, uint32_t>;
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
                if ((product *= PRIMES[p]) > int64_t(1) << 40) return 0;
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

// How many of a cage's cells hold one of these digits.
struct Count {
    Digits digits;
    int least, most;
};

enum class Fold { nothing, sum, product };

struct Goal {
    Fold fold;
    Amount total;  // Only its sum counts, or only its exponents.
    std::vector<Count> counts;

    // What the open cells must come to, after those that are placed.
    int64_t left_after(const Amount& placed) const {
        Amount left = total;
        left.add(placed, -1);
        return fold == Fold::product ? left.small_product() : fold == Fold::sum ? left.sum : 0;
    }
};

// Those of one clue. Python keeps them, and many boards share them.
template <int>  // To Python, each width must be a type of its own.
struct GoalsOf {
    using Given =
        std::tuple<int, std::vector<int>, std::vector<std::tuple<std::vector<int>, int, int>>>;
    std::shared_ptr<std::vector<Goal>> list = std::make_shared<std::vector<Goal>>();

    explicit GoalsOf(Goal goal) { list->push_back(std::move(goal)); }

    explicit GoalsOf(const std::vector<Given>& given) {
        const auto is_sane = [](int number) { return 0 <= number && number < 1 << 15; };
        for (const auto& [fold, total, counts] : given) {
            Goal& goal = list->emplace_back(Goal{Fold(fold), {}, {}});
            const size_t used = goal.fold == Fold::product ? PRIMES.size() : 1;
            if (fold < 0 || fold > 2 || total.size() < used ||
                !std::all_of(total.begin(), total.end(), is_sane) ||
                std::any_of(total.begin() + used, total.end(), [](int unused) { return unused; }))
                throw std::invalid_argument(
                    "a goal has a small sum, or an exponent for each prime");
            std::copy_n(total.begin(), used,
                        used > 1 ? goal.total.exponents.data() : &goal.total.sum);
            for (const auto& [digits, least, most] : counts) {
                if (!is_sane(least) || !is_sane(most)) throw std::invalid_argument("no such count");
                Count& count = goal.counts.emplace_back(Count{0, least, most});
                for (int digit : digits)
                    if (1 <= digit && digit <= MAX_SIZE) count.digits |= just(digit);
            }
        }
    }
};

using Goals = GoalsOf<MAX_SIZE>;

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
    for (const Count& count : goal.counts) {
        const auto is_counted = [&](int digit) { return int((count.digits & just(digit)) != 0); };
        if (count.least) bounds.emplace_back(-count.least, [&](int d) { return -is_counted(d); });
        if (count.most < length) bounds.emplace_back(count.most, is_counted);
    }
    if (goal.fold == Fold::sum) near(goal.total.sum, 0, [](int digit) { return digit; });
    if (goal.fold != Fold::product) return bounds;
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
