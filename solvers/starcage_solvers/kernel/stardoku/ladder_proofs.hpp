// Which rules lead to a contradiction, in few words. The twin of stardoku/ladder/proofs.py.
#pragma once

#include <optional>

#include "stardoku/ladder_rules.hpp"

namespace ladder {

// As `Technique` in stardoku/ladder/rungs.py.
enum Technique { AREA, CONFINEMENT, SQUEEZE, LAST_STAR, SHARES, ADDED };

// A rule at one place: an area's or a rule's number, a cell's bit, or a band's way and end lines.
struct Probe {
    int technique, place = 0, first = 0, last = 0;
};

template <class Set>
class Prover {
    using Sheet = typename Rules<Set>::Sheet;
    using Findings = typename Rules<Set>::Findings;
    Rules<Set>& rules;

public:
    struct Link {
        Probe probe;
        Set place, remove;
    };
    struct Proof {
        int words = 0;
        std::vector<Link> links;
    };

    explicit Prover(Rules<Set>& rules) : rules(rules) {}

    // The easiest probe that has news, from rung 2 up. Rung 1 must have none.
    std::optional<Probe> lead(const Sheet& sheet, int rung) {
        std::optional<Probe> best;
        int least = 0;
        const auto offer = [&](const Probe& probe, int effort) {
            if ((!best || effort < least) && has_news(ask(sheet, probe)))
                best = probe, least = effort;
        };
        for (int a = 0; a < int(rules.areas.size()); a++)
            offer({AREA, a}, (rules.areas[a].cells & sheet.open).count());
        if (rung >= 3 && !best) offer({CONFINEMENT}, 0);
        if (rung < 4 || best) return best;
        each_pair([&](const Probe& probe) { offer(probe, 0); });
        if (best) return best;
        Findings found;
        rules.last_stars(sheet, found);
        if (found.remove) return Probe{LAST_STAR, found.remove.first()};
        rules.tight_bands(sheet, [&](int way, int first, int last) {
            offer({SHARES, way, first, last}, last - first);
        });
        return best;
    }

    // From a star at this bit, or if that is negative from the sheet as it is. The order in which
    // the areas are asked decides which proof turns up, so a few may be compared.
    std::optional<Proof> refute(Sheet sheet, int star, int rounds, bool bands, int orders) {
        const Set before = sheet.open;
        if (star >= 0) take(sheet, Set::at(star), Set());
        const Set changed = star >= 0 ? before - sheet.open : rules.room.all;
        std::optional<Proof> best;
        for (int order = 0; order < orders && follow(sheet, changed, rounds, bands, order); order++)
            if (Proof proof = trimmed(sheet); !best || proof.words < best->words) best = proof;
        return best;
    }

private:
    std::vector<Probe> asked;   // Those that had news. The last one found the contradiction.
    std::vector<Sheet> sheets;  // Before each.

    Proof trimmed(const Sheet& sheet) {
        Proof proof{0, needed_links()};
        for (Link& link : proof.links) {
            if (link.probe.technique == AREA && is_full(sheet, link, proof.links)) {
                proof.words += 4;
                continue;
            }
            Set(link.remove).each([&](int cell) {
                link.remove -= Set::at(cell);
                if (!fails(sheet, proof.links)) link.remove |= Set::at(cell);
            });
            proof.words += words(link);
        }
        return proof;
    }

    static int words(const Link& link) {
        const auto [technique, place, first, last] = link.probe;
        const int reason = technique == AREA      ? 11
                           : technique == ADDED   ? 20
                           : technique == SQUEEZE ? 22
                                                  : 34 + last - first;
        return reason + link.place.count() + link.remove.count();
    }

    template <class Visit>
    void each_pair(Visit visit) const {
        for (int way : {0, 1})
            for (int l = 0; l + 1 < rules.shape.lines[way]; l++)
                visit(Probe{SQUEEZE, way, l, l + 1});
    }

