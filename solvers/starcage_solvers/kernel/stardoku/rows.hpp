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
        tallies[0] = {ones(2 * size) * (guard + stars), 0};
        stack[top++] = {0, 0};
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
            if (step.rows) {
                const Tally& above = tallies[step.rows - 1];
                const Choice& made = choices[step.rows - 1][step.pattern];
                tallies[step.rows] = {above.spare - made.takes, above.held + made.gives};
            }
            const auto [spare, held] = tallies[step.rows];
            const auto& row = choices[step.rows];
            size_t end = top;
            for (uint8_t pattern : patterns[step.pattern].followers) {
                const Choice& choice = row[pattern];
                stack[end] = {uint8_t(step.rows + 1), pattern};  // Kept or not without a branch.
                end += ((spare - choice.takes) & (held + choice.promises) & guards) == guards;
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
        std::vector<uint8_t> followers;                         // The patterns that don't touch it.
        std::array<int, max_stars> places{max_size, max_size};  // Past the row for no star.
        Counts to_columns = 0, to_pairs = 0;      // Its stars, in the fields after the regions'.
        std::array<Counts, max_size> promises{};  // To the pairs, from each row.
    };

    // A pattern in a certain row. All zero if it is forbidden there.
    struct Choice {
        Counts takes;     // Its stars, by region and column.
        Counts gives;     // Its stars, by region and pair of columns.
        Counts promises;  // The most that it and the rows below can give, less what is needed.
    };

    struct Step {
        uint8_t rows, pattern;  // How many rows are filled, and the last of them.
    };

    struct Tally {
        Counts spare, held;  // What is left to take, and what has been given.
    };

    const int size, stars;
    const std::vector<Pattern>& patterns;
    int origin = 0, down = size, across = 1;  // Which way the search sees the board.
    std::array<std::array<Choice, max_patterns>, max_size> choices;
    std::array<Step, max_size * max_patterns> stack;
    std::array<uint8_t, max_size + 1> path;
    std::array<Tally, max_size> tallies;  // After each step of the path.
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
                patterns.push_back(pattern_of(columns, size, stars));
        for (Pattern& above : patterns) {
            const unsigned touched = above.columns | above.columns << 1 | above.columns >> 1;
            for (size_t below = 1; below < patterns.size(); below++)
                if (!(patterns[below].columns & touched)) above.followers.push_back(uint8_t(below));
        }
        return patterns;
    }

    static Pattern pattern_of(unsigned columns, int size, int stars) {
        Pattern pattern{columns, {}};
        Counts taken = 0;
        for (int star = 0; star < stars; star++, columns &= columns - 1)
            taken += one(pattern.places[star] = lowest_bit(columns));
        const Counts pairs = taken + (taken >> 3);
        pattern.to_columns = taken << 3 * size, pattern.to_pairs = pairs << 3 * size;
        for (int row = 0; row < size; row++)
            pattern.promises[row] = promised_to_pairs(pairs, size - 1 - row, size, stars)
                                    << 3 * size;
        return pattern;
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
        const Counts lowest = ones(size), offset = lowest * (guard - stars);
        for (int row = size - 1; row >= 0; row--, reach_below = reach) {
            unsigned blocked = 0, needed = 0;
            std::array<Counts, max_size + 1> region_at{};
            for (int column = 0; column < size; column++) {
                const int cell = cell_at(row, column);
                if (layout[cell] < 0) blocked |= 1u << column;
                else region_at[column] = one(layout[cell]);
                needed |= unsigned(starred[cell]) << column;
            }
            for (size_t i = 1, count = patterns.size(); i < count; i++) {
                const Pattern& pattern = patterns[i];
                if (pattern.columns & blocked || needed & ~pattern.columns) {
                    choices[row][i] = {}, reach[i] = 0;
                    continue;
                }
                Counts regions = 0, most = 0;
                for (uint8_t follower : pattern.followers) most |= reach_below[follower];
                for (int column : pattern.places) {
                    const Counts region = region_at[column];
                    regions += region;
                    most |= region | (most & region) << (stars - 1);
                }
                reach[i] = most;
                choices[row][i] = {regions | pattern.to_columns, regions | pattern.to_pairs,
                                   (most - (most >> 1 & lowest) + offset) | pattern.promises[row]};
            }
        }
    }

    // Two adjacent columns get at most one star from any two adjacent rows.
    static Counts promised_to_pairs(Counts pairs, int rows_below, int size, int stars) {
        const int quota = 2 * stars;
        const Counts all = ones(size - 1), unpaired = one(size - 1) * guard;
        if (rows_below / 2 >= quota) return all * guard | unpaired;
        const Counts odd_star = rows_below % 2 ? all : pairs & all;
        return (odd_star + all * (rows_below / 2 + guard - quota)) | unpaired;
    }
};
