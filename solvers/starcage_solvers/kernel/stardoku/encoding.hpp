// A Stardoku as a formula.
//
// A *piece* is a part of a 2x2 block. It holds at most one star, and its variable says whether it
// does. Every rule counts over pieces instead of cells, which leaves it very little slack.
#pragma once

#include <array>
#include <cstdlib>
#include <stdexcept>

#include "common/bits.hpp"
#include "sat/formula.hpp"
#include "stardoku/board.hpp"

using Held = std::array<uint64_t, 3>;  // A bit for each row, column and region whose rule applies.
constexpr uint64_t every = ~uint64_t(0);

class StardokuFormula : public Formula {
public:
    static constexpr int max_size = 64;
    const int size, stars;

    StardokuFormula(int size, int stars, Layout layout, const Givens& givens, const Held& held)
        : StardokuFormula(lines_only(size, stars, held)) {
        require_board(size, layout, givens);
        for (const auto& [cell, has_star] : givens) {
            if (has_star) facts.push_back(star(cell));
            else layout[cell] = -1;
        }
        int number = 0;
        for (const Cells& region : regions_of(layout, false))
            if (held[2] >> number++ & 1) block_crowding_cells(region, layout);
        for (size_t cell = 0; cell < layout.size(); cell++)
            if (layout[cell] < 0) facts.push_back(negation(star(cell)));
        sums.reserve(layout.size()), terms.reserve(4 * size),
            cap_members.reserve(16 * layout.size());
        for (bool turned : {false, true}) {
            const std::vector<Cells> regions = regions_of(layout, turned);
            this->turned = turned;
            for (int i = 0; i < size; i++)
                if (held[2] >> i & 1) add_region(regions[i]);
            add_bands(regions, held[turned], held[2]);
        }
        index();
    }

    static Literal star(size_t cell) { return Literal(2 * (cell + 1)); }

private:
    // A set of cells: a bit for each place in each line from `first` up to `end`.
    struct Cells {
        std::array<uint64_t, max_size> lines{};
        int first = max_size, end = 0, count = 0;

        void add(int line, int place) { add_line(line, uint64_t(1) << place), count++; }
        void add_line(int line, uint64_t places) {
            lines[line] |= places;
            first = std::min(first, line), end = std::max(end, line + 1);
        }
        uint64_t at(int line) const { return line >= first && line < end ? lines[line] : 0; }
    };

    bool turned = false;          // Whether lines are columns, rather than rows.
    std::vector<Literal> pieces;  // By top left cell and shape; 0 until it is needed.
    std::vector<Literal> terms;

    StardokuFormula(int size, int stars, const Held& held)
        : size(size), stars(stars), pieces(16 * size * size) {
        for (int cell = 0; cell < size * size; cell++) pieces[16 * cell + 1] = new_variable();
        for (bool columns : {false, true}) turned = columns, add_lines(held[columns]);
        for (int row = 0; row + 1 < size; row++)  // Stars never touch, whichever lines are held.
            for (int column = 0; column + 1 < size; column++) piece(row, column, 15);
        index();
    }

    // The formula without regions. Puzzles come in few sizes, so some of these are kept.
    static StardokuFormula lines_only(int size, int stars, const Held& held) {
        if (size < 1 || size > max_size || stars < 1 || stars > max_size + 1)
            throw std::invalid_argument("the size or star count is out of range");
        if ((held[0] & held[1]) != every) return StardokuFormula(size, stars, held);
        thread_local std::vector<StardokuFormula> kept;
        for (const StardokuFormula& formula : kept)
            if (formula.size == size && formula.stars == stars) return formula;
        if (kept.size() == 4) kept.clear();
        return kept.emplace_back(StardokuFormula(size, stars, held));
    }

    std::vector<Cells> regions_of(const Layout& layout, bool columns) const {
        std::vector<Cells> regions(size);
        for (int row = 0, cell = 0; row < size; row++)
            for (int column = 0; column < size; column++, cell++)
                if (layout[cell] >= 0)
                    regions[layout[cell]].add(columns ? column : row, columns ? row : column);
        return regions;
    }

    // Rules out the cells where a star would leave a small region too little room. Each would
    // otherwise cost a conflict, and without them the covers are tighter.
    void block_crowding_cells(const Cells& region, Layout& layout) const {
        if (region.count > 4 * stars) return;
        for (int row = std::max(region.first - 1, 0); row <= region.end && row < size; row++) {
            uint64_t nearby = region.at(row - 1) | region.at(row) | region.at(row + 1);
            for (nearby = (nearby | nearby << 1 | nearby >> 1) & whole_line(); nearby;
                 nearby &= nearby - 1) {
                const int column = lowest_bit(nearby);
                const int needed = stars - int(region.at(row) >> column & 1);
                if (!has_room(region, row, column, needed)) layout[row * size + column] = -1;
            }
        }
    }

    // False if fewer blocks than are needed cover the cells that are clear of a star.
    static bool has_room(const Cells& cells, int row, int column, int needed) {
        const uint64_t halo = column ? uint64_t(7) << (column - 1) : 3;
        const auto clear = [&](int line) {
            return cells.at(line) & ~(std::abs(line - row) <= 1 ? halo : 0);
        };
        uint64_t lower = clear(cells.first);
        for (int line = cells.first; line < cells.end && needed > 0; line++) {
            uint64_t upper = std::exchange(lower, clear(line + 1));
            for (; upper; needed--) {
                const uint64_t cell = upper & (~upper + 1);
                const uint64_t block = cell | ((upper | lower) & cell << 1 ? cell << 1 : cell >> 1);
                upper &= ~block, lower &= ~block;
            }
        }
        return needed <= 0;
    }