    Findings ask(const Sheet& sheet, const Probe& probe) {
        Findings found;
        const auto [technique, place, first, last] = probe;
        if (technique == AREA) rules.count(sheet, rules.areas[place], found);
        if (technique == ADDED) rules.added.apply(place, sheet.open, sheet.stars, found);
        if (technique == CONFINEMENT) rules.confinements(sheet, found);
        if (technique == SQUEEZE) rules.squeeze(sheet, place, first, found);
        if (technique == SHARES) rules.band_shares(sheet, place, first, last, found);
        found.place &= sheet.open, found.remove &= sheet.open - found.place;
        return found;
    }

    static bool has_news(const Findings& found) {
        return found.impossible || found.place || found.remove;
    }

    // A star empties its neighbours at once. Of two that touch, only the first goes in.
    void take(Sheet& sheet, const Set& place, const Set& remove) const {
        sheet.open -= remove;
        place.each([&](int star) {
            if (!(sheet.open & Set::at(star))) return;
            sheet.stars |= Set::at(star);
            sheet.open -= rules.room.around[star] | Set::at(star);
        });
    }

    // Asks round after round, the easy probes first. True on a contradiction.
    bool follow(Sheet sheet, Set changed, int rounds, bool bands, int order) {
        const int areas = int(rules.areas.size()), start = order / 2 * (rules.shape.size() + 3);
        asked.clear(), sheets.clear();
        bool failed = false;
        const auto step = [&](const Probe& probe) {
            if (failed) return;
            const Findings found = ask(sheet, probe);
            if (!has_news(found)) return;
            asked.push_back(probe), sheets.push_back(sheet);
            failed = found.impossible;
            take(sheet, found.place, found.remove);
        };
        for (; changed && rounds > 0 && !failed; rounds--) {
            const Set before = sheet.open;
            for (bool only_full : {true, false})
                for (int i = 0; i < areas; i++) {
                    const int a = (start + (order % 2 ? areas - 1 - i : i)) % areas;
                    const auto& area = rules.areas[a];
                    if (area.cells & (changed | (before - sheet.open)) &&
                        (!only_full || rules.need(sheet, area) <= 0))
                        step({AREA, a});
                }
            rules.added.meeting(changed | (before - sheet.open),
                                [&](int number) { step({ADDED, number}); });
            if (order % 4 > 1 && rounds > 1 && !(before == sheet.open)) {  // Bands only if need be.
                changed |= before - sheet.open;
                continue;
            }
            if (bands && !failed) each_pair(step);
            if (bands && !failed)
                rules.tight_bands(Sheet(sheet), [&](int way, int first, int last) {
                    step({SHARES, way, first, last});
                });
            changed = before - sheet.open;
        }
        return failed;
    }

    // Works back from the contradiction. Bisection finds the shortest start of the probes after
    // which the needed ones still fail; the last probe of that start is then needed too.
    std::vector<Link> needed_links() {
        const Set& all = rules.room.all;
        std::vector<Link> links{{asked.back(), all, all}};
        for (size_t end = asked.size() - 1; end > 0 && !fails(sheets[0], links); end--) {
            for (size_t low = 0; low + 1 < end;) {
                const size_t middle = (low + end) / 2;
                (fails(sheets[middle], links) ? end : low) = middle;
            }
            links.insert(links.begin(), {asked[end - 1], all, all});
        }
        Sheet sheet = sheets[0];
        for (size_t i = 0; i < links.size(); i++) {
            const Findings found = ask(sheet, links[i].probe);
            links[i].place = found.impossible ? Set() : found.place;
            links[i].remove = found.impossible ? Set() : found.remove;
            if (found.impossible) links.resize(i + 1);
            else take(sheet, found.place, found.remove);
        }
        return links;
    }

    bool fails(Sheet sheet, const std::vector<Link>& links) {
        for (const Link& link : links) {
            const Findings found = ask(sheet, link.probe);
            if (found.impossible) return true;
            take(sheet, found.place & link.place, found.remove & link.remove);
        }
        return false;
    }

    // Such a link empties the whole area, and needs no list of cells.
    bool is_full(Sheet sheet, const Link& link, const std::vector<Link>& links) const {
        for (const Link* earlier = links.data(); earlier != &link; earlier++)
            sheet.stars |= earlier->place;
        return rules.need(sheet, rules.areas[link.probe.place]) <= 0;
    }
};

}  // namespace ladder
