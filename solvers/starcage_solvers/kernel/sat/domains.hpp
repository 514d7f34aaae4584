// The values that each cell still has, and the general rules that have yet to look at them.
#pragma once

#include "sat/formula.hpp"

class Domains {
public:
    static constexpr uint32_t no_rule = UINT32_MAX;

    // Without general rules it stays empty, and costs nothing.
    explicit Domains(const Formula& formula)
        : formula(formula),
          now(formula.propagators.empty() ? 0 : formula.cells, ~Domain(0) >> (32 - formula.values)),
          waiting(formula.propagators.size()),
          is_waiting(waiting.size(), true) {
        std::iota(waiting.begin(), waiting.end(), 0);
    }

    bool is_used() const { return !now.empty(); }
    Domain operator[](size_t cell) const { return now[cell]; }
    Domain before_any_choice(size_t cell) const { return (saved.empty() ? now : saved)[cell]; }

    void save() { saved.insert(saved.end(), now.begin(), now.end()); }

    void restore(size_t level) {
        std::copy_n(saved.begin() + level * now.size(), now.size(), now.begin());
        saved.resize(level * now.size());
        while (next_rule() != no_rule) continue;
    }

    // Takes in a true literal. The rule that is `aware` of it need not look again.
    void take(Literal literal, uint32_t aware) {
        const auto [cell, lost] = formula.losses[literal];
        if (!lost) return;
        now[cell] &= ~lost;
        for (uint32_t rule : formula.propagators_of[cell])
            if (rule != aware && !std::exchange(is_waiting[rule], true)) waiting.push_back(rule);
    }

    uint32_t next_rule() {
        if (done == waiting.size()) return waiting.clear(), done = 0, no_rule;
        is_waiting[waiting[done]] = false;
        return waiting[done++];
    }

private:
    const Formula& formula;
    std::vector<Domain> now, saved;
    std::vector<uint32_t> waiting;
    std::vector<char> is_waiting;
    size_t done = 0;
};