    uint64_t whole_line() const { return ~uint64_t(0) >> (64 - size); }

    // A shape's bits are its cells: 1 2
    //                               4 8
    Literal piece(int row, int column, unsigned shape) {
        if (!(shape & 3)) row++, shape >>= 2;
        if (!(shape & 5)) column++, shape >>= 1;
        const Literal known = pieces[16 * (row * size + column) + shape];
        return known ? known : new_piece(row, column, shape);
    }

    // A piece is the sum of its two rows, and of its two columns. That alone keeps stars apart.
    Literal new_piece(int row, int column, unsigned shape) {
        const Literal total = pieces[16 * (row * size + column) + shape] = new_variable();
        for (unsigned half : {3u, 5u})
            if (shape & ~half)
                sums.push_back(
                    {total, piece(row, column, shape & half), piece(row, column, shape & ~half)});
        if (popcount(shape) == 3)
            sums.push_back({piece(row, column, 15), total, piece(row, column, 15 ^ shape)});
        return total;
    }

    // Cover two adjacent lines with as few pieces as can be, and add those to the terms.
    void cover_strip(int line, uint64_t upper, uint64_t lower) {
        for (uint64_t left = upper | lower; left;) {
            const int place = lowest_bit(left);
            const unsigned shape = (upper >> place & 3) | (lower >> place & 3) << 2;
            const unsigned mirrored = (shape & 9) | (shape & 2) << 1 | (shape & 4) >> 1;
            const auto add = [&](unsigned part) {
                const Literal term =
                    turned ? piece(place, line, mirrored & part) : piece(line, place, shape & part);
                terms.push_back(term);
            };
            // Diagonal pairs get no variable. That leaves at most 8 a cell, which fits 15 bits.
            if (shape == 6 || shape == 9) add(3), add(12);
            else add(15);
            left &= ~(uint64_t(3) << place);
        }
    }

    // Strips start on the lines that have this parity.
    void cover(const Cells& cells, int parity) {
        for (int line = cells.first - ((cells.first ^ parity) & 1); line < cells.end; line += 2)
            cover_strip(line, cells.at(line), cells.at(line + 1));
    }

    void require(int count) {
        add_exactly(terms, count);
        terms.clear();
    }

    // Each line, and each two adjacent lines with their blocks laid in both ways.
    void add_lines(uint64_t held) {
        const uint64_t all = whole_line();
        for (int line = 0; line < size; line++) {
            if (!(held >> line & 1)) continue;
            cover_strip(line, all, 0);
            require(stars);
            if (line + 1 == size || !(held >> (line + 1) & 1)) continue;
            for (uint64_t lead : {0, 1}) {
                cover_strip(line, lead, lead);
                cover_strip(line, all ^ lead, all ^ lead);
                require(2 * stars);
            }
        }
    }

    void add_region(const Cells& region) {
        for (int parity : {0, 1}) {
            cover(region, parity);
            require(stars);
        }
    }

    // Each run of held lines, up to every cut in it. Unless that is the whole board, what lies
    // beyond the cut says something else.
    void add_bands(const std::vector<Cells>& regions, uint64_t lines, uint64_t held) {
        for (int from = 0, to; from < size; from = to + 1) {
            for (to = from; to < size && lines >> to & 1;) to++;
            const bool is_whole = to - from == size && (held & whole_line()) == whole_line();
            for (int cut = from + 1; cut <= to - is_whole; cut++) {
                add_cuts(regions, held, from, cut);
                if (!is_whole && cut < to) add_cuts(regions, held, cut, to);
            }
        }
    }

    // Which regions count as lying in the band is a free choice. On larger boards, each of the
    // likely choices prunes what the others miss.
    void add_cuts(const std::vector<Cells>& regions, uint64_t held, int from, int to) {
        uint64_t third = 0, half = 0, two_thirds = 0;  // The regions with more than that in it.
        for (int i = 0; i < size; i++) {
            const Cells& region = regions[i];
            if (!(held >> i & 1)) continue;
            int inside = region.first >= from && region.end <= to ? region.count : 0;
            if (!inside)
                for (int line = std::max(region.first, from); line < to; line++)
                    inside += popcount(region.lines[line]);
            third |= uint64_t(3 * inside > region.count) << i;
            half |= uint64_t(2 * inside > region.count) << i;
            two_thirds |= uint64_t(3 * inside > 2 * region.count) << i;
        }
        add_cut(regions, from, to, half);
        for (uint64_t chosen : {third, two_thirds})
            if (stars > 2 && chosen != half) add_cut(regions, from, to, chosen);
    }

    // k regions against k lines: what sticks out of the band holds as many stars as what sticks in.
    //     A A B B
    //     A A B c    With A and B chosen for two rows, `a` has a star just if `c` has.
    //     a D C C
    // With fewer regions than lines, or more, the difference in stars is owed.
    void add_cut(const std::vector<Cells>& regions, int from, int to, uint64_t chosen) {
        Cells gained, before, beyond;
        for (int i = 0; i < size; i++) {
            const Cells& region = regions[i];
            const auto add = [&](Cells& cells, int first, int end) {
                for (int line = std::max(first, region.first); line < std::min(end, region.end);
                     line++)
                    cells.add_line(line, region.lines[line]);
            };
            if (chosen >> i & 1) add(before, 0, from), add(beyond, to, size);
            else add(gained, from, to);
        }
        int owed = (to - from - popcount(chosen)) * stars;
        cover(before, from);
        cover(beyond, to);
        for (Literal& term : terms) term = negation(term), owed++;
        cover(gained, to);
        require(owed);
    }
};
