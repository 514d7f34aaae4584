// Cages that the puzzle implies: a band of adjacent lines has a known sum and a known product.
#pragma once

#include <optional>
#include <set>

#include "calcudoku/board.hpp"

// What the cage's digits come to, if all its fillings agree on their sum, or on their product.
inline std::optional<Amount> known_amount(const Board& board, int number, Fold fold) {
    const Cage& cage = board.cages[number];
    const auto& goals = *cage.goals;
    if (goals.size() == 1 && goals[0].fold == fold) return goals[0].total;
    const bool multiply = fold == Fold::product;
    std::optional<Amount> known;
    const int* const lanes = cage.table.slots.data();
    for (int index = 0; index < board.state.rows[number]; ++index) {
        Amount amount;
        int lane = 0;
        for (int cell : cage.cells) {
            const bool listed = lane < cage.table.cell_lanes && lanes[lane] == cell;
            amount.add(amount_of(lowest(listed ? cage.table.rows[index][lane++]
                                               : board.state.slots[cell])),
                       1);
        }
        if (known && (multiply ? known->exponents != amount.exponents : known->sum != amount.sum))
            return {};
        known = amount;
    }
    return known;
}

// Known cages cover most of some bands. The cells that are left over, or that stick out, make a
// cage.
inline void add_implied_cages(Board& board) {
    const int size = board.size, own_cages = int(board.cages.size());
    constexpr size_t MOST_CELLS = 6;  // Larger ones cost more than they prune.
    Amount of_line;
    for (int digit = 1; digit <= size; ++digit) of_line.add(amount_of(digit), 1);

    for (Fold fold : {Fold::sum, Fold::product}) {
        const bool multiply = fold == Fold::product;
        std::vector<std::optional<Amount>> known;
        for (int cage = 0; cage < own_cages; ++cage)
            known.push_back(known_amount(board, cage, fold));
        std::set<std::pair<std::vector<int>, std::array<int, PRIMES.size()>>> made;
        const auto imply = [&](const std::vector<int>& cells, Amount total) {
            std::vector<int> open;
            for (int cell : cells) {
                if (several(board.state.slots[cell])) open.push_back(cell);
                else total.add(amount_of(lowest(board.state.slots[cell])), -1);
            }
            const auto value = multiply ? total.exponents : decltype(total.exponents){total.sum};
            if (open.size() <= MOST_CELLS && made.insert({open, value}).second)
                board.add_cage(open, Goals(Goal{fold, total, {}}));
        };
        const auto add_band = [&](auto in_band, int lines) {
            std::vector<int> left_over, sticking_out;
            Amount inner, outer;
            inner.add(of_line, lines), outer.add(of_line, -lines);
            bool covered = true;
            for (int cage = 0; cage < own_cages; ++cage) {
                std::vector<int> inside, outside;
                for (int cell : board.cages[cage].cells)
                    (in_band(cell) ? inside : outside).push_back(cell);
                if (inside.empty()) continue;
                if (known[cage] && outside.empty()) inner.add(*known[cage], -1);
                else left_over.insert(left_over.end(), inside.begin(), inside.end());
                if (known[cage]) outer.add(*known[cage], 1);
                else covered = false;
                sticking_out.insert(sticking_out.end(), outside.begin(), outside.end());
            }
            imply(left_over, inner);
            if (covered) imply(sticking_out, outer);
        };
        for (int first = 0; first < size; ++first)
            for (int last = first; last < size; ++last) {
                add_band([&](int cell) { return first <= cell / size && cell / size <= last; },
                         last - first + 1);
                add_band([&](int cell) { return first <= cell % size && cell % size <= last; },
                         last - first + 1);
            }
    }
}
