// The rules of stardoku/ladder, without their reasons. Each gives all that it finds at once.
#pragma once

#include "stardoku/ladder_added.hpp"

namespace ladder {

constexpr int SLACK = 1;

// Pairs are for the rows and the columns, or for the two sets of regions, which may be empty.
struct Shape {
    std::array<int, 2> lines, line_quota, regions;
    int region_quota;

    int size() const { return std::max(lines[0], lines[1]); }
};

template <class Set>
class Rules {
public:
    static constexpr int LARGEST = Set::LARGEST;
    struct Sheet {
        Set open, stars;
    };
    using Findings = ladder::Findings<Set>;
    struct Area {
        Set cells;
        int quota;
    };
    const Shape shape;
    Room<Set> room;
    std::vector<Area> areas;  // The regions of both sets, then the rows, then the columns.
    const int regions;
    AddedRules<Set> added;

    explicit Rules(const Shape& shape)
        : shape(shape),
          room(shape.lines[0], shape.lines[1]),
          regions(shape.regions[0] + shape.regions[1]),
          shares(32 * std::max(regions, 1)) {
        areas.resize(regions), use_regions(true);
        for (int way : {0, 1}) {
            ways[way] = {int(areas.size()), shape.lines[way]};
            before[way].emplace_back();
            for (const Set& line : lines(way)) {
                areas.push_back({line, shape.line_quota[way]});
                before[way].push_back(before[way].back() | line);
            }
        }
    }

    // They are empty until they get their cells. The generator starts without any.
    void use_regions(bool is_used) {
        std::fill_n(areas.begin(), regions, Area{Set(), is_used * shape.region_quota});
        sets.clear();
        for (int set : {0, 1})
            if (is_used && shape.regions[set])
                sets.push_back({set * shape.regions[0], shape.regions[set]});
    }

    int need(const Sheet& sheet, const Area& area) const {
        return area.quota - (area.cells & sheet.stars).count();
    }

    // Rungs 1 and 2.
    void count(const Sheet& sheet, const Area& area, Findings& found) {
        const int lacks = need(sheet, area);
        if (lacks > 0) hold(area.cells & sheet.open, lacks, found);
        else found.remove |= area.cells;
        found.impossible |= lacks < 0;
    }

    // The areas and the added rules in which something changed.
    void revisit(const Sheet& sheet, const Set& changed, Findings& found) {
        for (const Area& area : areas)
            if (area.cells & changed && !found.impossible) count(sheet, area, found);
        added.meeting(changed, [&](int number) {
            if (!found.impossible) added.apply(number, sheet.open, sheet.stars, found);
        });
    }

    // Rung 3.
    void confinements(const Sheet& sheet, Findings& found) const {
        for (const Family& set : sets)
            for (const Family& way : ways) confine(sheet, set, way, found);
        if (sets.size() == 2) confine(sheet, sets[0], sets[1], found);
        if (sets.empty()) confine(sheet, ways[0], ways[1], found);
    }

    // Rung 4.
    void squeezes(const Sheet& sheet, Findings& found) const {
        for (int way : {0, 1})
            for (int l = 0; l + 1 < shape.lines[way]; l++) squeeze(sheet, way, l, found);
    }

    void squeeze(const Sheet& sheet, int way, int l, Findings& found) const {
        const Set pair = band(way, l, l + 1), cells = pair & sheet.open;
        const int lacks = need(sheet, {pair, 2 * shape.line_quota[way]});
        const uint64_t occupied = lines_of(cells, 1 - way);
        std::array<int, LARGEST> start;
        int count = 0;
        for (uint64_t rest = occupied; rest; count++)
            rest &= ~(uint64_t(3) << (start[count] = lowest_bit(rest)));
        found.impossible |= count < lacks;
        if (count != lacks || !count) return;
        std::array<Set, (LARGEST + 1) / 2> blocks;
        for (int b = count - 1, end = shape.lines[1 - way] - 1; b >= 0; b--, end -= 2) {
            while (!(occupied >> end & 1)) end--;
            blocks[b] =
                cells & band(1 - way, std::max(start[b], end - 1), std::min(start[b] + 1, end));
        }
        one_in_each(sheet, blocks.data(), count, found);
    }

    void last_stars(const Sheet& sheet, Findings& found) const {
        std::array<std::pair<Set, int>, 4 * LARGEST> lacking;
        int count = 0;
        for (const Area& area : areas)
            if (const Set cells = area.cells & sheet.open)
                lacking[count++] = {cells, need(sheet, area)};
        sheet.open.each([&](int bit) {
            const Set cell = Set::at(bit);
            Set lost;
            for (int a = 0; a < count; a++)
                if (lacking[a].second == 1 && lacking[a].first & cell) lost |= lacking[a].first;
            if (!lost) return;
            lost |= room.around[bit];
            for (int a = 0; a < count; a++) {
                const auto& [cells, lacks] = lacking[a];
                if (cells & lost && !room.fits(cells - lost, lacks - bool(cells & cell)))
                    found.remove |= cell;
            }
        });
    }

