// The rules of stardoku/ladder, without their reasons. Each gives all that it finds at once.
#pragma once

#include "stardoku/ladder_room.hpp"

namespace ladder {

constexpr int SLACK = 1;

template <class Set>
class Rules {
public:
    static constexpr int LARGEST = Set::LARGEST;
    struct Sheet {
        Set open, stars;
    };
    struct Findings {
        Set place, remove;
        bool impossible = false;
    };
    const int size, quota;
    Room<Set> room;
    std::vector<Set> regions;

    Rules(int size, int quota)
        : size(size), quota(quota), room(size), regions(room.rows), shares(32 * size) {
        for (int way : {0, 1}) {
            before[way].resize(size + 1);
            for (int l = 0; l < size; l++) before[way][l + 1] = before[way][l] | lines(way)[l];
        }
    }

    // The regions, then the rows, then the columns.
    const Set& area(int number) const {
        return number < size ? regions[number] : lines(number / size - 1)[number % size];
    }
    int need(const Sheet& sheet, const Set& area) const {
        return quota - (area & sheet.stars).count();
    }

    // Rungs 1 and 2.
    void count(const Sheet& sheet, const Set& area, Findings& found) {
        const int lacks = need(sheet, area);
        if (lacks > 0) hold(area & sheet.open, lacks, found);
        else found.remove |= area;
        found.impossible |= lacks < 0;
    }

    // For the areas in which something changed.
    void areas(const Sheet& sheet, const Set& changed, Findings& found) {
        for (const auto* family : {&regions, &room.rows, &room.columns})
            for (const Set& area : *family)
                if (area & changed && !found.impossible) count(sheet, area, found);
    }

    // Rung 3.
    void confinements(const Sheet& sheet, Findings& found) const {
        for (int way : {0, 1}) {
            Matching matching;
            for (int i = 0; i < size; i++) {
                matching.spare[i] = need(sheet, lines(way)[i]);
                matching.meets[i] = lines_of(regions[i] & sheet.open, way);
            }
            for (int r = 0; r < size; r++)
                for (int lacks = need(sheet, regions[r]); lacks > 0; lacks--) {
                    uint64_t tried = 0;
                    if ((found.impossible |= !matching.augment(r, tried))) return;
                }
            const auto reach = matching.reach(size);
            for (int l = 0; l < size; l++)
                for (int r = 0; r < size; r++)
                    if (matching.meets[r] >> l & 1 && !(reach[l] & matching.its_lines[r]))
                        found.remove |= regions[r] & lines(way)[l];
        }
    }

    // Rung 4.
    void squeezes(const Sheet& sheet, Findings& found) const {
        for (int way : {0, 1})
            for (int l = 0; l + 1 < size; l++) squeeze(sheet, way, l, found);
    }

    void squeeze(const Sheet& sheet, int way, int l, Findings& found) const {
        const Set pair = band(way, l, l + 1), cells = pair & sheet.open;
        const int lacks = quota + need(sheet, pair);
        const uint64_t occupied = lines_of(cells, 1 - way);
        std::array<int, LARGEST> start;
        int count = 0;
        for (uint64_t rest = occupied; rest; count++)
            rest &= ~(uint64_t(3) << (start[count] = lowest_bit(rest)));
        found.impossible |= count < lacks;
        if (count != lacks || !count) return;
        std::array<Set, (LARGEST + 1) / 2> blocks;
        for (int b = count - 1, end = size - 1; b >= 0; b--, end -= 2) {
            while (!(occupied >> end & 1)) end--;
            blocks[b] =
                cells & band(1 - way, std::max(start[b], end - 1), std::min(start[b] + 1, end));
        }
        one_in_each(sheet, blocks.data(), count, found);
    }

    void last_stars(const Sheet& sheet, Findings& found) const {
        std::array<std::pair<Set, int>, 3 * LARGEST> lacking;
        int count = 0;
        for (const auto* family : {&regions, &room.rows, &room.columns})
            for (const Set& area : *family)
                if (area & sheet.open) lacking[count++] = {area & sheet.open, need(sheet, area)};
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
        for (int way : {0, 1}) {
            std::array<int, LARGEST + 1> needed{};
            Shares total(size * size);
            for (int i = 0; i < size; i++) {
                needed[i + 1] = needed[i] + need(sheet, lines(way)[i]);
                const Shares& own = shares_of(regions[i] & sheet.open, lacks(sheet, i), way);
                for (int b = 0; b < size * size; b++)
                    total[b].most += own[b].most, total[b].least += own[b].least;
            }
            const uint64_t occupied = lines_of(sheet.open, way);
            for (int first = 0; first < size; first++)
                for (int last = first; last < size && last - first + 1 < size; last++) {
                    const int b = first * size + last, wanted = needed[last + 1] - needed[first];
                    if (occupied >> first & occupied >> last & 1 &&
                        std::min(total[b].most - wanted, wanted - total[b].least) <= SLACK)
                        visit(way, first, last);
                }
        }
    }

    void band_shares(const Sheet& sheet, int way, int first, int last, Findings& found) {
        const Set whole = band(way, first, last);
        const int wanted = quota * (last - first) + need(sheet, whole);
        if (wanted <= 0 || !(lines(way)[first] & sheet.open) || !(lines(way)[last] & sheet.open))
            return;
        std::array<Share, LARGEST> share{};
        int surplus = -wanted, shortfall = wanted;
        for (int r = 0; r < size; r++) {
            const Set cells = regions[r] & sheet.open;
            if (cells & whole)
                share[r] = shares_of(cells, lacks(sheet, r), way)[first * size + last];
            surplus += share[r].most, shortfall -= share[r].least;
        }
        if ((found.impossible |= surplus < 0 || shortfall < 0)) return;
        for (int r = 0; r < size; r++) {
            const Set cells = regions[r] & sheet.open, inside = cells & whole;
            if (!inside || inside == cells) continue;
            const int own = lacks(sheet, r);
            if (surplus <= SLACK) at_least(cells, own, inside, share[r].most - surplus, found);
            if (shortfall <= SLACK)
                at_least(cells, own, cells - inside, own - share[r].least - shortfall, found);
        }
    }

private:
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

    std::array<std::vector<Set>, 2> before;
    Memory<Set, Shares> shares;

    const std::vector<Set>& lines(int way) const { return way ? room.columns : room.rows; }
    Set band(int way, int first, int last) const {
        return before[way][last + 1] - before[way][first];
    }
    int lacks(const Sheet& sheet, int region) const {
        return std::max(need(sheet, regions[region]), 0);
    }

    uint64_t lines_of(const Set& cells, int way) const {
        uint64_t met = 0;
        for (int l = 0; l < size; l++) met |= uint64_t(bool(cells & lines(way)[l])) << l;
        return met;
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
        for (const Set& region : regions) {
            Set rest = region;
            int inside = 0;
            for (int b = 0; b < count; b++)
                if (!(blocks[b] - region)) inside++, rest -= blocks[b];
            if (inside && inside >= need(sheet, region)) found.remove |= rest;
        }
    }

    const Shares& shares_of(const Set& cells, int lacks, int way) {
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
