// Which value a search tries first: that in the longest assignment that has had no conflict.
//
// A restart then mends the best attempt so far, instead of starting a new one. On a large, tight
// board that finds a solution several times sooner, and the next one near it.
#pragma once

#include "sat/trail.hpp"

class Target {
    std::vector<uint8_t> is_false;  // By variable.
    size_t length = 0;

public:
    // On a tight board, that a piece is empty says the most. A digit says more than its absence,
    // and so does a star under a general rule.
    explicit Target(const Formula& formula) : is_false(formula.variables, formula.values == 2) {
        for (const auto& rule : formula.propagators)
            for (int cell : rule->cells) is_false[variable(formula.literal(cell, 0))] = false;
    }

    Literal literal(size_t variable) const { return Literal(2 * variable + is_false[variable]); }

    // Takes the first `sound` entries of the trail, unless it has taken as many before.
    void offer(const Trail& trail, size_t sound) {
        if (sound <= length) return;
        length = sound;
        for (size_t place = 0; place < sound; place++)
            is_false[variable(trail.entries[place].literal)] = trail.entries[place].literal & 1;
    }

    // The attempt may be a dead end, so let a shorter one replace it. A solution stays.
    void loosen() {
        if (length < is_false.size()) length = 0;
    }
};