    void all_band_shares(const Sheet& sheet, Findings& found) {
        tight_bands(sheet, [&](int way, int first, int last) {
            if (!found.impossible) band_shares(sheet, way, first, last, found);
        });
    }

    // The bands for which `band_shares` may find something.
    template <class Visit>
    void tight_bands(const Sheet& sheet, Visit visit) {
        if (sets.empty()) return;
        for (int way : {0, 1}) {
            const int size = shape.lines[way];
            std::array<int, LARGEST + 1> needed{};
            for (int l = 0; l < size; l++)
                needed[l + 1] = needed[l] + need(sheet, areas[ways[way].start + l]);
            std::array<Shares, 2> totals;
            for (size_t s = 0; s < sets.size(); s++) totals[s] = total_shares(sheet, sets[s], way);
            const uint64_t occupied = lines_of(sheet.open, way);
            for (int first = 0; first < size; first++)
                for (int last = first; last < size && last - first + 1 < std::max(size, 3);
                     last++) {
                    const int b = first * size + last, wanted = needed[last + 1] - needed[first];
                    const auto is_tight = [&](const Shares& total) {
                        return !total.empty() &&
                               std::min(total[b].most - wanted, wanted - total[b].least) <= SLACK;
                    };
                    if (occupied >> first & occupied >> last & 1 &&
                        (is_tight(totals[0]) || is_tight(totals[1])))
                        visit(way, first, last);
                }
        }
    }

    void band_shares(const Sheet& sheet, int way, int first, int last, Findings& found) {
        const Set whole = band(way, first, last);
        const int wanted = need(sheet, {whole, shape.line_quota[way] * (last - first + 1)});
        if (wanted <= 0 || !(lines(way)[first] & sheet.open) || !(lines(way)[last] & sheet.open))
            return;
        for (const Family& set : sets) {
            const Area* region = &areas[set.start];
            std::array<Share, LARGEST> share{};
            int surplus = -wanted, shortfall = wanted;
            for (int r = 0; r < set.count; r++) {
                const Set cells = region[r].cells & sheet.open;
                if (cells & whole)
                    share[r] = shares_of(cells, lacks(sheet, region[r]),
                                         way)[first * shape.lines[way] + last];
                surplus += share[r].most, shortfall -= share[r].least;
            }
            if ((found.impossible |= surplus < 0 || shortfall < 0)) return;
            for (int r = 0; r < set.count; r++) {
                const Set cells = region[r].cells & sheet.open, inside = cells & whole;
                if (!inside || inside == cells) continue;
                const int own = lacks(sheet, region[r]);
                if (surplus <= SLACK) at_least(cells, own, inside, share[r].most - surplus, found);
                if (shortfall <= SLACK)
                    at_least(cells, own, cells - inside, own - share[r].least - shortfall, found);
            }
        }
    }

private:
    // Areas that together cover the board once.
    struct Family {
        int start, count;
    };
    struct Share {
        uint8_t most, least;
    };
    using Shares = std::vector<Share>;  // The stars that a region can put in each band.

    struct Matching {
        std::array<int, LARGEST> spare;
        std::array<uint64_t, LARGEST> meets, its_lines{}, its_regions{};
        std::array<std::array<uint8_t, LARGEST>, LARGEST> stars{};

        void match(int region, int line, int change) {
            const uint64_t matched = (stars[region][line] += change) > 0;
            its_lines[region] = (its_lines[region] & ~(uint64_t(1) << line)) | matched << line;
            its_regions[line] = (its_regions[line] & ~(uint64_t(1) << region)) | matched << region;
            spare[line] -= change;
        }
        bool augment(int region, uint64_t& tried) {
            while (const uint64_t untried = meets[region] & ~tried) {
                const int line = lowest_bit(untried);
                tried |= uint64_t(1) << line;
                for (uint64_t rest = its_regions[line]; rest && spare[line] <= 0; rest &= rest - 1)
                    if (augment(lowest_bit(rest), tried)) match(lowest_bit(rest), line, -1);
                if (spare[line] > 0) return match(region, line, 1), true;
            }
            return false;
        }
        // For each line, the lines that its regions could move on to, directly or not.
        std::array<uint64_t, LARGEST> reach(int size) const {
            std::array<uint64_t, LARGEST> reach{};
            for (int l = 0; l < size; l++)
                for (uint64_t rest = its_regions[l]; rest; rest &= rest - 1)
                    reach[l] |= meets[lowest_bit(rest)];
            for (int via = 0; via < size; via++)
                for (int l = 0; l < size; l++)
                    if (reach[l] >> via & 1) reach[l] |= reach[via];
            return reach;
        }
    };

