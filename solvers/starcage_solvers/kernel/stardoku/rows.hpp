// The search for small boards, which are too easy for a formula and learning to pay off.
//
// It places the stars of a whole row at a time. The counts of all regions and columns fit in one
// word, so a few instructions tell whether any has too many stars, or can no longer get enough.
#pragma once

#include <algorithm>
#include <array>
#include <string>

#include "common/bits.hpp"
#include "common/search.hpp"
#include "stardoku/board.hpp"

class RowSearch {
public:
    static constexpr int max_size = 10, max_stars = 2;
    Trace trace;

    RowSearch(int size, int stars, const Layout& layout, const Givens& givens)
        : size(size), stars(stars), patterns(patterns_of(size, stars)) {
        require_board(size * size, size, layout, givens);
        choose_side(layout);
        list_choices(layout, givens);
        stack[top++] = {ones(2 * size) * (guard + stars), 0, 0, 0};
    }

    // No board of this size takes long enough to need a pause.
    Outcome next(const Deadline&) {
        const Counts guards = ones(2 * size) * guard;
        while (top) {
            const Step step = stack[--top];
            counts.decisions += step.rows > 0;
            path[step.rows] = step.pattern;
            if (step.rows == size) {
                if (trace) tell(size, false);
                return Outcome::found;
            }
            size_t end = top;
            for (uint8_t pattern : patterns[step.pattern].followers) {
                const Choice& choice = choices[step.rows][pattern];
                const Counts spare = step.spare - choice.takes;
                stack[end] = {spare, step.held + choice.gives, uint8_t(step.rows + 1), pattern};
                end += (spare & (step.held + choice.promises) & guards) == guards;  // No branch.
            }
            counts.conflicts += end == top;
            counts.propagations += patterns[step.pattern].followers.size() - (end - top);
            if (trace) tell(step.rows, end == top);
            top = end;
        }
        return Outcome::exhausted;
    }

    std::string solution() const {
        std::string cells(size * size, 0);
        for (int row = 0; row < size; row++)
            for (unsigned left = patterns[path[row + 1]].columns; left; left &= left - 1)
                cells[cell_at(row, lowest_bit(left))] = 1;
        return cells;
    }

    Statistics statistics() const { return counts; }

private:
    // Three bits for each region, and then for each column or each two adjacent columns. A count
    // has an offset such that its top bit, the guard, is set just while all is well.
    using Counts = uint64_t;
    static constexpr int guard = 4;
    static constexpr int max_patterns = 37;

    // A way to fill a row. The first pattern is the empty row above the board.
    struct Pattern {
        unsigned columns;
        std::vector<uint8_t> followers;  // The patterns that don't touch it.
    };

    // A pattern in a certain row. All zero if it is forbidden there.
    struct Choice {
        Counts takes;     // Its stars, by region and column.
        Counts gives;     // Its stars, by region and pair of columns.
        Counts promises;  // The most that it and the rows below can give, less what is needed.
    };

    struct Step {
        Counts spare, held;     // What is left to take, and what has been given.
        uint8_t rows, pattern;  // How many rows are filled, and the last of them.
    };

    const int size, stars;
    const std::vector<Pattern>& patterns;
    int origin = 0, down = size, across = 1;  // Which way the search sees the board.
    std::array<std::array<Choice, max_patterns>, max_size> choices;
    std::array<Step, max_size * max_patterns> stack;
    std::array<uint8_t, max_size + 1> path;
    size_t top = 0;
    Statistics counts;  // A propagation is a pattern that is ruled out.

    static Counts one(int field) { return Counts(1) << 3 * field; }
    static Counts ones(int fields) { return (one(fields) - 1) / 7; }
    int cell_at(int row, int column) const { return origin + row * down + column * across; }

    Places cells_in(int row) const {
        Places cells;
        for (int column = 0; column < size; column++) cells.push_back(cell_at(row, column));
        return cells;
    }

    void tell(int rows, bool is_stuck) const {
        Masks candidates(size * size, 3);
        std::vector<int> values(size);
        for (int row = 0; row < rows; row++)
            for (int column = 0; column < size; column++) {
                values[column] = patterns[path[row + 1]].columns >> column & 1;
                candidates[cell_at(row, column)] = 1 << values[column];
            }
        std::optional<Fact> guess;
        std::optional<Failure> failure;
        if (rows) guess = {cells_in(rows - 1), values, true, 0};
        if (is_stuck) failure = {"row", cells_in(rows), {}};
        trace(rows, rows ? "guess" : "start", guess, candidates, failure);
    }

