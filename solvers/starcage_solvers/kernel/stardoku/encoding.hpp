// A Stardoku as a formula.
//
// A *piece* is a part of a 2x2 block. It holds at most one star, and its variable says whether it
// does. Every rule counts over pieces instead of cells, which leaves it very little slack.
#pragma once

#include <array>
#include <cstdlib>

#include "common/bits.hpp"
#include "rules/rules.hpp"
#include "stardoku/board.hpp"
#include "stardoku/totals.hpp"

// The stars of each row, or of each column. 0 is for one whose rule is left out.
using Lines = std::vector<int>;
// A set of regions, and the stars of each in the same way.
using Regions = std::pair<Layout, std::vector<int>>;

class StardokuFormula : public Formula {
public:
    static constexpr int max_size = 64;

    StardokuFormula(const std::array<Lines, 2>& lines, const std::vector<Regions>& sets,
                    const Givens& givens, const Rules& rules, const Strategy& strategy)
        : StardokuFormula(lines_only(
              lines, {strategy.uses("pieces"), strategy.uses("bands"), strategy.uses("totals")})) {
        require(!sets.empty(), "there is no layout");
        is_empty.resize(cells);
        for (const auto& [layout, stars] : sets) {
            require_board(cells, stars.size(), layout, givens);
            for (size_t cell = 0; cell < cells; cell++) is_empty[cell] |= layout[cell] < 0;
        }
        for (const auto& [cell, has_star] : givens) {
            if (has_star) facts.push_back(mark(cell));
            else is_empty[cell] = true;
        }
        turned = false;
        if (strategy.uses("crowding"))
            for (const Regions& set : sets)
                for (const Region& region : regions_of(set)) block_crowding_cells(region);
        for (size_t cell = 0; cell < cells; cell++)
            if (is_empty[cell]) facts.push_back(negation(mark(cell)));
        sums.reserve(cells), terms.reserve(4 * max_size), cap_members.reserve(16 * cells);
        for (const Regions& set : sets)
            for (bool columns : {false, true}) {
                turned = columns;
                std::vector<Region> regions = regions_of(set);
                stating = "region";
                for (const Region& region : regions) add_region(region);
                stating = "cut";
                add_bands(regions, strategy.uses("cuts"));
            }
        RuleAdder(*this, rules, strategy);
        index();
    }

private:
    static constexpr size_t most_totals = 12'000;  // The largest boards get them one way only.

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

    struct Region : Cells {
        int stars = 0;
        int share = 0;  // Of a band: 1 if over a third lies in it, 2 over half, 3 over two thirds.
    };

    struct Tuning {
        bool pieces, bands, totals;
    };

    std::array<Lines, 2> lines;
    Tuning uses;
    int height;
    bool turned = false;          // Whether lines are columns, rather than rows.
    std::vector<char> is_empty;   // By cell: whether that is known from the start.
    std::vector<Literal> pieces;  // By top left cell and shape; 0 until it is needed.
    std::vector<Literal> terms;

    StardokuFormula(const std::array<Lines, 2>& lines, Tuning uses)
        : Formula(lines[0].size() * lines[1].size(), 2),
          lines(lines),
          uses(uses),
          height(int(lines[0].size())),
          pieces(16 * cells) {
        width = int(lines[1].size());
        for (size_t cell = 0; cell < cells; cell++) pieces[16 * cell + 1] = mark(cell);
        size_t room_for_totals = uses.pieces && uses.totals ? most_totals : 0;
        for (bool columns : {false, true}) turned = columns, add_lines(room_for_totals);
        stating = "touching";
        // Stars never touch, whichever lines are held. A single line has only halves of blocks.
        const unsigned block = (height > 1 ? 15 : 3) & (width > 1 ? 15 : 5);
        for (int row = 0; row < std::max(height - 1, 1); row++)
            for (int column = 0; column < std::max(width - 1, 1); column++)
                if (uses.pieces) piece(row, column, block);
                else add_between(marks(row, column, block), 0, 1);
        if (is_whole(lines[0]) && is_whole(lines[1]) && total(lines[0]) != total(lines[1]))
            facts.push_back(never);
        index();
    }

    static bool is_whole(const Lines& stars) { return !std::count(stars.begin(), stars.end(), 0); }
    static bool is_even(const Lines& stars) {
        return std::equal(stars.begin() + 1, stars.end(), stars.begin());
    }
    static int total(const Lines& stars) { return std::accumulate(stars.begin(), stars.end(), 0); }

