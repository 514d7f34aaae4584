// A rule of weighted sums, and the propagator that knows only their bounds.
#pragma once

#include <algorithm>
#include <limits>
#include <tuple>

#include "common/bits.hpp"
#include "sat/propagator.hpp"

// A weight for each value, and the least and the greatest total.
using WeightedSum = std::tuple<std::vector<int64_t>, int64_t, int64_t>;
using Goal = std::vector<WeightedSum>;  // It asks for all of these.

// The cells meet one of the goals. Each cell's weight is multiplied by its factor.
struct Sums {
    std::vector<int> cells;
    std::vector<int64_t> factors;
    std::vector<Goal> goals;
};

class Bounds : public Propagator {
public:
    explicit Bounds(const Sums& sums) : Propagator(sums.cells), factors(sums.factors) {
        is_idempotent = false;
        for (const Goal& goal : sums.goals) {
            std::vector<AtMost>& limits = goals.emplace_back();
            for (auto [weights, low, high] : goal) {
                limits.push_back({weights, high});
                for (int64_t& weight : weights) weight = -weight;
                limits.push_back({weights, -low});
            }
        }
    }

    bool narrow(Domain* domains, Scratch& scratch) const override {
        const size_t count = cells.size();
        scratch.assign(2 * count, 0);
        uint64_t *const kept = scratch.data(), *const fitting = kept + count;
        bool is_possible = false;
        for (const std::vector<AtMost>& goal : goals) {
            std::copy_n(domains, count, fitting);
            const auto leaves_room = [&](const AtMost& limit) {
                const int64_t room = slack(limit, domains);
                for (size_t cell = 0; cell < count && room >= 0; cell++) {
                    const int64_t most = least(limit, cell, domains[cell]) + room;
                    fitting[cell] &= lighter(limit, cell, domains[cell], most + 1);
                }
                return room >= 0;
            };
            if (!std::all_of(goal.begin(), goal.end(), leaves_room)) continue;
            is_possible = true;
            for (size_t cell = 0; cell < count; cell++) kept[cell] |= fitting[cell];
        }
        std::copy_n(kept, count, domains);
        return is_possible;
    }

    // Each goal has a sum that is too great. By as much as it is, light values can stay.
    void explain(const Domain* failing, Domain* wide, Scratch&) const override {
        for (const std::vector<AtMost>& goal : goals) {
            const auto fails = [&](const Domain* domains) {
                return std::find_if(goal.begin(), goal.end(),
                                    [&](const AtMost& limit) { return slack(limit, domains) < 0; });
            };
            if (fails(wide) != goal.end()) continue;
            const AtMost& limit = *fails(failing);
            int64_t excess = -slack(limit, failing) - 1;
            for (size_t cell = 0; cell < cells.size(); cell++) {
                const int64_t now = least(limit, cell, failing[cell]);
                wide[cell] &= ~lighter(limit, cell, wide[cell], now - excess);
                excess -= now - least(limit, cell, wide[cell]);
            }
        }
    }

private:
    struct AtMost {
        std::vector<int64_t> weights;
        int64_t total;
    };
    const std::vector<int64_t> factors;
    std::vector<std::vector<AtMost>> goals;

    int64_t least(const AtMost& limit, size_t cell, Domain domain) const {
        int64_t lightest = std::numeric_limits<int64_t>::max();
        for (; domain; domain &= domain - 1)
            lightest = std::min(lightest, factors[cell] * limit.weights[lowest_bit(domain)]);
        return lightest;
    }

    Domain lighter(const AtMost& limit, size_t cell, Domain domain, int64_t than) const {
        Domain light = 0;
        for (; domain; domain &= domain - 1) {
            const int value = lowest_bit(domain);
            light |= Domain(factors[cell] * limit.weights[value] < than) << value;
        }
        return light;
    }

    int64_t slack(const AtMost& limit, const Domain* domains) const {
        int64_t room = limit.total;
        for (size_t cell = 0; cell < cells.size(); cell++)
            room -= least(limit, cell, domains[cell]);
        return room;
    }
};