    static const std::vector<Pattern>& patterns_of(int size, int stars) {
        require(size >= 1 && size <= max_size && stars >= 1 && stars <= max_stars,
                "the size or star count is out of range");
        static const auto all = [] {
            std::array<std::array<std::vector<Pattern>, max_stars>, max_size> table;
            for (int n = 1; n <= max_size; n++)
                for (int s = 1; s <= max_stars; s++) table[n - 1][s - 1] = list_patterns(n, s);
            return table;
        }();
        return all[size - 1][stars - 1];
    }

    static std::vector<Pattern> list_patterns(int size, int stars) {
        std::vector<Pattern> patterns(1);
        for (unsigned columns = 1; columns < 1u << size; columns++)
            if (popcount(columns) == stars && !(columns & columns << 1))
                patterns.push_back({columns, {}});
        for (Pattern& above : patterns) {
            const unsigned touched = above.columns | above.columns << 1 | above.columns >> 1;
            for (size_t below = 1; below < patterns.size(); below++)
                if (!(patterns[below].columns & touched)) above.followers.push_back(uint8_t(below));
        }
        return patterns;
    }

    // A region prunes once its last row is near, so start from the side where regions end soonest.
    void choose_side(const Layout& layout) {
        std::array<std::array<int, max_size>, 4> depths{};  // From each side, by region.
        for (int row = 0, last = size - 1; row < size; row++)
            for (int column = 0; column < size; column++) {
                const int region = layout[row * size + column];
                if (region < 0) continue;
                const int from[] = {row, last - row, column, last - column};
                for (int side = 0; side < 4; side++)
                    depths[side][region] = std::max(depths[side][region], from[side]);
            }
        std::array<int, 4> scores{};
        for (int side = 0; side < 4; side++)
            for (int region = 0; region < size; region++)
                scores[side] += std::max(0, size - 3 - depths[side][region]);
        const auto side = std::max_element(scores.begin(), scores.end()) - scores.begin();
        if (side & 2) std::swap(down, across);
        if (side & 1) origin = (size - 1) * down, down = -down;
    }

    // From the last row up, as what a pattern promises depends on what can follow it.
    void list_choices(Layout layout, const Givens& givens) {
        std::array<bool, max_size * max_size> starred{};
        for (const auto& [cell, has_star] : givens)
            if (has_star) starred[cell] = true;
            else layout[cell] = -1;
        // The most stars that each region can get, as 0, 1 or 3, so that OR takes the maximum.
        std::array<Counts, max_patterns> reach{}, reach_below{};
        for (int row = size - 1; row >= 0; row--, reach_below = reach) {
            unsigned blocked = 0, needed = 0;
            for (int column = 0; column < size; column++) {
                blocked |= unsigned(layout[cell_at(row, column)] < 0) << column;
                needed |= unsigned(starred[cell_at(row, column)]) << column;
            }
            for (size_t i = 1; i < patterns.size(); i++) {
                const Pattern& pattern = patterns[i];
                choices[row][i] = {}, reach[i] = 0;
                if (pattern.columns & blocked || needed & ~pattern.columns) continue;
                Counts regions = 0, columns = 0, most = 0;
                for (uint8_t follower : pattern.followers) most |= reach_below[follower];
                for (unsigned left = pattern.columns; left; left &= left - 1) {
                    const Counts region = one(layout[cell_at(row, lowest_bit(left))]);
                    regions += region, columns += one(lowest_bit(left));
                    most |= region | (most & region) << (stars - 1);
                }
                reach[i] = most;
                const Counts pairs = columns + (columns >> 3);
                const Counts to_regions =
                    most - (most >> 1 & ones(size)) + ones(size) * (guard - stars);
                const Counts to_pairs = promised_to_pairs(pairs, size - 1 - row);
                choices[row][i] = {regions | columns << 3 * size, regions | pairs << 3 * size,
                                   to_regions | to_pairs << 3 * size};
            }
        }
    }

    // Two adjacent columns get at most one star from any two adjacent rows.
    Counts promised_to_pairs(Counts pairs, int rows_below) const {
        const int quota = 2 * stars;
        const Counts all = ones(size - 1), unpaired = one(size - 1) * guard;
        if (rows_below / 2 >= quota) return all * guard | unpaired;
        const Counts odd_star = rows_below % 2 ? all : pairs & all;
        return (odd_star + all * (rows_below / 2 + guard - quota)) | unpaired;
    }
};