    // The formula without regions. Puzzles come in few sizes, so some of these are kept.
    static StardokuFormula lines_only(const std::array<Lines, 2>& lines, Tuning uses) {
        for (const Lines& stars : lines) {
            require(stars.size() >= 1 && stars.size() <= max_size, "the size is out of range");
            require_stars(stars);
        }
        const bool is_usual =
            is_whole(lines[0]) && is_whole(lines[1]) && uses.pieces && uses.bands && uses.totals;
        if (!is_usual) return StardokuFormula(lines, uses);
        thread_local std::vector<StardokuFormula> kept;
        for (const StardokuFormula& formula : kept)
            if (formula.lines == lines) return formula;
        if (kept.size() == 4) kept.clear();
        return kept.emplace_back(StardokuFormula(lines, uses));
    }

    static void require_stars(const std::vector<int>& counts) {
        for (int stars : counts)
            require(stars >= 0 && stars < 10'000, "the star count is out of range");
    }

    std::vector<Region> regions_of(const Regions& set) const {
        const auto& [layout, stars] = set;
        require_stars(stars);
        std::vector<Region> regions(stars.size());
        for (size_t i = 0; i < stars.size(); i++) regions[i].stars = stars[i];
        for (int row = 0, cell = 0; row < height; row++)
            for (int column = 0; column < width; column++, cell++)
                if (!is_empty[cell])
                    regions[layout[cell]].add(turned ? column : row, turned ? row : column);
        return regions;
    }

    // Rules out the cells where a star would leave a small region too little room. Each would
    // otherwise cost a conflict, and without them the covers are tighter.
    void block_crowding_cells(const Region& region) {
        if (region.count > 4 * region.stars) return;
        for (int row = std::max(region.first - 1, 0); row <= region.end && row < height; row++) {
            uint64_t nearby = region.at(row - 1) | region.at(row) | region.at(row + 1);
            for (nearby = (nearby | nearby << 1 | nearby >> 1) & whole_line(); nearby;
                 nearby &= nearby - 1) {
                const int column = lowest_bit(nearby);
                const int needed = region.stars - int(region.at(row) >> column & 1);
                if (!has_room(region, row, column, needed)) is_empty[row * width + column] = true;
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

    uint64_t whole_line() const { return ~uint64_t(0) >> (64 - (turned ? height : width)); }

    // A shape's bits are its cells: 1 2
    //                               4 8
    Literal piece(int row, int column, unsigned shape) {
        if (!(shape & 3)) row++, shape >>= 2;
        if (!(shape & 5)) column++, shape >>= 1;
        const Literal known = pieces[16 * (row * width + column) + shape];
        return known ? known : new_piece(row, column, shape);
    }

    std::vector<Literal> marks(int row, int column, unsigned shape) const {
        std::vector<Literal> found;
        for (int bit = 0; bit < 4; bit++)
            if (shape >> bit & 1) found.push_back(mark((row + bit / 2) * width + column + bit % 2));
        return found;
    }

    // A piece is the sum of its two rows, and of its two columns. That alone keeps stars apart.
    Literal new_piece(int row, int column, unsigned shape) {
        const Literal total = pieces[16 * (row * width + column) + shape] =
            new_variable({uint8_t(row), uint8_t(column), 2, 2, 1, uint8_t(15 ^ shape)});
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
            if (!uses.pieces) {
                for (unsigned cell : {1, 2, 4, 8})
                    if ((turned ? mirrored : shape) & cell) add(cell);
            } else if (shape == 6 || shape == 9 || (variables >= most_variables && shape != 15)) {
                // Diagonal pairs get no variable, and nor do three cells if variables run out.
                for (unsigned half : {3, 12})
                    if ((turned ? mirrored : shape) & half) add(half);
            } else {
                add(15);
            }
            left &= ~(uint64_t(3) << place);
        }
    }

    // Strips start on the lines that have this parity.
    void cover(const Cells& cells, int parity) {
        for (int line = cells.first - ((cells.first ^ parity) & 1); line < cells.end; line += 2)
            cover_strip(line, cells.at(line), cells.at(line + 1));
    }

    void ask_for(int stars) {
        add_between(terms, stars, stars);
        terms.clear();
    }

    // Each line, and each two adjacent lines: by running totals, or by blocks laid in both ways.
    void add_lines(size_t& room_for_totals) {
        const uint64_t all = whole_line();
        const Lines& stars = lines[turned];
        const Totals totals(popcount(all), 2 * stars[0]);
        const bool by_totals = totals.is_worthwhile() && is_even(stars) &&
                               totals.variables() * stars.size() <= room_for_totals;
        if (by_totals) room_for_totals -= totals.variables() * stars.size();
        for (int line = 0; line < int(stars.size()); line++) {
            if (!stars[line]) continue;
            stating = "rule";
            cover_strip(line, all, 0);
            ask_for(stars[line]);
            if (!uses.bands || line + 1 == int(stars.size()) || !stars[line + 1]) continue;
            if (by_totals) {
                add_totals(totals, uint8_t(line));
                continue;
            }
            stating = "band";
            for (uint64_t lead : {0, 1}) {
                cover_strip(line, lead, lead);
                cover_strip(line, all ^ lead, all ^ lead);
                ask_for(stars[line] + stars[line + 1]);
            }
        }
    }

    void add_totals(const Totals& totals, uint8_t line) {
        const auto area = [&](uint8_t places, uint8_t least) {
            return turned ? Area{0, line, places, 2, least, 0} : Area{line, 0, 2, places, least, 0};
        };
        totals.add_to(*this, area, [&](int from, int span) {
            return turned ? piece(from, line, span == 1 ? 3 : 15)
                          : piece(line, from, span == 1 ? 5 : 15);
        });
    }

    void add_region(const Region& region) {
        if (!region.stars) return;
        for (int parity : {0, 1}) {
            cover(region, parity);
            ask_for(region.stars);
        }
    }

    // Each run of held lines, up to every cut in it. Unless that is the whole board, what lies
    // beyond the cut says something else.
    void add_bands(std::vector<Region>& regions, bool uses_cuts) {
        const Lines& stars = lines[turned];
        const int length = int(stars.size());
        int held = 0, in_regions = 0;
        for (const Region& region : regions) held += region.stars > 0, in_regions += region.stars;
        if (!held) return;
        const bool all_hold = is_whole(stars) && held == int(regions.size());
        if (all_hold && in_regions != total(stars)) facts.push_back(never);
        for (int from = 0, to; uses_cuts && from < length; from = to + 1) {
            for (to = from; to < length && stars[to];) to++;
            for (int cut = from + 1; cut <= to - all_hold; cut++) {
                add_cuts(regions, from, cut);
                if (!all_hold && cut < to) add_cuts(regions, cut, to);
            }
        }
    }

    // Which regions count as lying in the band is a free choice. On larger boards, each of the
    // likely choices prunes what the others miss.
    void add_cuts(std::vector<Region>& regions, int from, int to) {
        std::array<bool, 4> occurs{};
        for (Region& region : regions) {
            if (!region.stars) continue;
            int inside = region.first >= from && region.end <= to ? region.count : 0;
            if (!inside)
                for (int line = std::max(region.first, from); line < to; line++)
                    inside += popcount(region.lines[line]);
            const int all = region.count;
            region.share = (3 * inside > all) + (2 * inside > all) + (3 * inside > 2 * all);
            occurs[region.share] = true;
        }
        add_cut(regions, from, to, 2);
        if (lines[turned][from] <= 2) return;
        if (occurs[1]) add_cut(regions, from, to, 1);
        if (occurs[2]) add_cut(regions, from, to, 3);
    }

    // k regions against k lines: what sticks out of the band holds as many stars as what sticks in.
    //     A A B B
    //     A A B c    With A and B chosen for two rows, `a` has a star just if `c` has.
    //     a D C C
    // With fewer regions than lines, or more, the difference in stars is owed.
    void add_cut(const std::vector<Region>& regions, int from, int to, int least_share) {
        Cells gained, before, beyond;
        int owed = std::accumulate(lines[turned].begin() + from, lines[turned].begin() + to, 0);
        for (const Region& region : regions) {
            const auto add = [&](Cells& cells, int first, int end) {
                for (int line = std::max(first, region.first); line < std::min(end, region.end);
                     line++)
                    cells.add_line(line, region.lines[line]);
            };
            if (region.share < least_share) add(gained, from, to);
            else add(before, 0, from), add(beyond, to, max_size), owed -= region.stars;
        }
        cover(before, from);
        cover(beyond, to);
        for (Literal& term : terms) term = negation(term), owed++;
        cover(gained, to);
        ask_for(owed);
    }
};