    std::vector<Family> sets;
    std::array<Family, 2> ways;
    std::array<std::vector<Set>, 2> before;
    Memory<Set, Shares> shares;

    const std::vector<Set>& lines(int way) const { return way ? room.columns : room.rows; }
    Set band(int way, int first, int last) const {
        return before[way][last + 1] - before[way][first];
    }
    int lacks(const Sheet& sheet, const Area& area) const { return std::max(need(sheet, area), 0); }

    uint64_t areas_of(const Set& cells, const Family& family) const {
        uint64_t met = 0;
        for (int a = 0; a < family.count; a++)
            met |= uint64_t(bool(cells & areas[family.start + a].cells)) << a;
        return met;
    }
    uint64_t lines_of(const Set& cells, int way) const { return areas_of(cells, ways[way]); }

    // The matching calls the inner areas regions, and the outer ones lines. They need as many
    // stars.
    void confine(const Sheet& sheet, const Family& inner, const Family& outer,
                 Findings& found) const {
        const Area *region = &areas[inner.start], *line = &areas[outer.start];
        Matching matching;
        for (int l = 0; l < outer.count; l++) matching.spare[l] = need(sheet, line[l]);
        for (int r = 0; r < inner.count; r++)
            matching.meets[r] = areas_of(region[r].cells & sheet.open, outer);
        for (int r = 0; r < inner.count; r++)
            for (int lacks = need(sheet, region[r]); lacks > 0; lacks--) {
                uint64_t tried = 0;
                if ((found.impossible |= !matching.augment(r, tried))) return;
            }
        const auto reach = matching.reach(outer.count);
        for (int l = 0; l < outer.count; l++)
            for (int r = 0; r < inner.count; r++)
                if (matching.meets[r] >> l & 1 && !(reach[l] & matching.its_lines[r]))
                    found.remove |= region[r].cells & line[l].cells;
    }

    void hold(const Set& cells, int stars, Findings& found) {
        const auto& shared = room.shared(cells, stars);
        found.impossible |= !shared.possible;
        found.place |= shared.used;
        found.remove |= shared.empty;
    }

    void at_least(const Set& region, int lacks, const Set& part, int wanted, Findings& found) {
        if (wanted <= 0) return;
        if (wanted == lacks) found.remove |= region - part;
        hold(part, wanted, found);
    }

    void one_in_each(const Sheet& sheet, const Set* blocks, int count, Findings& found) const {
        for (int b = 0; b < count; b++) {
            Set touched = sheet.open;
            blocks[b].each([&](int cell) { touched &= room.around[cell]; });
            if (blocks[b].count() == 1) found.place |= blocks[b];
            else found.remove |= touched;
        }
        for (int r = 0; r < regions; r++) {
            Set rest = areas[r].cells;
            int inside = 0;
            for (int b = 0; b < count; b++)
                if (!(blocks[b] - areas[r].cells)) inside++, rest -= blocks[b];
            if (inside && inside >= need(sheet, areas[r])) found.remove |= rest;
        }
    }

    Shares total_shares(const Sheet& sheet, const Family& set, int way) {
        const int bands = shape.lines[way] * shape.lines[way];
        Shares total(bands);
        for (int r = set.start; r < set.start + set.count; r++) {
            const Share* own =
                shares_of(areas[r].cells & sheet.open, lacks(sheet, areas[r]), way).data();
            Share* sum = total.data();
            for (int b = 0; b < bands; b++)
                sum[b].most += own[b].most, sum[b].least += own[b].least;
        }
        return total;
    }

    const Shares& shares_of(const Set& cells, int lacks, int way) {
        const int size = shape.lines[way];
        return shares.recall(cells, 2 * lacks + way, [&](Shares& table) {
            table.assign(size * size, Share{});
            const uint64_t met = lines_of(cells, way);
            for (int first = size - 1; first >= 0; first--)
                for (int last = first; last < size; last++) {
                    Share& share = table[first * size + last];
                    if (!(met >> last & 1))
                        share = last > first ? table[first * size + last - 1] : Share{};
                    else if (!(met >> first & 1)) share = table[(first + 1) * size + last];
                    else {
                        const Set inside = cells & band(way, first, last);
                        share = {uint8_t(room.capacity(inside, lacks)),
                                 uint8_t(lacks - room.capacity(cells - inside, lacks))};
                    }
                }
        });
    }
};

}  // namespace ladder
