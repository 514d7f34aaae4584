// Running totals along a *strip* of two adjacent lines.
//
// No two adjacent places of a strip both have a star. On a tight board that leaves each total only
// two or three values, and a variable for each lets one learned clause cover many placements.
//     place   1  2  3  4  5  6  7  8  9      With four stars in nine places,
//     least   0  0  1  1  2  2  3  3  4      the total so far lies between these.
//     most    1  1  2  2  3  3  4  4  4
#pragma once

#include "sat/formula.hpp"

class Totals {
public:
    Totals(int length, int stars) : length(length), stars(stars) {}

    // With fewer stars the search is over too soon, and with more room a total says too little.
    bool is_worthwhile() const {
        return stars >= 8 && length >= 2 * stars && length <= 2 * stars + 4;
    }

    size_t variables() const {
        size_t count = 0;
        for (int places = 1; places <= length; places++) count += most(places) - least(places);
        return count;
    }

    // `area(places, least)` is what a variable is about. `piece(from, span)` is the literal for a
    // star in one or two places.
    template <class Area, class Piece>
    void add_to(Formula& formula, Area area, Piece piece) const {
        std::vector<std::vector<Literal>> at_least(length + 1);  // By places, and then by stars.
        for (int places = 0; places <= length; places++) {
            std::vector<Literal>& now = at_least[places];
            for (int total = 0; total <= stars + 1; total++)
                now.push_back(total <= least(places) ? always
                              : total > most(places) ? never
                                                     : formula.new_variable(area(places, total)));
            for (int span = 1; span <= std::min(places, 2); span++) {
                const std::vector<Literal>& before = at_least[places - span];
                const Literal star = piece(places - span, span);
                for (int total = 0; total <= stars; total++) {
                    if (span == 1) formula.add_clause(negation(before[total]), now[total]);
                    else formula.add_clause(negation(now[total + 1]), before[total]);
                    formula.add_clause(negation(before[total]), negation(star), now[total + 1]);
                    formula.add_clause(negation(now[total]), star, before[total]);
                }
            }
        }
    }

private:
    const int length, stars;

    int least(int places) const { return std::max(0, stars - (length - places + 1) / 2); }
    int most(int places) const { return std::min(stars, (places + 1) / 2); }
};
