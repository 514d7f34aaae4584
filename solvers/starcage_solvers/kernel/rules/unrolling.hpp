// From sums to a diagram, which sees all that follows from them.
//
// A node is a state: a goal, its totals so far, and the values that each group of cells has used.
#pragma once

#include <string>
#include <unordered_map>

#include "rules/diagram.hpp"
#include "rules/sums.hpp"

using Groups = std::vector<uint64_t>;  // Of cells that differ: a bit for each place in the rule.

// The states of one layer, each once.
class StateSet {
public:
    explicit StateSet(size_t length) : length(length) {}

    size_t size() const { return numbers.size() / length; }
    const int64_t* operator[](size_t state) const { return &numbers[state * length]; }

    void clear(size_t room) {
        size_t places = 16;
        while (places < 2 * room) places *= 2;
        numbers.clear(), slots.assign(places, 0);
    }

    uint32_t add(const int64_t* state) {
        uint64_t hash = 0;
        for (size_t i = 0; i < length; i++) hash = (hash + state[i]) * 0x9e3779b97f4a7c15;
        for (size_t at = hash >> 40;; at++) {
            uint32_t& slot = slots[at & (slots.size() - 1)];
            if (!slot) numbers.insert(numbers.end(), state, state + length), slot = size();
            if (std::equal(state, state + length, (*this)[slot - 1])) return slot - 1;
        }
    }

private:
    size_t length;
    std::vector<int64_t> numbers;
    std::vector<uint32_t> slots;
};

// Keeps the edges from which a path goes on to the last layer.
inline void drop_dead_ends(Layers& layers) {
    std::vector<char> is_live(layers.nodes);
    std::fill(is_live.begin() + layers.before_last_nodes, is_live.end(), 1);
    for (size_t edge = layers.edges.size(); edge--;)
        is_live[layers.edges[edge].from] |= is_live[layers.edges[edge].to];
    uint32_t kept = 0, edge = 0;
    for (uint32_t& start : layers.starts) {
        for (; edge < start; edge++)
            if (is_live[layers.edges[edge].to]) layers.edges[kept++] = layers.edges[edge];
        start = kept;
    }
    layers.edges.resize(kept);
}

struct Unrolled {
    std::shared_ptr<const Layers> layers;  // None if they took too much effort.
    size_t effort;
};

inline Unrolled unrolled(const Sums& sums, const Groups& groups, int values) {
    constexpr size_t most_effort = 6000;  // A larger diagram costs more than it saves.
    size_t effort = 0;
    const size_t cells = sums.cells.size();
    size_t most_sums = 0;
    for (const Goal& goal : sums.goals) most_sums = std::max(most_sums, goal.size());

    // What the cells from each one on can add to a sum, at least and at most.
    std::vector<std::pair<int64_t, int64_t>> rests(sums.goals.size() * most_sums * (cells + 1));
    const auto rest = [&](size_t goal, size_t sum, size_t cell) -> auto& {
        return rests[(goal * most_sums + sum) * (cells + 1) + cell];
    };
    for (size_t goal = 0; goal < sums.goals.size(); goal++)
        for (size_t sum = 0; sum < sums.goals[goal].size(); sum++) {
            const std::vector<int64_t>& weights = std::get<0>(sums.goals[goal][sum]);
            const auto [lightest, heaviest] = std::minmax_element(weights.begin(), weights.end());
            for (size_t cell = cells; cell--;) {
                const int64_t a = sums.factors[cell] * *lightest,
                              b = sums.factors[cell] * *heaviest;
                const auto [least, most] = rest(goal, sum, cell + 1);
                rest(goal, sum, cell) = {least + std::min(a, b), most + std::max(a, b)};
            }
        }

    const size_t totals_at = 1, used_at = totals_at + most_sums;
    std::vector<int64_t> next(used_at + groups.size());
    const auto step = [&](const int64_t* state, size_t cell, int value) {
        const size_t goal = next[0] = state[0];
        for (size_t group = 0; group < groups.size(); group++) {
            const int64_t used = state[used_at + group];
            const int64_t taken = int64_t(groups[group] >> cell & 1) << value;
            if (used & taken) return false;
            next[used_at + group] = groups[group] >> cell >> 1 ? used | taken : 0;
        }
        std::fill_n(next.data() + totals_at, most_sums, 0);
        for (size_t sum = 0; sum < sums.goals[goal].size(); sum++) {
            const auto& [weights, low, high] = sums.goals[goal][sum];
            const auto [least, most] = rest(goal, sum, cell + 1);
            const int64_t total = state[totals_at + sum] + sums.factors[cell] * weights[value];
            if (total + least > high || total + most < low) return false;
            const bool is_safe = total + least >= low && total + most <= high;
            next[totals_at + sum] = is_safe ? low - least : total;  // All safe totals are as one.
        }
        return true;
    };

    Layers layers;
    StateSet before(next.size()), after(next.size());
    after.clear(sums.goals.size());
    for (next[0] = 0; size_t(next[0]) < sums.goals.size(); next[0]++) after.add(next.data());
    layers.nodes = layers.first_nodes = uint32_t(after.size());
    for (size_t cell = 0; cell < cells; cell++) {
        std::swap(before, after);
        if ((effort += before.size() * values) > most_effort) return {nullptr, most_effort};
        after.clear(before.size() * values);
        const uint32_t from = layers.before_last_nodes, to = layers.nodes;
        for (uint32_t state = 0; state < before.size(); state++)
            for (int value = 0; value < values; value++)
                if (step(before[state], cell, value))
                    layers.edges.push_back(
                        {from + state, to + after.add(next.data()), uint32_t(value)});
        layers.starts.push_back(uint32_t(layers.edges.size()));
        layers.before_last_nodes = to, layers.nodes += uint32_t(after.size());
    }
    drop_dead_ends(layers);
    layers.index(values);
    return {std::make_shared<Layers>(std::move(layers)), effort};
}

// Boards have few shapes of cage, so the latest diagrams are kept.
inline Unrolled diagram_of(const Sums& sums, const Groups& groups, int values) {
    thread_local std::unordered_map<std::string, Unrolled> kept;
    thread_local size_t effort_kept = 0;
    thread_local std::string key;
    const auto add = [](int64_t number) { key.append(reinterpret_cast<char*>(&number), 8); };
    const auto add_all = [&](const auto& numbers) {
        add(numbers.size()),
            key.append(reinterpret_cast<const char*>(numbers.data()), 8 * numbers.size());
    };
    key.clear(), add(values), add_all(groups), add_all(sums.factors);
    for (const Goal& goal : sums.goals) {
        add(goal.size());
        for (const auto& [weights, low, high] : goal) add_all(weights), add(low), add(high);
    }
    if (const auto known = kept.find(key); known != kept.end()) return known->second;
    if (effort_kept > 1'000'000) kept.clear(), effort_kept = 0;
    const Unrolled found = unrolled(sums, groups, values);
    effort_kept += found.effort + key.size();
    return kept[key] = found;
}
